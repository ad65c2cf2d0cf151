"""Keeping the report up to date with the event's files, in the background."""

import os
import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from threading import Condition, Thread
from typing import Final

from replay.batch import get_core_count
from replay.model.messages import Message, MessageError
from replay.model.rules import Rules
from replay.sources import SourceError
from replay.sources.discovery import SourceSet
from replay.sources.inputs import FileInput
from replay.tournament import Event, audit_event, load_audit_rules, load_event
from replay.tournament.event_audit import EventScope
from replay.web.directory import EventDirectory
from replay.web.workers import WorkerPool

MIN_POLL_SECONDS: Final = 1.0
MAX_POLL_SECONDS: Final = 5.0
MAX_POLL_DUTY_CYCLE: Final = 0.03
RETRY_SECONDS: Final = 30.0
DEFAULT_WAIT_SECONDS: Final = 3.0


class Auditor:
    """Polls the files, which unlike change notifications also works for network shares and on every system."""

    def __init__(self, directory: EventDirectory) -> None:
        self.version = 0  # increases after each audit, which follows any change to the event's files
        self.error: Message | None = None  # why the last audit failed
        self.event = Event(str(directory.event_path), logs=(str(directory.path),))  # the last valid one
        self.rules: Rules | None = None  # the last valid ones, which the report's verdicts are under
        self.scope = EventScope(self.event, ())  # the files that count, as of the last audit's start
        self._directory = directory
        self._worker = WorkerPool(1)
        self._condition = Condition()
        self._requested_pass = 1
        self._completed_pass = 0
        self._is_auditing = False
        self._is_stopping = False
        self._thread = Thread(target=self._watch_files, daemon=True)

    @property
    def is_busy(self) -> bool:
        """Whether the report may be behind the files."""
        return self._is_auditing or self._completed_pass < self._requested_pass

    def start_watching(self) -> None:
        """Return when the first audit has ended, or after a short timeout."""
        self._reload_event()
        self._thread.start()
        self._wait_for_pass(1, DEFAULT_WAIT_SECONDS)

    def stop_watching(self) -> None:
        with self._condition:
            self._is_stopping = True
            self._condition.notify_all()
        self._worker.stop_processes()
        self._thread.join()

    def refresh_report(self, timeout: float = DEFAULT_WAIT_SECONDS) -> bool:
        """Audit the files as they are now. Return False if that is still running after `timeout` seconds."""
        with self._condition:
            self._requested_pass += 1
            self._condition.notify_all()
            return self._wait_for_pass(self._requested_pass, timeout)

    def _wait_for_pass(self, pass_number: int, timeout: float) -> bool:
        with self._condition:
            return self._condition.wait_for(lambda: self._completed_pass >= pass_number, timeout)

    def _reload_event(self) -> None:
        with suppress(MessageError, OSError):  # The audit reports the error.
            self.event = load_event(self._directory.event_path)
            self.scope = EventScope(self.event, ())
            self.rules = load_audit_rules(self.event)

    def _watch_files(self) -> None:
        audited_state, retry_time = None, 0.0
        while not self._is_stopping:
            current_pass, start_time = self._requested_pass, time.monotonic()
            signature = self._scan_files()
            poll_seconds = (time.monotonic() - start_time) / MAX_POLL_DUTY_CYCLE
            if (signature, self._stat_report()) != audited_state or (self.error and start_time > retry_time):
                self._run_audit()
                audited_state, retry_time = (signature, self._stat_report()), time.monotonic() + RETRY_SECONDS
            with self._condition:
                self._completed_pass = current_pass
                self._condition.notify_all()
                if self._requested_pass == current_pass and not self._is_stopping:
                    self._condition.wait(min(max(poll_seconds, MIN_POLL_SECONDS), MAX_POLL_SECONDS))

    def _scan_files(self) -> int | None:
        try:
            return self._worker.run_function(_compute_signature, self.event)
        except MessageError, RuntimeError:
            return None

    def _stat_report(self) -> int:
        """Another program may audit into the report, or delete it."""
        return _hash_file_statuses([str(self._directory.report_path)])

    def _run_audit(self) -> None:
        self._is_auditing = True
        self._reload_event()
        try:
            self._worker.run_function(audit_event, self._directory.event_path, jobs=get_core_count())
            self.error = None
        except MessageError as error:
            self.error = error.message
        except RuntimeError:
            traceback.print_exc()
            self.error = Message("web:internal_error")
        self.version += 1
        self._is_auditing = False


def _compute_signature(event: Event) -> int:
    """Return a hash that changes when a file that the event's audit reads is added, removed or modified."""
    paths = [event.path, event.ruleset or ""]
    for log_path in filter(os.path.exists, event.logs):
        with suppress(SourceError):
            paths += [item.path for item in SourceSet(log_path).iterate_inputs() if isinstance(item, FileInput)]
    report_files = {event.report_path + suffix for suffix in ("", "-wal", "-shm", "-journal")}
    return _hash_file_statuses(path for path in paths if path not in report_files)


def _hash_file_statuses(paths: Iterable[str]) -> int:
    statuses = []
    for path in paths:
        with suppress(OSError):
            status = os.stat(path)
            statuses.append((path, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return hash(tuple(statuses))
