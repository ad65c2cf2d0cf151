"""Reading the page of `view` in a browser."""

import pytest

from tests.support.games import DEMO_DIRECTORY

DESKTOP_VIEWPORT = {"width": 1366, "height": 768}
PHONE_VIEWPORT = {"width": 360, "height": 740}
SIMILAR_NAMES = (
    "東京大学麻雀部Ａ",
    "東京大学麻雀部Ｂ",
    "Alexandria Montgomery-Smith the First",
    "Alexandria Montgomery-Jones the First",
)
MISSED_WINS_LOG = DEMO_DIRECTORY / "clean" / "game-3.xml"
SCORE_SHEET = DEMO_DIRECTORY.parent / "score-sheets" / "table-3-forgotten-honba.csv"
FAULTY_DIRECTORY = DEMO_DIRECTORY / "faulty"


def list_tiles(page, selector):
    return page.locator(f"#table {selector}").evaluate_all("all => all.map(tile => tile.dataset.tile)")


def get_caption(page):
    return page.inner_text("#caption").strip()


def get_fragment(page):
    return page.evaluate("location.hash")


def build_sheet(page):
    """Lay out the ruling sheet as printing does, and return its locator."""
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    return page.locator("#sheet")


# Runs a test that uses `open_page` once at each size.
at_each_size = pytest.mark.parametrize("viewport", [DESKTOP_VIEWPORT, PHONE_VIEWPORT], ids=["desktop", "phone"])


# Returns the text of the page and the sheet at every step that differs in kind, with the wall open.
COLLECT_TEXT = """() => {
    getElement("wall-panel").open = true;
    const steps = new Map(STEPS.map((step) => [`${step.kind} ${step.findings.length}`, step]));
    return [...steps.values()].flatMap((step) => {
        showStep(step);
        buildRulingSheet(step, 0);
        const body = document.body.cloneNode(true);
        // These elements hold codes, key names, the names of the languages or unparsed markup.
        body.querySelectorAll("script, noscript, code, kbd, option, #finding-markers").forEach((node) => node.remove());
        const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
        const labelled = [...body.querySelectorAll("[title], [aria-label]")];
        const texts = labelled.flatMap((node) => [node.title, node.ariaLabel]);
        while (walker.nextNode()) texts.push(walker.currentNode.data);
        return texts;
    }).join(" ");
}"""
