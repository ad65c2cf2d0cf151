"""The sections for a paper score sheet, which has results and no tiles."""

from replay.cli.output.explanation.layout import format_name, format_section
from replay.cli.output.tables import format_table
from replay.explanation.records import GameSummary
from replay.model.messages import Message
from replay.text import render_text


def format_first_error(game: GameSummary[str]) -> list[str]:
    error = game.find_first_error()
    return format_section(Message("explain:heading.first_error"), [] if error is None else [error.message])


def format_running_scores(game: GameSummary[str]) -> list[str]:
    """The corrected scores stand beside each hand at which they differ from the sheet's."""
    names = [format_name(game, seat) for seat in range(len(game.players))]
    rows = [[render_text("explain:column.hand"), render_text("explain:column.round"), *names]]
    rows += [[str(number), hand.name, *map(str, hand.scores_after)] for number, hand in enumerate(game.rounds, 1)]
    align = "><" + ">" * len(names)
    blanks = [""] * len(names)
    if game.correction is not None and game.correction.scores != tuple(hand.scores_after for hand in game.rounds):
        rows[0] += [f"| {render_text('explain:column.corrected')}", *names]
        for row, hand, scores in zip(rows[1:], game.rounds, game.correction.scores, strict=True):
            row += ["|", *(blanks if scores == hand.scores_after else map(str, scores))]
        align += "<" + ">" * len(names)
    return format_section(Message("explain:heading.running_scores"), format_table(rows, align))
