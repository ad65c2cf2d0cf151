"""The English, Japanese and Chinese words of a score sheet. Each table's keys are results of `normalize_word`."""

import re
from functools import lru_cache
from typing import Final

from replay.model.events import Outcome
from replay.model.hand_value import Limit
from replay.utilities.enums import ValueEnum
from replay.utilities.normalization import extract_alphanumerics, normalize_text

_BRACKETED: Final = re.compile(r"\([^()]*\)")


class Column(ValueEnum):
    HAND = "hand"
    ROUND = "round"
    HONBA = "honba"
    STICKS = "sticks"
    RESULT = "result"
    WINNER = "winner"
    DISCARDER = "discarder"
    HAN = "han"
    FU = "fu"
    POINTS = "points"
    YAKU = "yaku"
    RIICHI = "riichi"
    TENPAI = "tenpai"
    LIABLE = "liable"
    NOTE = "note"
    DORA = "dora"
    DEALER = "dealer"
    CHOMBO = "chombo"


class RowLabel(ValueEnum):
    """The label of a row that is not a hand."""

    START = "start"
    END = "end"
    TIME = "time"
    RESULTS = "results"
    PLACES = "places"
    ADJUSTMENT = "adjustment"


class Setting(ValueEnum):
    """The label of a cell above the header, whose value follows it."""

    RULES = "rules"
    PLAYERS = "players"
    TITLE = "title"
    DATE = "date"


# The template's headings, in order. The players' columns precede the last one.
COLUMNS: Final = tuple(column.value for column in Column)[: list(Column).index(Column.NOTE) + 1]


@lru_cache(maxsize=1024)
def normalize_word(text: str) -> str:
    """Remove what does not matter in a heading or keyword: case, width, punctuation and any part in brackets."""
    text = normalize_text(text[:200])
    return extract_alphanumerics(_BRACKETED.sub("", text)) or extract_alphanumerics(text)


def _build_table[T](spellings: dict[T, str]) -> dict[str, T]:
    return {word: key for key, words in spellings.items() for word in words.split()}


