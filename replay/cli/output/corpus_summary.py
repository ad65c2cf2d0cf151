"""What ``corpus build`` and ``corpus run`` print."""

import textwrap
from collections import Counter
from itertools import zip_longest
from typing import Final

from replay.cli.output.tables import format_table
from replay.corpus import BuildSummary, CaseStatus, RunResult
from replay.corpus.execution.failure_groups import group_failures
from replay.corpus.execution.runner import STOP_MESSAGES
from replay.model.messages import Message
from replay.model.results import Verdict
from replay.text import format_term, render_message, render_text

_LINE_WIDTH: Final = 100
_MAX_SKIP_REASONS: Final = 5


def describe_verdict_counts(counts: Counter[Verdict]) -> list[Message]:
    return [
        Message("corpus_command:build.verdict_count", verdict=verdict, count=count)
        for verdict, count in sorted(counts.items())
    ]


def format_build_summary(summary: BuildSummary, sample_count: int) -> list[str]:
    kinds = [
        Message("corpus_command:build.kind_count", kind=kind, count=count)
        for kind, count in sorted(summary.cases.items())
    ]
    lines = [
        render_text(
            "corpus_command:build.games", count=summary.games.total(), verdicts=describe_verdict_counts(summary.games)
        ),
        render_text(
            "corpus_command:build.rounds",
            sampled=summary.rounds,
            count=summary.rounds_read,
            coverage=Message("corpus_command:build.coverage", count=len(summary.covered)),
        ),
        render_text(
            "corpus_command:build.cases_to_stdout" if summary.path == "-" else "corpus_command:build.cases_to_file",
            count=summary.cases.total(),
            kinds=kinds,
            path=summary.path,
        ),
    ]
    if not summary.games:  # self-play
        return lines[-1:]
    paragraphs = []
    if summary.scarce:
        paragraphs.append(render_text("corpus_command:build.scarce", count=sample_count, situations=summary.scarce))
    if unusable := [situation for situation in summary.missing if summary.found[situation]]:
        paragraphs.append(render_text("corpus_command:build.unusable", situations=unusable))
    if summary.missing:
        paragraphs.append(render_text("corpus_command:build.missing", situations=summary.missing))
    return lines + [line for text in paragraphs for line in textwrap.wrap(text, _LINE_WIDTH, subsequent_indent="  ")]


def format_run_report(run_result: RunResult, max_failure_count: int) -> list[str]:
    """`max_failure_count` failures are shown in full, taken from each group in turn."""
    groups = group_failures(run_result)
    failures = [failure for row in zip_longest(*(group.failures for group in groups)) for failure in row if failure]
    lines = [
        render_text("corpus_command:run.cause_count", count=len(group.failures), cause=group.cause) for group in groups
    ]
    lines += [""] if groups else []
    for failure in failures[:max_failure_count]:
        lines += [*failure.format_report().split("\n"), ""]
    if len(failures) > max_failure_count:
        lines += [render_text("corpus_command:run.hidden_failures", count=len(failures) - max_failure_count), ""]
    lines += [*_format_count_table(render_text("corpus_command:run.kind_column"), run_result.by_kind), ""]
    for reason, count in run_result.skip_reasons.most_common(_MAX_SKIP_REASONS):
        lines.append(render_text("corpus_command:run.skip_reason", count=count, reason=reason))
    if unanswered := run_result.unanswered:
        fields = [Message("corpus_command:run.field_count", field=name, count=unanswered[name]) for name in unanswered]
        lines.append(render_text("corpus_command:run.unanswered", fields=fields))
    if known_count := len(run_result.failures) - len(run_result.new_failures):
        lines.append(render_text("corpus_command:run.known_failures", count=known_count))
    if fixed_ids := run_result.fixed_ids:
        lines.append(render_text("corpus_command:run.fixed", count=len(fixed_ids), ids=fixed_ids))
    if run_result.stop_reason:
        reason_message = STOP_MESSAGES[run_result.stop_reason]
        lines.append(render_text("corpus_command:run.stopped", count=run_result.not_run_count, reason=reason_message))
    return [*lines, render_text("corpus_command:run.totals", **_serialize_counts(run_result.counts))]


def serialize_run_result(run_result: RunResult) -> dict[str, object]:
    return {
        **_serialize_counts(run_result.counts),
        "kinds": {kind: _serialize_counts(counts) for kind, counts in run_result.by_kind.items()},
        "situations": {topic: _serialize_counts(counts) for topic, counts in run_result.by_situation.items()},
        "unanswered": run_result.unanswered,
        "stop_reason": run_result.stop_reason,
        "not_run": run_result.not_run_count,
        "skip_reasons": run_result.skip_reasons,
        "fixed": run_result.fixed_ids,
        "causes": [
            {"cause": render_message(group.cause), "ids": [failure.case.id for failure in group.failures]}
            for group in group_failures(run_result)
        ],
        "failures": [
            {
                "id": result.case.id,
                "reason": result.reason,
                "expected": result.case.expected,
                "actual": result.answer,
                "known": result.is_known_failure,
            }
            for result in run_result.failures
        ],
    }


def _serialize_counts(counts: Counter[CaseStatus]) -> dict[str, int]:
    return {status.value: counts[status] for status in CaseStatus}


def _format_count_table(title: str, counts_by_group: dict[str, Counter[CaseStatus]]) -> list[str]:
    rows = [[title, *(format_term("corpus.status", status) for status in CaseStatus), ""]]
    for group, counts in counts_by_group.items():
        marker = render_text("corpus_command:run.failure_marker") if counts[CaseStatus.FAILED] else ""
        rows.append([group, *(f"{counts[status]:,}" for status in CaseStatus), marker])
    return [line.rstrip() for line in format_table(rows, "<>>><")]
