"""Event files for tests, over copies of the demo league or of the demo games."""

import shutil

import replay
from tests.support.tournaments import FIXTURES_DIRECTORY, HANCHAN_LOGS, write_text_file

LEAGUE_DIRECTORY = FIXTURES_DIRECTORY / "league"
LEAGUE_TEXT = (LEAGUE_DIRECTORY / "event.toml").read_text(encoding="utf-8")


def copy_league(directory):
    shutil.copytree(LEAGUE_DIRECTORY, directory, ignore=shutil.ignore_patterns("audit.db*"), dirs_exist_ok=True)
    return directory / "event.toml"


def copy_demo_games(directory, *numbers):
    directory.mkdir(parents=True, exist_ok=True)
    for number in numbers:
        shutil.copy(HANCHAN_LOGS[number - 1], directory)


def total_event(directory, text, **options):
    """Write event.toml and return its standings, after checking that every breakdown adds up."""
    standings = replay.standings(event=write_text_file(directory / "event.toml", text), list_games=True, **options)
    for table in (standings, *standings.stages):
        for row in (*table.players, *table.teams):
            assert row.total == row.game_total + row.bonus + row.penalty + row.carry_over
    entries = standings.player_entries | standings.team_entries
    for row in (*standings.players, *standings.teams):
        assert sum(entry.points for entry in entries[row[1]]) == row.total
        assert [entry.total for entry in entries[row[1]][-1:]] in ([], [row.total])
    return standings


def get_team_totals(standings):
    return {row.team: row.total for row in standings.teams}
