"""Comparing the team that a results sheet gives each player with the event's."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from replay.tournament.name_matching import normalize_key
from replay.tournament.spreadsheet.cells import Cell
from replay.tournament.spreadsheet.column_checks import ColumnCheck
from replay.tournament.spreadsheet.column_names import ColumnRole
from replay.tournament.spreadsheet.event_index import split_annotation
from replay.tournament.spreadsheet.event_results import EventResults
from replay.tournament.spreadsheet.quantities import RowContext
from replay.tournament.spreadsheet.records import ComparedColumn, TeamDifference
from replay.tournament.spreadsheet.tables import SheetColumn


class _TeamClaim(NamedTuple):
    player: str
    cell: Cell
    label: str


def check_teams(
    columns: Sequence[SheetColumn], rows: Sequence[RowContext], event: EventResults
) -> tuple[dict[int, ColumnCheck], list[TeamDifference]]:
    """Compare each team column, and each team in brackets beside a name. The checks are by column index."""
    if event.has_sheet_teams or not event.teams:
        return {}, []
    teams_by_player = {player: team.team for team in event.teams for player in team.players}
    teams_by_key = {normalize_key(team.team): team.team for team in event.teams}

    def list_differences(claims: list[_TeamClaim], teams: dict[str, str]) -> list[TeamDifference]:
        return [
            TeamDifference(player, cell.address, label, teams_by_player[player])
            for player, cell, label in claims
            if player in teams_by_player and teams.get(normalize_key(label)) not in (None, teams_by_player[player])
        ]

    names = {row.sheet_row.name: row.player for row in rows}
    name_claims = [_TeamClaim(player, cell, split_annotation(cell.text)[1]) for cell, player in names.items()]
    differences = list_differences(name_claims, teams_by_key)
    checks = {}
    for column in (column for column in columns if column.role is ColumnRole.TEAM):
        claims = _read_claims(column, rows)
        teams = _infer_labelled_teams(claims, teams_by_player) | teams_by_key
        unread_lines = [
            claim.cell.line
            for claim in claims
            if claim.player not in teams_by_player or normalize_key(claim.label) not in teams
        ]
        if len(unread_lines) < len(claims):
            column_differences = list_differences(claims, teams)
            differences += column_differences
            agreed_count = len(claims) - len(unread_lines) - len(column_differences)
            summary = ComparedColumn(column.label, "team", agreed_count, tuple(dict.fromkeys(unread_lines)))
            checks[column.column_index] = ColumnCheck(summary, [])
    return checks, differences


def _read_claims(column: SheetColumn, rows: Sequence[RowContext]) -> list[_TeamClaim]:
    """If the first cell is filled and no label repeats, an empty cell is taken as merged with the one above."""
    cells = [row.sheet_row.get_cell(column) for row in rows]
    labels = [cell.text.strip() for cell in cells if not cell.is_empty]
    is_merged = 0 < 2 * len(labels) <= len(cells) and not cells[0].is_empty and len(set(labels)) == len(labels)
    claims, label = [], ""
    for row, cell in zip(rows, cells, strict=True):
        if cell.text.strip() or not is_merged:
            label = "" if cell.is_empty else cell.text.strip()
        if label:
            claims.append(_TeamClaim(row.player, cell, label))
    return claims


def _infer_labelled_teams(claims: list[_TeamClaim], teams_by_player: dict[str, str]) -> dict[str, str]:
    """A label such as an abbreviation stands for the team of most of its players, if they are at least two."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for player, key in {(claim.player, normalize_key(claim.label)) for claim in claims}:
        if player in teams_by_player:
            counts[key][teams_by_player[player]] += 1
    return {
        key: team
        for key, team_counts in counts.items()
        for team, count in team_counts.most_common(1)
        if count > 1 and 2 * count > team_counts.total()
    }
