"""Which rule options a case's answer depends on, found by answering it under other values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from replay.analysis.option_relevance import is_option_relevant, list_alternative_values
from replay.corpus.answer_comparison import find_wrong_fields
from replay.corpus.case_data import CaseData
from replay.corpus.input_codec import decode_rules
from replay.corpus.protocol import CaseKind
from replay.corpus.reference_engine import DecodedInput
from replay.model.errors import LogError
from replay.model.finding_codes import Family
from replay.model.rules import Rules
from replay.rulesets import get_option_definitions


class CaseProbe:
    """Answers one case under any rules, and decodes its input only once."""

    def __init__(self, case: CaseData) -> None:
        self._case = case
        self._input = DecodedInput(case.request)

    def is_valid_under(self, rules: Rules) -> bool:
        """Whether the case's input can occur under `rules`, and its expected answer is then still correct."""
        if rules.players != self._case.rules["players"] or not self._input.has_valid_tiles(rules):
            return False
        try:
            answer = self._input.compute_answer(rules)
        except LogError:
            return False
        if self._omits_declared_tenpai(rules):
            return False
        return answer.keys() >= self._case.expected.keys() and not find_wrong_fields(self._case, answer)

    def _omits_declared_tenpai(self, rules: Rules) -> bool:
        """Where players may declare noten, the protocol promises that an exhaustive draw says who showed tenpai."""
        request_input: Any = self._case.input
        has_exhaustive_draw = rules.declare_noten and "tenpai" in self._case.expected
        return has_exhaustive_draw and not any("tenpai" in event for event in request_input["events"])

    def find_changing_options(self, rules: Rules, options: tuple[str, ...]) -> Iterator[str]:
        """Change all of `options` at once, and bisect them if the case then stops holding."""
        if all(map(self.is_valid_under, _list_changed_rules(rules, options))):
            return
        if len(options) == 1:
            yield options[0]
        else:
            yield from self.find_changing_options(rules, options[: len(options) // 2])
            yield from self.find_changing_options(rules, options[len(options) // 2 :])


def add_dependencies[C: CaseData](case: C) -> C:
    case.depends_on = find_dependencies(case)
    return case


def find_dependencies(case: CaseData) -> list[str]:
    """Return `players`, and each other option for which the case stops holding under some other value.

    Two changes can cancel each other, so an option that can matter in the case's situations is changed by itself.
    """
    rules, probe = decode_rules(case.rules), CaseProbe(case)
    options = [option for option in get_option_definitions() if option != "players"]
    suspects = [option for option in options if _can_matter(option, case)]
    groups = [*((option,) for option in suspects), tuple(option for option in options if option not in suspects)]
    found = {option for group in groups for option in probe.find_changing_options(rules, group)}
    return ["players", *(option for option in options if option in found)]


def _can_matter(option: str, case: CaseData) -> bool:
    if get_option_definitions()[option].family is Family.FLOW and case.kind is not CaseKind.ROUND:
        return False
    return is_option_relevant(option, case.situations, include_offers=False)


@lru_cache(maxsize=4096)
def _list_changed_rules(rules: Rules, options: tuple[str, ...]) -> Sequence[Rules]:
    """Each item changes every one of `options` that has an untried value."""
    values = {option: _list_other_values(option, rules) for option in options}
    return [
        replace(rules, **{option: choices[index] for option, choices in values.items() if index < len(choices)})
        for index in range(max(map(len, values.values())))
    ]


def _list_other_values(option: str, rules: Rules) -> list[Any]:
    """An amount that every preset shares is doubled."""
    return list_alternative_values(option, rules) or [2 * getattr(rules, option)]
