import pytest

import replay
from importers import pantheon
from replay.model.document import Document
from tests.support.score_sheets import SHEET_DIRECTORY

SAMPLE = (SHEET_DIRECTORY / "pantheon.txt").read_text()


def read_games(text):
    document = Document(text.encode())
    assert pantheon.recognises(document)
    return list(pantheon.read(document))


@pytest.mark.parametrize(
    "text",
    [SAMPLE, "\ufeffRound 1\n\n" + SAMPLE.upper().replace("\n", "\r\n"), SAMPLE.replace("\nalso", " also")],
    ids=["plain", "title", "also in the same line"],
)
def test_log_is_clean(text):
    [game] = read_games(text)
    result = replay.judge(game)
    assert (result.verdict, result.findings) == ("clean", [])
    assert [standing.score for standing in result.standings] == [31100, 24800, 32000, 32100]


def test_wrong_final_scores_are_located_at_their_line():
    [game] = read_games(SAMPLE.replace("aki:31100", "aki:30800").replace("dee:32100", "dee:32400"))
    assert [(error.code, error.row) for error in replay.judge(game).list_errors()] == [("flow.final_scores", 1)]


def test_impossible_value_that_was_paid_gives_one_finding_and_corrected_scores():
    [game] = read_games(SAMPLE.replace("3han 30fu", "3han 20fu").replace("24800 cho:32000", "23500 cho:33300"))
    assert [(error.code, error.row) for error in replay.judge(game).list_errors()] == [("score.impossible", 2)]
    assert [placing.score for placing in replay.explain(game).game.correction.standings] == [31100, 24800, 32000, 32100]


def test_winner_may_omit_own_stick():
    [game] = read_games(SAMPLE.replace(") riichi ben", ")"))
    result = replay.judge(game)
    assert (result.verdict, [finding.code for finding in result.findings]) == ("clean", ["input.defect"])


@pytest.mark.parametrize(
    ("old", "new", "text"),
    [
        ("ron ben from", "ron bob from", "Line 2: 'bob' is not one of the players"),
        ("from cho", "from ben", "Line 2: A ron needs one discarder"),
        ("draw tempai", "draw", "Line 3: 'draw ben dee riichi dee' is not a ron"),
        ("ben:24800", "ben:", "Line 1: A game must start with"),
    ],
)
def test_unreadable_game_does_not_affect_next_game(old, new, text):
    error, game = read_games(SAMPLE.replace(old, new) + "\n" + SAMPLE)
    assert (str(error).startswith(text), replay.judge(game).verdict) == (True, "clean"), error


def test_real_logs(corpus):
    """In game 5, a pinfu ron is entered and paid as 20 fu. Every game's final scores follow from its hands."""
    results = [replay.judge(game) for game in replay.read(corpus / "score-sheets")]
    errors = [(number, error.code) for number, result in enumerate(results, 1) for error in result.list_errors()]
    assert (len(results), errors) == (15, [(5, "score.impossible")])
    assert all(result.standings for result in results)
