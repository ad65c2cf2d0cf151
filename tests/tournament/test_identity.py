"""Players are identified by account id, and then by the roster's names and aliases."""

from functools import cache

import pytest

import replay
from replay import StandingsError
from replay.model.game import Evidence, PlayerProfile
from replay.rulesets import build_evidence, load_rules
from replay.rulesets.serialization import list_option_values
from tests.support.events import total_event
from tests.support.tournaments import HANCHAN_LOGS, create_report, get_totals, save_game, write_text_file


@cache
def read_game(index):
    return replay.read_one(HANCHAN_LOGS[index]).game


def build_platform_evidence(preset):
    """Return the demo games' rules, stated as differences from another platform's."""
    options = list_option_values(load_rules("tenhou"))
    return build_evidence(load_rules(preset)) if preset == "tenhou" else Evidence(preset, options)


def save_games(directory, *first_seats):
    """Write one game for each name, account id and platform, who takes the first seat against the same three."""
    for index, (name, account_id, platform) in enumerate(first_seats):
        save_game(
            directory / f"game-{index + 1}.jsonl",
            read_game(index),
            names=(name, "B", "C", "D"),
            profiles=(PlayerProfile(account_id), PlayerProfile(), PlayerProfile(), PlayerProfile()),
            evidence=build_platform_evidence(platform),
        )


def count_games(standings):
    return {row.player: row.games for row in standings.players if row.player not in ("B", "C", "D")}


ROBIN = '[[player]]\nname = "Robin"\n'
M, C = "majsoul", "riichi-city"


@pytest.mark.parametrize(
    ("seats", "roster", "expected"),
    [
        ([("Robin", "1", M), ("Rob", "1", M)], "", {"Rob": 2}),
        ([("Robin", "1", M), ("Robin", "2", M)], "", {"Robin (1)": 1, "Robin (2)": 1}),
        ([("Robin", "1", M), ("Robin", "1", C)], "", {"Robin (majsoul:1)": 1, "Robin (riichi-city:1)": 1}),
        ([("Robin", "1", M), ("Sam", "1", C)], "", {"Robin": 1, "Sam": 1}),
        ([("Robin", "1", M), ("Rob", "1", M), ("Robin", "", M)], "", {"Rob": 3}),
        ([("X", "1", M), ("Y", "2", M)], ROBIN + "accounts = [1, 2]", {"Robin": 2}),
        ([("X", "1", M), ("Robin", "2", M)], ROBIN + "accounts = [1]", {"Robin": 1, "Robin (2)": 1}),
        ([("X", "1", M), ("Robin", "2", C)], ROBIN + "accounts = [1]", {"Robin": 2}),
        ([("X", "1", M), ("Y", "1", C)], ROBIN + 'accounts = ["majsoul:1"]', {"Robin": 1, "Y": 1}),
        ([("Robin", "1", M), ("Robin", "2", M)], ROBIN, {"Robin (1)": 1, "Robin (2)": 1}),
        ([("Robin", "1", M), ("Rob", "1", M)], ROBIN, {"Robin": 2}),
        ([("Robin", "1", M), ("X", "2", M), ("X", "", "tenhou")], ROBIN + 'aliases = ["X"]', {"Robin": 3}),
        ([("ＲＯＢＩＮ", "", "tenhou")], ROBIN, {"Robin": 1}),
        ([("robin", "", "tenhou"), ("Robin", "", "tenhou")], ROBIN, {"Robin": 1, "robin": 1}),
    ],
)
def test_seats_are_assigned_to_players(seats, roster, expected, tmp_path):
    save_games(tmp_path, *seats)
    assert count_games(total_event(tmp_path, roster)) == expected
    if not roster:
        assert count_games(replay.standings(tmp_path / "audit.db")) == expected


def test_account_id_on_two_platforms_raises(tmp_path):
    save_games(tmp_path, ("X", "1", M), ("Y", "1", C))
    with pytest.raises(StandingsError, match=r"line 1: .*majsoul:1 or riichi-city:1"):
        total_event(tmp_path, ROBIN + "accounts = [1]")


def test_substitute_ruling_for_renamed_account_keeps_its_name(tmp_path):
    save_games(tmp_path, ("Robin", "1", M), ("Rob", "1", M))
    rulings = '[[substitute]]\nplayer = "Rob"\nfor = "Robin"\n[[penalty]]\nplayer = "Rob"\npoints = 1\ngame = "game-2"'
    standings = replay.standings(
        create_report(tmp_path, tmp_path), rulings=write_text_file(tmp_path / "r.toml", rulings)
    )
    assert (count_games(standings), standings.penalties[0].player) == ({"Robin": 2}, "Robin")


def test_shared_name_is_ambiguous_only_without_game(tmp_path):
    save_games(tmp_path, ("Robin", "1", M), ("Robin", "2", M))
    baseline = get_totals(total_event(tmp_path, ""))
    penalty = '[[penalty]]\nplayer = "Robin"\npoints = 1\n'
    totals = get_totals(total_event(tmp_path, penalty + 'game = "game-2"'))
    assert totals == baseline | {"Robin (2)": baseline["Robin (2)"] - 1000}
    with pytest.raises(StandingsError, match=r"could be 'Robin \(1\)' or 'Robin \(2\)'"):
        total_event(tmp_path, penalty)


def test_teams_come_from_logs_if_roster_has_none(tmp_path):
    profiles = tuple(PlayerProfile(team=team) for team in "XXYY")
    save_game(tmp_path / "game.jsonl", read_game(0), names=tuple("ABCD"), profiles=profiles)
    assert {row.team: row.players for row in total_event(tmp_path, "").teams} == {"X": ("A", "B"), "Y": ("C", "D")}
