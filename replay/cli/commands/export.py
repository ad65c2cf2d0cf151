"""``riichi-replay export``."""

from collections import Counter
from contextlib import closing
from typing import Annotated, Final

import typer

from replay.batch import get_core_count
from replay.cli.error_handling import EXIT_BAD_LOG, EXIT_INTERNAL_ERROR
from replay.cli.parameters import EncodingOption, ForceOption, JobsOption, OptionalSourcesArgument, RulesOption
from replay.conversion.destinations import STANDARD_OUTPUT
from replay.conversion.exporter import iterate_exports
from replay.conversion.options import SkipReason
from replay.model.messages import Message
from replay.model.results import Verdict
from replay.sources.format_registry import EXPORT_FORMATS, MJAI_DIALECTS
from replay.text.translation import render_message, render_text
from replay.utilities.escaping import escape_controls

_SKIP_MESSAGE_IDS: Final = {
    SkipReason.VERDICT: "export:skipped.verdict",
    SkipReason.PLAYERS: "export:skipped.players",
    SkipReason.DUPLICATE: "export:skipped.duplicate",
}

app = typer.Typer(add_completion=False)


@app.command(help=render_text("export:help"))
def run_export(
    to: Annotated[str, typer.Option("--to", metavar="|".join(EXPORT_FORMATS), help=render_text("export:help.to"))],
    sources: OptionalSourcesArgument = None,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help=render_text("export:help.output"))
    ] = STANDARD_OUTPUT,
    rules: RulesOption = None,
    anonymize: Annotated[bool, typer.Option("--anonymize", help=render_text("export:help.anonymize"))] = False,
    key_file: Annotated[
        str | None, typer.Option("--key-file", metavar="FILE", help=render_text("export:help.key_file"))
    ] = None,
    verdicts: Annotated[
        list[str] | None, typer.Option("--verdict", metavar="VERDICT", help=render_text("export:help.verdict"))
    ] = None,
    player_count: Annotated[
        int | None, typer.Option("--players", metavar="3|4", help=render_text("export:help.players"))
    ] = None,
    unique: Annotated[bool, typer.Option("--unique", help=render_text("export:help.unique"))] = False,
    db: Annotated[str | None, typer.Option("--db", metavar="FILE", help=render_text("export:help.report"))] = None,
    gzip: Annotated[bool, typer.Option("--gzip", help=render_text("export:help.gzip"))] = False,
    dialect: Annotated[
        str | None, typer.Option("--dialect", metavar="|".join(MJAI_DIALECTS), help=render_text("export:help.dialect"))
    ] = None,
    manifest: Annotated[
        str | None, typer.Option("--manifest", metavar="FILE", help=render_text("export:help.manifest"))
    ] = None,
    jobs: JobsOption = None,
    force: ForceOption = False,
    encoding: EncodingOption = None,
) -> None:
    other_export_counts: list[int] = []
    exports = iterate_exports(
        sources or [],
        to,
        output,
        rules=rules,
        anonymize=anonymize,
        key_file=key_file,
        verdict=verdicts,
        players=player_count,
        unique=unique,
        db=db,
        gzip=gzip,
        dialect=dialect,
        manifest=manifest,
        jobs=jobs or get_core_count(),
        force=force,
        encoding=encoding,
        report_other_exports=other_export_counts.append,
    )
    loss_counts: Counter[str] = Counter()
    written_counts: Counter[Verdict] = Counter()
    skip_counts: Counter[SkipReason] = Counter()
    rejected_verdicts: set[Verdict] = set()
    last_path = output
    with closing(exports):
        for exported in exports:
            if exported.error:
                _print_status(Message("export:not_written", source=exported.source, error=exported.error))
            if exported.skip_reason:
                skip_counts[exported.skip_reason] += 1
            elif exported.error:
                rejected_verdicts.add(exported.verdict)
            else:
                written_counts[exported.verdict] += 1
                loss_counts.update(exported.losses)
                last_path = exported.path
    is_single_game = written_counts.total() == 1
    for loss, count in loss_counts.items():
        _print_status(Message("export:loss" if is_single_game else "export:loss_in_games", loss=loss, count=count))
    for reason, message_id in _SKIP_MESSAGE_IDS.items():
        if skip_counts[reason]:
            _print_status(Message(message_id, count=skip_counts[reason]))
    if written_counts or not rejected_verdicts:
        _print_status(_describe_written_games(written_counts, last_path if is_single_game else output))
    if any(other_export_counts):
        _print_status(Message("export:other_exports", directory=output, count=sum(other_export_counts)))
    if rejected_verdicts:
        raise typer.Exit(EXIT_INTERNAL_ERROR if Verdict.FAILED in rejected_verdicts else EXIT_BAD_LOG)


def _describe_written_games(counts: Counter[Verdict], path: str) -> Message:
    verdicts = [
        Message("audit:verdict_count", count=count, verdict=verdict)
        for verdict, count in counts.items()
        if verdict != Verdict.CLEAN
    ]
    return Message(
        "export:written_with_verdicts" if verdicts else "export:written",
        count=counts.total(),
        verdicts=verdicts,
        output=Message("export:standard_output") if path == STANDARD_OUTPUT else path,
    )


def _print_status(message: Message) -> None:
    typer.echo(escape_controls(render_message(message)), err=True)
