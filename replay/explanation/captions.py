"""The step that each event makes in the timeline. These functions read the table as it is before the event."""

from collections.abc import Callable
from typing import Final, NamedTuple

from replay.engine.checks.call import complete_meld
from replay.engine.table import Phase, Table
from replay.explanation.records import StepKind
from replay.model.actions import Action
from replay.model.events import (
    PASS_BUTTON,
    Adjustment,
    Button,
    Call,
    Chombo,
    Connection,
    DeadHand,
    Deposit,
    Discard,
    Draw,
    Event,
    GameEnd,
    GameEndReason,
    Indicator,
    Riichi,
    Win,
)
from replay.model.messages import Message, Parameter
from replay.model.step_types import StepType
from replay.model.tiles import format_hand, format_tile
from replay.model.winds import SeatIndex
from replay.scoring.deltas import format_seat_values
from replay.text.events import describe_step, describe_step_action

_GAME_END_TYPES: Final = {
    GameEndReason.PLAYED_OUT: StepType.GAME_END,
    GameEndReason.CLOCK: StepType.GAME_END_ON_CLOCK,
    GameEndReason.ABANDONED: StepType.GAME_ABANDONMENT,
}


class StepCaption(NamedTuple):
    """These fields have the same meaning as in `TimelineStep`."""

    kind: StepKind
    seat: SeatIndex | None
    tiles: str
    text: Message
    caption: Message


class CaptionBuilder:
    def __init__(self, describe_seat: Callable[[SeatIndex], Message]) -> None:
        self._describe_seat = describe_seat

    def describe_deal(self) -> StepCaption:
        return self._build_caption(StepKind.DEAL, StepType.DEAL)

    def describe_win(self, win: Win) -> StepCaption:
        if win.seat == win.source:
            return self._build_caption(StepKind.TSUMO, StepType.TSUMO_CALL, win.seat)
        return self._build_caption(StepKind.RON, StepType.RON_CALL, win.seat)

    def describe_move(self, event: Event, table: Table, shows_indicators: bool) -> StepCaption | None:
        """Describe an event of play. Return None for any other."""
        match event:
            case Draw():
                step_type = StepType.REPLACEMENT_DRAW if table.phase is Phase.DECLARED else StepType.DRAW
                return self._build_caption(StepKind.DRAW, step_type, event.seat, format_tile(event.tile))
            case Discard():
                step_type = StepType.RIICHI_DISCARD if table.is_declaring_riichi else StepType.DISCARD
                return self._build_caption(StepKind.DISCARD, step_type, event.seat, format_tile(event.tile))
            case Call():
                meld = complete_meld(table, table.seats[event.seat], event.meld)
                return self._build_caption(StepKind.CALL, StepType(meld.type), event.seat, format_hand(meld.tiles))
            case Riichi():
                return self._build_caption(StepKind.RIICHI, StepType.RIICHI, event.seat)
            case Deposit():
                return self._build_caption(StepKind.DEPOSIT, StepType.DEPOSIT, event.seat)
            case Indicator() if shows_indicators:
                return self._build_caption(StepKind.INDICATOR, StepType.INDICATOR, tiles=format_tile(event.tile))
        return None

    def describe_side_event(self, event: Event) -> StepCaption | None:
        """Describe an event that may also occur outside play. Return None for any other."""
        match event:
            case Connection():
                step_type = StepType.RECONNECTION if event.online else StepType.DISCONNECTION
                return self._build_caption(StepKind.CONNECTION, step_type, event.seat)
            case Button():
                return self._build_caption(StepKind.BUTTON, StepType.BUTTON, event.seat, button=describe_button(event))
            case DeadHand():
                return self._build_caption(StepKind.RULING, StepType.DEAD_HAND, event.seat)
            case Chombo():
                return self._build_caption(StepKind.RULING, StepType.CHOMBO, event.seat)
            case Adjustment():
                step_type = StepType.RESULT_ADJUSTMENT if event.after_uma else StepType.SCORE_ADJUSTMENT
                deltas = format_seat_values(event.deltas, signed=True)
                return self._build_caption(StepKind.RULING, step_type, deltas=deltas)
            case GameEnd():
                return self._build_caption(StepKind.GAME_END, _GAME_END_TYPES[event.reason])
        return None

    def _build_caption(
        self, kind: StepKind, step_type: StepType, seat: SeatIndex | None = None, tiles: str = "", **details: Parameter
    ) -> StepCaption:
        player = None if seat is None else self._describe_seat(seat)
        caption = describe_step(step_type, player=player, tiles=tiles, **details)
        return StepCaption(kind, seat, tiles, describe_step_action(step_type, **details), caption)


def describe_button(button: Button) -> Message | str:
    """A log may name any button. One that is neither an action nor a pass is shown as logged."""
    if button.pressed in Action and button.tiles:
        return Message("actions:action_with_tiles", action=Action(button.pressed), tiles=format_hand(button.tiles))
    if button.pressed in Action:
        return Message("actions:action", action=Action(button.pressed))
    return Message("events:pass") if button.pressed == PASS_BUTTON else button.pressed
