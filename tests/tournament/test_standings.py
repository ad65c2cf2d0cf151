"""Totals, copies of one game, the event's uma, and the command's output."""

import csv
import io
import json
import shutil
from collections import Counter
from dataclasses import replace

import pytest
from rich.cells import cell_len

import replay
from replay.model.events import GameEnd
from replay.model.game import Evidence
from tests.support.explanations import HOSTILE_NAMES
from tests.support.games import DEMO_DIRECTORY
from tests.support.tournaments import (
    EVENT_DIRECTORY,
    EXPECTED_TOTALS,
    FIRST_GAME_RESULTS,
    HANCHAN_LOGS,
    create_report,
    get_statuses,
    get_totals,
    read_first_game,
    run_command,
    save_game,
    write_text_file,
)


def remove_results(game):
    return replace(game, events=[*game.events[:-1], GameEnd()])


def test_standings_sum_games_places_and_totals(clean_report):
    standings = replay.standings(clean_report)
    assert get_totals(standings) == EXPECTED_TOTALS
    assert standings.players[0][:6] == (1, "あおい", 4, (2, 1, 1, 0), 0, 91700)
    assert (standings.counted, standings.listed) == (4, ())


def test_game_in_several_formats_counts_once(tmp_path):
    for to in ("mjai", "tenhou-json", "events"):
        replay.export(HANCHAN_LOGS[0], to, tmp_path / f"copy.{to}")
    standings = replay.standings(create_report(tmp_path, *tmp_path.glob("copy.*"), *HANCHAN_LOGS))
    assert (get_totals(standings), standings.counted) == (EXPECTED_TOTALS, 4)
    assert [game.status for game in standings.listed] == ["copy"] * 3


def test_clean_copy_is_counted_and_faulty_copy_is_listed(tmp_path):
    standings = replay.standings(create_report(tmp_path, DEMO_DIRECTORY / "faulty/wrong-payment.xml", HANCHAN_LOGS[0]))
    [listed] = standings.listed
    assert get_totals(standings) == FIRST_GAME_RESULTS
    assert (listed.verdict, listed.status) == ("mismatch", "copy")
    assert "final scores differ" in listed.why


def test_copy_with_other_names_counts_once_with_remark(tmp_path):
    copy = save_game(tmp_path / "copy.jsonl", read_first_game(), names=("A", "B", "C", "D"))
    standings = replay.standings(create_report(tmp_path, HANCHAN_LOGS[0], copy))
    assert get_totals(standings) == FIRST_GAME_RESULTS
    assert "names other players" in standings.listed[0].why


def test_missing_names_are_taken_from_copy(tmp_path):
    unnamed_log = save_game(tmp_path / "a.jsonl", read_first_game(), names=("",) * 4)
    named_log = save_game(tmp_path / "b.jsonl", remove_results(read_first_game()))
    assert get_totals(replay.standings(create_report(tmp_path, unnamed_log, named_log))) == FIRST_GAME_RESULTS


def test_conflicting_clean_copies_need_ruling(tmp_path):
    game = read_first_game()
    end = replace(game.events[-1], results=(67800, 8700, -49600, -26900))
    evidence = Evidence("tenhou", {"uma": [30, 10, -10, -30]})
    other_path = save_game(tmp_path / "other.jsonl", replace(game, events=[*game.events[:-1], end]), evidence=evidence)
    db = create_report(tmp_path, HANCHAN_LOGS[0], other_path)
    assert get_statuses(replay.standings(db)) == {"game-1.xml": "left_out", "other.jsonl": "copy"}
    rulings = write_text_file(tmp_path / "rulings.toml", 'count = ["other.jsonl"]')
    assert get_totals(replay.standings(db, rulings=rulings))["Robin"] == 67800
    assert get_totals(replay.standings(db, rules="tenhou")) == FIRST_GAME_RESULTS


def test_games_that_are_not_clean_are_listed_as_left_out(tmp_path):
    game = replay.read_one(HANCHAN_LOGS[1]).game
    truncated_log = save_game(tmp_path / "cut.jsonl", replace(game, events=game.events[:300]))
    unreadable_log = write_text_file(tmp_path / "junk.xml", "nothing")
    standings = replay.standings(
        create_report(
            tmp_path, HANCHAN_LOGS[0], DEMO_DIRECTORY / "faulty/furiten-ron.xml", truncated_log, unreadable_log
        )
    )
    assert (get_totals(standings), standings.counted) == (FIRST_GAME_RESULTS, 1)
    assert [game.verdict for game in standings.left_out] == ["mismatch", "partial", "unreadable"]


def test_event_uma_replaces_game_uma(tmp_path):
    rules = write_text_file(
        tmp_path / "event.toml", 'extends = "tenhou"\numa = [15, 5, -5, -15]\nreturn_points = 25000'
    )
    standings = replay.standings(
        create_report(tmp_path, HANCHAN_LOGS[0], DEMO_DIRECTORY / "clean/three-players.xml"), rules=rules
    )
    assert get_totals(standings) == {"Robin": 37800, "あおい": 8700, "陈晓雨": -16900, "小林": -29600}
    assert "3 players" in standings.left_out[0].why


def test_different_start_points_add_note(clean_report):
    assert "started with 25,000" in replay.standings(clean_report, rules="wrc-2025").notes[0]


