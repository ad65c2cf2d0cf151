"""Copying the engine's table into immutable records."""

from functools import cache
from typing import Final

from replay.engine.checks.furiten import find_furiten_cause, find_furiten_code, find_seat_waits
from replay.engine.checks.win import build_waiting_hand
from replay.engine.table import Phase, Seat, Table
from replay.explanation.hand_filters import can_be_tenpai
from replay.explanation.records import (
    DiscardSnapshot,
    FuritenSnapshot,
    MeldSnapshot,
    MoveName,
    SeatSnapshot,
    TableSnapshot,
    WaitSnapshot,
    WaitValue,
)
from replay.model.hand_value import WinningHand, WinRejection
from replay.model.melds import Meld, MeldType
from replay.model.messages import Message, describe_seat
from replay.model.rules import Rules
from replay.model.tiles import (
    NO_TILE,
    KindMask,
    Tile,
    copy_without_tile,
    format_hand,
    format_tile,
    list_kinds,
    make_tile,
)
from replay.model.winds import NO_SEAT, WIND_NAMES, SeatIndex
from replay.scoring.descriptions import describe_score_yaku, describe_value
from replay.scoring.evaluation import count_yaku_han, evaluate_hand, get_minimum_han, get_win_rejection

_format_cached_tile: Final = cache(format_tile)


def build_meld_snapshot(meld: Meld) -> MeldSnapshot:
    return MeldSnapshot(
        type=MoveName[meld.type.name],
        tiles=format_hand(meld.tiles),
        called=None if meld.called == NO_TILE else format_tile(meld.called),
        source=None if meld.source == NO_SEAT else meld.source,
        added=format_tile(meld.tiles[-1]) if meld.type is MeldType.ADDED_KAN else None,
    )


def build_furiten_snapshot(table: Table, seat: Seat, wait_mask: KindMask) -> FuritenSnapshot | None:
    cause, code = find_furiten_cause(table, seat, wait_mask), find_furiten_code(seat, wait_mask)
    if cause is None or code is None:
        return None
    player, tile, turn = describe_seat(seat.wind, ""), format_tile(cause.tile), cause.turn_number
    if cause.seat == seat.index:
        text = Message("moves:furiten.discard", player=player, tile=tile, turn=turn)
    else:
        passed_tile = Message(
            "moves:furiten.passed_discard"
            if cause.meld_type is None
            else "moves:furiten.passed_north"
            if cause.meld_type is MeldType.NORTH
            else "moves:furiten.passed_kan",
            player=player,
            tile=tile,
            source=table.describe_seat(cause.seat),
            turn=turn,
        )
        text = Message("moves:furiten.in_riichi" if seat.riichi else "moves:furiten.temporary", cause=passed_tile)
    return FuritenSnapshot(code, tile, cause.seat, turn, cause.event_index, text)


