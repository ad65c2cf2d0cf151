"""Help, usage errors and the choice of a language."""

import pytest

from replay.cli import COMMANDS
from tests.support.cli import run_cli


@pytest.mark.parametrize("command", [*COMMANDS, "corpus run"])
def test_help_lists_shared_options(command):
    result = run_cli(*command.split(), "-h")
    assert result.exit_code == 0
    assert f" {command} [OPTIONS]" in result.stdout and "--language en|ja|zh" in result.stdout


def test_missing_command_lists_commands():
    result = run_cli()
    assert result.exit_code == 2
    assert all(f"\n  {command} " in result.stdout for command in COMMANDS)


def test_unknown_language_is_usage_error():
    result = run_cli("rules", "--language", "fr")
    assert (result.exit_code, result.stderr) == (2, "Error: There is no language 'fr'. Use en, ja or zh.\n")


def test_usage_error_points_to_help():
    result = run_cli("audit", "--jobs", "0", "game.xml")
    assert result.exit_code == 2
    assert "--jobs" in result.stderr and "audit --help" in result.stderr
