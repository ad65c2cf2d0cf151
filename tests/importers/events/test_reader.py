import dataclasses
import json
import re

import pytest
from hypothesis import given, settings

import replay
from importers.events.writer import write
from replay.model.errors import LimitExceededError, UnreadableLogError, UnsupportedLogError
from replay.selfplay import play_game
from tests.support.event_samples import GAME_WITH_EVERY_FIELD
from tests.support.event_snapshots import format_game_snapshot
from tests.support.event_streams import FIXTURES, audit_log, list_error_codes, list_verdicts, mutate_log, read_game

TYPED_HAND = (FIXTURES / "events" / "typed-hand.jsonl").read_text("utf-8")
EAST_RULES = dataclasses.replace(replay.load_rules("tenhou-3p"), length="east")
SELF_PLAYED_STREAM = write(play_game(3, EAST_RULES, walls="committed")).data


def test_events_match_snapshot(snapshot):
    assert format_game_snapshot(read_game(TYPED_HAND)) == snapshot


def test_manual_shows_typed_hand():
    assert TYPED_HAND in (FIXTURES.parent / "docs" / "formats" / "events.md").read_text("utf-8")


def test_typed_hand_has_no_errors():
    result = audit_log(TYPED_HAND)
    (win,) = result.rounds[0].wins
    assert (result.verdict, list_error_codes(result)) == ("partial", [])
    assert (win.seat, win.source, win.score.points, result.rounds[0].deposits) == (1, 2, 8000, [1])


@pytest.mark.parametrize(
    "rewrite_text",
    [
        lambda text: text.upper().replace("TRUE", "true"),
        lambda text: text.replace("\n", "\r\n\r\n  // a note\r\n").encode("utf-16"),
        lambda text: text.replace('"South"', "1").replace('"Cho"', '"w"').replace('"East 1"', '"E1"'),
        lambda text: text.replace('"round": "East 1", ', '"note": "the first hand", '),
        lambda text: text.replace("234m456p2278s9m56z", "234m 456p, 2278s 9m haku hatsu"),
        lambda text: text.replace('"hands":', '\n   "hands":'),
        lambda text: text.replace("1234z", "1234z8m").replace('"draw": "8m", "discard": "north"', '"discard": "N"'),
    ],
)
def test_alternative_spellings_give_same_events(rewrite_text):
    assert read_game(rewrite_text(TYPED_HAND)).events == read_game(TYPED_HAND).events


def test_game_line_is_optional():
    assert list_error_codes(audit_log(re.sub(r'.*"game".*', "", TYPED_HAND).replace('"Cho"', '"West"'))) == []


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ('"han": 5', '"han": 4', "score.han"),
        ("9000, -8000", "8700, -7700", "settlement.payment"),
        ('"tile": "9s"', '"tile": "9p"', "tile.not_held"),
        ('"draw": "6m", "discard": "green"', '"draw": "6m", "riichi": true, "discard": "green"', "riichi"),
        ('"draw": "6p", "discard": "south"', '"seat": "N", "draw": "6p", "discard": "south"', "turn"),
    ],
)
def test_rule_violation_in_typed_hand_is_reported(old, new, code):
    assert list_error_codes(audit_log(TYPED_HAND.replace(old, new)))[0].startswith(code)


def test_typed_chombo_ends_round():
    log = TYPED_HAND[: TYPED_HAND.index('{"type": "ron"')] + '{"type": "chombo", "seat": "Dee"}\n'
    result = audit_log(log + '{"type": "payment", "deltas": [4000, 2000, 2000, -8000]}')
    assert (list_error_codes(result), result.rounds[0].outcome) == ([], "chombo")


