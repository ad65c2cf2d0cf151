"""The layouts of a results sheet, and the cell and cause of each difference."""

import csv
from random import Random

import openpyxl
import pytest
from openpyxl.utils import get_column_letter

from replay.tournament import StandingsError
from tests.support.cli import run_cli
from tests.support.entered_league import PENALTY, compute_league_standings, write_league
from tests.support.sheet_layouts import LAYOUTS, League, Value

FULL_WIDTH = str.maketrans("0123456789.-", "０１２３４５６７８９．▲")


@pytest.fixture(scope="module")
def event_path(tmp_path_factory):
    return write_league(tmp_path_factory.mktemp("league"))


@pytest.fixture(scope="module")
def league(event_path):
    return League(compute_league_standings(event_path))


def write_csv(path, rows, format_value="{:g}".format):
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(
            [format_value(cell) if isinstance(cell, Value) else cell for cell in row] for row in rows
        )
    return path


def write_workbook(path, **rows_by_title):
    workbook = openpyxl.Workbook(write_only=True)
    for title, rows in rows_by_title.items():
        worksheet = workbook.create_sheet(title)
        for row in rows:
            worksheet.append([float(cell) if isinstance(cell, Value) else None if cell == "" else cell for cell in row])
    workbook.save(path)
    return path


@pytest.fixture
def check_rows(event_path, tmp_path):
    return lambda rows, event=event_path: (
        compute_league_standings(event, results=write_csv(tmp_path / "sheet.csv", rows)).results
    )


def list_value_positions(rows):
    return [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if isinstance(cell, Value)]


def list_causes(check):
    return [(item.cell, item.cause, item.cause_cell) for item in check.differences]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_correct_sheet_agrees_in_every_value(layout, league, event_path, tmp_path):
    rows = LAYOUTS[layout](league)
    japanese_csv = write_csv(tmp_path / "sheet.csv", rows, lambda value: f"{value:g}".translate(FULL_WIDTH))
    for path in (japanese_csv, write_workbook(tmp_path / "sheet.xlsx", Results=rows)):
        check = compute_league_standings(event_path, results=path).results
        assert (check.differences, check.unmatched) == ((), ())
        assert sum(table.agreed_count for table in check.tables or [check]) >= len(list_value_positions(rows))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_wrong_value_is_reported_at_its_cell(layout, league, check_rows):
    first, *positions, last = list_value_positions(LAYOUTS[layout](league))
    for y, x in (first, Random(0).choice(positions), last):
        rows = LAYOUTS[layout](league)
        rows[y][x] = Value(rows[y][x] + (700 if abs(rows[y][x]) > 1000 else 0.7))
        assert list_causes(check_rows(rows)) == [(f"{get_column_letter(x + 1)}{y + 1}", None, None)]


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if name not in ("teams", "teams_with_members")])
def test_alias_is_resolved_and_misspelt_name_reported(layout, league, check_rows):
    names = {league.players[0].player: "Nobody", "Robin": "ALIAS1"}
    check = check_rows([[names.get(cell, cell) for cell in row] for row in LAYOUTS[layout](league)])
    assert {name.name for name in check.unmatched} == {"Nobody"}
    assert {item.player for item in check.differences} == {league.players[0].player}


def test_swapped_results_are_explained_in_cells_and_totals(league, check_rows):
    rows = LAYOUTS["row_per_table_without_header"](league)
    rows[0][1], rows[0][3] = rows[0][3], rows[0][1]
    assert list_causes(check_rows(rows)) == [("B1", "swapped", "D1"), ("D1", "swapped", "B1")]

    first, second = league.games[0][2][:2]
    offsets = {first.player: second.result - first.result, second.player: first.result - second.result}
    rows = [[row.player, Value((row.total + offsets.get(row.player, 0)) / 1000)] for row in league.players]
    differences = check_rows([["Player", "Total"], *rows]).differences
    assert [(item.cause, item.cause_source) for item in differences] == [("swapped", "R1-T1")] * 2


