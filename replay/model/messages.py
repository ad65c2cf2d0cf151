"""A message is an id with parameters. Only `replay.text` turns it into a sentence."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

type Parameter = str | int | float | Message | Sequence[Parameter] | None


class Message:
    """`id` is ``catalog:key``: ``sources:too_large`` is the entry ``too_large`` in replay/text/sources.py.

    Parameters hold data and nested messages, never English. A message is not changed after it is created.
    """

    __slots__ = ("id", "parameters")

    def __init__(self, message_id: str, /, **parameters: Parameter) -> None:
        self.id = message_id
        self.parameters = parameters

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.id == other.id and self.parameters == other.parameters

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        arguments = [repr(self.id), *(f"{name}={value!r}" for name, value in self.parameters.items())]
        return f"Message({', '.join(arguments)})"

    def __str__(self) -> str:
        """Render the message in the active language.

        Library users read `str(error)` and `finding.message`. This late binding lets the layers below `replay.text`
        offer those without importing it.
        """
        sentence: str = import_module("replay.text.translation").render_message(self)
        return sentence

    def render_in(self, language: str | None) -> str:
        """None stands for the active language."""
        with import_module("replay.text.languages").use_language(language):
            return str(self)

    def render_english(self) -> str:
        """Render the message for a stored format, which must not depend on the active language."""
        sentence: str = import_module("replay.text.translation").render_english(self)
        return sentence


class MessageError(Exception):
    """An error for the user. A plain string is for text that is not ours, such as a plugin's, and is shown verbatim."""

    def __init__(self, message: Message | str) -> None:
        super().__init__(message)
        self.message = message if isinstance(message, Message) else Message("common:verbatim", text=message)


class InvalidValueError(MessageError, ValueError):
    """A value that cannot be parsed or is out of range. The caller usually adds where it was found."""


def serialize_parameter(value: Parameter) -> object:
    """Return the JSON value of a parameter. A message becomes an object with ``id`` and ``parameters``."""
    if isinstance(value, Message):
        parameters = {name: serialize_parameter(parameter) for name, parameter in value.parameters.items()}
        return {"id": value.id, "parameters": parameters}
    return [serialize_parameter(item) for item in value] if isinstance(value, list | tuple) else value


def deserialize_message(value: dict[str, Any]) -> Message:
    """The inverse of `serialize_parameter` for a message."""
    return Message(value["id"], **{name: _deserialize_parameter(item) for name, item in value["parameters"].items()})


def _deserialize_parameter(value: Any) -> Parameter:
    if isinstance(value, dict):
        return deserialize_message(value)
    return [_deserialize_parameter(item) for item in value] if isinstance(value, list) else value


def add_suggestions(message: Message, suggestions: Sequence[str]) -> Message:
    """Follow `message` with the valid names that the user may have meant, if there are any."""
    return Message("common:with_suggestions", message=message, suggestions=suggestions) if suggestions else message


def describe_round(wind: int, number: int, honba: int = 0) -> Message:
    """As in ``East 3, 1 honba``."""
    if honba:
        return Message("common:round_with_honba", wind=wind, number=number, honba=honba)
    return Message("common:round", wind=wind, number=number)


def describe_seat(wind: int, name: str) -> Message:
    """As in ``West (name)``, or the wind alone where `name` is empty."""
    return Message("common:named_seat", wind=wind, name=name) if name else Message("common:seat", wind=wind)
