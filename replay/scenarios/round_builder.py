"""Building one round's events. The builder tracks turns and hands to insert unstated moves, and checks no rule."""

from collections.abc import Callable
from dataclasses import replace

from replay.engine.wall import HAND_SIZE, count_live_tiles
from replay.model.events import Call, Deal, Deposit, Discard, Draw, Event, Indicator, Riichi, Win
from replay.model.melds import Meld, MeldType, is_chi_or_pon, takes_discard
from replay.model.messages import InvalidValueError, Message
from replay.model.rules import Rules
from replay.model.tiles import NO_TILE, Tile, get_tile_bit
from replay.model.winds import NO_SEAT, SeatIndex
from replay.scenarios.placeholder_tiles import PlaceholderAllocator, SlotRole, TileSlot
from replay.scenarios.token_parser import SEAT_LETTERS


class RoundBuilder:
    """Wherever a method takes a tile, `NO_TILE` stands for a placeholder that `build_events` chooses."""

    def __init__(self, rules: Rules, deal: Deal, is_portable: bool) -> None:
        self.player_count = rules.players
        self.tiles_left = count_live_tiles(self.player_count)
        self.current_seat = deal.dealer  # the seat that moved last
        self.riichi_seats: set[SeatIndex] = set()
        self.orphan_discard_seats: set[SeatIndex] = set()  # their placeholder discards are terminals and honours
        self._rules = rules
        self._deal = deal
        self._allocator = PlaceholderAllocator(rules, is_portable)
        self._dealt_hands = [
            [self._allocator.create_slot() for _ in range(HAND_SIZE)] for _ in range(self.player_count)
        ]
        self._hands = [list(hand) for hand in self._dealt_hands]
        self._indicators = [self._allocator.create_slot(role=SlotRole.INDICATOR)]
        self._ura_indicators: list[TileSlot] = []
        self._event_factories: list[Callable[[], Event]] = []  # called once every slot has its tile
        self._next_draw_seat = deal.dealer
        self._must_discard = False
        self._drawn_slot: TileSlot | None = None
        self._pending_deposit_seat = NO_SEAT
        self._simple_discard_seats: set[SeatIndex] = set()  # they have made a placeholder discard of a simple

    def parse_seat(self, letter: str) -> SeatIndex:
        """Return the seat whose wind in this round is `letter`."""
        if letter not in list(SEAT_LETTERS[: self.player_count]):
            raise InvalidValueError(Message("scenarios:invalid_seat", seat=letter))
        return (self._deal.dealer + SEAT_LETTERS.index(letter)) % self.player_count

    def build_events(self) -> list[Event]:
        self._allocator.fill_slots(self._hands)
        hands = tuple(tuple(slot.tile for slot in hand) for hand in self._dealt_hands)
        deal = replace(self._deal, hands=hands, indicator=self._indicators[0].tile)
        return [deal, *(create_event() for create_event in self._event_factories)]

    def set_dealt_tiles(self, seat: SeatIndex, tiles: tuple[Tile, ...]) -> None:
        """Name more tiles of the seat's starting hand. Tiles after the thirteenth make the hand too long."""
        for tile in tiles:
            slot = next((slot for slot in self._dealt_hands[seat] if slot.is_empty), None)
            if slot is None:
                self._dealt_hands[seat].append(self._allocator.create_slot(tile))
            else:
                slot.tile = tile
        self._allocator.record_waits(self._hands[seat])

    def set_first_indicator(self, tile: Tile) -> None:
        self._indicators[0].tile = tile

    def skip_turns(self, tiles_left: int) -> None:
        """Insert placeholder moves until the live wall has `tiles_left` tiles."""
        while self._must_discard or self.tiles_left > tiles_left:
            self._add_placeholder_move()

    def advance_to_draw(self, seat: SeatIndex) -> None:
        """Insert placeholder moves until `seat` is the next to draw."""
        while self._must_discard or self._next_draw_seat != seat:
            self._add_placeholder_move()

    def advance_to_discard(self, seat: SeatIndex, drawn_tile: Tile) -> None:
        """Unless `seat` is already about to discard, advance to its next draw, which is `drawn_tile`."""
        if not (self._must_discard and self.current_seat == seat):
            self.advance_to_draw(seat)
            self.add_draw(seat, drawn_tile)

    def add_event(self, event: Event) -> None:
        self._event_factories.append(lambda: event)

    def add_draw(self, seat: SeatIndex, tile: Tile) -> None:
        self.add_pending_deposit()
        slot = self._drawn_slot = self._allocator.create_slot(tile)
        self._hands[seat].append(slot)
        self._event_factories.append(lambda: Draw(seat, slot.tile))
        self.current_seat, self._must_discard = seat, True
        self.tiles_left -= 1

    def add_discard(self, seat: SeatIndex, tile: Tile, tsumogiri: bool | None = None) -> None:
        slot = self._take_slot(seat, tile)
        if slot.is_empty and seat in self.orphan_discard_seats:
            slot.role = SlotRole.ORPHAN_DISCARD
        elif slot.is_empty:  # The first placeholder discard is a simple, which prevents nagashi and four winds.
            slot.role = SlotRole.DISCARD if seat in self._simple_discard_seats else SlotRole.SIMPLE_DISCARD
            self._simple_discard_seats.add(seat)
        self._event_factories.append(lambda: Discard(seat, slot.tile, tsumogiri))
        self._allocator.record_waits(self._hands[seat])
        self.current_seat, self._next_draw_seat = seat, (seat + 1) % self.player_count
        self._must_discard, self._drawn_slot = False, None

    def add_riichi(self, seat: SeatIndex, discard: Tile, double: bool | None) -> None:
        self.add_event(Riichi(seat, double))
        self.add_discard(seat, discard)
        if seat not in self.riichi_seats:
            self.riichi_seats.add(seat)
            self._pending_deposit_seat = seat

    def add_pending_deposit(self) -> None:
        if self._pending_deposit_seat != NO_SEAT:
            self.add_event(Deposit(self._pending_deposit_seat))
            self.cancel_pending_deposit()

    def cancel_pending_deposit(self) -> None:
        self._pending_deposit_seat = NO_SEAT

    def add_call(self, seat: SeatIndex, meld: Meld) -> None:
        """The called tile is the first of `meld.tiles`."""
        self.add_pending_deposit()
        hand_tiles = meld.tiles[1:] if takes_discard(meld.type) else meld.tiles
        for tile in meld.tiles[-1:] if meld.type is MeldType.ADDED_KAN else hand_tiles:
            self._take_slot(seat, tile)
        self.add_event(Call(seat, meld))
        self.current_seat = self._next_draw_seat = seat
        self._must_discard, self._drawn_slot = is_chi_or_pon(meld.type), None
        if is_chi_or_pon(meld.type):  # The discard that follows must not be kuikae.
            called_bit = get_tile_bit(meld.called)
            suji_mask = called_bit << 3 | called_bit >> 3 if meld.type is MeldType.CHI else 0
            self._allocator.unsafe_mask |= called_bit | suji_mask

    def add_indicator(self, tile: Tile) -> None:
        slot = self._allocator.create_slot(tile, SlotRole.INDICATOR)
        self._indicators.append(slot)
        self._event_factories.append(lambda: Indicator(slot.tile))

    def add_win_with_ura(self, win: Win, named_ura: tuple[Tile, ...] | None) -> None:
        """Add `win` with `named_ura`, or else with one placeholder for each indicator. All winners share the slots."""
        ura_count = len(self._indicators) if self._rules.ura_dora or self._rules.kan_ura else 0
        tiles = (NO_TILE,) * ura_count if named_ura is None else named_ura
        self._ura_indicators += [
            self._allocator.create_slot(tile, SlotRole.INDICATOR) for tile in tiles[len(self._ura_indicators) :]
        ]
        slots = self._ura_indicators[:ura_count] if named_ura is None else [TileSlot(tile) for tile in named_ura]
        self._event_factories.append(lambda: replace(win, ura=tuple(slot.tile for slot in slots)))

    def _add_placeholder_move(self) -> None:
        if self._must_discard:
            self.add_discard(self.current_seat, NO_TILE)
        elif self.tiles_left > 0:
            self.add_draw(self._next_draw_seat, NO_TILE)
        else:
            raise InvalidValueError(Message("scenarios:wall_exhausted"))

    def _take_slot(self, seat: SeatIndex, tile: Tile) -> TileSlot:
        """Remove the slot of `tile` from the seat's hand, or else an empty slot, which then becomes `tile`.

        If the hand has neither, it is left unchanged, and the seat plays a tile that it does not hold.
        """
        hand = self._hands[seat]
        empty_slots = [slot for slot in hand if slot.is_empty]
        if tile == NO_TILE:
            candidates = [slot for slot in hand if slot is self._drawn_slot] or empty_slots
            if not candidates:
                raise InvalidValueError(Message("scenarios:missing_discard"))
        else:
            candidates = [slot for slot in reversed(hand) if slot.tile == tile] or empty_slots
            if not candidates:
                return TileSlot(tile)
        slot = candidates[0]
        hand.remove(slot)
        if slot.is_empty:
            slot.tile = tile
        return slot