class SnapshotBuilder:
    """Takes snapshots of one round's table. Consecutive snapshots share the parts that a move did not change.

    `depositors` and `online_flags` are lists that the caller keeps up to date.
    """

    def __init__(
        self, table: Table, depositors: list[SeatIndex], online_flags: list[bool], shows_logged_indicators: bool
    ) -> None:
        self.table = table
        self.shows_logged_indicators = shows_logged_indicators
        self._depositors = depositors
        self._online_flags = online_flags
        self._has_valid_hands = all(len(seat.hand) == 13 for seat in table.seats)
        self._rivers: list[tuple[DiscardSnapshot, ...]] = [()] * table.player_count
        self._seat_cache: dict[object, SeatSnapshot] = {}
        self._wait_mask_cache: dict[object, KindMask] = {}
        self._wait_cache: dict[object, tuple[WaitSnapshot, ...]] = {}
        self._meld_cache: dict[tuple[Meld, ...], tuple[MeldSnapshot, ...]] = {}
        self._hand_cache: dict[tuple[Tile, ...], str] = {}

    def take_snapshot(self) -> TableSnapshot:
        table = self.table
        indicators = table.indicators if self.shows_logged_indicators else table.indicators[: self._count_indicators()]
        return TableSnapshot(
            on_turn=table.current_seat.index,
            turn=table.get_turn_number(),
            tiles_left=table.tiles_left,
            honba=table.position.honba,
            sticks=table.sticks,
            indicators=tuple(map(_format_cached_tile, indicators)),
            seats=tuple(map(self._get_seat_snapshot, table.seats)),
        )

    def _count_indicators(self) -> int:
        """Count the indicators that are both active and known."""
        return min(self.table.active_indicator_count, len(self.table.indicators))

    def _get_seat_snapshot(self, seat: Seat) -> SeatSnapshot:
        table, index = self.table, seat.index
        drawn_tile = table.drawn_tile if seat is table.current_seat and table.phase is Phase.DREW else NO_TILE
        # Every change to a hand changes one of these values.
        hand_key = (index, drawn_tile, len(seat.hand), len(seat.river), len(table.declared_tiles))
        if hand_key not in self._wait_mask_cache:
            may_wait = self._has_valid_hands and can_be_tenpai(seat.hand)
            self._wait_mask_cache[hand_key] = find_seat_waits(table, seat) if may_wait else 0
        wait_mask = self._wait_mask_cache[hand_key]
        wait_key = (find_furiten_code(seat, wait_mask), self._count_indicators()) if wait_mask else None
        flags = (seat.is_dead, bool(seat.river) and seat.river[-1].is_called, self._online_flags[index])
        key = (hand_key, wait_key, flags, table.scores[index], table.sticks)
        if key not in self._seat_cache:
            self._seat_cache[key] = self._build_seat_snapshot(seat, drawn_tile, wait_mask)
        return self._seat_cache[key]

    def _build_seat_snapshot(self, seat: Seat, drawn_tile: Tile, wait_mask: KindMask) -> SeatSnapshot:
        table = self.table
        hand = tuple(sorted(seat.hand if drawn_tile == NO_TILE else copy_without_tile(seat.hand, drawn_tile)))
        if hand not in self._hand_cache:
            self._hand_cache[hand] = format_hand(hand)
        return SeatSnapshot(
            wind=WIND_NAMES[seat.wind],
            score=table.scores[seat.index],
            hand=self._hand_cache[hand],
            drawn=None if drawn_tile == NO_TILE else _format_cached_tile(drawn_tile),
            melds=self._get_melds(seat),
            norths=format_hand(seat.norths) if seat.norths else "",
            river=self._update_river(seat),
            riichi=seat.riichi,
            stick=seat.index in self._depositors and table.sticks > 0,
            dead=seat.is_dead,
            online=self._online_flags[seat.index],
            waits=self._get_waits(seat, hand, wait_mask) if wait_mask else (),
            furiten=build_furiten_snapshot(table, seat, wait_mask) if wait_mask else None,
        )

    def _get_melds(self, seat: Seat) -> tuple[MeldSnapshot, ...]:
        melds = tuple(seat.melds)
        if melds not in self._meld_cache:
            self._meld_cache[melds] = tuple(map(build_meld_snapshot, melds))
        return self._meld_cache[melds]

    def _update_river(self, seat: Seat) -> tuple[DiscardSnapshot, ...]:
        """Of the discards in the previous snapshot, only the last can have changed, by being called."""
        unchanged = self._rivers[seat.index][:-1]
        self._rivers[seat.index] = unchanged + tuple(
            DiscardSnapshot(
                tile=_format_cached_tile(discard.tile),
                turn=discard.turn_number,
                event=discard.event_index,
                tsumogiri=discard.tsumogiri,
                riichi=discard.riichi,
                called=discard.is_called,
            )
            for discard in seat.river[len(unchanged) :]
        )
        return self._rivers[seat.index]

    def _get_waits(self, seat: Seat, hand: tuple[Tile, ...], wait_mask: KindMask) -> tuple[WaitSnapshot, ...]:
        key = (seat.index, hand, tuple(seat.melds), len(seat.norths), seat.riichi, self._count_indicators())
        if key not in self._wait_cache:
            tiles = [make_tile(kind) for kind in list_kinds(wait_mask)]
            self._wait_cache[key] = tuple(self._build_wait(seat, list(hand), tile) for tile in tiles)
        return self._wait_cache[key]

    def _build_wait(self, seat: Seat, concealed: list[Tile], tile: Tile) -> WaitSnapshot:
        hand = build_waiting_hand(self.table, seat, concealed, tile)
        ron_value = _evaluate_wait(hand, self.table.rules)
        hand.tsumo = True
        return WaitSnapshot(format_tile(tile), ron_value, _evaluate_wait(hand, self.table.rules))


def _evaluate_wait(hand: WinningHand, rules: Rules) -> WaitValue:
    score = evaluate_hand(hand, rules)[0]
    rejection = get_win_rejection(hand, score, rules)
    match rejection:
        case None:
            text = Message("moves:wait.value", points=score.points, value=describe_value(score))
        case WinRejection.NO_YAKU:
            text = Message("moves:wait.no_yaku")
        case WinRejection.TOO_FEW_HAN:
            text = Message(
                "moves:wait.too_few_han", han=count_yaku_han(score), minimum_han=get_minimum_han(hand, rules)
            )
        case WinRejection.ATOZUKE:
            text = Message("moves:wait.atozuke")
    points = score.points if rejection is None else 0
    return WaitValue(score.han, score.fu, points, describe_score_yaku(score) if score.yaku else "", text)
