"""Reading a CSV file or a workbook as rows of text, within size limits."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Final, NamedTuple

from replay.model.messages import Message, MessageError
from replay.utilities.normalization import remove_whitespace
from replay.utilities.text_files import FileReadError, decode_text

MAX_FILE_BYTES: Final = 4 << 20
MAX_CHARACTERS: Final = 4 << 20
MAX_COLUMNS: Final = 1024
MAX_FILLED_ROWS: Final = 100_000
MAX_SCANNED_ROWS: Final = 1 << 21  # in one file, with the empty rows; twice the height of an Excel worksheet
MAX_CELLS: Final = 1_000_000  # up to the last filled cell of each row
_NARROW_COLUMN_COUNT: Final = 256  # In a wider grid, each row counts as wide as the widest.
_MAX_SCANNED_CELLS: Final = 1 << 26  # with the empty cells that a workbook only formats
SEPARATORS: Final = "\t;,|，；"

_ZIP_SIGNATURE: Final = b"PK\x03\x04"
_OLE_SIGNATURE: Final = b"\xd0\xcf\x11\xe0"  # an xls file, or an encrypted xlsx file


class GridError(MessageError):
    """A file that cannot be read as a grid. The message does not name the file, so that the caller can."""

    def __init__(self, message: Message, line_number: int | None = None) -> None:
        super().__init__(message)
        self.line_number = line_number


class GridRow(NamedTuple):
    line: int
    cells: list[str]

    def get_cell(self, column_index: int) -> str:
        return self.cells[column_index] if column_index < len(self.cells) else ""

    def count_filled_cells(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


class Grid(NamedTuple):
    name: str  # the file's path, with the worksheet if the file has several
    separator: str  # empty for a worksheet
    rows: list[GridRow]  # without the empty ones

    @property
    def is_worksheet(self) -> bool:
        return not self.separator

    def describe_line(self, line_number: int) -> Message:
        if self.is_worksheet:
            return Message("importers.grids:row", path=self.name, row_number=line_number)
        return Message("importers.grids:line", path=self.name, line_number=line_number)


class _RowCounter:
    """Enforces the limits on one file's rows, which a workbook can repeat or spread out at almost no cost in bytes."""

    def __init__(self) -> None:
        self.scanned_row_count = self.filled_row_count = self.cell_count = self.character_count = 0
        self.scanned_cell_count = 0

    def collect_rows(self, rows: Iterable[GridRow]) -> list[GridRow]:
        collected_rows: list[GridRow] = []
        width = 0
        for row in rows:
            width = max(width, len(row.cells))
            if width > _NARROW_COLUMN_COUNT:
                self._check_limit(width, MAX_COLUMNS, "importers.grids:limit.columns")
                self._check_limit(width * len(collected_rows), MAX_CELLS, "importers.grids:limit.cells")
            self.filled_row_count += 1
            self.cell_count += len(row.cells)
            self.character_count += sum(map(len, row.cells))
            self._check_limit(self.filled_row_count, MAX_FILLED_ROWS, "importers.grids:limit.filled_rows")
            self._check_limit(self.cell_count, MAX_CELLS, "importers.grids:limit.cells")
            self._check_limit(self.character_count, MAX_CHARACTERS, "importers.grids:limit.characters")
            collected_rows.append(row)
        return collected_rows

    def filter_filled_rows(self, rows: Iterable[tuple[object, ...]]) -> Iterator[GridRow]:
        for line_number, row in enumerate(rows, 1):
            self.scanned_row_count += 1
            self._check_limit(self.scanned_row_count, MAX_SCANNED_ROWS, "importers.grids:limit.rows")
            self.scanned_cell_count += len(row)
            if self.scanned_cell_count > _MAX_SCANNED_CELLS:
                raise GridError(Message("importers.grids:limit.cells", limit=MAX_CELLS))
            if row.count(None) < len(row):
                yield GridRow(line_number, _format_cells(row))

    def _check_limit(self, count: int, limit: int, message_id: str) -> None:
        if count > limit:
            raise GridError(Message(message_id, limit=limit))


def parse_grids(path: str, data: bytes, encoding: str | None = None, worksheet_name: str | None = None) -> list[Grid]:
    """Return a grid for each worksheet of a workbook, or for each separator that occurs in a text file.

    `path` is used only in the names of the grids. Raises GridError.
    """
    if len(data) > MAX_FILE_BYTES:
        raise GridError(Message("files:too_large", limit_kib=MAX_FILE_BYTES >> 10))
    if data.startswith(_ZIP_SIGNATURE):
        return _read_worksheets(path, data, worksheet_name)
    if data.startswith(_OLE_SIGNATURE):
        raise GridError(Message("importers.grids:old_excel"))
    try:
        text = decode_text(data, encoding)
    except FileReadError as error:
        message = Message(error.message_id, **error.parameters)
        raise GridError(Message("importers.grids:with_encoding_hint", message=message)) from None
    if text.count("\n") > MAX_SCANNED_ROWS:
        raise GridError(Message("importers.grids:limit.rows", limit=MAX_SCANNED_ROWS))
    return [
        Grid(path, separator, _RowCounter().collect_rows(_parse_csv(text, separator)))
        for separator in [separator for separator in SEPARATORS if separator in text] or [","]
    ]


def _parse_csv(text: str, separator: str) -> Iterator[GridRow]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line_number = 1
    try:
        for cells in reader:
            if cells and any(map(str.strip, cells)):
                while len(cells) > _NARROW_COLUMN_COUNT and not cells[-1].strip():
                    cells.pop()
                yield GridRow(line_number, cells)
            line_number = reader.line_num + 1
    except csv.Error as error:
        raise GridError(Message("importers.grids:not_csv", reason=str(error)), line_number) from None


def _read_worksheets(path: str, data: bytes, worksheet_name: str | None) -> list[Grid]:
    from importers.common.workbooks import open_workbook  # openpyxl is slow to import.

    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions, which are not read.
            workbook = open_workbook(data)
            worksheets = [
                worksheet
                for worksheet in workbook.worksheets
                if worksheet_name is None or remove_whitespace(worksheet.title) == remove_whitespace(worksheet_name)
            ]
            if not worksheets:
                message = Message(
                    "importers.grids:unknown_worksheet", name=repr(worksheet_name), names=workbook.sheetnames
                )
                raise GridError(message)
            grids = []
            counter = _RowCounter()
            for worksheet in worksheets:
                worksheet.reset_dimensions()  # Some programs store dimensions that are too small.
                rows = counter.filter_filled_rows(worksheet.iter_rows(values_only=True))
                name = f"{path} [{worksheet.title}]" if len(workbook.worksheets) > 1 else path
                grids.append(Grid(name, "", counter.collect_rows(rows)))
            return grids
    except GridError:
        raise
    except MessageError as error:
        raise GridError(error.message) from None
    except Exception as error:  # A damaged workbook can fail in zipfile, in the XML parser or anywhere in openpyxl.
        raise GridError(Message("importers.grids:not_xlsx", reason=str(error))) from None


def _format_cells(row: tuple[object, ...]) -> list[str]:
    last_index = max(index for index, value in enumerate(row) if value is not None)
    return [_format_cell(value) for value in row[: last_index + 1]]


def _format_cell(value: object) -> str:
    if isinstance(value, float):
        # Three decimals would be ambiguous with a thousands separator.
        return f"{value:.0f}" if value.is_integer() else f"{value:.4f}"
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
