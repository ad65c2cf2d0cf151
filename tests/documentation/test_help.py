"""The manual and ``--help`` name the same commands and options."""

import re
from pathlib import Path

import pytest
import typer

from replay.cli import COMMANDS, app

ROOT = Path(__file__).parents[2]
PAGES = [page.read_text(encoding="utf-8") for page in (ROOT / "docs").rglob("*.md")]
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z0-9-]*")
SHARED_OPTIONS = {"--help", "--language"}


def collect_options(command, path):
    """Each command and subcommand with its options. Of a pair such as --red/--no-red, the first stands for both."""
    options_by_command = {path: {name for param in command.params for name in param.opts if name.startswith("--")}}
    for name, subcommand in getattr(command, "commands", {}).items():
        options_by_command |= collect_options(subcommand, f"{path} {name}")
    return options_by_command


def load_command_options(name):
    return collect_options(typer.main.get_command(app).get_command(None, name), f"riichi-replay {name}")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_on_a_page_that_names_its_command(name):
    for command, options in load_command_options(name).items():
        pages = [page for page in PAGES if command in page]
        assert pages, f"no page names `{command}`"
        assert options - set(OPTION.findall("\n".join(pages))) - SHARED_OPTIONS == set(), command


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_in_an_example_exists(name):
    options = set().union(*load_command_options(name).values())
    for page in [*PAGES, (ROOT / "README.md").read_text(encoding="utf-8")]:
        # What follows a pipe, or the `--` of `corpus run`, belongs to another program.
        for example in re.findall(rf"riichi-replay {name}\b(.*?)(?: -- | \| |&&|`|$)", page, re.M):
            used = {option.replace("--no-", "--") for option in OPTION.findall(example) if option not in options}
            assert used <= options, f"riichi-replay {name}{example}"
