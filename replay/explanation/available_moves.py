"""The moves that each seat could make at one step, and the rule against each of the others. The engine decides."""

from collections.abc import Sequence
from typing import Final

from replay.engine.checks.furiten import find_seat_waits
from replay.engine.legal_moves import Move, list_call_moves, list_discard_moves, list_riichi_moves, list_win_moves
from replay.engine.table import Phase, Seat, Table
from replay.explanation.hand_filters import can_be_complete, can_be_tenpai, can_call_tile
from replay.explanation.records import AvailableMove, MoveName, OptionalText
from replay.explanation.snapshots import build_furiten_snapshot
from replay.model.actions import Action
from replay.model.finding_codes import Family, FindingCode
from replay.model.findings import Violation, describe_rule
from replay.model.messages import Message, describe_seat
from replay.model.tiles import NO_TILE, copy_without_tile, format_hand, format_kind_mask, format_tile, has_kind_of
from replay.scoring.waits import find_waits

WINNING_MOVES: Final = (MoveName.RON, MoveName.TSUMO)

# The hand does not have the tiles for the move, or the move does not exist at this point.
_IMPLAUSIBLE_CODES: Final = frozenset(
    [
        FindingCode.WIN_INCOMPLETE,
        FindingCode.RIICHI_NOT_TENPAI,
        FindingCode.DRAW_TOO_FEW_TERMINALS,
        FindingCode.DRAW_NOT_IN_RULES,
        FindingCode.DRAW_NINE_TERMINALS_TOO_LATE,
    ]
)
_ROUTINE_CODES: Final = _IMPLAUSIBLE_CODES | {
    FindingCode.RIICHI_ALREADY,
    FindingCode.RIICHI_OPEN_HAND,
    FindingCode.RIICHI_HAND_CHANGED,
    FindingCode.CALL_CHI_NOT_FROM_LEFT,
    FindingCode.CALL_CHI_WITH_THREE_PLAYERS,
}
# Each of these messages is filled with the violation's values and parameters.
_DETAIL_IDS: Final = {
    FindingCode.WIN_NO_YAKU: "moves:detail.no_yaku",
    FindingCode.WIN_TOO_FEW_HAN: "moves:detail.too_few_han",
    FindingCode.RIICHI_TOO_FEW_POINTS: "moves:detail.too_few_points",
    FindingCode.RIICHI_TOO_FEW_TILES: "moves:detail.too_few_tiles",
    FindingCode.RIICHI_NOT_TENPAI: "moves:detail.not_tenpai",
    FindingCode.RIICHI_FURITEN: "moves:detail.furiten_riichi",
    FindingCode.RIICHI_NOT_JUST_DRAWN: "moves:detail.not_just_drawn",
    FindingCode.RIICHI_KAN_CHANGES_WAITS: "moves:detail.kan_changes_waits",
    FindingCode.RIICHI_KAN_CHANGES_SHAPE: "moves:detail.kan_changes_shape",
    FindingCode.CALL_CHI_NOT_FROM_LEFT: "moves:detail.chi_not_from_left",
    FindingCode.CALL_KUIKAE: "moves:detail.kuikae",
    FindingCode.DRAW_TOO_FEW_TERMINALS: "moves:detail.too_few_terminals",
}
_CALL_RULES: Final = {
    MoveName.CHI: Message("moves:rule.chi"),
    MoveName.PON: Message("moves:rule.pon"),
    MoveName.OPEN_KAN: Message("moves:rule.open_kan"),
    MoveName.KAN: Message("moves:rule.kan"),
}


def list_all_moves(table: Table) -> tuple[AvailableMove, ...]:
    """Return every type of move that applies at this step, whether or not the hand has the tiles for it."""
    available_moves: list[AvailableMove] = []
    for seat in table.seats:
        calls = list_call_moves(table, seat)
        riichi_moves = [] if table.is_declaring_riichi else list_riichi_moves(table, seat)
        moves = list_win_moves(table, seat) + riichi_moves + calls + list_discard_moves(table, seat)
        available_moves += _group_moves(table, seat, moves)
        calls_with_tiles = {
            MoveName.KAN if call.action in (Action.CLOSED_KAN, Action.ADDED_KAN) else MoveName[call.action.name]
            for call in calls
        }
        available_moves += [
            _build_move(seat, name, (), is_allowed=False)._replace(rule=_CALL_RULES[name], routine=True)
            for name in _list_applicable_calls(table, seat)
            if name not in calls_with_tiles
        ]
    return tuple(available_moves)


def list_plausible_moves(table: Table) -> tuple[AvailableMove, ...]:
    """Return only the moves that a hand has the tiles for, without legal discards. This is fast enough for a game."""
    available_moves: list[AvailableMove] = []
    for seat in table.seats:
        is_current_seat = seat is table.current_seat
        may_call = is_current_seat or (table.phase is Phase.DISCARDED and can_call_tile(seat.hand, table.offered.tile))
        moves = list_call_moves(table, seat) if may_call else []
        if _has_winning_tile(table, seat) or (is_current_seat and not seat.river):
            moves = list_win_moves(table, seat) + moves
        if is_current_seat and table.phase is Phase.CALLED:
            moves += [move for move in list_discard_moves(table, seat) if move.violation]
        is_before_riichi = not (seat.riichi or table.is_declaring_riichi)
        if is_current_seat and table.phase is Phase.DREW and is_before_riichi and _can_reach_tenpai(seat):
            moves += list_riichi_moves(table, seat)
        if moves:
            available_moves += [
                move for move in _group_moves(table, seat, moves) if move.code not in _IMPLAUSIBLE_CODES
            ]
    return tuple(available_moves)


