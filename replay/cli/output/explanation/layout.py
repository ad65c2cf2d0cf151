"""The parts that the sections of an explanation share."""

from collections.abc import Iterable, Iterator, Sequence

from replay.explanation.records import (
    ExplainedFinding,
    GameSummary,
    MeldSnapshot,
    RoundSummary,
)
from replay.model.melds import MeldType
from replay.model.messages import Message, Parameter, describe_seat
from replay.model.winds import SeatIndex
from replay.text import render_message, render_text


def format_section(heading: Message, lines: Iterable[str]) -> list[str]:
    """A section without lines is omitted."""
    body = [f"  {line}" for line in lines]
    return ["", render_message(heading), *body] if body else []


def describe_list(items: Sequence[Parameter]) -> Message:
    return Message("common:verbatim", text=items)


def add_location(location: Sequence[Parameter], text: str) -> str:
    return render_text("common:located", location=location, message=text) if location else text


def add_label_column(label: Message, rows: Iterable[Sequence[str]]) -> list[list[str]]:
    """Add a first column, which has `label` in the first row."""
    return [["" if index else render_message(label), *row] for index, row in enumerate(rows)]


def format_name(game: GameSummary[str], seat: SeatIndex) -> str:
    name = game.players[seat]
    if not name:
        return render_text("explain:unnamed_player", seat=seat)
    return name if game.players.count(name) == 1 else render_text("explain:player_with_seat", name=name, seat=seat)


def format_player(game: GameSummary[str], summary: RoundSummary[str], seat: SeatIndex) -> str:
    return render_message(describe_seat(summary.get_wind(seat), game.players[seat]))


def format_deltas(deltas: Iterable[int]) -> list[str]:
    return [f"{delta:+}" if delta else "0" for delta in deltas]


def format_findings(findings: Iterable[ExplainedFinding[str]]) -> list[str]:
    return [
        render_text("explain:finding", severity=finding.severity, code=finding.code, message=finding.message)
        for finding in findings
    ]


def format_notes(summary: RoundSummary[str], names_round: bool) -> Iterator[str]:
    for note in summary.notes:
        turn = Message("explain:location.turn" if note.turn else "explain:location.outside_play", turn=note.turn)
        yield add_location([summary.name, turn] if names_round else [turn], note.caption)


def format_melds(summary: RoundSummary[str], melds: Iterable[MeldSnapshot], norths: str) -> str:
    items = []
    for meld in melds:
        item = Message("tiles:meld", meld_type=MeldType[meld.type.name], tiles=meld.tiles)
        if meld.source is not None:
            item = Message("explain:called_meld", meld=item, tile=meld.called, wind=summary.get_wind(meld.source))
        items.append(item)
    if norths:
        items.append(Message("explain:norths", tiles=norths))
    return render_message(describe_list(items))
