"""The comparison of a results sheet with the logs, as text that a terminal or a page can show."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from replay.model.messages import Message
from replay.model.winds import WIND_NAMES
from replay.text import format_term, render_message, render_text
from replay.text.standings import format_thousands
from replay.tournament.spreadsheet.records import DifferenceCause, SheetCheck, SheetContent, SheetDifference, ValueUnit

_TITLE_IDS: Final = {
    SheetContent.TOTALS: "sheets:title.totals",
    SheetContent.TEAM_TOTALS: "sheets:title.team_totals",
    SheetContent.RESULTS: "sheets:title.results",
    SheetContent.SCORES: "sheets:title.scores",
}
_CAUSE_IDS: Final = {
    DifferenceCause.SWAPPED: "sheets:cause.swapped_with_any",
    DifferenceCause.MISSED_PENALTY: "sheets:cause.missed_penalty",
    DifferenceCause.WRONG_SIGN: "sheets:cause.wrong_sign",
    DifferenceCause.WRONG_UMA: "sheets:cause.wrong_uma",
}


class CheckDescription(NamedTuple):
    title: str
    summary: str
    header: list[str]
    rows: list[list[str]]  # one for each difference
    remarks: list[str]


def describe_check(check: SheetCheck) -> CheckDescription:
    """`check` is that of one table."""
    title = render_text(_TITLE_IDS[check.figures], sheet=check.sheet, unit=check.unit)
    if check.stage_number is not None:
        title = render_text("sheets:title.stage", title=title, stage=check.stage or check.stage_number)
    header, *rows = _format_differences(check)
    return CheckDescription(title, _format_summary(check), header, rows, list(_format_remarks(check)))


def _format_summary(check: SheetCheck) -> str:
    agreed_count = check.agreed_count
    if not check.agrees:
        agreed = Message("sheets:value_count", count=agreed_count)
        return render_text("sheets:differs", count=len(check.differences) + len(check.team_differences), agreed=agreed)
    has_unread_lines = any(column.unread_lines for column in check.compared_columns)
    is_partial = check.uncompared_columns or check.uncompared_worksheets or has_unread_lines
    return render_text("sheets:agrees_in_part" if is_partial else "sheets:agrees", count=agreed_count)


def _format_differences(check: SheetCheck) -> list[list[str]]:
    """Return the header and the rows, without the last two columns where they are empty."""
    header = [
        render_text("sheets:column.cell"),
        render_text("sheets:column.player"),
        render_text("sheets:column.column"),
        render_text("sheets:column.published"),
        render_text("sheets:column.expected"),
        render_text("sheets:column.offset"),
        render_text("sheets:column.game"),
        render_text("sheets:column.cause"),
    ]
    rows = [_format_difference(difference, check.main_column) for difference in check.differences]
    indexes = [index for index in range(len(header)) if index < len(header) - 2 or any(row[index] for row in rows)]
    return [[row[index] for index in indexes] for row in (header, *rows)]


def _format_difference(difference: SheetDifference, main_column: str) -> list[str]:
    player, game, source, _, published, expected, column, unit = difference[:8]
    offset = None if published is None or expected is None or unit is ValueUnit.SEAT else round(published - expected, 3)
    is_absent_cell = column is None and game is None and source is not None
    return [
        difference.cell or "",
        player,
        "" if is_absent_cell else column or main_column,
        render_text("sheets:not_published") if published is None else _format_value(published, unit),
        render_text("sheets:not_counted") if expected is None else _format_value(expected, unit),
        "" if offset is None else _format_value(offset, unit),
        " = ".join(filter(None, (game, source))),
        _format_cause(difference),
    ]


def _format_cause(difference: SheetDifference) -> str:
    """Return an empty string if no single cause fits."""
    if difference.cause is None:
        return ""
    if difference.cause_cell:
        message = Message("sheets:cause.swapped", cell=difference.cause_cell)
    elif difference.cause_uma:
        message = Message(
            "sheets:cause.named_uma", uma="/".join(f"{points / 1000:+g}" for points in difference.cause_uma)
        )
    else:
        message = Message(_CAUSE_IDS[difference.cause])
    if difference.cause_source:
        message = Message("sheets:cause.in_game", cause=message, source=difference.cause_source)
    return render_message(message)


def _format_value(value: float, unit: ValueUnit) -> str:
    if unit is ValueUnit.SEAT and value in range(1, len(WIND_NAMES) + 1):
        return format_term("wind", int(value) - 1)
    return format_thousands(value) if unit is ValueUnit.RESULT else str(value)


def _format_remarks(check: SheetCheck) -> Iterator[str]:
    for player, cell, published, expected in check.team_differences:
        yield render_text("sheets:wrong_team", cell=cell, player=player, published=published, expected=expected)
    for name, line, suggestion in check.unmatched:
        yield render_text(
            "sheets:unmatched_with_suggestion" if suggestion else "sheets:unmatched",
            line_number=line,
            name=name,
            suggestion=suggestion,
        )
    headings = list(filter(None, [check.main_column, *(column.heading for column in check.compared_columns)]))
    yield render_text("sheets:compared_columns", headings=headings)
    if check.uncompared_columns:
        yield render_text("sheets:uncompared_columns", headings=check.uncompared_columns)
    for column in check.compared_columns:
        if column.unread_lines:
            yield render_text("sheets:uncompared_lines", heading=column.heading, line_numbers=column.unread_lines)
    if check.skipped_lines:
        yield render_text("sheets:skipped_lines", line_numbers=check.skipped_lines)
    if check.uncompared_worksheets:
        yield render_text("sheets:uncompared_worksheets", names=check.uncompared_worksheets)
