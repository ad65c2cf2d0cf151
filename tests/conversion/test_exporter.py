"""Exporting games to each format."""

import dataclasses
import gzip
import os
import subprocess
import sys
import zipfile

import pytest

import replay
from importers.events.writer import write
from replay.conversion.exporter import ExportError
from replay.model.events import Chombo, Deal, Indicator
from replay.model.messages import Message
from replay.selfplay import play_game
from replay.sources.format_registry import EXPORT_FORMATS
from tests.support.archives import write_files
from tests.support.cli import run_cli
from tests.support.event_streams import FIXTURES, list_error_codes, parse_lines, read_game
from tests.support.games import make_typed_game, read_demo_xml

FOUR_PLAYER_LOG = FIXTURES / "mjai" / "four-players.mjson"
THREE_PLAYER_LOG = FIXTURES / "mjai" / "three-players.mjson"
TYPED_LOG = FIXTURES / "events" / "typed-hand.jsonl"
with_each_format = pytest.mark.parametrize("to", EXPORT_FORMATS)


def run_export(*arguments):
    return run_cli("export", *arguments)


def audit_file(path, rules=None):
    return replay.judge(replay.read_one(path).game, rules)


def summarize_result(result):
    return result.verdict, [(round_result.outcome, round_result.deltas) for round_result in result.rounds]


def play_east_game(seed, rules="tenhou", **options):
    return play_game(seed, dataclasses.replace(replay.load_rules(rules), length="east"), **options)


def save_game(game, path):
    path.write_bytes(write(game).data)
    return path


@with_each_format
@pytest.mark.parametrize("source", [FOUR_PLAYER_LOG, THREE_PLAYER_LOG, TYPED_LOG], ids=lambda path: path.stem)
def test_copy_has_same_audit_result(source, to, tmp_path):
    assert run_export(source, "--to", to, "-o", tmp_path / "copy").exit_code == 0
    assert summarize_result(audit_file(tmp_path / "copy")) == summarize_result(audit_file(source))


@with_each_format
def test_wrong_payment_survives_export(to, tmp_path):
    log = parse_lines(FOUR_PLAYER_LOG.read_bytes())
    last = [line for line in log if line["type"] == "hora"][-1]
    last.update(deltas=[0, 0, -8000, 9000], scores=[25500, 21100, 15600, 37800])
    log[-1]["scores"] = last["scores"]
    (exported,) = replay.export(save_game(read_game(log), tmp_path / "log"), to, tmp_path / "copy")
    assert (exported.verdict, list_error_codes(audit_file(tmp_path / "copy"))) == ("mismatch", ["settlement.payment"])


def test_indicator_timing_is_restored_from_untimed_format(tmp_path):
    replay.export(FOUR_PLAYER_LOG, "tenhou-json", tmp_path / "untimed")
    replay.export(tmp_path / "untimed", "mjai", tmp_path / "copy")
    types = [[line["type"] for line in parse_lines(path.read_bytes())] for path in (FOUR_PLAYER_LOG, tmp_path / "copy")]
    assert types[0] == types[1]


def test_mjai_has_fields_that_mortal_reads(tmp_path):
    replay.export(TYPED_LOG, "mjai", tmp_path / "copy.json.gz")
    log = parse_lines(gzip.decompress((tmp_path / "copy.json.gz").read_bytes()))
    assert (log[1]["honba"], log[1]["kyotaku"], log[1]["scores"]) == (0, 0, [25000] * 4)
    assert {"type": "pon", "actor": 2, "target": 0, "pai": "C", "consumed": ["C", "C"]} in log
    assert [line["type"] for line in log[-7:]] == "reach dahai reach_accepted tsumo dahai hora end_kyoku".split()  # noqa: SIM905
    assert (log[-3]["tsumogiri"], log[-2]["deltas"], log[-2]["ura_markers"]) == (True, [0, 9000, -8000, 0], ["E"])


