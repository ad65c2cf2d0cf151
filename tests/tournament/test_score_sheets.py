"""Paper score sheets in an event."""

import csv
import shutil

from openpyxl import Workbook

from tests.support.events import total_event
from tests.support.tournaments import FIXTURES_DIRECTORY, get_statuses, get_totals, write_text_file

SHEET_DIRECTORY = FIXTURES_DIRECTORY / "score-sheets"
SHEET_TEXT = (SHEET_DIRECTORY / "table-3.csv").read_text(encoding="utf-8")  # It ends with time called.
SCORE_CHANGES = {"Dee": 2100, "Cho": 2000, "Aki": 1100, "Ben": -5200}
RULES = 'rules = "ema-2025"\n'


def add_uma(*uma):
    return {name: change + 1000 * bonus for (name, change), bonus in zip(SCORE_CHANGES.items(), uma, strict=True)}


def test_sheet_counts_with_or_without_its_own_rules(tmp_path):
    for text in (SHEET_TEXT, SHEET_TEXT.replace("rules,ema-2025\n", "")):
        write_text_file(tmp_path / "table.csv", text)
        standings = total_event(tmp_path, RULES)
        assert (get_totals(standings), standings.listed) == (add_uma(15, 5, -5, -15), ())
        assert not any("uma" in reason for _, reason in standings.unchecked)
        for settings in ("", RULES):
            assert get_totals(total_event(tmp_path, f"{settings}uma = [9, 3, -3, -9]")) == add_uma(9, 3, -3, -9)


def test_workbook_and_its_csv_count_once(tmp_path):
    workbook = Workbook()
    for row in csv.reader(SHEET_TEXT.splitlines()):
        workbook.active.append(row)
    workbook.save(tmp_path / "table.xlsx")
    assert get_totals(total_event(tmp_path, RULES)) == add_uma(15, 5, -5, -15)
    write_text_file(tmp_path / "table.csv", SHEET_TEXT)
    standings = total_event(tmp_path, RULES)
    assert (standings.counted, list(get_statuses(standings).values())) == (1, ["copy"])


def test_equal_hands_at_another_table_are_another_game(tmp_path):
    write_text_file(tmp_path / "a.csv", SHEET_TEXT)
    write_text_file(tmp_path / "b.csv", SHEET_TEXT.replace("Dee", "Eve").replace("Ben", "ＢＥＮ"))
    standings = total_event(tmp_path, RULES)
    assert {row.player: row.games for row in standings.players} == {"Aki": 2, "Ben": 2, "Cho": 2, "Dee": 1, "Eve": 1}


def test_pantheon_log_counts_under_rosters_names(tmp_path):
    shutil.copy(SHEET_DIRECTORY / "pantheon.txt", tmp_path)
    roster = "".join(f'[[player]]\nname = "{name}"\n' for name in SCORE_CHANGES)
    assert get_totals(total_event(tmp_path, RULES + roster)) == add_uma(15, 5, -5, -15)


def test_wrong_sheet_waits_for_corrected_scores(tmp_path):
    shutil.copy(SHEET_DIRECTORY / "table-3-forgotten-honba.csv", tmp_path / "table.csv")
    assert get_statuses(total_event(tmp_path, RULES)) == {"table.csv": "left_out"}
    ruling = '[[count]]\ngame = "table"\nscores = [31100, 24800, 32000, 32100]'
    assert get_totals(total_event(tmp_path, RULES + ruling)) == add_uma(15, 5, -5, -15)
