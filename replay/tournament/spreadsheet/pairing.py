"""Pairing the counted games with the rows of a results sheet."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from replay.tournament.name_matching import build_game_key, list_game_keys
from replay.tournament.records import CountedGame, EntryKind, PlayerResult
from replay.tournament.spreadsheet.event_results import EventResults
from replay.tournament.spreadsheet.table_detection import SheetRow

type RowsByGame = dict[str, dict[str, SheetRow]]  # by the sheet's label for the game, then by player


class ExpectedGame(NamedTuple):
    """The values that a sheet should have for one game."""

    game: CountedGame | None  # None for a penalty, a bonus or a fixed result outside any counted game
    labels: Sequence[str]
    points_by_player: dict[str, int]
    is_optional: bool = False  # whether a sheet may leave it out

    @property
    def source(self) -> str | None:
        return self.game.source if self.game else None


def list_expected_games(
    games: Sequence[CountedGame], labels: dict[int, list[str]], get_points: Callable[[PlayerResult], int]
) -> list[ExpectedGame]:
    expected_games = []
    for game in games:
        points_by_player: dict[str, int] = {}
        for result in game.results:  # A team may have two players in one game.
            points_by_player[result.player] = points_by_player.get(result.player, 0) + get_points(result)
        expected_games.append(ExpectedGame(game, labels.get(game.game_id, ()), points_by_player))
    return expected_games


def list_expected_entries(event: EventResults, kind: EntryKind) -> list[ExpectedGame]:
    """Return the fixed results or the bonuses. A sheet of games need not list the bonuses."""
    return [
        ExpectedGame(None, (), {player: entry.points}, is_optional=kind is EntryKind.BONUS)
        for player, entries in event.player_entries.items()
        for entry in entries
        if entry.kind is kind
    ]


def match_games(
    rows: RowsByGame, expected_games: list[ExpectedGame], uses_labels: bool = True
) -> Iterator[tuple[str, SheetRow | None, ExpectedGame | None]]:
    """Yield each player with a row and its game; either is None if it has no counterpart.

    One label in the sheet, such as ``Round 2``, may cover several tables.
    """
    unpaired_rows = {label: dict(player_rows) for label, player_rows in rows.items()}
    unpaired_games = dict(enumerate(expected_games))
    # Each strategy is a generator of a game's index and a label. It sees the removals made for its earlier pairs.
    strategies = [_match_by_label] * uses_labels + [_match_by_values, _match_by_players]
    for strategy in strategies:
        for index, label in strategy(unpaired_rows, unpaired_games):
            game = unpaired_games.pop(index)
            for player in game.points_by_player:
                yield player, unpaired_rows[label].pop(player, None), game
    for game in unpaired_games.values():
        for player in () if game.is_optional else game.points_by_player:
            yield player, None, game
    for player_rows in unpaired_rows.values():
        for player, row in player_rows.items():
            yield player, row, None


def _match_by_label(rows: RowsByGame, games: dict[int, ExpectedGame]) -> Iterator[tuple[int, str]]:
    """Pair the labels that are a game's file name or log id. A bare number is taken as a round's number instead."""
    labels_by_key = {build_game_key(label): label for label in rows if not label.isdigit()}
    indexes_by_label: dict[str, list[int]] = {}
    for index, game in games.items():
        for key in labels_by_key.keys() & {key for label in game.labels for key in list_game_keys(label)}:
            indexes_by_label.setdefault(labels_by_key[key], []).append(index)
    for label, (index, *other_indexes) in indexes_by_label.items():
        if not other_indexes and index in games and rows[label].keys() & games[index].points_by_player.keys():
            yield index, label


def _match_by_values(rows: RowsByGame, games: dict[int, ExpectedGame]) -> Iterator[tuple[int, str]]:
    """Pair those with the most equal values first. One equal value may be a coincidence, so it needs more evidence."""
    labels_by_value: dict[tuple[str, int | None], list[str]] = {}
    for label, player_rows in rows.items():
        for player, row in player_rows.items():
            labels_by_value.setdefault((player, row.points), []).append(label)
    for min_match_count in (4, 3, 2, 1):
        for index, game in list(games.items()):
            match_counts = Counter(
                label
                for player, points in game.points_by_player.items()
                for label in labels_by_value.get((player, points), ())
                if player in rows[label]
            )
            for label, match_count in match_counts.most_common(1):
                if match_count >= min_match_count and (match_count > 1 or _has_most_players(rows[label], game)):
                    yield index, label


def _match_by_players(rows: RowsByGame, games: dict[int, ExpectedGame]) -> Iterator[tuple[int, str]]:
    """Pair each remaining game with the first label that has most of its players."""
    labels_by_player: dict[str, dict[str, None]] = {}  # each value is an ordered set
    for label, player_rows in rows.items():
        for player in player_rows:
            labels_by_player.setdefault(player, {})[label] = None
    for index, game in list(games.items()):
        labels = (label for player in game.points_by_player for label in labels_by_player.get(player, ()))
        match = next((label for label in labels if game.game and _has_most_players(rows[label], game)), None)
        if match is not None:
            for player in game.points_by_player:
                labels_by_player.get(player, {}).pop(match, None)
            yield index, match


def _has_most_players(player_rows: dict[str, SheetRow], game: ExpectedGame) -> bool:
    """Whether `player_rows` have more than half of the game's players, or only players of the game."""
    shared_count = sum(player in player_rows for player in game.points_by_player)
    return 2 * shared_count > min(len(game.points_by_player), 2 * len(player_rows) - 1)
