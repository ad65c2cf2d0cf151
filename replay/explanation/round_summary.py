"""How a round ended, and what each player paid."""

from replay.calculator.breakdown import describe_decomposition, list_fu_rows, list_payment_steps, list_yaku_rows
from replay.engine.checks.settlement import itemize_win_payments
from replay.engine.table import Table
from replay.explanation.records import MoveName, RoundSummary, ScoreLine, Transfer, WinCall, WinSummary
from replay.explanation.snapshots import build_meld_snapshot
from replay.explanation.transition_summary import describe_transition
from replay.explanation.walls import NO_WALL
from replay.model.events import ABORTS, Outcome
from replay.model.hand_value import WinningHand
from replay.model.messages import Message
from replay.model.results import RoundResult, WinResult
from replay.model.rules import RIICHI_STICK_POINTS, Rules
from replay.model.step_types import StepType
from replay.model.tiles import NO_TILE, format_hand, format_tile
from replay.model.winds import NO_SEAT, SeatIndex
from replay.scoring.deltas import add_deltas
from replay.scoring.descriptions import describe_value
from replay.scoring.evaluation import evaluate_hand
from replay.text.events import describe_step


def summarize_round(name: str, result: RoundResult, table: Table, end_event_index: int) -> RoundSummary:
    """`table` is that of the closed round. The caller adds the notes, findings, totals, missed wins, wall and fouls."""
    transfers = [
        _build_deposit_transfer(result.deposits, table.player_count),
        *_list_settlement_transfers(result, table),
    ]
    return RoundSummary(
        name=name,
        title=result.position.describe_round(),
        dealer=result.position.dealer,
        outcome=result.outcome,
        summary=_describe_outcome(result, table),
        scores=tuple(result.scores),
        scores_after=tuple(table.scores),
        wins=tuple(_summarize_win(win, table) for win in result.wins),
        tenpai=None if result.tenpai is None else tuple(result.tenpai),
        transfers=tuple(transfer for transfer in transfers if any(transfer.deltas)),
        deltas=None if result.deltas is None else tuple(result.deltas),
        logged_deltas=None if result.logged_deltas is None else tuple(result.logged_deltas),
        sequel="" if result.transition is None else describe_transition(result, result.transition, table),
        notes=(),
        findings=(),
        total_due=None,
        total_logged=None,
        win_calls=_list_win_calls(result, table, end_event_index),
        missed_wins=(),
        wall=NO_WALL,
        fouls=(),
        row=result.row,
    )


def add_totals(summary: RoundSummary, adjustments: list[Transfer], deposits: list[SeatIndex]) -> RoundSummary:
    """Return `summary` with a referee's `adjustments` among its transfers, and with the totals."""
    other_deltas = _build_deposit_transfer(deposits, len(summary.scores)).deltas
    for adjustment in adjustments:
        other_deltas = add_deltas(other_deltas, adjustment.deltas)
    return summary._replace(
        transfers=(*summary.transfers, *adjustments),
        total_due=summary.deltas and add_deltas(summary.deltas, other_deltas),
        total_logged=summary.logged_deltas and add_deltas(summary.logged_deltas, other_deltas),
    )


def _list_win_calls(result: RoundResult, table: Table, end_event_index: int) -> tuple[WinCall, ...]:
    source, offered = table.current_seat.index, table.offered
    robbed = MoveName[offered.meld_type.name] if offered.meld_type and table.has_offered_tile() else None
    if result.outcome == Outcome.TRIPLE_RON and table.has_offered_tile():
        seats = [(source + distance) % table.player_count for distance in range(1, table.player_count)]
        tile = format_tile(offered.tile)
        return tuple(WinCall(end_event_index, seat, source, MoveName.RON, tile, robbed) for seat in seats)
    return tuple(
        WinCall(
            event=win.event_index,
            seat=win.seat,
            source=win.source,
            action=MoveName.TSUMO if win.seat == win.source else MoveName.RON,
            tile=_format_winning_tile(win.hand),
            robbed=robbed,
        )
        for win in result.wins
    )


