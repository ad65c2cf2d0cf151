"""The page, in a real browser."""

import re

import pytest

import replay
from tests.support.explanations import (
    FURITEN_RON,
    HAKU_HAND,
    HOSTILE_NAMES,
    build_named_game,
    save_named_game,
)
from tests.support.games import DEMO_DIRECTORY
from tests.support.viewer_pages import (
    get_caption,
    list_tiles,
)


def test_page_opens_on_first_finding_with_evidence(open_page):
    page = open_page(build_named_game(FURITEN_RON))
    assert get_caption(page) == "South (Ben) calls ron"
    assert page.locator("#step-panel .comparison span").all_inner_texts() == ["ron on 4s", "no ron"]
    assert list_tiles(page, ".seat1 .river .evidence") == ["1s"]
    assert list_tiles(page, ".seat2 .river .faulty") == ["4s"]
    assert list_tiles(page, ".seat1 .waits .tile") == ["1s", "4s"]
    assert page.locator("#table .seat1 .badge.furiten").count() == 1
    page.click("#step-panel p.evidence a")
    page.wait_for_function("() => location.hash === '#E1/4' && document.querySelector('.latest[data-tile=\"1s\"]')")
    assert get_caption(page) == "South (Ben) discards"


def test_page_and_sheet_list_checks(open_page):
    page = open_page(DEMO_DIRECTORY / "clean" / "game-1.xml")
    assert page.inner_text("#heading .verdict").strip().lower() == "clean"
    assert "rounding of results (none)" in page.inner_text("#provenance")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert "Inferred from the logrounding of results (none)" in page.text_content("#sheet .copy-provenance")


def test_keys_buttons_and_slider_change_step(open_page):
    page = open_page(DEMO_DIRECTORY / "clean" / "game-1.xml")
    assert (get_caption(page), len(list_tiles(page, ".hand .tile"))) == ("The hands are dealt", 52)
    page.keyboard.press("ArrowRight")
    assert len(list_tiles(page, ".seat0 .hand .tile")) == 14
    page.click("#next-step")
    assert (len(list_tiles(page, ".river .tile")), page.url.endswith("#E1/2")) == (1, True)
    page.keyboard.press("ArrowLeft")
    page.click("#previous-step")
    assert get_caption(page) == "The hands are dealt"
    rounds = replay.explain(DEMO_DIRECTORY / "clean" / "game-1.xml").game.rounds
    page.keyboard.press("Shift+ArrowRight")
    assert page.url.endswith(f"#{rounds[1].name}/0")
    page.keyboard.press("End")
    assert get_caption(page) == rounds[1].summary
    slider = page.locator("#slider")
    slider.click(position={"x": slider.bounding_box()["width"] - 1, "y": 10})
    assert get_caption(page) == "The game ends"
    assert page.locator("#chart polyline").count() == 4


def test_finding_marker_links_to_its_step(open_page):
    page = open_page(build_named_game(FURITEN_RON), "#E1")
    assert get_caption(page) == "The hands are dealt"
    page.click("#finding-markers a.error")
    page.wait_for_selector("#step-panel .finding")
    assert get_caption(page) == "South (Ben) calls ron"


@pytest.mark.parametrize("log", ["game-1.xml", "three-players.xml"])
def test_linked_table_matches_explain(open_page, log):
    path = DEMO_DIRECTORY / "clean" / log
    name = replay.explain(path).game.rounds[1].name
    step = replay.explain(path, name, 4).moment
    page = open_page(path, f"#event{step.event}")
    page = open_page(path, page.input_value("#address"))
    for seat, state in enumerate(step.table.seats):
        assert list_tiles(page, f".seat{seat} .river .tile") == [discard.tile for discard in state.river]
        assert list_tiles(page, f".seat{seat} .river .tsumogiri") == [
            discard.tile for discard in state.river if discard.tsumogiri
        ]
        assert page.text_content(f"#table .seat{seat} .points") == str(state.score)
    assert page.locator("#table .seat").count() == len(step.table.seats)


def test_every_step_kind_renders(open_page):
    page = open_page(DEMO_DIRECTORY / "clean" / "three-players.xml")
    texts = page.evaluate("""() => {
        const kinds = STEPS.map((step) => [`${step.kind} ${step.options.map((option) => option.caption)}`, step]);
        return [...new Map(kinds).values()].map((step) => (showStep(step), getElement("replay").textContent));
    }""")
    assert len(texts) > 10
    assert not [text for text in texts if re.search("undefined|null|NaN|[{}]", text)]


def test_called_and_riichi_tiles_are_sideways(open_page):
    text = (
        f"N holds {HAKU_HAND}, ..., S pon 1z from E, S discards, S pon 2z from N, S discards, S pon 3z from W,"
        "S discards, S added-kan 2z, flip, S discards, N riichi 7z, E discards"
    )
    page = open_page(build_named_game(text), "#E1/end")
    melds = page.locator("#table .seat1 .melds .tile").evaluate_all(
        "all => all.map(tile => tile.dataset.tile + (tile.matches('.sideways') ? '-' : '')).join(' ')"
    )
    assert melds == "3z 3z 3z- 2z 2z- 2z- 2z 1z- 1z 1z"
    assert list_tiles(page, ".seat3 .river .sideways") == ["7z"]
    assert list_tiles(page, ".seat0 .river .called") == ["1z"]
    assert page.locator("#table .seat3 .stick").count() == 1
    assert len(list_tiles(page, ".indicators .tile:not(.back)")) == 2


def test_page_opens_at_selected_step(open_page):
    page = open_page(build_named_game(FURITEN_RON), round="E1", turn=1, player="Dee")
    assert get_caption(page) == "North (Dee) draws"
    assert page.get_attribute("#table .seat3", "transform") == "rotate(0)"


def test_names_are_escaped(open_page, tmp_path):
    page = open_page(save_named_game(tmp_path, FURITEN_RON, HOSTILE_NAMES), "#E1/end")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 3)
    for name in HOSTILE_NAMES[:3]:
        assert name in page.text_content("#standings")
        assert name in page.text_content("#waits-panel")
    assert "\u202e" not in page.content()


def test_summary_is_shown_without_javascript(browser, tmp_path):
    replay.view(build_named_game(FURITEN_RON), tmp_path / "page.html")
    page = browser.new_page(java_script_enabled=False)
    page.goto((tmp_path / "page.html").as_uri())
    assert "won by ron on 4s while furiten" in page.inner_text("#findings")
    assert page.text_content(".verdict b") == "mismatch"
    page.close()


def test_summary_links_each_finding_to_its_step(open_page):
    page = open_page(build_named_game(FURITEN_RON.replace("1000", "2000")), "#E1")
    page.click("#findings li:nth-child(2) a")
    page.wait_for_selector("#step-panel .finding")
    assert page.locator("#step-panel .finding code").first.inner_text() == "settlement.payment"
