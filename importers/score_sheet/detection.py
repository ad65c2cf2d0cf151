"""Finding the header rows of score sheets, which tell them from other spreadsheets."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import dropwhile
from string import digits
from typing import Final

from importers.common.grids import SEPARATORS, Grid, GridError, parse_grids
from importers.score_sheet.vocabulary import COLUMN_WORDS, PLAYER_TABLE_WORDS, Column, normalize_word
from replay.model.document import HEAD_BYTES, Document

_HAND_COLUMNS: Final = frozenset({Column.DISCARDER, Column.HAN, Column.FU, Column.YAKU, Column.TENPAI})
_SEPARATOR: Final = re.compile(f"[{SEPARATORS}]")
# A sheet that Excel saved in one of these is recognised, so that it is reported and not skipped as another file.
_LEGACY_ENCODINGS: Final = ("cp932", "gbk", "big5")


def is_header(cells: list[str]) -> bool:
    words = set(map(normalize_word, cells))
    columns = {COLUMN_WORDS.get(word) for word in words}
    return Column.WINNER in columns and not _HAND_COLUMNS.isdisjoint(columns) and words.isdisjoint(PLAYER_TABLE_WORDS)


def is_score_sheet(document: Document) -> bool:
    if document.data.startswith(b"PK\x03\x04"):
        try:
            return any(map(_is_filled, find_sheet_grids(document.data)))
        except GridError:
            return False
    head = Document(document.data[:HEAD_BYTES])
    texts = {head.text("replace"), *(head.data.decode(encoding, "replace") for encoding in _LEGACY_ENCODINGS)}
    if not any(is_header(_SEPARATOR.split(line)) for text in texts for line in text.splitlines()):
        return False
    with suppress(GridError):  # Reading the sheet reports it.
        if len(document.data) <= HEAD_BYTES and (grids := find_sheet_grids(document.data)):
            return _is_filled(grids[0])
    return True


def _is_filled(grid: Grid) -> bool:
    """Whether a row below the header has more than a serial number, unlike those of the template."""
    rows = dropwhile(lambda row: not is_header(row.cells), grid.rows)
    texts = (
        text.strip()
        for row in rows
        if not is_header(row.cells)
        for text in (row.cells[0].strip(digits), *row.cells[1:])
    )
    return any(texts)


@lru_cache(maxsize=1)  # a workbook is recognised and then read
def find_sheet_grids(data: bytes) -> list[Grid]:
    """Return each worksheet that has a header, or a text file's grid for the separator of its header."""
    grids = [grid for grid in parse_grids("", data) if any(is_header(row.cells) for row in grid.rows)]
    if grids and not grids[0].is_worksheet:
        return [max(grids, key=lambda grid: max(len(row.cells) for row in grid.rows if is_header(row.cells)))]
    return grids
