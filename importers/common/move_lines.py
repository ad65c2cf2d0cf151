"""Caching the serialized draws and discards, which are most of a game and repeat from one game to the next."""

from collections.abc import Callable

from replay.model.events import Discard, Draw, Event
from replay.model.tiles import TILE_LIMIT


class MoveLineCache:
    """`serialize_event` must give the same bytes for equal draws, and for equal discards."""

    def __init__(self, serialize_event: Callable[[Event], bytes]) -> None:
        self._serialize_event = serialize_event
        self._lines: list[bytes | None] = [None] * (TILE_LIMIT * 16)

    def get_line(self, event: Event) -> bytes:
        if isinstance(event, Draw):
            seat, tile, variant = event.seat, event.tile, 0
        elif isinstance(event, Discard):
            seat, tile, variant = event.seat, event.tile, 1 if event.tsumogiri is None else 2 if event.tsumogiri else 3
        else:
            return self._serialize_event(event)
        if not (0 <= seat < 4 and 0 <= tile < TILE_LIMIT):
            return self._serialize_event(event)
        index = tile * 16 + seat * 4 + variant
        line = self._lines[index]
        if line is None:
            line = self._lines[index] = self._serialize_event(event)
        return line
