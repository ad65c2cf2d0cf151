"""Phone screens, long names and the dark theme."""

import re

import pytest

from replay.viewer.short_names import abbreviate_names
from tests.support.explanations import FURITEN_RON, HOSTILE_NAMES, build_named_game
from tests.support.viewer_pages import (
    FAULTY_DIRECTORY,
    MISSED_WINS_LOG,
    PHONE_VIEWPORT,
    SIMILAR_NAMES,
    at_each_size,
)

# Returns each visible text with its size on the screen. The digit in a tile's corner is part of its picture.
LIST_TEXT_SIZES = """() => [...document.querySelectorAll("#page *")]
    .filter((element) => element.checkVisibility() && !element.matches("title, option"))
    .filter((element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
    .map((element) => {
        const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
        return [element.textContent, parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b)];
    })"""
on_phone = pytest.mark.parametrize("viewport", [PHONE_VIEWPORT], ids=["phone"])


@on_phone
@pytest.mark.parametrize("names", [HOSTILE_NAMES, SIMILAR_NAMES])
def test_layout_fits_phone_screen(open_page, names):
    page = open_page(build_named_game(FURITEN_RON.replace("1000", "2000"), names), "#E1/end")
    assert page.evaluate("() => document.documentElement.scrollWidth") == PHONE_VIEWPORT["width"]
    assert page.locator("#page .card").evaluate_all("all => all.every(card => card.scrollWidth <= card.clientWidth)")
    table, controls = (page.locator(selector).bounding_box() for selector in ("#table", "#controls"))
    assert table["width"] == PHONE_VIEWPORT["width"]
    assert table["y"] + table["height"] < controls["y"]


@on_phone
def test_text_on_phone_is_at_least_11_pixels(open_page):
    sizes = open_page(FAULTY_DIRECTORY / "furiten-ron.xml", "#E1/end").evaluate(LIST_TEXT_SIZES)
    assert "furiten" in dict(sizes)
    assert [text for text, size in sizes if size < 11] == []


@on_phone
def test_timeline_on_phone_names_every_round(open_page):
    labels = open_page(MISSED_WINS_LOG).locator("#round-segments b")
    assert labels.all_text_contents()[:5] == ["E1", "E1-1", "E2", "E2-1", "E2-2"]
    assert labels.evaluate_all("all => all.every(label => label.offsetWidth && label.scrollWidth <= label.clientWidth)")


@at_each_size
def test_similar_names_differ_on_table_and_in_payments(open_page):
    page = open_page(build_named_game(FURITEN_RON, SIMILAR_NAMES), "#E1/end")
    expected = [*SIMILAR_NAMES[:2], "Alexand…Smith t…", "Alexand…Jones t…"]
    for selector in ("#table .player", "#step-panel .payments th.name", "#rounds th.name"):
        assert page.locator(selector).all_text_contents() == expected
    assert page.locator("th.name").evaluate_all("all => all.every(cell => cell.scrollWidth <= cell.clientWidth)")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["", "NoName", "NoName"], ["", "NoName", "NoName"]),
        (["東京大学競技麻雀同好会Ａ", "東京大学競技麻雀同好会Ｂ"], ["東京大…同好会Ａ", "東京大…同好会Ｂ"]),
        (["x" * 30, "x" * 30], ["xxxxxxx…xxxxxxxx"] * 2),
    ],
)
def test_abbreviate_names(names, expected):
    assert abbreviate_names(names) == expected


def compute_luminance(colour):
    channels = [int(value) / 255 for value in re.findall(r"\d+", colour)[:3]]
    linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
    return sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_theme_follows_browser_with_readable_text(open_page, theme):
    page = open_page(FAULTY_DIRECTORY / "wrong-payment.xml", browser_options={"color_scheme": theme})
    colour_pairs = page.locator("body, #page :not(svg, svg *, :empty)").evaluate_all("""all => all.map((element) => {
        let parent = element;
        while (getComputedStyle(parent).backgroundColor === "rgba(0, 0, 0, 0)") parent = parent.parentElement;
        return [getComputedStyle(element).color, getComputedStyle(parent).backgroundColor];
    })""")
    assert (compute_luminance(colour_pairs[0][1]) < 0.1) == (theme == "dark")
    for pair in set(map(tuple, colour_pairs)):
        darker, lighter = sorted(map(compute_luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
