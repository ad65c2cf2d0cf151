"""``riichi-replay score``."""

from typing import Annotated, Any

import typer

from replay.calculator import HandError, HandValue, PointValue, Situation, Wait, score, waits
from replay.calculator.text_output import measure_width, pad_text
from replay.cli.output.streams import print_json
from replay.cli.parameters import JsonOption
from replay.model.messages import Message
from replay.scoring.descriptions import describe_value, describe_yaku_list
from replay.text import render_message, render_text
from replay.utilities.escaping import escape_controls

app = typer.Typer(add_completion=False)


def _make_option(flag: str, help_message: Message, metavar: str | None = None) -> Any:
    return typer.Option(flag, help=render_message(help_message), metavar=metavar)


@app.command(help=render_text("calculator:help.command"))
def run_score(
    hand: Annotated[
        list[str] | None,
        typer.Argument(metavar="HAND", help=render_text("calculator:help.hand")),
    ] = None,
    win: Annotated[str | None, _make_option("--win", Message("calculator:help.win"), "TILE")] = None,
    tsumo: Annotated[bool, _make_option("--tsumo/--ron", Message("calculator:help.tsumo"))] = False,
    riichi: Annotated[bool, _make_option("--riichi", Message("calculator:help.riichi"))] = False,
    double_riichi: Annotated[bool, _make_option("--double-riichi", Message("calculator:help.double_riichi"))] = False,
    ippatsu: Annotated[bool, _make_option("--ippatsu", Message("calculator:help.ippatsu"))] = False,
    rinshan: Annotated[bool, _make_option("--rinshan", Message("calculator:help.rinshan"))] = False,
    chankan: Annotated[bool, _make_option("--chankan", Message("calculator:help.chankan"))] = False,
    last_tile: Annotated[bool, _make_option("--last-tile", Message("calculator:help.last_tile"))] = False,
    first_turn: Annotated[bool, _make_option("--first-turn", Message("calculator:help.first_turn"))] = False,
    chi: Annotated[list[str] | None, _make_option("--chi", Message("calculator:help.chi"), "123m")] = None,
    pon: Annotated[list[str] | None, _make_option("--pon", Message("calculator:help.pon"), "555z")] = None,
    kan: Annotated[list[str] | None, _make_option("--kan", Message("calculator:help.kan"), "2222m")] = None,
    closed_kan: Annotated[
        list[str] | None, _make_option("--closed-kan", Message("calculator:help.closed_kan"), "2222m")
    ] = None,
    seat: Annotated[str, _make_option("--seat", Message("calculator:help.seat"), "E|S|W|N")] = "S",
    round_wind: Annotated[str, _make_option("--round", Message("calculator:help.round"), "E|S|W|N")] = "E",
    dora: Annotated[list[str] | None, _make_option("--dora", Message("calculator:help.dora"), "INDICATOR")] = None,
    ura: Annotated[list[str] | None, _make_option("--ura", Message("calculator:help.ura"), "INDICATOR")] = None,
    norths: Annotated[int, _make_option("--norths", Message("calculator:help.norths"), "N")] = 0,
    honba: Annotated[int, _make_option("--honba", Message("calculator:help.honba"), "N")] = 0,
    sticks: Annotated[int, _make_option("--sticks", Message("calculator:help.sticks"), "N")] = 0,
    liable: Annotated[str | None, _make_option("--liable", Message("calculator:help.liable"), "E|S|W|N")] = None,
    discards: Annotated[
        list[str] | None, _make_option("--discards", Message("calculator:help.discards"), "TILES")
    ] = None,
    han: Annotated[int | None, _make_option("--han", Message("calculator:help.han"), "N")] = None,
    fu: Annotated[int | None, _make_option("--fu", Message("calculator:help.fu"), "N")] = None,
    yakuman: Annotated[int | None, _make_option("--yakuman", Message("calculator:help.yakuman"), "N")] = None,
    rules: Annotated[str, _make_option("--rules", Message("calculator:help.rules"), "PRESET|FILE")] = "tenhou",
    as_json: JsonOption = False,
) -> None:
    situation = Situation(
        tsumo=tsumo,
        riichi=riichi,
        double_riichi=double_riichi,
        ippatsu=ippatsu,
        rinshan=rinshan,
        chankan=chankan,
        last_tile=last_tile,
        first_turn=first_turn,
        chi=chi or (),
        pon=pon or (),
        kan=kan or (),
        closed_kan=closed_kan or (),
        seat=seat,
        round=round_wind,
        dora=dora or (),
        ura=ura or (),
        norths=norths,
        honba=honba,
        sticks=sticks,
        liable=liable,
        discards=discards or (),
    )
    tiles = " ".join(hand or ())
    if (han, fu, yakuman) != (None, None, None):
        if hand or win is not None:
            raise HandError(Message("calculator:han_with_tiles"))
        _print_value(score(han=han, fu=fu, yakuman=yakuman, rules=rules, **situation), as_json)
    elif not hand:
        raise HandError(Message("calculator:no_hand"))
    elif win is None:
        _print_waits(waits(tiles, rules=rules, **situation), as_json)
    else:
        _print_value(score(tiles, win, rules=rules, **situation), as_json)


def _print_value(value: HandValue | PointValue, as_json: bool) -> None:
    if as_json:
        print_json(value.as_dict())
    else:
        print(escape_controls(value.explain(), allowed="\n"))


def _print_waits(hand_waits: list[Wait], as_json: bool) -> None:
    is_tenpai = any(wait.tenpai for wait in hand_waits)
    if as_json:
        print_json({"tenpai": is_tenpai, "waits": [wait.as_dict() for wait in hand_waits]})
        return
    if not hand_waits:
        print(render_text("calculator:noten"))
        return
    print(render_text("calculator:waits_heading", tiles=[wait.tile for wait in hand_waits]))
    for wait in hand_waits:
        _print_wait(wait)
    notes = [note for wait in hand_waits for value in (wait.ron, wait.tsumo) if value for note in value.notes]
    if not is_tenpai:
        notes.append(render_text("calculator:note.fifth_tile_wait"))
    for note in dict.fromkeys(notes):
        print(escape_controls(render_text("calculator:note", note=note)))


def _print_wait(wait: Wait) -> None:
    print()
    print(render_text("calculator:wait_heading", tile=wait.tile, count=wait.left))
    labels = (render_text("calculator:ron_label"), render_text("calculator:tsumo_label"))
    for label, value in zip(labels, (wait.ron, wait.tsumo), strict=True):
        if value is not None:
            best = value.scores[0]
            summary = render_text(
                "calculator:wait_value", value=describe_value(best), yaku=describe_yaku_list(best.yaku)
            )
            print(f"  {pad_text(label, max(map(measure_width, labels)))}  {value.points:>6}  {summary}")
    if wait.why_not:
        rejection = render_text("calculator:no_ron" if wait.tsumo else "calculator:no_win", reason=wait.why_not)
        print(f"  {escape_controls(rejection)}")