def list_plausible_wins(table: Table) -> list[AvailableMove]:
    """Return the results of `list_win_moves` for each seat whose hand the latest tile completes."""
    return [
        move
        for seat in table.seats
        if _has_winning_tile(table, seat)
        for move in _group_moves(table, seat, list_win_moves(table, seat))
        if move.code not in _IMPLAUSIBLE_CODES
    ]


def _has_winning_tile(table: Table, seat: Seat) -> bool:
    tile = table.drawn_tile if seat is table.current_seat else table.offered.tile
    if tile == NO_TILE or not can_be_complete(seat.hand, None if len(seat.hand) % 3 == 2 else tile):
        return False
    return has_kind_of(find_seat_waits(table, seat), tile)


def _can_reach_tenpai(seat: Seat) -> bool:
    hands = (copy_without_tile(seat.hand, tile) for tile in seat.hand)
    return can_be_tenpai(seat.hand) and any(map(find_waits, filter(can_be_tenpai, hands)))


def _list_applicable_calls(table: Table, seat: Seat) -> Sequence[MoveName]:
    if seat is table.current_seat:
        return [MoveName.KAN] if table.phase in (Phase.DREW, Phase.CALLED) else []
    if table.phase is not Phase.DISCARDED:
        return []
    return [*([MoveName.CHI] if table.player_count == 4 else []), MoveName.PON, MoveName.OPEN_KAN]


def _group_moves(table: Table, seat: Seat, moves: list[Move]) -> list[AvailableMove]:
    """Merge the moves that have the same action and violation code."""
    groups: dict[tuple[Action, FindingCode | None], list[Move]] = {}
    for move in moves:
        groups.setdefault((move.action, move.violation.code if move.violation else None), []).append(move)
    if sum(action is Action.RIICHI for action, _ in groups) > 1:
        # Where some discard leaves the hand tenpai, the discards that do not are omitted.
        groups.pop((Action.RIICHI, FindingCode.RIICHI_NOT_TENPAI), None)
    return [_merge_variants(table, seat, variants) for variants in groups.values()]


def _merge_variants(table: Table, seat: Seat, variants: list[Move]) -> AvailableMove:
    name, violation = MoveName[variants[0].action.name], variants[0].violation
    tiles = tuple(filter(None, [_format_move_tiles(table, move) for move in variants]))
    if violation is None:
        return _build_move(seat, name, tiles, is_allowed=True)._replace(routine=name is MoveName.DISCARD)
    code = violation.code
    if name is MoveName.RIICHI and code is not FindingCode.RIICHI_FURITEN:
        tiles = ()  # The other violations apply to every discard.
    return _build_move(seat, name, tiles, is_allowed=False)._replace(
        code=code,
        rule=describe_rule(code),
        detail=_describe_violation(table, seat, violation),
        evidence=violation.evidence,
        routine=code in _ROUTINE_CODES or (code is FindingCode.RIICHI_CALL and name is not MoveName.CLOSED_KAN),
    )


def _build_move(seat: Seat, name: MoveName, tiles: tuple[str, ...], is_allowed: bool) -> AvailableMove:
    group = ("allowed" if is_allowed else "forbidden") + ("" if tiles else "_without_tiles")
    return AvailableMove(
        seat=seat.index,
        action=name,
        tiles=tiles,
        allowed=is_allowed,
        code=None,
        rule="",
        detail="",
        evidence=(),
        routine=False,
        taken=False,
        caption=Message(f"moves:{group}.{name.name.lower()}", player=describe_seat(seat.wind, ""), tiles=tiles),
    )


def _format_move_tiles(table: Table, move: Move) -> str:
    if move.meld is not None:
        return format_hand(move.meld.tiles)
    if move.action is Action.NINE_TERMINALS:
        return ""
    return format_tile({Action.RON: table.offered.tile, Action.TSUMO: table.drawn_tile}.get(move.action, move.tile))


def _describe_violation(table: Table, seat: Seat, violation: Violation) -> OptionalText[Message]:
    code = violation.code
    if code.family is Family.FURITEN:
        furiten = build_furiten_snapshot(table, seat, find_seat_waits(table, seat))
        return furiten.text if furiten else ""
    if code is FindingCode.WIN_INCOMPLETE:
        waits = format_kind_mask(find_seat_waits(table, seat))
        return Message("moves:detail.waits", waits=waits) if waits else Message("moves:detail.no_waits")
    if code is FindingCode.RIICHI_NOT_TENPAI and table.is_declaring_riichi:
        return ""  # The violation is that of particular discards, and others may leave the hand tenpai.
    if code is FindingCode.DRAW_ABORT_MISSED:
        return Message("moves:detail.abort_missed", reason=table.pending_aborts[0])
    if code not in _DETAIL_IDS:
        return ""
    return Message(_DETAIL_IDS[code], logged=violation.logged, expected=violation.expected, **violation.parameters)
