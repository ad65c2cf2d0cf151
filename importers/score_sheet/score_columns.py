"""The players' columns: whether they hold scores or changes, and in which unit.

Each is decided by most of the rows, so that one wrong cell becomes a finding and does not affect the other rows.
"""

from decimal import Decimal
from statistics import median
from typing import Final, NamedTuple

from importers.common.grids import GridRow
from importers.common.numbers import parse_number
from importers.score_sheet.cells import make_number_error
from importers.score_sheet.errors import locate_errors
from importers.score_sheet.layout import Layout
from importers.score_sheet.vocabulary import NOBODY_WORDS, normalize_word

type RawNumbers = tuple[Decimal | None, ...]  # by seat, as written; None for an empty cell
type SeatPoints = tuple[int | None, ...]

_MAX_NUMBER: Final = 10_000_000


class Notation(NamedTuple):
    is_change: bool
    unit: int  # in points

    def convert_numbers(self, numbers: RawNumbers) -> SeatPoints:
        return tuple(None if number is None else round(number * self.unit) for number in numbers)


def read_numbers(layout: Layout, row: GridRow, group: tuple[int, ...]) -> RawNumbers | None:
    """Return None if all the cells of `group` are empty."""
    numbers: list[Decimal | None] = []
    for index in group:
        text = row.get_cell(index).strip()
        number = parse_number(text)
        with locate_errors(row.line, heading=layout.header.get_cell(index)):
            if normalize_word(text) not in NOBODY_WORDS and (number is None or abs(number.value) > _MAX_NUMBER):
                raise make_number_error(text)
        numbers.append(None if number is None else number.value)
    return tuple(numbers) if any(number is not None for number in numbers) else None


def detect_notation(rows: list[RawNumbers], score_unit: int | None = None) -> Notation:
    """`score_unit` is that of the sheet's running scores, if it has any."""
    filled_rows = [[number for number in row if number is not None] for row in rows]
    is_change = 2 * sum(map(is_balanced, filled_rows)) > len(rows)
    sizes = [abs(number) for row in filled_rows for number in row if number] or [Decimal(1000)]
    size = median(sizes)
    if not is_change:
        return Notation(False, 1000 if size < 100 else 100 if size < 1000 else 1)
    if size >= 300:
        return Notation(True, 1)
    if any(number % 1 for number in sizes):
        return Notation(True, 1000)
    return Notation(True, score_unit if score_unit in (100, 1000) else 100 if size >= 10 else 1000)


def is_balanced(numbers: list[Decimal]) -> bool:
    """Changes and final results total about 0, apart from the riichi sticks. Scores have a large positive total."""
    losses = -sum(number for number in numbers if number < 0)
    return not any(numbers) or (losses > 0 and sum(numbers) < 3 * losses and not _has_score_shape(numbers))


def _has_score_shape(numbers: list[Decimal]) -> bool:
    """Whether one player is below zero, and the others have far more than a win can bring."""
    return sum(number > 0 for number in numbers) == len(numbers) - 1 > 1 and sum(numbers) > -min(numbers) / 2
