"""Findings about riichi."""

from typing import Final

from replay.text.findings.shared import CONTRADICTION_ENTRIES, OFFER_ENTRIES
from replay.text.templates import Catalog, Plural, Term, Text

CATALOG: Final[Catalog] = {
    "already.rule": Text("Riichi is declared once."),
    "already": Text("{player} declared riichi a second time."),
    "dead_hand.rule": Text("A dead hand may not declare riichi."),
    "dead_hand": Text("{player} declared riichi with a dead hand."),
    "open_hand.rule": Text("Riichi needs a closed hand."),
    "open_hand": Text("{player} declared riichi with an open hand."),
    "too_few_points.rule": Text("Riichi needs the points for its stick."),
    "too_few_points": Plural(
        "{player} declared riichi with {logged} point, but it needs {expected}.",
        "{player} declared riichi with {logged} points, but it needs {expected}.",
        "logged",
    ),
    "too_few_tiles.rule": Text("Riichi needs enough tiles left in the live wall."),
    "too_few_tiles": Plural(
        "{player} declared riichi with {logged} live tile left, but it needs {expected}.",
        "{player} declared riichi with {logged} live tiles left, but it needs {expected}.",
        "logged",
    ),
    "not_tenpai.rule": Text("The declaring discard leaves a tenpai hand."),
    "not_tenpai": Text("{player} declared riichi on {tile}, which left {logged}: that hand is not tenpai."),
    "furiten.rule": Text("Some rules forbid riichi while furiten."),
    "furiten": Text("{player} declared riichi while furiten: the hand waits on {logged}, and they discarded {own}."),
    "double.rule": Text("Double riichi is a riichi on the first discard, before any call."),
    "double.logged_double": Text("The riichi of {player} is logged as a double riichi, but it was an ordinary one."),
    "double.logged_ordinary": Text("The riichi of {player} is logged as an ordinary riichi, but it was a double one."),
    "hand_changed.rule": Text("In riichi, the tile drawn is the tile discarded."),
    "hand_changed": Text("{player} discarded {logged} in riichi, having drawn {expected}."),
    "call.rule": Text("In riichi, the only calls are a closed kan, where the rules allow it, and a north."),
    "call": Text("{player} called {logged} in riichi."),
    "not_just_drawn.rule": Text("A kan or north in riichi uses the tile just drawn."),
    "not_just_drawn": Text(
        "{player} called {meld_type:meld} in riichi with {logged}, but the tile just drawn was {expected}."
    ),
    "kan_changes_waits.rule": Text("A kan in riichi keeps the waits."),
    "kan_changes_waits": Text(
        "{player} made a kan of {kind} in riichi, which changed the waits from {expected} to {logged}."
    ),
    "kan_changes_shape.rule": Text("Under some rules a kan in riichi must keep every reading of the hand."),
    "kan_changes_shape": Text(
        "{player} made a kan of {kind} in riichi, but {logged} can be read without that triplet."
    ),
    "passed_win.rule": Text("Some rules forbid passing a win in riichi."),
    "passed_win": Text("{player} passed a win on {logged} in riichi."),
    "deposit.rule": Text("A riichi costs its player 1000 points."),
    "deposit": Text("The scores are wrong after the riichi of {player}: {differences:semicolon}."),
    "deposit_missing.rule": Text("The stick is paid once the declaring discard passes."),
    "deposit_missing": Text("{player} paid no stick for a riichi that stood."),
    "own_stick_omitted": Text("{player} won with riichi, but their own stick is not listed. No score changes."),
    "deposit_not_due.rule": Text("A stick is paid only directly after the declaring discard of a riichi."),
    "deposit_not_due": Text("{player} paid a riichi stick that was not due."),
    "deposit_on_ron.rule": Text("No stick is paid when the declaring discard is won on."),
    "deposit_on_ron": Text("{player} paid a riichi stick although the declaring discard was won on."),
    "withheld.rule": Text("A platform offers every legal riichi."),
    "wrongly_offered.rule": Text("A platform offers no illegal riichi."),
    "choices.rule": Text("An offered riichi lists every discard that leaves the hand tenpai, and no other."),
    "choices": Text("{player} was offered riichi on {logged}, but the discards that allow it are {expected}."),
    **OFFER_ENTRIES,
    **CONTRADICTION_ENTRIES,
    # Parts of the sentences above, and logged and expected values.
    "value.double": Term("finding value", "double"),
    "value.ordinary": Term("finding value", "ordinary"),
}
