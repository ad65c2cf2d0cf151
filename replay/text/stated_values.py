"""The value of a hand whose tiles are unknown, and why some han, fu and yaku cannot occur together."""

from typing import Final

from replay.text.templates import Catalog, Plural, Term, Text

CATALOG: Final[Catalog] = {
    "han_and_limit": Text("{han} han, {limit}"),
    "value_with_points": Plural("{value}, {points} point", "{value}, {points} points", "points"),
    "no_han": Text("han and fu not stated"),
    # The subjects of the sentences below.
    "ron": Term("sentence subject", "A ron"),
    "tsumo": Term("sentence subject", "A tsumo"),
    "ron_with_yaku": Text("A ron with {yaku}"),
    "tsumo_with_yaku": Text("A tsumo with {yaku}"),
    "fu": Text("{subject} has {possible_fu:or} fu, not {fu}."),
    "fu_with_han": Text("{subject} that is worth {han} han has {possible_fu:or} fu, not {fu}."),
    "han": Text("{subject} has {possible_han:or} han, not {han}."),
    "too_few_han": Text("{subject} has at least {minimum_han} han, not {han}."),
    "missing_yaku": Text("{subject} also has {yaku:yaku}."),
    "impossible_yaku": Text("{subject} fits no hand."),
    "yakuman_with_han": Text("A hand with {yaku} is a yakuman, not {han} han."),
    "only_dora": Text("Dora alone are not a yaku."),
    "not_in_rules": Text("These rules have no {yaku:yaku}."),
    "needs_ron": Text("Only a ron can have {yaku:yaku}."),
    "needs_tsumo": Text("Only a tsumo can have {yaku:yaku}."),
    "needs_riichi": Text("Only a riichi can have {yaku:yaku}."),
    "repeated_yaku": Text("A hand cannot have {yaku:yaku} twice."),
    "exclusive_yaku": Text("A hand cannot have both {first:yaku} and {second:yaku}."),
    "three_dragons": Text("Three dragon triplets are daisangen."),
    "wrong_wind": Text("The winner cannot have {yaku:yaku} in this round."),
    "riichi_not_counted": Text("The winner paid a riichi stick, but the yaku do not include riichi."),
}
