"""Parsing the rounds, turns and seats that users type, and finding them in a game."""

import re
from collections import Counter
from typing import Final, NamedTuple

from replay.model.messages import Message
from replay.model.results import GameResult
from replay.model.winds import WIND_NAMES, WIND_SPELLINGS, SeatIndex, Wind
from replay.sources import SourceError
from replay.utilities.normalization import normalize_text

_NUMERALS: Final = str.maketrans("一二三四五六七八九−–", "123456789--")
_ROUND_PATTERN: Final = re.compile(
    r"(?P<wind>[a-z]+|[東东南西北])[ -]*(?P<number>[1-4])"
    r"(?:[局 ,.:/-]+(?P<honba>\d{1,3}) *(?:honba|本場|本场)?|局)?"
    r"(?:r(?P<occurrence>\d{1,3}))?"
)


class PlaceError(SourceError):
    """A round, turn, event, seat or player that the game does not have."""


class Selector(NamedTuple):
    round: str | None = None
    turn: int | None = None
    seat: str | None = None


def list_round_names(result: GameResult) -> list[str]:
    """As in ``E3``, or ``S4-2`` with two honba. A round that is dealt again, as after a chombo, is ``E3r2``."""
    occurrences: Counter[tuple[Wind, int, int]] = Counter()
    names = []
    for round_result in result.rounds:
        position = round_result.position
        key = (position.wind, position.dealer + 1, position.honba)
        occurrences[key] += 1
        names.append(_format_round_name(*key, occurrences[key]))
    return names


def _format_round_name(wind: Wind, number: int, honba: int, occurrence: int) -> str:
    return f"{WIND_NAMES[wind][0]}{number}{f'-{honba}' if honba else ''}{f'r{occurrence}' if occurrence != 1 else ''}"


def parse_selector(arguments: list[str]) -> Selector:
    """Parse arguments such as ``S4-2 9 West`` or ``South 4, 2 honba, West's turn 9``."""
    if not arguments:
        return Selector()
    # The first argument may hold the whole selector, if it was quoted.
    tokens = [token.rstrip(",:") for token in [*(arguments[0].split() or [""]), *arguments[1:]]]
    round_length = 2 if normalize_text(tokens[0]) in WIND_SPELLINGS else 1
    following = [normalize_text(token) for token in tokens[round_length : round_length + 2]]
    if following[1:] == ["honba"]:
        round_length += 2
    elif following and re.fullmatch(r"\d+(honba|本場|本场)", following[0].translate(_NUMERALS)):
        round_length += 1
    remaining = tokens[round_length:]
    if len(remaining) > 2 and remaining[0].endswith(("'s", "’s")) and normalize_text(remaining[1]) == "turn":
        remaining = [*remaining[1:3], *(remaining[3:] or [remaining[0][:-2]])]
    if len(remaining) > 1 and normalize_text(remaining[0]) == "turn":
        del remaining[0]
    turn = int(remaining.pop(0)) if remaining and re.fullmatch(r"\d{1,3}", remaining[0]) else None
    return Selector(" ".join(tokens[:round_length]), turn, " ".join(remaining) or None)


def find_round(result: GameResult, selector: str) -> int:
    """Return the round's index. Without a honba count, `selector` names the first deal of that wind and number."""
    names = list_round_names(result)
    match = _ROUND_PATTERN.fullmatch(normalize_text(selector).translate(_NUMERALS))
    if match is None or match["wind"] not in WIND_SPELLINGS:
        raise PlaceError(Message("selectors:invalid_round", text=repr(selector), rounds=names))
    occurrence = int(match["occurrence"] or 1)
    name = _format_round_name(WIND_SPELLINGS[match["wind"]], int(match["number"]), int(match["honba"] or 0), occurrence)
    matches_any_honba = match["honba"] is None and occurrence == 1
    for index, candidate in enumerate(names):
        if candidate == name or (matches_any_honba and candidate.startswith(name)):
            return index
    raise PlaceError(Message("selectors:missing_round", round=selector.strip(), rounds=names))


def find_player(names: tuple[str, ...], selector: str) -> SeatIndex:
    """Match the whole name, or else a part of it that only one player has."""
    normalized = normalize_text(selector)
    for seats in (
        [seat for seat, name in enumerate(names) if name == selector],
        [seat for seat, name in enumerate(names) if normalize_text(name) == normalized],
        [seat for seat, name in enumerate(names) if normalized in normalize_text(name)],
    ):
        if len(seats) == 1:
            return seats[0]
        if seats:
            raise PlaceError(Message("selectors:ambiguous_player", text=repr(selector)))
    if not any(names):
        raise PlaceError(Message("selectors:no_names", text=repr(selector)))
    raise PlaceError(Message("selectors:missing_player", text=repr(selector), names=names))


def find_seat(names: tuple[str, ...], dealer: SeatIndex, selector: str | int) -> SeatIndex:
    """Match a wind counted from `dealer`, a seat's index, or a player's name."""
    token = normalize_text(str(selector)).removesuffix("家")
    if token in WIND_SPELLINGS:
        if WIND_SPELLINGS[token] >= len(names):
            raise PlaceError(Message("selectors:no_north_seat"))
        return (dealer + WIND_SPELLINGS[token]) % len(names)
    if token in map(str, range(len(names))):
        return int(token)
    if isinstance(selector, int) or (token.isdigit() and selector not in names):
        raise PlaceError(Message("selectors:missing_seat", seat=selector, last=len(names) - 1))
    return find_player(names, selector)
