"""Resolving the sources that the user names, and walking directories, to find the inputs."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Final

from replay.model.errors import UnreadableLogError
from replay.model.messages import Message
from replay.sources import links
from replay.sources.errors import SourceError
from replay.sources.file_names import decode_file_name, is_system_file
from replay.sources.inputs import (
    DownloadInput,
    FileInput,
    LogInput,
    StandardInput,
    identify_by_content,
    make_read_error,
)
from replay.sources.member_names import validate_encoding
from replay.sources.member_selection import MemberSelection
from replay.sources.raw_log import RawLog
from replay.sources.unsupported_files import is_tenhou_index_name

Source = str | os.PathLike[str]

_MAX_OPEN_CONTAINERS: Final = 16


class SourceSet:
    """The sources that the user named, without `excluded_files`, which are results of `resolve_file_path`.

    Raises SourceError, before anything is read, if a source does not exist or `encoding` is unknown.
    """

    def __init__(
        self, sources: Source | Iterable[Source], excluded_files: Collection[str] = (), encoding: str | None = None
    ) -> None:
        validate_encoding(encoding)
        self._encoding = encoding
        names = [os.fspath(source) for source in list_sources(sources)]
        items = [_resolve_source(name) for name in dict.fromkeys(names)]
        self._excluded_files = excluded_files
        self._items = [item for item in items if isinstance(item, str) or item.location.file not in excluded_files]
        if names and not self._items:
            raise SourceError(Message("sources:source_is_report", source=decode_file_name(names[0])))
        # These paths are comparable with `RawLog.file`. A directory's path ends with the separator.
        self.names_by_path: dict[str, str] = {}  # without the sources that select a member or one game
        self.directories: set[str] = set()  # those named, and the targets of the symlinks followed so far
        for item in self._items:
            if isinstance(item, str):
                self.directories.add(path := _resolve_directory_path(item))
                self.names_by_path[path] = decode_file_name(item)
            elif item.is_complete:
                self.names_by_path[item.location.file] = item.location.source

    def require_files(self) -> None:
        """Raise SourceError if there is no source, or if one is a directory with no file."""
        if not self._items:
            raise SourceError(Message("sources:no_source"))
        for item in self._items:
            if isinstance(item, str) and next(_walk_directory(item, self._excluded_files, set()), None) is None:
                raise SourceError(Message("sources:empty_directory", source=decode_file_name(item)))

    def iterate_inputs(self) -> Iterator[LogInput]:
        _share_selections([item for item in self._items if isinstance(item, FileInput) and item.selector[:1] == "!"])
        for item in self._items:
            inputs = _walk_directory(item, self._excluded_files, self.directories) if isinstance(item, str) else [item]
            for log_input in inputs:
                log_input.name_decoder.encoding = self._encoding
                yield log_input


def _share_selections(inputs: list[FileInput]) -> None:
    """Let the `inputs` of each container share one pass. With many containers, only consecutive inputs do."""
    get_path = attrgetter("path")
    if len(set(map(get_path, inputs))) <= _MAX_OPEN_CONTAINERS:
        inputs = sorted(inputs, key=get_path)
    for _, group in groupby(inputs, get_path):
        members = list(group)
        selection = MemberSelection(member.selector[1:] for member in members)
        for member in members:
            member.selection, member.name_decoder = selection, members[0].name_decoder


def list_sources(sources: Source | Iterable[Source]) -> list[Source]:
    return [sources] if isinstance(sources, str | os.PathLike) else list(sources)


def find_inputs(sources: Source | Iterable[Source], encoding: str | None = None) -> Iterator[LogInput]:
    """Return every input, in a fixed order.

    Raises SourceError, before anything is read, if a source does not exist or is an empty directory.
    """
    source_set = SourceSet(sources, encoding=encoding)
    source_set.require_files()
    return source_set.iterate_inputs()


def make_no_log_error(skipped_sources: Sequence[str]) -> SourceError:
    if index_source := next(filter(is_tenhou_index_name, skipped_sources), None):
        return SourceError(Message("sources:only_tenhou_indexes", example=index_source))
    return SourceError(Message("sources:only_skipped_files", example=skipped_sources[0]))


def resolve_file_path(path: Source) -> str:
    """Return `RawLog.file` for `path`. Only the directory is resolved, so a symlink to a file is a separate file."""
    directory, name = os.path.split(path)
    return decode_file_name(os.path.join(os.path.realpath(directory), name))


def _resolve_directory_path(directory: str) -> str:
    return decode_file_name(os.path.join(os.path.realpath(directory), ""))


def _resolve_source(source: str) -> LogInput | str:
    """Return the input that `source` names, or `source` itself if it is a directory."""
    display_name = decode_file_name(source)
    if source == "-":
        return StandardInput(RawLog("-", "-"))
    if os.path.isdir(source):
        return source
    if os.path.lexists(source):
        return _make_explicit_input(source, "")
    if links.has_embedded_log(source):
        data = display_name.encode()
        return LogInput(identify_by_content(RawLog(display_name, "", data=data), data))
    path, selector = split_source(source)
    if path:
        return _make_explicit_input(path, decode_file_name(selector))
    if log_id := links.parse_tenhou_log_id(display_name):
        return DownloadInput(RawLog(display_name, f"tenhou:/{log_id}"))
    raise SourceError(Message("sources:not_found" if source else "sources:empty_source_name", source=display_name))


def split_source(source: str) -> tuple[str, str]:
    """Split ``logs.zip!a.json#2`` into a file's path and the selector. The path is empty if no such file exists."""
    if source != "-":
        for index in (len(source), *(match.start() for match in re.finditer("[!#]", source))):
            if os.path.isfile(source[:index]):
                return source[:index], source[index:]
    return "", source


def _make_explicit_input(path: str, selector: str) -> FileInput:
    if not os.path.exists(path):
        raise SourceError(Message("sources:broken_symlink", source=decode_file_name(path)))
    location = RawLog(decode_file_name(path), resolve_file_path(path))
    return FileInput(location, path, is_explicit=True, selector=selector)


def _walk_directory(root: str, excluded_files: Collection[str], symlink_targets: set[str]) -> Iterator[LogInput]:
    """Yield a directory's files in name order, then those of its subdirectories. No directory is visited twice.

    The path of each directory that is reached through a symlink is added to `symlink_targets`.
    """
    visited: set[str] = set()
    stack = [root]
    while stack:
        directory = stack.pop()
        real_directory = os.path.realpath(directory)
        if real_directory in visited:
            continue
        visited.add(real_directory)
        try:
            with os.scandir(directory) as entries:
                listing = sorted((entry.name, _is_file(entry)) for entry in entries if not is_system_file(entry.name))
        except OSError as error:
            location = RawLog(decode_file_name(directory), decode_file_name(real_directory))
            yield LogInput(location.copy_with_error(make_read_error(error)))
            continue
        prefix, real_prefix = os.path.join(directory, ""), os.path.join(real_directory, "")
        subdirectories = []
        for name, is_file in listing:
            path = prefix + name
            location = RawLog(decode_file_name(path), decode_file_name(real_prefix + name))
            if location.file in excluded_files:
                continue
            if is_file:
                yield FileInput(location, path)
            elif os.path.isdir(path):
                subdirectories.append(path)
                if os.path.islink(path):
                    symlink_targets.add(_resolve_directory_path(path))
            else:
                yield LogInput(location.copy_with_error(UnreadableLogError(Message("sources:not_regular_file"))))
        stack += reversed(subdirectories)


def _is_file(entry: os.DirEntry[str]) -> bool:
    return os.path.isfile(entry) if entry.is_symlink() else entry.is_file()
