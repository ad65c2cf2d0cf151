"""The records that the page's scripts read: the explanation, with every label already chosen.

A caption is a template whose ``{player}`` and ``{tiles}`` the script fills, so that it can draw the tiles.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Final, NamedTuple

from replay.explanation.records import (
    AvailableMove,
    ExplainedFinding,
    GameSummary,
    MissedWin,
    MoveName,
    OptionalText,
    RoundSummary,
    StepKind,
    TableSnapshot,
    TimelineStep,
    Transfer,
    WinCall,
    WinSummary,
)
from replay.explanation.timeline import find_event_step
from replay.model.messages import Message, describe_round, describe_seat
from replay.model.results import Position, RoundResult
from replay.model.winds import SeatIndex
from replay.text.moves import describe_offers
from replay.viewer.page_wall import PageWall, build_page_wall
from replay.viewer.short_names import abbreviate_names

MAX_SHEET_FINDINGS: Final = 5
_MERGED_KINDS: Final = (StepKind.DEAL, StepKind.DEPOSIT, StepKind.RON, StepKind.TSUMO)
_COPIED_ROUND_FIELDS: Final = (
    *("name", "title", "dealer", "summary", "scores", "scores_after", "wins", "win_calls"),
    *("transfers", "total_due", "total_logged", "sequel", "findings"),
)


class PageOption(NamedTuple):
    seat: SeatIndex
    action: MoveName
    caption: Message
    tiles: tuple[str, ...]
    allowed: bool
    reason: Message | None
    evidence: tuple[int, ...]
    routine: bool
    taken: bool


class PageStep(NamedTuple):
    event: int
    kind: StepKind
    turn: int | None
    turn_seat: SeatIndex
    seat: SeatIndex | None
    caption: Message | None  # None at the end of a round, where the round's summary is shown
    tiles: str
    tiles_left_label: Message
    table: TableSnapshot
    options: tuple[PageOption, ...]
    offers: tuple[Message, ...]
    findings: tuple[ExplainedFinding, ...]


class PageRound(NamedTuple):
    name: str
    title: Message
    short_title: Message  # without the honba
    label: Message  # the wind and number of `name`, as in S4
    label_suffix: str  # the remainder of `name`, as in -2
    dealer: SeatIndex
    winds: tuple[Message, ...]  # by seat
    players: tuple[Message, ...]  # by seat: the wind and the name
    short_names: tuple[Message | str, ...]  # by seat: the abbreviated name, or the wind if the log has no name
    summary: Message
    scores: tuple[int, ...]
    scores_after: tuple[int, ...]
    wins: tuple[WinSummary, ...]
    transfers: tuple[Transfer, ...]
    total_due: tuple[int, ...] | None
    total_logged: tuple[int, ...] | None
    win_calls: tuple[WinCall, ...]
    missed_wins: tuple[MissedWin, ...]
    wall: PageWall
    sequel: OptionalText[Message]
    findings: tuple[ExplainedFinding, ...]


class PageGame(NamedTuple):
    names: tuple[Message | str, ...]
    short_names: tuple[Message | str, ...]
    event_offsets: tuple[int, ...]  # by event: the index of its step, minus that of the previous event's step
    rounds: tuple[PageRound, ...]
    findings: tuple[ExplainedFinding, ...]
    fouls: tuple[Message | None, ...]  # by finding: what the ruleset prescribes for it
    has_tiles: bool
    corrected_scores: tuple[tuple[int, ...], ...] | None
    missed_wins_heading: Message  # or the sentence that says there are none
    max_sheet_findings: int
    omitted_findings_note: Message | None  # for the ruling sheet


def build_page_game(
    game: GameSummary, results: Sequence[RoundResult], steps_by_round: list[list[TimelineStep]], event_count: int
) -> PageGame:
    omitted_count = len(game.findings) - MAX_SHEET_FINDINGS
    has_missed_wins = any(summary.missed_wins for summary in game.rounds)
    fouls: dict[object, Message] = {
        (foul.event, foul.code, foul.seat): foul.text for summary in game.rounds for foul in summary.fouls
    }
    short_names = abbreviate_names(game.players)
    return PageGame(
        names=_fill_missing_names(game.players),
        short_names=_fill_missing_names(short_names),
        event_offsets=_compute_event_offsets(results, steps_by_round, event_count),
        rounds=tuple(
            _build_page_round(game, summary, result.position, short_names)
            for summary, result in zip(game.rounds, results, strict=True)
        ),
        findings=game.findings,
        fouls=tuple(fouls.get((finding.event, finding.code, finding.seat)) for finding in game.findings),
        has_tiles=game.has_tiles,
        corrected_scores=game.correction.scores if game.correction else None,
        missed_wins_heading=Message("missed_wins:heading" if has_missed_wins else "missed_wins:none"),
        max_sheet_findings=MAX_SHEET_FINDINGS,
        omitted_findings_note=Message("viewer:more_findings", count=omitted_count) if omitted_count > 0 else None,
    )


def _fill_missing_names(names: Sequence[str]) -> tuple[Message | str, ...]:
    return tuple(name or Message("explain:unnamed_player", seat=seat) for seat, name in enumerate(names))


def _compute_event_offsets(
    results: Sequence[RoundResult], steps_by_round: list[list[TimelineStep]], event_count: int
) -> tuple[int, ...]:
    """Give every event the step that ``--event`` selects, since many events, such as payments, are not steps."""
    boundaries = [0, *(result.first_event for result in results[1:]), event_count]
    step_indexes, first_index = [0], 0
    for steps, (start, stop) in zip(steps_by_round, pairwise(boundaries), strict=True):
        indexes_by_event = {step.event: index for index, step in reversed(list(enumerate(steps)))}
        step_indexes += (
            first_index + (indexes_by_event[event] if event in indexes_by_event else find_event_step(steps, event))
            for event in range(start, stop)
        )
        first_index += len(steps)
    return tuple(index - previous_index for previous_index, index in pairwise(step_indexes))


def _build_page_round(
    game: GameSummary, summary: RoundSummary, position: Position, short_names: Sequence[str]
) -> PageRound:
    winds = list(map(summary.get_wind, range(len(game.players))))
    return PageRound(
        short_title=describe_round(position.wind, position.dealer + 1),
        label=Message("viewer:round_label", wind=position.wind, number=position.dealer + 1),
        label_suffix=summary.name[2:],
        players=tuple(map(describe_seat, winds, game.players, strict=True)),
        short_names=tuple(name or describe_seat(wind, "") for wind, name in zip(winds, short_names, strict=True)),
        winds=tuple(describe_seat(wind, "") for wind in winds),
        missed_wins=tuple(win._replace(caption=_make_template(win.caption)) for win in summary.missed_wins),
        wall=build_page_wall(summary.wall, game.seed),
        **{name: getattr(summary, name) for name in _COPIED_ROUND_FIELDS},
    )


def merge_steps_into_result(steps: list[TimelineStep]) -> list[TimelineStep]:
    """A round without tiles has no moves to show, so its result takes their findings."""
    findings = tuple(finding for step in steps if step.kind in _MERGED_KINDS for finding in step.findings)
    return [
        step._replace(findings=findings + step.findings) if step.kind is StepKind.END else step
        for step in steps
        if step.kind not in _MERGED_KINDS
    ]


def build_page_step(step: TimelineStep, page_round: PageRound) -> PageStep:
    notable_seats = {option.seat for option in step.options if not option.routine}
    return PageStep(
        event=step.event,
        kind=step.kind,
        turn=step.turn,
        turn_seat=step.turn_seat,
        seat=step.seat,
        caption=None if step.kind is StepKind.END else _make_template(step.caption),
        tiles=step.tiles,
        tiles_left_label=_describe_tiles_left(step.table.tiles_left),
        table=step.table,
        options=tuple(map(_build_page_option, step.options)),
        offers=tuple(
            describe_offers(player, actions)
            for seat, (player, actions) in enumerate(zip(page_round.players, step.offered or (), strict=False))
            if actions or seat in notable_seats
        ),
        findings=step.findings,
    )


def _build_page_option(move: AvailableMove) -> PageOption:
    sentences = [sentence for sentence in (move.rule, move.detail) if sentence]
    reason = Message("common:sentences", sentences=sentences) if sentences else None
    caption = _make_template(move.caption)
    return PageOption(
        move.seat, move.action, caption, move.tiles, move.allowed, reason, move.evidence, move.routine, move.taken
    )


@cache
def _describe_tiles_left(count: int) -> Message:
    """Steps share the object, which the encoder then finds by identity."""
    return Message("viewer:tiles_left", count=count)


@cache
def _make_plain_template(message_id: str) -> Message:
    return Message(message_id, player="{player}", tiles=["{tiles}"])


def _make_template(caption: Message) -> Message:
    if tuple(caption.parameters) == ("player", "tiles"):
        return _make_plain_template(caption.id)
    return Message(caption.id, **{**caption.parameters, "player": "{player}", "tiles": ["{tiles}"]})