@pytest.mark.parametrize("to", ["events", "mjai"])
def test_explicit_rules_are_stored_in_copy(to, tmp_path):
    (tmp_path / "club.toml").write_text('extends = "tenhou"\nhonba_value = 1500\nnoten_total = 6000\n')
    source = save_game(play_east_game(16, tmp_path / "club.toml"), tmp_path / "log")
    replay.export(source, to, tmp_path / "copy", rules=tmp_path / "club.toml", anonymize=True)
    result = audit_file(tmp_path / "copy")
    assert (result.verdict, result.rules.honba_value) == ("clean", 1500)
    assert b"club" not in (tmp_path / "copy").read_bytes()


@with_each_format
@pytest.mark.parametrize("walls", ["seed", "committed"])
def test_anonymized_copy_has_no_identifying_data(to, walls, tmp_path):
    game = play_east_game(1, names=("Secreta", "Secretb", "Secretc", "Secretd"), walls=walls)
    log_id = "2024030512gm-00e1-7654-0123abcd"
    game.header = dataclasses.replace(game.header, log_id=log_id, date="2024-03-05", title="Secret Cup")
    game.defects.append(Message("common:verbatim", text="Secreta's name is damaged."))
    wall = next(event.wall for event in game.events if isinstance(event, Deal))
    source = save_game(game, tmp_path / f"{log_id}.jsonl")
    assert run_export(source, "--to", to, "-o", f"{tmp_path}/out/", "--anonymize").exit_code == 0
    (copy,) = (tmp_path / "out").iterdir()
    text = copy.name + copy.read_text("utf-8")
    secrets = ["Secret", "%53%65%63", "2024", "0123abcd", "7654"]
    secrets += [wall.sha256, wall.text[:20]] if wall else [game.header.seed[-30:]]
    assert [secret for secret in secrets if secret in text] == []
    assert (audit_file(copy).verdict, next(replay.read(copy)).header.names[0]) == ("clean", "Player 1")


def test_losses_are_reported(tmp_path):
    result = run_export(save_game(play_east_game(1), tmp_path / "log"), "--to", "mjai", "-o", tmp_path / "copy")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Left out: the wall's seed." in result.stderr


def test_summary_matches_snapshot(snapshot):
    write_files("logs", {"a.xml": read_demo_xml(), "b": make_typed_game(paid=3900), "c": b"junk"})
    results = [run_export(source, "--to", "mjai", "-o", "out/") for source in ("logs/a.xml", "logs")]
    assert [(result.exit_code, result.stderr.replace(os.sep, "/")) for result in results] == snapshot


def test_lost_finding_is_reported(tmp_path):
    game = play_east_game(1, walls="committed")
    game.events[0].wall.sha256 = "0" * 64
    (exported,) = replay.export(save_game(game, tmp_path / "log"), "mjai", tmp_path / "copy")
    assert [loss for loss in exported.losses if loss.startswith("the evidence for the finding wall.")]


@pytest.mark.parametrize("to", ["mjai", "tenhou-json", "tenhou-xml"])
def test_ruling_is_rejected_and_output_is_unchanged(to, tmp_path):
    game = read_game(TYPED_LOG.read_bytes())
    game.events[-2:] = [Chombo(3)]
    (tmp_path / "copy").write_text("kept")
    result = run_export(save_game(game, tmp_path / "log"), "--to", to, "-o", tmp_path / "copy")
    assert (result.exit_code, (tmp_path / "copy").read_text()) == (3, "kept")
    assert "cannot express a referee's ruling" in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy", "log"]


def test_export_continues_after_unreadable_log(tmp_path):
    with zipfile.ZipFile(tmp_path / "logs.zip", "w") as archive:
        archive.writestr("a/game.mjson", FOUR_PLAYER_LOG.read_bytes())
        archive.writestr("b/damaged.mjson", "no log")
        archive.writestr("../../game.mjson", THREE_PLAYER_LOG.read_bytes())
    for _ in range(2):
        result = run_export(tmp_path / "logs.zip", "--to", "events", "-o", tmp_path / "out")
        assert (result.exit_code, "damaged.mjson" in result.stderr, "Wrote 2 games" in result.stderr) == (3, True, True)
        assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["game-2.jsonl", "game.jsonl"]


