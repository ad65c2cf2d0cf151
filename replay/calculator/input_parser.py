"""Parsing the arguments of `score` and `waits` into a `WinningHand`."""

from collections.abc import Sequence
from typing import Any, Final, TypedDict

from replay.calculator.errors import HandError
from replay.calculator.tile_names import convert_tile_names
from replay.model.hand_value import WinningHand
from replay.model.melds import Meld, MeldType, get_lowest_kind, is_chi_or_pon
from replay.model.messages import InvalidValueError, Message
from replay.model.tiles import EAST, NO_TILE, NORTH, Tile, build_kind_mask, format_hand, make_tile, parse_tiles
from replay.model.winds import NO_SEAT, WIND_SPELLINGS, Wind
from replay.utilities.normalization import remove_whitespace

MAX_ARGUMENT_LENGTH: Final = 200
MAX_COUNTER_COUNT: Final = 200  # of honba, or of sticks

_MAX_NORTH_COUNT: Final = 4
_COMMAS: Final = str.maketrans("", "", ",、")
_MELD_TYPES: Final = {
    "chi": MeldType.CHI,
    "pon": MeldType.PON,
    "kan": MeldType.OPEN_KAN,
    "closed_kan": MeldType.CLOSED_KAN,
}


class Situation(TypedDict, total=False):
    """The keyword arguments of `score` and `waits`. docs/score.md describes them."""

    tsumo: bool
    riichi: bool
    double_riichi: bool
    ippatsu: bool
    rinshan: bool
    chankan: bool
    last_tile: bool
    first_turn: bool
    chi: str | Sequence[str]
    pon: str | Sequence[str]
    kan: str | Sequence[str]
    closed_kan: str | Sequence[str]
    seat: str
    round: str
    dora: str | Sequence[str]
    ura: str | Sequence[str]
    norths: int
    honba: int
    sticks: int
    liable: str | None
    discards: str | Sequence[str]


class ParsedHand:
    """A hand without its winning tile, and the inputs that do not affect its value."""

    def __init__(self, concealed: str, situation: dict[str, Any]) -> None:
        self.hand = WinningHand(_parse_tiles(concealed, "hand"), [], NO_TILE, seat_wind=1, round_wind=0)
        self.sticks = 0
        self.feeder_wind: Wind = NO_SEAT  # of the player who fed the last set, for pao
        self.discards: list[Tile] = []
        for name, value in situation.items():
            self._set_argument(name, value)

    def _set_argument(self, name: str, value: object) -> None:
        hand = self.hand
        if name == "tsumo":
            hand.tsumo = bool(value)
        elif name == "riichi":
            hand.riichi = hand.riichi or bool(value)
        elif name == "seat":
            hand.seat_wind = _parse_wind(value, name)
        elif name == "round":
            hand.round_wind = _parse_wind(value, name)
        elif name == "dora":
            hand.indicators = _parse_tile_list(value, name)
        elif name == "ura":
            hand.ura = _parse_tile_list(value, name)
        elif name in _MELD_TYPES:
            for text in _to_list(value):
                hand.melds.append(_parse_meld(text, name))
        elif name == "double_riichi":
            hand.double_riichi = bool(value)
            hand.riichi = hand.riichi or hand.double_riichi
        elif name == "ippatsu":
            hand.ippatsu = bool(value)
        elif name == "rinshan":
            hand.rinshan = bool(value)
        elif name == "chankan":
            hand.chankan = bool(value)
        elif name == "last_tile":
            hand.last_tile = bool(value)
        elif name == "first_turn":
            hand.first_turn = bool(value)
        elif name == "norths":
            hand.norths = [make_tile(NORTH)] * parse_count(value, name, _MAX_NORTH_COUNT)
        elif name == "honba":
            hand.honba = parse_count(value, name, MAX_COUNTER_COUNT)
        elif name == "sticks":
            self.sticks = parse_count(value, name, MAX_COUNTER_COUNT)
        elif name == "discards":
            self.discards = _parse_tile_list(value, name)
        elif name == "liable":
            self.feeder_wind = NO_SEAT if value is None else _parse_wind(value, name)
        else:
            raise TypeError(f"unexpected keyword argument {name!r}")


def parse_winning_tile(text: object) -> Tile:
    tiles = _parse_tiles(text, "win")
    if len(tiles) != 1:
        raise HandError(Message("calculator:not_one_winning_tile", count=len(tiles)))
    return tiles[0]


def _parse_tiles(text: object, argument: str) -> list[Tile]:
    if not isinstance(text, str):
        raise HandError(Message("calculator:not_text", argument=argument, type_name=type(text).__name__))
    if len(text) > MAX_ARGUMENT_LENGTH:
        raise HandError(Message("calculator:too_long", argument=argument, count=MAX_ARGUMENT_LENGTH))
    try:
        return parse_tiles(text)  # most input needs no normalization, which is slower than parsing
    except InvalidValueError:
        pass
    try:
        return parse_tiles(convert_tile_names(text))
    except InvalidValueError as error:
        raise HandError(Message("calculator:invalid_tiles", argument=argument, reason=error.message)) from None


def _to_list(value: object) -> list[object]:
    """A repeatable argument may be a list, a tuple, a single value or None."""
    return list(value) if isinstance(value, (list, tuple)) else [] if value is None else [value]


def _parse_tile_list(value: object, argument: str) -> list[Tile]:
    tiles: list[Tile] = []
    for text in _to_list(value):
        tiles += _parse_tiles(text, argument)
    return tiles


def _parse_meld(text: object, argument: str) -> Meld:
    meld = Meld(_MELD_TYPES[argument], tuple(_parse_tiles(text, argument)))
    if not meld.tiles:
        raise HandError(Message("calculator:empty_meld", argument=argument))
    if _is_valid_set(meld):
        return meld
    tiles = format_hand(meld.tiles)
    if meld.type is MeldType.CHI:
        raise HandError(Message("calculator:invalid_chi", tiles=tiles))
    raise HandError(
        Message("calculator:invalid_pon" if meld.type is MeldType.PON else "calculator:invalid_kan", tiles=tiles)
    )


def _is_valid_set(meld: Meld) -> bool:
    if len(meld.tiles) != (3 if is_chi_or_pon(meld.type) else 4):
        return False
    lowest_kind = get_lowest_kind(meld)
    relative_kinds = build_kind_mask(list(meld.tiles)) >> lowest_kind
    if meld.type is MeldType.CHI:
        return relative_kinds == 0b111 and lowest_kind < EAST and lowest_kind % 9 < 7
    return relative_kinds == 1


def _parse_wind(value: object, argument: str) -> Wind:
    if isinstance(value, str):
        wind = WIND_SPELLINGS.get(remove_whitespace(value[:MAX_ARGUMENT_LENGTH]).translate(_COMMAS))
        if wind is not None:
            return wind
    raise HandError(Message("calculator:invalid_wind", argument=argument, value=repr(value)[:20]))


def parse_count(value: object, argument: str, maximum: int, minimum: int = 0) -> int:
    if not isinstance(value, int) or not minimum <= value <= maximum:
        raise HandError(
            Message(
                "calculator:invalid_count", argument=argument, value=repr(value)[:20], minimum=minimum, maximum=maximum
            )
        )
    return int(value)
