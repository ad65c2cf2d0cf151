"""Comparing the columns that each hold a sum of games, in a sheet with a row for each player."""

from collections import Counter
from itertools import accumulate, batched
from typing import Final

from replay.tournament.spreadsheet.column_checks import ColumnCheck, ParsedCell, check_column
from replay.tournament.spreadsheet.quantities import Quantity, RowContext
from replay.tournament.spreadsheet.records import ValueUnit
from replay.tournament.spreadsheet.tables import SheetColumn

_MIN_AGREED_SHARE: Final = 0.75


def check_session_columns(cells: dict[SheetColumn, list[ParsedCell]]) -> dict[int, ColumnCheck]:
    """Return each column's check by its index, or nothing unless most cells are sessions' sums or running totals."""
    return _check_sums(cells, is_running=False) or _check_sums(cells, is_running=True)


def _check_sums(cells: dict[SheetColumn, list[ParsedCell]], is_running: bool) -> dict[int, ColumnCheck]:
    """The logs do not show where a session ends, so only the rows with the usual games per cell are compared."""
    rows: dict[str, tuple[RowContext, list[SheetColumn]]] = {}
    for column, column_cells in cells.items():
        for cell in column_cells:
            rows.setdefault(cell.row.player, (cell.row, []))[1].append(column)
    sizes = Counter(len(row.record.games) / len(columns) for row, columns in rows.values())
    size = max((size for size in sizes if size and size.is_integer()), key=sizes.__getitem__, default=0)
    sums: dict[SheetColumn, dict[str, list[float]]] = {column: {} for column in cells}
    for row, columns in rows.values():
        if size and len(row.record.games) == size * len(columns):
            sessions = batched(row.record.games, int(size), strict=True)
            totals = [sum(game.result.result for game in games) for games in sessions]
            for column, total in zip(columns, accumulate(totals) if is_running else totals, strict=True):
                sums[column][row.player] = [
                    total + penalty for penalty in (0, *row.record.penalties, row.record.penalty)
                ]
    checks = {
        column.column_index: check
        for column in cells
        if (check := check_column(column, cells[column], [_build_quantity(sums[column])], is_certain=True))
    }
    agreed_count = sum(check.column.agreed for check in checks.values())
    difference_count = sum(len(check.differences) for check in checks.values())
    return checks if agreed_count >= _MIN_AGREED_SHARE * (agreed_count + difference_count) else {}


def _build_quantity(values_by_player: dict[str, list[float]]) -> Quantity:
    return Quantity("subtotal", ValueUnit.RESULT, lambda row: values_by_player.get(row.player, ()))
