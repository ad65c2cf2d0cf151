"""The queries that standings make. Games that are marked as missing are excluded unless a query says otherwise."""

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import batched, groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from replay.model.check_coverage import InferredOption
from replay.model.events import Outcome
from replay.model.finding_codes import FindingCode
from replay.model.messages import Message, deserialize_message
from replay.model.results import Verdict
from replay.model.rules import Rules
from replay.report.checks import SKIPPED_CHECK_COLUMNS, SKIPPED_CHECK_ROWS, StoredSkippedCheck, parse_inferred_option
from replay.report.errors import ReportError
from replay.report.migrations import apply_migrations
from replay.rulesets.serialization import deserialize_rules
from replay.text.skipped_checks import format_skipped_checks

if TYPE_CHECKING:
    from sqlite_utils import Database

LEFTOVER_STICKS_TAG: Final = "end.leftover_sticks"
# The format whose names a person types. It takes the place of the platform in a `SeatIdentity`.
TYPED_PLATFORM: Final = "score-sheet"

_ARRAY_PARAMETER: Final = "(SELECT value FROM json_each(?))"
# Unlike `!=`, the two comparisons can use the index on `verdict`.
_IS_IN_CLEAN_GAME: Final = f"""
    game_id NOT IN (SELECT id FROM games WHERE verdict < '{Verdict.CLEAN}' OR verdict > '{Verdict.CLEAN}' OR missing)
    AND game_id NOT IN {_ARRAY_PARAMETER}
"""
_IS_INCLUDED: Final = f"NOT missing AND id NOT IN {_ARRAY_PARAMETER}"
_PLATFORM_COLUMN: Final = f"CASE format WHEN '{TYPED_PLATFORM}' THEN format ELSE ifnull(platform, '') END"
_IDENTITY_COLUMNS: Final = f"{_PLATFORM_COLUMN}, ifnull(account_id, ''), name"


class GameLocation(NamedTuple):
    """The columns of `games` that say where a game is stored."""

    source: str
    log_id: str | None
    file: str
    member: str
    part: int

    def format_path(self) -> str:
        """Return the absolute path, with any member and part. It is unique within a report."""
        return self.file + (f"!{self.member}" if self.member else "") + (f"#{self.part}" if self.part else "")


class StoredSeat(NamedTuple):
    """A row of `players`. Only `name` and `account_id` are set unless the game reached its end."""

    name: str
    score: int | None
    place: int | None
    result: int | None
    logged_result: int | None
    penalty: int | None
    account_id: str  # empty if the log states none


class SeatIdentity(NamedTuple):
    """Each field is empty if the log does not state it."""

    platform: str
    account_id: str
    name: str


class SetupFinding(NamedTuple):
    game_id: int
    logged: object
    expected: object
    message: Message


class StoredResult(NamedTuple):
    game_id: int
    verdict: Verdict
    rules_id: int | None
    platform: str
    date: str | None
    seats: list[StoredSeat]


class FinalScores(NamedTuple):
    """One game's players, by seat."""

    names: list[str]
    scores: list[int]
    penalties: list[int]


class StoredSettlement(NamedTuple):
    stick_count: int
    table_scores: list[int] | None  # None if no stick was left
    chombo_counts: list[int] | None  # None if the game has no chombo


class StoredRound(NamedTuple):
    outcome: str
    stick_count: int  # at the deal
    scores: list[int]
    deltas: list[int] | None
    situations: list[str]


class FindingPosition(NamedTuple):
    round_index: int | None
    seat: int | None
    code: str


@dataclass(slots=True)
class PlayerTotals:
    """One player's sums over any number of games, in points."""

    place_counts: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    penalty: int = 0  # included in `total`
    total: int = 0

    def add_game(self, place: int, result: int, penalty: int) -> None:
        """`result` includes `penalty`."""
        self.place_counts[place - 1] += 1
        self.penalty += penalty
        self.total += result

    def add_penalty(self, points: int) -> None:
        self.penalty += points
        self.total += points


