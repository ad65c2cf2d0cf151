import os
from pathlib import Path

import pytest

from tests.support.archives import write_files

# Another package's importer. The first line of a log selects how it fails.
PLUGIN_SOURCE = b"""
import os
from importers import events
from replay.model.document import Document

def recognises(document):
    return document.data.startswith(b"PLUGIN ")

def read(document):
    failure_mode, _, payload = document.data.partition(b"\\n")
    if b"raise" in failure_mode:
        raise KeyError("oops")
    if b"die" in failure_mode and not os.path.exists("died"):
        if b"once" in failure_mode:
            open("died", "w").close()
        os._exit(9)
    (game,) = events.read(Document(bytes.fromhex(payload.decode())))
    if b"rename" in failure_mode:
        game.header.names = ("Ema", chr(0xD800), "Wes", "Nao")
    return iter([game])
"""


@pytest.fixture(scope="session")
def corpus():
    """The directory of real logs, which the project may not redistribute."""
    directory = os.environ.get("RIICHI_REPLAY_CORPUS")
    if not directory:
        pytest.skip("set RIICHI_REPLAY_CORPUS to a directory of real logs to run this test")
    return Path(directory)


@pytest.fixture(scope="session", autouse=True)
def isolated_session_state(tmp_path_factory):
    """Module and session fixtures run before `isolated_directories`, so they need their own state directory."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        patch.setenv("LANGUAGE", "en")
        yield


@pytest.fixture(autouse=True)
def isolated_directories(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RIICHI_REPLAY_CACHE", str(tmp_path / ".cache"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.getbasetemp() / f"{tmp_path.name}-state"))
    # No test may contact Tenhou. A test of downloads starts its own server on loopback.
    monkeypatch.setenv("RIICHI_REPLAY_TENHOU_SERVER", "nowhere:")


@pytest.fixture
def plugin(tmp_path):
    """The environment in which a process finds `PLUGIN_SOURCE` installed."""
    files = {
        "toy.py": PLUGIN_SOURCE,
        "toy-1.dist-info/METADATA": b"Name: toy\nVersion: 1\n",
        "toy-1.dist-info/entry_points.txt": b"[riichi_replay.importers]\ntoy = toy\n",
    }
    return {"PYTHONPATH": str(write_files(tmp_path / ".site", files))}
