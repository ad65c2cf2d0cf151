"""Finding the mistake behind a difference. A cause is given only if no other gives the published value too."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from replay.tournament.spreadsheet.quantities import EMPTY_RECORD, PlayerGame, PlayerRecord
from replay.tournament.spreadsheet.records import DifferenceCause, SheetDifference, ValueUnit
from replay.tournament.spreadsheet.uma import PlaceBonuses, compute_uma_offset, get_place_bonuses, list_other_bonuses

_GAME_QUANTITIES: Final = ("result", "result_before_penalties", "uma")
_SUM_QUANTITIES: Final = ("total", "total_result", "total_result_before_penalties", "total_uma")
_PENALIZED_QUANTITIES: Final = ("result", "total", "total_result", "running_total", "penalty", "subtotal")


class _Cause(NamedTuple):
    kind: DifferenceCause
    cell: str | None = None
    source: str | None = None
    uma: PlaceBonuses | None = None


def add_causes(differences: list[SheetDifference], records: Mapping[str, PlayerRecord]) -> list[SheetDifference]:
    finder = _CauseFinder(differences, records)
    explained = []
    for difference in differences:
        match list(dict.fromkeys(finder.find_causes(difference))):
            case [cause]:
                explained.append(
                    difference._replace(
                        cause=cause.kind, cause_cell=cause.cell, cause_source=cause.source, cause_uma=cause.uma
                    )
                )
            case [first, *others] if all(cause.kind is first.kind for cause in others):
                explained.append(difference._replace(cause=first.kind))
            case _:
                explained.append(difference)
    return explained


def _get_offset(difference: SheetDifference) -> float:
    return (difference.published or 0) - (difference.expected or 0)


class _CauseFinder:
    def __init__(self, differences: list[SheetDifference], records: Mapping[str, PlayerRecord]) -> None:
        self._records = records
        self._games: defaultdict[str, list[PlayerGame]] = defaultdict(list)  # by source
        for record in records.values():
            for game in record.games:
                self._games[game.source].append(game)
        # Keyed by the quantity, and by what the two cells of a swap share: the game, the player or the column.
        self._by_values: defaultdict[tuple[object, ...], list[SheetDifference]] = defaultdict(list)
        # Keyed by the quantity, the game (None for a sum) and the player.
        self._by_player: dict[tuple[str, str | None, str], SheetDifference] = {}
        for item in differences:
            if item.published is not None and item.expected is not None:
                self._by_player[item.quantity, item.source, item.player] = item
                for key in self._list_swap_keys(item):
                    self._by_values[*key, item.published, item.expected].append(item)
        all_rules = {id(game.rules): game.rules for games in self._games.values() for game in games if game.rules}
        self._other_bonuses = sorted(
            {
                bonuses
                for rules in all_rules.values()
                if get_place_bonuses(rules)
                for bonuses in list_other_bonuses(rules)
            }
        )
        self._event_bonuses: dict[str, list[PlaceBonuses]] = {}

    def find_causes(self, item: SheetDifference) -> Iterator[_Cause]:
        record = self._records.get(item.player, EMPTY_RECORD)
        if item.expected is None:
            return
        if item.published is None:
            if item.source is None and item.quantity == "result" and item.expected in record.penalties:
                yield _Cause(DifferenceCause.MISSED_PENALTY)
            return
        for key in self._list_swap_keys(item):
            for other in self._by_values.get((*key, item.expected, item.published), ())[:2]:
                yield _Cause(DifferenceCause.SWAPPED, other.cell)
        if item.unit not in (ValueUnit.RESULT, ValueUnit.SCORE):
            return
        offset = _get_offset(item)
        if item.published == -item.expected:
            yield _Cause(DifferenceCause.WRONG_SIGN)
        if item.quantity in _PENALIZED_QUANTITIES:
            penalties = self._list_penalties(item, record)
            if -offset in penalties:
                yield _Cause(DifferenceCause.MISSED_PENALTY)
            if -offset / 2 in penalties:
                yield _Cause(DifferenceCause.WRONG_SIGN)
        if item.quantity in _GAME_QUANTITIES and item.source is not None:
            for bonuses in self._find_game_bonuses(item.quantity, item.source, item.source):
                yield _Cause(DifferenceCause.WRONG_UMA, uma=bonuses)
        if item.quantity in _SUM_QUANTITIES:
            yield from self._find_sum_causes(item, record)

    @staticmethod
    def _list_swap_keys(item: SheetDifference) -> list[tuple[object, ...]]:
        keys: list[tuple[object, ...]] = [(item.quantity, "game", item.source), (item.quantity, "player", item.player)]
        # Equal places and counts are common, so two of them in different games are no evidence.
        return keys if item.unit in (ValueUnit.NUMBER, ValueUnit.SEAT) else [(item.quantity,)]

    @staticmethod
    def _list_penalties(item: SheetDifference, record: PlayerRecord) -> list[int]:
        if item.quantity != "result":
            return [*record.penalties, record.penalty]
        results = [game.result for game in record.games if game.source == item.source]
        return [
            points
            for result in results
            for points in (result.penalty, result.ruling_penalty, result.penalty + result.ruling_penalty)
        ]

    def _find_sum_causes(self, item: SheetDifference, record: PlayerRecord) -> Iterator[_Cause]:
        """Yield the mistakes in one game or in all games that change a sum by exactly its offset."""
        offset = _get_offset(item)
        for bonuses in self._find_event_bonuses(item.quantity):
            if offset == _sum_uma_offsets(bonuses, record):
                yield _Cause(DifferenceCause.WRONG_UMA, uma=bonuses)
        for game in record.games:
            if offset == -2 * game.result.result:
                yield _Cause(DifferenceCause.WRONG_SIGN, source=game.source)
            for other in self._games[game.source]:
                if offset == other.result.result - game.result.result:
                    other_item = self._by_player.get((item.quantity, item.source, other.result.player))
                    if other_item is not None and _get_offset(other_item) == -offset:
                        yield _Cause(DifferenceCause.SWAPPED, other_item.cell, game.source)
            if offset % 500 == 0:
                for bonuses in self._find_game_bonuses(item.quantity, item.source, game.source):
                    if compute_uma_offset(bonuses, game.rules, game.result.place, game.tie_count):
                        yield _Cause(DifferenceCause.WRONG_UMA, source=game.source, uma=bonuses)

    def _get_player_offset(self, quantity: str, source: str | None, player: str) -> float:
        item = self._by_player.get((quantity, source, player))
        return 0 if item is None else _get_offset(item)

    def _find_game_bonuses(self, quantity: str, cell_source: str | None, source: str) -> list[PlaceBonuses]:
        """Return the bonuses that give the offsets of all the players in the game `source`."""
        games = self._games[source]
        offsets = [self._get_player_offset(quantity, cell_source, game.result.player) for game in games]
        return [
            bonuses
            for bonuses in self._other_bonuses
            if all(
                offset == compute_uma_offset(bonuses, game.rules, game.result.place, game.tie_count)
                for offset, game in zip(offsets, games, strict=True)
            )
        ]

    def _find_event_bonuses(self, quantity: str) -> list[PlaceBonuses]:
        """Return the bonuses that give the sums of the most players, if those are more than half."""
        if quantity not in self._event_bonuses:
            offsets = [
                (self._get_player_offset(quantity, None, player), record) for player, record in self._records.items()
            ]
            counts = {
                bonuses: sum(offset == _sum_uma_offsets(bonuses, record) for offset, record in offsets)
                for bonuses in self._other_bonuses
            }
            min_count = max(len(offsets) // 2 + 1, sum(not offset for offset, _ in offsets) + 1, *counts.values())
            self._event_bonuses[quantity] = [bonuses for bonuses, count in counts.items() if count >= min_count]
        return self._event_bonuses[quantity]


def _sum_uma_offsets(bonuses: PlaceBonuses, record: PlayerRecord) -> float:
    return sum(compute_uma_offset(bonuses, game.rules, game.result.place, game.tie_count) for game in record.games)
