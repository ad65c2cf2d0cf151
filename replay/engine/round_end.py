"""Resolves the end of a round: it runs the checks for the logged wins, draw or chombo in order, then the payments."""

from itertools import product

from replay.engine.checks.dora import check_listed_indicators, check_ura_count, make_ura_mismatch_violation
from replay.engine.checks.draw import (
    check_draw_reason,
    check_nagashi,
    check_nine_terminals,
    check_revealed_hands,
    check_tenpai_claim,
    find_waits_at_draw,
    infer_declared_tenpai,
    infer_draw_reason,
    validate_draw_event,
)
from replay.engine.checks.multiple_ron import check_multiple_ron
from replay.engine.checks.rulings import Penalty, downgrade_penalised_fouls
from replay.engine.checks.score import check_value_claims
from replay.engine.checks.settlement import (
    apply_combined_payments,
    apply_win_payments,
    assign_counters,
    settle_nagashi,
    settle_win,
)
from replay.engine.checks.tile import validate_tile
from replay.engine.checks.win import (
    build_winning_hand,
    check_logged_hand,
    check_scored_win,
    check_win,
    check_win_preconditions,
)
from replay.engine.round_replayer import RoundReplayer, validate_seat
from replay.engine.score_tracker import ScoreTracker
from replay.engine.sheet_round import SheetRoundReplayer
from replay.engine.situation_tags import tag_score, tag_tenpai, tag_win
from replay.engine.suppression import DependentCheck
from replay.engine.table import Seat
from replay.model.actions import MoveType
from replay.model.check_coverage import SkipReason
from replay.model.events import ABORTS, Chombo, Event, Outcome, Payment, Ryuukyoku, Win
from replay.model.finding_codes import FindingCode
from replay.model.findings import DORA, DRAW, FURITEN, RIICHI, WIN, Violation
from replay.model.game import IndicatorTiming
from replay.model.hand_value import HandScore, WinningHand
from replay.model.results import WinResult
from replay.model.rule_choices import ChomboRule
from replay.model.rules import RIICHI_STICK_POINTS
from replay.model.tiles import Tile
from replay.model.winds import NO_SEAT, SeatIndex
from replay.scoring.deltas import sum_deltas
from replay.scoring.evaluation import evaluate_hand
from replay.scoring.payments import PaymentContext, compute_chombo_deltas, compute_noten_deltas


class RoundEndEvents:
    """The events that end a round. They are checked together, because the winners of a multiple ron share a table."""

    def __init__(self) -> None:
        self.wins: list[tuple[int, Win]] = []  # each with its event index
        self.draw: Ryuukyoku | None = None
        self.draw_index = -1
        self.offenders: list[SeatIndex] = []
        self.chombo_index = -1
        self.payments: list[tuple[int, Payment]] = []  # each with its event index

    def add_event(self, index: int, event: Event) -> bool:
        """Return False, and do not add `event`, if it cannot follow the earlier events."""
        if isinstance(event, Payment):
            self.payments.append((index, event))
        elif isinstance(event, Chombo):
            if event.seat in self.offenders:
                return False
            self.offenders.append(event.seat)
            self.chombo_index = index
        elif self.draw is not None or self.offenders:
            return False
        elif isinstance(event, Win):
            self.wins.append((index, event))
        elif isinstance(event, Ryuukyoku) and not self.wins:
            self.draw = event
            self.draw_index = index
        else:
            return False
        return True


def resolve_round_end(
    replayer: RoundReplayer, events: RoundEndEvents, chip_tracker: ScoreTracker, penalties: list[int]
) -> None:
    """Fill in `replayer.result` and update the scores. A chombo deduction is added to `penalties`."""
    collector, result = replayer.collector, replayer.result
    if not replayer.is_aborted and events.wins:
        if isinstance(replayer, SheetRoundReplayer):
            replayer.resolve_wins(events.wins, events.payments)
        else:
            _resolve_wins(replayer, events.wins)
    elif not replayer.is_aborted and events.draw is not None:
        collector.event_index = events.draw_index
        if isinstance(replayer, SheetRoundReplayer):
            replayer.resolve_draw(events.draw, events.payments)
        else:
            _resolve_draw(replayer, events.draw, events.payments[0][1].deltas if events.payments else None)
    if events.offenders and not collector.is_suppressed(DependentCheck.CHOMBO):
        _resolve_chombo(replayer, events, chip_tracker, penalties)
    elif replayer.is_aborted:
        result.outcome = Outcome.GIVEN_UP
        result.deltas = None
        replayer.score_tracker.is_known = chip_tracker.is_known = False
    elif result.wins:
        known_deltas = [win.deltas for win in result.wins if win.deltas is not None]
        is_known = len(known_deltas) == len(result.wins)
        result.deltas = sum_deltas(known_deltas, replayer.table.player_count) if is_known else None
        apply_win_payments(replayer, events.payments, chip_tracker)
    elif result.deltas is not None:
        apply_combined_payments(replayer, events.payments, result.deltas, chip_tracker)
    if isinstance(replayer, SheetRoundReplayer):
        replayer.conclude_payments(events.payments)


