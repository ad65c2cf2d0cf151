"""The yaku that exclude each other, that need a ron or a tsumo, or that some rules do not have."""

from typing import Final

from replay.model.messages import Message
from replay.model.rule_choices import RenhouRule
from replay.model.rules import Rules
from replay.model.yaku import COARSE_YAKU, DRAGON_YAKU, ROUND_WIND_YAKU, SEAT_WIND_YAKU, Yaku, is_dora

SEVEN_PAIRS_YAKU: Final = (
    *(Yaku.CHIITOITSU, Yaku.RIICHI, Yaku.DOUBLE_RIICHI, Yaku.IPPATSU, Yaku.MENZEN_TSUMO, Yaku.HAITEI, Yaku.HOUTEI),
    *(Yaku.TANYAO, Yaku.HONROUTOU, Yaku.HONITSU, Yaku.CHINITSU),
)

_TSUMO_YAKU: Final = (Yaku.MENZEN_TSUMO, Yaku.HAITEI, Yaku.RINSHAN, Yaku.TENHOU, Yaku.CHIIHOU)
_RON_YAKU: Final = (Yaku.HOUTEI, Yaku.CHANKAN, Yaku.RENHOU)
_YAKUHAI: Final = (*COARSE_YAKU[Yaku.YAKUHAI], Yaku.SEAT_WIND, Yaku.ROUND_WIND, Yaku.DRAGON, Yaku.YAKUHAI)
_KOKUSHI: Final = (*COARSE_YAKU[Yaku.ANY_KOKUSHI], Yaku.ANY_KOKUSHI)
_CHUUREN: Final = (*COARSE_YAKU[Yaku.ANY_CHUUREN], Yaku.ANY_CHUUREN)
_SUUANKOU: Final = (*COARSE_YAKU[Yaku.ANY_SUUANKOU], Yaku.ANY_SUUANKOU)
_SET_YAKUMAN: Final = (Yaku.DAISANGEN, Yaku.DAISUUSHII, Yaku.SHOUSUUSHII, Yaku.RYUUIISOU, Yaku.CHINROUTOU)

# A hand has at most one yaku of each group.
_EXCLUSIVE_GROUPS: Final[list[tuple[Yaku, ...]]] = [
    (Yaku.RIICHI, Yaku.DOUBLE_RIICHI),
    (Yaku.IIPEIKOU, Yaku.RYANPEIKOU),
    (Yaku.HOUTEI, Yaku.CHANKAN),
    (Yaku.IPPATSU, Yaku.RINSHAN),
    (Yaku.TANYAO, Yaku.CHANTA, Yaku.JUNCHAN, Yaku.HONROUTOU, Yaku.ITTSU),
    (Yaku.HONITSU, Yaku.CHINITSU, Yaku.SANSHOKU, Yaku.SANSHOKU_DOUKOU),
    (Yaku.SANSHOKU, Yaku.ITTSU, Yaku.RYANPEIKOU),
    SEAT_WIND_YAKU,
    ROUND_WIND_YAKU,
    (Yaku.TENHOU, Yaku.CHIIHOU, Yaku.SUUKANTSU),
    (*_KOKUSHI, *_CHUUREN, *_SET_YAKUMAN),
    (*_KOKUSHI, *_CHUUREN, *_SUUANKOU),
    (*_KOKUSHI, *_CHUUREN, Yaku.SUUKANTSU),
    (*_KOKUSHI, *_CHUUREN, Yaku.TSUUIISOU, Yaku.RYUUIISOU, Yaku.CHINROUTOU),
]
# No yaku of the first group occurs with one of the second.
_OPPOSED_GROUPS: Final[list[tuple[tuple[Yaku, ...], tuple[Yaku, ...]]]] = [
    ((Yaku.TANYAO, Yaku.JUNCHAN, Yaku.CHINITSU), (*_YAKUHAI, Yaku.SHOUSANGEN, Yaku.HONITSU, Yaku.CHANTA)),
    ((Yaku.CHINITSU,), (Yaku.HONROUTOU,)),
    ((Yaku.PINFU,), (*_YAKUHAI, Yaku.TOITOI, Yaku.SANANKOU, Yaku.CHIITOITSU)),
]


def find_yaku_conflict(names: list[Yaku], is_tsumo: bool, rules: Rules) -> Message | None:
    """Return a sentence that says why no win has all of `names`, judging by one or two of them at a time."""
    for index, name in enumerate(names):
        if not _is_in_rules(name, rules):
            return Message("stated_values:not_in_rules", yaku=name)
        if name in (_RON_YAKU if is_tsumo else _TSUMO_YAKU):
            return Message("stated_values:needs_ron" if is_tsumo else "stated_values:needs_tsumo", yaku=name)
        if name in (Yaku.IPPATSU, Yaku.URA_DORA) and Yaku.RIICHI not in names and Yaku.DOUBLE_RIICHI not in names:
            return Message("stated_values:needs_riichi", yaku=name)
        for earlier_name in names[:index]:
            if earlier_name == name and not is_dora(name) and name not in (Yaku.DRAGON, Yaku.YAKUHAI):
                return Message("stated_values:repeated_yaku", yaku=name)
            if _excludes(earlier_name, name, rules) or _excludes(name, earlier_name, rules):
                return Message("stated_values:exclusive_yaku", first=earlier_name, second=name)
    if all(name in names for name in DRAGON_YAKU) and Yaku.DAISANGEN not in names:
        return Message("stated_values:three_dragons")
    return None


def _is_in_rules(name: Yaku, rules: Rules) -> bool:
    return {
        Yaku.IPPATSU: rules.ippatsu,
        Yaku.RENHOU: rules.renhou is not RenhouRule.OFF,
        Yaku.URA_DORA: rules.ura_dora,
        Yaku.RED_DORA: len(rules.red_tiles) > 0,
        Yaku.NORTH_DORA: rules.players == 3,
        Yaku.SANSHOKU: rules.players == 4,
        Yaku.NAGASHI_MANGAN: False,  # it is a draw
    }.get(name, True)


def _excludes(first: Yaku, second: Yaku, rules: Rules) -> bool:
    if first == Yaku.HAITEI and second == Yaku.RINSHAN:
        return not rules.haitei_with_rinshan
    if first == Yaku.CHIITOITSU and (second in _YAKUHAI or second in (Yaku.TOITOI, Yaku.IIPEIKOU, Yaku.RYANPEIKOU)):
        return True
    return any(first in group and second in group for group in _EXCLUSIVE_GROUPS) or any(
        first in group and second in other_group for group, other_group in _OPPOSED_GROUPS
    )
