"""Conversion between the model and the JSON values of an event stream.

`EVENT_CODECS` defines each event's type name and fields, and schema/events.schema.json is generated from it.
The decode functions raise UnreadableLogError. The reader handles the short forms, which depend on earlier events.
"""

from collections.abc import Iterable
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, Final, override

from importers.common.json_fields import Fields, make_type_error, parse_int, parse_object
from importers.events.field_codecs import (
    BOOLEAN,
    FIRST_INDICATOR,
    INTEGER,
    LIABLE_SEAT,
    MELD,
    MESSAGE,
    SEAT,
    SEAT_INTEGERS,
    STRING,
    TILE,
    TILES,
    WIND,
    YAKU_LIST,
    RecordCodec,
    SeatContext,
    encode_meld_fields,
    make_enum_codec,
    make_list_codec,
    make_nullable_codec,
    make_object_codec,
    normalize_fields,
    parse_choice,
)
from replay.model import events, platform_claims
from replay.model.events import Event, GameEndReason, Outcome
from replay.model.finding_codes import Family
from replay.model.hand_value import Limit
from replay.model.melds import Meld
from replay.model.messages import Message
from replay.model.tiles import Tile, format_tile_copy
from replay.model.winds import Wind

END_OF_LOG: Final = "end_of_log"  # the type of the line that closes a game

_ACTION: Final = make_enum_codec(platform_claims.ACTIONS, "action")
_DEALER: Final = replace(INTEGER, schema=SEAT.schema)  # a seat wind cannot name the dealer, on whom it depends
_WALL: Final = make_object_codec(
    "wall",
    RecordCodec(events.CommittedWall, {"text": STRING}, md5=STRING, sha256=STRING, salt=STRING, salt_sha256=STRING),
)
_WAIT_VALUE: Final = RecordCodec(
    platform_claims.WaitValue,
    {"tile": TILE},
    tsumo=BOOLEAN,
    has_yaku=BOOLEAN,
    yakuman=INTEGER,
    han=INTEGER,
    fu=INTEGER,
    dora=INTEGER,
    yaku=YAKU_LIST,
)
_WAIT_VALUES: Final = make_list_codec(make_object_codec("wait_value", _WAIT_VALUE))
_INTEGERS: Final = make_list_codec(INTEGER)
_SEATS: Final = make_list_codec(SEAT)


class _SheetDealCodec(RecordCodec):
    """The `Deal` of a round without tiles. `wind` and `number` are omitted together."""

    @override
    def decode_record(self, fields: Fields, context: SeatContext) -> Any:
        values = vars(super().decode_record(fields, context))
        wind, number = values.pop("wind", None), values.pop("number", None)
        if wind is not None or number is not None:
            wind = WIND.decode(fields.get("wind"), "wind", context)
            number = parse_int(fields.get("number"), "number")
            if not 1 <= number <= 4:
                raise make_type_error(number, "number", Message("importers.events:type.round"))
        return replace(events.make_sheet_deal(wind, number), **values)

    @override
    def encode_record(self, record: object) -> Fields:
        fields = super().encode_record(record)
        return fields if fields["number"] else {key: fields[key] for key in fields if key not in ("wind", "number")}


