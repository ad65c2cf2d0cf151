"""Parsing the cells that hold a round, a count or a hand's value. Each parser raises InvalidValueError."""

import re
from typing import Final, NamedTuple

from importers.common.numbers import parse_number
from importers.score_sheet.vocabulary import LIMIT_WORDS, NOBODY_WORDS, normalize_word
from replay.model.hand_value import Limit
from replay.model.messages import InvalidValueError, Message
from replay.model.winds import WIND_SPELLINGS, Wind
from replay.utilities.normalization import normalize_text, remove_whitespace

_KANJI_DIGITS: Final = str.maketrans("〇零一二两兩三四五六七八九", "0012223456789")
_KANJI_TENS: Final = re.compile(r"(\d?)十(\d?)")
_ROUND: Final = re.compile(
    r"(?P<wind>east|south|west|north|[eswn東南西北东])[\s-]*(?P<number>[1-4])\s*局?"
    r"(?:[\s,.(/+-]*[bh]?(?P<honba>\d{1,2})\s*(?:honba|本[場场]?)?\)?)?"
)
_COUNT: Final = re.compile(r"(\d{1,4})(?:\.0+)?(?:han|fu|honba|[翻飜番符枚]|本[場场]?)?")
_HAN_AND_FU: Final = re.compile(r"(?P<han>\d{1,2})(?:han|[翻飜番/]),?(?P<fu>\d{2,3})(?:fu|符)?")
_FU_AND_HAN: Final = re.compile(r"(?P<fu>\d{2,3})(?:fu|符),?(?P<han>\d{1,2})(?:han|[翻飜番])")
_EACH: Final = re.compile(r"(.+?)(?:all|a|each|オール|∀|[x×][23])")
# The hand's value, and then its honba or the amount with them: 2600+600, 2600 (3200) or 2600は3200.
_VALUE_WITH_HONBA: Final = re.compile(
    r"([\d,/・-]{3,}点?)(?:\+\d{3,4}点?|\(\+?[\d,/・-]{3,}点?\)|は[\d,/・-]{3,}点?)(.*)"
)
_NAMED_VALUE_AND_AMOUNT: Final = re.compile(r"(.+?[^\W\d])[\s,:=(]*(\d[\d,/・-]{2,}[^\d()]{0,6})\)?")
_SHARE_SEPARATOR: Final = re.compile(r"(?<=\d)(?:\s*[/・、–~-]\s*|\s+(?=\d{3,5}$)(?!000))")


class RoundName(NamedTuple):
    wind: Wind
    number: int
    honba: int | None


class HandValue(NamedTuple):
    han: int | None = None
    fu: int | None = None
    limit: Limit | None = None
    yakuman: int | None = None
    shares: tuple[int, ...] = ()  # one amount, or the non-dealer's and the dealer's share of a tsumo
    is_paid_by_each: bool = False


def parse_round(text: str) -> RoundName | None:
    """Return None for an empty cell or a hand's serial number."""
    normalized = normalize_text(text).translate(_KANJI_DIGITS)
    if match := _ROUND.fullmatch(normalized):
        honba = int(match["honba"]) if match["honba"] else None
        return RoundName(WIND_SPELLINGS[match["wind"]], int(match["number"]), honba)
    if normalize_word(text) in NOBODY_WORDS or normalize_word(text).isdecimal():
        return None
    raise InvalidValueError(Message("importers.score_sheet:not_a_round", text=repr(text[:60])))


def parse_count(text: str) -> int | None:
    if normalize_word(text) in NOBODY_WORDS:
        return None
    if match := _COUNT.fullmatch(_convert_numerals(remove_whitespace(text))):
        return int(match[1])
    raise make_number_error(text)


def parse_han(text: str) -> HandValue:
    """Parse ``3``, ``3 han 30 fu`` or ``mangan``."""
    return _parse_named_value(text) or HandValue(han=parse_count(text))


def parse_fu(text: str) -> HandValue:
    return _parse_named_value(text) or HandValue(fu=parse_count(text) or None)


def parse_points(text: str) -> HandValue:
    """Parse ``3900``, ``1000/2000``, ``2000 all`` or ``mangan``."""
    if normalize_word(text) in NOBODY_WORDS:
        return HandValue()
    if named_value := _parse_named_value(text):
        return named_value
    if (match := _NAMED_VALUE_AND_AMOUNT.fullmatch(normalize_text(text))) and (named := _parse_named_value(match[1])):
        amount = _parse_shares(match[2])
        return named._replace(shares=amount.shares, is_paid_by_each=amount.is_paid_by_each)
    return _parse_shares(text)


def _parse_shares(text: str) -> HandValue:
    if match := _VALUE_WITH_HONBA.fullmatch(remove_whitespace(text)):
        text = match[1] + match[2]
    if each := _EACH.fullmatch(remove_whitespace(text)):
        return HandValue(shares=(_parse_amount(each[1], text),), is_paid_by_each=True)
    parts = _SHARE_SEPARATOR.split(normalize_text(text))
    if len(parts) > 2 or (len(parts) == 2 and len(parts[0]) < 3):
        parts = [text]
    return HandValue(shares=tuple(sorted(_parse_amount(part, text) for part in parts)))


def make_number_error(text: str) -> InvalidValueError:
    return InvalidValueError(Message("importers.score_sheet:not_a_number", text=repr(text[:60])))


def _convert_numerals(text: str) -> str:
    """``三十符`` gives ``30符``."""
    return _KANJI_TENS.sub(lambda match: (match[1] or "1") + (match[2] or "0"), text.translate(_KANJI_DIGITS))


def _parse_named_value(text: str) -> HandValue | None:
    if normalize_word(text) in LIMIT_WORDS:
        limit, yakuman = LIMIT_WORDS[normalize_word(text)]
        return HandValue(limit=limit, yakuman=yakuman)
    compact = _convert_numerals(remove_whitespace(text))
    match = _HAN_AND_FU.fullmatch(compact) or _FU_AND_HAN.fullmatch(compact)
    return HandValue(int(match["han"]), int(match["fu"])) if match else None


def _parse_amount(part: str, text: str) -> int:
    number = parse_number(part)
    if number is None or not 0 <= number.value < 10_000_000:
        raise make_number_error(text)
    return round(number.value * 1000 if number.value < 100 else number.value)  # 3.9 stands for 3900
