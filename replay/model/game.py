"""One game as an importer yields it: a header, the events, and any defects of the file."""

from dataclasses import dataclass, field
from typing import Final

from replay.model.events import Event
from replay.model.messages import Message
from replay.utilities.enums import ValueEnum

PLATFORMS: Final = ("tenhou", "majsoul", "riichi-city", "m-league")


class IndicatorTiming(ValueEnum):
    """What the index of an `Indicator` in the event stream means."""

    EXACT = "exact"  # the platform recorded the moment
    CONVERTED = "converted"  # a converter chose it, so the moment is checked only under rules that the user names
    UNTIMED = "untimed"  # only the order is known: they may all follow the deal directly
    DROPPED = "dropped"  # the log omits kan indicators


@dataclass
class Evidence:
    """What a log shows of its rules: a preset, the options set for this table, and those left open.

    Values are plain, as in a ruleset file, and never enum members. ``unknown`` maps an option to the values
    that it may have, likeliest first. An empty tuple stands for any value.
    """

    preset: str
    options: dict[str, object] = field(default_factory=dict)
    unknown: dict[str, tuple[object, ...]] = field(default_factory=dict)
    is_explicit: bool = False  # a person chose the preset, so its unconfirmed options have their likeliest values
    is_inferred_from_play: bool = False  # the log names neither platform nor rules, so another preset may apply
    # The `options` that the log does not state: they are estimated, or follow from its date.
    assumed: tuple[str, ...] = field(default=(), compare=False)
    # The platform's number for the lobby, room or tournament. It is "0" for public play, and empty if not stated.
    lobby: str = field(default="", compare=False)

    @property
    def platform(self) -> str:
        """The platform whose rules the log has, or an empty string. Account ids are unique only within one."""
        if not self.is_inferred_from_play:
            for platform in PLATFORMS:
                if self.preset.startswith(platform):
                    return platform
        return ""


@dataclass
class PlayerProfile:
    """What a log states about one player besides the name. An empty string or None means that it is not stated."""

    account_id: str = ""
    rank: str = ""  # as the platform displays it, such as 九段
    rating: float | None = None  # Tenhou's R, or the rank points of another platform
    sex: str = ""  # the avatar's: M or F
    team: str = ""  # its name, or else the league's code for it


@dataclass
class Header:
    format: str
    names: tuple[str, ...]  # one per player; empty strings where the log has none
    evidence: Evidence
    log_id: str = ""
    date: str = ""  # ISO 8601, as far as it is known
    title: str = ""
    seed: str = ""  # Tenhou's seed for all of the game's walls
    indicator_timing: IndicatorTiming = IndicatorTiming.EXACT
    records_deposits: bool = True  # False: a riichi stick is paid without a `Deposit`
    records_end: bool = True  # False: a whole game may stop without a `GameEnd`
    excerpt: bool = False  # True: the log is known not to be a whole game
    profiles: tuple[PlayerProfile, ...] = ()  # one per player, or empty if the log states none
    room: str = ""  # Tenhou's room: 般, 上, 特 or 鳳

    @property
    def platform(self) -> str:
        return self.evidence.platform


@dataclass
class Game:
    header: Header
    events: list[Event]
    defects: list[Message] = field(default_factory=list)  # flaws of the file that change no result
    gaps: frozenset[int] = frozenset()  # the index in `events` of each `Deal` or `GameEnd` that follows omitted rounds
