"""Which rule options can affect a round or a finding. This limits the replays that trying other values needs."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Any, Final

from replay.analysis.rule_variants import OPTION_BITS, OptionMask, build_option_mask
from replay.model.finding_codes import Family
from replay.model.findings import Finding
from replay.model.results import GameResult
from replay.model.rules import Rules
from replay.model.situations import SITUATIONS, get_situation_group
from replay.rulesets import get_option_definitions, list_preset_names, load_rules

# By the family of a finding, the families of the options that can affect it.
_RELEVANT_OPTION_FAMILIES: Final[dict[Family, tuple[Family, ...]]] = {
    Family.INPUT: (),
    Family.TILE: (Family.TILE,),
    Family.TURN: (),
    Family.CALL: (Family.CALL, Family.RIICHI),
    Family.RIICHI: (Family.RIICHI, Family.DRAW),
    Family.FURITEN: (Family.FURITEN,),
    Family.DORA: (Family.DORA, Family.SCORE),
    Family.WALL: (),
    Family.WIN: (Family.WIN, Family.SCORE, Family.DRAW),
    Family.SCORE: (Family.SCORE, Family.WIN, Family.DORA, Family.TILE, Family.SETTLEMENT),
    Family.SETTLEMENT: (Family.SETTLEMENT, Family.SCORE, Family.WIN, Family.DORA, Family.DRAW, Family.RIICHI),
    Family.DRAW: (Family.DRAW, Family.WIN, Family.FURITEN, Family.SETTLEMENT, Family.FLOW),
    Family.FLOW: (Family.FLOW, Family.DRAW, Family.SETTLEMENT, Family.RIICHI, Family.SCORE),
}
# An option of these families can decide whether a move is offered, even if nobody makes that move.
_OFFER_FAMILIES: Final = (Family.WIN, Family.CALL, Family.RIICHI, Family.FURITEN, Family.DRAW)


def is_option_relevant(option: str, situations: Collection[str], include_offers: bool = True) -> bool:
    """Whether `option` can make a difference where `situations` occurred."""
    return _find_options(situations, include_offers) & OPTION_BITS[option] != 0


def find_situation_options(situations: Iterable[str]) -> OptionMask:
    """Return the options that can make a difference to the moves that were made where `situations` occurred."""
    return _find_options(situations, include_offers=False)


def find_plausible_options(result: GameResult, error: Finding) -> OptionMask:
    """Return the options that are plausible causes of `error`, by its family and the situations near it."""
    options = _find_options(_list_nearby_situations(result, error), include_offers=True)
    return options & _get_relevant_family_options(error.family) & ~OPTION_BITS["players"]


@cache
def get_family_options(*families: Family) -> OptionMask:
    return build_option_mask(option for option, item in get_option_definitions().items() if item.family in families)


@cache
def load_presets(player_count: int) -> list[Rules]:
    return [rules for rules in map(load_rules, list_preset_names()) if rules.players == player_count]


def list_alternative_values(option: str, rules: Rules) -> list[Any]:
    """Return the option's choices, its values in the presets, and its common values, except the current one."""
    definition = get_option_definitions()[option]
    current_value = getattr(rules, option)
    values: list[Any] = []
    if isinstance(current_value, bool):
        values += [True, False]
    elif not isinstance(current_value, tuple):  # the choices of a list are its items
        values += definition.choices
    values += [getattr(preset, option) for preset in load_presets(rules.players)]
    if rules.players == 4:
        values += definition.common
    return [value for value in dict.fromkeys(values) if value != current_value]


def _get_trigger_situations(option: str, include_offers: bool) -> frozenset[str] | None:
    """Return None if `option` matters in every round."""
    definition = get_option_definitions()[option]
    names = definition.arises
    if names is None:
        return None
    if include_offers and definition.family in _OFFER_FAMILIES:
        names = (*names, "offer")
    return frozenset(tag for tag in SITUATIONS if tag in names or get_situation_group(tag) in names)


@cache
def _get_relevant_family_options(family: Family) -> OptionMask:
    return get_family_options(*_RELEVANT_OPTION_FAMILIES[family])


def _find_options(situations: Iterable[str], include_offers: bool) -> OptionMask:
    masks = _get_masks_by_situation(include_offers)
    options = masks[""]
    for situation in situations:
        options |= masks.get(situation, 0)
    return options


@cache
def _get_masks_by_situation(include_offers: bool) -> dict[str, OptionMask]:
    """The empty key has the options that matter in every round."""
    masks: dict[str, OptionMask] = {}
    for option in get_option_definitions():
        triggers = _get_trigger_situations(option, include_offers)
        for situation in [""] if triggers is None else list(triggers):
            masks[situation] = masks.get(situation, 0) | OPTION_BITS[option]
    return masks


def _list_nearby_situations(result: GameResult, finding: Finding) -> list[str]:
    """Return the situations of the finding's round and, for the family ``flow``, of the round that led to it."""
    index = len(result.rounds) - 1 if finding.round_index is None else finding.round_index
    situations = result.rounds[index].situations
    if finding.family is not Family.FLOW:
        return situations
    return [*situations, *result.rounds[max(0, index - 1)].situations, "end.standings"]
