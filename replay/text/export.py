"""The command ``export``, and its errors."""

from typing import Final

from replay.text.templates import Catalog, Plural, Text

CATALOG: Final[Catalog] = {
    # Help
    "help": Text("Write games in another format."),
    "help.to": Text("The format to write."),
    "help.output": Text("A file, a directory for one file per game, or - for standard output."),
    "help.anonymize": Text("Leave out names, ids, dates, titles, seeds and wall hashes."),
    "help.key_file": Text("With --anonymize, derive each player's pseudonym from the secret key in this file."),
    "help.verdict": Text("Select the games with this verdict: clean, partial or mismatch. May be repeated."),
    "help.players": Text("Select the games with this many players."),
    "help.unique": Text("Write only the first copy of each game."),
    "help.report": Text("Take the games, their verdicts and their rules from this report."),
    "help.gzip": Text("Compress each file."),
    "help.dialect": Text("The program that will read the MJAI."),
    "help.manifest": Text("Where to list what was written and what was left out."),
    # Summary
    "skipped.verdict": Plural(
        "Skipped {count:,} game with another verdict.", "Skipped {count:,} games with another verdict."
    ),
    "skipped.players": Plural(
        "Skipped {count:,} game with another number of players.",
        "Skipped {count:,} games with another number of players.",
    ),
    "skipped.duplicate": Plural("Skipped {count:,} duplicate.", "Skipped {count:,} duplicates."),
    "other_exports": Plural(
        "{directory} also holds {count:,} file from an earlier export, which is not in this selection.",
        "{directory} also holds {count:,} files from earlier exports, which are not in this selection.",
    ),
    "not_written": Text("Not written: {source}: {error}"),
    "loss": Text("Left out: {loss}."),
    "loss_in_games": Plural("Left out of {count:,} game: {loss}.", "Left out of {count:,} games: {loss}."),
    "written": Plural("Wrote {count:,} game to {output}.", "Wrote {count:,} games to {output}."),
    "written_with_verdicts": Plural(
        "Wrote {count:,} game ({verdicts}) to {output}.", "Wrote {count:,} games ({verdicts}) to {output}."
    ),
    "standard_output": Text("standard output"),
    # Usage errors
    "invalid_input_type": Text("Expected a path, an Entry or a Game, but got a value of type {type}."),
    "unknown_format": Text("There is no format {name} to export to. Choose from {formats}."),
    "unknown_dialect": Text("There is no MJAI dialect {name}. Choose from {dialects}."),
    "dialect_needs_mjai": Text("--dialect applies only to --to mjai."),
    "invalid_verdict": Text("Games cannot be selected by the verdict {value}. Choose from {choices}."),
    "invalid_player_count": Text("--players must be 3 or 4, not {value}."),
    "key_needs_anonymize": Text("--key-file applies only with --anonymize."),
    "unreadable_key_file": Text("The key file cannot be used. {error}"),
    "short_key": Text("The key for pseudonyms must have at least {min_length} characters."),
    "gzip_to_terminal": Text("Compressed data cannot be shown in a terminal. Name an output with -o."),
    "manifest_is_output": Text("The manifest cannot be {manifest}, because games may be written there."),
    "report_needs_paths": Text("A report selects from files and links, and cannot be used with an Entry or a Game."),
    "unknown_stored_rules": Text("The report holds rules from a later release. Name the rules with --rules."),
    "single_game_format": Text("A {format} file holds one game, so name a directory for these games."),
    "directory_in_source": Text("{directory} is inside the source {source}, so its files would be read as logs."),
    "only_copy_of_file": Text(
        "{output} was exported from {source}, which has since been changed or removed, so it may be the only copy "
        "of a game. Choose another name, or pass --force to replace it."
    ),
    "only_copy_of_stream": Text(
        "{output} was exported from a pipe or a link, so it may be the only copy of a game. "
        "Choose another name, or pass --force to replace it."
    ),
    # Games that are not written
    "unknown_indicator": Text("{format} cannot hold a round whose dora indicator is not recorded. Export to events."),
    "ruling": Text("{format} cannot express a referee's ruling."),
    "unreadable_copy": Text("{format} cannot express this game, because the copy cannot be audited. {error}"),
    "copy_has_error": Text("{format} cannot express this game, because the copy would gain an error. {finding}"),
    "copy_is_partial": Text("{format} cannot express this game, because the copy would be partial."),
    "changed_since_audit": Text("The log has changed since it was audited. Audit it again."),
    "not_in_report": Text("The log is not in the report. Audit it first."),
    "missing_since_audit": Text("The log is in the report, but its source can no longer be read."),
    "internal_error": Text("A bug in riichi-replay stopped the export of this game: {error}"),
}
