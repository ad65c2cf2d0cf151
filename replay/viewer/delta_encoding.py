"""Encoding a game's steps compactly. static/steps.js decodes them.

Every value is stored once, in a pool. A tuple in the pool is a list of pool indexes: that of its field names, then
those of its items. A message is ``{"m": index}``, with an index into a separate list.

A step is a row of slots: its own fields, its table's, then each seat's. Only the slots that differ from the previous
step are stored, each as the slot's index in one digit followed by the value's index in the pool. The digits are those
of `_DIGITS`, which takes less than half the space of JSON numbers. A space separates the steps of a round.
"""

from itertools import count, islice, product
from operator import attrgetter
from typing import Final, NamedTuple

from replay.explanation.records import SeatSnapshot, TableSnapshot
from replay.model.messages import Message
from replay.viewer.page_data import PageGame, PageStep

_STEP_FIELDS: Final = [name for name in PageStep._fields if name not in ("event", "table")]
_TABLE_FIELDS: Final = [name for name in TableSnapshot._fields if name not in ("seats", "turn", "tiles_left")]
_get_step_values: Final = attrgetter(*_STEP_FIELDS)
_get_table_values: Final = attrgetter(*_TABLE_FIELDS)
_RIVER_INDEX: Final = SeatSnapshot._fields.index("river")
# The printable ASCII characters that need no escape in JSON or in a script element.
_DIGITS: Final = "".join(character for character in map(chr, range(33, 127)) if character not in '"\\<')


class EncodedGame(NamedTuple):
    data: dict[str, object]  # the same in every language
    messages: list[Message]


def encode_game(game: PageGame, steps_by_round: list[list[PageStep]]) -> EncodedGame:
    pool = _ValuePool()
    game_index = pool.intern_value(game)
    changes_by_round = [_list_changes(steps, pool) for steps in steps_by_round]
    index_width = next(width for width in count(1) if len(_DIGITS) ** width >= len(pool.entries))
    deltas_by_round = _format_changes(changes_by_round, len(pool.entries), index_width)
    data: dict[str, object] = {
        "game": game_index,
        "slots": {"step": ["event_offset", *_STEP_FIELDS], "table": _TABLE_FIELDS, "seat": SeatSnapshot._fields},
        "digits": _DIGITS,
        "index_width": index_width,
        "rounds": [
            {"rivers": _encode_rivers(steps[-1].table), "deltas": deltas}
            for steps, deltas in zip(steps_by_round, deltas_by_round, strict=True)
        ],
        "pool": pool.entries,
    }
    return EncodedGame(data, pool.messages)


class _ValuePool:
    def __init__(self) -> None:
        self.entries: list[object] = []
        self.messages: list[Message] = []
        self._indexes: dict[tuple[type, object], int] = {}
        # Each value is kept with its index, so that no other object can get its `id`.
        self._indexes_by_id: dict[int, tuple[int, object]] = {}

    def intern_value(self, value: object) -> int:
        """Add `value` unless the pool has it, and return its index."""
        if (item := self._indexes_by_id.get(id(value))) is None:
            item = self._indexes_by_id[id(value)] = self._intern_by_equality(value), value
        return item[0]

    def _intern_by_equality(self, value: object) -> int:
        if isinstance(value, Message) and value.id == "common:verbatim" and isinstance(value.parameters["text"], str):
            value = value.parameters["text"]  # data, which is the same in every language
        # The key has the type because True equals 1. All messages with one id have the same hash, hence `repr`.
        key = (type(value), repr(value) if isinstance(value, Message) else value)
        if (index := self._indexes.get(key)) is None:
            if isinstance(value, Message):
                self.messages.append(value)
                value = {"m": len(self.messages) - 1}
            elif isinstance(value, tuple):
                value = [self.intern_value(getattr(value, "_fields", None)), *map(self.intern_value, value)]
            index = self._indexes[key] = len(self.entries)
            self.entries.append(value)
        return index


def _list_changes(steps: list[PageStep], pool: _ValuePool) -> list[list[tuple[int, int]]]:
    """Return for each step the slots that changed, each with its value's index in `pool`."""
    row: dict[int, object] = {}
    changes_by_step = []
    for previous_step, step in zip([None, *steps], steps, strict=False):
        changes = []
        for first_slot, values in _list_slot_groups(step, previous_step):
            for slot, value in enumerate(values, first_slot):
                previous_value = row.get(slot, row)  # `row` stands for a slot without a value, and equals none.
                if value is not previous_value and value != previous_value:
                    row[slot] = value
                    changes.append((slot, pool.intern_value(value)))
        changes_by_step.append(changes)
    return changes_by_step


def _format_changes(changes_by_round: list[list[list[tuple[int, int]]]], value_count: int, width: int) -> list[str]:
    numerals = list(map("".join, islice(product(_DIGITS, repeat=width), value_count)))
    return [
        " ".join(["".join([_DIGITS[slot] + numerals[index] for slot, index in changes]) for changes in changes_by_step])
        for changes_by_step in changes_by_round
    ]


def _encode_rivers(table: TableSnapshot) -> list[list[list[object]]]:
    """A river only grows, so its tiles are stored once for the round, from its last `table`."""
    return [
        [[discard.tile, discard.event, int(discard.tsumogiri), int(discard.riichi)] for discard in seat.river]
        for seat in table.seats
    ]


def _list_slot_groups(step: PageStep, previous_step: PageStep | None) -> list[tuple[int, list[object]]]:
    """Return each group's first slot and values, except for a seat whose snapshot is shared with `previous_step`."""
    event_offset = step.event - (previous_step.event if previous_step else 0)
    values: list[object] = [event_offset, *_get_step_values(step), *_get_table_values(step.table)]
    groups = [(0, values)]
    for index, seat in enumerate(step.table.seats):
        if previous_step is None or seat is not previous_step.table.seats[index]:
            seat_values: list[object] = list(seat)
            # A river's slot holds its length, then the turns of its called tiles.
            seat_values[_RIVER_INDEX] = (len(seat.river), *[discard.turn for discard in seat.river if discard.called])
            groups.append((len(values) + index * len(seat), seat_values))
    return groups
