"""``replay.explain``: a game, one of its rounds, or one turn."""

from typing import Any, NamedTuple

from replay.explanation.audited_source import AuditedSource
from replay.explanation.available_moves import list_all_moves, list_plausible_moves
from replay.explanation.records import GameSummary, RoundSummary, TimelineStep, render_record, to_json_value
from replay.explanation.step_selection import (
    choose_focus_step,
    filter_moves_by_seat,
    list_disputable_steps,
    select_steps,
)
from replay.model.rules import Rules
from replay.model.winds import SeatIndex
from replay.sources import GameInput, Source
from replay.text.languages import use_language


class ListedStep(NamedTuple):
    round: str  # the round's name
    moment: TimelineStep[str]


class Explanation(NamedTuple):
    game: GameSummary[str]
    round: RoundSummary[str] | None
    turn: int | None
    seat: SeatIndex | None
    moment: TimelineStep[str] | None  # for a turn or an event, the step whose table is shown
    steps: tuple[ListedStep, ...]  # for a turn, all its steps; otherwise, those that could be disputed

    def as_dict(self) -> dict[str, Any]:
        """Return what ``--json`` prints."""
        return dict(to_json_value(self))


def explain(
    log: GameInput,
    round: str | None = None,
    turn: int | None = None,
    seat: str | int | None = None,
    *,
    player: str | None = None,
    event: int | None = None,
    rules: Source | Rules | None = None,
    encoding: str | None = None,
    language: str | None = None,
) -> Explanation:
    """Explain a game, a round such as ``S4-2``, or a turn of it, for all players or for one seat or player.

    Raises `PlaceError` for a location that the game does not have, and `LogError` for a log that cannot be audited.
    """
    with use_language(language):
        source = AuditedSource(log, rules, encoding)
        round_index = source.select_round(round, turn, event)
        seat_index = source.select_seat(round_index, seat, player)
        if round_index is None or (turn is None and (event is None or not source.result.rounds[0].has_tiles)):
            return _explain_rounds(source, round_index, seat_index)
        return _explain_turn(source, round_index, turn, event, seat_index)


def _explain_rounds(source: AuditedSource, round_index: int | None, seat: SeatIndex | None) -> Explanation:
    """Explain one round, or with no `round_index` the game. The game's steps are listed only for a seat."""
    if round_index is not None:
        recorded_indexes = [round_index]
    else:
        recorded_indexes = [] if seat is None else list(range(len(source.result.rounds)))
    game, steps_by_round = source.build_timeline(recorded_indexes, list_plausible_moves)
    listed_steps = tuple(
        ListedStep(game.rounds[index].name, render_record(step))
        for index in recorded_indexes
        for step in list_disputable_steps(steps_by_round[index], seat)
    )
    rendered_game: GameSummary[str] = render_record(game)
    rendered_round = None if round_index is None else rendered_game.rounds[round_index]
    return Explanation(rendered_game, rendered_round, None, seat, None, listed_steps)


def _explain_turn(
    source: AuditedSource, round_index: int, turn: int | None, event: int | None, seat: SeatIndex | None
) -> Explanation:
    game, steps_by_round = source.build_timeline([round_index], list_all_moves)
    summary, steps = game.rounds[round_index], steps_by_round[round_index]
    indexes = select_steps(steps, summary, turn, event)
    focus_step = steps[choose_focus_step(steps, indexes, seat)]
    rendered_game: GameSummary[str] = render_record(game)
    return Explanation(
        game=rendered_game,
        round=rendered_game.rounds[round_index],
        turn=focus_step.turn if turn is None else turn,
        seat=seat,
        moment=render_record(focus_step),
        steps=tuple(ListedStep(summary.name, render_record(filter_moves_by_seat(steps[i], seat))) for i in indexes),
    )
