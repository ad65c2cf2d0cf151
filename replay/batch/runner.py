"""`replay.audit`: read the sources, schedule their logs, and store the results in the report."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

from replay.batch.audit_chunks import AuditChunk, AuditChunker
from replay.batch.audit_task import LogRows, audit_logs, build_crash_rows
from replay.batch.code_hash import compute_code_hash
from replay.batch.scheduler import get_core_count, run_chunks
from replay.model.messages import InvalidValueError, Message
from replay.model.rules import Rules
from replay.model.wall_hashes import parse_wall_hashes
from replay.report.choices import parse_family
from replay.report.coverage import Coverage
from replay.report.database import DEFAULT_REPORT, ReportPath, begin_transaction, open_for_writing
from replay.report.missing import list_missing_games, mark_missing_games
from replay.report.noted_hashes import find_noted_games
from replay.report.summary import Audit, summarize_audit
from replay.report.writer import AuditedLog, FinishedFile, ReportWriter
from replay.rulesets import load_rules
from replay.sources.discovery import Source, SourceSet, make_no_log_error, resolve_file_path
from replay.sources.errors import SourceError
from replay.sources.format_registry import format_game_source
from replay.sources.game_reader import number_games
from replay.text.languages import use_language
from replay.utilities.termination import unwind_on_termination
from replay.version import get_version

# A transaction costs as much as auditing a few games, and an interruption loses at most this much work.
MAX_UNCOMMITTED_LOGS: Final = 256
MAX_UNCOMMITTED_SECONDS: Final = 0.5

type _ChunkResult = tuple[AuditChunk, list[LogRows]]


def audit(
    sources: Source | Iterable[Source],
    db: ReportPath = DEFAULT_REPORT,
    *,
    rules: Rules | str | os.PathLike[str] | None = None,
    require: str | Iterable[str] = (),
    wall_hashes: str | Iterable[str] = (),
    clear_wall_hashes: bool = False,
    prune: bool = False,
    encoding: str | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    language: str | None = None,
) -> Audit:
    """Audit every log in ``sources``, and store the results in the report ``db``.

    ``rules`` is a preset, a ruleset file or a `Rules`. Without it, each log's own evidence determines the rules.
    ``require`` names the finding families that must have been checked for the exit status to be 0.
    ``wall_hashes`` are hashes noted during play, which are checked against the rounds of one game. The report keeps
    them for later audits, until other hashes are given or ``clear_wall_hashes`` is set.
    ``prune`` deletes from the report every game whose file no longer exists. With it, ``sources`` may be empty.
    ``encoding`` decodes the names of archive members that are not in UTF-8.
    ``jobs`` is the number of processes, by default 1. With ``executor`` the work runs there instead, and ``jobs`` is
    the number of its workers to keep busy. ``progress`` is called with the number of games completed.

    A log that cannot be audited becomes a row of the report. Raises SourceError, RulesError, ReportError, WorkerError
    or WallHashError.
    """
    with use_language(language):
        if jobs is not None and jobs < 1:
            raise InvalidValueError(Message("batch:invalid_job_count", jobs=jobs))
        jobs = jobs or (get_core_count() if executor else 1)
        families = list(dict.fromkeys(parse_family(name) for name in _split_names(require)))
        hashes = parse_wall_hashes(wall_hashes)
        explicit_rules = None if rules is None else load_rules(rules)
        source_set = SourceSet(sources, _list_report_files(db), encoding)
        _require_files(source_set, db, prune)

        with unwind_on_termination(), open_for_writing(db) as connection:
            hash_override = hashes if hashes or clear_wall_hashes else None
            writer = ReportWriter(connection, get_version(), compute_code_hash(), explicit_rules, hash_override)
            chunker = AuditChunker(writer)
            chunks = chunker.iterate_chunks(source_set.iterate_inputs())
            task = partial(audit_logs, rules=explicit_rules, noted_hashes=writer.noted_hashes)
            with closing(run_chunks(chunks, lambda: task, jobs, executor, build_crash_rows)) as results:
                accepted_results = _require_single_game(results) if hashes else results
                writer.start_run(source_set.names_by_path)
                _store_results(accepted_results, writer, chunker.source_errors, progress)
            reused_sources, dropped_hashes = _compare_noted_hashes(writer)
            skipped_files = {log.file for log in chunker.skipped_files if not log.member}
            pruned_count = writer.finish_run(source_set.names_by_path, source_set.directories, skipped_files, prune)
            if chunker.source_errors:
                raise chunker.source_errors[0]
            result = replace(
                summarize_audit(
                    connection, Path(db).absolute(), writer.coverage.get_spans(), writer.audited_count, families
                ),
                skipped=tuple({(log.file, log.member): log.source for log in chunker.skipped_files}.values()),
                garbled_archives=tuple(chunker.garbled_archives),
                missing=list_missing_games(connection),
                moved=writer.moves.moved_count,
                pruned=pruned_count,
                reused_wall_hashes=reused_sources,
                dropped_wall_hashes=dropped_hashes,
                language=language,
            )
            if not result.total and result.skipped and not prune:
                raise make_no_log_error(result.skipped)
            return result


def _split_names(values: str | Iterable[str]) -> list[str]:
    """Split each value at commas and whitespace."""
    return ",".join([values] if isinstance(values, str) else values).replace(",", " ").split()


def _list_report_files(db: ReportPath) -> set[str]:
    """Return the report, its target if it is a symlink, and SQLite's journal files."""
    target = resolve_file_path(os.path.realpath(db))
    return {resolve_file_path(db), *(target + suffix for suffix in ("", "-wal", "-shm", "-journal"))}


