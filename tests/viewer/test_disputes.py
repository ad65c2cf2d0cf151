"""What leads a referee to a dispute: missed wins, a round's findings, the marks of a win, and the wall."""

import pytest
from playwright.sync_api import expect

import replay
from tests.support.explanations import FURITEN_RON, HAKU_HAND, build_named_game
from tests.support.viewer_pages import (
    FAULTY_DIRECTORY,
    MISSED_WINS_LOG,
    at_each_size,
    get_caption,
    get_fragment,
    list_tiles,
)

ALL_TENPAI = "E holds 123m456789p2399s, S holds 456m123456p2388s, W holds 123789m123p2366s, N holds 456789m789p2377s"


def list_badge_seats(page, badge):
    badges = page.locator(f"#table .badge.{badge}")
    return badges.evaluate_all("all => all.map(badge => Number(badge.closest('.seat').dataset.seat))")


@at_each_size
def test_first_screen_leads_to_each_players_missed_wins(open_page):
    game = replay.explain(MISSED_WINS_LOG).game
    missed_wins = [game.list_missed_wins(seat) for seat in range(4)]
    assert sum((win.action, win.status) == ("ron", "refused") for wins in missed_wins for win in wins) == 11
    page = open_page(MISSED_WINS_LOG)
    for selector in ("#step-panel .missed-wins li", "#missed-win-markers a"):
        assert page.locator(selector).count() == sum(map(len, missed_wins))
    for seat, wins in enumerate(missed_wins):
        button = page.locator(f"#overview [data-seat='{seat}'] summary")
        expect(button).to_be_in_viewport()
        assert button.text_content() == f"{game.players[seat]}{len(wins)}"
    page.click("#overview [data-seat='1'] summary")
    page.locator("#overview [data-seat='1'] a").first.click()
    assert missed_wins[1][0].reason in page.inner_text("#step-panel")
    assert list_tiles(page, ".river .latest") == [missed_wins[1][0].tiles]
    assert page.locator("#overview details[open]").count() == 0


def test_marker_key_and_round_result_lead_to_missed_win(open_page):
    page = open_page(MISSED_WINS_LOG)
    page.keyboard.press("w")
    address = get_fragment(page)
    assert page.locator("#missed-win-markers a").first.get_attribute("href") == address
    page.click("#round-end")
    page.click("#step-panel .missed-wins a")
    assert get_fragment(page) == address


@at_each_size
def test_round_result_shows_finding_of_earlier_step(open_page):
    page = open_page(FAULTY_DIRECTORY / "furiten-ron.xml", "#E1/end")
    assert page.inner_text("#step-panel .finding code") == "furiten.discard"
    assert page.inner_text("#overview") == "No win was refused or passed."
    page.locator("#step-panel .finding a").first.click()
    assert get_caption(page).endswith("calls ron")


def test_turn_names_its_player(open_page):
    page = open_page(build_named_game(FURITEN_RON))
    assert page.text_content("#step-panel .location") == "East 1, West's turn 2"
    assert page.inner_text("#step-panel p.evidence a") == "South's turn 1: South (Ben) discards 1s"


def test_payment_due_is_sum_of_rows_above_it(open_page):
    rows = open_page(FAULTY_DIRECTORY / "wrong-payment.xml").locator("#step-panel .payments tr").all_inner_texts()
    cells = [row.replace("−", "-").replace("·", "0").split("\t") for row in rows[2:]]
    due_index = [row[0] for row in cells].index("payment due")
    *items, total = (list(map(int, row[1:])) for row in cells[: due_index + 1])
    assert len(items) == 3
    assert list(map(sum, zip(*items, strict=True))) == total


@at_each_size
def test_triple_ron_marks_three_players_and_tile(open_page):
    page = open_page(build_named_game(f"{ALL_TENPAI}, W discards 1s, ryuukyoku triple_ron"), "#E1/end")
    assert list_badge_seats(page, "triple_ron") == [0, 1, 3]
    assert list_tiles(page, ".seat2 .river .latest") == ["1s"]


def test_double_ron_keeps_first_badge(open_page):
    text = f"S holds {HAKU_HAND}, N holds 1239m456p789s666z, ..., W discards 9m, N ron, S ron"
    page = open_page(build_named_game(text), "#E1/end")
    for expected in ([1, 3], [1, 3], [3], []):
        assert list_badge_seats(page, "ron") == expected
        page.click("#previous-step")


@pytest.mark.parametrize(
    ("text", "badge", "selector", "tile"),
    [
        ("S holds 12m456p789s11999p, W pon 3m from E, W discards, W added-kan 3m, S ron", "robbed_kan", ".melds", "3m"),
        ("rules majsoul\nS holds 119m19p19s123456z, W closed-kan 7z, S ron", "robbed_kan", ".melds", "7z"),
        ("rules tenhou-3p\nS holds 123456789p111s4z, W north, S ron", "robbed_north", ".norths", "4z"),
    ],
)
def test_robbed_tile_is_marked(open_page, text, badge, selector, tile):
    page = open_page(build_named_game(text), "#E1/end")
    assert (list_badge_seats(page, badge), list_badge_seats(page, "ron")) == ([2], [1])
    assert list_tiles(page, f".seat2 {selector} .latest") == list_tiles(page, ".latest") == [tile]


def test_legend_has_every_ring(open_page):
    rings = open_page(build_named_game(FURITEN_RON)).locator("#legend .ring")
    strokes = rings.evaluate_all("all => all.map(ring => getComputedStyle(ring).stroke)")
    assert len(set(strokes) - {"none"}) == 4


@at_each_size
def test_wall_shows_tiles_seed_and_proof(open_page):
    game = replay.explain(MISSED_WINS_LOG).game
    wall = game.rounds[0].wall
    page = open_page(MISSED_WINS_LOG, "#E1/1")
    page.click("#wall-panel summary")
    expect(page.locator("#wall")).to_contain_text(wall.proof)
    tiles = page.locator("#wall .wall-tiles .tile").evaluate_all("all => all.map(tile => tile.dataset.tile)")
    assert (tiles[:122], sorted(tiles[122:])) == ([*wall.dealt, *wall.live], sorted(wall.dead))
    assert game.seed in page.text_content("#wall")
    page.locator("#wall a").nth(5).click()
    assert list_tiles(page, ".hand .latest") == [wall.live[5]]


def test_wall_opens_on_its_finding(open_page):
    page = open_page(FAULTY_DIRECTORY / "changed-wall.xml")
    assert page.locator("#wall .faulty").first.get_attribute("data-tile") == "4z"
    assert "does not agree" in page.inner_text("#wall")


def test_wall_of_log_without_seed_proves_nothing(open_page):
    page = open_page(build_named_game(FURITEN_RON))
    page.click("#wall-panel summary")
    expect(page.locator("#wall")).to_contain_text("neither a wall nor a seed")
    assert page.locator("#wall .tile").count() == 0
