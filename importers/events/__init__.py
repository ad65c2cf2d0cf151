"""Our own event stream in JSON Lines. See docs/formats/events.md and schema/events.schema.json."""

import re
from collections.abc import Iterator

from replay.model.document import Document
from replay.model.errors import LogError
from replay.model.game import Game

_MARKER = re.compile(rb'"type"\s*:\s*"(?:game|deal|sheet_deal)"', re.IGNORECASE)


def recognises(document: Document) -> bool:
    return _MARKER.search(document.head) is not None


def read(document: Document) -> Iterator[Game | LogError]:
    from importers.events.reader import read_games

    return read_games(document)


def find_game_starts(data: bytes) -> Iterator[int]:
    from importers.common.game_starts import find_opening_lines

    return find_opening_lines(data, "game")


def is_one_game(data: bytes) -> bool:
    from importers.common.game_starts import has_one_opening_line

    return has_one_opening_line(data, "game")
