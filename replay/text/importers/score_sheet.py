"""Errors in a score sheet or a Pantheon text log."""

from typing import Final

from replay.text.templates import Catalog, Term, Text

CATALOG: Final[Catalog] = {
    "in_row": Text("Row {row}: {message}"),
    "in_cell": Text("Row {row}, column {heading}: {message}"),
    # The layout
    "no_hands": Text("The score sheet has no hands."),
    "no_players": Text("The sheet names no players. Add a column for each player, or a row `players` above the table."),
    "player_count": Text(
        "The players seem to be {names}, but a game has 3 or 4. List them in a row `players` above the table."
    ),
    "uneven_columns": Text("Some players have more columns than others. Check the names in the headings."),
    "extra_cell": Text("There are more cells than headings. Put any cell that contains a comma in quotes."),
    "unread_column": Text("The column {heading} is not known, and was not checked."),
    "unread_row": Text("Row {row} is not a hand, and its numbers were not checked."),
    # Cells
    "too_long": Text("The text is over the limit of {limit:,} characters."),
    "not_a_number": Text("{text} is not a valid number."),
    "not_a_round": Text("{text} is not a round, such as E1 or South 3."),
    "not_a_result": Text(
        "{text} is not a result. Write ron, tsumo, draw, chombo, nagashi, or the type of abort, such as four winds."
    ),
    "unknown_yaku": Text("{text} is not a known yaku."),
    "unknown_player": Text("{text} is not one of the players: {names}."),
    "wind_as_player": Text("{text} could be a starting seat or a seat in this hand. Write the player's name."),
    "several_players": Text("Name one player. Each further winner of a ron needs a row with the result `also`."),
    "missing_player": Text("The player is missing."),
    "missing_score": Text("A player's score is missing."),
    "no_result": Text("The row has no winner or result."),
    "unexpected_cell": Text("This cell contradicts the rest of the row."),
    "invalid_discarder": Text("A ron needs one discarder other than the winner, and a tsumo has none."),
    "invalid_further_winner": Text("A further winner must follow another player's ron from the same discarder."),
    "shares_for_ron": Text("These are the shares of a tsumo, but the win is a ron."),
    "fourth_round": Text("A wind has three rounds with three players."),
    "subject.dealer": Term("restated fact", "the dealer"),
    "subject.sums": Text("the totals in row {row}"),
    # Pantheon
    "pantheon_scores": Text("A game must start with each player's name and final score, as in `aki:31000`."),
    "pantheon_hand": Text("{text} is not a ron, tsumo, draw or chombo in Pantheon's notation."),
    # Other commands
    "no_moves_to_compare": Text("This is a score sheet, which has no moves to compare."),
    "format_needs_tiles": Text("A score sheet has no tiles, which {format} needs. Export it as events."),
}
