"""Each job of the standings, the event's forms, the scoring page and the score sheet, in Chromium."""

import csv
import io

import openpyxl
import pytest

from tests.support.web_events import LEAGUE_TEXT, assert_fits_viewport, get_text, parse_page, serve_league
from tests.support.web_server import wait_until

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP_NAME = "=<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def league_server(tmp_path_factory):
    with serve_league(tmp_path_factory.mktemp("pages")) as server:
        yield server


@pytest.fixture
def league(league_server):
    league_server.write_event(LEAGUE_TEXT)
    for path in league_server.directory.glob("logs/R3-*"):
        path.unlink()
    wait_until(lambda: get_text(league_server.client.get("/standings"), "game-count").startswith("3 games"))
    return league_server


@pytest.fixture
def page(league, open_page, device):
    page = open_page(league.referee_link, **device)
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def click_link(page, name):
    page.get_by_role("main").get_by_role("link", name=name).first.click()


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def download_file(page, name):
    with page.expect_download() as download:
        click_link(page, name)
    return download.value.path().read_bytes()


def click_tiles(page, *tiles):
    for tile in tiles:
        page.locator(f"#key-{tile}").click()


def submit_hand(page, result, button="Add the hand", han=None, **cells):
    page.get_by_label(result, exact=True).check()
    if han:
        page.locator("[name=han]").select_option(han)
    for column, value in cells.items():
        if column in ("fu", "points"):
            page.locator(f"[name={column}]").fill(value)
        else:
            page.locator(f"#field-{column}").get_by_label(value).check()
    if button:
        click_button(page, button)
        expect(page.locator("#sheet-form")).not_to_have_attribute("aria-busy", "true")


def test_referee_reads_standings_and_rules_on_waiting_game(league, page):
    page.goto("/standings")
    expect(page.locator("#ranking tbody tr").first).to_contain_text("+99.0")
    assert_fits_viewport(page)
    click_link(page, "1 game waits for a ruling")
    expect(page.locator(".waiting-game")).to_contain_text("East only, but should be East-South")
    assert_fits_viewport(page)
    click_button(page, "Void")
    expect(page.get_by_text("No game waits for a ruling.")).to_be_visible()
    click_button(page, "Undo")
    page.get_by_label("Reason").fill("agreed")
    click_button(page, "Count as played")
    expect(page.locator("#game-count")).to_contain_text("4 games counted")
    assert league.read_event() == LEAGUE_TEXT + '\n[[count]]\ngame = "logs/R2-T2.xml"\nreason = "agreed"\n'

    totals = league.compute_totals()
    click_link(page, "Teams")
    click_link(page, "Dragons")
    expect(page.locator(".figure-total")).to_contain_text(f"{abs(totals['Sam'] + totals['Robin']) / 1000:.1f}")
    click_link(page, "Robin")
    expect(page.locator("#breakdown").get_by_role("link")).to_have_count(2)
    assert_fits_viewport(page)
    click_link(page, "Chart")
    expect(page.get_by_role("img", name="Running totals")).to_have_count(2)

    contents = []
    for name in ("Excel workbook", "CSV file", "Offline page"):
        page.get_by_label("Download").click()
        contents.append(download_file(page, name))
    assert any("あおい" in row for sheet in openpyxl.load_workbook(io.BytesIO(contents[0])) for row in sheet.values)
    assert {row["Player"] for row in csv.DictReader(io.StringIO(contents[1].decode("utf-8-sig")))} == set(totals)
    assert b"Club league" in contents[2] and str(league.directory).encode() not in contents[2]


def test_referee_edits_event_in_forms(league, page):
    page.goto("/event")
    page.get_by_label("Title").fill("Spring cup")
    click_button(page, "Save")
    expect(page.locator(".change-notice")).to_contain_text("Saved.")
    click_link(page, "Roster")
    click_link(page, "Noor")
    page.get_by_label("Team").fill(MARKUP_NAME)
    click_button(page, "Save")
    expect(page.locator("#entries")).to_contain_text(MARKUP_NAME)
    click_link(page, "Stages")
    click_link(page, "Add a stage")
    page.get_by_label("Name").fill("Final")
    page.get_by_label("Games").fill("R2-*")
    page.get_by_label("Carry-over").fill("0.5")
    click_button(page, "Save")
    expect(page.locator("#entries")).to_contain_text("2 games")

    click_link(page, "Rulings")
    click_link(page, "Penalty")
    page.get_by_label("Player").fill("Kenjj")
    page.get_by_label("Points").fill("10")
    click_button(page, "Save")
    expect(page.locator("#form-error")).to_contain_text("Kenjj")
    assert_fits_viewport(page)
    page.get_by_label("Player").fill("Kenji")
    click_button(page, "Save")
    click_link(page, "-10.0")
    click_button(page, "Remove")
    expect(page.locator(".change-notice")).to_contain_text("Removed.")
    assert "penalty" not in league.read_event()

    page.goto("/standings/teams")
    expect(page.locator(".brand")).to_contain_text("Spring cup")
    click_link(page, "Final")
    click_link(page, MARKUP_NAME)
    expect(page.locator(".subject-name")).to_have_text(MARKUP_NAME)
    expect(page.locator("main img")).to_have_count(0)
    assert_fits_viewport(page)


