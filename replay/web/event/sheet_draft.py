"""A paper score sheet that is being typed. The browser keeps it, and posts all of it with each change."""

import csv
import io
from dataclasses import dataclass, field
from typing import Final
from urllib.parse import parse_qsl, urlencode

from starlette.datastructures import FormData

from replay.model.messages import Message, MessageError
from replay.utilities.escaping import escape_cell

type Row = dict[str, str]  # the cells that are not empty, by column

MAX_ROW_COUNT: Final = 200
MAX_CELL_LENGTH: Final = 200
# How a cell names a player, and the heading of that player's score column.
SEAT_KEYS: Final = ("#1", "#2", "#3", "#4")

_WIN_COLUMNS: Final = ("winner", "han", "fu", "points", "yaku", "liable")
_ROUND_COLUMNS: Final = ("round", "honba", "riichi", *SEAT_KEYS)
_CELL_COLUMNS: Final = ("round", "honba", "result", "winner", "discarder", *_WIN_COLUMNS[1:], "riichi", "tenpai")
# The cells that the form offers, by the value of the column `result`.
COLUMNS_BY_RESULT: Final = {
    "ron": (*_WIN_COLUMNS, "discarder", *_ROUND_COLUMNS),
    "tsumo": (*_WIN_COLUMNS, *_ROUND_COLUMNS),
    "draw": ("tenpai", *_ROUND_COLUMNS),
    "also": (*_WIN_COLUMNS, *SEAT_KEYS),
    "chombo": ("winner", *_ROUND_COLUMNS),
    "nagashi": ("winner", "tenpai", *_ROUND_COLUMNS),
    **dict.fromkeys(("nine terminals", "four winds", "four riichi", "four kans", "triple ron"), _ROUND_COLUMNS),
    "adjustment": SEAT_KEYS,
}
HEADER_LINE_COUNT: Final = 4  # the rules, the players, the title and the headings


@dataclass
class SheetDraft:
    title: str = ""
    names: list[str] = field(default_factory=lambda: [""] * len(SEAT_KEYS))
    rows: list[Row] = field(default_factory=list)
    is_time_called: bool = False
    typed_row: Row = field(default_factory=lambda: {"result": "ron"})  # the content of the hand's form
    typed_index: int = 0  # where `typed_row` goes in `rows`
    is_correction: bool = False  # whether it replaces the row that is there

    @property
    def is_typed_row_started(self) -> bool:
        return self.typed_row != {"result": "ron"}

    def merge_typed_row(self) -> list[Row]:
        return [*self.rows[: self.typed_index], self.typed_row, *self.rows[self.typed_index + self.is_correction :]]

    def open_row(self, index: int, is_correction: bool) -> None:
        self.typed_index = min(index, len(self.rows))
        self.is_correction = is_correction and index < len(self.rows)
        self.typed_row = self.rows[index] if self.is_correction else {"result": "ron"}

    def replace_rows(self, rows: list[Row]) -> None:
        """Also clear the hand's form, for the hand after the last."""
        if len(rows) > MAX_ROW_COUNT:
            raise MessageError(Message("web_sheet:too_many_hands", limit=MAX_ROW_COUNT))
        self.rows = rows
        self.open_row(len(rows), is_correction=False)


def read_draft(form: FormData) -> SheetDraft:
    def list_texts(name: str) -> list[str]:
        return [value for value in form.getlist(name) if isinstance(value, str)]

    def get_text(name: str) -> str:
        return _clean_cell(" ".join(list_texts(name)))

    rows = [select_cells(dict(parse_qsl(text))) for text in list_texts("row")[: MAX_ROW_COUNT + 1]]
    typed_row = {column: get_text(column) for column in (*_CELL_COLUMNS, *SEAT_KEYS)}
    if typed_row["result"] == "other":
        typed_row["result"] = get_text("other_result")
    names = [*map(_clean_cell, list_texts("player")), *[""] * len(SEAT_KEYS)][: len(SEAT_KEYS)]
    draft = SheetDraft(get_text("title"), names, is_time_called=bool(get_text("is_time_called")))
    draft.replace_rows(rows)
    index = get_text("typed_index")
    draft.open_row(int(index) if index.isdecimal() else len(rows), bool(get_text("is_correction")))
    draft.typed_row = select_cells(typed_row)
    return draft


def encode_row(row: Row) -> str:
    return urlencode(row)


def write_sheet(title: str, preset: str, names: list[str], rows: list[Row]) -> bytes:
    """Return the CSV log, in which `rows` start after `HEADER_LINE_COUNT` lines."""
    columns = list(_CELL_COLUMNS)
    if any(key in row for row in rows for key in SEAT_KEYS):
        columns += SEAT_KEYS[: len(names)]
    output = io.StringIO()
    csv.writer(output).writerows(
        [
            ["rules", preset],
            ["players", *map(_escape_text, names)],
            ["title", _escape_text(title)],
            columns,
            *([escape_cell(row.get(column, "")) for column in columns] for row in rows),
        ]
    )
    # The byte order mark makes Excel read the names as UTF-8.
    return output.getvalue().encode("utf-8-sig", "replace")


def _escape_text(text: str) -> object:
    """The importer drops one leading apostrophe."""
    return f"'{text}" if text.startswith("'") else escape_cell(text)


def _clean_cell(text: str) -> str:
    return " ".join(text[:MAX_CELL_LENGTH].splitlines()).strip()


def select_cells(cells: Row) -> Row:
    result = cells["result"] if cells.get("result") in COLUMNS_BY_RESULT else "ron"
    return {"result": result} | {
        column: text for column in COLUMNS_BY_RESULT[result] if (text := _clean_cell(cells.get(column, "")))
    }
