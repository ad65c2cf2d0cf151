"""The result of replaying a game. Unless a name says `logged`, a value is the one that the rules give."""

from dataclasses import dataclass

from replay.model.check_coverage import InferredOption, Remark, SkippedCheck, WallHashMatch
from replay.model.events import Outcome, Win
from replay.model.finding_codes import Severity
from replay.model.findings import Finding
from replay.model.hand_value import HandScore, WinningHand
from replay.model.messages import Message, describe_round
from replay.model.rules import Rules
from replay.model.tiles import Tile
from replay.model.winds import NO_SEAT, SeatIndex, Wind
from replay.model.yaku import Yaku
from replay.utilities.enums import ValueEnum


class Verdict(ValueEnum):
    """The members are ordered from worst to best."""

    MISMATCH = "mismatch"
    FAILED = "failed"
    UNREADABLE = "unreadable"
    UNSUPPORTED = "unsupported"
    PARTIAL = "partial"
    CLEAN = "clean"


class GameEndCondition(ValueEnum):
    """Why the rules end a game, or let the dealer end it."""

    BUST = "bust"
    LAST_ROUND = "last_round"
    AGARI_YAME = "agari_yame"
    TENPAI_YAME = "tenpai_yame"
    SUDDEN_DEATH = "sudden_death"
    EXTENSION_OVER = "extension_over"


class Position:
    """The state of a game at a deal."""

    def __init__(self, wind: Wind, dealer: SeatIndex, honba: int, sticks: int, wind_cycle_index: int) -> None:
        self.wind = wind
        self.dealer = dealer
        self.honba = honba
        self.sticks = sticks
        self.wind_cycle_index = wind_cycle_index  # how many times the deal has passed around the table

    def describe_round(self) -> Message:
        """As in ``East 3, 1 honba``."""
        return describe_round(self.wind, self.dealer + 1, self.honba)


class RoundTransition:
    """What follows a round: the game must continue, must end, or may be ended by the dealer."""

    def __init__(
        self, position: Position, dealer_stays: bool, may_continue: bool, end_reason: GameEndCondition | None
    ) -> None:
        self.position = position  # of the next round, if there is one
        self.dealer_stays = dealer_stays
        self.may_continue = may_continue
        self.end_reason = end_reason  # None if the game must continue


class WinResult:
    def __init__(self, claim: Win, event_index: int, hand: WinningHand) -> None:
        self.claim = claim
        self.event_index = event_index
        self.seat = claim.seat
        self.source = claim.source  # the winner again for a tsumo
        self.hand = hand
        self.score: HandScore | None = None  # None if it is no win, or the log hides an indicator that counts
        self.liable: SeatIndex = NO_SEAT
        self.honba = 0  # the honba and sticks that this winner collects
        self.sticks = 0
        self.deltas: list[int] | None = None  # with honba and sticks
        self.possible_deltas: list[list[int]] = []  # `deltas` alone; or several, where the log hides an indicator
        self.chips: list[tuple[Yaku, int]] = []
        self.chip_deltas: list[int] = []


class RoundResult:
    def __init__(self, index: int, first_event: int, position: Position, scores: list[int]) -> None:
        self.index = index
        self.first_event = first_event
        self.last_event = first_event
        self.position = position
        self.scores = scores  # at the deal, as logged
        self.has_tiles = True  # False for a round of a score sheet
        self.row: int | None = None  # as in `Deal`
        self.outcome: Outcome = Outcome.UNFINISHED
        self.wins: list[WinResult] = []
        self.tenpai: list[bool] | None = None  # at an exhaustive draw
        self.nagashi: list[SeatIndex] = []
        self.deposits: list[SeatIndex] = []  # the seats that paid a riichi stick
        self.deltas: list[int] | None = None  # as in `Payment.deltas`; None if they cannot be computed
        self.logged_deltas: list[int] | None = None
        self.transition: RoundTransition | None = None
        self.scores_after = scores  # those that `transition` was computed from
        self.final_hands: list[list[Tile]] = []  # each seat's concealed tiles when the replay of the round stopped
        self.situations: list[str] = []  # the rule situations that arose, from model.situations


@dataclass
class Standing:
    seat: SeatIndex
    score: int  # after the last round as the log played it, with leftover sticks
    place: int
    result: int | None  # with uma, oka and penalties, in points; None where the uma is unknown
    logged_result: int | None = None
    penalty: int = 0  # the part of `result` that rulings added after uma


@dataclass
class GameResult:
    verdict: Verdict
    rules: Rules
    findings: list[Finding]
    rounds: list[RoundResult]
    standings: list[Standing]  # by seat; empty unless the game reached its end
    checks: list[int]  # how many ran, in the order of FAMILIES
    skipped_checks: list[SkippedCheck]
    inferred: list[InferredOption]
    remarks: list[Remark]
    wall_hash_matches: list[WallHashMatch]
    language: str | None = None  # of the text; None for the active one

    @property
    def unchecked(self) -> list[tuple[str, str]]:
        """The family and reason text of each of `skipped_checks`."""
        return [(check.family, check.describe_reason().render_in(self.language)) for check in self.skipped_checks]

    def set_language(self, language: str) -> None:
        self.language = language
        for finding in self.findings:
            finding.language = language

    def list_errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity is Severity.ERROR]
