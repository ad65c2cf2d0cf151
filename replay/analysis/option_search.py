"""Searches the candidate values of the options that a log leaves open for those that fit the game best."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from math import prod
from typing import Final

from replay.analysis.complete_search import MAX_HEURISTIC_WORK, can_improve_play, compute_cost
from replay.analysis.error_dependence import TRANSITION_OPTIONS
from replay.analysis.option_relevance import find_plausible_options
from replay.analysis.replay_cache import ErrorSite, ReplayCache, Trial, select_errors
from replay.analysis.rule_variants import OPTION_BITS, OptionMask, Overrides, RuleVariant, build_option_mask
from replay.analysis.transition_search import search_transition_rules
from replay.model.finding_codes import Family, FindingCode
from replay.model.findings import Finding, FindingKey
from replay.model.messages import Message
from replay.model.situations import get_situation_group
from replay.rulesets import get_option_definitions

_MAX_FAILED_EXPANSIONS: Final = 20  # for one game: the expansions after which the best trial is no better
_MAX_COMBINATIONS: Final = 200  # of the open options in one group
_TRANSITION_CODES: Final = frozenset(
    {FindingCode.FLOW_ROUND, FindingCode.FLOW_HONBA, FindingCode.FLOW_ENDED_EARLY, FindingCode.FLOW_ENDED_LATE}
)

type _ErrorSet = frozenset[tuple[FindingKey, Message]]


def search_option_values(replays: ReplayCache, initial: Trial) -> Trial:
    """Return the trial whose values of the open options leave the fewest errors that this search can find.

    This is a best-first search, so it prefers the likeliest values. It also expands a trial that only exchanges one
    error for another, because a second option may remove the new error. It is not complete: see `complete_search`.
    """
    if not initial.variant.candidates or not initial.errors:
        return initial
    best = initial
    queue = [initial]
    seen_error_sets = {_collect_error_set(initial.errors)}
    failed_count = 0
    while failed_count < _MAX_FAILED_EXPANSIONS and replays.work < MAX_HEURISTIC_WORK:
        parent = queue.pop(0)
        parent_errors = _collect_error_set(parent.errors)
        for variant in _iterate_candidates(replays, parent, parent_errors):
            trial = replays.replay_game(variant)
            if not trial.errors:
                return trial
            errors = _collect_error_set(trial.errors)
            if not parent_errors <= errors and errors not in seen_error_sets and _is_promising(trial, parent):
                seen_error_sets.add(errors)
                queue.append(trial)
                if errors < parent_errors:
                    break  # it removes an error and adds none
            if replays.work >= MAX_HEURISTIC_WORK:
                break
        if not queue:
            break
        queue.sort(key=lambda trial: compute_cost(trial.errors))
        if _is_better_fit(queue[0], best):
            best = queue[0]
        else:
            failed_count += 1
    return best


def can_improve_site(replays: ReplayCache, trial: Trial, site: ErrorSite, variant: RuleVariant) -> bool:
    """False only if no values of the options that `variant` leaves open improve the round that has the error."""
    if site.start is None or not site.is_in_play or replays.work > MAX_HEURISTIC_WORK:
        return True
    return can_improve_play(replays, site.start, select_errors(trial.records[site.start.index].findings), variant)


def _is_promising(trial: Trial, parent: Trial) -> bool:
    """A value that causes errors in other rounds must at least clear one faulty round of `parent`."""
    faulty_rounds, parent_faulty_rounds = _collect_faulty_rounds(trial), _collect_faulty_rounds(parent)
    return faulty_rounds <= parent_faulty_rounds or not parent_faulty_rounds <= faulty_rounds


def _is_better_fit(trial: Trial, best: Trial) -> bool:
    """An option does not leave its likeliest value only to move an error to another round."""
    if compute_cost(trial.errors) >= compute_cost(best.errors):
        return False
    return len(trial.errors) < len(best.errors) or _collect_faulty_rounds(trial) == _collect_faulty_rounds(best)


def _collect_faulty_rounds(trial: Trial) -> set[int | None]:
    return {error.round_index for error in trial.errors}


def _collect_error_set(errors: list[Finding]) -> _ErrorSet:
    """An error whose parameters change, such as its expected value, counts as another error."""
    return frozenset([(error.key, error.description) for error in errors])


def _iterate_candidates(replays: ReplayCache, trial: Trial, error_set: _ErrorSet) -> Iterator[RuleVariant]:
    """Yield the rules that are worth a replay of the game: those that may remove an error, and then the exchanges."""
    if any(error.code in _TRANSITION_CODES for error in trial.errors):
        overrides = search_transition_rules(replays.recorded.game, trial.result, trial.variant)
        if overrides:
            yield trial.variant.apply_overrides(overrides)
    sites = trial.get_sites()
    site_options = [site.options & find_plausible_options(trial.result, site.error) for site in sites]
    relevant_options = 0
    for options in site_options:
        relevant_options |= options & trial.variant.open_mask & ~TRANSITION_OPTIONS
    exchanges: list[tuple[RuleVariant, list[ErrorSite]]] = []
    families = frozenset([error.family for error in trial.errors])
    for overrides, changed_options in _list_overrides(trial.variant, relevant_options, families):
        if replays.work >= MAX_HEURISTIC_WORK:
            return
        variant = trial.variant.apply_overrides(overrides)
        changed_sites: list[ErrorSite] = []
        for index, site in enumerate(sites):
            # The options that affect a transition together were searched above.
            if not site_options[index] & changed_options or (
                len(overrides) > 1 and site.error.code in _TRANSITION_CODES
            ):
                continue
            errors = replays.list_nearby_errors(trial, site, variant)
            if errors is not None and _contains_error(errors, site.error):
                continue
            if errors is None or not site.is_in_play or _collect_error_set(errors) <= error_set:
                yield variant
                break
            changed_sites.append(site)
        else:
            if changed_sites:
                exchanges.append((variant, changed_sites))
    is_improvable: dict[ErrorSite, bool] = {}
    for variant, changed_sites in exchanges:
        for site in changed_sites:
            if site not in is_improvable:
                is_improvable[site] = can_improve_site(replays, trial, site, trial.variant)
            if is_improvable[site]:
                yield variant
                break


def _contains_error(errors: list[Finding], error: Finding) -> bool:
    for other in errors:
        if other is error or (other.key == error.key and other.description == error.description):
            return True
    return False


@lru_cache(maxsize=1024)
def _list_overrides(
    variant: RuleVariant, options: OptionMask, error_families: frozenset[Family]
) -> list[tuple[Overrides, OptionMask]]:
    """Return the changes to try, with their options: each of `options` alone, and then those of each group together."""
    definitions = get_option_definitions()
    # An option of an error's own family is the likeliest cause, so it comes first.
    items = sorted(variant.candidates.items(), key=lambda item: definitions[item[0]].family not in error_families)
    candidates = {option: values for option, values in items if OPTION_BITS[option] & options}
    all_settings = [{option: value} for option, values in candidates.items() for value in values]
    for group_key in dict.fromkeys(map(_get_option_group, candidates)):
        group = {option: values for option, values in candidates.items() if _get_option_group(option) == group_key}
        if len(group) > 1 and prod(map(len, group.values())) <= _MAX_COMBINATIONS:
            all_settings += [dict(zip(group, values, strict=True)) for values in product(*group.values())]
    all_overrides = [
        tuple([(option, value) for option, value in settings.items() if variant.get_value(option) != value])
        for settings in all_settings
    ]
    return [(item, build_option_mask(dict(item))) for item in dict.fromkeys(all_overrides) if item]


@cache
def _get_option_group(option: str) -> tuple[Family, bool]:
    """Return its family, and whether it only affects the final standings and so cannot change when the game ends."""
    definition = get_option_definitions()[option]
    situations = definition.arises or ()
    return definition.family, {get_situation_group(tag) for tag in situations} == {"end"}