def test_wrong_sign_is_explained_in_cell_and_total(league, check_rows):
    rows = LAYOUTS["column_per_game"](league)
    rows[1][2:] = [Value(-rows[1][2]), *rows[1][3:6], Value(rows[1][6] - 2 * rows[1][2])]
    assert sorted(list_causes(check_rows(rows))) == [("C2", "wrong_sign", None), ("G2", "wrong_sign", None)]


def test_missed_penalty_is_explained_for_player_and_team(league, check_rows, tmp_path):
    rows = [row[1:] for row in LAYOUTS["teams_below_players"](league)]
    check = check_rows(rows, write_league(tmp_path / "penalized", PENALTY))
    assert [(item.player, item.cause) for item in check.differences] == [
        ("Kenji", "missed_penalty"),
        ("Dragons", "missed_penalty"),
    ]


@pytest.mark.parametrize("uma", [(20, 10, -10, -20), (15, 5, -5, -15)])
@pytest.mark.parametrize("layout", ["long", "blocks", "column_per_game", "merged_columns_per_game", "teams"])
def test_wrong_uma_is_explained(layout, uma, check_rows, tmp_path):
    other_league = League(compute_league_standings(write_league(tmp_path / "other", uma=uma)))
    check = check_rows(LAYOUTS[layout](other_league))
    differences = [item for item in check.differences if item.unit == "result"]
    assert differences
    assert {item.cause for item in differences} <= {"wrong_uma", None}
    assert sum(item.cause == "wrong_uma" for item in differences) >= 0.9 * len(differences)
    assert {item.cause_uma for item in differences} <= {None, (1000 * uma[0] + 20_000, *(1000 * u for u in uma[1:]))}
    assert check.uncompared_columns == ()


def test_rounded_results_beside_correct_scores_differ(league, check_rows):
    rows = [
        [*row[:-1], round(row[-1])] if isinstance(row[-1], Value) else row for row in LAYOUTS["long"](league) if row
    ]
    check = check_rows(rows)
    expected_count = sum(result.result % 1000 != 0 for _, _, results in league.games for result in results)
    assert (len(check.differences), check.uncompared_columns) == (expected_count, ())


def test_blocks_may_have_empty_row_and_reworded_header(league, check_rows):
    rows = LAYOUTS["blocks"](league)
    rows[9][2] = "+/- with uma"
    rows.insert(3, [])
    check = check_rows(rows)
    assert (check.differences, check.agreed_count) == ((), 96)


def test_no_cause_is_given_where_two_fit(tmp_path, check_rows):
    event = tmp_path / "event.toml"
    event.write_text('rules = "tenhou"\n[[game]]\nname = "g"\nscores = { A = 45000, B = 30000, C = 25000, D = 0 }\n')
    rulings = '[[penalty]]\nplayer = "B"\npoints = 20'
    event.write_text(event.read_text() + rulings)
    # B has +10.0 from the game, so +10.0 in place of -10.0 is both a missed penalty and a wrong sign.
    check = check_rows([["Player", "Total"], ["A", 55], ["B", 10], ["C", -15], ["D", -50]], event)
    assert list_causes(check) == [("B3", None, None)]


def test_wrong_seat_and_place_under_headings_are_reported(league, check_rows):
    rows = LAYOUTS["row_per_table_by_place"](league)
    rows[1][1:7] = rows[1][4:7] + rows[1][1:4]
    assert list_causes(check_rows(rows)) == [("B2", "swapped", "E2"), ("E2", "swapped", "B2")]


def test_cell_address_ignores_line_breaks_in_cells(league, check_rows):
    rows = [["Spring\nleague"], *LAYOUTS["column_per_game"](league)]
    rows[2][-1] = 1.5
    [difference] = check_rows(rows).differences
    assert (difference.cell, difference.line) == ("G3", 4)


