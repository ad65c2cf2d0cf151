"""The commands `explain`, `view` and `diff`."""

import hashlib
import json
import shlex
from dataclasses import replace

import pytest
from rich.cells import cell_len

import replay
from importers.events.writer import write
from replay.model.events import Button, Connection
from replay.model.platform_claims import Offers
from tests.support.cli import run_cli
from tests.support.explanations import FURITEN_RON, HOSTILE_NAMES, PINFU_HAND, build_named_game, save_named_game
from tests.support.games import DEMO_DIRECTORY


@pytest.fixture(autouse=True)
def _change_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("selector", [[], ["E1"], ["E1", "--turn", "2", "--seat", "S"]], ids=["game", "round", "turn"])
def test_explain_text_matches_snapshot(tmp_path, snapshot, selector):
    save_named_game(tmp_path, FURITEN_RON.replace("1000", "2000"))
    result = run_cli("explain", "game.jsonl", *selector)
    assert (result.exit_code, result.stdout) == (0, snapshot)


def test_json_equals_library_result(tmp_path):
    path = save_named_game(tmp_path, FURITEN_RON)
    output = json.loads(run_cli("explain", path, "--round", "E1", "--turn", 2, "--player", "Ben", "--json").stdout)
    assert output == replay.explain(str(path), "E1", 2, player="Ben").as_dict()
    assert output["moment"]["table"]["seats"][1]["furiten"]["tile"] == "1s"


def test_wide_characters_are_aligned(tmp_path):
    path = save_named_game(tmp_path, FURITEN_RON, names=("山田太郎", "Ben", "ｶﾀｶﾅ", "张伟abc"))
    table = run_cli("explain", path, "E1").stdout.partition("Payments\n")[2].partition("\n\n")[0].splitlines()
    assert len(table) == 4
    assert len({cell_len(line) for line in table}) == 1


@pytest.mark.parametrize("selector", [[], ["E1"], ["E1", "--turn", "2"], ["--player", "nobody"]])
def test_names_are_escaped_in_terminal(tmp_path, selector):
    output = run_cli("explain", save_named_game(tmp_path, FURITEN_RON, HOSTILE_NAMES), *selector).output
    assert all(name in output for name in HOSTILE_NAMES[:3])
    assert r"\x1b[31m\u202ered\x07" in output
    assert output.replace("\n", "").isprintable()


def test_disconnects_offers_and_buttons_are_shown(tmp_path):
    game = build_named_game(f"S holds {PINFU_HAND}, ..., W discards 4s")
    extra_events = [Offers(((), ("ron",), (), ())), Button(1, "pass"), Connection(1, False)]
    (tmp_path / "game.jsonl").write_bytes(write(replace(game, events=game.events + extra_events)).data)
    assert "E1, turn 2: South (Ben) disconnects" in run_cli("explain", "game.jsonl").stdout
    output = run_cli("explain", "game.jsonl", "E1", "--turn", 2, "--seat", "South").stdout
    for line in (
        "South may ron on 4s. South was offered ron and pressed pass.",
        "The platform offered South ron.",
        "South (Ben) presses pass",
    ):
        assert line in output


@pytest.mark.parametrize("command", ["explain", "view"])
def test_usage_error_exits_with_2_and_bad_log_with_3(tmp_path, command):
    path = save_named_game(tmp_path, FURITEN_RON)
    (tmp_path / "notes.txt").write_text("not a log")
    argument_lists = ([path, "S4"], ["missing.xml"], ["notes.txt"], [path, "--rules", "tenhou-3p"])
    results = [run_cli(command, *arguments) for arguments in argument_lists]
    assert [result.exit_code for result in results] == [2, 2, 3, 3]
    assert all(result.stderr.startswith("Error: ") for result in results)
    assert not list(tmp_path.glob("*.html"))


def test_default_page_is_named_after_log_and_omits_directory(tmp_path):
    assert run_cli("view", DEMO_DIRECTORY / "clean" / "game-1.xml").exit_code == 0
    page = (tmp_path / "game-1.html").read_bytes()
    assert len(page) < 500_000
    assert str(DEMO_DIRECTORY).encode() not in page
    assert run_cli("view", DEMO_DIRECTORY / "clean" / "game-1.xml", "-o", "-").stdout_bytes == page


