"""Converting the games of an export's sources with the batch scheduler, in the order of the sources."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Final, NamedTuple

from replay.batch.chunks import Chunk
from replay.batch.scheduler import run_chunks
from replay.conversion.export_task import Conversion, build_failure, convert_content, convert_logs
from replay.conversion.options import ExportOptions
from replay.model.rules import Rules
from replay.sources import GameInput, Source, load_entry
from replay.sources.format_registry import format_game_source
from replay.sources.game_reader import is_source, number_games, read_raw_logs
from replay.sources.raw_log import RawLog

_MAX_CHUNK_REQUESTS: Final = 1024

type SourceConversion = tuple[str, Conversion]


class LogRequest(NamedTuple):
    """A log to convert. A report may already have determined the outcome of some games, or of all."""

    log: RawLog
    rules: Rules | None
    outcomes: dict[int, Conversion]  # by game number, as `number_games` counts
    selected_numbers: frozenset[int] | None = None  # the games to convert; None stands for all


@dataclass
class _ExportChunk(Chunk):
    requests: list[LogRequest] = field(default_factory=list)  # including those that need no worker


def convert_inputs(
    inputs: Iterable[GameInput], rules: Rules | None, options: ExportOptions, jobs: int, encoding: str | None
) -> Generator[SourceConversion]:
    """Games that are already in memory are converted in this process."""
    for are_sources, group in groupby(inputs, is_source):
        if are_sources:
            sources: list[Source] = list(filter(is_source, group))
            requests = (LogRequest(log, rules, {}) for log in read_raw_logs(sources, encoding))
            yield from convert_requests(requests, options, jobs)
        else:
            for entry in map(load_entry, group):
                yield entry.source, convert_content(entry.content, rules, options)


def convert_requests(requests: Iterable[LogRequest], options: ExportOptions, jobs: int) -> Generator[SourceConversion]:
    for rules, group in groupby(requests, lambda request: request.rules):
        make_task = partial(_make_task, rules, options)
        chunks = _chunk_requests(group)
        with closing(run_chunks(chunks, make_task, jobs, None, lambda error: [build_failure(error)])) as results:
            for chunk, conversions_by_log in results:
                remaining = iter(conversions_by_log)
                for request in chunk.requests:
                    yield from _merge_outcomes(request, next(remaining) if _needs_worker(request) else [])


def _make_task(rules: Rules | None, options: ExportOptions) -> Callable[..., list[list[Conversion]]]:
    return partial(convert_logs, rules=rules, options=options)


def _needs_worker(request: LogRequest) -> bool:
    return request.selected_numbers is None or bool(request.selected_numbers)


def _chunk_requests(requests: Iterable[LogRequest]) -> Iterator[_ExportChunk]:
    chunk = _ExportChunk()
    for request in requests:
        if _needs_worker(request):
            chunk.add_log(request.log)
        chunk.requests.append(
            request if _needs_worker(request) else request._replace(log=request.log._replace(data=b""))
        )
        if chunk.is_full() or len(chunk.requests) >= _MAX_CHUNK_REQUESTS:
            yield chunk
            chunk = _ExportChunk()
    yield chunk


def _merge_outcomes(request: LogRequest, conversions: list[Conversion]) -> Iterator[SourceConversion]:
    outcomes = dict(request.outcomes)
    for game_number, conversion in number_games(request.log, conversions) if conversions else ():
        if request.selected_numbers is None or game_number in request.selected_numbers or conversion.error:
            outcomes.setdefault(game_number, conversion)
    for game_number in sorted(outcomes):
        yield format_game_source(request.log.source, game_number), outcomes[game_number]
