"""Choosing the columns of a table that hold the games and the results, and reading its rows."""

from collections import Counter
from collections.abc import Iterator
from itertools import batched
from typing import Final, NamedTuple

from replay.model.messages import Message
from replay.tournament.errors import StandingsError, quote_input
from replay.tournament.name_matching import normalize_key
from replay.tournament.number_parser import NumberCell, NumberUnit, convert_column
from replay.tournament.spreadsheet.cells import Cell, Row
from replay.tournament.spreadsheet.column_names import ColumnKind, ColumnRole, get_column_kind, get_column_role
from replay.tournament.spreadsheet.event_index import EventIndex
from replay.tournament.spreadsheet.layouts import flatten_game_columns
from replay.tournament.spreadsheet.tables import VALUE_ROLES, Block, LayoutError, SheetColumn, Table

# The roles that the main column of a table of totals may have, in order of preference.
_TOTAL_VALUE_ROLES: Final = (ColumnRole.TOTAL, ColumnRole.RESULT, ColumnRole.SCORE)
_CHECKSUM_LABELS: Final = ("check", "checksum", "balance", "チェック", "検算", "校验", "核对")


class SheetRow(NamedTuple):
    row_id: int  # increases in reading order
    name: Cell
    game: str  # the sheet's label for the game; empty in a table of totals
    cell: Cell  # in the main column; `name` if there is none
    points: int | None  # None if `cell` is empty
    row: Row

    def get_cell(self, column: SheetColumn) -> Cell:
        return self.row.get_cell(column.column_index)


class Sheet(NamedTuple):
    name: str
    has_game_rows: bool  # a row for each player in each game, as opposed to a row for each player
    unit: NumberUnit
    rows: list[SheetRow]
    skipped_lines: list[int]
    main_column: SheetColumn | None  # None if there is a column for each game, and no total
    other_columns: list[SheetColumn]  # without those that name the player and the game, and wholly empty ones
    has_only_games: bool  # whether the layout has no room for a penalty or a result outside any game


class _Selection(NamedTuple):
    has_game_rows: bool
    game_columns: list[SheetColumn]  # those that together label the game
    main_column: SheetColumn | None


class _Matches(NamedTuple):
    """The number of cells in a column that hold their player's total, and one of their player's games."""

    total_count: int
    game_count: int


