import json
import pickle

import pytest

import replay
from replay.model.messages import Message, add_suggestions, describe_round, deserialize_message, serialize_parameter
from replay.text import render_message, render_text


@pytest.mark.parametrize(
    ("suggestions", "expected"),
    [([], "A."), (["x"], "A. Did you mean x?"), (["x", "y", "z"], "A. Did you mean x, y or z?")],
)
def test_list_style_joins_items(suggestions, expected):
    assert render_message(add_suggestions(Message("common:verbatim", text="A."), suggestions)) == expected


@pytest.mark.parametrize(("count", "expected"), [(1, "1 game, 2 a second"), (1200, "1,200 games, 2 a second")])
def test_plural_follows_count(count, expected):
    assert render_text("cli:progress", count=count, rate=2) == expected


def test_braces_in_parameter_are_not_placeholders():
    assert render_text("common:named_seat", wind=1, name="{wind}") == "South ({wind})"


def test_nested_message_round_trips_through_json():
    message = Message("common:sentences", sentences=[describe_round(1, 2, 3), describe_round(0, 1)])
    copy = deserialize_message(json.loads(json.dumps(serialize_parameter(message))))
    assert (copy, str(copy)) == (message, "South 2, 3 honba East 1")


def test_error_keeps_message_when_pickled():
    with pytest.raises(replay.RulesError) as raised:
        replay.load_rules("tenho")
    assert pickle.loads(pickle.dumps(raised.value)).message == raised.value.message
