"""Logs that name neither platform nor rules."""

import json
from dataclasses import replace
from functools import cache
from random import Random

import pytest

import replay
from importers.mjai import writer as mjai_writer
from importers.tenhou_json import writer as tenhou_json_writer
from replay.analysis import game_audit
from replay.engine.claim_completion import fill_claims
from replay.faults import plant
from replay.rulesets import list_preset_names, load_rules
from replay.selfplay import play_game
from tests.support.event_streams import list_error_codes, parse_lines, read_game
from tests.support.round_lists import read_round_list_game


@cache
def play_preset_game(preset, **options):
    return play_game(3, replace(load_rules(preset), **options), walls="hidden")


def export_game(writer, game):
    result = replay.judge(game)
    return writer.write(game, result, fill_claims(game, result)).data


def convert_to_unnamed_mjai(game, name=""):
    log = parse_lines(export_game(mjai_writer, game))
    log[0] = {"type": "start_game"}
    return read_game(log, name)


def convert_to_unnamed_tenhou_json(game):
    log = json.loads(export_game(tenhou_json_writer, game))
    return read_round_list_game({key: log[key] for key in ("name", "log", "sc")})


def list_warnings(result):
    return [finding.message for finding in result.findings if finding.code == "input.rules_inferred"]


@pytest.fixture(scope="module")
def league_game():
    """The game has a win that only kiriage makes a mangan."""
    for seed in range(20):
        game = play_game(seed, "m-league", walls="hidden")
        if "score.points" in list_error_codes(replay.judge(game, replace(load_rules("m-league"), kiriage=False))):
            return game
    pytest.fail("no seed in range(20) gives a kiriage mangan")


@pytest.mark.parametrize("preset", list_preset_names())
@pytest.mark.parametrize("convert", [convert_to_unnamed_mjai, convert_to_unnamed_tenhou_json])
def test_game_under_any_preset_is_clean(preset, convert):
    result = replay.judge(convert(play_preset_game(preset)))
    assert (result.verdict, list_error_codes(result)) == ("clean", [])


def test_warning_names_preset(league_game):
    result = replay.judge(convert_to_unnamed_mjai(league_game))
    assert (result.verdict, result.rules.name) == ("clean", "m-league")
    [warning] = list_warnings(result)
    assert "best fit: m-league" in warning


@pytest.mark.parametrize(("honba_value", "verdict"), [(1500, "clean"), (900, "mismatch")])
def test_only_common_honba_values_are_inferred(honba_value, verdict):
    result = replay.judge(convert_to_unnamed_mjai(play_preset_game("tenhou", honba_value=honba_value)))
    assert result.verdict == verdict
    assert any("honba_value = 1500" in warning for warning in list_warnings(result)) == (verdict == "clean")


def test_named_platform_or_rules_are_enforced(league_game):
    named_game = convert_to_unnamed_mjai(league_game, "2025010100gm-00a9-0000-00000000.mjson")
    for result in (replay.judge(named_game), replay.judge(convert_to_unnamed_mjai(league_game), "tenhou")):
        assert "score.points" in list_error_codes(result)
        assert list_warnings(result) == []


@pytest.mark.parametrize(
    "kind", ["payment_carried", "extra_dora_paid", "kuikae", "riichi_without_tenpai", "points_moved_between_rounds"]
)
def test_fault_is_only_error_under_inferred_preset(league_game, kind):
    evidence = convert_to_unnamed_mjai(league_game).header.evidence
    fault = plant(league_game, kind, Random(0))
    result = replay.judge(replace(fault.game, header=replace(fault.game.header, evidence=evidence)))
    assert {(error.round_index, error.family) for error in result.list_errors()} == {(fault.round_index, fault.family)}


def test_export_of_unnamed_log_is_still_unnamed(league_game):
    exported_game = read_game(export_game(mjai_writer, convert_to_unnamed_mjai(league_game)))
    assert replay.judge(exported_game).verdict == "clean"


def test_game_that_fits_first_rules_has_no_warning_and_no_search(monkeypatch):
    game = convert_to_unnamed_mjai(play_preset_game("tenhou"))
    monkeypatch.delattr(game_audit, "infer_rules")
    result = replay.judge(game)
    assert (result.verdict, result.findings) == ("clean", [])


def test_many_unknown_options_are_inferred_together():
    options = {"length": "east", "dealer_repeats": "never", "extension": "none", "busting": "never"}
    options |= {"ura_dora": False, "ippatsu": False, "noten_total": 0, "honba_value": 0, "kiriage": True}
    game = play_preset_game("standard", **options)
    standard = load_rules("standard")
    unknown = {option: json.loads(json.dumps([getattr(standard, option), value])) for option, value in options.items()}
    evidence = replace(game.header.evidence, options={}, unknown={key: tuple(item) for key, item in unknown.items()})
    assert replay.judge(replace(game, header=replace(game.header, evidence=evidence))).verdict == "clean"
