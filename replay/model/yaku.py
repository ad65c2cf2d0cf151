"""The names of the yaku. replay/scoring/yaku.py has the han and the predicate of each."""

from typing import Final

from replay.utilities.enums import ValueEnum


class Yaku(ValueEnum):
    """A yaku, a type of dora, or a coarse name by which a log claims one of several."""

    RIICHI = "riichi"
    DOUBLE_RIICHI = "double_riichi"
    IPPATSU = "ippatsu"
    MENZEN_TSUMO = "menzen_tsumo"
    CHANKAN = "chankan"
    RINSHAN = "rinshan"
    HAITEI = "haitei"
    HOUTEI = "houtei"
    PINFU = "pinfu"
    TANYAO = "tanyao"
    IIPEIKOU = "iipeikou"
    SEAT_WIND_EAST = "seat_wind_east"
    SEAT_WIND_SOUTH = "seat_wind_south"
    SEAT_WIND_WEST = "seat_wind_west"
    SEAT_WIND_NORTH = "seat_wind_north"
    ROUND_WIND_EAST = "round_wind_east"
    ROUND_WIND_SOUTH = "round_wind_south"
    ROUND_WIND_WEST = "round_wind_west"
    ROUND_WIND_NORTH = "round_wind_north"
    HAKU = "haku"
    HATSU = "hatsu"
    CHUN = "chun"
    CHIITOITSU = "chiitoitsu"
    CHANTA = "chanta"
    ITTSU = "ittsu"
    SANSHOKU = "sanshoku"
    SANSHOKU_DOUKOU = "sanshoku_doukou"
    SANKANTSU = "sankantsu"
    TOITOI = "toitoi"
    SANANKOU = "sanankou"
    SHOUSANGEN = "shousangen"
    HONROUTOU = "honroutou"
    RYANPEIKOU = "ryanpeikou"
    JUNCHAN = "junchan"
    HONITSU = "honitsu"
    CHINITSU = "chinitsu"
    RENHOU = "renhou"
    NAGASHI_MANGAN = "nagashi_mangan"
    TENHOU = "tenhou"
    CHIIHOU = "chiihou"
    DAISANGEN = "daisangen"
    SUUANKOU = "suuankou"
    SUUANKOU_TANKI = "suuankou_tanki"
    TSUUIISOU = "tsuuiisou"
    RYUUIISOU = "ryuuiisou"
    CHINROUTOU = "chinroutou"
    CHUUREN = "chuuren"
    PURE_CHUUREN = "pure_chuuren"
    KOKUSHI = "kokushi"
    KOKUSHI_13_WAIT = "kokushi_13_wait"
    DAISUUSHII = "daisuushii"
    SHOUSUUSHII = "shousuushii"
    SUUKANTSU = "suukantsu"
    DORA = "dora"
    URA_DORA = "ura_dora"
    RED_DORA = "red_dora"
    NORTH_DORA = "north_dora"
    SEAT_WIND = "seat_wind"
    ROUND_WIND = "round_wind"
    DRAGON = "dragon"
    YAKUHAI = "yakuhai"
    ANY_SUUANKOU = "any_suuankou"
    ANY_CHUUREN = "any_chuuren"
    ANY_KOKUSHI = "any_kokushi"
    DORA_AND_NORTH = "dora_and_north"
    ANY_DORA = "any_dora"


# Indexed by wind.
SEAT_WIND_YAKU: Final = (Yaku.SEAT_WIND_EAST, Yaku.SEAT_WIND_SOUTH, Yaku.SEAT_WIND_WEST, Yaku.SEAT_WIND_NORTH)
ROUND_WIND_YAKU: Final = (Yaku.ROUND_WIND_EAST, Yaku.ROUND_WIND_SOUTH, Yaku.ROUND_WIND_WEST, Yaku.ROUND_WIND_NORTH)
DRAGON_YAKU: Final = (Yaku.HAKU, Yaku.HATSU, Yaku.CHUN)

YAKUMAN: Final[tuple[Yaku, ...]] = (
    *(Yaku.TENHOU, Yaku.CHIIHOU, Yaku.DAISANGEN, Yaku.SUUANKOU, Yaku.SUUANKOU_TANKI, Yaku.TSUUIISOU, Yaku.RYUUIISOU),
    *(Yaku.CHINROUTOU, Yaku.CHUUREN, Yaku.PURE_CHUUREN, Yaku.KOKUSHI, Yaku.KOKUSHI_13_WAIT, Yaku.DAISUUSHII),
    *(Yaku.SHOUSUUSHII, Yaku.SUUKANTSU),
)
DORA_TYPES: Final = (Yaku.DORA, Yaku.URA_DORA, Yaku.RED_DORA, Yaku.NORTH_DORA)

# Some formats do not distinguish the members of these groups. Such a log claims the key, which covers its values.
COARSE_YAKU: Final[dict[Yaku, tuple[Yaku, ...]]] = {
    Yaku.SEAT_WIND: SEAT_WIND_YAKU,
    Yaku.ROUND_WIND: ROUND_WIND_YAKU,
    Yaku.DRAGON: DRAGON_YAKU,
    Yaku.YAKUHAI: (*SEAT_WIND_YAKU, *ROUND_WIND_YAKU, *DRAGON_YAKU),
    Yaku.ANY_SUUANKOU: (Yaku.SUUANKOU, Yaku.SUUANKOU_TANKI),
    Yaku.ANY_CHUUREN: (Yaku.CHUUREN, Yaku.PURE_CHUUREN),
    Yaku.ANY_KOKUSHI: (Yaku.KOKUSHI, Yaku.KOKUSHI_13_WAIT),
    Yaku.DORA_AND_NORTH: (Yaku.DORA, Yaku.NORTH_DORA),
    Yaku.ANY_DORA: DORA_TYPES,
}

REGULAR_YAKU: Final = tuple([yaku for yaku in Yaku if yaku not in YAKUMAN + DORA_TYPES and yaku not in COARSE_YAKU])

_ANY_DORA_NAMES: Final = frozenset([*DORA_TYPES, Yaku.DORA_AND_NORTH, Yaku.ANY_DORA])


def is_dora(yaku: str) -> bool:
    """Whether `yaku` is a type of dora, or a coarse name for several types."""
    return yaku in _ANY_DORA_NAMES
