"""The web app's page for entering a paper score sheet."""

from typing import Final

from replay.text.templates import Catalog, Plural, Term, TermTable, Text

TERMS: Final[dict[str, TermTable]] = {
    # By the word in the sheet's column `result`.
    "result": {
        "ron": Term("button", "Ron"),
        "tsumo": Term("button", "Tsumo"),
        "draw": Term("result of a hand", "Draw"),
        "also": Text("Another winner of the last ron"),
        "chombo": Term("result of a hand", "Chombo"),
        "nagashi": Term("result of a hand", "Nagashi mangan"),
        "nine terminals": Term("result of a hand", "Nine terminals"),
        "four winds": Term("result of a hand", "Four winds"),
        "four riichi": Term("result of a hand", "Four riichi"),
        "four kans": Term("result of a hand", "Four kans"),
        "triple ron": Text("Draw by triple ron"),
        "adjustment": Text("Referee's adjustment"),
    },
    "column": {
        "winner": Term("field", "Winner"),
        "discarder": Term("field", "Discarder"),
        "fu": Term("heading", "Fu"),
        "points": Term("field", "Points"),
        "yaku": Term("heading", "Yaku"),
        "riichi": Term("situation of a win", "Riichi"),
        "tenpai": Term("field", "Tenpai"),
        "round": Term("field", "Round"),
        "honba": Term("number field", "Honba"),
    },
}

CATALOG: Final[Catalog] = {
    "title": Text("Score sheet"),
    "template": Term("button", "Template"),
    "game_name": Text("Game name"),
    "new_names": Plural("New to this event: {names}.", "New to this event: {names}.", "names"),
    "no_hands": Text("Add the hands in order, and their running scores appear here."),
    "edit": Term("button", "Edit"),
    "correct": Text("Correct this hand"),
    "missing_hand": Text("The missing hand"),
    "extra_hand": Text("Another hand"),
    "result": Term("field", "Result"),
    "other_result": Term("result of a hand", "Other"),
    "value_help": Text("Give the han and fu, the points (3900 or 500/1000), or both."),
    "value_required": Text("Give the han and fu, or the points."),
    "more_cells": Text("More from the sheet"),
    "written_scores": Text("Scores written after this hand"),
    "changes": Text("Change for each player"),
    "yaku_example": Text("riichi, pinfu, dora 1"),
    "add": Text("Add the hand"),
    "update": Text("Update the hand"),
    "insert": Text("Insert a hand before"),
    "confirm_remove": Text("Remove this hand?"),
    "final": Text("Final scores"),
    "place": Text("Place {place}"),
    "time_called": Text("The game ended on time"),
    "is_correct": Text("The game is over, and the sheet has no error."),
    "has_errors": Text("The sheet has an error. Correct it, or save it as it is to wait for a ruling."),
    "save": Text("Save the game"),
    "discard": Text("Start again"),
    "confirm_discard": Text("Discard this sheet?"),
    "names_required": Text("Give each player a different name."),
    "hand_not_added": Text("A hand is still open. Add it, update it or cancel it first."),
    "unreadable": Text("A hand cannot be read. Correct it first."),
    "not_over": Text("The game is not over. Add the remaining hands, or tick the box if it ended on time."),
    "too_many_hands": Plural("A sheet has at most {limit} hand.", "A sheet has at most {limit} hands.", "limit"),
}
