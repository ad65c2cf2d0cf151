"""Comparing one column of a results sheet with the quantity that fits it best."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Final, NamedTuple

from importers.common.numbers import parse_number
from replay.model.winds import WIND_SPELLINGS
from replay.tournament.name_matching import normalize_key
from replay.tournament.spreadsheet.cells import Cell
from replay.tournament.spreadsheet.column_names import (
    PENALTY_KINDS,
    PLACE_COUNT_KINDS,
    ColumnKind,
)
from replay.tournament.spreadsheet.quantities import ExpectedValues, Quantity, RowContext
from replay.tournament.spreadsheet.records import ComparedColumn, SheetDifference, ValueUnit
from replay.tournament.spreadsheet.tables import SheetColumn
from replay.tournament.spreadsheet.uma import UMA_STEP

# The points that 1 in a cell may stand for.
_SCALES: Final = {
    ValueUnit.RESULT: (1000, 1),
    ValueUnit.SCORE: (1, 1000, 100),
    ValueUnit.NUMBER: (1,),
    ValueUnit.SEAT: (1,),
}
_ORDINAL: Final = re.compile(r"(?:[#=t第]-?)?([0-9]+(?:\.5)?)(?:st|nd|rd|th|位|着|名|위|[.°º=t)])?")
_EPSILON: Final = 1e-6
_SAMPLE_SIZE: Final = 25
_MAX_ROUNDING_ERROR: Final = 1000


class ParsedCell(NamedTuple):
    row: RowContext
    cell: Cell
    values: tuple[Decimal, ...]  # two if the mark in 1,200 may be a decimal one; none if the cell is not a number


class ColumnCheck(NamedTuple):
    column: ComparedColumn
    differences: list[SheetDifference]


class _QuantityFit(NamedTuple):
    quantity: Quantity
    agreed_count: int
    nonzero_agreed_count: int
    total_error: float
    differences: list[SheetDifference]
    unread_lines: list[int]


def read_cells(column: SheetColumn, rows: Sequence[RowContext]) -> list[ParsedCell]:
    """Parse `column` in `rows`. An empty cell is 0 in a column of counts or penalties, and is otherwise omitted."""
    cells = []
    seen_cells: set[Cell] = set()  # The players in one row of the file share some of its cells.
    is_zero_if_empty = column.kind in (*PENALTY_KINDS, *PLACE_COUNT_KINDS, ColumnKind.BONUS)
    for row in rows:
        cell = row.sheet_row.get_cell(column)
        if cell in seen_cells:
            continue
        seen_cells.add(cell)
        if not cell.is_empty:
            cells.append(ParsedCell(row, cell, _parse_cell(normalize_key(cell.text), column.kind)))
        elif is_zero_if_empty:
            cells.append(ParsedCell(row, cell, (Decimal(0),)))
    return cells


@lru_cache(maxsize=1 << 14)
def _parse_cell(text: str, kind: ColumnKind) -> tuple[Decimal, ...]:
    if kind is ColumnKind.SEAT:  # A number may label a chair, so only a wind is compared.
        wind = 0 if text == "起家" else WIND_SPELLINGS.get(text.removesuffix("家"))
        return () if wind is None else (Decimal(wind + 1),)
    if kind is ColumnKind.RANK and (ordinal := _ORDINAL.fullmatch(text[:20])):
        return (Decimal(ordinal[1]),)
    number = parse_number(text.rstrip("%回戦战局次"))
    if number is None:
        return ()
    values = (number.value, number.value.scaleb(-3)) if number.ambiguous_mark else (number.value,)
    return tuple(-abs(value) for value in values) if kind in PENALTY_KINDS else values


def _is_similar_to_results(cells: list[ParsedCell]) -> bool:
    """Whether `cells` are their games' results apart from the uma and the rounding."""
    offsets = [
        (round(cell.values[0] * 1000) - cell.row.game.result.result) % UMA_STEP
        for cell in cells
        if cell.values and cell.row.game
    ]
    has_decimals = any(cell.values[0] != int(cell.values[0]) for cell in cells if cell.values)
    if has_decimals and 2 * offsets.count(0) > len(cells):
        return True
    # Two in five unrelated numbers are this close, so nearly all of many cells must be.
    close_count = sum(min(offset, UMA_STEP - offset) <= _MAX_ROUNDING_ERROR for offset in offsets)
    return len(cells) >= 8 and close_count >= 0.9 * len(cells)