@pytest.mark.parametrize("to", ["events", "mjai", "tenhou-json"])
def test_several_games_can_share_file(to, tmp_path):
    replay.export([FOUR_PLAYER_LOG, THREE_PLAYER_LOG], to, tmp_path / "all.gz")
    assert [replay.judge(game).verdict for game in replay.read(tmp_path / "all.gz")] == ["clean", "clean"]


def test_several_games_cannot_share_xml_file(tmp_path):
    with pytest.raises(ExportError, match="name a directory"):
        replay.export([FOUR_PLAYER_LOG, THREE_PLAYER_LOG], "tenhou-xml", tmp_path / "all.xml")


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("logs/a.json", "logs/a.json"),
        ("logs/a.json#1", "logs/../logs/a.json"),
        ("logs", "same.json"),
        ("logs", "logs/x/"),
    ],
)
def test_source_is_never_overwritten(source, output, tmp_path):
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs" / "a.json").write_bytes(FOUR_PLAYER_LOG.read_bytes())
    os.link(tmp_path / "logs" / "a.json", tmp_path / "same.json")
    result = run_export(f"{tmp_path}/{source}", "--to", "events", "-o", f"{tmp_path}/{output}")
    assert (result.exit_code, "source" in result.stderr) == (2, True)
    assert [path.read_bytes() for path in (tmp_path / "logs").iterdir()] == [FOUR_PLAYER_LOG.read_bytes()]


def test_source_in_output_directory_keeps_its_name(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(TYPED_LOG.read_bytes())
    (exported,) = replay.export(tmp_path / "a.jsonl", "events", tmp_path)
    assert (exported.path, (tmp_path / "a.jsonl").read_bytes()) == (str(tmp_path / "a-2.jsonl"), TYPED_LOG.read_bytes())


def test_unknown_format_is_usage_error(tmp_path):
    result = run_export(FOUR_PLAYER_LOG, "--to", "csv", "-o", tmp_path / "copy")
    assert (result.exit_code, "tenhou-xml" in result.stderr) == (2, True)


def test_export_reads_standard_input_and_writes_standard_output():
    command = [sys.executable, "-m", "replay", "export", "-", "--to", "events"]
    copy = subprocess.run(command, input=FOUR_PLAYER_LOG.read_bytes(), capture_output=True, check=True).stdout
    assert sum(isinstance(event, Indicator) for event in read_game(copy).events) == FOUR_PLAYER_LOG.read_text().count(
        '"type":"dora"'
    )


@with_each_format
def test_real_games_keep_their_verdicts(corpus, to, tmp_path):
    steps_by_directory = {"tenhou-xml/rare": 19, "tenhou-json/tenhou": 29, "mjai/tenhou": 19, "majsoul": 9}
    sources = [
        path
        for directory, step in steps_by_directory.items()
        for path in sorted((corpus / directory).iterdir())[::step]
    ]
    for exported in replay.export(sources, to, tmp_path):
        assert exported.error == "", exported.source
        rules = audit_file(exported.source).rules if any("--rules" in loss for loss in exported.losses) else None
        assert audit_file(exported.path, rules).verdict == exported.verdict != "mismatch", exported.source


@pytest.mark.parametrize(
    ("to", "old", "new"), [("events", b'"points":', b'"points":1'), ("tenhou-xml", b' sc="', b' sc="1')]
)
def test_copy_that_differs_from_original_is_audited(to, old, new, monkeypatch):
    writer = EXPORT_FORMATS[to].load_exporter()
    write_correctly = writer.write

    def write_with_bug(*arguments):
        output = write_correctly(*arguments)
        output.data = output.data.replace(old, new, 1)
        return output

    write_files(".", {"log": read_demo_xml()})
    replay.export("log", to, "original")
    monkeypatch.setattr(writer, "write", write_with_bug)
    (exported,) = replay.export("original", to, "copy")
    assert (exported.path, "cannot express this game" in exported.error) == ("", True)
