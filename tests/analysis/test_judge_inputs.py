from pathlib import Path

import pytest

import replay

DEMO = Path(__file__).parents[2] / "fixtures" / "demo"
WRONG_SCORE = DEMO / "faulty" / "wrong-score.xml"


def test_judge_accepts_path_entry_and_game():
    entry = replay.read_one(WRONG_SCORE)
    expected = replay.judge(entry.game).findings
    assert expected
    for log in (WRONG_SCORE, str(WRONG_SCORE), entry):
        assert replay.judge(log).findings == expected


@pytest.mark.parametrize("value", [None, 5, b"game.xml", [WRONG_SCORE]])
def test_judge_rejects_other_types(value):
    with pytest.raises(TypeError, match=f"a path, an Entry or a Game, but got a value of type {type(value).__name__}"):
        replay.judge(value)


def test_judge_renders_findings_in_language():
    default, english, japanese = [
        replay.judge(WRONG_SCORE, language=tag).findings[0].message for tag in (None, "en", "ja")
    ]
    assert default == english != japanese


def test_judge_rejects_source_with_several_games():
    with pytest.raises(replay.SourceError, match="holds several games"):
        replay.judge(DEMO / "faulty")
