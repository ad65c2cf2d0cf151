"""Applying the rulings to each game, which yields every change of a total and the records of the games."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import Final, NamedTuple

from replay.model.messages import Message
from replay.model.results import Verdict
from replay.model.rules import Rules
from replay.report import standings_queries
from replay.report.checks import read_inferred_options, read_skipped_check_rows, render_unchecked
from replay.report.standings_queries import PlayerTotals
from replay.scoring.standings import compute_standings
from replay.text import render_text
from replay.tournament.eligibility import EligibilityDecision, EligibilityResolver, describe_copy
from replay.tournament.errors import StandingsError
from replay.tournament.game_records import GameIndex, GameRecord
from replay.tournament.game_results import ResultCalculator
from replay.tournament.name_matching import Roster
from replay.tournament.records import (
    Adjustment,
    AppliedPenalty,
    CountedGame,
    EntryKind,
    EventGame,
    GameStatus,
    ListedGame,
    PlayerResult,
)
from replay.tournament.result_rules import has_unknown_uma
from replay.tournament.rulings import Ruling, RulingKind
from replay.tournament.scoreboard import Change
from replay.tournament.seating import build_aliases, find_player_seat
from replay.tournament.stages import StageIndex, build_sort_key

_ENTRY_KINDS: Final = {
    RulingKind.PENALTY: EntryKind.PENALTY,
    RulingKind.BONUS: EntryKind.BONUS,
    RulingKind.RESULT: EntryKind.FIXED_RESULT,
}


class _DecidedGame(NamedTuple):
    copies: list[GameRecord]
    decision: EligibilityDecision
    stage_index: int


class Ledger:
    """With `keeps_games`, no game is summed in bulk, and `games` and `all_games` are filled."""

    def __init__(
        self,
        index: GameIndex,
        event_rules: Rules | None,
        rulings: list[Ruling],
        teams: Mapping[str, str],
        stages: StageIndex,
        keeps_games: bool,
    ) -> None:
        self._index = index
        self._event_rules = event_rules
        self._rulings = rulings
        self._team_names = Roster(teams.values())
        self._stages = stages
        self._keeps_games = keeps_games
        self._calculator = ResultCalculator(index, event_rules)

        self.substitutes = build_aliases(rulings, index.roster)  # those of all games
        self.game_substitutes: dict[str, str] = {}  # those of single games
        self.bulk_sums: defaultdict[str, PlayerTotals] = defaultdict(PlayerTotals)
        self.changes: list[Change] = []
        self.entrants: set[tuple[str, int]] = set()  # each player, with the index of a stage in which they had a seat
        self.used_stage_indexes: set[int] = set()
        self.uncounted_ids: set[int] = set()
        self.listed_games: list[ListedGame] = []
        self.penalties: list[AppliedPenalty] = []
        self.adjustments: list[Adjustment] = []
        self.all_games: list[EventGame] = []
        # The fields of `EventResults`.
        self.games: list[CountedGame] = []
        self.game_labels: dict[int, list[str]] = {}
        self.game_rules: dict[int, Rules] = {}
        self.separate_penalties: list[tuple[str, int]] = []

    def add_all_games(self) -> None:
        rulings_by_id = self._index.match_rulings(self._rulings)
        resolver = EligibilityResolver(self._index, self._event_rules, self.substitutes, self._calculator)
        remaining_ids = None if self._keeps_games else self._add_regular_games(rulings_by_id.keys())
        games = []
        for copies in self._index.iterate_games(remaining_ids):
            for record in copies:
                record.rulings = rulings_by_id.get(record.id, [])
            labels = [label for copy in copies for label in (copy.source, copy.location.log_id) if label]
            games.append(_DecidedGame(copies, resolver.resolve_game(copies), self._stages.find_game_stage(labels)))
        for game in _sort_games(games):
            self._add_game(*game)
        for ruling in self._rulings:
            if ruling.kind in _ENTRY_KINDS and not ruling.game:
                name = ruling.player and self._index.roster.require_player(ruling.player, ruling.location)
                stage_index = self._stages.require_stage(ruling.stage, ruling.location) if ruling.stage else None
                self._add_ruling_points(ruling, self.substitutes.get(name, name), stage_index, None, is_separate=True)

    def _add_regular_games(self, ruled_ids: Collection[int]) -> set[int]:
        """Sum in bulk the games that need no decision, which are most of a large report. Return the others' ids."""
        index, db, event_rules = self._index, self._index.db, self._event_rules
        recomputed_rules_ids = self._calculator.recomputed_rules_ids
        # Under these rules, the event's uma can be applied directly to the stored scores.
        compatible_rules_ids = {
            rules_id
            for rules_id in recomputed_rules_ids
            if event_rules is not None and index.rules_by_id[rules_id].players == event_rules.players
        }
        irregular_ids = index.locations.keys() & standings_queries.find_irregular_games(db).union(
            index.first_copy_ids,
            ruled_ids,
            self._calculator.resettled_game_ids,
            standings_queries.find_games_with_rules(db, recomputed_rules_ids - compatible_rules_ids),
            standings_queries.find_games_with_players(db, index.list_logged_names(self.substitutes)),
        )
        recomputed_ids = standings_queries.find_games_with_rules(db, compatible_rules_ids) - irregular_ids
        if len(irregular_ids) + len(recomputed_ids) < len(index.locations):
            self.bulk_sums.update(standings_queries.sum_player_totals(db, irregular_ids | recomputed_ids))
        if event_rules is not None:
            for game in standings_queries.iterate_final_scores(db, recomputed_ids, event_rules.players):
                game_standings = compute_standings(game.scores, 0, game.penalties, event_rules)
                for name, standing in zip(game.names, game_standings, strict=True):
                    self.bulk_sums[name].add_game(standing.place, standing.result or 0, standing.penalty)
        return irregular_ids

    def _add_game(self, copies: list[GameRecord], decision: EligibilityDecision, stage_index: int) -> None:
        record = decision.record
        is_counted = decision.status is GameStatus.COUNTED
        point_rulings = [
            (ruling, ruling.player and decision.names[find_player_seat(ruling.player, record, decision.names, ruling)])
            for copy in copies
            for ruling in copy.rulings
            if ruling.kind in _ENTRY_KINDS
        ]
        if point_rulings:
            decision = decision._replace(results=_apply_point_rulings(decision, point_rulings))
        for player, _, place, result, penalty, _, _ in decision.results:
            self.changes.append(
                Change(EntryKind.GAME, result - penalty, player, stage_index, record.id, record.source, place)
            )
            if penalty:
                self.changes.append(Change(EntryKind.PENALTY, penalty, player, stage_index, record.id, record.source))
        for ruling, player in point_rulings:
            if ruling.kind is not RulingKind.RESULT or not is_counted:
                self._add_ruling_points(ruling, player, stage_index, record, is_separate=not is_counted)
        self.used_stage_indexes.add(stage_index)
        if stage_index:
            self.entrants.update((name, stage_index) for name in decision.names if name)
        if record.rulings:
            seats = zip(record.names, decision.names, strict=False)
            self.game_substitutes |= {name: player for name, player in seats if name and player and name != player}

        for copy in copies:
            if copy is record:
                self._record_log(copy, decision, stage_index)
            else:
                remarks = describe_copy(copy, record)
                self._record_log(
                    copy, EligibilityDecision(copy, GameStatus.COPY, remarks, [], decision.names), stage_index
                )
        if is_counted and self._keeps_games:
            self._store_counted_game(copies, record, decision.results)

    def _store_counted_game(self, copies: list[GameRecord], record: GameRecord, results: list[PlayerResult]) -> None:
        self.games.append(CountedGame(record.id, record.source, record.path or "", tuple(results)))
        rules = self._event_rules or self._index.get_rules(record)
        if rules is not None and not has_unknown_uma(rules):
            self.game_rules[record.id] = rules
        self.game_labels[record.id] = [
            label for copy in copies for label in (copy.location.source, copy.path, copy.location.log_id) if label
        ]

    def _record_log(self, record: GameRecord, decision: EligibilityDecision, stage_index: int) -> None:
        _, status, remarks, results, names = decision
        why = render_text("common:sentences", sentences=remarks) if remarks else ""
        if status is not GameStatus.COUNTED:
            self.uncounted_ids.add(record.id)
        if remarks or record.verdict is not Verdict.CLEAN:
            self.listed_games.append(
                ListedGame(
                    game_id=record.id,
                    source=record.source,
                    verdict=record.verdict,
                    unchecked=render_unchecked(read_skipped_check_rows(self._index.db, record.id)),
                    players=record.names,
                    status=status,
                    why=why,
                    inferred=read_inferred_options(self._index.db, record.id),
                    setup_differences=record.setup_differences,
                )
            )
        if self._keeps_games:
            self.all_games.append(
                EventGame(
                    game_id=record.id,
                    source=record.source,
                    location=record.path,
                    verdict=record.verdict,
                    status=status,
                    stage=self._stages.names[stage_index],
                    date=record.date,
                    players=tuple(names),
                    scores=tuple([seat.score or 0 for seat in record.seats]) if record.has_ended else None,
                    results=tuple(results),
                    setup_differences=record.setup_differences,
                    why=why,
                )
            )

    def _add_ruling_points(
        self, ruling: Ruling, player: str, stage_index: int | None, record: GameRecord | None, is_separate: bool
    ) -> None:
        """`player` is empty for a team's ruling. `is_separate` means that the ruling belongs to no counted game."""
        kind, team = _ENTRY_KINDS[ruling.kind], None
        game_id, source = (None, None) if record is None else (record.id, record.source)
        if ruling.team and (team := self._team_names.find_player(ruling.team, ruling.location)) is None:
            raise StandingsError(Message("rulings_file:unknown_team", name=repr(ruling.team)), ruling.location)
        self.changes.append(
            Change(kind, ruling.points, player or None, stage_index, game_id, source, None, ruling.reason, team)
        )
        if kind is EntryKind.PENALTY and player:
            self.penalties.append(AppliedPenalty(player, ruling.points, source, ruling.reason))
            if is_separate:
                self.separate_penalties.append((player, ruling.points))
        else:
            self.adjustments.append(Adjustment(kind, player or None, team, ruling.points, source, ruling.reason))


