"""A round without tiles, as on a score sheet. Its stated result goes through the usual settlement and flow checks."""

from typing import Final, NoReturn

from replay.engine.checks.draw import check_stated_draw, validate_draw_event
from replay.engine.checks.multiple_ron import check_multiple_ron
from replay.engine.checks.riichi import check_riichi_points
from replay.engine.checks.settlement import assign_counters, settle_nagashi, settle_win
from replay.engine.checks.stated_win import StatedWinChecker
from replay.engine.round_replayer import RoundReplayer, validate_seat
from replay.model.check_coverage import SkipReason
from replay.model.errors import UnreadableLogError
from replay.model.events import ABORTS, Call, Deal, Deposit, Discard, Draw, Outcome, Payment, Riichi, Ryuukyoku, Win
from replay.model.finding_codes import Family, FindingCode
from replay.model.findings import CALL, DORA, DRAW, FURITEN, RIICHI, SCORE, TILE, TURN, WALL, WIN, Violation
from replay.model.hand_value import WinningHand
from replay.model.messages import Message
from replay.model.results import WinResult
from replay.model.rule_choices import NagashiRule
from replay.model.rules import RIICHI_STICK_POINTS
from replay.model.tiles import NO_TILE, Tile
from replay.model.winds import NO_SEAT
from replay.scoring.deltas import format_seat_values
from replay.scoring.payments import compute_noten_deltas

_FAMILIES_THAT_NEED_TILES: Final = (TILE, TURN, CALL, RIICHI, FURITEN, DORA, WALL, WIN, SCORE, DRAW)


def reject_tile_event() -> NoReturn:
    raise UnreadableLogError(Message("findings:needs_tiles"))


