"""Replays part of a recorded game under other rules: the play of one round, or all that lies between the plays."""

from dataclasses import replace

from replay.engine.round_records import CarriedState, RecordingReplayer, RoundRecord, RoundStart
from replay.engine.table import Table
from replay.model.events import Deal, Event, GameEnd, GameEndReason
from replay.model.finding_codes import Severity
from replay.model.game import Game, Header
from replay.model.results import GameResult, RoundResult
from replay.model.rules import Rules
from replay.scoring.deltas import apply_deltas, subtract_deltas


class RecordedGame:
    """A complete replay of `game`, with what a partial replay needs."""

    def __init__(self, game: Game, rules: Rules, wall_hashes: tuple[str, ...] = ()) -> None:
        self.game = game
        self.wall_hashes = wall_hashes
        self.replayer = RecordingReplayer(game.header, rules)
        self.result: GameResult = self.replayer.replay_game(game, wall_hashes)
        self._header_without_seed: Header | None = None

    def get_header_without_seed(self) -> Header:
        """A replayer would spend longer on parsing the seed than on a round."""
        if self._header_without_seed is None:
            self._header_without_seed = replace(self.game.header, seed="")
        return self._header_without_seed


class PartialReplayer(RecordingReplayer):
    """It takes the walls from `recorded`, and stops before each play. Its counts of checks are incomplete."""

    def __init__(self, recorded: RecordedGame, rules: Rules) -> None:
        original = recorded.replayer
        super().__init__(recorded.get_header_without_seed(), rules)
        self.events: list[Event] = recorded.game.events
        self.original = original
        self.gaps = original.gaps
        self.starts_at_first_round = original.starts_at_first_round
        self.wall_checker.hashes = original.wall_checker.hashes

    def restore_start(self, start: RoundStart) -> Table:
        """Call this first, or else `advance_to_play` to start from the first event."""
        collector, deal = self.collector, start.deal
        start.state.restore_into(self)
        self.start = start
        self.rounds += self.original.rounds[: start.index]
        self.event_index = collector.event_index = start.event_index
        self.length_checker.has_overrun = start.has_overrun
        self.incomplete_reason = start.incomplete_reason
        table = self._create_table(deal, start.position)
        collector.round_index = start.index - 1
        collector.start_round(table)
        collector.round_errors = list(start.deal_errors)
        if deal.has_tiles:
            self.original.walls[start.index].restore_into(self.wall_checker)
        else:
            collector.has_tiles, collector.row = False, deal.row
        return table

    def play_round(self, start: RoundStart) -> RoundRecord:
        """Replay only the play that follows `start`. The replayer must be new."""
        super()._start_play(start.deal, self.restore_start(start))
        events = self.events
        for index in range(start.event_index + 1, len(events)):
            event = events[index]
            if isinstance(event, (Deal, GameEnd)):
                self.event_index = self.collector.event_index = index
                if not isinstance(event, GameEnd) or event.reason != GameEndReason.ABANDONED:
                    self._require_round_end()
                break
            self.apply_event(event)
            if self.records:  # an adjustment has closed the round
                break
        else:
            self.has_all_events = True
        self.close_round()
        return self.records[0]

    def advance_to_play(self) -> RoundStart | None:
        """Apply the events up to and including the next deal. Return None if there is none."""
        for index in range(self.event_index + 1, len(self.events)):
            event = self.events[index]
            self.apply_event(event)
            if isinstance(event, Deal):
                return self.start
        return None

    def skip_play(self, start: RoundStart, record: RoundRecord) -> None:
        """Take the play that follows `start` from `record`, for which `can_reuse_record` must hold."""
        collector, played = self.collector, record.result
        result = RoundResult(start.index, start.event_index, start.position, played.scores)
        result.has_tiles, result.row, result.outcome = played.has_tiles, played.row, played.outcome
        result.wins, result.tenpai, result.nagashi = played.wins, played.tenpai, played.nagashi
        result.deposits, result.deltas, result.logged_deltas = played.deposits, played.deltas, played.logged_deltas
        result.situations = record.list_situations()
        self.rounds.append(result)
        self.records.append(record)
        record.end_state.restore_into(self)
        if start.state.scores.expected_scores != record.start.state.scores.expected_scores:
            self.score_tracker.expected_scores = _shift_expected_scores(start, record)
        collector.findings += record.findings
        collector.round_errors = list(record.round_errors)
        self.event_index = record.stop_index - 1
        self._conclude_round(result, record.sticks, record.has_ending, record.is_transition_unknown)

    def _find_wall(self, deal: Deal) -> None:
        wall = self.original.walls[len(self.rounds)]
        wall.restore_into(self.wall_checker)
        for finding in wall.findings:
            self.collector.findings.append(finding)
            if finding.severity is Severity.ERROR:
                self.collector.round_errors.append(finding)

    def _start_play(self, deal: Deal, table: Table) -> None:
        state = CarriedState(self, self.records[-1].end_state if self.records else None)
        self.start = RoundStart(self, deal, table.position, state)


def can_reuse_record(start: RoundStart, record: RoundRecord) -> bool:
    """Whether the play from `start` equals `record`, provided that the rules are the same."""
    other = record.start
    if start is other:
        return True
    state, other_state = start.state, other.state
    position, other_position = start.position, other.position
    return (
        position.wind == other_position.wind
        and position.dealer == other_position.dealer
        and position.honba == other_position.honba
        and position.sticks == other_position.sticks
        and state.has_red_count_error == other_state.has_red_count_error
        and state.penalties == other_state.penalties
        and state.scores.has_same_versions(other_state.scores)
        and state.chips.has_same_versions(other_state.chips)
        and [error.code for error in start.deal_errors] == [error.code for error in other.deal_errors]
        and (state.scores.expected_scores == other_state.scores.expected_scores or _only_adds_expected_scores(record))
    )


def _only_adds_expected_scores(record: RoundRecord) -> bool:
    """Whether the play neither read `expected_scores` nor reset them, so that it changes any others by as much."""
    result = record.result
    return (
        result.has_tiles
        and result.deltas is not None
        and record.start.state.scores.is_known
        and not record.start.state.scores.alternatives
        and "riichi.few_points" not in result.situations
    )


def _shift_expected_scores(start: RoundStart, record: RoundRecord) -> list[int] | None:
    before, after = record.start.state.scores, record.end_state.scores
    scores = list(start.state.scores.expected_scores or before.values)
    deltas = subtract_deltas(after.expected_scores or after.values, before.expected_scores or before.values)
    apply_deltas(scores, list(deltas))
    return None if start.state.scores.expected_scores is None and scores == after.values else scores
