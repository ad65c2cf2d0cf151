"""``riichi-replay rules``."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Final

import typer

from replay.cli.error_handling import exit_with_error
from replay.cli.output.streams import print_json
from replay.cli.output.tables import format_table
from replay.cli.parameters import JsonOption
from replay.model.messages import Message
from replay.rulesets import Ruleset, compare_rules, get_option_definitions, list_rulesets, load_ruleset
from replay.rulesets.options import format_toml_value
from replay.rulesets.penalties import serialize_penalties
from replay.text import render_text
from replay.text.translation import translate_source_text
from replay.utilities.escaping import escape_controls

app = typer.Typer(add_completion=False)

# The index of the action that each verb names. It equals the number of rulesets that the action needs.
_ACTION_INDEXES: Final = {"list": 0, "show": 1, "compare": 2, "diff": 2}
_USAGE_ERRORS: Final = (
    Message("rulesets:usage.list"),
    Message("rulesets:usage.show"),
    Message("rulesets:usage.compare"),
)


@app.command(help=render_text("rulesets:help.command"))
def run_rules(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[list | show RULESET | compare RULESET RULESET...]", help=render_text("rulesets:help.arguments")
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    names = list(arguments or [])
    if names and names[0].lower() in _ACTION_INDEXES:
        action_index = _ACTION_INDEXES[names.pop(0).lower()]
        if action_index != min(len(names), 2):
            exit_with_error(_USAGE_ERRORS[action_index])
    if not names:
        _print_presets(as_json)
    elif len(names) == 1:
        _print_ruleset(load_ruleset(names[0]), as_json)
    else:
        _print_differences([load_ruleset(name) for name in names], as_json)


def _serialize_heading(ruleset: Ruleset) -> dict[str, object]:
    return {"name": ruleset.name, "title": ruleset.title, "about": ruleset.about, "extends": ruleset.extends or None}


def _print_rows(rows: list[list[str]]) -> None:
    for line in format_table(rows, "<" * len(rows[0])):
        print(line.rstrip())


def _print_presets(as_json: bool) -> None:
    if as_json:
        print_json([_serialize_heading(preset) | {"players": preset.values["players"]} for preset in list_rulesets()])
    else:
        _print_rows([[preset.name, translate_source_text(preset.title)] for preset in list_rulesets()])


def _print_ruleset(ruleset: Ruleset, as_json: bool) -> None:
    if as_json:
        values = {option: ruleset.values[option] for option in get_option_definitions()}
        details = {"options": values, "by_table": ruleset.by_table, "unconfirmed": ruleset.unconfirmed}
        print_json(_serialize_heading(ruleset) | details | {"penalties": serialize_penalties(ruleset.penalties)})
    else:
        print("\n".join(_format_toml_lines(ruleset)))


def _format_toml_lines(ruleset: Ruleset) -> Iterator[str]:
    """The output is a valid ruleset file, so that it can be saved and edited."""
    title = ": ".join(filter(None, [ruleset.name, translate_source_text(ruleset.title)]))
    for comment in filter(None, [title, translate_source_text(ruleset.about)]):
        yield f"# {escape_controls(comment)}"
    definitions = get_option_definitions()
    for section, options in groupby(definitions, lambda option: definitions[option].section):
        yield f"\n# {translate_source_text(section)}"
        for option in options:
            remarks = render_text("rulesets:show.remarks", remarks=list(_list_remarks(ruleset, option)))
            yield f"{option} = {format_toml_value(ruleset.values[option])}" + (f"  # {remarks}" if remarks else "")
    if ruleset.penalties:
        yield "\n[penalties]"
    for foul, fields in serialize_penalties(ruleset.penalties).items():
        entries = ", ".join(f"{key} = {format_toml_value(value)}" for key, value in fields.items())
        yield escape_controls(f"{foul} = {{ {entries} }}")


def _list_remarks(ruleset: Ruleset, option: str) -> Iterator[Message]:
    if option in ruleset.by_table:
        yield Message("rulesets:show.by_table")
    if alternatives := ruleset.unconfirmed.get(option, ())[1:]:
        yield Message("rulesets:show.unconfirmed_with_alternatives", values=list(map(format_toml_value, alternatives)))
    elif option in ruleset.unconfirmed:
        yield Message("rulesets:show.unconfirmed")


def _print_differences(rulesets: list[Ruleset], as_json: bool) -> None:
    names = [ruleset.name for ruleset in rulesets]
    differences = compare_rules(*[ruleset.rules for ruleset in rulesets])
    unconfirmed = [[option for option in ruleset.unconfirmed if option in differences] for ruleset in rulesets]
    if as_json:
        print_json({"rulesets": names, "differences": differences, "unconfirmed": unconfirmed})
    elif not differences:
        print(render_text("rulesets:compare.identical"))
    else:
        rows = [[option, *(_format_cell(ruleset, option) for ruleset in rulesets)] for option in differences]
        _print_rows([[render_text("rulesets:compare.option_heading"), *names], *rows])
        if any(unconfirmed):
            print()
            print(render_text("rulesets:compare.legend"))


def _format_cell(ruleset: Ruleset, option: str) -> str:
    return format_toml_value(ruleset.values[option]) + ("?" if option in ruleset.unconfirmed else "")
