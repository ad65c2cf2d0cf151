"""Finding the teams' rows in a results sheet, and the results that they are compared with."""

from collections.abc import Mapping
from itertools import takewhile

from replay.tournament.name_matching import normalize_key
from replay.tournament.records import RankedPlayer, RankedTeam
from replay.tournament.spreadsheet.cells import Row
from replay.tournament.spreadsheet.column_names import (
    ColumnKind,
    ColumnRole,
    get_column_kind,
    get_column_role,
    remove_total_word,
)
from replay.tournament.spreadsheet.event_index import EventIndex
from replay.tournament.spreadsheet.event_results import EventResults
from replay.tournament.spreadsheet.tables import count_names_by_column


def list_team_headings(row: Row) -> list[int]:
    return [index for index, cell in enumerate(row.cells) if get_column_role(cell.text) is ColumnRole.TEAM]


def read_memberships(rows: list[Row], index: EventIndex) -> dict[str, str]:
    """Return each player's team as a column of `rows` gives it. An empty cell is merged with the one above."""
    teams_by_player: dict[str, str] = {}
    names_by_key: dict[str, str] = {}
    team_index, team = None, ""
    for row in rows:
        if not (name_indexes := index.list_name_indexes(row)):
            if not teams_by_player and (heading_indexes := list_team_headings(row)):
                team_index = heading_indexes[0]
        elif team_index is not None and not _has_empty_column_between(rows, team_index, name_indexes[0]):
            if text := row.get_text(team_index):
                team = "" if row.get_cell(team_index).is_empty else names_by_key.setdefault(normalize_key(text), text)
            for name_index in name_indexes if team else ():
                teams_by_player.setdefault(index.list_players(row.cells[name_index].text)[0], team)
    return teams_by_player


def _has_empty_column_between(rows: list[Row], first_index: int, second_index: int) -> bool:
    return _find_empty_column(rows[:50], first_index, second_index) is not None


def _find_empty_column(rows: list[Row], first_index: int, second_index: int) -> int | None:
    indexes = range(min(first_index, second_index) + 1, max(first_index, second_index))
    return next((index for index in indexes if not any(row.get_text(index) for row in rows)), None)


def add_teams(event: EventResults, teams_by_player: Mapping[str, str]) -> EventResults:
    """Return `event` with teams whose totals are the sums of their players'."""
    players = tuple(row._replace(team=teams_by_player.get(row.player)) for row in event.players)
    members: dict[str, list[RankedPlayer]] = {}
    for row in players:
        if row.team is not None:
            members.setdefault(row.team, []).append(row)
    totals = {team: sum(row.total for row in rows) for team, rows in members.items()}
    teams = [
        RankedTeam(
            rank=1 + sum(total > totals[team] for total in totals.values()),
            team=team,
            games=sum(row.games for row in rows),
            places=tuple(map(sum, zip(*(row.places for row in rows), strict=True))),
            penalty=sum(row.penalty for row in rows),
            total=totals[team],
            players=tuple(row.player for row in rows),
            game_total=sum(row.game_total for row in rows),
            bonus=sum(row.bonus for row in rows),
            carry_over=sum(row.carry_over for row in rows),
            stage=None,
        )
        for team, rows in members.items()
    ]
    entries = {
        team: [entry for row in rows for entry in event.player_entries.get(row.player, ())]
        for team, rows in members.items()
    }
    return event._replace(players=players, teams=teams, team_entries=entries, has_sheet_teams=True)


def build_team_event(event: EventResults) -> EventResults:
    """Return `event` with each team in place of its players."""
    teams_by_player = {player: team.team for team in event.teams for player in team.players}
    games = [
        game._replace(
            results=tuple(
                result._replace(player=teams_by_player[result.player])
                for result in game.results
                if result.player in teams_by_player
            )
        )
        for game in event.games
    ]
    return EventResults(
        players=tuple(map(_convert_team, event.teams)),
        games=games,
        game_labels=event.game_labels,
        game_rules=event.game_rules,
        separate_penalties=[
            (teams_by_player[player], points)
            for player, points in event.separate_penalties
            if player in teams_by_player
        ],
        stages=[stage._replace(players=tuple(map(_convert_team, stage.teams))) for stage in event.stages],
        player_entries=event.team_entries,
    )


