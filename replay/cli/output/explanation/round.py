"""A round's result and payments."""

from collections.abc import Iterator

from replay.cli.output.explanation.disputes import format_fouls
from replay.cli.output.explanation.layout import (
    add_label_column,
    format_deltas,
    format_findings,
    format_melds,
    format_notes,
    format_player,
    format_section,
)
from replay.cli.output.tables import format_table
from replay.explanation.records import (
    GameSummary,
    RoundSummary,
    WinSummary,
)
from replay.model.messages import Message
from replay.text import render_text


def format_round(game: GameSummary[str], summary: RoundSummary[str]) -> Iterator[str]:
    yield from ("", render_text("explain:round_result", round=summary.title, summary=summary.summary))
    for win in summary.wins:
        heading = Message("explain:heading.winning_hand", player=format_player(game, summary, win.seat))
        yield from format_section(heading, _format_win(summary, win))
    yield from format_section(Message("explain:heading.payments"), _format_payments(game, summary))
    yield from format_section(Message("explain:heading.transition"), [summary.sequel] if summary.sequel else [])
    findings = format_findings(summary.findings) or [render_text("explain:no_findings")]
    yield from format_section(Message("explain:heading.findings"), findings)
    yield from format_fouls([summary])
    yield from format_section(Message("explain:heading.notes"), format_notes(summary, names_round=False))
    # A round's name starts with its wind and number, as in E3.
    other_names = [other.name for other in game.rounds if other.name[:2] == summary.name[:2] and other is not summary]
    if other_names:
        yield from ("", render_text("explain:other_deals", rounds=other_names))


def _format_win(summary: RoundSummary[str], win: WinSummary[str]) -> Iterator[str]:
    if win.tile:
        yield f"{win.hand} + {win.tile}  {format_melds(summary, win.melds, win.norths)}"
        message_id = "explain:indicators_with_ura" if win.ura else "explain:indicators"
        yield render_text(message_id, indicators=win.indicators, ura=win.ura)
    if win.points is None:
        yield win.value
        return
    if win.reading:
        yield render_text("explain:decomposition", decomposition=win.reading)
    rows = add_label_column(Message("explain:row.yaku"), win.yaku) + add_label_column(
        Message("explain:row.fu"), win.fu_lines
    )
    yield from format_table(rows, "<<>")
    yield render_text("explain:value", value=win.value)
    yield from (f"  {line}" for line in win.working)


def _format_payments(game: GameSummary[str], summary: RoundSummary[str]) -> list[str]:
    rows = [
        ["", *(format_player(game, summary, seat) for seat in range(len(game.players)))],
        [render_text("explain:row.scores_at_deal"), *map(str, summary.scores)],
        *([transfer.text, *format_deltas(transfer.deltas)] for transfer in summary.transfers),
    ]
    if summary.total_logged is not None and summary.total_logged != summary.total_due:
        if summary.total_due is not None:
            rows.append([render_text("explain:row.payment_due"), *format_deltas(summary.total_due)])
        rows.append([render_text("explain:row.payment_logged"), *format_deltas(summary.total_logged)])
    rows.append([render_text("explain:row.scores_after"), *map(str, summary.scores_after)])
    corrected_scores = game.correction and game.correction.scores[game.rounds.index(summary)]
    if corrected_scores and corrected_scores != summary.scores_after:
        rows.append([render_text("explain:row.corrected_scores"), *map(str, corrected_scores)])
    rows_from_east = [[label, *cells[summary.dealer :], *cells[: summary.dealer]] for label, *cells in rows]
    return format_table(rows_from_east, "<" + ">" * len(game.players))
