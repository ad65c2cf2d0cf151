"""Findings about a hand's value."""

from typing import Final

from replay.text.findings.shared import CONTRADICTION_ENTRIES
from replay.text.templates import Catalog, Plural, Term, Text

CATALOG: Final[Catalog] = {
    "yaku.rule": Text("A win lists exactly the yaku and dora that the hand has."),
    "yaku": Text("{player} was given {logged}, but the hand has {expected} (the difference: {differing_yaku:yaku})."),
    "yakuman.rule": Text("A win is logged with the number of yakuman that the hand has."),
    "yakuman": Text("{player} was given {logged} yakuman, but the hand is {expected}."),
    "han.rule": Text("The han are the sum of the yaku and dora."),
    "han": Text("{player} was given {logged} han, but the hand has {expected}: {yaku}."),
    "fu.rule": Text("The fu follow from the sets, the pair, the wait and the way of winning."),
    "fu": Text("{player} was given {logged} fu, but the hand has {expected}: {fu_items}."),
    "points.rule": Text("The points follow from the han and fu."),
    "points": Plural(
        "{player} was given {logged} point, but the hand is {value}.",
        "{player} was given {logged} points, but the hand is {value}.",
        "logged",
    ),
    "points.impossible": Plural(
        "{player} was given {logged} point, which no such win pays.",
        "{player} was given {logged} points, which no such win pays.",
        "logged",
    ),
    "impossible.rule": Text("The stated yaku, han and fu can occur together in one hand."),
    "impossible": Text("The win of {player} cannot be as stated. {reason}"),
    "ambiguous_honba": Text(
        "{points} was read as {value} with honba. If the hand alone was worth {points}, its honba were not paid."
    ),
    "invalid_number": Text("A win is stated with {number} han, fu or yakuman, which is out of range."),
    "limit.rule": Text("The limit follows from the han and fu."),
    "limit": Text("The limit given to {player} is {logged}, but should be {expected}: {value}."),
    "not_highest.rule": Text("A hand is scored by the decomposition that pays most."),
    "not_highest": Text("{player} was given {logged}, but the hand can be read as {expected}."),
    "shares.rule": Text("The base points and each payer's share follow from the hand's value."),
    "shares.base": Text("The win of {player} gives the base points as {logged}, not {expected}."),
    "shares.ron": Text("The win of {player} gives the ron payment as {logged}, not {expected}."),
    "shares.dealer": Text("The win of {player} gives the dealer's share as {logged}, not {expected}."),
    "shares.non_dealer": Text("The win of {player} gives the non-dealer's share as {logged}, not {expected}."),
    "preview.rule": Text("The preview of a wait shows what the hand would be worth, and how many tiles are unseen."),
    "preview.not_a_wait": Text(
        "The {action:actions.action} preview on {tile} for {player} has a value, but {hand} does not wait on it."
    ),
    "preview.no_yaku": Text(
        "The {action:actions.action} preview on {tile} for {player} shows a yaku, but {hand} has none."
    ),
    "preview.yaku_missing": Text(
        "The {action:actions.action} preview on {tile} for {player} shows no yaku, but {hand} has one."
    ),
    "preview.yakuman": Text(
        "The {action:actions.action} preview on {tile} for {player} shows {logged} yakuman, but {hand} is {expected}."
    ),
    "preview.yaku": Text(
        "The {action:actions.action} preview on {tile} for {player} shows {logged}, but {hand} has {expected}."
    ),
    "preview.han": Text(
        "The {action:actions.action} preview on {tile} for {player} shows {logged} han without dora, "
        "but {hand} has {expected}."
    ),
    "preview.fu": Text(
        "The {action:actions.action} preview on {tile} for {player} shows {logged} fu, but {hand} has {expected}."
    ),
    "preview.dora": Text(
        "The {action:actions.action} preview on {tile} for {player} shows {logged} dora, but {hand} has {expected}."
    ),
    "preview.unseen": Text("{player} was shown the number of unseen {tile} as {logged}, not {expected}."),
    "value.no_preview_yaku": Term("finding value", "no yaku"),
    **CONTRADICTION_ENTRIES,
}