class SheetRoundReplayer(RoundReplayer):
    """A subclass, so that the moves of a round with tiles pass no test for this case."""

    def replay_deal(self, deal: Deal) -> None:
        for family in _FAMILIES_THAT_NEED_TILES:
            self.collector.skip_check(family, SkipReason.NO_TILES)

    def replay_draw(self, draw: Draw) -> None:
        reject_tile_event()

    def replay_discard(self, discard: Discard) -> None:
        reject_tile_event()

    def replay_call(self, call: Call) -> None:
        reject_tile_event()

    def replay_riichi(self, riichi: Riichi) -> None:
        reject_tile_event()

    def replay_indicator(self, tile: Tile) -> None:
        reject_tile_event()

    def replay_deposit(self, deposit: Deposit) -> None:
        """The deposit is the only record of the riichi."""
        table, seat = self.table, self.get_seat(deposit.seat)
        table.add_situation("riichi.declared")
        if table.scores[seat.index] < RIICHI_STICK_POINTS:
            table.add_situation("riichi.few_points")
        if seat.riichi:
            self.collector.record_check(RIICHI, Violation(FindingCode.RIICHI_ALREADY), seat.index)
        elif self.score_tracker.is_known and not self.score_tracker.alternatives:
            self.collector.record_check(RIICHI, check_riichi_points(table, seat), seat.index)
        seat.riichi = True
        self.pay_deposit(seat.index)
        self.check_deposit_claims(deposit)

    def count_checks(self) -> None:
        """There are no draws or discards to count."""

    def resolve_wins(self, claims: list[tuple[int, Win]], payments: list[tuple[int, Payment]]) -> None:
        """`claims` and `payments` have their event indexes."""
        table, collector, result = self.table, self.collector, self.result
        for event_index, claim in claims:
            collector.event_index = event_index
            self._validate_win(claim)
            for earlier in result.wins:
                if (
                    earlier.seat == claim.seat
                    or earlier.source != claim.source
                    or claim.source in (earlier.seat, claim.seat)
                ):
                    self.abort_round(Violation(FindingCode.TURN_SECOND_ENDING), claim.seat)
                    return
            seat = table.seats[claim.seat]
            hand = WinningHand([], [], NO_TILE, seat.wind, table.position.wind)
            hand.tsumo, hand.riichi, hand.honba = claim.seat == claim.source, seat.riichi, table.position.honba
            result.wins.append(WinResult(claim, event_index, hand))
        result.outcome = Outcome.TSUMO if result.wins[0].hand.tsumo else Outcome.RON
        check_multiple_ron(collector, table, result.wins)
        checkers = [StatedWinChecker(self, win, self.win_details, payments) for win in result.wins]
        for checker in checkers:
            checker.check_riichi()
        self._check_missed_abort(result.outcome)
        assign_counters(self, claims)
        for checker in checkers:
            settle_win(collector, table, checker.win, checker.check_value())

    def resolve_draw(self, draw: Ryuukyoku, payments: list[tuple[int, Payment]]) -> None:
        table, collector, result = self.table, self.collector, self.result
        validate_draw_event(table, draw)
        reason = result.outcome = Outcome.EXHAUSTIVE if draw.reason is None else Outcome(draw.reason)
        table.add_situation(f"draw.{reason}")
        is_allowed = collector.record_check(DRAW, check_stated_draw(table, reason))
        self._check_missed_abort(reason)
        self.check_counters(draw.honba, draw.sticks)
        if reason in ABORTS:
            result.deltas = [0] * table.player_count
            return
        tenpai = result.tenpai = self._resolve_tenpai(draw, payments)
        table.add_situation(f"tenpai.{tenpai.count(True)}")
        if reason is Outcome.NAGASHI and is_allowed:
            result.nagashi = [self.get_seat(NO_SEAT if draw.seat is None else draw.seat).index]
            result.deltas = settle_nagashi(table, result.nagashi)
        else:
            result.outcome = Outcome.EXHAUSTIVE
            result.deltas = compute_noten_deltas(tenpai, table.rules)

    def conclude_payments(self, payments: list[tuple[int, Payment]]) -> None:
        """Call this after the payments have been applied."""
        errors, tracker = self.collector.round_errors, self.score_tracker
        if not errors:
            if payments and payments[-1][1].after is not None:
                tracker.alternatives = []  # a sheet has no scores at the next deal to confirm one version
        elif tracker.is_known and errors[0].family in (Family.SCORE, Family.SETTLEMENT):
            scores = format_seat_values(tracker.expected_scores or tracker.values)
            errors[0].add_note(Message("findings:corrected_scores", scores=scores))

    def _validate_win(self, claim: Win) -> None:
        for tiles in (claim.tile, claim.hand, claim.melds, claim.indicators, claim.ura):
            if tiles is not None:
                reject_tile_event()
        validate_seat(claim.seat, self.table.player_count)
        validate_seat(claim.source, self.table.player_count)
        if claim.liable is not None and claim.liable != NO_SEAT:
            validate_seat(claim.liable, self.table.player_count)

    def _check_missed_abort(self, outcome: Outcome) -> None:
        if len(set(self.result.deposits)) == 4:
            self.table.add_situation("draw.four_riichi")
            if self.table.rules.four_riichi and outcome not in ABORTS:
                expected = Message("findings.draw:value.reason", reason=Outcome.FOUR_RIICHI)
                logged = Message("findings.draw:value.play_continued")
                violation = Violation(FindingCode.DRAW_ABORT_MISSED, logged, expected, variant="play_continued")
                self.collector.record_check(DRAW, violation)

    def _resolve_tenpai(self, draw: Ryuukyoku, payments: list[tuple[int, Payment]]) -> list[bool]:
        """Where the sheet does not list the players, they are those in riichi and those who are paid."""
        table = self.table
        if draw.tenpai is not None:
            for seat in table.seats:
                if seat.riichi:
                    violation = Violation(FindingCode.DRAW_RIICHI_NOT_SHOWN, variant="stated")
                    self.collector.record_check(DRAW, None if draw.tenpai[seat.index] else violation, seat.index)
            return list(draw.tenpai)
        self.collector.skip_check(DRAW, SkipReason.NO_TENPAI_LOGGED)
        versions = self.score_tracker.list_payment_versions(payments[-1][1]) if payments else []
        is_nagashi = draw.reason == Outcome.NAGASHI
        if not versions and not is_nagashi:
            self.score_tracker.is_known = False
        for deltas in [] if is_nagashi else sorted(versions, key=self._is_invalid_noten_payment):
            if any(deltas):
                return [delta > 0 or table.seats[seat].riichi for seat, delta in enumerate(deltas)]
        if versions and not is_nagashi and table.rules.noten_total and self.result.deposits:
            return [True] * table.player_count
        self.is_transition_unknown = not (is_nagashi and table.rules.nagashi is NagashiRule.WIN)
        return [seat.riichi for seat in table.seats]

    def _is_invalid_noten_payment(self, deltas: list[int]) -> bool:
        return deltas != compute_noten_deltas([delta > 0 for delta in deltas], self.table.rules)