def _sort_games(games: list[_DecidedGame]) -> list[_DecidedGame]:
    """Return the games in the order of play. Dates are used only if every log has one."""
    dates = [
        next((copy.date for copy in game.copies if copy.date), None) or ("9999" if game.copies[0].entry else "")
        for game in games
    ]
    if not all(dates):
        dates = [""] * len(games)
    keys = [
        (game.stage_index, date, build_sort_key(game.decision.record.source), index)
        for index, (game, date) in enumerate(zip(games, dates, strict=True))
    ]
    return [games[key[-1]] for key in sorted(keys)]


def _apply_point_rulings(decision: EligibilityDecision, rulings: list[tuple[Ruling, str]]) -> list[PlayerResult]:
    """Return the game's results with the fixed results and penalties of `rulings`, each given with its player."""
    penalties: Counter[str] = Counter()
    fixed_results: dict[str, int] = {}
    for ruling, player in rulings:
        if ruling.kind is RulingKind.PENALTY:
            penalties[player] += ruling.points
        elif ruling.kind is RulingKind.RESULT:
            if player in fixed_results:
                message = Message("rulings_file:duplicate_result", name=repr(player), source=decision.record.source)
                raise StandingsError(message, ruling.location)
            fixed_results[player] = ruling.points
            if decision.results:
                decision.remarks.extend(ruling.add_reason(Message("standings:remark.fixed_result", player=player)))
    results = [result._replace(ruling_penalty=penalties[result.player]) for result in decision.results]
    return [
        result._replace(result=fixed_results[result.player], penalty=0) if result.player in fixed_results else result
        for result in results
    ]
