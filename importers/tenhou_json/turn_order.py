"""Reconstructing the order of play from each seat's draw list and discard list.

Read forwards, the log does not say which of two equal discards was called, so a reader would have to backtrack. Read
backwards, there is no choice: every turn identifies the seat that moved before it, which is the left neighbour for a
draw and the marked seat for a call. So at most one order fits, and one pass finds it.
"""

from typing import Final

from mypy_extensions import i64

from importers.common.event_factories import make_discard, make_draw
from importers.common.json_fields import make_type_error, parse_list
from importers.tenhou_json.codes import NO_DISCARD, SEAT_COUNT, TILES_BY_CODE, TSUMOGIRI, parse_call, parse_tile_code
from replay.model.errors import LimitExceededError, UnreadableLogError
from replay.model.events import Call, Discard, Draw, Event, Riichi
from replay.model.melds import MeldType, takes_discard
from replay.model.messages import Message
from replay.model.tiles import NO_TILE, Tile
from replay.model.winds import NO_SEAT, SeatIndex

MAX_TURNS: Final = 200  # for one seat in one round, whose wall has 70 draws

_DRAW_FIELD: Final = Message("importers.tenhou_json:field.draw")
_DISCARD_FIELD: Final = Message("importers.tenhou_json:field.discard")
_DRAW_LIST_FIELD: Final = Message("importers.tenhou_json:field.draw_list")
_DISCARD_LIST_FIELD: Final = Message("importers.tenhou_json:field.discard_list")

_RIICHI_EVENTS: Final = [Riichi(seat) for seat in range(SEAT_COUNT)]


class _TileEvents:
    """The events in which one seat draws or discards one tile. They are created once and shared between games."""

    def __init__(self, seat: SeatIndex, tile: Tile) -> None:
        self.tile: Final = tile
        self.draw: Final[Draw] = make_draw(seat, tile)
        self.tsumogiri: Final[Discard] = make_discard(seat, tile, True)
        self.tedashi: Final[Discard] = make_discard(seat, tile, False)
        self.unmarked_discard: Final[Discard] = make_discard(seat, tile, None)


_TILE_CODE_LIMIT: Final = max(TILES_BY_CODE) + 1
# Indexed by seat and then by tile code.
_TILE_EVENTS: Final = [
    [_TileEvents(seat, TILES_BY_CODE[code]) if code in TILES_BY_CODE else None for code in range(_TILE_CODE_LIMIT)]
    for seat in range(SEAT_COUNT)
]


def _get_tile_events(events_by_code: list[_TileEvents | None], code: object, field: Message) -> _TileEvents:
    if type(code) is int and 0 <= code < _TILE_CODE_LIMIT:
        tile_events = events_by_code[code]
        if tile_events is not None:
            return tile_events
    tile = parse_tile_code(code, field)  # raises, unless the code is written as a float
    return next(tile_events for tile_events in events_by_code if tile_events is not None and tile_events.tile == tile)


