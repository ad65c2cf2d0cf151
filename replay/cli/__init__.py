"""The ``riichi-replay`` command. Each subcommand is a module with a Typer ``app``, imported only when it is used."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any, Final

import typer
from typer.core import TyperGroup

from replay.cli.error_handling import exit_with_error, handle_errors, translate_usage_errors
from replay.cli.language_choice import detect_locale_language, find_language_argument
from replay.cli.shared_options import add_shared_options
from replay.model.messages import Message, add_suggestions
from replay.text import render_text
from replay.text.languages import Language, use_language
from replay.utilities.suggestions import suggest_names
from replay.utilities.termination import unwind_on_termination

COMMANDS: Final = (
    "audit",
    "findings",
    "score",
    "rules",
    "explain",
    "view",
    "diff",
    "standings",
    "export",
    "corpus",
    "serve",
)


def _describe_unknown_command(name: str) -> Message:
    if os.path.exists(name):
        return Message("cli:path_as_command", name=repr(name))
    return add_suggestions(Message("cli:unknown_command", name=repr(name)), suggest_names(name.lower(), COMMANDS))


class _LazyCommandGroup(TyperGroup):
    def main(self, args: Sequence[str] | None = None, *positional: Any, **options: Any) -> Any:
        language = find_language_argument(sys.argv[1:] if args is None else args)
        add_shared_options(self)
        with use_language(language or (detect_locale_language() if args is None else None)):
            return super().main(args, *positional, **options)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with translate_usage_errors():
            return super().parse_args(ctx, args)

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        # A module's help is rendered once, in English, and is translated when it is shown.
        with use_language(Language.ENGLISH):
            command = typer.main.get_command(import_module(f"replay.cli.commands.{cmd_name}").app)
            add_shared_options(command)
        command.name = cmd_name
        return command

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in COMMANDS:
            exit_with_error(_describe_unknown_command(args[0]))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with unwind_on_termination(), handle_errors(), translate_usage_errors():
            return super().invoke(ctx)


app = typer.Typer(
    cls=_LazyCommandGroup,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _show_version(is_requested: bool) -> None:
    if is_requested:
        from replay.version import get_version, is_compiled

        typer.echo(f"riichi-replay {get_version()} ({'compiled' if is_compiled() else 'uncompiled'})")
        raise typer.Exit


@app.callback(help=render_text("cli:help.program"))
def _parse_global_options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help=render_text("cli:help.version")),
    ] = False,
) -> None:
    """Each option does its work in its own callback."""


def main() -> None:
    # Reference counting frees a game's objects, so frequent collection, or a last one at exit, only costs time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # A job scheduler may start the process with these streams closed.
    sys.stdin = sys.stdin or open(os.devnull, encoding="utf-8")  # noqa: SIM115
    sys.stdout = sys.stdout or open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A character that the terminal cannot encode is printed as an escape sequence instead of raising.
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="riichi-replay")
