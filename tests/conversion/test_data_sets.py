"""Selecting games, compressing them and listing them in a manifest."""

import gzip
import hashlib
import json
import os
from pathlib import Path

import pytest

import replay
from tests.support.archives import make_tar, write_files
from tests.support.cli import run_cli
from tests.support.event_streams import FIXTURES
from tests.support.games import DEMO_DIRECTORY, make_typed_game, make_typed_games

GAMES = [(DEMO_DIRECTORY / "clean" / f"game-{number}.xml").read_bytes() for number in (1, 2)]
THREE_PLAYER_LOG = FIXTURES / "mjai" / "three-players.mjson"
LOGS = {
    "a.xml": GAMES[0],
    "b-copy.xml": GAMES[0],
    "c-faulty.jsonl": make_typed_game(paid=3900),
    "d-three.mjson": THREE_PLAYER_LOG.read_bytes(),
    "e-damaged.xml": b"Secret junk",
    "f.jsonl": make_typed_game("Secret"),
}
SELECTION = ["--verdict", "clean", "--unique", "--players", "4", "--gzip"]


def run_export(*arguments, output="out/"):
    return run_cli("export", *arguments, "--to", "mjai", "-o", output)


def read_directory(directory="out"):
    return {path.name: path.read_bytes() for path in sorted(Path(directory).iterdir())}


def read_manifest(path="out/manifest.ndjson"):
    return [json.loads(line) for line in Path(path).read_text().splitlines()[1:]]


@pytest.mark.parametrize("from_report", [False, True])
def test_selection_writes_clean_distinct_four_player_games(from_report):
    write_files(".", {"logs.tar.xz": make_tar(LOGS, "xz")})
    if from_report:
        replay.audit("logs.tar.xz", "audit.db")
    result = run_export(*(["--db", "audit.db"] if from_report else ["logs.tar.xz"]), *SELECTION)
    files = read_directory()
    assert (result.exit_code, list(files)) == (0, ["a.json.gz", "f.json.gz", "manifest.ndjson"])
    assert gzip.decompress(files["a.json.gz"]) == run_export("logs.tar.xz!a.xml", output="-").stdout_bytes
    rows = read_manifest()
    assert [(row["source"].rpartition("!")[2], row["status"], row["verdict"], row.get("reason")) for row in rows] == [
        ("a.xml", "written", "clean", None),
        ("b-copy.xml", "skipped", "clean", "duplicate"),
        ("c-faulty.jsonl", "skipped", "mismatch", "verdict"),
        ("d-three.mjson", "skipped", "clean", "players"),
        ("e-damaged.xml", "skipped", "unreadable", "verdict"),
        ("f.jsonl", "written", "clean", None),
    ]
    assert (rows[0]["file"], rows[1]["duplicate_of"]) == ("a.json.gz", "a.json.gz")
    assert rows[0]["sha256"] == hashlib.sha256(files["a.json.gz"]).hexdigest()
    assert "Skipped 2 games with another verdict." in result.stderr


def test_output_does_not_depend_on_jobs():
    write_files("logs", make_typed_games(150))
    for jobs in (1, 2):
        assert run_export("logs", "--verdict", "clean", "--anonymize", "-j", jobs, output=f"{jobs}/").exit_code == 0
    assert (read_directory("1"), len(read_directory("1"))) == (read_directory("2"), 129)


@pytest.mark.parametrize("padding", [0, 33 << 20])
def test_audit_skips_manifest(padding):
    run_export(write_files("logs", LOGS), *SELECTION)
    with open("out/manifest.ndjson", "ab") as manifest:
        manifest.write(b"\n" * padding)
    audit = replay.audit("out", "audit.db")
    assert ([game.verdict for game in audit.games()], len(audit.skipped)) == (["clean", "clean"], 1)


def test_anonymized_manifest_names_no_source_or_player():
    write_files("Secret", LOGS)
    run_export("Secret/f.jsonl", "--gzip")
    assert run_export("Secret", "--unique", "--gzip", "--anonymize").exit_code == 3
    rows = read_manifest()
    assert [row["status"] for row in rows] == [
        "written",
        "skipped",
        "written",
        "written",
        "error",
        "skipped",
        "earlier",
    ]
    text = Path("out/manifest.ndjson").read_text()
    assert [name for name in ("Secret", "damaged", ".xml", "f.json") if name in text] == []


