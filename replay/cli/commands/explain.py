"""``riichi-replay explain``, and the selector arguments that ``view`` shares with it."""

from collections.abc import Callable
from inspect import Signature, signature
from typing import Annotated, Any, TypedDict

import typer

from replay.cli.error_handling import exit_with_error
from replay.cli.output.explanation.document import format_explanation
from replay.cli.output.streams import print_json
from replay.cli.parameters import EncodingOption, JsonOption, LogArgument, RulesOption
from replay.explanation.builder import explain
from replay.explanation.selectors import Selector, parse_selector
from replay.model.messages import Message
from replay.text import render_text

app = typer.Typer(add_completion=False)

_SelectorArgument = Annotated[
    list[str] | None, typer.Argument(metavar="[ROUND [TURN] [SEAT]]", help=render_text("selectors:help.selector"))
]
_RoundOption = Annotated[str | None, typer.Option("--round", metavar="ROUND", help=render_text("selectors:help.round"))]
_TurnOption = Annotated[int | None, typer.Option("--turn", "-t", metavar="N", help=render_text("selectors:help.turn"))]
_SeatOption = Annotated[
    str | None, typer.Option("--seat", "-s", metavar="SEAT", help=render_text("selectors:help.seat"))
]
_PlayerOption = Annotated[
    str | None, typer.Option("--player", "-p", metavar="NAME", help=render_text("selectors:help.player"))
]
_EventOption = Annotated[int | None, typer.Option("--event", metavar="N", help=render_text("selectors:help.event"))]


class Selection(TypedDict):
    """The keyword arguments that `replay.explain` and `replay.view` share."""

    round: str | None
    turn: int | None
    seat: str | None
    player: str | None
    event: int | None
    rules: str | None
    encoding: str | None


def _parse_selection(
    selector: _SelectorArgument = None,
    round: _RoundOption = None,
    turn: _TurnOption = None,
    seat: _SeatOption = None,
    player: _PlayerOption = None,
    event: _EventOption = None,
    rules: RulesOption = None,
    encoding: EncodingOption = None,
) -> Selection:
    round, turn, seat = _merge_selector(selector, round, turn, seat)
    return Selection(round=round, turn=turn, seat=seat, player=player, event=event, rules=rules, encoding=encoding)


def add_selection_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the parameters of `_parse_selection` in place of the command's parameter `selection`."""
    shared = signature(_parse_selection).parameters
    parameters = [
        parameter
        for own in signature(command).parameters.values()
        for parameter in (shared.values() if own.name == "selection" else [own])
    ]

    def run_command(**arguments: Any) -> None:
        selection = _parse_selection(**{name: arguments.pop(name) for name in shared})
        command(selection=selection, **arguments)

    run_command.__dict__["__signature__"] = Signature(parameters)
    run_command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run_command


@app.command(help=render_text("explain:help.command"))
@add_selection_options
def run_explain(
    log: LogArgument,
    selection: Selection,
    calls: Annotated[bool, typer.Option("--calls", help=render_text("explain:help.calls"))] = False,
    wall: Annotated[bool, typer.Option("--wall", help=render_text("explain:help.wall"))] = False,
    as_json: JsonOption = False,
) -> None:
    explanation = explain(log, **selection)
    if as_json:
        print_json(explanation.as_dict())
    else:
        print("\n".join(format_explanation(explanation, calls, wall)))


def _merge_selector(arguments: list[str] | None, round: str | None, turn: int | None, seat: str | None) -> Selector:
    """Take the round, turn and seat each from `arguments` or from its option. Giving both is a usage error."""
    parsed = parse_selector(arguments or [])
    if None not in (parsed.round, round):
        exit_with_error(Message("selectors:round_given_twice", argument=parsed.round, option=round))
    if None not in (parsed.turn, turn):
        exit_with_error(Message("selectors:turn_given_twice", argument=parsed.turn, option=turn))
    if None not in (parsed.seat, seat):
        exit_with_error(Message("selectors:seat_given_twice", argument=parsed.seat, option=seat))
    return Selector(parsed.round or round, turn if parsed.turn is None else parsed.turn, parsed.seat or seat)