def test_uploaded_results_sheet_shows_cell_and_cause(league, page):
    totals = league.compute_totals()
    text = "Player,Total\n" + "".join(f"{name},{total / 1000}\n" for name, total in totals.items())

    def upload_sheet(content):
        page.locator("[type=file]").set_input_files({"name": "week 2.csv", "mimeType": "text/csv", "buffer": content})
        click_button(page, "Compare")

    page.goto("/standings/compare")
    upload_sheet(text.replace("Sam,99.0", "Sam,-99.0").encode())
    expect(page.locator(".differences tbody tr")).to_have_count(1)
    expect(page.locator(".differences td").first).to_have_text("B2")
    expect(page.locator(".differences td").last).to_contain_text("sign")
    assert_fits_viewport(page)
    upload_sheet(text.encode("gb18030"))
    expect(page.locator("#form-error")).to_contain_text("Choose its encoding below")
    expect(page.locator("#form-error")).not_to_contain_text("draft")
    page.get_by_label("Encoding").select_option("gb18030")
    upload_sheet(text.encode("gb18030"))
    expect(page.locator(".sheet-check .notice.success")).to_be_visible()
    assert list(league.directory.rglob("week*")) == []


def test_hand_is_scored_from_tapped_tiles(page):
    page.goto("/score")
    click_button(page, "Pon")
    click_tiles(page, "7z")
    click_button(page, "Chi")
    click_tiles(page, "4s", "2m", "3m", "4m", "3p", "4p", "9s", "1z", "undo", "9s")
    expect(page.locator("#details .wait")).to_have_count(2)
    click_tiles(page, "2p")
    expect(page.locator("#summary")).to_have_text("1,000 points 1 han 30 fu")
    click_button(page, "Switch between red and plain")
    click_button(page, "Dora indicators")
    click_tiles(page, "1m")
    expect(page.locator("#yaku td:first-child")).to_have_text(["chun", "dora", "red dora"])
    page.locator("#target-discards").click()
    click_tiles(page, "5p")
    expect(page.locator("#summary")).to_contain_text("furiten")
    page.get_by_label("Tsumo").check()
    page.get_by_label("Honba").fill("1")
    expect(page.locator("#payments .number")).to_have_text(["2,100", "1,100", "1,100", "4,300"])
    page.reload()
    expect(page.locator("#summary")).to_have_text("4,000 points 3 han 30 fu")
    assert_fits_viewport(page)
    page.locator("#group-hand").get_by_role("button", name="2m").click()
    expect(page.locator("#summary")).to_have_text("Tap 1 more tile.")

    click_link(page, "Han and fu")
    page.get_by_label("3", exact=True).check()
    page.get_by_label("40", exact=True).check()
    page.get_by_label("Dealer", exact=True).check()
    expect(page.locator("#points")).to_have_text("7,700 points")
    page.get_by_label("20", exact=True).check()
    expect(page.locator("#summary .error")).to_be_visible()
    assert_fits_viewport(page)


