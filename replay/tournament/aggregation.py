"""`replay.standings`: from a report, an event file and the rulings to the standings."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING

from replay.model.messages import Message
from replay.model.rules import Rules
from replay.report import DEFAULT_REPORT, ReportPath, open_report, standings_queries
from replay.rulesets import RulesError, load_rules
from replay.text import render_message
from replay.text.languages import use_language
from replay.tournament.errors import StandingsError
from replay.tournament.event_audit import EventScope, ProgressCallback, audit_event
from replay.tournament.event_file import Event, load_event
from replay.tournament.game_records import GameIndex
from replay.tournament.ledger import Ledger
from replay.tournament.locations import count_directories, find_deleted_files
from replay.tournament.name_matching import Roster
from replay.tournament.records import StageStandings, Standings
from replay.tournament.result_rules import apply_uma, get_uma_options, has_unknown_uma
from replay.tournament.rulings import read_rulings
from replay.tournament.scoreboard import Scoreboard
from replay.tournament.seating import resolve_new_players
from replay.tournament.setup_check import read_setup_differences
from replay.tournament.spreadsheet.comparison import compare_sheet
from replay.tournament.spreadsheet.event_results import EventResults
from replay.tournament.stages import StageIndex

if TYPE_CHECKING:
    from sqlite_utils import Database

FilePath = str | os.PathLike[str]


def standings(
    db: ReportPath | None = None,
    *,
    event: FilePath | Event | None = None,
    rules: FilePath | Rules | None = None,
    rulings: FilePath | None = None,
    results: FilePath | None = None,
    encoding: str | None = None,
    worksheet: str | None = None,
    list_games: bool = False,
    audit: bool = True,
    jobs: int | None = None,
    progress: ProgressCallback | None = None,
    language: str | None = None,
) -> Standings:
    """Return each player's games, places and total, over the games in the report `db`, by default audit.db.

    `event` is an event file. Its logs are audited first, unless `audit` is false, and the default report is beside
    it. `jobs` and `progress` are as in `replay.audit`.
    `rules` gives the uma if there is no event file, `rulings` is the referee's file, and `results` is a published
    sheet to compare. With `list_games`, the result also holds every game and each change of every total.
    `language` is that of the sentences in the result and in errors.
    Raises `ReportError`, its subclass `StandingsError`, `RulesError`, or an error of `replay.audit`.
    """
    with use_language(language):
        if event is not None and rules is not None:
            raise StandingsError(Message("standings:event_and_rules"))
        event = None if event is None else load_event(event)
        event_rules = event.load_table_rules() if event else None if rules is None else load_rules(rules)
        ruling_list = [
            *(event.rulings if event else ()),
            *(() if rulings is None else read_rulings(os.fspath(rulings))),
        ]
        if event and audit:
            audit_event(event, db, jobs=jobs, progress=progress)
        scope = EventScope(event, [path for path in (rulings, results) if path is not None]) if event else None
        # The transaction gives every query the same snapshot, even while an audit adds to the report.
        with _open_report(db, event) as report, report.atomic():
            index = GameIndex(report, scope, event.players if event else (), ruling_list)
            if event:
                event_rules = _apply_event_uma(event, event_rules, index)
                index.setup_differences = read_setup_differences(report, event_rules, event.lobbies)
            ruling_list = resolve_new_players(ruling_list, index.roster)
            index.add_entered_games(ruling_list)
            stages = StageIndex(event.stages if event else ())
            teams = _find_teams(event, index) if event else {}
            keeps_games = list_games or event is not None or results is not None
            ledger = Ledger(index, event_rules, ruling_list, teams, stages, keeps_games)
            ledger.add_all_games()
            result = _build_standings(index, ledger, event_rules, _list_event_notes(scope, index, stages, ledger))
        result = _add_tables(result, ledger, stages, teams, index.roster, list_games or results is not None)
        if results is not None:
            event_results = _build_event_results(result, ledger, index.roster)
            result = replace(result, results=compare_sheet(os.fspath(results), event_results, encoding, worksheet))
        games = tuple(ledger.games if event else sorted(ledger.games))
        result = replace(result, title=event.title if event else "", games=games, all_games=tuple(ledger.all_games))
        return result if list_games else result.drop_games()


def _open_report(db: ReportPath | None, event: Event | None) -> AbstractContextManager[Database]:
    if event is None:
        return open_report(DEFAULT_REPORT if db is None else db)
    path = event.report_path if db is None else db
    return open_report(path) if os.path.exists(path) else standings_queries.open_empty_report()


def _apply_event_uma(event: Event, table_rules: Rules | None, index: GameIndex) -> Rules | None:
    """Without `table_rules`, the event's uma is applied to the rules of most of its games."""
    rules = table_rules or index.find_usual_rules()
    if event.uma is None:
        return table_rules
    try:
        return apply_uma(rules or load_rules("tenhou-3p" if len(event.uma) == 3 else "standard"), event.uma)
    except RulesError as error:
        raise StandingsError(error.message, event.path) from None


