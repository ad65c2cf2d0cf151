"""Rounds that end without a win: aborts, the exhaustive draw, tenpai and nagashi."""

from typing import Final

from replay.engine.checks.tile import validate_tile
from replay.engine.checks.win import check_win, describe_hand_pair
from replay.engine.finding_collector import FindingCollector
from replay.engine.round_transition import repeats_after_draw
from replay.engine.table import Phase, Seat, Table
from replay.model.actions import Action
from replay.model.errors import UnreadableLogError
from replay.model.events import ABORTS, Outcome, Ryuukyoku
from replay.model.finding_codes import FindingCode
from replay.model.findings import DRAW, Violation
from replay.model.melds import describe_hand, is_kan
from replay.model.messages import Message
from replay.model.rule_choices import NagashiRule, TripleRonRule
from replay.model.tiles import (
    ORPHANS,
    WINDS,
    KindMask,
    Tile,
    build_kind_mask,
    copy_without_tile,
    count_kinds,
    format_hand,
    format_kind_mask,
)
from replay.model.winds import NO_SEAT, SeatIndex
from replay.scoring.payments import compute_noten_deltas
from replay.scoring.waits import find_tenpai_waits

_MIN_ORPHAN_KINDS: Final = 9
_DRAW_REASONS: Final = [Outcome.EXHAUSTIVE, Outcome.NAGASHI, *ABORTS]


def validate_draw_event(table: Table, draw: Ryuukyoku) -> None:
    if draw.reason is not None and draw.reason not in _DRAW_REASONS:
        raise UnreadableLogError(Message("round_end:invalid_draw_reason", reason=repr(draw.reason[:40])))
    for seat_values in (draw.tenpai, draw.hands):
        if seat_values is not None and len(seat_values) != table.player_count:
            message = Message("round_end:hand_count", count=len(seat_values), player_count=table.player_count)
            raise UnreadableLogError(message)
    for hand in draw.hands or ():
        for tile in hand or ():
            validate_tile(tile)


def update_pending_aborts(table: Table) -> None:
    """After a discard, record the aborts that follow unless it is won on."""
    rules = table.rules
    if table.discard_count == 4 and _is_four_winds(table):
        _record_abort_condition(table, Outcome.FOUR_WINDS, rules.four_winds)
    if table.offered.riichi and len([seat for seat in table.seats if seat.riichi]) == 4:
        _record_abort_condition(table, Outcome.FOUR_RIICHI, rules.four_riichi)
    if table.kan_count == 4 and "draw.four_kans" not in table.situations and _count_seats_with_kan(table) > 1:
        _record_abort_condition(table, Outcome.FOUR_KANS, rules.four_kans)
        if table.offered.riichi:
            table.add_situation("riichi.on_fourth_kan")


def check_pending_abort(table: Table) -> Violation | None:
    """Return why play may not continue after the latest discard, or None if it may."""
    if not table.pending_aborts:
        return None
    logged, expected = Message("findings.draw:value.play_continued"), _describe_reason(table.pending_aborts[0])
    return Violation(FindingCode.DRAW_ABORT_MISSED, logged, expected, variant="play_continued")


def check_triple_ron_abort(table: Table, winner_count: int) -> Violation | None:
    """Return a violation if the log pays three winners where the rules abort the round."""
    if winner_count == 3 and table.rules.triple_ron is TripleRonRule.ABORT and table.rules.double_ron:
        logged, expected = Message("findings.draw:value.all_paid"), _describe_reason(Outcome.TRIPLE_RON)
        return Violation(FindingCode.DRAW_ABORT_MISSED, logged, expected, variant="all_paid")
    return None


def check_nine_terminals(table: Table, seat: Seat) -> Violation | None:
    if not table.rules.nine_terminals:
        return Violation(FindingCode.DRAW_NOT_IN_RULES, _describe_reason(Outcome.NINE_TERMINALS))
    if seat.is_dead:
        logged = Message("actions:action", action=Action.NINE_TERMINALS)
        return Violation(FindingCode.CALL_DEAD_HAND, logged, variant="nine_terminals")
    if seat is not table.current_seat or table.phase is not Phase.DREW or not table.is_first_turn(seat):
        return Violation(FindingCode.DRAW_NINE_TERMINALS_TOO_LATE)
    kind_count = count_kinds(build_kind_mask(seat.hand) & ORPHANS)
    if kind_count < _MIN_ORPHAN_KINDS:
        return Violation(FindingCode.DRAW_TOO_FEW_TERMINALS, kind_count, _MIN_ORPHAN_KINDS, hand=format_hand(seat.hand))
    return None


