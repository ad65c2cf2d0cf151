"""`replay.export`: select games, convert them, and write the copies and their manifest."""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from replay.analysis.game_audit import judge
from replay.conversion.anonymization import load_pseudonym_key
from replay.conversion.converter import complete_game, convert_audited_game
from replay.conversion.destinations import STANDARD_OUTPUT, Destination, InputFiles, open_destination
from replay.conversion.export_task import Conversion
from replay.conversion.manifest import MANIFEST_NAME, Manifest, is_manifest, open_manifest
from replay.conversion.options import (
    ExportError as ExportError,
    ExportOptions,
    SkipReason,
    get_export_format,
    parse_verdicts,
)
from replay.conversion.report_selection import ReportSelection
from replay.conversion.scheduling import SourceConversion, convert_inputs, convert_requests
from replay.model.document import ExportOutput
from replay.model.game import Game
from replay.model.messages import Message
from replay.model.results import GameResult, Verdict
from replay.model.rules import Rules
from replay.report.database import open_report
from replay.rulesets import load_rules
from replay.sources import Entry, GameInput, Source
from replay.sources.discovery import SourceSet, split_source
from replay.sources.game_reader import is_source, list_game_inputs
from replay.sources.output_files import check_output_path, check_overwrite, is_directory_path
from replay.text.languages import use_language
from replay.text.translation import render_message


@dataclass
class Exported:
    """The outcome of exporting one game."""

    source: str  # empty for a `Game`
    verdict: Verdict  # the game's own or, if it has an `error`, unreadable, unsupported or failed
    path: str = ""  # where it was written
    losses: list[str] = field(default_factory=list)  # labels for what the copy lacks
    error: str = ""  # why it could not be read or written
    skip_reason: SkipReason | None = None  # why the selection left it out


def export(
    sources: GameInput | Iterable[GameInput],
    to: str,
    output: Source,
    *,
    rules: Source | Rules | None = None,
    anonymize: bool = False,
    key_file: Source | None = None,
    verdict: str | Iterable[str] | None = None,
    players: int | None = None,
    unique: bool = False,
    db: Source | None = None,
    gzip: bool = False,
    dialect: str | None = None,
    manifest: Source | None = None,
    jobs: int | None = None,
    force: bool = False,
    encoding: str | None = None,
    language: str | None = None,
) -> list[Exported]:
    """Write the games in ``sources`` as ``events``, ``mjai``, ``tenhou-json`` or ``tenhou-xml``.

    Each source is a path, an `Entry` or a `Game`. ``output`` is a file, a directory for one file per game, or ``-``
    for standard output. A game that cannot be read, or that the format cannot express, has an ``error``. An existing
    file is replaced only if it is an earlier export whose games can be exported again, or with ``force``. A source is
    never replaced.

    ``verdict``, ``players`` and ``unique`` select games, and each other game has a ``skip_reason``. With the report
    ``db``, verdicts and rules come from its rows, and ``sources`` may be empty. ``jobs`` is the number of processes,
    by default 1. ``rules``, ``anonymize``, ``key_file``, ``gzip``, ``dialect``, ``manifest``, ``encoding`` and
    ``language`` are as the command's options.
    """
    with use_language(language):
        return list(
            iterate_exports(
                sources,
                to,
                output,
                rules=rules,
                anonymize=anonymize,
                key_file=key_file,
                verdict=verdict,
                players=players,
                unique=unique,
                db=db,
                gzip=gzip,
                dialect=dialect,
                manifest=manifest,
                jobs=jobs,
                force=force,
                encoding=encoding,
            )
        )


def iterate_exports(
    sources: GameInput | Iterable[GameInput],
    to: str,
    output: Source,
    *,
    rules: Source | Rules | None = None,
    anonymize: bool = False,
    key_file: Source | None = None,
    verdict: str | Iterable[str] | None = None,
    players: int | None = None,
    unique: bool = False,
    db: Source | None = None,
    gzip: bool = False,
    dialect: str | None = None,
    manifest: Source | None = None,
    jobs: int | None = None,
    force: bool = False,
    encoding: str | None = None,
    report_other_exports: Callable[[int], object] | None = None,
) -> Generator[Exported]:
    """As `export`, one game at a time. A single output file is replaced when the iterator is exhausted.

    `report_other_exports` receives the number of earlier exports in a data set's directory that were not selected.
    """
    output = os.fspath(output)
    _validate_arguments(players, jobs, has_unused_key=key_file is not None and not anonymize)
    options = ExportOptions(
        get_export_format(to, dialect),
        parse_verdicts(() if verdict is None else verdict),
        players,
        is_unique=unique,
        is_gzipped=gzip or (output.lower().endswith(".gz") and not is_directory_path(output)),
        is_anonymized=anonymize,
        pseudonym_key=load_pseudonym_key(key_file) if anonymize else b"",
    )
    inputs = list_game_inputs(sources)
    explicit_rules = None if rules is None else load_rules(rules)
    with ExitStack() as stack:
        paths, conversions = _start_conversions(stack, inputs, db, explicit_rules, options, jobs or 1, encoding)
        entry_files = [split_source(entry.source)[0] for entry in inputs if isinstance(entry, Entry)]
        input_files = InputFiles(paths, [rules, key_file, db, *entry_files])
        first_two = list(islice(conversions, 2))
        has_several_games = len(first_two) > 1
        is_directory = output != STANDARD_OUTPUT and (
            is_directory_path(output) or (has_several_games and not Path(output).suffix)
        )
        destination_context = open_destination(output, is_directory, has_several_games, input_files, options, force)
        if manifest is None and is_directory:
            default_path = Path(output, MANIFEST_NAME)
            is_data_set = options.verdicts or players or unique or gzip or db is not None
            manifest = default_path if is_data_set or is_manifest(default_path) else None
        if manifest is not None:
            _check_manifest_path(manifest, output, options.suffix, input_files, force)
        listing = None if manifest is None else stack.enter_context(open_manifest(os.fspath(manifest), options))
        destination = stack.enter_context(destination_context)
        yield from _write_games(chain(first_two, conversions), destination, listing, unique)
        if listing:
            listing.add_earlier_files(destination.iterate_other_exports())
            if report_other_exports:
                report_other_exports(sum(1 for _ in destination.iterate_other_exports()))


