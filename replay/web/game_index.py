"""A report's games in memory, for searching and for finding a game by its address."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Final, NamedTuple

from replay.model.results import Verdict
from replay.report.game_listing import GameRecord, read_game_records

_KEY_DIGITS: Final = 16
_NUMBER: Final = re.compile(r"[0-9]+")
_VERDICTS_WITH_MOVES: Final = (Verdict.CLEAN, Verdict.MISMATCH, Verdict.PARTIAL)


class IndexedGame(NamedTuple):
    record: GameRecord
    name: str  # relative, so it reveals nothing of the server
    source: str  # as the library accepts it
    # The viewer's address, or empty if there is nothing to replay. It derives from the log's content, so a link that
    # was sent to a player survives a rename or a new audit, and never opens another game.
    url: str
    search_text: str


class GameIndex:
    """The games of `report_path` whose file passes `includes_file`, newest first.

    A game is named relative to the first of `base_directories` that holds it.
    """

    def __init__(
        self,
        report_path: Path,
        url_prefix: str,
        base_directories: Iterable[str | Path],
        includes_file: Callable[[str], bool] = lambda _: True,
    ) -> None:
        self.report_path = report_path
        self.url_prefix = url_prefix
        name_prefixes = [os.path.join(os.path.realpath(directory), "") for directory in base_directories]
        records = read_game_records(report_path) if report_path.exists() and report_path.stat().st_size else []
        self.games = [self._index_game(record, name_prefixes) for record in records if includes_file(record.file)]
        self.games.sort(key=lambda game: _NUMBER.sub(lambda match: match[0].zfill(12), game.name))
        self.games.sort(key=lambda game: game.record.date, reverse=True)
        self.games_by_url = {game.url: game for game in self.games if game.url}
        self.games_by_id = {game.record.id: game for game in self.games}
        self.games_by_hash: dict[str, list[IndexedGame]] = defaultdict(list)
        for game in self.games:
            self.games_by_hash[game.record.sha256].append(game)

    def _index_game(self, record: GameRecord, name_prefixes: Sequence[str]) -> IndexedGame:
        selector = (f"!{record.member}" if record.member else "") + (f"#{record.part}" if record.part else "")
        prefix = next((prefix for prefix in name_prefixes if record.file.startswith(prefix)), None)
        path = os.path.basename(record.file) if prefix is None else record.file.removeprefix(prefix)
        name = path.replace(os.sep, "/") + selector
        has_moves = record.sha256 and record.round_count and record.verdict in _VERDICTS_WITH_MOVES
        url = f"{self.url_prefix}/{record.sha256[:_KEY_DIGITS]}-{record.part}" if has_moves else ""
        terms = [name, record.title, record.date[:10], record.log_id, *record.player_names, *record.finding_codes]
        source = record.file.removeprefix("tenhou:/") + selector
        return IndexedGame(record, name, source, url, _normalize_text("\n".join(terms)))


def search_games(games: list[IndexedGame], query: str) -> list[IndexedGame]:
    """Return the games that have every word of `query`, in any letter case or character width."""
    for word in set(_normalize_text(query).split()):
        games = [game for game in games if word in game.search_text]
    return games


def _normalize_text(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