def rules_from_json(options: str) -> Rules:
    """Return the rules that a report stores in ``rules.options``. Raises ReportError for those of a newer version."""
    values = json.loads(options)
    try:
        return deserialize_rules(values)
    except TypeError, ValueError:
        raise ReportError(Message("report:newer_rules")) from None


def open_empty_report() -> closing[Database]:
    """Return a report in memory that has no games."""
    from sqlite_utils import Database

    db = Database(memory=True, execute_plugins=False)
    with db.atomic():
        apply_migrations(db)
    return closing(db)


def read_rules(db: Database) -> dict[int, Rules]:
    return {row["id"]: rules_from_json(row["options"]) for row in db["rules"].rows}


def read_locations(db: Database, is_missing: bool) -> dict[int, GameLocation]:
    """Return the locations of either the missing games or the others, by game id."""
    condition = "missing" if is_missing else "NOT missing"
    query = f"SELECT id, source, log_id, file, member, part FROM games WHERE {condition} ORDER BY id"
    return {game_id: GameLocation._make(columns) for game_id, *columns in db.execute(query)}


def list_clean_rules_ids(db: Database, excluded_ids: Iterable[int]) -> list[int]:
    """Return the ids of the rules under which some game is clean, with the most frequent first."""
    query = f"""
        SELECT rules_id FROM games WHERE verdict = ? AND rules_id IS NOT NULL AND {_IS_INCLUDED}
        GROUP BY rules_id ORDER BY count(*) DESC, rules_id
    """
    return _query_column(db, query, Verdict.CLEAN, _serialize_ids(excluded_ids))


def list_seat_identities(db: Database, excluded_ids: Iterable[int]) -> list[SeatIdentity]:
    """Return each distinct identity, in the order of its last game."""
    query = f"""
        SELECT {_IDENTITY_COLUMNS} FROM games JOIN players ON game_id = id WHERE {_IS_INCLUDED}
        GROUP BY 3, 2, 1 ORDER BY max(date), max(id)
    """
    return list(map(SeatIdentity._make, db.execute(query, [_serialize_ids(excluded_ids)])))


def list_logged_teams(db: Database, excluded_ids: Iterable[int]) -> list[tuple[SeatIdentity, str]]:
    """Return each distinct identity with each of its teams, in the order of their last game."""
    query = f"""
        SELECT {_IDENTITY_COLUMNS}, team FROM games JOIN players ON game_id = id
        WHERE team IS NOT NULL AND {_IS_INCLUDED} GROUP BY 1, 2, 3, 4 ORDER BY max(date), max(id)
    """
    return [(SeatIdentity._make(columns), team) for *columns, team in db.execute(query, [_serialize_ids(excluded_ids)])]


def iterate_setup_findings(db: Database) -> Iterator[SetupFinding]:
    """Some of the games may be missing."""
    query = "SELECT game_id, logged, expected, parameters FROM findings WHERE code = ? ORDER BY rowid"
    for game_id, logged, expected, parameters in db.execute(query, [FindingCode.INPUT_SETUP]):
        yield SetupFinding(
            game_id, json.loads(logged), json.loads(expected), deserialize_message(json.loads(parameters))
        )


def list_other_lobbies(db: Database, lobbies: Collection[str]) -> list[tuple[int, str]]:
    """Return the id and the lobby of each game whose log states a lobby other than `lobbies`. Some may be missing."""
    query = f"SELECT id, lobby FROM games WHERE lobby NOT IN {_ARRAY_PARAMETER}"
    return list(db.execute(query, [json.dumps(list(lobbies))]))


def list_incomplete_audits(db: Database) -> tuple[str | None, ...]:
    """Return each source that no audit has read to its end, and None for one that schema 1 did not record."""
    paths: list[str | None] = _query_column(db, "SELECT path FROM sources WHERE NOT complete ORDER BY path")
    # An unfinished run from before `sources` existed matters until its games have been audited again.
    unrecorded_run_ids = _query_column(
        db,
        """
        SELECT id FROM runs AS run WHERE finished IS NULL
            AND id < ifnull((SELECT min(run_id) FROM sources), id + 1)
            AND settings_id NOT IN (SELECT settings_id FROM runs JOIN sources ON run_id = runs.id)
            AND NOT EXISTS (SELECT 1 FROM runs WHERE id > run.id AND settings_id = run.settings_id)
            AND (
                id = (SELECT max(id) FROM runs)
                OR EXISTS (SELECT 1 FROM games WHERE settings_id = run.settings_id AND NOT missing)
            )
        """,
    )
    return (*paths, None) if unrecorded_run_ids else tuple(paths)


