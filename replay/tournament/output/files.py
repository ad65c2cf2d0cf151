"""Rendering standings in each file format, and writing them under the overwrite rule."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Final

from replay.model.messages import InvalidValueError, Message
from replay.sources import Source
from replay.sources.drafts import open_output_file
from replay.sources.errors import SourceError
from replay.sources.output_files import check_output_path, check_overwrite
from replay.text.languages import use_language
from replay.tournament.output.checksums import has_valid_checksum, insert_checksum
from replay.tournament.output.display_names import remove_directories
from replay.tournament.output.page import render_page
from replay.tournament.output.spreadsheets import render_csv, render_workbook
from replay.tournament.records import Standings
from replay.utilities.enums import ValueEnum

_MAX_OUTPUT_BYTES: Final = 256 << 20  # A larger file is not read to check whether it is an earlier output.


class StandingsFormat(ValueEnum):
    XLSX = "xlsx"
    CSV = "csv"
    HTML = "html"


_RENDERERS: Final = {"xlsx": render_workbook, "csv": render_csv, "html": render_page}


def render_standings(standings: Standings, file_format: str, *, language: str | None = None) -> bytes:
    """Return the file's content. `standings` must have been computed with ``list_games=True``.

    `language` is that of the text and of the page's ``lang``. The default is the active one, which starts as English.
    """
    if file_format not in _RENDERERS:
        raise InvalidValueError(_describe_unknown_format(file_format))
    if standings.all_games is None:
        raise InvalidValueError(Message("standings_output:needs_games"))
    with use_language(language):
        return insert_checksum(_RENDERERS[file_format](remove_directories(standings)))


def check_standings_output(output: Source, *, force: bool = False, inputs: Iterable[object] = ()) -> StandingsFormat:
    """Return the format that the suffix of `output` names. Raises SourceError if `output` may not be written.

    The paths among `inputs` are never replaced.
    """
    check_output_path(output, other_inputs=inputs)
    suffix = Path(output).suffix.lower().removeprefix(".")
    if suffix not in _RENDERERS:
        raise SourceError(_describe_unknown_format(os.fspath(output)))
    check_overwrite(output, "standings", _is_unchanged_output, force)
    return StandingsFormat(suffix)


def write_standings(
    standings: Standings,
    output: Source,
    *,
    force: bool = False,
    inputs: Iterable[object] = (),
    language: str | None = None,
) -> None:
    """Write `standings` to `output`, which ends in .xlsx, .csv or .html.

    An existing file is replaced only if it is an earlier output that nobody has edited, or with `force`.
    """
    data = render_standings(standings, check_standings_output(output, force=force, inputs=inputs), language=language)
    with open_output_file(output) as stream:
        stream.write(data)


def _describe_unknown_format(name: str) -> Message:
    return Message("standings_output:unknown_format", name=name, suffixes=[f".{item}" for item in StandingsFormat])


def _is_unchanged_output(path: Path) -> bool:
    return path.stat().st_size <= _MAX_OUTPUT_BYTES and has_valid_checksum(path.read_bytes())
