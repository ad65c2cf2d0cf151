"""Summing results, bonuses and penalties stage by stage, and ranking the players or the teams."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from replay.report.standings_queries import PlayerTotals
from replay.tournament.records import EntryKind, RankedPlayer, RankedTeam, TotalEntry
from replay.tournament.stages import StageIndex


class Change(NamedTuple):
    """A `TotalEntry` before its running total is known."""

    kind: EntryKind
    points: int
    player: str | None
    stage_index: int | None  # None for the last stage that the player or team reaches
    game_id: int | None = None
    source: str | None = None
    place: int | None = None
    reason: str = ""
    team: str | None = None  # for a team's own change


@dataclass(slots=True)
class _Totals:
    place_counts: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    points: dict[EntryKind, int] = field(default_factory=lambda: dict.fromkeys(EntryKind, 0))
    total: int = 0
    stage_index: int = 0

    def add_points(self, kind: EntryKind, points: int, place: int | None = None) -> None:
        self.points[kind] += points
        self.total += points
        if place is not None:
            self.place_counts[place - 1] += 1


class Scoreboard:
    """The totals of either the players or the teams, which are called competitors here."""

    def __init__(self, stages: StageIndex, keeps_entries: bool) -> None:
        self._stages = stages
        self._keeps_entries = keeps_entries
        self._totals: defaultdict[str, _Totals] = defaultdict(_Totals)
        self._stage_totals: list[dict[str, _Totals]] = [{} for _ in stages.names]
        self._entries: defaultdict[str, list[TotalEntry]] = defaultdict(list)

    def add_sums(self, sums: Mapping[str, PlayerTotals]) -> None:
        """Add games that were summed in bulk. They have neither a stage nor entries."""
        for name, player_totals in sums.items():
            totals = self._totals[name]
            totals.place_counts = player_totals.place_counts
            totals.add_points(EntryKind.GAME, player_totals.total - player_totals.penalty)
            totals.add_points(EntryKind.PENALTY, player_totals.penalty)

    def add_changes(self, changes: Sequence[tuple[str, Change]], entrants: Iterable[tuple[str, int]]) -> None:
        """Add all `changes`, which are in the order of play, each with its competitor.

        `entrants` pairs competitors with the index of each stage that they are in even without a change.
        """
        indexes_by_name: defaultdict[str, set[int]] = defaultdict(set)
        for name, stage_index in (*entrants, *((name, change.stage_index) for name, change in changes)):
            if stage_index is not None:
                indexes_by_name[name].add(stage_index)
        changes_by_stage: list[list[tuple[str, Change]]] = [[] for _ in self._stage_totals]
        for name, change in changes:
            index = max(indexes_by_name[name], default=0) if change.stage_index is None else change.stage_index
            changes_by_stage[index].append((name, change))
        for index, stage_changes in enumerate(changes_by_stage):
            for name in self._totals:
                if index in indexes_by_name[name]:
                    self._start_stage(name, index)
            stage_totals = self._stage_totals[index]
            for name, change in stage_changes:
                if name not in stage_totals:
                    self._start_stage(name, index)
                stage_totals[name].add_points(change.kind, change.points, change.place)
                self._apply_change(name, change, index)

    def rank_players(self, teams: Mapping[str, str], stage_index: int | None = None) -> tuple[RankedPlayer, ...]:
        """Return the table of one stage, or of the whole event. `teams` has the team of each player."""
        return tuple(row._replace(team=teams.get(row.player)) for row in self._iterate_rows(stage_index))

    def rank_teams(self, members: Mapping[str, list[str]], stage_index: int | None = None) -> tuple[RankedTeam, ...]:
        return tuple(
            RankedTeam(
                rank=row.rank,
                team=row.player,
                games=row.games,
                places=row.places,
                penalty=row.penalty,
                total=row.total,
                players=tuple(members[row.player]),
                game_total=row.game_total,
                bonus=row.bonus,
                carry_over=row.carry_over,
                stage=row.stage,
            )
            for row in self._iterate_rows(stage_index)
        )

    def get_entries(self) -> dict[str, tuple[TotalEntry, ...]]:
        return {name: tuple(self._entries[name]) for name in sorted(self._totals)}

    def _start_stage(self, name: str, index: int) -> None:
        totals = self._totals[name]
        totals.stage_index = index
        share = Decimal(str(self._stages.carry_over_shares[index]))
        carried_points = int((totals.total * share).to_integral_value(ROUND_HALF_UP))
        stage_totals = self._stage_totals[index][name] = _Totals(stage_index=index)
        stage_totals.add_points(EntryKind.CARRY_OVER, carried_points)
        if carried_points != totals.total:
            self._apply_change(name, Change(EntryKind.CARRY_OVER, carried_points - totals.total, None, index), index)

    def _apply_change(self, name: str, change: Change, stage_index: int) -> None:
        kind, points, player, _, game_id, source, place, reason, _ = change
        totals = self._totals[name]
        totals.add_points(kind, points, place)
        if self._keeps_entries:
            stage = self._stages.names[stage_index]
            self._entries[name].append(
                TotalEntry(kind, points, totals.total, player, game_id, source, place, stage, reason)
            )

    def _iterate_rows(self, stage_index: int | None) -> Iterator[RankedPlayer]:
        totals_by_name = self._totals if stage_index is None else self._stage_totals[stage_index]
        keys = sorted((-totals.stage_index, -totals.total, name) for name, totals in totals_by_name.items())
        rank = 0
        for index, key in enumerate(keys):
            if index == 0 or key[:2] != keys[index - 1][:2]:
                rank = index + 1
            totals = totals_by_name[key[2]]
            yield RankedPlayer(
                rank=rank,
                player=key[2],
                games=sum(totals.place_counts),
                places=tuple(totals.place_counts),
                penalty=totals.points[EntryKind.PENALTY],
                total=totals.total,
                game_total=totals.points[EntryKind.GAME] + totals.points[EntryKind.FIXED_RESULT],
                bonus=totals.points[EntryKind.BONUS],
                carry_over=totals.points[EntryKind.CARRY_OVER],
                stage=self._stages.names[totals.stage_index],
            )
