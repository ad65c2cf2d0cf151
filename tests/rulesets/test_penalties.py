"""The ``[penalties]`` table of a ruleset file."""

import pytest

import replay
from tests.support.cli import run_cli


@pytest.mark.parametrize("preset", ["ema-2016", "wrc-2025"])
def test_shown_ruleset_keeps_penalties(preset, tmp_path):
    path = tmp_path / "copy.toml"
    path.write_text(run_cli("rules", "show", preset).stdout, encoding="utf-8")
    assert replay.load_ruleset(path).penalties == replay.load_ruleset(preset).penalties != {}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('penalties = "chombo"', "penalties is a table"),
        ('[penalties]\nlate = "chombo"', "There is no foul 'late'"),
        ('[penalties]\nkuikae = "fine"', 'kuikae takes one of "chombo", "dead_hand"'),
        ("[penalties]\nkuikae = 3", "kuikae takes a penalty"),
        ('[penalties]\nkuikae = { section = "4" }', "kuikae takes a penalty"),
        ('[penalties]\nkuikae = { penalty = "none", section = 4.1 }', "each in quotes"),
        ('[penalties]\nfalse_win = "none"\nfalse-win = "none"', "false_win is set twice"),
    ],
)
def test_invalid_penalty_is_refused(text, message, tmp_path):
    path = tmp_path / "club.toml"
    path.write_text(text)
    with pytest.raises(replay.RulesError, match=message):
        replay.load_ruleset(path)
