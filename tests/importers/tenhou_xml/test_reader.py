"""Reading Tenhou XML, tested on write_edited_log copy_count of a demo game."""

import re
import sqlite3
from contextlib import closing

import pytest

import replay
from tests.support.event_snapshots import format_game_snapshot
from tests.support.games import DEMO_DIRECTORY

DEMO_XML = (DEMO_DIRECTORY / "clean" / "game-1.xml").read_text("utf-8")


def write_edited_log(tmp_path, old, new, name="game.xml"):
    assert old in DEMO_XML
    path = tmp_path / name
    path.write_text(DEMO_XML.replace(old, new, 1), "utf-8")
    return path


def audit_file(path):
    report = path.with_name("audit.db")
    replay.audit(path, report)
    with closing(sqlite3.connect(report)) as connection:
        (verdict,) = connection.execute("SELECT verdict FROM games").fetchone()
    return verdict, [finding.message for finding in replay.findings(report)]


@pytest.mark.parametrize("file_name", ["game-1.xml", "three-players.xml"])
def test_events_match_snapshot(file_name, snapshot):
    assert format_game_snapshot(replay.read_one(DEMO_DIRECTORY / "clean" / file_name).game) == snapshot


def test_name_may_be_partly_escaped(tmp_path):
    path = write_edited_log(tmp_path, '<UN n0="', '<UN n0="a&amp;b&lt;%26東&amp;#38;')
    assert replay.read_one(path).game.header.names[0].startswith("a&b<&東&#38;")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("copy_count", [1, 2])
def test_files_with_declarations_may_be_concatenated(tmp_path, encoding, copy_count):
    path = tmp_path / "joined.xml"
    path.write_bytes(f'<?xml version="1.0"?>\r\n{DEMO_XML}\r\n'.encode(encoding) * copy_count)
    assert [game.events for game in replay.read(path)] == [
        replay.read_one(write_edited_log(tmp_path, "", "")).game.events
    ] * copy_count


def test_empty_lines_may_precede_declaration(tmp_path):
    assert audit_file(write_edited_log(tmp_path, "<mjloggm", '\n\n<?xml version="1.0"?><mjloggm')) == ("clean", [])


@pytest.mark.parametrize(
    "replacement",
    [r"\g<0>\n", r"<\1 />", r"<\1></\1>", r"\g<0><!--<T1/>-->", r"\g<0><![CDATA[<D1/>]]>", r"\g<0><?note <T1/>?>"],
)
def test_markup_around_moves_does_not_change_events(tmp_path, replacement):
    path = tmp_path / "game.xml"
    path.write_text(re.sub(r"<([D-GT-W]\d+)/>", replacement, DEMO_XML), "utf-8")
    assert replay.read_one(path).game.events == replay.read_one(DEMO_DIRECTORY / "clean" / "game-1.xml").game.events


def test_syntax_error_after_moves_names_column_in_file(tmp_path):
    path = write_edited_log(tmp_path, "</mjloggm>", "<</mjloggm>")
    column = DEMO_XML.index("</mjloggm>") - DEMO_XML.rfind("\n", 0, DEMO_XML.index("</mjloggm>")) + 1
    assert f"column {column}" in audit_file(path)[1][0]


def test_repeated_deal_is_one_finding(tmp_path):
    deal = re.findall("<INIT [^>]*>", DEMO_XML)[1]
    result = replay.judge(replay.read_one(write_edited_log(tmp_path, deal, deal * 2)).game)
    assert [finding.code for finding in result.findings] == ["turn.no_ending"]


def test_repeated_attribute_is_warning(tmp_path):
    verdict, messages = audit_file(write_edited_log(tmp_path, '<TAIKYOKU oya="0"', '<TAIKYOKU oya="0" oya="0"'))
    assert verdict == "clean"
    assert "repeats an attribute" in messages[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<mjloggm", '<!DOCTYPE mjloggm [<!ENTITY name "x">]><mjloggm', "DOCTYPE"),
        ("<INIT ", "<NEW/><INIT ", "does not write: NEW"),
        ("<INIT ", "<_/><!--<T1/>--><INIT ", "does not write: _"),
        ("<INIT ", "<T1000/><INIT ", "does not write: T1000"),
        ("<INIT ", "<INIT/><INIT ", "lacks its attribute"),
        ("<INIT ", "<T136/><INIT ", "136 is not a tile"),
        (' hai0="', ' hai0="1x,', "not a list of numbers"),
        ("<INIT ", '<REACH who="0" step="3"/><INIT ', "step has the unknown value '3'"),
        ("<INIT ", '<BYE who="x"/><INIT ', "The tag BYE is invalid"),
        ("<INIT ", "<<INIT ", "XML is malformed"),
    ],
)
def test_malformed_log_error_names_cause(tmp_path, old, new, cause):
    verdict, messages = audit_file(write_edited_log(tmp_path, old, new))
    assert verdict == "unreadable"
    assert cause in messages[0]


@pytest.mark.parametrize(
    ("day", "preset", "rounding"),
    [("20120101", "tenhou-2010", "nearest"), ("20220301", "tenhou", None), ("20230101", "tenhou", "none")],
)
def test_log_id_date_selects_rules(tmp_path, day, preset, rounding):
    path = write_edited_log(tmp_path, "", "", f"{day}00gm-00a9-0000-00000000.xml")
    rules = replay.judge(replay.read_one(path).game).rules
    assert rules.name == preset
    assert (None if "final_rounding" in dict(rules.unknown) else rules.final_rounding) == rounding
