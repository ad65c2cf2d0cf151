"""The layout of one game's table: its settings, its players, and what each column holds."""

import re
from collections.abc import Callable
from typing import Final

from importers.common.grids import GridRow
from importers.common.numbers import parse_number
from importers.score_sheet.errors import locate_errors, make_cell_error
from importers.score_sheet.players import Players
from importers.score_sheet.vocabulary import COLUMN_WORDS, SETTING_WORDS, Column, Setting, normalize_word
from replay.model.messages import InvalidValueError, Message
from replay.model.winds import WIND_SPELLINGS
from replay.utilities.normalization import normalize_text

MAX_CELL_LENGTH: Final = 300

_WIND: Final = r"east|south|west|north|[東南西北东]家?"
_HEADING_WITH_WIND: Final = (
    re.compile(rf"(?P<wind>{_WIND})\s*[:：(（ 　]\s*(?P<name>.+?)[)）]?", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?)\s*[(（](?P<wind>{_WIND}|[eswn])[)）]", re.IGNORECASE),
)
# Where each player has two columns, one for the change and one for the score, these words follow the name.
_SCORE_SUFFIX: Final = re.compile(
    r"[\s(（]*(?:\+/?-|±|\b(?:change|delta|score|total|points)|収支|増減|持ち?点|点数|收支|得失|分数)[)）]?$",
    re.IGNORECASE,
)
_SETTING_SEPARATOR: Final = re.compile("[:：]")


def parse_settings(row: GridRow, is_above_header: bool) -> dict[Setting, list[str]]:
    """Read cells such as ``rules,ema-2025`` or ``Rules: EMA 2025``. Below a header, the row must start with one."""
    settings: dict[Setting, list[str]] = {}
    values: list[str] | None = None
    for cell in filter(None, map(str.strip, row.cells)):
        label, *remaining = _SETTING_SEPARATOR.split(cell, maxsplit=1)
        setting = SETTING_WORDS.get(normalize_word(label))
        if setting is not None and Setting.PLAYERS not in settings:
            values = settings[setting] = [value.strip() for value in remaining if value.strip()]
        elif values is not None:
            values.append(cell)
        elif not is_above_header:
            break
    return settings


class Layout:
    def __init__(self, header: GridRow, body: list[GridRow], settings: dict[Setting, list[str]]) -> None:
        self.header = header
        self.columns: dict[Column, int] = {}
        self.unread_headings: list[str] = []
        listed_names = [_unescape_name(name) for name in settings.get(Setting.PLAYERS, [])]
        other_indexes = self._assign_columns(listed_names)
        names_by_index = {index: _split_heading(header.cells[index])[0] for index in other_indexes}
        with locate_errors(header.line):
            self.players = Players(listed_names or self._find_names(names_by_index, body))
        indexes_by_seat: list[list[int]] = [[] for _ in self.players.names]
        for index, name in names_by_index.items():
            seat = self.players.find_heading_seat(header.cells[index].strip(), name)
            if seat is not None:
                indexes_by_seat[seat].append(index)
            elif any(row.get_cell(index).strip() for row in body):
                self.unread_headings.append(header.cells[index].strip()[:60])
        if len({len(indexes) for indexes in indexes_by_seat}) > 1:
            raise make_cell_error(Message("importers.score_sheet:uneven_columns"), header.line)
        # Each group has one column for each seat.
        self.score_groups: list[tuple[int, ...]] = list(zip(*indexes_by_seat, strict=True))

    def get_text(self, row: GridRow, column: Column) -> str:
        return row.get_cell(self.columns[column]).strip() if column in self.columns else ""

    def parse_cell[T](self, row: GridRow, column: Column, parse: Callable[[str], T]) -> T:
        """Apply `parse` to the cell's text, which is empty if the sheet has no such column."""
        text = self.get_text(row, column)
        with locate_errors(row.line, column.value, self.get_text(self.header, column)):
            if len(text) > MAX_CELL_LENGTH:
                raise InvalidValueError(Message("importers.score_sheet:too_long", limit=MAX_CELL_LENGTH))
            return parse(text)

    def _assign_columns(self, listed_names: list[str]) -> list[int]:
        """Return the indexes of the other headings. A player may be called Han or Fu, so a heading counts once."""
        other_indexes = []
        name_words = set(map(normalize_word, listed_names))
        words = [normalize_word(cell) for cell in self.header.cells]
        for index, cell in enumerate(self.header.cells):
            column = COLUMN_WORDS.get(words[index])
            if cell.strip() == "#":
                column = Column.HAND
            if column is Column.NOTE and words[index] not in name_words:
                continue
            if column is not None and column not in self.columns:
                self.columns[column] = index
            elif cell.strip():
                other_indexes.append(index)
        return other_indexes

    def _find_names(self, names_by_index: dict[int, str], body: list[GridRow]) -> list[str]:
        """The players are the headings of the columns that hold numbers, in the order of any winds beside them."""
        indexes = [index for index in names_by_index if _has_numbers(body, index)]
        if len({names_by_index[index] for index in indexes}) > 4:
            indexes = [index for index in indexes if any(row.get_cell(index).strip() for row in body)] or indexes
        winds = {index: _split_heading(self.header.cells[index])[1] for index in indexes}
        if None not in winds.values():
            indexes.sort(key=lambda index: winds[index] or 0)
        return list(dict.fromkeys(names_by_index[index] for index in indexes))


def _has_numbers(body: list[GridRow], index: int) -> bool:
    texts = [text for row in body if (text := row.get_cell(index).strip())]
    return 2 * sum(parse_number(text) is not None for text in texts) >= len(texts)


def _unescape_name(name: str) -> str:
    """A spreadsheet prefixes an apostrophe to text that would otherwise be read as a formula."""
    return name.strip().removeprefix("'")


def _split_heading(heading: str) -> tuple[str, int | None]:
    """Return the player's name, and the starting wind if the heading has one."""
    heading = _unescape_name(heading)[:MAX_CELL_LENGTH]
    name = _SCORE_SUFFIX.sub("", heading) or heading
    for pattern in _HEADING_WITH_WIND:
        if match := pattern.fullmatch(name):
            return match["name"], WIND_SPELLINGS[normalize_text(match["wind"]).removesuffix("家")]
    return name, None
