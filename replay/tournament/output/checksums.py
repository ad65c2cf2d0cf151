"""The mark by which an output file is known to be ours, and unchanged since it was written."""

import re
import zlib
from typing import Final

_PREFIX: Final = "riichi-replay-standings-"
_MARK: Final = re.compile(rf"{_PREFIX}[0-9a-f]{{8}}".encode())

PLACEHOLDER: Final = f"{_PREFIX}00000000"  # It must precede any of the user's text in the file.


def insert_checksum(data: bytes) -> bytes:
    """Replace `PLACEHOLDER` by a mark with the CRC-32 of `data`."""
    return data.replace(PLACEHOLDER.encode(), f"{_PREFIX}{zlib.crc32(data):08x}".encode(), 1)


def has_valid_checksum(data: bytes) -> bool:
    original, mark_count = _MARK.subn(PLACEHOLDER.encode(), data, count=1)
    return mark_count == 1 and insert_checksum(original) == data
