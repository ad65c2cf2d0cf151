"""Each job of the first screen and the list of games, in Chromium."""

import base64

import pytest

import replay
from tests.support.archives import make_zip, write_files
from tests.support.games import make_typed_game, make_typed_games, read_demo_xml
from tests.support.tenhou_links import LINK, LOG_ID
from tests.support.web_server import WebServer, wait_until
from tests.support.web_uploads import FURITEN_RON, make_har

expect = pytest.importorskip("playwright.sync_api").expect

DROP_FILES = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, data] of files) dataTransfer.items.add(new File([Uint8Array.from(atob(data), c => c.charCodeAt(0))], name));
  document.querySelector(".drop-zone").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""  # noqa: E501


@pytest.fixture(scope="module")
def empty_server(tmp_path_factory):
    """One server for the tests that add nothing to the event."""
    server = WebServer(tmp_path_factory.mktemp("event"))
    yield server
    assert "Traceback" not in server.stop_process()


def assert_fits_viewport(page):
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def reload_after_audit(page):
    """The server waits only briefly for an audit, and then shows the previous state with a notice."""
    page.wait_for_load_state()
    if page.locator("#audit-status").count():
        wait_until(lambda: not page.request.get("/status").json()["is_busy"])
        page.reload()


def test_uploaded_logs_open_in_viewer_and_download(tenhou, page, tmp_path):
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("alert")).to_have_text("Choose a file or paste a link first.")
    page.get_by_text("Mahjong Soul").click()
    expect(page.get_by_text("Click Export HAR")).to_be_visible()
    assert_fits_viewport(page)

    page.get_by_label("paste Tenhou links").fill(LINK)
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".game.clean h2")).to_have_text(f"logs/{LOG_ID}.xml")

    page.get_by_role("link", name="Add more").click()
    page.wait_for_load_state()
    files = {"day.zip": make_zip({"a.jsonl": make_typed_game(), "notes.pdf": b"%PDF"}), "soul.har": make_har()}
    page.evaluate(DROP_FILES, [(name, base64.b64encode(data).decode()) for name, data in files.items()])
    expect(page.locator(".game.clean h2")).to_have_text(["logs/day/a.jsonl", "logs/soul/1.pb"])
    expect(page.locator("#rejections")).to_contain_text("day.zip!notes.pdf")

    page.goto("/")
    page.locator("input[type=file]").set_input_files(FURITEN_RON)
    expect(page.locator(".game .badge")).to_have_text("mismatch")
    assert_fits_viewport(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the offline page").click()
    assert download.value.suggested_filename == "furiten-ron.html"
    download.value.save_as(tmp_path / "offline.html")

    page.locator(".findings a").click()
    page.wait_for_url("**/games/*")
    expect(page.get_by_text("furiten").locator("visible=true").first).to_be_visible()
    page.get_by_role("link", name="All games").click()
    expect(page.locator(".game")).to_have_count(4)

    page.goto((tmp_path / "offline.html").as_uri())
    expect(page.get_by_text("furiten").locator("visible=true").first).to_be_visible()
    expect(page.get_by_role("link", name="All games")).to_have_count(0)
    assert str(tmp_path) not in (tmp_path / "offline.html").read_text()


def test_games_are_searched_filtered_paged_and_removed(start_server, open_page, device, tmp_path):
    markup = "<img src=x onerror=alert(1)>" + "W" * 60
    files = make_typed_games(30) | {"名前 & %.jsonl": make_typed_game(markup)}
    server = start_server(write_files(tmp_path / "event", files))
    page = open_page(f"{server.url}/games", **device)
    reload_after_audit(page)
    expect(page.locator(".tabs a")).to_have_text(["all 31", "mismatch 5", "clean 26"])
    expect(page.locator(".game")).to_have_count(25)
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".game")).to_have_count(6)
    expect(page.get_by_text(markup)).to_be_visible()
    assert_fits_viewport(page)

    page.get_by_role("searchbox").fill("ｐ２ EMA")
    page.keyboard.press("Enter")
    expect(page.locator(".game")).to_have_count(11)
    page.get_by_role("link", name="mismatch 2").click()
    expect(page.locator(".game h2")).to_have_text(["00021.jsonl", "00028.jsonl"])

    page.goto("/games?q=名前")
    page.get_by_role("link", name="Remove from the event").click()
    page.get_by_role("button", name="Remove from the event").click()
    expect(page.locator(".removed-file b")).to_have_text("名前 & %.jsonl")
    assert (server.directory / ".removed" / "名前 & %.jsonl").read_bytes() == make_typed_game(markup)
    page.get_by_role("link", name="Games", exact=True).click()
    reload_after_audit(page)
    expect(page.locator(".tabs a").first).to_have_text("all 30")
    page.get_by_role("link", name="Removed files (1)").click()
    page.get_by_role("button", name="Restore").click()
    page.wait_for_url("**/games")
    reload_after_audit(page)
    expect(page.locator(".tabs a").first).to_have_text("all 31")


def test_demo_games_stay_out_of_event(empty_server, open_page, device):
    page = open_page(empty_server.url, **device)
    page.get_by_role("link", name="Open the demo games").click()
    expect(page.locator(".tabs a")).to_have_text(["all 7", "mismatch 5", "clean 2"])
    expect(page.get_by_role("link", name="Remove from the event")).to_have_count(0)
    page.get_by_role("link", name="wrong-score.xml").click()
    expect(page.get_by_text("Robin").locator("visible=true").first).to_be_visible()
    page.goto("/games")
    reload_after_audit(page)
    expect(page.get_by_text("There are no games yet.")).to_be_visible()
    assert replay.standings(event=empty_server.directory / "event.toml").counted == 0


def test_language_follows_browser_until_it_is_switched(empty_server, open_page, device):
    page = open_page(f"{empty_server.url}/games?q=東", locale="ja-JP", **device)
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    page.locator(".language-menu summary").click()
    page.get_by_role("button", name="简体中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    assert page.url == f"{empty_server.url}/games?q=%E6%9D%B1"
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    assert_fits_viewport(page)


def test_player_link_submits_log_without_referee_controls(start_server, open_page, device):
    server = start_server(host="127.0.0.2")
    page = open_page(server.player_link, **device)
    assert page.url == f"{server.url}/"
    page.locator("input[type=file]").set_input_files({"name": "a.xml", "mimeType": "", "buffer": read_demo_xml()})
    expect(page.locator(".game .badge")).to_have_text("clean")
    expect(page.get_by_role("link", name="Remove from the event")).to_have_count(0)
    expect(page.get_by_role("link", name="Event", exact=True)).to_have_count(0)
    page.goto(server.referee_link)
    expect(page.get_by_text(server.player_link)).to_be_visible()
    assert_fits_viewport(page)
