"""Keeping one pseudonym for each player under a secret key."""

import hmac
from dataclasses import replace
from pathlib import Path

import pytest

import replay
from replay.model.game import PlayerProfile
from tests.support.archives import write_files
from tests.support.cli import run_cli
from tests.support.games import make_typed_game

KEY = "correct horse battery staple"


@pytest.fixture(autouse=True)
def write_key_file(monkeypatch, tmp_path):
    monkeypatch.delenv("RIICHI_REPLAY_KEY", raising=False)
    (tmp_path / "key").write_text(KEY)


def export_names(name="Aki", account_id="", key_file="key"):
    write_files(".", {"log": make_typed_game(name)})
    game = replay.read_one("log").game
    game.header = replace(game.header, profiles=tuple(PlayerProfile(account_id * (seat == 1)) for seat in range(4)))
    (exported,) = replay.export(game, "mjai", "out/", anonymize=True, key_file=key_file)
    return replay.read_one(exported.path).game.header.names


def test_pseudonym_is_keyed_hash_of_name():
    expected = "Player " + hmac.digest(KEY.encode(), b"name\0Aki", "sha256")[:8].hex()
    first, second = export_names("Aki"), export_names("Ben")
    assert (first[1], first[0], len({*first, *second})) == (expected, second[0], 5)


def test_account_id_takes_precedence_over_name():
    assert export_names("Aki", "7")[1] == export_names("Renamed", "7")[1] != export_names("Aki", "8")[1]


@pytest.mark.parametrize("name", ["", "NoName"])
def test_guest_has_no_pseudonym(name):
    assert export_names(name)[1] == "Player 2"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_key_is_same_from_file_and_environment(encoding, monkeypatch):
    Path("saved").write_bytes(f"{KEY}\r\n".encode(encoding))
    monkeypatch.setenv("RIICHI_REPLAY_KEY", KEY)
    assert export_names(key_file="saved") == export_names(key_file=None)
    monkeypatch.setenv("RIICHI_REPLAY_KEY", KEY + "2")
    assert not set(export_names(key_file="saved")) & set(export_names(key_file=None))


@pytest.mark.parametrize(("key_file", "exit_code"), [("key", 0), (KEY, 2), ("short", 2)])
def test_key_is_in_no_output(key_file, exit_code):
    write_files(".", {"log": make_typed_game(), "short": b"horse"})
    result = run_cli("export", "log", "--to", "mjai", "-o", "out/", "--unique", "--anonymize", "--key-file", key_file)
    text = result.output + "".join(path.read_text() for path in Path().glob("out/*"))
    assert (result.exit_code, "horse" in text, "Aki" in text) == (exit_code, False, False)
