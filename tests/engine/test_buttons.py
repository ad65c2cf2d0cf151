"""Button presses, compared with the move that followed."""

import pytest

import replay
from replay.model.events import Button, Call, Deal, Discard, Draw, Riichi, Win
from replay.model.game import Evidence, Game, Header
from replay.model.melds import Meld, MeldType
from replay.model.tiles import parse_tile, parse_tiles
from tests.support.event_streams import list_error_codes

E, S, W, N = range(4)
# On East's 3m, South can chi, West can pon or ron, and North can ron.
HANDS = ("369m129p189s1234z", "245m456p789s1155z", "33m22p345678s666z", "45m234678p234s66s")
DISCARDED = [Draw(E, parse_tile("5s")), Discard(E, parse_tile("3m"))]
SOUTH_DRAW = Draw(S, parse_tile("9p"))
CHI = Call(S, Meld(MeldType.CHI, tuple(parse_tiles("345m")), parse_tile("3m"), E))
PON = Call(W, Meld(MeldType.PON, tuple(parse_tiles("333m")), parse_tile("3m"), E))


def make_button(seat, pressed, tiles=None, late=None):
    return Button(seat, pressed, tiles and tuple(parse_tiles(tiles)), late)


def make_discard(tile):
    return Discard(S, parse_tile(tile))


def audit_events(events, **options):
    deal = Deal(0, 1, E, tuple(tuple(parse_tiles(hand)) for hand in HANDS), parse_tile("7z"))
    header = Header("test", ("",) * 4, Evidence("majsoul", options), excerpt=True)
    return replay.judge(Game(header, [deal, *DISCARDED, *events]))


VALID_CASES = {
    "chi": [make_button(S, "chi", "54m"), CHI],
    "move without a press": [CHI],
    "chi loses to pon": [make_button(S, "chi"), make_button(W, "pon"), PON],
    "pon loses to ron": [make_button(W, "pon"), Win(N, E)],
    "ron out of time": [make_button(N, "ron", late=True), SOUTH_DRAW],
    "ron after the next draw": [SOUTH_DRAW, make_button(N, "ron"), make_discard("9p")],
    "ron after the win": [Win(W, E), make_button(N, "ron")],
    "illegal ron": [make_button(S, "ron"), SOUTH_DRAW],
    "pass before ron": [make_button(N, "pass"), make_button(N, "ron"), SOUTH_DRAW],
    "log stops": [make_button(N, "ron")],
    "closed menu": [SOUTH_DRAW, make_button(S, "pass"), make_discard("2m")],
    "stale chi": [SOUTH_DRAW, make_button(S, "chi"), make_button(S, "discard", "2m"), make_discard("2m")],
    "illegal riichi and timeout": [make_button(S, "chi"), CHI, make_button(S, "riichi", "2m"), make_discard("5z")],
}
INVALID_CASES = {
    "ron ignored": [make_button(N, "ron"), SOUTH_DRAW],
    "ron loses to pon": [make_button(N, "ron"), PON],
    "pon loses to chi": [make_button(W, "pon"), CHI],
    "second ron ignored": [make_button(N, "ron"), Win(W, E)],
    "pon for ron": [make_button(W, "ron"), PON],
    "win after pass": [make_button(N, "pass"), Win(N, E)],
    "other chi": [make_button(S, "chi", "24m"), CHI],
    "other discard": [SOUTH_DRAW, make_button(S, "discard", "2m"), make_discard("9p")],
    "discard not held": [SOUTH_DRAW, make_button(S, "discard", "7z"), make_discard("9p")],
}


@pytest.mark.parametrize("events", VALID_CASES.values(), ids=VALID_CASES)
def test_press_that_fits_gives_no_finding(events):
    assert list_error_codes(audit_events(events)) == []


@pytest.mark.parametrize("events", INVALID_CASES.values(), ids=INVALID_CASES)
def test_press_that_was_not_played_gives_one_finding(events):
    assert list_error_codes(audit_events(events)) == ["turn.button"]


def test_ron_loses_head_bump_only_to_nearer_seat():
    assert list_error_codes(audit_events([make_button(N, "ron"), Win(W, E)], double_ron=False)) == []
    assert list_error_codes(audit_events([make_button(W, "ron"), Win(N, E)], double_ron=False)) == ["turn.button"]


@pytest.mark.parametrize(("pressed", "expected_codes"), [("riichi", []), ("discard", ["turn.button"])])
def test_riichi_needs_riichi_press(pressed, expected_codes):
    turns = [SOUTH_DRAW, make_discard("9p"), Draw(W, parse_tile("9m"))]
    events = [*turns, make_button(W, pressed, "9m"), Riichi(W), Discard(W, parse_tile("9m"))]
    assert list_error_codes(audit_events(events)) == expected_codes


def test_finding_names_press_as_evidence():
    (finding,) = audit_events(INVALID_CASES["ron ignored"]).list_errors()
    assert finding.message.startswith("East 1, East's turn 1: North pressed ron, which was legal")
    assert (finding.seat, finding.evidence) == (N, (3,))
