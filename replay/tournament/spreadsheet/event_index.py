"""Looking up a sheet's names and numbers in the event, which shows how the sheet is laid out."""

import re
from collections.abc import Iterable
from typing import Final

from importers.common.numbers import parse_number
from replay.tournament.name_matching import Roster
from replay.tournament.number_parser import UNITS_BY_SCALE
from replay.tournament.spreadsheet.cells import Cell, Row
from replay.tournament.spreadsheet.column_names import ColumnRole
from replay.tournament.spreadsheet.event_results import EventResults

_MAX_NAME_LENGTH: Final = 150
_ANNOTATION: Final = re.compile(r"\A[(（\[【]([^()（）\[\]【】]+)[)）\]】]|[(（\[【]([^()（）\[\]【】]+)[)）\]】]\Z")
# A rank before a name, or an honorific after it.
_NAME_AFFIX: Final = re.compile(
    r"\A[0-9]{1,4}(?:[.)] |位\s?)|(?:さん|さま|様|くん|君|ちゃん|氏|プロ|選手|选手|先生|女士|同学|-san)\Z"
)


def split_annotation(text: str) -> tuple[str, str]:
    """``Robin (Dragons)`` gives ``Robin`` and ``Dragons``. A number in brackets is a result or an id, and stays."""
    text = text.strip()
    match = _ANNOTATION.search(text) if len(text) <= _MAX_NAME_LENGTH else None
    if match is None or parse_number(annotation := match[1] or match[2]):
        return text, ""
    return (text[: match.start()] + text[match.end() :]).strip(), annotation


class EventIndex:
    """`name_role` is TEAM if `event` has teams in place of players."""

    def __init__(self, event: EventResults, name_role: ColumnRole = ColumnRole.PLAYER) -> None:
        self.event = event
        self.name_role = name_role
        self.seat_count = max((len(game.results) for game in event.games), default=4)
        tables = [event.players, *(stage.players for stage in event.stages)]
        self._totals = {(row.player, row.total) for rows in tables for row in rows}
        self._players_by_name = {**event.aliases, **{player: player for player, _ in self._totals}}
        self._roster = Roster(self._players_by_name)
        self._matches_by_text: dict[str, list[str]] = {"": []}
        self._game_ids: dict[tuple[str, int], set[int]] = {}
        for game in event.games:
            for result in game.results:
                for points in (result.score, result.result, result.result + result.ruling_penalty):
                    self._game_ids.setdefault((result.player, points), set()).add(game.game_id)

    def list_players(self, text: str) -> list[str]:
        """Return every player whom `text` may name."""
        if text not in self._matches_by_text:
            players = {self._players_by_name[name] for name in self._roster.list_matches(self._extract_name(text))}
            self._matches_by_text[text] = sorted(players)
        return self._matches_by_text[text]

    def find_player(self, cell: Cell) -> str | None:
        """Raises StandingsError if `cell` may name several players."""
        players = self.list_players(cell.text)
        if len(players) > 1:
            self._roster.find_player(self._extract_name(cell.text), cell.location)
        return players[0] if players else None

    def list_name_indexes(self, row: Row) -> list[int]:
        return [index for index, cell in enumerate(row.cells) if cell.text and self.list_players(cell.text)]

    def find_game_ids(self, name: Cell, values: Iterable[Cell]) -> set[int]:
        """Return the games in which one of `values` is the score or result of the player `name`."""
        return {game_id for key in self._list_keys(name, values) for game_id in self._game_ids.get(key, ())}

    def has_total(self, name: Cell, values: Iterable[Cell]) -> bool:
        return not self._totals.isdisjoint(self._list_keys(name, values))

    def has_value(self, name: Cell, points: int) -> bool:
        """Whether `points` is a total, a score or a result of the player `name`."""
        keys = [(player, points) for player in self.list_players(name.text)]
        return any(key in self._game_ids or key in self._totals for key in keys)

    def _extract_name(self, text: str) -> str:
        """Remove an annotation, and then a rank or an honorific, unless it is part of a player's name."""
        if self.name_role is ColumnRole.TEAM or self._roster.list_matches(text):
            return text
        name, _ = split_annotation(text)
        return name if self._roster.list_matches(name) else _NAME_AFFIX.sub("", name)

    def _list_keys(self, name: Cell, values: Iterable[Cell]) -> list[tuple[str, int]]:
        numbers = [number.value for cell in values if (number := cell.number) and number.value]
        return [
            (player, round(number * scale))
            for player in self.list_players(name.text)
            for number in numbers
            for scale in UNITS_BY_SCALE
        ]
