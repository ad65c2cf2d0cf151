"""The objects that all requests share."""

import os
import time
from collections.abc import Callable, Hashable
from pathlib import Path
from threading import Lock
from typing import Final

import replay
from replay.batch import get_core_count
from replay.text.languages import Language, get_active_language
from replay.web.auditor import Auditor
from replay.web.cache import SharedCache
from replay.web.directory import EventDirectory
from replay.web.game_index import GameIndex
from replay.web.workers import WorkerPool

DEMO_DIRECTORY: Final = Path(__file__).resolve().with_name("demo")
MAX_PAGE_WORKERS: Final = 4
MAX_CACHED_VALUES: Final = 32
MAX_CACHED_PAGES: Final = 128
MAX_CACHED_VIEWER_PAGES: Final = 128  # of at most about 500 kB each
INDEX_REFRESH_SECONDS: Final = 2  # while an audit runs


class Services:
    def __init__(self, directory: EventDirectory) -> None:
        self.directory = directory
        self.auditor = Auditor(directory)
        self.workers = WorkerPool(max(2, min(get_core_count(), MAX_PAGE_WORKERS)))
        # Uploads have their own process, so that pages never wait for one. The lock keeps one at a time in memory.
        self.upload_worker = WorkerPool(1)
        self.upload_lock = Lock()
        self.viewer_pages = SharedCache(MAX_CACHED_VIEWER_PAGES)
        self.latest_request = (time.monotonic(), Language.ENGLISH)
        self._values = SharedCache(MAX_CACHED_VALUES)
        self._pages = SharedCache(MAX_CACHED_PAGES)  # separate, so that browsing games does not evict the standings
        self._event_index = SharedCache(1)
        self._demo_index = SharedCache(1)

    def record_request(self) -> None:
        self.latest_request = (time.monotonic(), get_active_language())

    def get_cached[T](self, key: Hashable, compute_value: Callable[[], T]) -> T:
        """Return a value that is computed once for each language and each audited state of the directory."""
        return self._values.get_value((key, self.auditor.version, get_active_language()), compute_value)

    def get_cached_page[T](self, key: Hashable, compute_page: Callable[[], T]) -> T:
        """Return a page that depends only on `key`, and so outlasts an audit."""
        return self._pages.get_value(key, compute_page)

    def get_event_index(self) -> GameIndex:
        period = time.monotonic() // INDEX_REFRESH_SECONDS if self.auditor.is_busy else None
        return self._event_index.get_value((self.auditor.version, period), self._build_event_index)

    def get_demo_index(self) -> GameIndex:
        return self._demo_index.get_value(None, self._audit_demo_games)

    def start_services(self) -> None:
        self.directory.remove_stale_drafts()
        self.auditor.start_watching()

    def stop_services(self) -> None:
        self.auditor.stop_watching()
        self.workers.stop_processes()
        self.upload_worker.stop_processes()

    def _build_event_index(self) -> GameIndex:
        event = self.auditor.event
        base_directories = [event.directory, *map(os.path.dirname, event.logs)]
        return GameIndex(self.directory.report_path, "/games", base_directories, self.auditor.scope.contains)

    def _audit_demo_games(self) -> GameIndex:
        """The demo games have their own report, so the event's standings never see them."""
        report_path = self.directory.private_path / "demo.db"
        self.workers.run_function(replay.audit, DEMO_DIRECTORY, report_path, prune=True)
        return GameIndex(report_path, "/demo", [DEMO_DIRECTORY], lambda file: Path(file).parent == DEMO_DIRECTORY)
