"""The workbook, the CSV file and the page that ``riichi-replay standings -o`` writes."""

from typing import Final

from replay.text.templates import Catalog, Term, TermTable, Text

CATALOG: Final[Catalog] = {
    "unknown_format": Text("{name} names no format of standings. Use {suffixes:or}."),
    "needs_games": Text("The standings have no list of games. Compute them with list_games=True."),
    "title": Term("standings page", "Standings"),
    "footer": Text("Audited and totalled with riichi-replay {version}. Results are in thousands of points."),
    "names": Text("{names}"),
    "first_stage": Text("First stage"),
    "stage_teams": Text("{stage} (teams)"),
    "no_log": Term("verdict", "no log"),
    "section.teams": Term("standings page", "Teams"),
    "section.players": Term("standings page", "Players"),
    "section.stages": Term("standings page", "Stages"),
    "section.games": Term("standings page", "Games"),
    "section.chart": Term("standings page", "Running totals"),
    "section.breakdown": Term("standings page", "Breakdown"),
    "section.adjustments": Term("standings page", "Adjustments"),
    "chart.games": Text("Games played"),
    "chart.lines": Text("The top {count} are named, and the thin lines are the others."),
    "chart.bands": Text("The top {count} are named. The light band covers all totals, and its core the middle half."),
    # `standings --results` must recognise a translation of these headings: see spreadsheet/column_names.py.
    "column.team": Term("standings column", "Team"),
    "column.team_total": Term("standings column", "Team total"),
    "column.game_total": Term("standings column", "From games"),
    "column.bonus": Term("standings column", "Bonus"),
    "column.carry_over": Term("standings column", "Carry-over"),
    "column.game": Term("standings column", "Game"),
    "column.place": Term("standings column", "Place"),
    "column.seat": Term("standings column", "Seat"),
    "column.score": Term("standings column", "Score"),
    "column.result": Term("standings column", "Result"),
    # It does not compare these.
    "column.members": Term("standings column", "Members"),
    "column.stage": Term("standings column", "Stage"),
    "column.verdict": Term("standings column", "Verdict"),
    "column.status": Term("standings column", "Status"),
    "column.remark": Term("standings column", "Remark"),
    "column.recipient": Term("standings column", "Player or team"),
    "column.entry": Term("standings column", "Item"),
    "column.change": Term("standings column", "Change"),
}

TERMS: Final[dict[str, TermTable]] = {
    "status": {
        "counted": Term("game status", "counted"),
        "copy": Term("game status", "copy"),
        "void": Term("game status", "void"),
        "left_out": Term("game status", "left out"),
    },
    "entry": {
        "fixed_result": Term("part of a total", "Fixed result"),
        "bonus": Term("part of a total", "Bonus"),
        "penalty": Term("part of a total", "Penalty"),
        "carry_over": Term("part of a total", "Carry-over"),
    },
}
