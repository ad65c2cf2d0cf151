"""A game is a mismatch exactly if no combination of its unknown options fits it."""

from dataclasses import replace
from random import Random

import pytest

from replay.analysis.complete_search import MAX_SEARCH_WORK, find_fitting_trial
from replay.analysis.game_audit import judge
from replay.analysis.option_search import search_option_values
from replay.analysis.replay_cache import ReplayCache
from replay.analysis.rule_variants import get_variant
from replay.engine.game_replayer import replay_game
from replay.engine.partial_replay import RecordedGame
from replay.faults import plant
from replay.model.errors import LimitExceededError
from replay.rulesets import resolve_rules
from replay.scenarios import scenario
from tests.support.open_options import (
    LOG_DETAILS,
    OPTIONS,
    fits_by_brute_force,
    open_options,
    play_random_game,
)


def create_cache(game):
    rules = resolve_rules(game.header.evidence)
    return ReplayCache(RecordedGame(game, rules), get_variant(rules))


def list_effective_options(game, rules, preset):
    """Return options for which the game has an error under the value of `preset`."""
    options = [option for option in OPTIONS if getattr(rules, option) != getattr(preset, option)]
    return (
        option
        for option in options
        if replay_game(game, replace(rules, **{option: getattr(preset, option)})).list_errors()
    )


@pytest.mark.parametrize("detail", LOG_DETAILS)
def test_legal_game_fits_with_every_option_unknown(detail):
    game, preset, rules = play_random_game(Random(f"0 {detail}"), detail, 40)
    result = judge(open_options(game, rules, OPTIONS, preset))
    assert (result.verdict, result.list_errors()) == ("clean", [])
    assert replay_game(game, result.rules).list_errors() == []


@pytest.mark.parametrize("detail", ["full", "sheet"])
def test_complete_search_alone_finds_a_fit_without_needless_changes(detail):
    game, preset, rules = play_random_game(Random(detail), detail, 40)
    cache = create_cache(open_options(game, rules, OPTIONS, preset))
    first_rules = cache.original.variant.rules
    assert cache.original.errors
    found_rules = find_fitting_trial(cache, cache.original.variant, cache.original).variant.rules
    assert replay_game(game, found_rules).list_errors() == []
    changed_options = [option for option in OPTIONS if getattr(found_rules, option) != getattr(first_rules, option)]
    assert list(list_effective_options(game, found_rules, first_rules)) == changed_options


@pytest.mark.parametrize("kind", [None, "payment_carried", "extra_dora_paid", "points_moved_between_rounds", "kuikae"])
def test_verdict_agrees_with_brute_force(kind):
    random = Random(f"1 {kind}")
    game, preset, rules = play_random_game(random, "full", 40)
    options = [option for option, _ in zip(list_effective_options(game, rules, preset), range(2), strict=False)]
    fault = kind and plant(game, kind, random, rules)
    game = open_options(fault.game if fault else game, rules, {*options, "kuikae"}, preset)
    assert (judge(game).verdict != "mismatch") == fits_by_brute_force(game)


@pytest.mark.parametrize("kind", ["payment_carried", "riichi_without_tenpai"])
def test_fault_is_found_with_every_option_unknown(kind):
    random = Random(kind)
    game, preset, rules = play_random_game(random, "full", 40)
    fault = plant(game, kind, random, rules)
    result = judge(open_options(fault.game, rules, OPTIONS, preset))
    assert fault.round_index in {error.round_index for error in result.list_errors()}


def test_search_past_its_limit_gives_no_verdict():
    game = scenario("indicator 8s, S holds 123m456789p2399s, ..., S riichi, S discards, S ron 1s from W: 8000").game()
    game.header.evidence.unknown = {"kiriage": (False, True)}
    cache = create_cache(game)
    cache.work = MAX_SEARCH_WORK + 1
    assert search_option_values(cache, cache.original).errors
    with pytest.raises(LimitExceededError, match="Name the rules"):
        find_fitting_trial(cache, cache.original.variant, cache.original)
