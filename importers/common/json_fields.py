"""Typed access to decoded JSON values. Each accessor raises UnreadableLogError for a missing or mistyped value."""

import json
from collections.abc import Callable
from typing import Final

from replay.model.errors import UnreadableLogError
from replay.model.messages import Message

Fields = dict[str, object]
# What an error calls a value: its JSON key or, if it has none, a label. Keep each label in a module constant, so that
# reading a valid value creates no message.
type FieldName = str | Message

MAX_EXACT_INTEGER: Final = 2**53  # the largest integer that every JSON reader represents exactly
_MAX_QUOTED_LENGTH: Final = 40


def format_value(value: object) -> str | Message:
    """Return a message parameter that shows `value` briefly and is safe to print."""
    if isinstance(value, dict):
        return Message("importers.common:type.object")
    if isinstance(value, list):
        return Message("importers.common:type.list")
    serialized = json.dumps(value)
    return serialized if len(serialized) <= _MAX_QUOTED_LENGTH else serialized[:_MAX_QUOTED_LENGTH] + "..."


def make_type_error(value: object, field: FieldName, expected: Message) -> UnreadableLogError:
    """Return the error for a `value` that is None, or is not what the label `expected` describes."""
    if value is None:
        return UnreadableLogError(Message("importers.common:missing_value", field=field))
    return UnreadableLogError(
        Message("importers.common:invalid_value", field=field, expected=expected, value=format_value(value))
    )


def parse_object(value: object, field: FieldName) -> Fields:
    if not isinstance(value, dict):
        raise make_type_error(value, field, Message("importers.common:type.object"))
    return value


def parse_list(value: object, field: FieldName) -> list[object]:
    if not isinstance(value, list):
        raise make_type_error(value, field, Message("importers.common:type.list"))
    return value


def parse_string(value: object, field: FieldName) -> str:
    if not isinstance(value, str):
        raise make_type_error(value, field, Message("importers.common:type.string"))
    # JSON can encode a lone surrogate, which UTF-8 and SQLite cannot store.
    return value if value.isascii() else value.encode(errors="replace").decode()


def parse_bool(value: object, field: FieldName) -> bool:
    if not isinstance(value, bool):
        raise make_type_error(value, field, Message("importers.common:type.boolean"))
    return value


def parse_int(value: object, field: FieldName) -> int:
    """A float without a fractional part, such as ``8000.0``, is accepted too."""
    if isinstance(value, int):
        if not isinstance(value, bool) and -MAX_EXACT_INTEGER <= value <= MAX_EXACT_INTEGER:
            return value
    elif isinstance(value, float) and value.is_integer():
        return parse_int(int(value), field)
    raise make_type_error(value, field, Message("importers.common:type.integer"))


def parse_float(value: object, field: FieldName) -> float:
    """Accept an integer or a float whose magnitude is at most `MAX_EXACT_INTEGER`."""
    if isinstance(value, float) and abs(value) <= MAX_EXACT_INTEGER:
        return value
    if isinstance(value, int) and not isinstance(value, bool) and abs(value) <= MAX_EXACT_INTEGER:
        return float(value)
    raise make_type_error(value, field, Message("importers.common:type.number"))


def parse_ints(value: object, field: FieldName) -> tuple[int, ...]:
    return tuple([parse_int(item, field) for item in parse_list(value, field)])


def parse_strings(value: object, field: FieldName) -> tuple[str, ...]:
    return tuple([parse_string(item, field) for item in parse_list(value, field)])


def get_required_field[T](fields: Fields, key: str, parse_value: Callable[[object, str], T]) -> T:
    """As in ``get_required_field(fields, "seat", parse_int)``."""
    return parse_value(fields.get(key), key)


def get_optional_field[T](fields: Fields, key: str, parse_value: Callable[[object, str], T]) -> T | None:
    """Return None if the field is absent or null. In an event, None means that the log makes no such claim."""
    value = fields.get(key)
    return None if value is None else parse_value(value, key)
