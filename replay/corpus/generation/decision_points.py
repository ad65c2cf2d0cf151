"""Finding the points in a round at which a seat has a choice of moves, or could attempt an illegal one."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

from replay.corpus.excerpt_replay import replay_excerpt
from replay.corpus.protocol import DecisionAnswer
from replay.corpus.reference_engine import list_decision_answers
from replay.engine.checks.furiten import find_furiten_code
from replay.engine.legal_moves import Move, list_candidate_moves
from replay.engine.table import Seat, Table
from replay.model.actions import Action
from replay.model.events import Call, Deposit, Discard, Draw, Event, Indicator, Outcome, Riichi, Ryuukyoku, Win
from replay.model.finding_codes import FindingCode
from replay.model.rules import Rules
from replay.model.winds import SeatIndex
from replay.scoring.waits import find_waits

# The situations that describe a move, as opposed to a hand's value or the course of the game.
_MOVE_TAG_PREFIXES: Final = (
    *("call.", "kan.", "north.", "indicator.", "riichi."),
    *("ron.", "win.ron", "win.tsumo", "draw."),
)


class MoveAttempt(NamedTuple):
    action: Action
    violation_code: FindingCode | None  # None if the move is legal


@dataclass
class DecisionPoint:
    event_count: int  # the number of events before this point
    seat: SeatIndex
    moves_next: bool  # the round's next move is by `seat`
    answers: list[DecisionAnswer]
    attempts: set[MoveAttempt] = field(default_factory=set)
    illegal_moves: dict[FindingCode, list[Event]] = field(default_factory=dict)  # one example for each code
    situations: list[str] = field(default_factory=list)


def find_decision_points(events: list[Event], rules: Rules) -> list[DecisionPoint]:
    """Return the points up to the end of the round, or up to its first error."""
    replayer = replay_excerpt(events[:1], rules)
    table = replayer.table
    assert table is not None
    points: list[DecisionPoint] = []
    moving_point: DecisionPoint | None = None  # that of the seat whose move is being replayed
    seen_tag_count = 0
    for event_count, event in enumerate(events[1:], 2):
        replayer.apply_event(event)
        if replayer.collector.round_errors or replayer.round_replayer is None:
            break
        has_round_ended = replayer.round_end is not None
        if has_round_ended and event_count == len(events):
            replayer.close_round()
        new_tags = [tag for tag in table.situations[seen_tag_count:] if tag.startswith(_MOVE_TAG_PREFIXES)]
        seen_tag_count = len(table.situations)
        if moving_point is not None:
            moving_point.situations += new_tags
        if has_round_ended or not isinstance(event, Draw | Discard | Call):
            continue
        moving_point = None
        next_mover = _find_next_mover(events[event_count:], table)
        for seat in _list_deciding_seats(table, event, next_mover):
            point = build_point(table, seat, event_count, moves_next=seat.index == next_mover)
            if isinstance(event, Call):
                point.situations += new_tags
            if point.moves_next:
                moving_point = point
            points.append(point)
    return points


def _find_next_mover(later_events: list[Event], table: Table) -> SeatIndex | None:
    event = next((event for event in later_events if not isinstance(event, Indicator | Deposit)), None)
    if isinstance(event, Ryuukyoku) and event.reason is Outcome.NINE_TERMINALS:
        return table.current_seat.index
    return event.seat if isinstance(event, Discard | Call | Riichi | Win) else None


def _list_deciding_seats(table: Table, last_event: Event, next_mover: SeatIndex | None) -> list[Seat]:
    if not table.has_offered_tile():
        has_taken_tile = isinstance(last_event, Draw) or table.offered.is_called
        return [table.current_seat] if has_taken_tile and len(table.current_seat.hand) % 3 == 2 else []
    # Where calls are restricted, every seat's options are of interest, and not only those of a tenpai hand.
    are_calls_restricted = table.tiles_left == 0 or table.kan_count == 4 or bool(table.pending_aborts)
    return [
        seat
        for seat in table.seats
        if seat is not table.current_seat
        and (are_calls_restricted or seat.index == next_mover or find_waits(seat.hand))
    ]


def build_point(table: Table, seat: Seat, event_count: int, moves_next: bool) -> DecisionPoint:
    point = DecisionPoint(event_count, seat.index, moves_next, list_decision_answers(table, seat))
    for move in list_candidate_moves(table, seat):
        code = None if move.violation is None else move.violation.code
        point.attempts.add(MoveAttempt(move.action, code))
        if code is not None and code not in point.illegal_moves:
            point.illegal_moves[code] = build_move_events(table, seat, move)
    if seat is not table.current_seat and (furiten_code := find_furiten_code(seat, find_waits(seat.hand))):
        point.situations.append(furiten_code.value)  # Each furiten code is also a situation tag.
    return point


def build_move_events(table: Table, seat: Seat, move: Move) -> list[Event]:
    if move.meld is not None:
        return [Call(seat.index, move.meld)]
    if move.action in (Action.RON, Action.TSUMO):
        return [Win(seat.index, table.current_seat.index)]
    if move.action is Action.NINE_TERMINALS:
        return [Ryuukyoku(Outcome.NINE_TERMINALS)]
    discard = Discard(seat.index, move.tile, tsumogiri=move.tile == table.drawn_tile)
    return [Riichi(seat.index), discard] if move.action is Action.RIICHI else [discard]
