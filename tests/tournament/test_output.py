"""Standings as a workbook, a CSV file and a page."""

import csv
import io
import shutil
from itertools import pairwise

import openpyxl
import pytest
from lxml import html

import replay
from replay.sources.errors import SourceError
from replay.tournament.output import render_standings, write_standings
from tests.support.cli import run_cli
from tests.support.entered_league import NAMES, PENALTY, compute_league_standings, write_league

RULINGS = f"""{PENALTY}
[[penalty]]
player = "Sam"
points = 3
game = "R1-T1"
[[bonus]]
player = "Zoe"
points = 5
reason = "<b>yakuman</b>"
[[penalty]]
team = "Tigers"
points = 20
[[result]]
player = "Ivan"
points = -30
[[void]]
game = "R2-T3"
[[stage]]
name = "Final: day 1/2"
games = ["R4-*"]
carry_over = 0.5
"""
UNUSUAL_NAMES = ["=1+1", "<script>alert(1)</script>", "#N/A", 'a,"b"', "@home", "007", "x\u202ey", "Total"]
FORMATS = ["xlsx", "csv", "html"]


@pytest.fixture(scope="module")
def event_path(tmp_path_factory):
    directory = tmp_path_factory.mktemp("league")
    first_player = compute_league_standings(write_league(directory)).games[0].results[0].player
    return write_league(directory, RULINGS.replace('"Sam"', f'"{first_player}"'))


@pytest.fixture(scope="module")
def standings(event_path):
    return compute_league_standings(event_path)


@pytest.fixture(scope="module")
def large_standings(tmp_path_factory):
    names = [f"A player with a long name {number}" for number in range(500)]
    return compute_league_standings(write_league(tmp_path_factory.mktemp("large"), names=names, round_count=2))


def parse_page(standings):
    return html.fromstring(render_standings(standings, "html"))


def parse_points(text):
    return round(1000 * float(text.replace("−", "-")))


def test_csv_has_byte_order_mark_and_totals(standings):
    data = render_standings(standings, "csv")
    assert data.startswith(b"\xef\xbb\xbfRank,Player,")
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert [(row["Player"], parse_points(row["Total"])) for row in rows] == [
        (row.player, row.total) for row in standings.players
    ]


def test_workbook_has_numbers_and_every_game(standings):
    workbook = openpyxl.load_workbook(io.BytesIO(render_standings(standings, "xlsx")))
    teams = list(workbook["Teams"].values)[4:]
    assert [(row[1], row[-1]) for row in teams] == [(team.team, team.total / 1000) for team in standings.teams]
    assert {row[0] for row in list(workbook["Games"].values)[4:]} == {game.source for game in standings.all_games}
    assert ("Kenji", "Penalty", -10, None, "late") in workbook["Adjustments"].values


@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_output_agrees_as_results_sheet(suffix, standings, event_path, tmp_path):
    write_standings(standings, tmp_path / f"out.{suffix}")
    check = compute_league_standings(event_path, results=tmp_path / f"out.{suffix}").results
    assert (check.differences, check.unmatched, check.agreed) == ((), (), len(NAMES))
    assert len(check.tables) == (7 if suffix == "xlsx" else 0)


def test_edited_workbook_differs_at_its_cell_and_is_kept(standings, event_path, tmp_path):
    path = tmp_path / "out.xlsx"
    write_standings(standings, path)
    workbook = openpyxl.load_workbook(path)
    workbook["Players"]["D5"] = 99
    workbook.save(path)
    assert [item.cell for item in compute_league_standings(event_path, results=path).results.differences] == [
        "Players!D5"
    ]
    with pytest.raises(SourceError, match="--force"):
        write_standings(standings, path)


