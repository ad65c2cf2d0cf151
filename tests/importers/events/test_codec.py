import dataclasses
import re

import pytest

import replay
from importers.events import codec
from importers.events.header import HEADER_FIELD_SCHEMAS
from importers.events.writer import write
from replay.model import events, platform_claims
from replay.model.errors import UnreadableLogError
from replay.model.finding_codes import Family
from replay.model.game import Game, Header
from replay.model.melds import Meld, MeldType
from replay.model.messages import Message
from replay.model.tiles import parse_tiles
from replay.sources import entries
from tests.support.event_samples import EVERY_EVENT, GAME_WITH_EVERY_FIELD
from tests.support.event_streams import FIXTURES, parse_lines, read_game


def test_every_event_class_has_codec_with_all_fields():
    members = [member for module in (events, platform_claims) for member in vars(module).values()]
    event_classes = {member for member in members if isinstance(member, type) and issubclass(member, events.Event)}
    event_classes -= {events.Event, events.Claim}
    codecs = dict(codec.EVENT_CODECS)
    sheet_fields = codecs.pop("sheet_deal").field_schemas.keys()  # the second codec of `Deal`
    assert {event_codec.record_class for event_codec in codecs.values()} == event_classes
    assert {type(event) for event in EVERY_EVENT} == event_classes
    for name, event_codec in codecs.items():
        sheet_only_fields = ["has_tiles", "row"] if name == "deal" else []
        field_names = [field.name for field in dataclasses.fields(event_codec.record_class)]
        assert [*event_codec.field_schemas, *sheet_only_fields] == field_names
    assert "row" in sheet_fields
    assert {field.name for field in dataclasses.fields(Header)} - set(HEADER_FIELD_SCHEMAS) == {"format", "evidence"}


def test_manual_lists_every_field():
    manual = (FIXTURES.parent / "docs" / "formats" / "events.md").read_text("utf-8")
    for event_type, event_codec in codec.EVENT_CODECS.items():
        row = re.search(rf"^\| `{event_type}` \|.*", manual, re.MULTILINE)[0]
        assert [key for key in event_codec.field_schemas if f"`{key}`" not in row] == [], event_type
    assert [key for key in HEADER_FIELD_SCHEMAS if f"`{key}`" not in manual] == []


def test_every_field_round_trips():
    assert read_game(write(GAME_WITH_EVERY_FIELD).data) == GAME_WITH_EVERY_FIELD
    assert [codec.decode_event(codec.encode_event(event)) for event in EVERY_EVENT] == EVERY_EVENT


def test_decoded_choices_are_enum_members():
    """Compiled code checks these types at run time, but a member equals its string, so equality does not show them."""

    def list_types(value):
        if dataclasses.is_dataclass(value):
            return [list_types(getattr(value, field.name)) for field in dataclasses.fields(value)]
        return [list_types(item) for item in value] if isinstance(value, tuple | list) else type(value)

    assert list_types(read_game(write(GAME_WITH_EVERY_FIELD).data)) == list_types(GAME_WITH_EVERY_FIELD)


@pytest.mark.parametrize(
    ("encode_value", "decode_value", "value", "encoded"),
    [
        (codec.encode_tile, codec.decode_tile, parse_tiles("0p")[0], "0p"),
        (codec.encode_tiles, codec.decode_tiles, tuple(parse_tiles("1m7z")), ["1m", "7z"]),
        (codec.encode_wind, codec.decode_wind, 2, "west"),
        (
            codec.encode_meld,
            codec.decode_meld,
            Meld(MeldType.NORTH, (*parse_tiles("4z"),)),
            {"type": "north", "tiles": ["4z"]},
        ),
    ],
)
def test_single_value_round_trips(encode_value, decode_value, value, encoded):
    assert encode_value(value) == encoded
    assert decode_value(encoded, "example") == value
    with pytest.raises(UnreadableLogError, match="example"):
        decode_value(1.5, "example")


def test_messages_are_stored_as_english_text():
    restated = platform_claims.Restated(
        Family.WIN, Message("importers.riichi_city:subject.declared_win", seat=2), "a", "b"
    )
    data = write(Game(GAME_WITH_EVERY_FIELD.header, [restated], [Message("importers.mjai:defect.self_targets")])).data
    header_line, restated_line, _ = parse_lines(data)
    assert header_line["defects"] == ["Every call names the caller as its target, so the targets are not checked."]
    assert restated_line["subject"] == "the win that seat 2 declared"
    assert write(read_game(data)).data == data


def test_stored_text_round_trips_verbatim():
    text = "a {brace}, in no catalog,"
    restated_line = {"type": "restated", "family": "win", "subject": text, "first": "a ron", "second": "no win"}
    lines = parse_lines(write(read_game([{"type": "game", "defects": [text]}, restated_line])).data)
    assert (lines[0]["defects"], lines[1]) == ([text], restated_line)


@pytest.mark.parametrize("name", ["events-majsoul.jsonl", "events-tenhou.jsonl"])
def test_released_stream_round_trips_unchanged(name):
    data = (FIXTURES / "released" / "0.1.0" / name).read_bytes()
    assert parse_lines(write(read_game(data)).data) == parse_lines(data)


def summarize_audit(game):
    """A stream stores each message as text, so the summary has the text too."""
    result = replay.judge(game)
    findings = [
        (finding.code, finding.round_index, finding.event_index, finding.message) for finding in result.findings
    ]
    return list(map(str, game.defects)), result.verdict, findings, result.checks, result.rules, result.unchecked


def assert_round_trip(game):
    copy = read_game(write(game).data)
    assert copy.events == game.events
    assert summarize_audit(copy) == summarize_audit(game)


def test_fixtures_round_trip():
    games = [entry.content for entry in entries(FIXTURES) if isinstance(entry.content, Game)]
    for game in {game.header.format: game for game in games}.values():
        assert_round_trip(game)


@pytest.mark.parametrize(
    "directory", ["tenhou-xml/odd", "tenhou-json/converted", "majsoul", "riichi-city", "mjai/dialects", "majiang"]
)
def test_real_logs_round_trip(corpus, directory):
    paths = sorted((corpus / directory).iterdir())[::3]
    games = [entry.content for entry in entries(paths) if isinstance(entry.content, Game)]
    assert games
    for game in games[:12]:
        assert_round_trip(game)
