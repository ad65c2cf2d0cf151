"""The numbers in a rulings file, converted to points."""

from decimal import Decimal
from typing import Final

from importers.common.numbers import ParsedNumber, parse_number
from replay.model.messages import Message
from replay.tournament.errors import StandingsError, quote_input
from replay.tournament.name_matching import normalize_key
from replay.tournament.number_parser import RULING_UNITS, NumberUnit

MAX_POINTS: Final = 100_000_000


def parse_unit(text: str, location: Message) -> NumberUnit:
    for unit in RULING_UNITS:
        if normalize_key(text) in (unit, unit.removesuffix("s")):
            return unit
    raise StandingsError(Message("rulings_file:invalid_unit", value=quote_input(text)), location)


def parse_amount(value: object, unit: NumberUnit | None, location: Message) -> int:
    """Return signed points. Without `unit`, a size below 100 is in thousands, and one from 1,000 is in points."""
    number = _require_number(value, location)
    size = abs(number.value)
    if unit is None and size >= 100 and (size < 1000 or size % 100):
        message = Message(
            "rulings_file:ambiguous_amount",
            value=str(value),
            as_points=_format_decimal(size),
            as_thousands=_format_decimal(size * 1000),
        )
        raise StandingsError(message, location)
    if unit is NumberUnit.POINTS and size % 100:
        message = Message("rulings_file:uneven_amount", value=str(value), size=_format_decimal(size))
        raise StandingsError(message, location)
    return _convert_to_points(number, unit or (NumberUnit.THOUSANDS if size < 100 else NumberUnit.POINTS), location)


def parse_scores(values: list[object], unit: NumberUnit | None, location: Message) -> list[int]:
    """Return final scores. Without `unit`, they are in points if any reaches 1,000, and otherwise in thousands."""
    numbers = [_require_number(value, location) for value in values]
    if unit is None and any(abs(number.value) >= 1000 for number in numbers):
        unit = NumberUnit.POINTS
        for value, number in zip(values, numbers, strict=True):
            if abs(number.value) < 1000 and number.value % 100:
                raise StandingsError(Message("rulings_file:mixed_units", value=str(value)), location)
    return [_convert_to_points(number, unit or NumberUnit.THOUSANDS, location) for number in numbers]


def _require_number(value: object, location: Message) -> ParsedNumber:
    number = parse_number(f"{value:.4f}" if isinstance(value, float) else str(value))
    if number is None:
        raise StandingsError(Message("rulings_file:not_a_number", value=quote_input(value)), location)
    if abs(number.value) > MAX_POINTS:
        raise StandingsError(Message("rulings_file:too_large", value=quote_input(value), limit=MAX_POINTS), location)
    return number


def _convert_to_points(number: ParsedNumber, unit: NumberUnit, location: Message) -> int:
    if unit is NumberUnit.THOUSANDS and number.ambiguous_mark:
        message = Message(
            "rulings_file:ambiguous_mark",
            text=repr(number.text),
            as_decimal=f"{number.value / 1000:.3f}",
            as_integer=f"{number.value:.0f}",
        )
        raise StandingsError(message, location)
    points = number.value * (1000 if unit is NumberUnit.THOUSANDS else 1)
    if points % 1:
        message = Message("rulings_file:fractional_points", value=_format_decimal(number.value), unit=unit)
        raise StandingsError(message, location)
    return int(points)


def _format_decimal(value: Decimal) -> str:
    return f"{value.normalize():,f}"
