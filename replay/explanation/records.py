"""The results of `explain`, as plain data. The field names are the keys of ``--json``.

A tile is in the notation ``123m406p11z``, a seat is its index from the first dealer, and an event is its index in the
game. A field of type `Text` holds a `Message` inside this package and a string in what `replay.explain` returns.
Every other string is data, which is never translated.
"""

from typing import Any, Literal, NamedTuple

from replay.model.actions import Action
from replay.model.check_coverage import InferredOption, Remark, SkippedCheck
from replay.model.events import Outcome
from replay.model.finding_codes import Family, FindingCode, Severity
from replay.model.messages import Message
from replay.model.results import Verdict
from replay.model.winds import SeatIndex, Wind
from replay.rulesets.penalties import Foul, FoulPenalty
from replay.scoring.deltas import subtract_deltas
from replay.text import render_message
from replay.text.skipped_checks import format_check_details, format_verdict_qualifiers
from replay.utilities.enums import ValueEnum

type OptionalText[Text] = Text | Literal[""]


class StepKind(ValueEnum):
    DEAL = "deal"
    DRAW = "draw"
    DISCARD = "discard"
    CALL = "call"
    RIICHI = "riichi"
    DEPOSIT = "deposit"
    INDICATOR = "indicator"
    RON = "ron"
    TSUMO = "tsumo"
    IMPOSSIBLE = "impossible"  # a move that cannot be applied to the table, which ends the replay of its round
    END = "end"  # of a round
    CONNECTION = "connection"
    BUTTON = "button"
    RULING = "ruling"
    GAME_END = "game end"


class MoveName(ValueEnum):
    """`Action` and `MeldType` as ``--json`` spells them, with the same member names."""

    CHI = "chi"
    PON = "pon"
    OPEN_KAN = "open kan"
    ADDED_KAN = "added kan"
    CLOSED_KAN = "closed kan"
    KAN = "kan"  # a closed or added kan, where the hand has the tiles for neither
    NORTH = "north"
    RIICHI = "riichi"
    DISCARD = "discard"
    RON = "ron"
    TSUMO = "tsumo"
    NINE_TERMINALS = "nine terminals"


class MissedWinStatus(ValueEnum):
    REFUSED = "refused"  # a rule forbade the win
    PASSED = "passed"  # the win was legal, and the player did not take it
    OUTRANKED = "outranked"  # the win was legal, but another ron took precedence (head bump)
    UNKNOWN = "unknown"  # the win was legal, but the log stops or the round is void before any response


class WallOrigin(ValueEnum):
    SEED = "seed"  # computed from the log's seed
    PUBLISHED = "published"  # listed in the log
    NONE = "none"


class DiscardSnapshot(NamedTuple):
    tile: str
    turn: int
    event: int
    tsumogiri: bool
    riichi: bool
    called: bool


class MeldSnapshot(NamedTuple):
    type: MoveName
    tiles: str
    called: str | None
    source: SeatIndex | None
    added: str | None  # the tile that made a pon a kan


class WaitValue[Text = Message](NamedTuple):
    """The value of a win without ura dora, ippatsu, honba or sticks. `points` is 0 if the hand may not win."""

    han: int
    fu: int
    points: int
    yaku: OptionalText[Text]
    text: Text


class WaitSnapshot[Text = Message](NamedTuple):
    tile: str
    ron: WaitValue[Text]
    tsumo: WaitValue[Text]


class FuritenSnapshot[Text = Message](NamedTuple):
    """The tile that makes a player furiten, with the seat, turn and event that it came from."""

    code: FindingCode
    tile: str
    seat: SeatIndex
    turn: int
    event: int
    text: Text


class SeatSnapshot[Text = Message](NamedTuple):
    wind: str  # one of WIND_NAMES
    score: int
    hand: str  # the concealed tiles, without `drawn`
    drawn: str | None
    melds: tuple[MeldSnapshot, ...]
    norths: str
    river: tuple[DiscardSnapshot, ...]
    riichi: bool
    stick: bool  # this seat's riichi stick from this round is on the table
    dead: bool
    online: bool
    waits: tuple[WaitSnapshot[Text], ...]
    furiten: FuritenSnapshot[Text] | None


class TableSnapshot[Text = Message](NamedTuple):
    on_turn: SeatIndex
    turn: int  # of the seat `on_turn`
    tiles_left: int
    honba: int
    sticks: int
    indicators: tuple[str, ...]
    seats: tuple[SeatSnapshot[Text], ...]


class AvailableMove[Text = Message](NamedTuple):
    """A move that a seat could make, or the rule that forbade it."""

    seat: SeatIndex
    action: MoveName
    tiles: tuple[str, ...]  # a tile or a meld for each variant of the move
    allowed: bool
    code: FindingCode | None  # of the finding that the move would have raised
    rule: OptionalText[Text]
    detail: OptionalText[Text]
    evidence: tuple[int, ...]  # events
    routine: bool  # a case that arises on most turns, such as a ron without a complete hand
    taken: bool
    caption: Text  # as in "South may ron on 4s."


