"""Rearranging the layouts that organisers use into a table with one name in each row."""

from collections import Counter
from itertools import pairwise
from typing import Final, NamedTuple

from replay.model.messages import Message
from replay.model.winds import WIND_NAMES
from replay.text import render_text
from replay.tournament.spreadsheet.cells import Cell, Row
from replay.tournament.spreadsheet.column_names import (
    ColumnKind,
    ColumnRole,
    find_heading_place,
    find_heading_wind,
    get_column_role,
    remove_seat_label,
)
from replay.tournament.spreadsheet.event_index import EventIndex
from replay.tournament.spreadsheet.tables import (
    VALUE_ROLES,
    Block,
    LayoutError,
    Region,
    SheetColumn,
    Table,
    build_column,
    count_names_by_column,
    find_region,
    split_blocks,
)
from replay.tournament.spreadsheet.transposition import has_names_as_columns, transpose_rows

_TABLE_SIZES: Final = (3, 4)
_LABEL_ROLES: Final = (ColumnRole.GAME, ColumnRole.DATE, ColumnRole.TEAM)


class _ColumnGroups(NamedTuple):
    """The columns of each of the players in one row."""

    groups: list[list[int]]  # all of one length
    name_offset: int  # of the name in each group


def find_table(rows: list[Row], index: EventIndex) -> Table | None:
    """Return None if `rows` have neither known names nor a heading for names."""
    if has_names_as_columns(rows, index):
        return transpose_rows(rows, index)
    name_indexes = _find_name_columns(rows, index)
    region = find_region(rows, name_indexes[0] if name_indexes else None, index)
    if region is None:
        return None
    if len(name_indexes) > 1:
        groups = _group_columns(region, name_indexes)
        _check_groups(region, groups)
        return _flatten_groups(region, groups, index) if len(groups.groups[0]) > 1 else None
    columns = [build_column(*item) for item in enumerate(region.headings)]
    # Of several columns with known names, such as a real name and a nickname, any gives the same players.
    name_indexes += [column.column_index for column in columns if column.role is index.name_role]
    columns = _number_repeated_columns(columns, region.body, name_indexes[0], index)
    return Table(columns, name_indexes[0], split_blocks(region, name_indexes[0], index), region.header)


def _number_repeated_columns(
    columns: list[SheetColumn], rows: list[Row], name_index: int, index: EventIndex
) -> list[SheetColumn]:
    """Headings that repeat at even steps, as in ``Score, Place, Score, Place``, have one step for each game."""
    headings = [column.heading for column in columns]
    value_headings = Counter(column.heading for column in columns if column.role in VALUE_ROLES)
    if max(value_headings.values(), default=0) < 2:
        return columns
    [(value_heading, _)] = value_headings.most_common(1)
    starts = [
        position
        for position, heading in enumerate(headings)
        if heading == value_heading
        and 2 * sum(index.has_total(row.get_cell(name_index), [row.get_cell(position)]) for row in rows) <= len(rows)
    ]
    strides = {right - left for left, right in pairwise(starts)}
    if len(strides) != 1 or (strides == {1} and len(starts) == 2):  # The latter are a score and its result.
        return columns
    [stride] = strides
    numbered = list(columns)
    repeated_offsets = [
        offset
        for offset in range(max(1 - stride, name_index + 1 - starts[0]), min(stride, len(columns) - starts[-1]))
        if len({headings[start + offset] for start in starts}) == 1
    ]
    for offset in repeated_offsets[:stride]:
        for number, start in enumerate(starts, 1):
            heading = headings[start + offset]
            numbered[start + offset] = SheetColumn(
                start + offset, f"{heading} {number}", ColumnRole.UNKNOWN, ColumnKind.ONE_GAME, str(number), heading
            )
    return numbered


def _find_name_columns(rows: list[Row], index: EventIndex) -> list[int]:
    """Return the columns that list names, without those that repeat another's players or only annotate them."""
    counts = count_names_by_column(rows, index)
    selected: list[int] = []
    selected_names: set[tuple[object, ...]] = set()  # a row's origin, with the players that one of its cells may name
    for column_index, count in counts.most_common():
        if 2 * count < max(counts.values()):
            break
        names = {(row.origin, *players) for row in rows if (players := index.list_players(row.get_text(column_index)))}
        if 4 * len(names & selected_names) <= 3 * count:
            selected_names |= names
            selected.append(column_index)
    return sorted(selected)


