"""Infers the rules that a log leaves open, for a game that has errors under the rules first tried."""

from dataclasses import replace

from replay.analysis.complete_search import find_fitting_trial
from replay.analysis.excerpt_detection import find_gaps
from replay.analysis.option_search import search_option_values
from replay.analysis.preset_inference import list_preset_variants, search_presets
from replay.analysis.replay_cache import ReplayCache, Trial
from replay.analysis.rule_variants import RuleVariant, get_variant
from replay.engine.partial_replay import RecordedGame


def infer_rules(recorded: RecordedGame, may_infer_preset: bool) -> ReplayCache:
    """Return a cache whose original is a complete replay under the rules that fit best, with any gaps marked.

    It has errors only if no allowed rules fit. Raises LimitExceededError if that takes too long to decide.
    """
    replays = _accept_gaps(ReplayCache(recorded, get_variant(recorded.result.rules)), are_rules_final=False)
    initial = replays.original.variant
    trial = search_option_values(replays, replays.original)
    presets = list_preset_variants(trial, initial) if may_infer_preset and trial.errors else []
    if presets:
        trial = search_presets(replays, trial, presets)
    replays = _replay_completely(replays, _search_completely(replays, trial, [initial, *presets]))
    with_gaps = _accept_gaps(replays, are_rules_final=True)
    if with_gaps is replays:
        return replays
    return _replay_completely(with_gaps, _search_completely(with_gaps, with_gaps.original, [initial, *presets]))


def _search_completely(replays: ReplayCache, best: Trial, variants: list[RuleVariant]) -> Trial:
    """Return a trial without errors under the first of `variants` that has one, or else `best`."""
    for variant in variants if best.errors else []:
        is_tried = variant is best.variant and not variant.candidates
        if not is_tried and (trial := find_fitting_trial(replays, variant, best)) is not None:
            return trial
    return best


def _replay_completely(replays: ReplayCache, trial: Trial) -> ReplayCache:
    """The verdict never rests on reused rounds: the chosen rules get a replay of every event."""
    if trial is replays.original:
        return replays
    recorded = replays.recorded
    return ReplayCache(RecordedGame(recorded.game, trial.variant.rules, recorded.wall_hashes), trial.variant)


def _accept_gaps(replays: ReplayCache, are_rules_final: bool) -> ReplayCache:
    """If omitted rounds explain errors of the original replay, replay the game with those gaps marked."""
    recorded = replays.recorded
    gaps = find_gaps(recorded.game, recorded.result, are_rules_final)
    if not gaps:
        return replays
    game = replace(recorded.game, gaps=recorded.game.gaps | gaps)
    return ReplayCache(RecordedGame(game, recorded.result.rules, recorded.wall_hashes), replays.original.variant)
