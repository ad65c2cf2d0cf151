"""An event file: its audit, teams, stages and the rulings that change totals."""

import json
import shutil

import pytest

import replay
from replay import StandingsError
from replay.tournament import parse_event
from tests.support.cli import run_cli
from tests.support.events import LEAGUE_TEXT, copy_demo_games, copy_league, get_team_totals, total_event
from tests.support.tournaments import (
    EVENT_DIRECTORY,
    EXPECTED_TOTALS,
    FIRST_GAME_RESULTS,
    HANCHAN_LOGS,
    get_statuses,
    get_totals,
    write_text_file,
)

# The league's results under its own uma, by game.
R1_T1 = {"あおい": 60500, "陈晓雨": 10300}
LEAGUE_TOTALS = R1_T1 | {
    "Sam": 99000,
    "Élodie": 64600,
    "Kenji": -39100,
    "Noor": -51000,
    "Robin": -71100,
    "小林": -73200,
}
LEAGUE_TEAM_TOTALS = {"Foxes": 74900, "Dragons": 27900, "Cranes": 9500, "Tigers": -112300}
FINAL_STAGE = '[[stage]]\nname = "Final"\ngames = ["R2-T1"]\ncarry_over = 0.5\n'
LOST_GAME = '[[game]]\nname = "R3-T1"\nscores = { Robin_v2 = 41000, sam = 30000, Noor = 20000, Kenji = 9000 }\n'
LOST_GAME_RESULTS = {"Robin": 61000, "Sam": 10000, "Noor": -20000, "Kenji": -51000}


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    """A copy of the demo league. Tests replace its event file, and share its report."""
    return copy_league(tmp_path_factory.mktemp("league")).parent


def compute_league_standings(league, text=""):
    return total_event(league, f"{LEAGUE_TEXT}\n{text}")


def get_changes(standings):
    totals = get_totals(standings)
    return {name: change for name, total in totals.items() if (change := total - LEAGUE_TOTALS.get(name, 0))}


def get_results(standings, source):
    game = next(game for game in standings.all_games if game.source == source)
    return {result.player: result.result for result in game.results}


def test_command_audits_and_totals_event_from_another_directory(tmp_path, monkeypatch):
    event_path = copy_league(tmp_path / "league")
    monkeypatch.chdir(tmp_path)
    process_result = run_cli("standings", "--event", "league/event.toml", "--json", "--jobs", 1)
    output = json.loads(process_result.stdout)
    assert process_result.exit_code == 0
    assert {row["team"]: row["total"] for row in output["teams"]} == LEAGUE_TEAM_TOTALS
    assert {row["player"]: row["total"] for row in output["players"]} == LEAGUE_TOTALS
    assert (output["title"], output["counted"], output["provisional"]) == ("Club league", 3, True)
    assert event_path.with_name("audit.db").exists()
    assert not (tmp_path / "audit.db").exists()


def test_event_uma_with_halves_changes_results_and_no_verdict(tmp_path):
    copy_demo_games(tmp_path, 1)
    changes = {"Robin": -12500, "あおい": -7500, "陈晓雨": 7500, "小林": 12500}  # from 20/10
    write_text_file(tmp_path / "own.toml", 'extends = "tenhou"\numa = [7.5, 2.5, -2.5, -7.5]')
    for text in (
        "uma = [7.5, 2.5, -2.5, -7.5]",
        'rules = "tenhou"\numa = [7.5, 2.5, -2.5, -7.5]',
        'rules = "own.toml"',
    ):
        standings = total_event(tmp_path, text)
        assert [game.verdict for game in standings.all_games] == ["clean"]
        assert get_totals(standings) == {name: FIRST_GAME_RESULTS[name] + changes[name] for name in changes}


