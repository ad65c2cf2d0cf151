"""The help and the output of ``riichi-replay corpus``."""

from typing import Final

from replay.text.templates import Catalog, Plural, Term, Text

CATALOG: Final[Catalog] = {
    "help.corpus": Text("Build test cases for rule engines, and run them."),
    "help.build": Text("Write cases from a sample of clean games that covers every situation, or from self-play."),
    "help.output": Text("The default is corpus.jsonl. A .gz file is compressed, and - is standard output."),
    "help.times": Text("The number of rounds to sample for each situation."),
    "help.keep_origin": Text("Record which log each case comes from."),
    "help.run": Text("Send cases to an engine as JSON Lines, and report its failures by likely cause."),
    "help.command": Text("The engine and its arguments."),
    "help.cases": Text("A corpus file. The default is the bundled suite."),
    "help.kind": Text("Run only these kinds of case."),
    "help.situation": Text("Run only the cases with these situations, finding codes or groups."),
    "help.id": Text("Run only the cases with these ids."),
    "help.exclude": Text("Leave out the cases with these situations, finding codes or groups, such as bookkeeping."),
    "help.rules": Text("Run every case that holds under these rules, and send only these rules."),
    "help.known_failures": Text("A file of the ids of cases that may fail."),
    "help.accept_failures": Text("Add the new failures to the --known-failures file."),
    "help.selfplay": Text("Write this many cases from self-played games under --rules, instead of reading logs."),
    "help.seed": Text("The seed for --selfplay."),
    "run.accept_without_file": Text("--accept-failures needs --known-failures FILE."),
    "run.cause_count": Plural("{count:,} failure: {cause}", "{count:,} failures: {cause}"),
    "run.known_failures": Plural("{count:,} failure is known.", "{count:,} failures are known."),
    "run.fixed": Plural("{count:,} known failure now passes: {ids}.", "{count:,} known failures now pass: {ids}."),
    "help.timeout": Text("The time limit for each response."),
    "help.junit": Text("Also write the results as JUnit XML."),
    "help.show": Text("The number of failures to show in full."),
    "help.suite": Text("Print the bundled suite as JSON Lines."),
    "build.json_conflict": Text("--json and the cases cannot both go to standard output."),
    "build.no_clean_game": Text(
        "No clean game gave a case ({verdicts}), so nothing was written. Run `audit` for details."
    ),
    "build.failed_games": Text("Some games were omitted because of a bug in riichi-replay. Run `audit` to list them."),
    "build.verdict_count": Text("{count:,} {verdict:verdict}"),
    "build.kind_count": Text("{count:,} {kind}"),
    "build.games": Plural("Read {count:,} game ({verdicts}).", "Read {count:,} games ({verdicts})."),
    "build.rounds": Plural(
        "Sampled {sampled:,} of the clean games' {count:,} round. {coverage}",
        "Sampled {sampled:,} of the clean games' {count:,} rounds. {coverage}",
    ),
    "build.coverage": Plural("The sample covers {count:,} situation.", "The sample covers {count:,} situations."),
    "build.cases_to_file": Plural(
        "Wrote {count:,} case ({kinds}) to {path}.", "Wrote {count:,} cases ({kinds}) to {path}."
    ),
    "build.cases_to_stdout": Plural(
        "Wrote {count:,} case ({kinds}) to standard output.", "Wrote {count:,} cases ({kinds}) to standard output."
    ),
    "build.scarce": Plural(
        "Covered fewer than {count} time: {situations}.", "Covered fewer than {count} times: {situations}."
    ),
    "build.unusable": Text("Found only in rounds whose moves do not determine their result: {situations}."),
    "build.missing": Text("Missing: {situations}."),
    "run.kind_column": Term("column heading", "kind"),
    "run.failure_marker": Term("table row with a failure", "FAIL"),
    "run.hidden_failures": Plural(
        "{count:,} more failure is not shown. See --show.", "{count:,} more failures are not shown. See --show."
    ),
    "run.skip_reason": Plural("Skipped {count:,} case: {reason}", "Skipped {count:,} cases: {reason}"),
    "run.field_count": Text("{field} ({count:,})"),
    "run.unanswered": Text("Not answered, so not checked: {fields}."),
    "run.stopped": Plural(
        "Stopped early, with {count:,} case not run. {reason}", "Stopped early, with {count:,} cases not run. {reason}"
    ),
    "run.totals": Text("{passed:,} passed, {failed:,} failed, {skipped:,} skipped."),
}