def withdraw_claim(replayer: RoundReplayer, events: RoundEndEvents, seat: Seat) -> RoundEndEvents | None:
    """Check and remove the win or nine terminals of `seat`, whose hand is dead. Return None if nothing remains."""
    table, draw = replayer.table, events.draw
    if draw is not None and draw.reason == Outcome.NINE_TERMINALS and draw.seat in (None, seat.index):
        replayer.collector.record_check(DRAW, check_nine_terminals(table, seat), seat.index)
        events.draw = None
    elif any(win.seat == seat.index for _, win in events.wins):
        replayer.collector.record_check(WIN, check_win(table, seat), seat.index)
        events.wins = [(index, win) for index, win in events.wins if win.seat != seat.index]
    return events if events.wins or events.offenders or events.draw is not None else None


# Wins


def _resolve_wins(replayer: RoundReplayer, claims: list[tuple[int, Win]]) -> None:
    table, collector, result = replayer.table, replayer.collector, replayer.result
    revealed_ura: list[Tile] = []
    evaluated_wins: list[tuple[WinResult, list[HandScore]]] = []
    for event_index, claim in claims:
        collector.event_index = event_index
        seat = replayer.get_seat(claim.seat)
        _validate_win_event(replayer, claim)
        violation = check_win_preconditions(table, seat, claim, result.wins)
        if violation is not None:
            replayer.abort_round(violation, claim.seat)
            return
        if not result.wins:
            replayer.check_indicators_at_end(MoveType.WIN)
            _check_no_deposit(replayer)
        win = WinResult(claim, event_index, build_winning_hand(table, seat))
        result.wins.append(win)
        evaluated_wins.append((win, _evaluate_win(replayer, seat, win, revealed_ura)))
        if replayer.is_aborted:
            return
    result.outcome = Outcome.TSUMO if claims[0][1].seat == table.current_seat.index else Outcome.RON
    check_multiple_ron(collector, table, result.wins)
    assign_counters(replayer, claims)
    for win, possible_scores in evaluated_wins:
        if possible_scores:
            settle_win(collector, table, win, possible_scores)


def _validate_win_event(replayer: RoundReplayer, claim: Win) -> None:
    for tiles in (claim.hand, claim.indicators, claim.ura, None if claim.tile is None else (claim.tile,)):
        for tile in tiles or ():
            validate_tile(tile)
    for meld in claim.melds or ():
        replayer.validate_meld(meld)
    validate_seat(claim.source, replayer.table.player_count)
    if claim.liable is not None and claim.liable != NO_SEAT:
        validate_seat(claim.liable, replayer.table.player_count)


def _check_no_deposit(replayer: RoundReplayer) -> None:
    """A riichi costs no stick if its declaring discard is won on."""
    table = replayer.table
    if table.offered.riichi and table.has_offered_tile():
        table.add_situation("riichi.ronned")
        if replayer.deposit_event_index >= 0:
            _reject_deposit(replayer, FindingCode.RIICHI_DEPOSIT_ON_RON)
        else:
            replayer.collector.record_check(RIICHI, None)


def _reject_deposit(replayer: RoundReplayer, code: FindingCode) -> None:
    violation = Violation(code, evidence=(replayer.deposit_event_index,))
    replayer.collector.record_check(RIICHI, violation, replayer.table.current_seat.index)
    replayer.refund_deposit()


