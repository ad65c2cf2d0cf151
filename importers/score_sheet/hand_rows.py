"""Reading the result in one hand's row."""

from dataclasses import dataclass, field
from typing import Any, Final

from importers.common.grids import GridRow
from importers.common.stated_yaku import parse_stated_yaku
from importers.score_sheet.cells import (
    HandValue,
    RoundName,
    parse_count,
    parse_fu,
    parse_han,
    parse_points,
    parse_round,
)
from importers.score_sheet.errors import make_cell_error
from importers.score_sheet.layout import Layout
from importers.score_sheet.score_columns import SeatPoints
from importers.score_sheet.vocabulary import (
    ALSO_WORDS,
    DITTO_MARKS,
    DOUBLE_RON_WORDS,
    NOBODY_WORDS,
    RESULT_WORDS,
    Column,
    normalize_word,
)
from replay.model.events import Chombo, Event, Outcome, Ryuukyoku, Win
from replay.model.messages import InvalidValueError, Message
from replay.model.platform_claims import WinDetails
from replay.model.rules import RIICHI_STICK_POINTS
from replay.model.winds import SeatIndex
from replay.model.yaku import Yaku, is_dora

_WIN_COLUMNS: Final = (Column.WINNER, Column.DISCARDER, Column.HAN, Column.FU, Column.YAKU, Column.DORA, Column.LIABLE)
_CONTENT_COLUMNS: Final = (*_WIN_COLUMNS, Column.RESULT, Column.POINTS, Column.RIICHI, Column.CHOMBO)


@dataclass
class HandRow:
    line: int
    serial_number: str
    round: RoundName | None
    honba: int | None
    sticks: int | None
    dealer: SeatIndex | None
    riichi_seats: list[SeatIndex]
    outcome: Outcome = Outcome.EXHAUSTIVE
    events: list[Event] = field(default_factory=list)  # the result, without deposits or payment
    is_further_winner: bool = False  # it continues the ron in the row above
    scores: SeatPoints | None = None
    changes: SeatPoints | None = None

    @property
    def win(self) -> Win | None:
        return self.events[0] if isinstance(self.events[0], Win) else None


def has_hand_content(layout: Layout, row: GridRow) -> bool:
    return bool(normalize_word(layout.get_text(row, Column.TENPAI))) or any(
        normalize_word(layout.get_text(row, column)) for column in _CONTENT_COLUMNS
    )


