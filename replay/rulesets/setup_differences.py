"""Comparing the settings that a log states with the rules that the user names."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from replay.model.game import Evidence
from replay.model.rule_choices import ExtensionRule, LastHandRule
from replay.model.rules import Rules
from replay.rulesets.options import get_option_definitions
from replay.rulesets.resolution import list_stated_options, resolve_rules

# One switch of a room sets both options. If the second differs, the first is not reported as well.
_DEPENDENT_OPTIONS: Final = {"riichi_needs_points": "busting", "triple_ron": "double_ron"}


class OptionDifference(NamedTuple):
    option: str
    logged: object
    expected: object


def find_setup_differences(evidence: Evidence, rules: Rules) -> Iterator[OptionDifference]:
    """Yield each option that the log states and `rules` contradict, whether or not it affected the game."""
    logged_rules = resolve_rules(evidence)
    if logged_rules.players != rules.players:
        yield OptionDifference("players", logged_rules.players, rules.players)
        return
    options = [
        option
        for option in list_stated_options(evidence)
        if getattr(logged_rules, option) != getattr(rules, option) or (option == "uma" and rules.floating_uma)
    ]
    reported_options = set(options).difference(rules.unconfirmed)
    options = [option for option in options if _DEPENDENT_OPTIONS.get(option) not in reported_options]
    for option in sorted(options, key=lambda option: list(get_option_definitions()).index(option)):
        if option == "uma" and rules.floating_uma:
            if not logged_rules.floating_uma:
                yield OptionDifference("floating_uma", (), rules.floating_uma)
        elif option not in rules.unconfirmed and _can_have_effect(option, rules):
            yield OptionDifference(option, getattr(logged_rules, option), getattr(rules, option))


def _can_have_effect(option: str, rules: Rules) -> bool:
    """A room has a value for every setting, even for one that its other settings disable."""
    if option == "target_points":
        return rules.extension != ExtensionRule.NONE or rules.last_hand != LastHandRule.MUST_GO_ON
    if option == "extension_limit":
        return rules.extension != ExtensionRule.NONE
    if option == "last_hand_after":
        return rules.last_hand != LastHandRule.MUST_GO_ON
    if option == "oka":
        return rules.return_points != rules.start_points
    return True
