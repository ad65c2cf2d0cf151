"""The results of a run, and their totals."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from replay.corpus.case import Case, CaseResult, CaseStatus
from replay.utilities.enums import ValueEnum


class StopReason(ValueEnum):
    """Why a run ended before its last case."""

    NO_ANSWER = "no_answer"
    TIMEOUTS = "timeouts"
    INTERRUPTED = "interrupted"


@dataclass
class RunResult:
    outcomes: list[CaseResult]
    stop_reason: StopReason | None = None
    not_run_count: int = 0  # the last of `outcomes`. They are failed, or skipped if the run was interrupted.
    known_failure_ids: frozenset[str] = frozenset()

    @property
    def counts(self) -> Counter[CaseStatus]:
        return Counter(result.status for result in self.outcomes)

    @property
    def failures(self) -> list[CaseResult]:
        return [result for result in self.outcomes if result.status is CaseStatus.FAILED]

    @property
    def new_failures(self) -> list[CaseResult]:
        return [result for result in self.failures if not result.is_known_failure]

    @property
    def fixed_ids(self) -> list[str]:
        """The known failures that passed."""
        passed_ids = (result.case.id for result in self.outcomes if result.status is CaseStatus.PASSED)
        return [case_id for case_id in passed_ids if case_id.lower() in self.known_failure_ids]

    @property
    def skip_reasons(self) -> Counter[str]:
        results = self.outcomes[: len(self.outcomes) - self.not_run_count]
        return Counter(result.reason for result in results if result.status is CaseStatus.SKIPPED)

    @property
    def by_kind(self) -> dict[str, Counter[CaseStatus]]:
        return self._count_by_group(lambda case: [case.kind])

    @property
    def by_situation(self) -> dict[str, Counter[CaseStatus]]:
        """A case counts under each of its situations and finding codes."""
        return self._count_by_group(lambda case: case.topics)

    @property
    def unanswered(self) -> Counter[str]:
        """For each optional field, the number of cases that passed without it."""
        return Counter(
            name
            for result in self.outcomes
            if result.status is CaseStatus.PASSED
            for name in result.case.expected
            if name not in (result.answer or ())
        )

    @property
    def exit_status(self) -> int:
        """130 if the run was interrupted, 1 for a new failure, 3 if all were skipped, and otherwise 0."""
        if self.stop_reason is StopReason.INTERRUPTED:
            return 130
        if self.new_failures:
            return 1
        return 3 if self.counts[CaseStatus.SKIPPED] == len(self.outcomes) else 0

    def _count_by_group(self, list_groups: Callable[[Case], list[str]]) -> dict[str, Counter[CaseStatus]]:
        counts: dict[str, Counter[CaseStatus]] = {}
        for result in self.outcomes:
            for group in list_groups(result.case):
                counts.setdefault(group, Counter())[result.status] += 1
        return dict(sorted(counts.items()))
