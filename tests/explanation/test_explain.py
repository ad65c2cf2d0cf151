"""`replay.explain`, on scenarios whose answers were derived from the rules."""

import json
from itertools import pairwise

import pytest

import replay
from replay import PlaceError
from replay.model.actions import Action
from replay.model.events import Riichi
from replay.model.platform_claims import TilesLeft
from replay.model.step_types import StepType
from replay.scenarios import library
from replay.text import render_message, use_translations
from replay.text.events import describe_step
from replay.text.moves import CATALOG as MOVE_CATALOG
from tests.support.explanations import HAKU_HAND, PINFU_HAND, ConstantTranslations, build_named_game

MISSED_RON = f"S holds {PINFU_HAND}, S discards 1s, ..., W discards 4s, N discards"
EXHAUSTIVE_DRAW = "skip to 0, ryuukyoku exhaustive tenpai=none, pay nothing"


def list_moves(explanation, action):
    return [move for step in explanation.steps for move in step.moment.options if move.action == action]


def test_clean_game_explains_forbidden_ron():
    (step,) = replay.explain(build_named_game(MISSED_RON), "E1", player="Ben").steps[-1:]
    explanation = replay.explain(build_named_game(MISSED_RON), "E1", step.moment.turn, "South")
    assert [finding.code for finding in explanation.game.findings] == ["input.partial"]
    assert (explanation.moment.seat, explanation.moment.tiles) == (2, "4s")
    (ron,) = [move for move in explanation.moment.options if (move.seat, move.action) == (1, "ron")]
    south = explanation.moment.table.seats[1]
    assert (ron.allowed, ron.code, ron.evidence) == (False, "furiten.discard", (south.river[0].event,))
    assert south.furiten[:4] == ("furiten.discard", "1s", 1, 1)
    assert [(wait.tile, wait.ron.points, wait.tsumo.points) for wait in south.waits] == [
        ("1s", 1000, 1500),
        ("4s", 1000, 1500),
    ]


def test_temporary_furiten_names_passed_tile_and_ends_at_next_discard():
    game = build_named_game(f"S holds {PINFU_HAND}, W discards 1s, N discards 4s, S discards, W discards 4s")
    rons = list_moves(replay.explain(game, "E1", seat="S"), "ron")
    assert [(ron.allowed, ron.code) for ron in rons] == [(True, None), (False, "furiten.temporary"), (True, None)]
    assert "the 1s that West (Cho) discarded on their turn 1" in rons[1].detail


@pytest.mark.parametrize(
    ("script", "action", "code"),
    [
        ("S holds 123m456789p1399s, ..., W discards 2s", "ron", "win.no_yaku"),
        (f"S holds {PINFU_HAND}, N discards 1m", "chi", "call.chi_not_from_left"),
        (f"S holds {PINFU_HAND}, skip to 3, S draws", "riichi", "riichi.too_few_tiles"),
        ("S holds 1112m456789p999s, ..., S riichi, S draws 1m", "closed kan", "riichi.kan_changes_waits"),
        ("S holds 2345m, S chi 234m from E", "discard", "call.kuikae"),
    ],
)
def test_forbidden_move_has_code_and_rule(script, action, code):
    game = build_named_game(f"rules tenhou\n{script}")
    explanation = replay.explain(game, event=len(game.events) - 1, seat="S")
    forbidden = [move for move in list_moves(explanation, action) if not move.allowed]
    assert [move.code for move in forbidden] == [code]
    assert forbidden[0].rule


def test_calls_are_listed_when_hand_lacks_tiles():
    explanation = replay.explain(build_named_game(f"S holds {PINFU_HAND}, E discards 7z"), event=2, seat="S")
    assert [(move.action, move.allowed) for move in explanation.steps[0].moment.options] == [
        ("ron", False),
        ("chi", False),
        ("pon", False),
        ("open kan", False),
    ]


