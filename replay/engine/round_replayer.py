"""Replays one round: each move is checked and then applied to the table."""

from replay.engine.checks.buttons import ButtonChecker
from replay.engine.checks.call import (
    check_call,
    check_call_preconditions,
    check_discard,
    complete_meld,
    record_liability,
)
from replay.engine.checks.dora import (
    check_indicator_count,
    check_indicator_timing,
    describe_indicators,
    get_max_indicator_count,
)
from replay.engine.checks.draw import check_pending_abort, update_pending_aborts
from replay.engine.checks.riichi import check_double_riichi, check_passed_win, check_riichi, check_riichi_discard
from replay.engine.checks.tile import TileSupply, validate_tile
from replay.engine.checks.turn import (
    check_draw_turn,
    check_tsumogiri,
    make_not_held_violation,
    make_out_of_turn_violation,
)
from replay.engine.checks.wall import WallChecker
from replay.engine.finding_collector import FindingCollector
from replay.engine.score_tracker import ScoreTracker, make_seat_values_violation
from replay.engine.situation_tags import tag_call, tag_kuikae, tag_riichi
from replay.engine.suppression import DependentCheck
from replay.engine.table import Phase, Seat, Table
from replay.engine.wall import HAND_SIZE, MAX_INDICATOR_COUNT, count_live_tiles
from replay.model.actions import MoveType
from replay.model.check_coverage import SkipReason
from replay.model.errors import UnreadableLogError
from replay.model.events import Call, Deal, Deposit, Discard, Draw, Riichi
from replay.model.finding_codes import FindingCode
from replay.model.findings import CALL, DORA, DRAW, RIICHI, SETTLEMENT, TILE, TURN, Violation
from replay.model.game import Header, IndicatorTiming
from replay.model.melds import Meld, MeldType, is_chi_or_pon, takes_discard
from replay.model.messages import Message
from replay.model.platform_claims import WinDetails
from replay.model.results import RoundResult
from replay.model.rules import RIICHI_STICK_POINTS
from replay.model.tiles import NO_TILE, Tile, find_tile_index
from replay.model.winds import NO_SEAT, SeatIndex


def validate_seat(seat_index: SeatIndex, player_count: int) -> None:
    if not 0 <= seat_index < player_count:
        raise UnreadableLogError(Message("replayer:invalid_seat", seat=seat_index, count=player_count))


