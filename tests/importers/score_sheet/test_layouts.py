"""A sheet gives the same result however it is laid out and saved, or else an error that names the cell."""

import pytest

import replay
from importers.score_sheet import COLUMNS, SheetCellError, read, read_template
from replay.model.document import Document
from replay.model.errors import UnreadableLogError
from tests.support.score_sheets import audit_sheet, format_csv, format_workbook, read_sample_rows, read_sheet

SAMPLE_ROWS = read_sample_rows()
SAMPLE = format_csv(SAMPLE_ROWS)
FINAL_SCORES = [31100, 24800, 32000, 32100]

JAPANESE = """\
第3回 春季大会 成績記録用紙
ルール：EMA 2025

局,和了者,放銃者,点数,役,リーチ,聴牌,東家：佐藤,南家：鈴木,西家：高橋,北家：田中
配給原点,,,,,,,300,300,300,300
東１局,鈴木,高橋,３９００,立直・平和・ドラ1,鈴木,,,339,261,
東二局,流局,,,,田中,鈴木、田中,285,354,246,305
東2局1本場,佐藤,ツモ,600-1100,ツモ タンヤオ,,,318,343,240,299
東3局,田中,佐藤,40符2翻,リーチ ドラ,田中,,292,,,325
東4局,高橋,鈴木,満貫,ホンイツ 白 ドラ2,,,,,,
東4局,田中,鈴木,1500,タンヤオ,,,292,248,320,340
東4局1本場,佐藤,田中,1900点,七対子,,,311,248,320,321
時間切れ,,,,,,,,,,
"""
CHINESE = """\
序号;结果;和牌者;放铳者;番数;符数;立直;听牌;张三;李四;王五;赵六;备注
1;荣和;李四;王五;3;30;李四;;0;+3900;-3900;0;
2;流局;;;;;赵六;李四 赵六;-1500;+1500;-1500;+500;
3;自摸;张三;;2番;30符;;;+3300;-1100;-600;-600;有争议
4;荣和;赵六;张三;2;40;赵六;;-2600;;;+2600;
5;荣和;王五;李四;满贯;;;;;-8000;+8000;;
5;荣和;赵六;李四;1;30;;;;-1500;;+1500;
6;荣和;张三;赵六;2;25;;;+1900;;;-1900;
时间到;;;;;;;;31100;24800;32000;32100;
"""
CHANGES_AND_TOTALS = """\
Hand,Winner,Dealt in,Han,Fu,Riichi,Tenpai,Ann Lee,Ben,Han,Dee
E1,Ben,Han,3,30,Ben,,,4.9,-3.9,
,,,,,,,30,33.9,26.1,30
E2,draw,,,,D,B + D,-1.5,1.5,-1.5,1.5
,,,,,,,28.5,35.4,24.6,30.5
E2-1,Ann Lee,,2,30,,,3.3,-1.1,-0.6,-0.6
,,,,,,,31.8,34.3,24,29.9
E3,Dee,Ann,2,40,Dee,,-2.6,,,3.6
,,,,,,,29.2,34.3,24,32.5
E4,Han,Ben,5,,,,,-8,8,
E4,Dee,Ben,1,30,,,,-1.5,,1.5
,,,,,,,29.2,24.8,32,34
E4-1,Lee,Dee,2,25,,,1.9,,,-1.9
,,,,,,,31.1,24.8,32,32.1
Time called,,,,,,,,,,
Total,,,,,,,31.1,24.8,32,32.1
Result,,,,,,,-3.9,-20.2,7,17.1
Place,,,,,,,3,4,2,1
Signature,,,,,,,,,,
"""
SCORES_BEFORE_EACH_HAND = """\
result,winner,discarder,points,riichi,tenpai,East,South,West,North
ron,S,W,3900,S,,"30,000","30,000","30,000","30,000"
draw,,,,N,S N,"30,000","33,900","26,100","30,000"
tsumo,E,,500/1000,,,"28,500","35,400","24,600","30,500"
ron,N,E,2600,N,,"31,800","34,300","24,000","29,900"
double ron,W,S,8000,,,"29,200","34,300","24,000","32,500"
double ron,N,S,1500,,,,,,
ron,E,N,1600,,,"29,200","24,800","32,000","34,000"
time,,,,,,,,,
"""
LAYOUTS = {
    "template": SAMPLE,
    "bom": "\ufeff" + SAMPLE,
    "utf-16 with tabs": format_csv(SAMPLE_ROWS, "\t").encode("utf-16"),
    "semicolons": format_csv(SAMPLE_ROWS, ";"),
    "upper case": SAMPLE.upper(),
    "xlsx": format_workbook([["Notes"]], [["", *row] for row in SAMPLE_ROWS]),
    "japanese": JAPANESE,
    "chinese": CHINESE,
    "changes and totals": CHANGES_AND_TOTALS,
    "scores before each hand": SCORES_BEFORE_EACH_HAND,
}


