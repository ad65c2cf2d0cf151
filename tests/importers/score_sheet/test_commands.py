"""Score sheets as sources of the commands."""

import shutil
import zipfile

import pytest

import replay
import replay.corpus
from tests.support.cli import run_cli
from tests.support.score_sheets import SHEET_DIRECTORY, format_csv, format_workbook, read_sample_rows

CLEAN_SHEET = SHEET_DIRECTORY / "table-3.csv"
FAULTY_SHEET = SHEET_DIRECTORY / "table-3-forgotten-honba.csv"
OTHER_TABLES = [
    [["Round", "Table", "Winner", "Points"], ["1", "3", "Aki", "48.2"]],
    [["名前", "和了", "放銃", "立直"], ["佐藤", "12", "5", "9"]],
]


def test_sheets_are_found_among_other_spreadsheets(tmp_path):
    directory = tmp_path / "logs"
    directory.mkdir()
    (directory / "table.xlsx").write_bytes(format_workbook(read_sample_rows()))
    shutil.copy(CLEAN_SHEET, directory / "table.csv")
    for index, rows in enumerate(OTHER_TABLES):
        (directory / f"other-{index}.xlsx").write_bytes(format_workbook(rows))
        (directory / f"other-{index}.csv").write_text(format_csv(rows), encoding="utf-8")
    with zipfile.ZipFile(tmp_path / "logs.zip", "w") as archive:
        for path in sorted(directory.iterdir()):
            archive.write(path, path.name)
    for source in (directory, tmp_path / "logs.zip"):
        entries = list(replay.entries(source))
        assert [(entry.source[-4:], replay.judge(entry.game).verdict) for entry in entries] == [
            (".csv", "clean"),
            ("xlsx", "clean"),
        ]
    assert replay.judge(replay.read_one(directory / "table.xlsx").game).verdict == "clean"


def test_sheet_in_legacy_encoding_is_reported_and_can_be_read(tmp_path):
    text = "和了者,放銃者,点数,佐藤,鈴木,高橋,田中\n鈴木,高橋,1000,25000,26000,24000,25000\n"
    (tmp_path / "sheet.csv").write_bytes(text.encode("cp932"))
    [entry] = replay.entries(tmp_path)
    assert "--encoding cp932" in str(entry.content)
    [game] = replay.read(tmp_path, encoding="cp932")
    assert game.header.names[0] == "佐藤"


def test_sheets_count_in_standings_once_each(tmp_path):
    logs, report = tmp_path / "logs", tmp_path / "audit.db"
    logs.mkdir()
    shutil.copy(CLEAN_SHEET, logs)
    (logs / "copy.xlsx").write_bytes(format_workbook(read_sample_rows()))
    (logs / "other.csv").write_text(CLEAN_SHEET.read_text().replace("Aki", "Eve"))
    assert run_cli("audit", logs, "--db", report).exit_code == 0
    output = run_cli("standings", report).stdout
    assert "2 games counted" in output
    assert "+34.2" in output


@pytest.mark.parametrize("path", sorted(SHEET_DIRECTORY.iterdir()), ids=lambda path: path.name)
def test_event_stream_is_lossless(path, tmp_path):
    replay.export(path, "events", tmp_path / "copy.jsonl")
    original, copy = replay.read_one(path).game, replay.read_one(tmp_path / "copy.jsonl").game
    assert copy.events == original.events
    assert replay.judge(copy).findings == replay.judge(original).findings


def test_commands_that_need_tiles_say_so(tmp_path):
    assert "no moves to compare" in run_cli("diff", CLEAN_SHEET, FAULTY_SHEET).stderr
    for format_name in ("mjai", "tenhou-json", "tenhou-xml"):
        [exported] = replay.export(CLEAN_SHEET, format_name, tmp_path / format_name)
        assert (exported.verdict, "has no tiles" in exported.error) == ("unsupported", True)
    assert replay.corpus.build(CLEAN_SHEET, tmp_path / "corpus.jsonl").games == {"unsupported": 1}
