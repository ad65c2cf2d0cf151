"""Pantheon's text log: final scores and hand results, without tiles. See docs/formats/score-sheet.md."""

import re
from collections.abc import Iterator

from replay.model.document import Document
from replay.model.errors import LogError
from replay.model.game import Game

# The end of a line of final scores, and the start of the first hand.
_MARKER = re.compile(rb"\d\s{1,9}[^\s:]{1,60} ?: ?-?\d{1,7}\s{1,20}(?:ron|tsumo|draw|chombo)\s", re.IGNORECASE)


def recognises(document: Document) -> bool:
    return _MARKER.search(document.head.replace(b"\xc2\xa0", b" ")) is not None


def read(document: Document) -> Iterator[Game | LogError]:
    from importers.pantheon.reader import read_games

    return read_games(document)
