"""The text of findings, with one catalog for each family.

For the code ``family.name``, the family's catalog has these entries:

- ``name.rule`` states the rule in one line, for docs/findings.md and for explanations.
- ``name``, or ``name.variant``, is the sentence. It can use `player`, `logged`, `expected` and the parameters of the
  `Violation`.

This module has the location that precedes the sentence, the notes that follow it, and the values that families share.
"""

from typing import Final

from replay.text.templates import Catalog, Term, Text

CATALOG: Final[Catalog] = {
    "in_round": Text("{round}: {sentence}"),
    "at_turn": Text("{round}, turn {turn}: {sentence}"),
    "at_other_turn": Text("{round}, {wind:wind}'s turn {turn}: {sentence}"),
    "in_hand": Text("{round} (hand {hand_number}): {sentence}"),
    "in_row": Text("{round} (hand {hand_number}, row {row}): {sentence}"),
    "at_row": Text("Row {row}: {sentence}"),
    "corrected_scores": Text("The scores after this hand should be {scores}."),
    "needs_tiles": Text("A game without tiles can have only deposits, results, payments, chombo and adjustments."),
    "legal_with": Text("Legal with {settings}."),
    "setting": Text("{option} = {values:or}"),
    "setting_in_presets": Text("{option} = {values:or} (as in {presets})"),
    "alternative_settings": Text("{first}; or with {others}"),
    "unconfirmed_option": Text("No source confirms the value of {option} in {ruleset}."),
    "no_tiles": Term("no tile", "nothing"),
    "no_indicators": Term("no indicator", "none"),
    "no_action": Text("no {action:actions.action}"),
}
