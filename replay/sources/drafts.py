"""Atomic file replacement through a draft file, and removal of the drafts of killed processes."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Final

from replay.model.messages import Message
from replay.sources.discovery import Source
from replay.sources.errors import SourceError

_DRAFT_NAME: Final = re.compile(r"\.riichi-replay-draft-([0-9]{1,9})-[0-9a-f]{16}")


@contextmanager
def open_output_file(output: Source, *, remove_stale: bool = True) -> Iterator[IO[bytes]]:
    """Yield a stream whose content atomically replaces `output` on success, unless it is empty.

    The stream is an unnamed temporary file, which the operating system deletes however the process ends. A named
    draft exists only during the final copy. `remove_stale` first deletes such drafts of processes that were killed.
    """
    if os.path.exists(output) and not os.path.isfile(output):  # a device or a pipe
        with open(output, "wb") as device:
            yield device
        return
    path = Path(os.path.realpath(output))
    with _create_temporary_file(path, os.fspath(output)) as stream:
        if remove_stale:
            remove_stale_drafts(path.parent)
        yield stream
        if stream.tell():
            stream.seek(0)
            with _open_draft(os.fspath(path)) as draft:
                if path.exists():
                    shutil.copymode(path, draft.name)
                shutil.copyfileobj(stream, draft)


def write_output_file(output: str, data: bytes) -> None:
    """As `open_output_file`, but a new file in a writable directory needs only the draft, which is faster."""
    if not os.path.lexists(output) and os.access(os.path.dirname(output), os.W_OK | os.X_OK):
        with _open_draft(output) as draft:
            draft.write(data)
    else:
        with open_output_file(output, remove_stale=False) as stream:
            stream.write(data)


def remove_stale_drafts(directory: Path) -> None:
    """Delete the drafts in `directory` whose writing process no longer exists."""
    with suppress(OSError):
        for match in filter(None, map(_DRAFT_NAME.fullmatch, os.listdir(directory))):
            import psutil

            if not psutil.pid_exists(int(match[1])):
                with suppress(OSError):
                    (directory / match[0]).unlink()


def _create_temporary_file(path: Path, display_name: str) -> IO[bytes]:
    if path.exists() and not os.access(path, os.W_OK):
        raise SourceError(Message("sources:output_read_only", output=display_name))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return tempfile.TemporaryFile(dir=path.parent, prefix=".")
    except FileExistsError:
        raise SourceError(Message("sources:output_parent_is_file", output=display_name)) from None
    except OSError as error:
        raise SourceError(Message("sources:output_failed", output=display_name, reason=error.strerror)) from None


@contextmanager
def _open_draft(path: str) -> Iterator[IO[bytes]]:
    draft_path = os.path.join(os.path.dirname(path), f".riichi-replay-draft-{os.getpid()}-{os.urandom(8).hex()}")
    try:
        with open(draft_path, "xb") as draft:
            yield draft
        os.replace(draft_path, path)
    except BaseException:
        with suppress(FileNotFoundError):
            os.unlink(draft_path)
        raise
