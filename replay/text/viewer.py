"""``view``: the command, and the text of the page that Python renders. `viewer_script` has the rest."""

from typing import Final

from replay.text.templates import Catalog, Plural, Term, TermTable, Text

TERMS: Final[dict[str, TermTable]] = {
    "wind_initial": {
        0: Term("one character for East", "E"),
        1: Term("one character for South", "S"),
        2: Term("one character for West", "W"),
        3: Term("one character for North", "N"),
    },
}

CATALOG: Final[Catalog] = {
    "help.command": Text(
        "Write a game as one web page that works offline. It opens at the location given, or on the first finding."
    ),
    "help.output": Text("A file, a directory, or - for standard output. The default is LOG's name."),
    "written": Text("Wrote {path}. Open it in a browser."),
    "invalid_back_url": Text("back_url must be a relative, http or https URL, not {url}."),
    "language_switch": Term("label", "Language"),
    "back": Text("All games"),
    "round_label": Term("a round's short name, as in E1", "{wind:viewer.wind_initial}{number}"),
    "wall": Term("heading", "Wall"),
    "address": Text("Address of this step. Enter another to go to it."),
    "untitled": Text("A game of riichi mahjong"),
    "rules_name": Text("{rules} rules"),
    "no_script": Text("This preview shows only the summary. Open the file in a browser to step through the game."),
    "table": Text("The table"),
    "controls": Text("Step through the game"),
    "slider": Term("a position in the game", "Step"),
    "previous_round": Text("Previous round"),
    "previous_step": Text("Previous step"),
    "next_step": Text("Next step"),
    "next_round": Text("Next round"),
    "round_start": Text("Deal of this round"),
    "round_end": Text("Result of this round"),
    "round_end.button": Term("button", "Result"),
    "next_finding": Text("Next finding"),
    "next_finding.button": Term("button", "Finding"),
    "next_missed_win": Text("Next refused or passed win"),
    "rotate": Text("Rotate the table"),
    "print": Text("Print a ruling sheet"),
    "with_shortcut": Text("{label} ({keys})"),
    "scores": Term("heading", "Scores"),
    "hands": Term("the rows of a score sheet", "Hands"),
    "numbered_hand": Text("Hand {number} ({round})"),
    "rounds": Term("heading", "Rounds"),
    "file": Term("heading", "File"),
    "no_file": Text("not read from a file"),
    "rules": Term("heading", "Rules"),
    "auditor": Text("Audited by"),
    "tiles_left": Plural("{count} left", "{count} left"),
    "more_findings": Plural("The page lists {count} more finding.", "The page lists {count} more findings."),
}
