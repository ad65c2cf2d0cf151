"""Converting between the JSON input of a case and the model's rules, hands and events."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

import orjson

from importers.events.codec import (
    decode_event,
    decode_meld,
    decode_tile,
    decode_tiles,
    decode_wind,
    encode_event,
    encode_meld,
    encode_tile,
    encode_tiles,
    encode_wind,
)
from replay.corpus.protocol import EncodedEvent, HandInput, JsonObject
from replay.model.events import Event
from replay.model.hand_value import WinningHand
from replay.model.melds import Meld
from replay.model.rules import Rules
from replay.rulesets import list_preset_names
from replay.rulesets.serialization import deserialize_rules

HAND_FLAGS: Final = ("tsumo", "riichi", "double_riichi", "ippatsu", "rinshan", "chankan", "last_tile", "first_turn")

_COPY_SUFFIX: Final = re.compile(rb'#[1-4](?=")')


def decode_rules(option_values: JsonObject) -> Rules:
    return _decode_serialized_rules(orjson.dumps(option_values))


@lru_cache(maxsize=512)
def _decode_serialized_rules(option_values: bytes) -> Rules:
    return deserialize_rules({**orjson.loads(option_values), "name": "case"})


def get_ruleset_name(rules: Rules) -> str:
    """A ruleset file's path could identify a person, so it is not kept."""
    return rules.name if rules.name in list_preset_names() else "custom"


def encode_events(events: Iterable[Event], keep_copies: bool = False) -> list[EncodedEvent]:
    """Without `keep_copies`, ``5m#2`` is encoded as ``5m``."""
    data = orjson.dumps([encode_event(event) for event in events])
    encoded_events: list[EncodedEvent] = orjson.loads(data if keep_copies else _COPY_SUFFIX.sub(b"", data))
    return encoded_events


def decode_events(encoded_events: Iterable[EncodedEvent]) -> list[Event]:
    return [decode_event(event) for event in encoded_events]


def encode_hand(hand: WinningHand) -> HandInput:
    return HandInput(
        concealed=encode_tiles(sorted(hand.concealed)),
        melds=[encode_meld(Meld(meld.type, meld.tiles)) for meld in hand.melds],
        tile=encode_tile(hand.tile),
        seat_wind=encode_wind(hand.seat_wind),
        round_wind=encode_wind(hand.round_wind),
        tsumo=hand.tsumo,
        riichi=hand.riichi,
        double_riichi=hand.double_riichi,
        ippatsu=hand.ippatsu,
        rinshan=hand.rinshan,
        chankan=hand.chankan,
        last_tile=hand.last_tile,
        first_turn=hand.first_turn,
        norths=encode_tiles(hand.norths),
        indicators=encode_tiles(hand.indicators),
        ura=encode_tiles(hand.ura),
        honba=hand.honba,
    )


def decode_hand(hand_input: HandInput) -> WinningHand:
    hand = WinningHand(
        list(decode_tiles(hand_input["concealed"], "concealed")),
        [decode_meld(meld, "meld") for meld in hand_input["melds"]],
        decode_tile(hand_input["tile"], "tile"),
        decode_wind(hand_input["seat_wind"], "seat_wind"),
        decode_wind(hand_input["round_wind"], "round_wind"),
    )
    for flag in HAND_FLAGS:
        setattr(hand, flag, hand_input[flag])
    hand.norths = list(decode_tiles(hand_input["norths"], "norths"))
    hand.indicators = list(decode_tiles(hand_input["indicators"], "indicators"))
    hand.ura = list(decode_tiles(hand_input["ura"], "ura"))
    hand.honba = hand_input["honba"]
    return hand
