"""``riichi-replay view``."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from replay.cli.commands.explain import Selection, add_selection_options
from replay.cli.language_choice import LANGUAGE_OPTION
from replay.cli.parameters import ForceOption, LogArgument
from replay.sources import Entry, read_one
from replay.sources.output_files import check_output_path, is_directory_path
from replay.text import render_text
from replay.utilities.escaping import escape_controls
from replay.viewer.renderer import choose_page_path, view

app = typer.Typer(add_completion=False)


@app.command(help=render_text("viewer:help.command"))
@add_selection_options
def run_view(
    context: typer.Context,
    log: LogArgument,
    selection: Selection,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help=render_text("viewer:help.output"))
    ] = None,
    force: ForceOption = False,
) -> None:
    source: str | Entry = log
    path = None if output == "-" else output
    if not output or (path and is_directory_path(path)):
        source = read_one(log, encoding=selection["encoding"])
        path = str(choose_page_path(source, Path(output or ""), force))
        check_output_path(path, [log])
    # Without --language, the reader's browser chooses, whatever the sender's locale is.
    html = view(source, path, force=force, language=context.meta.get(LANGUAGE_OPTION), **selection)
    if path is None:
        sys.stdout.buffer.write(html.encode())
    else:
        typer.echo(escape_controls(render_text("viewer:written", path=path)), err=True)
