"""Reports a platform's wrong claims. It repeats them at every move, so a code counts once for a seat and round."""

from replay.engine.finding_collector import FindingCollector
from replay.engine.suppression import DependentCheck
from replay.model.finding_codes import FindingCode
from replay.model.findings import Violation
from replay.model.winds import SeatIndex


class ClaimReporter:
    def __init__(self, collector: FindingCollector) -> None:
        self.collector = collector
        self._reported: list[tuple[FindingCode, SeatIndex]] = []

    def has_reported(self, code: FindingCode, seat_index: SeatIndex) -> bool:
        return (code, seat_index) in self._reported

    def report_once(self, violation: Violation, seat_index: SeatIndex) -> None:
        if self.has_reported(violation.code, seat_index):
            return
        self._reported.append((violation.code, seat_index))
        if not self.collector.is_suppressed(DependentCheck.PLATFORM_CLAIM):
            self.collector.report_violation(violation, seat_index)
