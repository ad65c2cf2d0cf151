"""The printed sheet."""

import hashlib
import shutil
import subprocess

import pytest

import replay
from replay.version import get_version
from tests.support.explanations import FURITEN_RON, build_named_game, save_named_game
from tests.support.viewer_pages import (
    FAULTY_DIRECTORY,
    SIMILAR_NAMES,
    at_each_size,
    build_sheet,
)


@pytest.mark.parametrize(("paper", "rounds"), [("A4", 1), ("Letter", 12)])
def test_ruling_sheet_is_one_page_with_provenance(open_page, tmp_path, paper, rounds):
    if shutil.which("pdftotext") is None:
        pytest.skip("install poppler-utils to read the printed sheet")
    path = save_named_game(tmp_path, "\nround E1\n".join([FURITEN_RON] * rounds))
    open_page(path).pdf(path=tmp_path / "sheet.pdf", format=paper, display_header_footer=True)
    process_result = subprocess.run(
        ["pdftotext", tmp_path / "sheet.pdf", "-"], capture_output=True, text=True, check=True
    )
    assert process_result.stdout.count("\f") == 1
    sha256 = hashlib.sha256(path.read_bytes()).hexdigest()
    for expected in ("Ruling sheet", "furiten.discard", sha256, "standard", f"riichi-replay {get_version()}"):
        assert expected in process_result.stdout
    assert tmp_path.name not in process_result.stdout


def test_sheet_gives_event_of_finding(open_page):
    sheet = build_sheet(open_page(FAULTY_DIRECTORY / "wrong-payment.xml"))
    assert sheet.locator(".sheet-title").text_content().endswith("event 645")


@at_each_size
def test_long_names_are_whole_and_stay_in_their_column(open_page):
    sheet = build_sheet(open_page(build_named_game(FURITEN_RON.replace("1000", "2000"), SIMILAR_NAMES)))
    assert sorted(sheet.locator(".copy-standings th.name").all_text_contents()) == sorted(SIMILAR_NAMES)
    standings, panel = (sheet.locator(name).bounding_box() for name in (".copy-standings table", ".copy-step-panel"))
    assert standings["x"] + standings["width"] < panel["x"]
    shapes = sheet.locator(".copy-standings th.name").evaluate_all(
        "all => all.map(cell => getComputedStyle(cell, '::before').clipPath)"
    )
    assert len(set(shapes)) == 4


def test_sheet_has_legend_of_its_marks(open_page):
    labels = build_sheet(open_page(build_named_game(FURITEN_RON))).locator(".tile-legend span").all_text_contents()
    assert {"subject of a finding", "evidence"} <= set(labels)
    assert "riichi discard" not in labels


def test_sheet_is_light_in_dark_theme(open_page):
    page = open_page(build_named_game(FURITEN_RON), browser_options={"color_scheme": "dark"})
    page.emulate_media(media="print")
    assert build_sheet(page).evaluate("sheet => getComputedStyle(sheet).color") == "rgb(29, 36, 34)"


def test_penalty_is_in_finding_and_once_on_sheet_of_any_step(open_page):
    game = build_named_game(FURITEN_RON)
    (foul,) = replay.explain(game, rules="ema-2025").game.rounds[0].fouls
    assert "chombo" in foul.text
    page = open_page(game, "#E1/end", rules="ema-2025")
    assert foul.text in page.inner_text("#step-panel .finding .foul")
    assert build_sheet(page).text_content().count(foul.text) == 1
    page.keyboard.press("Home")
    assert build_sheet(page).text_content().count(foul.text) == 1
