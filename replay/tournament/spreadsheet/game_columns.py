"""Comparing the columns that each hold one game's result, in a sheet with a row for each player."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Final, NamedTuple

from replay.tournament.number_parser import UNITS_BY_SCALE, NumberUnit
from replay.tournament.records import EntryKind, PlayerResult
from replay.tournament.spreadsheet.column_checks import (
    ColumnCheck,
    ParsedCell,
    check_column,
    read_cells,
)
from replay.tournament.spreadsheet.column_names import ColumnKind, get_column_kind, remove_numerals
from replay.tournament.spreadsheet.event_results import EventResults
from replay.tournament.spreadsheet.pairing import (
    ExpectedGame,
    RowsByGame,
    list_expected_entries,
    list_expected_games,
    match_games,
)
from replay.tournament.spreadsheet.quantities import RowContext, list_game_quantities
from replay.tournament.spreadsheet.records import ComparedColumn, SheetContent, SheetDifference, ValueUnit
from replay.tournament.spreadsheet.session_columns import check_session_columns
from replay.tournament.spreadsheet.table_detection import SheetRow
from replay.tournament.spreadsheet.tables import SheetColumn
from replay.tournament.spreadsheet.uma import PlaceBonuses, compute_uma_offset, list_other_bonuses

type _CellsByColumn = dict[SheetColumn, list[ParsedCell]]


class GameColumnsCheck(NamedTuple):
    checks: dict[int, ColumnCheck]  # by the index of each column that was compared
    absent_games: list[SheetDifference]  # the games that lack a cell
    content: SheetContent | None  # None if no column holds games
    unit: NumberUnit


class _GameQuantity(NamedTuple):
    name: str
    unit: ValueUnit
    get_points: Callable[[PlayerResult], int]


class _ColumnSelection(NamedTuple):
    """The columns that hold `quantity`, where 1 in a cell is `scale` points."""

    quantity: _GameQuantity
    scale: int
    columns: list[SheetColumn]
    match_count: int  # of cells that equal one of the player's games


class _ExpectedValue(NamedTuple):
    source: str | None
    points: int


class _CellPair(NamedTuple):
    player: str
    cell: SheetRow | None  # with the column's index as `game`; None if the game has no cell
    expected: _ExpectedValue | None  # None if the cell has no game


_QUANTITIES: Final = (
    _GameQuantity("result", ValueUnit.RESULT, lambda result: result.result + result.ruling_penalty),
    _GameQuantity("result", ValueUnit.RESULT, lambda result: result.result),
    _GameQuantity("result", ValueUnit.RESULT, lambda result: result.result - result.penalty),
    _GameQuantity("score", ValueUnit.SCORE, lambda result: result.score),
)


def check_game_columns(columns: list[SheetColumn], rows: Sequence[RowContext], event: EventResults) -> GameColumnsCheck:
    checks: dict[int, ColumnCheck] = {}
    absent_games: list[SheetDifference] = []
    content, number_unit = None, NumberUnit.THOUSANDS
    remaining_cells = {column: read_cells(column, rows) for column in columns}
    for unit in (ValueUnit.RESULT, ValueUnit.SCORE):  # A sheet may have both for each game.
        selection = _select_best_columns(remaining_cells, event, unit) if remaining_cells else None
        if selection is None:
            continue
        cells = {column: remaining_cells.pop(column) for column in selection.columns}
        expected_games = list_expected_games(event.games, event.game_labels, selection.quantity.get_points)
        if unit is ValueUnit.RESULT:
            expected_games += list_expected_entries(event, EntryKind.FIXED_RESULT)
        pairs = _match_cells(cells, selection.scale, expected_games)
        checks |= _compare_cells(cells, pairs, selection.quantity)
        # With fewer columns than a player has games, the sheet shows only some rounds.
        if len(cells) >= max(len(row.record.games) for row in rows):
            absent_games += _list_absent_games(cells, pairs, rows, selection.quantity)
        if content is None:
            content = SheetContent.RESULTS if unit is ValueUnit.RESULT else SheetContent.SCORES
            number_unit = UNITS_BY_SCALE[selection.scale]
        for column, check in _check_subcolumns(list(remaining_cells), list(cells), pairs, rows):
            checks[column.column_index] = check
            del remaining_cells[column]
    if content is None:
        checks = check_session_columns({column: cells for column, cells in remaining_cells.items() if column.game})
        content = SheetContent.RESULTS if checks else None
    return GameColumnsCheck(checks, absent_games, content, number_unit)


def _check_subcolumns(
    columns: list[SheetColumn], paired_columns: list[SheetColumn], pairs: list[_CellPair], rows: Sequence[RowContext]
) -> Iterator[tuple[SheetColumn, ColumnCheck]]:
    """Compare each of `columns`, such as ``Round 2 place``, with the games of the paired column of that round."""
    labels_by_game = {column.game: str(column.column_index) for column in paired_columns if column.game}
    sources = {(player, cell.game): expected.source for player, cell, expected in pairs if cell and expected}
    player_games = {(row.player, game.source): game for row in rows for game in row.record.games}
    for column in columns:
        if column.game in labels_by_game and column.subheading:
            label, kind = labels_by_game[column.game], get_column_kind(column.subheading)
            game_rows = [
                row._replace(game=player_games.get((row.player, sources.get((row.player, label)) or "")))
                for row in rows
            ]
            cells = read_cells(column._replace(kind=kind), game_rows)
            is_certain = kind is not ColumnKind.POINTS
            if check := check_column(column, cells, list_game_quantities(kind, game_rows), is_certain):
                yield column, check


def _select_best_columns(cells: _CellsByColumn, event: EventResults, unit: ValueUnit) -> _ColumnSelection | None:
    """Try each quantity in `unit` at each scale, and then the results under each other uma."""
    quantities = [quantity for quantity in _QUANTITIES if quantity.unit is unit]
    selections = [
        _select_columns(cells, values, quantity, scale)
        for quantity in quantities
        if (values := _list_values(event, quantity, ()))
        for scale in UNITS_BY_SCALE
    ]
    rules = next(iter(event.game_rules.values()), None)
    has_game_headings = any(column.game for column in cells)
    if unit is ValueUnit.RESULT and rules and has_game_headings and not any(item.columns for item in selections):
        selections = [
            _select_columns(cells, _list_values(event, quantities[0], bonuses), quantities[0], 1000)
            for bonuses in list_other_bonuses(rules)
        ]
    return max((item for item in selections if item.columns), key=lambda item: item.match_count, default=None)


def _list_values(event: EventResults, quantity: _GameQuantity, bonuses: PlaceBonuses) -> set[tuple[str, float]]:
    """Return each player with each of their games' values, under `bonuses` unless that is empty."""
    return {
        (
            result.player,
            quantity.get_points(result)
            + (compute_uma_offset(bonuses, event.game_rules.get(game.game_id), result.place, 1) if bonuses else 0),
        )
        for game in event.games
        for result in game.results
    }


