"""The sentence and the rule of each finding code, in each language."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import replay
from replay import corpus
from replay.conversion.exporter import convert_game
from replay.corpus.excerpt_replay import audit_excerpt
from replay.corpus.input_codec import decode_events, decode_rules
from replay.model.events import Button, Draw
from replay.model.finding_codes import Family, FindingCode
from replay.model.findings import describe_rule
from replay.model.messages import Message
from replay.model.platform_claims import PaymentDetails, Restated, Waits
from replay.model.tiles import parse_tile, parse_tiles
from replay.scenarios import library, scenario
from replay.selfplay import play_game
from replay.text.languages import Language, use_language
from tests.support.archives import write_files
from tests.support.event_streams import parse_lines, read_game
from tests.support.games import DEMO_DIRECTORY
from tests.support.languages import find_english_phrases

FIXTURES = DEMO_DIRECTORY.parent
TENPAI = "S holds 123m456789p2399s"


def judge_with_claims(statements, *claims):
    setup = scenario(statements)
    game = setup.game()
    return replay.judge(replace(game, events=[*game.events, *claims]), setup.rules).findings


def generate_engine_findings():
    for case in library():
        yield from case.judge().findings if case.errors or case.warnings else ()
    subject = Message("importers.riichi_city:subject.chi_tiles")
    for family in Family:
        yield from judge_with_claims(TENPAI, Restated(family, subject, "1m", "2m"))
    for case in corpus.cases(kinds="illegal", situations="bookkeeping"):
        events = decode_events(case.input["events"] + case.input["move"])
        yield from audit_excerpt(events, decode_rules(case.rules), case.input.get("seed", "")).collector.findings
    yield from judge_with_claims(f"{TENPAI}, E discards 1z", Waits(1, tuple(parse_tiles("14s")), unseen=(0, 0)))
    yield from judge_with_claims(f"{TENPAI}, S ron 1s from W, pay S+1000 W-1000", PaymentDetails(liable=(3,)))
    yield from judge_with_claims(f"{TENPAI}, E discards 1s", Button(1, "ron"), Draw(1, parse_tile("1z")))
    yield from replay.judge(play_game(1, "majsoul", walls="committed"), wall_hashes="0" * 32).findings
    yield from replay.judge(next(FIXTURES.glob("league/**/R2-T2.xml")), "tenhou").findings
    log = parse_lines(convert_game(play_game(1, "ema-2025", walls="hidden"), "mjai")[0].data)
    yield from replay.judge(read_game([{"type": "start_game"}, *log[1:]])).findings


def write_defective_logs(directory):
    xml = (DEMO_DIRECTORY / "clean" / "game-1.xml").read_bytes()
    sheet = (FIXTURES / "score-sheets" / "table-3.csv").read_bytes()
    files = {
        "empty.xml": b"",
        "truncated.xml": xml[:3000],
        "large.xml": xml.replace(b"<INIT", b"<T0/>" * 100_001 + b"<INIT", 1),
        "parlour.xml": xml.replace(b'<GO type="', b'<GO type="2217" old="'),
        "seed.xml": xml.replace(b"mt19937ar-sha512", b"unknown"),
        "sheet.csv": sheet.replace(b"3,30,3900", b"3,20,3900"),
    }
    return write_files(directory, files)


@pytest.fixture(scope="module")
def engine_findings():
    findings = {}
    for finding in generate_engine_findings():
        findings.setdefault(finding.code, finding)
    return findings


@pytest.mark.parametrize("language", Language)
def test_every_code_matches_snapshot(language, engine_findings, snapshot, monkeypatch):
    replay.audit(
        write_defective_logs(
            Path("logs"),
        )
    )
    with monkeypatch.context() as patch:
        patch.setattr("replay.batch.audit_task.judge", lambda *_, **__: 1 / 0)
        replay.audit(DEMO_DIRECTORY / "clean" / "game-1.xml")
    with use_language(language):
        sentences = {finding.code: finding.message for finding in replay.findings()}
        sentences |= {code: finding.message for code, finding in engine_findings.items()}
        assert set(FindingCode) - sentences.keys() == set()
        sentences["input.failed"] = re.sub(r"[0-9]+", "N", sentences["input.failed"])  # a line of the source
        lines = [f"{code}\n  {describe_rule(code)}\n  {sentences[code]}" for code in FindingCode]
    assert "\n".join(lines) == snapshot
    if language is not Language.ENGLISH:
        assert [line for line in lines if find_english_phrases(line) and "ZeroDivisionError" not in line] == []
