"""Comparing a published results sheet with the standings."""

from collections import Counter
from decimal import Decimal
from functools import partial
from typing import Final, NamedTuple

from replay.model.messages import Message
from replay.tournament.errors import StandingsError
from replay.tournament.name_matching import Roster, normalize_key
from replay.tournament.records import EntryKind
from replay.tournament.spreadsheet.causes import add_causes
from replay.tournament.spreadsheet.column_checks import (
    ColumnCheck,
    ParsedCell,
    check_column,
    is_same_result,
    read_cells,
)
from replay.tournament.spreadsheet.column_names import (
    PENALTY_KINDS,
    UNAMBIGUOUS_PLAYER_KINDS,
    ColumnKind,
    ColumnRole,
)
from replay.tournament.spreadsheet.event_index import EventIndex
from replay.tournament.spreadsheet.event_results import EventResults
from replay.tournament.spreadsheet.game_columns import check_game_columns
from replay.tournament.spreadsheet.pairing import (
    ExpectedGame,
    RowsByGame,
    list_expected_entries,
    list_expected_games,
    match_games,
)
from replay.tournament.spreadsheet.quantities import (
    EMPTY_RECORD,
    ExpectedValues,
    PlayerRecord,
    Quantity,
    RowContext,
    build_records,
    list_game_place_quantities,
    list_quantities,
    list_rank_quantities,
)
from replay.tournament.spreadsheet.records import SheetCheck, SheetContent, SheetDifference, UnmatchedName, ValueUnit
from replay.tournament.spreadsheet.table_detection import Sheet, SheetRow
from replay.tournament.spreadsheet.tables import LayoutError, SheetColumn
from replay.tournament.spreadsheet.team_column import check_teams

_MAX_SUGGESTION_COUNT: Final = 50  # Each suggestion searches the whole roster.
_GAME_COLUMN_KINDS: Final = (ColumnKind.UNKNOWN, ColumnKind.ONE_GAME, ColumnKind.POINTS)
_UNAMBIGUOUS_KINDS: Final = (ColumnKind.SEAT, ColumnKind.TEAM_TOTAL)


class _MainCheck(NamedTuple):
    """The comparison of the main column."""

    content: SheetContent
    comparisons: list[SheetDifference]  # including those whose two values are equal
    rows: list[RowContext]
    has_penalties: bool  # whether the main column includes them


class _MainInterpretation(NamedTuple):
    """One possible meaning of the main column in a sheet with a row for each player in each game."""

    content: SheetContent
    has_penalties: bool
    expected_games: list[ExpectedGame]


def check_sheet(sheet: Sheet, index: EventIndex, event: EventResults) -> SheetCheck:
    """`event` is the event of `index`, or one stage of it."""
    rows, unmatched_rows = _group_rows(sheet, index)
    records = build_records(event)
    if sheet.has_game_rows:
        main = _compare_games(rows, _select_interpretation(sheet, rows, event), records)
    else:
        main = _compare_totals(rows.get("", {}), records, has_totals=sheet.main_column is not None)
    differences = [item for item in main.comparisons if item.published != item.expected]
    unmatched_names = _list_unmatched_names(unmatched_rows, differences)

    checks = {
        column.column_index: check
        for column in sheet.other_columns
        if (check := _check_other_column(column, sheet, main, event, records))
    }
    team_checks, team_differences = check_teams(sheet.other_columns, main.rows, event)
    checks |= team_checks
    content, unit = main.content, sheet.unit
    if not sheet.has_game_rows:
        candidates = [
            column
            for column in sheet.other_columns
            if column.kind in _GAME_COLUMN_KINDS and column.column_index not in checks
        ]
        game_check = check_game_columns(candidates, main.rows, event)
        checks |= game_check.checks
        differences += game_check.absent_games
        if sheet.main_column is None:
            if game_check.content is None:
                raise LayoutError(Message("sheets:no_matching_column"), sheet.name)
            content, unit = game_check.content, game_check.unit
    if content is SheetContent.TOTALS and index.name_role is ColumnRole.TEAM:
        content = SheetContent.TEAM_TOTALS
    differences += [difference for position in sorted(checks) for difference in checks[position].differences]
    differences.sort(key=lambda difference: (difference.line is None, difference.line or 0))
    return SheetCheck(
        sheet=sheet.name,
        figures=content,
        unit=unit,
        agreed=sum(item.published is not None and item.published == item.expected for item in main.comparisons),
        differences=tuple(add_causes(differences, records) if differences else ()),
        unmatched=unmatched_names,
        skipped_lines=tuple(sheet.skipped_lines),
        main_column=sheet.main_column.label if sheet.main_column else "",
        compared_columns=tuple(checks[position].column for position in sorted(checks)),
        uncompared_columns=tuple(column.label for column in sheet.other_columns if column.column_index not in checks),
        team_differences=tuple(team_differences),
    )


