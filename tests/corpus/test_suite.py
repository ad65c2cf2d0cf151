"""The bundled suite."""

import json
from dataclasses import replace
from importlib.resources import files
from itertools import product
from pathlib import Path

import jsonschema
import pytest

from replay import corpus
from replay.corpus.excerpt_replay import audit_excerpt, list_errors
from replay.corpus.generation.bundled_suite import CODES_WITHOUT_CASE, generate_suite
from replay.corpus.input_codec import decode_events, decode_rules
from replay.corpus.serialization import serialize_cases
from replay.model.finding_codes import FindingCode
from replay.model.situations import SITUATIONS
from replay.rulesets import get_option_definitions
from replay.scoring.yaku import YAKU_RULES, YAKUMAN_RULES
from tests.support.cli import run_cli


def test_bundled_file_is_current(suite):
    is_current = serialize_cases(generate_suite()) == serialize_cases(replace(case, depends_on=[]) for case in suite)
    assert is_current, "run `python -m replay.corpus.suite`"


def test_bundled_file_is_under_2_mb():
    assert corpus.SUITE.stat().st_size < 2_000_000


def test_suite_covers_every_situation(suite):
    legal_situations = {name for case in suite if case.expected.get("legal", True) for name in case.situations}
    assert set(SITUATIONS) - legal_situations == {"offer.disputed"}  # It occurs only with an error.
    assert any("offer.disputed" in case.situations for case in suite)


@pytest.mark.parametrize("preset", ["tenhou", "majsoul", "tenhou-3p", "m-league", "wrc-2025", "ema-2025"])
def test_common_ruleset_has_every_payment_and_yaku(preset):
    wins = [case for case in corpus.cases(kinds="hand", rules=preset) if case.expected["yaku"]]
    cells = {
        (case.input["seat_wind"] == "east", case.input["tsumo"], case.expected["han"], case.expected.get("fu"))
        for case in wins
    }
    assert cells >= set(product([False, True], [False, True], range(1, 5), range(30, 110, 10)))
    assert {cell[:3] for cell in cells if cell[3]} >= set(product([False, True], [False, True], range(1, 15)))
    missing_yaku = {rule.yaku for rule in YAKU_RULES + YAKUMAN_RULES} - {
        name for case in wins for name in case.expected["yaku"]
    }
    assert missing_yaku <= ({"renhou", "seat_wind_north", "sanshoku"} if preset == "tenhou-3p" else {"renhou"})


def test_furiten_and_kuikae_hold_without_red_fives():
    cases = corpus.cases(kinds="decision", situations="furiten,call.kuikae", rules="ema-2025")
    assert {case.expected.get("furiten_kind") for case in cases} == {None, "discard", "temporary", "riichi"}
    melds = [case.input["events"][-1].get("meld", {}) for case in cases]
    assert len({(meld["called"], *meld["tiles"]) for meld in melds if meld.get("type") == "chi"}) == 3 * 7 * 3


def test_draw_states_tenpai_where_players_declare_it():
    cases = [case for case in corpus.cases(kinds="round", rules="m-league") if "tenpai" in case.expected]
    assert len(cases) > 50
    assert all(any("tenpai" in event for event in case.input["events"]) for case in cases)


def test_suite_covers_every_code_except_documented_ones(suite):
    assert set(FindingCode) - {case.expected.get("code") for case in suite} == set(CODES_WITHOUT_CASE)
    manual = (Path(__file__).parents[2] / "docs" / "corpus.md").read_text("utf-8")
    assert [code for code in CODES_WITHOUT_CASE if f"`{code}`" not in manual] == []


def test_suite_command_prints_valid_json_lines(suite):
    header, *lines = map(json.loads, run_cli("corpus", "suite").output.splitlines())
    rules = {line["id"]: line["options"] for line in lines if line["type"] == "rules"}
    cases = [line for line in lines if line["type"] == "case"]
    assert header == {"type": "corpus", "version": 1, "cases": len({case["id"] for case in cases})}
    assert all(case["origin"] and rules[case["rules"]].keys() == get_option_definitions().keys() for case in cases)
    schema = json.loads((files("replay.schema") / "events.schema.json").read_text("utf-8"))
    events = [event for case in cases for part in ("events", "move") for event in case["input"].get(part, ())]
    for event in {(event["type"], *event): event for event in events}.values():
        jsonschema.Draft202012Validator(schema).validate(event)


def test_round_case_input_contains_no_answer(suite):
    events = [event for case in suite if case.kind == "round" for event in case.input["events"][1:]]
    assert {name for event in events if event["type"] == "win" for name in event} == {"type", "seat", "source", "ura"}
    assert "payment" not in {event["type"] for event in events}


def test_every_meld_lists_all_its_tiles(suite):
    events = [event for case in suite for part in ("events", "move") for event in case.input.get(part, ())]
    melds = [meld for event in events for meld in [*event.get("melds", ()), *filter(None, [event.get("meld")])]]
    melds += [meld for case in suite for meld in case.input.get("melds", ())]
    sizes = {(meld["type"], len(meld["tiles"])) for meld in melds}
    assert sizes == {("chi", 3), ("pon", 3), ("open_kan", 4), ("added_kan", 4), ("closed_kan", 4), ("north", 1)}


def test_events_before_a_move_are_legal(suite):
    for case in suite:
        if case.kind == "illegal":
            events, seed = decode_events(case.input["events"]), case.input.get("seed", "")
            assert list_errors(audit_excerpt(events, decode_rules(case.rules), seed)) == [], case.id
            # The engine judges an indicator only at the following move.
            if case.expected.get("code") in ("dora.early", "dora.extra"):
                assert case.input["move"][0]["type"] == "indicator", case.id
