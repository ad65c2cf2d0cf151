"""Writing and auditing score sheets."""

import csv
import io
from pathlib import Path

from openpyxl import Workbook

import replay
from importers import score_sheet
from replay.model.document import Document
from replay.model.errors import LogError
from replay.model.events import Outcome
from replay.model.winds import NO_SEAT, WIND_NAMES
from replay.model.yaku import is_dora

SHEET_DIRECTORY = Path(__file__).parents[2] / "fixtures" / "score-sheets"
NAMES = ("Aki", "Ben", "Cho", "Dee")


def format_csv(rows, delimiter=","):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows(rows)
    return output.getvalue()


def format_workbook(*worksheets):
    """Each worksheet is a list of rows. Numbers are stored as numbers."""
    workbook = Workbook()
    workbook.remove(workbook.active)
    for rows in worksheets:
        worksheet = workbook.create_sheet()
        for row in rows:
            worksheet.append([int(cell) if str(cell).isdecimal() else cell or None for cell in row])
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def read_sample_rows(name="table-3.csv"):
    return list(csv.reader((SHEET_DIRECTORY / name).read_text().splitlines()))


def read_sheet(content):
    [game] = score_sheet.read(Document(content if isinstance(content, bytes) else content.encode()))
    if isinstance(game, LogError):
        raise game
    return game


def audit_sheet(content, rules=None):
    return replay.judge(read_sheet(content), rules)


def build_sheet_rows(result):
    """Return the header and rows that a careful scorer would write for an audited game, as dictionaries."""
    names = NAMES[: result.rules.players]
    rows = []
    for round_result in result.rounds:
        position = round_result.position
        row = dict.fromkeys([*score_sheet.COLUMNS, *names], "") | {
            "hand": round_result.index + 1,
            "round": f"{WIND_NAMES[position.wind][0]}{position.dealer + 1}",
            "honba": position.honba,
            "sticks": position.sticks,
            "result": round_result.outcome.replace("_", " "),
            "riichi": " ".join(names[seat] for seat in round_result.deposits),
            "tenpai": " ".join(name for name, flag in zip(names, round_result.tenpai or (), strict=False) if flag),
        }
        if round_result.outcome is Outcome.NAGASHI:
            row["winner"] = names[round_result.nagashi[0]]
        for index, win in enumerate(round_result.wins):
            if index:
                rows.append(row)
                row = dict.fromkeys(row, "") | {"result": "also"}
            row |= _describe_win(win, names)
        rows.append(row | dict(zip(names, round_result.scores_after, strict=True)))
    final_scores = {names[standing.seat]: standing.score for standing in result.standings}
    return [*rows, dict.fromkeys(rows[0], "") | {"result": "end"} | final_scores]


def format_sheet(rows, omitted_columns=()):
    columns = [column for column in rows[0] if column not in omitted_columns]
    names = [name for name in NAMES if name in rows[0]]
    return format_csv([["players", *names], columns, *([row[column] for column in columns] for row in rows)])


def _describe_win(win, names):
    score = win.score
    return {
        "winner": names[win.seat],
        "discarder": "" if win.seat == win.source else names[win.source],
        "han": ["yakuman", "double yakuman", "triple yakuman"][score.yakuman - 1] if score.yakuman else score.han,
        "fu": score.fu if score.han < 5 else "",
        "points": score.points,
        "yaku": ", ".join(f"{yaku} {han}" if is_dora(yaku) else yaku for yaku, han in score.yaku if han),
        "liable": "" if win.liable == NO_SEAT else names[win.liable],
    }
