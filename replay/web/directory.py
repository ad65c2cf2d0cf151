"""The directory that holds an event's whole state, and the operations that change its files."""

import os
import re
import shutil
import tempfile
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, Final

from filelock import FileLock

from replay.model.messages import Message, MessageError
from replay.report import DEFAULT_REPORT
from replay.sources.drafts import open_output_file
from replay.sources.file_names import is_system_file

EVENT_FILE_NAME: Final = "event.toml"
# Audits skip hidden directories, so nothing in these two counts as a game of the event.
PRIVATE_DIRECTORY_NAME: Final = ".riichi-replay"
REMOVED_DIRECTORY_NAME: Final = ".removed"
MAX_NAME_BYTES: Final = 180
MAX_DRAFT_SECONDS: Final = 24 * 3600

_NEW_EVENT_FILE: Final = 'logs = ["."]\n'
# `!` and `#` select a member or a game in a source's name. Windows forbids the others.
_RESERVED_CHARACTER: Final = re.compile(r'[<>:"|?*!#]')
_SUFFIXES: Final = re.compile(r"(?:\.[A-Za-z]\w{0,9}){0,2}\Z")
_ABSOLUTE_DIRECTORY: Final = re.compile(r"(?<![\w.:/\\<>)\]*?!#~-])(?:[A-Za-z]:[/\\]|/)(?:[^\s/\\]+[/\\])+")
_WINDOWS_DEVICE: Final = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


class DirectoryError(MessageError):
    """The directory cannot be served."""


def sanitize_file_name(name: str) -> str:
    """Return the last component of a client's file name, as a name that is visible and valid on every system."""
    name = _RESERVED_CHARACTER.sub("_", re.split(r"[/\\]", name)[-1])
    name = "".join(character for character in name if not unicodedata.category(character).startswith("C"))
    stem, suffix = os.path.splitext(unicodedata.normalize("NFC", name).strip(". ") or "log")
    suffix = suffix[:16]
    name = stem.encode()[: MAX_NAME_BYTES - len(suffix.encode())].decode(errors="ignore") + suffix
    return f"_{name}" if _WINDOWS_DEVICE.match(name) or is_system_file(name) else name


def generate_file_names(name: str) -> Iterator[str]:
    """Yield `name`, then ``-2``, ``-3`` and so on before its suffixes."""
    yield name
    match = _SUFFIXES.search(name, 1)
    assert match is not None
    for number in count(2):
        yield f"{name[: match.start()]}-{number}{match[0]}"


class EventDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.event_path = self.path / EVENT_FILE_NAME
        self.report_path = self.path / DEFAULT_REPORT
        self.private_path = self.path / PRIVATE_DIRECTORY_NAME
        self.removed_path = self.path / REMOVED_DIRECTORY_NAME
        # Hold this around each read-modify-write. It is reentrant, and excludes other threads and other servers.
        self.lock = FileLock(self.private_path / "lock")

    def create_missing_files(self) -> None:
        if self.path.exists() and not self.path.is_dir():
            raise DirectoryError(Message("web:not_a_directory", path=str(self.path)))
        self.path.mkdir(parents=True, exist_ok=True)
        self.private_path.mkdir(mode=0o700, exist_ok=True)
        with suppress(FileExistsError), self.event_path.open("x", encoding="utf-8") as stream:
            stream.write(_NEW_EVENT_FILE)

    def remove_stale_drafts(self) -> None:
        """Delete the drafts of a server that was killed. A recent one may belong to another server."""
        for path in self.private_path.glob("draft-*"):
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - MAX_DRAFT_SECONDS:
                    shutil.rmtree(path)

    def replace_event_file(self, text: str) -> None:
        """Replace event.toml atomically. The caller has held `lock` since it read the file."""
        with open_output_file(self.event_path) as stream:
            stream.write(text.encode() or b"\n")

    def store_file(self, output_directory: Path, name: str, content: IO[bytes]) -> Path:
        """Write `content` under the sanitized `name`, numbered if that name is taken, and return its path."""
        with self.create_draft_directory() as draft_directory:
            draft_path = draft_directory / "draft"
            with draft_path.open("wb") as draft:
                shutil.copyfileobj(content, draft)
            return self.move_file(draft_path, output_directory, sanitize_file_name(name))

    def move_file(self, path: Path, output_directory: Path, name: str) -> Path:
        """Move a file to `name`, numbered if that is taken, and return its path. `name` must be a safe name."""
        with self.lock:
            output_directory.mkdir(parents=True, exist_ok=True)
            candidates = (output_directory / candidate for candidate in generate_file_names(name))
            output_path = next(candidate for candidate in candidates if not os.path.lexists(candidate))
            shutil.move(path, output_path)
            return output_path

    @contextmanager
    def create_draft_directory(self) -> Iterator[Path]:
        self.private_path.mkdir(mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="draft-", dir=self.private_path) as name:
            yield Path(name)

    def hide_paths(self, text: str) -> str:
        """Return `text` with paths relative to this directory. Any other absolute path loses its start."""
        if "/" not in text and "\\" not in text:
            return text
        for directory in (self.path, *self.path.parents[:-1]):
            prefix = re.escape(os.path.join(directory, ""))
            text = re.sub(rf"(?<![\w.<-]){prefix}", "", text)
            if directory == self.path:
                text = re.sub(rf"(?<![\w.<-]){re.escape(str(directory))}(?![\w-])", ".", text)
        return _ABSOLUTE_DIRECTORY.sub("", text)
