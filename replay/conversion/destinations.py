"""Where exported games go: standard output, a single file or a directory."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Final, NamedTuple

from replay.conversion.export_directory import ExportDirectory
from replay.conversion.export_file import open_export_file
from replay.conversion.export_history import Origin, build_origin
from replay.conversion.export_task import Conversion
from replay.conversion.options import ExportError, ExportOptions
from replay.model.messages import Message
from replay.sources import Source
from replay.sources.output_files import FileId, check_output_path, find_input_ids, get_output_stem

STANDARD_OUTPUT: Final = "-"

# The control characters and overrides of the writing direction that JSON leaves unescaped, in UTF-8.
_TERMINAL_CONTROL: Final = re.compile(rb"\xc2[\x80-\x9f]|\xe2\x80[\xa8-\xae]|\xe2\x81[\xa6-\xa9]")


class Destination(NamedTuple):
    write_game: Callable[[str, Conversion, str], str]  # takes the source and the data's SHA-256; returns the path
    iterate_other_exports: Callable[[], Iterable[tuple[str, str]]] = tuple  # as in `ExportDirectory`


class InputFiles(NamedTuple):
    """What an export reads, and therefore never replaces."""

    sources: list[Source]
    other_inputs: list[object]  # as for `find_input_ids`


def open_destination(
    output: str, is_directory: bool, has_several_games: bool, inputs: InputFiles, options: ExportOptions, force: bool
) -> AbstractContextManager[Destination]:
    """Validate `output`. Nothing is created before the result is entered."""
    is_path = output != STANDARD_OUTPUT
    input_ids = find_input_ids(*inputs) if is_path and os.path.exists(output) else set()
    if is_directory:
        _reject_directory_in_sources(Path(output), inputs.sources)
        return _open_directory(Path(output), input_ids, options, force)
    if has_several_games and options.export_format.is_single_game:
        raise ExportError(Message("export:single_game_format", format=options.export_format.name))
    if not is_path:
        if options.is_gzipped and sys.stdout.buffer.isatty():
            raise ExportError(Message("export:gzip_to_terminal"))
        return nullcontext(Destination(_write_standard_output))
    check_output_path(output, *inputs)
    return _open_file(output, input_ids, options, force)


def _reject_directory_in_sources(directory: Path, sources: list[Source]) -> None:
    for source in sources:
        if os.path.isdir(source) and directory.resolve().is_relative_to(Path(source).resolve()):
            raise ExportError(Message("export:directory_in_source", directory=str(directory), source=str(source)))


def _write_standard_output(_source: str, conversion: Conversion, _sha256: str) -> str:
    data = conversion.data
    sys.stdout.buffer.write(_escape_terminal_controls(data) if sys.stdout.buffer.isatty() else data)
    return STANDARD_OUTPUT


def _escape_terminal_controls(data: bytes) -> bytes:
    return _TERMINAL_CONTROL.sub(lambda match: b"\\u%04x" % ord(match[0].decode()), data)


def _build_origin(source: str, conversion: Conversion) -> Origin:
    """A `Game` has no source. Like a pipe, it cannot be read again."""
    return build_origin(source or "-", conversion.hand_hashes, conversion.fingerprint)


@contextmanager
def _open_file(output: str, input_ids: set[FileId], options: ExportOptions, force: bool) -> Iterator[Destination]:
    with open_export_file(output, input_ids, options.is_anonymized, force) as export_file:
        if options.is_gzipped and export_file.stream.isatty():
            raise ExportError(Message("export:gzip_to_terminal"))

        def write_game(source: str, conversion: Conversion, _sha256: str) -> str:
            data = _escape_terminal_controls(conversion.data) if export_file.stream.isatty() else conversion.data
            export_file.write_game(data, _build_origin(source, conversion))
            return output

        yield Destination(write_game)


@contextmanager
def _open_directory(
    directory: Path, input_ids: set[FileId], options: ExportOptions, force: bool
) -> Iterator[Destination]:
    with closing(ExportDirectory(directory, input_ids, options, force)) as export_directory:

        def write_game(source: str, conversion: Conversion, sha256: str) -> str:
            origin = _build_origin(source, conversion)
            return export_directory.write_game(conversion.data, sha256, origin, get_output_stem(source))

        yield Destination(write_game, export_directory.iterate_other_exports)