def list_copy_groups(db: Database, excluded_ids: Iterable[int]) -> list[list[int]]:
    """Return the sorted ids of each set of two or more games with the same fingerprint."""
    query = f"""
        SELECT json_group_array(id) FROM games WHERE fingerprint IS NOT NULL AND {_IS_INCLUDED}
        GROUP BY fingerprint HAVING count(*) > 1
    """
    return [sorted(json.loads(game_ids)) for game_ids in _query_column(db, query, _serialize_ids(excluded_ids))]


def find_irregular_games(db: Database) -> set[int]:
    """Return the games that are not clean, have no results, or have an empty or repeated name. Some may be missing."""
    query = """
        SELECT id FROM games WHERE verdict != ?
        UNION ALL
        SELECT game_id FROM players GROUP BY game_id
        HAVING count(DISTINCT name) < count(result) OR count(result) = 0 OR min(name) = ''
    """
    return set(_query_column(db, query, Verdict.CLEAN))


def find_games_with_players(db: Database, names: Collection[str]) -> set[int]:
    """Some of the games may be missing."""
    return _query_game_ids(db, f"SELECT game_id FROM players WHERE name IN {_ARRAY_PARAMETER}", names)


def find_games_with_rules(db: Database, rules_ids: Collection[int]) -> set[int]:
    return _query_game_ids(db, f"SELECT id FROM games WHERE rules_id IN {_ARRAY_PARAMETER} AND NOT missing", rules_ids)


def find_games_with_settlement(db: Database, rules_ids: Collection[int]) -> set[int]:
    """Return the games under `rules_ids` that have leftover sticks or a chombo."""
    # Rows of schema 1 show that only in `rounds`.
    query = f"""
        SELECT id FROM games WHERE rules_id IN {_ARRAY_PARAMETER} AND NOT missing
        AND CASE WHEN leftover_sticks IS NULL THEN EXISTS (
            SELECT 1 FROM rounds
            WHERE game_id = games.id AND (outcome = '{Outcome.CHOMBO}' OR instr(situations, '"{LEFTOVER_STICKS_TAG}"'))
        ) ELSE leftover_sticks > 0 OR chombo_counts IS NOT NULL END
    """
    return _query_game_ids(db, query, rules_ids)


def sum_player_totals(db: Database, excluded_ids: Iterable[int]) -> dict[str, PlayerTotals]:
    """Sum the stored results by player name. `excluded_ids` must include every game without results."""
    query = """
        SELECT name, sum(penalty), sum(result), sum(place = 1), sum(place = 2), sum(place = 3), sum(place = 4)
        FROM players WHERE game_id NOT IN (SELECT value FROM json_each(?) UNION ALL SELECT id FROM games WHERE missing)
        GROUP BY name
    """
    rows = db.execute(query, [json.dumps(list(excluded_ids))])
    return {name: PlayerTotals(place_counts, penalty, total) for name, penalty, total, *place_counts in rows}


def iterate_final_scores(db: Database, game_ids: Iterable[int], player_count: int) -> Iterator[FinalScores]:
    """Each of `game_ids` must have reached its end, with `player_count` players."""
    query = f"SELECT name, score, penalty FROM players WHERE game_id IN {_ARRAY_PARAMETER} ORDER BY game_id, seat"
    for seats in batched(db.execute(query, [json.dumps(sorted(game_ids))]), player_count, strict=True):
        yield FinalScores._make(map(list, zip(*seats, strict=True)))


