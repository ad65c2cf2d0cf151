"""Testing an engine that has one ruleset: option dependence, --rules, exclusion, known failures and self-play."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from replay import corpus, load_rules
from replay.analysis.option_relevance import list_alternative_values
from replay.corpus.input_codec import decode_rules
from replay.corpus.option_dependence import CaseProbe, find_dependencies
from replay.rulesets.serialization import list_option_values
from tests.support.cli import run_cli

# It ignores the request's rules. With the argument "bug", it gives 30 fu to seven pairs.
TENHOU_ENGINE = """
import json, sys
from replay import corpus, load_rules
from replay.rulesets.serialization import list_option_values
rules = list_option_values(load_rules("tenhou"))
for line in sys.stdin:
    request = json.loads(line)
    answer = corpus.answer(request | {"rules": rules})
    if "bug" in sys.argv and answer.get("fu") == 25:
        answer["fu"] = 30
    if "skip" in sys.argv and request["input"]["tsumo"]:
        answer = {"skip": "no tsumo"}
    print(json.dumps({"id": request["id"], **answer}), flush=True)
"""


def run_tenhou_engine(*options, mode="correct"):
    selection = ["--rules", "tenhou", "--situation", "yaku.chiitoitsu,yaku.pinfu", "--kind", "hand"]
    return run_cli("corpus", "run", *selection, *options, "--", sys.executable, "-c", TENHOU_ENGINE, mode)


def test_stored_dependencies_equal_those_of_changing_each_option_alone(suite):
    for case in Random(0).sample(suite, 30):
        rules, probe = decode_rules(case.rules), CaseProbe(case)
        assert case.depends_on == find_dependencies(case), "run `python -m replay.corpus.suite`"
        for option in case.rules.keys() - set(case.depends_on):
            for value in list_alternative_values(option, rules):
                assert probe.is_valid_under(replace(rules, **{option: value})), (case.id, option, value)


def test_open_tanyao_depends_on_kuitan_but_not_on_pao():
    cases = [case for case in corpus.cases(kinds="hand", situations="yaku.tanyao") if case.expected["han"] < 13]
    open_cases = [case for case in cases if any(meld["type"] == "chi" for meld in case.input["melds"])]
    assert open_cases
    assert all("kuitan" in case.depends_on and "pao_honba" not in case.depends_on for case in open_cases)


def test_rules_select_most_cases_and_replace_their_options(suite):
    cases = corpus.cases(rules="tenhou")
    assert len(cases) > len(suite) / 3
    assert {case.kind for case in cases} == set(corpus.CaseKind)
    assert all(case.rules == list_option_values(load_rules("tenhou")) for case in cases)
    assert len({json.dumps([case.kind, case.input]) for case in cases}) == len(cases)
    for case in cases[::10]:
        case.check(corpus.answer(case.request))


def test_hand_with_red_five_does_not_hold_without_red_tiles():
    hands = [case.input for case in corpus.cases(kinds="hand", rules="ema-2016")]
    assert hands and not any(tile.startswith("0") for hand in hands for tile in [*hand["concealed"], hand["tile"]])


def test_bookkeeping_is_excluded_as_a_group(suite):
    cases = corpus.cases(exclude="bookkeeping")
    codes = {case.expected.get("code") for case in cases}
    assert {"furiten.discard", "call.kuikae", "riichi.not_tenpai", "win.no_yaku"} <= codes
    assert not {"score.fu", "flow.honba", "wall.draw", "dora.late", "furiten.flag_wrong"} & codes
    assert len(cases) + len(corpus.cases(situations="bookkeeping")) == len(suite)


def test_report_opens_with_likely_cause():
    result = run_tenhou_engine(mode="bug")
    assert result.exit_code == 1
    first_line, second_line, *_ = result.stdout.splitlines()
    assert "Wrong fu in hand cases with" in first_line and ("chiitoitsu" in first_line or "pairs" in first_line)
    assert second_line == ""


def test_json_has_skip_reasons():
    report = json.loads(run_tenhou_engine("--json", mode="skip").stdout)
    assert report["skip_reasons"] == {"no tsumo": report["skipped"]} and report["failed"] == 0


def test_only_new_failures_fail_the_run():
    known_path = Path("known.txt")
    known_path.write_text("# Ours\r\nhand-0  # gone", "utf-16")
    assert run_tenhou_engine("--known-failures", known_path, "--accept-failures", mode="bug").exit_code == 1
    assert known_path.read_text("utf-16").startswith("# Ours\nhand-0  # gone\n# Wrong fu")

    assert run_tenhou_engine("--known-failures", known_path, "--junit", "out.xml", mode="bug").exit_code == 0
    assert "<failure" not in Path("out.xml").read_text("utf-8")
    assert "now pass" in run_tenhou_engine("--known-failures", known_path).stdout

    *kept_lines, removed_id = known_path.read_text("utf-16").splitlines()
    known_path.write_text("\n".join(kept_lines).upper(), "utf-8-sig")
    result = run_tenhou_engine("--known-failures", known_path, "--json", mode="bug")
    assert result.exit_code == 1
    assert [cause["ids"] for cause in json.loads(result.stdout)["causes"]] == [[removed_id]]


def test_other_file_is_not_taken_for_known_failures():
    Path("notes.txt").write_text("Buy new tiles.\n")
    result = run_tenhou_engine("--known-failures", "notes.txt", "--accept-failures", mode="bug")
    assert result.exit_code == 2 and "line 1" in result.stderr
    assert Path("notes.txt").read_text() == "Buy new tiles.\n"


def test_selfplay_builds_requested_number_of_cases_from_seed():
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        result = run_cli(
            "corpus", "build", "--selfplay", 20, "--seed", seed, "--rules", "majsoul-3p", "-o", f"{name}.gz"
        )
        assert result.exit_code == 0 and result.stdout.startswith("Wrote 20 cases")
    assert Path("a.gz").read_bytes() == Path("b.gz").read_bytes() != Path("c.gz").read_bytes()
    cases = corpus.cases("a.gz")
    assert len(cases) == 20 and len({case.kind for case in cases}) > 2
    for case in cases:
        assert case.ruleset == "majsoul-3p" and "players" in case.depends_on
        case.check(corpus.answer(case.request))


@pytest.mark.parametrize("arguments", [[], ["game.xml", "--selfplay", 1]])
def test_build_needs_either_logs_or_selfplay(arguments):
    result = run_cli("corpus", "build", *arguments)
    assert result.exit_code == 2 and "--selfplay" in result.stderr
