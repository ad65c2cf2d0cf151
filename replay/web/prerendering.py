"""Filling the caches while the server is idle, so that a visitor rarely waits for the standings or for a game."""

import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from threading import Event, Thread
from typing import Final

from replay.model.messages import MessageError
from replay.model.results import Verdict
from replay.text.languages import Language, use_language
from replay.tournament.output.page import load_macros
from replay.web.event.snapshots import get_snapshot
from replay.web.pages.games import get_viewer_page
from replay.web.rendering import get_environment
from replay.web.services import Services

IDLE_SECONDS: Final = 1.0
# The pages of all three languages fit in `MAX_CACHED_VIEWER_PAGES`.
RECENT_GAME_COUNT: Final = 12
DISPUTED_GAME_COUNT: Final = 24


class Prerenderer:
    """Runs one task at a time, for each audited state of the directory and each language that visitors use."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._stop_event = Event()
        self._thread = Thread(target=self._run_tasks, daemon=True)

    def start_thread(self) -> None:
        self._thread.start()

    def stop_thread(self) -> None:
        """A running task ends when the worker processes stop."""
        self._stop_event.set()

    def _run_tasks(self) -> None:
        services = self._services
        queues: dict[Language, tuple[int, Iterator[Callable[[], object]]]] = {}
        has_worked = False
        while not self._stop_event.wait(0 if has_worked else IDLE_SECONDS):
            request_time, language = services.latest_request
            has_worked = False
            if services.auditor.is_busy or time.monotonic() < request_time + IDLE_SECONDS:
                continue
            if language not in queues or queues[language][0] != services.auditor.version:
                queues[language] = services.auditor.version, _generate_tasks(services, language)
            try:
                with use_language(language):
                    if task := next(queues[language][1], None):
                        has_worked = True
                        task()
            except MessageError:
                pass  # An error is not cached, so the visitor who requests the page sees it.
            except Exception:
                if not self._stop_event.is_set():
                    traceback.print_exc()


def _generate_tasks(services: Services, language: Language) -> Iterator[Callable[[], object]]:
    index = services.get_event_index()
    yield partial(get_snapshot, services)
    yield load_macros
    for name in get_environment().list_templates():
        yield partial(get_environment().get_template, name)
    games = sorted((game for game in index.games if game.url), key=lambda game: -game.record.id)
    disputed_games = [game for game in games if game.record.verdict is not Verdict.CLEAN]
    for game in disputed_games[:DISPUTED_GAME_COUNT] + games[:RECENT_GAME_COUNT]:
        yield partial(get_viewer_page, services, game, services.auditor.rules, language.value, index.url_prefix)
