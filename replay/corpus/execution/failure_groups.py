"""Grouping a run's new failures by their likely cause."""

from collections import Counter
from dataclasses import dataclass

from replay.corpus.answer_comparison import find_wrong_fields
from replay.corpus.case import Case, CaseResult, CaseStatus
from replay.corpus.execution.run_result import RunResult
from replay.model.messages import Message
from replay.rulesets.options import format_toml_value


@dataclass
class FailureGroup:
    cause: Message
    failures: list[CaseResult]


def group_failures(run_result: RunResult) -> list[FailureGroup]:
    """Return the groups, largest first. Each new failure of a case that was run is in exactly one."""
    results = run_result.outcomes[: len(run_result.outcomes) - run_result.not_run_count]
    failures = [result for result in results if result.status is CaseStatus.FAILED and not result.is_known_failure]
    wrong_answers = [failure for failure in failures if failure.answer is not None]
    passes = [result for result in results if result.status is CaseStatus.PASSED]
    groups = [*_group_errors(failures), *_group_wrong_answers(wrong_answers, passes)]
    return sorted(groups, key=lambda group: -len(group.failures))


def _group_errors(failures: list[CaseResult]) -> list[FailureGroup]:
    """An error, a crash or a timeout is its own cause."""
    failures_by_reason: dict[str, list[CaseResult]] = {}
    for failure in failures:
        if failure.answer is None:
            failures_by_reason.setdefault(failure.reason.partition("\n")[0], []).append(failure)
    return [FailureGroup(Message("common:verbatim", text=text), group) for text, group in failures_by_reason.items()]


def _group_wrong_answers(failures: list[CaseResult], passes: list[CaseResult]) -> list[FailureGroup]:
    """Repeatedly take the feature with the highest Ochiai score: it is in many failures, and in few passes."""
    pass_counts = Counter(feature for result in passes for feature in _list_features(result.case))
    remaining = [(failure, _list_features(failure.case)) for failure in failures]
    groups = []
    while remaining:
        counts = Counter(feature for _, features in remaining for feature in features)
        feature = max(counts, key=lambda name: counts[name] ** 2 / (counts[name] + pass_counts[name]))
        members = [failure for failure, features in remaining if feature in features]
        remaining = [item for item in remaining if feature not in item[1]]
        fields = dict.fromkeys(name for item in members for name in find_wrong_fields(item.case, item.answer or {}))
        kind, name = feature
        cause = Message("corpus:cause", kind=kind, feature=name, fields=list(fields), count=pass_counts[feature])
        groups.append(FailureGroup(cause, members))
    return groups


def _list_features(case: Case) -> list[tuple[str, str]]:
    """Each has the kind of case, because a bug in scoring shows in every hand case but in no decision case."""
    settings = [f"{option} = {format_toml_value(case.rules.get(option))}" for option in case.depends_on]
    return [(case.kind, name) for name in (*case.topics, *settings, case.kind)]
