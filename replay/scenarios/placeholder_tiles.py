"""Choosing the tiles that a scenario does not name, so that they do not affect its result."""

from dataclasses import dataclass
from enum import IntEnum, auto
from random import Random
from typing import Final

from replay.engine.checks.tile import TileSupply
from replay.model.messages import InvalidValueError, Message
from replay.model.rules import Rules
from replay.model.tiles import (
    ALL_KINDS,
    KIND_COUNT,
    NO_TILE,
    ORPHANS,
    KindMask,
    Tile,
    get_face,
    get_face_index,
    get_kind,
    get_kind_bit,
    has_kind_of,
    is_red,
    make_tile,
    parse_tiles,
)
from replay.scoring.dora import get_dora_kind
from replay.scoring.waits import find_waits

_MAX_ATTEMPTS: Final = 50


class SlotRole(IntEnum):
    """How a slot's tile is used. Slots are filled in this order, the most constrained first."""

    INDICATOR = auto()
    ORPHAN_DISCARD = auto()
    SIMPLE_DISCARD = auto()
    DISCARD = auto()
    HAND = auto()


@dataclass(eq=False)
class TileSlot:
    """One tile that leaves the wall. It is empty until the scenario names it or `PlaceholderAllocator` chooses it."""

    tile: Tile = NO_TILE
    role: SlotRole = SlotRole.HAND

    @property
    def is_empty(self) -> bool:
        return self.tile == NO_TILE


class PlaceholderAllocator:
    """Creates the slots of one round, and finally chooses a tile for each empty one."""

    def __init__(self, rules: Rules, is_portable: bool) -> None:
        self.rules = rules
        self.is_portable = is_portable
        self.slots: list[TileSlot] = []
        self.unsafe_mask: KindMask = 0  # the kinds that a seat waits on, or may not discard, at any time in the round

    def create_slot(self, tile: Tile = NO_TILE, role: SlotRole = SlotRole.HAND) -> TileSlot:
        self.slots.append(TileSlot(tile, role))
        return self.slots[-1]

    def record_waits(self, hand: list[TileSlot]) -> None:
        """Exclude the waits of `hand` from the placeholder discards, if all of its tiles are named."""
        if len(hand) % 3 == 1 and not _has_empty_slot(hand):
            self.unsafe_mask |= _find_hand_waits(hand)

    def fill_slots(self, hands: list[list[TileSlot]]) -> None:
        """Fill every empty slot deterministically, so that each hand that contains one ends the round noten."""
        incomplete_hands = [hand for hand in hands if len(hand) % 3 == 1 and _has_empty_slot(hand)]
        empty_slots = sorted((slot for slot in self.slots if slot.is_empty), key=lambda slot: slot.role)
        unused_tiles = self._list_unused_tiles()
        if self.is_portable and len(portable_tiles := _list_portable_tiles(unused_tiles, self.slots)) >= len(
            empty_slots
        ):
            unused_tiles = portable_tiles
        if len(unused_tiles) < len(empty_slots):
            raise InvalidValueError(Message("scenarios:tile_set_exhausted"))
        role_masks = self._build_role_masks()
        for attempt in range(_MAX_ATTEMPTS):
            pool = Random(attempt).sample(unused_tiles, len(unused_tiles))
            for slot in empty_slots:
                indexes = (index for index, tile in enumerate(pool) if has_kind_of(role_masks[slot.role], tile))
                slot.tile = pool.pop(next(indexes, 0))
            if not any(map(_find_hand_waits, incomplete_hands)):
                return

    def _list_unused_tiles(self) -> list[Tile]:
        face_counts = TileSupply(self.rules).initial_counts
        faces = [make_tile(kind, red) for kind in range(KIND_COUNT) for red in (False, True)]
        unused_tiles = [face for face in faces for _ in range(face_counts[get_face_index(face)])]
        for tile in [slot.tile for slot in self.slots if not slot.is_empty]:
            # A scenario may name more red or plain copies than the set has. The excess uses up the other colour.
            for face in (get_face(tile), make_tile(get_kind(tile), not is_red(tile))):
                if face in unused_tiles:
                    unused_tiles.remove(face)
                    break
        return unused_tiles

    def _build_role_masks(self) -> dict[SlotRole, KindMask]:
        """Return the kinds that are suitable for each role."""
        named_kinds = {get_kind(slot.tile) for slot in self.slots if not slot.is_empty}
        indicator_mask = sum(
            get_kind_bit(kind)
            for kind in range(KIND_COUNT)
            if get_dora_kind(make_tile(kind), self.rules.players) not in named_kinds
        )
        safe_mask = ALL_KINDS & ~self.unsafe_mask
        return {
            SlotRole.INDICATOR: indicator_mask,
            SlotRole.ORPHAN_DISCARD: safe_mask & ORPHANS,
            SlotRole.SIMPLE_DISCARD: safe_mask & ~ORPHANS,
            SlotRole.DISCARD: safe_mask,
            SlotRole.HAND: ALL_KINDS,
        }


def _list_portable_tiles(unused_tiles: list[Tile], slots: list[TileSlot]) -> list[Tile]:
    """Omit the red tiles and each fourth plain five, so that the round can occur with and without red fives."""
    tiles = [tile for tile in unused_tiles if not is_red(tile)]
    named_faces = [get_face(slot.tile) for slot in slots if not slot.is_empty]
    for five in parse_tiles("5m5p5s"):
        if five in tiles and tiles.count(five) + named_faces.count(five) == 4:
            tiles.remove(five)
    return tiles


def _has_empty_slot(hand: list[TileSlot]) -> bool:
    return any(slot.is_empty for slot in hand)


def _find_hand_waits(hand: list[TileSlot]) -> KindMask:
    return find_waits([slot.tile for slot in hand])