class ExplainedFinding[Text = Message](NamedTuple):
    """A finding, with the name of its round and the rule that it concerns."""

    code: FindingCode
    severity: Severity
    message: Text
    rule: Text
    round: str | None
    turn: int | None
    event: int | None
    seat: SeatIndex | None
    logged: Text | None
    expected: Text | None
    evidence: tuple[int, ...]


class TimelineStep[Text = Message](NamedTuple):
    """One step of a round, with the table after it."""

    event: int
    kind: StepKind
    turn: int | None
    seat: SeatIndex | None
    text: Text  # `caption` without the player and the tiles, as in "discards"
    tiles: str
    table: TableSnapshot[Text]
    options: tuple[AvailableMove[Text], ...]
    offered: tuple[tuple[Action, ...], ...] | None  # by seat, the buttons that the platform showed
    findings: tuple[ExplainedFinding[Text], ...]
    caption: Text  # as in "South (name) discards 4s"
    turn_seat: SeatIndex  # the seat whose turns `turn` counts


class ScoreLine[Text = Message](NamedTuple):
    """A yaku with its han, or a source of fu with its fu."""

    text: Text
    worth: Text


class Transfer[Text = Message](NamedTuple):
    """One item of a settlement."""

    text: Text
    deltas: tuple[int, ...]


class WinSummary[Text = Message](NamedTuple):
    seat: SeatIndex
    source: SeatIndex
    hand: str
    tile: str
    melds: tuple[MeldSnapshot, ...]
    norths: str
    indicators: tuple[str, ...]
    ura: tuple[str, ...]
    reading: OptionalText[Text]  # the decomposition
    yaku: tuple[ScoreLine[Text], ...]
    fu_lines: tuple[ScoreLine[Text], ...]
    han: int | None  # None if the hand is not a win, or the log or score sheet leaves it open
    fu: int | None
    points: int | None
    value: Text  # if `points` is None, a sentence that gives the reason
    working: tuple[Text, ...]  # the calculation from han and fu to points


class RoundNote[Text = Message](NamedTuple):
    """A disconnection, a reconnection or a ruling. `text` and `caption` are as in `TimelineStep`."""

    event: int
    turn: int | None
    seat: SeatIndex | None
    text: Text
    caption: Text


class MissedWin[Text = Message](NamedTuple):
    """A tile that completed the hand of `seat`, on which that player did not call a win."""

    round: str
    event: int  # the draw, discard or kan
    turn: int  # of `source`
    seat: SeatIndex
    source: SeatIndex  # `seat` again for a tsumo
    action: MoveName
    tiles: str  # the winning tile
    status: MissedWinStatus
    code: FindingCode | None  # of the finding that a refused win would have raised
    evidence: tuple[int, ...]  # events
    offered: bool | None  # whether the platform showed the button; None if the log does not say
    pressed: str | None  # the button that the player pressed, such as "pass"; None if the log has none
    label: Text  # `status` as a word
    caption: Text  # as in "ron on 7p from North (name)"
    reason: Text  # sentences, as in "South was offered ron and pressed pass."


class FoulRuling[Text = Message](NamedTuple):
    """What the ruleset prescribes for the foul that the finding with `event` and `code` reports."""

    round: str
    event: int | None
    seat: SeatIndex
    code: FindingCode
    foul: Foul | None  # None for an illegal move that no ruleset has a penalty for
    penalty: FoulPenalty  # REFEREE also if `rulebook` is an earlier edition, whose penalty the scores then follow
    rulebook: str
    section: str
    scores_after: tuple[int, ...] | None  # at the table, after a chombo or a dead hand
    deduction: int  # the points that the offender loses after uma
    logged_penalty: FoulPenalty | None  # the referee's ruling on this player in this round
    text: Text  # all of the above, in sentences


class WinCall(NamedTuple):
    """A call of ron or tsumo that ended the round. A triple ron has three, even if it aborts the round."""

    event: int
    seat: SeatIndex
    source: SeatIndex
    action: MoveName
    tile: str
    robbed: MoveName | None  # the kan or north of `source` that the tile was taken from


class WallDraw(NamedTuple):
    event: int
    seat: SeatIndex
    tile: str  # as logged


class WallValue[Text = Message](NamedTuple):
    """A hash, a salt or one round's own seed, as logged."""

    name: str  # seed, md5, sha256, salt or salt_sha256
    label: Text
    value: str


