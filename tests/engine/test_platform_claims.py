"""Each claim that a platform makes between moves: one that is right, and the same one wrong."""

from dataclasses import replace

import pytest

import replay
from replay.engine.game_replayer import GameReplayer
from replay.engine.legal_moves import list_legal_moves
from replay.engine.offered_moves import HandMaskCache
from replay.model.actions import Action
from replay.model.errors import UnreadableLogError
from replay.model.events import Button, Call, Deal, Discard, Draw, Payment, Win
from replay.model.finding_codes import PLATFORM_CLAIM_CODES, Family
from replay.model.game import Evidence, Game, Header
from replay.model.melds import Meld, MeldType
from replay.model.messages import Message
from replay.model.platform_claims import (
    BannedDiscards,
    Choices,
    Furiten,
    Offers,
    PaymentDetails,
    Restated,
    TilesLeft,
    Waits,
    WaitsAfter,
    WaitValue,
    WinDetails,
)
from replay.model.tiles import get_kind, parse_tile, parse_tiles
from replay.model.yaku import Yaku
from tests.support.platform_records import list_error_codes
from tests.support.platform_simulator import play_platform_game

E, S, W, N = range(4)
SUBJECT = Message("common:verbatim", text="a value")
HANDS = ("169m129p189s1234z", "234m456p789s1155z", "78m2244668p2244s", "3377m3377p336s66z")


def parse_tile_tuple(text):
    return tuple(parse_tiles(text))


def make_turn(seat, drawn, discarded=None):
    return [Draw(seat, parse_tile(drawn)), Discard(seat, parse_tile(discarded or drawn))]


def make_offers(east="", south="", west="", north=""):
    return Offers(tuple(tuple(map(Action, actions.split())) for actions in (east, south, west, north)))


def make_flags(*seats):
    return Furiten(tuple(seat in seats for seat in range(4)))


def make_preview(tile="5z", **fields):
    return Waits(S, parse_tile_tuple("15z"), (WaitValue(parse_tile(tile), **fields),))


def audit_events(*events, hands=HANDS, unknown=None):
    deal = Deal(0, 1, E, tuple(map(parse_tile_tuple, hands)), parse_tile("7z"))
    header = Header("test", ("",) * 4, Evidence("majsoul", unknown=unknown or {}), excerpt=True)
    return replay.judge(Game(header, [deal, *events]))


EAST_DREW = [Draw(E, parse_tile("5z"))]
HAKU_DISCARDED = make_turn(E, "5z")  # South waits on 1z and 5z
SOUTH_DREW = [*make_turn(E, "5s"), Draw(S, parse_tile("9m"))]
SOUTH_WINS = [*make_turn(E, "5s"), Draw(S, parse_tile("5z"))]
ONE_MAN_DISCARDED = make_turn(E, "5s", "1m")
SOUTH_CHI = [*ONE_MAN_DISCARDED, Call(S, Meld(MeldType.CHI, parse_tile_tuple("123m"), parse_tile("1m"), E))]
SOUTH_RON = [*HAKU_DISCARDED, Win(S, E)]

