"""The wins that a hand had the tiles for but did not make: refused by a rule, passed, or lost to another ron."""

from dataclasses import dataclass, field
from typing import Final

from replay.engine.table import Table
from replay.explanation.available_moves import WINNING_MOVES, list_plausible_wins
from replay.explanation.captions import describe_button
from replay.explanation.records import AvailableMove, MissedWin, MissedWinStatus, MoveName, OptionalText
from replay.model.actions import Action
from replay.model.events import PASS_BUTTON, Button
from replay.model.finding_codes import FindingCode
from replay.model.findings import describe_rule
from replay.model.melds import MeldType
from replay.model.messages import Message, describe_seat
from replay.model.platform_claims import Offers
from replay.model.rule_choices import TripleRonRule
from replay.model.winds import SeatIndex

_CAPTION_IDS: Final = {None: "missed_wins:on_discard", MeldType.NORTH: "missed_wins:on_north"}


@dataclass
class _Opportunity:
    """A tile that completes the hand of `move.seat`, and what the log states about it."""

    move: AvailableMove
    event_index: int
    turn: int
    source: SeatIndex
    caption: Message
    is_online: bool
    is_offered: bool | None = None
    buttons: list[Button] = field(default_factory=list)
    is_claimed: bool = False
    status: MissedWinStatus = MissedWinStatus.PASSED  # applies only to a legal win
    detail: OptionalText[Message] = ""


class MissedWinTracker:
    """Collects one round's opportunities to win. Every method but `record_move` concerns the latest move."""

    def __init__(self, table: Table, round_name: str) -> None:
        self._table = table
        self._round_name = round_name
        self._opportunities: list[_Opportunity] = []
        self._latest: dict[SeatIndex, _Opportunity] = {}

    def record_move(self, event_index: int, online_flags: list[bool]) -> None:
        table = self._table
        self._latest = {
            move.seat: _Opportunity(
                move,
                event_index,
                table.get_turn_number(),
                table.current_seat.index,
                self._describe_tile(move),
                online_flags[move.seat],
            )
            for move in list_plausible_wins(table)
            if move.action in WINNING_MOVES
        }
        self._opportunities += self._latest.values()

    def record_offers(self, offers: Offers) -> None:
        for seat, actions in enumerate(offers.actions):
            if opportunity := self._latest.get(seat):
                opportunity.is_offered = Action[opportunity.move.action.name] in actions

    def record_button(self, button: Button) -> None:
        if opportunity := self._latest.get(button.seat):
            opportunity.buttons.append(button)

    def mark_claimed(self, seat: SeatIndex) -> None:
        if opportunity := self._latest.get(seat):
            opportunity.is_claimed = True

    def mark_unknown(self) -> None:
        """The log stops, or a foul ends the round, before the players have responded to the latest move."""
        for opportunity in self._latest.values():
            if not any(button.pressed == PASS_BUTTON for button in opportunity.buttons):
                opportunity.status = MissedWinStatus.UNKNOWN

    def mark_head_bump(self, winner: SeatIndex) -> dict[SeatIndex, Message]:
        """Mark each legal ron that the ron of `winner` took precedence over, and return the reason by seat."""
        table, rules = self._table, self._table.rules
        legal_rons = [item for item in self._latest.values() if item.move.allowed]
        if rules.double_ron and not (len(legal_rons) == 3 and rules.triple_ron is TripleRonRule.HEAD_BUMP):
            return {}
        rule = describe_rule(FindingCode.WIN_HEAD_BUMP)
        detail = Message("moves:detail.head_bump", player=table.describe_seat(winner), rule=rule)
        outranked = [
            ron
            for ron in legal_rons
            if (ron.move.seat - ron.source) % table.player_count > (winner - ron.source) % table.player_count
        ]
        for ron in outranked:
            if not ron.buttons or any(button.pressed == Action.RON for button in ron.buttons):
                ron.status, ron.detail = MissedWinStatus.OUTRANKED, detail
        return {ron.move.seat: detail for ron in outranked}

    def list_missed_wins(self) -> tuple[MissedWin, ...]:
        return tuple(self._build_missed_win(item) for item in self._opportunities if not item.is_claimed)

    def _describe_tile(self, move: AvailableMove) -> Message:
        table = self._table
        if move.action is MoveName.TSUMO:
            return Message("missed_wins:on_draw", tiles=move.tiles)
        caption_id = _CAPTION_IDS.get(table.offered.meld_type, "missed_wins:on_kan")
        return Message(caption_id, tiles=move.tiles, source=table.describe_seat(table.current_seat.index))

    def _build_missed_win(self, opportunity: _Opportunity) -> MissedWin:
        move = opportunity.move
        status = opportunity.status if move.allowed else MissedWinStatus.REFUSED
        player = describe_seat(self._table.seats[move.seat].wind, "")
        button = _select_button(opportunity)
        sentences = [move.rule, move.detail or opportunity.detail, _describe_response(opportunity, button, player)]
        if status is MissedWinStatus.PASSED and button is None:
            sentences.insert(0, Message("missed_wins:not_taken"))
        elif status is MissedWinStatus.UNKNOWN and button is None:
            sentences.insert(0, Message("missed_wins:unknown"))
        if button is not None and button.late:
            sentences.append(Message("missed_wins:late"))
        if not opportunity.is_online:
            sentences.append(Message("missed_wins:disconnected", player=player))
        return MissedWin(
            round=self._round_name,
            event=opportunity.event_index,
            turn=opportunity.turn,
            seat=move.seat,
            source=opportunity.source,
            action=move.action,
            tiles=move.tiles[0],
            status=status,
            code=move.code,
            evidence=move.evidence,
            offered=opportunity.is_offered,
            pressed=None if button is None else button.pressed,
            label=Message("missed_wins:status", status=status),
            caption=opportunity.caption,
            reason=Message("common:sentences", sentences=[sentence for sentence in sentences if sentence]),
        )


def _select_button(opportunity: _Opportunity) -> Button | None:
    """Of several presses, return one for the win, or else a pass, or else the last."""
    win_action = Action[opportunity.move.action.name]
    return max(
        reversed(opportunity.buttons),
        key=lambda button: (button.pressed == win_action, button.pressed == PASS_BUTTON),
        default=None,
    )


def _describe_response(opportunity: _Opportunity, button: Button | None, player: Message) -> OptionalText[Message]:
    """Say what the platform offered and the player pressed, as far as the log states them."""
    action = Action[opportunity.move.action.name]
    if opportunity.is_offered is None:
        return Message("missed_wins:pressed", player=player, button=describe_button(button)) if button else ""
    if button is None:
        message_id = "missed_wins:offered" if opportunity.is_offered else "missed_wins:not_offered"
        return Message(message_id, player=player, action=action)
    message_id = "missed_wins:offered_and_pressed" if opportunity.is_offered else "missed_wins:not_offered_and_pressed"
    return Message(message_id, player=player, action=action, button=describe_button(button))