def _select_columns(
    cells: _CellsByColumn, expected_values: set[tuple[str, float]], quantity: _GameQuantity, scale: int
) -> _ColumnSelection:
    """Select the columns in which most cells hold one of the player's games.

    Columns with headings like `Game 2` are tested together, so that one of them may be wholly wrong.
    """
    groups: dict[object, list[SheetColumn]] = {}
    for column in cells:
        pattern = remove_numerals(column.heading)
        groups.setdefault(column.column_index if pattern == column.heading else pattern, []).append(column)
    selected_columns, match_count = [], 0
    for group in groups.values():
        matches = [
            (row.player, round(values[0] * scale)) in expected_values
            for column in group
            for row, _, values in cells[column]
            if any(values)
        ]
        if 2 * sum(matches) > len(matches):
            selected_columns += group
            match_count += sum(matches)
    return _ColumnSelection(quantity, scale, sorted(selected_columns), match_count)


def _compare_cells(cells: _CellsByColumn, pairs: list[_CellPair], quantity: _GameQuantity) -> dict[int, ColumnCheck]:
    columns_by_label = {str(column.column_index): column for column in cells}
    agreed_counts: Counter[SheetColumn] = Counter()
    differences: dict[SheetColumn, list[SheetDifference]] = {column: [] for column in cells}
    for player, cell, expected in pairs:
        if cell is None:
            continue
        column = columns_by_label[cell.game]
        source, points = expected or (None, None)
        if cell.points == points:
            agreed_counts[column] += 1
        elif cell.points or expected is not None:  # 0 may stand for a game that was not played.
            differences[column].append(
                SheetDifference(
                    player,
                    None,
                    source,
                    cell.cell.line,
                    cell.points,
                    points,
                    column.label,
                    quantity.unit,
                    quantity.name,
                    cell.cell.address,
                )
            )
    checks = {}
    for column, column_cells in cells.items():
        unread_lines = tuple(dict.fromkeys(item.cell.line for item in column_cells if not item.values))
        summary = ComparedColumn(column.label, quantity.name, agreed_counts[column], unread_lines)
        checks[column.column_index] = ColumnCheck(summary, differences[column])
    return checks


