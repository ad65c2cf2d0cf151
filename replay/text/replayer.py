"""Errors for input that the engine cannot replay."""

from typing import Final

from replay.text.templates import Catalog, Plural, Text

CATALOG: Final[Catalog] = {
    "wrong_player_count": Plural(
        "The game has {count} player, but {ruleset} is for {expected}.",
        "The game has {count} players, but {ruleset} is for {expected}.",
    ),
    "no_rounds": Text("The log holds no round."),
    "too_many_rounds": Plural("The game has more than {count} round.", "The game has more than {count} rounds."),
    "search_too_long": Text("Too many combinations of unknown rules remain to be tried. Name the rules with --rules."),
    "too_many_events": Plural("A round has more than {count} event.", "A round has more than {count} events."),
    "invalid_seat": Plural(
        "There is no seat {seat} among {count} player.", "There is no seat {seat} among {count} players."
    ),
    "invalid_tile": Text("{value} is not a tile."),
    "invalid_meld": Text("A meld is invalid: type={meld_type}, tile_count={tile_count}."),
    "wrong_hand_count": Plural(
        "A deal has {count} hand at a table of {player_count}.",
        "A deal has {count} hands at a table of {player_count}.",
    ),
    "invalid_round": Text("There is no round {number} of wind {wind_number} with seat {dealer} as dealer."),
    "invalid_counters": Text("A deal's counters are out of range: honba={honba}, sticks={sticks}."),
    "invalid_dice": Text("A deal's dice are not two numbers from 1 to 6."),
    "wrong_flag_count": Plural(
        "Furiten flags are given for {count} seat at a table of {player_count}.",
        "Furiten flags are given for {count} seats at a table of {player_count}.",
    ),
    "wrong_unseen_count": Text("The field unseen has length {count}, but the field tiles has length {wait_count}."),
    "wrong_offer_count": Plural(
        "Offers are given for {count} seat at a table of {player_count}.",
        "Offers are given for {count} seats at a table of {player_count}.",
    ),
    "invalid_action": Text("{text} is not a move that can be offered."),
    "invalid_family": Text("{text} is not a family in which a fact can be restated."),
    "invalid_wall_hash": Text(
        "{text} (length {length}) is not a wall hash. Expected 64 hexadecimal digits (SHA-256) or 32 (MD5)."
    ),
}
