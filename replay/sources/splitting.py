"""Streaming a large line-based file as segments, so that the size limit applies to each game.

The first pass hashes the file, finds and counts its games, and rejects a decompression bomb before any game is audited.
The second pass yields the segments. Each holds its games' numbers, so any process can read it without the others.
"""

import hashlib
import tempfile
from array import array
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from io import BytesIO
from itertools import batched
from typing import IO, Final, cast

from replay.model.document import HEAD_BYTES, Document, LineImporter
from replay.model.errors import LimitExceededError, LogError
from replay.model.messages import Message
from replay.sources.budget import DecompressionBudget, DecompressionLimitError, make_ratio_error
from replay.sources.compression import (
    COMPRESSION_MAGICS,
    DECOMPRESSION_ERRORS,
    GZIP_MAGIC,
    decompress_prefix,
    make_corruption_error,
    open_decompressed,
)
from replay.sources.file_types import FILE_HEAD_BYTES, MANIFEST_PREFIX, PrefixedStream, read_log
from replay.sources.format_registry import detect_line_format, import_games, load_line_importer
from replay.sources.limits import MAX_GAME_COUNT, MAX_LOG_BYTES, MIB, make_size_error
from replay.sources.link_lists import decode_link_list
from replay.sources.raw_log import RawLog, Segment

MAX_UNSPLIT_BYTES: Final = 2 * MIB  # stored or decompressed
MIN_MEAN_GAME_BYTES: Final = 200  # beyond MAX_GAME_COUNT games; a game's header and one deal are longer than this

_MAX_UNPROBED_GZIP_BYTES: Final = 16 << 10  # at gzip's highest ratio this is still within MAX_LOG_BYTES
_BLOCK_BYTES: Final = MIB


def read_logs(
    location: RawLog,
    head: bytes,
    stream: IO[bytes],
    size: int,
    *,
    is_regular_file: bool = False,
    consume_bytes: Callable[[int], None] | None = None,
) -> Iterator[RawLog]:
    """Yield `stream` as one log or, if it is large and line-based, as one log for each segment.

    ``head`` has been read from ``stream`` already, and ``size`` is 0 where it is not known. Unless ``is_regular_file``,
    a large stream is copied to an anonymous temporary file. ``consume_bytes`` charges an enclosing archive's budget.
    """
    if head.startswith(MANIFEST_PREFIX):  # It may exceed the size limit, and its start is enough to skip it.
        yield location.copy_with_data(MANIFEST_PREFIX)
        return
    format_name = _detect_splittable_format(head)
    if not format_name:
        yield read_log(location, head, stream, size)
        return
    head += stream.read(MAX_UNSPLIT_BYTES + 1 - len(head))
    if len(head) <= MAX_UNSPLIT_BYTES and not _is_too_large_decompressed(head):
        yield location.copy_with_data(head)
        return
    with nullcontext(stream) if is_regular_file else tempfile.TemporaryFile() as file:
        budget = DecompressionBudget()
        hashing_stream = _HashingStream(PrefixedStream(head, stream), None if is_regular_file else file, budget)
        index = _SegmentIndex(location, format_name)
        try:
            index.scan_stream(
                open_decompressed(head, cast(IO[bytes], hashing_stream)), consume_bytes or budget.consume_bytes
            )
        except DecompressionLimitError:
            if consume_bytes:
                raise
            yield location.copy_with_error(make_ratio_error())
        except LogError as error:
            yield location.copy_with_error(error)
        except DECOMPRESSION_ERRORS as error:
            if not head.startswith(COMPRESSION_MAGICS):
                raise
            yield location.copy_with_error(make_corruption_error(error))
        else:
            file.seek(0)
            if index.extents and not index.is_link_list:
                yield from index.read_segments(open_decompressed(head, file), hashing_stream.digest.hexdigest())
            else:
                yield read_log(location, file.read(FILE_HEAD_BYTES), file, hashing_stream.size)


def _detect_splittable_format(head: bytes) -> str | None:
    """Return the name of a line-based format, or None for another format or a file that is known to be small."""
    if not head.startswith(COMPRESSION_MAGICS):
        return detect_line_format(Document(head)) if len(head) >= FILE_HEAD_BYTES else None
    if head.startswith(GZIP_MAGIC) and len(head) <= _MAX_UNPROBED_GZIP_BYTES:
        return None
    return detect_line_format(Document(decompress_prefix(head, HEAD_BYTES)))