def infer_draw_reason(table: Table) -> Outcome:
    """Return the reason for a draw at this point, for a log that gives none."""
    if table.phase is Phase.DREW and table.is_first_turn(table.current_seat):
        return Outcome.NINE_TERMINALS
    if table.rules.triple_ron is TripleRonRule.ABORT and _count_ron_candidates(table) == 3:
        return Outcome.TRIPLE_RON
    if table.pending_aborts:
        return table.pending_aborts[0]
    if table.rules.nagashi is not NagashiRule.OFF and table.tiles_left == 0 and _list_nagashi_seats(table):
        return Outcome.NAGASHI
    return Outcome.EXHAUSTIVE


def check_draw_reason(table: Table, reason: Outcome) -> Violation | None:
    """Return why the round may not end now for `reason`, which is any reason except nine terminals."""
    if reason is Outcome.TRIPLE_RON:
        if table.rules.triple_ron is not TripleRonRule.ABORT:
            return Violation(FindingCode.DRAW_NOT_IN_RULES, _describe_reason(reason))
        candidate_count = _count_ron_candidates(table)
        return None if candidate_count == 3 else Violation(FindingCode.DRAW_NOT_TRIPLE_RON, 3, candidate_count)
    if reason is Outcome.EXHAUSTIVE or reason is Outcome.NAGASHI:
        if table.pending_aborts:
            logged, expected = Message("findings.draw:value.exhaustive_draw"), _describe_reason(table.pending_aborts[0])
            return Violation(FindingCode.DRAW_ABORT_MISSED, logged, expected, variant="exhaustive_draw")
        if table.tiles_left or table.phase is not Phase.DISCARDED:
            return Violation(FindingCode.DRAW_TOO_EARLY, table.tiles_left, 0)
        return None
    if reason in table.pending_aborts:
        return None
    is_condition_met = table.phase is Phase.DISCARDED and f"draw.{reason}" in table.situations
    code = FindingCode.DRAW_NOT_IN_RULES if is_condition_met else FindingCode.DRAW_ABORT_NOT_DUE
    return Violation(code, _describe_reason(reason))


def check_stated_draw(table: Table, reason: Outcome) -> Violation | None:
    """As `check_draw_reason`, for a round without tiles."""
    rules = table.rules
    is_in_rules = {
        Outcome.NAGASHI: rules.nagashi is not NagashiRule.OFF,
        Outcome.NINE_TERMINALS: rules.nine_terminals,
        Outcome.FOUR_WINDS: rules.four_winds and rules.players == 4,
        Outcome.FOUR_RIICHI: rules.four_riichi,
        Outcome.FOUR_KANS: rules.four_kans,
        Outcome.TRIPLE_RON: rules.triple_ron is TripleRonRule.ABORT and rules.players == 4,
    }
    if not is_in_rules.get(reason, True):
        return Violation(FindingCode.DRAW_NOT_IN_RULES, _describe_reason(reason))
    if reason is Outcome.FOUR_RIICHI and len([seat for seat in table.seats if seat.riichi]) < 4:
        return Violation(FindingCode.DRAW_ABORT_NOT_DUE, _describe_reason(reason))
    return None


def check_revealed_hands(collector: FindingCollector, table: Table, draw: Ryuukyoku, reason: Outcome) -> None:
    for seat_index, logged_hand in enumerate(draw.hands or ()):
        if logged_hand is None:
            continue
        tiles = list(logged_hand)
        # The winners of a triple ron may show their hands with the winning tile.
        if reason is Outcome.TRIPLE_RON and len(tiles) % 3 == 2 and table.offered.tile in tiles:
            tiles = copy_without_tile(tiles, table.offered.tile)
        collector.record_check(DRAW, _check_revealed_hand(table.seats[seat_index], tiles), seat_index)


def find_waits_at_draw(table: Table, seat: Seat) -> KindMask:
    return 0 if seat.is_dead else find_tenpai_waits(seat.hand, seat.melds, table.rules.fifth_tile_wait)


def infer_declared_tenpai(table: Table, logged_deltas: tuple[int, ...]) -> list[bool] | None:
    """Return who declared tenpai according to the noten payments, or None if `logged_deltas` are no such payments."""
    declared = [delta > 0 for delta in logged_deltas]
    is_valid = len(declared) == table.player_count and list(logged_deltas) == compute_noten_deltas(
        declared, table.rules
    )
    return declared if is_valid else None


