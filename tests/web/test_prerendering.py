"""What an idle server renders before anyone asks for it."""

from replay.web import prerendering
from replay.web.directory import EventDirectory
from replay.web.pages.games import get_viewer_page
from replay.web.services import Services
from tests.support.archives import write_files
from tests.support.games import make_typed_game
from tests.support.web_server import wait_until
from tests.support.web_uploads import FURITEN_RON


def test_disputed_game_is_rendered_first_and_then_served_from_the_cache(tmp_path, monkeypatch):
    files = {"a.jsonl": make_typed_game(), "b.xml": FURITEN_RON.read_bytes(), "c.jsonl": make_typed_game("Cho")}
    services = Services(EventDirectory(write_files(tmp_path / "event", files)))
    services.directory.create_missing_files()
    pages = {}

    def record_page(services, game, *arguments):
        pages[game.name] = get_viewer_page(services, game, *arguments)

    monkeypatch.setattr(prerendering, "get_viewer_page", record_page)
    prerenderer = prerendering.Prerenderer(services)
    services.start_services()
    prerenderer.start_thread()
    try:
        wait_until(lambda: len(pages) == len(files))
        game = next(game for game in services.get_event_index().games if game.name == "b.xml")
    finally:
        prerenderer.stop_thread()
        services.stop_services()
    assert next(iter(pages)) == "b.xml"
    assert get_viewer_page(services, game, None, "en", "/games") is pages["b.xml"]
