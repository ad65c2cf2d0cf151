"""A server on a copy of the demo league, and forms posted as a browser would post them."""

import shutil
from contextlib import contextmanager

import lxml.html

import replay
from tests.support.tournaments import FIXTURES_DIRECTORY, get_totals
from tests.support.web_server import WebServer, wait_until

LEAGUE_DIRECTORY = FIXTURES_DIRECTORY / "league"
LEAGUE_TEXT = (LEAGUE_DIRECTORY / "event.toml").read_text("utf-8")


class LeagueServer(WebServer):
    """It has both links, and `client` has opened the referees'."""

    def __init__(self, directory):
        shutil.copytree(LEAGUE_DIRECTORY, directory)
        super().__init__(directory, host="127.0.0.1")
        self.event_path = directory / "event.toml"
        self.client = self.open_client(self.referee_link)
        wait_until(lambda: not self.client.get("/status").json()["is_busy"])

    def write_event(self, text):
        self.event_path.write_bytes(text.encode())

    def read_event(self):
        return self.event_path.read_bytes().decode()

    def compute_totals(self):
        """Total the directory as the command line does."""
        return get_totals(replay.standings(self.directory.parent / "check.db", event=self.event_path, jobs=1))

    def open_form(self, path):
        return read_form(self.client.get(path))

    def open_entry(self, list_path, text):
        """Open the form of the first listed entry that contains `text`."""
        links = parse_page(self.client.get(list_path)).xpath("//*[@id='entries']//a")
        return self.open_form(next(link.get("href") for link in links if text in link.text_content()))

    def post_form(self, form, **changes):
        return self.client.post(form["action"], data=form["fields"] | changes)

    def remove_entry(self, form):
        return self.client.post(form["action"].replace("/edit/", "/remove/"), data=form["fields"])


@contextmanager
def serve_league(directory):
    server = LeagueServer(directory / "league")
    try:
        yield server
    finally:
        assert "Traceback" not in server.stop_process()


def parse_page(response):
    return lxml.html.fromstring(response.text)


def read_form(response):
    form = parse_page(response).get_element_by_id("entry-form")
    fields = {}
    for name, value in form.form_values():
        # A browser drops the line break that follows <textarea>.
        fields.setdefault(name, []).append(value.removeprefix("\n"))
    return {"action": form.action, "fields": fields}


def get_text(response, element_id):
    return " ".join(parse_page(response).get_element_by_id(element_id).text_content().split())


def assert_fits_viewport(page):
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
