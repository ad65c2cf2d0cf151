"""Errors in an event stream."""

from typing import Final

from replay.text.templates import Catalog, Plural, Term, Text

CATALOG: Final[Catalog] = {
    "unsupported_version": Text("The event stream has version {version}, and only version {supported} is supported."),
    "invalid_choice": Text("{value} is not a valid value for {field}."),
    "unknown_field": Text("{field} is not a field of {object}."),
    "with_choices": Text("{message} Expected one of: {choices}."),
    "duplicate_field": Text("The field {field} is given twice."),
    "tile_field_too_long": Text("The field {field} exceeds the limit of {limit:,} characters or tiles."),
    "ambiguous_seat": Text("{value} in {field} could mean more than one player. Give the seat's number instead."),
    "move_before_deal": Text("A deal must come before the first move."),
    "invalid_name_count": Plural(
        "The field names lists {count} player, not 3 or 4.", "The field names lists {count} players, not 3 or 4."
    ),
    "invalid_hand_count": Plural("The deal has {count} hand, not 3 or 4.", "The deal has {count} hands, not 3 or 4."),
    "hand_count_mismatch": Plural(
        "The deal has {count} hand for {player_count} players.",
        "The deal has {count} hands for {player_count} players.",
    ),
    "type.tiles": Term("value type", 'tiles, such as "123m406p11z"'),
    "type.one_tile": Term("value type", "one tile"),
    "type.wind": Term("value type", "east, south, west or north"),
    "type.seat": Term("value type", "a seat's number, a seat wind or a player's name"),
    "type.yaku_pair": Term("value type", 'a name and a number, such as ["riichi", 1]'),
    "type.option_value": Term("value type", "a value as in a ruleset file"),
    "type.round": Term("value type", 'a round such as "East 1", without the fields wind and number'),
}