def _list_absent_games(
    cells: _CellsByColumn, pairs: list[_CellPair], rows: Sequence[RowContext], quantity: _GameQuantity
) -> list[SheetDifference]:
    """Return a difference for each game of a listed player that has no cell."""
    lines_by_player = {row.player: row.sheet_row.name.line for row in rows}
    unread_counts = Counter(
        row.player for column_cells in cells.values() for row, _, values in column_cells if not values
    )
    differences = []
    for player, cell, expected in pairs:
        if cell is not None or expected is None:
            continue
        if unread_counts[player]:  # The game may be in a cell that is not a number.
            unread_counts[player] -= 1
        elif player in lines_by_player:
            line = lines_by_player[player]
            differences.append(
                SheetDifference(
                    player, None, expected.source, line, None, expected.points, None, quantity.unit, quantity.name
                )
            )
    return differences


def _match_cells(cells: _CellsByColumn, scale: int, games: list[ExpectedGame]) -> list[_CellPair]:
    """A column is either one round of the event, or each player's nth game, whose order the logs may not show."""
    rows: RowsByGame = {}
    for column, column_cells in cells.items():
        label = str(column.column_index)
        rows[label] = {
            row.player: row.sheet_row._replace(game=label, cell=cell, points=round(values[0] * scale))
            for row, cell, values in column_cells
            if values
        }
    pairs_by_round = [
        _CellPair(player, cell, _ExpectedValue(game.source, game.points_by_player[player]) if game else None)
        for player, cell, game in match_games(rows, games, uses_labels=False)
    ]

    cells_by_player: dict[str, list[SheetRow]] = {}
    values_by_player: dict[str, list[_ExpectedValue]] = {}
    for player_rows in rows.values():
        for player, cell in player_rows.items():
            cells_by_player.setdefault(player, []).append(cell)
    for game in games:
        for player, points in game.points_by_player.items():
            values_by_player.setdefault(player, []).append(_ExpectedValue(game.source, points))
    pairs_in_order: list[_CellPair] = []
    pairs_by_value: list[_CellPair] = []
    for player in {**cells_by_player, **values_by_player}:
        player_cells, values = cells_by_player.get(player, []), values_by_player.get(player, [])
        pairs_in_order += _match_cells_in_order(player, player_cells, values)
        pairs_by_value += _match_cells_by_value(player, player_cells, values)

    # Pairing by value hides swapped cells, so it is used only if it explains many more cells.
    best_pairs = max(pairs_by_round, pairs_in_order, key=_count_agreed)
    return best_pairs if 4 * _count_agreed(best_pairs) >= 3 * _count_agreed(pairs_by_value) else pairs_by_value


def _match_cells_in_order(player: str, cells: list[SheetRow], values: list[_ExpectedValue]) -> list[_CellPair]:
    return [_CellPair(player, cell, expected) for cell, expected in zip_longest(cells, values)]


def _match_cells_by_value(player: str, cells: list[SheetRow], values: list[_ExpectedValue]) -> list[_CellPair]:
    """Pair each cell with an equal value, and then the remaining ones in order."""
    pairs, unmatched_cells, unmatched_values = [], [], list(values)
    for cell in cells:
        index = next((index for index, value in enumerate(unmatched_values) if value.points == cell.points), None)
        if index is None:
            unmatched_cells.append(cell)
        else:
            pairs.append(_CellPair(player, cell, unmatched_values.pop(index)))
    return pairs + _match_cells_in_order(player, unmatched_cells, unmatched_values)


def _count_agreed(pairs: list[_CellPair]) -> int:
    return sum(
        cell is not None and expected is not None and cell.points == expected.points for _, cell, expected in pairs
    )
