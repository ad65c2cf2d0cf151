"""Declaring riichi, and the restrictions on the hand afterwards."""

from replay.engine.checks.furiten import describe_kinds
from replay.engine.checks.win import build_waiting_hand, check_win
from replay.engine.table import Seat, Table
from replay.model.finding_codes import FindingCode
from replay.model.findings import Violation
from replay.model.melds import Meld, MeldType, get_lowest_kind
from replay.model.messages import Message, Parameter
from replay.model.rule_choices import RiichiKanRule
from replay.model.rules import RIICHI_STICK_POINTS
from replay.model.tiles import (
    NO_TILE,
    Kind,
    KindMask,
    Tile,
    copy_without_tile,
    format_hand,
    format_kind,
    format_kind_mask,
    format_tile,
    format_tile_among,
    get_kind,
    get_tile_bit,
    list_kinds,
    make_tile,
)
from replay.model.yaku import Yaku
from replay.scoring.evaluation import evaluate_hand
from replay.scoring.waits import find_tenpai_waits, find_waits, is_triplet_in_every_decomposition


def check_riichi(table: Table, seat: Seat) -> Violation | None:
    """Return why the current seat may not declare riichi, whatever it would discard."""
    rules = table.rules
    if seat.riichi or table.is_declaring_riichi:
        return Violation(FindingCode.RIICHI_ALREADY)
    if seat.is_dead:
        return Violation(FindingCode.RIICHI_DEAD_HAND)
    if seat.is_open:
        return Violation(FindingCode.RIICHI_OPEN_HAND)
    if table.tiles_left < rules.riichi_tiles_left:
        return Violation(FindingCode.RIICHI_TOO_FEW_TILES, table.tiles_left, rules.riichi_tiles_left)
    # This comes last because the caller drops it if an earlier wrong score caused it.
    return check_riichi_points(table, seat)


def check_riichi_points(table: Table, seat: Seat) -> Violation | None:
    if table.rules.riichi_needs_points and table.scores[seat.index] < RIICHI_STICK_POINTS:
        return Violation(FindingCode.RIICHI_TOO_FEW_POINTS, table.scores[seat.index], RIICHI_STICK_POINTS)
    return None


def check_double_riichi(table: Table, seat: Seat, is_logged_double: bool | None) -> Violation | None:
    if is_logged_double is None or is_logged_double == table.is_first_turn(seat):
        return None
    double, ordinary = Message("findings.riichi:value.double"), Message("findings.riichi:value.ordinary")
    if is_logged_double:
        return Violation(FindingCode.RIICHI_DOUBLE, double, ordinary, variant="logged_double")
    return Violation(FindingCode.RIICHI_DOUBLE, ordinary, double, variant="logged_ordinary")


def check_riichi_discard(table: Table, seat: Seat, tile: Tile) -> Violation | None:
    """Return why `tile` may not be the declaring discard."""
    hand = copy_without_tile(seat.hand, tile)
    wait_mask = find_tenpai_waits(hand, seat.melds, table.rules.fifth_tile_wait)
    if not wait_mask:
        return Violation(FindingCode.RIICHI_NOT_TENPAI, format_hand(hand), tile=format_tile(tile))
    discarded_waits = wait_mask & (seat.discarded_mask | get_tile_bit(tile))
    if discarded_waits and not table.rules.furiten_riichi:
        return Violation(FindingCode.RIICHI_FURITEN, format_kind_mask(wait_mask), own=format_kind_mask(discarded_waits))
    return None


def check_discard_in_riichi(table: Table, seat: Seat, tile: Tile) -> Violation | None:
    drawn_tile = table.drawn_tile
    if tile == drawn_tile:
        return check_passed_win(table, seat)
    logged = format_tile_among(tile, [drawn_tile])
    expected: Parameter = (
        Message("findings:no_tiles") if drawn_tile == NO_TILE else format_tile_among(drawn_tile, [tile])
    )
    return Violation(FindingCode.RIICHI_HAND_CHANGED, logged, expected, _get_declaration_evidence(seat))


def check_passed_win(table: Table, seat: Seat) -> Violation | None:
    """The seat is about to pass the drawn or offered tile. Some rules forbid that in riichi if it could win."""
    if table.rules.pass_in_riichi or not seat.riichi or check_win(table, seat) is not None:
        return None
    tile = table.drawn_tile if seat is table.current_seat else table.offered.tile
    return Violation(FindingCode.RIICHI_PASSED_WIN, format_tile(tile), evidence=_get_declaration_evidence(seat))


def check_call_in_riichi(table: Table, seat: Seat, meld: Meld) -> Violation | None:
    rules = table.rules
    kind = get_lowest_kind(meld)
    evidence = _get_declaration_evidence(seat)
    is_north = meld.type is MeldType.NORTH
    is_allowed_kan = meld.type is MeldType.CLOSED_KAN and rules.riichi_kan is not RiichiKanRule.NEVER
    if table.is_declaring_riichi or not (is_north or is_allowed_kan):
        return Violation(FindingCode.RIICHI_CALL, Message("actions:meld_type", meld_type=meld.type), evidence=evidence)
    if get_kind(table.drawn_tile) != kind and (is_north or not rules.okuri_kan):
        drawn = format_tile(table.drawn_tile)
        return Violation(FindingCode.RIICHI_NOT_JUST_DRAWN, format_kind(kind), drawn, evidence, meld_type=meld.type)
    return None if is_north else _check_kan_keeps_hand(table, seat, kind, evidence)


def _check_kan_keeps_hand(table: Table, seat: Seat, kind: Kind, evidence: tuple[int, ...]) -> Violation | None:
    hand = copy_without_tile(seat.hand, table.drawn_tile)
    waits_before = find_waits(hand)
    waits_after = find_waits([tile for tile in seat.hand if get_kind(tile) != kind])
    if waits_after != waits_before:
        logged, expected = describe_kinds(waits_after), format_kind_mask(waits_before)
        return Violation(FindingCode.RIICHI_KAN_CHANGES_WAITS, logged, expected, evidence, kind=format_kind(kind))
    if table.rules.riichi_kan is RiichiKanRule.SAME_WAITS:
        return None
    code = FindingCode.RIICHI_KAN_CHANGES_SHAPE
    if not is_triplet_in_every_decomposition(hand, kind):
        return Violation(code, format_hand(hand), evidence=evidence, kind=format_kind(kind))
    if table.rules.riichi_kan is RiichiKanRule.SAME_YAKU and _has_chuuren_wait(table, seat, hand, waits_before):
        return Violation(code, format_hand(hand), evidence=evidence, kind=format_kind(kind))
    return None


def _has_chuuren_wait(table: Table, seat: Seat, concealed: list[Tile], wait_mask: KindMask) -> bool:
    """Chuuren is the only yaku that a kan can remove from a hand while keeping every decomposition."""
    for kind in list_kinds(wait_mask):
        for score in evaluate_hand(build_waiting_hand(table, seat, concealed, make_tile(kind)), table.rules):
            if any(yaku is Yaku.CHUUREN for yaku, _ in score.yaku):
                return True
    return False


def _get_declaration_evidence(seat: Seat) -> tuple[int, ...]:
    return tuple([offered.event_index for offered in seat.river if offered.riichi])
