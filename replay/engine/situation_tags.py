"""Tags each round with the rule situations that occur in it. replay/model/situations.py lists the tags."""

from typing import Final

from replay.engine.checks.call import compute_kuikae_mask
from replay.engine.checks.furiten import find_furiten_code, find_seat_waits
from replay.engine.table import Phase, Seat, Table, has_twelve_orphans
from replay.model.events import GameEndReason
from replay.model.hand_value import HandForm, HandScore, Limit, WinningHand
from replay.model.melds import Meld, MeldType, is_chi_or_pon
from replay.model.results import GameEndCondition, RoundResult, WinResult
from replay.model.rule_choices import FifthTileWaitRule, KuikaeRule
from replay.model.rules import RIICHI_STICK_POINTS
from replay.model.situations import CALL_TAGS, END_TAGS, FU_TAGS, WAIT_TAGS, YAKU_TAGS
from replay.model.tiles import ORPHANS, KindMask, Tile, build_kind_mask, copy_without_tile, get_tile_bit
from replay.model.winds import NO_SEAT
from replay.model.yaku import COARSE_YAKU, YAKUMAN, Yaku
from replay.scoring.waits import exclude_fifth_tile_waits, find_waits
from replay.scoring.yaku import HandFeatures, is_all_green

_COARSE_YAKUMAN: Final = {name: members for name, members in COARSE_YAKU.items() if members[0] in YAKUMAN}
_ROBBED_MELD_TAGS: Final = {
    MeldType.ADDED_KAN: "kan.robbed",
    MeldType.CLOSED_KAN: "kan.closed_robbed",
    MeldType.NORTH: "north.robbed",
}


def tag_call(table: Table, seat: Seat, meld: Meld) -> None:
    """Call this before the meld is applied to the table."""
    is_north = meld.type is MeldType.NORTH
    if table.pending_indicator_count and seat is table.current_seat:
        table.add_situation("indicator.owed_at_north" if is_north else "indicator.owed_at_kan")
    table.add_situation(CALL_TAGS[meld.type])
    if is_chi_or_pon(meld.type):
        return
    if seat.riichi:
        table.add_situation("north.in_riichi" if is_north else "kan.in_riichi")
    if not is_north and meld.type is not MeldType.OPEN_KAN and _is_after_kan(table):
        first = "closed" if table.replaced_meld_type is MeldType.CLOSED_KAN else "open"
        second = "closed" if meld.type is MeldType.CLOSED_KAN else "open"
        table.add_situation(f"kan.{first}_then_{second}")
    if meld.type is MeldType.CLOSED_KAN and any(
        other is not seat and has_twelve_orphans(other) for other in table.seats
    ):
        table.add_situation("kan.closed_robbable")


def tag_kuikae(table: Table, seat: Seat, meld: Meld) -> None:
    """Call this after a chi or pon is applied to the table."""
    if build_kind_mask(seat.hand) & compute_kuikae_mask(meld, KuikaeRule.BOTH_ENDS):
        table.add_situation("call.kuikae")


def tag_riichi(table: Table, seat: Seat, tile: Tile) -> None:
    """Call this before the declaring discard, `tile`, is applied to the table."""
    hand = copy_without_tile(seat.hand, tile)
    wait_mask = find_waits(hand)
    table.add_situation("riichi.double" if table.is_first_turn(seat) else "riichi.declared")
    if table.scores[seat.index] <= RIICHI_STICK_POINTS:
        table.add_situation("riichi.few_points")
    if table.tiles_left <= 4:
        table.add_situation("riichi.few_tiles")
    if wait_mask & (seat.discarded_mask | get_tile_bit(tile)):
        table.add_situation("riichi.furiten")
    _tag_fifth_tile(table, hand, seat.melds, wait_mask)


def tag_tenpai(table: Table, seat: Seat, wait_mask: KindMask, is_declared: bool) -> None:
    if wait_mask and not is_declared:
        table.add_situation("tenpai.declared_noten")
    _tag_fifth_tile(table, seat.hand, seat.melds, find_waits(seat.hand))


def tag_furiten(table: Table) -> None:
    """Call this at the end of a round. Tagging at every turn would cost more than all of the checks."""
    for seat in table.seats:
        code = find_furiten_code(seat, find_seat_waits(table, seat))
        if code is not None:
            table.add_situation(code.value)


def tag_win(table: Table, hand: WinningHand) -> None:
    features = HandFeatures(hand)
    table.add_situation("win.tsumo" if hand.tsumo else "win.ron")
    for applies, situation in (
        (hand.seat_wind == 0, "win.dealer"),
        (hand.riichi, "win.riichi"),
        (hand.riichi and table.active_indicator_count > 1, "win.kan_ura"),
        (hand.ippatsu, "win.ippatsu"),
        (hand.honba > 0, "win.honba"),
        (table.sticks > 0, "win.sticks"),
        (not features.is_closed and not features.kinds & ORPHANS, "win.open_simples"),
        (is_all_green(features), "win.all_green"),
        (hand.first_turn and not hand.tsumo, "win.before_first_draw"),
    ):
        if applies:
            table.add_situation(situation)
    if hand.tsumo:
        _tag_tsumo(table, hand)
    elif table.phase is Phase.DECLARED and table.offered.meld_type is not None:
        table.add_situation(_ROBBED_MELD_TAGS[table.offered.meld_type])
    elif _is_after_kan(table):
        table.add_situation("ron.after_kan")