def _convert_team(team: RankedTeam) -> RankedPlayer:
    fields = {name: value for name, value in team._asdict().items() if name != "players"}
    return RankedPlayer(player=team.team, **fields)


def split_team_rows(rows: list[Row], players: EventIndex, teams: EventIndex) -> tuple[list[Row], list[Row]]:
    """Return the rows of the players' table, and those of a teams' table beside, above, below or inside it."""
    name_counts = count_names_by_column(rows, players)
    if not name_counts:
        return [], rows
    [(name_index, _)] = name_counts.most_common(1)
    if not teams.event.players:
        return rows, []
    return (
        _split_adjacent_table(rows, name_index, teams)
        or _split_stacked_table(rows, players)
        or _split_subtotals(rows, name_index, players, teams)
    )


def _split_adjacent_table(rows: list[Row], name_index: int, teams: EventIndex) -> tuple[list[Row], list[Row]] | None:
    for team_index, count in count_names_by_column(rows, teams).items():
        filled_rows = [row for row in rows if len(row.list_texts()) > 2]  # A title may stand in the empty column.
        gap_index = _find_empty_column(filled_rows, team_index, name_index)
        if gap_index is not None and count <= len(teams.event.players):
            left = [row.select_cells(range(gap_index)) for row in rows]
            right = [row.select_cells(range(gap_index + 1, len(row.cells))) for row in rows]
            left, right = ([row for row in part if row.list_texts()] for part in (left, right))
            if all(any(row.has_number() for row in part) for part in (left, right)):
                return (left, right) if name_index < team_index else (right, left)
    return None


def _split_stacked_table(rows: list[Row], players: EventIndex) -> tuple[list[Row], list[Row]] | None:
    def has_no_player(row: Row) -> bool:
        return not players.list_name_indexes(row) and ColumnRole.PLAYER not in map(get_column_role, row.list_texts())

    for start, row in enumerate(rows):
        if has_no_player(row) and list_team_headings(row) and len(row.list_texts()) > 1:
            team_rows = list(takewhile(has_no_player, rows[start:]))
            if len(team_rows) > 2:
                return rows[:start] + rows[start + len(team_rows) :], team_rows
    return None


def _split_subtotals(
    rows: list[Row], name_index: int, players: EventIndex, teams: EventIndex
) -> tuple[list[Row], list[Row]]:
    """The teams' rows get the team's name in the players' column, and the players' header."""
    teams_by_player = {player: team.team for team in players.event.teams for player in team.players}
    player_rows: list[Row] = []
    team_rows: list[Row] = []
    recent_teams: set[str | None] = set()  # of the players since the last row of sums
    for row in rows:
        text = row.get_text(name_index)
        if names := players.list_players(text):
            recent_teams.add(teams_by_player.get(names[0]))
        elif row.has_number() and not players.list_name_indexes(row):
            named_teams = [team for item in row.list_texts() for team in teams.list_players(remove_total_word(item))]
            is_sum = get_column_kind(text) in (ColumnKind.POINTS, ColumnKind.TEAM_TOTAL)
            is_team_row = is_sum or not text or teams.list_players(remove_total_word(text))
            candidates = list(named_teams or (recent_teams if is_sum and len(recent_teams) == 1 else ()))
            if is_team_row and candidates and candidates[0]:
                team_rows.append(row.replace_text(name_index, candidates[0]))
                recent_teams = set()
                continue
        player_rows.append(row)
    if not team_rows:
        return rows, []
    header = takewhile(lambda row: not players.list_name_indexes(row), player_rows)
    return player_rows, [*header, *team_rows]
