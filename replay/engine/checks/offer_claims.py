"""The moves that a platform offered a seat, and the discards that it banned."""

from typing import Final

from replay.engine.checks.call import compute_kuikae_mask
from replay.engine.checks.claim_reporter import ClaimReporter
from replay.engine.checks.furiten import describe_kinds
from replay.engine.checks.tile import build_logged_mask
from replay.engine.legal_moves import Move
from replay.engine.offered_moves import HandMaskCache, find_attempted_move, list_choice_tiles
from replay.engine.round_replayer import RoundReplayer
from replay.engine.table import Phase, Seat
from replay.model.actions import Action
from replay.model.errors import UnreadableLogError
from replay.model.finding_codes import FindingCode
from replay.model.findings import (
    CALL,
    RIICHI,
    WIN,
    Violation,
    describe_rule,
)
from replay.model.messages import Message, Parameter
from replay.model.platform_claims import (
    BannedDiscards,
    Choices,
    Offers,
)
from replay.model.tiles import (
    NO_TILE,
    KindMask,
    Tile,
    build_kind_mask,
    format_hand,
    format_tile,
    get_kind,
    make_tile,
)

_OFFERABLE_ACTIONS: Final[dict[str, Action]] = {action: action for action in Action if action is not Action.DISCARD}


class OfferChecker:
    def __init__(self, round_replayer: RoundReplayer, reporter: ClaimReporter, mask_cache: HandMaskCache) -> None:
        self.round_replayer = round_replayer
        self.collector = round_replayer.collector
        self.table = round_replayer.table
        self.reporter = reporter
        self.mask_cache = mask_cache
        # The offers expected at the latest `Offers`, by seat, which the `Choices` after the same move reuse.
        self._expected_offers: list[list[Move]] = [[] for _ in self.table.seats]
        self._offers_move_count = -1
        self._offers_phase: Phase = Phase.DEALT

    def _count_moves(self) -> int:
        """Return a number that, with the phase, identifies the table's state within the round."""
        table = self.table
        return table.discard_count + len(table.declared_tiles) - table.tiles_left

    def check_offers(self, claim: Offers) -> None:
        table = self.table
        if len(claim.actions) != table.player_count:
            message = Message("replayer:wrong_offer_count", count=len(claim.actions), player_count=table.player_count)
            raise UnreadableLogError(message)
        self._offers_move_count, self._offers_phase = self._count_moves(), table.phase
        check_counts = self.collector.check_counts
        check_counts[WIN] += 1
        check_counts[CALL] += 1
        if table.phase is Phase.DREW:
            check_counts[RIICHI] += 1
        for seat in table.seats:
            expected_moves = self._expected_offers[seat.index] = self.mask_cache.list_expected_offers(seat)
            logged_actions = claim.actions[seat.index]
            for move in expected_moves:
                if move.action not in logged_actions:
                    self._report_offer(seat, move.action, False)
            for action in logged_actions:
                if not _has_action(expected_moves, action):
                    self._report_offer(seat, _parse_action(action), True)

    def _report_offer(self, seat: Seat, action: Action, was_offered: bool) -> None:
        """Report an illegal move that was offered, or a legal one that was not."""
        table = self.table
        table.add_situation("offer.disputed")
        evidence: tuple[int, ...] = ()
        if seat is table.current_seat:
            tile, variant = table.drawn_tile, "" if table.drawn_tile == NO_TILE else "after_draw"
        elif table.has_offered_tile():
            tile, variant, evidence = table.offered.tile, "on_tile", (table.offered.event_index,)
        else:
            tile, variant = NO_TILE, ""
        offer, no_offer = Message("actions:action", action=action), Message("findings:no_action", action=action)
        violation = Violation(
            _get_offer_code(action, was_offered),
            offer if was_offered else no_offer,
            no_offer if was_offered else offer,
            evidence,
            variant,
            tile=None if tile == NO_TILE else format_tile(tile),
            hand=format_hand(seat.hand),
            reason=self._describe_rejection(seat, action) if was_offered else None,
        )
        self.reporter.report_once(violation, seat.index)

    def _describe_rejection(self, seat: Seat, action: Action) -> Message:
        move = find_attempted_move(self.table, seat, action)
        if move is None or move.violation is None:
            return Message("findings.shared:move_impossible", hand=format_hand(seat.hand))
        code = move.violation.code
        return Message("findings.shared:move_illegal", code=code, rule=describe_rule(code))

    def check_choices(self, claim: Choices) -> None:
        seat = self.round_replayer.get_seat(claim.seat)
        action = _parse_action(claim.action)
        is_cached = self._offers_move_count == self._count_moves() and self._offers_phase is self.table.phase
        moves = self._expected_offers[seat.index] if is_cached else self.mask_cache.list_expected_offers(seat)
        expected = [tuple(list_choice_tiles(move)) for move in moves if move.action is action]
        if not expected:
            return  # the offer itself is the violation
        is_riichi = action is Action.RIICHI
        self.collector.check_counts[RIICHI if is_riichi else CALL] += 1
        if {_get_choice_key(tiles) for tiles in claim.tiles} != {_get_choice_key(tiles) for tiles in expected}:
            self.table.add_situation("offer.disputed")
            violation = Violation(
                FindingCode.RIICHI_CHOICES if is_riichi else FindingCode.CALL_CHOICES,
                _describe_choices(list(claim.tiles)),
                _describe_choices(expected),
                action=action,
            )
            self.reporter.report_once(violation, seat.index)

    def check_banned_discards(self, claim: BannedDiscards) -> None:
        table, seat = self.table, self.round_replayer.get_seat(claim.seat)
        self.collector.check_counts[CALL] += 1
        has_called = seat is table.current_seat and table.phase is Phase.CALLED
        hand_mask = build_kind_mask(seat.hand)  # a ban on a tile that the seat does not hold has no effect
        logged_mask = build_logged_mask(claim.tiles) & hand_mask
        expected_mask = compute_kuikae_mask(seat.melds[-1], table.rules.kuikae) & hand_mask if has_called else 0
        if logged_mask != expected_mask:
            table.add_situation("offer.disputed")
            logged, expected = describe_kinds(logged_mask), describe_kinds(expected_mask)
            self.reporter.report_once(Violation(FindingCode.CALL_BANNED_DISCARDS, logged, expected), seat.index)


