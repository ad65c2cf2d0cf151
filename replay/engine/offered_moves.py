"""The moves that a platform should offer a seat.

`legal_moves` decides what is legal. The bit masks here only avoid calling it for a hand that lacks the tiles.
"""

from typing import Final

from mypy_extensions import i64

from replay.engine.checks.riichi import check_riichi, check_riichi_discard
from replay.engine.legal_moves import Move, filter_legal_moves, list_call_moves, list_riichi_moves, list_win_moves
from replay.engine.table import Phase, Seat, Table
from replay.model.actions import Action
from replay.model.melds import MeldType, list_hand_tiles, takes_discard
from replay.model.tiles import (
    NORTH,
    ORPHANS,
    KindMask,
    Tile,
    copy_without_tile,
    count_kinds,
    get_kind_bit,
    get_native_kind,
    get_tile_bit,
    has_kind_of,
)
from replay.scoring.waits import find_waits

_RUN_STARTS: Final = 0x7F | 0x7F << 9 | 0x7F << 18  # 1 to 7 of each suit
_NO_MOVES: Final[list[Move]] = []  # shared, so never modified


class HandMasks:
    """The waits of a hand that is one tile short, and the kinds that it holds at least one to four times."""

    def __init__(self, hand: list[Tile], discard_count: int) -> None:
        self.discard_count = discard_count  # the length of the seat's river for which the masks are valid
        self.waits = find_waits(hand)
        singles = pairs = triplets = quads = i64(0)
        for tile in hand:
            kind_bit = 1 << get_native_kind(tile)
            quads |= triplets & kind_bit
            triplets |= pairs & kind_bit
            pairs |= singles & kind_bit
            singles |= kind_bit
        self.singles: KindMask = singles
        self.pairs: KindMask = pairs
        self.triplets: KindMask = triplets
        self.quads: KindMask = quads


class HandMaskCache:
    """The masks of each seat in one round, computed once between two of its discards."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._masks_by_seat = [HandMasks([], -1)] * table.player_count

    def get_masks(self, seat: Seat) -> HandMasks:
        """`seat` must be waiting for its turn or have just drawn. The drawn tile is left out."""
        table = self.table
        has_drawn = seat is table.current_seat and table.phase is Phase.DREW
        if has_drawn and table.replaced_meld_type is not None:  # the hand has changed without a discard
            return HandMasks(copy_without_tile(seat.hand, table.drawn_tile), -1)
        masks = self._masks_by_seat[seat.index]
        if masks.discard_count != len(seat.river):
            hand = copy_without_tile(seat.hand, table.drawn_tile) if has_drawn else seat.hand
            masks = self._masks_by_seat[seat.index] = HandMasks(hand, len(seat.river))
        return masks

    def list_expected_offers(self, seat: Seat) -> list[Move]:
        """Return the seat's legal moves other than plain discards."""
        table = self.table
        if seat is table.current_seat:
            return self._list_own_turn_moves(seat) if table.phase is Phase.DREW else _NO_MOVES
        if not table.has_offered_tile():
            return _NO_MOVES
        masks = self.get_masks(seat)
        kind_bit = get_tile_bit(table.offered.tile)
        moves = filter_legal_moves(list_win_moves(table, seat)) if masks.waits & kind_bit else _NO_MOVES
        if table.phase is Phase.DISCARDED and (
            masks.pairs & kind_bit
            or (seat is table.get_seat_to_draw() and _find_kinds_in_runs(masks.singles | kind_bit) & kind_bit)
        ):
            moves = moves + filter_legal_moves(list_call_moves(table, seat))
        return moves

    def _list_own_turn_moves(self, seat: Seat) -> list[Move]:
        table = self.table
        masks = self.get_masks(seat)
        drawn_bit = get_tile_bit(table.drawn_tile)
        hand_mask = masks.singles | drawn_bit
        moves = _NO_MOVES
        if masks.waits & drawn_bit or (not seat.river and count_kinds(hand_mask & ORPHANS) >= 9):
            moves = filter_legal_moves(list_win_moves(table, seat))
        if (
            masks.quads
            or masks.triplets & drawn_bit
            or _can_add_to_pon(seat, hand_mask)
            or (table.player_count == 3 and hand_mask & get_kind_bit(NORTH))
        ):
            moves = moves + filter_legal_moves(list_call_moves(table, seat))
        if not seat.is_open and not seat.riichi and _is_tenpai_possible(masks, drawn_bit):
            moves = moves + self._list_riichi_moves(seat)
        return moves

    def _list_riichi_moves(self, seat: Seat) -> list[Move]:
        table = self.table
        moves: list[Move] = []
        tried_mask = 0
        for tile in seat.hand:
            is_tenpai = not has_kind_of(tried_mask, tile) and find_waits(copy_without_tile(seat.hand, tile)) != 0
            if is_tenpai and (check_riichi(table, seat) or check_riichi_discard(table, seat, tile)) is None:
                moves.append(Move(Action.RIICHI, None, tile))
            tried_mask |= get_tile_bit(tile)
        return moves


def find_attempted_move(table: Table, seat: Seat, action: Action) -> Move | None:
    """Return a candidate move for `action`, legal or not. Return None if the hand or the phase allows no attempt."""
    for move in list_win_moves(table, seat) + list_call_moves(table, seat) + list_riichi_moves(table, seat):
        if move.action is action:
            return move
    return None


def list_choice_tiles(move: Move) -> list[Tile]:
    """Return the tiles that distinguish `move` from the others with its action, as `Choices` lists them."""
    meld = move.meld
    if meld is None:
        return [move.tile]
    return list_hand_tiles(meld) if takes_discard(meld.type) else [meld.tiles[0]]


def _find_kinds_in_runs(hand_mask: KindMask) -> KindMask:
    run_starts = hand_mask & hand_mask >> 1 & hand_mask >> 2 & _RUN_STARTS
    return run_starts | run_starts << 1 | run_starts << 2


def _can_add_to_pon(seat: Seat, hand_mask: KindMask) -> bool:
    for meld in seat.melds:
        if meld.type is MeldType.PON and has_kind_of(hand_mask, meld.tiles[0]):
            return True
    return False


def _is_tenpai_possible(masks: HandMasks, drawn_bit: KindMask) -> bool:
    """Return False only if no discard leaves the hand tenpai.

    A regular hand that can be tenpai has at most five tiles outside its complete sets: a pair, two tiles of an
    incomplete set, and the discard.
    """
    singles = masks.singles | drawn_bit
    pairs = masks.pairs | masks.singles & drawn_bit
    triplets = masks.triplets | masks.pairs & drawn_bit
    unmatched = singles & ~triplets & ~_find_kinds_in_runs(singles)
    unmatched_count = count_kinds(unmatched)
    if unmatched_count <= 4 and unmatched_count + count_kinds(unmatched & pairs) <= 5:
        return True
    return count_kinds(pairs) >= 6 or count_kinds(singles & ORPHANS) >= 12