class RoundReplayer:
    """An illegal move is reported and then applied. A move that cannot be applied aborts the replay of the round."""

    def __init__(
        self,
        table: Table,
        result: RoundResult,
        header: Header,
        collector: FindingCollector,
        score_tracker: ScoreTracker,
        supply: TileSupply,
        wall_checker: WallChecker,
    ) -> None:
        self.table = table
        self.result = result
        self.header = header
        self.collector = collector
        self.score_tracker = score_tracker
        self.supply = supply
        self.wall_checker = wall_checker
        self.button_checker = ButtonChecker(table, collector)
        self.is_aborted = False
        self.is_transition_unknown = False  # the log omits something that decides the next round
        # Cleared at the round's first finding about the timing, which every later move would repeat.
        self.checks_indicator_timing = header.indicator_timing == IndicatorTiming.EXACT
        self.win_details: list[WinDetails] = []  # only in a round without tiles
        self.deposit_event_index = -1  # of the deposit that was logged for the offered discard

    def get_seat(self, seat_index: SeatIndex) -> Seat:
        validate_seat(seat_index, self.table.player_count)
        return self.table.seats[seat_index]

    def validate_meld(self, meld: Meld) -> None:
        # A wrong size that a hand could hold is a finding, and is left to the checks.
        if not 1 <= len(meld.tiles) <= HAND_SIZE + 1:
            raise UnreadableLogError(Message("replayer:invalid_meld", meld_type=meld.type, tile_count=len(meld.tiles)))
        for tile in meld.tiles:
            validate_tile(tile)
        if meld.source != NO_SEAT:
            validate_seat(meld.source, self.table.player_count)

    def abort_round(self, violation: Violation, seat_index: SeatIndex) -> None:
        self.collector.report_violation(violation, seat_index)
        self.is_aborted = True

    def reveal_tile(self, tile: Tile, seat_index: SeatIndex) -> bool:
        """Take `tile` from the supply. Return False if the round is aborted."""
        violation = self.supply.take_tile(tile)
        if violation is not None:
            self.collector.report_violation(violation, seat_index)
            self.is_aborted = self.is_aborted or violation.code is not FindingCode.TILE_RED_COUNT
        return not self.is_aborted

    def replay_deal(self, deal: Deal) -> None:
        for seat in self.table.seats:
            for tile in seat.hand:
                validate_tile(tile)
            if len(seat.hand) != HAND_SIZE:
                self.abort_round(Violation(FindingCode.TILE_HAND_SIZE, len(seat.hand), HAND_SIZE), seat.index)
                return
        self.wall_checker.check_deal(deal)
        self.supply.reset_counts()
        for seat in self.table.seats:
            for tile in seat.hand:
                if not self.reveal_tile(tile, seat.index):
                    return
        if deal.indicator != NO_TILE:
            self.replay_indicator(deal.indicator)
        else:
            self.collector.record_check(DORA, Violation(FindingCode.DORA_MISSING, 0, 1, variant="first"))
            self.checks_indicator_timing = False

    def replay_draw(self, draw: Draw) -> None:
        table = self.table
        seat = self.get_seat(draw.seat)
        validate_tile(draw.tile)
        violation = check_draw_turn(table, seat)
        if violation is not None:
            self.abort_round(violation, draw.seat)
            return
        if self.button_checker.presses:
            self.button_checker.check_draw()
        self.advance_turn()
        if table.phase is Phase.DECLARED and table.offered.meld_type is not None:
            table.indicator_schedule.complete_meld(table.offered.meld_type)
        if self._has_indicator_mismatch():
            self._check_indicator_timing(MoveType.DRAW, table.active_indicator_count)
        table.apply_draw(seat, draw.tile)
        self.wall_checker.check_draw(table, draw.seat, draw.tile)
        self.reveal_tile(draw.tile, draw.seat)

    def replay_discard(self, discard: Discard) -> None:
        table = self.table
        seat = self.get_seat(discard.seat)
        tile = discard.tile
        validate_tile(tile)
        if not table.is_seat_to_discard(seat):
            self.abort_round(make_out_of_turn_violation(table, seat, MoveType.DISCARD), discard.seat)
            return
        hand_index = find_tile_index(seat.hand, tile)
        if hand_index < 0:
            self.abort_round(make_not_held_violation(seat, tile), discard.seat)
            return
        violation = check_discard(table, seat, tile) or check_tsumogiri(table, seat, discard)
        if violation is not None:
            self.collector.report_violation(violation, discard.seat)
        if table.is_declaring_riichi:
            self.collector.record_check(RIICHI, check_riichi_discard(table, seat, tile), discard.seat)
            tag_riichi(table, seat, tile)
        if self.button_checker.presses:
            self.button_checker.check_discard(seat, tile)
        schedule = table.indicator_schedule
        if schedule.pending_count and not schedule.releases_after_discard():
            schedule.release_pending()
        if self._has_indicator_mismatch():
            self._check_indicator_timing(MoveType.DISCARD, schedule.active_count)
        schedule.release_pending()
        is_tsumogiri = tile == table.drawn_tile if discard.tsumogiri is None else discard.tsumogiri
        table.apply_discard(seat, hand_index, is_tsumogiri)
        update_pending_aborts(table)

    def replay_call(self, call: Call) -> None:
        table = self.table
        seat = self.get_seat(call.seat)
        self.validate_meld(call.meld)
        meld = complete_meld(table, seat, call.meld)
        violation = check_call_preconditions(table, seat, meld)
        if violation is not None:
            self.abort_round(violation, call.seat)
            return
        self.collector.record_check(CALL, check_call(table, seat, meld), call.seat)
        if self.button_checker.presses:
            self.button_checker.check_call(seat, meld)
        tag_call(table, seat, meld)
        if takes_discard(meld.type):
            self.advance_turn()
            if self._has_indicator_mismatch():
                self._check_indicator_timing(MoveType.CALL, table.active_indicator_count)
        else:
            self._declare_meld(seat, meld.type)
        table.apply_call(seat, meld)
        if meld.type is MeldType.PON or meld.type is MeldType.OPEN_KAN:
            record_liability(seat, meld, table.rules)
        if is_chi_or_pon(meld.type):
            tag_kuikae(table, seat, meld)

    def replay_riichi(self, riichi: Riichi) -> None:
        table = self.table
        seat = self.get_seat(riichi.seat)
        if not table.is_seat_to_discard(seat):
            self.abort_round(make_out_of_turn_violation(table, seat, MoveType.RIICHI), riichi.seat)
            return
        violation = check_riichi(table, seat)
        if violation is not None and violation.code is FindingCode.RIICHI_TOO_FEW_POINTS:
            expected_scores = self.score_tracker.expected_scores or table.scores
            if expected_scores[seat.index] >= RIICHI_STICK_POINTS:
                violation = None  # the seat lacks the points only because of an earlier wrong score
        self.collector.record_check(RIICHI, violation, riichi.seat)
        violation = check_double_riichi(table, seat, riichi.double)
        if violation is not None:
            self.collector.report_violation(violation, riichi.seat)
        table.is_declaring_riichi = not seat.riichi

    def replay_deposit(self, deposit: Deposit) -> None:
        table = self.table
        seat_index = self.get_seat(deposit.seat).index
        violation = None if table.pending_deposit_seat == seat_index else Violation(FindingCode.RIICHI_DEPOSIT_NOT_DUE)
        if self.collector.record_check(RIICHI, violation, seat_index):
            self.deposit_event_index = table.event_index
            self.pay_deposit(seat_index)
        else:
            self._pay_disputed_deposit(seat_index)
        self.check_deposit_claims(deposit)

    def check_deposit_claims(self, deposit: Deposit) -> None:
        self._check_deposit_scores(deposit)
        self.check_sticks(deposit.sticks)

    def replay_indicator(self, tile: Tile) -> None:
        table = self.table
        validate_tile(tile)
        self.collector.check_counts[DORA] += 1
        index = len(table.indicators)
        if index == MAX_INDICATOR_COUNT:
            violation = Violation(FindingCode.DORA_EXTRA, index + 1, table.active_indicator_count, variant="sixth")
            self.abort_round(violation, NO_SEAT)
            return
        if index < get_max_indicator_count(table) or not self.checks_indicator_timing:
            self.wall_checker.check_indicator(index, tile)
        elif table.rules.kan_dora:  # no kan accounts for it, so report it here and not at the next move
            self.collector.report_violation(Violation(FindingCode.DORA_NO_KAN, describe_indicators([tile])))
            self.checks_indicator_timing = False
        if self.reveal_tile(tile, NO_SEAT):
            table.indicators.append(tile)

    def pay_deposit(self, seat_index: SeatIndex) -> None:
        self.score_tracker.add_to_seat(seat_index, -RIICHI_STICK_POINTS)
        self.table.sticks += 1
        if self.table.pending_deposit_seat == seat_index:
            self.table.pending_deposit_seat = NO_SEAT
        self.result.deposits.append(seat_index)

    def refund_deposit(self) -> None:
        """Undo the latest deposit. The log's later scores may still include it."""
        scores_with_deposit = list(self.score_tracker.values)
        self.score_tracker.add_to_seat(self.result.deposits.pop(), RIICHI_STICK_POINTS)
        self.score_tracker.add_alternative(scores_with_deposit)
        self.table.sticks -= 1

    def advance_turn(self) -> None:
        """Play continues because nobody won on the offered tile."""
        table = self.table
        if table.pending_aborts:
            self.collector.record_check(DRAW, check_pending_abort(table))
            table.pending_aborts = []
        self.settle_offer(True)

    def settle_offer(self, requires_logged_deposit: bool) -> None:
        """Nobody won on the offered tile, so a riichi that was declared with it costs its deposit."""
        table = self.table
        declarer = table.pending_deposit_seat
        self.deposit_event_index = -1
        if declarer != NO_SEAT:
            if self.header.records_deposits and requires_logged_deposit:
                self.collector.report_violation(Violation(FindingCode.RIICHI_DEPOSIT_MISSING), declarer)
                self._pay_disputed_deposit(declarer)
            else:
                self.pay_deposit(declarer)
        if not table.rules.pass_in_riichi:
            for seat in table.seats:
                if seat is not table.current_seat:
                    self._report_passed_win(seat)

    def check_indicators_at_end(self, move_type: MoveType) -> None:
        """`move_type` is the win or the ryuukyoku that ends the round."""
        table, timing = self.table, self.header.indicator_timing
        if self.collector.has_round_error(FindingCode.DORA_MISSING):  # reported at the deal
            return
        if timing == IndicatorTiming.DROPPED:
            if table.kan_count:
                self.collector.skip_check(DORA, SkipReason.INDICATORS_OMITTED)
        elif timing != IndicatorTiming.EXACT:
            self.collector.record_check(DORA, check_indicator_count(table))
            if table.kan_count:
                self.collector.skip_check(DORA, SkipReason.INDICATOR_TIMING_UNKNOWN)
        elif self._has_indicator_mismatch():
            if len(table.indicators) < table.active_indicator_count:
                self.collector.record_check(DORA, check_indicator_count(table))
            else:
                self._check_indicator_timing(move_type, table.active_indicator_count)

    def check_counters(self, logged_honba: int | None, logged_sticks: int | None) -> None:
        if logged_honba is not None and not self.collector.is_suppressed(DependentCheck.HONBA_COUNT):
            honba = self.table.position.honba
            violation = None if logged_honba == honba else Violation(FindingCode.SETTLEMENT_HONBA, logged_honba, honba)
            self.collector.record_check(SETTLEMENT, violation)
        self.check_sticks(logged_sticks)

    def check_sticks(self, logged: int | None) -> None:
        if logged is not None and not self.collector.is_suppressed(DependentCheck.STICK_COUNT):
            sticks = self.table.sticks
            violation = None if logged == sticks else Violation(FindingCode.SETTLEMENT_STICKS, logged, sticks)
            self.collector.record_check(SETTLEMENT, violation)

    def count_checks(self) -> None:
        """Count the checks on draws and discards once a round, which is much cheaper than at each move."""
        table = self.table
        move_count = count_live_tiles(table.player_count) - table.tiles_left + table.discard_count
        check_counts = self.collector.check_counts
        check_counts[TURN] += move_count
        check_counts[TILE] += HAND_SIZE * table.player_count + move_count + len(table.indicators)

    def _declare_meld(self, seat: Seat, meld_type: MeldType) -> None:
        """Start a closed kan, an added kan or a north."""
        table = self.table
        table.is_declaring_riichi = False
        self._report_passed_win(seat)
        previous_count = table.active_indicator_count
        table.indicator_schedule.declare_meld(meld_type)
        # A pending indicator that counts for a robber may be logged before or after the call.
        if self._has_indicator_mismatch():
            self._check_indicator_timing(meld_type, previous_count)

    def _pay_disputed_deposit(self, seat_index: SeatIndex) -> None:
        """Pay a deposit that the log's later scores may not include."""
        scores_without_deposit = list(self.score_tracker.values)
        self.pay_deposit(seat_index)
        self.score_tracker.add_alternative(scores_without_deposit)

    def _check_deposit_scores(self, deposit: Deposit) -> None:
        logged = deposit.scores
        if logged is None:
            if deposit.score is None:
                return
            scores = list(self.table.scores)
            scores[deposit.seat] = deposit.score
            logged = tuple(scores)
        expected = self.score_tracker.reconcile_values(logged)
        violation = None
        if expected is not None:
            violation = make_seat_values_violation(FindingCode.RIICHI_DEPOSIT, self.table, list(logged), expected)
        self.collector.record_check(RIICHI, violation, deposit.seat)

    def _report_passed_win(self, seat: Seat) -> None:
        violation = check_passed_win(self.table, seat)
        if violation is not None:
            self.collector.report_violation(violation, seat.index)

    def _has_indicator_mismatch(self) -> bool:
        table = self.table
        return len(table.indicators) != table.indicator_schedule.active_count and self.checks_indicator_timing

    def _check_indicator_timing(self, move: MoveType | MeldType, min_count: int) -> None:
        violation = check_indicator_timing(self.table, move, min_count)
        self.checks_indicator_timing = self.collector.record_check(DORA, violation)
