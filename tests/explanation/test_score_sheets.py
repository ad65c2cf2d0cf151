"""`explain` on games that have results and no tiles."""

import pytest

import replay
from importers.events.writer import write
from replay.model.events import Deposit, GameEnd, GameEndReason, Payment, Ryuukyoku, Win, make_sheet_deal
from replay.model.game import Evidence, Game, Header
from tests.support.cli import run_cli
from tests.support.explanations import PLAYER_NAMES

CORRECT_SCORES = (
    (30000, 35200, 24800, 30000),
    (28500, 33700, 26300, 30500),
    (28500, 33700, 24000, 33800),
)


def build_sheet(overpayment, stated_value):
    """Cho overpays Ben in the first hand. The last win is known only from its payment."""
    shift = (0, overpayment, -overpayment, 0)
    payments = [Payment(after=tuple(map(sum, zip(scores, shift, strict=True)))) for scores in CORRECT_SCORES]
    events = [
        *(make_sheet_deal(row=2), Win(1, 2, **stated_value), payments[0]),
        *(make_sheet_deal(row=3), Deposit(3), Ryuukyoku(tenpai=(False, False, True, True)), payments[1]),
        *(make_sheet_deal(row=4), Win(3, 2), payments[2]),
        GameEnd(GameEndReason.CLOCK),
    ]
    return Game(Header("events", PLAYER_NAMES, Evidence("ema-2016", is_explicit=True)), events)


@pytest.mark.parametrize("stated_value", [{"han": 3, "fu": 40}, {"points": 5200}])
def test_wrong_payment_is_corrected_in_every_later_hand(stated_value):
    game = replay.explain(build_sheet(300, stated_value)).game
    assert (game.has_tiles, game.find_first_error().round, game.rounds[0].row) == (False, "E1", 2)
    assert game.correction.scores == CORRECT_SCORES


def test_correct_sheet_has_no_correction():
    game = replay.explain(build_sheet(0, {"han": 3, "fu": 40})).game
    assert (game.verdict, game.correction, game.find_first_error()) == ("clean", None, None)
    assert [(win.han, win.fu, win.points, win.tile) for hand in game.rounds for win in hand.wins] == [
        (3, 40, 5200, ""),
        (None, None, 2000, ""),
    ]


@pytest.mark.parametrize("selector", [[], ["E1"], ["--event", "8"]], ids=["game", "round", "event"])
def test_text_matches_snapshot(selector, tmp_path, monkeypatch, snapshot):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sheet.jsonl").write_bytes(write(build_sheet(300, {"han": 3, "fu": 40})).data)
    assert run_cli("explain", "sheet.jsonl", *selector).stdout == snapshot
