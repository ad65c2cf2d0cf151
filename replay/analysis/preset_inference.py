"""Infers the rules of a log that names neither platform nor rules, and that does not fit the rules first tried."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, Final

from replay.analysis.alternative_rules import is_superseded_preset
from replay.analysis.option_search import can_improve_site, search_option_values
from replay.analysis.replay_cache import ReplayCache, Trial
from replay.analysis.rule_variants import RuleVariant, get_variant
from replay.model.finding_codes import FindingCode
from replay.model.findings import Finding, Violation
from replay.model.game import Evidence
from replay.model.results import GameResult
from replay.model.rules import Rules
from replay.rulesets import get_option_definitions, list_preset_names, load_rules, resolve_rules

# Any preset may be played at another length and for other amounts, so these options follow the log.
_TABLE_OPTIONS: Final = ("length", "start_points", "return_points", "oka", "uma")
_MAX_SEARCHED_PRESETS: Final = 4


def list_preset_variants(trial: Trial, initial: RuleVariant) -> list[RuleVariant]:
    """Return the other rules that the game of `trial` may have, likeliest first. `initial` are those first tried."""
    if _is_single_round_with_missed_abort(trial.result):
        return []
    return [_open_variant_honba_value(trial.variant), *_list_preset_variants(initial)]


def search_presets(replays: ReplayCache, trial: Trial, variants: list[RuleVariant]) -> Trial:
    """Return the trial under the one of `variants` that leaves the fewest errors, or `trial` if none leaves fewer."""
    if not any(can_improve_site(replays, trial, site, variant) for site in trial.get_sites() for variant in variants):
        return trial
    preset_trials = [replays.replay_game(variants[0])]
    for variant in variants[1:]:
        preset_trials.append(replays.replay_game(variant))
        if not preset_trials[-1].errors:
            return preset_trials[-1]
    best = trial
    for preset_trial in sorted(preset_trials, key=_count_errors)[:_MAX_SEARCHED_PRESETS]:
        best = min(best, search_option_values(replays, preset_trial), key=_count_errors)
        if not best.errors:
            break
    return best


def add_inferred_rules_warning(result: GameResult) -> None:
    """Name the preset of `result`, and the inferred options that differ from it."""
    preset = load_rules(result.rules.name)
    settings = [
        f"{item.option} = {json.dumps(item.value)}"
        for item in result.inferred
        if item.value != getattr(preset, item.option)
    ]
    code = FindingCode.INPUT_RULES_INFERRED
    violation = Violation(code, preset=preset.name)
    if settings:
        violation = Violation(code, variant="with_settings", preset=preset.name, settings=settings)
    result.findings.append(Finding(code, code.severity, violation.build_sentence(None)))


def _count_errors(trial: Trial) -> int:
    return len(trial.errors)


def _is_single_round_with_missed_abort(result: GameResult) -> bool:
    """Many presets have no abortive draws, so one round that misses an abort would fit one of them by chance."""
    return len(result.rounds) == 1 and any(
        error.code is FindingCode.DRAW_ABORT_MISSED for error in result.list_errors()
    )


@lru_cache(maxsize=64)
def _list_preset_variants(initial: RuleVariant) -> list[RuleVariant]:
    """Return the presets that agree with what the log states, with the likeliest first."""
    initial_rules = initial.rules
    has_stated_red_tiles = "red_tiles" not in dict(initial_rules.unknown)
    names = list_preset_names()
    presets = sorted(
        _iterate_presets(initial_rules.players),
        key=lambda preset: (
            preset.start_points != initial_rules.start_points,
            is_superseded_preset(preset.name, names),
        ),
    )
    return [
        get_variant(_open_honba_value(_apply_table_options(preset, initial_rules)))
        for preset in presets
        if not has_stated_red_tiles
        or "red_tiles" in preset.by_table
        or bool(preset.red_tiles) == bool(initial_rules.red_tiles)
    ]


def _iterate_presets(player_count: int) -> Iterator[Rules]:
    """Yield each preset with its unconfirmed options unknown."""
    for name in list_preset_names():
        rules = resolve_rules(Evidence(name))
        if rules.players == player_count:
            yield rules


def _apply_table_options(preset: Rules, initial_rules: Rules) -> Rules:
    options = {*_TABLE_OPTIONS, *preset.by_table}
    if preset.red_tiles and initial_rules.red_tiles:
        options.add("red_tiles")  # their number varies
    unknown = {option: values for option, values in preset.unknown if option not in options}
    unknown |= {option: values for option, values in initial_rules.unknown if option in options}
    values: dict[str, Any] = {option: getattr(initial_rules, option) for option in options if unknown.get(option) != ()}
    return replace(preset, unknown=tuple(unknown.items()), **values)


@lru_cache(maxsize=256)
def _open_variant_honba_value(variant: RuleVariant) -> RuleVariant:
    return get_variant(_open_honba_value(variant.rules))


def _open_honba_value(rules: Rules) -> Rules:
    """Make `honba_value` unknown among the values of the presets and the other common ones."""
    values: list[object] = [rules.honba_value, *(preset.honba_value for preset in _iterate_presets(rules.players))]
    values += get_option_definitions()["honba_value"].common
    unknown = dict(rules.unknown) | {"honba_value": tuple(dict.fromkeys(values))}
    return replace(rules, unknown=tuple(unknown.items()))
