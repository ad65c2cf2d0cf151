"""Decides whether any combination of the open options fits a game, by backtracking with conflict-directed backjumping.

A conflict is a set of options such that all rules which agree on it fail. Only the options of a conflict are varied,
so the time depends on how many options one error depends on, and not on how many are open.
"""

from collections.abc import Callable
from typing import Final

from replay.analysis.error_dependence import is_self_contained
from replay.analysis.replay_cache import ReplayCache, Trial
from replay.analysis.rule_variants import OPTION_BITS, OptionMask, RuleVariant
from replay.engine.round_records import RoundStart
from replay.model.errors import LimitExceededError
from replay.model.findings import Finding
from replay.model.messages import Message

MAX_SEARCH_WORK: Final = 2_000_000  # for one game, in the unit of `ReplayCache.work`
MAX_HEURISTIC_WORK: Final = 500_000  # the part of it that may be spent before the complete search

# It takes rules and the options that are already fixed. It returns a conflict, or None if the rules are acceptable.
type _ConflictFinder = Callable[[RuleVariant, OptionMask], OptionMask | None]


def find_fitting_trial(cache: ReplayCache, variant: RuleVariant, best: Trial) -> Trial | None:
    """Return a trial without errors that differs from `variant` only in open options, or None if there is none.

    The search starts near `best`, the best trial so far. Raises LimitExceededError after `MAX_SEARCH_WORK`.
    """
    latest_sites = list(best.get_sites())

    def find_conflict(candidate: RuleVariant, fixed: OptionMask) -> OptionMask | None:
        if cache.work > MAX_SEARCH_WORK:
            raise LimitExceededError(Message("replayer:search_too_long"))
        # The round of the latest conflict is likely to fail again, and is much cheaper to replay than the game.
        for site in latest_sites:
            if site.start is not None and site.is_in_play:
                conflicts = _list_round_conflicts(cache, site.start, candidate)
                if conflicts:
                    return min(conflicts, key=lambda conflict: (conflict & ~fixed).bit_count())
        sites = cache.replay_game(candidate).get_sites()
        if not sites:
            return None
        # A later error may only follow from the first, unless the log states the whole start of its round.
        usable_sites = [sites[0], *[site for site in sites if site.start is not None and site.is_in_play]]
        site = min(usable_sites, key=lambda site: (site.options & candidate.open_mask & ~fixed).bit_count())
        latest_sites[:] = [site]
        return site.options & candidate.open_mask

    is_reachable = not variant.find_differences(best.variant) & ~variant.open_mask
    solution, _ = _backtrack(best.variant if is_reachable else variant, 0, find_conflict)
    return None if solution is None else _restore_values(cache, cache.replay_game(solution), variant)


def can_improve_play(cache: ReplayCache, start: RoundStart, errors: list[Finding], variant: RuleVariant) -> bool:
    """False only if no values of the options that `variant` leaves open give the play a lower cost than `errors`."""
    cost = compute_cost(errors)

    def find_conflict(candidate: RuleVariant, fixed: OptionMask) -> OptionMask | None:
        if cache.work > MAX_HEURISTIC_WORK:
            return None
        play = cache.find_play_with_same_errors(start, candidate)
        return None if compute_cost(play.errors) < cost else play.error_options & candidate.open_mask

    return _backtrack(variant, 0, find_conflict)[0] is not None


def compute_cost(errors: list[Finding]) -> tuple[int, int]:
    """Prefer fewer errors, and then a later first error, because correcting one option can expose another."""
    return len(errors), -min([error.event_index or 0 for error in errors]) if errors else 0


def _backtrack(
    variant: RuleVariant, fixed: OptionMask, find_conflict: _ConflictFinder
) -> tuple[RuleVariant | None, OptionMask]:
    """Return acceptable rules that agree with `variant` on `fixed`, or else None and a conflict within `fixed`."""
    conflict = find_conflict(variant, fixed)
    if conflict is None:
        return variant, 0
    if not conflict & ~fixed:
        return None, conflict
    option = next(option for option in variant.candidates if OPTION_BITS[option] & conflict & ~fixed)
    bit, current_value = OPTION_BITS[option], variant.get_value(option)
    combined_conflict = 0
    for value in [current_value, *[value for value in variant.candidates[option] if value != current_value]]:
        solution, conflict = _backtrack(variant.set_value(option, value), fixed | bit, find_conflict)
        if solution is not None or not conflict & bit:
            return solution, conflict
        combined_conflict |= conflict
    return None, combined_conflict & ~bit


def _list_round_conflicts(cache: ReplayCache, start: RoundStart, variant: RuleVariant) -> list[OptionMask]:
    play = cache.find_play_with_same_errors(start, variant)
    return [
        play.options_by_error[index] & variant.open_mask
        for index, error in enumerate(play.errors)
        if is_self_contained(start.deal, error)
    ]


def _restore_values(cache: ReplayCache, trial: Trial, initial: RuleVariant) -> Trial:
    """Undo each change that the fit does not need, so that it is not reported as inferred."""
    for option in initial.candidates:
        variant = trial.variant.set_value(option, initial.get_value(option))
        if variant is not trial.variant and not (other := cache.replay_game(variant)).errors:
            return _restore_values(cache, other, initial)
    return trial
