"""Parsing a number as people write it in a sheet: ``▲12.3``, ``−12,3``, ``１２．３``, ``(12.3)``, ``48,200``."""

import re
from decimal import Decimal
from typing import Final, NamedTuple

from replay.utilities.normalization import remove_whitespace

_INVISIBLE_CHARACTERS: Final = str.maketrans("‘’", "''", "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")
_MINUS_SIGNS: Final = "-−‐‑‒–—―ー▲△▼"
_NUMBER: Final = re.compile(
    rf"'?(?P<prefix>[{_MINUS_SIGNS}+±(]?)(?P<digits>[0-9.,']{{1,40}})(?:e(?P<exponent>[+-]?[0-9]{{1,2}}))?"
    r"(?:pts?|p|points?|点|分|ポイント)?(?P<suffix>[)-]?)"
)
_GROUPED_DIGITS: Final = re.compile(
    r"(?P<integer>[1-9][0-9]{0,2}(?P<separator>[.,'])[0-9]{3}(?:(?P=separator)[0-9]{3})*)"
    r"(?:(?!(?P=separator))(?P<mark>[.,])(?P<fraction>[0-9]+))?"
)
_PLAIN_DIGITS: Final = re.compile(r"(?P<integer>[0-9]+|(?=.[0-9]))(?:(?P<mark>[.,])(?P<fraction>[0-9]*))?")


class ParsedNumber(NamedTuple):
    text: str
    value: Decimal
    decimal_mark: str  # empty if it has none
    ambiguous_mark: str  # the mark in 1,200, which `value` reads as a group separator but may be a decimal mark


def parse_number(text: str) -> ParsedNumber | None:
    """Return None if `text` is not a number."""
    match = _NUMBER.fullmatch(remove_whitespace(text).translate(_INVISIBLE_CHARACTERS))
    if match is None:
        return None
    prefix, suffix = match["prefix"], match["suffix"]
    is_accounting_negative = prefix + suffix in ("()", "-")
    if (suffix or prefix == "(") and not is_accounting_negative:
        return None
    if digits := _GROUPED_DIGITS.fullmatch(match["digits"]):
        separator = digits["separator"]
        integer = digits["integer"].replace(separator, "")
        ambiguous_mark = separator if not digits["mark"] and len(integer) <= 6 and separator != "'" else ""
    elif digits := _PLAIN_DIGITS.fullmatch(match["digits"]):
        integer, ambiguous_mark = digits["integer"], ""
    else:
        return None
    value = Decimal(f"{integer or 0}.{digits['fraction'] or 0}e{match['exponent'] or 0}")
    is_negative = is_accounting_negative or (prefix != "" and prefix in _MINUS_SIGNS)
    return ParsedNumber(text, -value if is_negative else value, digits["mark"] or "", ambiguous_mark)
