"""A replay that reuses rounds gives the errors of a complete replay, and plays only the rounds that it must."""

from random import Random

import pytest

from replay.analysis.option_relevance import list_alternative_values
from replay.analysis.replay_cache import ReplayCache
from replay.analysis.rule_variants import OPTION_BITS, get_variant
from replay.engine.game_replayer import replay_game
from replay.engine.partial_replay import RecordedGame
from replay.rulesets import load_rules
from replay.scenarios import library
from replay.selfplay import play_game
from tests.support.open_options import LOG_DETAILS, OPTIONS, play_random_game
from tests.support.scenarios import get_scenario_game, group_scenario_variants


def create_cache(game, rules):
    return ReplayCache(RecordedGame(game, rules), get_variant(rules))


def describe_errors(errors):
    return [(error.key, error.logged_value, error.expected_value) for error in errors]


def assert_same_errors(cache, variant):
    expected_errors = replay_game(cache.recorded.game, variant.rules).list_errors()
    assert describe_errors(cache.replay_game(variant).errors) == describe_errors(expected_errors)
    return expected_errors


def test_scenario_has_same_errors_under_rules_of_another_variant():
    for variants in group_scenario_variants():
        case, other = variants[0], variants[-1]
        if case is not other and case.rules.players == other.rules.players:
            assert_same_errors(create_cache(get_scenario_game(other), case.rules), get_variant(other.rules))
            assert_same_errors(create_cache(get_scenario_game(case), case.rules), get_variant(other.rules))


def test_error_remains_when_every_option_that_it_does_not_depend_on_changes():
    random = Random(0)
    for case in library():
        if case.is_legal or random.random() < 0.5:
            continue
        cache = create_cache(get_scenario_game(case), case.rules)
        for site in cache.original.get_sites()[:1]:
            overrides = tuple(
                (option, random.choice(values))
                for option in OPTIONS
                if not OPTION_BITS[option] & site.options and (values := list_alternative_values(option, case.rules))
            )
            assert assert_same_errors(cache, cache.original.variant.apply_overrides(overrides)), case.name


@pytest.mark.parametrize("detail", LOG_DETAILS)
def test_game_has_same_errors_along_a_path_to_its_rules(detail):
    game, preset, rules = play_random_game(Random(detail), detail, 40)
    cache = create_cache(game, preset)
    variant = cache.original.variant
    for option in OPTIONS:
        if getattr(rules, option) != getattr(preset, option):
            variant = variant.set_value(option, getattr(rules, option))
            errors = assert_same_errors(cache, variant)
    assert errors == []


@pytest.mark.parametrize("walls", ["seed", "committed"])
def test_only_rounds_that_depend_on_the_option_are_played_again(walls):
    cache = create_cache(play_game(1, walls=walls), load_rules("tenhou"))
    variant = cache.original.variant.set_value("ura_dora", False).set_value("uma", (30, 10, -10, -30))
    assert_same_errors(cache, variant)
    records = zip(cache.original.records, cache.replay_game(variant).records, strict=True)
    is_replayed = [old is not new for old, new in records]
    assert is_replayed == ["win.riichi" in item.situations for item in cache.original.result.rounds]
    assert set(is_replayed) == {True, False}
