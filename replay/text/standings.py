"""The remarks in an event's standings, and the help and output of ``riichi-replay standings``."""

from typing import Final

from replay.text.templates import Catalog, Plural, Term, Text

CATALOG: Final[Catalog] = {
    "line": Text("{path}, line {line_number}"),
    # Player names in a rulings file or a results sheet.
    "unknown_player": Text("No player in the logs is called {name}."),
    "unknown_player_in_game": Text("No player in {game} is called {name}."),
    "misspelt_player": Text(
        "No player in the logs is called {name}. Did you mean {suggestion}? "
        "If this is a different player, add a line `new_player = true`."
    ),
    "too_many_new_players": Text("More than {limit} names are in no log. Confirm them with `new_player = true`."),
    "ambiguous_player": Text(
        "{name} could be {matches:or}, who are different players in the logs. Spell it exactly as one of them."
    ),
    "event_and_rules": Text("An event file names its own rules. Set `rules` and `uma` there, in place of --rules."),
    "setup.lobby": Text("The game was played in lobby {logged}, but should have been in {expected:or}."),
    # Why a game is listed below the table.
    "left_out.not_clean": Text("The game is not clean, and needs a ruling to count or void it."),
    "left_out.setup": Text("The table's set-up is not the event's, so the game needs a ruling to count or void it."),
    "left_out.conflict": Text(
        "{source} is also a clean log of this game, but has other results. Add a ruling that counts one of them."
    ),
    "left_out.no_final_scores": Text("The final scores are not known. Count the game with `scores`, or void it."),
    "left_out.unknown_uma": Text("The game's uma is unknown. Name the event's rules with --rules or in its file."),
    "left_out.player_count": Plural(
        "The game has {count} player, but {rules} is for {expected}.",
        "The game has {count} players, but {rules} is for {expected}.",
    ),
    "left_out.unknown_chombo": Text(
        "The report does not say whose chombo it was. Audit the log again to count it under {rules}."
    ),
    "left_out.unknown_sticks": Text(
        "The report does not say how many riichi sticks were left. Audit the log again to count it under {rules}."
    ),
    "ruling.void": Text("A ruling voids the game."),
    "ruling.played_scores": Text("A ruling counts the game with the scores as they were played."),
    "ruling.own_scores": Text("A ruling counts the game with the referee's scores."),
    "ruling.entered": Text("The game was entered by its scores."),
    "remark.fixed_result": Text("A ruling fixes the result of {player}."),
    "ruling.reason": Text("(Reason: {reason})"),
    "remark.score_sum": Text("The scores add up to {total:,}, but the game began with {start_total:,}."),
    "remark.logged_results": Text(
        "The game counts with the log's own results, which are not checked because its uma is unknown."
    ),
    "remark.chombo_kept": Text(
        'The chombo is penalised as at the table (chombo = "{game_chombo}"), '
        'although {rules} has chombo = "{event_chombo}".'
    ),
    "remark.substitute": Text("{substitute} played for {player}."),
    "remark.unnamed_seats": Plural(
        "This seat has no unique name, so it counts for no player: {winds:wind}.",
        "These seats have no unique name, so they count for no player: {winds:wind}.",
        "winds",
    ),
    "copy.of": Text("This log is a copy of {source}."),
    "copy.entered": Text("This entry has the players and scores of {source}."),
    "copy.other_scores": Text("Its final scores differ."),
    "copy.other_names": Text("It names other players."),
    "copy.deleted": Text("Its file no longer exists."),
    "note.mixed_uma": Text(
        "The games were not all played with one uma, and each counts with its own. --rules sets one for all."
    ),
    "note.start_points": Text(
        "{rules} starts players with {expected:,} points, but some games started with {actual:,}. "
        "Check start_points and return_points: those games' results are not what the rules intend."
    ),
    "note.new_player": Text(
        "{location}: {name} is in no log, and was added as a new player. "
        "Check the spelling, and confirm it with `new_player = true`."
    ),
    "note.absent_logs": Text("{path} is in the event's `logs`, but does not exist."),
    "note.foreign_games": Plural(
        "The report has {count:,} game from outside the event's `logs`, which is ignored.",
        "The report has {count:,} games from outside the event's `logs`, which are ignored.",
    ),
    "note.empty_stage": Text("No game fits the `games` of the stage {stage} yet."),
    # The command.
    "help.event": Text("Audit and total the event that this file describes."),
    "help.output": Text("Also write the standings to a workbook, a CSV file or an offline page."),
    "help.command": Text("Show each player's games, places and total, and where published results differ."),
    "help.rules": Text("The event's own uma, oka, tie rule, leftover sticks and chombo deduction."),
    "help.rulings": Text("Games to count or void, penalties and substitutes."),
    "help.results": Text("Compare with published results, in CSV or xlsx."),
    "help.encoding": Text("The encoding of a CSV sheet that is not UTF-8, such as cp932."),
    "help.worksheet": Text("Which worksheet of an xlsx sheet holds the results."),
    "help.games": Text("List every counted game, with its results."),
    "help.csv": Text("Print the table as CSV, and the rest to stderr."),
    "headline.own_rules": Plural(
        "{count:,} game counted, under its own rules.", "{count:,} games counted, each under its own rules."
    ),
    "headline.event_rules": Plural("{count:,} game counted, under {rules}.", "{count:,} games counted, under {rules}."),
    "headline.left_out": Plural("Provisional: {count:,} game left out.", "Provisional: {count:,} games left out."),
    "headline.incomplete": Text("Provisional: an audit has not finished."),
    "written": Text("Wrote {path}."),
    "no_results": Text("No player has a result."),
    "column.rank": Term("standings column", "Rank"),
    "column.player": Term("standings column", "Player"),
    "column.games": Term("standings column", "Games"),
    "column.first": Term("standings column", "1st"),
    "column.second": Term("standings column", "2nd"),
    "column.third": Term("standings column", "3rd"),
    "column.fourth": Term("standings column", "4th"),
    "column.penalty": Term("standings column", "Penalty"),
    "column.total": Term("standings column", "Total"),
    "column.team": Term("standings column", "Team"),
    "column.stage": Term("standings column", "Stage"),
    "column.bonus": Term("standings column", "Bonus"),
    "column.carry_over": Term("standings column", "Carry-over"),
    "unnamed_stage": Text("First stage"),
    "no_log": Term("verdict", "no log"),
    "section.bonuses": Term("standings section", "Bonuses"),
    "section.fixed_results": Term("standings section", "Fixed results"),
    "section.directories": Text("Games from"),
    "section.incomplete": Text("Not audited to the end, so games may be absent. Audit these again"),
    "section.missing": Text("Missing, and not counted. `audit --prune` removes these from the report"),
    "section.deleted": Text("Counted, but deleted or moved since the audit. Audit their directories again"),
    "section.games": Text("Counted games"),
    "section.left_out": Term("standings section", "Left out"),
    "section.void": Term("standings section", "Void"),
    "section.counted": Term("standings section", "Counted"),
    "section.copies": Text("Copies, not counted again"),
    "section.penalties": Term("standings section", "Penalties"),
    "directory": Plural("{path} ({count:,} game)", "{path} ({count:,} games)"),
    "links": Plural("links and standard input ({count:,} game)", "links and standard input ({count:,} games)"),
    "unrecorded_sources": Text("the sources of an audit by an earlier version"),
    "more_paths": Plural("and {count:,} more, which --games lists", "and {count:,} more, which --games lists"),
    "game_results": Text("{source}: {results}"),
    "player_points": Text("{player} {points}"),
    "listed_game": Text("{source}: {verdict}"),
    "listed_game_with_players": Text("{source} ({players}): {verdict}"),
    "penalty_in_game": Text("{player} {points} in {source}"),
    "penalty_with_reason": Text("{penalty}: {reason}"),
    "inferred": Text("Inferred from the log in some clean games: {options}"),
    "unchecked": Text("Not checked in some clean games: {checks}"),
}


def format_thousands(points: float) -> str:
    """Format a result as organisers write it: 48200 is ``+48.2``."""
    return f"{points / 1000:+.{1 + bool(points % 100) + bool(points % 10)}f}" if points else "0.0"
