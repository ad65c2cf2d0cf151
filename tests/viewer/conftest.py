import shutil
from contextlib import ExitStack
from functools import cache
from itertools import count
from pathlib import Path

import pytest

import replay
from tests.support.viewer_pages import DESKTOP_VIEWPORT

_OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="package")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("install chromium to test the page in a browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=_OFFLINE)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def render_log():
    """`replay.view`, with a cache for the files that several tests open."""
    render_file = cache(replay.view)
    return lambda log, **options: (render_file if isinstance(log, Path) else replay.view)(log, **options)


@pytest.fixture
def viewport():
    return DESKTOP_VIEWPORT


@pytest.fixture(scope="package")
def shared_page(browser):
    """A new tab starts a process, which takes longer than most of these tests."""
    return browser.new_page(offline=True, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def open_page(browser, shared_page, render_log, tmp_path, viewport):
    """Open a log's page. The test fails if the page throws, logs a message, opens a dialog or makes a request."""
    paths = (tmp_path / f"page-{number}.html" for number in count())
    problems = []
    listeners = {
        "pageerror": lambda error: problems.append(error),
        "console": lambda message: problems.append(message.text),
        "dialog": lambda dialog: (problems.append(dialog.message), dialog.dismiss()),
        "request": lambda request: request.url.startswith(f"{tmp_path.as_uri()}/page-") or problems.append(request.url),
    }

    def add_listeners(page):
        for event, listener in listeners.items():
            page.on(event, listener)
            stack.callback(page.remove_listener, event, listener)

    def open_log(log, link="", *, html=None, browser_options=None, **options):
        path = next(paths)
        path.write_text(html or render_log(log, **options), "utf-8")
        page = shared_page
        if browser_options:
            page = stack.enter_context(browser.new_page(offline=True, **browser_options))
            add_listeners(page)
        page.set_viewport_size(viewport)
        page.goto(path.as_uri() + link)
        return page

    with ExitStack() as stack:
        add_listeners(shared_page)
        yield open_log
    assert problems == []
