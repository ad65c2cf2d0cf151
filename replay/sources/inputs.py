"""Inputs: a file, standard input or a link, each of which yields raw logs."""

import hashlib
import os
import re
import stat
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from typing import IO, Final

from replay.model.errors import UnreadableLogError
from replay.model.messages import Message
from replay.sources.errors import EmptyContainerError, SourceError
from replay.sources.file_types import ContainerType, detect_container_type, read_head
from replay.sources.link_lists import download_log, expand_link_list
from replay.sources.member_names import MemberNameDecoder
from replay.sources.member_selection import MemberSelection
from replay.sources.raw_log import RawLog
from replay.sources.skipping import find_skipped_file
from replay.sources.splitting import read_logs
from replay.utilities.text_files import FileReadError, decode_text

_GAME_SELECTOR: Final = re.compile(r"#([1-9][0-9]{0,8})")


class LogInput:
    """One file or link. In this base class, `location` already holds the data or the error of the only log."""

    def __init__(self, location: RawLog) -> None:
        self.location = location
        self.is_complete = True  # False if only one member or one game is selected
        self.explicit_source: str | None = location.source  # A log that the user named is never skipped.
        self.skipped_files: list[RawLog] = []  # those that `read_logs` has skipped so far, without their data
        self.name_decoder = MemberNameDecoder()

    def read_logs(self) -> Iterator[RawLog]:
        """Yield the logs in this input. Other files go in `skipped_files`, so there may be no log."""
        for log in map(self._decode_sheet, self._read_files()):
            skipped_file = None if log.game_number or log.segment else find_skipped_file(log)
            if skipped_file is None or skipped_file.source == self.explicit_source:
                yield log
            elif skipped_file not in self.skipped_files[-1:]:  # A workbook's members are listed as one file.
                self.skipped_files.append(skipped_file)

    def _read_files(self) -> Iterator[RawLog]:
        yield self.location

    def _decode_sheet(self, log: RawLog) -> RawLog:
        """Convert a CSV file from the encoding that the user named. If it is not in that encoding, leave it."""
        encoding = self.name_decoder.encoding
        if encoding and log.name.lower().endswith((".csv", ".tsv")):
            for candidate in (None, encoding):
                with suppress(FileReadError):
                    text = decode_text(log.data, candidate)
                    return log._replace(data=text.encode(), stored_sha256=log.compute_sha256()) if candidate else log
        return log

    def _expand_link_lists(self, logs: Iterable[RawLog]) -> Iterator[RawLog]:
        for log in logs:
            yield from expand_link_list(log, self.explicit_source)


class DownloadInput(LogInput):
    def _read_files(self) -> Iterator[RawLog]:
        yield download_log(self.location, self.location.name)


class StandardInput(LogInput):
    def _read_files(self) -> Iterator[RawLog]:
        yield from self._expand_link_lists(_read_pipe_logs(self.location, sys.stdin.buffer, self.name_decoder))


class FileInput(LogInput):
    def __init__(self, location: RawLog, path: str, *, is_explicit: bool = False, selector: str = "") -> None:
        super().__init__(location)
        self.path = path
        self.is_explicit = is_explicit  # named by the user, not found in a directory
        self.selector = selector  # what follows the path in the source: `!member`, `#N` or both
        self.is_complete = not selector
        self.explicit_source = location.source + selector if is_explicit else None
        self.container_type: ContainerType | None = None  # set once reading has begun
        self.selection: MemberSelection | None = None  # shared by the inputs that select members of this file

    def _read_files(self) -> Iterator[RawLog]:
        try:
            with open(self.path, "rb") as stream:
                status = os.fstat(stream.fileno())
                if not stat.S_ISREG(status.st_mode):
                    yield from self._expand_link_lists(_read_pipe_logs(self.location, stream, self.name_decoder))
                    return
                head = read_head(stream)
                self.container_type = detect_container_type(head)
                if self.container_type and self.selector:
                    selection = self.selection or MemberSelection([self.selector[1:]])
                    logs = selection.read_logs(self.selector[1:], lambda: self._read_selection(selection))
                elif self.container_type:
                    logs = _read_members(
                        self.location, head, stream, status.st_size, self.path, None, self.name_decoder
                    )
                else:
                    logs = read_logs(self.location, head, stream, status.st_size, is_regular_file=True)
                logs = self._expand_link_lists(logs)
                yield from self._select_logs(logs) if self.selector else logs
        except OSError as error:
            yield self.location.copy_with_error(make_read_error(error))

    def _read_selection(self, selection: MemberSelection) -> Generator[RawLog]:
        """The pass outlives this input's own reading, so it opens the file again."""
        with open(self.path, "rb") as stream:
            head, size = read_head(stream), os.fstat(stream.fileno()).st_size
            yield from _read_members(
                self.location, head, stream, size, self.path, selection.is_selected, self.name_decoder
            )

    def _select_logs(self, logs: Iterable[RawLog]) -> Iterator[RawLog]:
        """Yield the logs that `selector` names. Raises SourceError if there is none."""
        source = self.location.source + self.selector
        has_match = False
        for log in logs:
            next_segment_exists = log.segment is not None and not log.segment.is_last
            if log.source == source:
                yield log
                if not next_segment_exists:
                    return
            elif source.startswith(log.source) and (match := _GAME_SELECTOR.fullmatch(source, len(log.source))):
                game_number = int(match[1])
                if not next_segment_exists or (log.segment and game_number in log.segment.game_numbers):
                    yield log._replace(game_number=game_number)
                    return
            # A member of the selected inner archive, or an unreadable archive that may contain the selected member.
            elif log.source.startswith(f"{source}!") or (log.error and source.startswith(f"{log.source}!")):
                has_match = True
                yield log
        if not has_match:
            message_id = (
                "sources:no_such_garbled_member" if self.name_decoder.has_garbled_names else "sources:no_such_member"
            )
            raise SourceError(Message(message_id, source=source, file=self.location.source))


def is_empty_container(log_input: LogInput, log: RawLog) -> bool:
    """Return whether `log` only reports that an archive which the user named is empty."""
    is_explicit_file = isinstance(log_input, FileInput) and log_input.is_explicit
    return is_explicit_file and not log.member and isinstance(log.error, EmptyContainerError)


def make_read_error(error: OSError) -> UnreadableLogError:
    return UnreadableLogError(Message("sources:read_failed", reason=error.strerror or str(error)))


def identify_by_content(log: RawLog, content: bytes) -> RawLog:
    """Set `log.file` for a log that has no lasting name, so that another game does not replace its rows."""
    return _identify_by_hash(log, hashlib.sha256(content).hexdigest())


def _identify_by_hash(log: RawLog, sha256: str) -> RawLog:
    return log._replace(file=f"sha256:{sha256}/")


def _read_pipe_logs(location: RawLog, stream: IO[bytes], name_decoder: MemberNameDecoder) -> Iterator[RawLog]:
    head = read_head(stream)
    if detect_container_type(head):
        return _read_members(identify_by_content(location, head), head, stream, 0, "", None, name_decoder)
    return (_identify_by_hash(log, log.compute_sha256()) for log in read_logs(location, head, stream, 0))


def _read_members(
    location: RawLog,
    head: bytes,
    stream: IO[bytes],
    size: int,
    path: str,
    is_selected: Callable[[str], bool] | None,
    name_decoder: MemberNameDecoder,
) -> Iterator[RawLog]:
    # Imported here so that a single log does not load zipfile and tarfile.
    from replay.sources.container_traversal import read_container_logs

    return read_container_logs(location, head, stream, size, path, is_selected, name_decoder)
