"""Assigning Tenhou's tile ids and meld codes to the tiles of a game that is being written."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from importers.tenhou_xml.codes import ADDED_KAN_FLAG, CHI_FLAG, NORTH_FLAG, PON_FLAG, RED_FIVE_IDS
from replay.model.errors import UnsupportedLogError
from replay.model.events import Deal, Draw, Event, Indicator
from replay.model.melds import Meld, MeldType, describe_meld, get_lowest_kind
from replay.model.messages import Message
from replay.model.tiles import EAST, NO_TILE, TILE_LIMIT, Tile, format_tile, get_copy, get_face, get_kind, is_red
from replay.model.winds import NO_SEAT, SeatIndex

type TileId = int

TILE_ID_COUNT: Final = 136
_IS_RED_FIVE: Final = [tile_id in RED_FIVE_IDS for tile_id in range(TILE_ID_COUNT)]


class _DeclaredMeld(NamedTuple):
    meld: Meld
    tile_ids: list[TileId]
    code: int


def has_tenhou_copies(events: list[Event], has_red_fives: bool) -> bool:
    """Return whether the log distinguishes the copies of a tile as Tenhou does, so that its copies can be kept."""
    for event in events:
        if isinstance(event, (Draw, Indicator)):
            if not _is_tenhou_copy(event.tile, has_red_fives):
                return False
        elif isinstance(event, Deal):
            for hand in event.hands:
                if not all(_is_tenhou_copy(tile, has_red_fives) for tile in hand):
                    return False
    return True


def _is_tenhou_copy(tile: Tile, has_red_fives: bool) -> bool:
    if not (0 <= tile < TILE_LIMIT and 1 <= get_copy(tile) <= 4):
        return False
    return is_red(tile) == (has_red_fives and _IS_RED_FIVE[_get_tile_id(tile)])


def _get_tile_id(tile: Tile) -> TileId:
    return get_kind(tile) * 4 + get_copy(tile) - 1


class TileIdAllocator:
    """Tracks one round's tile ids. If the log has no copies, each tile gets the lowest free id when it is revealed.

    A tile that cannot be where the log has it still gets an id, so that the export has the same error.
    """

    def __init__(self, player_count: int, has_red_fives: bool, keeps_copies: bool) -> None:
        self.has_red_fives = has_red_fives
        self.keeps_copies = keeps_copies
        self.is_allocated = [False] * TILE_ID_COUNT
        self.hands: list[list[TileId]] = [[] for _ in range(player_count)]
        self.melds: list[list[_DeclaredMeld]] = [[] for _ in range(player_count)]
        self.indicator_ids: list[TileId] = []
        self.ura_ids: list[TileId] = []
        self.latest_id: TileId = NO_TILE  # of the tile last drawn, discarded or added to a meld

    def draw_tile(self, seat: SeatIndex, tile: Tile) -> TileId:
        self.latest_id = self._allocate_id(tile)
        self.hands[seat].append(self.latest_id)
        return self.latest_id

    def discard_tile(self, seat: SeatIndex, tile: Tile, is_tsumogiri: bool) -> TileId:
        self.latest_id = self._take_id(self.hands[seat], tile, prefers_newest=is_tsumogiri)
        return self.latest_id

    def reveal_indicator(self, tile: Tile) -> TileId:
        self.indicator_ids.append(self._allocate_id(tile))
        return self.indicator_ids[-1]

    def match_tiles(self, tiles: Iterable[Tile], tile_ids: list[TileId]) -> list[TileId]:
        """Return an id for each of `tiles`, taken from `tile_ids` where one matches."""
        remaining_ids = list(tile_ids)
        return [self._take_id(remaining_ids, tile) for tile in tiles]

    def match_indicators(self, tiles: tuple[Tile, ...], revealed_ids: list[TileId]) -> list[TileId]:
        """Return the ids of the indicators that a win lists. Those beyond `revealed_ids` are added to it."""
        revealed_ids += [self._allocate_id(tile) for tile in tiles[len(revealed_ids) :]]
        return self.match_tiles(tiles, revealed_ids)

    def declare_meld(self, seat: SeatIndex, meld: Meld) -> int:
        """Move the meld's tiles out of the hand, and return its code."""
        hand = self.hands[seat]
        tiles = list(meld.tiles)
        if meld.type is MeldType.ADDED_KAN:
            tile_ids = self._match_meld_tiles(meld, tiles[:-1], self._remove_pon(seat, meld))
            tile_ids.append(self._take_id(hand, tiles[-1], prefers_newest=True))
        elif meld.type in (MeldType.CLOSED_KAN, MeldType.NORTH):
            tile_ids = sorted([self._take_id(hand, tile, prefers_newest=True) for tile in tiles])
        else:
            if meld.called not in tiles:
                raise _make_meld_error(meld)
            tiles.remove(meld.called)
            tile_ids = self.match_tiles([meld.called], [self.latest_id]) + [self._take_id(hand, tile) for tile in tiles]
        self.latest_id = tile_ids[-1]
        code = _encode_meld(seat, meld, tile_ids)
        self.melds[seat].append(_DeclaredMeld(meld, tile_ids, code))
        return code

    def match_melds(self, seat: SeatIndex, melds: Iterable[Meld]) -> list[int]:
        """Return the codes of the melds that a win shows."""
        remaining = [] if self.keeps_copies else list(self.melds[seat])
        codes: list[int] = []
        for meld in melds:
            declared = next((declared for declared in remaining if _is_same_meld(declared.meld, meld)), None)
            if declared is None:
                codes.append(_encode_meld(seat, meld, self._match_meld_tiles(meld, list(meld.tiles), [])))
            else:
                remaining.remove(declared)
                codes.append(declared.code)
        return codes

    def _remove_pon(self, seat: SeatIndex, added_kan: Meld) -> list[TileId]:
        """Remove the pon that `added_kan` extends and return its ids, or an empty list if there is no such pon."""
        for declared in self.melds[seat]:
            if declared.meld.type is MeldType.PON and get_lowest_kind(declared.meld) == get_lowest_kind(added_kan):
                self.melds[seat].remove(declared)
                return declared.tile_ids
        return []

    def _match_meld_tiles(self, meld: Meld, tiles: list[Tile], tile_ids: list[TileId]) -> list[TileId]:
        """Return the ids of `tiles`, the called tile first. An empty `tile_ids` allows every id."""
        if meld.called in tiles:
            tiles.insert(0, tiles.pop(tiles.index(meld.called)))
        tile_ids = tile_ids or sorted({tile_id for tile in tiles for tile_id in self._list_possible_ids(tile)})
        return self.match_tiles(tiles, tile_ids)

    def _allocate_id(self, tile: Tile) -> TileId:
        if self.keeps_copies and get_copy(tile):
            tile_id = _get_tile_id(tile)
        else:
            possible_ids = self._list_possible_ids(tile)
            tile_id = next((free_id for free_id in possible_ids if not self.is_allocated[free_id]), possible_ids[0])
        self.is_allocated[tile_id] = True
        return tile_id

    def _list_possible_ids(self, tile: Tile) -> list[TileId]:
        if self.keeps_copies and get_copy(tile):
            return [_get_tile_id(tile)]
        first_id = get_kind(tile) * 4
        tile_ids = [
            tile_id
            for tile_id in range(first_id, first_id + 4)
            if (self.has_red_fives and _IS_RED_FIVE[tile_id]) == is_red(tile)
        ]
        if not tile_ids:
            raise UnsupportedLogError(Message("importers.tenhou_xml:export.red_tile", tile=format_tile(tile)))
        return tile_ids

    def _take_id(self, tile_ids: list[TileId], tile: Tile, prefers_newest: bool = False) -> TileId:
        """Remove an id of `tile` from `tile_ids` and return it. If there is none, return the highest possible id."""
        if self.keeps_copies and get_copy(tile):
            lowest_id = highest_id = _get_tile_id(tile)
        else:
            possible_ids = self._list_possible_ids(tile)
            lowest_id, highest_id = possible_ids[0], possible_ids[-1]  # They are consecutive: a red five's id is first.
        for offset in range(len(tile_ids)):
            index = len(tile_ids) - 1 - offset if prefers_newest else offset
            if lowest_id <= tile_ids[index] <= highest_id:
                return tile_ids.pop(index)
        return highest_id


