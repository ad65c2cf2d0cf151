"""The missed wins, win calls, walls and fouls of `replay.explain`."""

import hashlib
from dataclasses import replace
from pathlib import Path

import pytest

import replay
from replay.model.actions import Action
from replay.model.events import Button, CommittedWall, Connection, Discard
from replay.model.platform_claims import Offers
from replay.model.tiles import format_tile
from tests.support.cli import run_cli
from tests.support.explanations import FURITEN_RON, PINFU_HAND, build_named_game, save_named_game
from tests.support.walls import DRAW, KAN_AND_RIICHI, UNSEEN, build_wall

DEMO_GAME = Path(__file__).parents[2] / "fixtures" / "demo" / "clean" / "game-3.xml"
OTHER_HAND = "789m123789p2377s"  # also waits on 1s and 4s
NOTEN_RIICHI = "S holds 123m456789p2599s, S riichi"
DRAW_ENDING = "skip to 0, ryuukyoku exhaustive tenpai=none"
FALSE_RON = "S holds 123m456789p2599s, S ron 4s from E"


def explain_round(script, **arguments):
    return replay.explain(build_named_game(script), **arguments).game.rounds[0]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (
            f"S holds {PINFU_HAND}, W discards 1s, N discards 4s, ...",
            [("passed", None), ("refused", "furiten.temporary")],
        ),
        ("S holds 123m456789p1399s, W discards 2s, ...", [("refused", "win.no_yaku")]),
        (f"S holds {PINFU_HAND}, W discards 1s", [("unknown", None)]),
        (f"S holds {PINFU_HAND}, N ron 1s from W", [("unknown", None)]),
        (f"S holds {PINFU_HAND}, S ron 1s from W", []),
        (
            f"rules double_ron=false\nS holds {PINFU_HAND}, N holds {OTHER_HAND}, ..., N ron 1s from W",
            [("outranked", None)],
        ),
        (f"S holds {PINFU_HAND}, N holds {OTHER_HAND}, ..., N ron 1s from W", [("passed", None)]),
    ],
)
def test_missed_win_has_status_and_code(script, expected):
    assert [(win.status, win.code) for win in explain_round(script).missed_wins if win.seat == 1] == expected


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        ([Offers(((), (Action.RON,), (), ())), Button(1, "pass")], "South was offered ron and pressed pass."),
        ([Button(1, "ron", late=True)], "South pressed ron. The player's time had run out."),
        ([Offers(((), (), (), ()))], "did not take it. South was not offered ron."),
    ],
)
def test_passed_win_names_offer_and_button(response, reason):
    game = build_named_game(f"S holds {PINFU_HAND}, W discards 1s, N discards")
    index = next(i for i, event in enumerate(game.events) if isinstance(event, Discard) and event.seat == 2)
    game.events[index + 1 : index + 1] = response
    (win,) = replay.explain(game).game.list_missed_wins(1)
    assert (win.event, win.source, win.tiles) == (index, 2, "1s")
    assert win.reason.endswith(reason)


def test_passed_win_names_disconnection():
    game = build_named_game(f"S holds {PINFU_HAND}, W discards 1s, N discards")
    game.events.insert(1, Connection(1, False))
    assert replay.explain(game).game.list_missed_wins(1)[0].reason.endswith("South was disconnected.")


def test_text_opens_with_missed_wins_and_hides_calls():
    brief, full = (run_cli("explain", DEMO_GAME, "--seat", "S", *options).stdout for options in ([], ["--calls"]))
    assert brief.splitlines()[4] == "Refused and passed wins"
    assert "E1, North's turn 12: ron on 4s from North (あおい): refused (event 103)" in brief
    assert (" may pon " in brief, " may pon " in full) == (False, True)
    assert ("Add --calls" in brief, "Add --calls" in full) == (True, False)


def test_win_calls_cover_multiple_ron_and_robbed_kan():
    hands = f"S holds {PINFU_HAND}, N holds {OTHER_HAND}, E holds 456m123456p2388s, ..."
    triple_ron = explain_round(f"{hands}, W discards 1s, ryuukyoku triple_ron")
    assert [(call.seat, call.source, call.tile) for call in triple_ron.win_calls] == [(s, 2, "1s") for s in (3, 0, 1)]
    assert triple_ron.missed_wins == ()
    double_ron = explain_round(f"{hands}, N ron 1s from W, S ron")
    assert [call.seat for call in double_ron.win_calls] == [3, 1]
    robbed_kan = explain_round(f"W pon 1s from E, S holds {PINFU_HAND}, ..., W added-kan 1s, S ron")
    assert [(call.seat, call.robbed) for call in robbed_kan.win_calls] == [(1, "added kan")]
    assert "robbing the kan of West" in robbed_kan.summary


def test_total_due_is_sum_of_transfers():
    summary = explain_round(f"S holds {PINFU_HAND}, N holds {OTHER_HAND}, N riichi, S ron 1s from E, pay S+3000 E-2000")
    assert summary.total_due == tuple(map(sum, zip(*(item.deltas for item in summary.transfers), strict=True)))
    assert (summary.total_due, summary.total_logged) == ((-1000, 2000, 0, -1000), (-2000, 3000, 0, -1000))