def test_rules_argument_changes_available_moves(tmp_path):
    game = build_named_game("S holds 234m456p34678s22p, S chi 234m from E, S discards 2p, W discards")
    rules = tmp_path / "house.toml"
    rules.write_text('extends = "standard"\nkuikae = "allowed"\n')
    event = replay.explain(game, "E1", 1, "S").steps[2].moment.event
    moves_by_ruleset = [
        list_moves(replay.explain(game, event=event, rules=ruleset), "discard") for ruleset in ("tenhou", rules)
    ]
    assert [[move.allowed for move in moves] for moves in moves_by_ruleset] == [[False, True], [True]]


def test_head_bumped_ron_names_winner():
    script = f"rules double_ron=false\nS holds {PINFU_HAND}, N holds 789m123789p2377s, ..., N ron 1s from W"
    assert not list_moves(replay.explain(build_named_game(script.replace("N ron", "S ron")), "E1"), "ron")[0].detail
    (ron,) = list_moves(replay.explain(build_named_game(script), "E1"), "ron")
    assert (ron.seat, ron.allowed, ron.taken) == (1, True, False)
    assert "North (Dee) won on this tile" in ron.detail


def test_payment_is_itemized():
    script = (
        f"round E2 honba=2 sticks=1 scores=24000/25000/25000/25000\nS holds {HAKU_HAND}, ..., S riichi, ..., S tsumo 9m"
    )
    summary = replay.explain(build_named_game(script), "E2-2").round
    (win,) = summary.wins
    assert (win.han, win.fu, win.points) == (3, 40, 5200)
    assert [line.text for line in win.yaku] == ["riichi", "menzen tsumo", "haku"]
    assert [line.worth for line in win.fu_lines] == ["20 fu", "2 fu", "8 fu", "2 fu", "40 fu"]
    assert summary.transfers == (
        ("riichi deposits", (0, 0, -1000, 0)),
        ("the hand", (-1300, -2600, 5200, -1300)),
        ("2 honba", (-200, -200, 600, -200)),
        ("2 riichi sticks", (0, 0, 2000, 0)),
    )


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (f"E holds {HAKU_HAND}, E ron 9m from W", "East (Aki) won, so the dealer stays. Next is East 1, 1 honba."),
        (EXHAUSTIVE_DRAW, "East (Aki) was noten, so the deal passes on. Next is East 2, 1 honba."),
        (f"rules tenhou\nround S4\n{EXHAUSTIVE_DRAW}", "Nobody has 30000 points, so the game goes on. Next is West 1"),
        (f"round S4 scores=40000/25000/20000/15000\n{EXHAUSTIVE_DRAW}", "The game ends: the last round was played."),
        (
            f"rules tenhou\nround S4 scores=40000/25000/20000/15000\nE holds {HAKU_HAND}, E ron 9m from W",
            "To stop, the last dealer needs a win or tenpai, first place and",
        ),
    ],
)
def test_sequel_explains_dealer_change_or_game_end(script, expected):
    assert expected in replay.explain(build_named_game(script)).game.rounds[0].sequel


def test_wrong_payment_gives_corrected_standings():
    summary = replay.explain(
        build_named_game(
            f"round S3 scores=40000/20500/20000/19500\nS holds {HAKU_HAND}, ..., S ron 9m from W, pay S+300 W-300\n"
            f"round S4 scores=39700/20500/20000/19800\n{EXHAUSTIVE_DRAW}, end scores=39700/20500/20000/19800"
        )
    ).game
    assert [placing[:2] for placing in summary.standings] == [(1, 39700), (2, 20500), (3, 20000), (4, 19800)]
    assert [placing[:2] for placing in summary.correction.standings] == [(1, 38700), (3, 20500), (4, 20000), (2, 20800)]


