"""Results sheets with other units, annotated names, team columns, and columns that are empty or missing."""

import csv

import pytest

import replay
from replay.tournament import StandingsError
from replay.tournament.spreadsheet.descriptions import describe_check
from tests.support.entered_league import NAMES, compute_league_standings, write_league
from tests.support.sheet_layouts import LAYOUTS, League, Value, get_result, get_total


@pytest.fixture(scope="module")
def event_path(tmp_path_factory):
    return write_league(tmp_path_factory.mktemp("league"))


@pytest.fixture(scope="module")
def league(event_path):
    return League(compute_league_standings(event_path))


@pytest.fixture
def check_rows(event_path, tmp_path):
    def compare_rows(rows, event=event_path):
        with (tmp_path / "sheet.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(
                [f"{cell:g}" if isinstance(cell, Value) else cell for cell in row] for row in rows
            )
        return compute_league_standings(event, results=tmp_path / "sheet.csv").results

    return compare_rows


def list_cells(check):
    return [difference.cell for difference in check.differences]


@pytest.mark.parametrize(
    ("convert_score", "unit"),
    [
        (lambda score: score / 100, "hundreds"),
        (lambda score: (score - 25000) / 1000, "thousands"),
        (lambda score: score - 30000, "points"),
    ],
)
def test_main_column_of_scores_in_hundreds_or_relative(convert_score, unit, league, check_rows):
    rows = [["Game", "Player", "Score"]] + [
        [f"{label}-{table}", item.player, Value(convert_score(item.score))]
        for label, table, results in league.games
        for item in results
    ]
    check = check_rows(rows)
    assert (check.agrees, check.agreed, check.figures, check.unit) == (True, 48, "scores", unit)
    rows[5][2] = Value(rows[5][2] + 7)
    assert list_cells(check_rows(rows)) == ["C6"]


def test_second_rank_column_is_place_in_last_game(league, check_rows):
    rows = [["順位", "名前", "得点", "順位", "合計"]] + [
        [row.rank, row.player, get_result(item), item.place, get_total(row)]
        for row in league.players
        for item in league.list_results(row)[-1:]
    ]
    assert (check_rows(rows).agrees, check_rows(rows).uncompared_columns) == (True, ())
    rows[1][3] = rows[1][3] % 4 + 1
    assert list_cells(check_rows(rows)) == ["D2"]


@pytest.mark.parametrize(
    "layout", ["row_per_table_by_seat", "row_per_table_with_names_first", "row_per_table_with_merged_header"]
)
def test_empty_or_missing_column_never_makes_correct_cell_differ(layout, league, check_rows):
    rows = LAYOUTS[layout](league)
    for index in range(1, len(rows[-1])):
        emptied = [[*row[:index], "", *row[index + 1 :]] if set(row) & set(NAMES) else row for row in rows]
        for variant in (emptied, [row[:index] + row[index + 1 :] for row in rows]):
            try:
                outcome = [item.cell for item in check_rows(variant).differences if item.published is not None]
            except StandingsError as error:
                outcome = [] if "column" in str(error) else [str(error)]
            assert outcome == []


def test_missing_column_is_named(league, check_rows):
    with pytest.raises(StandingsError, match="same columns, at C1"):
        check_rows([row[:2] + row[3:] for row in LAYOUTS["row_per_table_by_place"](league)])


@pytest.mark.parametrize("pattern", ["{player} ({team})", "【{team}】{player}", "{player}さん", "{rank}. {player}"])
def test_annotated_name_needs_no_alias(pattern, league, check_rows):
    check = check_rows(
        [["Player", "Total"], *([pattern.format(**row._asdict()), get_total(row)] for row in league.players)]
    )
    assert (check.agrees, check.agreed) == (True, 12)


@pytest.mark.parametrize("label_length", [20, 3])
def test_team_column_is_compared(label_length, league, check_rows):
    rows = [
        ["Player", "Team", "Total"],
        *([row.player, row.team[:label_length], get_total(row)] for row in league.players),
    ]
    assert (check_rows(rows).agrees, check_rows(rows).agreed_count) == (True, 24)
    first = league.players[0]
    rows[1][1] = next(team.team for team in league.teams if team.team != first.team)[:label_length]
    check = check_rows(rows)
    assert (check.agrees, check.team_differences) == (False, ((first.player, "B2", rows[1][1], first.team),))
    assert f"is listed in {rows[1][1]}, but plays for {first.team}" in describe_check(check).remarks[0]


def test_team_beside_name_is_compared(league, check_rows):
    check = check_rows([["Player", "Total"], *([f"{row.player} (Cranes)", get_total(row)] for row in league.players)])
    assert {item.expected for item in check.team_differences} == {"Dragons", "Tigers"}


def test_wide_sheet_is_read_whole_or_refused(tmp_path, check_rows):
    event = write_league(tmp_path / "wide", names=[f"P{number}x" for number in range(300)], round_count=1, teams=())
    players = compute_league_standings(event).players
    rows = [["", *(row.player for row in players)], ["Total", *map(get_total, players)]]
    assert (check_rows(rows, event).agreed, check_rows(rows, event).agrees) == (300, True)
    with pytest.raises(StandingsError, match="1,024 columns"):
        check_rows([row * 4 for row in rows], event)


def test_csv_keeps_names_that_excel_would_convert(tmp_path):
    converted_names = ["007", "1-2", "TRUE", "1e5", "March1", "5%"]
    event = write_league(tmp_path, names=[*converted_names, "Mar", "7up"], teams=())
    replay.write_standings(compute_league_standings(event), tmp_path / "out.csv")
    rows = list(csv.reader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert {row[1] for row in rows[1:]} == {"Mar", "7up", *(f"'{name}" for name in converted_names)}
    assert compute_league_standings(event, results=tmp_path / "out.csv").results.agrees


def test_standings_take_language(event_path):
    english, japanese = (
        compute_league_standings(event_path, language=language).all_games[0].why for language in (None, "ja")
    )
    assert (english.isascii(), japanese.isascii()) == (True, False)