class SeatTurns:
    """One seat's moves, divided into turns. A turn runs from a draw or call to a discard, through kans and norths."""

    def __init__(self, seat: SeatIndex, player_count: int) -> None:
        self.seat: Final = seat
        self.player_count: Final = player_count
        self.moves: Final[list[Event]] = []
        self.turn_starts: Final[list[int]] = []  # the index in `moves` at which each turn starts
        self.previous_seats: Final[list[SeatIndex]] = []  # the seat that moved before each turn
        self.has_riichi = False
        self.last_discard_indexes: dict[Tile, int] = {}  # indexes in `moves`; filled on first use

    def read_lists(self, draw_list: object, discard_list: object, marks_tsumogiri: bool) -> None:
        """`draw_list` also holds the calls of a discard, and `discard_list` the other kans and the norths."""
        draws, discards = parse_list(draw_list, _DRAW_LIST_FIELD), parse_list(discard_list, _DISCARD_LIST_FIELD)
        if len(draws) > MAX_TURNS or len(discards) > MAX_TURNS:
            raise LimitExceededError(Message("importers.tenhou_json:too_many_turns", limit=MAX_TURNS))
        events_by_code = _TILE_EVENTS[self.seat]
        left_seat = (self.seat + self.player_count - 1) % self.player_count
        draw_index = discard_index = 0
        continues_turn = False
        while draw_index < len(draws) or discard_index < len(discards):
            turn_start = len(self.moves)
            previous_seat = left_seat
            drawn: _TileEvents | None = None
            is_open_kan = False
            if draw_index < len(draws):
                draw_item = draws[draw_index]
                draw_index += 1
                if isinstance(draw_item, str):
                    call = self._add_call(draw_item, is_in_draw_list=True)
                    previous_seat, is_open_kan = call.meld.source, call.meld.type is MeldType.OPEN_KAN
                else:
                    drawn = _get_tile_events(events_by_code, draw_item, _DRAW_FIELD)
                    self.moves.append(drawn.draw)
            if not continues_turn:
                self.turn_starts.append(turn_start)
                self.previous_seats.append(previous_seat)
            continues_turn = is_open_kan
            if discard_index == len(discards):
                continue
            discard_item = discards[discard_index]
            if discard_item is not False and discard_item == NO_DISCARD:
                discard_index += 1
            elif not is_open_kan:
                discard_index += 1
                continues_turn = self._add_discard_item(discard_item, drawn, marks_tsumogiri)

    def _add_call(self, text: str, is_in_draw_list: bool) -> Call:
        call = parse_call(text, self.seat, self.player_count)
        if takes_discard(call.meld.type) != is_in_draw_list:
            if is_in_draw_list:
                raise make_type_error(text, _DRAW_FIELD, Message("importers.tenhou_json:type.draw_item"))
            raise make_type_error(text, _DISCARD_FIELD, Message("importers.tenhou_json:type.discard_item"))
        self.moves.append(call)
        return call

    def _add_discard_item(self, item: object, drawn: _TileEvents | None, marks_tsumogiri: bool) -> bool:
        """Add a discard, a kan or a north, and return whether the turn continues."""
        if isinstance(item, str):
            if not (len(item) == 3 and item[0] == "r" and item[1:].isdecimal()):
                self._add_call(item, is_in_draw_list=False)
                return True
            self.has_riichi = True
            self.moves.append(_RIICHI_EVENTS[self.seat])
            item = int(item[1:])
        if item == TSUMOGIRI:
            self.moves.append(self._make_tsumogiri_without_draw() if drawn is None else drawn.tsumogiri)
        else:
            discarded = _get_tile_events(_TILE_EVENTS[self.seat], item, _DISCARD_FIELD)
            is_ambiguous = discarded is drawn and not marks_tsumogiri
            self.moves.append(discarded.unmarked_discard if is_ambiguous else discarded.tedashi)
        return False

    def _make_tsumogiri_without_draw(self) -> Discard:
        """Discard the tile that was last drawn or called, so that the engine can report the move."""
        for move in reversed(self.moves):
            tile = move.tile if isinstance(move, Draw) else move.meld.called if isinstance(move, Call) else NO_TILE
            if tile != NO_TILE:
                return make_discard(self.seat, tile, True)
        raise UnreadableLogError(Message("importers.tenhou_json:tsumogiri_without_draw"))

    def append_turn(self, turn_index: i64, events: list[Event]) -> None:
        start: i64 = self.turn_starts[turn_index]
        end: i64 = self.turn_starts[turn_index + 1] if turn_index + 1 < len(self.turn_starts) else len(self.moves)
        for index in range(start, end):
            events.append(self.moves[index])

    def get_called_tile(self, turn_index: int) -> Tile:
        """Return the tile that the turn starts by calling, or `NO_TILE`."""
        if turn_index < len(self.turn_starts) and self.turn_starts[turn_index] < len(self.moves):
            move = self.moves[self.turn_starts[turn_index]]
            if isinstance(move, Call):
                return move.meld.called
        return NO_TILE

    def has_later_discard(self, tile: Tile, turn_index: int) -> bool:
        """Return whether the seat discards `tile` in this turn or a later one."""
        if not self.last_discard_indexes:
            self.last_discard_indexes = {
                move.tile: index for index, move in enumerate(self.moves) if isinstance(move, Discard)
            }
            self.last_discard_indexes[NO_TILE] = -1  # marks the table as filled, even without a discard
        if turn_index >= len(self.turn_starts):
            return False
        return self.last_discard_indexes.get(tile, -1) >= self.turn_starts[turn_index]