def _describe_outcome(result: RoundResult, table: Table) -> Message:
    match result.outcome:
        case Outcome.GIVEN_UP:
            return Message("rounds:summary.given_up")
        case Outcome.UNFINISHED:
            return Message("rounds:summary.unfinished")
        case Outcome.CHOMBO:
            return Message("rounds:summary.chombo")
        case Outcome.NAGASHI if result.nagashi:
            return Message("rounds:summary.nagashi", players=[table.describe_seat(seat) for seat in result.nagashi])
        case Outcome.NAGASHI:
            return Message("rounds:summary.no_nagashi")
        case reason if reason in ABORTS:
            return Message("rounds:summary.abort", reason=reason)
    if result.wins:
        return Message("rounds:summary.wins", wins=[_describe_win(win, table) for win in result.wins])
    players = [table.describe_seat(seat) for seat, is_tenpai in enumerate(result.tenpai or ()) if is_tenpai]
    if len(players) == table.player_count:
        return Message("rounds:summary.all_tenpai")
    return Message("rounds:summary.some_tenpai", players=players) if players else Message("rounds:summary.all_noten")


def _describe_win(win: WinResult, table: Table) -> Message:
    step_type = StepType.TSUMO_WIN if win.seat == win.source else StepType.RON_WIN
    caption = describe_step(step_type, player=table.describe_seat(win.seat), source=table.describe_seat(win.source))
    if win.hand.chankan:
        caption = Message("rounds:summary.robbed_kan", **caption.parameters)
    if win.score is None:
        return caption
    return Message(
        "rounds:summary.win_with_value", win=caption, points=win.score.points, value=describe_value(win.score)
    )


def _summarize_win(win: WinResult, table: Table) -> WinSummary:
    hand, score, has_tiles = win.hand, win.score, win.hand.tile != NO_TILE
    working = list_payment_steps(score, hand, table.rules) if score else []
    if score and win.liable != NO_SEAT:
        working.append(Message("rounds:liability", player=table.describe_seat(win.liable)))
    return WinSummary(
        seat=win.seat,
        source=win.source,
        hand=format_hand(hand.concealed),
        tile=_format_winning_tile(hand),
        melds=tuple(map(build_meld_snapshot, hand.melds)),
        norths=format_hand(hand.norths),
        indicators=tuple(map(format_tile, hand.indicators)),
        ura=tuple(map(format_tile, hand.ura)),
        reading=describe_decomposition(score, hand) if score and has_tiles else "",
        yaku=tuple(ScoreLine(*row) for row in list_yaku_rows(score)) if score else (),
        fu_lines=tuple(ScoreLine(*row) for row in list_fu_rows(score)) if score else (),
        han=score.han if score and (score.han or has_tiles) else None,
        fu=score.fu if score and (score.fu or has_tiles) else None,
        points=score.points if score else None,
        value=describe_value(score) if score else _describe_missing_value(hand, table.rules),
        working=tuple(working),
    )


def _format_winning_tile(hand: WinningHand) -> str:
    return "" if hand.tile == NO_TILE else format_tile(hand.tile)


def _describe_missing_value(hand: WinningHand, rules: Rules) -> Message:
    if hand.tile == NO_TILE:
        return Message("rounds:no_value.not_stated")
    scores = evaluate_hand(hand, rules)
    if not scores:
        return Message("rounds:no_value.incomplete")
    return Message("rounds:no_value.hidden_indicator" if scores[0].yaku else "rounds:no_value.no_yaku")


def _build_deposit_transfer(deposits: list[SeatIndex], player_count: int) -> Transfer:
    deltas = tuple(-RIICHI_STICK_POINTS * deposits.count(seat) for seat in range(player_count))
    return Transfer(Message("rounds:transfer.deposits"), deltas)


def _list_settlement_transfers(result: RoundResult, table: Table) -> list[Transfer]:
    if result.deltas is None:
        return []
    if result.wins:
        return [transfer for win in result.wins for transfer in _list_win_transfers(win, table, len(result.wins) > 1)]
    labels = {Outcome.NAGASHI: Message("rounds:transfer.nagashi"), Outcome.CHOMBO: Message("rounds:transfer.chombo")}
    return [Transfer(labels.get(result.outcome, Message("rounds:transfer.noten")), tuple(result.deltas))]


def _list_win_transfers(win: WinResult, table: Table, names_winner: bool) -> list[Transfer]:
    if win.score is None:
        return []
    payments = itemize_win_payments(table, win, win.score)
    items = [
        (Message("rounds:transfer.hand"), payments.hand),
        (Message("rounds:transfer.honba", count=win.honba), payments.honba),
        (Message("rounds:transfer.sticks", count=win.sticks), payments.sticks),
    ]
    wind = table.seats[win.seat].wind
    return [
        Transfer(Message("rounds:transfer.to_winner", item=label, wind=wind) if names_winner else label, tuple(deltas))
        for label, deltas in items
    ]
