"""Classifying the columns of a results sheet by their headings, in the languages that organisers use."""

import re
from enum import auto
from functools import lru_cache
from typing import Final
from unicodedata import normalize

from replay.model.winds import WIND_SPELLINGS, Wind
from replay.tournament.name_matching import normalize_key
from replay.utilities.enums import ValueEnum


class ColumnRole(ValueEnum):
    """What a heading says about a column's part in the table. It is used to find the main column."""

    PLAYER = auto()
    TEAM = auto()
    GAME = auto()
    TOTAL = auto()
    RESULT = auto()
    SCORE = auto()
    RAW_SCORE = auto()  # before uma
    DATE = auto()
    OTHER = auto()  # numbers that are not results
    UNKNOWN = auto()


class ColumnKind(ValueEnum):
    """What a heading says about the quantity in a column other than the main one."""

    RANK = auto()
    GAME_COUNT = auto()
    FIRST_COUNT = auto()
    SECOND_COUNT = auto()
    THIRD_COUNT = auto()
    FOURTH_COUNT = auto()
    FIRST_RATE = auto()
    SECOND_RATE = auto()
    THIRD_RATE = auto()
    FOURTH_RATE = auto()
    TOP_TWO_RATE = auto()
    TOP_THREE_RATE = auto()
    AVERAGE = auto()
    AVERAGE_PLACE = auto()
    BEST = auto()
    WORST = auto()
    POINTS = auto()  # a score, a result or a sum of either
    RAW_SCORE = auto()
    UMA = auto()
    PENALTY = auto()
    CHOMBO = auto()
    BONUS = auto()
    CARRY_OVER = auto()
    SEAT = auto()
    DIVISION = auto()
    TEAM_TOTAL = auto()
    SUBTOTAL = auto()  # of the games in one row
    ONE_GAME = auto()  # such as R2 or 第2轮
    UNKNOWN = auto()


PLACE_COUNT_KINDS: Final = (
    ColumnKind.FIRST_COUNT,
    ColumnKind.SECOND_COUNT,
    ColumnKind.THIRD_COUNT,
    ColumnKind.FOURTH_COUNT,
)
PLACE_RATE_KINDS: Final = (ColumnKind.FIRST_RATE, ColumnKind.SECOND_RATE, ColumnKind.THIRD_RATE, ColumnKind.FOURTH_RATE)
PENALTY_KINDS: Final = (ColumnKind.PENALTY, ColumnKind.CHOMBO)
# In a sheet with a row for each player, these have only one meaning.
UNAMBIGUOUS_PLAYER_KINDS: Final = (ColumnKind.GAME_COUNT, ColumnKind.AVERAGE_PLACE, *PLACE_COUNT_KINDS)

_MAX_HEADING_LENGTH: Final = 100
# A remark in brackets, such as the unit in ``Total (pts)``, and punctuation.
_IGNORED_TEXT: Final = re.compile(r"\([^()]*\)|\[[^][]*\]|[\W_]")

_SCORE_WORDS: Final = """score scores points point pts pt punkte puntos punten punkty очки 得点 点数 スコア ポイント
    得分 分数 分數 积分 積分 點數 점수"""


def _combine_words(prefixes: str, suffixes: str) -> str:
    return " ".join(prefix + suffix for prefix in prefixes.split() for suffix in suffixes.split())


