"""Selecting the games to export by their rows in a report, so that the others are not audited again."""

import os
from collections.abc import Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

from replay.conversion.export_task import Conversion
from replay.conversion.options import ExportOptions
from replay.conversion.scheduling import LogRequest
from replay.model.messages import Message
from replay.model.results import Verdict
from replay.model.rules import Rules
from replay.report.export_queries import (
    StoredGame,
    iterate_stored_games,
    list_stored_files,
    read_stored_games,
    read_stored_rules,
)
from replay.sources import Source
from replay.sources.game_reader import read_raw_logs
from replay.sources.inputs import FileInput
from replay.sources.member_names import validate_encoding
from replay.sources.raw_log import RawLog

if TYPE_CHECKING:
    from sqlite_utils import Database


class ReportSelection:
    """The games of `db` or, with `sources`, only those among them. `rules` override those of each game's audit."""

    def __init__(self, db: Database, sources: list[Source], rules: Rules | None, options: ExportOptions) -> None:
        self._db = db
        self._rules = rules
        self._options = options
        self._has_named_sources = bool(sources)
        self.sources = sources or _list_readable_sources(db)
        self._read_rules = cache(partial(read_stored_rules, db))
        self._current_rules = rules  # A log that is skipped takes these, so that it does not end a run of chunks.
        self._found_flags = bytearray()  # by game id

    def iterate_requests(self, encoding: str | None) -> Iterator[LogRequest]:
        for log in self._read_logs(encoding):
            games = read_stored_games(self._db, log.file, log.member, log.segment.game_numbers if log.segment else None)
            games = [game for game in games if not log.game_number or max(game.game_number, 1) == log.game_number]
            if games:
                yield self._build_request(log, games)
            elif log.error and not log.member:  # It may stand for members that the report has.
                yield LogRequest(log, self._current_rules, {})
            elif self._has_named_sources:
                yield self._skip_log(log, {0: _reject_game(Message("export:not_in_report"))})
        for game in () if self._has_named_sources else iterate_stored_games(self._db):
            if not any(self._found_flags[game.id : game.id + 1]):
                outcome = self._find_skip(game) or _reject_game(Message("export:missing_since_audit"))
                yield self._skip_log(RawLog(game.source, ""), {0: outcome})

    def _read_logs(self, encoding: str | None) -> Iterator[RawLog]:
        if self._has_named_sources:
            yield from read_raw_logs(self.sources, encoding)
            return
        validate_encoding(encoding)
        for path in map(str, self.sources):
            file_input = FileInput(RawLog(path, path), path)  # It is not explicit, so no link in it is downloaded.
            file_input.name_decoder.encoding = encoding
            yield from file_input.read_logs()

    def _build_request(self, log: RawLog, games: list[StoredGame]) -> LogRequest:
        for game in games:
            self._found_flags += bytes(max(game.id + 1 - len(self._found_flags), 0))
            self._found_flags[game.id] = 1
        sha256 = None if log.error and not log.segment else log.compute_sha256()
        outcomes = {}
        for game in games:
            if sha256 and game.sha256 != sha256:
                outcomes[game.game_number] = _reject_game(Message("export:changed_since_audit"))
            elif outcome := self._find_skip(game):
                outcomes[game.game_number] = outcome
        selected = [game for game in games if game.game_number not in outcomes]
        if selected and self._rules is None:
            rules_id = selected[0].rules_id
            self._current_rules = None if rules_id is None else self._read_rules(rules_id)
        return LogRequest(log, self._current_rules, outcomes, frozenset(game.game_number for game in selected))

    def _find_skip(self, game: StoredGame) -> Conversion | None:
        skip_reason = self._options.find_skip_reason(game.verdict, game.player_count)
        return Conversion(game.verdict, skip_reason) if skip_reason else None

    def _skip_log(self, log: RawLog, outcomes: dict[int, Conversion]) -> LogRequest:
        return LogRequest(log, self._current_rules, outcomes, frozenset())


def _reject_game(error: Message) -> Conversion:
    return Conversion(Verdict.UNREADABLE, error=error)


def _list_readable_sources(db: Database) -> list[Source]:
    """A download or a pipe is not kept, so only files can be read again."""
    return [file for file in list_stored_files(db) if os.path.isabs(file) and os.path.isfile(file)]
