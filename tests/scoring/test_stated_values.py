import pytest

import replay
from replay.model.yaku import is_dora
from replay.scenarios import library
from replay.scoring.stated_values import find_value_conflict
from tests.support.scenarios import replay_scenario

ALL_FU = [20, 25, *range(30, 120, 10)]


@pytest.mark.parametrize(
    ("han", "is_tsumo", "impossible_fu"),
    [(1, False, [20, 25]), (2, False, [20]), (1, True, [20, 25, 110]), (2, True, [25]), (3, True, []), (5, False, [])],
)
def test_han_and_fu_match_blanks_of_scoring_table(han, is_tsumo, impossible_fu):
    rules = replay.load_rules("standard")
    assert [fu for fu in ALL_FU if find_value_conflict(han, fu, is_tsumo, rules)] == impossible_fu


def test_no_scored_hand_has_conflict():
    results = [replay_scenario(case) for case in library() if case.is_legal]
    wins = [(win, result.rules) for result in results for item in result.rounds for win in item.wins if win.score]
    conflicts = []
    for win, rules in wins:
        stated_yaku = tuple((yaku, han if is_dora(yaku) else 0) for yaku, han in win.score.yaku if han)
        for yaku in (stated_yaku, ()):
            conflicts.append(find_value_conflict(win.score.han, win.score.fu, win.hand.tsumo, rules, yaku))
    assert len(wins) > 100
    assert [str(conflict) for conflict in conflicts if conflict] == []
