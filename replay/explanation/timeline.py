"""Replaying a game round by round, and joining each round's steps with its findings, wall and fouls."""

from collections.abc import Container, Mapping

from replay.engine.game_replayer import GameReplayer
from replay.explanation.fouls import FoulAssessor
from replay.explanation.records import (
    ExplainedFinding,
    RoundSummary,
    StepKind,
    TimelineStep,
)
from replay.explanation.round_recorder import MoveLister, RoundRecorder
from replay.explanation.round_summary import add_totals
from replay.explanation.selectors import list_round_names
from replay.explanation.walls import WallSummarizer
from replay.model.events import Deal
from replay.model.findings import describe_rule
from replay.model.game import Game
from replay.model.results import GameResult, RoundResult
from replay.rulesets.penalties import Foul, PenaltyRule


def explain_findings(result: GameResult) -> tuple[ExplainedFinding, ...]:
    round_names = list_round_names(result)
    return tuple(
        ExplainedFinding(
            code=finding.code,
            severity=finding.severity,
            message=finding.description,
            rule=describe_rule(finding.code),
            round=None if finding.round_index is None else round_names[finding.round_index],
            turn=finding.turn,
            event=finding.event_index,
            seat=finding.seat,
            logged=finding.describe_logged(),
            expected=finding.describe_expected(),
            evidence=finding.evidence,
        )
        for finding in result.findings
    )


def record_rounds(
    game: Game,
    result: GameResult,
    findings: tuple[ExplainedFinding, ...],
    recorded_round_indexes: Container[int],
    list_moves: MoveLister,
    penalties: Mapping[Foul, PenaltyRule],
) -> tuple[list[RoundSummary], list[list[TimelineStep]]]:
    """Return each round's summary, and its steps if it is in `recorded_round_indexes`."""
    replayer = GameReplayer(game.header, result.rules)
    online_flags = [True] * result.rules.players
    stop_indexes = [*(round_result.first_event for round_result in result.rounds[1:]), len(game.events)]
    wall_summarizer = WallSummarizer(game.header, result.rules)
    summaries, steps_by_round = [], []
    for round_result, name, stop_index in zip(result.rounds, list_round_names(result), stop_indexes, strict=True):
        is_recorded = round_result.index in recorded_round_indexes
        recorder = RoundRecorder(replayer, round_result, name, online_flags, list_moves if is_recorded else None)
        round_findings = tuple(finding for finding in findings if finding.round == name)
        finding_events = {finding.event for finding in round_findings} - {round_result.first_event}
        scores_by_event = {}
        for event_index, event in enumerate(
            game.events[replayer.event_index + 1 : stop_index], replayer.event_index + 1
        ):
            if event_index in finding_events:
                scores_by_event[event_index] = tuple(replayer.score_tracker.values)
            recorder.apply_event(event)
        summary = add_totals(recorder.close_round(), recorder.adjustments, round_result.deposits)
        deal = game.events[round_result.first_event]
        assert isinstance(deal, Deal)
        summary = summary._replace(
            scores_after=_get_scores_after(round_result, result, replayer),
            wall=wall_summarizer.summarize_wall(deal, recorder.draws, recorder.replacement_draws, round_findings),
            notes=tuple(recorder.notes),
            findings=round_findings,
        )
        assessor = FoulAssessor(game, round_result, summary, result.rules, penalties, scores_by_event)
        summaries.append(summary._replace(fouls=assessor.list_rulings()))
        if is_recorded:
            _attach_findings(recorder.steps, round_findings)
        steps_by_round.append(recorder.steps)
    return summaries, steps_by_round


def find_event_step(steps: list[TimelineStep], event: int | None) -> int:
    """Return the index of the step that `event` is or follows. None, or a later event, gives the round's end."""
    end_index = [step.kind for step in steps].index(StepKind.END)
    events = [step.event for step in steps]
    if event in events:
        return events.index(event)
    if event is None or event > events[end_index]:
        return end_index
    return max((index for index in range(end_index) if events[index] < event), default=0)


def _get_scores_after(round_result: RoundResult, result: GameResult, replayer: GameReplayer) -> tuple[int, ...]:
    """These include any later ruling. If the payment is unknown, they are the next scores that the log gives."""
    if round_result.deltas is None and round_result.logged_deltas is None:
        if round_result is not result.rounds[-1]:
            return tuple(result.rounds[round_result.index + 1].scores)
        if result.standings:
            return tuple(standing.score for standing in result.standings)
    return tuple(replayer.score_tracker.values)


def _attach_findings(steps: list[TimelineStep], findings: tuple[ExplainedFinding, ...]) -> None:
    for finding in findings:
        index = find_event_step(steps, finding.event)
        step = steps[index]
        # The step takes the turn of its first finding, so that selecting that turn shows the finding.
        turn = step.turn if step.findings or finding.turn is None else finding.turn
        steps[index] = step._replace(findings=(*step.findings, finding), turn=turn)
