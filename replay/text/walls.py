"""A round's wall and what it proves, for `explain` and `view`."""

from typing import Final

from replay.text.templates import Catalog, Term, Text

CATALOG: Final[Catalog] = {
    "heading": Text("The wall of {round}"),
    "row.dealt": Term("part of the wall", "Dealt"),
    "row.drawn": Term("part of the wall", "Drawn"),
    "row.undrawn": Term("part of the wall", "Not drawn"),
    "row.dead": Term("part of the wall", "Dead wall"),
    "row.replacements": Term("part of the wall", "Replacement tiles"),
    "row.indicators": Term("part of the wall", "Dora indicators"),
    "row.ura": Term("part of the wall", "Ura indicators"),
    "row.dice": Term("label", "Dice"),
    # Each key ends with the `name` of a `WallValue`.
    "value.seed": Term("label", "Seed"),
    "value.md5": Text("MD5"),
    "value.sha256": Text("SHA-256"),
    "value.salt": Term("of a hash", "Salt"),
    "value.salt_sha256": Text("SHA-256 of the salt"),
    "proof.none": Text(
        "The log has neither a wall nor a seed. It does not show the tiles that were not drawn, "
        "and proves nothing about the shuffle."
    ),
    "proof.unusable": Text(
        "The log's seed or wall is invalid or does not give this deal, so it proves nothing. See the findings."
    ),
    "proof.mismatch": Text("The log does not agree with this wall or its hash. See the findings."),
    "proof.seed": Text(
        "The log's seed gives this wall, and every tile that was replayed matches it. The seed comes from "
        "the same log, so it does not prove that the wall was fixed before play."
    ),
    "proof.hash": Text(
        "Every tile that was replayed matches this wall, and the wall matches its hash. That proves that the wall "
        "was fixed before play only if a player noted the same hash during play."
    ),
    "proof.no_hash": Text(
        "Every tile that was replayed matches this wall. It has no hash, so nothing proves that it was fixed "
        "before play."
    ),
    "proof.omits_hands": Text("The published wall leaves out the starting hands."),
    "proof.not_fairness": Text("One wall cannot show whether the shuffle is fair."),
}
