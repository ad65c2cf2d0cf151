"""The text that says what was checked, what was inferred from the log, and what was not checked."""

from collections.abc import Iterable, Sequence
from typing import Final

from replay.model.check_coverage import InferredOption, Remark, SkippedCheck, SkipReason, WallHashMatch
from replay.model.messages import Message
from replay.text.option_names import describe_option_value
from replay.text.templates import Catalog, Plural, Term, TermTable, Text
from replay.text.translation import render_message, render_text

TERMS: Final[dict[str, TermTable]] = {
    "reason": {
        SkipReason.NO_SEED: Text("no seed"),
        SkipReason.UNUSABLE_SEED: Text("no usable seed"),
        SkipReason.WRONG_SEED: Text("the seed does not give these walls"),
        SkipReason.DICE_NOT_DERIVABLE: Text("the dice of this seed form with three players"),
        SkipReason.WALL_WITHOUT_HANDS: Text("the committed wall leaves out the starting hands"),
        SkipReason.WALL_WITHOUT_HASH: Text("the wall has no hash"),
        SkipReason.ROUND_ABORTED: Text("the replay of a round stopped at its fault"),
        SkipReason.INDICATORS_OMITTED: Text("the log leaves out kan indicators"),
        SkipReason.INDICATOR_TIMING_UNKNOWN: Text("the log does not record when an indicator was turned"),
        SkipReason.INDICATOR_HIDDEN: Text("the log hides an indicator that counts for a win"),
        SkipReason.NO_YAKU_LOGGED: Text("the log names no yaku"),
        SkipReason.CHIPS_UNKNOWN: Text("the number of chips for a yakuman, or for a hand of unknown value"),
        SkipReason.HAND_VALUE_UNKNOWN: Text("a hand's value could not be computed"),
        SkipReason.NO_PAYMENTS_LOGGED: Text("the log gives no payments, only the scores that follow"),
        SkipReason.NO_TENPAI_LOGGED: Text("the log does not say who declared tenpai"),
        SkipReason.PARTIAL_GAME: Text("not a whole game"),
        SkipReason.TRANSITION_UNKNOWN: Text("what follows a round that is faulty or not fully logged"),
        SkipReason.FINAL_SCORES_UNKNOWN: Text("the final scores are not known"),
        SkipReason.NO_RESULTS_LOGGED: Text("the log gives no final results"),
        SkipReason.NO_TILES: Text("not possible without tiles"),
    },
    "remark": {
        Remark.HASH_FROM_LOG: Text(
            "A hash stored beside its wall proves only that the file agrees with itself. "
            "To prove that the wall was fixed before play, audit with --wall-hash and the hash noted during play."
        ),
    },
}

CATALOG: Final[Catalog] = {
    "reason": Text("{reason:skipped_checks.reason}"),
    "unstated_rules": Plural(
        "unstated rule: {options:option_names.option}", "unstated rules: {options:option_names.option}", "options"
    ),
    "remark": Text("{remark:skipped_checks.remark}"),
    "family": Text("{family:family}"),
    "partly_checked_family": Text("{family:family} (in part)"),
    "families_with_reasons": Text("{families:family} ({reasons:semicolon})"),
    "inferred_option": Text("{option:option_names.option} ({value})"),
    "inferred_qualifier": Text("inferred: {options}"),
    "unchecked_qualifier": Text("not checked: {families}"),
    "checked_label": Term("check details", "Checked"),
    "inferred_label": Term("check details", "Inferred from the log"),
    "unchecked_label": Term("check details", "Not checked"),
    "remark_label": Term("check details", "Note"),
    "wall_hash_match": Text("The noted hash {hash} matches the wall of {round}."),
}


def describe_remark(remark: Remark) -> Message:
    return Message("skipped_checks:remark", remark=remark)


def describe_inferred_option(option: str, value: object) -> Message:
    """As in ``game length (East only)``."""
    return Message("skipped_checks:inferred_option", option=option, value=describe_option_value(option, value))


def describe_wall_hash_match(match: WallHashMatch) -> Message:
    return Message("skipped_checks:wall_hash_match", hash=match.hash, round=match.round)


def format_skip_reason(check: SkippedCheck) -> str:
    """As in ``no seed`` or ``unstated rules: uma, return points``."""
    return render_message(check.describe_reason())


def format_skipped_checks(checks: Iterable[SkippedCheck]) -> tuple[tuple[str, str], ...]:
    """Return the public `unchecked` pairs: the family and reason text of each check."""
    return tuple((check.family, format_skip_reason(check)) for check in checks)


def format_unchecked(unchecked: Iterable[tuple[str, str]]) -> str:
    """As in ``flow (not a whole game; unstated rule: uma), wall (no seed)``."""
    reasons_by_family: dict[str, list[str]] = {}
    for family, reason in unchecked:
        reasons_by_family.setdefault(family, []).append(reason)
    families_by_reasons: dict[tuple[str, ...], list[str]] = {}
    for family, reasons in reasons_by_family.items():
        families_by_reasons.setdefault(tuple(reasons), []).append(family)
    return _format_list(
        Message("skipped_checks:families_with_reasons", families=families, reasons=reasons)
        for reasons, families in families_by_reasons.items()
    )


def format_inferred_option(option: str, value: object) -> str:
    return render_message(describe_inferred_option(option, value))


def format_inferred_options(inferred: Iterable[InferredOption]) -> str:
    """As in ``game length (East only), kiriage (yes)``."""
    return _format_list(describe_inferred_option(item.option, item.value) for item in inferred)


def format_verdict_qualifiers(unchecked: Iterable[tuple[str, str]], inferred: Iterable[InferredOption]) -> list[str]:
    """Return the clauses that follow a verdict. An inferred value with `is_default` is left to the details."""
    qualifiers = []
    if options := format_inferred_options(item for item in inferred if not item.is_default):
        qualifiers.append(render_text("skipped_checks:inferred_qualifier", options=options))
    if families := format_unchecked(unchecked):
        qualifiers.append(render_text("skipped_checks:unchecked_qualifier", families=families))
    return qualifiers


def format_check_details(
    checked_families: Sequence[str],
    inferred: Iterable[InferredOption],
    skipped_checks: Sequence[SkippedCheck],
    remarks: Iterable[Remark],
) -> list[tuple[str, str]]:
    """Return the label and text of each line of the details. `checked_families` are those in which any check ran."""
    incomplete_families = {check.family for check in skipped_checks}
    families = _format_list(
        Message(
            "skipped_checks:partly_checked_family" if family in incomplete_families else "skipped_checks:family",
            family=family,
        )
        for family in checked_families
    )
    details = [
        (render_text("skipped_checks:checked_label"), families),
        (render_text("skipped_checks:inferred_label"), format_inferred_options(inferred)),
        (render_text("skipped_checks:unchecked_label"), format_unchecked(format_skipped_checks(skipped_checks))),
        *[(render_text("skipped_checks:remark_label"), render_message(describe_remark(remark))) for remark in remarks],
    ]
    return [(label, text) for label, text in details if text]


def format_wall_hash_match(match: WallHashMatch) -> str:
    return render_message(describe_wall_hash_match(match))


def _format_list(items: Iterable[Message]) -> str:
    return render_text("common:verbatim", text=list(items))