def _parse_action(name: str) -> Action:
    action = _OFFERABLE_ACTIONS.get(name)
    if action is None:
        raise UnreadableLogError(Message("replayer:invalid_action", text=repr(name[:40])))
    return action


def _get_offer_code(action: Action, was_offered: bool) -> FindingCode:
    if action is Action.RON or action is Action.TSUMO:
        return FindingCode.WIN_WRONGLY_OFFERED if was_offered else FindingCode.WIN_WITHHELD
    if action is Action.RIICHI:
        return FindingCode.RIICHI_WRONGLY_OFFERED if was_offered else FindingCode.RIICHI_WITHHELD
    if action is Action.NINE_TERMINALS:
        return FindingCode.DRAW_WRONGLY_OFFERED if was_offered else FindingCode.DRAW_WITHHELD
    return FindingCode.CALL_WRONGLY_OFFERED if was_offered else FindingCode.CALL_WITHHELD


def _has_action(moves: list[Move], action: str) -> bool:
    for move in moves:
        if move.action == action:
            return True
    return False


def _get_choice_key(tiles: tuple[Tile, ...]) -> tuple[KindMask, int]:
    """Two choices are the same if they have the same kinds and size, in any order and colour."""
    return build_logged_mask(tiles), len(tiles)


def _describe_choices(choices: list[tuple[Tile, ...]]) -> Parameter:
    names = {format_hand([make_tile(get_kind(tile)) for tile in tiles]) for tiles in choices}
    return sorted(names) or Message("findings:no_tiles")