def _is_same_meld(declared: Meld, shown: Meld) -> bool:
    return (
        sorted(map(get_face, declared.tiles)) == sorted(map(get_face, shown.tiles))
        and (declared.type is MeldType.CLOSED_KAN) == (shown.type is MeldType.CLOSED_KAN)
        and shown.source in (NO_SEAT, declared.source)
    )


def _make_meld_error(meld: Meld) -> UnsupportedLogError:
    return UnsupportedLogError(Message("importers.tenhou_xml:export.meld", meld=describe_meld(meld)))


def _encode_meld(seat: SeatIndex, meld: Meld, tile_ids: list[TileId]) -> int:
    """The inverse of `CodeTable.decode_call`. `tile_ids` has the called tile first and an added tile last."""
    relative_source = 0 if meld.source == NO_SEAT else (meld.source - seat) % 4
    first_three = sorted(tile_ids[:3])
    kind, called_index = first_three[0] // 4, first_three.index(tile_ids[0])
    kind_offsets = [tile_id // 4 - kind for tile_id in sorted(tile_ids)]
    if meld.type is MeldType.CHI and kind_offsets == [0, 1, 2] and kind < EAST and kind % 9 < 7:
        copy_bits = sum([tile_id % 4 << 3 + 2 * index for index, tile_id in enumerate(first_three)])
        return ((kind // 9 * 7 + kind % 9) * 3 + called_index) << 10 | copy_bits | CHI_FLAG | relative_source
    tile_count = 1 if meld.type is MeldType.NORTH else 3 if meld.type is MeldType.PON else 4
    if meld.type is MeldType.CHI or kind_offsets != [0] * tile_count or len(set(tile_ids)) != tile_count:
        raise _make_meld_error(meld)
    if meld.type is MeldType.NORTH:
        return tile_ids[0] << 8 | NORTH_FLAG
    if meld.type in (MeldType.PON, MeldType.ADDED_KAN):
        fourth_copy = 6 - sum([tile_id % 4 for tile_id in first_three])  # the copies 0 to 3 add up to 6
        type_flag = PON_FLAG if meld.type is MeldType.PON else ADDED_KAN_FLAG
        return (kind * 3 + called_index) << 9 | fourth_copy << 5 | type_flag | relative_source
    return kind * 4 << 8 if meld.type is MeldType.CLOSED_KAN else tile_ids[0] << 8 | relative_source