def test_score_sheet_is_checked_corrected_and_counted(league, page):
    before = league.compute_totals()
    page.goto("/sheet")
    assert b"winner" in download_file(page, "Template")
    page.get_by_label("Game name").fill("R3/T1")
    for wind, name in {"East": "Robin", "South": "あおい", "West": MARKUP_NAME, "North": "Kenji"}.items():
        page.get_by_label(f"{wind} player").fill(name)
    expect(page.locator("#new-names")).to_contain_text(MARKUP_NAME)
    submit_hand(page, "Ron", winner="あおい", han="3", fu="30", points="2000", riichi="あおい")
    expect(page.locator("#preview .error")).to_be_visible()  # There is no discarder yet.
    submit_hand(page, "Ron", None, discarder="Kenji")
    expect(page.locator("#preview .error")).to_contain_text("3900")
    submit_hand(page, "Ron")
    submit_hand(page, "Draw", tenpai="あおい")
    expect(page.locator("#editor-title")).to_have_text("East 2, 1 honba")
    submit_hand(page, "Tsumo", None, winner="Robin", han="mangan")

    page.reload()
    expect(page.locator("#preview b")).to_have_text(["32,300", "27,800", "21,900", "18,000"])
    click_button(page, "Add the hand")
    expect(page.locator(".hand")).to_have_count(3)
    expect(page.locator(".hand .error")).to_have_count(1)
    assert_fits_viewport(page)
    page.locator(".hand button").first.click()
    expect(page.locator("#editor-title")).to_have_text("Correct this hand")
    submit_hand(page, "Ron", "Update the hand", points="3900")
    expect(page.locator(".hand .error")).to_have_count(0)
    click_button(page, "Save the game")
    expect(page.locator("#save-status")).to_contain_text("The game is not over.")
    page.get_by_label("The game ended on time").check()
    expect(page.locator("#final .seat-grid b")).to_have_text(["32,300", "27,800", "21,900", "18,000"])
    click_button(page, "Save the game")
    expect(page.locator(".badge.clean").first).to_be_visible()

    path = league.directory / "logs" / "R3-T1.csv"
    assert f"players,Robin,あおい,'{MARKUP_NAME},Kenji" in path.read_text("utf-8-sig")
    assert league.compute_totals()["Robin"] - before["Robin"] == 52300
    page.goto("/standings")
    expect(page.locator("#ranking")).to_contain_text(MARKUP_NAME)
    page.goto("/sheet")
    expect(page.get_by_label("East player")).to_be_empty()

    page.get_by_label("East player").fill("Unfinished")
    original = path.read_bytes()
    page.goto("/games?q=R3-T1")
    assert page.locator(".game-actions").bounding_box()["height"] < 60
    click_link(page, "Correct the sheet")
    correction_url = page.url
    expect(page.get_by_label("West player")).to_have_value(MARKUP_NAME)
    page.locator(".hand button").first.click()
    expect(page.locator("#editor-title")).to_have_text("Correct this hand")
    submit_hand(page, "Ron", "Update the hand", discarder="Robin")
    expect(page.locator("#final .seat-grid b")).to_have_text(["28,400", "27,800", "21,900", "21,900"])
    click_button(page, "Save the game")
    expect(page.locator(".game")).to_contain_text("28,400")
    assert list(path.parent.glob("R3-*")) == [path]
    assert original in [removed.read_bytes() for removed in league.directory.glob(".removed/logs/*")]
    assert league.client.get(correction_url).status_code == 409
    page.goto("/sheet")
    expect(page.get_by_label("East player")).to_have_value("Unfinished")


def test_score_sheet_has_double_ron_chombo_and_removal(league):
    league.write_event("")
    fields = {"rules": "majsoul", "player": ["#2", "winner", "'a", "1,000"], "row": []}

    def post_sheet(action, **cells):
        document = parse_page(league.client.post("/sheet", data={**fields, "action": action, **cells}))
        fields["row"] = document.xpath("//input[@name='row']/@value")
        assert document.find_class("error") == [document.get_element_by_id("connection-error")]
        return [score.text for score in document.xpath("//*[@id='hands']//*[@class='seat-grid']//b")][-4:]

    cells = {"action": "commit", "result": "ron", "winner": "#2", "discarder": "#1", "han": "1"}
    assert (
        get_text(league.client.post("/sheet", data=fields | cells), "preview") == "Give the han and fu, or the points."
    )
    post_sheet(**cells, fu="30")
    scores = post_sheet("commit", result="other", other_result="also", winner="#3", points="8000")
    assert scores == ["16,000", "26,000", "33,000", "25,000"]
    post_sheet("commit", result="other", other_result="chombo", winner="#4")
    assert post_sheet("remove", typed_index="2", is_correction="1") == scores
    response = league.client.post("/sheet", data={**fields, "action": "save", "title": "R3-T9", "is_time_called": "on"})
    assert response.history
    assert league.compute_totals().keys() >= set(fields["player"])


def test_long_tables_have_pages_and_search(league):
    results = (f'[[result]]\nplayer = "Guest {index}"\npoints = 1\nnew_player = true\n' for index in range(60))
    league.write_event("\n".join([LEAGUE_TEXT, *results]))

    def count_rows(**query):
        return len(parse_page(league.client.get("/standings", params=query)).xpath("//tbody/tr"))

    assert [count_rows(page=page) for page in ("1", "2", "99", "x")] == [50, 18, 18, 50]
    assert count_rows(search="ＧＵＥＳＴ 5") == 11
    assert league.client.get("/standings/player", params={"name": "Nobody"}).status_code == 404


def test_large_event_page_shows_change_without_manual_reload(league, open_page):
    game = '[[game]]\nname = "G{0}"\nscores = {{Robin = {1}, Sam = {2}, Noor = 25000, Kenji = 25000}}\n'
    games = [game.format(index, 100 * index, 50000 - 100 * index) for index in range(501)]
    league.write_event("\n".join([LEAGUE_TEXT, *games]))
    assert "504 games" in get_text(league.client.get("/standings"), "game-count")
    league.write_event("\n".join([LEAGUE_TEXT, *games[1:]]))
    page = open_page(league.referee_link.replace("/?", "/standings?"))
    expect(page.locator("#game-count")).to_contain_text("503 games")
    expect(page.locator("#updating")).to_have_count(0)
