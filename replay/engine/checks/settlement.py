"""The payments, liabilities and chips in a log, compared with those that the rules give."""

from collections.abc import Sequence
from itertools import product

from replay.engine.finding_collector import FindingCollector
from replay.engine.round_replayer import RoundReplayer
from replay.engine.score_tracker import ScoreTracker, make_seat_values_violation, validate_seat_values
from replay.engine.suppression import DependentCheck
from replay.engine.table import Table
from replay.model.check_coverage import SkipReason
from replay.model.events import Payment, Win
from replay.model.finding_codes import FindingCode
from replay.model.findings import SETTLEMENT, Violation
from replay.model.hand_value import HandScore
from replay.model.melds import MeldType
from replay.model.messages import Message
from replay.model.results import WinResult
from replay.model.rule_choices import ChipsRule, NagashiRule
from replay.model.tiles import NO_TILE
from replay.model.winds import NO_SEAT, SeatIndex
from replay.model.yaku import Yaku
from replay.scoring.deltas import sum_deltas, transfer_points
from replay.scoring.payments import (
    CHIP_YAKU,
    Liability,
    PaymentContext,
    WinPayments,
    collect_from_payers,
    compute_chip_deltas,
    compute_nagashi_deltas,
    compute_win_payments,
    distribute_counters,
    find_liabilities,
    find_stated_liabilities,
    list_chips,
)

# The expected payments


def collect_counters(table: Table, winners: list[SeatIndex], depositors: list[SeatIndex]) -> list[PaymentContext]:
    """As `distribute_counters`, and remove the collected sticks from `table`."""
    context = PaymentContext(table.rules, table.position.dealer, table.position.honba, table.sticks)
    shares = distribute_counters(context, winners, [seat for seat in winners if table.seats[seat].riichi], depositors)
    for share in shares:
        table.sticks -= share.sticks
    return shares


def assign_counters(replayer: RoundReplayer, claims: list[tuple[int, Win]]) -> None:
    """Check the honba and sticks in `claims`, and give each of the round's wins those that it collects."""
    wins = replayer.result.wins
    for index, (_, claim) in enumerate(claims):
        # For each winner after the first, a log either repeats the honba and sticks or gives 0.
        honba = claim.honba if claim.honba or not index else None
        sticks = claim.sticks if claim.sticks or not index else None
        replayer.check_counters(honba, sticks)
    shares = collect_counters(replayer.table, [win.seat for win in wins], replayer.result.deposits)
    for index, share in enumerate(shares):
        wins[index].honba, wins[index].sticks = share.honba, share.sticks


def settle_nagashi(table: Table, seats: list[SeatIndex]) -> list[int]:
    """Return the deltas. Where nagashi counts as a win, the first of `seats` collects the honba and sticks."""
    if table.rules.nagashi is NagashiRule.WIN:
        return compute_nagashi_deltas(collect_counters(table, seats[:1], [])[0], seats)
    return compute_nagashi_deltas(PaymentContext(table.rules, table.position.dealer), seats)


def settle_win(collector: FindingCollector, table: Table, win: WinResult, possible_scores: list[HandScore]) -> None:
    """Set the deltas, the liable seat and the chips of `win`, and check the last two against the log."""
    for score in possible_scores:
        _tag_liabilities(table, win, score)
        liabilities = _find_win_liabilities(table, win, score)
        win.liable = liabilities[0].seat if liabilities else NO_SEAT
        deltas = itemize_win_payments(table, win, score).total
        if deltas not in win.possible_deltas:
            win.possible_deltas.append(deltas)
    collector.event_index = win.event_index
    if win.claim.liable is not None:
        collector.record_check(SETTLEMENT, _check_liable_seat(table, win, win.claim.liable), win.seat)
    if win.score is not None:
        win.deltas = win.possible_deltas[0]
        if table.rules.chips is not ChipsRule.OFF or win.claim.chips:
            _settle_chips(collector, table, win, win.score)


def itemize_win_payments(table: Table, win: WinResult, score: HandScore) -> WinPayments:
    """Return the payments for `win` if its hand has `score`. This does not modify `table`."""
    context = PaymentContext(table.rules, table.position.dealer, win.honba, win.sticks)
    liabilities = _find_win_liabilities(table, win, score)
    return compute_win_payments(context, win.seat, win.source, score.base_points, liabilities)


def _find_win_liabilities(table: Table, win: WinResult, score: HandScore) -> list[Liability]:
    if win.hand.tile == NO_TILE:
        liable = win.claim.liable
        if liable is None or liable in (NO_SEAT, win.seat):
            return []
        return find_stated_liabilities(score, liable, win.hand.tsumo, table.rules)
    return find_liabilities(score, table.seats[win.seat].liabilities, _get_kan_feeder(table, win), table.rules)


def _get_kan_feeder(table: Table, win: WinResult) -> SeatIndex:
    """Return the seat that fed the open kan whose replacement tile won, or NO_SEAT."""
    if win.hand.tsumo and table.replaced_meld_type is MeldType.OPEN_KAN:
        return table.seats[win.seat].melds[-1].source
    return NO_SEAT


