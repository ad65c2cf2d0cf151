"""Whether a game goes on for as long as its rules say, and why a log may hold less than a whole game."""

from replay.engine.checks.flow import check_game_continues, check_game_end
from replay.engine.finding_collector import FindingCollector
from replay.engine.round_transition import compute_transition, infer_transition_to
from replay.engine.score_tracker import ScoreTracker
from replay.model.events import GameEnd
from replay.model.finding_codes import FindingCode
from replay.model.findings import FLOW, Violation
from replay.model.results import Position, RoundResult, RoundTransition
from replay.model.rules import Rules
from replay.utilities.enums import ValueEnum


class IncompleteReason(ValueEnum):
    """Why a log is not a whole game. Each value is a variant of the finding ``input.partial``."""

    EXCERPT = "excerpt"
    STARTS_LATE = "starts_late"
    STOPS_EARLY = "stops_early"
    OMITS_ROUNDS = "omits_rounds"
    OMITS_LAST_ROUNDS = "omits_last_rounds"
    ABANDONED = "abandoned"
    ABORTED_ROUND = "aborted_round"


class GameLengthChecker:
    """`rounds` is the replayer's own list. Each `transition` is what follows its last item."""

    def __init__(
        self, collector: FindingCollector, score_tracker: ScoreTracker, rounds: list[RoundResult], rules: Rules
    ) -> None:
        self.collector = collector
        self.score_tracker = score_tracker
        self.rounds = rounds
        self.rules = rules
        self.has_overrun = False  # the game continued past its end, which is one finding however many rounds follow

    def check_first_position(self, position: Position) -> None:
        """Check that some game can reach the position at which an excerpt starts."""
        self._record_overrun_check(check_game_continues(infer_transition_to(position, self.rules)))

    def check_next_round(self, transition: RoundTransition) -> None:
        if self._can_check_game_end():
            expected_transition = self._compute_expected_transition(transition)
            self._record_overrun_check(check_game_continues(expected_transition) and check_game_continues(transition))

    def report_round_after_end(self) -> None:
        if not self.has_overrun:
            self._record_overrun_check(Violation(FindingCode.FLOW_ENDED_LATE, variant="after_end"))

    def check_end(self, transition: RoundTransition, end: GameEnd) -> None:
        if self._can_check_game_end():
            expected_transition = self._compute_expected_transition(transition)
            violation = check_game_end(expected_transition, end) and check_game_end(transition, end)
            self.collector.record_check(FLOW, violation)

    def _record_overrun_check(self, violation: Violation | None) -> None:
        self.has_overrun = not self.collector.record_check(FLOW, violation)

    def _can_check_game_end(self) -> bool:
        """Whether the game is over depends on the scores, so they must be certain."""
        return self.score_tracker.is_known and not self.score_tracker.alternatives and not self.has_overrun

    def _compute_expected_transition(self, transition: RoundTransition) -> RoundTransition:
        """Return what would follow the last round if no logged score had been wrong.

        Ending or continuing the game is a violation only if it is wrong under both this and `transition`.
        """
        expected_scores = self.score_tracker.expected_scores
        if expected_scores is None:
            return transition
        last_round = self.rounds[-1]
        situations = list(last_round.situations)
        expected = compute_transition(last_round, expected_scores, transition.position.sticks, self.rules)
        last_round.situations[:] = situations  # the tags describe the game as it was logged
        return expected
