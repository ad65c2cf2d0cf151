"""The engine's entry point: replays a game's events in order and returns the result."""

from dataclasses import replace

from replay.engine.checks.flow import (
    build_logged_position,
    check_carried_values,
    check_dealer,
    check_position,
    check_standings,
    is_mislabelled_first_deal,
    suppress_follow_on_findings,
)
from replay.engine.checks.game_length import GameLengthChecker, IncompleteReason
from replay.engine.checks.platform_claims import ClaimChecker, check_restated
from replay.engine.checks.rulings import Penalty, downgrade_penalised_fouls
from replay.engine.checks.tile import TileSupply
from replay.engine.checks.wall import WallChecker
from replay.engine.event_validation import MAX_ROUND_EVENTS, validate_deal
from replay.engine.finding_collector import FindingCollector
from replay.engine.round_end import RoundEndEvents, resolve_round_end, withdraw_claim
from replay.engine.round_replayer import RoundReplayer, validate_seat
from replay.engine.round_transition import compute_transition
from replay.engine.score_tracker import ScoreTracker, validate_seat_values
from replay.engine.sheet_round import SheetRoundReplayer, reject_tile_event
from replay.engine.situation_tags import tag_furiten, tag_game_end
from replay.engine.suppression import DependentCheck
from replay.engine.table import Table
from replay.model.check_coverage import SkipReason
from replay.model.errors import LimitExceededError, UnreadableLogError, UnsupportedLogError
from replay.model.events import (
    Adjustment,
    Button,
    Call,
    Chombo,
    Claim,
    Connection,
    DeadHand,
    Deal,
    Deposit,
    Discard,
    Draw,
    Event,
    GameEnd,
    GameEndReason,
    Indicator,
    Outcome,
    Payment,
    Riichi,
    Ryuukyoku,
    Win,
)
from replay.model.finding_codes import FindingCode, Severity
from replay.model.findings import FLOW, INPUT, TURN, WALL, Violation
from replay.model.game import Game, Header
from replay.model.messages import Message
from replay.model.platform_claims import Restated, WinDetails
from replay.model.results import GameResult, Position, RoundResult, RoundTransition, Standing, Verdict
from replay.model.rules import Rules
from replay.model.winds import NO_SEAT, SeatIndex
from replay.scoring.deltas import apply_deltas, format_seat_values
from replay.scoring.standings import adjust_standings


def replay_game(game: Game, rules: Rules, wall_hashes: tuple[str, ...] = ()) -> GameResult:
    """Audit a game under exactly these rules."""
    return GameReplayer(game.header, rules).replay_game(game, wall_hashes)