def test_error_absent_from_final_scores_keeps_standings():
    summary = replay.explain(
        build_named_game(
            f"round S4 scores=40000/25000/20000/15000\nS holds {HAKU_HAND}, ..., S ron 9m from W, pay S+300 W-300\n"
            "end scores=41300/23700/20000/15000"
        )
    ).game
    assert summary.correction.standings == summary.standings
    assert summary.correction.notes == ("The final scores and places are not affected.",)


def test_wrong_honba_is_corrected_in_following_payment():
    script = f"{EXHAUSTIVE_DRAW}\nround E2 honba=0\nS holds {HAKU_HAND}, ..., S ron 9m from W, pay S+1300 W-1300"
    assert replay.explain(build_named_game(script)).game.correction.scores[-1] == (25000, 25000, 26600, 23400)


def test_aborted_round_is_shown_until_error_and_taken_as_logged():
    game = build_named_game(
        f"..., W! draws\nround E2 scores=25000/27000/23000/25000\nS holds {HAKU_HAND}, S ron 9m from W, pay S+100 W-100"
    )
    finding = replay.explain(game).game.findings[0]
    explanation = replay.explain(game, finding.round, finding.turn)
    assert (explanation.moment.kind, explanation.moment.findings, explanation.round.outcome) == (
        "impossible",
        (finding,),
        "given_up",
    )
    assert explanation.game.correction.scores == ((25000, 27000, 23000, 25000), (25000, 27000, 24300, 23700))
    assert "taken as logged" in explanation.game.correction.notes[0]


def test_aborted_last_round_has_no_correction():
    summary = replay.explain(build_named_game("round S4\n..., W! draws, end scores=33000/17000/25000/25000")).game
    assert (summary.rounds[0].scores_after, summary.correction) == ((33000, 17000, 25000, 25000), None)


def test_chombo_is_noted_and_redealt_round_has_own_name():
    script = (
        f"S holds {PINFU_HAND}, S discards 1s, S ron 4s from W, S chombo, "
        "pay S-8000 E+4000 W+2000 N+2000\nround E1\n..."
    )
    explanation = replay.explain(build_named_game(script), "E1r2")
    void_round, redealt_round = explanation.game.rounds
    assert explanation.round == redealt_round
    assert (void_round.outcome, [(note.seat, note.text) for note in void_round.notes]) == (
        "chombo",
        [(1, "is given a chombo")],
    )
    assert (redealt_round.scores, explanation.game.correction) == ((29000, 17000, 27000, 27000), None)


@pytest.mark.parametrize(
    "selector", ["S4-2", "s4-2", "South 4, 2 honba", "S4.2", "Ｓ４－２", "南4局2本場", "南四局二本場", "S4"]
)
def test_round_selector_accepts_common_spellings(selector):
    assert replay.explain(build_named_game("round S4 honba=2\n..."), selector).round.name == "S4-2"


@pytest.mark.parametrize("selector", ["S", "south", "南家", 2, "2", "Cho", "cho", "ｃｈ"])
def test_seat_selector_accepts_wind_index_or_name(selector):
    assert replay.explain(build_named_game("round E2\n..."), "E2", seat=selector).seat == 2


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"round": "S2"}, "no round S2. It has E1"),
        ({"round": "E1-1"}, "no round E1-1"),
        ({"round": "third"}, "not the name of a round"),
        ({"round": "E1", "turn": 9}, "its turns are 1 to 1"),
        ({"seat": 4}, "no seat 4"),
        ({"player": "Zed"}, "The players are Aki, Ben, Cho, Dee"),
        ({"player": "e"}, "matches several players"),
        ({"event": 999}, "no event 999"),
    ],
)
def test_invalid_selector_raises_with_valid_values(arguments, expected):
    with pytest.raises(PlaceError, match=expected):
        replay.explain(build_named_game("..."), **arguments)


