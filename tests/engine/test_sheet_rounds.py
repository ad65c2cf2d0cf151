"""The checks on rounds that have results and no tiles."""

import pytest

import replay
from importers import events
from replay.model.document import Document
from replay.model.errors import UnreadableLogError
from tests.support.score_sheets import audit_sheet

HEADER = "players,Aki,Ben,Cho,Dee\nresult,winner,discarder,han,fu,points,yaku,riichi,tenpai,liable,Aki,Ben,Cho,Dee\n"


def audit_rows(*rows, rules="ema-2025"):
    return audit_sheet(HEADER + "\n".join(rows), rules)


def audit_stream(*lines):
    [game] = events.read(Document("\n".join(lines).encode()))
    return replay.judge(game)


@pytest.mark.parametrize(
    ("row", "code", "text"),
    [
        ("ron,Ben,Cho,3,20,,riichi pinfu dora,Ben", "score.impossible", "has 30 fu, not 20"),
        ("tsumo,Ben,,2,25", "score.impossible", "not 25"),
        ("ron,Ben,Cho,4,30,,tanyao dora 2", "score.impossible", "has 3 han, not 4"),
        ("ron,Ben,Cho,3,30,,tanyao chanta", "score.impossible", "both tanyao and chanta"),
        ("ron,Ben,Cho,2,30,,tsumo tanyao", "score.impossible", "Only a tsumo"),
        ("tsumo,Ben,,2,30,,riichi dora,Ben", "score.impossible", "also has menzen tsumo"),
        ("ron,Ben,Cho,1,40,,tanyao,Ben", "score.impossible", "do not include riichi"),
        ("tsumo,Ben,,1,30,,,Ben", "score.impossible", "at least 2 han"),
        ("ron,Ben,Cho,2,30,,dora 2", "score.impossible", "Dora alone"),
        ("ron,Ben,Cho,2,30,,tanyao aka", "score.impossible", "These rules have no red dora"),
        ("ron,Ben,Cho,1,30,,seat wind east", "score.impossible", "cannot have seat wind east"),
        ("ron,Ben,Cho,4,30,7700", "score.points", "Legal with kiriage = false"),
        ("ron,Ben,Cho,,,3800", "score.points", "which no such win pays"),
        ("tsumo,Ben,,2,30,600/800", "score.shares", "as 600, not 500"),
        ("ron,Ben,Cho,6,,mangan", "score.limit", "should be haneman"),
        ("ron,Ben,Cho,2,30,,,,,Dee", "settlement.pao", "nobody should be"),
        ("ron,Ben,Cho,,,,,,,,30000,33800,26200,30000", "settlement.payment", "30000 33900 26100 30000"),
        ("draw,,,,,,,Ben,Cho", "draw.riichi_not_shown", "not listed as tenpai"),
        ("four winds", "draw.not_in_rules", "four winds"),
        ("nagashi,Ben", "draw.not_in_rules", "nagashi"),
        ("ron,Ben,Cho,1,30\nend", "flow.ended_early", "should have gone on to East 2"),
    ],
)
def test_fault_gives_one_finding(row, code, text):
    [error] = audit_rows(row).list_errors()
    assert (error.code, text in error.message) == (code, True), error.message


@pytest.mark.parametrize(
    ("rules", "row", "scores"),
    [
        ("ema-2025", "tsumo,Ben,,yakuman,,,daisangen,,,Dee", [30000, 62000, 30000, -2000]),
        ("ema-2025", "ron,Ben,Cho,,,32000,,,,Dee", [30000, 62000, 14000, 14000]),
        ("ema-2025", "ron,Ben,Cho,13,,,chinitsu ryanpeikou riichi dora 3,Ben", [30000, 54000, 6000, 30000]),
        ("ema-2025", "ron,Ben,Cho,4,40,,shousangen yakuhai 2", [30000, 38000, 22000, 30000]),
        ("ema-2025", "ron,Ben,Cho,3,30,,tanyao", [30000, 33900, 26100, 30000]),
        ("ema-2025", "chombo,Ben,,,,,,Cho", [30000] * 4),
        ("tenhou", "chombo,Ben", [29000, 17000, 27000, 27000]),
        ("tenhou", "nagashi,Ben", [21000, 33000, 23000, 23000]),
        ("tenhou", "four riichi,,,,,,,all", [24000] * 4),
        ("majsoul", "tsumo,Ben,,double yakuman,,,suuankou", [-7000, 89000, 9000, 9000]),
    ],
)
def test_legal_hand_is_settled(rules, row, scores):
    result = audit_rows(row, rules=rules)
    assert (result.list_errors(), result.rounds[0].scores_after) == ([], scores)


@pytest.mark.parametrize("later_scores", ["30000,31300,27700,31000", "30000,31000,28000,31000"])
def test_wrong_score_gives_one_finding_whether_or_not_it_is_carried(later_scores):
    result = audit_rows("ron,Ben,Cho,1,30,,,,,,30000,31300,28700,30000", f"ron,Dee,Cho,1,30,,,,,,{later_scores}")
    assert [(error.code, error.row) for error in result.list_errors()] == [("settlement.payment", 3)]


def test_wrong_round_names_row_that_decides_it():
    result = audit_sheet("players,A,B,C,D\nround,winner,han,tenpai\nE1,draw,,nobody\nE1,B,5,", "ema-2025")
    assert "should be East 2. This follows from the result in row 3." in result.list_errors()[0].message


def test_unfinished_sheet_gives_next_round():
    result = audit_rows("draw,,,,,,,Ben,Ben")
    position = result.rounds[-1].transition.position
    assert (result.verdict, position.dealer, position.honba, position.sticks) == ("partial", 1, 1, 1)


def test_time_called_before_last_hand_ends_game():
    result = audit_rows("ron,Ben,Cho,1,30", "time", "draw,,,,,,,Ben,Ben")
    assert (result.verdict, [standing.score for standing in result.standings]) == (
        "clean",
        [29000, 34000, 28000, 29000],
    )


def test_tile_checks_are_listed_as_skipped():
    families = {family for family, reason in audit_rows("draw").unchecked if reason == "not possible without tiles"}
    assert families >= {"tile", "turn", "call", "furiten", "dora", "wall", "win"}


def test_typed_stream_may_omit_tiles():
    result = audit_stream('{"type": "sheet_deal"}', '{"type": "ron", "seat": 1, "source": 2, "han": 1, "fu": 20}')
    assert result.list_errors()[0].message.startswith("East 1 (hand 1): The win of South cannot be as stated.")


def test_move_in_round_without_tiles_is_unreadable():
    with pytest.raises(UnreadableLogError, match="without tiles"):
        audit_stream('{"type": "sheet_deal"}', '{"type": "draw", "seat": 0, "tile": "1m"}')


@pytest.mark.parametrize("hand", ["234m456p2278s56z", "234m456p2278s99m56z"])
def test_typed_hand_of_wrong_size_is_foul(hand):
    hands = f'["19m1289p378s1234z", "{hand}", "1178m337p159s377z", "3569m22p13469s24z"]'
    deal = f'{{"type": "deal", "indicator": "3p", "hands": {hands}}}'
    assert [(error.code, error.seat) for error in audit_stream(deal).list_errors()] == [("tile.hand_size", 1)]
    assert audit_stream(deal, '{"type": "dead_hand", "seat": 1}').list_errors() == []
