"""Tiles, melds and hands."""

from typing import Final

from replay.text.templates import Catalog, Text

CATALOG: Final[Catalog] = {
    "invalid_notation": Text("{text} is not tiles: write digits, then m, p, s or z."),
    "invalid_honour": Text("{rank}z is not a tile: the honours are 1z to 7z."),
    "ambiguous_red": Text("{text} is ambiguous. Write 0m, 0p or 0s for a red five, or chun for the red dragon."),
    "ambiguous_count": Text("{text} is ambiguous. Give the number its suit, or write {tile} once for each copy."),
    "ambiguous_letter": Text("{text} is ambiguous. Write a suit as m, p or s, and an honour in full, as in west."),
    "not_one_tile": Text("{text} is not one tile."),
    "meld": Text("{meld_type:meld} {tiles}"),
    "hand_with_melds": Text("{tiles} and {melds}"),
}
