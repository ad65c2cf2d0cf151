"""``riichi-replay corpus``."""

import gzip
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from replay import corpus
from replay.batch import get_core_count
from replay.cli.error_handling import EXIT_BAD_LOG, EXIT_INTERNAL_ERROR, exit_with_error
from replay.cli.output.corpus_summary import (
    describe_verdict_counts,
    format_build_summary,
    format_run_report,
    serialize_run_result,
)
from replay.cli.output.progress import show_progress
from replay.cli.output.streams import print_json
from replay.cli.parameters import (
    EncodingOption,
    ForceOption,
    JobsOption,
    JsonOption,
    OptionalSourcesArgument,
    RulesOption,
)
from replay.corpus.execution.junit import build_junit_report, is_junit_report
from replay.corpus.execution.known_failures import append_known_failures
from replay.corpus.execution.runner import DEFAULT_TIMEOUT_SECONDS
from replay.corpus.generation.builder import DEFAULT_SAMPLE_COUNT
from replay.model.messages import Message
from replay.model.results import Verdict
from replay.sources.drafts import open_output_file
from replay.sources.output_files import check_output_path, check_overwrite
from replay.text import render_text
from replay.utilities.escaping import escape_controls

app = typer.Typer(add_completion=False, help=render_text("corpus_command:help.corpus"))


@app.command("build", help=render_text("corpus_command:help.build"))
def build_corpus(
    sources: OptionalSourcesArgument = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help=render_text("corpus_command:help.output"))
    ] = None,
    sample_count: Annotated[
        int, typer.Option("--times", "-n", metavar="N", min=1, help=render_text("corpus_command:help.times"))
    ] = DEFAULT_SAMPLE_COUNT,
    rules: RulesOption = None,
    keep_origin: Annotated[
        bool, typer.Option("--keep-origin", help=render_text("corpus_command:help.keep_origin"))
    ] = False,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
    force: ForceOption = False,
    encoding: EncodingOption = None,
    case_count: Annotated[
        int | None, typer.Option("--selfplay", metavar="N", min=1, help=render_text("corpus_command:help.selfplay"))
    ] = None,
    seed: Annotated[int, typer.Option("--seed", metavar="N", help=render_text("corpus_command:help.seed"))] = 0,
) -> None:
    if as_json and output == "-":
        exit_with_error(Message("corpus_command:build.json_conflict"))
    with show_progress() as progress:
        summary = corpus.build(
            sources or (),
            output,
            times=sample_count,
            rules=rules,
            keep_origin=keep_origin,
            encoding=encoding,
            jobs=jobs or get_core_count(),
            progress=progress,
            force=force,
            selfplay=case_count,
            seed=seed,
        )
    if as_json:
        print_json(vars(summary))
    elif summary.cases:
        for line in format_build_summary(summary, sample_count):
            typer.echo(escape_controls(line), err=output == "-")
    if not summary.cases:
        verdicts = describe_verdict_counts(summary.games)
        exit_with_error(Message("corpus_command:build.no_clean_game", verdicts=verdicts), EXIT_BAD_LOG)
    if summary.games[Verdict.FAILED]:
        exit_with_error(Message("corpus_command:build.failed_games"), EXIT_INTERNAL_ERROR)


@app.command("run", help=render_text("corpus_command:help.run"))
def run_cases(
    command: Annotated[
        list[str], typer.Argument(metavar="-- COMMAND...", help=render_text("corpus_command:help.command"))
    ],
    cases_path: Annotated[
        Path | None, typer.Option("--cases", metavar="FILE", help=render_text("corpus_command:help.cases"))
    ] = None,
    kinds: Annotated[
        list[str] | None,
        typer.Option("--kind", metavar=",".join(corpus.CaseKind), help=render_text("corpus_command:help.kind")),
    ] = None,
    situations: Annotated[
        list[str] | None,
        typer.Option("--situation", metavar="NAME,...", help=render_text("corpus_command:help.situation")),
    ] = None,
    ids: Annotated[
        list[str] | None, typer.Option("--id", metavar="ID,...", help=render_text("corpus_command:help.id"))
    ] = None,
    excluded_topics: Annotated[
        list[str] | None, typer.Option("--exclude", metavar="NAME,...", help=render_text("corpus_command:help.exclude"))
    ] = None,
    rules: Annotated[
        str | None, typer.Option("--rules", metavar="PRESET|FILE", help=render_text("corpus_command:help.rules"))
    ] = None,
    known_failures: Annotated[
        Path | None,
        typer.Option("--known-failures", metavar="FILE", help=render_text("corpus_command:help.known_failures")),
    ] = None,
    accepts_failures: Annotated[
        bool, typer.Option("--accept-failures", help=render_text("corpus_command:help.accept_failures"))
    ] = False,
    timeout: Annotated[
        float, typer.Option("--timeout", metavar="SECONDS", help=render_text("corpus_command:help.timeout"))
    ] = DEFAULT_TIMEOUT_SECONDS,
    junit_path: Annotated[
        Path | None, typer.Option("--junit", metavar="FILE", help=render_text("corpus_command:help.junit"))
    ] = None,
    max_failure_count: Annotated[
        int, typer.Option("--show", metavar="N", min=0, help=render_text("corpus_command:help.show"))
    ] = 10,
    as_json: JsonOption = False,
    force: ForceOption = False,
) -> None:
    if accepts_failures and known_failures is None:
        exit_with_error(Message("corpus_command:run.accept_without_file"))
    cases = corpus.cases(
        cases_path,
        kinds=kinds or (),
        situations=situations or (),
        ids=ids or (),
        exclude=excluded_topics or (),
        rules=rules,
    )
    if accepts_failures and known_failures:
        known_failures.touch()
    if junit_path:
        check_output_path(
            junit_path,
            other_inputs=[*command, shutil.which(command[0]), cases_path or corpus.SUITE, known_failures, rules],
        )
        check_overwrite(junit_path, "corpus run", is_junit_report, force)
    with (
        _interrupt_on_signals() as signal_numbers,
        open_output_file(junit_path) if junit_path else nullcontext() as junit_stream,
    ):
        try:
            run_result = corpus.run(command, cases, timeout=timeout, known_failures=known_failures)
        except corpus.RunInterrupted as interruption:
            run_result = interruption.run
        if junit_stream:
            junit_stream.write(build_junit_report(run_result))
    if accepts_failures and known_failures:
        append_known_failures(known_failures, run_result)
    if as_json:
        print_json(serialize_run_result(run_result))
    else:
        typer.echo("\n".join(map(escape_controls, format_run_report(run_result, max_failure_count))))
    raise typer.Exit(128 + signal_numbers[0] if signal_numbers else run_result.exit_status)


@app.command("suite", help=render_text("corpus_command:help.suite"))
def print_suite() -> None:
    sys.stdout.buffer.write(gzip.decompress(corpus.SUITE.read_bytes()))


@contextmanager
def _interrupt_on_signals() -> Iterator[list[int]]:
    """Raise KeyboardInterrupt on the first SIGINT, SIGTERM or SIGHUP, and yield the list of signals received."""
    signal_numbers: list[int] = []

    def handle_signal(signal_number: int, _frame: object) -> None:
        signal_numbers.append(signal_number)
        if len(signal_numbers) == 1:  # A repeated signal must not abort the cleanup and the report.
            raise KeyboardInterrupt

    previous_handlers = {
        number: signal.signal(number, handle_signal)
        for number in signal.Signals
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP") and signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield signal_numbers
    finally:
        for number, handler in previous_handlers.items():
            signal.signal(number, handler)