# The code, the moves, a claim that is right after them, and one that is wrong.
CASES = [
    ("furiten.flag_missing", HAKU_DISCARDED, make_flags(S), make_flags()),
    ("furiten.flag_wrong", make_turn(E, "5s"), make_flags(), make_flags(S)),
    ("furiten.flag_wrong", HAKU_DISCARDED, make_flags(S), make_flags(S, W)),
    ("furiten.flag_wrong", SOUTH_DREW, make_flags(), make_flags(S)),
    (
        "furiten.flag_wrong",
        SOUTH_DREW,
        WaitsAfter(S, parse_tile("9m"), parse_tile_tuple("15z"), False),
        WaitsAfter(S, parse_tile("9m"), parse_tile_tuple("15z"), True),
    ),
    ("furiten.waits", HAKU_DISCARDED, Waits(S, parse_tile_tuple("51z")), Waits(S, parse_tile_tuple("5z"))),
    ("furiten.waits", HAKU_DISCARDED, Waits(E, ()), Waits(E, parse_tile_tuple("5z"))),
    (
        "furiten.waits",
        SOUTH_DREW,
        WaitsAfter(S, parse_tile("9m"), parse_tile_tuple("15z")),
        WaitsAfter(S, parse_tile("2m"), parse_tile_tuple("15z")),
    ),
    ("wall.tiles_left", EAST_DREW, TilesLeft(69), TilesLeft(70)),
    ("turn.misplaced_claim", EAST_DREW, Waits(S, parse_tile_tuple("15z")), Waits(E, ())),
    ("turn.misplaced_claim", SOUTH_DREW, WaitsAfter(S, parse_tile("2m"), ()), WaitsAfter(E, parse_tile("1m"), ())),
    ("tile.not_held", SOUTH_DREW, WaitsAfter(S, parse_tile("2m"), ()), WaitsAfter(S, parse_tile("1m"), ())),
    ("win.withheld", HAKU_DISCARDED, make_offers(south="pon ron"), make_offers(south="pon")),
    ("win.withheld", SOUTH_WINS, make_offers(south="riichi tsumo"), make_offers(south="riichi")),
    ("win.wrongly_offered", HAKU_DISCARDED, make_offers(south="pon ron"), make_offers(south="pon ron", west="ron")),
    ("call.withheld", HAKU_DISCARDED, make_offers(south="pon ron"), make_offers(south="ron")),
    ("call.withheld", ONE_MAN_DISCARDED, make_offers(south="chi"), make_offers()),
    ("call.wrongly_offered", make_turn(E, "5s", "6m"), make_offers(), make_offers(west="chi")),
    ("riichi.withheld", SOUTH_DREW, make_offers(south="riichi"), make_offers()),
    ("riichi.wrongly_offered", EAST_DREW, make_offers("nine_terminals"), make_offers("nine_terminals riichi")),
    ("draw.withheld", EAST_DREW, make_offers("nine_terminals"), make_offers()),
    ("draw.wrongly_offered", SOUTH_DREW, make_offers(south="riichi"), make_offers(south="riichi nine_terminals")),
    (
        "call.choices",
        ONE_MAN_DISCARDED,
        Choices(S, Action.CHI, (parse_tile_tuple("32m"),)),
        Choices(S, Action.CHI, (parse_tile_tuple("23m"), parse_tile_tuple("34m"))),
    ),
    (
        "riichi.choices",
        SOUTH_DREW,
        Choices(S, Action.RIICHI, (parse_tile_tuple("9m"),)),
        Choices(S, Action.RIICHI, (parse_tile_tuple("2m"),)),
    ),
    (
        "call.banned_discards",
        SOUTH_CHI,
        BannedDiscards(S, parse_tile_tuple("14m")),
        BannedDiscards(S, parse_tile_tuple("1m")),
    ),
    ("win.details", SOUTH_RON, WinDetails(S, dealer=False, riichi=False), WinDetails(S, riichi=True)),
    ("score.shares", SOUTH_RON, WinDetails(S, base=2000, from_discarder=8000), WinDetails(S, from_discarder=7700)),
    *[
        ("score.preview", make_turn(E, "5s"), make_preview(**valid), make_preview(**invalid))
        for valid, invalid in [
            ({"has_yaku": True}, {"has_yaku": False}),
            ({"yakuman": 0}, {"yakuman": 1}),
            ({"han": 1}, {"han": 2}),
            ({"han": 2, "tsumo": True}, {"han": 1, "tsumo": True}),
            ({"fu": 40}, {"fu": 30}),
            ({"dora": 3}, {"dora": 2}),
            ({"yaku": ((Yaku.HAKU, 1),)}, {"yaku": ((Yaku.CHUN, 1),)}),
            ({}, {"tile": "9m"}),
        ]
    ],
    (
        "score.preview",
        HAKU_DISCARDED,
        Waits(S, parse_tile_tuple("15z"), unseen=(2, 1)),
        Waits(S, parse_tile_tuple("15z"), unseen=(2, 2)),
    ),
    ("settlement.details", SOUTH_RON, WinDetails(S, liable=()), WinDetails(S, liable=(E,))),
    ("settlement.details", SOUTH_RON, PaymentDetails(liable=()), PaymentDetails(liable=(N,))),
    ("settlement.details", SOUTH_RON, PaymentDetails((0, 0, 0, 0)), PaymentDetails((0, 1000, 0, 0))),
    ("turn.button", [*HAKU_DISCARDED, Button(S, "ron")], Win(S, E), Draw(S, parse_tile("9m"))),
    *[
        (f"{family}.contradiction", [], Restated(family, SUBJECT, "a", "a"), Restated(family, SUBJECT, "a", "b"))
        for family in Family
    ],
]


@pytest.mark.parametrize(("code", "moves", "valid_claim", "invalid_claim"), CASES, ids=[case[0] for case in CASES])
def test_wrong_claim_gives_one_finding(code, moves, valid_claim, invalid_claim):
    assert list_error_codes(audit_events(*moves, valid_claim)) == []
    assert list_error_codes(audit_events(*moves, invalid_claim)) == [code]


def test_wrong_preview_does_not_suppress_wrong_payment():
    events = [*HAKU_DISCARDED, make_preview(han=2), Win(S, E), Payment((-1000, 1000, 0, 0))]
    assert list_error_codes(audit_events(*events)) == ["score.preview", "settlement.payment"]


def test_preview_may_fit_any_value_of_unknown_option():
    events = [*HAKU_DISCARDED, make_preview(dora=0)]
    assert list_error_codes(audit_events(*events)) == ["score.preview"]
    assert list_error_codes(audit_events(*events, unknown={"dora": (True, False)})) == []


def test_every_claim_code_has_case():
    assert {case[0] for case in CASES} >= PLATFORM_CLAIM_CODES


def test_withheld_ron_has_message_and_evidence():
    (finding,) = [
        finding
        for finding in audit_events(*HAKU_DISCARDED, make_offers(south="pon")).findings
        if finding.family == "win"
    ]
    assert finding.message.startswith("East 1, East's turn 1: South was not offered ron on 5z, though it was legal")
    assert (finding.seat, finding.evidence) == (S, (2,))