def _tag_liabilities(table: Table, win: WinResult, score: HandScore) -> None:
    """Tag each situation in which some ruleset has pao, whether or not this one does."""
    fed_yakuman = table.seats[win.seat].liabilities
    for fed_yaku, _ in fed_yakuman:
        if fed_yaku in dict(score.yaku):
            table.add_situation("pao.tsumo" if win.hand.tsumo else "pao.ron")
            if len(score.yaku) > 1:
                table.add_situation("pao.stacked")
    if _get_kan_feeder(table, win) != NO_SEAT and not find_liabilities(score, fed_yakuman, NO_SEAT, table.rules):
        table.add_situation("pao.rinshan")
        if table.rules.rinshan_pao:
            table.add_situation("pao.tsumo")


def _check_liable_seat(table: Table, win: WinResult, logged_seat: SeatIndex) -> Violation | None:
    # If the discarder is the liable player, pao changes no payment, so a log need not name anyone.
    if logged_seat == win.liable or (logged_seat == NO_SEAT and win.liable == win.source):
        return None
    nobody = Message("findings.settlement:value.nobody")
    if logged_seat == NO_SEAT:
        return Violation(FindingCode.SETTLEMENT_PAO, nobody, table.describe_seat(win.liable), variant="missing")
    if win.liable == NO_SEAT:
        return Violation(FindingCode.SETTLEMENT_PAO, table.describe_seat(logged_seat), nobody, variant="unexpected")
    return Violation(FindingCode.SETTLEMENT_PAO, table.describe_seat(logged_seat), table.describe_seat(win.liable))


def _settle_chips(collector: FindingCollector, table: Table, win: WinResult, score: HandScore) -> None:
    logged_chips = win.claim.chips
    if table.rules.chips is ChipsRule.OFF:
        win.chips = []
    elif score.yakuman:
        # No source gives the number of chips for a yakuman, so only the yaku that earn them are checked.
        valid_yaku = [*CHIP_YAKU, *[yaku for yaku, _ in score.yaku]]
        win.chips = [(yaku, count) for yaku, count in logged_chips or () if yaku in valid_yaku and count > 0]
    else:
        win.chips = list_chips(score, table.seats[win.seat].is_open, table.rules)
    win.chip_deltas = compute_chip_deltas(win.chips, win.seat, win.source, table.player_count)
    if logged_chips is None or sorted(logged_chips) == sorted(win.chips):
        return
    if not collector.is_suppressed(DependentCheck.CHIPS):
        violation = Violation(FindingCode.SETTLEMENT_CHIPS, _describe_chips(logged_chips), _describe_chips(win.chips))
        collector.report_violation(violation, win.seat)


def _describe_chips(chips: Sequence[tuple[Yaku, int]]) -> Message:
    items = [Message("findings.settlement:value.chips_for_yaku", count=count, yaku=yaku) for yaku, count in chips]
    return Message("hands:list", items=items) if items else Message("findings.settlement:value.no_chips")


# The logged payments. Each `Payment` is given with its event index.


def apply_win_payments(
    replayer: RoundReplayer, payments: list[tuple[int, Payment]], chip_tracker: ScoreTracker
) -> None:
    """Each payment covers the wins that were logged since the previous payment."""
    unpaid_wins = replayer.result.wins
    for event_index, payment in payments:
        replayer.collector.event_index = event_index
        paid_wins = [win for win in unpaid_wins if win.event_index < event_index]
        _apply_payment_for_wins(replayer, payment, paid_wins, chip_tracker)
        unpaid_wins = [win for win in unpaid_wins if win.event_index > event_index]
    if unpaid_wins:
        _apply_payment_for_wins(replayer, Payment(), unpaid_wins, chip_tracker)


def apply_combined_payments(
    replayer: RoundReplayer, payments: list[tuple[int, Payment]], expected_deltas: list[int], chip_tracker: ScoreTracker
) -> None:
    """For a draw or a chombo. Several payments count as one, as when a draw is paid and then reversed."""
    player_count = replayer.table.player_count
    event_index, payment = payments[-1] if payments else (replayer.collector.event_index, Payment())
    if len(payments) > 1:
        parts = [validate_seat_values(part.deltas, player_count) for _, part in payments if part.deltas is not None]
        payment = Payment(tuple(sum_deltas(parts, player_count)), payments[0][1].before, payment.after)
    replayer.collector.event_index = event_index
    _apply_points(replayer, payment, [expected_deltas])
    _apply_chips(replayer, payment, chip_tracker, [0] * player_count)