@pytest.mark.parametrize("options", [[], ["--anonymize"]])
def test_repeated_unique_export_keeps_one_file_in_any_order(options):
    write_files(".", {"a.xml": GAMES[0], "c.xml": GAMES[1]})
    replay.export("a.xml", "tenhou-json", "b.json")
    for sources in (["a.xml", "b.json", "c.xml"], ["c.xml", "b.json", "a.xml"]):
        assert run_export(*sources, *SELECTION, *options).exit_code == 0
        assert len(read_directory()) == 3


def test_earlier_export_outside_selection_is_kept_and_reported():
    run_export(write_files("logs", LOGS), "--gzip")
    result = run_export("logs", *SELECTION)
    assert "also holds 3 files from earlier exports" in result.stderr
    earlier_files = [row["file"] for row in read_manifest() if row["status"] == "earlier"]
    assert earlier_files == ["b-copy.json.gz", "c-faulty.json.gz", "d-three.json.gz"]


def test_foreign_manifest_is_replaced_only_with_force():
    write_files(".", {"a": make_typed_game(), "out/manifest.ndjson": b"mine"})
    assert (run_export("a", "--gzip").exit_code, read_directory()) == (2, {"manifest.ndjson": b"mine"})
    assert (run_export("a", "--gzip", "--force").exit_code, len(read_manifest())) == (0, 1)


def test_manifest_can_list_single_file():
    run_export(write_files("logs", LOGS), "--verdict", "Mismatch", "--manifest", "list.txt", output="all.mjson")
    assert [row["file"] for row in read_manifest("list.txt") if row["status"] == "written"] == ["all.mjson"]


def test_report_supplies_rules_and_selects_games_within_file():
    write_files(".", {"all.jsonl": make_typed_game(paid=3900) + make_typed_game("Ben", paid=2000)})
    Path("club.toml").write_text('extends = "tenhou"\nlength = "one_round"\nextension = "none"\nhonba_value = 1500\n')
    replay.audit("all.jsonl", "audit.db", rules="club.toml")
    skipped, written = replay.export([], "events", "out/", db="audit.db", verdict="clean")
    assert (skipped.skip_reason, skipped.path, Path(written.source).name) == ("verdict", "", "all.jsonl#2")
    assert replay.judge(written.path).rules.honba_value == 1500


def test_log_that_differs_from_report_is_not_written():
    replay.audit(write_files("logs", {name: make_typed_game(name) for name in "abc"}), "audit.db")
    write_files("logs", {"a": make_typed_game("Changed"), "d": make_typed_game("New")})
    os.remove("logs/b")
    result = run_export("--db", "audit.db", "--verdict", "clean")
    assert (result.exit_code, list(read_directory())) == (3, ["c.mjson", "manifest.ndjson"])
    assert "has changed since it was audited" in result.stderr
    assert "can no longer be read" in result.stderr
    assert "not in the report" in run_export("logs/d", "--db", "audit.db").stderr


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["a", "--verdict", "good"], "Choose from"),
        (["a", "--players", "2"], "3 or 4"),
        (["a", "--dialect", "akochan"], "riichienv"),
        (["a", "--key-file", "a"], "only with --anonymize"),
        (["a", "--manifest", "out/a.mjson"], "games may be written there"),
        (["a", "--manifest", "a", "--force"], "source"),
        (["--db", "absent.db"], "absent.db"),
        ([], "No log was named"),
    ],
)
def test_invalid_arguments_write_nothing(arguments, expected):
    write_files(".", {"a": make_typed_game()})
    result = run_export(*arguments)
    assert (result.exit_code, expected in result.stderr, os.listdir()) == (2, True, ["a"])


def test_export_accepts_path_entry_and_game():
    write_files(".", {name: make_typed_game(name) for name in "abc"})
    exports = replay.export([Path("a"), replay.read_one("b"), replay.read_one("c").game], "mjai", "out")
    assert [(game.source, Path(game.path).stem) for game in exports] == [("a", "a"), ("b", "b"), ("", "game")]
    replay.export(replay.read_one("a").game, "mjai", "out")
    assert sorted(game.header.names[1] for game in replay.read("out")) == ["a", "a", "b", "c"]


def test_source_of_entry_is_never_replaced():
    write_files(".", {"a": make_typed_game()})
    with pytest.raises(replay.SourceError):
        replay.export(replay.read_one("a"), "mjai", "a", force=True)


@pytest.mark.parametrize("value", [None, 5, b"a", {"type": "game"}, [5]])
def test_export_rejects_other_types(value):
    with pytest.raises(TypeError, match="a path, an Entry or a Game"):
        replay.export(value, "mjai", "out/")
