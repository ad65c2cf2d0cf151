"""What an audit skipped, inferred and remarked on, as data. replay/text/skipped_checks.py has the text."""

from enum import auto
from typing import Any, NamedTuple

from replay.model.finding_codes import Family
from replay.model.messages import Message
from replay.utilities.enums import ValueEnum


class SkipReason(ValueEnum):
    """Why a check could not run. Reports store these values, so they never change."""

    UNSTATED_RULE = auto()
    NO_SEED = auto()
    UNUSABLE_SEED = auto()
    WRONG_SEED = auto()
    DICE_NOT_DERIVABLE = auto()
    WALL_WITHOUT_HANDS = auto()
    WALL_WITHOUT_HASH = auto()
    ROUND_ABORTED = auto()
    INDICATORS_OMITTED = auto()
    INDICATOR_TIMING_UNKNOWN = auto()
    INDICATOR_HIDDEN = auto()
    NO_YAKU_LOGGED = auto()
    CHIPS_UNKNOWN = auto()
    HAND_VALUE_UNKNOWN = auto()
    NO_PAYMENTS_LOGGED = auto()
    NO_TENPAI_LOGGED = auto()
    PARTIAL_GAME = auto()
    TRANSITION_UNKNOWN = auto()
    FINAL_SCORES_UNKNOWN = auto()
    NO_RESULTS_LOGGED = auto()
    NO_TILES = auto()


class Remark(ValueEnum):
    """A limit on what a completed check proves. Reports store these values, so they never change."""

    HASH_FROM_LOG = auto()


class SkippedCheck(NamedTuple):
    family: Family
    reason_code: SkipReason
    options: tuple[str, ...] = ()  # the rule options, for `UNSTATED_RULE`

    def describe_reason(self) -> Message:
        """As in ``no seed`` or ``unstated rules: uma, return points``."""
        if self.reason_code == SkipReason.UNSTATED_RULE:
            return Message("skipped_checks:unstated_rules", options=self.options)
        return Message("skipped_checks:reason", reason=self.reason_code)


class InferredOption(NamedTuple):
    """A rule option that the log leaves open, with the value that fits the whole game best."""

    option: str
    value: Any
    is_default: bool  # `value` is the usual one for such a log


class WallHashMatch(NamedTuple):
    """A hash noted during play, and the round whose wall has it."""

    hash: str
    round_index: int
    round: str  # in English, as reports store it: "East 3, 1 honba"
