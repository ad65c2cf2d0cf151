"""The table at one step, and the moves that each seat could make."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from typing import Final

from replay.cli.output.explanation.layout import (
    add_label_column,
    add_location,
    describe_list,
    format_findings,
    format_melds,
    format_player,
    format_section,
)
from replay.cli.output.tables import format_table
from replay.explanation.available_moves import WINNING_MOVES
from replay.explanation.builder import Explanation, ListedStep
from replay.explanation.records import (
    AvailableMove,
    DiscardSnapshot,
    GameSummary,
    MissedWin,
    MoveName,
    RoundSummary,
    SeatSnapshot,
    StepKind,
    TimelineStep,
)
from replay.model.messages import Message, Parameter, describe_seat
from replay.text import render_message, render_text
from replay.text.moves import describe_offers

_RIVER_ROW_LENGTH: Final = 6
_CALLS: Final = (MoveName.CHI, MoveName.PON, MoveName.OPEN_KAN)


def _format_caption(step: TimelineStep[str]) -> str:
    is_impossible = step.kind is StepKind.IMPOSSIBLE
    return render_text("explain:impossible_move", caption=step.caption) if is_impossible else step.caption


def format_snapshot(game: GameSummary[str], summary: RoundSummary[str], step: TimelineStep[str]) -> Iterator[str]:
    table = step.table
    yield ""
    yield render_text(
        "explain:step_in_turn" if step.turn else "explain:step",
        round=summary.title,
        turn=step.turn,
        caption=_format_caption(step),
        event=step.event,
    )
    yield render_text(
        "explain:table_status", indicators=table.indicators, tiles_left=table.tiles_left, sticks=table.sticks
    )
    for seat in sorted(range(len(table.seats)), key=summary.get_wind):
        state = table.seats[seat]
        statuses = [
            (Message("explain:status.riichi"), state.riichi),
            (Message("explain:status.dead"), state.dead),
            (Message("explain:status.offline"), not state.online),
        ]
        labels = [label for label, applies in statuses if applies]
        heading = describe_list([format_player(game, summary, seat), state.score, *labels])
        yield from format_section(heading, _format_seat(summary, state))
    yield from ("", render_text("explain:river_legend"), render_text("explain:turn_legend"))


def _format_seat(summary: RoundSummary[str], state: SeatSnapshot[str]) -> list[str]:
    rows = [[render_text("explain:row.hand"), f"{state.hand} + {state.drawn}" if state.drawn else state.hand]]
    if state.melds or state.norths:
        rows.append([render_text("explain:row.melds"), format_melds(summary, state.melds, state.norths)])
    rows += add_label_column(Message("explain:row.river"), ([line] for line in _format_river(state.river)))
    wait_rows = [
        [
            wait.tile,
            render_text("explain:ron_value", value=wait.ron.text),
            render_text("explain:tsumo_value", value=wait.tsumo.text),
            wait.ron.yaku,
        ]
        for wait in state.waits
    ]
    wait_lines = format_table(wait_rows, "<<<<") or [render_text("explain:no_waits")]
    rows += add_label_column(Message("explain:row.waits"), ([line] for line in wait_lines))
    if state.waits:
        furiten = state.furiten.text if state.furiten else render_text("explain:not_furiten")
        rows.append([render_text("explain:row.furiten"), furiten])
    return format_table(rows, "<<")


def _format_river(river: Sequence[DiscardSnapshot]) -> list[str]:
    tiles = [
        (f"[{discard.tile}]" if discard.called else discard.tile) + "'" * discard.tsumogiri + "*" * discard.riichi
        for discard in river
    ]
    rows = [
        [f"{index * _RIVER_ROW_LENGTH + 1}:", *row]
        for index, row in enumerate(batched(tiles, _RIVER_ROW_LENGTH, strict=False))
    ]
    return format_table(rows, ">" + "<" * _RIVER_ROW_LENGTH)


def list_notable_steps(steps: Iterable[ListedStep], shows_calls: bool) -> tuple[ListedStep, ...]:
    """Omit the missed wins, which have their own section, and unless `shows_calls` the calls and the buttons."""
    notable_steps = []
    for round_name, step in steps:
        moves = tuple(
            move
            for move in step.options
            if (move.taken or move.action not in WINNING_MOVES) and (shows_calls or move.action not in _CALLS)
        )
        if moves or (shows_calls and step.kind is StepKind.BUTTON):
            notable_steps.append(ListedStep(round_name, step._replace(options=moves)))
    return tuple(notable_steps)


def format_steps(explanation: Explanation) -> Iterator[str]:
    summaries = {summary.name: summary for summary in explanation.game.rounds}
    for round_name, step in explanation.steps:
        location: list[Parameter] = [round_name] if explanation.round is None else []
        if step.turn not in (None, explanation.turn):
            location.append(Message("explain:location.turn", turn=step.turn))
        yield add_location(location, _format_caption(step))
        yield from (f"    {line}" for line in _format_step_details(explanation, summaries[round_name], step))


def _format_step_details(
    explanation: Explanation, summary: RoundSummary[str], step: TimelineStep[str]
) -> Iterator[str]:
    # For all seats over a whole turn, the routine forbidden moves would outnumber everything else.
    shows_routine = explanation.seat is not None or len(explanation.steps) == 1
    for seat in range(len(step.table.seats)):
        moves = [
            move for move in step.options if move.seat == seat and (shows_routine or move.allowed or not move.routine)
        ]
        missed_win = next((win for win in summary.missed_wins if (win.event, win.seat) == (step.event, seat)), None)
        yield from (_format_move(move, missed_win) for move in sorted(moves, key=lambda move: not move.allowed))
        is_selected = explanation.seat is None or (explanation.seat == seat and bool(moves))
        if step.offered and is_selected and (step.offered[seat] or any(not move.routine for move in moves)):
            yield render_message(describe_offers(describe_seat(summary.get_wind(seat), ""), step.offered[seat]))
    if explanation.moment is not None:
        yield from format_findings(step.findings)


def _format_move(move: AvailableMove[str], missed_win: MissedWin[str] | None) -> str:
    if missed_win is not None and move.action is missed_win.action:
        sentences = [missed_win.reason]
    else:
        sentences = [render_text("moves:taken") if move.allowed and move.taken else "", move.rule, move.detail]
    text = render_text("common:sentences", sentences=list(filter(None, [move.caption, *sentences])))
    return f"{text} [{move.code}]" if move.code else text
