"""The outlines of winning hands: their types of set and their fu, without tiles. A yaku fits only some outlines."""

from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Final

from replay.model.rules import Rules
from replay.model.yaku import COARSE_YAKU, ROUND_WIND_YAKU, SEAT_WIND_YAKU, Yaku
from replay.scoring.yaku import YAKU_RULES
from replay.scoring.yaku_conflicts import SEVEN_PAIRS_YAKU

# A set is `_RUN`, or a triplet with any of these flags.
_RUN: Final = 8
_ORPHAN: Final = 1
_CONCEALED: Final = 2
_KAN: Final = 4

_SEVEN_PAIRS_FU: Final = 25
_HAN_BY_YAKU: Final = {rule.yaku: (rule.open_han, rule.closed_han) for rule in YAKU_RULES}
_MIN_RUN_COUNTS: Final = {
    Yaku.CHANTA: 1,
    Yaku.JUNCHAN: 1,
    Yaku.IIPEIKOU: 2,
    Yaku.SANSHOKU: 3,
    Yaku.ITTSU: 3,
    Yaku.RYANPEIKOU: 4,
}
_NEEDS_CLOSED_HAND: Final = (Yaku.RIICHI, Yaku.DOUBLE_RIICHI, Yaku.IPPATSU)
_WITHOUT_HONOURS: Final = (Yaku.TANYAO, Yaku.JUNCHAN, Yaku.CHINITSU)
_WITHOUT_SIMPLE_TRIPLETS: Final = (Yaku.CHANTA, Yaku.JUNCHAN, Yaku.HONROUTOU)
_WIND_YAKU: Final = (*SEAT_WIND_YAKU, *ROUND_WIND_YAKU, Yaku.SEAT_WIND, Yaku.ROUND_WIND)
_DRAGON_YAKU: Final = (*COARSE_YAKU[Yaku.DRAGON], Yaku.DRAGON)