def _apply_payment_for_wins(
    replayer: RoundReplayer, payment: Payment, wins: list[WinResult], chip_tracker: ScoreTracker
) -> None:
    player_count = replayer.table.player_count
    chip_deltas = sum_deltas([win.chip_deltas for win in wins], player_count)
    if replayer.table.rules.chips is not ChipsRule.OFF and any(win.score is None or win.score.yakuman for win in wins):
        replayer.collector.skip_check(SETTLEMENT, SkipReason.CHIPS_UNKNOWN)
        if payment.chip_deltas is None:
            chip_tracker.is_known = False
        else:
            logged_deltas = validate_seat_values(payment.chip_deltas, player_count)
            chip_deltas = sum_deltas([_infer_chip_deltas(win, logged_deltas) for win in wins], player_count)
    if len(wins) == 1:
        possible_deltas = wins[0].possible_deltas
    else:
        combinations = product(*[win.possible_deltas for win in wins])
        possible_deltas = [sum_deltas(list(combination), player_count) for combination in combinations]
    _apply_points(replayer, payment, possible_deltas)
    _apply_chips(replayer, payment, chip_tracker, chip_deltas)


def _infer_chip_deltas(win: WinResult, logged_deltas: list[int]) -> list[int]:
    """Return the chip deltas of `win`. Where the rules do not give the amount, it is what the winner is logged to get.

    The amount must still come from the players who pay for the hand, and equal any chips listed for a yakuman.
    """
    if win.score is not None and not win.score.yakuman:
        return win.chip_deltas
    player_count, amount = len(logged_deltas), max(logged_deltas[win.seat], 0)
    if win.liable != NO_SEAT:
        # How pao divides the chips is not known.
        deltas = [0] * player_count
        for seat in range(player_count):
            if seat != win.seat and (win.source in (win.seat, seat) or seat == win.liable):
                transfer_points(deltas, seat, win.seat, max(-logged_deltas[seat], 0))
        return deltas
    for yaku, _ in win.chips:
        if yaku not in CHIP_YAKU:
            return win.chip_deltas
    payer_count = player_count - 1 if win.source == win.seat else 1
    return collect_from_payers(win.seat, win.source, amount // payer_count, player_count)


def _apply_points(replayer: RoundReplayer, payment: Payment, possible_deltas: list[list[int]]) -> None:
    """`possible_deltas` has one item, or several if the log hides an indicator, or none if a hand is not a win."""
    collector, tracker, result = replayer.collector, replayer.score_tracker, replayer.result
    player_count = replayer.table.player_count
    if payment.before is not None:
        _check_totals(replayer, tracker, payment.before, FindingCode.SETTLEMENT_SCORES_BEFORE)
    versions = tracker.list_payment_versions(payment)
    logged = versions[0] if versions else None
    if not result.has_tiles and logged not in possible_deltas:
        # A sheet has no scores at the deal, so only this payment shows that an earlier error was not carried forward.
        for index in range(1, len(versions)):
            if versions[index] in possible_deltas:
                logged = versions[index]
                tracker.values[:] = tracker.alternatives[index - 1]
                break
    if len(possible_deltas) != 1:
        collector.skip_check(SETTLEMENT, SkipReason.HAND_VALUE_UNKNOWN)
    if logged is not None:
        result.logged_deltas = sum_deltas([result.logged_deltas or [], logged], player_count)
        expected = logged if not possible_deltas or logged in possible_deltas else possible_deltas[0]
        _check_deltas(replayer, tracker, logged, expected, FindingCode.SETTLEMENT_PAYMENT)
    elif len(possible_deltas) == 1:
        tracker.add_deltas(possible_deltas[0])
        collector.skip_check(SETTLEMENT, SkipReason.NO_PAYMENTS_LOGGED)
    else:
        tracker.is_known = False
    if payment.after is not None:
        _check_totals(replayer, tracker, payment.after, FindingCode.SETTLEMENT_SCORES_AFTER)


def _apply_chips(replayer: RoundReplayer, payment: Payment, tracker: ScoreTracker, expected_deltas: list[int]) -> None:
    if payment.chips_before is not None:
        _check_totals(replayer, tracker, payment.chips_before, FindingCode.SETTLEMENT_CHIPS)
    if payment.chip_deltas is None:
        tracker.add_deltas(expected_deltas)
    else:
        logged_deltas = validate_seat_values(payment.chip_deltas, replayer.table.player_count)
        _check_deltas(replayer, tracker, logged_deltas, expected_deltas, FindingCode.SETTLEMENT_CHIPS)


def _check_totals(replayer: RoundReplayer, tracker: ScoreTracker, logged: tuple[int, ...], code: FindingCode) -> None:
    expected = tracker.reconcile_values(logged)
    violation = None if expected is None else make_seat_values_violation(code, replayer.table, list(logged), expected)
    replayer.collector.record_check(SETTLEMENT, violation)


def _check_deltas(
    replayer: RoundReplayer, tracker: ScoreTracker, logged: list[int], expected: list[int], code: FindingCode
) -> None:
    collector = replayer.collector
    collector.check_counts[SETTLEMENT] += 1
    if logged == expected:
        tracker.add_deltas(expected)
        return
    tracker.add_disputed_deltas(logged, expected)
    if not collector.is_suppressed(DependentCheck.PAYMENT):
        differing_seats = [seat for seat, delta in enumerate(expected) if logged[seat] != delta]
        violation = make_seat_values_violation(code, replayer.table, logged, expected, signed=True)
        collector.report_violation(violation, differing_seats[0] if len(differing_seats) == 1 else NO_SEAT)