class WallSummary[Text = Message](NamedTuple):
    """A round's wall. `dealt`, `live` and `dead` are its tiles in dealing order, and are empty if it is not known.

    A tile that a published wall leaves out is an empty string.
    """

    origin: WallOrigin
    matches: bool | None  # whether the log agrees with its seed or wall; None if it has neither
    dealt: tuple[str, ...]
    live: tuple[str, ...]
    dead: tuple[str, ...]
    draws: tuple[WallDraw, ...]  # the logged draws of the first tiles of `live`
    replacement_draws: tuple[WallDraw, ...]  # the same for `replacements`
    replacements: tuple[str, ...]  # these three are tiles from the end of the wall, in their order of use
    indicators: tuple[str, ...]
    ura: tuple[str, ...]
    dice: tuple[int, ...]
    values: tuple[WallValue[Text], ...]  # a seed for the whole game is in `GameSummary.seed`
    proof: Text  # what this does and does not prove


class RoundSummary[Text = Message](NamedTuple):
    name: str  # as in S4-2
    title: Text
    dealer: SeatIndex
    outcome: Outcome
    summary: Text
    scores: tuple[int, ...]  # at the deal, as logged
    scores_after: tuple[int, ...]
    wins: tuple[WinSummary[Text], ...]
    tenpai: tuple[bool, ...] | None
    transfers: tuple[Transfer[Text], ...]  # the riichi deposits, the items of `deltas`, then any rulings
    deltas: tuple[int, ...] | None  # what the rules require; None if it cannot be computed
    logged_deltas: tuple[int, ...] | None
    sequel: OptionalText[Text]  # why the dealer stays or changes, or the game ends
    notes: tuple[RoundNote[Text], ...]
    findings: tuple[ExplainedFinding[Text], ...]
    total_due: tuple[int, ...] | None  # the sum of `transfers`; None if `deltas` is
    total_logged: tuple[int, ...] | None  # the same sum with `logged_deltas` in place of `deltas`
    win_calls: tuple[WinCall, ...]
    missed_wins: tuple[MissedWin[Text], ...]
    wall: WallSummary[Text]
    fouls: tuple[FoulRuling[Text], ...]
    row: int | None  # of a score sheet, from 1

    def get_wind(self, seat: SeatIndex) -> Wind:
        return (seat - self.dealer) % len(self.scores)

    def compute_score_changes(self) -> tuple[int, ...]:
        return subtract_deltas(self.scores_after, self.scores)


class Placing(NamedTuple):
    place: int
    score: int
    result: int | None  # with uma and oka, in points


class Correction[Text = Message](NamedTuple):
    """The result of the same moves with every payment as the rules require."""

    standings: tuple[Placing, ...]
    scores: tuple[tuple[int, ...], ...]  # after each round
    notes: tuple[Text, ...]


class GameSummary[Text = Message](NamedTuple):
    source: str
    sha256: str
    format: str
    title: str
    date: str
    log_id: str
    players: tuple[str, ...]
    rules: str
    rule_changes: tuple[str, ...]  # the applied options that differ from the base preset, as in "kiriage = true"
    verdict: Verdict
    unchecked: tuple[tuple[str, str], ...]
    rounds: tuple[RoundSummary[Text], ...]
    finished: bool
    standings: tuple[Placing, ...]  # as logged; after the last round if the log has no end
    correction: Correction[Text] | None  # None unless a score or place should have been different
    findings: tuple[ExplainedFinding[Text], ...]
    checked: tuple[Family, ...]  # the families in which any check ran
    inferred: tuple[InferredOption, ...]
    skipped_checks: tuple[SkippedCheck, ...]  # the same as `unchecked`, as data
    remarks: tuple[Remark, ...]
    seed: str  # of all the game's walls; empty if the log has none
    has_tiles: bool  # False for a score sheet, in which every field for tiles is empty

    def find_first_error(self) -> ExplainedFinding[Text] | None:
        return next((finding for finding in self.findings if finding.severity is Severity.ERROR), None)

    def list_missed_wins(self, seat: SeatIndex) -> list[MissedWin[Text]]:
        return [win for summary in self.rounds for win in summary.missed_wins if win.seat == seat]

    def format_verdict_qualifiers(self) -> list[str]:
        unchecked = [(check.family, render_message(check.describe_reason())) for check in self.skipped_checks]
        return format_verdict_qualifiers(unchecked, self.inferred)

    def format_check_details(self) -> list[tuple[str, str]]:
        return format_check_details(self.checked, self.inferred, self.skipped_checks, self.remarks)

    def describe_rules(self) -> Message:
        if self.rule_changes:
            return Message("explain:rules_with_changes", rules=self.rules, changes=self.rule_changes)
        return Message("common:verbatim", text=self.rules)

    def list_seats_by_place(self) -> list[SeatIndex]:
        standings = (self.correction or self).standings
        return sorted(range(len(standings)), key=lambda seat: standings[seat].place)


def render_record(value: Any) -> Any:
    """Return a copy of a record in which each `Message` is rendered in the active language."""
    if isinstance(value, Message):
        return render_message(value)
    if not isinstance(value, tuple):
        return value
    return getattr(value, "_make", tuple)(map(render_record, value))


def to_json_value(value: Any) -> Any:
    """Return a rendered record as dicts and lists."""
    if not isinstance(value, tuple):
        return value
    items = [to_json_value(item) for item in value]
    return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items
