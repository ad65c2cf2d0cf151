"""Addresses, the browser's history, and links that are sent to others."""

import shutil
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

import replay
from replay.viewer import get_content_security_policy
from tests.support.explanations import FURITEN_RON, build_named_game
from tests.support.viewer_pages import (
    FAULTY_DIRECTORY,
    SCORE_SHEET,
    at_each_size,
    get_caption,
    get_fragment,
)

WRONG_PAYMENT_LOG = FAULTY_DIRECTORY / "wrong-payment.xml"


def test_address_of_payment_event_shows_its_finding(open_page):
    page = open_page(WRONG_PAYMENT_LOG, "#E1")
    page.evaluate("location.hash = '#event645'")
    expect(page.locator("#step-panel .finding .code")).to_contain_text("settlement.paymentevent 645")


def test_every_event_opens_step_that_explain_selects(open_page):
    game = build_named_game(f"{FURITEN_RON}\nround E2\n{FURITEN_RON}")
    page = open_page(game)
    actual = page.evaluate(
        "count => [...Array(count).keys()].map(i => parseAddress(`#event${i}`).step.event)", len(game.events)
    )
    assert actual == [replay.explain(game, event=event).moment.event for event in range(len(game.events))]


@at_each_size
def test_invalid_address_shows_message(open_page):
    page = open_page(build_named_game(FURITEN_RON), "#S9")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    for address in ("#E1/999", "#event9999", "#event", "#E1/turnnull", "#%zz"):
        page.evaluate("address => location.hash = address", address)
        expect(page.get_by_role("alert")).to_contain_text(f"no step at {address}.")
    assert get_caption(page) == "South (Ben) calls ron"
    page.click("#previous-step")
    assert page.locator("#address-error").is_hidden()


@at_each_size
def test_back_returns_to_step_before_jump(open_page):
    page = open_page(build_named_game(FURITEN_RON), "#E1")
    page.click("#next-step")
    page.click("#next-step")
    for button in ("#round-end", "#next-finding", "#finding-markers a"):
        page.click(button)
        assert "ron" in get_caption(page)
        page.go_back()
        expect(page.locator("#address")).to_have_value("#E1/2")


def test_back_returns_to_page_without_address(open_page):
    page = open_page(build_named_game(FURITEN_RON))
    page.click("#round-end")
    page.go_back()
    expect(page.locator("#caption")).to_have_text("South (Ben) calls ron")


@at_each_size
def test_seat_is_kept_after_link_and_reload(open_page):
    page = open_page(build_named_game(FURITEN_RON))
    page.click("#rotate")
    page.click("#step-panel p.evidence a")
    page.reload()
    assert page.get_attribute("#table .seat2", "transform") == "rotate(0)"
    assert get_caption(page) == "South (Ben) discards"


@at_each_size
def test_address_field_goes_to_step(open_page):
    page = open_page(build_named_game(FURITEN_RON))
    for text, expected in [("e1/4", "#E1/4"), (" ＃Ｅ１／５ ", "#E1/5"), ("game.html#E1/6?seat=3", "#E1/6?seat=3")]:
        page.fill("#address", text)
        page.press("#address", "Enter")
        assert get_fragment(page) == expected


@pytest.mark.parametrize("has_clipboard_api", [True, False])
def test_copied_link_of_file_has_no_directory(open_page, has_clipboard_api):
    page = open_page(build_named_game(FURITEN_RON), "#E1/4?seat=3")
    page.evaluate("() => (window.clipboard = navigator.clipboard).writeText('')")
    if not has_clipboard_api:
        page.evaluate("() => { Object.defineProperty(navigator, 'clipboard', { value: undefined }); }")
    page.click("#link")
    expect(page.locator("#link")).to_have_text("Copied")
    assert page.evaluate("clipboard.readText()") == "#E1/4?seat=3"


def test_served_page_runs_under_its_policy_and_copies_no_query(browser, tmp_path):
    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Content-Security-Policy", get_content_security_policy())
            super().end_headers()

    replay.view(build_named_game(FURITEN_RON), tmp_path / "page.html", back_url="/")
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server,
        browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context,
    ):
        Thread(target=server.serve_forever, daemon=True).start()
        origin = f"http://127.0.0.1:{server.server_port}"
        page = context.new_page()
        page.goto(f"{origin}/page.html?key=secret#E1/4")
        page.click("#link")
        expect(page.locator("#link")).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == f"{origin}/page.html#E1/4"
        page.get_by_role("link", name="All games").click()
        expect(page).to_have_url(f"{origin}/")
        server.shutdown()


def test_back_url_with_script_is_rejected():
    with pytest.raises(ValueError, match="back_url"):
        replay.view(build_named_game(FURITEN_RON), back_url=" javascript:alert(1)")


def test_page_has_no_directory_of_log_or_ruleset(tmp_path):
    directory = tmp_path / "private-directory!"
    directory.mkdir()
    (directory / "club.toml").write_text('extends = "tenhou"\nred_tiles = []\n')
    html = replay.view(shutil.copy(FAULTY_DIRECTORY / "furiten-ron.xml", directory), rules=directory / "club.toml")
    assert "club" in html
    assert "private-directory" not in html


def test_page_names_archive_and_member_without_directories(tmp_path):
    with zipfile.ZipFile(tmp_path / "logs.zip", "w") as archive:
        archive.write(SCORE_SHEET, "private-directory/table.csv")
    assert "<dd>logs.zip!table.csv " in replay.view(f"{tmp_path}/logs.zip!private-directory/table.csv")
