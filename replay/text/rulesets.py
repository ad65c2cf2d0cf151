"""Errors in a ruleset, and the output of the `rules` command."""

from typing import Final

from replay.text.templates import Catalog, Plural, Text

CATALOG: Final[Catalog] = {
    # Names
    "unknown_option": Text("There is no option {name}."),
    "unknown_option_without_match": Text("There is no option {name}. `riichi-replay rules show standard` lists them."),
    "duplicate_option": Text("{option} is set twice."),
    "unknown_preset": Text("There is no preset {name}."),
    "unknown_preset_without_match": Text("There is no preset {name}. The presets are {presets}."),
    # Values
    "invalid_value": Text("{option} takes {valid_values}, not {value}."),
    "values.boolean": Text("true or false"),
    "values.choice": Text("one of {choices}"),
    "values.choice_list": Text("a list of any of {choices}"),
    "values.uma": Text(
        "a list of thousands up to {limit} with at most one decimal place, first place first, such as [15, 5, -5, -15]"
    ),
    "values.floating_uma": Text("a list of lists, each like uma"),
    "values.red_tiles": Text('a list of tiles, such as ["5m", "5p", "5p", "5s"]'),
    "values.points": Text("points, a multiple of 100 from 0 to {limit}"),
    "open_player_count": Text("The number of players cannot be left open."),
    "invalid_candidates": Text("{option} is left open, so it takes a list of up to {limit} values, not {value}."),
    # Combinations
    "uma_length": Plural(
        "uma has {count} place, but there are {player_count} players.",
        "uma has {count} places, but there are {player_count} players.",
    ),
    "floating_uma_shape": Text(
        "floating_uma needs {row_count} lists of {player_count} places: "
        "one for each number of players at or above return_points, from 0 to {player_count}."
    ),
    "uma_includes_oka": Text("uma {uma} already includes the oka of {oka}. Take it out, or set oka = false."),
    "too_many_red_tiles": Text("red_tiles has {count} of {tile}, but the set has only four."),
    "red_tile_not_in_set": Text("red_tiles has {tile}, but three players play without 2m to 8m."),
    "indivisible_noten_total": Text("noten_total = {points} cannot be split evenly among three players."),
    "with_three_player_hint": Text('{message} For three players, start from extends = "tenhou-3p".'),
    # Files
    "missing_file": Text("There is no such ruleset file."),
    "missing_file_named_like_preset": Text("There is no such ruleset file. For the preset, write {preset}."),
    "empty_file": Text('The file is empty. It should have a line such as extends = "wrc-2025".'),
    "with_syntax_hint": Text('{message} Write each option once, as in kuitan = false or length = "east".'),
    "not_text": Text("{key} takes text in quotes, not {value}."),
    "extends_too_deep": Text("The files extend one another in a circle, or more than {limit} deep."),
    "invalid_unconfirmed": Text(
        "unconfirmed is a table: write [unconfirmed], then lines such as kiriage = [true, false]."
    ),
    "invalid_penalties": Text('penalties is a table: write [penalties], then lines such as kuikae = "dead_hand".'),
    "unknown_foul": Text("There is no foul {name} under [penalties]. The fouls are {fouls}."),
    "invalid_penalty_rule": Text(
        '{foul} takes a penalty such as "chombo", or a table of penalty, rulebook and section, each in quotes.'
    ),
    "invalid_by_table": Text('by_table takes a list of options, such as ["length"].'),
    "conflicting_unconfirmed": Text("{option} is set to one value, and has another first under [unconfirmed]."),
    "invalid_logged_rules": Text("The rules that the log states cannot be used. {message}"),
    # The command
    "help.command": Text("List the presets, show every option of one ruleset, or compare several."),
    "help.arguments": Text("A ruleset is a preset or a file. The first word may be left out."),
    "usage.list": Text("`rules list` takes no ruleset."),
    "usage.show": Text("`rules show` takes one ruleset."),
    "usage.compare": Text("`rules compare` takes two rulesets or more."),
    "show.by_table": Text("the log's own table decides"),
    "show.unconfirmed": Text("unconfirmed"),
    "show.unconfirmed_with_alternatives": Text("unconfirmed: may be {values:or}"),
    "show.remarks": Text("{remarks:semicolon}"),
    "compare.identical": Text("The rulesets agree on every option."),
    "compare.option_heading": Text("option"),
    "compare.legend": Text("? marks the likeliest value, which no source confirms."),
}
