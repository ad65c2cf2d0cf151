"""The MJAI dialect that riichienv reads."""

import pytest

import replay
from replay.model.events import Call, Discard
from tests.support.event_streams import FIXTURES, parse_lines


def test_north_is_kita(tmp_path):
    source = FIXTURES / "mjai" / "three-players.mjson"
    replay.export(source, "mjai", tmp_path / "copy", dialect="riichienv")
    types = [line["type"] for line in parse_lines((tmp_path / "copy").read_bytes())]
    assert types.count("kita") == source.read_text().count('"type":"nukidora"') > 0
    assert replay.judge(tmp_path / "copy").verdict == "clean"


def test_dialect_requires_mjai():
    with pytest.raises(replay.ExportError, match="only to --to mjai"):
        replay.export(FIXTURES / "mjai" / "three-players.mjson", "events", "-", dialect="riichienv")


def test_real_three_player_games_replay_in_riichienv(corpus, tmp_path):
    riichienv = pytest.importorskip("riichienv")
    exports = replay.export(corpus / "tenhou-xml" / "rare", "mjai", tmp_path, players=3, gzip=True, dialect="riichienv")
    paths = [exported.path for exported in exports if exported.path]
    assert len(paths) > 10
    for path in paths:
        game = replay.read_one(path).game
        rounds = list(riichienv.MjaiReplay.from_jsonl(path, rule="tenhou").take_kyokus())
        actions = [step[-1].action_type for kyoku in rounds for step in kyoku.steps(skip_single_action=False)]
        calls = [event.meld.type for event in game.events if isinstance(event, Call)]
        assert len(rounds) == len(replay.judge(game).rounds), path
        assert actions.count(riichienv.ActionType.KITA) == calls.count("north"), path
        assert actions.count(riichienv.ActionType.DISCARD) == sum(
            isinstance(event, Discard) for event in game.events
        ), path
