"""Writes a game as an event stream, exactly as it was imported."""

from typing import Final

import orjson

from importers.common.json_fields import Fields
from importers.common.move_lines import MoveLineCache
from importers.events.codec import END_OF_LOG, encode_event
from importers.events.header import encode_header
from replay.model.document import ExportOutput
from replay.model.game import Game
from replay.model.results import GameResult


def write(game: Game, result: GameResult | None = None, completed_game: Game | None = None) -> ExportOutput:
    """A stream requires no claim that `game` lacks, so `result` and `completed_game` are unused."""
    lines = [_LINE_CACHE.get_line(event) for event in game.events]
    return ExportOutput(b"".join([_dump_line(encode_header(game)), *lines, _dump_line({"type": END_OF_LOG})]))


def _dump_line(fields: Fields) -> bytes:
    return orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE)


_LINE_CACHE: Final = MoveLineCache(lambda event: _dump_line(encode_event(event)))