def test_furiten_withholds_ron_and_flag_has_evidence():
    hands = (HANDS[0], HANDS[2], HANDS[3], HANDS[1])
    moves = [*HAKU_DISCARDED, *make_turn(S, "1z")]
    assert list_error_codes(audit_events(*moves, make_flags(N), make_offers(north="pon"), hands=hands)) == []
    result = audit_events(*moves, make_flags(), make_offers(north="pon ron"), hands=hands)
    missing, wrong = result.findings[:2]
    assert (missing.code, missing.evidence) == ("furiten.flag_missing", (2,))
    assert wrong.code == "win.wrongly_offered"
    assert "furiten.temporary" in wrong.message


def test_ron_without_yaku_is_not_offered():
    hands = (HANDS[0], "234m456p789s3344z", *HANDS[2:])
    assert list_error_codes(audit_events(*make_turn(E, "5s", "3z"), make_offers(south="pon"), hands=hands)) == []
    assert list_error_codes(audit_events(*make_turn(E, "5s", "3z"), make_offers(south="pon ron"), hands=hands)) == [
        "win.wrongly_offered"
    ]


def test_added_kan_is_offered_to_robber():
    hands = (HANDS[0], "234m456p78s11155z", "78m224466p22499s", HANDS[3])
    pon = Call(W, Meld(MeldType.PON, parse_tile_tuple("999s"), parse_tile("9s"), E))
    moves = [
        *make_turn(E, "5s", "9s"),
        pon,
        Discard(W, parse_tile("7m")),
        *make_turn(N, "2z"),
        *make_turn(E, "3z"),
        *make_turn(S, "4z"),
    ]
    kan = [
        Draw(W, parse_tile("9s")),
        make_offers(west="added_kan"),
        Call(W, Meld(MeldType.ADDED_KAN, parse_tile_tuple("9s"))),
    ]
    assert list_error_codes(audit_events(*moves, *kan, make_offers(south="ron"), hands=hands)) == []
    assert list_error_codes(audit_events(*moves, *kan, make_offers(), hands=hands)) == ["win.withheld"]


def test_closed_kan_is_offered_only_to_thirteen_orphans():
    kan = [Draw(E, parse_tile("1m")), Call(E, Meld(MeldType.CLOSED_KAN, parse_tile_tuple("1m")))]
    east = "111m258p258s1234z"
    assert (
        list_error_codes(audit_events(*kan, make_offers(south="ron"), hands=(east, "99m19p19s1234567z", *HANDS[2:])))
        == []
    )
    assert (
        list_error_codes(audit_events(*kan, make_offers(), make_flags(), hands=(east, "23m456p789s11155z", *HANDS[2:])))
        == []
    )


def test_repeated_wrong_flag_is_reported_once():
    assert list_error_codes(audit_events(*make_turn(E, "5s"), make_flags(N), *make_turn(S, "9m"), make_flags(N))) == [
        "furiten.flag_wrong"
    ]


def test_claims_after_illegal_move_are_suppressed():
    assert list_error_codes(
        audit_events(*SOUTH_CHI, Discard(S, parse_tile("4m")), Waits(S, parse_tile_tuple("9p")))
    ) == ["call.kuikae"]


def test_offer_fitting_unknown_option_is_accepted():
    assert list_error_codes(audit_events(*EAST_DREW, make_offers(), unknown={"nine_terminals": (True, False)})) == []


@pytest.mark.parametrize(
    "claim",
    [
        Furiten((False,) * 3),
        Offers(((),) * 5),
        make_offers("discard"),
        Waits(4, ()),
        Waits(S, (-1,)),
        Choices(S, Action.DISCARD, ()),
        WinDetails(9),
    ],
)
def test_malformed_claim_is_unreadable(claim):
    with pytest.raises(UnreadableLogError):
        audit_events(*HAKU_DISCARDED, claim)


@pytest.mark.parametrize("styles", [["steady", "pairs", "orphans", "kans"], ["flush", "triplets", "caller", "quiet"]])
@pytest.mark.parametrize("preset", ["majsoul", "majsoul-3p"])
def test_expected_offers_match_legal_moves(preset, styles):
    def summarize_moves(moves):
        return {(move.action, get_kind(move.tile), move.meld) for move in moves if move.action != "discard"}

    game, rules = play_platform_game(5, replace(replay.load_rules(preset), length="east"), styles)
    replayer = GameReplayer(game.header, rules)
    offer_count = 0
    for event in game.events:
        replayer.apply_event(event)
        if isinstance(event, Deal):
            mask_cache = HandMaskCache(replayer.table)
        elif isinstance(event, Draw | Discard | Call):
            for seat in replayer.table.seats:
                expected_offers = summarize_moves(mask_cache.list_expected_offers(seat))
                assert expected_offers == summarize_moves(list_legal_moves(replayer.table, seat))
                offer_count += len(expected_offers)
    assert offer_count > 20