def parse_table(table: Table, index: EventIndex, requires_matches: bool) -> Sheet:
    """With `requires_matches`, a column of results needs a known heading, or values that are mostly the logs'."""
    if not table.rows:
        raise LayoutError(Message("sheets:no_rows"), table.header.origin.grid.name if table.header else "")
    grid = table.rows[0].origin.grid
    if _has_repeated_names(table, index) and any(column.game for column in table.columns[table.name_index + 1 :]):
        table = flatten_game_columns(table)
        if not table.rows:
            raise LayoutError(Message("sheets:no_numbers"), grid.name)
    selection = _select_columns(table, index, requires_matches)
    rows = _parse_rows(table, selection, index)
    unit = NumberUnit.THOUSANDS
    if selection.main_column is not None:
        numbers = {row.row_id: NumberCell(row.cell.location, number) for row in rows if (number := row.cell.number)}
        if not numbers:
            message_id = "sheets:no_numbers_in_workbook" if grid.is_worksheet else "sheets:no_numbers"
            raise LayoutError(Message(message_id), grid.name)
        unit, values = convert_column(list(numbers.values()))
        points_by_id = dict(zip(numbers, values, strict=True))
        rows = [row._replace(points=points_by_id.get(row.row_id)) for row in rows]
        if unit is NumberUnit.THOUSANDS and _is_in_hundreds(rows, index):
            unit = NumberUnit.HUNDREDS
            rows = [row._replace(points=row.points and row.points // 10) for row in rows]
    used_columns = {table.columns[table.name_index], selection.main_column, *selection.game_columns}
    return Sheet(
        name=grid.name,
        has_game_rows=selection.has_game_rows,
        unit=unit,
        rows=rows,
        skipped_lines=sorted({row.origin.line for row in table.rows} - {row.row.origin.line for row in rows}),
        main_column=selection.main_column,
        other_columns=[
            column
            for column in table.columns
            if column not in used_columns
            and (column.kind is not ColumnKind.UNKNOWN or any(row.get_cell(column).text.strip() for row in rows))
        ],
        has_only_games=table.has_game_rows or len(table.blocks) > 1,
    )


def _is_in_hundreds(rows: list[SheetRow], index: EventIndex) -> bool:
    """Whether more of `rows`, which were read as thousands, match the logs as hundreds."""
    values = [(row.name, row.points) for row in rows if row.points]
    hundreds_count = sum(index.has_value(name, points // 10) for name, points in values)
    return hundreds_count > 1 and hundreds_count > sum(index.has_value(name, points) for name, points in values)


def _list_known_rows(table: Table, index: EventIndex) -> list[Row]:
    return [row for row in table.rows if index.list_players(row.get_text(table.name_index))]


def _has_repeated_names(table: Table, index: EventIndex) -> bool:
    """A few repetitions are mistakes in a table of totals."""
    rows = _list_known_rows(table, index) or table.rows
    return 4 * len({normalize_key(row.get_text(table.name_index)) for row in rows}) <= 3 * len(rows)


def _select_columns(table: Table, index: EventIndex, requires_matches: bool) -> _Selection:
    rows = _list_known_rows(table, index) or table.rows
    columns = [column for column in table.columns if column.column_index != table.name_index]
    numeric_columns = [column for column in columns if any(row.get_cell(column.column_index).number for row in rows)]
    candidates = [column for column in numeric_columns if column.role in (*VALUE_ROLES, ColumnRole.UNKNOWN)]
    matches = {column: _count_matches(rows, table.name_index, column, index) for column in candidates}
    game_columns = [column for column in columns if column.role is ColumnRole.GAME]
    has_game_rows = _has_game_rows(table, rows, game_columns, matches, index)
    if has_game_rows:
        game_columns = [column for column in columns if column.role is ColumnRole.DATE] + game_columns

    location = (table.header or table.rows[0]).get_cell(0).location
    match_counts = {column: item.game_count if has_game_rows else item.total_count for column, item in matches.items()}
    game_value_count = sum(2 * item.game_count > len(rows) for item in matches.values())
    has_game_values = not has_game_rows and (game_value_count > 0 or any(column.game for column in candidates))
    for role in VALUE_ROLES if has_game_rows else _TOTAL_VALUE_ROLES:
        if not (role_columns := [column for column in columns if column.role is role]):
            continue
        # Of a score and a result, the result is usually the later column.
        best_column = max(reversed(role_columns), key=lambda column: match_counts.get(column, 0))
        if role is not ColumnRole.TOTAL and has_game_values and game_value_count > 1 > match_counts.get(best_column, 0):
            break  # Each game has a column with this heading.
        if len(role_columns) == 1 or match_counts.get(best_column):
            return _Selection(has_game_rows, game_columns * has_game_rows, best_column)
        if not has_game_values:
            headings = [repr(column.heading) for column in role_columns[:2]]
            raise LayoutError(Message("sheets:ambiguous_headings", headings=headings), location)

    # No heading names the value, so it is the column that the logs confirm, or else the only one with numbers.
    candidates = [column for column in candidates if has_game_rows or not column.game]
    best_match = max(candidates, key=match_counts.__getitem__, default=None)
    is_confirmed = best_match is not None and 2 * match_counts[best_match] > len(rows)
    is_raw_sum = not has_game_rows and best_match is not None and best_match.role is ColumnRole.RAW_SCORE
    if not is_confirmed and (has_game_values or is_raw_sum):
        return _Selection(False, [], None)
    if not is_confirmed and (len(candidates) != 1 or requires_matches):
        message_id = "sheets:several_numeric_columns" if candidates else "sheets:no_numeric_column"
        raise LayoutError(Message(message_id), location)
    if has_game_rows and not game_columns and len(table.blocks) == 1:
        game_columns = [item for item in columns if item.role is ColumnRole.UNKNOWN and item not in numeric_columns]
    return _Selection(has_game_rows, game_columns * has_game_rows, best_match)


def _count_matches(rows: list[Row], name_index: int, column: SheetColumn, index: EventIndex) -> _Matches:
    entries = [(row.get_cell(name_index), [row.get_cell(column.column_index)]) for row in rows]
    return _Matches(
        sum(index.has_total(*entry) for entry in entries), sum(bool(index.find_game_ids(*entry)) for entry in entries)
    )


def _has_game_rows(
    table: Table,
    rows: list[Row],
    game_columns: list[SheetColumn],
    matches: dict[SheetColumn, _Matches],
    index: EventIndex,
) -> bool:
    if table.has_game_rows or _has_repeated_names(table, index):
        return True
    if len(table.blocks) > 1 and 2 * sum(_is_one_game(block, table, index) for block in table.blocks) > len(
        table.blocks
    ):
        return not any(column.game for column in matches)
    # Beside each player's one total or several games, a column `table` or `round` is only a seating plan.
    if any(column.role is ColumnRole.TOTAL or column.game for column in matches):
        return False
    total_count = max((item.total_count for item in matches.values()), default=0)
    game_counts = [item.game_count for item in matches.values() if 2 * item.game_count > len(rows)]
    if game_columns:
        return total_count <= max(game_counts, default=0)
    has_one_game = len(game_counts) == 1 or all(column.role is not ColumnRole.UNKNOWN for column in matches)
    return (
        has_one_game
        and len({column.heading for column in matches}) == len(matches)
        and (total_count < max(game_counts, default=0))
    )


def _is_one_game(block: Block, table: Table, index: EventIndex) -> bool:
    """Whether `block` has few rows, and three of them have values of one game."""
    counts = Counter(
        game_id for row in block.rows for game_id in index.find_game_ids(row.get_cell(table.name_index), row.cells)
    )
    return len(block.rows) <= index.seat_count + 2 and max(counts.values(), default=0) >= 3


def _is_name(text: str, index: EventIndex) -> bool:
    """Whether `text` may be a name, as opposed to a heading or the label of a row of sums or averages."""
    if index.list_players(text):
        return True
    is_summary = get_column_kind(text) in (ColumnKind.POINTS, ColumnKind.AVERAGE, ColumnKind.TEAM_TOTAL)
    is_summary |= normalize_key(text) in _CHECKSUM_LABELS
    return bool(text) and not is_summary and get_column_role(text) is not index.name_role


def _parse_rows(table: Table, selection: _Selection, index: EventIndex) -> list[SheetRow]:
    """Return the rows that have a name, without their `points`."""
    blocks: list[tuple[str, list[SheetRow]]] = []
    rows: list[SheetRow] = []
    labels = [""] * len(selection.game_columns)
    value_index = selection.main_column.column_index if selection.main_column else table.name_index
    for block in table.blocks:
        block_start = len(rows)
        for row in block.rows:
            name, cell = row.get_cell(table.name_index), row.get_cell(value_index)
            row_labels = [row.get_text(column.column_index) for column in selection.game_columns]
            if ColumnRole.TOTAL in map(get_column_role, row_labels):
                continue
            # A merged cell, or one left empty to mean "as above", has its text only in the first of its rows.
            is_continued = not name.text.strip() and not cell.is_empty and any(row_labels) and row_labels != labels
            if rows and is_continued and not table.has_game_rows:
                name = rows[-1].name
            labels = [label or previous_label for label, previous_label in zip(row_labels, labels, strict=True)]
            has_value = cell.number is not None if selection.main_column else row.has_number()
            if not _is_name(name.text.strip(), index) or not (has_value or index.list_players(name.text)):
                continue
            _check_split_cell(row, table)
            if selection.main_column and not has_value and not cell.is_empty:
                text, quoted_name = quote_input(cell.text.strip()), quote_input(name.text)
                raise StandingsError(Message("sheets:not_a_number", text=text, name=quoted_name), cell.location)
            rows.append(SheetRow(len(rows), name, " / ".join(filter(None, labels)), cell, None, row))
        blocks.append((block.title, rows[block_start:]))
    if not selection.has_game_rows or (selection.game_columns and not _has_duplicates(rows)):
        return rows
    if len(blocks) == 1 and selection.game_columns:
        return rows
    return list(_label_blocks(blocks, index.seat_count))


def _has_duplicates(rows: list[SheetRow]) -> bool:
    return len({(row.game, normalize_key(row.name.text)) for row in rows}) < len(rows)


def _label_blocks(blocks: list[tuple[str, list[SheetRow]]], seat_count: int) -> Iterator[SheetRow]:
    """Add its block's title to each row's game. A block that repeats players is cut into tables."""
    title_counts: Counter[str] = Counter()
    for title, rows in blocks:
        is_several_games = _has_duplicates(rows) and len(rows) > seat_count + 1 and not any(row.game for row in rows)
        for game_rows in batched(rows, seat_count if is_several_games else len(rows) or 1, strict=False):
            title_counts[title] += 1
            label = title if title and title_counts[title] == 1 else f"{title} #{title_counts[title]}".strip()
            for row in game_rows:
                yield row._replace(game=" / ".join(filter(None, (label, row.game))))


def _check_split_cell(row: Row, table: Table) -> None:
    """Raise StandingsError if a number follows the last heading, as when an unquoted cell contains a comma."""
    if table.header is None or row.origin.grid.separator not in (",", "，"):
        return
    extra_cell = row.get_cell(max(column.column_index for column in table.columns if column.heading) + 1)
    if extra_cell.text.strip().isdigit() or (len(row.cells) > len(table.header.cells) and extra_cell.number):
        raise StandingsError(Message("sheets:split_cell"), extra_cell.location)