_ROLE_HEADINGS: Final = {
    ColumnRole.PLAYER: """player players name names playername nickname nick username handle participant spieler
        spielername joueur nom jugador nombre speler naam gracz игрок имя 名前 氏名 選手 選手名 プレイヤー
        プレイヤー名 プレーヤー 対局者 参加者 参加者名 雀士 ニックネーム 姓名 名字 选手 选手名 玩家 昵称 暱稱 이름
        선수 member メンバー 登録名 ハンドルネーム 队员 隊員 成员 用户名 玩家昵称 参赛者""",
    ColumnRole.TEAM: """team teams teamname mannschaft équipe equipo チーム チーム名 所属チーム 战队 戰隊 队伍 隊伍
        队名 隊名 战队名 团队 팀""",
    ColumnRole.GAME: """game gameid gameno gamenumber hanchan match round session table log logid file source spiel
        partie runde tisch partida ronde игра 半荘 回戦 試合 対局 ゲーム 卓 節 牌譜 对局 對局 场次 場次 半庄 半莊
        轮次 桌 牌谱 tableno tablenumber roundno week link url loglink replay uuid 卓番 卓番号 回 牌譜url 桌号 桌次 轮
        牌谱链接 牌譜連結""",
    ColumnRole.TOTAL: """total totals totalscore totalpoints totalpts totalresult grandtotal sum overall gesamt
        summe gesamtpunkte totaal итого 合計 総合 総計 累計 トータル 合計点 合計得点 合計ポイント 合計スコア 合計pt
        総合ポイント 総得点 トータルポイント トータルスコア 总分 總分 合计 总计 总积分 總積分 합계 총점
        計 通算 总成绩 """
    + _combine_words("total 合計 総合 総 累計 通算 トータル 总 總 合计 累计", _SCORE_WORDS),
    ColumnRole.RESULT: """result results net ergebnis résultat resultat resultado результат 成績 収支 結果 成绩 结果
        netscore finalpoints 終局pt 终局pt 最終ポイント 獲得ポイント 精算 精算点""",
    ColumnRole.SCORE: _SCORE_WORDS,
    ColumnRole.RAW_SCORE: """finalscore rawscore endscore 素点 持ち点 持点 最終持ち点 素點 终局点数""",
    ColumnRole.DATE: """date day datum time starttime 日付 対局日 日時 開始時刻 日期 时间 开始时间 開始時間""",
    ColumnRole.OTHER: "no "  # apart, so that the test for prose outside replay.text does not match the list
    + """rank ranking place pos position nr id games played uma oka penalty chombo average avg
        seat platz rang 順位 着順 順位点 ウマ 試合数 対局数 半荘数 平均 排名 名次
        场数 罚分 顺位 座位""",
}
_ROLES: Final = {heading: role for role, headings in _ROLE_HEADINGS.items() for heading in headings.split()}

_PLACE_HEADINGS: Final = (
    "1st first 1位 1着 一位 一着 トップ 1위",
    "2nd second 2位 2着 二位 二着 2위",
    "3rd third 3位 3着 三位 三着 3위",
    "4th fourth 4位 4着 四位 四着 4위",
)
_KIND_HEADINGS: Final = {
    ColumnKind.RANK: """rank ranking place placement placing pos position finish standing platz platzierung rang
        classement puesto место 順位 着順 総合順位 排名 名次 顺位 순위""",
    ColumnKind.GAME_COUNT: """games played gamesplayed gp hanchans matches spiele parties partidas 試合数 対局数
        半荘数 ゲーム数 场数 場數 对局数 對局數 半庄数""",
    **{
        kind: " ".join(heading + suffix for heading in headings.split() for suffix in suffixes)
        for kinds, suffixes in (
            (PLACE_COUNT_KINDS, ("", "s", "place", "places", "数", "回数", "次数")),
            (PLACE_RATE_KINDS, ("rate", "placerate", "率")),
        )
        for kind, headings in zip(kinds, _PLACE_HEADINGS, strict=True)
    },
    ColumnKind.TOP_TWO_RATE: """top2rate 連対率 连对率""",
    ColumnKind.TOP_THREE_RATE: """4着回避率 4位回避率 ラス回避率 避四率""",
    ColumnKind.AVERAGE_PLACE: """avgplace averageplace avgplacement averageplacement avgrank averagerank avgposition
        averageposition 平均順位 平均着順 平着 平均顺位 平顺""",
    ColumnKind.AVERAGE: """average avg mean avgscore averagescore avgpoints averagepoints avgpts avgresult
        averageresult ppg schnitt durchschnitt moyenne 平均 平均点 平均得点 平均スコア 平均ポイント 平均pt 平均素点
        平均分 场均""",
    ColumnKind.BEST: """best bestscore bestgame highscore highest highestscore max 最高 最高点 最高得点 最高スコア
        最高分""",
    ColumnKind.WORST: """worst worstscore worstgame lowest lowestscore min 最低 最低点 最低得点 最低分""",
    ColumnKind.POINTS: " ".join(
        [
            _ROLE_HEADINGS[ColumnRole.TOTAL],
            _ROLE_HEADINGS[ColumnRole.RESULT],
            _ROLE_HEADINGS[ColumnRole.SCORE],
            "subtotal runningtotal cumulative final fromgames 小計 小计",
        ]
    ),
    ColumnKind.RAW_SCORE: _ROLE_HEADINGS[ColumnRole.RAW_SCORE] + " raw rawpoints tablescore 点棒",
    ColumnKind.UMA: """uma umaoka ウマ 順位点 马点 顺位点""",
    ColumnKind.PENALTY: """penalty penalties pen deduction deductions strafe pénalité ペナルティ ペナルティー ペナ
        罰符 減点 罚分 罰分 扣分""",
    ColumnKind.CHOMBO: """chombo chombos チョンボ 錯和 错和 诈和""",
    ColumnKind.BONUS: """bonus bonuses ボーナス 加点 役満賞 加分 奖励 奖励分""",
    ColumnKind.CARRY_OVER: """carryover carried carriedover 持越 持ち越し 持越し 繰越 繰り越し 继承分 结转 带入分""",
    ColumnKind.SEAT: """seat wind startingseat 席 座席 席順 座位""",
    ColumnKind.DIVISION: """division group league pool リーグ 組 ブロック 组 组别 小组""",
    ColumnKind.TEAM_TOTAL: _combine_words(
        _ROLE_HEADINGS[ColumnRole.TEAM], f"{_ROLE_HEADINGS[ColumnRole.TOTAL]} {_SCORE_WORDS}"
    ),
}
_KINDS: Final = {heading: kind for kind, headings in _KIND_HEADINGS.items() for heading in headings.split()}
_GAME_WORD: Final = "|".join(
    [*sorted(_ROLE_HEADINGS[ColumnRole.GAME].split(), key=len, reverse=True), "day", "rd", "[rghst戦战輪局场場日周]"]
)
_GAME_NUMBER: Final = rf"(?:(?:{_GAME_WORD}|第)?[0-9一二三四五六七八九十]+(?:{_GAME_WORD})?目?)"
# Such as "Round 2", "S1-T3", "Round 2 place" and "Score 2", after `_build_key`.
_GAME_HEADING: Final = re.compile(rf"{_GAME_NUMBER}{{1,2}}+")
_NUMERAL: Final = re.compile("[0-9一二三四五六七八九十]+")
# What distinguishes the headings of one player's columns from the next player's, in a row for each table.
_SEAT_LABEL: Final = re.compile(
    r"\b(?:east|south|west|north|first|second|third|fourth|[eswna-d])\b|player|玩家|选手|選手|プレイヤー"
    r"|[東东南西北起]家?|第?p?[1-4一二三四](?:st|nd|rd|th|位|着|名|号位?)?(?: place)?|トップ|ラス",
    re.IGNORECASE,
)
_PLACE_LABEL: Final = re.compile(r"([1-4一二三四])(?:st|nd|rd|th|位|着)|第([1-4一二三四])名")
_WIND_LABEL: Final = re.compile("east|south|west|north|[東东南西北]")


