"""Parsing a list of yaku as scorers write it: ``riichi, tsumo, dora 2`` or ``立直・平和・ドラ2``."""

import re
from functools import cache
from typing import Final

from importers.common.result_spellings import YAKU_SPELLINGS
from replay.model.messages import InvalidValueError, Message, add_suggestions
from replay.model.yaku import ROUND_WIND_YAKU, SEAT_WIND_YAKU, Yaku, is_dora
from replay.utilities.normalization import extract_alphanumerics, normalize_text
from replay.utilities.suggestions import suggest_names

MAX_YAKU_TEXT_LENGTH: Final = 300

# Short names and romanizations, besides `YAKU_SPELLINGS`. A bare name of a yakuman covers its double form.
_SHORT_NAMES: Final = {
    Yaku.RIICHI: "reach リー",
    Yaku.DOUBLE_RIICHI: "dabururiichi daburureach doublereach daburii ダブリー wリーチ w立直 双立直",
    Yaku.IPPATSU: "イッパツ",
    Yaku.MENZEN_TSUMO: "tsumo mendzentsumo menzenchintsumohou selfdraw 門前自摸 門前ツモ メンゼンツモ 门清自摸",
    Yaku.RINSHAN: "rinshankaihou 嶺上 岭上 リンシャン",
    Yaku.HAITEI: "haiteiraoyue 海底 海底捞月 ハイテイ",
    Yaku.HOUTEI: "houteiraoyui 河底 ホウテイ",
    Yaku.CHANKAN: "チャンカン",
    Yaku.PINFU: "ピンフ 平胡",
    Yaku.TANYAO: "kuitan 断幺 断么 喰いタン",
    Yaku.IIPEIKOU: "イーペーコー",
    Yaku.RYANPEIKOU: "リャンペーコー 两杯口",
    Yaku.YAKUHAI: "fanpai 役牌 翻牌",
    Yaku.DRAGON: "三元牌",
    Yaku.SEAT_WIND: "自风 门风",
    Yaku.ROUND_WIND: "场风",
    Yaku.HAKU: "white 白",
    Yaku.HATSU: "green 發 発 发",
    Yaku.CHUN: "中",
    Yaku.CHIITOITSU: "chiitoi チートイツ チートイ 七対 七对",
    Yaku.CHANTA: "チャンタ 混全 全带",
    Yaku.JUNCHAN: "純チャン ジュンチャン 纯全",
    Yaku.ITTSU: "itsu ikkitsuukan 一通 イッツー 一气",
    Yaku.SANSHOKU: "sanshokudoujun 三色 サンショク",
    Yaku.TOITOI: "toitoihou トイトイ 対々 对对胡",
    Yaku.HONITSU: "ホンイツ 混一",
    Yaku.CHINITSU: "チンイツ 清一",
    Yaku.ANY_KOKUSHI: "kokushimusou 国士",
    Yaku.ANY_CHUUREN: "chuurenpoutou",
    Yaku.ANY_DORA: "dora ドラ 宝牌",
    Yaku.URA_DORA: "ura 裏 里宝 里",
    Yaku.RED_DORA: "aka akadora 赤 赤宝牌",
}
_WIND_NAMES: Final = ("east 東 东", "south 南", "west 西", "north 北")
_DOUBLE_WIND_NAMES: Final = "doubleeast doublesouth ダブ東 ダブ南 連風牌"
_COARSE_NAMES: Final = {
    Yaku.KOKUSHI: Yaku.ANY_KOKUSHI,
    Yaku.SUUANKOU: Yaku.ANY_SUUANKOU,
    Yaku.CHUUREN: Yaku.ANY_CHUUREN,
    Yaku.DORA: Yaku.ANY_DORA,
}
_LONG_VOWEL: Final = re.compile(r"(?<=o)u|(?<=u)u|(?<=i)i")
_SEPARATORS: Final = re.compile(r"[,;/、・+&]")
_COUNT: Final = re.compile(r"x?(\d{1,2})(?:han|翻|飜|番)?")


def parse_stated_yaku(text: str) -> list[tuple[Yaku, int]]:
    """Return each yaku with its han, or 0 if that is not stated. Raises InvalidValueError for an unknown name."""
    if len(text) > MAX_YAKU_TEXT_LENGTH:
        raise InvalidValueError(Message("importers.score_sheet:too_long", limit=MAX_YAKU_TEXT_LENGTH))
    yaku: list[tuple[Yaku, int]] = []
    for part in _SEPARATORS.split(normalize_text(text)):
        remaining = _normalize_spelling(part)
        while remaining:
            length = next((end for end in range(len(remaining), 0, -1) if remaining[:end] in _build_name_table()), 0)
            if not length:
                message = Message("importers.score_sheet:unknown_yaku", text=repr(part.strip()[:60]))
                raise InvalidValueError(add_suggestions(message, suggest_names(remaining, list(Yaku))))
            name, han = _build_name_table()[remaining[:length]]
            count = _COUNT.match(remaining, length)
            remaining = remaining[count.end() if count else length :]
            if not count or int(count[1]):
                yaku.append((name, int(count[1]) if count else han))
    return yaku


def _normalize_spelling(text: str) -> str:
    """Remove separators, and shorten the long vowels of each word, which romanizations spell in several ways."""
    return "".join([_LONG_VOWEL.sub("", extract_alphanumerics(word)) for word in text.split()])


def _join_words(prefixes: list[str], suffixes: list[str]) -> list[str]:
    return [f"{prefix} {suffix}" for prefix in prefixes for suffix in suffixes]


@cache
def _build_name_table() -> dict[str, tuple[Yaku, int]]:
    """Map each folded spelling to its yaku and the han that the bare name stands for."""
    spellings = {
        name: [name.value, *YAKU_SPELLINGS.get(name, ()), *_SHORT_NAMES.get(name, "").split()] for name in Yaku
    }
    # A qualified name, such as "yakuhai haku" or "自风东", is one yaku.
    for dragon in (Yaku.HAKU, Yaku.HATSU, Yaku.CHUN):
        spellings[dragon] += _join_words([*spellings[Yaku.YAKUHAI], *spellings[Yaku.DRAGON]], spellings[dragon])
    for general_yaku, wind_yaku in ((Yaku.SEAT_WIND, SEAT_WIND_YAKU), (Yaku.ROUND_WIND, ROUND_WIND_YAKU)):
        for name, wind_names in zip(wind_yaku, _WIND_NAMES, strict=True):
            spellings[name] += _join_words(spellings[general_yaku], wind_names.split())
        for name in (general_yaku, *wind_yaku):
            spellings[name] += _join_words(spellings[Yaku.YAKUHAI], spellings[name])
    all_winds = " ".join(_WIND_NAMES).split()
    spellings[Yaku.YAKUHAI] += [*all_winds, *_join_words(spellings[Yaku.YAKUHAI], all_winds)]
    table = {
        _normalize_spelling(spelling): (
            _COARSE_NAMES.get(name, name),
            1 if is_dora(name) or name is Yaku.YAKUHAI else 0,
        )
        for name in Yaku
        for spelling in spellings[name]
    }
    return table | dict.fromkeys(map(_normalize_spelling, _DOUBLE_WIND_NAMES.split()), (Yaku.YAKUHAI, 2))
