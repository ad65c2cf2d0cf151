"""Filling in the claims that a log lacks, from the result of its replay. Exports and generated games need them.

Nothing here applies a rule of its own. Values come from what the replayer recorded, from `fill_meld` and from
`IndicatorSchedule`. Those two need no table, so the events that follow the abort of a faulty round are completed too.
"""

from collections import defaultdict
from dataclasses import fields, replace
from itertools import pairwise
from typing import Final

from replay.engine.checks.call import fill_meld
from replay.engine.indicator_timing import IndicatorSchedule
from replay.engine.score_tracker import validate_seat_values
from replay.model.events import (
    Call,
    Chombo,
    Deal,
    Deposit,
    Discard,
    Draw,
    Event,
    GameEnd,
    Indicator,
    Outcome,
    Payment,
    Riichi,
    Ryuukyoku,
    Win,
)
from replay.model.game import Game, IndicatorTiming
from replay.model.melds import Meld, MeldType, is_chi_or_pon
from replay.model.results import GameResult, RoundResult, Standing, WinResult
from replay.model.rules import RIICHI_STICK_POINTS, Rules
from replay.model.tiles import NO_TILE, TILE_LIMIT, Tile
from replay.model.winds import NO_SEAT, SeatIndex
from replay.scoring.deltas import add_deltas, subtract_deltas

type _SeatValues = tuple[int, ...]

# Shared between games, because a frozen dataclass is slow to create.
_DISCARDS: Final[list[Discard | None]] = [None] * (TILE_LIMIT * 8)
_FIELD_NAMES: Final[dict[type[Event], list[str]]] = {
    event_type: [field.name for field in fields(event_type)] for event_type in (Deal, Deposit, Win, Ryuukyoku, GameEnd)
}


def fill_claims(game: Game, result: GameResult) -> Game:
    """Return a copy of `game` in which each claim that the log lacks is taken from `result`.

    The log's own claims are kept, right or wrong, so that a fault survives export. A claim that the engine could not
    compute stays None, and a round that is not in `result` is unchanged. In the copy:

    - every riichi that stood has a `Deposit`;
    - every `Win`, `Ryuukyoku` and `Chombo` is followed by its own `Payment`;
    - a game that reached its end has a `GameEnd`;
    - every call lists all its tiles and their source;
    - untimed indicators are at the indexes where the rules turn them.

    The event indexes in `result` therefore do not apply to the copy.
    """
    header = game.header
    is_untimed = header.indicator_timing is IndicatorTiming.UNTIMED
    results_by_start = {round_result.first_event: round_result for round_result in result.rounds}
    boundaries = [index for index, event in enumerate(game.events) if isinstance(event, Deal)] + [len(game.events)]
    events = game.events[: boundaries[0]]
    for start, end in pairwise(boundaries):
        round_events = game.events[start:end]
        if start in results_by_start:
            round_events = _RoundCompleter(results_by_start[start], header.records_deposits).fill_events(round_events)
            if is_untimed:
                round_events = _move_indicators(round_events, result.rules)
        events += round_events
    if result.standings:
        has_end = False
        for index, event in enumerate(events):
            if isinstance(event, GameEnd):
                events[index], has_end = _fill_game_end(event, result.standings), True
        if not has_end:
            events.append(_fill_game_end(GameEnd(), result.standings))
    timing = IndicatorTiming.CONVERTED if is_untimed else header.indicator_timing
    return Game(replace(header, records_deposits=True, indicator_timing=timing), events, list(game.defects))