@pytest.mark.parametrize("candidates", [(), ([20, 10, -10, -20], [15, 5, -5, -15])])
def test_unknown_uma_is_not_guessed(candidates, tmp_path):
    evidence = Evidence("tenhou", unknown={"uma": candidates})
    db = create_report(
        tmp_path, save_game(tmp_path / "game.jsonl", remove_results(read_first_game()), evidence=evidence)
    )
    standings = replay.standings(db)
    assert standings.players == ()
    assert "uma is unknown" in standings.left_out[0].why
    assert get_totals(replay.standings(db, rules="tenhou")) == FIRST_GAME_RESULTS


def test_logged_results_are_used_when_uma_is_unknown(tmp_path):
    log = save_game(tmp_path / "game.jsonl", read_first_game(), evidence=Evidence("tenhou", unknown={"uma": ()}))
    standings = replay.standings(create_report(tmp_path, log))
    assert get_totals(standings) == FIRST_GAME_RESULTS
    assert "not checked" in standings.listed[0].why


@pytest.mark.parametrize("names", [("Robin", "", "", "陈晓雨"), ("Robin", "NoName", "NoName", "陈晓雨")])
def test_seats_without_unique_name_are_not_counted(names, tmp_path):
    standings = replay.standings(
        create_report(tmp_path, save_game(tmp_path / "game.jsonl", read_first_game(), names=names))
    )
    assert get_totals(standings) == {"Robin": 57800, "陈晓雨": -26900}
    assert "South, West" in standings.listed[0].why


def test_ruling_distinguishes_files_by_directory(tmp_path):
    for directory, log in zip(("day1", "day2"), HANCHAN_LOGS, strict=False):
        (tmp_path / directory).mkdir()
        shutil.copy(log, tmp_path / directory / "table.xml")
    db = create_report(tmp_path, tmp_path / "day1", tmp_path / "day2")
    with pytest.raises(replay.report.ReportError, match="fits 2 logs"):
        replay.standings(db, rulings=write_text_file(tmp_path / "r.toml", 'void = "table.xml"'))
    assert (
        get_totals(replay.standings(db, rulings=write_text_file(tmp_path / "r.toml", r"void = 'Day2\table'")))
        == FIRST_GAME_RESULTS
    )


def test_table_is_aligned_and_exit_status_reflects_sheet(clean_report):
    process_result = run_command("standings", clean_report, "--results", EVENT_DIRECTORY / "results.csv")
    lines = process_result.stdout.splitlines()
    assert len({cell_len(line) for line in lines[2:7]}) == 1
    assert ["C5", "Robin", "Total", "+76.6", "-15.6", "+92.2"] in [line.split()[:6] for line in lines]
    assert process_result.returncode == 1
    process_result = run_command(
        "standings", "--db", clean_report, "--results", EVENT_DIRECTORY / "results-by-game.csv", "--json"
    )
    assert (process_result.returncode, json.loads(process_result.stdout)["results"]["agreed"]) == (0, 16)


def test_output_escapes_names_but_not_totals(tmp_path):
    db = create_report(
        tmp_path,
        save_game(tmp_path / "game.jsonl", read_first_game(), names=HOSTILE_NAMES),
        DEMO_DIRECTORY / "faulty/furiten-ron.xml",
    )
    as_text, as_csv = run_command("standings", db), run_command("standings", db, "--csv")
    rows = {row["player"]: row["total"] for row in csv.DictReader(io.StringIO(as_csv.stdout))}
    assert rows == {
        HOSTILE_NAMES[0]: "57.8",
        "'=1+1": "8.7",
        HOSTILE_NAMES[2]: "-39.6",
        r"\x1b[31m\u202ered\x07": "-26.9",
    }
    assert "furiten-ron.xml" in as_csv.stderr
    assert "[red]" in as_text.stdout
    assert "\x1b" not in as_text.stdout + as_csv.stderr
    assert replay.standings(db, results=write_text_file(tmp_path / "own.csv", as_csv.stdout)).results.agreed == 3


def test_json_output_matches_snapshot(snapshot, tmp_path):
    shutil.copytree(DEMO_DIRECTORY / "faulty", "logs")
    shutil.copytree(EVENT_DIRECTORY, "event")
    shutil.copy(HANCHAN_LOGS[0], "logs")
    replay.audit("logs")
    options = ["--rulings", "event/rulings.toml", "--results", "event/results.csv", "--games", "--json"]
    output = run_command("standings", *options).stdout
    portable_output = output.replace(json.dumps(str(tmp_path))[1:-1], "TMP").replace("\\\\", "/")
    assert json.loads(portable_output) == snapshot


def test_mahjong_soul_tournaments_agree_with_the_platform(corpus, tmp_path):
    entries = [entry for entry in replay.entries(corpus / "majsoul") if entry.game.header.title == "Tournament"]
    published, accounts_by_name = Counter(), {}
    for entry in entries:
        end = next(event for event in entry.game.events if isinstance(event, GameEnd))
        accounts = [profile.account_id for profile in entry.game.header.profiles]
        published.update(dict(zip(accounts, end.results, strict=True)))
        accounts_by_name.update(zip(entry.game.header.names, accounts, strict=True))
    standings = replay.standings(create_report(tmp_path, *(entry.source for entry in entries)))
    assert standings.counted == len(entries) >= 15
    assert len(standings.players) == len(published) < len(accounts_by_name)  # Some accounts were renamed.
    totals = {accounts_by_name[name]: total for name, total in get_totals(standings).items()}
    assert (totals, standings.listed) == (dict(published), ())
