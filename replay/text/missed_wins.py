"""The wins that were refused or passed, for `explain` and `view`."""

from typing import Final

from replay.text.templates import Catalog, Term, TermTable, Text

TERMS: Final[dict[str, TermTable]] = {
    # By the value of `MissedWinStatus`.
    "status": {
        "refused": Term("a missed win", "refused"),
        "passed": Term("a missed win", "passed"),
        "outranked": Term("a missed win", "head bump"),
        "unknown": Term("a missed win", "not logged"),
    },
}

CATALOG: Final[Catalog] = {
    "heading": Text("Refused and passed wins"),
    "none": Text("No win was refused or passed."),
    "status": Text("{status:missed_wins.status}"),
    "entry": Text("{location}: {caption}: {status} (event {event})"),
    "on_draw": Text("tsumo on {tiles:space}"),
    "on_discard": Text("ron on {tiles:space} from {source}"),
    "on_kan": Text("ron on {tiles:space} from the kan of {source}"),
    "on_north": Text("ron on the {tiles:space} that {source} set aside"),
    "not_taken": Text("The rules allowed this win, and the player did not take it."),
    "unknown": Text("The rules allowed this win. The log does not show the player's response."),
    "offered": Text("{player} was offered {action:actions.action}. The log has no button press."),
    "offered_and_pressed": Text("{player} was offered {action:actions.action} and pressed {button}."),
    "not_offered": Text("{player} was not offered {action:actions.action}."),
    "not_offered_and_pressed": Text("{player} was not offered {action:actions.action}, and pressed {button}."),
    "pressed": Text("{player} pressed {button}."),
    "late": Text("The player's time had run out."),
    "disconnected": Text("{player} was disconnected."),
}
