import pytest

from replay.analysis.game_audit import judge
from replay.model.finding_codes import PLATFORM_CLAIM_CODES, FindingCode
from replay.model.situations import SITUATIONS
from replay.scenarios import library
from tests.support.scenarios import (
    collect_situations,
    get_scenario_game,
    group_scenario_variants,
    list_codes,
    list_scenario_names,
    replay_scenario,
)
from tests.support.walls import WALL_CASES

# The input family and a platform's claims between moves are tested elsewhere, as is the code for score sheets.
OTHER_CODES = {*PLATFORM_CLAIM_CODES, FindingCode.SCORE_IMPOSSIBLE}
CODES = [code for code in FindingCode if code not in OTHER_CODES and not code.startswith("input.")]


@pytest.mark.parametrize("case", library(), ids=list_scenario_names(library()))
def test_scenario_raises_exactly_expected_codes(case):
    result = replay_scenario(case)
    assert (list_codes(result), list_codes(result, "warning")) == (case.errors, case.warnings)


def test_scenario_names_are_unique():
    assert len(set(list_scenario_names(library()))) == len(library())


def test_variants_are_distinct():
    for variants in group_scenario_variants():
        assert len({(case.statements, case.preset, case.options) for case in variants}) == len(variants), variants[
            0
        ].name


def test_legal_scenarios_cover_every_situation():
    covered = {tag for case in library() if case.is_legal for tag in collect_situations(replay_scenario(case))}
    assert [tag for tag in SITUATIONS if tag not in covered and not tag.startswith("offer.")] == []


def test_every_legal_win_is_scored():
    """A hidden indicator would let any claim about the hand's value pass."""
    legal = [case for case in library() if case.is_legal and "ura=hidden" not in " ".join(case.statements)]
    assert [
        case.name
        for case in legal
        for round_result in replay_scenario(case).rounds
        for win in round_result.wins
        if win.score is None
    ] == []


def test_legal_scenario_is_legal_under_header_rules():
    sample = [case for case in library() if case.is_legal and case.options]
    assert [case.name for case in sample if list_codes(judge(get_scenario_game(case)))] == []


def find_faulty_variant(code):
    """Return the first scenario that raises only `code` and has a legal variant that does not raise it."""
    for variants in group_scenario_variants():
        if any(case.is_legal and code not in case.warnings for case in variants):
            for case in variants:
                if (case.errors or case.warnings) == (code,):
                    return case
    return None


@pytest.mark.parametrize("code", CODES)
def test_each_code_has_faulty_and_legal_variant(code):
    if code in WALL_CASES:
        legal, faulty = (audit_game() for audit_game in WALL_CASES[code])
        assert (list_codes(legal), list_codes(faulty)) == ((), (code,))
    else:
        assert find_faulty_variant(code) is not None


def test_finding_messages_match_snapshot(snapshot):
    results = {
        code: WALL_CASES[code][1]() if code in WALL_CASES else replay_scenario(find_faulty_variant(code))
        for code in CODES
    }
    assert {
        finding.code: finding.message
        for code, result in results.items()
        for finding in result.findings
        if finding.code == code
    } == snapshot
