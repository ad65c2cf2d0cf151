"""Reading several named members of one archive."""

import tarfile

import pytest

import replay
from tests.support.archives import make_tar, make_zip, write_files
from tests.support.games import make_typed_game


@pytest.fixture(autouse=True)
def archive(tmp_path):
    members = {name: make_typed_game(name) for name in "abc"}
    members["two"] = make_typed_game("t1") + make_typed_game("t2")
    members["inner.zip"] = make_zip({name: make_typed_game(name) for name in "xy"})
    write_files(tmp_path, {"logs.tar.xz": make_tar(members, "xz"), "plain": make_typed_game("p")})


@pytest.mark.parametrize(
    ("selectors", "expected"),
    [
        ("a c", "a c"),
        ("c - a b", "c p a b"),
        ("two#2 a two#1 two", "t2 a t1 t1 t2"),
        ("inner.zip!y inner.zip b", "y x y b"),
    ],
)
def test_members_are_read_in_one_pass_and_in_named_order(selectors, expected, monkeypatch):
    opened_archives = []
    open_archive = tarfile.TarFile
    monkeypatch.setattr(tarfile, "TarFile", lambda **options: opened_archives.append(1) or open_archive(**options))
    sources = ["plain" if selector == "-" else f"logs.tar.xz!{selector}" for selector in selectors.split()]
    replay.export(sources, "events", "all.jsonl")
    assert (" ".join(game.header.names[1] for game in replay.read("all.jsonl")), len(opened_archives)) == (expected, 1)


def test_audit_continues_after_missing_member():
    with pytest.raises(replay.SourceError, match="absent"):
        replay.audit(["logs.tar.xz!absent", "logs.tar.xz!b", "logs.tar.xz!a"], "audit.db")
    with replay.open_report("audit.db") as db:
        assert sorted(row["member"] for row in db["games"].rows) == ["a", "b"]
