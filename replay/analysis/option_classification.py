"""Classifies each option that a log leaves open: inferred, not checked, or without effect on the game."""

from functools import lru_cache
from typing import Final

from replay.analysis.error_dependence import RESULT_OPTIONS, TRANSITION_OPTIONS
from replay.analysis.option_relevance import find_situation_options, is_option_relevant
from replay.analysis.rule_variants import OPTION_BITS, RuleVariant, get_variant
from replay.engine.option_effects import has_different_results, has_different_transitions
from replay.model.check_coverage import InferredOption, SkippedCheck, SkipReason
from replay.model.finding_codes import Family
from replay.model.results import GameResult
from replay.model.rules import Rules
from replay.rulesets import get_option_definitions
from replay.rulesets.loader import load_preset

_EXACTLY_TESTED_OPTIONS: Final = RESULT_OPTIONS | TRANSITION_OPTIONS
_INDICATOR_TIMING_OPTIONS: Final = frozenset({"open_kan_dora", "owed_indicator", "owed_indicator_at_north"})
_INDICATOR_TIMING_REASONS: Final = (SkipReason.INDICATOR_TIMING_UNKNOWN, SkipReason.INDICATORS_OMITTED)


def classify_open_options(result: GameResult, initial_rules: Rules, named_rules: Rules | None) -> None:
    """Add the open options to `result.inferred` or, if they have no candidate values, to `result.skipped_checks`.

    `initial_rules` are those of the first replay, and `named_rules` those that the user named.
    """
    rules = result.rules
    situations = {situation for round_result in result.rounds for situation in round_result.situations}
    variant, arisen_options = get_variant(rules), find_situation_options(situations)
    default_rules = named_rules or _load_preset_rules(rules.name)
    unstated_by_family: dict[Family, list[str]] = {}
    for option, candidates in rules.unknown:
        value, bit = getattr(rules, option), OPTION_BITS[option]
        if not candidates:
            if arisen_options & bit or is_option_relevant(option, situations):
                unstated_by_family.setdefault(get_option_definitions()[option].family, []).append(option)
        elif value != getattr(initial_rules, option) or (arisen_options & bit and _has_effect(result, variant, option)):
            # Without an exact test of its effect, the likeliest candidate may fit no better than the others.
            is_likeliest = not bit & _EXACTLY_TESTED_OPTIONS and value == getattr(initial_rules, option)
            is_default = is_likeliest or value == getattr(default_rules, option)
            result.inferred.append(InferredOption(option, value, is_default))
    result.inferred.sort(key=lambda item: item.option)
    for family, names in unstated_by_family.items():
        result.skipped_checks.append(SkippedCheck(family, SkipReason.UNSTATED_RULE, tuple(names)))


def _has_effect(result: GameResult, variant: RuleVariant, option: str) -> bool:
    """Exact for the flow and the results. Any other option counts when a move or a win that it governs occurred."""
    bit = OPTION_BITS[option]
    if bit & _EXACTLY_TESTED_OPTIONS:
        has_changes = has_different_results if bit & RESULT_OPTIONS else has_different_transitions
        return any(has_changes(result, rules) for rules in _build_alternatives(variant, option))
    if option in _INDICATOR_TIMING_OPTIONS:
        return not any(check.reason_code in _INDICATOR_TIMING_REASONS for check in result.skipped_checks)
    return True


@lru_cache(maxsize=1024)
def _build_alternatives(variant: RuleVariant, option: str) -> list[Rules]:
    values = [value for value in variant.candidates[option] if value != variant.get_value(option)]
    return [variant.set_value(option, value).rules for value in values]


@lru_cache(maxsize=64)
def _load_preset_rules(name: str) -> Rules:
    return load_preset(name).rules
