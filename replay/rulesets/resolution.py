"""Choosing the rules for one log, and stating a set of rules as evidence."""

import marshal
from dataclasses import replace
from functools import lru_cache
from typing import Final

from replay.model.errors import UnreadableLogError
from replay.model.game import Evidence
from replay.model.messages import Message
from replay.model.rules import Rules
from replay.rulesets.loader import list_preset_names, load_preset, normalize_option_keys
from replay.rulesets.options import BASE_PRESET, get_option_definitions
from replay.rulesets.validation import RulesError

# The options that turn the scores after the last round into results.
_RESULT_OPTIONS: Final = ("uma", "floating_uma", "return_points", "oka", "final_rounding", "ties", "leftover_sticks")
_STATED_OPTIONS_MARKER: Final = ("*",)  # as `Rules.by_table`


def defer_to_stated_options(rules: Rules) -> Rules:
    """Return rules that hold a game to the settings that its log states, and to `rules` in everything else.

    The log's results are checked only against its own uma, since an event computes its own from the scores.
    """
    return replace(rules, by_table=_STATED_OPTIONS_MARKER)


def list_stated_options(evidence: Evidence) -> tuple[str, ...]:
    return _list_stated_options(tuple(evidence.options), tuple(evidence.unknown), evidence.assumed)


@lru_cache(maxsize=512)
def _list_stated_options(
    keys: tuple[str, ...], open_keys: tuple[str, ...], assumed: tuple[str, ...]
) -> tuple[str, ...]:
    unstated_options = {*normalize_option_keys(dict.fromkeys(open_keys)), *assumed}
    return tuple(option for option in normalize_option_keys(dict.fromkeys(keys)) if option not in unstated_options)


def resolve_rules(evidence: Evidence, explicit_rules: Rules | None = None, has_results: bool = True) -> Rules:
    """Return `explicit_rules`, or else the rules that `evidence` shows. Raises UnreadableLogError for invalid ones.

    Explicit rules leave their `by_table` options to the log, wherever the log states them or leaves them open.
    `has_results` is whether the log has final results with uma, and matters only after `defer_to_stated_options`.
    """
    # This runs for every game. marshal makes a cache key quickly, accepts lists, and distinguishes True from 1.
    # It rejects enum members, so evidence holds plain values.
    key = marshal.dumps((evidence.preset, evidence.options, evidence.unknown, evidence.is_explicit), 2)
    if explicit_rules is not None and explicit_rules.by_table == _STATED_OPTIONS_MARKER:
        logged = _resolve_marshalled_evidence(key, None)
        return _apply_stated_options(
            explicit_rules, logged, list_stated_options(evidence), bool(evidence.platform), has_results
        )
    return _resolve_marshalled_evidence(key, explicit_rules)


@lru_cache(maxsize=512)
def _apply_stated_options(
    rules: Rules, logged: Rules, stated_options: tuple[str, ...], has_platform: bool, has_results: bool
) -> Rules:
    if rules.players != logged.players:
        return logged
    has_own_uma = has_platform or "uma" in stated_options
    options = {*stated_options, *(_RESULT_OPTIONS if has_own_uma else ())}
    unknown = [item for item in logged.unknown if item[0] in options]
    if has_results and not has_own_uma:
        unknown.append(("uma", ()))
    return replace(
        rules,
        unknown=tuple(unknown),
        unconfirmed=tuple(option for option in rules.unconfirmed if option not in options),
        by_table=(),
        **{option: getattr(logged, option) for option in options},
    )


@lru_cache(maxsize=512)
def _resolve_marshalled_evidence(evidence: bytes, explicit_rules: Rules | None) -> Rules:
    preset_name, settings, unknown, is_explicit = marshal.loads(evidence)
    try:
        logged = load_preset(preset_name).apply_overrides(settings, unknown)
    except RulesError as error:
        raise UnreadableLogError(Message("rulesets:invalid_logged_rules", message=error.message)) from None
    if explicit_rules is None and is_explicit:
        return logged.rules
    if explicit_rules is None:
        return replace(logged.rules, unknown=tuple(logged.unconfirmed.items()), unconfirmed=())
    if explicit_rules.players != logged.values["players"]:
        return explicit_rules
    stated_options = normalize_option_keys(settings) | normalize_option_keys(unknown)
    logged_values = {option: logged.values[option] for option in explicit_rules.by_table if option in stated_options}
    return replace(
        explicit_rules,
        unknown=(*explicit_rules.unknown, *(item for item in logged.unconfirmed.items() if item[0] in logged_values)),
        unconfirmed=tuple(option for option in explicit_rules.unconfirmed if option not in logged_values),
        **logged_values,
    )


def build_evidence(rules: Rules) -> Evidence:
    """State `rules` as a preset and its differences, so that a log which holds them needs no ruleset file."""
    base = load_preset(rules.name if rules.name in list_preset_names() else BASE_PRESET)
    stated_options = [option for option in get_option_definitions() if getattr(rules, option) != base.values[option]]
    if "uma" in stated_options and rules.floating_uma:
        stated_options.append("floating_uma")  # stating uma alone would disable it
    values = {option: getattr(rules, option) for option in (*stated_options, *base.unconfirmed)}
    settings = {option: str(value) if isinstance(value, str) else value for option, value in values.items()}
    return Evidence(base.name, settings, dict(rules.unknown))