def _find_teams(event: Event, index: GameIndex) -> dict[str, str]:
    """Return each player's team. If the roster has no teams, they are those that the logs state."""
    teams = {player.name: player.team for player in event.players if player.team}
    return teams or index.read_logged_teams()


def _build_standings(
    index: GameIndex, ledger: Ledger, event_rules: Rules | None, event_notes: Iterable[Message]
) -> Standings:
    """Return the standings without their tables."""
    counted_ids = [game_id for game_id in index.locations if game_id not in ledger.uncounted_ids]
    counted_locations = [index.locations[game_id] for game_id in counted_ids if game_id > 0]
    notes = [*event_notes, *_list_rule_notes(index, event_rules), *_list_name_notes(index.roster)]
    return Standings(
        rules=event_rules.name if event_rules else None,
        counted=len(counted_ids),
        players=(),
        listed=tuple(sorted(ledger.listed_games)),
        penalties=tuple(ledger.penalties),
        unchecked=standings_queries.list_unchecked_in_clean_games(index.db, index.excluded_ids),
        notes=tuple(map(render_message, notes)),
        results=None,
        inferred=standings_queries.list_inferred_in_clean_games(index.db, index.excluded_ids),
        directories=count_directories(counted_locations),
        games=None,
        missing=tuple(location.format_path() for location in index.missing_locations.values()),
        deleted_files=find_deleted_files(counted_locations),
        incomplete_audits=index.list_incomplete_audits(),
        adjustments=tuple(ledger.adjustments),
    )


def _add_tables(
    result: Standings, ledger: Ledger, stages: StageIndex, teams: Mapping[str, str], roster: Roster, has_entries: bool
) -> Standings:
    members: dict[str, list[str]] = {}
    for player, team in teams.items():
        members.setdefault(team, []).append(player)
    entrants = [*ledger.entrants, *stages.iterate_entrants(roster, members, ledger.used_stage_indexes)]

    player_board = Scoreboard(stages, has_entries)
    player_board.add_sums(ledger.bulk_sums)
    player_board.add_changes([(change.player, change) for change in ledger.changes if change.player], entrants)
    team_board = Scoreboard(stages, has_entries)
    team_board.add_sums({team: standings_queries.PlayerTotals() for team in members})
    team_board.add_changes(
        [(name, change) for change in ledger.changes if (name := change.team or teams.get(change.player or ""))],
        [(teams[player], stage_index) for player, stage_index in entrants if player in teams],
    )
    stage_tables = [
        StageStandings(name, share, player_board.rank_players(teams, index), team_board.rank_teams(members, index))
        for index, (name, share) in enumerate(zip(stages.names, stages.carry_over_shares, strict=True))
        if stages.stages
    ]
    return replace(
        result,
        players=player_board.rank_players(teams),
        teams=team_board.rank_teams(members),
        stages=tuple(table for table in stage_tables if table.name is not None or table.players),
        player_entries=player_board.get_entries() if has_entries else None,
        team_entries=team_board.get_entries() if has_entries else None,
    )


def _build_event_results(result: Standings, ledger: Ledger, roster: Roster) -> EventResults:
    aliases = {name: name for name in roster.names} | ledger.game_substitutes | ledger.substitutes
    aliases |= {name: aliases[players[0]] for name, players in roster.aliases.items() if len(players) == 1}
    for row in result.players:
        aliases.pop(row.player, None)
    return EventResults(
        players=result.players,
        games=ledger.games,
        game_labels=ledger.game_labels,
        game_rules=ledger.game_rules,
        separate_penalties=ledger.separate_penalties,
        aliases=aliases,
        teams=result.teams,
        stages=result.stages,
        player_entries=result.player_entries or {},
        team_entries=result.team_entries or {},
    )


def _list_event_notes(
    scope: EventScope | None, index: GameIndex, stages: StageIndex, ledger: Ledger
) -> Iterator[Message]:
    for path in scope.absent_paths if scope else ():
        yield Message("standings:note.absent_logs", path=path)
    if index.foreign_game_count:
        yield Message("standings:note.foreign_games", count=index.foreign_game_count)
    for stage in stages.list_empty_stages(ledger.used_stage_indexes):
        yield Message("standings:note.empty_stage", stage=stage.name)


def _list_rule_notes(index: GameIndex, event_rules: Rules | None) -> Iterator[Message]:
    rules_ids = standings_queries.list_clean_rules_ids(index.db, index.excluded_ids)
    used_rules = [index.rules_by_id[rules_id] for rules_id in rules_ids]
    if event_rules is None:
        if len({get_uma_options(rules) for rules in used_rules if not has_unknown_uma(rules)}) > 1:
            yield Message("standings:note.mixed_uma")
        return
    used_start_points = {rules.start_points for rules in used_rules if rules.players == event_rules.players}
    for start_points in sorted(used_start_points - {event_rules.start_points}):
        yield Message(
            "standings:note.start_points",
            rules=event_rules.name,
            expected=event_rules.start_points,
            actual=start_points,
        )


def _list_name_notes(roster: Roster) -> list[Message]:
    return [
        Message("standings:note.new_player", location=location, name=name)
        for name, location in roster.unconfirmed_names.items()
    ]
