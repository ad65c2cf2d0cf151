"""`riichi-replay score` and `replay.score`."""

import json
import pickle
import shlex

import pytest

import replay
from replay.calculator import HandError
from tests.support.cli import run_cli

PINFU = "23m456p789s234s99m"  # on 1m or 4m
DRAGONS = "1m234s --pon 555z --pon 666z --kan 7777z --win 1m"
SNAPSHOT_ARGUMENTS = {
    "ron": "23m456p789s99m --pon 555z --win 1m --dora 8m --honba 1",
    "tsumo with other readings": "2234455m234p234s --win 3m --tsumo --honba 2 --sticks 1",
    "yakuman with pao and a note": f"{DRAGONS} --liable W --honba 1 --rules jpml-a-2022",
    "waits": "23m123p123s789p11z --dora 4z",
    "fifth tile wait": "123m456p789s7z --pon 777z --rules ema-2025",
    "noten": "147m258p369s1234z",
}


def run_score(line):
    return run_cli("score", *shlex.split(line))


def read_score_json(line):
    result = run_score(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def read_yaku(line):
    return {yaku["name"]: yaku["han"] for yaku in read_score_json(line)["yaku"]}


@pytest.mark.parametrize("line", SNAPSHOT_ARGUMENTS.values(), ids=SNAPSHOT_ARGUMENTS)
def test_json_matches_snapshot(line, snapshot):
    result = run_score(f"{line} --json")
    assert result.exit_code == 0
    assert result.stdout == snapshot


def test_defaults_are_ron_by_south_in_east_round_under_tenhou():
    value = read_score_json("111222z34m406p99s --win 2m")
    assert [yaku["name"] for yaku in value["yaku"]] == ["seat_wind_south", "round_wind_east", "red_dora"]
    assert (value["han"], value["fu"], value["points"], value["rules"]) == (3, 50, 6400, "tenhou")


def test_total_includes_honba_and_sticks_but_points_do_not():
    value = read_score_json(f"{PINFU} --win 1m --tsumo --seat E --honba 2 --sticks 3")
    assert (value["points"], value["total"]) == (2100, 5700)
    assert value["payments"] == {"South": 900, "West": 900, "North": 900}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--riichi --ippatsu --dora 8m --ura 3p", {"riichi": 1, "ippatsu": 1, "pinfu": 1, "dora": 2, "ura_dora": 1}),
        ("--dora 8m --dora 1s", {"pinfu": 1, "dora": 3}),
        ("--double-riichi", {"double_riichi": 2, "pinfu": 1}),
        ("--chankan", {"chankan": 1, "pinfu": 1}),
        ("--last-tile", {"houtei": 1, "pinfu": 1}),
        ("--last-tile --tsumo", {"haitei": 1, "menzen_tsumo": 1, "pinfu": 1}),
        ("--first-turn --tsumo", {"chiihou": 13}),
        ("--first-turn --tsumo --seat east", {"tenhou": 13}),
        ("--first-turn --rules ema-2025", {"renhou": 5}),
    ],
)
def test_situation_options_add_yaku(options, expected):
    assert read_yaku(f"{PINFU} --win 1m {options}") == expected


def test_three_player_tsumo_counts_norths_and_has_tsumo_loss():
    value = read_score_json("123p456p789p23s99s --win 1s --tsumo --rinshan --norths 2 --rules tenhou-3p")
    assert (value["han"], value["points"], value["payments"]) == (7, 9000, {"East": 6000, "West": 3000})


def test_liable_player_pays_whole_tsumo_and_half_of_ron():
    assert read_score_json(f"{DRAGONS} --liable W --honba 1 --tsumo")["payments"] == {"West": 32300}
    assert read_score_json(f"{DRAGONS} --liable W --honba 1")["payments"] == {"discarder": 16000, "West": 16300}
    assert read_score_json(f"{DRAGONS} --liable E --honba 1 --rules ema-2025")["payments"] == {
        "discarder": 16300,
        "East": 16000,
    }


@pytest.mark.parametrize(
    "hand",
    [
        "'23M 456P 789S 234S 99M'",
        "23m 456p 789s 234s 99m",
        "'２３ｍ　４５６ｐ７８９Ｓ２３４ｓ９９ｍ'",
        "2m,3m,9m,9m,456p,234789s",
    ],
)
def test_case_width_and_separators_are_normalized(hand):
    assert read_score_json(f"{hand} --win １Ｍ --seat ｓ --round 東 --rules Tenhou") == read_score_json(
        f"{PINFU} --win 1m"
    )


