"""The web app's standings, and its comparison of a results sheet."""

from typing import Final

from replay.text.templates import Catalog, Plural, Term, TermTable, Text

TERMS: Final[dict[str, TermTable]] = {
    "format": {
        "xlsx": Text("Excel workbook"),
        "csv": Text("CSV file"),
        "html": Text("Offline page"),
    },
    "encoding": {
        "cp932": Text("Japanese (Shift JIS)"),
        "gb18030": Text("Chinese (GBK)"),
        "cp1252": Text("Western European"),
    },
}

CATALOG: Final[Catalog] = {
    "download": Term("button", "Download"),
    "chart": Term("tab", "Chart"),
    "waiting": Term("tab", "Waiting"),
    "compare": Term("tab", "Compare"),
    "overall": Term("tab", "Overall"),
    "updating": Text("The standings are being updated."),
    "provisional": Plural(
        "Provisional: {count:,} game waits for a ruling.", "Provisional: {count:,} games wait for a ruling."
    ),
    "no_games": Text("The standings appear when the event has a game."),
    "unknown_name": Text("The standings have no player or team of that name."),
    # Games that wait for a ruling
    "view_game": Text("Open the game"),
    "reason": Text("Reason (optional)"),
    "count": Text("Count as played"),
    "void": Term("button", "Void"),
    "enter_scores": Text("Count with other scores"),
    "none_waiting": Text("No game waits for a ruling."),
    # A results sheet
    "compare_title": Text("Compare a results sheet"),
    "compare_help": Text("See where a published sheet differs from these standings. The sheet is not kept."),
    "sheet_file": Text("Sheet (xlsx or CSV)"),
    "encoding": Text("Encoding of a CSV file"),
    "worksheet": Term("field", "Worksheet"),
    "no_file": Text("Choose a file."),
    "first_differences": Plural("The first {count} difference is shown.", "The first {count} differences are shown."),
    "with_encoding_hint": Text("{message} Choose its encoding below, and upload it again."),
    "several_worksheets": Text("Several worksheets list players: {names}. Name one below, and upload it again."),
}
