"""The scores and places as logged, and as they would be if every payment had been right."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Final

from replay.engine.game_replayer import GameReplayer
from replay.explanation.records import Correction, Placing, RoundSummary
from replay.explanation.refunds import RefundTracker
from replay.model.events import Adjustment, Claim, Deal, Deposit, Event, GameEnd, Outcome, Payment, Ryuukyoku, Win
from replay.model.finding_codes import Family, FindingCode, Severity, select_codes
from replay.model.game import Game
from replay.model.messages import Message
from replay.model.results import GameResult, RoundResult, Verdict
from replay.model.rules import Rules
from replay.scoring.deltas import add_deltas, format_seat_values, subtract_deltas
from replay.scoring.standings import compute_standings

# Errors in the play itself, which a different payment cannot correct.
_FOUL_CODES: Final = select_codes(Family.CALL, Family.FURITEN, Family.WIN, Family.WALL) | {
    FindingCode.DRAW_ABORT_MISSED,
    FindingCode.DRAW_ABORT_NOT_DUE,
    FindingCode.DRAW_NOT_IN_RULES,
    FindingCode.FLOW_ROUND,
    FindingCode.FLOW_ENDED_EARLY,
    FindingCode.FLOW_ENDED_LATE,
}


def compute_logged_standings(game: Game, result: GameResult, rounds: list[RoundSummary]) -> tuple[Placing, ...]:
    """Return the log's own numbers. Those that it omits are computed from its scores."""
    if not result.standings:
        return _compute_placings(list(rounds[-1].scores_after), None, [], result.rules)
    end = next((event for event in reversed(game.events) if isinstance(event, GameEnd)), GameEnd())
    placings = tuple(Placing(standing.place, standing.score, standing.result) for standing in result.standings)
    if end.scores is not None and list(end.scores) != [placing.score for placing in placings]:
        penalties = [standing.penalty for standing in result.standings]
        placings = _compute_placings(list(end.scores), 0, penalties, result.rules)
    return tuple(
        Placing(
            place=end.places[seat] if end.places else placing.place,
            score=placing.score,
            result=end.results[seat] if end.results else placing.result,
        )
        for seat, placing in enumerate(placings)
    )


def compute_correction(
    game: Game, result: GameResult, rounds: list[RoundSummary], logged_standings: tuple[Placing, ...]
) -> Correction | None:
    """Return None if no score or place would be different."""
    if result.verdict != Verdict.MISMATCH:
        return None
    corrector = _ScoreCorrector(game, result)
    start_indexes = [0, *(round_result.first_event for round_result in result.rounds[1:]), len(game.events)]
    scores = []
    for round_result, summary in zip(result.rounds, rounds, strict=True):
        events = game.events[start_indexes[round_result.index] : start_indexes[round_result.index + 1]]
        scores.append(corrector.replay_round(list(_merge_adjustments(events)), round_result, summary))
    standings, notes = corrector.compute_final_placings(), corrector.notes
    has_same_scores = scores == [summary.scores_after for summary in rounds]
    if has_same_scores and not _has_wrong_standings(standings, logged_standings, result):
        return None
    if standings == logged_standings:
        notes.append(Message("rounds:correction.same_standings"))
    if any(finding.severity == Severity.ERROR and finding.code in _FOUL_CODES for finding in result.findings):
        notes.append(Message("rounds:correction.foul_kept"))
    return Correction(standings, tuple(scores), tuple(notes))


