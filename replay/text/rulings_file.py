"""Errors in a rulings file or an event file. Each is shown after the file's path and, if known, its line."""

from typing import Final

from replay.text.templates import Catalog, Plural, Text

CATALOG: Final[Catalog] = {
    # Syntax and keys.
    "with_encoding_hint": Text("{message} Save the rulings as UTF-8."),
    "with_syntax_hint": Text(
        "{message} Start each ruling with a line such as [[void]], put text in straight quotes, "
        'as in game = "round-1/table-2.xml", and start a comment with #.'
    ),
    "unknown_kind": Text("{key} is not a ruling. Write {kinds:or}."),
    "duplicate_key": Text("This [[{kind}]] entry gives one key twice."),
    "unknown_key": Text("A [[{kind}]] entry has no key {key}. Its keys are {valid_keys:and}."),
    "missing_key": Text("This [[{kind}]] entry needs a line `{key} = ...`."),
    "not_a_boolean": Text("`{key}` takes true or false without quotes, not {value}."),
    "not_a_name": Text("`{key}` takes a name in quotes, not {value}."),
    "player_or_seat": Text("A substitute needs either `player`, which is the name in the log, or `seat`."),
    "invalid_seat": Text('`seat` takes a wind at the first deal, such as "east", and needs a `game`.'),
    "invalid_scores": Text("`scores` takes a list by seat, as in [32000, 28000, 25000, 15000], or a table by name."),
    "player_or_team": Text("A [[{kind}]] ruling needs either `player` or `team`."),
    "game_or_stage": Text("Give `game` or `stage`, not both. A game belongs to the stage that names it."),
    # The event's own keys.
    "unknown_event_key": Text("An event file has no key {key}. Its keys are {valid_keys:and}."),
    "duplicate_event_key": Text("`{key}` is set twice."),
    "misplaced_event_key": Text("Move `{key}` to the top of the file, above the first [[...]] line."),
    "not_a_list": Text('`{key}` takes a name in quotes, or a list such as ["a", "b"], not {value}.'),
    "invalid_id": Text("`{key}` takes a number or a list of numbers, not {value}."),
    "invalid_carry_over": Text(
        "`carry_over` takes a number from 0 to 1 without quotes, such as 0.5 for half, not {value}."
    ),
    "duplicate_name": Text("{name} is already used by another [[{kind}]] entry ({location})."),
    "link_in_logs": Text("`logs` takes files and directories. Put {link} in a text file among the logs."),
    "ambiguous_account": Text(
        "The account id {account} occurs on several platforms. Write it as {choices:or}, in quotes."
    ),
    "unknown_team": Text("No player is in a team called {name}."),
    "unknown_stage": Text("No [[stage]] is called {name}."),
    "two_stages": Text("{source} fits the `games` of both {first} and {second}."),
    # Numbers.
    "negative_bonus": Text("A bonus cannot be negative. Write a [[penalty]] to deduct points."),
    "invalid_unit": Text('`unit` must be "points" or "thousands", not {value}.'),
    "not_a_number": Text("{value} is not a number."),
    "too_large": Text("{value} is over the limit of {limit:,}."),
    "fractional_points": Text('{value} with unit = "{unit}" is not a whole number of points.'),
    "ambiguous_mark": Text(
        "{text} could be {as_decimal} or {as_integer} thousands. "
        "Write it as a number without quotes or a thousands separator."
    ),
    "ambiguous_amount": Text(
        "The line `points = {value}` is ambiguous: it could mean {as_points} or {as_thousands} points. "
        'Add a line `unit = "points"` or `unit = "thousands"`.'
    ),
    "uneven_amount": Text(
        'The amount {value} with unit = "points" is not a multiple of 100. '
        'For {size} in a total such as +48.2, write unit = "thousands".'
    ),
    "mixed_units": Text(
        "The score {value} looks like thousands (48.2), but others are in points (48200). Write them all in one unit."
    ),
    # Games.
    "unknown_game": Text("No game in the report is called {game}."),
    "missing_game": Text(
        "{game} is {path}, which is missing. Restore the file and audit it again, or change this ruling."
    ),
    "ambiguous_game": Plural(
        "{game} fits {count:,} log, such as {examples:and}. Give more of its path.",
        "{game} fits {count:,} logs, such as {examples:and}. Give more of its path.",
    ),
    "conflicting_rulings": Text("This game already has a [[{kind}]] ruling ({location})."),
    "game_exists": Text(
        "There is already a game called {game}. Remove this entry, or give its scores in a [[count]] ruling."
    ),
    "duplicate_result": Text("{name} already has a fixed result in {source}."),
    # Scores.
    "scores_required": Text("{source} has no final scores. Add them, as `scores = [...]`."),
    "scores_need_names": Text("{source} needs its scores by name, in seat order."),
    "score_count": Plural(
        "{source} needs {count} score, one for each player.", "{source} needs {count} scores, one for each player."
    ),
    "score_sum": Text(
        "The scores add up to {total:,}, but the game began with {start_total:,}. "
        "Give the final scores before uma, in points (48200) or thousands (48.2)."
    ),
    # Substitutes.
    "chained_substitutes": Text(
        "One of these players is already in another substitute ruling for all games. Add a `game` to each ruling."
    ),
    "repeated_player": Text("{name} has two seats in {source}."),
    "duplicate_substitute": Text("{wind:wind} already has a substitute."),
    "absent_seat": Text("{wind:wind} is not in this game."),
    "two_seats": Text("With the rulings' substitutes, {name} would have two seats in {source}."),
}
