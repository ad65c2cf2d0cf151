"""The unit of a column of numbers, and its values in points."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from importers.common.numbers import ParsedNumber
from replay.model.messages import Message
from replay.tournament.errors import StandingsError
from replay.utilities.enums import ValueEnum


class NumberUnit(ValueEnum):
    POINTS = "points"  # 48200
    HUNDREDS = "hundreds"  # 482
    THOUSANDS = "thousands"  # 48.2


RULING_UNITS: Final = (NumberUnit.POINTS, NumberUnit.THOUSANDS)
UNITS_BY_SCALE: Final = {1000: NumberUnit.THOUSANDS, 1: NumberUnit.POINTS, 100: NumberUnit.HUNDREDS}


class NumberCell(NamedTuple):
    location: Message
    number: ParsedNumber


def convert_column(cells: Sequence[NumberCell]) -> tuple[NumberUnit, list[int]]:
    """Return the unit of one column, and its values in points.

    The majority decides the unit, so that one mistyped cell becomes a difference and does not affect the others.
    """
    _check_triangle_signs(cells)
    cells = _resolve_ambiguous_marks(cells)
    if _is_in_points(cells):
        return NumberUnit.POINTS, [round(cell.number.value) for cell in cells]
    for location, number in cells:
        if number.ambiguous_mark:
            message = Message(
                "sheets:ambiguous_mark",
                text=repr(number.text),
                as_decimal=f"{number.value / 1000:.3f}",
                as_integer=f"{number.value:.0f}",
            )
            raise StandingsError(message, location)
    return NumberUnit.THOUSANDS, [round(cell.number.value * 1000) for cell in cells]


def _check_triangle_signs(cells: Sequence[NumberCell]) -> None:
    """△ is a minus sign, but in a column that also has ▲ or ▼ it may be a plus sign."""
    if any("▲" in cell.number.text or "▼" in cell.number.text for cell in cells):
        for location, number in cells:
            if "△" in number.text:
                raise StandingsError(Message("sheets:ambiguous_sign", text=repr(number.text)), location)


def _resolve_ambiguous_marks(cells: Sequence[NumberCell]) -> Sequence[NumberCell]:
    """If the column uses exactly one decimal mark, that decides what the mark in 1,200 is."""
    decimal_marks = {cell.number.decimal_mark for cell in cells} - {""}
    if len(decimal_marks) != 1:
        return cells
    resolved_cells = []
    for location, number in cells:
        value = number.value / 1000 if number.ambiguous_mark in decimal_marks else number.value
        resolved_cells.append(NumberCell(location, number._replace(value=value, ambiguous_mark="")))
    return resolved_cells


def _is_in_points(cells: Sequence[NumberCell]) -> bool:
    """Raises StandingsError if as many cells look like points as like thousands."""
    nonzero_cells = [cell for cell in cells if cell.number.value]
    point_cells = [cell for cell in nonzero_cells if abs(cell.number.value) >= 5000 or cell.number.value % 100 == 0]
    largest_cell = max(point_cells, key=lambda cell: abs(cell.number.value), default=None)
    if largest_cell is None or abs(largest_cell.number.value) < 1000:
        return False
    if 2 * len(point_cells) == len(nonzero_cells):
        raise StandingsError(Message("sheets:mixed_units", text=repr(largest_cell.number.text)), largest_cell.location)
    return 2 * len(point_cells) > len(nonzero_cells)
