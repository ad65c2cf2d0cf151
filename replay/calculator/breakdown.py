"""The itemized calculation of a hand's value, as messages: its decomposition, yaku, fu, base points and shares."""

from replay.model.hand_value import HandForm, HandScore, Limit, WaitShape, WinningHand
from replay.model.melds import MeldType, describe_meld, get_lowest_kind
from replay.model.messages import Message
from replay.model.rules import Rules
from replay.model.tiles import Kind, build_kind_mask, format_hand, list_kinds, make_tile
from replay.scoring.descriptions import describe_fu_source, describe_limit, describe_yakuman_multiple
from replay.scoring.evaluation import count_yaku_han, get_minimum_han
from replay.scoring.points import (
    MANGAN_BASE_POINTS,
    compute_ron_payment,
    compute_tsumo_share,
    compute_uncapped_base_points,
)
from replay.scoring.yaku import YAKUMAN_HAN

type Row = tuple[Message, Message]  # a label and its value


def describe_decomposition(score: HandScore, hand: WinningHand) -> Message:
    """As in ``234m 234p 55s [pon 777z] [chi 406s], kanchan wait``."""
    decomposition = score.decomposition
    if decomposition.form is HandForm.THIRTEEN_ORPHANS:
        is_thirteen_sided = decomposition.wait is WaitShape.TANKI
        return Message("hands:orphans_13_sided_wait" if is_thirteen_sided else "hands:orphans_single_wait")
    groups: list[str | Message] = [format_hand(map(make_tile, kinds)) for kinds in _list_concealed_groups(score, hand)]
    groups += [Message("hands:meld_group", meld=describe_meld(meld)) for meld in hand.melds]
    return Message("hands:decomposition", groups=groups, wait=decomposition.wait)


def list_yaku_rows(score: HandScore) -> list[Row]:
    """Return each yaku and type of dora with its value, as in ``red dora`` and ``1 han``."""
    return [
        (
            Message("hands:yaku", yaku=yaku),
            _describe_yaku_value(han, score),
        )
        for yaku, han in score.yaku
    ]


def list_fu_rows(score: HandScore) -> list[Row]:
    """Return each source of fu, then the total. A yakuman has no rows, and neither has a hand without tiles."""
    if score.yakuman or not score.fu_items:
        return []
    rows = [(describe_fu_source(item), Message("hands:fu", fu=item[2])) for item in score.fu_items]
    exact_fu = sum(fu for _, _, fu in score.fu_items)
    label = Message("hands:fu_total") if exact_fu == score.fu else Message("hands:fu_total_rounded", fu=exact_fu)
    return [*rows, (label, Message("hands:fu", fu=score.fu))]


def list_payment_steps(score: HandScore, hand: WinningHand, rules: Rules) -> list[Message]:
    """Return the steps from han and fu to what each player pays, without honba, sticks and pao."""
    base_points, dealer_wins = score.base_points, hand.seat_wind == 0

    def describe_amount(multiplier: int, payment: int) -> Message:
        factors = {"multiplier": multiplier, "base_points": base_points, "product": multiplier * base_points}
        if hand.tsumo and rules.players == 3 and not rules.tsumo_loss:
            return Message("hands:amount_with_absent_share", payment=payment, **factors)
        if payment != multiplier * base_points:
            return Message("hands:amount_rounded", payment=payment, **factors)
        return Message("hands:amount", **factors)

    def describe_share(dealer_pays: bool) -> Message:
        share = compute_tsumo_share(base_points, dealer_wins, dealer_pays, rules)
        return describe_amount(2 if dealer_wins or dealer_pays else 1, share)

    if score.limit is Limit.NONE and not (score.han and score.fu):
        return []  # a score sheet states only the points, which several base points can give
    steps = [_describe_base_points(score)]
    if not hand.tsumo:
        amount = describe_amount(6 if dealer_wins else 4, compute_ron_payment(base_points, dealer_wins))
        return [*steps, Message("hands:discarder_pays", amount=amount)]
    if dealer_wins:
        return [*steps, Message("hands:each_player_pays", amount=describe_share(False))]
    return [
        *steps,
        Message("hands:dealer_pays", amount=describe_share(True)),
        Message(
            "hands:each_non_dealer_pays" if rules.players == 4 else "hands:other_non_dealer_pays",
            amount=describe_share(False),
        ),
    ]


def describe_lower_priority(other: HandScore, best: HandScore, hand: WinningHand, rules: Rules) -> Message:
    """Say why `best` counts instead of `other`, which is another decomposition of the same hand."""
    if not other.yaku:
        return Message("hands:lower_no_yaku")
    minimum_han = get_minimum_han(hand, rules)
    if count_yaku_han(other) < minimum_han:
        return Message("hands:lower_below_minimum", minimum_han=minimum_han)
    if other.points < best.points:
        return Message("hands:lower_points", points=other.points, difference=best.points - other.points)
    if other.yakuman < best.yakuman:
        return Message("hands:lower_yakuman")
    if other.han != best.han or other.fu != best.fu:
        return Message("hands:lower_han" if other.han < best.han else "hands:lower_fu")
    return Message("hands:equal_value")


def _describe_yaku_value(han: int, score: HandScore) -> Message:
    if not han:  # a score sheet does not state it
        return Message("common:verbatim", text="")
    return describe_yakuman_multiple(han // YAKUMAN_HAN) if score.yakuman else Message("hands:han", han=han)


def _list_concealed_groups(score: HandScore, hand: WinningHand) -> list[list[Kind]]:
    """Return the sets that are not melds, in order, and then the pair; or the seven pairs."""
    decomposition = score.decomposition
    if decomposition.form is HandForm.SEVEN_PAIRS:
        return [[kind] * 2 for kind in list_kinds(build_kind_mask(hand.concealed))]
    groups = [[kind, kind + 1, kind + 2] for kind in decomposition.runs]
    groups += [[kind] * 3 for kind in list_kinds(decomposition.triplets)]
    for meld in hand.melds:
        kind = get_lowest_kind(meld)
        groups.remove([kind, kind + 1, kind + 2] if meld.type is MeldType.CHI else [kind] * 3)
    return [*sorted(groups), [decomposition.pair] * 2]


def _describe_base_points(score: HandScore) -> Message:
    if score.yakuman or score.han >= 5 or not (score.han and score.fu):
        return Message("hands:base_points_of_limit", base_points=score.base_points, limit=describe_limit(score))
    product = compute_uncapped_base_points(score.han, score.fu)
    if product == score.base_points:
        return Message("hands:base_points", han=score.han, fu=score.fu, product=product)
    return Message(
        "hands:base_points_capped" if product > MANGAN_BASE_POINTS else "hands:base_points_kiriage",
        han=score.han,
        fu=score.fu,
        product=product,
        base_points=score.base_points,
    )