def _evaluate_win(replayer: RoundReplayer, seat: Seat, win: WinResult, revealed_ura: list[Tile]) -> list[HandScore]:
    """Return the hand's possible scores: one, or several if the log hides an indicator, or none without a yaku."""
    table, collector, claim, hand = replayer.table, replayer.collector, win.claim, win.hand
    collector.record_check(WIN, check_logged_hand(table, seat, hand, claim), claim.seat)
    hidden_dora_count = _read_indicators(replayer, hand, claim)
    hidden_ura_count = _read_ura(replayer, hand, claim, revealed_ura)
    scores = evaluate_hand(hand, table.rules)
    collector.record_check(WIN, check_scored_win(table, seat, hand, scores), claim.seat)
    if not hand.tsumo:
        collector.check_counts[FURITEN] += 1
    tag_win(table, hand)
    if not scores or not scores[0].yaku:
        return []
    tag_score(table, scores)
    return check_value_claims(collector, win, scores, hidden_dora_count, hidden_ura_count, table.rules)


def _read_indicators(replayer: RoundReplayer, hand: WinningHand, claim: Win) -> int:
    """Check the indicators that `claim` lists. Return the number of active indicators that remain unknown."""
    table, collector = replayer.table, replayer.collector
    if claim.indicators is not None and not collector.is_suppressed(DependentCheck.LISTED_INDICATORS):
        is_only_listed_here = replayer.header.indicator_timing == IndicatorTiming.DROPPED
        if is_only_listed_here and len(table.indicators) < len(claim.indicators):
            for tile in claim.indicators[len(table.indicators) :]:
                replayer.replay_indicator(tile)
            hand.indicators = table.indicators[: table.active_indicator_count]
        collector.record_check(DORA, check_listed_indicators(table, claim.indicators), claim.seat)
    return table.active_indicator_count - len(hand.indicators)


def _read_ura(replayer: RoundReplayer, hand: WinningHand, claim: Win, revealed_ura: list[Tile]) -> int:
    """Check the ura of `claim`, and set `hand.ura`. Return the number of ura indicators that remain unknown.

    `revealed_ura` holds those that earlier winners on the same tile showed, and is extended with any new ones.
    """
    table, collector = replayer.table, replayer.collector
    if claim.ura is not None and not collector.is_suppressed(DependentCheck.URA_INDICATORS):
        collector.record_check(DORA, check_ura_count(table, claim.ura, hand.riichi), claim.seat)
    if not hand.riichi:
        return 0
    logged_ura = claim.ura or ()
    for index, tile in enumerate(logged_ura):
        if index == len(revealed_ura):
            replayer.wall_checker.check_ura(index, tile)
            replayer.reveal_tile(tile, NO_SEAT)
            revealed_ura.append(tile)
        elif tile != revealed_ura[index]:
            collector.report_violation(make_ura_mismatch_violation(logged_ura, revealed_ura), claim.seat)
            break
    expected_count = table.indicator_schedule.count_expected_ura()
    wall = replayer.wall_checker.wall
    if wall is None or len(revealed_ura) >= expected_count:
        hand.ura = revealed_ura[:expected_count]
    else:
        hand.ura = [wall.get_ura(index) for index in range(expected_count)]
    return expected_count - len(hand.ura)


# Draws


def _resolve_draw(replayer: RoundReplayer, draw: Ryuukyoku, logged_deltas: tuple[int, ...] | None) -> None:
    table, collector, result = replayer.table, replayer.collector, replayer.result
    validate_draw_event(table, draw)
    reason = result.outcome = infer_draw_reason(table) if draw.reason is None else Outcome(draw.reason)
    declarer = NO_SEAT
    if reason is Outcome.NINE_TERMINALS:
        declarer = table.current_seat.index if draw.seat is None else draw.seat
        violation = check_nine_terminals(table, replayer.get_seat(declarer))
    else:
        violation = check_draw_reason(table, reason)
    table.add_situation(f"draw.{reason}")
    if not collector.record_check(DRAW, violation, declarer) and collector.is_suppressed(DependentCheck.TENPAI):
        replayer.is_aborted = True
        return
    replayer.check_indicators_at_end(MoveType.RYUUKYOKU)
    _settle_last_discard(replayer, reason)
    replayer.check_counters(draw.honba, draw.sticks)
    check_revealed_hands(collector, table, draw, reason)
    if reason in ABORTS:
        result.deltas = [0] * table.player_count
        return
    tenpai = result.tenpai = _resolve_tenpai(replayer, draw, logged_deltas)
    result.nagashi = check_nagashi(collector, table, reason)
    result.outcome = Outcome.NAGASHI if result.nagashi else Outcome.EXHAUSTIVE
    result.deltas = (
        settle_nagashi(table, result.nagashi) if result.nagashi else compute_noten_deltas(tenpai, table.rules)
    )


