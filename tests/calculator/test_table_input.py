"""What a referee types at a table: han and fu without tiles, discards, and the names of tiles."""

import json

import pytest

import replay
from tests.support.cli import run_cli

PINFU = "23m456p789s234s99m"  # waits on 1m and 4m


@pytest.mark.parametrize(
    ("arguments", "points", "payments"),
    [
        ("--han 3 --fu 40", 5200, {"discarder": 5200}),
        ("--han 2 --fu 25 --seat E --honba 1", 2400, {"discarder": 2700}),
        ("--han 2 --fu 20 --tsumo", 1500, {"East": 700, "West": 400, "North": 400}),
        ("--han 4 --fu 30 --rules wrc-2025", 8000, {"discarder": 8000}),
        ("--han 5", 8000, {"discarder": 8000}),
        ("--han 6 --tsumo --seat E --rules tenhou-3p", 12000, {"South": 6000, "West": 6000}),
        ("--han 13 --rules ema-2016", 24000, {"discarder": 24000}),
        ("--yakuman 1 --rules ema-2016", 32000, {"discarder": 32000}),
    ],
)
def test_han_and_fu_give_payments(arguments, points, payments):
    value = json.loads(run_cli("score", *arguments.split(), "--json").stdout)
    assert (value["points"], value["payments"]) == (points, payments)
    assert f": {points} points" in run_cli("score", *arguments.split()).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--han 1 --fu 20 --tsumo", "not 20"),
        ("--han 2 --fu 25 --tsumo", "not 25"),
        ("--han 6 --fu 32", "not 32"),
        ("--han 0 --fu 30", "from 1 to"),
        ("--han 3", "give the fu"),
        ("--fu 30", "Give the han"),
        ("--yakuman 2 --rules ema-2016", "from 1 to 1"),
        ("--yakuman 1 --han 13", "no han or fu"),
        ("--han 3 --fu 30 --dora 1m", "but not both"),
        (f"{PINFU} --han 3 --fu 30", "but not both"),
        ("--tsumo", "Give a hand"),
        (f"{PINFU} --win 1m --discards 9p4m", "it waits on 1m 4m, and the player has discarded 4m"),
        (f"{PINFU} --win 1m --discards 999m", "more than four 9m, counting the discards"),
        (f"{PINFU} --win 1m --first-turn --discards 1z", "before the winner's first discard"),
    ],
)
def test_impossible_input_is_refused(arguments, message):
    result = run_cli("score", *arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr


def test_furiten_allows_only_tsumo():
    assert replay.score(PINFU, "1m", discards="7m1z").points == 1000
    assert replay.score(PINFU, "1m", discards="4m", tsumo=True).points == 1500
    waits = replay.waits(PINFU, discards=["4m", "1z"])
    assert [(wait.tile, wait.left, wait.ron, wait.tsumo.points) for wait in waits] == [
        ("1m", 4, None, 1500),
        ("4m", 3, None, 1500),
    ]


@pytest.mark.parametrize(
    ("spelling", "notation"),
    [
        ("一二三萬 四五六筒 七八九索 白白白 東", "123m456p789s555z1z"),
        ("123万456饼789条發発发东", "123m456p789s666z1z"),
        ("123m456p789s White, haku, white dragon, SOUTH", "123m456p789s555z2z"),
        ("123 man 456 pin 789 sou red red chun north", "123m456p789s777z4z"),
        ("123m4赤56p789s中中红中pei", "123m406p789s777z4z"),
        ("123m456p789ssouthsouthsouthwest", "123m456p789s222z3z"),
        ("🀇🀈🀉🀜🀝🀞🀖🀗🀘🀄\ufe0f🀄🀄🀆", "123m456p789s777z5z"),
    ],
)
def test_tile_names_equal_notation(spelling, notation):
    expected = [wait.as_dict() for wait in replay.waits(notation)]
    assert [wait.as_dict() for wait in replay.waits(spelling)] == expected != []


@pytest.mark.parametrize("spelling", ["red 5m", "3 white", "12白3m", "123w", "E"])
def test_ambiguous_tile_name_is_refused(spelling):
    with pytest.raises(replay.HandError, match=r"Dora indicator: .* is ambiguous"):
        replay.score(PINFU, "1m", dora=spelling)