def test_finding_is_on_turn_that_its_message_names():
    seen_codes = set()
    for case in library():
        codes = {*case.errors, *case.warnings}
        if codes <= seen_codes:
            continue
        seen_codes |= codes
        game = case.game()
        for finding in replay.explain(game).game.findings:
            if finding.turn is not None:
                explanation = replay.explain(game, finding.round, finding.turn, finding.seat)
                assert f" turn {explanation.turn}:" in finding.message
                assert finding in explanation.moment.findings, case.name
                json.dumps(explanation.as_dict())
    assert len(seen_codes) > 80


def test_finding_without_score_error_has_no_correction():
    """A wrong count of tiles left makes each of these a mismatch."""
    cases = [case for case in library() if case.is_legal and case.topic in ("payments", "rulings")]
    for case in cases:
        game = case.game()
        game.events.insert(1, TilesLeft(3))
        summary = replay.explain(game).game
        assert (summary.verdict, summary.correction) == ("mismatch", None), case.name
    assert len(cases) > 30


def test_transfers_lead_to_next_scores_in_real_logs(corpus):
    for directory in ("tenhou-xml/rare", "tenhou-json/tenhou", "majsoul", "mjai/tenhou", "riichi-city"):
        game = replay.explain(min((corpus / directory).iterdir()), seat=0).game
        assert game.verdict in ("clean", "partial")
        for summary, next_round in pairwise(game.rounds):
            totals = [sum(transfer.deltas[seat] for transfer in summary.transfers) for seat in range(len(game.players))]
            assert (
                tuple(map(sum, zip(summary.scores, totals, strict=True))) == summary.scores_after == next_round.scores
            )


@pytest.mark.parametrize(
    ("script", "action"),
    [
        ("E holds 19m19p19s1234z258m, E draws, ryuukyoku nine_terminals seat=E", "nine terminals"),
        (f"S holds {HAKU_HAND}, ..., S ron 9m from W", "ron"),
    ],
)
def test_move_that_ended_round_is_marked_as_taken(script, action):
    explanation = replay.explain(build_named_game(script), "E1", seat="S" if action == "ron" else "E")
    assert list_moves(explanation, action)[-1].taken


def test_text_is_rendered_in_active_language_and_codes_are_not():
    game = build_named_game(f"S holds {PINFU_HAND}, ..., S pon 9s from E")
    with use_translations(ConstantTranslations()):
        step = replay.explain(game, event=len(game.events) - 1).as_dict()["moment"]
    seat = step["table"]["seats"][1]
    assert (step["text"], step["caption"]) == ("※", "※")
    assert (step["kind"], seat["wind"], seat["melds"][0]["type"]) == ("call", "South", "pon")


def test_every_step_type_and_move_has_caption():
    for step_type in StepType:
        assert render_message(describe_step(step_type, player="P", source="Q", tiles="1m", round=1, button=1, deltas=1))
    for action in Action:
        suffix = "_without_tiles" if action is Action.NINE_TERMINALS else ""
        assert {f"allowed{suffix}.{action}", f"forbidden{suffix}.{action}"} <= MOVE_CATALOG.keys()


def test_every_violation_detail_renders():
    """The details take their parameters from the engine's violations, which the catalog test cannot check."""
    cases = {code: case for case in library() for code in case.errors}
    codes = set()
    for case in cases.values():
        game = case.game()
        finding = replay.explain(game).game.findings[0]
        if finding.turn is not None:
            explanation = replay.explain(game, finding.round, finding.turn)
            codes |= {move.code for step in explanation.steps for move in step.moment.options if move.detail}
    assert len(codes) >= 15


def test_forbidden_riichi_discards_do_not_deny_allowed_ones():
    game = build_named_game(f"S holds {PINFU_HAND}, S riichi 7z")
    event = next(index for index, event in enumerate(game.events) if isinstance(event, Riichi))
    discards = list_moves(replay.explain(game, event=event), "discard")
    assert {(move.allowed, move.detail) for move in discards} == {(True, ""), (False, "")}
