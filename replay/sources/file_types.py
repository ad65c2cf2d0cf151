"""Reading the head of a stream, and detecting from it whether the stream is an archive or a database."""

import re
from collections.abc import Callable
from io import BytesIO
from typing import IO, Final

from replay.sources.compression import BZIP2_MAGIC, COMPRESSION_MAGICS, ZSTD_MAGICS, decompress_prefix
from replay.sources.limits import MAX_LOG_BYTES, MIB, make_size_error
from replay.sources.raw_log import RawLog
from replay.sources.unsupported_files import detect_unsupported_archive
from replay.utilities.enums import ValueEnum

MANIFEST_PREFIX: Final = b'{"manifest":"riichi-replay"'  # the start of the manifest that `export` writes
FILE_HEAD_BYTES: Final = 1 << 16

_MAX_ZSTD_BLOCK_BYTES: Final = 128 << 10
_EMPTY_TAR: Final = bytes(10240)
# A zip archive whose first member belongs to an Office document. A workbook may be a score sheet, so it is one log.
_OFFICE_DOCUMENT_START: Final = re.compile(rb"PK\x03\x04.{26}(?:\[Content_Types]\.xml|_rels/|docProps/|xl/)", re.DOTALL)
_HAR_START: Final = re.compile(
    rb'"log"\s*:\s*\{[^{]*"(?:creator|browser|pages|entries)"|"creator"\s*:\s*\{\s*"name"\s*:\s*"WebInspector'
)


class ContainerType(ValueEnum):
    ZIP = "zip"
    TAR = "tar"
    DATABASE = "database"
    HAR = "har"


class PrefixedStream:
    """Yields `head`, which was already read from `stream`, and then the rest. `on_read` gets each read's size."""

    def __init__(self, head: bytes, stream: IO[bytes], on_read: Callable[[int], None] | None = None) -> None:
        self.head = BytesIO(head)
        self.stream = stream
        self.on_read = on_read

    def read(self, size: int) -> bytes:
        data = self.head.read(size)
        if len(data) < size:
            data += self.stream.read(size - len(data))
        if self.on_read:
            self.on_read(len(data))
        return data


def read_head(stream: IO[bytes]) -> bytes:
    head = stream.read(FILE_HEAD_BYTES)
    # Bzip2 and zstd produce no output before the end of their first block.
    if head.startswith(ZSTD_MAGICS):
        return head + stream.read(_MAX_ZSTD_BLOCK_BYTES)
    return head + stream.read(MIB) if head.startswith(BZIP2_MAGIC) else head


def detect_container_type(head: bytes) -> ContainerType | None:
    """Return the type of a container, compressed or not, or None for any other file."""
    if head.startswith(COMPRESSION_MAGICS):
        start = decompress_prefix(head, 512)
        head = start if start.strip(b"\0") else decompress_prefix(head, len(_EMPTY_TAR) + 1)
    if head.startswith((b"PK\3\4", b"PK\5\6")):
        return None if _OFFICE_DOCUMENT_START.match(head) else ContainerType.ZIP
    if head.startswith(b"SQLite format 3\0"):
        return ContainerType.DATABASE
    if head[257:263] in (b"ustar\0", b"ustar ") or head == _EMPTY_TAR:
        return ContainerType.TAR
    return ContainerType.HAR if _HAR_START.search(head[:512].replace(b"\0", b"")) else None


def read_log(location: RawLog, head: bytes, stream: IO[bytes], size: int) -> RawLog:
    """Read the rest of `stream` as one log. `size` is 0 if it is unknown."""
    if error := detect_unsupported_archive(head):
        return location.copy_with_error(error)
    if size > MAX_LOG_BYTES:
        return location.copy_with_error(make_size_error())
    data = head if len(head) < FILE_HEAD_BYTES else head + stream.read(MAX_LOG_BYTES + 1 - len(head))
    return location.copy_with_error(make_size_error()) if len(data) > MAX_LOG_BYTES else location.copy_with_data(data)