class _Outline:
    """Four sets. A triplet that a ron completes is not concealed."""

    def __init__(self, sets: tuple[int, ...]) -> None:
        triplets = [flags for flags in sets if flags != _RUN]
        self.run_count = len(sets) - len(triplets)
        self.orphan_count = len([flags for flags in triplets if flags & _ORPHAN])
        self.simple_count = len(triplets) - self.orphan_count
        self.concealed_count = len([flags for flags in triplets if flags & _CONCEALED])
        self.kan_count = len([flags for flags in triplets if flags & _KAN])
        self.open_count = len(triplets) - self.concealed_count
        self.open_pon_count = len([flags for flags in triplets if not flags & (_CONCEALED | _KAN)])
        self.concealed_pon_count = len(triplets) - self.kan_count - self.open_pon_count
        self.fu = sum([2 << (flags & _ORPHAN) + (flags & _CONCEALED) // 2 + (flags & _KAN) // 2 for flags in triplets])


def list_han_and_fu(yaku: tuple[tuple[Yaku, int], ...], is_tsumo: bool, rules: Rules) -> set[tuple[int, int, int]]:
    """For each outline that fits `yaku`, return their han, the han of the other yaku that it implies, and its fu.

    `yaku` has no dora or yakuman. A han of 0 is not stated. The result is shared, so do not modify it.
    """
    is_rinshan = Yaku.RINSHAN in dict(yaku)
    tsumo_fu = 2 if is_tsumo and (rules.rinshan_tsumo_fu or not is_rinshan) else 0
    needs_kan = is_rinshan and not (rules.players == 3 and rules.north_rinshan)
    return _list_han_and_fu(yaku, is_tsumo, rules.kuitan, rules.double_wind_fu, tsumo_fu, needs_kan)


@lru_cache(maxsize=1024)
def _list_han_and_fu(
    yaku: tuple[tuple[Yaku, int], ...],
    is_tsumo: bool,
    has_kuitan: bool,
    double_wind_fu: int,
    tsumo_fu: int,
    needs_kan: bool,
) -> set[tuple[int, int, int]]:
    names = {name for name, _ in yaku}
    pair_fu = [0] if names.intersection(_WITHOUT_HONOURS) else [0, 2, double_wind_fu]
    if Yaku.SHOUSANGEN in names:
        pair_fu = [2]
    honour_count = _count_honour_triplets(yaku)
    dragon_count = sum([han or 1 for name, han in yaku if name in _DRAGON_YAKU or name == Yaku.YAKUHAI])
    unlisted_dragon_count = max(2 - dragon_count, 0) if Yaku.SHOUSANGEN in names else 0
    values: set[tuple[int, int, int]] = set()
    for is_closed in (True, False):
        han = _sum_han(yaku, is_closed)
        if han is None or not (is_closed or has_kuitan or Yaku.TANYAO not in names):
            continue
        implied_yaku = {Yaku.MENZEN_TSUMO} if is_closed and is_tsumo else set()
        if is_closed and names.issubset(SEVEN_PAIRS_YAKU):
            values.add((han, _count_unlisted_han(implied_yaku | {Yaku.CHIITOITSU}, names), _SEVEN_PAIRS_FU))
        if Yaku.CHIITOITSU in names:
            continue
        for outline in _list_outlines():
            if not _matches_outline(outline, names, honour_count) or (needs_kan and not outline.kan_count):
                continue
            unlisted_han = _count_unlisted_han(implied_yaku | _list_set_yaku(outline), names) + unlisted_dragon_count
            for wait_fu in _list_wait_fu(outline, is_closed, is_tsumo):
                for fu in [outline.fu + wait_fu + fu for fu in pair_fu]:
                    if is_closed and not fu:
                        pinfu_han = 0 if Yaku.PINFU in names else 1
                        values.add((han, unlisted_han + pinfu_han, 20 if is_tsumo else 30))
                    elif Yaku.PINFU not in names:
                        total_fu = 20 + fu + (10 if is_closed and not is_tsumo else tsumo_fu)
                        values.add((han, unlisted_han, max((total_fu + 9) // 10 * 10, 30)))
    return values


@lru_cache(maxsize=1)
def _list_outlines() -> list[_Outline]:
    """Four concealed triplets or four kans would be a yakuman."""
    outlines = [_Outline(sets) for sets in combinations_with_replacement(range(_RUN + 1), 4)]
    return [outline for outline in outlines if outline.concealed_count < 4 and outline.kan_count < 4]


def _sum_han(yaku: tuple[tuple[Yaku, int], ...], is_closed: bool) -> int | None:
    """Return None if a yaku needs a closed hand, or is stated with other han than it has in such a hand."""
    total = 0
    for name, stated_han in yaku:
        if name in _HAN_BY_YAKU:
            han = 0 if name in _NEEDS_CLOSED_HAND and not is_closed else _HAN_BY_YAKU[name][1 if is_closed else 0]
        else:  # a coarse name for one or more yakuhai
            han = stated_han or 1
        if not han or stated_han not in (0, han):
            return None
        total += han
    return total


def _count_honour_triplets(yaku: tuple[tuple[Yaku, int], ...]) -> int:
    """Return the fewest triplets that give the yakuhai in `yaku`. One triplet may be both winds."""
    dragon_count = sum([han or 1 for name, han in yaku if name in _DRAGON_YAKU])
    wind_count = len([name for name, _ in yaku if name in _WIND_YAKU])
    unnamed_han = sum([han or 1 for name, han in yaku if name == Yaku.YAKUHAI])
    other_han = wind_count + unnamed_han
    return dragon_count + (other_han - 1 if other_han > 1 else other_han)


def _matches_outline(outline: _Outline, names: set[Yaku], honour_count: int) -> bool:
    for name in names:
        if outline.run_count < _MIN_RUN_COUNTS.get(name, 0):
            return False
        if name in _WITHOUT_SIMPLE_TRIPLETS and outline.simple_count:
            return False
    return not (
        outline.orphan_count < max(honour_count, 2 if Yaku.SHOUSANGEN in names else 0)
        or (Yaku.TANYAO in names and outline.orphan_count > 0)
        or (Yaku.SANKANTSU in names and outline.kan_count != 3)
        or (Yaku.SANANKOU in names and outline.concealed_count != 3)
        or ((Yaku.TOITOI in names or Yaku.HONROUTOU in names) and outline.run_count > 0)
        or (Yaku.SANSHOKU_DOUKOU in names and max(outline.simple_count, outline.orphan_count - honour_count) < 3)
    )


def _list_set_yaku(outline: _Outline) -> set[Yaku]:
    conditions = [
        (Yaku.TOITOI, outline.run_count == 0),
        (Yaku.SANANKOU, outline.concealed_count == 3),
        (Yaku.SANKANTSU, outline.kan_count == 3),
    ]
    return {name for name, applies in conditions if applies}


def _count_unlisted_han(implied_yaku: set[Yaku], names: set[Yaku]) -> int:
    return sum([_HAN_BY_YAKU[name][1] for name in implied_yaku - names])


def _list_wait_fu(outline: _Outline, is_closed: bool, is_tsumo: bool) -> list[int]:
    """The list is empty if `outline` cannot be such a hand."""
    if is_closed and outline.open_count:
        # Only the triplet that a ron completes can count as open.
        return [0] if not is_tsumo and outline.open_count == outline.open_pon_count == 1 else []
    if not is_closed and not outline.open_count and not outline.run_count:
        return []
    has_shanpon = (outline.concealed_pon_count if is_tsumo else 0 if is_closed else outline.open_pon_count) > 0
    return [0, 2] if outline.run_count or has_shanpon else [2]