def _group_rows(sheet: Sheet, index: EventIndex) -> tuple[RowsByGame, list[SheetRow]]:
    """Return the rows of known players, and the first row of each name that matches no player."""
    rows: RowsByGame = {}
    unmatched_rows: dict[str, SheetRow] = {}
    for row in sheet.rows:
        player = index.find_player(row.name)
        if player is None:
            unmatched_rows.setdefault(normalize_key(row.name.text), row)
            continue
        first_row = rows.setdefault(row.game, {}).setdefault(player, row)
        if first_row is not row:
            message = Message(
                "sheets:duplicate_result" if sheet.has_game_rows else "sheets:duplicate_total",
                name=repr(player),
                game=repr(row.game),
                cell=row.name.address,
                first_cell=first_row.name.address,
            )
            raise StandingsError(message, row.name.location)
    return rows, list(unmatched_rows.values())


def _list_unmatched_names(rows: list[SheetRow], differences: list[SheetDifference]) -> tuple[UnmatchedName, ...]:
    """Suggestions are drawn from the players for whom the sheet lacks a value."""
    absent_players = Roster(difference.player for difference in differences if difference.published is None)
    return tuple(
        UnmatchedName(
            row.name.text.strip(),
            row.name.line,
            absent_players.suggest_player(row.name.text) if index < _MAX_SUGGESTION_COUNT else None,
        )
        for index, row in enumerate(rows)
    )


def _compare_totals(rows: dict[str, SheetRow], records: dict[str, PlayerRecord], has_totals: bool) -> _MainCheck:
    """Unless `has_totals`, only the players that the sheet lacks are compared."""
    comparisons = []
    for player in {**rows, **records}:
        row = rows.get(player)
        expected = records[player].total if player in records else None
        if row is not None and (row.points, expected) == (0, None):
            expected = 0  # All of the player's games are void or left out.
        elif row is not None and row.points is not None and expected and is_same_result(row.points, expected):
            expected = row.points
        if has_totals or row is None:
            comparisons.append(_build_comparison(player, row, None, expected, "total"))
    contexts = [RowContext(row, player, records.get(player, EMPTY_RECORD), None) for player, row in rows.items()]
    return _MainCheck(SheetContent.TOTALS, comparisons, contexts, has_penalties=True)


def _select_interpretation(sheet: Sheet, rows: RowsByGame, event: EventResults) -> _MainInterpretation:
    """A game's "score" may be with or without uma and penalties. Return the meaning that the most rows fit."""

    def count_matches(interpretation: _MainInterpretation) -> int:
        expected = {item for game in interpretation.expected_games for item in game.points_by_player.items()}
        return sum((player, row.points) in expected for group in rows.values() for player, row in group.items())

    list_games = partial(list_expected_games, event.games, event.game_labels)
    entries = list_expected_entries(event, EntryKind.FIXED_RESULT) + list_expected_entries(event, EntryKind.BONUS)
    candidates = []
    if any(column.kind is ColumnKind.PENALTY for column in sheet.other_columns):
        unpenalized_games = list_games(lambda result: result.result - result.penalty)
        candidates += [
            _MainInterpretation(SheetContent.RESULTS, False, unpenalized_games + entries),
            _MainInterpretation(SheetContent.RESULTS, False, list_games(lambda result: result.result) + entries),
        ]
    separate_penalties = [ExpectedGame(None, (), {player: points}) for player, points in event.separate_penalties]
    entries = [
        entry._replace(is_optional=entry.is_optional or sheet.has_only_games) for entry in separate_penalties + entries
    ]
    penalized_games = list_games(lambda result: result.result + result.ruling_penalty)
    candidates += [
        _MainInterpretation(SheetContent.RESULTS, True, penalized_games + entries),
        _MainInterpretation(SheetContent.SCORES, False, list_games(lambda result: result.score)),
    ]
    best = max(candidates, key=count_matches)
    rules = next(iter(event.game_rules.values()), None)
    if rules is None or 2 * count_matches(best) > len(sheet.rows):
        return best

    def subtract_points(base_points: int) -> _MainInterpretation:
        return _MainInterpretation(SheetContent.SCORES, False, list_games(lambda result: result.score - base_points))

    # A score may also be written as its difference from the starting points or the return points.
    return max(best, *map(subtract_points, (rules.start_points, rules.return_points)), key=count_matches)


def _compare_games(
    rows: RowsByGame, interpretation: _MainInterpretation, records: dict[str, PlayerRecord]
) -> _MainCheck:
    quantity = "score" if interpretation.content is SheetContent.SCORES else "result"
    player_games = {(game.source, player): game for player, record in records.items() for game in record.games}
    comparisons, contexts = [], []
    for player, row, expected in match_games(rows, interpretation.expected_games):
        source, points = (expected.source, expected.points_by_player[player]) if expected else (None, None)
        comparisons.append(_build_comparison(player, row, source, points, quantity))
        if row is not None:
            player_game = player_games.get((source, player)) if source else None
            contexts.append(RowContext(row, player, records.get(player, EMPTY_RECORD), player_game))
    contexts.sort(key=lambda context: context.sheet_row.row_id)
    return _MainCheck(interpretation.content, comparisons, contexts, interpretation.has_penalties)