def _group_columns(region: Region, name_indexes: list[int]) -> _ColumnGroups:
    headings = [remove_seat_label(heading).casefold() for heading in region.headings]
    stride = min(right - left for left, right in pairwise(name_indexes))
    if stride == 1:  # all the names, then all the scores, then all the results
        groups = [[name_index] for name_index in name_indexes]
        remaining = [
            column_index
            for column_index in range(name_indexes[-1] + 1, len(headings))
            if any(row.get_cell(column_index).number for row in region.body)
        ]
        while len(run := remaining[: len(groups)]) == len(groups):
            is_run = len({headings[column_index] for column_index in run}) == 1
            groups = [[*group, column] for group, column in zip(groups, run, strict=True)] if is_run else groups
            remaining = remaining[len(groups) if is_run else 1 :]
        return _ColumnGroups(groups, 0)
    first, second = name_indexes[:2]
    offset = 0
    while offset < min(first, stride - 1) and "" != headings[first - offset - 1] == headings[second - offset - 1]:
        offset += 1
    return _ColumnGroups([list(range(start - offset, start - offset + stride)) for start in name_indexes], offset)


def _check_groups(region: Region, column_groups: _ColumnGroups) -> None:
    """Raise LayoutError if a column is empty or missing, so that values could be given to the wrong players."""
    if region.header is None:
        return
    groups, name_offset = column_groups
    header = region.header.select_cells(range(len(region.headings) + len(groups[0])))
    headings = [remove_seat_label(cell.text).casefold() for cell in header.cells]
    roles = list(map(get_column_role, headings))

    def has_numbers(column_index: int) -> bool:
        return any(row.get_cell(column_index).number for row in region.body)

    uneven_indexes = []
    for offset, indexes in enumerate(zip(*groups, strict=True)):
        known_roles = [roles[index] for index in indexes if roles[index] is not ColumnRole.UNKNOWN]
        if known_roles and offset != name_offset and any(map(has_numbers, indexes)):
            usual_role = max(known_roles, key=known_roles.count)
            uneven_indexes += [
                index
                for index in indexes
                if roles[index] not in (usual_role, ColumnRole.UNKNOWN) or not (headings[index] or has_numbers(index))
            ]
    grouped_indexes = {index for group in groups for index in group}
    # A team's total may have the same heading as its players' totals.
    if not any(role is ColumnRole.TEAM and index not in grouped_indexes for index, role in enumerate(roles)):
        value_headings = {headings[index] for index in grouped_indexes if roles[index] in VALUE_ROLES}
        uneven_indexes += [
            index
            for index, heading in enumerate(headings)
            if index not in grouped_indexes and heading in value_headings and has_numbers(index)
        ]
    if uneven_indexes:
        cell = header.cells[min(uneven_indexes)]
        raise LayoutError(Message("sheets:uneven_columns", cell=cell.address), cell.location, has_hint=False)


def _flatten_groups(region: Region, column_groups: _ColumnGroups, index: EventIndex) -> Table:
    """Give each player's columns a row, which also has the columns that the players share."""
    groups, name_offset = column_groups
    headings = region.headings + [""] * len(groups[0])
    grouped_indexes = {column_index for group in groups for column_index in group}
    shared_indexes = [
        column_index for column_index in range(len(region.headings)) if column_index not in grouped_indexes
    ]
    has_teams = any(get_column_role(headings[column_index]) is ColumnRole.TEAM for column_index in shared_indexes)
    columns = [
        _build_shared_column(position, headings[column_index], has_teams)
        for position, column_index in enumerate(shared_indexes)
    ]
    name_index = len(columns) + name_offset
    is_row_per_table = _is_row_per_table(region.body, column_groups, index)
    for column_index in groups[0]:
        heading = headings[column_index]
        columns.append(build_column(len(columns), remove_seat_label(heading) if is_row_per_table else heading))

    blocks = []
    if not is_row_per_table:  # tables side by side
        for group in groups:
            indexes = shared_indexes + group
            title, header = (row and row.select_cells(group) for row in (region.title, region.header))
            body = [row.select_cells(indexes) for row in region.body if row.select_cells(group).list_texts()]
            part = Region(title, header, [headings[column_index] for column_index in indexes], body)
            blocks += [block for block in split_blocks(part, name_index, index) if block.rows]
        blocks.sort(key=lambda block: block.rows[0].origin.line)
        return Table(columns, name_index, blocks)

    claim_column, claims = _read_heading_claims([headings[group[name_offset]] for group in groups], len(columns))
    for title_text, rows in split_blocks(region, groups[0][name_offset], index):
        for row in rows:
            seat_rows = [row.select_cells(shared_indexes + group) for group in groups]
            for seat_row, claim in zip(seat_rows, claims, strict=False):
                seat_row.cells.append(seat_row.cells[name_index]._replace(text=claim))
            blocks.append(Block(title_text, seat_rows))
    return Table(columns + claim_column, name_index, blocks, has_game_rows=True)