def test_short_forms_of_kan_and_tsumo():
    hands = ["1111m234p567s999s", "2223456789m123z", "123456789p1234z", "12334456788s55z"]
    log = [
        {"type": "deal", "indicator": "7z", "hands": hands},
        {"type": "draw", "tile": "6z"},
        {"type": "closed kan", "tiles": "1m"},
        {"type": "indicator", "tile": "7z"},
        {"type": "draw", "tile": "6z"},
        {"type": "tsumo", "yaku": {"Menzen tsumo": 1, "rinshan": 1}},
    ]
    assert list_error_codes(audit_log(log)) == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"type": "discard"',
            '"type": "dicsard"',
            'Line 10: "dicsard" is not a valid value for type. Did you mean discard?',
        ),
        ('"han": 5', '"hann": 5', 'Line 19: "hann" is not a field of ron. Did you mean han?'),
        ('"han": 5', '"han": 5, "Han": 5', "Line 19: The field han is given twice"),
        ('"han": 5', '"limit": "xyz"', "Line 19: .* Expected one of: none, mangan, "),
        ('"pinfu"', '"pinfoo"', "Line 19: .* Did you mean pinfu?"),
        ('"draw": "6s"', '"draw": "8z"', "Line 5: draw: 8z is not a tile"),
        ('"draw": "6s"', '"draw": "66s"', "Line 5: Invalid draw: expected one tile"),
        (
            '"seat": "Cho"',
            '"seat": "Zed"',
            "Line 9: Invalid seat: expected a seat's number, a seat wind or a player's name",
        ),
        ('"Aki"', '"South"', "Line 19: .* could mean more than one player"),
        (', "Dee"', "", "Line 3: The deal has 4 hands for 3 players"),
        ('"draw": "6s",', '"draw": "6s"', "Line 5, column 31: .* not valid JSON"),
    ],
)
def test_parse_error_reports_location(old, new, message):
    with pytest.raises(UnreadableLogError, match=message):
        read_game(TYPED_HAND.replace(old, new))


@pytest.mark.parametrize("rules", ['"rules": "tenho"', '"options": {"kuitann": true}', '"options": {"uma": [1]}'])
def test_invalid_rules_are_rejected(rules):
    assert list_verdicts(TYPED_HAND.replace('"rules": "standard"', rules)) == ["refused"]


def test_event_count_exceeds_limit():
    with pytest.raises(LimitExceededError, match="100,000 events"):
        read_game(TYPED_HAND + '{"type": "draw", "seat": 0, "tile": "1m"}\n' * 100_000 + '{"type": "game_end"}')


def test_later_version_is_unsupported():
    with pytest.raises(UnsupportedLogError, match="version 2"):
        read_game(TYPED_HAND.replace('"rules"', '"version": 2, "novelty": 1, "rules"'))


def test_truncated_stream_is_never_clean():
    data = SELF_PLAYED_STREAM.replace(b'"records_end":true', b'"records_end":false').rstrip()
    assert list_verdicts(data + data) == ["clean", "clean"]
    line_ends = [match.end() for match in re.finditer(b"\n", data)]
    for length in [*range(1, len(data), 997), *line_ends[-6:], len(data) - 1]:
        assert list_verdicts(data[:length]) in (["partial"], ["refused"]), length


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(mutate_log(TYPED_HAND.encode()) | mutate_log(SELF_PLAYED_STREAM) | mutate_log(write(GAME_WITH_EVERY_FIELD).data))
def test_mutated_stream_gives_verdict_or_log_error(data):
    assert set(list_verdicts(data)) <= {"clean", "partial", "mismatch", "refused"}


@pytest.mark.parametrize(("header_fields", "has_unknown_options"), [({}, False), ({"unknown": {}}, True)])
def test_preset_is_explicit_without_unknown_field(header_fields, has_unknown_options):
    hands = ["123m456p789s1122z", "123m456p789s3344z", "123m456p789s5566z", "123m456p789s1177z"]
    deal = {"type": "deal", "wind": "east", "number": 1, "dealer": 0, "hands": hands, "indicator": "9m"}
    rules = audit_log([{"type": "game", "rules": "riichi-city", **header_fields}, deal]).rules
    assert (bool(rules.unknown), bool(rules.unconfirmed)) == (has_unknown_options, not has_unknown_options)


@pytest.mark.parametrize("line_ending", ["\r", "\r\n"])
def test_comment_ends_at_any_line_ending(line_ending):
    text = "# A comment.\n" + TYPED_HAND
    assert read_game(text.replace("\n", line_ending)) == read_game(text)


@pytest.mark.parametrize("names", [("Ａki", "Aki"), ("AKI", "aki"), ("a-ki", "a ki")])
def test_exact_name_resolves_among_similar_names(names):
    lines = [{"type": "game", "names": [*names, "c", "d"]}, *[{"type": "chombo", "seat": name} for name in names]]
    game = read_game("\n".join(map(json.dumps, lines)))
    assert [event.seat for event in game.events] == [0, 1]
