"""The importers and exporters, and detection of a log's format from its content."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from typing import Final, cast

from replay.model.document import Document, Exporter, Importer, LineImporter
from replay.model.errors import LimitExceededError, UnreadableLogError
from replay.model.game import Game
from replay.model.messages import Message
from replay.sources.compression import decompress_log
from replay.sources.errors import UnknownFormatError
from replay.sources.limits import MAX_GAME_COUNT
from replay.sources.raw_log import RawLog
from replay.sources.unsupported_files import detect_tenhou_index

# Importers are loaded in this order until one recognises the log, so the common and quickly loaded ones come first.
_BUILTIN_FORMATS: Final = (
    "tenhou-xml",
    "tenhou-json",
    "mjai",
    "events",
    "majiang",
    "riichi-city",
    "m-league",
    "pantheon",
    "majsoul",
    "score-sheet",
)


@dataclass(frozen=True)
class ExportFormat:
    """A format that `export` writes. It has an importer of the same name."""

    name: str
    suffix: str
    module_name: str
    requires_claims: bool = True  # the writer needs the completed game
    is_single_game: bool = False  # a file cannot hold several games
    requires_results: bool = False  # a complete game must state its final results with uma
    has_complete_logs: bool = False  # a log in this format has every claim that the format can hold
    implies_move_order: bool = False  # its writer has `verify_move_order`, which must be given the copy
    gzip_suffix: str = ""  # if it is not `suffix` followed by .gz
    has_exact_indicator_timing: bool = False  # readers treat the index of an indicator as a claim

    def load_exporter(self) -> Exporter:
        return cast(Exporter, import_module(self.module_name))


EXPORT_FORMATS: Final = {
    export_format.name: export_format
    for export_format in (
        ExportFormat("events", ".jsonl", "importers.events.writer", requires_claims=False),
        ExportFormat("mjai", ".mjson", "importers.mjai.writer", gzip_suffix=".json.gz"),  # as Mortal's globs expect
        ExportFormat("tenhou-json", ".json", "importers.tenhou_json.writer", implies_move_order=True),
        ExportFormat(
            "tenhou-xml",
            ".xml",
            "importers.tenhou_xml.writer",
            is_single_game=True,
            requires_results=True,
            has_complete_logs=True,
            has_exact_indicator_timing=True,
        ),
    )
}
MJAI_DIALECTS: Final = {
    "mortal": EXPORT_FORMATS["mjai"],
    "riichienv": replace(EXPORT_FORMATS["mjai"], module_name="importers.mjai.riichienv_writer"),
}


@cache
def get_importer_entry_points() -> dict[str, EntryPoint]:
    """Return the installed importers by format name, the built-in ones first."""
    installed = {entry.name: entry for entry in entry_points(group="riichi_replay.importers")}
    return {name: installed[name] for name in (*_BUILTIN_FORMATS, *sorted(installed)) if name in installed}


@cache
def load_importer(format_name: str) -> Importer:
    return cast(Importer, get_importer_entry_points()[format_name].load())


def load_line_importer(format_name: str) -> LineImporter:
    return cast(LineImporter, load_importer(format_name))


def import_games(log: RawLog) -> Iterator[tuple[str, Game | Exception]]:
    """Yield the format name and each game of `log`, or the exception in its place. There is at least one item.

    An exception that is not a LogError is a bug in the importer.
    """
    format_name = ""
    try:
        if log.error:
            raise log.error
        if segment := log.segment:
            document = Document(log.data, log.name, segment.first_line, segment.byte_offset, segment.is_last)
            format_name = segment.format_name
        else:
            document = Document(decompress_log(log.data), log.name)
            format_name = detect_format(document)
        game_count = 0
        for game_count, game in enumerate(load_importer(format_name).read(document), 1):
            if game_count > MAX_GAME_COUNT:
                raise LimitExceededError(Message("sources:too_many_games", limit=MAX_GAME_COUNT))
            yield format_name, game
        if not game_count:
            raise UnreadableLogError(Message("sources:no_game"))
    except RecursionError:
        yield format_name, LimitExceededError(Message("sources:data_too_deep"))
    except MemoryError:
        yield format_name, LimitExceededError(Message("sources:out_of_memory"))
    except Exception as error:
        yield format_name, error


def detect_format(document: Document) -> str:
    """Raises UnknownFormatError if no importer recognises `document`, or UnreadableLogError if it is empty."""
    for format_name in get_importer_entry_points():
        if load_importer(format_name).recognises(document):
            return format_name
    if not document.data.strip():
        raise UnreadableLogError(Message("sources:empty_file"))
    if error := detect_tenhou_index(document):
        raise error
    raise UnknownFormatError(Message("sources:unknown_format", formats=list(get_importer_entry_points())))


def detect_line_format(document: Document) -> str | None:
    """Return the format of `document` if it is a built-in one whose files can be split between games."""
    format_name = next((name for name in _BUILTIN_FORMATS if load_importer(name).recognises(document)), None)
    return format_name if format_name and hasattr(load_importer(format_name), "find_game_starts") else None


def format_game_source(source: str, game_number: int) -> str:
    """Return ``source#N``, or `source` alone for `game_number` 0, which stands for a log's only game."""
    return f"{source}#{game_number}" if game_number else source