def test_ruleset_file_is_named_without_directories(tmp_path):
    rules = tmp_path / "house.toml"
    rules.write_text('extends = "wrc-2025"\n')
    game = replay.explain(build_named_game(FURITEN_RON), rules=rules)
    assert game.game.rules == "house.toml"
    assert tmp_path.name not in str(game.as_dict())


def test_seeded_wall_has_logged_tiles_including_red_fives():
    game = replay.explain(DEMO_GAME).game
    assert game.seed
    for wall in (summary.wall for summary in game.rounds):
        assert (wall.origin, wall.matches, len(wall.dealt), len(wall.live), len(wall.dead)) == (
            "seed",
            True,
            52,
            70,
            14,
        )
        assert tuple(draw.tile for draw in wall.draws) == wall.live[: len(wall.draws)]
    assert any(draw.tile == "0p" for summary in game.rounds for draw in summary.wall.draws)
    assert game.seed in run_cli("explain", DEMO_GAME, "E1", "--wall").stdout


@pytest.mark.parametrize("is_changed", [False, True])
def test_published_wall_is_shown_even_if_log_differs(is_changed):
    game = KAN_AND_RIICHI.game()
    tiles = list(map(format_tile, build_wall(game)))
    if is_changed:
        other_index = next(index for index in range(UNSEEN, len(tiles)) if tiles[index] != tiles[DRAW])
        tiles[DRAW], tiles[other_index] = tiles[other_index], tiles[DRAW]
    digest = hashlib.sha256("".join(tiles).encode()).hexdigest()
    game.events[0] = replace(game.events[0], wall=CommittedWall("".join(tiles), sha256=digest))
    wall = replay.explain(game).game.rounds[0].wall
    assert [*wall.dealt, *wall.live, *wall.dead] == tiles
    assert (wall.matches, wall.values[0].value) == (not is_changed, digest)
    assert [draw.tile for draw in wall.replacement_draws] == [wall.replacements[0]]
    assert ("does not agree" if is_changed else "only if a player noted the same hash") in wall.proof


def test_log_without_wall_says_so(tmp_path):
    output = run_cli("explain", save_named_game(tmp_path, FURITEN_RON), "--wall").stdout
    assert "The log has neither a wall nor a seed." in output


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (FALSE_RON, ("false_win", "chombo", "3.4.6", 20000)),
        (f"{FALSE_RON}, S dead-hand, ...", ("false_win_call", "dead_hand", "3.4.7", 0)),
        (f"N holds {OTHER_HAND}, ..., N ron 1s from W, S ron", ("false_win_with_valid_win", "none", "3.4.6", 0)),
        (f"{NOTEN_RIICHI}, {DRAW_ENDING}", ("noten_riichi", "chombo", "3.4.6", 20000)),
        (f"{NOTEN_RIICHI}, S dead-hand, {DRAW_ENDING}", ("noten_riichi", "none", "3.4.6", 0)),
        (f"N holds {OTHER_HAND}, {NOTEN_RIICHI}, N ron 1s from W", ("noten_riichi", "none", "3.4.6", 0)),
        ("S holds 345m, S chi 345m from E, S discards 3m, ...", ("kuikae", "dead_hand", "3.4.7", 0)),
        ("S holds 34m, S chi 345m from W, ...", (None, "referee", "", 0)),
    ],
)
def test_foul_has_penalty_of_ema_2016(script, expected):
    foul = explain_round(f"rules ema-2016\n{script}").fouls[0]
    assert (foul.seat, foul.foul, foul.penalty, foul.section, foul.deduction) == (1, *expected)


def test_chombo_returns_deposits_and_dead_hand_does_not():
    script = f"rules ema-2016\nN holds {OTHER_HAND}, S holds 123m456789p2599s, N riichi, S ron 1z from E"
    assert explain_round(script).fouls[0].scores_after == (30000,) * 4
    assert explain_round(f"{script}, S dead-hand, ...").fouls[0].scores_after == (30000, 30000, 30000, 29000)


@pytest.mark.parametrize("preset", ["m-league", "ema-2025", "wrc-2025"])
def test_referee_decides_without_source_for_edition(preset):
    (foul,) = explain_round(f"rules {preset}\n{FURITEN_RON}").fouls
    assert foul.penalty == "referee"
    assert "The referee decides" in foul.text


def test_ruleset_file_inherits_and_overrides_penalties(tmp_path):
    rules = tmp_path / "club.toml"
    rules.write_text('extends = "ema-2016"\nchombo = "mangan"\n[penalties]\nKuikae = "None"\n')
    (foul,) = explain_round(f"rules ema-2016\n{FURITEN_RON}", rules=replay.load_rules(rules)).fouls
    assert (foul.section, foul.scores_after, foul.deduction) == ("3.4.6", (34000, 22000, 32000, 32000), 0)
    (foul,) = explain_round("rules ema-2016\nS holds 345m, S chi 345m from E, S discards 3m, ...", rules=rules).fouls
    assert foul.text.endswith("club.toml prescribes no penalty.")
