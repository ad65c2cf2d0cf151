"""Cells that keep their address, so that a table can be rearranged and a difference still names its cell."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase
from typing import Final, NamedTuple

from importers.common.grids import Grid
from importers.common.numbers import ParsedNumber, parse_number
from replay.model.messages import Message
from replay.tournament.name_matching import normalize_key

EMPTY_CELL_TEXTS: Final = ("", "-", "−", "–", "—", "―", "ー", "n/a", "/", "×", "bye", "抜け番", "休み", "轮空")

_MAX_NUMBER_LENGTH: Final = 200
_parse_cached_number: Final = lru_cache(maxsize=1 << 14)(parse_number)  # Finding the layout reads each cell many times.


@dataclass(frozen=True, slots=True, eq=False)
class RowOrigin:
    grid: Grid
    worksheet: str  # empty unless the file has several
    line: int
    row_number: int  # as a spreadsheet program shows it, which is less than `line` after a cell with a line break


class Cell(NamedTuple):
    text: str
    origin: RowOrigin
    column_index: int

    @property
    def line(self) -> int:
        return self.origin.line

    @property
    def location(self) -> Message:
        return self.origin.grid.describe_line(self.line)

    @property
    def address(self) -> str:
        prefix = f"{self.origin.worksheet}!" if self.origin.worksheet else ""
        return f"{prefix}{_format_column_letters(self.column_index)}{self.origin.row_number}"

    @property
    def is_empty(self) -> bool:
        return normalize_key(self.text) in EMPTY_CELL_TEXTS

    @property
    def number(self) -> ParsedNumber | None:
        return _parse_cached_number(self.text) if 0 < len(self.text) <= _MAX_NUMBER_LENGTH else None


class Row(NamedTuple):
    origin: RowOrigin
    cells: list[Cell]

    def get_cell(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else Cell("", self.origin, index)

    def get_text(self, index: int) -> str:
        return self.cells[index].text.strip() if index < len(self.cells) else ""

    def list_texts(self) -> list[str]:
        """Return the text of each filled cell."""
        return [text for cell in self.cells if (text := cell.text.strip())]

    def has_number(self) -> bool:
        return any(cell.number for cell in self.cells)

    def select_cells(self, indexes: Iterable[int]) -> Row:
        return Row(self.origin, [self.get_cell(index) for index in indexes])

    def replace_text(self, index: int, text: str) -> Row:
        row = self.select_cells(range(max(len(self.cells), index + 1)))
        row.cells[index] = row.cells[index]._replace(text=text)
        return row


def get_worksheet_name(grid: Grid, path: str) -> str:
    return grid.name.removeprefix(path).removeprefix(" [").removesuffix("]")


def load_rows(grid: Grid, path: str) -> list[Row]:
    rows = []
    worksheet = get_worksheet_name(grid, path)
    hidden_line_count = 0
    for line, texts in grid.rows:
        if line == 1 and not grid.is_worksheet and texts[0].startswith("sep="):  # Excel does not show this line.
            hidden_line_count += 1
            continue
        origin = RowOrigin(grid, worksheet, line, line - hidden_line_count)
        rows.append(Row(origin, [Cell(text, origin, index) for index, text in enumerate(texts)]))
        if not grid.is_worksheet:
            hidden_line_count += sum(text.count("\n") for text in texts)
    return rows


def _format_column_letters(index: int) -> str:
    quotient, remainder = divmod(index, len(ascii_uppercase))
    return (_format_column_letters(quotient - 1) if quotient else "") + ascii_uppercase[remainder]
