"""A game without tiles is shown as a table of hands."""

from playwright.sync_api import expect

from tests.support.viewer_pages import SCORE_SHEET, at_each_size, build_sheet


@at_each_size
def test_page_opens_on_first_wrong_hand_with_corrected_scores(open_page, viewport):
    page = open_page(SCORE_SHEET)
    expect(page.locator("#first-error")).to_be_in_viewport()
    assert page.locator("#hands tbody").count() == 6
    assert page.locator("#hands .flagged.current b").all_inner_texts() == ["Hand 6 (East 4, 1 honba)"]
    assert page.locator("#hands .corrected td").all_inner_texts() == ["31100", "24800", "32000", "32100"]
    assert page.inner_text("#step-panel .finding code").startswith("settlement.")
    assert page.locator(".tile:visible").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]
    page.click("#previous-step")
    assert page.inner_text("#hands .current b") == "Hand 5 (East 4)"
    page.locator("#hands a").first.click()
    expect(page.locator("#caption")).to_be_in_viewport()
    assert "3900" in page.inner_text("#caption")
    assert build_sheet(page).locator(".copy-hands tbody").count() == 6


def test_hands_are_shown_without_javascript(open_page):
    page = open_page(SCORE_SHEET, browser_options={"java_script_enabled": False})
    assert page.locator("#hands .corrected").is_visible()
    assert page.locator("button:visible").count() == 0
