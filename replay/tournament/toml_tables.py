"""Reading a rulings file or an event file as TOML tables, each with its line number."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Final

from replay.model.messages import Message
from replay.tournament.errors import StandingsError, describe_file_error, describe_line
from replay.tournament.name_matching import normalize_key
from replay.utilities.text_files import FileReadError, decode_text, read_limited_bytes
from replay.utilities.toml_files import TomlSyntaxError, lowercase_booleans, parse_toml

MAX_FILE_BYTES: Final = 256 * 1024

# Matches a key with the non-ASCII spaces or equals sign that a word processor or a Japanese keyboard may write.
_ASSIGNMENT: Final = re.compile(r"^[^\S\n]*(\w+)[^\S\n]*[=＝][^\S\n]*", re.MULTILINE)
_HEADER: Final = re.compile(r"\s*+\[++\s*+([\w-]++)\s*+]")


def read_text(path: str) -> str:
    try:
        data = read_limited_bytes(path, MAX_FILE_BYTES)
    except FileReadError as error:
        raise StandingsError(describe_file_error(error), path) from None
    try:
        return decode_text(data)
    except FileReadError as error:
        message = Message("rulings_file:with_encoding_hint", message=describe_file_error(error))
        raise StandingsError(message, path) from None


def normalize_toml(text: str) -> str:
    """Return `text` with the spellings that users may type replaced by those of strict TOML."""
    return lowercase_booleans(_ASSIGNMENT.sub(r"\1 = ", text))


class TomlDocument:
    """Raises StandingsError if `text` is not TOML. tomllib gives no line numbers, so they are searched for."""

    def __init__(self, text: str, path: str) -> None:
        self._path = path
        text = normalize_toml(text)
        self._header_lines: dict[str, list[int]] = {}
        self._assignment_lines: dict[str, list[int]] = {}
        for line_number, line in enumerate(text.split("\n"), 1):
            if match := _HEADER.match(line):
                self._header_lines.setdefault(match[1], []).append(line_number)
            elif match := _ASSIGNMENT.match(line):
                self._assignment_lines.setdefault(match[1], []).append(line_number)
        try:
            self.values = parse_toml(text)
        except TomlSyntaxError as error:
            message = Message("rulings_file:with_syntax_hint", message=describe_file_error(error))
            raise StandingsError(message, path) from None
        except FileReadError as error:
            raise StandingsError(describe_file_error(error), path) from None

    def locate_key(self, key: str) -> Message:
        return self._list_locations(key)[0]

    def iterate_tables(self, key: str, default_key: str) -> Iterator[tuple[dict[str, Any], Message]]:
        """Yield each table under the top-level `key`, with normalized keys. A bare value is that of `default_key`."""
        locations, entries = self._list_locations(key), self.values[key]
        for index, entry in enumerate(entries if isinstance(entries, list) else [entries]):
            location = locations[min(index, len(locations) - 1)]
            raw_table = entry if isinstance(entry, dict) else {default_key: entry}
            table = {normalize_key(name): value for name, value in raw_table.items()}
            if len(table) < len(raw_table):
                raise StandingsError(Message("rulings_file:duplicate_key", kind=normalize_key(key)), location)
            yield table, location

    def _list_locations(self, key: str) -> list[Message]:
        """Headers take precedence over assignments, because `player` and `game` are also keys within tables."""
        line_numbers = self._header_lines.get(key) or self._assignment_lines.get(key, [])[:1]
        locations = [describe_line(self._path, line_number) for line_number in line_numbers]
        return locations or [Message("common:verbatim", text=self._path)]


def validate_keys(
    kind: str, table: dict[str, Any], required_keys: Sequence[str], optional_keys: Sequence[str], location: Message
) -> None:
    valid_keys = (*required_keys, *optional_keys)
    for key in table:
        if key not in valid_keys:
            message = Message("rulings_file:unknown_key", kind=kind, key=repr(key), valid_keys=valid_keys)
            raise StandingsError(message, location)
    for key in required_keys:
        if key not in table:
            raise StandingsError(Message("rulings_file:missing_key", kind=kind, key=key), location)