@pytest.mark.parametrize("suffix", ["", "#1"])
def test_page_never_replaces_its_log(tmp_path, suffix):
    path = save_named_game(tmp_path, FURITEN_RON)
    before = path.read_bytes()
    assert run_cli("view", f"{path}{suffix}", "-o", "game.jsonl").exit_code == 2
    assert path.read_bytes() == before


def test_page_never_replaces_another_log(tmp_path):
    path = save_named_game(tmp_path, FURITEN_RON)
    before = path.read_bytes()
    result = run_cli("view", "-o", "game.jsonl", DEMO_DIRECTORY / "clean" / "game-1.xml")
    assert (result.exit_code, "--force" in result.stderr, path.read_bytes()) == (2, True, before)


@pytest.mark.parametrize(
    "selector",
    [
        *("E1 2 South", "East 1 turn 2 Ben", "East 1, 0 honba, turn 2 --seat S", "--round E1 -t 2 -s S"),
        *(
            "'East 1, 0 honba, turn 2' Ben",
            "East 1, turn 2: South",
            '"East 1, South\'s turn 2"',
            "'East 1' 2 Ben",
            "東1局 0本場 2 南",
        ),
    ],
)
def test_selector_accepts_common_spellings(tmp_path, selector):
    path = save_named_game(tmp_path, FURITEN_RON)
    output = json.loads(run_cli("explain", path, *shlex.split(selector), "--json").stdout)
    assert (output["round"]["name"], output["turn"], output["seat"]) == ("E1", 2, 1)


@pytest.mark.parametrize("selector", ["E1 --round E2", "E1 2 --turn 1", "E1 South --seat West"])
def test_selector_given_twice_is_usage_error(tmp_path, selector):
    result = run_cli("explain", save_named_game(tmp_path, FURITEN_RON), *selector.split())
    assert (result.exit_code, "given twice" in result.stderr) == (2, True)


def test_newline_in_name_is_escaped_in_error(tmp_path):
    path = save_named_game(tmp_path, FURITEN_RON, ("a\nclean", "b", "c", "d"))
    assert run_cli("explain", path, "--player", "nobody").stderr.count("\n") == 1


def test_default_page_replaces_only_page_of_same_log(tmp_path):
    (tmp_path / "game.html").write_text("my own page")
    for script in (FURITEN_RON, FURITEN_RON, FURITEN_RON.replace("1000", "2000")):
        assert run_cli("view", save_named_game(tmp_path, script)).exit_code == 0
    assert {page.name for page in tmp_path.glob("*.html")} == {"game.html", "game-2.html", "game-3.html"}
    assert (tmp_path / "game.html").read_text() == "my own page"


def test_page_can_be_written_to_directory(tmp_path):
    assert run_cli("view", save_named_game(tmp_path, FURITEN_RON), "-o", "pages/").exit_code == 0
    assert (tmp_path / "pages" / "game.html").is_file()


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (f"S holds {PINFU_HAND}, ..., S riichi, S discards, S ron 1s from W: ura=hidden", "the log hides an indicator"),
        (f"S holds {PINFU_HAND}, ..., S ron 5s from W", "the hand is not complete"),
        ("S holds 123m456789p1399s, ..., S ron 2s from W", "the hand has no yaku"),
    ],
)
def test_win_without_value_gives_reason(tmp_path, script, reason):
    assert f"No value can be computed: {reason}" in run_cli("explain", save_named_game(tmp_path, script), "E1").stdout


def test_explain_json_matches_snapshot(tmp_path, snapshot):
    path = save_named_game(tmp_path, FURITEN_RON.replace("1000", "2000"))
    event = replay.explain(path).game.findings[0].evidence[0]
    output = json.loads(run_cli("explain", "game.jsonl", "--event", event, "--json").stdout)
    assert output["game"].pop("sha256") == hashlib.sha256(path.read_bytes()).hexdigest()
    # The output repeats these records, so the snapshot holds each once.
    assert output.pop("round") == output["game"]["rounds"][0]
    assert output.pop("steps") == [{"round": "E1", "moment": output["moment"]}]
    assert output == snapshot


@pytest.mark.parametrize("options", [[], ["--json"]], ids=["text", "json"])
@pytest.mark.parametrize(
    "other", ["clean/game-1.xml", "faulty/wrong-payment.xml", "clean/game-2.xml"], ids=["same", "claim", "other-game"]
)
def test_diff_output_matches_snapshot(monkeypatch, snapshot, other, options):
    monkeypatch.chdir(DEMO_DIRECTORY)
    assert run_cli("diff", "clean/game-1.xml", other, *options).stdout == snapshot
