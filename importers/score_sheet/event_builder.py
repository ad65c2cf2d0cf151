"""Turning the rows of one game into events."""

from collections import Counter
from itertools import pairwise

from importers.common.sheet_rules import estimate_start_points
from importers.score_sheet.errors import make_cell_error
from importers.score_sheet.hand_rows import HandRow
from importers.score_sheet.score_columns import SeatPoints
from importers.score_sheet.sheet_body import LabelledRow, SheetBody
from importers.score_sheet.vocabulary import RowLabel
from replay.model.events import (
    Adjustment,
    Chombo,
    Deal,
    Deposit,
    Event,
    GameEnd,
    GameEndReason,
    Outcome,
    Payment,
    make_sheet_deal,
)
from replay.model.finding_codes import Family
from replay.model.messages import Message
from replay.model.platform_claims import Restated
from replay.model.rules import RIICHI_STICK_POINTS
from replay.model.yaku import Yaku, is_dora


class EventBuilder:
    """Raises SheetCellError."""

    def __init__(self, body: SheetBody) -> None:
        self.names = body.layout.players.names
        self.hands = body.list_hands()
        self.events: list[Event] = []
        self.unread_lines = list(body.unread_lines)
        self.start_points = _find_start_points(body)
        # The scores in the previous row, which an empty cell repeats. None if that row has none.
        self._scores: tuple[int, ...] | None = (self.start_points,) * len(self.names) if self.start_points else None
        self._start_scores: tuple[int, ...] | None = None
        self._end: GameEnd | None = None
        self._is_time_called = False
        self._hand_deposits: list[int] = []
        self._deposit_index = 0  # into `events`
        self._unpaid_seats: list[int] = []  # the current hand's deposits that no row of changes has covered yet
        self._continued_lines = {first.line for first, second in pairwise(self.hands) if second.is_further_winner}
        self._has_net_changes = _has_net_changes(self.hands)
        first_scores = self.hands[0].scores or ()
        # Equal scores beside a first hand that somebody won must be those before it.
        self._has_scores_before = self.hands[0].win is not None and len(set(first_scores)) == 1
        _mark_omitted_dora(self.hands)
        for item in body.items:
            if isinstance(item, HandRow):
                self._add_hand(item)
            else:
                self._add_labelled_row(item)
        if self._is_time_called and self._end is None:
            self.events.append(GameEnd(GameEndReason.CLOCK))

    def _fill_scores(self, scores: SeatPoints | None, line: int) -> tuple[int, ...] | None:
        previous, self._scores = self._scores, None
        if scores is not None:
            if None in scores and previous is None:
                raise make_cell_error(Message("importers.score_sheet:missing_score"), line)
            self._scores = tuple(
                (previous or ())[seat] if score is None else score for seat, score in enumerate(scores)
            )
        return self._scores

    def _add_hand(self, hand: HandRow) -> None:
        is_unnoted = hand.scores is None and hand.line in self._continued_lines
        scores = None if is_unnoted else self._fill_scores(hand.scores, hand.line)
        if not hand.is_further_winner:
            deal = self._build_deal(hand)
            deal.scores = scores if self._has_scores_before else self._start_scores
            self._start_scores, self._end, self._unpaid_seats, self._hand_deposits = None, None, [], []
            self.events.append(deal)
            if hand.round is not None and hand.dealer is not None:
                subject = Message("importers.score_sheet:subject.dealer")
                expected_name = self.names[(hand.round.number - 1) % len(self.names)]
                self.events.append(Restated(Family.FLOW, subject, expected_name, self.names[hand.dealer]))
            self._deposit_index = len(self.events)
        for seat in hand.riichi_seats:
            if not hand.is_further_winner or seat not in self._hand_deposits:
                self._hand_deposits.append(seat)
                self.events.insert(self._deposit_index, Deposit(seat))
                self._deposit_index += 1
                self._unpaid_seats.append(seat)
        self.events += hand.events
        payment = Payment(self._compute_deltas(hand), after=None if self._has_scores_before else scores)
        if payment != Payment():
            self.events.append(payment)

    def _build_deal(self, hand: HandRow) -> Deal:
        if hand.round is not None and hand.round.number > len(self.names):
            raise make_cell_error(Message("importers.score_sheet:fourth_round"), hand.line)
        deal = make_sheet_deal(hand.round.wind, hand.round.number) if hand.round else make_sheet_deal()
        deal.honba, deal.sticks, deal.row = hand.honba, hand.sticks, hand.line
        return deal

    def _compute_deltas(self, hand: HandRow) -> tuple[int, ...] | None:
        """`Payment.deltas` leaves out the sticks that are paid."""
        if hand.changes is None:
            return None
        deltas = [change or 0 for change in hand.changes]
        if self._has_net_changes and hand.outcome is not Outcome.CHOMBO:
            for seat in self._unpaid_seats:
                deltas[seat] += RIICHI_STICK_POINTS
        self._unpaid_seats = []
        return tuple(deltas)

    def _add_sums(self, logged_sums: SeatPoints, line: int) -> None:
        """Restate the sum of each player's changes, unless the row may also include an uma, a penalty or sticks."""
        rows = [hand.changes for hand in self.hands if hand.changes]
        sums = [sum(filter(None, column)) for column in zip(*rows, strict=True)]
        wrong_seats = [seat for seat, total in enumerate(sums) if total != (logged_sums[seat] or 0)]
        may_differ = (
            2 * len(wrong_seats) > len(sums)
            or not self._has_net_changes
            or any(hand.changes is None and hand.line not in self._continued_lines for hand in self.hands)
            or any(isinstance(event, Adjustment | Chombo) for event in self.events)
            or all(0 < (logged_sums[seat] or 0) - sums[seat] <= -sum(sums) for seat in wrong_seats)
        )
        if line < self.hands[-1].line or (wrong_seats and may_differ):
            self.unread_lines.append(line)
            return
        subject = Message("importers.score_sheet:subject.sums", row=line)
        first, second = (" ".join(f"{value or 0:+}" for value in values) for values in (sums, logged_sums))
        index = len(self.events) - isinstance(self.events[-1], GameEnd)
        self.events.insert(index, Restated(Family.FLOW, subject, first, second))

    def _add_labelled_row(self, row: LabelledRow) -> None:
        if row.label is RowLabel.ADJUSTMENT:
            if row.values is not None:
                self.events.append(Adjustment(tuple(value or 0 for value in row.values)))
                self._scores = None
            return
        if row.label is RowLabel.START:
            if not self.events:
                self._start_scores = self._fill_scores(row.values, row.line) if row.values else None
            elif row.values:
                self.unread_lines.append(row.line)
            return
        if row.sums is not None:
            self._add_sums(row.sums, row.line)
        is_marker = row.label is RowLabel.TIME and row.values is None
        if row.values is None and not is_marker and row.label is not RowLabel.END:
            return
        if row.values is not None and None in row.values:
            raise make_cell_error(Message("importers.score_sheet:missing_score"), row.line)
        values = None if row.values is None else tuple(value or 0 for value in row.values)
        if row.line < self.hands[-1].line and row.label is RowLabel.TIME:
            # Play goes on after time is called, usually for the current hand and one more.
            self._is_time_called = True
            self.unread_lines += [row.line] if values else []
            return
        if self._end is None:
            self._end = GameEnd(GameEndReason.CLOCK if self._is_time_called else GameEndReason.PLAYED_OUT, row=row.line)
            self.events.append(self._end)
        if row.label is RowLabel.TIME:
            self._end.reason = GameEndReason.CLOCK
        name = {RowLabel.RESULTS: "results", RowLabel.PLACES: "places"}.get(row.label, "scores")
        if getattr(self._end, name) is None:
            setattr(self._end, name, values)
        elif values not in (None, getattr(self._end, name)):
            self.unread_lines.append(row.line)