def _build_comparison(
    player: str, row: SheetRow | None, source: str | None, expected: int | None, quantity: str
) -> SheetDifference:
    unit = ValueUnit.SCORE if quantity == "score" else ValueUnit.RESULT
    if row is None:
        return SheetDifference(player, None, source, None, None, expected, None, unit, quantity)
    return SheetDifference(
        player, row.game or None, source, row.cell.line, row.points, expected, None, unit, quantity, row.cell.address
    )


def _check_other_column(
    column: SheetColumn, sheet: Sheet, main: _MainCheck, event: EventResults, records: dict[str, PlayerRecord]
) -> ColumnCheck | None:
    cells = read_cells(column, main.rows)
    if column.kind in PENALTY_KINDS:
        return _check_penalties(column, cells, sheet, main, event)
    quantities = list_quantities(column.kind, main.rows, sheet.has_game_rows)
    is_certain = column.kind in _UNAMBIGUOUS_KINDS
    is_certain |= not sheet.has_game_rows and column.kind in UNAMBIGUOUS_PLAYER_KINDS
    if column.kind is ColumnKind.RANK:
        division = next((other for other in sheet.other_columns if other.kind is ColumnKind.DIVISION), None)
        divisions = [row.sheet_row.get_cell(division).text.strip() if division else "" for row in main.rows]
        quantities += list_rank_quantities(records, main.rows, divisions)
        if event.teams:  # In a table that is grouped by team, the rank may be the team's.
            team_ranks = {player: [team.rank] for team in event.teams for player in team.players}
            quantities.append(Quantity("team_rank", ValueUnit.NUMBER, lambda row: team_ranks.get(row.player, ())))
        # Larger numbers are a ranking of another kind, such as a national one.
        highest_rank = 4 if sheet.has_game_rows else max(len(records), len(sheet.rows))
        is_certain = 2 * sum(cell.values[0] > highest_rank for cell in cells if cell.values) < len(cells)
        if not sheet.has_game_rows and len(cells) > 4 and all(cell.values[0] <= 4 for cell in cells if cell.values):
            # These may be the places in one game, which no heading names.
            quantities += list_game_place_quantities()
            is_certain = False
    return check_column(column, cells, quantities, is_certain)


def _check_penalties(
    column: SheetColumn, cells: list[ParsedCell], sheet: Sheet, main: _MainCheck, event: EventResults
) -> ColumnCheck | None:
    """A penalty column may hold all penalties, or only those of the rulings or of the logs."""
    separate_totals: Counter[str] = Counter()
    for player, points in event.separate_penalties:
        separate_totals[player] += points
    if sheet.has_game_rows and main.has_penalties:  # Each separate penalty has a row in the main column.
        cells = [cell for cell in cells if cell.row.game is not None]
    elif sheet.has_game_rows:
        cells = _sum_player_cells(cells, set(separate_totals))

    def build_quantity(includes_logs: bool, includes_rulings: bool) -> Quantity:
        def compute_values(row: RowContext) -> ExpectedValues:
            if row.game is not None:
                logged_penalty, ruling_penalty = row.game.result.penalty, row.game.result.ruling_penalty
            elif sheet.has_game_rows and row.player not in separate_totals:
                logged_penalty = ruling_penalty = 0
            else:
                logged_penalty = sum(game.result.penalty for game in row.record.games)
                ruling_penalty = row.record.penalty - logged_penalty
            return [-abs(logged_penalty * includes_logs + ruling_penalty * includes_rulings)]

        return Quantity("penalty", ValueUnit.RESULT, compute_values)

    quantities = [build_quantity(True, True), build_quantity(False, True)]
    if column.kind is ColumnKind.CHOMBO:  # The column may also be a count of chombos.
        return check_column(column, cells, [*quantities, build_quantity(True, False)], is_certain=False)
    return check_column(column, cells, quantities, is_certain=True)


def _sum_player_cells(cells: list[ParsedCell], players: set[str]) -> list[ParsedCell]:
    """Replace the cells of each of `players` by their sum, since a penalty outside any game may be in any row."""
    sums: dict[str, ParsedCell] = {}
    other_cells = []
    for cell in cells:
        if cell.row.player not in players or not cell.values:
            other_cells.append(cell)
            continue
        previous = sums.get(cell.row.player, ParsedCell(cell.row._replace(game=None), cell.cell, (Decimal(0),)))
        located = cell._replace(row=cell.row._replace(game=None)) if cell.values[0] else previous
        sums[cell.row.player] = located._replace(values=(previous.values[0] + cell.values[0],))
    return [*other_cells, *sums.values()]
