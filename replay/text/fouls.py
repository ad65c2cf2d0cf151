"""What a ruleset prescribes for a foul, for `explain` and `view`."""

from typing import Final

from replay.text.templates import Catalog, Plural, Term, TermTable, Text

TERMS: Final[dict[str, TermTable]] = {
    # By the values of `Foul` and `FoulPenalty`.
    "foul": {
        "false_win": Term("foul", "an invalid win"),
        "false_win_call": Term("foul", "an invalid call of a win"),
        "false_win_with_valid_win": Term("foul", "an invalid win together with another player's valid win"),
        "noten_riichi": Term("foul", "riichi without tenpai"),
        "invalid_riichi_kan": Term("foul", "an invalid kan in riichi"),
        "riichi_with_open_hand": Term("foul", "riichi with an open hand"),
        "call_with_dead_hand": Term("foul", "a call with a dead hand"),
        "wrong_tile_count": Term("foul", "too many or too few tiles"),
        "kuikae": Term("foul", "kuikae"),
        "invalid_meld": Term("foul", "an invalid meld"),
        "other": Term("foul", "an illegal move"),
    },
    "penalty": {
        "chombo": Term("penalty", "a chombo"),
        "dead_hand": Term("penalty", "a dead hand"),
        "none": Term("penalty", "no penalty"),
    },
}

CATALOG: Final[Catalog] = {
    "heading": Text("Fouls and penalties"),
    "foul": Text("Foul by {player}: {foul:fouls.foul}."),
    "source": Text("{rulebook} (section {section})"),
    "prescribed": Text("{source} prescribes {penalty:fouls.penalty}."),
    "earlier_edition": Text(
        "The referee decides, since this edition's penalty is not known. "
        "The earlier {source} prescribes {penalty:fouls.penalty}."
    ),
    "referee_decides": Text("The referee decides, since the ruleset {rules} states no penalty for it."),
    "if_not_shown": Text("If the tiles were not shown, {source} prescribes {penalty:fouls.penalty} instead."),
    "condition.noten_riichi": Text("That applies only if the round ends in a draw and the hand is not dead."),
    "condition.invalid_riichi_kan": Text("That applies only if the player wins or the round ends in a draw."),
    "not_revealed": Text("This round did not end that way, so there is no penalty."),
    # Each key ends with a value of the option `after_chombo`.
    "after_chombo.replay": Text("The round is void and is dealt again, and its riichi sticks go back."),
    "after_chombo.replay_with_honba": Text(
        "The round is void and is dealt again with one more honba, and its riichi sticks go back."
    ),
    "after_chombo.next_dealer": Text("The round is void, its riichi sticks go back, and the deal passes on."),
    "after_dead_hand": Text("Play goes on, but the player may not call or win, and is noten at a draw."),
    "score": Text("{player} {score}"),
    "scores": Text("The scores are then {scores}."),
    "deduction": Plural("{player} loses {count} point after uma.", "{player} loses {count} points after uma."),
    "logged": Text("The log records {penalty:fouls.penalty}."),
}