def test_only_new_logs_are_audited_and_not_without_audit(tmp_path):
    copy_demo_games(tmp_path, 1)
    assert total_event(tmp_path, 'rules = "tenhou"').counted == 1
    copy_demo_games(tmp_path, 2, 3, 4)
    assert total_event(tmp_path, 'rules = "tenhou"', audit=False).counted == 1
    assert get_totals(total_event(tmp_path, 'title = "New"\nrules = "tenhou"')) == EXPECTED_TOTALS
    total_event(tmp_path, 'rules = "tenhou"\numa = [9, 3, -3, -9]')
    with replay.open_report(tmp_path / "audit.db") as db:
        assert [run["audited"] for run in db["runs"].rows] == [1, 3, 0]


@pytest.mark.parametrize("text", ["", 'logs = ["logs/"]', 'logs = ["logs", "absent"]\numa = [9, 3, -3, -9]'])
@pytest.mark.parametrize("audit", [True, False])
def test_event_without_logs_is_valid(text, audit, tmp_path):
    (tmp_path / "logs").mkdir()
    standings = total_event(tmp_path, f'{text}\n[[player]]\nname = "Robin"\nteam = "Dragons"', audit=audit)
    assert (standings.counted, standings.players, standings.provisional) == (0, (), False)
    assert get_team_totals(standings) == {"Dragons": 0}
    assert any("absent" in note for note in standings.notes) == ("absent" in text)


def test_empty_directory_does_not_hide_other_logs_and_deleted_logs_do_not_count(tmp_path):
    copy_demo_games(tmp_path / "a", 1)
    copy_demo_games(tmp_path / "b")
    assert total_event(tmp_path, 'logs = ["b", "a"]').counted == 1
    (tmp_path / "a" / "game-1.xml").unlink()
    standings = total_event(tmp_path, 'logs = ["b", "a"]')
    assert (standings.counted, len(standings.missing)) == (0, 1)


def test_games_outside_logs_are_ignored_with_note(tmp_path):
    copy_demo_games(tmp_path / "a", 1)
    copy_demo_games(tmp_path / "ab", 1, 2)
    replay.audit(tmp_path / "ab", tmp_path / "shared.db")
    standings = total_event(tmp_path, 'logs = ["a"]', db=tmp_path / "shared.db")
    assert (get_totals(standings), standings.listed) == (FIRST_GAME_RESULTS, ())
    assert standings.notes == ("The report has 2 games from outside the event's `logs`, which are ignored.",)
    assert not (tmp_path / "audit.db").exists()


def test_logs_behind_symlink_and_in_copied_event_count_once(tmp_path):
    copy_demo_games(tmp_path / "elsewhere", 1)
    copy_demo_games(tmp_path / "event", 2, 3, 4)
    (tmp_path / "event" / "linked").symlink_to(tmp_path / "elsewhere")
    assert get_totals(total_event(tmp_path / "event", "")) == EXPECTED_TOTALS
    shutil.copytree(tmp_path / "event", tmp_path / "copy", symlinks=True)
    standings = total_event(tmp_path / "copy", "")
    assert (get_totals(standings), standings.listed) == (EXPECTED_TOTALS, ())


