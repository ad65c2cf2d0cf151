"""Cheap tests that exclude most hands before the engine examines them. False is certain, and True is only possible."""

from functools import lru_cache
from typing import Final

from replay.model.tiles import ORPHANS, KindMask, Tile, get_tile_bit

_RUN_STARTS: Final = sum(0b1111111 << 9 * suit for suit in range(3))


def can_be_complete(hand: list[Tile], added_tile: Tile | None = None) -> bool:
    kinds, repeated_kinds = _compute_masks(tuple(hand))
    if added_tile is not None:
        tile_bit = get_tile_bit(added_tile)
        kinds, repeated_kinds = kinds | tile_bit, repeated_kinds | kinds & tile_bit
    return not kinds & ~repeated_kinds & ~_find_run_kinds(kinds) or kinds == ORPHANS


def can_be_tenpai(hand: list[Tile]) -> bool:
    """For a hand that is to discard, whether some discard may leave it tenpai."""
    kinds, repeated_kinds = _compute_masks(tuple(hand))
    discard_count = int(len(hand) % 3 == 2)
    # Of a tenpai hand's tiles, only the two of an incomplete run can be in no pair, triplet or run.
    ungrouped_kinds = kinds & ~repeated_kinds & ~_find_run_kinds(kinds)
    return ungrouped_kinds.bit_count() <= 2 + discard_count or (kinds & ~ORPHANS).bit_count() <= discard_count


def can_call_tile(hand: list[Tile], tile: Tile) -> bool:
    kinds, repeated_kinds = _compute_masks(tuple(hand))
    tile_bit = get_tile_bit(tile)
    return bool((repeated_kinds | _find_run_kinds(kinds | tile_bit)) & tile_bit)


@lru_cache(maxsize=64)  # A move changes only one hand.
def _compute_masks(hand: tuple[Tile, ...]) -> tuple[KindMask, KindMask]:
    """Return the kinds in `hand`, and those that occur more than once."""
    kinds = repeated_kinds = 0
    for tile_bit in map(get_tile_bit, hand):
        repeated_kinds |= kinds & tile_bit
        kinds |= tile_bit
    return kinds, repeated_kinds


def _find_run_kinds(kinds: KindMask) -> KindMask:
    starts = kinds & kinds >> 1 & kinds >> 2 & _RUN_STARTS
    return starts | starts << 1 | starts << 2
