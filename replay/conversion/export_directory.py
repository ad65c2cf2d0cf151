"""Writing exported games to a directory, so that each game keeps one file over repeated exports."""

import hashlib
import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Final

from replay.conversion.export_history import ExportHistory, ExportRecord, Origin
from replay.conversion.options import ExportOptions
from replay.sources.drafts import remove_stale_drafts, write_output_file
from replay.sources.output_files import FileId, get_file_id, hash_file

# The index is a temporary database, so that memory does not grow with the number of files.
_SCHEMA: Final = """
CREATE TABLE files (name BLOB PRIMARY KEY, sha256 TEXT, is_recorded INTEGER, is_claimed INTEGER) WITHOUT ROWID;
CREATE TABLE keys (key BLOB, name BLOB, PRIMARY KEY (key, name)) WITHOUT ROWID; -- of unclaimed files
CREATE INDEX keys_by_name ON keys (name);
"""

type _Key = tuple[str, ...]


class ExportDirectory:
    """One export's view of `directory`. Each existing file is claimed by at most one game, and `input_ids` by none."""

    def __init__(self, directory: Path, input_ids: set[FileId], options: ExportOptions, force: bool) -> None:
        self._directory = directory
        self._suffix = options.suffix
        self._input_ids = input_ids
        self._is_anonymized = options.is_anonymized
        self._is_unique = options.is_unique
        self._force = force
        self._history = ExportHistory(directory)
        self._index = sqlite3.connect("", check_same_thread=False)
        self._index.executescript(_SCHEMA)
        self._has_earlier_files = False
        self._next_numbers: dict[str, int] = {}  # by stem, only for those that several games have
        remove_stale_drafts(directory)
        for path in directory.glob(f"*{self._suffix}"):
            if path.is_file() and get_file_id(path) not in input_ids:
                self._index_file(path)

    def write_game(self, data: bytes, sha256: str, origin: Origin, stem: str) -> str:
        """Return the game's file: an identical one, its earlier version replaced, or a new one named after `stem`."""
        record = ExportRecord(sha256, self._is_anonymized, [origin])
        name = self._find_earlier_file(sha256, origin, stem) if self._has_earlier_files else None
        earlier_sha256, earlier_record = self._read_file_state(name) if name else ("", None)
        name = name or self._choose_new_name(stem)
        path = str(self._directory / name)
        self._index.execute("INSERT OR REPLACE INTO files VALUES (?, ?, 1, 1)", (os.fsencode(name), sha256))
        self._index.execute("DELETE FROM keys WHERE name = ?", (os.fsencode(name),))
        if sha256 != earlier_sha256:
            write_output_file(path, data)
        # An unrecorded file that merely equals the export may be the user's original, so it stays unrecorded.
        if sha256 != earlier_sha256 or (earlier_record or record) != record:
            self._history.save_record(name, record)
        return path

    def iterate_other_exports(self) -> Iterator[tuple[str, str]]:
        """Yield the path and SHA-256 of each unmodified earlier export that no game has claimed."""
        query = "SELECT name, sha256 FROM files WHERE is_recorded AND NOT is_claimed ORDER BY name"
        return ((str(self._directory / os.fsdecode(name)), sha256) for name, sha256 in self._index.execute(query))

    def close(self) -> None:
        self._history.close()
        self._index.close()

    def _index_file(self, path: Path) -> None:
        sha256 = hash_file(path)
        record = self._history.find_record(path.name, sha256)
        name = os.fsencode(path.name)
        self._has_earlier_files = True
        self._index.execute("INSERT INTO files VALUES (?, ?, ?, 0)", (name, sha256, record is not None))
        if self._is_anonymized and not is_anonymized_name(path.name, self._suffix):
            return
        keys: list[_Key] = [("content", sha256)]
        if record and record.is_anonymized == self._is_anonymized:
            origin = record.origins[0]
            keys += [("content", sha256, origin.file, origin.member), ("fingerprint", origin.fingerprint)]
            keys += [("deal", origin.file, origin.member, hand_hash) for hand_hash in origin.hand_hashes]
        self._index.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?)", [(_hash_key(key), name) for key in keys])

    def _read_file_state(self, name: str) -> tuple[str, ExportRecord | None]:
        """Return the SHA-256 of an unclaimed file, and its record if it is an unmodified export."""
        (sha256,) = self._index.execute("SELECT sha256 FROM files WHERE name = ?", (os.fsencode(name),)).fetchone()
        return sha256, self._history.find_record(name, sha256)

    def _find_unclaimed(self, key: _Key, is_match: Callable[[str], bool] = lambda _: True) -> str | None:
        rows = self._index.execute("SELECT name FROM keys WHERE key = ? ORDER BY name", (_hash_key(key),))
        return next(filter(is_match, (os.fsdecode(name) for (name,) in rows)), None)

    def _has_origin(self, name: str, is_match: Callable[[Origin], bool]) -> bool:
        _, record = self._read_file_state(name)
        return record is not None and is_match(record.origins[0])

    def _find_earlier_file(self, sha256: str, origin: Origin, stem: str) -> str | None:
        return (
            self._find_unclaimed(("content", sha256, origin.file, origin.member))
            or self._find_earlier_version(origin)
            or self._find_unclaimed(("content", sha256), lambda name: self._can_reuse(name, stem))
            or self._find_duplicate(origin)
        )

    def _find_earlier_version(self, origin: Origin) -> str | None:
        """Find the unmodified export of the same source and the same deal."""

        def is_same_game(earlier: Origin) -> bool:
            # A game's number within its file can change only when the file does.
            return earlier.game_number == origin.game_number or earlier.file_version != origin.file_version

        for hand_hash in origin.hand_hashes if origin.member != "-" else ():
            key = ("deal", origin.file, origin.member, hand_hash)
            if name := self._find_unclaimed(key, lambda name: self._has_origin(name, is_same_game)):
                return name
        return None

    def _find_duplicate(self, origin: Origin) -> str | None:
        """With `is_unique`, find this game's export from another source, if that source can still reproduce it."""
        if not self._is_unique or not origin.fingerprint:
            return None
        key = ("fingerprint", origin.fingerprint)
        return self._find_unclaimed(key, lambda name: self._has_origin(name, Origin.is_unchanged))

    def _can_reuse(self, name: str, stem: str) -> bool:
        """Whether an identical file stands for this game: it is named after it, or its source was moved."""
        is_named_after_game = re.fullmatch(rf"{re.escape(stem)}(-[0-9]+)?", name.removesuffix(self._suffix))
        if self._is_anonymized or self._is_unique or is_named_after_game:
            return True
        return self._has_origin(name, lambda earlier: not os.path.exists(earlier.file))

    def _choose_new_name(self, stem: str) -> str:
        key = "" if self._is_anonymized else stem.casefold()
        for number in count(self._next_numbers.get(key, 1)):
            numbered_stem = f"game-{number:06}" if self._is_anonymized else stem if number == 1 else f"{stem}-{number}"
            name = numbered_stem + self._suffix
            path = os.path.join(self._directory, name)
            if not os.path.lexists(path) or (numbered_stem == stem and key and self._can_force(name, path)):
                break
        if number > 1:
            self._next_numbers[key] = number + 1
        return name

    def _can_force(self, name: str, path: str) -> bool:
        """`force` replaces a foreign file, but never a source or the export of another game."""
        if not self._force or not os.path.isfile(path) or get_file_id(path) in self._input_ids:
            return False
        query = "SELECT 1 FROM files WHERE name = ? AND NOT is_recorded"
        return self._index.execute(query, (os.fsencode(name),)).fetchone() is not None


def is_anonymized_name(name: str, suffix: str) -> bool:
    return re.fullmatch(r"game-[0-9]{6,}(-[0-9]+)?", name.removesuffix(suffix)) is not None


def _hash_key(key: _Key) -> bytes:
    return hashlib.sha256(ascii(key).encode()).digest()[:16]
