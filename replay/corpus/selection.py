"""Loading the cases of a file that match the user's filters."""

from collections.abc import Iterable
from dataclasses import replace

from replay.corpus.bookkeeping import BOOKKEEPING, is_bookkeeping
from replay.corpus.case import Case
from replay.corpus.errors import CorpusError
from replay.corpus.input_codec import decode_rules, get_ruleset_name
from replay.corpus.option_dependence import CaseProbe
from replay.corpus.protocol import CaseKind
from replay.corpus.serialization import SUITE, compute_digest, read_cases
from replay.model.errors import LogError
from replay.model.messages import Message, add_suggestions
from replay.model.rules import Rules
from replay.rulesets import load_rules
from replay.rulesets.serialization import list_option_values
from replay.sources import Source
from replay.utilities.normalization import normalize_text
from replay.utilities.suggestions import suggest_names


def cases(
    path: Source | None = None,
    *,
    kinds: str | Iterable[str] = (),
    situations: str | Iterable[str] = (),
    ids: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    rules: Source | Rules | None = None,
) -> list[Case]:
    """Return the cases in `path`, or in the bundled suite. Raises `CorpusError`, including when no case matches.

    `situations` are situation tags, finding codes or their groups, such as ``kan.robbed`` or ``furiten``.
    `exclude` takes the same names, and both also take ``bookkeeping``. With `rules`, the cases are those that hold
    under that ruleset, and each has its options.
    """
    all_cases = read_cases(SUITE if path is None else path)
    valid_topics = {BOOKKEEPING, *(name for case in all_cases for name in _collect_topic_names(case))}
    excluded_topics = _parse_filter(exclude, valid_topics, "corpus:unknown_situation")
    selected_kinds = _parse_filter(kinds, CaseKind, "corpus:unknown_kind")
    selected_topics = _parse_filter(situations, valid_topics, "corpus:unknown_situation")
    selected_ids = _parse_filter(ids, {normalize_text(case.id) for case in all_cases}, "corpus:unknown_id")
    selected_cases = [
        case
        for case in all_cases
        if (not selected_kinds or case.kind in selected_kinds)
        and (not selected_topics or selected_topics & _collect_topic_names(case))
        and (not selected_ids or normalize_text(case.id) in selected_ids)
        and not (excluded_topics and excluded_topics & _collect_topic_names(case))
    ]
    if rules is not None:
        selected_cases = _transfer_cases(selected_cases, load_rules(rules))
    if not selected_cases:
        filters = {"kinds": selected_kinds, "situations": selected_topics, "ids": selected_ids}
        filters |= {"exclude": excluded_topics, "rules": set() if rules is None else {load_rules(rules).name}}
        arguments = [f"{name}={','.join(sorted(values))}" for name, values in filters.items() if values]
        raise CorpusError(Message("corpus:no_matching_case", filters=arguments))
    return selected_cases


def _transfer_cases(cases: list[Case], rules: Rules) -> list[Case]:
    """Return the cases that hold under `rules`, with those rules and their own ids, and only one for each input.

    Each is answered under `rules`, because `depends_on` covers one changed option at a time and older files lack it.
    """
    ruleset, option_values = get_ruleset_name(rules), list_option_values(rules)
    case_rules = decode_rules(option_values)
    cases_by_input: dict[str, Case] = {}
    for case in cases:
        digest = compute_digest(case.kind, case.input)
        if digest not in cases_by_input and (case.rules == option_values or _is_valid_under(case, case_rules)):
            cases_by_input[digest] = replace(case, ruleset=ruleset, rules=option_values)
    return list(cases_by_input.values())


def _is_valid_under(case: Case, rules: Rules) -> bool:
    try:
        return CaseProbe(case).is_valid_under(rules)
    except LogError, LookupError, TypeError, ValueError, AttributeError, AssertionError:  # a hand-written case
        raise CorpusError(Message("corpus:invalid_input", case_id=case.id)) from None


def _collect_topic_names(case: Case) -> set[str]:
    """Return each topic and its group."""
    names = {name for topic in case.topics for name in (topic, topic.partition(".")[0])}
    return names | {BOOKKEEPING} if is_bookkeeping(case.kind, case.input, case.codes) else names


def _parse_filter(value: str | Iterable[str], valid_names: Iterable[str], error_id: str) -> set[str]:
    """Each string in `value` may hold several names, separated by commas or spaces."""
    text = value if isinstance(value, str) else ",".join(value)
    names = set(normalize_text(text).replace(",", " ").split())
    if unknown_names := names.difference(valid_names):
        name = min(unknown_names)
        raise CorpusError(add_suggestions(Message(error_id, name=repr(name)), suggest_names(name, sorted(valid_names))))
    return names
