"""Properties of every page: the role that it needs, what it reveals, and its language."""

import io
import re
import sys
import zipfile

import openpyxl
import pytest

import replay
from replay.text.languages import Language
from replay.web.app import collect_routes
from tests.support.languages import find_english_phrases
from tests.support.viewer_pages import SCORE_SHEET
from tests.support.web_events import LEAGUE_TEXT, parse_page, serve_league
from tests.support.web_uploads import FURITEN_RON, get_audited_page, list_rejected_names, read_verdicts, upload_files

REFEREE_PATH = re.compile(r"/(event|remove|restore|standings/compare|sheet$)")
ENTRY_KINDS = ("player", "stage", "penalty", "bonus", "count", "void", "game")
PAGE_PATHS = [
    *("/", "/games", "/games?q=absent", "/demo", "/removed", "/absent", "/standings", "/standings/teams"),
    *("/standings/chart", "/standings/games", "/standings/waiting", "/standings/player?name=Sam"),
    *("/standings/team?name=Foxes", "/standings/compare", "/standings/download.html", "/score", "/score/han"),
    *("/sheet", "/event", "/event/players", "/event/stages", "/event/rulings"),
    *(f"/event/edit/{kind}" for kind in ENTRY_KINDS),
]
# The league's own title, reasons and names are data.
EVENT_TEXTS = sorted(re.findall(r'"([^"\n]* [^"\n]*)"', LEAGUE_TEXT), key=len, reverse=True)


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    with serve_league(tmp_path_factory.mktemp("whole")) as server:
        yield server


def get_game_url(server):
    return get_audited_page(server.client, "/games").xpath("string(//h2/a/@href)")


def test_every_route_needs_its_role(league):
    stranger, player = league.open_client(), league.open_client(league.player_link)
    for route in collect_routes():
        path = re.sub(r"{.*?}", "1", route.path)
        for method in route.methods:
            assert stranger.request(method, path).status_code == 403
            assert (player.request(method, path).status_code == 403) == bool(REFEREE_PATH.match(path)), path
    assert league.read_event() == LEAGUE_TEXT


def test_no_page_or_download_reveals_a_path_or_the_referees_key(league):
    game_url = get_game_url(league)
    secrets = [league.directory.parent.name, sys.prefix, league.referee_link.rpartition("=")[2]]
    downloads = [f"{game_url}/download", "/standings/download.csv", "/standings/download.xlsx", "/sheet/template.csv"]
    for path in (*PAGE_PATHS, game_url, *downloads):
        response = league.client.get(path)
        assert response.status_code == (404 if path == "/absent" else 200), path
        text = response.text
        if path.endswith(".xlsx"):
            text = str([list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(response.content))])
        assert [secret for secret in secrets if secret in text] == [], path


@pytest.mark.parametrize("language", [Language.JAPANESE, Language.CHINESE])
def test_no_english_is_left(league, language):
    headers = {"Accept-Language": language.value}
    responses = [league.client.get(path, headers=headers) for path in PAGE_PATHS]
    phrases = {}
    for response in (*responses, league.open_client().get("/?stranger", headers=headers)):
        page = parse_page(response)
        assert page.get("lang") == language.html_tag
        labels = "@title | //@aria-label | //@placeholder | //@*[starts-with(name(), 'data-')]"
        text = "\n".join(page.xpath(f"//text()[not(parent::script or parent::style)] | //{labels}"))
        for event_text in EVENT_TEXTS:
            text = text.replace(event_text, "")
        phrases |= dict.fromkeys(find_english_phrases(text), str(response.url))
    assert phrases == {}


def test_refusal_page_has_its_own_style_and_nothing_of_the_event(league, open_page):
    page = open_page(league.url, color_scheme="dark")
    assert page.inner_text("#error-message").startswith("This event is private.")
    assert page.evaluate("getComputedStyle(document.querySelector('main')).maxWidth") != "none"
    assert not any(text in page.content() for text in EVENT_TEXTS)


def test_breakdown_shows_a_place_that_the_player_never_took(league):
    assert "4th" in parse_page(league.client.get("/standings/player?name=Sam")).text_content()


@pytest.mark.parametrize(("encoding", "name"), [("cp932", "渡辺"), ("gb18030", "陈晓雨")])
def test_sheet_in_legacy_encoding_is_stored_once_its_encoding_is_chosen(league, open_page, encoding, name):
    text = SCORE_SHEET.read_text("utf-8-sig").replace("Aki", name)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr("NAME.csv", text.encode(encoding))
    receipt = upload_files(league.client, {"a.csv": text.encode(encoding), "b.zip": archive.getvalue()})
    assert (list_rejected_names(receipt), read_verdicts(receipt)) == (["a.csv", "b.zip!NAME.csv"], {})
    assert "under More options" in receipt.text_content()

    page = open_page(league.player_link)
    page.get_by_text("More options").click()
    page.select_option("[name=encoding]", encoding)
    data = archive.getvalue().replace(b"NAME", name[:2].encode(encoding))
    page.set_input_files("[name=files]", {"name": "b.zip", "mimeType": "", "buffer": data})
    page.locator(".seats").get_by_text(name).wait_for()
    assert next(league.directory.rglob(f"{name[:2]}.csv")).read_text("utf-8-sig") == text


def test_viewer_applies_the_hashes_that_the_report_notes(start_server, tmp_path):
    path = tmp_path / "event" / "a.xml"
    path.parent.mkdir()
    path.write_bytes(FURITEN_RON.read_bytes())
    replay.audit(path, path.with_name("audit.db"), wall_hashes="ab" * 32, jobs=1)
    client = start_server().open_client()
    row = get_audited_page(client, "/games").find_class("game")[0]
    assert "ab" * 32 in row.text_content()
    for suffix in ("", "/download"):
        assert "wall.noted_hash" in client.get(row.xpath("string(.//h2/a/@href)") + suffix).text
