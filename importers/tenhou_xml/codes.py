"""Tenhou's XML notation: number lists, tile ids, meld codes and the names of tags and attributes.

A tile id is ``kind * 4 + copy``, from 0 to 135. Scores are in hundreds, and three players leave the fourth seat empty.
"""

from typing import Final

from mypy_extensions import i64

from importers.tenhou_xml.move_tags import ROW_COUNT, ROW_SIZE
from replay.model.errors import UnreadableLogError
from replay.model.events import Call, Discard, Draw, Event, Outcome
from replay.model.hand_value import Limit
from replay.model.melds import Meld, MeldType
from replay.model.messages import InvalidValueError, Message
from replay.model.tiles import Tile, make_tile
from replay.model.winds import SeatIndex

FORMAT: Final = "tenhou-xml"
FORMAT_NAME: Final = "Tenhou XML"

TILE_ID_COUNT: Final = 136
RED_FIVE_IDS: Final = (16, 52, 88)
SCORE_UNIT: Final = 100

RULES_ATTRIBUTE: Final = "riichi_replay"  # on GO, in our export of a game that was not played under Tenhou's rules
# These three are indexed by seat.
DRAW_TAGS: Final = "TUVW"
DISCARD_TAGS: Final = "DEFG"
HAND_ATTRIBUTES: Final = ("hai0", "hai1", "hai2", "hai3")

LIMITS_BY_ID: Final = (Limit.NONE, Limit.MANGAN, Limit.HANEMAN, Limit.BAIMAN, Limit.SANBAIMAN, Limit.YAKUMAN)
# An exhaustive draw has no type.
RYUUKYOKU_TYPES: Final = {
    "yao9": Outcome.NINE_TERMINALS,
    "kaze4": Outcome.FOUR_WINDS,
    "reach4": Outcome.FOUR_RIICHI,
    "kan4": Outcome.FOUR_KANS,
    "ron3": Outcome.TRIPLE_RON,
    "nm": Outcome.NAGASHI,
}

# A meld code has 16 bits. The lowest two are the discarder's seat, counted from the caller's. The first flag that is
# set gives the type, and a code with none of them is an open or a closed kan.
CHI_FLAG: Final = 0x4
PON_FLAG: Final = 0x8
ADDED_KAN_FLAG: Final = 0x10
NORTH_FLAG: Final = 0x20


def parse_numbers(text: str) -> list[int]:
    """Parse ``250,-39,0``. When compiled, this is several times faster than splitting the text and calling `int`."""
    numbers: list[int] = []
    value: i64 = 0
    digit_count: i64 = 0
    sign: i64 = 1
    data = text.encode()
    length: i64 = len(data)
    for index in range(length + 1 if length else length):
        character: i64 = data[index] if index < length else ord(",")
        if ord("0") <= character <= ord("9") and digit_count < 9:
            value = value * 10 + character - ord("0")
            digit_count += 1
        elif character == ord(",") and digit_count:
            numbers.append(sign * value)
            value = digit_count = 0
            sign = 1
        elif character == ord("-") and not digit_count and sign == 1:
            sign = -1
        elif character != ord(" ") or digit_count:
            raise InvalidValueError(Message("importers.tenhou_xml:invalid_numbers", text=repr(text[:60])))
    return numbers


def scale_seat_values(values: list[int], player_count: int, unit: int) -> tuple[int, ...]:
    """Return each player's value multiplied by `unit`, without the empty fourth seat of a three-player game."""
    if len(values) != 4 and len(values) != player_count:
        raise InvalidValueError(
            Message("importers.tenhou_xml:wrong_score_count", count=len(values), player_count=player_count)
        )
    if len(values) > player_count and values[3]:
        raise UnreadableLogError(Message("importers.tenhou_xml:empty_seat_points"))
    return tuple([values[seat] * unit for seat in range(player_count)])


def make_value_error(attribute: str, value: str) -> InvalidValueError:
    return InvalidValueError(Message("importers.tenhou_xml:unknown_value", attribute=attribute, value=repr(value[:20])))


