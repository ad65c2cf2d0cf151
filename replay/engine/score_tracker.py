"""Tracks the running scores, or chips, so that one wrong number in a log causes one finding."""

from typing import Final

from replay.engine.table import Table
from replay.model.errors import UnreadableLogError
from replay.model.events import Payment
from replay.model.finding_codes import FindingCode
from replay.model.findings import Violation
from replay.model.messages import Message
from replay.model.winds import SeatIndex
from replay.scoring.deltas import apply_deltas, format_seat_value, subtract_deltas

_MAX_ALTERNATIVES: Final = 16  # enough for every combination of four tenpai declarations


class ScoreTracker:
    """After a mismatch, `values` follows the log.

    The log may carry its error forward, or be wrong in only that one number. `alternatives` therefore holds the other
    plausible values until the next deal confirms one version. `expected_scores` holds the values that the rules give
    until the game ends, because a move that those allow is not a new error.
    """

    def __init__(self, values: list[int]) -> None:
        self.values = values  # modified in place, because the table shares the list
        self.alternatives: list[list[int]] = []
        self.expected_scores: list[int] | None = None  # None before the first mismatch
        self.is_known = True

    def copy_state(self, other: ScoreTracker) -> None:
        self.values[:] = other.values
        self.alternatives = [list(version) for version in other.alternatives]
        self.expected_scores = None if other.expected_scores is None else list(other.expected_scores)
        self.is_known = other.is_known

    def has_same_versions(self, other: ScoreTracker) -> bool:
        """Compare everything except `expected_scores`."""
        return (
            self.values == other.values and self.is_known == other.is_known and self.alternatives == other.alternatives
        )

    def reconcile_values(self, logged_values: tuple[int, ...]) -> list[int] | None:
        """Adopt `logged_values`. Return the previous values if the difference is a new error, and otherwise None."""
        logged = validate_seat_values(logged_values, len(self.values))
        if logged == self.values:
            self.is_known = True
            return None
        expected = list(self.values)
        is_new_error = self.is_known and logged not in self.alternatives
        if self.is_known:
            self.add_alternative(expected)
        else:
            self.expected_scores = None
        if is_new_error and self.expected_scores is None:
            self.expected_scores = list(expected)
        self.values[:] = logged
        self.is_known = True
        return expected if is_new_error else None

    def list_payment_versions(self, payment: Payment) -> list[list[int]]:
        """Return the deltas that `payment` states, or else those that lead from each version to its scores."""
        if payment.deltas is not None:
            return [validate_seat_values(payment.deltas, len(self.values))]
        if payment.after is None or not self.is_known:
            return []
        after = validate_seat_values(payment.after, len(self.values))
        return [list(subtract_deltas(after, version)) for version in [self.values, *self.alternatives]]

    def add_deltas(self, deltas: list[int]) -> None:
        apply_deltas(self.values, deltas)
        for alternative in self.alternatives:
            apply_deltas(alternative, deltas)
        if self.expected_scores is not None:
            apply_deltas(self.expected_scores, deltas)

    def add_to_seat(self, seat: SeatIndex, points: int) -> None:
        deltas = [0] * len(self.values)
        deltas[seat] = points
        self.add_deltas(deltas)

    def add_disputed_deltas(self, logged_deltas: list[int], expected_deltas: list[int]) -> None:
        """Apply `logged_deltas`, and keep the results of `expected_deltas` as alternatives."""
        versions = [list(version) for version in [*self.alternatives, self.values]]
        expected_scores = list(self.expected_scores or self.values)
        self.add_deltas(logged_deltas)
        apply_deltas(expected_scores, expected_deltas)
        self.expected_scores = expected_scores
        for version in versions:
            apply_deltas(version, expected_deltas)
            self.add_alternative(version)

    def add_alternative(self, values: list[int]) -> None:
        if len(self.alternatives) < _MAX_ALTERNATIVES and values not in self.alternatives:
            self.alternatives.append(values)


def validate_seat_values(values: tuple[int, ...], player_count: int) -> list[int]:
    """Return `values` as a list. Raises UnreadableLogError unless there is one for each player."""
    if len(values) != player_count:
        raise UnreadableLogError(Message("round_end:score_count", count=len(values), player_count=player_count))
    return list(values)


def make_seat_values_violation(
    code: FindingCode, table: Table, logged: list[int], expected: list[int], signed: bool = False
) -> Violation:
    logged_texts = [format_seat_value(value, signed) for value in logged]
    expected_texts = [format_seat_value(value, signed) for value in expected]
    return make_seat_texts_violation(code, table, logged_texts, expected_texts)


def make_seat_texts_violation(code: FindingCode, table: Table, logged: list[str], expected: list[str]) -> Violation:
    """`logged` and `expected` hold a formatted number for each seat. The sentence lists the seats that differ."""
    differences = [
        Message(
            "round_end:seat_difference", player=table.describe_seat(seat), logged=logged[seat], expected=expected[seat]
        )
        for seat in range(table.player_count)
        if logged[seat] != expected[seat]
    ]
    return Violation(code, " ".join(logged), " ".join(expected), differences=differences)