def _is_too_large_decompressed(data: bytes) -> bool:
    try:
        return len(open_decompressed(data, BytesIO(data)).read(MAX_UNSPLIT_BYTES + 1)) > MAX_UNSPLIT_BYTES
    except DECOMPRESSION_ERRORS:
        return False  # The error is reported when the log is imported.


class _HashingStream:
    """Hashes the stored bytes as they are read, credits them to ``budget``, and writes them to ``copy``."""

    def __init__(self, stream: PrefixedStream, copy: IO[bytes] | None, budget: DecompressionBudget) -> None:
        self.stream = stream
        self.copy = copy
        self.budget = budget
        self.digest = hashlib.sha256()
        self.size = 0

    def read(self, size: int) -> bytes:
        data = self.stream.read(size)
        self.digest.update(data)
        self.size += len(data)
        self.budget.add_stored_bytes(len(data))
        if self.copy:
            self.copy.write(data)
        return data


class _SegmentIndex:
    """The extent of each segment of one file."""

    def __init__(self, location: RawLog, format_name: str) -> None:
        self.location = location
        self.format_name = format_name
        self.importer: LineImporter = load_line_importer(format_name)
        self.extents = array("q")  # byte count, line count and game count of each segment
        self.byte_count = 0
        self.game_count = 0
        self.is_link_list = False  # A list is read whole, because the importer would treat its log ids as titles.

    def scan_stream(self, stream: IO[bytes], consume_bytes: Callable[[int], None]) -> None:
        pending = b""  # the start of a segment whose end has not been found
        dropped_bytes = dropped_lines = 0  # of a segment that is over the limit
        is_at_end = False
        while not is_at_end:
            block = stream.read(max(_BLOCK_BYTES, len(pending) // 2))  # growing blocks keep the rescans linear
            consume_bytes(len(block))
            pending += block
            is_at_end = not block
            start = 0
            for end in self.importer.find_game_starts(pending if is_at_end else pending[: pending.rfind(b"\n") + 1]):
                data = pending[start:end]
                if self.extents or dropped_bytes or self.importer.recognises(Document(data)):  # else it is a title
                    self._add_segment(data, dropped_bytes, dropped_lines, is_last=False)
                    start, dropped_bytes, dropped_lines = end, 0, 0
            pending = pending[start:]
            if len(pending) > (_BLOCK_BYTES if dropped_bytes else MAX_LOG_BYTES + _BLOCK_BYTES):
                dropped_bytes += len(pending) - _BLOCK_BYTES
                dropped_lines += pending.count(b"\n", 0, -_BLOCK_BYTES)
                pending = pending[-_BLOCK_BYTES:]
        self._add_segment(pending, dropped_bytes, dropped_lines, is_last=True)

    def _add_segment(self, data: bytes, dropped_bytes: int, dropped_lines: int, *, is_last: bool) -> None:
        size = dropped_bytes + len(data)
        if self.format_name == "tenhou-json" and decode_link_list(data) is not None:
            self.is_link_list = True
        if is_last and not self.extents:
            return  # the file has no other segment, so it is read whole
        if size > MAX_LOG_BYTES or (not is_last and self.importer.is_one_game(data)):
            game_count = 1
        else:
            segment = Segment(self.format_name, is_last=is_last)
            game_count = sum(1 for _ in import_games(self.location._replace(data=data, segment=segment)))
        self.extents.extend((size, dropped_lines + data.count(b"\n"), game_count))
        self.byte_count += size
        self.game_count += game_count
        if self.game_count > max(MAX_GAME_COUNT, self.byte_count // MIN_MEAN_GAME_BYTES):
            raise LimitExceededError(
                Message("sources:too_many_small_games", limit=MAX_GAME_COUNT, min_bytes=MIN_MEAN_GAME_BYTES)
            )

    def read_segments(self, stream: IO[bytes], sha256: str) -> Iterator[RawLog]:
        first_number, first_line, byte_offset = 1, 1, 0
        for size, line_count, game_count in batched(self.extents, 3, strict=True):
            game_numbers = range(first_number, first_number + game_count)
            is_last = game_numbers.stop > self.game_count
            segment = Segment(self.format_name, sha256, game_numbers, self.game_count, first_line, byte_offset, is_last)
            if size > MAX_LOG_BYTES:
                stream.seek(byte_offset + size)
                yield self.location._replace(error=make_size_error(), segment=segment)
            else:
                yield self.location._replace(data=stream.read(size), segment=segment)
            first_number, first_line, byte_offset = game_numbers.stop, first_line + line_count, byte_offset + size