EVENT_CODECS: Final = {
    "deal": RecordCodec(
        events.Deal,
        {
            "wind": WIND,
            "number": INTEGER,
            "dealer": _DEALER,
            "hands": make_list_codec(TILES),
            "indicator": FIRST_INDICATOR,
        },
        honba=INTEGER,
        sticks=INTEGER,
        scores=SEAT_INTEGERS,
        chips=SEAT_INTEGERS,
        dice=_INTEGERS,
        seed=STRING,
        wall=_WALL,
    ),
    "sheet_deal": _SheetDealCodec(
        SimpleNamespace, {}, wind=WIND, number=INTEGER, honba=INTEGER, sticks=INTEGER, scores=SEAT_INTEGERS, row=INTEGER
    ),
    "draw": RecordCodec(events.Draw, {"seat": SEAT, "tile": TILE}),
    "discard": RecordCodec(events.Discard, {"seat": SEAT, "tile": TILE}, tsumogiri=BOOLEAN),
    "call": RecordCodec(events.Call, {"seat": SEAT, "meld": MELD}),
    "riichi": RecordCodec(events.Riichi, {"seat": SEAT}, double=BOOLEAN),
    "deposit": RecordCodec(events.Deposit, {"seat": SEAT}, score=INTEGER, scores=SEAT_INTEGERS, sticks=INTEGER),
    "indicator": RecordCodec(events.Indicator, {"tile": TILE}),
    "win": RecordCodec(
        events.Win,
        {"seat": SEAT, "source": SEAT},
        tile=TILE,
        hand=TILES,
        melds=make_list_codec(MELD),
        yaku=YAKU_LIST,
        han=INTEGER,
        fu=INTEGER,
        yakuman=INTEGER,
        limit=make_enum_codec(Limit),
        points=INTEGER,
        indicators=TILES,
        ura=TILES,
        liable=LIABLE_SEAT,
        honba=INTEGER,
        sticks=INTEGER,
        chips=YAKU_LIST,
    ),
    "ryuukyoku": RecordCodec(
        events.Ryuukyoku,
        {},
        reason=make_enum_codec((Outcome.EXHAUSTIVE, Outcome.NAGASHI, *events.ABORTS)),
        seat=SEAT,
        tenpai=make_list_codec(BOOLEAN),
        hands=make_list_codec(make_nullable_codec(TILES)),
        honba=INTEGER,
        sticks=INTEGER,
    ),
    "payment": RecordCodec(
        events.Payment,
        {},
        deltas=SEAT_INTEGERS,
        before=SEAT_INTEGERS,
        after=SEAT_INTEGERS,
        chips_before=SEAT_INTEGERS,
        chip_deltas=SEAT_INTEGERS,
    ),
    "game_end": RecordCodec(
        events.GameEnd,
        {},
        reason=make_enum_codec(GameEndReason),
        scores=SEAT_INTEGERS,
        results=SEAT_INTEGERS,
        places=SEAT_INTEGERS,
        chips=SEAT_INTEGERS,
        zero_sum=BOOLEAN,
        row=INTEGER,
    ),
    "connection": RecordCodec(events.Connection, {"seat": SEAT, "online": BOOLEAN}),
    "button": RecordCodec(events.Button, {"seat": SEAT, "pressed": STRING}, tiles=TILES, late=BOOLEAN),
    "chombo": RecordCodec(events.Chombo, {"seat": SEAT}),
    "dead_hand": RecordCodec(events.DeadHand, {"seat": SEAT}),
    "adjustment": RecordCodec(events.Adjustment, {"deltas": SEAT_INTEGERS}, after_uma=BOOLEAN),
    "furiten": RecordCodec(platform_claims.Furiten, {"flags": make_list_codec(make_nullable_codec(BOOLEAN))}),
    "waits": RecordCodec(platform_claims.Waits, {"seat": SEAT, "tiles": TILES}, values=_WAIT_VALUES, unseen=_INTEGERS),
    "waits_after": RecordCodec(
        platform_claims.WaitsAfter,
        {"seat": SEAT, "discard": TILE, "tiles": TILES},
        furiten=BOOLEAN,
        values=_WAIT_VALUES,
        unseen=_INTEGERS,
    ),
    "tiles_left": RecordCodec(platform_claims.TilesLeft, {"count": INTEGER}),
    "offers": RecordCodec(platform_claims.Offers, {"actions": make_list_codec(make_list_codec(_ACTION))}),
    "choices": RecordCodec(platform_claims.Choices, {"seat": SEAT, "action": _ACTION, "tiles": make_list_codec(TILES)}),
    "banned_discards": RecordCodec(platform_claims.BannedDiscards, {"seat": SEAT, "tiles": TILES}),
    "win_details": RecordCodec(
        platform_claims.WinDetails,
        {"seat": SEAT},
        dealer=BOOLEAN,
        riichi=BOOLEAN,
        base=INTEGER,
        from_discarder=INTEGER,
        from_dealer=INTEGER,
        from_others=INTEGER,
        liable=_SEATS,
    ),
    "payment_details": RecordCodec(platform_claims.PaymentDetails, {}, stick_deltas=SEAT_INTEGERS, liable=_SEATS),
    "restated": RecordCodec(
        platform_claims.Restated,
        {"family": make_enum_codec(Family), "subject": MESSAGE, "first": STRING, "second": STRING},
    ),
}
# The keys that each event's JSON object may have.
EVENT_KEYS: Final = {name: ("type", *codec.field_schemas) for name, codec in EVENT_CODECS.items()}

_EVENT_TYPES: Final = tuple(EVENT_CODECS)
_EVENT_TYPE_BY_CLASS: Final = {codec.record_class: name for name, codec in EVENT_CODECS.items()}


def encode_event(event: Event) -> Fields:
    is_sheet_deal = isinstance(event, events.Deal) and not event.has_tiles
    event_type = "sheet_deal" if is_sheet_deal else _EVENT_TYPE_BY_CLASS[type(event)]
    return {"type": event_type, **EVENT_CODECS[event_type].encode_record(event)}


def decode_event(value: object) -> Event:
    event_type = parse_choice(
        parse_object(value, Message("importers.common:field.event")).get("type"), "type", _EVENT_TYPES
    )
    fields = normalize_fields(value, event_type, EVENT_KEYS[event_type])
    event: Event = EVENT_CODECS[event_type].decode_record(fields, SeatContext())
    return event


def encode_meld(meld: Meld) -> Fields:
    return encode_meld_fields(meld)


def decode_meld(value: object, field_name: str) -> Meld:
    return MELD.decode(value, field_name, SeatContext())


def encode_tile(tile: Tile) -> str:
    return format_tile_copy(tile)


def decode_tile(value: object, field_name: str) -> Tile:
    return TILE.decode(value, field_name, SeatContext())


def encode_tiles(tiles: Iterable[Tile]) -> list[str]:
    return [encode_tile(tile) for tile in tiles]


def decode_tiles(value: object, field_name: str) -> tuple[Tile, ...]:
    return TILES.decode(value, field_name, SeatContext())


def encode_wind(wind: Wind) -> str:
    return str(WIND.encode(wind))


def decode_wind(value: object, field_name: str) -> Wind:
    return WIND.decode(value, field_name, SeatContext())