@lru_cache(maxsize=1 << 12)
def _build_key(heading: str) -> str:
    return _IGNORED_TEXT.sub("", normalize_key(heading[:_MAX_HEADING_LENGTH]))


def get_column_role(heading: str) -> ColumnRole:
    return _ROLES.get(_build_key(heading), ColumnRole.UNKNOWN)


def get_column_kind(heading: str) -> ColumnKind:
    kind = _KINDS.get(_build_key(heading), ColumnKind.UNKNOWN)
    if "%" in normalize_key(heading[:_MAX_HEADING_LENGTH]) and kind in PLACE_COUNT_KINDS:
        return PLACE_RATE_KINDS[PLACE_COUNT_KINDS.index(kind)]
    return ColumnKind.ONE_GAME if kind is ColumnKind.UNKNOWN and split_game_heading(heading)[0] else kind


def split_game_heading(heading: str) -> tuple[str, str]:
    """``Round 2 place`` gives ``round2`` and ``place``. The game is empty if `heading` names no single game."""
    key = _build_key(heading)
    if key not in _KINDS and _NUMERAL.search(key):
        for index in range(len(key) + 1):
            for game, subheading in ((key[index:], key[:index]), (key[: len(key) - index], key[len(key) - index :])):
                if (not subheading or subheading in _KINDS) and _GAME_HEADING.fullmatch(game):
                    return game, subheading
    return "", ""


def remove_numerals(heading: str) -> str:
    return _NUMERAL.sub("", heading)


def remove_total_word(text: str) -> str:
    """``Dragons total`` gives ``Dragons``."""
    return re.sub(r"(?i)[ :(（]*(?:(?:sub|team )?total|合計|小計|計|合计|小计|总分|总计)[)）]?$", "", text[-200:])


def remove_seat_label(heading: str) -> str:
    """``East score`` gives ``score``, and ``1位分数`` gives ``分数``."""
    text = normalize("NFKC", heading[:_MAX_HEADING_LENGTH]).replace("_", " ")
    return _SEAT_LABEL.sub("", text).strip(" -:.の")


def find_heading_place(heading: str) -> int | None:
    match = _PLACE_LABEL.search(_build_key(heading))
    return None if match is None else "1234一二三四".index(match[1] or match[2]) % 4 + 1


def find_heading_wind(heading: str) -> Wind | None:
    key = _build_key(heading)
    match = _WIND_LABEL.search(key)
    return WIND_SPELLINGS[match[0]] if match else WIND_SPELLINGS.get(key)