def test_worksheets_of_rounds_are_joined_and_others_named(league, event_path, tmp_path):
    header = ["Player", "Score"]
    worksheets = {"Roster": [["Player", "Age"], *([row.player, 30] for row in league.players)]}
    for index, label in enumerate(league.rounds):
        worksheets[f"R{label}"] = [
            header,
            *([row.player, league.list_results(row)[index].score] for row in league.players),
        ]
    worksheets["R3"][1][1] += 100
    check = compute_league_standings(event_path, results=write_workbook(tmp_path / "sheet.xlsx", **worksheets)).results
    assert (check.agreed, list_causes(check), check.uncompared_worksheets) == (47, [("R3!B2", None, None)], ("Roster",))


def test_teams_come_from_sheet_if_event_has_none(league, check_rows, tmp_path):
    event = write_league(tmp_path / "individual", teams=())
    rows = LAYOUTS["team_subtotals"](league)
    rows[5][2] = Value(rows[5][2] + 0.7)
    assert list_causes(check_rows(rows, event)) == [("C6", None, None)]
    with pytest.raises(StandingsError, match="lists teams, but no player has one"):
        check_rows(LAYOUTS["teams"](league), event)


def test_sheet_may_show_one_stage_with_rounded_totals(check_rows, tmp_path):
    event = write_league(tmp_path / "stages", '[[stage]]\nname = "Final"\ngames = ["R4-*"]\ncarry_over = 0.5')
    standings = compute_league_standings(event)
    for stage_number, rows in ((1, standings.stages[0].players), (None, standings.players)):
        check = check_rows([["Player", "Total"], *([row.player, f"{row.total / 1000:.1f}"] for row in rows)], event)
        assert (check.agrees, check.stage_number) == (True, stage_number)


def test_column_per_session_holds_sums(league, check_rows):
    rows = [["名前", "第1節", "第2節"]]
    for row in league.players:
        points = [result.result / 1000 for result in league.list_results(row)]
        rows.append([row.player, Value(sum(points[:2])), Value(sum(points[2:]))])
    rows[3][2] = Value(-rows[3][2])
    assert list_causes(check_rows(rows)) == [("C4", "wrong_sign", None)]


def test_name_and_result_may_share_a_cell(league, check_rows):
    rows = [[f"{item.player}({item.result / 1000:+.1f})" for item in results] for _, _, results in league.games]
    rows[2][1] = rows[2][1].replace(")", "7)")
    check = check_rows(rows)
    assert (check.agreed, list_causes(check)) == (47, [("B3", None, None)])


def test_three_player_tables_leave_north_empty(check_rows, tmp_path):
    games = [
        ("A", 50000, "B", 35000, "C", 20000),
        ("D", 61000, "A", 4000, "B", 40000),
        ("C", 9000, "D", 51000, "A", 45000),
    ]
    tables = [
        '[[game]]\nname = "g{}"\nscores = {{ {} = {}, {} = {}, {} = {} }}'.format(number, *game)
        for number, game in enumerate(games)
    ]
    (tmp_path / "event.toml").write_text("\n".join(['rules = "tenhou-3p"', *tables]))
    rows = [["East", "Score", "South", "Score", "West", "Score", "North", "Score"], *map(list, games)]
    rows[2][3] = 4100
    assert list_causes(check_rows(rows, tmp_path / "event.toml")) == [("D3", None, None)]


def test_huge_number_is_a_difference(league, check_rows):
    rows = LAYOUTS["blocks_titled_in_header"](league)
    rows[1][1] = "1e99"
    assert list_causes(check_rows(rows)) == [("B2", None, None)]


def test_command_prints_cell_and_cause(league, event_path, tmp_path):
    rows = LAYOUTS["teams"](league)
    rows[2][2] = Value(-rows[2][2])
    result = run_cli("standings", "--event", event_path, "--results", write_csv(tmp_path / "sheet.csv", rows))
    assert result.exit_code == 1
    assert "read as team totals" in result.stdout
    [line] = [line for line in result.stdout.splitlines() if line.startswith("  C3 ")]
    assert line.endswith("a wrong sign")


def test_empty_game_column_is_a_clear_error(league, check_rows):
    name = league.players[0].player
    with pytest.raises(StandingsError, match="no numbers"):
        check_rows([["Player", "Game", "Sco9999", "54.854.8"], [name, "2", "0.5"], [name, "3", "-37.6"]])
