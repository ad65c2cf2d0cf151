"""Comparing a file of published results with an event's standings."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final, NamedTuple

from importers.common.grids import Grid
from replay.model.messages import Message
from replay.tournament.errors import StandingsError
from replay.tournament.name_matching import normalize_key
from replay.tournament.spreadsheet.cells import Row, get_worksheet_name, load_rows
from replay.tournament.spreadsheet.column_names import ColumnRole, get_column_role
from replay.tournament.spreadsheet.event_index import EventIndex
from replay.tournament.spreadsheet.event_results import EventResults, select_stage
from replay.tournament.spreadsheet.layouts import find_table
from replay.tournament.spreadsheet.reader import read_grids
from replay.tournament.spreadsheet.reconciliation import check_sheet
from replay.tournament.spreadsheet.records import SheetCheck, SheetContent
from replay.tournament.spreadsheet.regions import split_regions
from replay.tournament.spreadsheet.table_detection import Sheet, parse_table
from replay.tournament.spreadsheet.tables import LayoutError
from replay.tournament.spreadsheet.teams import (
    add_teams,
    build_team_event,
    list_team_headings,
    read_memberships,
    split_team_rows,
)

_SAMPLE_ROW_COUNT: Final = 100
_TOTALS: Final = (SheetContent.TOTALS, SheetContent.TEAM_TOTALS)


class _FoundTable(NamedTuple):
    sheet: Sheet
    event_index: EventIndex


def compare_sheet(path: str, event: EventResults, encoding: str | None, worksheet_name: str | None) -> SheetCheck:
    """Raises StandingsError if the file cannot be read, or is ambiguous."""
    players = EventIndex(event)
    grids = read_grids(path, encoding, worksheet_name)
    if grids and not grids[0].is_worksheet:
        grids = [max(grids, key=lambda grid: _count_known_cells(grid, players))]
    worksheets = [load_rows(grid, path) for grid in grids]
    if not event.teams:
        memberships = {player: team for rows in worksheets for player, team in read_memberships(rows, players).items()}
        if memberships:
            players = EventIndex(add_teams(event, memberships))
    teams = EventIndex(build_team_event(players.event), ColumnRole.TEAM)

    tables: list[_FoundTable] = []
    errors: list[LayoutError] = []
    uncompared_worksheets = []
    for grid, rows in zip(grids, worksheets, strict=True):
        try:
            tables += _read_worksheet(grid, rows, players, teams, requires_matches=len(grids) > 1)
        except LayoutError as error:
            errors += [error] if rows else []
            uncompared_worksheets += [get_worksheet_name(grid, path)] if rows else []
    if not tables:
        raise errors[0] if len(errors) == 1 else LayoutError(Message("sheets:no_player_column"), path)
    if len(tables) > 1:  # A penalty outside any game belongs to another table, or to none of the rounds.
        tables = [_FoundTable(sheet._replace(has_only_games=True), index) for sheet, index in tables]
    checks = [_check_best_stage(table) for table in _join_game_tables(tables)]
    _check_distinct_totals(checks)
    check = checks[0] = checks[0]._replace(uncompared_worksheets=tuple(uncompared_worksheets))
    if len(checks) == 1:
        return check
    # Only the first table's main column is implied by `column=None`.
    differences = [
        item._replace(column=item.column or (other.main_column if item.cell else None))
        for other in checks[1:]
        for item in other.differences
    ]
    unmatched = tuple(name for other in checks for name in other.unmatched)
    return check._replace(
        differences=(*check.differences, *differences),
        unmatched=unmatched,
        team_differences=tuple(item for other in checks for item in other.team_differences),
        tables=tuple(checks),
    )


def _count_known_cells(grid: Grid, index: EventIndex) -> int:
    """The right separator is the one that leaves the most names and headings whole."""
    team_keys = {normalize_key(team.team) for team in index.event.teams}
    return sum(
        bool(
            index.list_players(text) or normalize_key(text) in team_keys or get_column_role(text) != ColumnRole.UNKNOWN
        )
        for row in grid.rows[:_SAMPLE_ROW_COUNT]
        for text in (row.cells if len(row.cells) > 1 else ())
    )


def _read_worksheet(
    grid: Grid, rows: list[Row], players: EventIndex, teams: EventIndex, requires_matches: bool
) -> list[_FoundTable]:
    """Raises LayoutError if there is no table. A player's line outside every table is listed as skipped."""
    tables: list[_FoundTable] = []
    errors = []
    regions = split_regions(rows, players)
    for region in regions:
        try:
            tables += list(_find_tables(grid, region, players, teams, requires_matches or len(regions) > 1))
        except LayoutError as error:
            errors.append(error)
    if not tables:
        raise errors[0] if errors else LayoutError(Message("sheets:no_player_column"), grid.name)
    read_lines = {cell.line for sheet, _ in tables for row in sheet.rows for cell in row.row.cells}
    unread_rows = (row for row in rows if row.origin.line not in read_lines)
    unread_lines = [row.origin.line for row in unread_rows if players.list_name_indexes(row) and row.has_number()]
    first = tables[0].sheet
    first.skipped_lines[:] = sorted({*first.skipped_lines, *unread_lines})
    return tables


