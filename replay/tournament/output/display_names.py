"""Shortening the paths in standings, since the files are sent to other people."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Final

from replay.tournament.records import Standings, TotalEntry

_SEPARATOR: Final = re.compile(r"[/\\]")
_ABSOLUTE_DIRECTORY: Final = re.compile(r"(?:/|[A-Za-z]:[/\\]|\\\\).*[/\\]")


def remove_directories(standings: Standings) -> Standings:
    """Name each game by the shortest end of its path that is unique."""
    names = _shorten_paths(game.source for game in standings.all_games or ())
    matches = (_ABSOLUTE_DIRECTORY.match(path) for path in (*names, standings.rules or ""))
    directories = sorted({match[0] for match in matches if match}, key=len, reverse=True)

    def shorten_text(text: str) -> str:
        for directory in directories if _SEPARATOR.search(text) else ():
            text = text.replace(directory, "")
        return text

    def shorten_entries(entries: Mapping[str, tuple[TotalEntry, ...]] | None) -> dict[str, tuple[TotalEntry, ...]]:
        return {
            name: tuple(entry._replace(source=names.get(entry.source or "", entry.source)) for entry in items)
            for name, items in (entries or {}).items()
        }

    return replace(
        standings,
        rules=standings.rules and _SEPARATOR.split(standings.rules)[-1],
        all_games=tuple(
            game._replace(source=names[game.source], why=shorten_text(game.why)) for game in standings.all_games or ()
        ),
        player_entries=shorten_entries(standings.player_entries),
        team_entries=shorten_entries(standings.team_entries),
    )


def _shorten_paths(paths: Iterable[str]) -> dict[str, str]:
    remaining_parts = {path: [path] if "://" in path else _SEPARATOR.split(path) for path in paths}
    names = {path: parts.pop() for path, parts in remaining_parts.items()}
    while True:
        counts = Counter(names.values())
        ambiguous_paths = [path for path, name in names.items() if counts[name] > 1 and remaining_parts[path]]
        if not ambiguous_paths:
            return names
        for path in ambiguous_paths:
            names[path] = f"{remaining_parts[path].pop()}/{names[path]}"
