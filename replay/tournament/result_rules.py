"""The rule options that convert final scores to results."""

from dataclasses import replace
from typing import Final

from replay.model.rules import Rules
from replay.rulesets import get_option_definitions
from replay.rulesets.validation import validate_combination

_UMA_OPTIONS: Final = ("uma", "floating_uma", "return_points", "oka")
_RESULT_OPTIONS: Final = (
    *_UMA_OPTIONS,
    "players",
    "start_points",
    "final_rounding",
    "ties",
    "leftover_sticks",
    "chombo",
    "chombo_deduction",
)


def has_unknown_uma(rules: Rules) -> bool:
    return any(option in _UMA_OPTIONS for option, _ in rules.unknown)


def apply_uma(rules: Rules, uma: tuple[float, ...]) -> Rules:
    """Return `rules` with another uma. Raises RulesError if it does not fit them.

    If the return points are unknown, they are taken to be the start points, so that there is no oka.
    """
    return_points = rules.start_points if "return_points" in dict(rules.unknown) else rules.return_points
    unknown = tuple(item for item in rules.unknown if item[0] not in _UMA_OPTIONS)
    rules = replace(rules, uma=uma, floating_uma=(), return_points=return_points, unknown=unknown)
    validate_combination({option: getattr(rules, option) for option in get_option_definitions()})
    return rules


def get_uma_options(rules: Rules) -> tuple[object, ...]:
    return tuple(getattr(rules, option) for option in _UMA_OPTIONS)


def get_result_options(rules: Rules) -> tuple[object, ...]:
    """Two rulesets with equal values give the same results for the same game."""
    return tuple(getattr(rules, option) for option in _RESULT_OPTIONS)
