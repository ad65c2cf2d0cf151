"""The ways in which scorers write values, further winners, running scores and totals."""

import hashlib

import pytest

import replay
from importers.common.stated_yaku import parse_stated_yaku
from importers.score_sheet import read_template
from replay.model.yaku import Yaku
from replay.text import format_term
from replay.text.languages import use_language
from tests.support.score_sheets import audit_sheet

SHEET = """\
rules,ema-2016
Round,Winner,Dealt in,Points,Riichi,Tenpai,Ann,Bob,Cat,Dan
E1,Bob,Cat,3900,Bob,,30000,33900,26100,30000
E2,Bob,,2000 all,,,28000,39900,24100,28000
E2,Draw,,,Ann,Ann,30000,38900,23100,27000
E3,Dan,Ann,2600,,,26800,38900,23100,31200
Time called
"""
FROM_ZERO = """\
rules,ema-2016
Round,Winner,Loser,Han,Fu,Riichi,Tenpai,Ann,Bob,Cat,Dan
E1,Bob,Cat,3,30,Bob,,0,3900,-3900,0
E2,Bob,,3,30,,,-2000,9900,-5900,-2000
E2,,,,,Ann,Ann,0,8900,-6900,-3000
E3,Dan,Ann,2,40,,,-3200,8900,-6900,1200
time,,,,,,,-3200,8900,-6900,1200
"""
FINAL_SCORES = [26800, 38900, 23100, 31200]


def list_findings(text):
    return [(finding.code, finding.round_index) for finding in audit_sheet(text).findings]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("2600", value) for value in ("2600+600", "2600 (3200)", "2600は3200", "两番四十符", "2 han 40 fu 2600")),
        *(("2000 all", value) for value in ("2000", "6000", "2000a")),
        ("Bob,,2000", "Bob,self,2000"),
        ("Dan,Ann", "Danさん,Annさん"),
        ("E3", "E3 b2"),
        ("Time called", "Time's up"),
        ("Time called", "Time called at 20:45"),
    ],
)
def test_notation_gives_same_result(old, new):
    result = audit_sheet(SHEET.replace(old, new))
    assert (result.verdict, result.findings, result.rounds[-1].scores_after) == ("clean", [], FINAL_SCORES)


def test_points_that_may_hide_forgotten_honba_give_warning():
    [finding] = audit_sheet(SHEET.replace("26800,38900,23100,31200", "27400,38900,23100,30600")).findings
    assert "2600 was read as 2000 with honba" in finding.message


@pytest.mark.parametrize("discarder", ["", "〃", "Cat"])
def test_further_winner_may_omit_discarder(discarder):
    text = SHEET.replace("30000,33900,26100,30000", f",,,\n,Dan,{discarder},2000,,,30000,33900,24100,32000")
    result = audit_sheet(text)
    assert (len(result.rounds), {win.seat for win in result.rounds[0].wins}) == (4, {1, 3})


def test_scores_may_run_from_zero():
    result = audit_sheet(FROM_ZERO)
    assert (result.verdict, result.findings, result.rounds[-1].scores_after) == ("clean", [], FINAL_SCORES)
    assert list_findings(FROM_ZERO.replace("0,8900,-6900,-3000", "0,8900,-6400,-3500"))[0] == ("settlement.payment", 2)


def test_wrong_sum_of_changes_is_an_error():
    result = audit_sheet(FROM_ZERO.replace("time,,,,,,,-3200,8900,-6900", "time,,,,,,,-3200,9900,-7900"))
    assert result.verdict == "mismatch"
    assert "the totals in row 7" in result.findings[0].message


def test_unfilled_template_is_skipped_and_converted_sheet_keeps_its_hash(tmp_path):
    data = SHEET.replace("Ann", "佐藤").encode("cp932")
    (tmp_path / "table.csv").write_bytes(data)
    (tmp_path / "template.csv").write_bytes(read_template())
    [entry] = replay.entries(tmp_path, encoding="cp932")
    assert (entry.game.header.names[0], entry.sha256) == ("佐藤", hashlib.sha256(data).hexdigest())


@pytest.mark.parametrize("language", ["ja", "zh"])
def test_printed_yaku_name_parses_as_its_english_name_does(language):
    expected = {name: parse_stated_yaku(format_term("yaku", name)) for name in Yaku}
    assert {len(yaku) for yaku in expected.values()} == {1}
    with use_language(language):
        assert {name: parse_stated_yaku(format_term("yaku", name)) for name in Yaku} == expected


@pytest.mark.parametrize("text", ["yakuhai (haku)", "yakuhai green", "役牌 東", "役牌：自风东", "自風 南", "三元牌 中"])
def test_qualified_yakuhai_is_one_yaku(text):
    assert len(parse_stated_yaku(text)) == 1


def test_player_may_be_named_as_row_label():
    result = audit_sheet(SHEET.replace("Dan", "time").replace("Time called", "time"))
    assert (result.verdict, result.rounds[-1].scores_after) == ("clean", FINAL_SCORES)