def _build_shared_column(position: int, heading: str, has_teams: bool) -> SheetColumn:
    """A column that several players share holds no player's value."""
    column = build_column(position, heading)
    is_team_total = column.kind is ColumnKind.TEAM_TOTAL or (has_teams and column.role is ColumnRole.TOTAL)
    role = column.role if column.role in _LABEL_ROLES else ColumnRole.OTHER
    return SheetColumn(position, column.heading, role, ColumnKind.TEAM_TOTAL if is_team_total else ColumnKind.UNKNOWN)


def _is_row_per_table(rows: list[Row], column_groups: _ColumnGroups, index: EventIndex) -> bool:
    """Whether the players in a row played together, and not the players in a column or none of them."""
    groups, name_offset = column_groups
    if len(groups) not in _TABLE_SIZES:
        return False
    entries: list[list[tuple[Cell, list[Cell]]]] = [
        [(row.get_cell(group[name_offset]), row.select_cells(group).cells) for group in groups] for row in rows
    ]
    game_ids = [[index.find_game_ids(*entry) for entry in row_entries] for row_entries in entries]
    horizontal_count, vertical_count = (
        sum(bool(first & second) for line in lines for first, second in pairwise(line))
        for lines in (game_ids, zip(*game_ids, strict=True))
    )
    total_count = sum(index.has_total(*entry) for row_entries in entries for entry in row_entries)
    return horizontal_count >= vertical_count and 2 * horizontal_count >= total_count


def _read_heading_claims(headings: list[str], column_index: int) -> tuple[list[SheetColumn], list[str]]:
    """Headings such as ``East`` and ``1st`` state each player's seat or place. Return a column with its values."""
    winds = {heading: wind for heading in headings if (wind := find_heading_wind(heading)) is not None}
    if len(set(winds.values())) == len(headings):
        column = SheetColumn(column_index, render_text("sheets:implied.seat"), ColumnRole.OTHER, ColumnKind.SEAT)
        return [column], [WIND_NAMES[wind] for wind in winds.values()]
    places = [find_heading_place(heading) for heading in headings]
    if len(set(places) - {None}) == len(headings):
        column = SheetColumn(column_index, render_text("sheets:implied.place"), ColumnRole.OTHER, ColumnKind.RANK)
        return [column], list(map(str, places))
    return [], []


def flatten_game_columns(table: Table) -> Table:
    """Give each game a row, where a player has a row for each session and a column for each of its games."""
    groups: dict[str, list[SheetColumn]] = {}
    for column in table.columns:
        if column.game and column.column_index != table.name_index:
            groups.setdefault(column.game, []).append(column)
    if len(Counter(map(len, groups.values()))) != 1:
        return table
    shared = [column for column in table.columns if not column.game or column.column_index == table.name_index]
    columns = []
    for position, column in enumerate(shared):
        role = column.role if column.role in _LABEL_ROLES else ColumnRole.OTHER
        kind = {ColumnKind.POINTS: ColumnKind.SUBTOTAL, ColumnKind.PENALTY: column.kind}.get(column.kind)
        columns.append(SheetColumn(position, column.heading, role, kind or ColumnKind.UNKNOWN))
    columns.append(SheetColumn(len(columns), "", ColumnRole.GAME, ColumnKind.UNKNOWN))
    for column in next(iter(groups.values())):
        heading = render_text("sheets:implied.result")
        implied_column = SheetColumn(len(columns), heading, ColumnRole.RESULT, ColumnKind.POINTS)
        columns.append(build_column(len(columns), column.subheading) if column.subheading else implied_column)
    if len(columns) == len(shared) + 2:
        columns[-1] = columns[-1]._replace(role=ColumnRole.RESULT)

    def list_game_rows(row: Row) -> list[Row]:
        played = [group for group in groups.values() if not row.get_cell(group[0].column_index).is_empty]
        game_rows = []
        for group in played:
            cells = row.select_cells(column.column_index for column in (*shared, group[0], *group)).cells
            cells[len(shared)] = cells[len(shared)]._replace(text=group[0].heading)
            for column in columns if group is not played[-1] else ():  # The session's values go with its last game.
                if column.column_index < len(shared) and column.kind is not ColumnKind.UNKNOWN:
                    cells[column.column_index] = cells[column.column_index]._replace(text="")
            game_rows.append(Row(row.origin, cells))
        return game_rows

    blocks = [
        Block(title, [game_row for row in rows for game_row in list_game_rows(row)]) for title, rows in table.blocks
    ]
    name_index = [column.column_index for column in shared].index(table.name_index)
    return Table(columns, name_index, blocks, has_game_rows=True)
