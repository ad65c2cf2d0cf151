"""``--language`` and ``--help``, which every command has."""

from typing import Annotated, Any

import typer

from replay.cli.error_handling import exit_with_error
from replay.cli.language_choice import LANGUAGE_OPTION
from replay.model.messages import InvalidValueError
from replay.text import render_text
from replay.text.languages import Language, parse_language

_app = typer.Typer(add_completion=False)


def add_shared_options(command: Any) -> None:
    """Add the options to `command` and its subcommands. Their values are not passed to the command's function."""
    for option in typer.main.get_command(_app).params:
        option.expose_value = False
        command.params.append(option)
    for subcommand in getattr(command, "commands", {}).values():
        add_shared_options(subcommand)


def _validate_language(context: typer.Context, tag: str | None) -> None:
    """The language is active already: see `find_language_argument`. `context.meta` tells it from the locale's."""
    try:
        if tag is not None:
            context.meta[LANGUAGE_OPTION] = parse_language(tag)
    except InvalidValueError as error:
        exit_with_error(error.message)


def _show_help(context: typer.Context, is_requested: bool) -> None:
    if is_requested:
        from replay.cli.output.help import print_help

        print_help(context)
        raise typer.Exit


@_app.command()
def _declare_options(
    language: Annotated[
        str | None,
        typer.Option(
            LANGUAGE_OPTION,
            metavar="|".join(Language),
            callback=_validate_language,
            is_eager=True,
            help=render_text("cli:help.language"),
        ),
    ] = None,
    shows_help: Annotated[
        bool, typer.Option("--help", "-h", callback=_show_help, is_eager=True, help=render_text("cli:help.help"))
    ] = False,
) -> None:
    """Each option does its work in its own callback."""
