"""Rules that differ in a few options. Building, hashing and comparing `Rules` is slow, so each is done only once."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Final

from replay.model.rules import FIELD_NAMES, Rules

# A set of fields of `Rules`, with one bit for each.
type OptionMask = int
type Overrides = tuple[tuple[str, Any], ...]

OPTION_BITS: Final[dict[str, OptionMask]] = {name: 1 << index for index, name in enumerate(FIELD_NAMES)}
_FIELD_INDEXES: Final = {name: index for index, name in enumerate(FIELD_NAMES)}


class RuleVariant:
    """Wraps `rules`. It is hashed by identity, so it is a cheap key for a cache."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.values: list[Any] = [getattr(rules, name) for name in FIELD_NAMES]
        # The unknown options that have candidate values.
        self.candidates: dict[str, tuple[Any, ...]] = {option: values for option, values in rules.unknown if values}
        self.open_mask = build_option_mask(self.candidates)

    def get_value(self, option: str) -> Any:
        return self.values[_FIELD_INDEXES[option]]

    def apply_overrides(self, overrides: Overrides) -> RuleVariant:
        return _apply_overrides(self, overrides) if overrides else self

    def set_value(self, option: str, value: Any) -> RuleVariant:
        return self if value == self.get_value(option) else _apply_overrides(self, ((option, value),))

    def find_differences(self, other: RuleVariant) -> OptionMask:
        return 0 if other is self else _find_differences(self, other)


@lru_cache(maxsize=512)
def get_variant(rules: Rules) -> RuleVariant:
    return RuleVariant(rules)


def build_option_mask(options: Iterable[str]) -> OptionMask:
    mask = 0
    for option in options:
        mask |= OPTION_BITS[option]
    return mask


@lru_cache(maxsize=4096)
def _apply_overrides(variant: RuleVariant, overrides: Overrides) -> RuleVariant:
    values = list(variant.values)
    for option, value in overrides:
        values[_FIELD_INDEXES[option]] = value
    return RuleVariant(Rules(*values))


@lru_cache(maxsize=8192)
def _find_differences(left: RuleVariant, right: RuleVariant) -> OptionMask:
    right_values = right.values
    return build_option_mask(
        [
            FIELD_NAMES[index]
            for index, value in enumerate(left.values)
            if value is not right_values[index] and value != right_values[index]
        ]
    )