@pytest.mark.parametrize(
    ("line", "note"),
    [
        (f"{PINFU} --win 1m --riichi --ippatsu --rules jpml-a", "Ippatsu does not count"),
        (f"{PINFU} --win 1m --riichi --ura 8m --rules jpml-a", "no ura dora"),
        (f"{PINFU} --win 1m --dora 1z --dora 8m --rules jpml-a", "no kan dora"),
        (f"{PINFU} --win 1m --first-turn", "no renhou"),
        (f"{PINFU} --win 1m --liable W", "Nobody is liable"),
        ("23m406p789s234s99m --win 1m --rules wrc-2025", "red 5p counts as a plain tile"),
        ("23m456p678s88s --closed-kan 5555m --win 4m", "four plain 5m"),
        (f"{DRAGONS} --liable W --honba 1 --rules jpml-a-2022", "depends on pao_honba"),
    ],
)
def test_ignored_input_or_unconfirmed_option_adds_one_note(line, note):
    [only_note] = read_score_json(line)["notes"]
    assert note in only_note


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("123x --win 1m", "'123x' is not tiles"),
        ("23m456p789s234s88z --win 1m", "8z is not a tile"),
        (f"{'1' * 300}m --win 1m", "longer than 200"),
        (f"1{PINFU} --win 1m", "Leave the winning tile out"),
        (f"{PINFU} --pon 111z --win 1m", "Leave the melds' tiles out"),
        ("23m --win 1m", "has 2 tiles"),
        ("'' --win 1m", "has 0 tiles"),
        ("23m456p789s99m --pon '' --win 1m", "Pon: The meld has no tiles"),
        (f"{PINFU} --win 14m", "one tile"),
        (f"{PINFU} --win 5m", "it waits on 1m 4m"),
        ("147m258p369s1234z --win 1z", "not tenpai"),
        ("13m456p789s111s22z --win 2m --dora 9s", "no yaku"),
        ("1111m23m456p789s1z --win 1m", "more than four 1m"),
        (f"{PINFU} --win 1m --dora 999m", "more than four 9m"),
        ("11111m23m456p789s", "more than four 1m"),
        ("23m400p6p789s234s9m --win 1m", "only 1 red 5p"),
        ("23m456p678s88s --closed-kan 5555m --win 4m --rules m-league", "Write a red one as 0m"),
        ("23m456p789s99m --chi 135s --win 1m", "135s is not a chi"),
        ("23m456p789s99m --chi 123z --win 1m", "123z is not a chi"),
        ("23m456p789s99m --chi 89p1s --win 1m", "is not a chi"),
        ("23m456p789s99m --pon 112s --win 1m", "112s is not a pon"),
        ("23m456p789s99m --kan 111s --win 1m", "111s is not a kan"),
        ("1m --pon 111z --pon 222z --pon 333z --pon 444z --pon 555z --win 1m", "at most four melds"),
        ("23m456p789s99m --pon 555z --win 1m --riichi", "needs a closed hand"),
        (f"{PINFU} --win 1m --ippatsu", "Ippatsu needs riichi"),
        (f"{PINFU} --win 1m --ura 1z", "Ura dora need riichi"),
        (f"{PINFU} --win 1m --riichi --dora 1z --ura 23z", "more ura indicators"),
        (f"{PINFU} --win 1m --dora 123456z", "at most five"),
        (f"{PINFU} --win 1m --tsumo --rinshan", "has no kan"),
        (f"{DRAGONS} --rinshan", "needs tsumo"),
        ("23m456p789s99m --closed-kan 1111z --win 1m --tsumo --riichi --ippatsu --rinshan", "ends ippatsu"),
        ("23m456p789s99m --closed-kan 1111z --win 1m --double-riichi --ippatsu", "rules out double riichi"),
        (f"{PINFU} --win 1m --double-riichi --ippatsu --last-tile", "not on the last tile"),
        (f"{PINFU} --win 1m --chankan --tsumo", "Chankan is a ron"),
        (f"{PINFU} --win 1m --chankan --last-tile", "wall is empty"),
        (f"{PINFU} --win 1m --chankan --dora 1m", "holds all four 1m"),
        (f"{PINFU} --win 1m --first-turn --riichi", "no riichi"),
        (f"{PINFU} --win 1m --first-turn --last-tile", "cannot be on the last tile"),
        (f"{PINFU} --win 1m --first-turn --seat E", "only by tsumo"),
        (f"{DRAGONS} --first-turn", "before anyone's call"),
        (f"{DRAGONS} --liable S", "winner cannot be"),
        (f"{PINFU} --win 1m --norths 1", "Only three players"),
        (f"{PINFU} --win 1m --rules tenhou-3p", "there is no 2m 3m"),
        (f"{DRAGONS} --seat N --rules tenhou-3p", "no North seat"),
        ("23p456p789s99m --chi 123s --win 1p --rules tenhou-3p", "without chi"),
        (f"{PINFU} --win 1m --seat X", "E, S, W or N"),
        (f"{PINFU} --win 1m --honba -1", "Number of honba"),
        (f"{PINFU} --win 1m --rules tenho", "Did you mean tenhou?"),
    ],
)
def test_invalid_input_exits_with_cause(line, cause):
    result = run_score(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("setting", "hand", "situation", "cause"),
    [
        ("two_han_from_honba = 5", PINFU, {"honba": 5, "dora": "8m"}, "has 1 han without dora, and needs 2"),
        ("atozuke = false", "23m456m789m11z", {"chi": "234p"}, "not settled before the win"),
    ],
)
def test_house_rule_rejects_win(tmp_path, setting, hand, situation, cause):
    (tmp_path / "club.toml").write_text(setting)
    assert replay.score(hand, "1m", **situation).points > 0
    with pytest.raises(HandError, match=cause):
        replay.score(hand, "1m", rules=tmp_path / "club.toml", **situation)


