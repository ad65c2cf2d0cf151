"""tenhou.net/6 JSON: Tenhou's own files, its viewer's exports and links, and what converters write."""

import re
from collections.abc import Iterator

from replay.model.document import Document
from replay.model.errors import LogError
from replay.model.game import Game

# Each pattern starts with a literal, which `re` finds many times faster than an alternation.
_FIRST_ROUND = re.compile(rb'"log"\s*:\s*\[\s*\[\s*\[\s*-?\d')
_VIEWER_LINK = re.compile(rb"json=(?<=[#?&]json=)(?:\{|%7[Bb])")


def recognises(document: Document) -> bool:
    head = document.head
    # A report of mjai-reviewer has rounds under `split_logs`, and is read as MJAI.
    return bool(_FIRST_ROUND.search(head) or _VIEWER_LINK.search(head)) and b'"split_logs"' not in head


def read(document: Document) -> Iterator[Game | LogError]:
    from importers.tenhou_json.reader import read_games

    return read_games(document)


def find_game_starts(data: bytes) -> Iterator[int]:
    from importers.tenhou_json import game_starts

    return game_starts.find_game_starts(data)


def is_one_game(data: bytes) -> bool:
    from importers.common.game_starts import decode_line

    return isinstance(decode_line(data), dict)
