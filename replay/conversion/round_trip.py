"""Reading an exported game back and auditing it, so that no export changes a verdict without reporting it."""

from dataclasses import replace
from functools import lru_cache
from typing import Final

from replay.analysis.game_audit import judge
from replay.conversion.event_equality import are_events_equal
from replay.model.document import Document
from replay.model.errors import LogError, UnsupportedLogError
from replay.model.finding_codes import Severity
from replay.model.findings import Finding
from replay.model.game import Game
from replay.model.messages import Message
from replay.model.results import GameResult, Verdict
from replay.model.rules import Rules
from replay.rulesets import resolve_rules
from replay.rulesets.options import get_option_definitions
from replay.sources.format_registry import load_importer

_DESCRIPTIVE_FIELDS: Final = ("format", "log_id", "date", "title", "profiles", "room")


def read_copy(data: bytes, format_name: str) -> Game:
    """Raises UnsupportedLogError if `data` cannot be read."""
    try:
        game = next(iter(load_importer(format_name).read(Document(data))))
    except LogError as error:
        game = error
    if isinstance(game, LogError):
        raise _make_unreadable_error(format_name, game)
    return game


def check_copy(
    game: Game, format_name: str, source_game: Game, original: GameResult, rules: Rules | None
) -> list[Message]:
    """Return the losses that an audit of the copy `game` reveals. `original` is that of `source_game` under `rules`.

    Raises UnsupportedLogError if the two audits are not equivalent.
    """
    losses = []
    try:
        if rules is None and _is_same_game(game, source_game, original):
            return []
        copy = judge(game)
        if not _is_equivalent(copy, original):
            losses.append(Message("export_losses:rules"))
            copy = judge(game, rules or original.rules)
    except LogError as error:
        raise _make_unreadable_error(format_name, error) from None
    if not _is_equivalent(copy, original):
        if errors := _list_errors(copy):
            raise UnsupportedLogError(
                Message("export:copy_has_error", format=format_name, finding=errors[0].description)
            )
        raise UnsupportedLogError(Message("export:copy_is_partial", format=format_name))
    losses += [Message("export_losses:finding_evidence", code=code) for code in _list_lost_codes(copy, original)]
    if original.verdict == Verdict.PARTIAL and copy.verdict == Verdict.CLEAN:
        losses.append(Message("export_losses:partial_game"))
    return losses


def _make_unreadable_error(format_name: str, error: LogError) -> UnsupportedLogError:
    return UnsupportedLogError(Message("export:unreadable_copy", format=format_name, error=error.message))


def _is_same_game(copy: Game, game: Game, result: GameResult) -> bool:
    """Whether `copy` has all that the audit `result` of `game` depends on, so that it needs no audit of its own."""
    header, evidence = game.header, copy.header.evidence
    ignored_fields = {name: getattr(header, name) for name in (*_DESCRIPTIVE_FIELDS, "evidence")}
    if replace(copy.header, **ignored_fields) != header or copy.gaps != game.gaps:
        return False
    if not are_events_equal(copy.events, game.events):
        return False
    if evidence == header.evidence:
        return True
    return result.verdict is Verdict.CLEAN and _allows_rules(resolve_rules(evidence), result.rules)


@lru_cache(maxsize=256)
def _allows_rules(open_rules: Rules, rules: Rules) -> bool:
    """Whether `rules`, which must leave nothing open, are among those that `open_rules` allow."""
    candidates = dict(open_rules.unknown)
    return not rules.unknown and all(
        getattr(rules, option) in (getattr(open_rules, option), *candidates.get(option, ()))
        for option in get_option_definitions()
    )


def _list_errors(result: GameResult) -> list[Finding]:
    return [finding for finding in result.findings if finding.severity == Severity.ERROR]


def _collect_faulty_rounds(result: GameResult) -> set[int | None]:
    return {error.round_index for error in _list_errors(result)}


def _is_equivalent(copy: GameResult, original: GameResult) -> bool:
    """In another format an error may change its code or move to the next deal. No other round may gain one."""
    if original.verdict == Verdict.CLEAN:
        return copy.verdict == Verdict.CLEAN
    faulty_rounds = _collect_faulty_rounds(original)
    return all(index in faulty_rounds or (index or 0) - 1 in faulty_rounds for index in _collect_faulty_rounds(copy))


def _list_lost_codes(copy: GameResult, original: GameResult) -> list[str]:
    """Return one code for each round and family of `original` whose error `copy` shows neither there nor next round."""
    faulty_rounds = _collect_faulty_rounds(copy)
    codes = {(error.round_index, error.family): error.code for error in _list_errors(original)}
    return sorted({code for (index, _), code in codes.items() if not faulty_rounds & {index, (index or 0) + 1}})
