"""What a results sheet is compared with."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from replay.model.rules import Rules
from replay.tournament.records import CountedGame, EntryKind, RankedPlayer, RankedTeam, StageStandings, TotalEntry


class EventResults(NamedTuple):
    players: tuple[RankedPlayer, ...]
    games: list[CountedGame]  # in the order of play
    game_labels: dict[int, list[str]]  # by game id: the sources, locations and log ids of its copies
    game_rules: dict[int, Rules]  # by game id, unless the game's uma is unknown
    separate_penalties: list[tuple[str, int]]  # the player and points of each penalty outside a counted game
    # Each other name that a sheet may use, with its player. A name without a counted game maps to itself.
    aliases: Mapping[str, str] = MappingProxyType({})
    teams: Sequence[RankedTeam] = ()
    stages: Sequence[StageStandings] = ()
    player_entries: Mapping[str, Sequence[TotalEntry]] = MappingProxyType({})
    team_entries: Mapping[str, Sequence[TotalEntry]] = MappingProxyType({})
    has_sheet_teams: bool = False  # whether `teams` were read from the sheet itself


def select_stage(event: EventResults, stage: StageStandings) -> EventResults:
    """Return `event` with only the games, entries and totals of `stage`."""
    entries = {
        row.player: [entry for entry in event.player_entries.get(row.player, ()) if entry.stage == stage.name]
        for row in stage.players
    }
    game_ids = {entry.game_id for items in entries.values() for entry in items if entry.kind is EntryKind.GAME}
    amounts = {(player, entry.points) for player, items in entries.items() for entry in items}
    return event._replace(
        players=stage.players,
        games=[game for game in event.games if game.game_id in game_ids],
        separate_penalties=[penalty for penalty in event.separate_penalties if penalty in amounts],
        teams=stage.teams,
        player_entries=entries,
    )