def check_column(
    column: SheetColumn, cells: list[ParsedCell], quantities: list[Quantity], is_certain: bool
) -> ColumnCheck | None:
    """Compare `cells` with the best of `quantities`. Return None if the column cannot be compared.

    Unless `is_certain`, the heading could mean something else, so at least half of the nonzero cells must agree.
    """
    decimal_count = max((_count_decimals(cell.values[-1]) for cell in cells if cell.values), default=0)
    candidates = [(quantity, scale) for quantity in quantities for scale in quantity.scales or _SCALES[quantity.unit]]
    if len(cells) > 2 * _SAMPLE_SIZE:  # Most candidates fit no cell, which a sample shows much sooner.
        sample = cells[:: len(cells) // _SAMPLE_SIZE | 1]
        counts = [_fit_quantity(column, sample, *candidate, decimal_count).agreed_count for candidate in candidates]
        candidates = [item for item, count in zip(candidates, counts, strict=True) if 2 * count >= max(counts)]
    fits = [_fit_quantity(column, cells, *candidate, decimal_count) for candidate in candidates]
    best_fit = max(
        (fit for fit in fits if fit.agreed_count or fit.differences),
        key=lambda fit: (fit.agreed_count, -len(fit.differences), -fit.total_error),
        default=None,
    )
    if best_fit is None:
        return None
    if not is_certain and best_fit.nonzero_agreed_count < len(best_fit.differences):
        results = [quantity for quantity in quantities if quantity.name == "result"]
        return check_column(column, cells, results, is_certain=True) if _is_similar_to_results(cells) else None
    summary = ComparedColumn(
        column.label, best_fit.quantity.name, best_fit.agreed_count, tuple(dict.fromkeys(best_fit.unread_lines))
    )
    return ColumnCheck(summary, best_fit.differences)


def _count_decimals(value: Decimal) -> int:
    """Trailing zeros do not count: a spreadsheet may pad a value that was rounded to fewer decimals."""
    return max(0, -int(value.normalize().as_tuple().exponent))


def _fit_quantity(
    column: SheetColumn,
    cells: list[ParsedCell],
    quantity: Quantity,
    scale: float,
    decimal_count: int,
) -> _QuantityFit:
    agreed_count = nonzero_agreed_count = 0
    total_error = 0.0
    differences, unread_lines = [], []
    step = scale / 10**decimal_count if quantity.is_rounded else 0
    for row, cell, values in cells:
        expected_values = quantity.compute_values(row)
        if not values or not expected_values:
            if not values or any(values):
                unread_lines.append(cell.line)
            continue
        published = [float(value) * scale for value in values]
        if any(_matches_expected(value, expected_values, step, quantity.unit) for value in published):
            agreed_count += 1
            nonzero_agreed_count += any(values)
            continue
        closest = min(published, key=lambda value: abs(value - expected_values[0]))
        total_error += abs(closest - expected_values[0])
        differences.append(
            SheetDifference(
                player=(quantity.name == "team_total" and row.record.ranking and row.record.ranking.team) or row.player,
                game=row.sheet_row.game or None,
                source=row.game.source if row.game else None,
                line=cell.line,
                published=_round_value(closest),
                expected=_round_value(expected_values[0]),
                column=column.label,
                unit=quantity.unit,
                quantity=quantity.name,
                cell=cell.address,
            )
        )
    return _QuantityFit(quantity, agreed_count, nonzero_agreed_count, total_error, differences, unread_lines)


def is_same_result(published: int, expected: float) -> bool:
    """A total that a carry-over has halved, such as 81.15, may be rounded up or down to one decimal."""
    return published == expected or (published % 100 == 0 and abs(published - expected) < 100)


def _matches_expected(value: float, expected_values: ExpectedValues, step: float, unit: ValueUnit) -> bool:
    """With a nonzero `step`, `value` may have been rounded or truncated to a multiple of it."""
    if not step and unit is ValueUnit.RESULT:
        return any(is_same_result(round(value), expected) for expected in expected_values)
    if not step:
        return (round(value) if unit is ValueUnit.SCORE else value) in expected_values
    return any(
        abs(value - expected) <= step / 2 + _EPSILON
        or (value * expected >= 0 and 0 <= abs(expected) - abs(value) < step - _EPSILON)
        for expected in expected_values
    )


def _round_value(value: float) -> float:
    rounded = round(value, 3)
    return int(rounded) if rounded == int(rounded) else rounded
