"""The results of a run as JUnit XML."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Final

from lxml import etree

from replay.corpus.case import CaseResult, CaseStatus
from replay.corpus.execution.run_result import RunResult, StopReason
from replay.model.messages import Message
from replay.text import render_text
from replay.text.translation import ENGLISH, use_translations
from replay.utilities.escaping import escape_controls

_REPORT_HEADER: Final = re.compile(rb'<\?xml [^>]*>\s*<testsuites name="riichi-replay" ')


@use_translations(ENGLISH)
def build_junit_report(run_result: RunResult) -> bytes:
    """The report has one test suite for each kind of case. A known failure is skipped, as in other test runners."""
    run_result = replace(run_result, outcomes=list(map(_skip_known_failure, run_result.outcomes)))
    root = etree.Element("testsuites", _build_attributes("riichi-replay", run_result.counts))
    suites = {
        kind: etree.SubElement(root, "testsuite", _build_attributes(kind, counts))
        for kind, counts in run_result.by_kind.items()
    }
    for result in run_result.outcomes:
        _add_test_case(suites[result.case.kind], result)
    if run_result.stop_reason is StopReason.INTERRUPTED:
        # Without an error, a CI server would show the incomplete run as passed.
        suite = etree.SubElement(root, "testsuite", _build_attributes("run", Counter()), tests="1", errors="1")
        test_case = etree.SubElement(suite, "testcase", classname="riichi-replay.run", name=StopReason.INTERRUPTED)
        etree.SubElement(test_case, "error", message=render_text("corpus:stop.interrupted"))
        root.attrib.update({"tests": str(len(run_result.outcomes) + 1), "errors": "1"})
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)


def is_junit_report(path: Path) -> bool:
    """Whether `path` was written by `build_junit_report`."""
    with path.open("rb") as stream:
        return _REPORT_HEADER.match(stream.read(256)) is not None


def _skip_known_failure(result: CaseResult) -> CaseResult:
    if not result.is_known_failure:
        return result
    return replace(result, status=CaseStatus.SKIPPED, cause=Message("corpus:result.known_failure", cause=result.cause))


def _add_test_case(suite: etree._Element, result: CaseResult) -> None:
    test_case = etree.SubElement(
        suite,
        "testcase",
        classname=f"riichi-replay.{result.case.kind}",
        name=escape_controls(result.case.id),
        time=f"{result.seconds:.4f}",
    )
    first_line = escape_controls(result.reason.partition("\n")[0])  # Later lines are the engine's own output.
    if result.status is CaseStatus.FAILED:
        failure = etree.SubElement(test_case, "failure", message=first_line)
        failure.text = escape_controls(result.format_report(), allowed="\n\t")
    elif result.status is CaseStatus.SKIPPED:
        etree.SubElement(test_case, "skipped", message=first_line)


def _build_attributes(name: str, counts: Counter[CaseStatus]) -> dict[str, str]:
    return {
        "name": name,
        "tests": str(counts.total()),
        "failures": str(counts[CaseStatus.FAILED]),
        "errors": "0",
        "skipped": str(counts[CaseStatus.SKIPPED]),
    }