class HandRowReader:
    """`has_positions` is whether most hands have a round or a serial number. Raises SheetCellError."""

    def __init__(self, layout: Layout, row: GridRow, previous: HandRow | None, has_positions: bool) -> None:
        self.layout = layout
        self.row = row
        self.previous = previous
        self.result_word = normalize_word(layout.get_text(row, Column.RESULT))
        if previous is not None and self._is_same_discard(previous, has_positions):
            self.result_word = "also"

    def _is_same_discard(self, previous: HandRow, has_positions: bool) -> bool:
        """Whether a winner's row has no position, and an empty cell or a ditto mark for the discarder of a ron."""
        layout, row, win = self.layout, self.row, previous.win
        if win is None or previous.outcome is not Outcome.RON or not has_positions or self.result_word:
            return False
        if any(normalize_word(layout.get_text(row, column)) for column in (Column.HAND, Column.ROUND, Column.HONBA)):
            return False
        if self._read_seat(Column.WINNER) in (None, win.seat, win.source):
            return False
        discarder = layout.get_text(row, Column.DISCARDER)
        # After the dealer's win, the row may be a tsumo in the same round.
        is_round_over = previous.round is not None and win.seat != previous.round.number - 1
        return discarder in DITTO_MARKS or (not discarder and (is_round_over or bool(previous.serial_number)))

    def read_hand(self) -> HandRow:
        layout, row, players = self.layout, self.row, self.layout.players
        rounds = [layout.parse_cell(row, column, parse_round) for column in (Column.ROUND, Column.HAND)]
        round_name = rounds[0] or rounds[1]
        honba = layout.parse_cell(row, Column.HONBA, parse_count)
        sticks = layout.parse_cell(row, Column.STICKS, parse_count)
        serial_numbers = [normalize_word(layout.get_text(row, column)) for column in (Column.HAND, Column.ROUND)]
        hand = HandRow(
            row.line,
            next(filter(str.isdecimal, serial_numbers), ""),
            round_name,
            round_name.honba if honba is None and round_name else honba,
            sticks // RIICHI_STICK_POINTS if sticks and sticks % RIICHI_STICK_POINTS == 0 else sticks,
            layout.parse_cell(row, Column.DEALER, players.parse_seat),
            layout.parse_cell(row, Column.RIICHI, players.parse_seats),
        )
        hand.outcome = self._read_outcome()
        if hand.outcome in (Outcome.RON, Outcome.TSUMO):
            self._read_win(hand)
        elif hand.outcome is Outcome.CHOMBO:
            hand.events += map(Chombo, self._read_offenders())
        else:
            hand.events.append(self._read_draw(hand.outcome))
        return hand

    def _make_error(self, message_id: str, column: Column) -> Exception:
        heading = self.layout.get_text(self.layout.header, column)
        return make_cell_error(Message(message_id), self.row.line, column.value, heading)

    def _find_keyword(self, column: Column) -> Outcome | None:
        """A sheet without a column for the result has ``tsumo`` or ``draw`` in place of a player."""
        text = self.layout.get_text(self.row, column)
        return None if self.layout.players.is_name(text) else RESULT_WORDS.get(normalize_word(text))

    def _read_seats(self, column: Column) -> list[SeatIndex]:
        if self._find_keyword(column):
            return []
        return self.layout.parse_cell(self.row, column, self.layout.players.parse_seats)

    def _read_seat(self, column: Column) -> SeatIndex | None:
        if self._find_keyword(column) or self.layout.get_text(self.row, column) in DITTO_MARKS:
            return None
        return self.layout.parse_cell(self.row, column, self.layout.players.parse_seat)

    def _read_outcome(self) -> Outcome:
        if self.result_word in ALSO_WORDS | DOUBLE_RON_WORDS:
            return Outcome.RON
        outcome = self.layout.parse_cell(self.row, Column.RESULT, _parse_outcome)
        outcome = outcome or self._find_keyword(Column.WINNER) or self._find_keyword(Column.DISCARDER)
        if self._read_seats(Column.CHOMBO) and outcome not in (None, Outcome.CHOMBO):
            raise self._make_error("importers.score_sheet:unexpected_cell", Column.CHOMBO)
        if outcome is not None:
            return outcome
        if self._read_seats(Column.CHOMBO):
            return Outcome.CHOMBO
        winner = self._read_seat(Column.WINNER)
        if winner is not None:
            return Outcome.TSUMO if self._read_seat(Column.DISCARDER) in (None, winner) else Outcome.RON
        if not self.layout.get_text(self.row, Column.TENPAI):
            raise make_cell_error(Message("importers.score_sheet:no_result"), self.row.line)
        return Outcome.EXHAUSTIVE

    def _require_empty(self, *columns: Column) -> None:
        for column in columns:
            word = normalize_word(self.layout.get_text(self.row, column))
            if word not in NOBODY_WORDS and word != "0" and not self._find_keyword(column):
                raise self._make_error("importers.score_sheet:unexpected_cell", column)

    def _read_offenders(self) -> list[SeatIndex]:
        seats = self._read_seats(Column.CHOMBO) or self._read_seats(Column.WINNER) or self._read_seats(Column.DISCARDER)
        if not seats:
            raise self._make_error("importers.score_sheet:missing_player", Column.WINNER)
        return seats

    def _read_draw(self, outcome: Outcome) -> Ryuukyoku:
        draw = Ryuukyoku(outcome)
        if outcome in (Outcome.NAGASHI, Outcome.NINE_TERMINALS):
            draw.seat = self._read_seat(Column.WINNER)
            if draw.seat is None and outcome is Outcome.NAGASHI:
                raise self._make_error("importers.score_sheet:missing_player", Column.WINNER)
        elif outcome is Outcome.EXHAUSTIVE:
            self._require_empty(*_WIN_COLUMNS)
        if outcome in (Outcome.EXHAUSTIVE, Outcome.NAGASHI) and Column.TENPAI in self.layout.columns:
            seats = self._read_seats(Column.TENPAI)
            draw.tenpai = tuple(seat in seats for seat in range(len(self.layout.players.names)))
        return draw

    def _read_win(self, hand: HandRow) -> None:
        winner, discarder = self._read_seat(Column.WINNER), self._read_seat(Column.DISCARDER)
        if winner is None:
            raise self._make_error("importers.score_sheet:missing_player", Column.WINNER)
        earlier_win = self.previous.win if self.previous and self.previous.outcome is Outcome.RON else None
        if earlier_win is not None and hand.outcome is Outcome.RON:
            is_also = self.result_word in ALSO_WORDS
            if discarder is None and (is_also or self.result_word in DOUBLE_RON_WORDS):
                discarder = earlier_win.source
            if discarder == earlier_win.source and winner != earlier_win.seat:
                hand.is_further_winner = is_also or self._is_hand_continuation(hand, earlier_win)
        is_ditto = self.layout.get_text(self.row, Column.DISCARDER) in DITTO_MARKS
        if (is_ditto and discarder is None) or (hand.outcome is Outcome.TSUMO) != (discarder in (None, winner)):
            raise self._make_error("importers.score_sheet:invalid_discarder", Column.DISCARDER)
        if self.result_word in ALSO_WORDS and not hand.is_further_winner:
            raise self._make_error("importers.score_sheet:invalid_further_winner", Column.RESULT)
        win = Win(winner, winner if discarder is None else discarder, liable=self._read_seat(Column.LIABLE))
        hand.events.append(win)
        self._read_value(win, hand)

    def _is_hand_continuation(self, hand: HandRow, earlier_win: Win) -> bool:
        """Whether a second ron from the same discarder belongs to the hand in the row above."""
        previous = self.previous
        assert previous is not None
        if previous.serial_number:
            return hand.serial_number in ("", previous.serial_number) and hand.round in (None, previous.round)
        if self.result_word in DOUBLE_RON_WORDS:
            return not previous.is_further_winner and hand.round in (None, previous.round)
        if previous.round is None or hand.round not in (None, previous.round):
            return False
        if hand.honba is not None and previous.honba is not None:
            return hand.honba == previous.honba
        # After the dealer's win, the next hand has the same round.
        return earlier_win.seat != previous.round.number - 1 or (hand.round is None and hand.honba is None)

    def _read_value(self, win: Win, hand: HandRow) -> None:
        layout, row = self.layout, self.row
        stated: dict[str, Any] = {}
        for column, parse in ((Column.HAN, parse_han), (Column.FU, parse_fu), (Column.POINTS, parse_points)):
            for name, item in layout.parse_cell(row, column, parse)._asdict().items():
                if item != HandValue._field_defaults[name] and stated.setdefault(name, item) != item:
                    raise self._make_error("importers.score_sheet:unexpected_cell", column)
        value = HandValue(**stated)
        win.han, win.fu, win.limit, win.yakuman = value.han, value.fu, value.limit, value.yakuman
        yaku = layout.parse_cell(row, Column.YAKU, _parse_yaku)
        dora_count = layout.parse_cell(row, Column.DORA, parse_count)
        if dora_count and not any(is_dora(name) for name, _ in yaku):
            yaku += [(Yaku.ANY_DORA, dora_count)] if yaku else []
        win.yaku = tuple(yaku) or None
        other_count = len(layout.players.names) - 1
        if value.is_paid_by_each or len(value.shares) == 2:
            if win.seat != win.source:
                raise self._make_error("importers.score_sheet:shares_for_ron", Column.POINTS)
            win.points = value.shares[0] * (other_count - 1) + value.shares[-1]
            hand.events.append(WinDetails(win.seat, from_dealer=value.shares[-1], from_others=value.shares[0]))
        elif value.shares:
            win.points = value.shares[0]


def _parse_outcome(text: str) -> Outcome | None:
    word = normalize_word(text)
    if word not in RESULT_WORDS and word not in NOBODY_WORDS:
        raise InvalidValueError(Message("importers.score_sheet:not_a_result", text=repr(text[:60])))
    return RESULT_WORDS.get(word)


def _parse_yaku(text: str) -> list[tuple[Yaku, int]]:
    return [] if normalize_word(text) in NOBODY_WORDS else parse_stated_yaku(text)
