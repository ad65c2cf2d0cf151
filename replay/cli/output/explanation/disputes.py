"""The sections on what players dispute: missed wins, fouls and the wall."""

from collections.abc import Iterator, Sequence
from itertools import batched
from typing import Final

from replay.cli.output.explanation.layout import add_label_column, add_location, format_name, format_section
from replay.cli.output.tables import format_table
from replay.explanation.records import GameSummary, RoundSummary, WallSummary
from replay.model.messages import Message
from replay.model.winds import SeatIndex
from replay.text import render_text

_WALL_ROW_LENGTH: Final = 18


def format_missed_wins(
    game: GameSummary[str], rounds: Sequence[RoundSummary[str]], selected_seat: SeatIndex | None
) -> list[str]:
    lines = []
    for seat in range(len(game.players)) if selected_seat is None else [selected_seat]:
        missed_wins = [(summary, win) for summary in rounds for win in summary.missed_wins if win.seat == seat]
        if missed_wins:
            lines.append(format_name(game, seat))
        for summary, win in missed_wins:
            turn = Message("explain:location.seat_turn", wind=summary.get_wind(win.source), turn=win.turn)
            entry = render_text(
                "missed_wins:entry", location=[win.round, turn], caption=win.caption, status=win.label, event=win.event
            )
            lines += [f"  {entry}", f"      {win.reason}"]
    if not lines:
        names = [] if selected_seat is None else [format_name(game, selected_seat)]
        lines = [add_location(names, render_text("missed_wins:none"))]
    return format_section(Message("missed_wins:heading"), lines)


def format_fouls(rounds: Sequence[RoundSummary[str]]) -> list[str]:
    lines = [add_location([foul.round], foul.text) for summary in rounds for foul in summary.fouls]
    return format_section(Message("fouls:heading"), lines)


def format_walls(game: GameSummary[str], rounds: Sequence[RoundSummary[str]]) -> Iterator[str]:
    for summary in rounds:
        yield from format_section(Message("walls:heading", round=summary.title), _format_wall(summary.wall))
    if game.seed:
        yield from format_section(Message("walls:value.seed"), [game.seed])


def _format_wall(wall: WallSummary[str]) -> list[str]:
    parts = [
        (Message("walls:row.dealt"), wall.dealt),
        (Message("walls:row.drawn"), wall.live[: len(wall.draws)]),
        (Message("walls:row.undrawn"), wall.live[len(wall.draws) :]),
        (Message("walls:row.dead"), wall.dead),
        (Message("walls:row.replacements"), wall.replacements),
        (Message("walls:row.indicators"), wall.indicators),
        (Message("walls:row.ura"), wall.ura),
        (Message("walls:row.dice"), tuple(map(str, wall.dice))),
    ]
    rows = []
    for label, tiles in parts:
        if any(tiles):
            lines = batched((tile or "??" for tile in tiles), _WALL_ROW_LENGTH, strict=False)
            rows += add_label_column(label, ([" ".join(line)] for line in lines))
    rows += [[value.label, value.value] for value in wall.values]
    return [*format_table(rows, "<<"), wall.proof]