def check_tenpai_claim(table: Table, seat: Seat, is_declared: bool, wait_mask: KindMask) -> Violation | None:
    if is_declared == (wait_mask != 0) or (wait_mask and _can_conceal_tenpai(table, seat)):
        return None
    tenpai, noten = Message("findings.draw:value.tenpai"), Message("findings.draw:value.noten")
    hand = describe_hand(seat.hand, seat.melds)
    if is_declared:
        return Violation(FindingCode.DRAW_FALSE_TENPAI, tenpai, noten, hand=hand)
    code = FindingCode.DRAW_RIICHI_NOT_SHOWN if seat.riichi else FindingCode.DRAW_FALSE_NOTEN
    return Violation(code, noten, tenpai, hand=hand, waits=format_kind_mask(wait_mask))


def check_nagashi(collector: FindingCollector, table: Table, logged_reason: Outcome) -> list[SeatIndex]:
    """Check that an exhaustive draw is logged as nagashi exactly when it is one. Return the seats to be paid for it."""
    qualifying_seats = _list_nagashi_seats(table)
    if qualifying_seats:
        table.add_situation("draw.nagashi")
    paid_seats = [] if table.rules.nagashi is NagashiRule.OFF else qualifying_seats
    expected_reason = Outcome.NAGASHI if paid_seats else Outcome.EXHAUSTIVE
    if logged_reason is not expected_reason:
        if paid_seats:
            code = FindingCode.DRAW_NAGASHI_MISSED
        else:
            code = FindingCode.DRAW_NOT_IN_RULES if qualifying_seats else FindingCode.DRAW_NOT_NAGASHI
        violation = Violation(code, _describe_reason(logged_reason), _describe_reason(expected_reason))
        collector.report_violation(violation, paid_seats[0] if paid_seats else NO_SEAT)
    return paid_seats


def _can_conceal_tenpai(table: Table, seat: Seat) -> bool:
    """Without noten payments, a hand that is not in riichi must be shown only if it decides the dealer's repeat."""
    rules = table.rules
    if seat.riichi:
        return False
    decides_repeat = seat.wind == 0 and repeats_after_draw(True, rules) != repeats_after_draw(False, rules)
    return rules.declare_noten or (rules.noten_total == 0 and not decides_repeat)


def _describe_reason(reason: Outcome) -> Message:
    return Message("findings.draw:value.reason", reason=reason)


def _check_revealed_hand(seat: Seat, logged_tiles: list[Tile]) -> Violation | None:
    if sorted(logged_tiles) == sorted(seat.hand):
        return None
    logged, expected = describe_hand_pair(logged_tiles, seat.hand)
    return Violation(FindingCode.DRAW_HAND_NOT_HELD, logged, expected)


def _record_abort_condition(table: Table, reason: Outcome, is_in_rules: bool) -> None:
    table.add_situation(f"draw.{reason}")
    if is_in_rules:
        table.pending_aborts.append(reason)


def _is_four_winds(table: Table) -> bool:
    discarded_mask = table.current_seat.discarded_mask
    if table.player_count != 4 or not table.is_uninterrupted or not discarded_mask & WINDS:
        return False
    return all(seat.discarded_mask == discarded_mask for seat in table.seats)


def _count_seats_with_kan(table: Table) -> int:
    return len([seat for seat in table.seats if any(is_kan(meld) for meld in seat.melds)])


def _count_ron_candidates(table: Table) -> int:
    """Return the number of seats that may win on the offered tile."""
    if not table.has_offered_tile():
        return 0
    return len([seat for seat in table.seats if seat is not table.current_seat and check_win(table, seat) is None])


def _list_nagashi_seats(table: Table) -> list[SeatIndex]:
    """Return the seats that meet the conditions of nagashi, in turn order from the dealer."""
    seats = [seat for seat in table.seats if not seat.discarded_mask & ~ORPHANS and _is_nagashi_eligible(table, seat)]
    return [seat.index for seat in sorted(seats, key=lambda seat: seat.wind)]


def _is_nagashi_eligible(table: Table, seat: Seat) -> bool:
    if seat.is_dead or not seat.river or (seat.is_open and not table.rules.nagashi_after_calling):
        return False
    return not any(discard.is_called for discard in seat.river)
