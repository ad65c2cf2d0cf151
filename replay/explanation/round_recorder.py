"""Applying one round's events, and recording its steps, notes, draws and missed wins."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from replay.engine.game_replayer import GameReplayer
from replay.engine.table import Phase, Table
from replay.explanation.available_moves import WINNING_MOVES
from replay.explanation.captions import CaptionBuilder, StepCaption
from replay.explanation.missed_wins import MissedWinTracker
from replay.explanation.records import (
    AvailableMove,
    MoveName,
    RoundNote,
    RoundSummary,
    StepKind,
    TimelineStep,
    Transfer,
    WallDraw,
)
from replay.explanation.round_summary import summarize_round
from replay.explanation.snapshots import SnapshotBuilder
from replay.model.events import Adjustment, Button, Call, Connection, Deal, Draw, Event, GameEnd, Outcome, Riichi, Win
from replay.model.game import IndicatorTiming
from replay.model.messages import Message, describe_seat
from replay.model.platform_claims import Offers
from replay.model.results import RoundResult
from replay.model.winds import SeatIndex

type MoveLister = Callable[[Table], tuple[AvailableMove, ...]]

# After a step of one of these kinds, some seat has a choice.
_MOVE_KINDS: Final = (StepKind.DRAW, StepKind.DISCARD, StepKind.CALL, StepKind.RIICHI)
_NOTE_KINDS: Final = (StepKind.CONNECTION, StepKind.RULING)


class _Turn(NamedTuple):
    seat: SeatIndex
    number: int


class RoundRecorder:
    """Applies one round's events to `replayer`. Without `list_moves`, it records the notes and summary but no steps."""

    def __init__(
        self,
        replayer: GameReplayer,
        round_result: RoundResult,
        name: str,
        online_flags: list[bool],
        list_moves: MoveLister | None,
    ) -> None:
        self.steps: list[TimelineStep] = []
        self.notes: list[RoundNote] = []
        self.adjustments: list[Transfer] = []
        self.draws: list[WallDraw] = []
        self.replacement_draws: list[WallDraw] = []
        self._replayer = replayer
        self._round_result = round_result
        self._name = name
        self._online_flags = online_flags
        self._list_moves = list_moves
        self._captions = CaptionBuilder(self._describe_seat)
        self._snapshots: SnapshotBuilder | None = None  # None before the deal
        self._win_tracker: MissedWinTracker | None = None  # None before the deal
        self._latest_move_index: int | None = None  # into `steps`
        self._stop_event_index: int | None = None  # the event that ended play or made the table impossible
        self._summary: RoundSummary | None = None  # None until the round is closed

    def apply_event(self, event: Event) -> None:
        replayer = self._replayer
        if self._snapshots and (isinstance(event, GameEnd) or (isinstance(event, Adjustment) and replayer.round_end)):
            self.close_round()
        caption, previous_turn = self._describe_event(event), self._get_turn()
        replayer.apply_event(event)
        self._update_state(event)
        if caption is None:
            return
        index = replayer.event_index
        if self._stop_event_index == index and caption.kind in _MOVE_KINDS:
            self._add_step(index, caption._replace(kind=StepKind.IMPOSSIBLE), previous_turn)
            return
        if isinstance(event, Call | Riichi | Win):
            self._mark_taken(
                event.seat, MoveName[event.meld.type.name if isinstance(event, Call) else caption.kind.name]
            )
        if self._snapshots and self._win_tracker and caption.kind in _MOVE_KINDS:
            self._win_tracker.record_move(index, self._online_flags)
            if isinstance(event, Draw):
                draws = self.replacement_draws if self._snapshots.table.replaced_meld_type else self.draws
                draws.append(WallDraw(index, event.seat, caption.tiles))
        # A call belongs to the turn of the discard that it takes, as a ron does.
        self._add_step(index, caption, previous_turn if isinstance(event, Call) else self._get_turn())

    def close_round(self) -> RoundSummary:
        """Close the round if it is still open, and return its summary."""
        if self._summary is not None:
            return self._summary
        assert self._snapshots is not None
        assert self._win_tracker is not None
        replayer, table, turn = self._replayer, self._snapshots.table, self._get_turn()
        if replayer.round_replayer is not None and self._stop_event_index is not None:
            replayer.close_round()
        end_event_index = self._stop_event_index or replayer.event_index
        summary = summarize_round(self._name, self._round_result, table, end_event_index)
        self._mark_outcome(summary, table)
        self._summary = summary = summary._replace(missed_wins=self._win_tracker.list_missed_wins())
        caption = StepCaption(StepKind.END, None, "", summary.summary, summary.summary)
        self._add_step(end_event_index, caption, turn)
        return summary

    def _describe_seat(self, seat: SeatIndex) -> Message:
        """This needs no table, since a player can disconnect before the deal."""
        names = self._replayer.header.names
        return describe_seat((seat - self._round_result.position.dealer) % len(names), names[seat])

    def _describe_event(self, event: Event) -> StepCaption | None:
        """Return None for an event that is not a step."""
        if isinstance(event, Deal):
            return self._captions.describe_deal()
        snapshots, round_replayer = self._snapshots, self._replayer.round_replayer
        if snapshots is not None and round_replayer is not None and not round_replayer.is_aborted:
            if isinstance(event, Win):
                return self._captions.describe_win(event)
            if self._stop_event_index is None and (
                caption := self._captions.describe_move(event, snapshots.table, snapshots.shows_logged_indicators)
            ):
                return caption
        return self._captions.describe_side_event(event)

    def _update_state(self, event: Event) -> None:
        replayer = self._replayer
        if isinstance(event, Deal):
            assert replayer.table is not None
            is_timed = replayer.header.indicator_timing != IndicatorTiming.UNTIMED
            self._snapshots = SnapshotBuilder(
                replayer.table, replayer.rounds[-1].deposits, self._online_flags, is_timed
            )
            self._win_tracker = MissedWinTracker(replayer.table, self._name)
        elif isinstance(event, Connection):
            self._online_flags[event.seat] = event.online
        elif isinstance(event, Adjustment) and self._snapshots and not event.after_uma:
            self.adjustments.append(Transfer(Message("rounds:transfer.adjustment"), event.deltas))
        elif isinstance(event, Offers) and self._win_tracker and self._stop_event_index is None:
            self._win_tracker.record_offers(event)
            if (index := self._latest_move_index) is not None:
                self.steps[index] = self.steps[index]._replace(offered=event.actions)
        elif isinstance(event, Button) and self._win_tracker and self._stop_event_index is None:
            self._win_tracker.record_button(event)
        if replayer.round_replayer is not None and self._summary is None:
            # Play can resume, because a false win may be ruled a dead hand.
            has_stopped = replayer.round_replayer.is_aborted or replayer.round_end is not None
            self._stop_event_index = (self._stop_event_index or replayer.event_index) if has_stopped else None

    def _get_turn(self) -> _Turn | None:
        """Return None before the first draw and after the round is closed."""
        if self._snapshots is None or self._summary is not None or self._snapshots.table.phase is Phase.DEALT:
            return None
        table = self._snapshots.table
        return _Turn(table.current_seat.index, table.get_turn_number())

    def _add_step(self, event_index: int, caption: StepCaption, turn: _Turn | None) -> None:
        turn_number = None if turn is None else turn.number
        if caption.kind in _NOTE_KINDS:
            self.notes.append(RoundNote(event_index, turn_number, caption.seat, caption.text, caption.caption))
        if self._list_moves is None or self._snapshots is None:
            return
        moves: tuple[AvailableMove, ...] = ()
        if caption.kind in _MOVE_KINDS:
            self._latest_move_index = len(self.steps)
            moves = self._list_moves(self._snapshots.table)
        table = self._snapshots.take_snapshot()
        self.steps.append(
            TimelineStep(
                event_index,
                turn=turn_number,
                turn_seat=table.on_turn if turn is None else turn.seat,
                table=table,
                options=moves,
                offered=None,
                findings=(),
                **caption._asdict(),
            )
        )

    def _update_moves(self, seat: SeatIndex, name: MoveName, **changes: Any) -> None:
        """Apply `changes` to the matching moves that were available after the latest move."""
        if self._latest_move_index is not None:
            step = self.steps[self._latest_move_index]
            moves = tuple(
                move._replace(**changes) if (move.seat, move.action) == (seat, name) else move for move in step.options
            )
            self.steps[self._latest_move_index] = step._replace(options=moves)

    def _mark_taken(self, seat: SeatIndex, name: MoveName) -> None:
        self._update_moves(seat, name, taken=True)
        if self._win_tracker and name in WINNING_MOVES:
            self._win_tracker.mark_claimed(seat)

    def _mark_outcome(self, summary: RoundSummary, table: Table) -> None:
        """Mark the moves that the end of the round implies, since a log has no event for them."""
        assert self._win_tracker is not None
        is_false_win = bool(summary.wins) and all(win.points is None for win in summary.wins)
        for call in summary.win_calls:
            self._mark_taken(call.seat, call.action)
        if summary.outcome == Outcome.NINE_TERMINALS:
            self._mark_taken(table.current_seat.index, MoveName.NINE_TERMINALS)
        elif summary.outcome in (Outcome.UNFINISHED, Outcome.CHOMBO) or is_false_win:
            self._win_tracker.mark_unknown()
        elif summary.outcome == Outcome.RON and summary.wins:
            for seat, detail in self._win_tracker.mark_head_bump(summary.wins[0].seat).items():
                self._update_moves(seat, MoveName.RON, detail=detail)
