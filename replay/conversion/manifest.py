"""The manifest: a JSON line for each game of an export, with its file or the reason that it has none."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Final

from replay.conversion.export_directory import is_anonymized_name
from replay.conversion.export_task import Conversion
from replay.conversion.options import ExportOptions
from replay.sources.drafts import open_output_file
from replay.sources.file_types import MANIFEST_PREFIX
from replay.sources.format_registry import MJAI_DIALECTS
from replay.text.translation import render_english

MANIFEST_NAME: Final = "manifest.ndjson"  # No export format has this suffix, so a glob for games never matches it.
VERSION: Final = 1


def is_manifest(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(len(MANIFEST_PREFIX)) == MANIFEST_PREFIX
    return False


class Manifest:
    def __init__(self, stream: IO[bytes], directory: str, options: ExportOptions) -> None:
        self._stream = stream
        self._directory = directory  # Each `file` is relative to it.
        self._is_anonymized = options.is_anonymized
        self._suffix = options.suffix
        self._write_line(
            manifest="riichi-replay",
            version=VERSION,
            format=options.export_format.name,
            dialect=next((name for name, value in MJAI_DIALECTS.items() if value == options.export_format), None),
            verdicts=sorted(options.verdicts) or None,
            players=options.player_count,
            unique=options.is_unique,
            gzip=options.is_gzipped,
            anonymized=options.is_anonymized,
            pseudonyms=bool(options.pseudonym_key),
        )

    def add_game(self, source: str, conversion: Conversion, path: str, sha256: str) -> None:
        """For a duplicate, `path` is the file of the first copy."""
        is_written = bool(sha256)
        file = self._get_relative_path(path) if path else None
        # An error may quote a name, a path or any part of the log.
        error = None if self._is_anonymized or conversion.error is None else render_english(conversion.error)
        self._write_line(
            status="written" if is_written else "skipped" if conversion.skip_reason else "error",
            source=None if self._is_anonymized else source,
            verdict=conversion.verdict,
            reason=conversion.skip_reason,
            error=error,
            file=file if is_written else None,
            duplicate_of=None if is_written else file,
            sha256=sha256 or None,
            losses=[render_english(loss) for loss in conversion.losses] or None,
        )

    def add_earlier_files(self, files: Iterable[tuple[str, str]]) -> None:
        for path, sha256 in files:
            is_private = self._is_anonymized and not is_anonymized_name(os.path.basename(path), self._suffix)
            file = None if is_private else self._get_relative_path(path)
            self._write_line(status="earlier", file=file, sha256=sha256)

    def _get_relative_path(self, path: str) -> str:
        """An anonymized manifest has only the file's name, since a directory's name may identify its owner."""
        if path == "-" or self._is_anonymized:
            return os.path.basename(path)
        with suppress(ValueError):  # another drive
            path = os.path.relpath(path, self._directory)
        return path.replace(os.sep, "/")

    def _write_line(self, **fields: object) -> None:
        line = {name: value for name, value in fields.items() if value is not None}
        self._stream.write(json.dumps(line, separators=(",", ":")).encode() + b"\n")


@contextmanager
def open_manifest(path: str, options: ExportOptions) -> Iterator[Manifest]:
    with open_output_file(path) as stream:
        yield Manifest(stream, os.path.dirname(path) or os.curdir, options)
