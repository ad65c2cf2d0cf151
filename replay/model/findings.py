"""Findings: where a log breaks a rule or contradicts itself."""

from dataclasses import dataclass
from typing import Final

from replay.model.finding_codes import Family, FindingCode, Severity
from replay.model.messages import Message, Parameter
from replay.model.winds import SeatIndex

FAMILIES: Final[tuple[Family, ...]] = tuple(Family)

# An index into FAMILIES. Checks are counted in a list, which is cheaper than a dictionary keyed by Family.
type FamilyIndex = int
# A code with its round index, event index and seat.
type FindingKey = tuple[FindingCode, int | None, int | None, SeatIndex | None]

INPUT: Final = 0
TILE: Final = 1
TURN: Final = 2
CALL: Final = 3
RIICHI: Final = 4
FURITEN: Final = 5
DORA: Final = 6
WALL: Final = 7
WIN: Final = 8
SCORE: Final = 9
SETTLEMENT: Final = 10
DRAW: Final = 11
FLOW: Final = 12


class Violation:
    """Why a move is illegal or a claim is wrong. `FindingCollector` adds the location, which makes it a `Finding`.

    `logged`, `expected` and `parameters` hold data or messages. `evidence` holds the indexes of the earlier events
    that show the violation, such as the discard that made a player furiten. `variant` selects the sentence where the
    code has several: see replay/text/findings/.
    """

    def __init__(
        self,
        code: FindingCode,
        logged: Parameter = None,
        expected: Parameter = None,
        evidence: tuple[int, ...] = (),
        variant: str = "",
        **parameters: Parameter,
    ) -> None:
        self.code = code
        self.logged = logged
        self.expected = expected
        self.evidence = evidence
        self.variant = variant
        self.parameters = parameters

    def build_sentence(self, player: Message | None) -> Message:
        """`player` describes the seat that the violation concerns, if there is one."""
        standard_parameters = {"player": player, "logged": self.logged, "expected": self.expected}
        parameters = {name: value for name, value in standard_parameters.items() if value is not None}
        return Message(build_message_id(self.code, self.variant), **parameters, **self.parameters)


@dataclass
class Finding:
    """A violation at a location in a game. `message`, `logged` and `expected` are text in `language`."""

    code: FindingCode
    severity: Severity
    description: Message  # the location, the sentence and any notes
    round_index: int | None = None  # deals counted from 0
    event_index: int | None = None  # into `Game.events`
    seat: SeatIndex | None = None
    logged_value: Parameter = None
    expected_value: Parameter = None
    evidence: tuple[int, ...] = ()
    turn: int | None = None  # of the player whose turn it was, from 1
    legal_under: tuple[str, ...] = ()  # settings under which there is no violation, such as 'kuikae = "allowed"'
    language: str | None = None  # None for the active one
    row: int | None = None  # of a score sheet, from 1

    @property
    def family(self) -> Family:
        return self.code.family

    @property
    def key(self) -> FindingKey:
        """Identifies the finding across replays of one game under different rules."""
        return self.code, self.round_index, self.event_index, self.seat

    @property
    def message(self) -> str:
        return self.description.render_in(self.language)

    @property
    def logged(self) -> str | None:
        message = self.describe_logged()
        return None if message is None else message.render_in(self.language)

    @property
    def expected(self) -> str | None:
        message = self.describe_expected()
        return None if message is None else message.render_in(self.language)

    def describe_logged(self) -> Message | None:
        return _describe_value(self.logged_value)

    def describe_expected(self) -> Message | None:
        return _describe_value(self.expected_value)

    def add_note(self, note: Message) -> None:
        """Append the sentence `note` to the description."""
        self.description = Message("common:sentences", sentences=[self.description, note])


def build_message_id(code: FindingCode, variant: str = "") -> str:
    """Return the id of the code's sentence, such as ``findings.tile:not_held.discard``."""
    family, _, name = code.partition(".")
    return f"findings.{family}:{name}.{variant}" if variant else f"findings.{family}:{name}"


def describe_rule(code: FindingCode) -> Message:
    """Return the rule that `code` stands for, in one sentence."""
    return Message(build_message_id(code, "rule"))


def _describe_value(value: Parameter) -> Message | None:
    return value if value is None or isinstance(value, Message) else Message("common:verbatim", text=value)