def _move_indicators(events: list[Event], rules: Rules) -> list[Event]:
    """Move one round's indicators to where the rules turn them. Any extra ones go before the round's end."""
    indicators = [event for event in events if isinstance(event, Indicator)]
    schedule = IndicatorSchedule(rules)
    reordered: list[Event] = []
    shown_count = 0
    declared_type: MeldType | None = None  # of the kan or north whose replacement tile is not yet drawn

    def show_indicators(count: int) -> None:
        """Emit the first `count` kan indicators, except those that are already emitted."""
        nonlocal shown_count
        if count > shown_count:
            reordered.extend(indicators[shown_count:count])
            shown_count = count

    for event in events:
        if isinstance(event, Call) and not is_chi_or_pon(event.meld.type):
            declared_type = event.meld.type
            schedule.declare_meld(declared_type)
            if schedule.releases_before_robbing(declared_type):
                show_indicators(schedule.active_count - 1)
        elif isinstance(event, Draw) and declared_type is not None:
            schedule.complete_meld(declared_type)
            show_indicators(schedule.active_count - 1)
            declared_type = None
        elif isinstance(event, Discard):
            schedule.release_pending()
            if not schedule.releases_after_discard():
                show_indicators(schedule.active_count - 1)
        elif isinstance(event, (Win, Ryuukyoku)):
            # A log may list the indicator of a pending or robbed kan. It was never turned, so it is dropped.
            has_incomplete_kan = declared_type is not None and declared_type is not MeldType.NORTH
            show_indicators(len(indicators) - schedule.pending_count - has_incomplete_kan)
            indicators.clear()
        if not isinstance(event, Indicator):
            reordered.append(event)
        if isinstance(event, Discard):
            show_indicators(schedule.active_count - 1)
    show_indicators(len(indicators))
    return reordered


def _fill_fields[E: Event](event: E, **claims: object) -> E:
    """Return `event` with each field that is None taken from `claims`. `event` itself is not modified."""
    values: list[object] = []
    has_changed = False
    for name in _FIELD_NAMES[type(event)]:
        value = getattr(event, name)
        if value is None:
            value = claims.get(name)
            has_changed = has_changed or value is not None
        values.append(value)
    return type(event)(*values) if has_changed else event  # several times as fast as `dataclasses.replace`


def _make_discard(seat: SeatIndex, tile: Tile, is_tsumogiri: bool) -> Discard:
    if not (0 <= seat < 4 and 0 <= tile < TILE_LIMIT):
        return Discard(seat, tile, is_tsumogiri)
    key = tile * 8 + seat * 2 + int(is_tsumogiri)
    discard = _DISCARDS[key]
    if discard is None:
        discard = _DISCARDS[key] = Discard(seat, tile, is_tsumogiri)
    return discard


def _fill_game_end(game_end: GameEnd, standings: list[Standing]) -> GameEnd:
    results = tuple([standing.result for standing in standings if standing.result is not None])
    return _fill_fields(
        game_end,
        scores=tuple([standing.score for standing in standings]),
        places=tuple([standing.place for standing in standings]),
        results=results if len(results) == len(standings) else None,
    )


def _fill_win(win: Win, win_result: WinResult, honba: int, sticks: int) -> Win:
    hand, score = win_result.hand, win_result.score
    claims: dict[str, object] = {
        "tile": hand.tile,
        "hand": tuple(sorted([*hand.concealed, hand.tile])),
        "melds": (*hand.melds, *[Meld(MeldType.NORTH, (north,)) for north in hand.norths]),
        "indicators": tuple(hand.indicators),
        "ura": tuple(hand.ura) or None,
        "honba": honba,
        "sticks": sticks,
    }
    if score is not None:
        claims |= {
            "yaku": tuple([(yaku, 0 if score.yakuman else han) for yaku, han in score.yaku]),
            "han": score.han,
            "fu": score.fu,
            "yakuman": score.yakuman,
            "limit": score.limit,
            "points": score.points,
            "liable": win_result.liable,
            "chips": tuple(win_result.chips) or None,
        }
    return _fill_fields(win, **claims)


