import json
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

from importers.events.codec import EVENT_CODECS, decode_event
from importers.events.writer import write
from replay.model.errors import UnreadableLogError
from replay.model.game import Game
from replay.schema.generate import DESCRIPTIONS, generate_event_schema
from replay.sources import entries
from tests.support.event_samples import GAME_WITH_EVERY_FIELD
from tests.support.event_streams import FIXTURES, parse_lines

SCHEMA = json.loads((files("replay.schema") / "events.schema.json").read_bytes())
VALIDATOR = Draft202012Validator(SCHEMA)
SAMPLE_LINES = parse_lines(write(GAME_WITH_EVERY_FIELD).data)


def test_committed_schema_is_current():
    assert json.loads(generate_event_schema()) == SCHEMA, "Run `python schema/generate.py`."


def test_schema_is_valid_and_describes_every_line_type():
    Draft202012Validator.check_schema(SCHEMA)
    line_types = {choice["$ref"].rpartition("/")[2] for choice in SCHEMA["oneOf"]}
    assert line_types == {"game", *EVENT_CODECS, "end_of_log"}
    assert line_types <= DESCRIPTIONS.keys() <= SCHEMA["$defs"].keys()


def test_every_field_is_written_in_valid_form():
    for line in SAMPLE_LINES:
        VALIDATOR.validate(line)


def test_exported_fixtures_are_valid():
    games = [entry.content for entry in entries(FIXTURES) if isinstance(entry.content, Game)]
    # Validation is slow, so take one line for each format, line type and set of keys.
    lines = {
        (game.header.format, line["type"], *line): line for game in games for line in parse_lines(write(game).data)
    }
    assert len({format_name for format_name, *_ in lines}) == 10
    for line in lines.values():
        VALIDATOR.validate(line)


@pytest.mark.parametrize("line", SAMPLE_LINES[1:-1], ids=lambda line: line["type"])
def test_schema_and_decoder_reject_same_lines(line):
    invalid_lines = [line | {key: 1.5} for key in line] + [line | {"extra": 1}]
    for required_key in EVENT_CODECS[line["type"]].required_fields:
        invalid_lines.append({key: value for key, value in line.items() if key != required_key})
    for invalid_line in invalid_lines:
        assert not VALIDATOR.is_valid(invalid_line)
        with pytest.raises(UnreadableLogError):
            decode_event(invalid_line)