def _find_start_points(body: SheetBody) -> int | None:
    rows = [hand.scores for hand in body.list_hands()]
    for item in body.items:
        if isinstance(item, LabelledRow) and item.label in (RowLabel.START, RowLabel.END, RowLabel.TIME):
            if item.label is RowLabel.START and item.values:
                start_points = Counter(item.values).most_common(1)[0][0] or 0
                return estimate_start_points([[start_points]] * 2)
            rows.append(item.values)
    return estimate_start_points([[score or 0 for score in row] for row in rows if row and None not in row])


def _has_net_changes(hands: list[HandRow]) -> bool:
    """Whether most rows of changes include the riichi sticks that are paid. Some scorers note those separately."""
    votes = 0
    for previous, hand in zip([None, *hands], hands, strict=False):
        if hand.changes is not None and hand.riichi_seats and hand.outcome is not Outcome.CHOMBO:
            total, deposits = sum(filter(None, hand.changes)), RIICHI_STICK_POINTS * len(hand.riichi_seats)
            if hand.win is None:
                votes += (total == -deposits) - (total == 0)
            elif previous is None or previous.win is not None:  # so no sticks were carried in
                votes += (total == 0) - (total == deposits)
    return votes >= 0


def _mark_omitted_dora(hands: list[HandRow]) -> None:
    """If no hand lists any dora, the scorer may leave them out, and each list of yaku is then incomplete."""
    wins = [win for hand in hands if (win := hand.win) and win.yaku]
    if not any(is_dora(name) for win in wins for name, _ in win.yaku or ()):
        for win in wins:
            win.yaku = (*(win.yaku or ()), (Yaku.ANY_DORA, 0))
