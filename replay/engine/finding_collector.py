"""Collects one game's findings, and counts the checks that ran and those that were skipped."""

from typing import Final

from replay.engine.suppression import SUPPRESSING_CODES, DependentCheck
from replay.engine.table import Phase, Table
from replay.model.check_coverage import SkippedCheck, SkipReason
from replay.model.finding_codes import Family, FindingCode, Severity
from replay.model.findings import FAMILIES, FamilyIndex, Finding, Violation
from replay.model.messages import Message
from replay.model.winds import NO_SEAT, SeatIndex

_FAMILIES_WITHOUT_TURN: Final = (Family.INPUT, Family.SETTLEMENT, Family.FLOW)


class FindingCollector:
    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.check_counts = [0] * len(FAMILIES)
        self.table: Table | None = None  # None before the first round and after the last
        self.round_index = -1
        self.event_index = -1
        self.round_errors: list[Finding] = []
        self.has_tiles = True
        self.row: int | None = None  # of the score sheet's current hand, or of its final scores
        self.is_at_final_row = False
        self._skipped: list[tuple[FamilyIndex, SkipReason]] = []

    def start_round(self, table: Table) -> None:
        self.table = table
        self.round_index += 1
        self.round_errors = []

    def record_check(self, family: FamilyIndex, violation: Violation | None, seat: SeatIndex = NO_SEAT) -> bool:
        """Count a check, and report `violation` unless it is None. Return whether the check passed."""
        self.check_counts[family] += 1
        if violation is not None:
            self.report_violation(violation, seat)
        return violation is None

    def report_violation(self, violation: Violation, seat: SeatIndex = NO_SEAT) -> None:
        """Add a finding at the current round and event."""
        table = self.table
        player = None if table is None or seat == NO_SEAT else table.describe_seat(seat)
        finding = Finding(
            violation.code,
            violation.code.severity,
            violation.build_sentence(player),
            event_index=self.event_index if self.event_index >= 0 else None,
            seat=None if seat == NO_SEAT else seat,
            logged_value=violation.logged,
            expected_value=violation.expected,
            evidence=violation.evidence,
        )
        if table is not None:
            self._add_location(finding, table)
        self.findings.append(finding)
        if finding.severity is Severity.ERROR:
            self.round_errors.append(finding)

    def skip_check(self, family: FamilyIndex, reason: SkipReason) -> None:
        if (family, reason) not in self._skipped:
            self._skipped.append((family, reason))

    def list_skipped_checks(self) -> list[SkippedCheck]:
        return [SkippedCheck(FAMILIES[family], reason) for family, reason in self._skipped]

    def is_suppressed(self, check: DependentCheck) -> bool:
        """Whether this round has an error that would explain a failure of `check`."""
        for finding in self.round_errors:
            if finding.code in SUPPRESSING_CODES[check]:
                return True
        return False

    def has_round_error(self, code: FindingCode) -> bool:
        for finding in self.round_errors:
            if finding.code is code:
                return True
        return False

    def _add_location(self, finding: Finding, table: Table) -> None:
        finding.round_index = self.round_index
        round_name, sentence = table.position.describe_round(), finding.description
        if not self.has_tiles:
            finding.row = self.row
            message_id = "findings:at_row" if self.is_at_final_row else "findings:in_row"
            finding.description = Message(
                "findings:in_hand" if self.row is None else message_id,
                round=round_name,
                hand_number=self.round_index + 1,
                row=self.row,
                sentence=sentence,
            )
        elif table.phase is Phase.DEALT or finding.family in _FAMILIES_WITHOUT_TURN:
            finding.description = Message("findings:in_round", round=round_name, sentence=sentence)
        else:
            finding.turn = table.get_turn_number()
            if finding.seat is None or finding.seat == table.current_seat.index:
                finding.description = Message(
                    "findings:at_turn", round=round_name, turn=finding.turn, sentence=sentence
                )
            else:
                finding.description = Message(
                    "findings:at_other_turn",
                    wind=table.current_seat.wind,
                    round=round_name,
                    turn=finding.turn,
                    sentence=sentence,
                )
