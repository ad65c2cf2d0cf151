import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.games import read_demo_xml
from tests.support.tenhou_links import LOG_ID
from tests.support.web_server import DESKTOP, PHONE, WebServer

_OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="package")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("install chromium to test the app in a browser")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=[*_OFFLINE, "--no-proxy-server"])
        yield launched
        launched.close()


@pytest.fixture
def start_server(tmp_path):
    """Start a server, by default on the directory `event`. The test fails if a server prints a traceback."""
    servers = []

    def start_process(directory=tmp_path / "event", **options):
        servers.append(WebServer(directory, **options))
        return servers[-1]

    yield start_process
    outputs = [server.stop_process() for server in servers]
    assert [output for output in outputs if "Traceback" in output] == []


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def open_page(browser):
    """Open a URL in a new browser profile. The test fails on a script error or a violation of the CSP."""
    contexts, errors = [], []

    def open_url(url, **options):
        contexts.append(browser.new_context(base_url="/".join(url.split("/")[:3]), **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", errors.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        page.goto(url)
        return page

    yield open_url
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def device(request):
    """Options for `open_page`."""
    return request.param


@pytest.fixture
def page(server, open_page, device):
    return open_page(server.url, **device)


@pytest.fixture
def tenhou(monkeypatch):
    """The paths requested from a mock Tenhou server, which has only `LOG_ID`. Request it before the app's server."""
    requested_paths = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requested_paths.append(self.path)
            self.send_response(200 if self.path.endswith(LOG_ID) else 404)
            self.end_headers()
            self.wfile.write(read_demo_xml())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock_server:
        monkeypatch.setenv("RIICHI_REPLAY_TENHOU_SERVER", f"http://127.0.0.1:{mock_server.server_port}")
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=mock_server.serve_forever, args=(0.05,), daemon=True).start()
        yield requested_paths
        mock_server.shutdown()