def tag_stated_win(table: Table, win: WinResult, scores: list[HandScore]) -> None:
    """Tag a win without tiles. The tags also select the options that may explain a finding."""
    hand, claim = win.hand, win.claim
    names = [member for name, _ in claim.yaku or () for member in (name, *_COARSE_YAKUMAN.get(name, ()))]
    han, fu = claim.han or 0, claim.fu or 0
    has_pao = claim.liable is not None and claim.liable != NO_SEAT
    for applies, situation in (
        (True, "win.tsumo" if hand.tsumo else "win.ron"),
        (hand.seat_wind == 0, "win.dealer"),
        (hand.riichi, "win.riichi"),
        (hand.honba > 0, "win.honba"),
        (win.sticks > 0 or table.sticks > 0, "win.sticks"),
        (hand.tsumo and table.player_count == 3, "win.three_player_tsumo"),
        (Yaku.IPPATSU in names, "win.ippatsu"),
        (Yaku.RENHOU in names, "win.before_first_draw"),
        (has_pao, "pao.tsumo" if hand.tsumo else "pao.ron"),
        (has_pao and len(names) > 1, "pao.stacked"),
        (han >= 13 and not scores[0].yakuman, "limit.thirteen_han"),
        (scores[0].yakuman > 0 and max(len(names), claim.yakuman or 0) > 1, "limit.several_yakuman"),
        (fu << min(han, 5) == 480 or not han, "limit.near_mangan"),
        (len(scores) == 1 and scores[0].limit is not Limit.NONE, f"limit.{scores[0].limit}"),
    ):
        if applies:
            table.add_situation(situation)
    for name in names:
        if name in YAKU_TAGS:
            table.add_situation(YAKU_TAGS[name])


def tag_score(table: Table, scores: list[HandScore]) -> None:
    for tag in list_score_tags(scores):
        table.add_situation(tag)


def list_score_tags(scores: list[HandScore]) -> list[str]:
    """`scores` has one entry for each decomposition of the hand, with the highest first. No tag is repeated."""
    best = scores[0]
    tags = [YAKU_TAGS[yaku] for yaku, _ in best.yaku]
    if not best.yakuman:
        for source, _, _ in best.fu_items:
            if source in FU_TAGS and FU_TAGS[source] not in tags:
                tags.append(FU_TAGS[source])
    if best.decomposition.form is HandForm.FOUR_SETS:
        tags.append(WAIT_TAGS[best.decomposition.wait])
    if best.limit is not Limit.NONE:
        tags.append(f"limit.{best.limit}")
    if best.yakuman and len(best.yaku) > 1:
        tags.append("limit.several_yakuman")
    elif not best.yakuman and best.han >= 13:
        tags.append("limit.thirteen_han")
    elif best.fu << min(best.han, 5) == 480:  # 4 han 30 fu, or 3 han 60 fu
        tags.append("limit.near_mangan")
    if scores[-1].points != best.points:
        tags.append("win.several_readings")
    return tags


def tag_multiple_ron(table: Table, wins: list[WinResult]) -> None:
    if len(wins) > 1:
        table.add_situation("ron.double" if len(wins) == 2 else "ron.triple")


def tag_game_end(
    last_round: RoundResult, logged_reason: GameEndReason, condition: GameEndCondition | None, scores: list[int]
) -> None:
    last_round.situations.append("end.standings")
    if logged_reason == GameEndReason.CLOCK:
        last_round.situations.append("end.clock")
    elif condition is not None:
        last_round.situations.append(END_TAGS[condition])
    if len(set(scores)) < len(scores):
        last_round.situations.append("end.tie")
    if last_round.transition is not None and last_round.transition.position.sticks:
        last_round.situations.append("end.leftover_sticks")


def _is_after_kan(table: Table) -> bool:
    """Whether the latest draw was the replacement tile of a kan."""
    return table.replaced_meld_type is not None and table.replaced_meld_type is not MeldType.NORTH


def _tag_tsumo(table: Table, hand: WinningHand) -> None:
    if table.player_count == 3:
        table.add_situation("win.three_player_tsumo")
    if table.replaced_meld_type is MeldType.NORTH:
        table.add_situation("win.north_replacement")
    if table.replaced_meld_type is not None and hand.last_tile:
        table.add_situation("win.last_replacement")
    if table.pending_indicator_count:
        table.add_situation("indicator.owed_at_win")


def _tag_fifth_tile(table: Table, hand: list[Tile], melds: list[Meld], wait_mask: KindMask) -> None:
    if wait_mask and not exclude_fifth_tile_waits(wait_mask, hand, melds, FifthTileWaitRule.NOTEN):
        table.add_situation("tenpai.fifth_tile")
