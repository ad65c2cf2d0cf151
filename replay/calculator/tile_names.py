"""Converting the names that players use for tiles, in English, Japanese and Chinese, to ``123m406p11z``."""

import re
from typing import Final

from replay.model.messages import InvalidValueError, Message
from replay.utilities.normalization import normalize_text

_NAMES_BY_HONOUR: Final = {
    "1z": "east eastwind ton dong 東 东 東風 东风 トン",
    "2z": "south southwind nan 南 南風 南风 ナン",
    "3z": "west westwind sha shaa xia xi 西 西風 西风 シャー",
    "4z": "north northwind pei bei 北 北風 北风 ペー ペイ",
    "5z": "white whitedragon haku bai 白 白板 ハク",
    "6z": "green greendragon hatsu fa 發 発 发 發財 发财 緑發 緑発 ハツ",
    "7z": "red reddragon chun zhong 中 紅中 红中 チュン",
}
_NAMES_BY_SUIT: Final = {
    "m": "man manzu wan 萬 万 萬子 万子 マン ワン",
    "p": "pin pinzu 筒 餅 饼 筒子 饼子 ピン",
    "s": "sou souzu so 索 條 条 索子 条子 ソー ソウ",
}
_HONOURS: Final = {name: tile for tile, names in _NAMES_BY_HONOUR.items() for name in names.split()}
_SUITS: Final = {name: suit for suit, names in _NAMES_BY_SUIT.items() for name in names.split()}

# Unicode has the winds, the dragons from red to white, and then man, sou and pin.
_UNICODE_TILES: Final = [f"{rank}z" for rank in "1234765"] + [f"{rank}{suit}" for suit in "msp" for rank in "123456789"]
_CHARACTERS: Final = str.maketrans(
    dict(zip("一二三四五伍六七八九", "1234556789", strict=True))
    | {chr(0x1F000 + index): tile for index, tile in enumerate(_UNICODE_TILES)}
    | dict.fromkeys(",、\ufe0e\ufe0f", " ")
)


def _join_names(names: dict[str, str]) -> str:
    return "|".join(sorted(names, key=len, reverse=True))


_TOKEN: Final = re.compile(
    r"(?P<red_or_five>red ?5)"
    rf"|(?P<count>\d ?)?(?P<honour>{_join_names(_HONOURS)})(?: (?:dragon|wind))?"
    r"|(?:aka|[赤紅红]) ?(?P<red_rank>\d)"
    rf"|(?P<suit>{_join_names(_SUITS)})"
    r"|(?<![a-z])(?P<letter>[ewnfcg]+)(?![a-z])"
)


def convert_tile_names(text: str) -> str:
    """Return `text` in tile notation, leaving any unknown part. Raises InvalidValueError for an ambiguous name."""
    spaced_text = " ".join(normalize_text(text).translate(_CHARACTERS).split())
    return _TOKEN.sub(_convert_token, spaced_text).replace(" ", "")


def _convert_token(token: re.Match[str]) -> str:
    if token["red_or_five"]:
        raise InvalidValueError(Message("tiles:ambiguous_red", text=repr(token[0])))
    if token["count"]:
        raise InvalidValueError(Message("tiles:ambiguous_count", text=repr(token[0]), tile=_HONOURS[token["honour"]]))
    if token["letter"]:
        raise InvalidValueError(Message("tiles:ambiguous_letter", text=repr(token[0][:20])))
    if token["red_rank"]:
        return f"{token['red_rank']}r"
    return _HONOURS[token["honour"]] if token["honour"] else _SUITS[token["suit"]]