def _find_tables(
    grid: Grid, rows: list[Row], players: EventIndex, teams: EventIndex, requires_matches: bool
) -> Iterator[_FoundTable]:
    player_rows, team_rows = split_team_rows(rows, players, teams)
    has_team_names = any(map(teams.list_name_indexes, team_rows))
    player_table = find_table(player_rows if has_team_names else rows, players)
    if player_table is not None:
        yield _FoundTable(parse_table(player_table, players, requires_matches), players)
    else:  # Any players' names only list the teams' members.
        team_rows = rows
    if team_rows and (has_team_names or player_table is None):
        team_table = find_table(team_rows, teams)
        if team_table is not None and teams.event.players:
            yield _FoundTable(parse_table(team_table, teams, requires_matches), teams)
        elif player_table is None:
            has_teams = any(map(list_team_headings, rows[:_SAMPLE_ROW_COUNT]))
            raise LayoutError(
                Message("sheets:unknown_teams" if has_teams else "sheets:no_player_column"),
                grid.name,
                has_hint=not has_teams,
            )


def _join_game_tables(tables: list[_FoundTable]) -> list[_FoundTable]:
    """Join the worksheets that have equal columns and hold different games, such as one for each round."""
    joined: list[_FoundTable] = []
    for sheet, index in tables:
        values = {(row.name.text, row.points) for row in sheet.rows}
        for position, (first, first_index) in enumerate(joined if sheet.has_game_rows else ()):
            columns = [(item.has_game_rows, item.main_column, item.other_columns) for item in (first, sheet)]
            shared_count = sum((row.name.text, row.points) in values for row in first.rows)
            if first_index is index and columns[0] == columns[1] and 2 * shared_count < len(sheet.rows):
                first.rows.extend(
                    row._replace(row_id=row_id, game=f"{row.cell.origin.worksheet} / {row.game}")
                    for row_id, row in enumerate(sheet.rows, len(first.rows))
                )
                name = f"{first.name} [{sheet.rows[0].cell.origin.worksheet}]"
                skipped_lines = sorted({*first.skipped_lines, *sheet.skipped_lines})
                joined[position] = _FoundTable(first._replace(name=name, skipped_lines=skipped_lines), index)
                break
        else:
            joined.append(_FoundTable(sheet, index))
    return joined


def _check_best_stage(table: _FoundTable) -> SheetCheck:
    """A table shows the whole event, unless one stage has fewer differences and as many agreeing values."""
    sheet, index = table
    best_check = check_sheet(sheet, index, index.event)
    for stage_number, stage in enumerate(index.event.stages if best_check.differences else (), 1):
        with suppress(LayoutError):
            check = check_sheet(sheet, index, select_stage(index.event, stage))
            if check.agreed_count >= best_check.agreed_count and len(check.differences) < len(best_check.differences):
                best_check = check._replace(stage=stage.name, stage_number=stage_number)
    return best_check


def _check_distinct_totals(checks: list[SheetCheck]) -> None:
    """Raise StandingsError if two worksheets hold the same totals and one differs, since it may be out of date."""
    for check in checks:
        rivals = [
            other
            for other in checks
            if other.figures in _TOTALS and (other.figures, other.stage_number) == (check.figures, check.stage_number)
        ]
        if len(rivals) > 1 and not check.agrees:
            raise StandingsError(Message("sheets:several_worksheets", names=[other.sheet for other in rivals]))
