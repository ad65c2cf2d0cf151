"""Building a corpus file from logs."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import IO, Final

from replay.analysis.game_audit import judge
from replay.batch.chunks import chunk_logs
from replay.batch.scheduler import run_chunks
from replay.corpus.case import Case
from replay.corpus.errors import CorpusError
from replay.corpus.generation.case_factory import CaseFactory
from replay.corpus.generation.sampling import RoundSampler
from replay.corpus.generation.selfplay_builder import generate_selfplay_cases
from replay.corpus.option_dependence import add_dependencies
from replay.corpus.protocol import CaseKind, JsonObject
from replay.corpus.serialization import is_built_corpus, write_cases
from replay.model.events import has_tiles
from replay.model.game import Game
from replay.model.messages import Message
from replay.model.results import Verdict
from replay.model.rules import Rules
from replay.model.situations import SITUATIONS
from replay.rulesets import load_rules
from replay.sources import Source, SourceError
from replay.sources.discovery import find_inputs
from replay.sources.drafts import open_output_file
from replay.sources.errors import classify_error
from replay.sources.format_registry import format_game_source, import_games
from replay.sources.game_reader import number_games
from replay.sources.output_files import check_output_path, check_overwrite, find_available_path, generate_numbered_paths
from replay.sources.raw_log import RawLog

DEFAULT_SAMPLE_COUNT: Final = 3
_DEFAULT_OUTPUT: Final = Path("corpus.jsonl")
_SITUATIONS_OF_FAULTY_GAMES: Final = ("offer.disputed",)


@dataclass
class BuildSummary:
    """What `build` read and wrote. The field names are the keys of ``corpus build --json``."""

    games: Counter[Verdict] = field(default_factory=Counter)  # only the clean games are used
    rounds_read: int = 0  # in clean games
    rounds: int = 0  # sampled
    cases: Counter[CaseKind] = field(default_factory=Counter)  # if there are none, no file was written
    found: Counter[str] = field(default_factory=Counter)  # by situation, the number of rounds read
    covered: Counter[str] = field(default_factory=Counter)  # by situation, the number of rounds sampled
    missing: list[str] = field(default_factory=list)  # the situations of no sampled round
    scarce: list[str] = field(default_factory=list)  # the situations of at least one, but fewer than `times`
    path: str = ""  # the output path


def build(
    sources: Source | Iterable[Source] = (),
    output: Source | None = None,
    *,
    times: int = DEFAULT_SAMPLE_COUNT,
    rules: Source | Rules | None = None,
    keep_origin: bool = False,
    jobs: int = 1,
    progress: Callable[[int], object] | None = None,
    force: bool = False,
    encoding: str | None = None,
    selfplay: int | None = None,
    seed: int = 0,
) -> BuildSummary:
    """Write cases from a sample of the clean games' rounds, in which each situation occurs `times` times if possible.

    `output` is compressed if it ends in ``.gz``, and ``-`` is standard output. The default is corpus.jsonl, with a
    number if that file exists. An existing `output` is replaced only if it is an earlier corpus or `force` is set,
    and never if it is a source. With `keep_origin`, each case names its log. `progress` receives the number of games
    read so far.

    With `selfplay` in place of `sources`, write that many cases from games that are played from `seed` under `rules`.
    """
    if times < 1 or jobs < 1:
        raise CorpusError(Message("corpus:invalid_build_counts", times=times, jobs=jobs))
    source_list = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    if (selfplay is None) == (not source_list) or (selfplay is not None and selfplay < 1):
        raise CorpusError(Message("corpus:sources_or_selfplay"))
    explicit_rules = None if rules is None else load_rules(rules)
    if output is None:
        output = find_available_path(generate_numbered_paths(_DEFAULT_OUTPUT), lambda _: force)
    output_path = os.fspath(output)
    if output_path != "-":
        check_output_path(output_path, source_list, [rules])
        check_overwrite(output_path, "corpus build", is_built_corpus, force)
    summary, sampler = BuildSummary(path=output_path), RoundSampler(times)
    if selfplay is not None:
        cases = islice(generate_selfplay_cases(explicit_rules or load_rules("tenhou"), seed), selfplay)
        with _open_output(output_path) as stream:
            write_cases(stream, _finish_cases(cases, summary), selfplay, output_path)
        return summary

    def make_task() -> _SamplingTask:
        # The current thresholds let a worker skip the rounds that `sampler` would reject.
        return _SamplingTask(explicit_rules, times, keep_origin, dict(sampler.rank_thresholds))

    chunks = chunk_logs(log for log_input in find_inputs(source_list, encoding) for log in log_input.read_logs())
    with _open_output(output_path) as stream:
        with closing(run_chunks(chunks, make_task, jobs)) as chunk_results:
            for _, [chunk_sample] in chunk_results:
                if isinstance(chunk_sample, SourceError):
                    raise chunk_sample
                summary.games += chunk_sample.verdict_counts
                sampler.merge_sampler(chunk_sample.sampler)
                if progress:
                    progress(summary.games.total())
        factory = CaseFactory(times)
        for sample in sampler.select_covering_samples():
            origin, events = sample.decode_payload()
            factory.add_round_cases(events, sample.rules, origin)
            summary.rounds += 1
            summary.covered.update(sample.situations)
        if factory.cases:
            write_cases(stream, list(_finish_cases(factory.cases.values(), summary)), len(factory.cases), output_path)
    summary.rounds_read, summary.found = sampler.round_count, sampler.situation_counts
    summary.missing = [tag for tag in SITUATIONS if not summary.covered[tag] and tag not in _SITUATIONS_OF_FAULTY_GAMES]
    summary.scarce = [tag for tag in SITUATIONS if 0 < summary.covered[tag] < times]
    return summary


def _open_output(path: str) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(sys.stdout.buffer) if path == "-" else open_output_file(path)


def _finish_cases(cases: Iterable[Case], summary: BuildSummary) -> Iterator[Case]:
    for case in cases:
        summary.cases[case.kind] += 1
        yield add_dependencies(case)


@dataclass
class _ChunkSample:
    verdict_counts: Counter[Verdict]
    sampler: RoundSampler


@dataclass
class _SamplingTask:
    """Audits the games of one chunk, and samples the rounds of the clean ones. It may run in a worker process."""

    rules: Rules | None
    sample_count: int
    keep_origin: bool
    rank_thresholds: Mapping[str, int]

    def __call__(self, logs: Sequence[RawLog]) -> list[_ChunkSample | SourceError]:
        """Return one item. An error is returned, because the scheduler treats an exception as a crash."""
        verdict_counts, sampler = Counter[Verdict](), RoundSampler(self.sample_count, self.rank_thresholds)
        try:
            for log in logs:
                for game_number, (format_name, game) in number_games(log, import_games(log)):
                    if isinstance(game, Exception):
                        verdict_counts[classify_error(game)] += 1
                        continue
                    origin: JsonObject = {"format": format_name}
                    if self.keep_origin:
                        origin |= {"source": format_game_source(log.source, game_number), "log_id": game.header.log_id}
                    verdict_counts[self._sample_game(sampler, game, origin)] += 1
        except SourceError as error:
            return [error]
        return [_ChunkSample(verdict_counts, sampler)]

    def _sample_game(self, sampler: RoundSampler, game: Game, origin: JsonObject) -> Verdict:
        if not has_tiles(game.events):
            return Verdict.UNSUPPORTED  # every case needs tiles
        try:
            result = judge(game, self.rules)
            if result.verdict is Verdict.CLEAN:
                sampler.add_game(game, result, origin, include_round_index=self.keep_origin)
        except Exception as error:  # One game must not abort the batch.
            return classify_error(error)
        return result.verdict