@pytest.mark.parametrize("rules", [None, "ema-2025"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_gives_same_game(layout, rules):
    result = audit_sheet(LAYOUTS[layout], rules)
    assert ([finding.message for finding in result.findings], result.verdict) == ([], "clean")
    assert [standing.score for standing in result.standings] == FINAL_SCORES
    assert [len(round_result.wins) for round_result in result.rounds] == [1, 0, 1, 1, 2, 1]


@pytest.mark.parametrize(
    ("layout", "old", "new", "code"),
    [
        ("japanese", "339", "349", "settlement.payment"),
        ("chinese", "+3300", "+3000", "settlement.payment"),
        ("changes and totals", ",,31.8", ",,31.5", "settlement.scores_after"),
        ("changes and totals", "17.1", "17.2", "flow.results"),
        ("changes and totals", "3,4,2,1", "3,4,1,2", "flow.places"),
        ("scores before each hand", "35,400", "35,500", "flow.scores"),
    ],
)
def test_wrong_number_is_found_in_each_layout(layout, old, new, code):
    result = audit_sheet(LAYOUTS[layout].replace(old, new), "ema-2025")
    assert result.list_errors()[0].code == code


@pytest.mark.parametrize(
    ("old", "new", "row", "column", "text"),
    [
        ("ron,Ben,Cho", "ron,Bob,Cho", 6, "winner", "'Bob' is not one of the players"),
        ("ron,Ben,Cho", "ron,South,Cho", 6, "winner", "could be a starting seat"),
        ("ron,Ben,Cho", "ron,Ben,", 6, "discarder", "needs one discarder"),
        ("ron,Ben,Cho", "ron,Ben Dee,Cho", 6, "winner", "Name one player"),
        ("pinfu", "pinfoo", 6, "yaku", "'pinfoo' is not a known yaku"),
        ("draw", "abort", 7, "result", "the type of abort"),
        ("E3", "E7", 9, "round", "is not a round"),
        ("34300,24000,29900", "34300,24OOO,29900", 8, "", "column Cho: '24OOO' is not a valid number"),
        ('"riichi, dora"', "riichi, dora", 9, "", "more cells than headings"),
    ],
)
def test_unreadable_cell_is_named(old, new, row, column, text):
    with pytest.raises(SheetCellError, match=text) as raised:
        read_sheet(SAMPLE.replace(old, new))
    assert (raised.value.row, raised.value.column) == (row, column)


def test_scores_that_run_from_zero_give_same_result():
    rows = [
        [str(int(cell) - 30000) if cell.isdecimal() and int(cell) > 20000 else cell for cell in row]
        for row in SAMPLE_ROWS
    ]
    result = audit_sheet(format_csv(rows))
    assert (result.verdict, result.rounds[-1].scores_after) == ("clean", FINAL_SCORES)


def test_unknown_column_and_row_are_reported():
    rows = [
        *SAMPLE_ROWS[:4],
        *([*row, "Referee" if index == 0 else "Kim"] for index, row in enumerate(SAMPLE_ROWS[4:])),
    ]
    result = audit_sheet(format_csv([*rows, ["Uma", *[""] * 11, "-5", "-15", "5", "15"]]))
    assert [finding.message for finding in result.findings] == [
        "The column 'Referee' is not known, and was not checked.",
        "Row 14 is not a hand, and its numbers were not checked.",
    ]


def test_each_table_and_worksheet_is_a_game():
    faulty_rows = read_sample_rows("table-3-forgotten-honba.csv")
    for data in (
        format_csv(SAMPLE_ROWS + faulty_rows).encode(),
        format_workbook(SAMPLE_ROWS, SAMPLE_ROWS[:5], faulty_rows),
    ):
        assert [replay.judge(game).verdict for game in read(Document(data))] == ["clean", "mismatch"]


def test_template_can_be_filled_in():
    template = read_template().decode()
    with pytest.raises(UnreadableLogError, match="no hands"):
        read_sheet(template)
    result = audit_sheet(template.replace("\n1,,,,,,,,,,,", "\n1,E1,0,ron,Player 2,Player 3,1,30,,,,"))
    assert (result.verdict, result.rounds[0].scores_after) == ("partial", [30000, 31000, 29000, 30000])


def test_names_may_be_keywords_if_players_are_numbered():
    names = ["Han", "'=1+1", "draw", "A, B"]
    row = dict.fromkeys(COLUMNS, "") | {"winner": "#3", "discarder": "#4", "points": "1000", "riichi": "#1 #2"}
    game = read_sheet(format_csv([["players", *names], COLUMNS, row.values()]))
    assert game.header.names == ("Han", "=1+1", "draw", "A, B")
    assert replay.judge(game, "ema-2025").rounds[0].scores_after == [29000, 29000, 33000, 29000]
