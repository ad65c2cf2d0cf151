"""Reading games without auditing them."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeGuard, cast

from replay.model.errors import LogError
from replay.model.game import Game
from replay.model.messages import Message
from replay.sources.discovery import Source, find_inputs, make_no_log_error
from replay.sources.errors import SourceError
from replay.sources.format_registry import format_game_source, import_games
from replay.sources.raw_log import RawLog


@dataclass(frozen=True)
class Entry:
    """One game of a source, or the error that prevents reading it."""

    source: str  # as the report prints it
    sha256: str  # of the file or member as stored
    content: Game | LogError

    @property
    def game(self) -> Game:
        """The game. If `content` is a LogError, raises an error of that type which also names the source."""
        if isinstance(self.content, LogError):
            raise type(self.content)(Message("common:located", location=self.source, message=self.content.message))
        return self.content


type GameInput = Source | Entry | Game


def entries(sources: Source | Iterable[Source], *, encoding: str | None = None) -> Iterator[Entry]:
    """Yield an entry for every game in `sources`, including those that cannot be read.

    Files in directories and archives that are not logs are skipped. Raises SourceError if there are only such files.
    `encoding` decodes the names of archive members that are not in UTF-8.
    """
    for log in read_raw_logs(sources, encoding):
        sha256 = log.compute_sha256()
        for game_number, (_, content) in number_games(log, import_games(log)):
            if not isinstance(content, Game | LogError):
                raise content
            yield Entry(format_game_source(log.source, game_number), sha256, content)


def read_raw_logs(sources: Source | Iterable[Source], encoding: str | None) -> Iterator[RawLog]:
    """Yield every log in `sources`. Raises SourceError if there is none."""
    has_logs = False
    skipped_sources: list[str] = []
    for log_input in find_inputs(sources, encoding):
        for log in log_input.read_logs():
            has_logs = True
            yield log
        skipped_sources += [skipped_file.source for skipped_file in log_input.skipped_files]
    if not has_logs:
        raise make_no_log_error(skipped_sources)


def read(sources: Source | Iterable[Source], *, encoding: str | None = None) -> Iterator[Game]:
    """Yield every game in `sources`: files, directories, archives, databases, links, or ``-`` for standard input.

    Raises SourceError for a source that does not exist, and LogError on reaching a log that cannot be read.
    """
    return (entry.game for entry in entries(sources, encoding=encoding))


def read_one(source: Source, *, encoding: str | None = None) -> Entry:
    """Return the only game in `source`, which may be ``path#N`` or ``archive!member``.

    Raises SourceError if there are several games, and LogError if the game cannot be read.
    """
    first, *others = islice(entries(source, encoding=encoding), 2)
    if others:
        raise SourceError(
            Message("sources:several_games", source=str(source), first=first.source, second=others[0].source)
        )
    return Entry(first.source, first.sha256, first.game)


def load_entry(log: GameInput, encoding: str | None = None) -> Entry:
    """Accept any argument that stands for one game. The entry for a `Game` has no source and no hash."""
    if isinstance(log, Game):
        return Entry("", "", log)
    return log if isinstance(log, Entry) else read_one(_validate_input(log), encoding=encoding)


def is_source(value: object) -> TypeGuard[Source]:
    return isinstance(value, str | os.PathLike)


def list_game_inputs(inputs: GameInput | Iterable[GameInput]) -> list[GameInput]:
    """Accept one input or several. Raises TypeError for a value of another type."""
    if isinstance(inputs, str | bytes | Mapping) or not isinstance(inputs, Iterable) or is_source(inputs):
        return [_validate_input(cast(GameInput, inputs))]
    return [_validate_input(item) for item in inputs]


def _validate_input[T](value: T) -> T:
    if not is_source(value) and not isinstance(value, Entry | Game):
        raise TypeError(str(Message("export:invalid_input_type", type=type(value).__name__)))
    return cast(T, value)


def number_games[T](log: RawLog, games: Iterable[T]) -> Iterator[tuple[int, T]]:
    """Yield the games that `log.game_number` selects, numbered from 1. A log's only game has the number 0.

    Raises SourceError if there is no game with that number.
    """
    remaining = iter(games)
    first_two = list(islice(remaining, 2))
    number = 0
    for number, game in enumerate(chain(first_two, remaining), log.first_game_number):
        if log.game_number in (0, number):
            yield number if log.segment or len(first_two) > 1 else 0, game
            if log.game_number:
                return
    if log.game_number:
        raise SourceError(
            Message("sources:no_such_game", source=log.source, game_number=log.game_number, last_number=number)
        )