def test_carry_over_applies_to_players_and_teams_of_stage(league):
    standings = compute_league_standings(league, FINAL_STAGE)
    final = get_results(standings, "logs/R2-T1.xml")
    earlier = {name: total - final.get(name, 0) for name, total in LEAGUE_TOTALS.items()}
    assert get_changes(standings) == {name: -earlier[name] // 2 for name in final}
    # The finalists rank first, although Sam has the highest total.
    assert {row.player for row in standings.players[:4]} == final.keys()
    assert [(row.player, row.rank, row.stage) for row in standings.players[4:5]] == [("Sam", 5, None)]
    # A team carries the points of its members who are not in the final too.
    assert get_team_totals(standings)["Dragons"] == (earlier["Robin"] + earlier["Sam"]) // 2 + final["Robin"]
    first_stage, final_stage = standings.stages
    assert (first_stage.name, get_totals(first_stage)) == (None, earlier)
    assert {row.player: (row.games, row.carry_over) for row in final_stage.players} == {
        name: (1, earlier[name] // 2) for name in final
    }
    assert [entry.kind for entry in standings.player_entries["Robin"]] == ["game", "carry_over", "game"]


def test_entrants_carry_over_once_stage_has_begun(league):
    entrants = 'entrants = ["Dragons", "Kenji"]\n'
    changes = get_changes(compute_league_standings(league, FINAL_STAGE + entrants))
    assert (changes["Sam"], changes["Kenji"], changes.get("あおい")) == (-49500, 19550, None)
    standings = compute_league_standings(league, FINAL_STAGE.replace("R2-T1", "R9-*") + entrants)
    assert get_changes(standings) == {}
    assert standings.notes == ("No game fits the `games` of the stage Final yet.",)


def test_penalty_is_carried_over_only_from_earlier_stage(league):
    stages = '[[stage]]\nname = "League"\ngames = "r1-*"\n' + FINAL_STAGE
    baseline = get_totals(compute_league_standings(league, stages))["Robin"]
    for key, change in (("", -10000), ('stage = "league"', -5000), ('game = "R1-T1"', -5000)):
        standings = compute_league_standings(league, f'{stages}[[penalty]]\nplayer = "Robin"\npoints = 10\n{key}')
        assert get_totals(standings)["Robin"] == baseline + change


def test_bonus_and_penalty_of_player_or_team(league):
    standings = compute_league_standings(
        league,
        '[[bonus]]\nplayer = "Robin_v2"\npoints = 5\ngame = "R1-T1"\nreason = "yakuman"\n'
        '[[bonus]]\nteam = "foxes"\npoints = 2000\n[[penalty]]\nteam = "Tigers"\npoints = 20\n',
    )
    assert get_changes(standings) == {"Robin": 5000}
    assert {row.team: (row.bonus, row.penalty) for row in standings.teams} == {
        "Dragons": (5000, 0),
        "Foxes": (2000, 0),
        "Tigers": (0, -20000),
        "Cranes": (0, 0),
    }
    output = run_cli("standings", "--event", league / "event.toml", "--jobs", 1).stdout
    assert "Bonuses\n  Robin +5.0 in logs/R1-T1.xml: yakuman\n  Foxes +2.0\n\nPenalties\n  Tigers -20.0\n" in output


def test_fixed_result_replaces_substitutes_result_and_is_added_for_no_show(league):
    standings = compute_league_standings(
        league,
        '[[substitute]]\ngame = "R1-T2"\nplayer = "Sam"\nfor = "Robin"\n'
        '[[result]]\ngame = "R1-T2"\nplayer = "Sam"\npoints = -15\n'
        '[[result]]\nplayer = "Noor"\npoints = -30\n'
        '[[void]]\ngame = "R2-T2"\n[[result]]\ngame = "R2-T2"\nplayer = "Kenji"\npoints = 1.5\n',
    )
    assert get_changes(standings) == {"Robin": -15000, "Noor": -30000, "Kenji": 1500}
    assert "Sam" not in get_totals(standings)
    assert get_results(standings, "logs/R1-T2.xml")["Robin"] == -15000


def test_lost_game_counts_by_its_scores_and_takes_rulings(league):
    standings = compute_league_standings(league, LOST_GAME + '[[penalty]]\ngame = "R3-T1"\nplayer = "Sam"\npoints = 10')
    assert get_results(standings, "R3-T1") == LOST_GAME_RESULTS
    assert get_totals(standings)["Sam"] == LEAGUE_TOTALS["Sam"] + 10000 - 10000
    assert (standings.counted, standings.all_games[-1].verdict, standings.all_games[-1].location) == (4, None, None)
    assert get_changes(compute_league_standings(league, LOST_GAME + '[[void]]\ngame = "R3-T1"')) == {}
    assert (
        compute_league_standings(league, LOST_GAME + FINAL_STAGE.replace("R2-T1", "R3-*")).all_games[-1].stage
        == "Final"
    )


def test_lost_game_counts_once_when_its_log_is_found(league):
    game = compute_league_standings(league).all_games[0]
    scores = ", ".join(f'"{name}" = {score}' for name, score in zip(game.players, game.scores, strict=True))
    entry = f'[[game]]\nname = "lost"\nscores = {{ {scores} }}'
    standings = compute_league_standings(league, entry)
    assert (get_changes(standings), get_statuses(standings)["lost"]) == ({}, "copy")
    with pytest.raises(StandingsError, match=r"already a game called 'logs/R1-T1\.xml'"):
        compute_league_standings(league, f'{entry}\n[[result]]\ngame = "lost"\nplayer = "Robin"\npoints = 0')


def test_rulings_file_takes_new_rulings_with_and_without_event(league, clean_report, tmp_path):
    rulings = write_text_file(tmp_path / "rulings.toml", '[[bonus]]\nplayer = "Robin"\npoints = 5\n')
    assert get_changes(total_event(league, LEAGUE_TEXT, rulings=rulings)) == {"Robin": 5000}
    text = '[[game]]\nname = "lost"\nscores = { Robin = 40, "あおい" = 30, "小林" = 20, "陈晓雨" = 10 }'
    standings = replay.standings(clean_report, rulings=write_text_file(rulings, text))
    assert (standings.counted, get_totals(standings)["Robin"]) == (5, EXPECTED_TOTALS["Robin"] + 50000)


def test_games_are_in_natural_order(tmp_path):
    for path, name in zip(HANCHAN_LOGS, ("R10.xml", "R9.xml"), strict=False):
        shutil.copy(path, tmp_path / name)
    assert [game.source for game in total_event(tmp_path, "").games] == ["R9.xml", "R10.xml"]


def test_results_sheet_may_use_alias(league, tmp_path):
    rows = [f"{name.replace('Robin', 'Robin_v2')},{total}" for name, total in LEAGUE_TOTALS.items()]
    sheet = write_text_file(tmp_path / "results.csv", "\n".join(["player,total", *rows]))
    assert total_event(league, LEAGUE_TEXT, results=sheet).results.agrees


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "A"', "line 1: An event file has no key 'titel'"),
        ('title = "A"\nTitle = "B"', "line 2: `title` is set twice"),
        ("logs = [true]", "`logs` takes a name in quotes, or a list"),
        ('logs = "https://example.invalid/log"', "`logs` takes files and directories"),
        ('uma = "30/10"', "line 1: .*uma"),
        ('lobby = "main"', "`lobby` takes a number"),
        ('[[player]]\nname = "A"\numa = [1, 1, -1, -1]', "Move `uma` to the top"),
        ('[[player]]\nteam = "A"', "needs a line `name"),
        (
            '[[void]]\ngame = "a"\n[[player]]\nname = "A"\n[[player]]\nname = "B"\naliases = "A"',
            "line 5: 'A' is .*line 3",
        ),
        ('[[player]]\nname = "A"\naccounts = 1\n[[player]]\nname = "B"\naccounts = ["1"]', "'1' is already used"),
        ('[[stage]]\nname = "A"\ngames = "*"\ncarry_over = 50', "from 0 to 1"),
        ('[[stage]]\nname = "A"\ngames = "*"\ncarry_over = nan', "from 0 to 1"),
        ('[[bonus]]\nplayer = "A"\npoints = -5', "cannot be negative"),
        ('[[bonus]]\nplayer = "A"\nteam = "B"\npoints = 5', "either `player` or `team`"),
        ('[[result]]\nplayer = "A"\npoints = 500', "ambiguous"),
        ('[[game]]\nname = "A"\nscores = [1, 2, 3, 4]', "scores by name"),
    ],
)
def test_invalid_event_text_raises(text, message):
    with pytest.raises(StandingsError, match=message):
        parse_event(text, "event.toml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[bonus]]\nteam = "Wolves"\npoints = 5', "No player is in a team called 'Wolves'"),
        ('[[bonus]]\nplayer = "Sam"\npoints = 5\nstage = "Final"', "No ..stage.. is called 'Final'"),
        (FINAL_STAGE + '[[stage]]\nname = "All"\ngames = "logs"', "R2-T1.xml fits the `games` of both Final and All"),
        (FINAL_STAGE + 'entrants = ["Wolves"]', "No player in the logs is called 'Wolves'"),
        (LOST_GAME.replace("R3-T1", "R1-T1"), "already a game called 'logs/R1-T1.xml'"),
        (LOST_GAME.replace(" }", ", Eve = 0 }"), "needs 4 scores"),
        (
            "".join(f'[[result]]\nplayer = "{chr(0x4E00 + index)}"\npoints = 1\n' for index in range(201)),
            "More than 200 names",
        ),
        (LOST_GAME * 2, "already a game called 'R3-T1'"),
        (LOST_GAME.replace("41000", "41500"), "add up to 100,500"),
        (LOST_GAME.replace("Noor", "Robin"), "'Robin' has two seats"),
        (LOST_GAME.replace("Noor", "Nooor"), "Did you mean 'Noor'"),
        (LOST_GAME.replace(", Kenji = 9000", ""), "needs 4 scores"),
        ('[[result]]\ngame = "R1-T2"\nplayer = "Sam"\npoints = 1\n' * 2, "already has a fixed result"),
    ],
    ids=lambda value: value[:30],
)
def test_entry_that_does_not_fit_event_raises(text, message, league):
    with pytest.raises(StandingsError, match=message):
        compute_league_standings(league, text)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ('rules = "tenho"', (), "Did you mean tenhou"),
        ('rules = "tenhou"\numa = [10, 0, -10]', (), "uma"),
        ("", ("--rules", "tenhou"), "names its own rules"),
    ],
)
def test_unusable_rules_exit_with_2_before_audit(text, options, message, tmp_path):
    process_result = run_cli("standings", "--event", write_text_file(tmp_path / "event.toml", text), *options)
    assert (process_result.exit_code, message in process_result.stderr) == (2, True)
    assert not (tmp_path / "audit.db").exists()


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "html"])
def test_output_file_and_results_sheet_among_logs_are_not_games(suffix, tmp_path):
    copy_demo_games(tmp_path, 1)
    shutil.copy(EVENT_DIRECTORY / "results.csv", tmp_path)
    arguments = ("standings", "--event", write_text_file(tmp_path / "event.toml", ""), "--json", "--jobs", 1)
    expected = run_cli(*arguments).stdout
    for _ in range(2):
        process_result = run_cli(*arguments, "-o", tmp_path / f"standings.{suffix}")
        assert (process_result.exit_code, process_result.stdout) == (0, expected)
    assert (tmp_path / f"standings.{suffix}").stat().st_size
    assert json.loads(expected)["listed"] == []


def test_output_replaces_other_file_only_with_force_and_never_an_input(clean_report, tmp_path):
    sheet = shutil.copy(EVENT_DIRECTORY / "results.csv", tmp_path)
    assert run_cli("standings", clean_report, "-o", sheet).exit_code == 2
    assert run_cli("standings", clean_report, "-o", sheet, "--force", "--results", sheet).exit_code == 2
    assert (tmp_path / "results.csv").read_bytes() == (EVENT_DIRECTORY / "results.csv").read_bytes()
    assert run_cli("standings", clean_report, "-o", sheet, "--force").exit_code == 0
    assert (tmp_path / "results.csv").read_bytes() != (EVENT_DIRECTORY / "results.csv").read_bytes()
