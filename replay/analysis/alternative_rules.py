"""Names the option values under which an error would not occur, since a mismatch often means the wrong ruleset."""

import json
import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any, Final

from replay.analysis.error_dependence import RESULT_OPTIONS
from replay.analysis.option_relevance import find_plausible_options, list_alternative_values, load_presets
from replay.analysis.replay_cache import ErrorSite, ReplayCache, Trial
from replay.analysis.rule_variants import OPTION_BITS, OptionMask, RuleVariant
from replay.engine.option_effects import compute_alternative_results
from replay.model.finding_codes import FindingCode
from replay.model.findings import Finding, FindingKey
from replay.model.messages import Message
from replay.model.rules import Rules
from replay.rulesets import get_option_definitions

type _ValuesByOption = dict[str, list[Any]]

_YEAR_SUFFIX: Final = re.compile(r"-\d{4}")


def add_alternative_rules(replays: ReplayCache) -> None:
    """Change one option at a time, and add to each error of the original replay the values that make it legal."""
    original = replays.original
    sites = original.get_sites()
    site_options = [site.options & find_plausible_options(original.result, site.error) for site in sites]
    legal_values: list[_ValuesByOption] = [{} for _ in sites]
    fallback_values: list[_ValuesByOption] = [{} for _ in sites]  # these cause a new error in a later round
    original_keys = {finding.key for finding in original.result.findings}
    all_options = 0
    for options in site_options:
        all_options |= options
    for option, value, variant in _list_alternatives(original.variant, all_options):
        bit = OPTION_BITS[option]
        indexes = [index for index, options in enumerate(site_options) if options & bit]
        if not any(_can_become_legal(replays, sites[index], variant, original_keys) for index in indexes):
            continue
        alternative = replays.replay_game(variant)
        if _has_hidden_indicator(alternative) and not _has_hidden_indicator(original):
            continue  # the error would only go unchecked
        remaining_keys = {error.key for error in alternative.errors}
        new_rounds = [error.round_index or 0 for error in alternative.errors if error.key not in original_keys]
        first_new_round = min(new_rounds) if new_rounds else len(original.records)
        for index in indexes:
            error = sites[index].error
            # An error that is only replaced by another, in its round or an earlier one, has not become legal.
            if error.key not in remaining_keys and first_new_round > (error.round_index or 0):
                (fallback_values if new_rounds else legal_values)[index].setdefault(option, []).append(value)
    for index, site in enumerate(sites):
        if values := legal_values[index] or fallback_values[index]:
            _annotate_finding(site.error, values, original.variant.rules)


def is_superseded_preset(name: str, names: Collection[str]) -> bool:
    """Whether `name` is the preset for an earlier year of one of `names`."""
    return _YEAR_SUFFIX.sub("", name) in set(names) - {name}


def _list_alternatives(variant: RuleVariant, options: OptionMask) -> list[tuple[str, Any, RuleVariant]]:
    return [
        alternative
        for option in get_option_definitions()
        if OPTION_BITS[option] & options
        for alternative in _list_option_alternatives(variant, option)
    ]


@lru_cache(maxsize=2048)
def _list_option_alternatives(variant: RuleVariant, option: str) -> list[tuple[str, Any, RuleVariant]]:
    values = list_alternative_values(option, variant.rules)
    return [(option, value, variant.set_value(option, value)) for value in values]


def _can_become_legal(replays: ReplayCache, site: ErrorSite, variant: RuleVariant, keys: set[FindingKey]) -> bool:
    """False if the error's own round shows that it remains, or is replaced by one whose key is not in `keys`."""
    if site.error.code is FindingCode.FLOW_RESULTS and _has_wrong_results(replays.original, variant):
        return False
    site_key = site.error.key
    for error in replays.list_nearby_errors(replays.original, site, variant) or []:
        key = error.key
        if key == site_key or key not in keys:
            return False
    return True


def _has_wrong_results(trial: Trial, variant: RuleVariant) -> bool:
    """True only if the logged results are also wrong under `variant`. This recomputes only the standings."""
    standings, last_record = trial.result.standings, trial.records[-1]
    if (
        variant.find_differences(trial.variant) & ~RESULT_OPTIONS
        or not standings
        or standings[0].result is None
        or standings[0].logged_result is None
        # In these cases the results may follow from other scores, or another order, than those of `standings`.
        or last_record.end_state.scores.alternatives
        or "end.tie" in trial.result.rounds[-1].situations
        or any(error.code is FindingCode.FLOW_FINAL_SCORES for error in trial.errors)
    ):
        return False
    return compute_alternative_results(standings, variant.rules) != [item.logged_result for item in standings]


def _has_hidden_indicator(trial: Trial) -> bool:
    for record in trial.records:
        for win in record.result.wins:
            if win.score is None and win.possible_deltas and record.result.has_tiles:
                return True
    return False


def _annotate_finding(finding: Finding, values_by_option: _ValuesByOption, rules: Rules) -> None:
    described = [_describe_setting(option, tuple(values), rules.players) for option, values in values_by_option.items()]
    finding.legal_under = tuple([line for lines, _ in described for line in lines])
    *earlier_settings, settings = [message for _, message in described]
    for setting in reversed(earlier_settings):
        settings = Message("findings:alternative_settings", first=setting, others=settings)
    finding.add_note(Message("findings:legal_with", settings=settings))
    for option in values_by_option:
        if option in rules.unconfirmed:
            finding.add_note(Message("findings:unconfirmed_option", option=option, ruleset=rules.name))


@lru_cache(maxsize=512)
def _describe_setting(option: str, values: tuple[Any, ...], player_count: int) -> tuple[list[str], Message]:
    """Return a line of a ruleset file for each of `values`, and a phrase for all of them."""
    names = [preset.name for preset in load_presets(player_count) if getattr(preset, option) in values]
    presets = [name for name in names if not is_superseded_preset(name, names)]
    texts = [json.dumps(value) for value in values]
    message_id = "findings:setting_in_presets" if presets else "findings:setting"
    return [f"{option} = {text}" for text in texts], Message(message_id, option=option, values=texts, presets=presets)
