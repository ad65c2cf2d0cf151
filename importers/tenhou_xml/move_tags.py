"""The tags of draws and discards, such as ``<T52/>``, which are nine tenths of a log's tags.

A move code is ``row * ROW_SIZE + tile_id``. The row is the seat for a draw, and the seat plus 4 for a discard.
"""

from typing import Final

from mypy_extensions import i64

ROW_SIZE: Final = 1024  # above every tile id of three digits
ROW_COUNT: Final = 8
NO_MOVE: Final = -1
RUN_TAG: Final = "_"  # the name of the element that replaces a run of moves

_RUN_ELEMENT: Final = f"<{RUN_TAG}/>".encode()


def parse_move_name(name: str) -> int:
    """Return the move code for a tag name such as ``T52``, or `NO_MOVE` for any other name."""
    data = name.encode()
    code, end = _scan_move_name(data, 0)
    return code if end == len(data) else NO_MOVE


def extract_move_runs(data: bytes) -> tuple[bytes, list[list[int]]]:
    """Return `data` with one element `RUN_TAG` for each run of adjacent move tags, and each run's move codes.

    This does not parse XML, so it also replaces a run within a comment. The caller must check the result.
    """
    runs: list[list[int]] = []
    if f"<{RUN_TAG}".encode() in data:
        return data, runs
    pieces: list[bytes] = []
    piece_start: i64 = 0
    tag_start: i64 = data.find(b"<")
    while tag_start >= 0:
        run: list[int] = []
        run_end = _scan_run(data, tag_start, run)
        if run:
            runs.append(run)
            pieces.append(data[piece_start:tag_start])
            piece_start = run_end
        tag_start = data.find(b"<", run_end if run else tag_start + 1)
    pieces.append(data[piece_start:])
    return _RUN_ELEMENT.join(pieces), runs


def _scan_run(data: bytes, index: i64, codes: list[int]) -> i64:
    """Append to `codes` the move of each tag from `index` on, and return the index after the last of them."""
    length: i64 = len(data)
    while index < length and data[index] == ord("<"):
        code, end = _scan_move_name(data, index + 1)
        if code == NO_MOVE or end + 2 > length or data[end] != ord("/") or data[end + 1] != ord(">"):
            break
        codes.append(code)
        index = end + 2
    return index


def _scan_move_name(data: bytes, start: i64) -> tuple[i64, i64]:
    """Read a letter and up to three digits at `start`. Return their move code or `NO_MOVE`, and their end index."""
    limit: i64 = min(start + 4, i64(len(data)))
    letter: i64 = data[start] if start < limit else 0
    if ord("T") <= letter <= ord("W"):
        row = letter - ord("T")
    elif ord("D") <= letter <= ord("G"):
        row = letter - ord("D") + 4
    else:
        return NO_MOVE, start
    tile_id: i64 = 0
    index = start + 1
    while index < limit:
        digit = i64(data[index]) - ord("0")
        if not 0 <= digit <= 9:
            break
        tile_id = tile_id * 10 + digit
        index += 1
    return (row * ROW_SIZE + tile_id if index > start + 1 else NO_MOVE), index