def _settle_last_discard(replayer: RoundReplayer, reason: Outcome) -> None:
    """Pay or reject the deposit of a riichi that was declared with the last discard."""
    if reason is Outcome.TRIPLE_RON:
        if replayer.deposit_event_index >= 0:
            _reject_deposit(replayer, FindingCode.RIICHI_DEPOSIT_ON_RON)
    elif reason is Outcome.FOUR_KANS and not replayer.table.rules.four_kans_deposit:
        if replayer.deposit_event_index >= 0:
            _reject_deposit(replayer, FindingCode.RIICHI_DEPOSIT_NOT_DUE)
    else:
        # Converters omit a deposit that comes just before an abort, although the scores include it.
        replayer.settle_offer(requires_logged_deposit=reason not in ABORTS)


def _resolve_tenpai(replayer: RoundReplayer, draw: Ryuukyoku, logged_deltas: tuple[int, ...] | None) -> list[bool]:
    """Check the tenpai declarations at an exhaustive draw. Return whether each seat counts as tenpai."""
    table = replayer.table
    wait_masks = [find_waits_at_draw(table, seat) for seat in table.seats]
    tenpai = [wait_mask != 0 for wait_mask in wait_masks]
    declared = None if draw.tenpai is None else list(draw.tenpai)
    if declared is None and table.rules.declare_noten:
        if logged_deltas is None or (all(tenpai) and not any(logged_deltas)):
            _allow_any_declarations(replayer, tenpai)
        else:
            declared = infer_declared_tenpai(table, logged_deltas)
    for seat in table.seats:
        if declared is not None:
            violation = check_tenpai_claim(table, seat, declared[seat.index], wait_masks[seat.index])
            if replayer.collector.record_check(DRAW, violation, seat.index):
                tenpai[seat.index] = declared[seat.index]
        tag_tenpai(table, seat, wait_masks[seat.index], declared is None or declared[seat.index])
    table.add_situation(f"tenpai.{tenpai.count(True)}")
    return tenpai


def _allow_any_declarations(replayer: RoundReplayer, tenpai: list[bool]) -> None:
    """The log does not show who declared tenpai. Assume that every tenpai seat did, but accept the other scores too."""
    table = replayer.table
    optional_seats = [seat.index for seat in table.seats if tenpai[seat.index] and not seat.riichi]
    if not optional_seats:
        return
    replayer.collector.skip_check(DRAW, SkipReason.NO_TENPAI_LOGGED)
    table.add_situation("tenpai.declared_noten")
    replayer.is_transition_unknown = table.position.dealer in optional_seats
    assumed_deltas = compute_noten_deltas(tenpai, table.rules)
    choices = [[True, False] if seat in optional_seats else [is_tenpai] for seat, is_tenpai in enumerate(tenpai)]
    for declared in product(*choices):
        deltas = compute_noten_deltas(list(declared), table.rules)
        if deltas != assumed_deltas:
            scores = [score + deltas[seat] - assumed_deltas[seat] for seat, score in enumerate(table.scores)]
            replayer.score_tracker.add_alternative(scores)


# Chombo


def _resolve_chombo(
    replayer: RoundReplayer, events: RoundEndEvents, chip_tracker: ScoreTracker, penalties: list[int]
) -> None:
    """The round is void: its deposits are refunded, and only the penalty is paid."""
    table, collector, result = replayer.table, replayer.collector, replayer.result
    for seat in events.offenders:
        validate_seat(seat, table.player_count)
    earlier_errors = collector.round_errors
    collector.round_errors = []
    replayer.is_aborted = False
    table.add_situation("ruling.chombo")
    result.outcome = Outcome.CHOMBO
    result.wins, result.tenpai, result.nagashi = [], None, []
    for seat in result.deposits:
        replayer.score_tracker.add_to_seat(seat, RIICHI_STICK_POINTS)
    result.deposits = []
    table.sticks = table.position.sticks
    result.deltas = compute_chombo_deltas(PaymentContext(table.rules, table.position.dealer), events.offenders)
    apply_combined_payments(replayer, events.payments, result.deltas, chip_tracker)
    collector.event_index = events.chombo_index
    if table.rules.chombo is ChomboRule.DEDUCTION:
        for seat in events.offenders:
            penalties[seat] -= table.rules.chombo_deduction
    if not collector.round_errors:  # a foul whose penalty is wrong remains an error
        for seat in events.offenders:
            downgrade_penalised_fouls(collector, earlier_errors, seat, Penalty.CHOMBO)
