"""Changing the text of an event file while keeping its comments and layout.

tomlkit regroups interleaved arrays of tables, which moves comments to other entries. The text is therefore split into
blocks at its table headers, and tomlkit sees only the block that changes.
"""

import re
from collections.abc import Iterator, MutableMapping
from typing import Any, Final, NamedTuple

import tomlkit
from tomlkit.exceptions import ParseError
from tomlkit.items import Array

from replay.tournament import StandingsError
from replay.tournament.name_matching import normalize_key
from replay.tournament.toml_tables import TomlDocument, normalize_toml

type Table = dict[str, Any]  # with normalized keys; in a change, the value None removes its key

MAX_INLINE_ARRAY_LENGTH: Final = 100

_HEADER: Final = re.compile(r"""^[ \t]*\[\[?[ \t]*["']?\w+["']?[ \t]*]""", re.MULTILINE)
_SINGLE_HEADER: Final = re.compile(r"\A([ \t]*)(\[[^][]+])")
_LINE: Final = re.compile(r".*\n")


class TableLocation(NamedTuple):
    block_index: int
    key: str  # as it is spelled in the file
    item_index: int


class EventDocument:
    """Raises StandingsError if `text` is not TOML."""

    def __init__(self, text: str, path: str) -> None:
        self._path = path
        self._edited_index: int | None = None
        self.settings: Table = {normalize_key(key): value for key, value in TomlDocument(text, path).values.items()}
        self._blocks = list(self._split_blocks(text if text.endswith("\n") or not text else f"{text}\n"))

    @property
    def text(self) -> str:
        return "".join(self._blocks)

    def is_edited_line(self, line_number: int) -> bool:
        if self._edited_index is None:
            return False
        start = "".join(self._blocks[: self._edited_index]).count("\n")
        return start < line_number <= start + self._blocks[self._edited_index].count("\n")

    def find_tables(self, kind: str, default_key: str) -> dict[TableLocation, Table]:
        """A bare value, as in ``void = ["a"]``, is that of `default_key`."""
        tables = {}
        for block_index, block in enumerate(self._blocks):
            header = _HEADER.match(block)
            if block_index and not (header and kind in normalize_key(header[0])):
                continue
            document = TomlDocument(block, self._path)
            for key in document.values:
                if normalize_key(key) == kind:
                    for index, (table, _) in enumerate(document.iterate_tables(key, default_key)):
                        tables[TableLocation(block_index, key, index)] = table
        return tables

    def update_settings(self, changes: Table) -> None:
        document = self._parse_block(0)
        _apply_changes(document, changes)
        self._replace_block(0, document)

    def update_table(self, location: TableLocation, default_key: str, changes: Table) -> None:
        document = self._parse_block(location.block_index)
        value: Any = document[location.key]
        parent: Any = value if isinstance(value, list) else document
        index = location.item_index if isinstance(value, list) else location.key
        if not isinstance(parent[index], dict):
            parent[index] = _make_item({default_key: parent[index].unwrap()})
        _apply_changes(parent[index], changes)
        self._replace_block(location.block_index, document)

    def remove_table(self, location: TableLocation) -> None:
        """Whole-line comments stay, since they may be about more than this table."""
        index = location.block_index
        if index == 0:
            document = self._parse_block(0)
            value = document[location.key]
            if isinstance(value, list):
                del value[location.item_index]
            if not isinstance(value, list) or not value:
                del document[location.key]
            self._replace_block(0, document)
        else:
            self._blocks[index] = "".join(filter(_is_comment, _LINE.findall(self._blocks[index])))
            if not self._blocks[index] and not self._blocks[index - 1].strip():
                self._blocks[index - 1] = ""
        self._edited_index = None

    def append_table(self, kind: str, default_key: str, table: Table) -> None:
        """Add `table` after the last one of its kind, or else at the end of the file."""
        items = {key: _make_item(value) for key, value in table.items() if value is not None}
        last = next(reversed(self.find_tables(kind, default_key)), None)
        document = self._parse_block(0)
        inline_key = next((key for key in document if normalize_key(key) == kind), None)
        if inline_key is not None:
            # TOML does not let a [[header]] extend a key that is assigned inline.
            if not isinstance(document[inline_key], list):
                document[inline_key] = _make_item([document[inline_key].unwrap()])
            array: Any = document[inline_key]
            array.append(_make_item(items))
            self._replace_block(0, document)
            return
        index = len(self._blocks)
        if last is not None:
            self._blocks[last.block_index] = _SINGLE_HEADER.sub(r"\1[\2]", self._blocks[last.block_index])
            index = last.block_index + 1
        preceding_text = "".join(self._blocks[:index])
        separator = "\n" if preceding_text and not preceding_text.endswith("\n\n") else ""
        self._blocks[index:index] = [separator, f"[[{last.key if last else kind}]]\n{tomlkit.dumps(items)}"]
        self._edited_index = index + 1

    def _parse_block(self, index: int) -> tomlkit.TOMLDocument:
        try:
            return tomlkit.parse(self._blocks[index])
        except ParseError:
            return tomlkit.parse(normalize_toml(self._blocks[index]))

    def _replace_block(self, index: int, document: tomlkit.TOMLDocument) -> None:
        self._blocks[index] = document.as_string()
        self._edited_index = index

    def _split_blocks(self, text: str) -> Iterator[str]:
        """Yield the settings and each table, each followed by the blank lines and comments before the next header."""
        start = 0
        for header in _HEADER.finditer(text):
            # A match within a multi-line string or array leaves the text before it incomplete.
            if self._is_toml(block := text[start : header.start()]):
                yield from self._split_trailing_lines(block, is_last=False)
                start = header.start()
        yield from self._split_trailing_lines(text[start:], is_last=True)

    def _split_trailing_lines(self, block: str, is_last: bool) -> tuple[str, str]:
        lines = _LINE.findall(block)
        end = len(lines)
        while end and (_is_comment(lines[end - 1]) or not lines[end - 1].strip()):
            end -= 1
        # Comments that touch the table belong to it, unless they also touch the next header.
        blank_indexes = (index for index in range(end, len(lines)) if not lines[index].strip())
        end = next(blank_indexes, len(lines) if is_last else end)
        body, trailer = "".join(lines[:end]), "".join(lines[end:])
        return (body, trailer) if not trailer.strip() or self._is_toml(body) else (block, "")

    def _is_toml(self, text: str) -> bool:
        try:
            TomlDocument(text, self._path)
        except StandingsError:
            return False
        return True


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _apply_changes(table: MutableMapping[str, Any], changes: Table) -> None:
    spellings = {normalize_key(key): key for key in table}
    for normalized_key, value in changes.items():
        key = spellings.get(normalized_key, normalized_key)
        current = table.get(key)
        if value is None:
            table.pop(key, None)
        elif isinstance(current, Array) and isinstance(value, list) and "\n" in current.as_string():
            _update_array(current, value)
        elif isinstance(current, dict) and isinstance(value, dict) and list(current) == list(value):
            current.update(value)
        else:
            table[key] = _make_item(value)


def _update_array(array: Array, values: list[Any]) -> None:
    """Change a multi-line array in place, so that the items that stay keep their comments."""
    for index in reversed(range(len(array))):
        if array[index] not in values:
            del array[index]
    for index, value in enumerate(values):
        if index >= len(array) or array[index] != value:
            array.insert(index, value)
    del array[len(values) :]


def _make_item(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _make_item(item) for key, item in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_make_item, value))
        return array.multiline(len(array.as_string()) > MAX_INLINE_ARRAY_LENGTH)
    return value
