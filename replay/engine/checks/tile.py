"""Tile conservation: every tile that is revealed must still be in the set."""

from functools import lru_cache

from mypy_extensions import i64

from replay.model.errors import UnreadableLogError
from replay.model.finding_codes import FindingCode
from replay.model.findings import Violation
from replay.model.messages import Message
from replay.model.rules import Rules
from replay.model.tiles import (
    ALL_KINDS,
    FACE_COUNT,
    KIND_COUNT,
    THREE_PLAYER_KINDS,
    TILE_LIMIT,
    Kind,
    KindMask,
    Tile,
    format_kind,
    format_tile,
    get_copy,
    get_face_index,
    get_kind,
    get_native_kind,
    get_tile_bit,
    has_kind_of,
    is_red,
    list_kinds,
    make_tile,
    parse_tile,
)


def get_kinds_in_play(player_count: int) -> KindMask:
    return ALL_KINDS if player_count == 4 else THREE_PLAYER_KINDS


def validate_tile(tile: Tile) -> None:
    if not 0 <= tile < TILE_LIMIT:
        raise UnreadableLogError(Message("replayer:invalid_tile", value=tile))


def build_logged_mask(tiles: tuple[Tile, ...]) -> KindMask:
    """As `build_kind_mask`, for tiles that have not been validated."""
    mask = 0
    for tile in tiles:
        validate_tile(tile)
        mask |= get_tile_bit(tile)
    return mask


class TileSupply:
    """The tiles of one game's set that the current round has not revealed yet."""

    def __init__(self, rules: Rules) -> None:
        self.kinds_in_play = get_kinds_in_play(rules.players)
        self.initial_counts = _count_faces_in_set(self.kinds_in_play, rules.red_tiles)  # by face index
        self.remaining_counts = list(self.initial_counts)
        self.seen_copy_masks = [0] * KIND_COUNT
        self.has_red_count_error = False

    def reset_counts(self) -> None:
        self.remaining_counts = list(self.initial_counts)
        self.seen_copy_masks = [0] * KIND_COUNT

    def take_tile(self, tile: Tile) -> Violation | None:
        validate_tile(tile)
        copy: i64 = get_copy(tile)
        if copy:
            kind = get_native_kind(tile)
            seen_copies: i64 = self.seen_copy_masks[kind]
            if seen_copies >> copy & 1:
                return Violation(FindingCode.TILE_SEEN_TWICE, format_tile(tile))
            self.seen_copy_masks[kind] = seen_copies | 1 << copy
        face_index = get_face_index(tile)
        remaining_count: i64 = self.remaining_counts[face_index]
        if remaining_count:
            self.remaining_counts[face_index] = remaining_count - 1
            return None
        return self._take_exhausted_face(tile)

    def _take_exhausted_face(self, tile: Tile) -> Violation | None:
        """Take a copy of the other colour in place of `tile`, if one is left."""
        kind = get_kind(tile)
        other_colour_index = _get_colour_index(kind, not is_red(tile))
        if not has_kind_of(self.kinds_in_play, tile):
            return Violation(FindingCode.TILE_NOT_IN_SET, format_kind(kind))
        if not self.remaining_counts[other_colour_index]:
            return Violation(FindingCode.TILE_FIFTH_COPY, format_kind(kind))
        self.remaining_counts[other_colour_index] -= 1
        if self.has_red_count_error:  # a set with other red tiles is one fault, however many rounds show it
            return None
        self.has_red_count_error = True
        return Violation(
            FindingCode.TILE_RED_COUNT,
            format_tile(tile),
            Message("findings.tile:value.red_copies", count=self.initial_counts[_get_colour_index(kind, True)]),
            variant="red" if is_red(tile) else "plain",
            kind=format_kind(kind),
        )


def _get_colour_index(kind: Kind, red: bool) -> int:
    return get_face_index(make_tile(kind, red))


@lru_cache(maxsize=64)
def _count_faces_in_set(kinds: KindMask, red_tiles: tuple[str, ...]) -> list[int]:
    counts = [0] * FACE_COUNT
    for kind in list_kinds(kinds):
        counts[_get_colour_index(kind, False)] = 4
    for name in red_tiles:
        kind = get_kind(parse_tile(name))
        if counts[_get_colour_index(kind, False)]:
            counts[_get_colour_index(kind, False)] -= 1
            counts[_get_colour_index(kind, True)] += 1
    return counts
