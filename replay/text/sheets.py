"""Errors in a published results sheet, and the output of its comparison with the logs."""

from typing import Final

from replay.text.templates import Catalog, Plural, Term, TermTable, Text

CATALOG: Final[Catalog] = {
    "unnamed_column": Text("column {number}"),
    # The layout.
    "with_layout_hint": Text("{message} Head the columns `player` and `total`, or `player`, `game` and `score`."),
    "unknown_teams": Text(
        "The sheet lists teams, but no player has one. Give each player's `team` in an --event file."
    ),
    "no_matching_column": Text("No column holds the players' totals or the results of their games."),
    "implied.seat": Term("sheet column", "Seat"),
    "implied.place": Term("sheet column", "Place"),
    "implied.result": Term("sheet column", "Result"),
    "no_player_column": Text("No column is headed `player`, or holds the names in the logs."),
    "several_worksheets": Text("Several worksheets list players: {names}. Choose one with --worksheet."),
    "ambiguous_headings": Text("Either of {headings:and} could hold the results. Rename the other."),
    "several_numeric_columns": Text("Several columns hold numbers, and no heading says which are the results."),
    "no_numeric_column": Text("No column holds numbers, and no heading says which are the results."),
    "uneven_columns": Text(
        "The players in a row do not all have the same columns, at {cell}. A column may be empty or missing."
    ),
    "no_rows": Text("The sheet has a header, and no rows below it."),
    "no_numbers": Text("The column of results holds no numbers."),
    "no_numbers_in_workbook": Text(
        "The column of results holds no numbers. If they are formulas, save the workbook from a spreadsheet program."
    ),
    # Cells.
    "split_cell": Text(
        "There are more cells than headings, so a comma may have split a number or a name. "
        "Put such cells in quotes, or save the sheet with semicolons."
    ),
    "not_a_number": Text("{text}, beside {name}, is not a number."),
    "ambiguous_mark": Text(
        "{text} could be {as_decimal} or {as_integer}. Write it with one decimal and no thousands separator."
    ),
    "ambiguous_sign": Text("{text} could be a gain or a loss, because other numbers have ▲ or ▼. Write + or -."),
    "mixed_units": Text(
        "{text} looks like points (48200), but as many numbers look like thousands (48.2). Write them all in one unit."
    ),
    "duplicate_total": Text(
        "{name} has two totals, in {first_cell} and {cell}. "
        "For a row per game, add a column `game`; or else correct the name."
    ),
    "duplicate_result": Text(
        "{name} is in game {game} twice, in {first_cell} and {cell}. "
        "Give each game its own name, or else correct the player's name."
    ),
    # The comparison.
    "title.totals": Text("{sheet}, read as totals in {unit:sheets.unit}"),
    "title.team_totals": Text("{sheet}, read as team totals in {unit:sheets.unit}"),
    "title.stage": Text("{title} (stage: {stage})"),
    "title.results": Text("{sheet}, read as each game's results in {unit:sheets.unit}"),
    "title.scores": Text("{sheet}, read as each game's scores before uma in {unit:sheets.unit}"),
    "differs": Plural(
        "{count:,} difference; the logs confirm {agreed}.", "{count:,} differences; the logs confirm {agreed}."
    ),
    "value_count": Plural("{count:,} figure", "{count:,} figures"),
    "agrees": Plural("It agrees with the logs ({count:,} figure).", "It agrees with the logs ({count:,} figures)."),
    "agrees_in_part": Plural(
        "It agrees with the logs in what was compared ({count:,} figure).",
        "It agrees with the logs in what was compared ({count:,} figures).",
    ),
    "unmatched": Text("Line {line_number}: {name} matches no player in the logs."),
    "unmatched_with_suggestion": Text("Line {line_number}: {name} matches no player in the logs. Is it {suggestion}?"),
    "wrong_team": Text("Cell {cell}: {player} is listed in {published}, but plays for {expected}."),
    "compared_columns": Text("Columns compared: {headings}"),
    "uncompared_columns": Text("Columns not compared: {headings}"),
    "uncompared_lines": Text("Lines not compared in {heading}: {line_numbers}"),
    "skipped_lines": Text("Lines skipped, because they hold no player's result: {line_numbers}"),
    "uncompared_worksheets": Text("Worksheets not compared: {names}"),
    "cause.swapped": Text("swapped with {cell}"),
    "cause.swapped_with_any": Text("two values swapped"),
    "cause.missed_penalty": Text("a missed penalty"),
    "cause.wrong_sign": Text("a wrong sign"),
    "cause.wrong_uma": Text("the wrong uma"),
    "cause.named_uma": Text("the wrong uma (places paid {uma})"),
    "cause.in_game": Text("{cause}, in {source}"),
    "column.cell": Term("sheet difference column", "Cell"),
    "column.cause": Term("sheet difference column", "Likely cause"),
    "column.player": Term("sheet difference column", "Player"),
    "column.column": Term("sheet difference column", "Column"),
    "column.published": Term("sheet difference column", "Published"),
    "column.expected": Term("sheet difference column", "Logs"),
    "column.offset": Term("sheet difference column", "Off by"),
    "column.game": Term("sheet difference column", "Game"),
    "not_published": Term("sheet value", "missing"),
    "not_counted": Term("sheet value", "not counted"),
}

TERMS: Final[dict[str, TermTable]] = {
    "unit": {
        "points": Term("number unit", "points"),
        "hundreds": Term("number unit", "hundreds"),
        "thousands": Term("number unit", "thousands"),
    },
}