class _ScoreCorrector:
    """Replays the moves without the log's scores and payments, so that the engine computes all of them."""

    def __init__(self, game: Game, result: GameResult) -> None:
        self.notes: list[Message] = []
        self._result = result
        self._replayer = GameReplayer(replace(game.header, records_deposits=False), result.rules)
        self._refund_tracker = RefundTracker(result.rules.players)

    def replay_round(self, events: list[Event], logged: RoundResult, summary: RoundSummary) -> tuple[int, ...]:
        """Return the corrected scores after the round."""
        replayer = self._replayer
        refunds: list[Adjustment] = []
        for index, event in enumerate(events):
            if isinstance(event, Adjustment):
                if replayer.round_end is not None:
                    replayer.close_round()
                    if replayer.rounds[-1].deltas is not None:
                        self._record_logged_scores(_undo_adjustments(summary.scores_after, events[index:]))
                if self._refund_tracker.apply_refund(event.deltas, event.after_uma):
                    refunds.append(event)  # The corrected scores never contained the error that it refunds.
                    continue
            if isinstance(event, Deposit) and not logged.has_tiles:
                replayer.apply_event(Deposit(event.seat))  # a score sheet's only record of a riichi
            elif not isinstance(event, Claim | Deposit | Payment | GameEnd):
                replayer.apply_event(self._remove_score_claims(event, logged))
            if isinstance(event, Deal):
                self._record_logged_scores(summary.scores)
        replayer.close_round()
        replayed = replayer.rounds[-1]
        if replayed.deltas is None and summary.outcome != Outcome.UNFINISHED:
            logged_change = subtract_deltas(_undo_adjustments(summary.scores_after, refunds), summary.scores)
            replayer.score_tracker.reconcile_values(add_deltas(replayed.scores, logged_change))
            self.notes.append(Message("rounds:correction.unknown_payment", round=summary.name))
        self._record_logged_scores(summary.scores_after)
        for refund in refunds:
            deltas = format_seat_values(refund.deltas, signed=True)
            self.notes.append(Message("rounds:correction.refund", deltas=deltas, round=summary.name))
        self._compare_transitions(replayed, logged, summary.name)
        return tuple(replayer.score_tracker.values)

    def compute_final_placings(self) -> tuple[Placing, ...]:
        replayer, transition = self._replayer, self._replayer.rounds[-1].transition
        stick_count = (transition.position.sticks if transition else 0) if self._result.standings else None
        return _compute_placings(replayer.score_tracker.values, stick_count, replayer.penalties, self._result.rules)

    def _record_logged_scores(self, scores: Sequence[int]) -> None:
        self._refund_tracker.record_scores(scores, self._replayer.score_tracker.values)

    def _remove_score_claims(self, event: Event, logged: RoundResult) -> Event:
        if isinstance(event, Ryuukyoku) and logged.tenpai is not None:
            return replace(event, tenpai=tuple(logged.tenpai))  # A log may show tenpai only through its payments.
        if isinstance(event, Win) and not logged.has_tiles:
            return _restate_win(event, logged)
        if not isinstance(event, Deal):
            return event
        if logged.index == 0:
            codes = {finding.code for finding in self._result.findings if finding.round_index == 0}
            return replace(event, scores=None) if FindingCode.FLOW_SCORES in codes else event
        # After a round with no known transition, only the log has the honba and sticks.
        if self._result.rounds[logged.index - 1].transition is None:
            return replace(event, scores=None)
        return replace(event, scores=None, honba=None, sticks=None)

    def _compare_transitions(self, replayed: RoundResult, logged: RoundResult, name: str) -> None:
        """Add a note if the corrected scores would have ended the game earlier or later."""
        expected = replayed.transition
        if expected is None or logged.transition is None or expected.end_reason == logged.transition.end_reason:
            return
        is_last_round = logged is self._result.rounds[-1]
        if not is_last_round and not expected.may_continue:
            self.notes.append(Message("rounds:correction.earlier_end", round=name, condition=expected.end_reason))
        elif is_last_round and not expected.end_reason:
            self.notes.append(Message("rounds:correction.later_end", round=expected.position.describe_round()))


def _restate_win(win: Win, logged: RoundResult) -> Win:
    """State the value that the audit found, which on a score sheet may follow from the payment."""
    score = next((result.score for result in logged.wins if result.claim is win), None)
    if score is None:
        return win
    return replace(win, han=score.han or None, fu=score.fu or None, yakuman=None, limit=None, points=score.points)


def _compute_placings(
    scores: list[int], stick_count: int | None, penalties: list[int], rules: Rules
) -> tuple[Placing, ...]:
    """`stick_count` is None for an unfinished game, which has no uma and does not award its sticks."""
    standings = compute_standings(scores, stick_count or 0, penalties or [0] * len(scores), rules)
    return tuple(
        Placing(standing.place, standing.score, None if stick_count is None else standing.result)
        for standing in standings
    )


def _merge_adjustments(events: list[Event]) -> Iterator[Event]:
    """Yield `events`, with a transfer that was recorded as one adjustment per seat merged into one adjustment."""
    for after_uma, group in groupby(events, lambda event: event.after_uma if isinstance(event, Adjustment) else None):
        pending: list[Event] = []
        total: tuple[int, ...] = ()
        for event in group:
            pending.append(event)
            if isinstance(event, Adjustment):
                total = add_deltas(total, event.deltas) if total else event.deltas
                if sum(total) == 0:
                    yield Adjustment(total, bool(after_uma))
                    pending, total = [], ()
                elif sum(event.deltas) == 0:
                    yield from pending
                    pending, total = [], ()
        yield from pending


def _undo_adjustments(scores: tuple[int, ...], events: Sequence[Event]) -> tuple[int, ...]:
    for event in events:
        if isinstance(event, Adjustment) and not event.after_uma:
            scores = subtract_deltas(scores, event.deltas)
    return scores


def _has_wrong_standings(expected: tuple[Placing, ...], logged: tuple[Placing, ...], result: GameResult) -> bool:
    """Places and results count only with a finding, since a log may break ties or use an uma that is not known."""
    codes = {finding.code for finding in result.findings}
    has_wrong_scores = [placing.score for placing in expected] != [placing.score for placing in logged]
    return has_wrong_scores or FindingCode.FLOW_PLACES in codes or FindingCode.FLOW_RESULTS in codes
