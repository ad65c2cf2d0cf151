"""The ``[penalties]`` table of a ruleset: what its rulebook prescribes for each foul. No audit depends on it."""

from collections.abc import Mapping
from enum import auto
from typing import Any, Final, NamedTuple

from replay.model.messages import Message
from replay.rulesets.validation import RulesError, quote_value
from replay.utilities.enums import ValueEnum
from replay.utilities.normalization import normalize_name


class Foul(ValueEnum):
    """docs/rules.md defines each of these."""

    FALSE_WIN = auto()
    FALSE_WIN_CALL = auto()
    FALSE_WIN_WITH_VALID_WIN = auto()
    NOTEN_RIICHI = auto()
    INVALID_RIICHI_KAN = auto()
    RIICHI_WITH_OPEN_HAND = auto()
    CALL_WITH_DEAD_HAND = auto()
    WRONG_TILE_COUNT = auto()
    KUIKAE = auto()
    INVALID_MELD = auto()


class FoulPenalty(ValueEnum):
    CHOMBO = auto()
    DEAD_HAND = auto()
    NONE = auto()
    REFEREE = auto()  # the referee decides


class PenaltyRule(NamedTuple):
    penalty: FoulPenalty
    rulebook: str = ""  # empty for the ruleset itself
    section: str = ""
    earlier_edition: bool = False  # `rulebook` precedes the edition that the ruleset stands for, so it does not bind


_FIELD_TYPES: Final = {"penalty": str, "rulebook": str, "section": str, "earlier_edition": bool}


def parse_penalties(table: object) -> dict[Foul, PenaltyRule]:
    """Raises `RulesError` unless `table` maps each foul to a penalty, or to a table of the fields of `PenaltyRule`."""
    if not isinstance(table, dict):
        raise RulesError(Message("rulesets:invalid_penalties"))
    rules: dict[Foul, PenaltyRule] = {}
    for name, value in table.items():
        if normalize_name(name) not in Foul:
            raise RulesError(Message("rulesets:unknown_foul", name=quote_value(name), fouls=list(Foul)))
        foul = Foul(normalize_name(name))
        if foul in rules:
            raise RulesError(Message("rulesets:duplicate_option", option=foul))
        rules[foul] = _parse_rule(foul, value if isinstance(value, dict) else {"penalty": value})
    return rules


def serialize_penalties(rules: Mapping[Foul, PenaltyRule]) -> dict[str, dict[str, Any]]:
    """The inverse of `parse_penalties`."""
    return {foul: {key: value for key, value in rule._asdict().items() if value} for foul, rule in rules.items()}


def _parse_rule(foul: Foul, table: dict[str, Any]) -> PenaltyRule:
    fields = {normalize_name(key): value for key, value in table.items()}
    if "penalty" not in fields or any(type(value) is not _FIELD_TYPES.get(key) for key, value in fields.items()):
        raise RulesError(Message("rulesets:invalid_penalty_rule", foul=foul))
    penalty = fields.pop("penalty")
    if normalize_name(penalty) not in FoulPenalty:
        choices = Message("rulesets:values.choice", choices=[f'"{choice}"' for choice in FoulPenalty])
        raise RulesError(
            Message("rulesets:invalid_value", option=foul, valid_values=choices, value=quote_value(penalty))
        )
    return PenaltyRule(FoulPenalty(normalize_name(penalty)), **fields)