class GameReplayer:
    """Call `apply_event` with each event in order, and then `finish_game`."""

    def __init__(self, header: Header, rules: Rules) -> None:
        player_count = len(header.names)
        if player_count != rules.players:
            raise UnsupportedLogError(
                Message("replayer:wrong_player_count", count=player_count, ruleset=rules.name, expected=rules.players)
            )
        self.header = header
        self.rules = rules
        self.collector = FindingCollector()
        self.supply = TileSupply(rules)
        self.wall_checker = WallChecker(self.collector, header.seed, player_count)
        self.score_tracker = ScoreTracker([rules.start_points] * player_count)
        self.chip_tracker = ScoreTracker([0] * player_count)
        self.penalties = [0] * player_count
        self.rounds: list[RoundResult] = []
        self.standings: list[Standing] = []
        self.event_index = -1  # of the latest event
        self.round_replayer: RoundReplayer | None = None  # None between rounds
        self.round_end: RoundEndEvents | None = None
        self.claim_checker: ClaimChecker | None = None  # created at a round's first claim
        # What the next deal is checked against. None if an error or an omission leaves it unknown.
        self.transition: RoundTransition | None = RoundTransition(Position(0, 0, 0, 0, 0), False, True, None)
        self.length_checker = GameLengthChecker(self.collector, self.score_tracker, self.rounds, rules)
        self.has_ended = False
        self.has_all_events = False
        self.starts_at_first_round = False  # the first deal is the game's first, whatever round it names
        self.gaps: frozenset[int] = frozenset()  # as in `Game`
        self.incomplete_reason: IncompleteReason | None = IncompleteReason.EXCERPT if header.excerpt else None

    @property
    def table(self) -> Table | None:
        """The latest round's table, also after the round has ended."""
        return self.collector.table

    def replay_game(self, game: Game, wall_hashes: tuple[str, ...]) -> GameResult:
        self.starts_at_first_round = is_mislabelled_first_deal(game)
        self.gaps = game.gaps
        for defect in game.defects:
            self.collector.report_violation(Violation(FindingCode.INPUT_DEFECT, defect=defect))
        for event in game.events:
            self.apply_event(event)
        return self.finish_game(wall_hashes)

    def apply_event(self, event: Event) -> None:
        self.event_index = self.collector.event_index = self.event_index + 1
        round_replayer = self.round_replayer
        if round_replayer is not None and self.round_end is None and not round_replayer.is_aborted:
            round_replayer.table.event_index = self.event_index
            if isinstance(event, Draw):
                round_replayer.replay_draw(event)
                return
            if isinstance(event, Discard):
                round_replayer.replay_discard(event)
                return
        self._apply_infrequent_event(event)

    def close_round(self) -> None:
        """Check how the round ended. The next deal, or the end of the game, does this if the caller has not."""
        round_replayer, has_ending = self.round_replayer, self.round_end is not None
        if round_replayer is not None:
            self._finish_play(round_replayer)
            self._conclude_round(
                round_replayer.result, round_replayer.table.sticks, has_ending, round_replayer.is_transition_unknown
            )

    def _finish_play(self, round_replayer: RoundReplayer) -> None:
        """Check the round's ending and its payments."""
        round_end = self.round_end
        self.round_replayer = self.round_end = None
        table, result = round_replayer.table, round_replayer.result
        if round_end is not None or round_replayer.is_aborted:
            resolve_round_end(round_replayer, round_end or RoundEndEvents(), self.chip_tracker, self.penalties)
        if self.claim_checker is not None:
            self.claim_checker.check_win_details()
            self.claim_checker = None
        round_replayer.count_checks()
        if not round_replayer.is_aborted and result.has_tiles:
            tag_furiten(table)
        result.situations = table.situations
        result.final_hands = [seat.hand for seat in table.seats]

    def _conclude_round(self, result: RoundResult, sticks: int, has_ending: bool, is_transition_unknown: bool) -> None:
        """Set what the next deal is checked against. `sticks` are those left on the table."""
        collector = self.collector
        self.transition = None
        if result.outcome == Outcome.GIVEN_UP:
            collector.skip_check(TURN, SkipReason.ROUND_ABORTED)
            if not collector.round_errors:  # the foul was penalised, but the rest of the round is still unchecked
                self._mark_incomplete(IncompleteReason.ABORTED_ROUND)
        elif has_ending:
            self._update_transition(result, sticks)
            if not is_transition_unknown and not (
                collector.round_errors and suppress_follow_on_findings(collector, result, self.score_tracker)
            ):
                self.transition = result.transition
        collector.event_index = self.event_index

    def finish_game(self, wall_hashes: tuple[str, ...] = ()) -> GameResult:
        collector = self.collector
        if not self.rounds:
            raise UnreadableLogError(Message("replayer:no_rounds"))
        self.has_all_events = True
        self.close_round()
        if not self.has_ended:
            transition = self.rounds[-1].transition
            if self.header.records_end or transition is None or transition.end_reason is None:
                self._mark_incomplete(IncompleteReason.STOPS_EARLY)
            elif self.incomplete_reason is None:
                self._end_game(GameEnd())
        collector.table = None
        collector.event_index = -1
        self.wall_checker.check_noted_hashes(wall_hashes, self.rounds)
        collector.check_counts[WALL] += self.wall_checker.comparison_count
        reason = self.incomplete_reason
        collector.record_check(INPUT, None if reason is None else Violation(FindingCode.INPUT_PARTIAL, variant=reason))
        if reason is not None:
            collector.skip_check(FLOW, SkipReason.PARTIAL_GAME)
        return GameResult(
            self._get_verdict(),
            self.rules,
            collector.findings,
            self.rounds,
            self.standings,
            collector.check_counts,
            skipped_checks=collector.list_skipped_checks(),
            inferred=[],
            remarks=self.wall_checker.list_remarks(),
            wall_hash_matches=self.wall_checker.hash_matches,
        )

    def _get_verdict(self) -> Verdict:
        for finding in self.collector.findings:
            if finding.severity is Severity.ERROR:
                return Verdict.MISMATCH
        return Verdict.CLEAN if self.incomplete_reason is None else Verdict.PARTIAL

    def _mark_incomplete(self, reason: IncompleteReason) -> None:
        if self.incomplete_reason is None:
            self.incomplete_reason = reason

    def _apply_infrequent_event(self, event: Event) -> None:
        round_replayer = self.round_replayer
        if self.rounds:
            if self.event_index - self.rounds[-1].first_event > MAX_ROUND_EVENTS:
                raise LimitExceededError(Message("replayer:too_many_events", count=MAX_ROUND_EVENTS))
            self.rounds[-1].last_event = self.event_index - (1 if isinstance(event, Deal) else 0)
        if isinstance(event, Claim):
            self._check_claim(event)
        elif isinstance(event, Deal):
            self._start_round(event)
        elif isinstance(event, GameEnd):
            self._end_game(event)
        elif isinstance(event, (Connection, Button)):
            validate_seat(event.seat, self.rules.players)
            if isinstance(event, Button) and self.round_end is None:
                self._check_claim(event)
        elif isinstance(event, Adjustment):
            self._apply_adjustment(event)
        elif round_replayer is None:
            is_reported = self.collector.is_suppressed(DependentCheck.MOVE_OUTSIDE_ROUND)
            self.collector.record_check(TURN, None if is_reported else Violation(FindingCode.TURN_OUTSIDE_A_ROUND))
        elif isinstance(event, (Win, Payment, Ryuukyoku, Chombo)):
            self._add_to_round_end(round_replayer, event)
        elif isinstance(event, DeadHand):
            self._apply_dead_hand(round_replayer, event.seat)
        elif not round_replayer.is_aborted:
            self._apply_move(round_replayer, event)

    def _check_claim(self, claim: Claim | Button) -> None:
        round_replayer = self.round_replayer
        if isinstance(claim, Restated):
            check_restated(self.collector, claim)
        elif isinstance(round_replayer, SheetRoundReplayer):
            if not isinstance(claim, WinDetails):
                reject_tile_event()
            round_replayer.win_details.append(claim)
        elif round_replayer is not None and not round_replayer.is_aborted:
            self.claim_checker = self.claim_checker or ClaimChecker(round_replayer)
            self.claim_checker.check_claim(claim)

    def _apply_move(self, round_replayer: RoundReplayer, event: Event) -> None:
        if isinstance(event, Indicator):
            round_replayer.replay_indicator(event.tile)
        elif self.round_end is not None:
            seat = round_replayer.get_seat(_get_move_seat(event))
            logged = Message("findings.turn:value.any_move")
            round_replayer.abort_round(Violation(FindingCode.TURN_AFTER_THE_END, logged), seat.index)
        elif isinstance(event, Call):
            round_replayer.replay_call(event)
        elif isinstance(event, Riichi):
            round_replayer.replay_riichi(event)
        elif isinstance(event, Deposit):
            round_replayer.replay_deposit(event)

    def _add_to_round_end(self, round_replayer: RoundReplayer, event: Event) -> None:
        if self.round_end is None and isinstance(event, Payment):
            self._require_round_end()
            return
        self.round_end = self.round_end or RoundEndEvents()
        if not self.round_end.add_event(self.event_index, event) and not round_replayer.is_aborted:
            round_replayer.abort_round(Violation(FindingCode.TURN_SECOND_ENDING), NO_SEAT)

    def _require_round_end(self) -> None:
        """Abort the open round, if there is one, unless a win, a draw or a chombo has ended it."""
        round_replayer = self.round_replayer
        if round_replayer is not None and self.round_end is None and not round_replayer.is_aborted:
            round_replayer.abort_round(Violation(FindingCode.TURN_NO_ENDING), NO_SEAT)

    def _apply_dead_hand(self, round_replayer: RoundReplayer, seat_index: SeatIndex) -> None:
        seat = round_replayer.get_seat(seat_index)
        if not round_replayer.result.has_tiles:
            reject_tile_event()
        if self.round_end is not None and not self.round_end.payments and not round_replayer.is_aborted:
            self.round_end = withdraw_claim(round_replayer, self.round_end, seat)
        round_replayer.table.add_situation("ruling.dead_hand")
        downgrade_penalised_fouls(self.collector, self.collector.round_errors, seat_index, Penalty.DEAD_HAND)
        seat.is_dead = True

    def _apply_adjustment(self, adjustment: Adjustment) -> None:
        deltas = validate_seat_values(adjustment.deltas, self.rules.players)
        if self.round_end is not None:
            self.close_round()
        if adjustment.after_uma:
            apply_deltas(self.penalties, deltas)
        else:
            self.score_tracker.add_deltas(deltas)
            # Between rounds, the new scores may change whether the game is over.
            if self.round_replayer is None and self.transition is not None and self.rounds:
                self._update_transition(self.rounds[-1], self.transition.position.sticks)
                self.transition = self.rounds[-1].transition
        if self.has_ended and self.standings:
            self.standings = adjust_standings(self.standings, deltas, adjustment.after_uma, self.rules)
        if self.table is not None:
            self.table.add_situation("ruling.adjustment")
        self.collector.report_violation(Violation(FindingCode.FLOW_ADJUSTMENT, format_seat_values(deltas, signed=True)))

    def _update_transition(self, result: RoundResult, sticks: int) -> None:
        """Set what follows the round `result`, from the current scores."""
        result.scores_after = list(self.score_tracker.values)
        result.transition = compute_transition(result, self.score_tracker.values, sticks, self.rules)

    def _start_round(self, deal: Deal) -> None:
        collector, rules = self.collector, self.rules
        validate_deal(deal, rules.players, len(self.rounds))
        self._require_round_end()
        self.close_round()
        if self.event_index in self.gaps:
            self._skip_omitted_rounds(IncompleteReason.OMITS_ROUNDS)
        previous = self.rounds[-1].transition if self.rounds else self.transition
        expected_position = previous.position if previous is not None else self.rounds[-1].position
        if self.rounds and deal.has_tiles != self.rounds[-1].has_tiles:
            reject_tile_event()
        if deal.dealer == NO_SEAT:
            dealer = expected_position.dealer
            deal = replace(deal, wind=expected_position.wind, number=dealer + 1, dealer=dealer)
        position = build_logged_position(deal, expected_position, rules)
        table = self._create_table(deal, position)
        collector.start_round(table)
        if deal.has_tiles:
            self._find_wall(deal)
        else:
            collector.has_tiles, collector.row, collector.is_at_final_row = False, deal.row, False
            self.starts_at_first_round = True  # a sheet that names another round first has an error
        self._check_transition(deal, position, expected_position)
        self.has_ended = False
        check_dealer(collector, deal)
        check_carried_values(collector, table, self.score_tracker, deal.scores, FindingCode.FLOW_SCORES)
        check_carried_values(collector, table, self.chip_tracker, deal.chips, FindingCode.FLOW_CHIPS)
        self._start_play(deal, table)

    def _create_table(self, deal: Deal, position: Position) -> Table:
        hands = [list(hand) for hand in deal.hands or [()] * self.rules.players]
        table = Table(self.rules, self.header.names, position, hands, self.score_tracker.values)
        table.event_index = self.event_index
        return table

    def _find_wall(self, deal: Deal) -> None:
        self.wall_checker.start_round(deal, bool(self.rounds) and self.rounds[-1].outcome is Outcome.CHOMBO)

    def _start_play(self, deal: Deal, table: Table) -> None:
        """Start the replay of a round whose position and scores have been checked."""
        collector = self.collector
        result = RoundResult(len(self.rounds), self.event_index, table.position, list(self.score_tracker.values))
        self.rounds.append(result)
        tracker, supply, wall_checker = self.score_tracker, self.supply, self.wall_checker
        if deal.has_tiles:
            self.round_replayer = RoundReplayer(table, result, self.header, collector, tracker, supply, wall_checker)
        else:
            result.has_tiles, result.row = False, deal.row
            self.round_replayer = SheetRoundReplayer(
                table, result, self.header, collector, tracker, supply, wall_checker
            )
        self.round_replayer.replay_deal(deal)

    def _skip_omitted_rounds(self, reason: IncompleteReason) -> None:
        """Accept the position and the scores that the log states next."""
        self.incomplete_reason = reason
        self.transition = None
        self.wall_checker.is_after_gap = True
        self.score_tracker.is_known = self.chip_tracker.is_known = False
        self.score_tracker.alternatives = []

    def _check_transition(self, deal: Deal, position: Position, expected_position: Position) -> None:
        """Check that the game should have another round, and that `deal` is that round."""
        collector, transition = self.collector, self.transition
        if not self.rounds and self._is_after_first_round(position):
            self._mark_incomplete(IncompleteReason.STARTS_LATE)
            self.score_tracker.is_known = self.chip_tracker.is_known = False
            self.length_checker.check_first_position(position)
        elif transition is None:
            collector.skip_check(FLOW, SkipReason.TRANSITION_UNKNOWN)
        else:
            self.length_checker.check_next_round(transition)
            if not collector.is_suppressed(DependentCheck.POSITION):
                check_position(collector, deal, position, expected_position)
                previous_row = self.rounds[-1].row if self.rounds else None
                if previous_row is not None and collector.round_errors:
                    collector.round_errors[0].add_note(Message("findings.flow:note.previous_row", row=previous_row))
        if self.has_ended:
            self.length_checker.report_round_after_end()

    def _is_after_first_round(self, position: Position) -> bool:
        is_first_position = position.wind == position.dealer == position.honba == 0
        return self.header.excerpt or not (
            is_first_position or self.starts_at_first_round or self.wall_checker.is_first_wall()
        )

    def _end_game(self, end: GameEnd) -> None:
        collector, table = self.collector, self.table
        if end.reason == GameEndReason.ABANDONED or table is None:
            self.close_round()
            self.incomplete_reason = IncompleteReason.ABANDONED
            self.has_ended = True
            return
        if self.has_ended:
            collector.record_check(TURN, Violation(FindingCode.TURN_OUTSIDE_A_ROUND))
            return
        self._require_round_end()
        self.close_round()
        self.has_ended = True
        if end.row is not None:
            collector.row, collector.is_at_final_row = end.row, True
        if self.event_index in self.gaps:
            self._skip_omitted_rounds(IncompleteReason.OMITS_LAST_ROUNDS)
            check_standings(collector, table, end, self.score_tracker, None, self.penalties)  # against each other
            return
        transition = self.transition
        if transition is None:
            collector.skip_check(FLOW, SkipReason.TRANSITION_UNKNOWN)
        elif not self.header.excerpt:
            self.length_checker.check_end(transition, end)
        sticks = None if transition is None else transition.position.sticks
        self.standings = check_standings(collector, table, end, self.score_tracker, sticks, self.penalties)
        check_carried_values(collector, table, self.chip_tracker, end.chips, FindingCode.FLOW_CHIPS)
        condition = None if transition is None else transition.end_reason
        # A sheet may note that time was called in the hand that ended the game anyway.
        reason = end.reason if condition is None or collector.has_tiles else GameEndReason.PLAYED_OUT
        tag_game_end(self.rounds[-1], reason, condition, self.score_tracker.values)


def _get_move_seat(event: Event) -> SeatIndex:
    if isinstance(event, (Draw, Discard, Call, Riichi, Deposit)):
        return event.seat
    raise TypeError(f"{type(event).__name__} is not a move event")
