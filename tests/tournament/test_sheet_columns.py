"""The columns beside a sheet's main one."""

import json

import pytest

import replay
from tests.support.tournaments import run_command, write_text_file

PLAYER_ROWS_CSV = """\
Rank,Player,Team,Games,1st,4th,Avg place,Average,1st %,R1,R2,R3,R4,Penalty,Total
1,あおい,A,4,2,,1.75,22.9,50%,8.7,54.8,49.2,-21.0,,91.7
2,Robin,A,4,1,2,2.75,-3.9,25%,57.8,5.0,-37.6,-40.8,,-15.6
3,小林,B,4,1,1,2.75,-8.3,25%,-39.6,-23.5,-21.5,51.4,,-33.2
4,陈晓雨,B,4,0,1,2.75,-10.7,0%,-26.9,-36.3,9.9,10.4,,-42.9
"""
GAME_ROWS_CSV = """\
Game,Player,Seat,Score,Place,Uma,Penalty,Result,Total
1,Robin,East,47800,1,20,,57.8,57.8
1,あおい,South,28700,2,10,,8.7,8.7
1,小林,West,10400,4,-20,,-39.6,-39.6
1,陈晓雨,North,13100,3,-10,,-26.9,-26.9
2,あおい,East,44800,1,20,,54.8,63.5
2,Robin,North,25000,2,10,,5.0,62.8
2,小林,,16500,3,-10,,-23.5,-63.1
2,陈晓雨,,13700,4,-20,,-36.3,-63.2
"""
TWO_GAMES_ONLY = 'void = ["game-3", "game-4"]\n'


@pytest.fixture
def check_sheet(clean_report, tmp_path):
    def check(text, rulings=""):
        paths = {
            "results": write_text_file(tmp_path / "sheet.csv", text),
            "rulings": write_text_file(tmp_path / "r.toml", rulings),
        }
        return replay.standings(clean_report, **paths).results

    return check


def list_differences(check):
    return [(item.player, item.column, item.published, item.expected) for item in check.differences]


def build_sheet(header, *rows):
    names_and_totals = ("あおい,91.7", "Robin,-15.6", "小林,-33.2", "陈晓雨,-42.9")
    return "\n".join([f"Player,Total,{header}", *map(",".join, zip(names_and_totals, rows, strict=True))])


def test_correct_sheets_agree_in_every_column(check_sheet):
    wide, long = check_sheet(PLAYER_ROWS_CSV), check_sheet(GAME_ROWS_CSV, TWO_GAMES_ONLY)
    assert (wide.differences, wide.uncompared_columns) == ((), ("Team",))
    assert (long.differences, long.uncompared_columns) == ((), ())


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("2,Robin", "1,Robin", [("Robin", "Rank", 1, 2)]),
        ("Robin,A,4", "Robin,A,3", [("Robin", "Games", 3, 4)]),
        ("A,4,1,2", "A,4,1,", [("Robin", "4th", 0, 2)]),
        ("1.75", "1.85", [("あおい", "Avg place", 1.85, 1.75)]),
        ("22.9", "23.0", [("あおい", "Average", 23000, 22925)]),
        ("50%", "75%", [("あおい", "1st %", 75, 50)]),
        ("54.8", "99.9", [("あおい", "R2", 99900, 54800)]),
        ("57.8,5.0", "5.0,57.8", [("Robin", "R1", 5000, 57800), ("Robin", "R2", 57800, 5000)]),
        ("57.8,5.0", ",5.0", [("Robin", None, None, 57800)]),
        ("51.4,,", "51.4,10,", [("小林", "Penalty", -10, 0)]),
    ],
)
def test_wrong_cell_in_a_row_per_player(old, new, expected, check_sheet):
    assert list_differences(check_sheet(PLAYER_ROWS_CSV.replace(old, new))) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("47800,1", "99900,1", ("Robin", "Score", 99900, 47800)),
        ("47800,1", "47800,2", ("Robin", "Place", 2, 1)),
        ("Robin,East", "Robin,West", ("Robin", "Seat", 3, 1)),
        ("28700,2,10,", "28700,2,15,", ("あおい", "Uma", 15000, 10000)),
        ("8.7,8.7", "8.7,7.8", ("あおい", "Total", 7800, 8700)),
    ],
)
def test_wrong_cell_in_a_row_per_game(old, new, expected, check_sheet):
    assert list_differences(check_sheet(GAME_ROWS_CSV.replace(old, new), TWO_GAMES_ONLY)) == [expected]


@pytest.mark.parametrize(
    ("ranks", "agrees"),
    [("1 2 2 4", True), ("1 3 2 4", True), ("1 2 2 3", True), ("1st T2 =2 4位", True), ("4 3 2 1", False)],
)
def test_tied_ranks(ranks, agrees, check_sheet):
    text = build_sheet("Rank", *ranks.split()).replace("-15.6", "-33.2")
    check = check_sheet(text, '[[penalty]]\nplayer = "Robin"\npoints = 17.6')
    assert (check.agrees, check.uncompared_columns) == (agrees, ())


@pytest.mark.parametrize(
    ("header", "rows", "uncompared"),
    [
        ("Division,Rank", "A,1 B,1 A,2 B,2", ("Division",)),
        ("Rank", "212 87 1033 640", ("Rank",)),
        ("Points", "9 5 5 4", ("Points",)),
        ("Session 1,Session 2", "63.5,28.2 62.8,-78.4 -63.1,29.9 -63.2,20.3", ()),
        ("R4", "-21.0 -40.8 51.4 10.4", ()),
        ("1,2,3,4", "54.8,49.2,8.7,-21 57.8,5,-37.6,-40.8 51.4,-21.5,-23.5,-39.6 10.4,9.9,-26.9,-36.3", ()),
        ("Average", "23 -4 -8 -11", ()),
    ],
)
def test_other_conventions_are_not_differences(header, rows, uncompared, check_sheet):
    check = check_sheet(build_sheet(header, *rows.split()))
    assert (check.differences, check.uncompared_columns) == ((), uncompared)


@pytest.mark.parametrize("game_line", ["", 'game = "game-1"'])
def test_penalty_column_beside_results(game_line, check_sheet):
    rulings = f'{TWO_GAMES_ONLY}[[penalty]]\nplayer = "Robin"\npoints = 5\n{game_line}'
    text = GAME_ROWS_CSV.replace("57.8,57.8", "57.8,52.8").replace("62.8", "57.8")
    assert check_sheet(text.replace("20,,57.8", "20,5,57.8"), rulings).agrees
    assert ("Robin", "Penalty", 0, -5000) in list_differences(check_sheet(text, rulings))


def test_output_names_what_was_not_compared(clean_report, tmp_path):
    sheet = write_text_file(
        tmp_path / "sheet.csv", PLAYER_ROWS_CSV.replace("22.9", "#DIV/0!").replace("57.8", "57.8 (sub)")
    )
    text = run_command("standings", clean_report, "--results", sheet).stdout
    assert "It agrees with the logs in what was compared" in text
    assert "Columns not compared: Team\n  Lines not compared in Average: 2\n  Lines not compared in R1: 3" in text
    check = json.loads(run_command("standings", clean_report, "--results", sheet, "--json").stdout)["results"]
    assert check["uncompared_columns"] == ["Team"]
    assert check["compared_columns"][0] == {"heading": "Rank", "quantity": "rank", "agreed": 4, "unread_lines": []}
