"""Help and usage errors in the active language. Typer's own have English that cannot be translated."""

from collections.abc import Iterator
from inspect import cleandoc
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from replay.model.messages import Message, add_suggestions
from replay.text import render_text
from replay.text.translation import translate_source_text


def print_help(context: Any) -> None:
    command = context.command
    console = Console(markup=False, highlight=False, emoji=False)
    usage = " ".join([context.command_path, *_list_usage_pieces(context)])
    console.print(render_text("cli:help.usage", usage=usage), "", _translate_help(command), sep="\n")
    sections = {
        "cli:help.arguments": [_format_parameter(item) for item in command.params if not _is_option(item)],
        "cli:help.options": [
            _format_parameter(item) for item in command.params if _is_option(item) and not item.hidden
        ],
        "cli:help.commands": [
            (name, _translate_help(command.get_command(context, name)).splitlines()[0])
            for name in _list_commands(context)
        ],
    }
    for heading, rows in sections.items():
        if rows:
            table = Table.grid(
                Column(style="bold", max_width=40, overflow="fold"), Column(overflow="fold"), padding=(0, 2)
            )
            for row in rows:
                table.add_row(*map(Text, row))
            console.print("", Text(render_text(heading), "bold"), Padding.indent(table, 2), sep="\n")


def describe_usage_error(error: Any) -> Message:
    """`error` is one of Typer's usage errors, whose classes it does not export."""
    if hasattr(error, "possibilities"):
        return add_suggestions(Message("cli:unknown_option", name=error.option_name), error.possibilities)
    if hasattr(error, "param_type"):
        return Message("cli:missing_argument", name=_format_names(error.param))
    if getattr(error, "param", None):
        return Message("cli:invalid_value", name=_format_names(error.param))
    if hasattr(error, "option_name"):
        return Message("cli:invalid_value", name=error.option_name)
    return Message("cli:invalid_arguments")


def _is_option(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "option")


def _list_commands(context: Any) -> list[str]:
    return context.command.list_commands(context) if hasattr(context.command, "list_commands") else []


def _list_usage_pieces(context: Any) -> Iterator[str]:
    yield "[OPTIONS]"
    yield from (_format_names(parameter) for parameter in context.command.params if not _is_option(parameter))
    if _list_commands(context):
        yield "COMMAND ..."


def _translate_help(item: Any) -> str:
    return translate_source_text(cleandoc(item.help or ""))


def _format_names(parameter: Any) -> str:
    if not _is_option(parameter):
        return str(parameter.metavar or parameter.name.upper())
    names = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return names if parameter.is_flag else f"{names} {parameter.metavar or parameter.name.upper()}"


def _format_parameter(parameter: Any) -> tuple[str, str]:
    description = _translate_help(parameter)
    default = parameter.default if parameter.show_default else None
    if isinstance(parameter.show_default, str):
        default = translate_source_text(parameter.show_default)
    elif getattr(parameter, "secondary_opts", None) and default is not None:
        default = (parameter.opts if default else parameter.secondary_opts)[0]
    if parameter.required and _is_option(parameter):
        description = render_text("cli:help.required", description=description)
    elif default:
        description = render_text("cli:help.with_default", description=description, default=str(default))
    return _format_names(parameter), description
