"""Findings about the file itself."""

from typing import Final

from replay.text.findings.shared import CONTRADICTION_ENTRIES
from replay.text.templates import Catalog, Text

CATALOG: Final[Catalog] = {
    "unreadable.rule": Text("The file is not a log, or is too damaged to read."),
    "over_limit.rule": Text("The file exceeds a limit of size or nesting."),
    "unsupported.rule": Text("The game is in a mode that is not supported."),
    "failed.rule": Text("A bug in riichi-replay stopped the audit of this game."),
    "defect.rule": Text("The file has a flaw that changes no result."),
    "defect": Text("{defect}"),
    "defect.invalid_seed": Text("The seed is not in any format that Tenhou uses."),
    "partial.rule": Text("The log is an excerpt, is cut short, or was abandoned."),
    "partial.excerpt": Text("The log is not a whole game: it is an excerpt."),
    "partial.starts_late": Text("The log is not a whole game: it starts after the first round."),
    "partial.stops_early": Text("The log is not a whole game: it stops before the end of the game."),
    "partial.omits_rounds": Text("The log is not a whole game: it omits rounds between those that it has."),
    "partial.omits_last_rounds": Text(
        "The log is not a whole game: it omits the last rounds, so its final scores cannot be checked."
    ),
    "partial.abandoned": Text("The log is not a whole game: the game was abandoned."),
    "partial.aborted_round": Text("The log is not a whole game: a round cannot be replayed past a foul."),
    "rules_inferred.rule": Text("The log names neither platform nor rules, so its rules were inferred from the play."),
    "rules_inferred": Text("The log names neither platform nor rules. It was checked under the best fit: {preset}."),
    "rules_inferred.with_settings": Text(
        "The log names neither platform nor rules. It was checked under the best fit: {preset} with {settings:and}."
    ),
    "setup.rule": Text("The log states a setting of its table that differs from the rules named for the audit."),
    "setup": Text("The table's setting for {option:option_names.option} is {logged}, but should be {expected}."),
    "defect.counted_yakuman_label": Text(
        "A hand of {han} han is labelled a yakuman, but is rightly paid as a sanbaiman."
    ),
    **CONTRADICTION_ENTRIES,
}
