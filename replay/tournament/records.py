"""Standings as plain data. Values are in points, as in the report: +48.2 is 48200."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from replay.model.check_coverage import InferredOption
from replay.model.results import Verdict
from replay.model.winds import SeatIndex
from replay.tournament.spreadsheet.records import SheetCheck
from replay.utilities.enums import ValueEnum


class GameStatus(ValueEnum):
    """How the standings treat a log."""

    COUNTED = "counted"
    COPY = "copy"  # of a game that another log represents
    VOID = "void"
    LEFT_OUT = "left_out"  # until a ruling decides it, or the event's rules give its uma


class RankedPlayer(NamedTuple):
    rank: int  # players with equal totals share a rank
    player: str
    games: int
    places: tuple[int, ...]  # the number of first, second, third and fourth places
    penalty: int  # included in `total`
    total: int  # the sum of `game_total`, `bonus`, `penalty` and `carry_over`
    team: str | None = None
    game_total: int = 0  # the results of games and fixed results, without their penalties
    bonus: int = 0
    # In a stage's table, the points brought into it. In the event's table, the change from carrying only a share.
    carry_over: int = 0
    stage: str | None = None  # the last named stage reached; players of a later stage rank above the others


class RankedTeam(NamedTuple):
    """The fields are as in `RankedPlayer`. They include the team's own bonuses and penalties."""

    rank: int
    team: str
    games: int
    places: tuple[int, ...]
    penalty: int
    total: int
    players: tuple[str, ...]
    game_total: int
    bonus: int
    carry_over: int
    stage: str | None


class StageStandings(NamedTuple):
    name: str | None  # None for the games that no stage names, which form the first stage
    carry_over: float  # the share of the earlier total that is brought into this stage
    players: tuple[RankedPlayer, ...]
    teams: tuple[RankedTeam, ...]


class EntryKind(ValueEnum):
    GAME = "game"  # the result without `PlayerResult.penalty`, which is a separate entry
    FIXED_RESULT = "fixed_result"  # outside any game, as for a no-show
    BONUS = "bonus"
    PENALTY = "penalty"
    CARRY_OVER = "carry_over"  # the change at the start of a stage


class TotalEntry(NamedTuple):
    """One change of a player's or a team's total."""

    kind: EntryKind
    points: int
    total: int  # the running total after this entry
    player: str | None  # None for a team's own entry
    game_id: int | None
    source: str | None  # of that game
    place: int | None  # for the kind `GAME`
    stage: str | None
    reason: str  # from the ruling


class Adjustment(NamedTuple):
    """A bonus, a fixed result outside any game, or a team's penalty."""

    kind: EntryKind
    player: str | None
    team: str | None
    points: int
    source: str | None  # of the game in which it was given
    reason: str


class SetupDifference(NamedTuple):
    """A setting that a log states, and that differs from the event's. The values are plain JSON data."""

    option: str  # a rule option, or "lobby"
    logged: object
    expected: object
    message: str  # a whole sentence, in the active language


class ListedGame(NamedTuple):
    """A log that is not clean, is not counted, or has a remark."""

    game_id: int
    source: str
    verdict: Verdict | None  # None for a game that was entered by its scores
    unchecked: tuple[tuple[str, str], ...]
    players: tuple[str, ...]
    status: GameStatus
    why: str  # whole sentences, in the active language
    inferred: tuple[InferredOption, ...]
    setup_differences: tuple[SetupDifference, ...] = ()


class AppliedPenalty(NamedTuple):
    player: str
    points: int
    source: str | None  # of the game in which it was given
    reason: str


class PlayerResult(NamedTuple):
    """One player's result in one game."""

    player: str
    score: int
    place: int
    result: int
    penalty: int  # the part of `result` that the log itself gives as a penalty
    seat: SeatIndex
    ruling_penalty: int = 0  # from penalty rulings that name this game; not part of `result`


class CountedGame(NamedTuple):
    game_id: int
    source: str  # unique among the report's games
    location: str  # the absolute path, with any archive member and part
    results: tuple[PlayerResult, ...]


class EventGame(NamedTuple):
    """Any log of the event, or a game that was entered by its scores."""

    game_id: int  # negative for an entered game
    source: str  # unique, and valid as `game` in a ruling
    location: str | None  # a source for `explain` and `view`; None for an entered game
    verdict: Verdict | None  # None for an entered game
    status: GameStatus
    stage: str | None
    date: str | None
    players: tuple[str, ...]  # the player that each seat counts for, or an empty string
    scores: tuple[int, ...] | None  # the final scores as played, by seat; None if a count ruling must give them
    results: tuple[PlayerResult, ...]  # empty unless the game is counted
    setup_differences: tuple[SetupDifference, ...]
    why: str  # as in `ListedGame`; empty if there is no remark


class SourceDirectory(NamedTuple):
    path: str | None  # a directory or an archive; None for links and standard input
    games: int  # the number of counted games from it


@dataclass(frozen=True)
class Standings:
    """The result of `replay.standings`."""

    rules: str | None  # None if each game is counted under its own rules
    counted: int  # the number of games
    players: tuple[RankedPlayer, ...]
    listed: tuple[ListedGame, ...]
    penalties: tuple[AppliedPenalty, ...]
    unchecked: tuple[tuple[str, str], ...]  # each family and reason that some clean game has
    notes: tuple[str, ...]
    results: SheetCheck | None
    inferred: tuple[InferredOption, ...]  # each non-default value that was inferred for some clean game
    directories: tuple[SourceDirectory, ...]
    games: tuple[CountedGame, ...] | None  # None without `list_games`
    missing: tuple[str, ...]  # the locations of games that an audit marked as missing; they are not counted
    deleted_files: tuple[str, ...]  # the files of counted games that were deleted after the last audit
    incomplete_audits: tuple[str | None, ...]  # sources not audited to the end; None if the report does not name it
    title: str = ""  # the event's
    teams: tuple[RankedTeam, ...] = ()
    stages: tuple[StageStandings, ...] = ()  # empty unless the event names a stage
    adjustments: tuple[Adjustment, ...] = ()
    # These three are None without `list_games`. They are in the order of play: by stage, then date, then source.
    all_games: tuple[EventGame, ...] | None = None
    player_entries: dict[str, tuple[TotalEntry, ...]] | None = None  # by player; the last entry has the total
    team_entries: dict[str, tuple[TotalEntry, ...]] | None = None

    @property
    def provisional(self) -> bool:
        return bool(self.left_out or self.incomplete_audits)

    @property
    def left_out(self) -> tuple[ListedGame, ...]:
        return tuple(game for game in self.listed if game.status is GameStatus.LEFT_OUT)

    def drop_games(self) -> Standings:
        """Return a copy without the fields that `list_games` fills."""
        return replace(self, games=None, all_games=None, player_entries=None, team_entries=None)

    def as_dict(self) -> dict[str, Any]:
        """Return the object that ``--json`` prints."""
        return {**_convert_value(vars(self)), "provisional": self.provisional}


def _convert_value(value: Any) -> Any:
    """Return `value` with every record in it replaced by a dictionary."""
    if isinstance(value, dict):
        return {key: _convert_value(item) if isinstance(item, (tuple, dict)) else item for key, item in value.items()}
    if isinstance(value, SheetCheck):
        return {**_convert_value(value._asdict()), "agrees": value.agrees}
    if hasattr(value, "_asdict"):
        return _convert_value(value._asdict())
    return [_convert_value(item) for item in value] if isinstance(value, tuple) else value