COLUMN_WORDS: Final = {"no": Column.HAND} | _build_table(
    {
        Column.HAND: "hand hands handno handnumber nr number 番号 通番 序号 序號 编号",
        Column.ROUND: "round kyoku 局 局数 局數 場局 局名 场次 场局",
        Column.HONBA: "honba counter counters repeats 本場 本场 積み棒 積棒 本場数 本场数",
        Column.STICKS: "sticks riichisticks deposits pot kyoutaku 供託 供托 供託棒 场供 立直棒",
        Column.RESULT: "result outcome type wintype rontsumo 結果 结果 種別 種類 类型 類型 和了方法 和牌方式",
        Column.WINNER: "winner winners wonby win agari 和了 和了者 和了り アガリ あがり 上がり アガリ者 上がり者 "
        "和牌 和牌者 和牌人 和牌家 胡牌 胡牌者 胡牌人 赢家 贏家",
        Column.DISCARDER: "discarder loser from dealin dealtin dealtinby discardedby feeder payer 放銃 放銃者 "
        "振込 振込み 振り込み 振込者 放铳 放铳者 放铳人 放铳家 点炮 点炮者 点炮人 點炮 放炮 放炮者 放槍",
        Column.HAN: "han fan 翻 飜 翻数 飜数 ハン 番 番数 番數",
        Column.FU: "fu minipoints 符 符数 符數",
        Column.POINTS: "points pts value handvalue score payment paid pointspaid 点数 點數 打点 打點 得点 和了点 点 "
        "分数 得分",
        Column.YAKU: "yaku yakus 役 役名 手役 和了役 役种 役種 番种",
        Column.RIICHI: "riichi reach riichibets riichiplayers 立直 リーチ 立直者 リーチ者",
        Column.TENPAI: "tenpai tempai ready 聴牌 テンパイ 聴牌者 テンパイ者 听牌 听牌者 聽牌",
        Column.LIABLE: "liable pao 包 パオ 責任払い 包牌",
        Column.NOTE: "note notes comment comments remark remarks memo sum check 備考 メモ 备注 備註 合計 合计",
        Column.DORA: "dora ドラ 宝牌 寶牌",
        Column.DEALER: "dealer oya 親 庄家 庄 莊家",
        Column.CHOMBO: "chombo chonbo チョンボ 錯和 错和 诈和",
    }
)
# A table with one of these headings has a row for each player.
PLAYER_TABLE_WORDS: Final = frozenset(
    _build_table({0: "player name rank place team 名前 氏名 選手 選手名 プレイヤー 順位 姓名 选手 玩家 名次 排名 昵称"})
)
SETTING_WORDS: Final = _build_table(
    {
        Setting.RULES: "rules ruleset ルール 规则 規則",
        Setting.PLAYERS: "players names 対局者 選手 プレイヤー 选手 玩家",
        Setting.TITLE: "title event タイトル 大会名 大会 标题 赛事",
        Setting.DATE: "date 日付 日時 対局日 日期",
    }
)
LABEL_WORDS: Final = _build_table(
    {
        RowLabel.START: "start startingscores startingpoints 開始 配給原点 持ち点 开始 起始 初始",
        RowLabel.END: "end final finalscore finalscores total totals gameover 終了 終局 最終 最終点数 合計 素点 "
        "结束 终局 最终 最终点数 合计 总计",
        RowLabel.TIME: "time timecalled timeup timesup timeisup timeout timelimit 時間切れ 時間打ち切り "
        "時間打切り 打ち切り 打切り 时间到 時間到 超时",
        RowLabel.RESULTS: "result results withuma finalresult ポイント 成績 成绩 积分",
        RowLabel.PLACES: "place places rank 順位 着順 名次 顺位",
        RowLabel.ADJUSTMENT: "adjustment correction 調整 訂正 调整",
    }
)
RESULT_WORDS: Final = _build_table(
    {
        Outcome.RON: "ron ロン 栄和 荣和 榮和 荣 点和 食和 食胡 出和了 出アガリ 放銃 放铳 点炮",
        Outcome.TSUMO: "tsumo self selfdraw selfdrawn selfpick wall ツモ つも 自摸 自模",
        Outcome.EXHAUSTIVE: "draw exhaustive exhaustivedraw ryuukyoku ryukyoku 流局 荒牌平局 荒牌流局 荒庄",
        Outcome.NAGASHI: "nagashi nagashimangan 流し満貫 流局满贯 流局滿貫",
        Outcome.NINE_TERMINALS: "nineterminals kyuushukyuuhai kyushukyuhai 九種九牌 九种九牌",
        Outcome.FOUR_WINDS: "fourwinds suufonrenda 四風連打 四風子連打 四风连打",
        Outcome.FOUR_RIICHI: "fourriichi suuchariichi 四家立直 四人リーチ",
        Outcome.FOUR_KANS: "fourkans suukaikan 四槓散了 四開槓 四杠散了",
        Outcome.TRIPLE_RON: "tripleron sanchahou 三家和 三家和了",
        Outcome.CHOMBO: "chombo chonbo チョンボ 錯和 错和 诈和",
    }
)
# A further winner of the ron above. The words for a double ron may also be in the first winner's row.
ALSO_WORDS: Final = frozenset(["also", "and", "同時", "同时"])
DOUBLE_RON_WORDS: Final = frozenset(["doubleron", "ダブロン", "ダブルロン", "双响", "雙響", "一炮双响"])
ALL_WORDS: Final = frozenset(["all", "everyone", "everybody", "全員", "全員聴牌", "全员", "全部", "四家"])
NOBODY_WORDS: Final = frozenset(
    ["", *_build_table({0: "none nobody noone na allnoten なし 無し 全員ノーテン 全員不聴 無 无 无人 全员未听 ー"})]
)
DITTO_MARKS: Final = frozenset(['"', "''", "”", "〃", "ditto", "同上"])
# Each limit with its number of yakuman, where the word states one.
LIMIT_WORDS: Final[dict[str, tuple[Limit, int | None]]] = _build_table(
    {
        (Limit.MANGAN, None): "mangan 満貫 满贯 滿貫 マンガン",
        (Limit.HANEMAN, None): "haneman 跳満 跳满 跳滿 ハネマン",
        (Limit.BAIMAN, None): "baiman 倍満 倍满 倍滿",
        (Limit.SANBAIMAN, None): "sanbaiman 三倍満 三倍满 三倍滿",
        (Limit.YAKUMAN, None): "yakuman 役満 役满 役滿 数え役満 累计役满",
        (Limit.YAKUMAN, 2): "doubleyakuman ダブル役満 二倍役満 双倍役满 两倍役满",
        (Limit.YAKUMAN, 3): "tripleyakuman トリプル役満 三倍役満 三倍役满",
    }
)
