"""The event stream: what every importer yields and the engine replays.

A log is *moves* (what happened) plus *claims* (what the platform says follows from them). Importers copy claims and
never compute or repair them. Every field that defaults to None is a claim: None means that the log does not say,
and is then not checked.

Seats count from 0 in turn order, and seat 0 is the first dealer. Tuples by seat have one entry per player.
Scores are in points. Frozen events are shared between games, so an importer can look them up instead of building them.
"""

from dataclasses import dataclass
from typing import Final

from replay.model.hand_value import Limit
from replay.model.melds import Meld
from replay.model.tiles import NO_TILE, Tile
from replay.model.winds import NO_SEAT, SeatIndex, Wind
from replay.model.yaku import Yaku
from replay.utilities.enums import ValueEnum


class Outcome(ValueEnum):
    """How a round ended. The members from `EXHAUSTIVE` to `TRIPLE_RON` are the reasons for a `Ryuukyoku`."""

    RON = "ron"
    TSUMO = "tsumo"
    EXHAUSTIVE = "exhaustive"
    NAGASHI = "nagashi"
    NINE_TERMINALS = "nine_terminals"
    FOUR_WINDS = "four_winds"
    FOUR_RIICHI = "four_riichi"
    FOUR_KANS = "four_kans"
    TRIPLE_RON = "triple_ron"
    CHOMBO = "chombo"
    GIVEN_UP = "given_up"  # the table became impossible, so the rest of the round was skipped
    UNFINISHED = "unfinished"  # the log stops in the middle of the round


class GameEndReason(ValueEnum):
    """Why the log says that a game ended."""

    PLAYED_OUT = "played_out"
    CLOCK = "clock"
    ABANDONED = "abandoned"


ABORTS: Final = (Outcome.NINE_TERMINALS, Outcome.FOUR_WINDS, Outcome.FOUR_RIICHI, Outcome.FOUR_KANS, Outcome.TRIPLE_RON)

PASS_BUTTON: Final = "pass"


class Event:
    """Anything in a game's stream."""


@dataclass
class CommittedWall:
    """A wall as the platform published it, with its hashes. An empty hash is one that the log lacks.

    ``text`` is exactly what was hashed: the tiles in dealing order, as in ``1m0p7z``. It may leave out the deal.
    """

    text: str
    md5: str = ""
    sha256: str = ""
    salt: str = ""
    salt_sha256: str = ""


@dataclass
class Deal(Event):
    """A round starts. Each hand has 13 tiles: a dealer who is dealt 14 gets the last one as a `Draw`.

    A round without tiles has only deposits, its result and its payment. `make_sheet_deal` creates its deal.
    """

    wind: Wind
    number: int  # 1 in East 1
    dealer: SeatIndex
    hands: tuple[tuple[Tile, ...], ...]
    indicator: Tile  # NO_TILE if the log fails to record it
    honba: int | None = None
    sticks: int | None = None
    scores: tuple[int, ...] | None = None
    chips: tuple[int, ...] | None = None
    dice: tuple[int, ...] | None = None  # each 1 to 6
    seed: str | None = None  # this round's own seed, in Tenhou's oldest logs
    wall: CommittedWall | None = None
    has_tiles: bool = True
    row: int | None = None  # of a score sheet, from 1


def make_sheet_deal(wind: Wind | None = None, number: int | None = None, row: int | None = None) -> Deal:
    """Return the deal of a round without tiles. If the sheet does not name the round, the dealer is NO_SEAT."""
    dealer = NO_SEAT if wind is None or number is None else number - 1
    return Deal(wind or 0, number or 0, dealer, (), NO_TILE, has_tiles=False, row=row)


def has_tiles(events: list[Event]) -> bool:
    """Whether the game is a log of moves, and not a score sheet. All rounds of a game are of one type."""
    for event in events:
        if isinstance(event, Deal):
            return event.has_tiles
    return True


@dataclass(frozen=True)
class Draw(Event):
    """A tile from the live wall or, after a kan or a north, from the dead wall."""

    seat: SeatIndex
    tile: Tile


@dataclass(frozen=True)
class Discard(Event):
    seat: SeatIndex
    tile: Tile
    tsumogiri: bool | None = None


@dataclass(frozen=True)
class Call(Event):
    """A chi, a pon, any kan, or a north set aside."""

    seat: SeatIndex
    meld: Meld