class CodeTable:
    """Decodes tiles and moves for one type of table. Each event is created once and shared by all of its games."""

    def __init__(self, has_red_fives: bool, player_count: int) -> None:
        self.player_count = player_count
        self.tiles = [
            make_tile(tile_id // 4, has_red_fives and tile_id in RED_FIVE_IDS, tile_id % 4 + 1)
            for tile_id in range(TILE_ID_COUNT)
        ]
        self.move_cache: list[Event | None] = [None] * (ROW_COUNT * ROW_SIZE)
        self.call_cache: dict[int, Call] = {}

    def get_tile(self, tile_id: i64) -> Tile:
        if not 0 <= tile_id < TILE_ID_COUNT:
            raise UnreadableLogError(Message("importers.tenhou_xml:invalid_tile_id", tile_id=tile_id))
        return self.tiles[tile_id]

    def parse_tiles(self, text: str) -> tuple[Tile, ...]:
        return tuple([self.get_tile(tile_id) for tile_id in parse_numbers(text)])

    def parse_tile(self, text: str) -> Tile:
        (tile,) = self.parse_tiles(text)
        return tile

    def get_move(self, code: i64) -> Event:
        """Return the draw or discard for a move code."""
        move = self.move_cache[code]
        if move is None:
            row, tile = code // ROW_SIZE, self.get_tile(code % ROW_SIZE)
            move = self.move_cache[code] = Draw(row, tile) if row < 4 else Discard(row - 4, tile)
        return move

    def decode_call(self, seat: SeatIndex, code: int) -> Call:
        if not (0 <= code <= 0xFFFF and 0 <= seat < self.player_count):
            raise UnreadableLogError(Message("importers.tenhou_xml:invalid_meld_code", code=code, seat=seat))
        call = self.call_cache.get(code << 2 | seat)
        if call is None:
            call = self.call_cache[code << 2 | seat] = Call(seat, self._decode_meld(seat, code))
        return call

    def _decode_meld(self, seat: SeatIndex, code: int) -> Meld:
        source = (seat + (code & 3)) % 4
        if code & CHI_FLAG:
            # Bits 10 to 15 hold one of the 21 sequences and the called tile. Bits 3 to 8 hold each tile's copy.
            sequence, called_index = divmod(code >> 10, 3)
            lowest_kind = sequence // 7 * 9 + sequence % 7
            tiles = [self.get_tile((lowest_kind + index) * 4 + (code >> 3 + 2 * index & 3)) for index in range(3)]
            return Meld(MeldType.CHI, tuple(tiles), tiles[called_index], source)
        if code & (PON_FLAG | ADDED_KAN_FLAG):
            # Bits 9 to 15 hold the kind and the called tile. Bits 5 and 6 hold the copy that is not in the pon.
            kind, called_index = divmod(code >> 9, 3)
            tiles = [self.get_tile(kind * 4 + copy) for copy in range(4)]
            fourth_tile = tiles.pop(code >> 5 & 3)
            if code & PON_FLAG:
                return Meld(MeldType.PON, tuple(tiles), tiles[called_index], source)
            return Meld(MeldType.ADDED_KAN, (*tiles, fourth_tile), tiles[called_index], source)
        tile_id = code >> 8
        tile = self.get_tile(tile_id)
        if code & NORTH_FLAG:
            return Meld(MeldType.NORTH, (tile,))
        kan_tiles = tuple([self.get_tile(tile_id // 4 * 4 + copy) for copy in range(4)])
        if source == seat:
            return Meld(MeldType.CLOSED_KAN, kan_tiles)
        return Meld(MeldType.OPEN_KAN, kan_tiles, tile, source)


_CODE_TABLES: Final[dict[tuple[bool, int], CodeTable]] = {}


def get_code_table(has_red_fives: bool, player_count: int) -> CodeTable:
    if (has_red_fives, player_count) not in _CODE_TABLES:
        _CODE_TABLES[has_red_fives, player_count] = CodeTable(has_red_fives, player_count)
    return _CODE_TABLES[has_red_fives, player_count]
