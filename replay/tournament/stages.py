"""Which stage each game belongs to, and the order of play."""

import fnmatch
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Final

from replay.model.messages import Message
from replay.tournament.errors import StandingsError
from replay.tournament.event_file import Stage
from replay.tournament.name_matching import Roster, build_game_key, normalize_key, remove_file_suffixes

_SEPARATOR: Final = re.compile("[/!#]")
_DIGITS: Final = re.compile("[0-9]+")


class StageIndex:
    """The index 0 is the unnamed stage of the games that no stage names. The event's own stages follow it."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        self.stages = stages
        self.names = [None, *(stage.name for stage in stages)]
        self.carry_over_shares = [1.0, *(stage.carry_over for stage in stages)]
        self._patterns: list[tuple[int, re.Pattern[str]]] = []
        # A stage may list thousands of games by name, so the names without wildcards are looked up.
        self._indexes_by_key: dict[str, set[int]] = {}
        for index, stage in enumerate(stages, 1):
            for key in (build_game_key(pattern).rstrip("/") for pattern in stage.games):
                if "*" in key or "?" in key:
                    self._patterns.append((index, _compile_pattern(key)))
                else:
                    self._indexes_by_key.setdefault(key, set()).add(index)

    def find_game_stage(self, labels: Sequence[str]) -> int:
        """`labels` are the sources and log ids of a game's copies. Raises StandingsError if two stages name it."""
        if not self.stages:
            return 0
        keys = {key for full_key in map(build_game_key, labels) for key in (full_key, remove_file_suffixes(full_key))}
        matches = {index for index, pattern in self._patterns if any(map(pattern.match, keys))}
        for key in keys if self._indexes_by_key else ():
            for part in _iterate_path_parts(key):
                matches.update(self._indexes_by_key.get(part, ()))
        indexes = sorted(matches)
        if len(indexes) > 1:
            first, second = (self.stages[index - 1] for index in indexes[:2])
            message = Message("rulings_file:two_stages", source=labels[0], first=first.name, second=second.name)
            raise StandingsError(message, second.location)
        return indexes[0] if indexes else 0

    def require_stage(self, name: str, location: Message) -> int:
        for index, stage in enumerate(self.stages, 1):
            if normalize_key(stage.name) == normalize_key(name):
                return index
        raise StandingsError(Message("rulings_file:unknown_stage", name=repr(name)), location)

    def iterate_entrants(
        self, roster: Roster, members: Mapping[str, list[str]], used_indexes: Collection[int]
    ) -> Iterator[tuple[str, int]]:
        """Yield each player in the `entrants` of a stage that has begun, with its index. `members` is by team."""
        team_names = Roster(members)
        for index, stage in enumerate(self.stages, 1):
            for name in stage.entrants:
                team = team_names.find_player(name, stage.location)
                players = members[team] if team else [roster.require_player(name, stage.location)]
                yield from ((player, index) for player in players if index in used_indexes)

    def list_empty_stages(self, used_indexes: Collection[int]) -> list[Stage]:
        return [stage for index, stage in enumerate(self.stages, 1) if index not in used_indexes]


def build_sort_key(source: str) -> str:
    """Return a key under which round-2 sorts before round-10."""
    return _DIGITS.sub(lambda match: match[0].zfill(20), source.casefold())


def _iterate_path_parts(key: str) -> Iterator[str]:
    """Yield each run of consecutive components of the path `key`."""
    separator_indexes = [-1, *(match.start() for match in _SEPARATOR.finditer(key)), len(key)]
    return (key[start + 1 : end] for start, end in combinations(separator_indexes, 2))


def _compile_pattern(key: str) -> re.Pattern[str]:
    """Match any tail of a game's path, or of a directory or archive that holds the game."""
    key = key.replace("[", "[[]")
    return re.compile(f"(?:.*[/!])?(?:{fnmatch.translate(key)}|{fnmatch.translate(key + '[/!#]*')})")
