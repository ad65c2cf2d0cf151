"""``riichi-replay standings``."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Final

import typer

from replay.batch.scheduler import get_core_count
from replay.cli.error_handling import exit_with_error
from replay.cli.output.progress import show_progress
from replay.cli.output.standings import CSV_COLUMNS, format_csv_row, format_headline, format_remarks, format_tables
from replay.cli.output.streams import print_csv, print_json
from replay.cli.parameters import (
    ForceOption,
    JobsOption,
    JsonOption,
    OptionalReportOption,
    ReportArgument,
    select_report_path,
)
from replay.model.messages import Message
from replay.text import render_text
from replay.tournament import Standings, standings
from replay.utilities.escaping import escape_controls

app = typer.Typer(add_completion=False)

EXIT_SHEET_DIFFERS: Final = 1


@app.command(help=render_text("standings:help.command"))
def run_standings(
    report: ReportArgument = None,
    db: OptionalReportOption = None,
    event: Annotated[Path | None, typer.Option(metavar="FILE", help=render_text("standings:help.event"))] = None,
    rules: Annotated[
        str | None, typer.Option("--rules", metavar="PRESET|FILE", help=render_text("standings:help.rules"))
    ] = None,
    rulings: Annotated[Path | None, typer.Option(metavar="FILE", help=render_text("standings:help.rulings"))] = None,
    results: Annotated[Path | None, typer.Option(metavar="SHEET", help=render_text("standings:help.results"))] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help=render_text("standings:help.encoding"))] = None,
    worksheet: Annotated[str | None, typer.Option(metavar="NAME", help=render_text("standings:help.worksheet"))] = None,
    list_games: Annotated[bool, typer.Option("--games", help=render_text("standings:help.games"))] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help=render_text("standings:help.output"))
    ] = None,
    force: ForceOption = False,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help=render_text("standings:help.csv"))] = False,
) -> None:
    if as_json and as_csv:
        exit_with_error(Message("report:json_and_csv"))
    report_path = select_report_path(report, db) if report or db else None
    if output is not None:
        # Imported here, because it loads the workbook and template libraries.
        from replay.tournament.output import check_standings_output, write_standings

        inputs = [path for path in (report_path, event, rules, rulings, results) if path is not None]
        check_standings_output(output, force=force, inputs=inputs)
    with show_progress() as progress:
        result = standings(
            report_path,
            event=event,
            rules=rules,
            rulings=rulings,
            results=results,
            encoding=encoding,
            worksheet=worksheet,
            list_games=list_games or output is not None,
            jobs=jobs or get_core_count(),
            progress=progress,
        )
    if output is not None:
        write_standings(result, output, force=force, inputs=inputs)
    _print_standings(result if list_games else result.drop_games(), as_json, as_csv)
    if output is not None:
        print(_join_lines([render_text("standings:written", path=str(output))]), file=sys.stderr)
    if result.results is not None and not result.results.agrees:
        raise typer.Exit(EXIT_SHEET_DIFFERS)


def _print_standings(result: Standings, as_json: bool, as_csv: bool) -> None:
    if as_json:
        print_json(result.as_dict())
    elif as_csv:
        print_csv(CSV_COLUMNS, map(format_csv_row, result.players))
        print(_join_lines([format_headline(result), *format_remarks(result)]), file=sys.stderr)
    else:
        title_lines = [result.title] if result.title else []
        print(_join_lines([*title_lines, format_headline(result), "", *format_tables(result), *format_remarks(result)]))


def _join_lines(lines: Iterable[str]) -> str:
    return "\n".join(escape_controls(line).rstrip() for line in lines)
