"""Findings about furiten and waits."""

from typing import Final

from replay.text.findings.shared import CONTRADICTION_ENTRIES
from replay.text.templates import Catalog, Term, Text

CATALOG: Final[Catalog] = {
    "discard.rule": Text("A player may not ron with a wait among their own discards."),
    "discard": Text(
        "{player} won by ron on {tile} while furiten: the hand waits on {waits}, and they discarded {cause} on "
        "their turn {turn}."
    ),
    "temporary.rule": Text("After passing a winning tile, a player may not ron until their own next discard."),
    "temporary": Text(
        "{player} won by ron on {tile} while furiten: the hand waits on {waits}, and since their last discard "
        "they passed the {cause} that {other} discarded on that player's turn {turn}."
    ),
    "temporary.north": Text(
        "{player} won by ron on {tile} while furiten: the hand waits on {waits}, and since their last discard "
        "they passed the {cause} that {other} set aside on that player's turn {turn}."
    ),
    "temporary.kan": Text(
        "{player} won by ron on {tile} while furiten: the hand waits on {waits}, and since their last discard "
        "they passed the {cause} that {other} used in a kan on that player's turn {turn}."
    ),
    "riichi.rule": Text("After passing a winning tile in riichi, a player may not ron."),
    "riichi": Text(
        "{player} won by ron on {tile} while furiten: the hand waits on {waits}, and in riichi they passed the "
        "{cause} that {other} discarded on that player's turn {turn}."
    ),
    "riichi.north": Text(
        "{player} won by ron on {tile} while furiten: the hand waits on {waits}, and in riichi they passed the "
        "{cause} that {other} set aside on that player's turn {turn}."
    ),
    "riichi.kan": Text(
        "{player} won by ron on {tile} while furiten: the hand waits on {waits}, and in riichi they passed the "
        "{cause} that {other} used in a kan on that player's turn {turn}."
    ),
    "flag_missing.rule": Text("A player who is furiten is flagged as furiten."),
    "flag_missing": Text(
        "{player} was not flagged as furiten, but waits on {waits}, and {other} gave up {tile} "
        "on that player's turn {turn}."
    ),
    "flag_wrong.rule": Text("Only a player who is furiten is flagged as furiten."),
    "flag_wrong.tenpai": Text(
        "{player} was flagged as furiten, but none of the waits, {waits}, was discarded or passed."
    ),
    "flag_wrong.noten": Text("{player} was flagged as furiten, but the hand is noten."),
    "waits.rule": Text("The waits that a platform shows are the hand's waits."),
    "waits": Text("{player} was shown as waiting on {logged}, but {hand} waits on {expected}."),
    "waits.after_discard": Text(
        "{player} was shown as waiting on {logged} after discarding {tile}, but {hand} waits on {expected}."
    ),
    **CONTRADICTION_ENTRIES,
    # Parts of the sentences above, and logged and expected values.
    "value.ron": Text("ron on {tile}"),
    "value.no_ron": Term("finding value", "no ron"),
    "value.furiten": Term("finding value", "furiten"),
    "value.not_furiten": Term("finding value", "not furiten"),
}
