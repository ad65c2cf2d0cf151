"""A platform's preview of what each wait would be worth, compared with the hand's scores."""

from dataclasses import replace
from itertools import product
from typing import Any, Final

from replay.engine.checks.tile import validate_tile
from replay.engine.checks.win import build_waiting_hand
from replay.engine.table import Seat, Table
from replay.model.actions import Action
from replay.model.finding_codes import FindingCode
from replay.model.findings import Violation
from replay.model.hand_value import HandScore, WinningHand, YakuList
from replay.model.melds import describe_hand
from replay.model.messages import Message, Parameter
from replay.model.platform_claims import WaitValue
from replay.model.rules import Rules
from replay.model.tiles import Tile, format_tile, get_kind
from replay.model.yaku import COARSE_YAKU, Yaku, is_dora
from replay.scoring.descriptions import describe_yaku_list
from replay.scoring.dora import add_dora
from replay.scoring.evaluation import count_yaku_han, evaluate_hand, get_minimum_han

# The options that can change a preview. A preview is not a win, so it tags no situation for the option search.
_PREVIEW_OPTIONS: Final = (
    *("kuitan", "double_wind_fu", "double_yakuman", "stacked_yakuman", "ryuuiisou_needs_hatsu"),
    *("dora", "kan_dora", "minimum_han"),
)
_COARSE_NAMES: Final = {
    yaku: coarse_name
    for coarse_name, members in COARSE_YAKU.items()
    for yaku in members
    if coarse_name not in (Yaku.DRAGON, Yaku.YAKUHAI) and not is_dora(yaku)
}


def check_wait_value(table: Table, seat: Seat, concealed: list[Tile], value: WaitValue) -> Violation | None:
    """`concealed` is one tile short. The preview may fit any candidate value of an option that the log leaves open."""
    validate_tile(value.tile)
    hand = build_waiting_hand(table, seat, concealed, value.tile)
    hand.tsumo = bool(value.tsumo)
    violation = _compare_value(table, hand, value, table.rules)
    if violation is not None:
        for rules in _list_candidate_rules(table.rules):
            if _compare_value(table, hand, value, rules) is None:
                return None
    return violation


def check_unseen_count(table: Table, seat: Seat, tile: Tile, logged_count: int) -> Violation | None:
    """`logged_count` is the number of copies of `tile` that `seat` cannot see."""
    kind = get_kind(tile)
    visible_tiles = seat.hand + table.indicators
    for other_seat in table.seats:
        visible_tiles += other_seat.norths
        for meld in other_seat.melds:
            visible_tiles.extend(meld.tiles)
        for discard in other_seat.river:
            if not discard.is_called:
                visible_tiles.append(discard.tile)
    count = 4
    for visible_tile in visible_tiles:
        if get_kind(visible_tile) == kind:
            count -= 1
    if logged_count == count:
        return None
    return Violation(FindingCode.SCORE_PREVIEW, logged_count, count, variant="unseen", tile=format_tile(tile))


def _list_candidate_rules(rules: Rules) -> list[Rules]:
    candidates: dict[str, Any] = {name: values for name, values in rules.unknown if values and name in _PREVIEW_OPTIONS}
    return [replace(rules, **dict(zip(candidates, values, strict=True))) for values in product(*candidates.values())]


def _compare_value(table: Table, hand: WinningHand, value: WaitValue, rules: Rules) -> Violation | None:
    scores = evaluate_hand(hand, rules)
    if not scores:
        return _make_violation(hand, "not_a_wait", None, None)
    violation = _compare_score(hand, value, scores[0], rules)
    if violation is not None:
        # Decompositions can tie, and a platform may rank them by han or without the dora.
        max_han_and_fu = max([(score.han, score.fu) for score in scores])
        for score in scores:
            is_best = score.base_points == scores[0].base_points or (score.han, score.fu) == max_han_and_fu
            if is_best and _compare_score(hand, value, score, rules) is None:
                violation = None
    if violation is not None or value.dora is None:
        return violation
    dora_count = _count_dora(hand, rules)
    if value.dora == dora_count:
        return None
    hand.indicators = list(table.indicators)  # a platform may count a logged indicator before it is active
    return None if value.dora == _count_dora(hand, rules) else _make_violation(hand, "dora", value.dora, dora_count)


def _count_dora(hand: WinningHand, rules: Rules) -> int:
    dora_list: YakuList = []
    add_dora(hand, rules, dora_list)
    dora_count = 0
    for _, han in dora_list:
        dora_count += han
    return dora_count


def _compare_score(hand: WinningHand, value: WaitValue, score: HandScore, rules: Rules) -> Violation | None:
    han = count_yaku_han(score)
    if value.has_yaku is not None and value.has_yaku != (han > 0):
        if han and han < get_minimum_han(hand, rules):
            return None  # it is not known how a platform shows a hand below the minimum
        return _make_violation(hand, "yaku_missing" if han else "no_yaku", None, None)
    # A platform may count a double yakuman once.
    if value.yakuman not in (None, score.yakuman, len(score.yaku) if score.yakuman else 0):
        return _make_violation(hand, "yakuman", value.yakuman, score.yakuman)
    if value.yaku is not None:
        yaku_list = [(yaku, 0 if score.yakuman else yaku_han) for yaku, yaku_han in score.yaku if not is_dora(yaku)]
        if _normalize_yaku(list(value.yaku)) != _normalize_yaku(yaku_list):
            return _make_violation(hand, "yaku", _describe_yaku(list(value.yaku)), _describe_yaku(yaku_list))
    if score.yakuman:
        return None
    if value.han is not None and value.han != han:
        return _make_violation(hand, "han", value.han, han)
    if value.fu is not None and value.fu != score.fu:
        return _make_violation(hand, "fu", value.fu, score.fu)
    return None


def _normalize_yaku(yaku_list: YakuList) -> YakuList:
    return sorted([(_COARSE_NAMES.get(yaku, yaku), han) for yaku, han in yaku_list])


def _describe_yaku(yaku_list: YakuList) -> Message:
    if not yaku_list:
        return Message("findings.score:value.no_preview_yaku")
    return describe_yaku_list(yaku_list, with_han=yaku_list[0][1] > 0)


def _make_violation(hand: WinningHand, variant: str, logged: Parameter, expected: Parameter) -> Violation:
    return Violation(
        FindingCode.SCORE_PREVIEW,
        logged,
        expected,
        variant=variant,
        action=Action.TSUMO if hand.tsumo else Action.RON,
        tile=format_tile(hand.tile),
        hand=describe_hand(hand.concealed, hand.melds),
    )
