"""Findings about exhaustive and abortive draws."""

from typing import Final

from replay.model.events import Outcome
from replay.text.findings.shared import CONTRADICTION_ENTRIES, OFFER_ENTRIES
from replay.text.templates import Catalog, Plural, Term, TermTable, Text

TERMS: Final[dict[str, TermTable]] = {
    "reason": {
        Outcome.EXHAUSTIVE: Term("draw reason", "exhaustive"),
        Outcome.NAGASHI: Term("draw reason", "nagashi"),
        Outcome.NINE_TERMINALS: Term("draw reason", "nine terminals"),
        Outcome.FOUR_WINDS: Term("draw reason", "four winds"),
        Outcome.FOUR_RIICHI: Term("draw reason", "four riichi"),
        Outcome.FOUR_KANS: Term("draw reason", "four kans"),
        Outcome.TRIPLE_RON: Term("draw reason", "triple ron"),
    },
}

CATALOG: Final[Catalog] = {
    "too_early.rule": Text("An exhaustive draw comes after the last tile is drawn and discarded."),
    "too_early": Text("The round was drawn before the last discard (live tiles left: {logged})."),
    "abort_missed.rule": Text("A round aborts when its rules say so."),
    "abort_missed.play_continued": Text("The round should have been aborted for {expected}, but play went on."),
    "abort_missed.exhaustive_draw": Text(
        "The round should have been aborted for {expected}, but it ended in an exhaustive draw."
    ),
    "abort_missed.all_paid": Text("The round should have been aborted for {expected}, but all three were paid."),
    "abort_not_due.rule": Text("A round aborts only when its condition is met."),
    "abort_not_due": Text("The round was aborted for {logged}, which had not happened."),
    "not_in_rules.rule": Text("A round is drawn only in a way that the rules have."),
    "not_in_rules": Text("The round was drawn for {logged}, which these rules do not have."),
    "nine_terminals_too_late.rule": Text("Nine terminals is declared on a player's first draw, before any call."),
    "nine_terminals_too_late": Text("{player} declared nine terminals, but not on an uninterrupted first draw."),
    "too_few_terminals.rule": Text("Nine terminals needs nine different terminals and honours."),
    "too_few_terminals": Plural(
        "{player} declared nine terminals with only {logged} terminal or honour in {hand}.",
        "{player} declared nine terminals with only {logged} different terminals and honours in {hand}.",
        "logged",
    ),
    "not_triple_ron.rule": Text("A triple ron needs three players who may win on the tile."),
    "not_triple_ron": Text(
        "The round was aborted for a triple ron, but {expected} of the three could win on the tile."
    ),
    "hand_not_held.rule": Text("The tiles that a player shows at a draw are those that the player held."),
    "hand_not_held": Text("{player} showed {logged}, but held {expected}."),
    "false_tenpai.rule": Text("A hand counts as tenpai only if it has a wait."),
    "false_tenpai": Text("{player} counted as tenpai with {hand}, which is not tenpai."),
    "false_noten.rule": Text("A hand with a wait counts as tenpai, unless the rules let a player declare noten."),
    "false_noten": Text("{player} counted as noten with {hand}, which waits on {waits}."),
    "riichi_not_shown.rule": Text("A player in riichi shows the hand at an exhaustive draw."),
    "riichi_not_shown": Text("{player} was in riichi but did not show {hand}, which waits on {waits}."),
    "riichi_not_shown.stated": Text("{player} was in riichi but is not listed as tenpai."),
    "not_nagashi.rule": Text("Nagashi needs discards that are all terminals and honours, none of them called."),
    "not_nagashi": Text("Nagashi mangan was given, but nobody made it."),
    "nagashi_missed.rule": Text("A player who meets the conditions of nagashi is paid for it."),
    "nagashi_missed": Text("{player} made nagashi mangan, but the round was settled as an ordinary draw."),
    "withheld.rule": Text("A platform offers every legal nine-terminals abort."),
    "wrongly_offered.rule": Text("A platform offers no illegal nine-terminals abort."),
    **OFFER_ENTRIES,
    **CONTRADICTION_ENTRIES,
    # Logged and expected values.
    "value.reason": Text("{reason:findings.draw.reason}"),
    "value.play_continued": Term("finding value", "play went on"),
    "value.exhaustive_draw": Term("finding value", "exhaustive draw"),
    "value.all_paid": Term("finding value", "all three were paid"),
    "value.tenpai": Term("finding value", "tenpai"),
    "value.noten": Term("finding value", "noten"),
}
