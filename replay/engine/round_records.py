"""Saves the state before and after the play of each round, so that a round can be replayed alone, or skipped.

A round's play is everything between the checks of its position and scores, and the transition to the next round.
"""

from replay.engine.checks.game_length import IncompleteReason
from replay.engine.checks.wall import WallChecker
from replay.engine.game_replayer import GameReplayer
from replay.engine.round_replayer import RoundReplayer
from replay.engine.score_tracker import ScoreTracker
from replay.engine.table import Table
from replay.engine.wall import Wall
from replay.model.events import Deal
from replay.model.findings import Finding
from replay.model.game import Header
from replay.model.results import Position, RoundResult
from replay.model.rules import Rules
from replay.model.tiles import NO_TILE


class CarriedState:
    """What the play of one round passes on to the next. It is never modified."""

    def __init__(self, replayer: GameReplayer, previous: CarriedState | None) -> None:
        """The parts that equal those of `previous` are shared with it."""
        self.scores: ScoreTracker = _save_tracker(replayer.score_tracker, None if previous is None else previous.scores)
        self.chips: ScoreTracker = _save_tracker(replayer.chip_tracker, None if previous is None else previous.chips)
        self.penalties = list(replayer.penalties)
        self.has_red_count_error = replayer.supply.has_red_count_error

    def restore_into(self, replayer: GameReplayer) -> None:
        replayer.score_tracker.copy_state(self.scores)
        replayer.chip_tracker.copy_state(self.chips)
        replayer.penalties[:] = self.penalties
        replayer.supply.has_red_count_error = self.has_red_count_error


class SavedWall:
    """A round's wall before the deal, and the findings from identifying it. Neither depends on the rules."""

    def __init__(self, checker: WallChecker, findings: list[Finding]) -> None:
        self.wall = _copy_if_incomplete(checker.wall)
        self.wall_index = checker.wall_index
        self.ignored_bits = checker.ignored_bits
        self.findings = findings

    def restore_into(self, checker: WallChecker) -> None:
        checker.wall = _copy_if_incomplete(self.wall)
        checker.wall_index = self.wall_index
        checker.ignored_bits = self.ignored_bits
        checker.draw_index = checker.dealt_count


class RoundStart:
    """The state of a replay before the play of a round. The deal is the current event of `replayer`."""

    def __init__(self, replayer: GameReplayer, deal: Deal, position: Position, state: CarriedState) -> None:
        self.index = len(replayer.rounds)
        self.event_index = replayer.event_index
        self.deal = deal
        self.position = position
        self.state = state
        self.deal_errors = list(replayer.collector.round_errors)  # they suppress some checks of the play
        self.has_overrun = replayer.length_checker.has_overrun
        self.incomplete_reason: IncompleteReason | None = replayer.incomplete_reason


class RoundRecord:
    """The play of one round from `start`. It is created before `replayer` computes the transition."""

    def __init__(
        self,
        replayer: GameReplayer,
        round_replayer: RoundReplayer,
        start: RoundStart,
        findings: list[Finding],
        has_ending: bool,
        has_claims: bool,
    ) -> None:
        self.rules: Rules = replayer.rules
        self.start = start
        self.findings = findings
        self.has_ending = has_ending
        # The event that closed the round, or the number of events if none did.
        self.stop_index = replayer.event_index + (1 if replayer.has_all_events else 0)
        self.has_claims = has_claims  # the platform's, about the table between moves
        self.end_state = CarriedState(replayer, start.state)
        self.round_errors = list(replayer.collector.round_errors)
        self.result: RoundResult = round_replayer.result
        self.situation_count = len(self.result.situations)  # later ones are not from the play
        self.sticks = round_replayer.table.sticks
        self.is_transition_unknown = round_replayer.is_transition_unknown

    def list_situations(self) -> list[str]:
        return self.result.situations[: self.situation_count]


class RecordingReplayer(GameReplayer):
    """Keeps a record of each round that it plays, and the wall of each round with tiles."""

    def __init__(self, header: Header, rules: Rules) -> None:
        super().__init__(header, rules)
        self.records: list[RoundRecord] = []
        self.walls: list[SavedWall] = []
        self.start: RoundStart | None = None  # of the latest round
        self._first_finding_index = 0  # of the latest round's play

    def _find_wall(self, deal: Deal) -> None:
        finding_count = len(self.collector.findings)
        super()._find_wall(deal)
        self.walls.append(SavedWall(self.wall_checker, self.collector.findings[finding_count:]))

    def _start_play(self, deal: Deal, table: Table) -> None:
        state = CarriedState(self, self.records[-1].end_state if self.records else None)
        self.start = RoundStart(self, deal, table.position, state)
        self._first_finding_index = len(self.collector.findings)
        super()._start_play(deal, table)

    def _finish_play(self, round_replayer: RoundReplayer) -> None:
        start, has_ending, has_claims = self.start, self.round_end is not None, self.claim_checker is not None
        assert start is not None
        super()._finish_play(round_replayer)
        findings = self.collector.findings[self._first_finding_index :]
        self.records.append(RoundRecord(self, round_replayer, start, findings, has_ending, has_claims))


def _save_tracker(tracker: ScoreTracker, saved: ScoreTracker | None) -> ScoreTracker:
    if saved is None or not saved.has_same_versions(tracker) or saved.expected_scores != tracker.expected_scores:
        saved = ScoreTracker([])
        saved.copy_state(tracker)
    return saved


def _copy_if_incomplete(wall: Wall | None) -> Wall | None:
    """The play fills in the starting hands of a wall that omits them."""
    if wall is None or wall.tiles[0] != NO_TILE:
        return wall
    return Wall(list(wall.tiles), wall.dice, wall.is_upper_tile_last)