def _require_files(source_set: SourceSet, db: ReportPath, prune: bool) -> None:
    """Raise SourceError for an empty directory, after marking the games that it used to hold as missing."""
    try:
        source_set.require_files()
    except SourceError as error:
        if not os.path.exists(db):
            raise
        if prune:
            return
        with open_for_writing(db) as connection, begin_transaction(connection):
            earlier_count = len(list_missing_games(connection))
            mark_missing_games(connection, Coverage(), source_set.directories, ())
            missing_count = len(list_missing_games(connection)) - earlier_count
        if missing_count > 0:
            raise SourceError(Message("batch:marked_missing", error=error.message, count=missing_count)) from None
        raise


def _compare_noted_hashes(writer: ReportWriter) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the sources that were checked against earlier hashes, and the earlier hashes that this run drops."""
    override, stored = writer.noted_hashes.override, writer.noted_hashes.stored
    games = find_noted_games(writer.db, writer.coverage.contains)
    if override is None:
        return tuple(source for source, _, _ in games), ()
    earlier_hashes = dict.fromkeys(digest for _, sha256, number in games for digest in stored.get((sha256, number), ()))
    return (), tuple(digest for digest in earlier_hashes if digest not in override)


def _require_single_game(results: Iterable[_ChunkResult]) -> list[_ChunkResult]:
    """Raise SourceError before anything is stored: one game's wall hashes would be a mismatch in every other game."""
    buffered = []
    game_count = 0
    for chunk, rows_by_log in results:
        buffered.append((chunk, rows_by_log))
        game_count += chunk.unchanged_game_count
        game_count += sum(
            1 if log.game_number else len(rows) for log, rows in zip(chunk.logs, rows_by_log, strict=True)
        )
        if game_count > 1:
            raise SourceError(Message("batch:wall_hashes_for_several_games"))
    return buffered


def _store_results(
    results: Iterable[_ChunkResult],
    writer: ReportWriter,
    source_errors: list[SourceError],
    progress: Callable[[int], object] | None,
) -> None:
    logs: list[AuditedLog] = []
    finished_files: list[FinishedFile] = []
    completed_count = 0
    deadline = time.monotonic() + MAX_UNCOMMITTED_SECONDS
    for chunk, rows_by_log in results:
        logs += _build_audited_logs(chunk, rows_by_log, source_errors)
        finished_files += chunk.finished_files
        if len(logs) >= MAX_UNCOMMITTED_LOGS or time.monotonic() > deadline:
            writer.write_logs(logs, finished_files)
            logs, finished_files, deadline = [], [], time.monotonic() + MAX_UNCOMMITTED_SECONDS
        completed_count += chunk.unchanged_game_count + sum(map(len, rows_by_log))
        if progress:
            progress(completed_count)
    writer.write_logs(logs, finished_files)


def _build_audited_logs(
    chunk: AuditChunk, rows_by_log: list[LogRows], source_errors: list[SourceError]
) -> Iterator[AuditedLog]:
    """Yield the selected games of each log. The error for a game number that does not exist goes in `source_errors`."""
    for log, sha256, log_rows in zip(chunk.logs, chunk.hashes, rows_by_log, strict=True):
        try:
            games = [
                (game_number, format_game_source(log.source, game_number), rows)
                for game_number, rows in number_games(log, log_rows)
            ]
        except SourceError as error:
            source_errors.append(error)
        else:
            is_complete = not log.segment and len(games) == len(log_rows)
            total_game_count = log.segment.total_game_count if log.segment and not log.game_number else 0
            yield AuditedLog(log.file, log.member, sha256, is_complete, games, total_game_count)
