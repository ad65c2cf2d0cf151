"""A test case, and the result of checking an engine's response to it."""

from dataclasses import dataclass
from typing import Final

from replay.corpus.answer_comparison import find_wrong_fields
from replay.corpus.case_data import CaseData
from replay.corpus.failure_report import format_answers, format_case_input
from replay.corpus.protocol import JsonObject
from replay.model.messages import Message
from replay.text import render_message, render_text
from replay.utilities.enums import ValueEnum

_MAX_REASON_LENGTH: Final = 2000


class Case(CaseData):
    def __repr__(self) -> str:
        return f"<Case {self.id}>"

    @property
    def __name__(self) -> str:
        """pytest uses this as the id of a parameter."""
        return self.id

    def check(self, answer: object) -> None:
        """For use in a test. Raises AssertionError with the input and both answers, or SkipTest if the engine skips."""
        __tracebackhide__ = True
        result = evaluate_response(self, answer)
        if result.status is CaseStatus.SKIPPED:
            from unittest import SkipTest  # slow to import, and needed only inside a test

            raise SkipTest(result.reason)
        if result.status is CaseStatus.FAILED:
            raise AssertionError(result.format_report())


class CaseStatus(ValueEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass
class CaseResult:
    case: Case
    status: CaseStatus
    cause: Message | None = None  # why the case failed or was skipped
    answer: JsonObject | None = None  # the response's fields that the case expects, or None if there was no answer
    seconds: float = 0.0
    is_known_failure: bool = False  # the case failed, and the user has accepted that

    @property
    def reason(self) -> str:
        """The text of `cause`."""
        return "" if self.cause is None else render_message(self.cause)

    def format_report(self) -> str:
        """Return the hand or the table, and the expected answer beside the actual one."""
        heading = render_text(
            "corpus:result.heading" if self.cause is None else "corpus:result.heading_with_cause",
            case_id=self.case.id,
            status=self.status,
            cause=self.cause,
        )
        return "\n".join([heading, *format_case_input(self.case), *format_answers(self.case, self.answer)])


def evaluate_response(case: Case, response: object) -> CaseResult:
    if not isinstance(response, dict):
        return CaseResult(case, CaseStatus.FAILED, Message("corpus:result.not_object", type=type(response).__name__))
    if error := response.get("error"):
        cause = Message("corpus:result.engine_error", error=str(error)[:_MAX_REASON_LENGTH])
        return CaseResult(case, CaseStatus.FAILED, cause)
    if response.get("skip") is True:
        return CaseResult(case, CaseStatus.SKIPPED, Message("corpus:result.no_skip_reason"))
    if skip_reason := response.get("skip"):
        cause = Message("common:verbatim", text=str(skip_reason)[:_MAX_REASON_LENGTH])
        return CaseResult(case, CaseStatus.SKIPPED, cause)
    answer = {name: value for name, value in response.items() if name in case.expected or name == "why"}
    if wrong_fields := find_wrong_fields(case, answer):
        return CaseResult(case, CaseStatus.FAILED, Message("corpus:result.wrong_fields", fields=wrong_fields), answer)
    return CaseResult(case, CaseStatus.PASSED, answer=answer)
