"""Rules that recognise the mutants whose effect the corpus protocol cannot show. They never look at a test result."""

import ast
import re

# A case always has tiles, and has no unknown option, no wrong button press and no wrong preview.
UNREACHABLE_MODULES = {
    *("stated_win", "stated_values", "hand_outlines", "yaku_conflicts"),
    *("buttons", "wait_values", "uma"),
}
UNREACHABLE_FUNCTIONS = {
    *("check_stated_draw", "find_stated_liabilities"),  # score sheets
    *("_check_previews", "_check_unseen_counts", "check_noted_hashes"),
    *("is_mislabelled_first_deal", "list_remarks"),  # whole logs
    "_find_feeder_liabilities",  # the calculator
}
WORDING_FUNCTION = re.compile(
    r"_?(describe|format)_\w+|Message|add_note|add_situation|_?tag_\w+|skip_check|_count_value_claims"
)
STATISTICS = re.compile(r"(check_counts\[\w+.*\]|comparison_count) \+=")


def categorize_mutant(path, calls, line, function_name, span, original, replacement):
    """Return "unreachable", "wording" (only a finding's text, evidence or statistics can change) or "behaviour"."""
    if path.stem in UNREACHABLE_MODULES or function_name in UNREACHABLE_FUNCTIONS:
        return "unreachable"
    if path.stem == "descriptions" or WORDING_FUNCTION.fullmatch(function_name) or STATISTICS.search(line):
        return "wording"
    for call in (call for call in calls if contains_span(call, span)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if WORDING_FUNCTION.fullmatch(name):
            return "wording"
        if name == "Violation" and not changes_first_argument(call, span, original, replacement):
            return "wording"
    return "behaviour"


def contains_span(node, span):
    return (node.lineno, node.col_offset) <= span[:2] and span[2:] <= (node.end_lineno, node.end_col_offset)


def changes_first_argument(call, span, original, replacement):
    """The first argument of a Violation is its code."""
    if (call.lineno, call.col_offset) != span[:2]:
        return contains_span(call.args[0], span)
    old, new = (ast.parse(text.strip(), mode="eval").body.args[:1] for text in (original, replacement))
    return list(map(ast.dump, old)) != list(map(ast.dump, new))
