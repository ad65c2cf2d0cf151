"""An explanation as lines for a terminal."""

from collections.abc import Iterator

from replay.cli.output.explanation.disputes import format_missed_wins, format_walls
from replay.cli.output.explanation.game import format_game
from replay.cli.output.explanation.layout import format_name, format_player, format_section
from replay.cli.output.explanation.round import format_round
from replay.cli.output.explanation.sheet import format_first_error
from replay.cli.output.explanation.steps import format_snapshot, format_steps, list_notable_steps
from replay.cli.output.verdicts import format_verdict
from replay.explanation.builder import Explanation
from replay.model.messages import Message
from replay.text import render_text
from replay.utilities.escaping import escape_controls


def format_explanation(explanation: Explanation, shows_calls: bool, shows_wall: bool) -> Iterator[str]:
    game, summary = explanation.game, explanation.round
    lines = [
        " · ".join(filter(None, (game.source, game.format, game.title, game.date))),
        render_text("explain:rules", rules=game.describe_rules()),
        render_text("explain:verdict", verdict=format_verdict(game.verdict, game.unchecked, game.inferred)),
        *(_format_rounds(explanation, shows_calls) if explanation.moment is None else _format_turn(explanation)),
    ]
    if shows_wall:
        lines += format_walls(game, game.rounds if summary is None else [summary])
    return (escape_controls(line).rstrip() for line in lines)


def _format_turn(explanation: Explanation) -> Iterator[str]:
    assert explanation.round is not None
    assert explanation.moment is not None
    yield from format_snapshot(explanation.game, explanation.round, explanation.moment)
    heading_id = "explain:heading.turn" if len(explanation.steps) > 1 else "explain:heading.step"
    yield from format_section(Message(heading_id, turn=explanation.turn), format_steps(explanation))


def _format_rounds(explanation: Explanation, shows_calls: bool) -> Iterator[str]:
    game, summary, seat = explanation.game, explanation.round, explanation.seat
    rounds = game.rounds if summary is None else (summary,)
    yield from format_missed_wins(game, rounds, seat) if game.has_tiles else format_first_error(game)
    yield from format_game(game) if summary is None else format_round(game, summary)
    steps = list_notable_steps(explanation.steps, shows_calls)
    step_lines = list(format_steps(explanation._replace(steps=steps)))
    if seat is None:
        yield from format_section(Message("explain:heading.forbidden_moves"), step_lines)
    else:
        player = format_name(game, seat) if summary is None else format_player(game, summary, seat)
        yield from format_section(Message("explain:heading.seat_moves", player=player), step_lines)
    legends = []
    if step_lines or any(seat in (None, win.seat) for other in rounds for win in other.missed_wins):
        legends.append(render_text("explain:turn_legend"))
    if steps != list_notable_steps(explanation.steps, shows_calls=True):
        legends.append(render_text("explain:calls_hint"))
    yield from ["", *legends] if legends else []
