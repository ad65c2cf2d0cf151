"""The queries by which `export` selects games from a report."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Final, NamedTuple

from replay.model.messages import Message
from replay.model.results import Verdict
from replay.model.rules import Rules
from replay.report.errors import ReportError
from replay.rulesets.serialization import deserialize_rules

if TYPE_CHECKING:
    from sqlite_utils import Database


class StoredGame(NamedTuple):
    id: int
    source: str
    game_number: int  # N of ``#N``; 0 for a log's only game
    sha256: str | None  # None if the log's bytes could not be read
    verdict: Verdict
    player_count: int  # 0 if the game could not be read
    rules_id: int | None  # of the audit's ``--rules``


_GAME_QUERY: Final = """
    SELECT g.id, source, part, sha256, verdict, (SELECT count(*) FROM players WHERE game_id = g.id), s.rules_id
    FROM games g JOIN settings s ON s.id = g.settings_id
"""


def list_stored_files(db: Database) -> list[str]:
    """Return each `file` that is not marked as missing."""
    return [file for (file,) in db.execute("SELECT DISTINCT file FROM games WHERE NOT missing ORDER BY file")]


def read_stored_games(db: Database, file: str, member: str, game_numbers: range | None) -> list[StoredGame]:
    """Return the games of one log, or only those in `game_numbers`."""
    bounds = [0, 1 << 62] if game_numbers is None else [game_numbers.start, game_numbers.stop - 1]
    query = f"{_GAME_QUERY} WHERE file = ? AND member = ? AND part BETWEEN ? AND ? ORDER BY part"
    return [_build_game(row) for row in db.execute(query, [file, member, *bounds])]


def iterate_stored_games(db: Database) -> Iterator[StoredGame]:
    return map(_build_game, db.execute(f"{_GAME_QUERY} WHERE NOT missing ORDER BY g.id"))


def read_stored_rules(db: Database, rules_id: int) -> Rules:
    (options,) = db.execute("SELECT options FROM rules WHERE id = ?", [rules_id]).fetchone()
    try:
        return deserialize_rules(json.loads(options))
    except TypeError, ValueError:
        raise ReportError(Message("export:unknown_stored_rules")) from None


def _build_game(row: tuple[int, str, int, str | None, str, int, int | None]) -> StoredGame:
    return StoredGame(*row[:4], Verdict(row[4]), *row[5:])