def iterate_results(db: Database, game_ids: Iterable[int] | None) -> Iterator[StoredResult]:
    """Yield the games with `game_ids`, or all games if it is None, in the order of their ids."""
    condition = "NOT missing" if game_ids is None else f"id IN {_ARRAY_PARAMETER}"
    query = f"""
        SELECT id, verdict, rules_id, {_PLATFORM_COLUMN}, date,
            name, score, place, result, logged_result, penalty, ifnull(account_id, '')
        FROM games LEFT JOIN players ON game_id = id WHERE {condition} ORDER BY id, seat
    """
    rows = db.execute(query, [] if game_ids is None else [json.dumps(list(game_ids))])
    for (game_id, verdict, rules_id, platform, date), game_rows in groupby(rows, itemgetter(0, 1, 2, 3, 4)):
        seats = [StoredSeat._make(row[5:]) for row in game_rows if row[5] is not None]
        yield StoredResult(game_id, Verdict(verdict), rules_id, platform, date, seats)


def list_unchecked_in_clean_games(db: Database, excluded_ids: Iterable[int]) -> tuple[tuple[str, str], ...]:
    """Return each distinct family and reason text, with one pair for each unstated option."""
    query = f"SELECT DISTINCT {SKIPPED_CHECK_COLUMNS} FROM {SKIPPED_CHECK_ROWS} WHERE {_IS_IN_CLEAN_GAME}"
    pairs: set[tuple[str, str]] = set()
    for row in map(StoredSkippedCheck._make, db.execute(query, [_serialize_ids(excluded_ids)])):
        pairs.update(format_skipped_checks(row.split_by_option()) or [(row.family, row.reason)])
    return tuple(sorted(pairs))


def list_inferred_in_clean_games(db: Database, excluded_ids: Iterable[int]) -> tuple[InferredOption, ...]:
    """Return each distinct inferred option whose value is not the default."""
    query = f"""
        SELECT DISTINCT option, value, is_default FROM inferred WHERE NOT is_default AND {_IS_IN_CLEAN_GAME}
        ORDER BY option, value
    """
    return tuple(parse_inferred_option(**row) for row in db.query(query, [_serialize_ids(excluded_ids)]))


def read_stored_settlement(db: Database, game_id: int) -> StoredSettlement | None:
    """Return None for a game that was stored under schema 1, which lacks these columns."""
    query = "SELECT leftover_sticks, table_scores, chombo_counts FROM games WHERE id = ?"
    stick_count, table_scores, chombo_counts = db.execute(query, [game_id]).fetchone()
    if stick_count is None:
        return None
    return StoredSettlement(stick_count, _parse_numbers(table_scores), _parse_numbers(chombo_counts))


def read_last_round(db: Database, game_id: int) -> StoredRound:
    query = "SELECT outcome, sticks, scores, deltas, situations FROM rounds WHERE game_id = ? ORDER BY round_index DESC"
    outcome, stick_count, scores, deltas, situations = db.execute(query, [game_id]).fetchone()
    return StoredRound(outcome, stick_count, json.loads(scores), _parse_numbers(deltas), json.loads(situations))


def list_chombo_rounds(db: Database, game_id: int) -> list[int]:
    """Return the indexes of the rounds that ended in a chombo."""
    query = "SELECT round_index FROM rounds WHERE game_id = ? AND outcome = ?"
    return _query_column(db, query, game_id, Outcome.CHOMBO)


def list_finding_positions(db: Database, game_id: int) -> list[FindingPosition]:
    query = "SELECT round_index, seat, code FROM findings WHERE game_id = ?"
    return [FindingPosition(**row) for row in db.query(query, [game_id])]


def _query_column(db: Database, query: str, *parameters: object) -> list[Any]:
    return [value for (value,) in db.execute(query, parameters)]


def _query_game_ids(db: Database, query: str, array: Collection[object]) -> set[int]:
    """Run a `query` that matches `_ARRAY_PARAMETER`. An empty `array` matches nothing, so the scan is skipped."""
    return set(_query_column(db, query, json.dumps(list(array)))) if array else set()


def _serialize_ids(game_ids: Iterable[int]) -> str:
    return json.dumps(list(game_ids))


def _parse_numbers(array: str | None) -> list[int] | None:
    return None if array is None else list(json.loads(array))
