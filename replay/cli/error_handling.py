"""How a command ends when it fails. Exit status 1 always means a mismatch, so nothing here uses it."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final, NoReturn

import typer

from replay.model.errors import LogError
from replay.model.messages import Message, MessageError
from replay.text import render_text
from replay.text.translation import is_english_active
from replay.utilities.escaping import escape_controls

EXIT_USAGE_ERROR: Final = 2
EXIT_BAD_LOG: Final = 3
EXIT_INTERNAL_ERROR: Final = 4
EXIT_INTERRUPTED: Final = 130
EXIT_PIPE_CLOSED: Final = 141


def exit_with_error(message: Message, status: int = EXIT_USAGE_ERROR) -> NoReturn:
    typer.echo(escape_controls(render_text("cli:error", message=message)), err=True)
    raise typer.Exit(status)


def discard_output() -> None:
    """Redirect standard output once the reader of its pipe has exited, so that Python does not flush to it again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def handle_errors() -> Iterator[None]:
    """Turn an exception into a message and an exit status. Every command runs inside this."""
    try:
        yield
        sys.stdout.flush()
    except KeyboardInterrupt:
        typer.echo(render_text("cli:interrupted"), err=True)
        raise typer.Exit(EXIT_INTERRUPTED) from None
    except BrokenPipeError:
        discard_output()
        raise typer.Exit(EXIT_PIPE_CLOSED) from None
    except OSError as error:
        reason = error.strerror or str(error)
        if error.filename:
            exit_with_error(Message("cli:system_error_with_path", path=str(error.filename), reason=reason))
        exit_with_error(Message("cli:system_error", reason=reason))
    except MessageError as error:
        exit_with_error(error.message, _get_exit_status(error))
    except Exception as error:
        # Typer does not export the base class of its own exits and usage errors.
        if type(error).__module__.startswith("typer"):
            raise
        traceback.print_exception(error)
        exit_with_error(Message("cli:internal_error"), EXIT_INTERNAL_ERROR)


@contextmanager
def translate_usage_errors() -> Iterator[None]:
    """Replace Typer's usage errors, which are in English. Without a command, show the list of commands."""
    try:
        yield
    except typer.TyperException as error:
        from replay.cli.output.help import describe_usage_error, print_help

        context: Any = getattr(error, "ctx", None)
        if hasattr(getattr(context, "command", None), "list_commands") and not hasattr(error, "option_name"):
            print_help(context)
        message = describe_usage_error(error)
        if is_english_active():  # Typer's own sentence has more detail.
            message = Message("common:verbatim", text=f"{error.format_message().removesuffix('.')}.")
        command = context.command_path if context else "riichi-replay"
        exit_with_error(Message("cli:with_help_hint", message=message, command=command))


def _get_exit_status(error: MessageError) -> int:
    from replay.batch import WorkerError

    if isinstance(error, LogError):
        return EXIT_BAD_LOG
    return EXIT_INTERNAL_ERROR if isinstance(error, WorkerError) else EXIT_USAGE_ERROR
