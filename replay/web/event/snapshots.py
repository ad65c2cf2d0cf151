"""The event's current standings, computed in a worker process once for each change to the directory."""

from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from threading import Lock
from typing import Final, NamedTuple
from weakref import WeakKeyDictionary

import replay
from replay.model.finding_codes import Severity
from replay.model.messages import MessageError
from replay.text.languages import Language, get_active_language
from replay.tournament import load_event
from replay.tournament.name_matching import normalize_key
from replay.tournament.output.display_names import remove_directories
from replay.tournament.records import GameStatus, Standings
from replay.web.cache import SharedCache
from replay.web.services import Services

# Above this, totalling takes longer than a page may, so visitors see the previous standings until it ends.
MAX_AWAITED_GAME_COUNT: Final = 500
MAX_SHOWN_FINDINGS: Final = 3
MAX_CACHED_FRAGMENTS: Final = 256


class EventData(NamedTuple):
    standings: Standings  # with the games' short names
    ruling_sources: dict[int, str]  # how a ruling names each game, by id
    errors: dict[int, list[str]]  # the first findings of each game that waits for a ruling
    roster_names: list[str]


class Snapshot:
    def __init__(self, data: EventData) -> None:
        self.standings, self.ruling_sources, self.errors, roster_names = data
        self.player_names = sorted({*roster_names, *(player.player for player in self.standings.players)})
        self.player_keys = set(map(normalize_key, self.player_names))
        self.games = self.standings.all_games or ()
        self.waiting_games = [game for game in self.games if game.status is GameStatus.LEFT_OUT]
        self.cache = SharedCache(MAX_CACHED_FRAGMENTS)  # for what is rendered from these standings


class _Computation(NamedTuple):
    version: tuple[int, ...]
    future: Future[Snapshot]


class _SnapshotStore:
    def __init__(self) -> None:
        self.lock = Lock()
        self.executor = ThreadPoolExecutor(1)
        self.computations: dict[Language, _Computation] = {}
        self.completed: dict[Language, Snapshot] = {}


_stores: Final[WeakKeyDictionary[Services, _SnapshotStore]] = WeakKeyDictionary()


def get_snapshot(services: Services) -> Snapshot:
    """Wait for the current standings. Raises MessageError if the event file is invalid."""
    return _start_computation(services).result()


def get_recent_snapshot(services: Services) -> tuple[Snapshot, bool]:
    """Like `get_snapshot`, but a large event does not wait. The flag is whether newer standings are on their way."""
    future = _start_computation(services)
    previous = _stores[services].completed.get(get_active_language())
    if not future.done() and previous and len(previous.games) > MAX_AWAITED_GAME_COUNT:
        return previous, True
    return future.result(), False


def _start_computation(services: Services) -> Future[Snapshot]:
    store, language = _stores.get(services) or _stores.setdefault(services, _SnapshotStore()), get_active_language()

    def compute_snapshot() -> Snapshot:
        try:
            data = services.workers.run_function(_read_event_data, str(services.directory.event_path))
        except MessageError:
            store.completed.pop(language, None)
            raise
        snapshot = store.completed[language] = Snapshot(data)
        return snapshot

    with store.lock:
        version, computation = get_version(services), store.computations.get(language)
        if computation is None or _is_outdated(computation, version):
            future = store.executor.submit(copy_context().run, compute_snapshot)
        else:
            future = computation.future
        store.computations[language] = _Computation(version, future)
        return future


def get_version(services: Services) -> tuple[int, ...]:
    """The auditor reports an edit of the event file only when its pass ends, which a large upload delays."""
    with suppress(OSError):
        status = services.directory.event_path.stat()
        return services.auditor.version, status.st_mtime_ns, status.st_size
    return (services.auditor.version,)


def _is_outdated(computation: _Computation, version: tuple[int, ...]) -> bool:
    """One that has not started will read the newest files. An error is not kept, since it may be transient."""
    future = computation.future
    if future.done() and future.exception() is not None:
        return True
    return computation.version != version and (future.running() or future.done())


def _read_event_data(event_path: str) -> EventData:
    event = load_event(event_path)
    standings = replay.standings(event=event, audit=False, list_games=True)
    errors: defaultdict[int, list[str]] = defaultdict(list)
    if waiting_ids := {game.game_id for game in standings.left_out if game.game_id >= 0}:
        for finding in replay.findings(event.report_path, severity=Severity.ERROR):
            if finding.game_id in waiting_ids and len(errors[finding.game_id]) < MAX_SHOWN_FINDINGS:
                errors[finding.game_id].append(finding.message)
    sources = {game.game_id: game.source for game in standings.all_games or ()}
    return EventData(remove_directories(standings), sources, dict(errors), [player.name for player in event.players])
