"""Which wall of a seed each deal must use."""

from dataclasses import replace

import pytest

import replay
from replay.model.events import Chombo
from replay.selfplay import play_game


@pytest.mark.parametrize(("ending", "expected_code"), [([], "turn.no_ending"), ([Chombo(1)], "wall.out_of_order")])
def test_repeated_deal_is_one_error(ending, expected_code):
    game = play_game(1, "ema-2025")
    deal = game.events[0]
    result = replay.judge(replace(game, events=[deal, *ending, *game.events[:20]]))
    assert [error.code for error in result.list_errors()] == [expected_code]
