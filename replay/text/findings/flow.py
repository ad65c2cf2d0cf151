"""Findings about the sequence of rounds and the end of the game."""

from typing import Final

from replay.text.findings.shared import CONTRADICTION_ENTRIES
from replay.text.templates import Catalog, Plural, Term, Text

CATALOG: Final[Catalog] = {
    "round.rule": Text("The dealer repeats or the deal passes on according to the previous round's outcome."),
    "round": Text("The round dealt is {logged}, and should be {expected}."),
    "dealer.rule": Text("A round's number matches its dealer's seat."),
    "dealer": Text(
        "The log calls this round {logged} of its wind, but it is dealt by the player who deals round {expected}."
    ),
    "honba.rule": Text(
        "The honba count increases after a dealer repeat or a draw, and returns to 0 when only non-dealers win."
    ),
    "honba": Text("The round has {logged} honba, and should have {expected}."),
    "sticks.rule": Text("Sticks stay on the table until someone collects them."),
    "sticks": Plural(
        "The round starts with {logged} stick, and should start with {expected}.",
        "The round starts with {logged} sticks, and should start with {expected}.",
        "logged",
    ),
    "scores.rule": Text("A round starts from the scores that the last one left, or the starting points."),
    "scores": Text("The round starts from the wrong scores: {differences:semicolon}."),
    "chips.rule": Text("Chips carry over from round to round."),
    "chips": Text("The chips carried over are wrong: {differences:semicolon}."),
    "ended_early.rule": Text("A game goes on until its rules end it."),
    "ended_early": Text("The game ended, but should have gone on to {expected}."),
    "ended_late.rule": Text("A game ends when its rules say so."),
    "ended_late": Text("This round was dealt although the game was over: {condition:situations.game_end}."),
    "ended_late.after_end": Text("This round was dealt although the log had already ended the game."),
    "final_scores.rule": Text("The final scores are those after the last round, with any leftover sticks."),
    "final_scores": Text("The final scores are wrong: {differences:semicolon}."),
    "places.rule": Text("Places follow the final scores."),
    "places": Text("The places are wrong: {differences:semicolon}."),
    "results.rule": Text("The results are the final scores with uma, oka and rounding."),
    "results": Text("The results are wrong: {differences:semicolon}."),
    "results.not_zero_sum": Text(
        "The results fit no uma: the uma and oka by place would be {logged}, which do not total 0."
    ),
    "results.not_round": Text(
        "The results fit no uma: the uma and oka by place would be {logged}, which are not multiples of 0.5."
    ),
    "results.out_of_order": Text(
        "The results fit no uma: the uma and oka by place would be {logged}, which favour a lower place."
    ),
    "ruling.rule": Text("A referee penalised a foul that the log does not show."),
    "ruling.chombo": Text("{player} was penalised with a chombo for a foul that the log does not show."),
    "ruling.dead_hand": Text("{player} was penalised with a dead hand for a foul that the log does not show."),
    "adjustment.rule": Text("A referee changed the scores."),
    "adjustment": Text("A referee changed the scores by {logged}."),
    **CONTRADICTION_ENTRIES,
    # Notes that follow the finding for a foul.
    "note.chombo": Text("It was penalised with a chombo."),
    "note.dead_hand": Text("It was penalised with a dead hand."),
    "note.previous_row": Text("This follows from the result in row {row}."),
    # Logged and expected values.
    "value.another_round": Term("finding value", "another round"),
    "value.game_end": Term("finding value", "the end"),
    "value.chombo": Term("finding value", "a chombo"),
    "value.dead_hand": Term("finding value", "a dead hand"),
}
