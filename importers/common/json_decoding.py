"""Decoding a document that holds one or more JSON values, the last of which may be truncated."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Final

import orjson

from importers.common.json_limits import (
    MAX_DEPTH,
    MAX_ORJSON_LENGTH,
    MAX_TOP_LEVEL_VALUES,
    check_line_count,
    check_text_size,
    check_value_shape,
)
from importers.common.parse_errors import add_line_number, build_games
from replay.model.document import Document
from replay.model.errors import LimitExceededError, LogError, UnreadableLogError
from replay.model.game import Game
from replay.model.messages import Message

_DECODER: Final = json.JSONDecoder()
_VALUE_START: Final = re.compile(r"[^\s\ufeff]")  # concatenated files keep their byte order marks
_PARTIAL_TOKEN: Final = re.compile(r"[-+.\w\\]{0,12}\s*")


class TruncatedJsonError(UnreadableLogError):
    """The text ends inside its first value."""


class DecodedJson:
    """The complete JSON values in a text, in order."""

    def __init__(self) -> None:
        self.values: list[object] = []
        self.line_numbers: list[int] = []  # the line on which each value starts, counted from 1
        self.is_truncated = False  # the text ends inside one more value


def read_document_text(document: Document) -> str:
    try:
        text = document.text()
    except UnicodeDecodeError as error:
        encoding, offset = error.encoding.upper(), document.byte_offset + error.start
        raise UnreadableLogError(
            Message("importers.common:invalid_encoding", encoding=encoding, offset=offset)
        ) from None
    check_line_count(text)
    return text


def decode_document(document: Document) -> DecodedJson:
    """Decode one JSON value, JSON Lines, or concatenated values in any layout. The result has at least one value."""
    if len(document.data) <= MAX_ORJSON_LENGTH and document.data.startswith((b"{", b"[")):
        # The usual file, of one value in UTF-8, is passed to orjson without being converted to text and back.
        with suppress(orjson.JSONDecodeError):
            decoded = DecodedJson()
            decoded.values.append(orjson.loads(document.data))
            decoded.line_numbers.append(document.first_line)
            return decoded
    return decode_text(read_document_text(document), document.first_line)


def decode_text(text: str, first_line: int = 1) -> DecodedJson:
    """As `decode_document`. `first_line` is the line number at which `text` starts in its file."""
    check_text_size(text)
    decoded = DecodedJson()
    line_number = first_line
    previous_start = 0
    match = _VALUE_START.search(text)
    while match is not None:
        start = match.start()
        line_number += text.count("\n", previous_start, start)
        previous_start = start
        try:
            value, end = _decode_value(text, start, not decoded.values)
        except json.JSONDecodeError as error:
            is_at_end = error.msg.startswith("Unterminated") or _PARTIAL_TOKEN.fullmatch(text, error.pos) is not None
            if not is_at_end or text[start] not in "{[":
                raise _make_syntax_error(first_line + error.lineno - 1, error.colno, error.msg) from None
            decoded.is_truncated = True
            break
        except RecursionError:
            message = Message("importers.common:nesting_too_deep", limit=MAX_DEPTH)
            raise add_line_number(LimitExceededError(message), line_number) from None
        except ValueError:
            raise add_line_number(
                LimitExceededError(Message("importers.common:number_too_long")), line_number
            ) from None
        if len(decoded.values) == MAX_TOP_LEVEL_VALUES:
            raise LimitExceededError(Message("importers.common:too_many_top_level_values", limit=MAX_TOP_LEVEL_VALUES))
        decoded.values.append(value)
        decoded.line_numbers.append(line_number)
        match = _VALUE_START.search(text, end)
    if decoded.values:
        return decoded
    if decoded.is_truncated:
        raise TruncatedJsonError(Message("importers.common:truncated_json"))
    raise UnreadableLogError(Message("importers.common:empty_file"))


def _make_syntax_error(line_number: int, column: int, reason: str) -> UnreadableLogError:
    return UnreadableLogError(
        Message("importers.common:json_syntax", line_number=line_number, column=column, reason=reason)
    )


def _decode_value(text: str, start: int, is_first_value: bool) -> tuple[object, int]:
    """Return the value at `start` and its end offset. orjson is faster, but needs a text of exactly one valid value."""
    if is_first_value and len(text) <= MAX_ORJSON_LENGTH:
        try:
            return orjson.loads(text[start:]), len(text)
        except orjson.JSONDecodeError:
            pass
    value, end = _DECODER.raw_decode(text, start)
    length = end - start
    if length > MAX_ORJSON_LENGTH or (
        length > 2 * MAX_DEPTH and text.count("[", start, end) + text.count("{", start, end) > MAX_DEPTH
    ):
        check_value_shape(value)
    return value, end


def read_json_games(
    document: Document,
    list_records: Callable[[object], list[object]],
    build_game: Callable[[object], Game],
    format_name: str,
) -> Iterator[Game | LogError]:
    """Yield the game of each record that `list_records` finds in each of the document's JSON values."""
    decoded = decode_document(document)
    for value in decoded.values:
        yield from build_games(list_records(value), build_game, format_name)
    if decoded.is_truncated:
        yield UnreadableLogError(Message("importers.common:truncated_record"))
