"""The summary of a whole game."""

from collections.abc import Iterator

from replay.cli.output.explanation.disputes import format_fouls
from replay.cli.output.explanation.layout import (
    add_location,
    format_deltas,
    format_findings,
    format_name,
    format_notes,
    format_section,
)
from replay.cli.output.explanation.sheet import format_running_scores
from replay.cli.output.tables import format_table
from replay.explanation.records import (
    GameSummary,
    Placing,
)
from replay.model.messages import Message
from replay.text import render_text


def format_game(game: GameSummary[str]) -> Iterator[str]:
    names = [format_name(game, seat) for seat in range(len(game.players))]
    rows = [[render_text("explain:column.round"), *names, ""], ["", *map(str, game.rounds[0].scores), ""]]
    for summary in game.rounds:
        name = f"{summary.name} !" if summary.findings else summary.name
        rows.append([name, *format_deltas(summary.compute_score_changes()), summary.summary])
    yield ""
    yield from format_table(rows, "<" + ">" * len(names) + "<")
    if not game.has_tiles:
        yield from format_running_scores(game)
    yield from format_section(Message("explain:heading.findings"), format_findings(game.findings))
    yield from format_fouls(game.rounds)
    notes = [line for summary in game.rounds for line in format_notes(summary, names_round=True)]
    yield from format_section(Message("explain:heading.notes"), notes)
    heading = Message("explain:heading.final_standings" if game.finished else "explain:heading.last_standings")
    yield from format_section(heading, _format_standings(game))
    checks = [add_location([label], details) for label, details in game.format_check_details()]
    yield from format_section(Message("explain:heading.checks"), checks)


def _format_placing(placing: Placing) -> list[str]:
    return [str(placing.place), str(placing.score), "" if placing.result is None else f"{placing.result / 1000:+}"]


def _format_standings(game: GameSummary[str]) -> list[str]:
    result_heading = render_text("explain:column.result") if game.finished else ""
    headings = [render_text("explain:column.place"), render_text("explain:column.score"), result_heading]
    seats = game.list_seats_by_place()
    rows = [["", *headings], *([format_name(game, seat), *_format_placing(game.standings[seat])] for seat in seats)]
    if game.correction is None:
        return format_table(rows, "<>>>")
    corrected_rows = [headings, *(_format_placing(game.correction.standings[seat]) for seat in seats)]
    rows = [
        ["", render_text("explain:column.logged"), "", "", "|", render_text("explain:column.corrected"), "", ""],
        *([*logged, "|", *corrected] for logged, corrected in zip(rows, corrected_rows, strict=True)),
    ]
    return [*format_table(rows, "<>>><>>>"), *game.correction.notes]
