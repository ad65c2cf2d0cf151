"""Finds the values of the open options that give a game's order of rounds and its end, without replaying it.

These options interact, so every combination is tested against the outcomes and scores of one replay.
"""

from functools import lru_cache
from itertools import islice, product
from typing import Final

from replay.analysis.error_dependence import TRANSITION_OPTIONS
from replay.analysis.rule_variants import OPTION_BITS, Overrides, RuleVariant, get_variant
from replay.engine.option_effects import compute_alternative_transition, is_same_round
from replay.model.events import GameEnd, GameEndReason
from replay.model.game import Game
from replay.model.results import GameResult, RoundResult
from replay.model.rules import Rules
from replay.rulesets import load_rules
from replay.rulesets.options import BASE_PRESET

_MAX_COMBINATIONS: Final = 5000  # the candidates of the built-in formats have under 1,000
# All that a transition reads.
_READ_OPTIONS: Final = ["players", "nagashi", *[name for name, bit in OPTION_BITS.items() if bit & TRANSITION_OPTIONS]]


class _Combination:
    """Values of the open options. Most searches end early, so the rules are built on first use."""

    def __init__(self, base: RuleVariant, overrides: Overrides) -> None:
        self.overrides = overrides
        self._base = base
        self._rules: Rules | None = None

    def get_rules(self) -> Rules:
        if self._rules is None:
            self._rules = self._base.apply_overrides(self.overrides).rules
        return self._rules


def search_transition_rules(game: Game, result: GameResult, variant: RuleVariant) -> Overrides:
    """Return the fewest changes to `variant`, the rules of `result`, that give the fewest wrong transitions."""
    must_end = (
        bool(result.standings)
        and not game.header.excerpt
        and any(isinstance(event, GameEnd) and event.reason == GameEndReason.PLAYED_OUT for event in game.events[::-1])
    )
    best_overrides: Overrides = ()
    best_count = _count_wrong_transitions(game, result.rounds, variant.rules, must_end, len(result.rounds) + 2)
    for combination in _list_combinations(variant):
        if not best_count:
            break
        count = _count_wrong_transitions(game, result.rounds, combination.get_rules(), must_end, best_count)
        if count < best_count:
            best_overrides, best_count = combination.overrides, count
    return best_overrides


@lru_cache(maxsize=256)
def _list_combinations(variant: RuleVariant) -> list[_Combination]:
    """Rules that differ only in options that no transition reads share one list."""
    unknown = tuple([item for item in variant.candidates.items() if OPTION_BITS[item[0]] & TRANSITION_OPTIONS])
    values = tuple([(option, variant.get_value(option)) for option in _READ_OPTIONS])
    return _build_combinations((("unknown", unknown), *values))


@lru_cache(maxsize=32)
def _build_combinations(settings: Overrides) -> list[_Combination]:
    """Return every combination of the open options, with those that change the fewest first."""
    base = get_variant(load_rules(BASE_PRESET)).apply_overrides(settings)
    candidates = base.candidates
    all_overrides = [
        tuple([item for item in zip(candidates, values, strict=True) if item[1] != base.get_value(item[0])])
        for values in islice(product(*candidates.values()), _MAX_COMBINATIONS)
    ]
    return [_Combination(base, overrides) for overrides in sorted(all_overrides, key=len) if overrides]


def _count_wrong_transitions(game: Game, rounds: list[RoundResult], rules: Rules, must_end: bool, limit: int) -> int:
    """As in a replay, a game that continues past its end counts once. Counting stops at `limit`."""
    count, has_end_error = 0, False
    for index in range(len(rounds) - 1, -1, -1):
        transition = compute_alternative_transition(rounds[index], rules)
        if transition is None:
            continue
        if index == len(rounds) - 1:
            has_end_error = must_end and transition.end_reason is None
        elif rounds[index + 1].first_event not in game.gaps:
            count += not is_same_round(transition.position, rounds[index + 1].position)
            has_end_error = has_end_error or not transition.may_continue
        if count + has_end_error >= limit:
            break
    return count + has_end_error
