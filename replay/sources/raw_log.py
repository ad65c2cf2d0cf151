"""A log's bytes as stored, and their location."""

import hashlib
from typing import NamedTuple

from replay.model.errors import LogError


class Segment(NamedTuple):
    """The position of a log's bytes in a large line-based file. A segment usually holds one game."""

    format_name: str
    sha256: str = ""  # of the whole file as stored
    game_numbers: range = range(0)  # counted from 1 in the file
    total_game_count: int = 0  # in the file
    first_line: int = 1
    byte_offset: int = 0  # after decompression
    is_last: bool = True


class RawLog(NamedTuple):
    """The bytes of one file, archive member, database row or download. They may hold several games.

    A RawLog without `data` or `error` serves as a location.
    """

    source: str  # as the user would type it
    file: str  # the canonical form of the source: an absolute path, a content hash or a log id
    member: str = ""  # the path within an archive or database
    data: bytes = b""  # as stored, so possibly compressed
    error: LogError | None = None  # why there is no data
    game_number: int = 0  # selects one game, counted from 1; 0 selects all
    segment: Segment | None = None  # set if `data` is one decompressed segment of the file or member
    stored_sha256: str = ""  # set if `data` was converted from another encoding

    @property
    def name(self) -> str:
        """The file name or log id, which may contain the game's date."""
        return (self.member or self.file).replace("\\", "/").rpartition("/")[2]

    @property
    def first_game_number(self) -> int:
        return self.segment.game_numbers.start if self.segment else 1

    def compute_sha256(self) -> str:
        """Return the SHA-256 of the whole file or member as stored."""
        return self.segment.sha256 if self.segment else self.stored_sha256 or hashlib.sha256(self.data).hexdigest()

    def make_member(self, name: str) -> RawLog:
        return RawLog(f"{self.source}!{name}", self.file, f"{self.member}!{name}" if self.member else name)

    def copy_with_data(self, data: bytes) -> RawLog:
        return RawLog(self.source, self.file, self.member, data)

    def copy_with_error(self, error: LogError) -> RawLog:
        return RawLog(self.source, self.file, self.member, error=error)