@dataclass(frozen=True)
class Riichi(Event):
    """The declaration. The declaring `Discard` follows."""

    seat: SeatIndex
    double: bool | None = None


@dataclass
class Deposit(Event):
    """The riichi stick is paid: after the declaring discard, before the next draw or call."""

    seat: SeatIndex
    score: int | None = None  # this seat's, after paying
    scores: tuple[int, ...] | None = None
    sticks: int | None = None


@dataclass(frozen=True)
class Indicator(Event):
    """A kan dora indicator is turned. `Header.indicator_timing` says what its index in the stream means."""

    tile: Tile


@dataclass
class Win(Event):
    """A ron, or a tsumo if ``source`` is the winner. Each winner of a multiple ron has one."""

    seat: SeatIndex
    source: SeatIndex
    tile: Tile | None = None
    hand: tuple[Tile, ...] | None = None  # the concealed tiles; with the winning tile or without
    melds: tuple[Meld, ...] | None = None  # in any order; norths may be left out
    yaku: tuple[tuple[Yaku, int], ...] | None = None  # each with its han, which is 0 for a yakuman
    han: int | None = None  # not compared for a yakuman
    fu: int | None = None
    yakuman: int | None = None  # how many times over; a counted yakuman is 0
    limit: Limit | None = None
    points: int | None = None  # all that the winner is paid before honba and sticks
    indicators: tuple[Tile, ...] | None = None
    ura: tuple[Tile, ...] | None = None  # the indicators; None if the log does not show them, even for a riichi
    liable: SeatIndex | None = None  # pao; NO_SEAT claims that nobody is
    honba: int | None = None
    sticks: int | None = None
    chips: tuple[tuple[Yaku, int], ...] | None = None  # the chips that each yaku earned, from each payer


@dataclass
class Ryuukyoku(Event):
    """The round ends without a win. With no ``reason``, the engine takes the one that the table shows."""

    reason: Outcome | None = None
    seat: SeatIndex | None = None  # who declared nine terminals or, in a round without tiles, made nagashi
    tenpai: tuple[bool, ...] | None = None  # who showed a ready hand, at an exhaustive draw
    hands: tuple[tuple[Tile, ...] | None, ...] | None = None  # the concealed tiles shown; None for a hand not shown
    honba: int | None = None
    sticks: int | None = None


@dataclass
class Payment(Event):
    """What the log says was paid for the wins, draw or chombo since the last `Payment`. It follows them.

    ``before`` has this round's riichi deposits taken off. ``deltas`` has honba and sticks won, but not sticks paid.
    """

    deltas: tuple[int, ...] | None = None
    before: tuple[int, ...] | None = None
    after: tuple[int, ...] | None = None
    chips_before: tuple[int, ...] | None = None
    chip_deltas: tuple[int, ...] | None = None


@dataclass
class GameEnd(Event):
    reason: GameEndReason = GameEndReason.PLAYED_OUT
    scores: tuple[int, ...] | None = None  # with leftover sticks, where the rules hand them out
    results: tuple[int, ...] | None = None  # with uma and oka, in points: +48.2 is 48200
    places: tuple[int, ...] | None = None  # by seat, from 1
    chips: tuple[int, ...] | None = None
    zero_sum: bool | None = None  # whatever the uma is, it totals 0 with the oka, and `results` are not rounded
    row: int | None = None  # of a score sheet, from 1


@dataclass(frozen=True)
class Connection(Event):
    """A player drops out or comes back. No rule depends on it."""

    seat: SeatIndex
    online: bool


@dataclass(frozen=True)
class Button(Event):
    """What a player pressed, such as ``pass`` or ``ron``. It is a request, not a move."""

    seat: SeatIndex
    pressed: str
    tiles: tuple[Tile, ...] | None = None  # the discard, or the tiles from the hand for a call
    late: bool | None = None  # the player's time had run out


@dataclass
class Chombo(Event):
    """A referee's ruling that ends the round and penalises ``seat``."""

    seat: SeatIndex


@dataclass
class DeadHand(Event):
    """A referee's ruling: ``seat`` plays on, but may not win, call, declare riichi or count as tenpai."""

    seat: SeatIndex


@dataclass
class Adjustment(Event):
    """A referee changes the scores now, or with ``after_uma`` the final results."""

    deltas: tuple[int, ...]
    after_uma: bool = False


class Claim(Event):
    """What the platform says about the table after the latest move: a furiten flag, waits, an offered call."""