def test_json_lists_waits_without_winning_tile():
    output = read_score_json(f"{PINFU} --riichi")
    assert output["tenpai"]
    assert [(wait["tile"], wait["ron"]["points"], wait["tsumo"]["points"]) for wait in output["waits"]] == [
        ("1m", 2000, 2700),
        ("4m", 2000, 2700),
    ]


def test_unknown_keyword_raises_type_error():
    with pytest.raises(TypeError, match="richi"):
        replay.score(PINFU, "1m", richi=True)


def test_hand_value_can_be_pickled():
    value = replay.score("23m456p789s99m", "1m", pon="555z")
    assert pickle.loads(pickle.dumps(value)).as_dict() == value.as_dict()


@pytest.mark.parametrize("name", ["tsumo with other readings", "waits"])
def test_text_matches_snapshot(name, snapshot):
    assert run_score(SNAPSHOT_ARGUMENTS[name]).stdout == snapshot


def test_kanchan_sanshoku_outranks_ryanmen_pinfu():
    value = replay.score("2234455m234s234p", "3m", rules="standard")
    assert (value.yaku, value.han, value.fu) == ({"tanyao": 1, "sanshoku": 2, "iipeikou": 1}, 4, 40)
    [other] = value.other_readings
    assert (other.yaku, other.han, other.fu) == ({"tanyao": 1, "pinfu": 1, "iipeikou": 1}, 3, 30)
    assert other.why_not == "it pays 3900, which is 4100 less"


def test_ryanpeikou_outranks_seven_pairs():
    value = replay.score("112233m445566p7z", "7z", rules="standard")
    assert (value.yaku, [other.yaku for other in value.other_readings]) == ({"ryanpeikou": 3}, [{"chiitoitsu": 2}])


def test_3455_is_scored_as_tanki_unless_ryanmen_gives_pinfu():
    tanki_value = replay.score("3455m111p789s234s", "5m", riichi=True, tsumo=True)
    assert ("tanki wait on 5m", 2) in tanki_value.fu_lines and tanki_value.fu == 40
    assert replay.score("3455m123p789s234s", "5m", riichi=True).yaku == {"riichi": 1, "pinfu": 1}


@pytest.mark.parametrize(("rules", "payments"), [("ema-2016", [32000]), ("ema-2025", [16000, 16000])])
def test_closed_kan_counts_for_pao_by_rules(rules, payments):
    line = f"1m234s --pon 555z --pon 666z --closed-kan 7777z --win 1m --liable W --rules {rules}"
    assert list(read_score_json(line)["payments"].values()) == payments