def _split_deltas(logged: _SeatValues | None, expected: list[list[int] | None]) -> list[_SeatValues | None]:
    """Split one logged payment among its winners. Any difference from `expected` goes to the first winner."""
    if logged is None:
        return [tuple(deltas) if deltas else None for deltas in expected]
    later_shares = [tuple(deltas or [0] * len(logged)) for deltas in expected[1:]]
    first_share = logged
    for share in later_shares:
        first_share = subtract_deltas(first_share, share)
    return [first_share, *later_shares]


class _RoundCompleter:
    """Completes the events of one round. Scores follow the log's own claims, even where those are wrong."""

    def __init__(self, result: RoundResult, records_deposits: bool) -> None:
        self._result = result
        self._records_deposits = records_deposits
        self._events: list[Event] = []
        self._scores: _SeatValues | None = tuple(result.scores)
        self._sticks = result.position.sticks
        self._melds: defaultdict[SeatIndex, list[Meld]] = defaultdict(list)
        self._drawn_tile = NO_TILE
        self._discarded_tile = NO_TILE
        self._last_seat = NO_SEAT  # that drew or discarded
        self._riichi_seat = NO_SEAT  # that has declared riichi and not yet paid the deposit
        self._unpaid: list[tuple[int, WinResult | None]] = []  # each index in `_events` that needs a payment

    def fill_events(self, events: list[Event]) -> list[Event]:
        wins = {win_result.event_index: win_result for win_result in self._result.wins}
        for offset, event in enumerate(events):
            index = self._result.first_event + offset
            if isinstance(event, Payment) and self._unpaid:
                self._insert_payments(event)
                continue
            if self._is_deposit_implied_before(event):
                self._events.append(self._fill_deposit(Deposit(self._riichi_seat)))
            if isinstance(event, Win) and index in wins:
                # The first win states the sticks on the table, whoever collects them.
                sticks = self._sticks if index == min(wins) else 0
                self._events.append(_fill_win(event, wins[index], self._result.position.honba, sticks))
            else:
                self._events.append(self._fill_event(event))
            if isinstance(event, (Win, Ryuukyoku, Chombo)):
                self._unpaid.append((len(self._events), wins.get(index)))
        if self._unpaid:
            self._insert_payments(Payment())
        return self._events

    def _fill_event(self, event: Event) -> Event:
        if isinstance(event, Draw):
            self._drawn_tile, self._last_seat = event.tile, event.seat
        elif isinstance(event, Discard):
            return self._fill_discard(event)
        elif isinstance(event, Call):
            return self._fill_call(event)
        elif isinstance(event, Riichi):
            self._riichi_seat = event.seat
        elif isinstance(event, Deposit):
            return self._fill_deposit(event)
        elif isinstance(event, Ryuukyoku):
            return self._fill_ryuukyoku(event)
        elif isinstance(event, Deal):
            return _fill_fields(event, honba=self._result.position.honba, sticks=self._sticks, scores=self._scores)
        return event

    def _fill_discard(self, discard: Discard) -> Discard:
        if discard.tsumogiri is None:
            discard = _make_discard(discard.seat, discard.tile, discard.tile == self._drawn_tile)
        self._drawn_tile, self._discarded_tile, self._last_seat = NO_TILE, discard.tile, discard.seat
        return discard

    def _fill_call(self, call: Call) -> Call:
        self._drawn_tile = NO_TILE
        if not call.meld.tiles:  # The replayer does not validate the events that follow an abort.
            return call
        melds = self._melds[call.seat]
        is_short_kan = call.meld.type is MeldType.CLOSED_KAN and len(call.meld.tiles) == 1
        received_tiles = self._list_received_tiles(call.seat) if is_short_kan else []
        meld = fill_meld(call.meld, received_tiles, melds, self._discarded_tile, self._last_seat)
        melds.append(meld)
        return call if meld is call.meld else Call(call.seat, meld)

    def _list_received_tiles(self, seat: SeatIndex) -> list[Tile]:
        """A closed kan takes all four tiles of its kind, so these are enough to list them."""
        tiles: list[Tile] = []
        for event in self._events:
            if isinstance(event, Deal) and 0 <= seat < len(event.hands):
                tiles += event.hands[seat]
            elif isinstance(event, Draw) and event.seat == seat:
                tiles.append(event.tile)
        return sorted(tiles)

    def _is_deposit_implied_before(self, event: Event) -> bool:
        if self._records_deposits or self._riichi_seat == NO_SEAT:
            return False
        if isinstance(event, Ryuukyoku):
            return self._riichi_seat in self._result.deposits
        return isinstance(event, (Draw, Call))

    def _fill_deposit(self, deposit: Deposit) -> Deposit:
        self._riichi_seat = NO_SEAT
        self._sticks += 1
        if self._scores is None:
            return deposit
        expected = tuple(
            [score - RIICHI_STICK_POINTS * (seat == deposit.seat) for seat, score in enumerate(self._scores)]
        )
        self._scores = deposit.scores or expected
        return _fill_fields(deposit, score=self._scores[deposit.seat], scores=expected, sticks=self._sticks)

    def _fill_ryuukyoku(self, ryuukyoku: Ryuukyoku) -> Ryuukyoku:
        result = self._result
        if result.outcome in (Outcome.GIVEN_UP, Outcome.UNFINISHED):
            return ryuukyoku
        ryuukyoku = _fill_fields(ryuukyoku, reason=result.outcome, honba=result.position.honba, sticks=self._sticks)
        if ryuukyoku.reason == Outcome.NINE_TERMINALS:
            ryuukyoku = _fill_fields(ryuukyoku, seat=self._last_seat)
            if result.outcome is not Outcome.NINE_TERMINALS:
                return ryuukyoku  # A ruling overrode the declaration, so `final_hands` may be from a later turn.
            shows_hand = [seat == ryuukyoku.seat for seat in range(len(result.final_hands))]
        elif ryuukyoku.reason in (Outcome.EXHAUSTIVE, Outcome.NAGASHI) and result.tenpai is not None:
            ryuukyoku = _fill_fields(ryuukyoku, tenpai=tuple(result.tenpai))
            shows_hand = list(ryuukyoku.tenpai or ())
        else:
            return ryuukyoku
        hands = [
            tuple(sorted(hand)) if is_shown else None
            for hand, is_shown in zip(result.final_hands, shows_hand, strict=True)
        ]
        return _fill_fields(ryuukyoku, hands=tuple(hands))

    def _insert_payments(self, logged: Payment) -> None:
        """Insert one payment after each unpaid event. Together they state what `logged` states."""
        for values in (logged.deltas, logged.before, logged.after, logged.chips_before, logged.chip_deltas):
            if values:
                validate_seat_values(values, len(self._result.scores))
        before = logged.before or self._scores
        total_deltas = logged.deltas
        if total_deltas is None and logged.after is not None and before is not None:
            total_deltas = subtract_deltas(logged.after, before)
        wins = [win_result for _, win_result in self._unpaid]
        # A draw, or a nagashi that is logged as a win, has no `WinResult`, so it takes the round's deltas.
        round_deltas = None if self._result.wins else self._result.deltas
        shares = _split_deltas(total_deltas, [win.deltas if win else round_deltas for win in wins])
        chip_shares = _split_deltas(logged.chip_deltas, [win.chip_deltas if win else None for win in wins])
        chips = logged.chips_before
        for index, (deltas, chip_deltas) in enumerate(zip(shares, chip_shares, strict=True)):
            after = add_deltas(before, deltas) if before and deltas else None
            if index == len(wins) - 1 and logged.after is not None:
                after = logged.after
            # Each earlier insertion has shifted this one by 1.
            self._events.insert(self._unpaid[index][0] + index, Payment(deltas, before, after, chips, chip_deltas))
            before = after
            chips = add_deltas(chips, chip_deltas) if chips and chip_deltas else chips
        self._scores = before
        self._unpaid = []