def order_moves(seats: list[SeatTurns], dealer: SeatIndex) -> list[Event]:
    """Return every seat's moves in order. If no legal order fits, they are still all returned, for the engine."""
    reversed_order = _trace_seats_backwards(seats, dealer)
    if reversed_order is None:
        return _order_moves_forwards(seats, dealer)
    events: list[Event] = []
    turn_indexes = [0] * len(seats)
    for seat in reversed(reversed_order):
        turn_index = turn_indexes[seat]
        seats[seat].append_turn(turn_index, events)
        turn_indexes[seat] = turn_index + 1
    if not _count_unmatched_calls(events):
        return events
    # Either a call has the wrong tile, or it marks the wrong seat and has put the other turns out of order.
    return min(events, _order_moves_forwards(seats, dealer), key=_count_unmatched_calls)


def _count_unmatched_calls(events: list[Event]) -> int:
    """Count the calls whose tile is not the one just discarded."""
    count = 0
    for index, event in enumerate(events):
        if isinstance(event, Call) and index and takes_discard(event.meld.type):
            previous_event = events[index - 1]
            if not isinstance(previous_event, Discard) or previous_event.tile != event.meld.called:
                count += 1
    return count


def _trace_seats_backwards(seats: list[SeatTurns], dealer: SeatIndex) -> list[SeatIndex] | None:
    """Return the seat of each turn, last turn first, or None if no order uses every turn."""
    remaining_turns = [len(turns.previous_seats) for turns in seats]
    if not remaining_turns[dealer]:
        return None
    # Every turn but the dealer's first follows another, so only the last seat has a turn that no turn follows.
    unfollowed_turns = list(remaining_turns)
    for turns in seats:
        for previous_seat in turns.previous_seats:
            unfollowed_turns[previous_seat] -= 1
    unfollowed_turns[seats[dealer].previous_seats[0]] += 1
    if 1 not in unfollowed_turns:
        return None
    seat = unfollowed_turns.index(1)
    reversed_order: list[SeatIndex] = []
    while (turn_index := remaining_turns[seat] - 1) >= 0:
        reversed_order.append(seat)
        remaining_turns[seat] = turn_index
        if seat == dealer and not turn_index:
            break
        seat = seats[seat].previous_seats[turn_index]
    return None if any(remaining_turns) or seat != dealer else reversed_order


def _order_moves_forwards(seats: list[SeatTurns], dealer: SeatIndex) -> list[Event]:
    """Order the turns greedily from the dealer's first, so that the first move out of turn is near the log's error."""
    events: list[Event] = []
    turn_indexes = [0] * len(seats)
    seat = dealer
    for _ in range(sum([len(turns.turn_starts) for turns in seats])):
        while turn_indexes[seat] == len(seats[seat].turn_starts):
            seat = (seat + 1) % len(seats)
        seats[seat].append_turn(turn_indexes[seat], events)
        turn_indexes[seat] += 1
        last_event = events[-1] if events else None
        caller = _find_caller(seats, turn_indexes, last_event) if isinstance(last_event, Discard) else NO_SEAT
        seat = (seat + 1) % len(seats) if caller == NO_SEAT else caller
    return events


def _find_caller(seats: list[SeatTurns], turn_indexes: list[int], discard: Discard) -> SeatIndex:
    # The next seat is tried last, because a pon has priority over its chi.
    for distance in range(len(seats) - 1, 0, -1):
        turns = seats[(discard.seat + distance) % len(seats)]
        turn_index = turn_indexes[turns.seat]
        if turns.get_called_tile(turn_index) == discard.tile:
            source = turns.previous_seats[turn_index]
            if source == discard.seat or not seats[source].has_later_discard(discard.tile, turn_indexes[source]):
                return turns.seat
    return NO_SEAT
