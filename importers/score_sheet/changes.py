"""Scores that run from 0, which look like each hand's changes because both total about 0."""

from itertools import pairwise
from typing import Final

from importers.score_sheet.errors import make_cell_error
from importers.score_sheet.hand_rows import HandRow
from importers.score_sheet.score_columns import SeatPoints
from replay.model.events import Outcome
from replay.model.messages import Message
from replay.model.rules import RIICHI_STICK_POINTS

_MAX_DRAW_CHANGE: Final = 4000  # a noten payment and a riichi stick


def convert_running_changes(hands: list[HandRow]) -> None:
    """If the differences between rows fit the hands better than the rows, store them in `changes`."""
    noted_hands = [hand for hand in hands if hand.changes]
    differences: list[SeatPoints] = []
    totals: list[int] = []
    for hand in noted_hands:
        values = hand.changes or ()
        previous_totals = totals or [0] * len(values)
        totals = [total if value is None else value for value, total in zip(values, previous_totals, strict=True)]
        differences.append(tuple(total - previous for total, previous in zip(totals, previous_totals, strict=True)))
    fit_count = sum(_count_fitting_seats(hand, hand.changes or ()) for hand in noted_hands)
    if sum(map(_count_fitting_seats, noted_hands, differences, strict=True)) <= fit_count:
        return
    for hand, following in pairwise(hands):
        if hand.changes is None and hand.line < noted_hands[-1].line and not following.is_further_winner:
            raise make_cell_error(Message("importers.score_sheet:missing_score"), hand.line)
    for hand, changes in zip(noted_hands, differences, strict=True):
        hand.changes = changes


def _count_fitting_seats(hand: HandRow, changes: SeatPoints) -> int:
    """The winner gains, each payer loses, and any other player loses at most a riichi stick."""
    win, fit_count = hand.win, 0
    for seat, change in enumerate(change or 0 for change in changes):
        if win is None:
            fit_count += abs(change) <= _MAX_DRAW_CHANGE
        elif seat == win.seat:
            fit_count += change > 0
        elif seat == win.source or hand.outcome is Outcome.TSUMO:
            fit_count += change < 0
        else:
            fit_count += change == 0 or (change == -RIICHI_STICK_POINTS and seat in hand.riichi_seats)
    return fit_count
