"""The details that a platform logs beside a win and its payment."""

from replay.engine.checks.claim_reporter import ClaimReporter
from replay.engine.round_replayer import RoundReplayer
from replay.engine.score_tracker import make_seat_values_violation, validate_seat_values
from replay.model.events import ABORTS, Outcome
from replay.model.finding_codes import FindingCode
from replay.model.findings import (
    SCORE,
    SETTLEMENT,
    WIN,
    Violation,
)
from replay.model.messages import Message
from replay.model.platform_claims import (
    PaymentDetails,
    WinDetails,
)
from replay.model.results import WinResult
from replay.model.rules import RIICHI_STICK_POINTS
from replay.model.winds import NO_SEAT, SeatIndex
from replay.scoring.points import compute_ron_payment, compute_tsumo_share


class DetailChecker:
    def __init__(self, round_replayer: RoundReplayer, reporter: ClaimReporter) -> None:
        self.round_replayer = round_replayer
        self.collector = round_replayer.collector
        self.table = round_replayer.table
        self.reporter = reporter
        self._win_details: list[tuple[int, WinDetails]] = []  # each with its event index
        self._payment_details: list[tuple[int, PaymentDetails]] = []

    def add_details(self, claim: WinDetails | PaymentDetails) -> None:
        if isinstance(claim, WinDetails):
            self._validate_seats((claim.seat, *(claim.liable or ())))
            self._win_details.append((self.collector.event_index, claim))
        else:
            self._validate_seats(claim.liable or ())
            self._payment_details.append((self.collector.event_index, claim))

    def check_details(self) -> None:
        """Call this after the round's wins have been scored."""
        for event_index, details in self._win_details:
            for win in self.round_replayer.result.wins:
                if win.seat == details.seat:
                    self.collector.event_index = event_index
                    self._check_winner_status(win, details)
                    self._check_shares(win, details)
                    self._check_liable_seats(details.liable or (), [win])
        for event_index, payment_details in self._payment_details:
            self.collector.event_index = event_index
            self._check_liable_seats(payment_details.liable or (), self.round_replayer.result.wins)
            if payment_details.stick_deltas is not None:
                self._check_stick_deltas(validate_seat_values(payment_details.stick_deltas, self.table.player_count))

    def _validate_seats(self, seat_indexes: tuple[SeatIndex, ...]) -> None:
        for seat_index in seat_indexes:
            self.round_replayer.get_seat(seat_index)

    # Details of a win

    def _check_winner_status(self, win: WinResult, details: WinDetails) -> None:
        self.collector.check_counts[WIN] += 1
        for status, logged, expected in (
            ("dealer", details.dealer, win.hand.seat_wind == 0),
            ("riichi", details.riichi, win.hand.riichi),
        ):
            if logged is not None and logged != expected:
                logged_key, expected_key = (status, f"not_{status}") if logged else (f"not_{status}", status)
                violation = Violation(
                    FindingCode.WIN_DETAILS,
                    Message(f"findings.win:value.{logged_key}"),
                    Message(f"findings.win:value.{expected_key}"),
                    variant=logged_key,
                )
                self.reporter.report_once(violation, win.seat)

    def _check_shares(self, win: WinResult, details: WinDetails) -> None:
        if win.score is None:
            return
        rules, base_points, is_dealer = self.table.rules, win.score.base_points, win.hand.seat_wind == 0
        shares = [
            ("base", details.base, base_points),
            ("ron", details.from_discarder, compute_ron_payment(base_points, is_dealer)),
        ]
        if rules.players == 4 or rules.tsumo_loss:  # it is not known how a platform logs the missing player's share
            shares += [
                ("dealer", details.from_dealer, compute_tsumo_share(base_points, is_dealer, True, rules)),
                ("non_dealer", details.from_others, compute_tsumo_share(base_points, is_dealer, False, rules)),
            ]
        for variant, logged, expected in shares:
            if logged is not None:
                self.collector.check_counts[SCORE] += 1
                if logged != expected:
                    self.reporter.report_once(
                        Violation(FindingCode.SCORE_SHARES, logged, expected, variant=variant), win.seat
                    )

    # Details of a payment

    def _check_liable_seats(self, logged_seats: tuple[SeatIndex, ...], wins: list[WinResult]) -> None:
        """A hand with two fed yakuman has two liable seats, of which `WinResult.liable` is the first."""
        liable_seats = [win.liable for win in wins]
        for win in wins:
            liable_seats += [
                feeder for yaku, feeder in self.table.seats[win.seat].liabilities if yaku in self.table.rules.pao
            ]
        for seat_index in logged_seats:
            self.collector.check_counts[SETTLEMENT] += 1
            if seat_index not in liable_seats:
                self.reporter.report_once(Violation(FindingCode.SETTLEMENT_DETAILS, variant="pao"), seat_index)

    def _check_stick_deltas(self, logged_deltas: list[int]) -> None:
        result = self.round_replayer.result
        # No real record shows these details after a nagashi, and an abort may have none.
        if result.outcome is Outcome.NAGASHI or (result.outcome in ABORTS and not any(logged_deltas)):
            return
        deltas = [0] * self.table.player_count
        for seat_index in result.deposits:
            deltas[seat_index] -= RIICHI_STICK_POINTS
        for win in result.wins:
            deltas[win.seat] += win.sticks * RIICHI_STICK_POINTS
        self.collector.check_counts[SETTLEMENT] += 1
        if logged_deltas != deltas:
            code = FindingCode.SETTLEMENT_DETAILS
            violation = make_seat_values_violation(code, self.table, logged_deltas, deltas, signed=True)
            self.reporter.report_once(violation, NO_SEAT)
