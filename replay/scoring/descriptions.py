"""The messages for a hand's yaku, fu and value. Findings, explanations and the calculator all use these."""

from collections.abc import Sequence

from replay.model.hand_value import FuItem, FuSource, HandScore, Limit
from replay.model.messages import Message
from replay.model.tiles import NO_KIND, format_kind
from replay.model.yaku import is_dora


def describe_yaku_list(yaku_list: Sequence[tuple[str, int]], with_han: bool = True) -> Message:
    """As in ``riichi 1, dora 2``, or ``none``. A han of 0 is not shown, and neither is a dora that has 0 han."""
    items = [
        Message("hands:yaku_with_han", yaku=yaku, han=han) if han and with_han else Message("hands:yaku", yaku=yaku)
        for yaku, han in yaku_list
        if han or not is_dora(yaku)
    ]
    return Message("hands:list", items=items) if items else Message("hands:empty_list")


def describe_score_yaku(score: HandScore) -> Message:
    """As `describe_yaku_list`, without the han for a yakuman."""
    return describe_yaku_list(score.yaku, with_han=not score.yakuman)


def describe_fu_source(item: FuItem) -> Message:
    """As in ``concealed triplet 9p``."""
    source, kind, _ = item
    if kind == NO_KIND:
        return Message("hands:fu_source", source=source)
    if source in (FuSource.KANCHAN, FuSource.PENCHAN, FuSource.TANKI):
        return Message("hands:fu_source_wait", source=source, tile=format_kind(kind))
    return Message("hands:fu_source_with_tile", source=source, tile=format_kind(kind))


def describe_fu_list(score: HandScore) -> Message:
    """As in ``base (20), tsumo (2), concealed triplet 9p (8)``."""
    items = [Message("hands:fu_item", source=describe_fu_source(item), fu=item[2]) for item in score.fu_items]
    return Message("hands:list", items=items)


def describe_value(score: HandScore) -> Message:
    """As in ``3 han 30 fu``, ``4 han 40 fu, mangan``, ``double yakuman`` or ``no yaku``."""
    if not score.base_points:
        return Message("hands:no_yaku")
    if score.yakuman:
        return describe_limit(score)
    if not score.han or not score.fu:  # a score sheet does not state them
        if score.limit is Limit.NONE:
            return Message("hands:han", han=score.han) if score.han else Message("stated_values:no_han")
        limit = describe_limit(score) if score.han else Message("hands:limit", limit=score.limit)
        return Message("stated_values:han_and_limit", han=score.han, limit=limit) if score.han else limit
    if score.limit is Limit.NONE:
        return Message("hands:han_and_fu", han=score.han, fu=score.fu)
    return Message("hands:han_fu_and_limit", han=score.han, fu=score.fu, limit=describe_limit(score))


def describe_limit(score: HandScore) -> Message:
    """As in ``mangan``, ``counted yakuman`` or ``double yakuman``."""
    if score.yakuman:
        return describe_yakuman_multiple(score.yakuman)
    if score.limit is Limit.YAKUMAN:
        return Message("hands:counted_yakuman")
    return Message("hands:limit", limit=score.limit)


def describe_yakuman_multiple(multiple: int) -> Message:
    if multiple == 1:
        return Message("hands:limit", limit=Limit.YAKUMAN)
    if multiple == 2:
        return Message("hands:double_yakuman")
    return Message("hands:triple_yakuman") if multiple == 3 else Message("hands:multiple_yakuman", multiple=multiple)


def describe_score(score: HandScore) -> Message:
    """As in ``3 han 30 fu, 3900 points (riichi 1, dora 2)``."""
    if score.base_points and not score.fu_items:  # the tiles are unknown
        return Message("stated_values:value_with_points", value=describe_value(score), points=score.points)
    yaku = describe_score_yaku(score)
    if score.yakuman:
        return Message("hands:yakuman_score", multiple=score.yakuman, points=score.points, yaku=yaku)
    return Message("hands:score", han=score.han, fu=score.fu, points=score.points, yaku=yaku)