def convert_game(
    game: Game, to: str, rules: Rules | None = None, anonymize: bool = False
) -> tuple[ExportOutput, GameResult]:
    """Return the checked copy of `game` and the audit of `game` itself.

    Raises UnsupportedLogError if the format `to` cannot express the game.
    """
    options = ExportOptions(get_export_format(to), is_anonymized=anonymize)
    result = judge(game, rules)
    return convert_audited_game(game, result, rules, options), result


def serialize_game(game: Game, to: str, result: GameResult) -> ExportOutput:
    """Write `game`, whose audit is `result`, in the format `to`, without checking the copy."""
    export_format = get_export_format(to)
    return export_format.load_exporter().write(game, result, complete_game(game, result, export_format))


def _validate_arguments(players: int | None, jobs: int | None, has_unused_key: bool) -> None:
    if players not in (None, 3, 4):
        raise ExportError(Message("export:invalid_player_count", value=repr(players)))
    if jobs is not None and jobs < 1:
        raise ExportError(Message("batch:invalid_job_count", jobs=jobs))
    if has_unused_key:
        raise ExportError(Message("export:key_needs_anonymize"))


def _start_conversions(
    stack: ExitStack,
    inputs: list[GameInput],
    db: Source | None,
    rules: Rules | None,
    options: ExportOptions,
    jobs: int,
    encoding: str | None,
) -> tuple[list[Source], Iterator[SourceConversion]]:
    """Return the paths that will be read, and the conversions, whose workers and report `stack` closes."""
    paths = list(filter(is_source, inputs))
    if db is None:
        if paths or not inputs:
            SourceSet(paths, encoding=encoding).require_files()
        return paths, stack.enter_context(closing(convert_inputs(inputs, rules, options, jobs, encoding)))
    if len(paths) < len(inputs):
        raise ExportError(Message("export:report_needs_paths"))
    selection = ReportSelection(stack.enter_context(open_report(db)), paths, rules, options)
    conversions = convert_requests(selection.iterate_requests(encoding), options, jobs)
    return selection.sources, stack.enter_context(closing(conversions))


def _check_manifest_path(manifest: Source, output: str, suffix: str, input_files: InputFiles, force: bool) -> None:
    path, output_path = Path(os.path.realpath(manifest)), Path(os.path.realpath(output))
    may_be_game = path == output_path or (path.parent == output_path and path.name.endswith(suffix))
    if may_be_game or os.fspath(manifest) == STANDARD_OUTPUT:
        raise ExportError(Message("export:manifest_is_output", manifest=os.fspath(manifest)))
    if not is_manifest(Path(manifest)):
        check_output_path(manifest, *input_files)
        check_overwrite(manifest, "export", is_manifest, force)


def _write_games(
    conversions: Iterable[SourceConversion], destination: Destination, manifest: Manifest | None, is_unique: bool
) -> Iterator[Exported]:
    # The written games are in a temporary database, so that memory does not grow with their number.
    with closing(sqlite3.connect("", check_same_thread=False)) as written:
        written.execute("CREATE TABLE paths (fingerprint TEXT PRIMARY KEY, path BLOB) WITHOUT ROWID")
        for source, conversion in conversions:
            fingerprint = conversion.fingerprint if is_unique else ""
            path = sha256 = ""
            query = "SELECT path FROM paths WHERE fingerprint = ?"
            if fingerprint and (row := written.execute(query, (fingerprint,)).fetchone()):
                conversion, path = Conversion(conversion.verdict, SkipReason.DUPLICATE), os.fsdecode(row[0])
            elif conversion.data:
                sha256 = hashlib.sha256(conversion.data).hexdigest()
                path = destination.write_game(source, conversion, sha256)
                if fingerprint:
                    written.execute("INSERT INTO paths VALUES (?, ?)", (fingerprint, os.fsencode(path)))
            if manifest:
                manifest.add_game(source, conversion, path, sha256)
            yield Exported(
                source,
                conversion.verdict,
                path if conversion.data else "",
                [render_message(loss) for loss in conversion.losses],
                render_message(conversion.error) if conversion.error else "",
                conversion.skip_reason,
            )
