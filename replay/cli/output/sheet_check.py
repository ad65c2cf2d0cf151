"""The comparison of a results sheet with the logs, as lines of text."""

from replay.cli.output.tables import format_table
from replay.tournament.spreadsheet.descriptions import describe_check
from replay.tournament.spreadsheet.records import SheetCheck


def format_sheet_check(check: SheetCheck) -> list[str]:
    lines = []
    for title, summary, header, rows, remarks in map(describe_check, check.tables or [check]):
        table = format_table([header, *rows], "<<<>>><<"[: len(header)]) if rows else []
        lines += ["", title, *(f"  {line}" for line in (summary, *table, *remarks))]
    return lines
