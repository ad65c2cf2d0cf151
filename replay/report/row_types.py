"""A typed record for each table that an audit fills for every game. The keys are the column names in schema/report.

These are TypedDicts because a NamedTuple takes about three times as long to build and to pickle. They hold
plain strings, because an enum member is slow to pickle and to bind.
"""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Final, TypedDict

type JsonText = str
# A record's values in the order of its columns. A plain tuple is the fastest form to pickle and to bind.
type PackedRow = tuple[object, ...]
type RowPacker = Callable[[Mapping[str, object]], PackedRow]


class GameSourceColumns(TypedDict):
    """The columns of `games` that the writer fills."""

    id: int
    source: str
    sha256: str | None
    file: str
    member: str
    part: int
    parts: int
    settings_id: int
    ruleset: str | None
    rules_id: int | None


class GameResultColumns(TypedDict):
    """The columns of `games` that a worker fills."""

    format: str | None
    verdict: str
    log_id: str | None
    date: str | None
    title: str | None
    platform: str | None
    lobby: str | None
    rounds: int
    fingerprint: str | None
    checks: JsonText
    leftover_sticks: int
    table_scores: JsonText | None
    chombo_counts: JsonText | None


class FindingRow(TypedDict):
    round_index: int | None
    event_index: int | None
    seat: int | None
    code: str
    severity: str
    message: str
    logged: str | None
    expected: str | None
    evidence: JsonText
    legal_under: JsonText
    parameters: JsonText


class UncheckedRow(TypedDict):
    family: str
    reason: str
    reason_code: str
    options: JsonText


class PlayerRow(TypedDict):
    seat: int
    name: str
    score: int | None
    place: int | None
    result: int | None
    logged_result: int | None
    penalty: int | None
    account_id: str | None
    rank: str | None
    rating: float | None
    team: str | None


class RoundRow(TypedDict):
    round_index: int
    name: str
    dealer: int
    honba: int
    sticks: int
    outcome: str
    scores: JsonText
    deltas: JsonText | None
    situations: JsonText


class WinRow(TypedDict):
    round_index: int
    seat: int
    from_seat: int
    tile: str
    han: int | None
    fu: int | None
    limit_name: str | None
    points: int | None
    yaku: JsonText


class InferredRow(TypedDict):
    option: str
    value: JsonText
    is_default: bool


class RemarkRow(TypedDict):
    code: str


class WallHashMatchRow(TypedDict):
    hash: str
    round_index: int
    round: str


GAME_SOURCE_COLUMNS: Final = tuple(GameSourceColumns.__annotations__)
GAME_RESULT_COLUMNS: Final = tuple(GameResultColumns.__annotations__)
# The tables whose rows belong to one game, each with its columns other than `game_id`.
DETAIL_COLUMNS: Final[dict[str, tuple[str, ...]]] = {
    "findings": tuple(FindingRow.__annotations__),
    "unchecked": tuple(UncheckedRow.__annotations__),
    "players": tuple(PlayerRow.__annotations__),
    "rounds": tuple(RoundRow.__annotations__),
    "wins": tuple(WinRow.__annotations__),
    "inferred": tuple(InferredRow.__annotations__),
    "remarks": tuple(RemarkRow.__annotations__),
    "wall_hash_matches": tuple(WallHashMatchRow.__annotations__),
}


def _make_packer(columns: tuple[str, ...]) -> RowPacker:
    if len(columns) == 1:  # `itemgetter` would return the value itself.
        return lambda record: (record[columns[0]],)
    return itemgetter(*columns)


GAME_SOURCE_PACKER: Final = _make_packer(GAME_SOURCE_COLUMNS)
GAME_RESULT_PACKER: Final = _make_packer(GAME_RESULT_COLUMNS)
DETAIL_PACKERS: Final = {table: _make_packer(columns) for table, columns in DETAIL_COLUMNS.items()}
