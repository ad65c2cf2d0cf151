"""Help and errors that belong to no single command."""

from typing import Final

from replay.text.templates import Catalog, Plural, Text

CATALOG: Final[Catalog] = {
    "help.program": Text("Replay riichi mahjong logs, and check every call, riichi, dora and payment."),
    "help.version": Text("Show the version, and whether it is compiled."),
    "help.log": Text("One game: a file, FILE#N, ARCHIVE!MEMBER, a Tenhou link or log id, or - for standard input."),
    "help.sources": Text(
        "Logs, directories, zip or tar archives, downloaders' databases, Tenhou links or log ids, "
        "or - for standard input."
    ),
    "help.rules": Text("Judge under these rules, not those that the log shows."),
    "help.report_argument": Text("The same as --db."),
    "help.report": Text("The SQLite report."),
    "help.jobs": Text("How many processes to use."),
    "help.jobs_default": Text("all cores"),
    "help.json": Text("Print JSON."),
    "help.encoding": Text(
        "The encoding of CSV score sheets and archive member names that are not in UTF-8, such as cp932 or gbk."
    ),
    "help.force": Text("Replace a file that is not this command's own earlier output. A source is never replaced."),
    "help.language": Text("The language of the text. The default is that of your locale."),
    "help.help": Text("Show this help."),
    "help.usage": Text("Usage: {usage}"),
    "help.arguments": Text("Arguments"),
    "help.options": Text("Options"),
    "help.commands": Text("Commands"),
    "help.required": Text("{description} (required)"),
    "help.with_default": Text("{description} (default: {default})"),
    "unknown_option": Text("There is no option {name}."),
    "missing_argument": Text("{name} is required."),
    "invalid_value": Text("{name} was given a value that it does not take, or lacks one."),
    "invalid_arguments": Text("The arguments do not fit this command."),
    "with_help_hint": Text("{message} See `{command} --help`."),
    "unknown_language": Text("There is no language {name}. Use {languages:or}."),
    "unknown_command": Text("No such command {name}."),
    "path_as_command": Text("No such command {name}. To check a log, put `audit` before it."),
    "two_reports": Text("Two reports were given: {argument}, and {option} with --db. Name only one."),
    "error": Text("Error: {message}"),
    "system_error": Text("{reason}."),
    "system_error_with_path": Text("{path}: {reason}."),
    "interrupted": Text("Interrupted."),
    "internal_error": Text("This is a bug in riichi-replay, not a fault of the log."),
    "verdict": Text("{clauses:semicolon}"),
    "progress": Plural("{count:,} game, {rate:,.0f} a second", "{count:,} games, {rate:,.0f} a second"),
}
