"""The record of which files `export` wrote, and from which sources.

An export is itself a log, so its content cannot tell it from an original. The record is kept in the user's state
directory: exported files carry no marker for other tools to reject, and nothing that identifies an anonymized source.
"""

import hashlib
import json
import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from platformdirs import user_state_path

from replay.model.events import Deal
from replay.model.game import Game
from replay.sources.discovery import split_source

_SCHEMA: Final = """
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS exports (
    directory BLOB, name BLOB, sha256 TEXT, is_anonymized INTEGER, origins TEXT, PRIMARY KEY (directory, name)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS exports_by_content ON exports (sha256, name);
"""
_LOCK_TIMEOUT_SECONDS: Final = 30
_MAX_UNSAVED_RECORDS: Final = 64  # A transaction for each record would cost more than writing its file.


class Origin(NamedTuple):
    """The source of an exported game."""

    file: str  # absolute path; empty for standard input or a link
    file_version: str  # size and modification time
    member: str = ""  # archive member, or the link
    game_number: str = ""  # N of ``#N``
    hand_hashes: tuple[str, ...] = ()  # of the first deal; a corrected log shares at least one with its earlier version
    fingerprint: str = ""  # as in the report

    def is_unchanged(self) -> bool:
        return bool(self.file) and _get_file_version(self.file) == self.file_version


class ExportRecord(NamedTuple):
    sha256: str  # of the output file as it was written
    is_anonymized: bool
    origins: list[Origin]


def build_origin(source: str, hand_hashes: tuple[str, ...], fingerprint: str) -> Origin:
    path, location = split_source(source)
    member, _, game_number = location.rpartition("#")
    if not game_number.isdigit():
        member, game_number = location, ""
    real_path = path and os.path.realpath(path)
    return Origin(real_path, _get_file_version(path), member, game_number, hand_hashes, fingerprint)


def hash_first_hands(game: Game) -> tuple[str, ...]:
    hands = next((event.hands for event in game.events if isinstance(event, Deal)), ())
    # A hidden hand repeats one placeholder tile, and is the same in every game.
    return tuple(hashlib.sha256(repr(sorted(hand)).encode()).hexdigest()[:12] for hand in hands if len(set(hand)) > 1)


def _get_file_version(path: str) -> str:
    with suppress(OSError):
        status = os.stat(path)
        return f"{status.st_size}:{status.st_mtime_ns}"
    return ""


class ExportHistory:
    """The records of one output directory, by file name.

    Database errors are ignored. A missing record only makes `export` treat its own file as the user's.
    """

    def __init__(self, directory: Path) -> None:
        self._directory = os.fsencode(os.path.realpath(directory))
        self._connection: sqlite3.Connection | None = None
        self._unsaved_rows: list[tuple[object, ...]] = []
        with suppress(OSError, sqlite3.Error):
            state_directory = user_state_path("riichi-replay", appauthor=False)
            state_directory.mkdir(0o700, parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                state_directory / "exports.db", timeout=_LOCK_TIMEOUT_SECONDS, check_same_thread=False
            )
            self._connection.executescript(_SCHEMA)

    def find_record(self, name: str, sha256: str) -> ExportRecord | None:
        """Return the record of a file with this `name` and `sha256`, even if its directory was moved or copied."""
        rows = self._execute_statement(
            "SELECT is_anonymized, origins FROM exports WHERE sha256 = ?3 AND name = ?2 "
            "ORDER BY directory = ?1 DESC LIMIT 1",
            os.fsencode(name),
            sha256,
        )
        return next(
            (ExportRecord(sha256, bool(is_anonymized), _parse_origins(origins)) for is_anonymized, origins in rows),
            None,
        )

    def save_record(self, name: str, record: ExportRecord) -> None:
        values = os.fsencode(name), record.sha256, record.is_anonymized, json.dumps(record.origins)
        self._unsaved_rows.append((self._directory, *values))
        if len(self._unsaved_rows) >= _MAX_UNSAVED_RECORDS:
            self._commit_records()

    def close(self) -> None:
        self._commit_records()
        if self._connection:
            self._connection.close()

    def _commit_records(self) -> None:
        rows, self._unsaved_rows = self._unsaved_rows, []
        if self._connection and rows:
            with suppress(sqlite3.Error), self._connection:
                self._connection.executemany("INSERT OR REPLACE INTO exports VALUES (?, ?, ?, ?, ?)", rows)

    def _execute_statement(self, statement: str, *parameters: object) -> list[tuple[int, str]]:
        with suppress(sqlite3.Error):
            if self._connection:
                return self._connection.execute(statement, (self._directory, *parameters)).fetchall()
        return []


def _parse_origins(text: str) -> list[Origin]:
    return [
        Origin(file, file_version, member, game_number, tuple(hand_hashes), *fingerprint)
        for file, file_version, member, game_number, hand_hashes, *fingerprint in json.loads(text)
    ]
