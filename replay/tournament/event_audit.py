"""Auditing an event's logs, and selecting the event's games in a report."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Final

from replay.batch import audit
from replay.model.rules import Rules
from replay.report import ReportPath
from replay.report.standings_queries import GameLocation
from replay.rulesets.resolution import defer_to_stated_options
from replay.sources import SourceError
from replay.sources.discovery import SourceSet, resolve_file_path
from replay.tournament.event_file import Event, load_event

type ProgressCallback = Callable[[int], object]

# The errors of an audit whose sources hold no log, which is how every event begins.
_NO_LOG_MESSAGE_IDS: Final = (
    "sources:empty_directory",
    "sources:only_skipped_files",
    "sources:only_tenhou_indexes",
    "batch:marked_missing",
)


def load_audit_rules(event: str | os.PathLike[str] | Event) -> Rules | None:
    """Return the `rules` argument with which the event's logs are audited."""
    rules = load_event(event).load_table_rules()
    return None if rules is None else defer_to_stated_options(rules)


def audit_event(
    event: str | os.PathLike[str] | Event,
    db: ReportPath | None = None,
    *,
    jobs: int | None = None,
    progress: ProgressCallback | None = None,
) -> None:
    """Audit the event's new and changed logs. `db` is by default audit.db beside the event file."""
    event = load_event(event)
    rules = load_audit_rules(event)

    def audit_paths(paths: Sequence[str]) -> bool:
        try:
            audit(paths, event.report_path if db is None else db, rules=rules, jobs=jobs, progress=progress)
        except SourceError as error:
            if error.message.id not in _NO_LOG_MESSAGE_IDS:
                raise
            return False
        return True

    paths = [path for path in event.logs if os.path.exists(path)]
    if paths and not audit_paths(paths) and len(paths) > 1:
        for path in paths:  # One empty directory stops the audit of them all.
            audit_paths([path])


class EventScope:
    """The files that hold an event's logs. `other_files` are inputs of the standings, and are never logs."""

    def __init__(self, event: Event, other_files: Iterable[str | os.PathLike[str]]) -> None:
        self.absent_paths = [path for path in event.logs if not os.path.exists(path)]
        sources = SourceSet([path for path in event.logs if path not in self.absent_paths])
        for _ in sources.iterate_inputs():  # This finds the directories that are reached through symlinks.
            pass
        self._files = set(sources.names_by_path)
        self._directories = tuple(sources.directories)
        self._event_directory = resolve_file_path(os.path.join(event.directory, ""))
        self.other_files = set(map(resolve_file_path, [event.path, *other_files]))

    def contains(self, file: str) -> bool:
        """`file` is a value of `games.file`. A link has no directory, and is taken to be from one of the link lists."""
        if file in self.other_files:
            return False
        return file.startswith(self._directories) or file in self._files or not os.path.isabs(file)

    def shorten_source(self, location: GameLocation) -> GameLocation:
        """Return `location` with a source that is relative to the event file, if the log is below its directory."""
        if not os.path.isabs(location.file):
            return location
        return GameLocation(location.format_path().removeprefix(self._event_directory), *location[1:])