def test_users_text_stays_text(tmp_path):
    event = write_league(tmp_path, names=UNUSUAL_NAMES, teams=["=A1", "B"])
    standings = compute_league_standings(event)
    workbook = openpyxl.load_workbook(io.BytesIO(render_standings(standings, "xlsx")))
    assert {cell.data_type for worksheet in workbook for row in worksheet.rows for cell in row} == {"s", "n"}
    assert {"=1+1", "007", "#N/A"} <= {row[1] for row in workbook["Players"].values}
    rows = list(csv.reader(io.StringIO(render_standings(standings, "csv").decode("utf-8-sig"))))
    assert {"'=1+1", "'@home", 'a,"b"', "'=A1"} <= {cell for row in rows for cell in row}
    page = parse_page(standings)
    assert page.xpath("//script") == []
    assert "<script>alert(1)</script>" in page.text_content()
    assert "\u202e" not in page.text_content()


@pytest.mark.parametrize("suffix", FORMATS)
def test_only_unchanged_output_is_replaced(suffix, standings, tmp_path):
    path = tmp_path / f"out.{suffix}"
    write_standings(standings, path)
    write_standings(standings, path)
    for content in (path.read_bytes() + b"my note", b"Player,Total\r\n"):
        path.write_bytes(content)
        with pytest.raises(SourceError, match="--force"):
            write_standings(standings, path)
        assert path.read_bytes() == content
    with pytest.raises(SourceError):
        write_standings(standings, path, force=True, inputs=[path])
    write_standings(standings, path, force=True)
    assert path.stat().st_size > 500


def test_unknown_suffix_and_absent_games_raise(standings, clean_report, tmp_path):
    with pytest.raises(SourceError, match=r"Use \.xlsx, \.csv or \.html"):
        write_standings(standings, tmp_path / "out.pdf")
    with pytest.raises(ValueError, match="list_games=True"):
        render_standings(replay.standings(clean_report), "csv")


@pytest.mark.parametrize("file_format", FORMATS)
def test_event_without_games_renders(file_format, tmp_path):
    (tmp_path / "event.toml").write_text('title = "Empty"')
    assert b"riichi-replay-standings-" in render_standings(
        compute_league_standings(tmp_path / "event.toml"), file_format
    )


def test_page_breaks_down_each_total_and_links_resolve(standings):
    page = parse_page(standings)
    assert page.get("lang") == "en"
    for number, row in enumerate(standings.players, 1):
        changes = page.xpath(f"//table[@id='player{number}']//tr/td[3]/text()")
        assert sum(map(parse_points, changes)) == row.total
    assert {link[1:] for link in page.xpath("//@href")} <= set(page.xpath("//@id"))


def test_page_gives_verdicts_without_directories(faulty_report, tmp_path):
    result = run_cli("standings", faulty_report, "-o", tmp_path / "out.html")
    assert result.exit_code == 0
    page = html.fromstring((tmp_path / "out.html").read_bytes())
    games = [" ".join(item.text_content().split()) for item in page.xpath("//*[@class='st-game-name']")]
    assert any("wrong-payment.xml" in text and text.endswith("mismatch left out") for text in games)
    assert "Provisional" in page.text_content()
    assert "fixtures" not in page.text_content()


def test_page_fits_phone_and_chart_labels_do_not_overlap(standings, large_standings, tmp_path):
    if (program := shutil.which("chromium") or shutil.which("chromium-browser")) is None:
        pytest.skip("install chromium to test the page in a browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])
        page = browser.new_page(viewport={"width": 360, "height": 700}, color_scheme="dark")
        for item in (standings, large_standings):
            write_standings(item, tmp_path / "out.html")
            page.goto((tmp_path / "out.html").as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            boxes = [label.bounding_box() for label in page.locator("#players .st-label").all()]
            tops = sorted(box["y"] for box in boxes)
            assert len(boxes) == 5
            assert all(below - above > 30 for above, below in pairwise(tops))
            assert all(box["x"] + box["width"] < 360 for box in boxes)
        page.locator("#players tbody a").nth(7).click()
        assert page.locator("#player8").is_visible()
        assert not page.locator("#player9").is_visible()
