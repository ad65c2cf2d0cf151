"""A codec for each type of field. It encodes one canonical form, and also decodes the looser forms that people type."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final

from importers.common.json_fields import (
    Fields,
    format_value,
    make_type_error,
    parse_bool,
    parse_int,
    parse_list,
    parse_object,
    parse_string,
)
from replay.model.errors import LimitExceededError, UnreadableLogError
from replay.model.melds import Meld, MeldType
from replay.model.messages import InvalidValueError, Message, add_suggestions
from replay.model.tiles import EAST, NO_TILE, TILE_LIMIT, Tile, format_tile_copy, get_copy, make_tile, parse_tiles
from replay.model.winds import NO_SEAT, WIND_NAMES, SeatIndex, Wind
from replay.model.yaku import Yaku
from replay.utilities.normalization import normalize_name
from replay.utilities.suggestions import suggest_names

# A JSON Schema. One with an "$anchor" becomes a named definition in schema/events.schema.json.
type Schema = dict[str, object]

MAX_TILE_FIELD_LENGTH: Final = 1000  # in characters or list items

_NO_LIABLE_SEAT: Final = "nobody"
_UNKNOWN_TILE: Final = "unknown"
_WIND_NAMES: Final = [name.lower() for name in WIND_NAMES]
_WIND_BY_NAME: Final = {spelling: wind for wind, name in enumerate(_WIND_NAMES) for spelling in (name, name[0])}
_HONOUR_NAMES: Final = ("east e", "south s", "west w", "north n", "white haku", "green hatsu", "red chun")
_HONOUR_BY_NAME: Final = {
    name: make_tile(EAST + index) for index, names in enumerate(_HONOUR_NAMES) for name in names.split()
}
_TILE_BY_NAME: Final = {format_tile_copy(tile): tile for tile in range(TILE_LIMIT) if get_copy(tile) <= 4}
_format_tile: Final = lru_cache(maxsize=TILE_LIMIT)(format_tile_copy)
_TILE_SEPARATOR: Final = re.compile(r"[\s,]+")


class SeatContext:
    """The players' names and the current dealer, which resolve a seat that is given as a name or a wind."""

    def __init__(self, names: tuple[str, ...] = ()) -> None:
        self.exact_names = names
        self.names = [normalize_name(name) for name in names]
        self.dealer: SeatIndex = 0


@dataclass(frozen=True, slots=True)
class FieldCodec[T]:
    decode: Callable[[object, str, SeatContext], T]  # takes the JSON value and the field's name
    encode: Callable[[T], object]
    schema: Schema  # of the encoded form


class RecordCodec:
    """Converts a dataclass whose attribute names are its JSON keys. An optional field is omitted if it is None."""

    def __init__(
        self, record_class: type, required_fields: dict[str, FieldCodec[Any]], **optional_fields: FieldCodec[Any]
    ) -> None:
        self.record_class = record_class
        self.required_fields = required_fields
        self.optional_fields = optional_fields
        self.field_schemas = {key: codec.schema for key, codec in (required_fields | optional_fields).items()}

    def decode_record(self, fields: Fields, context: SeatContext) -> Any:
        values = {key: codec.decode(fields.get(key), key, context) for key, codec in self.required_fields.items()}
        for key, codec in self.optional_fields.items():
            if fields.get(key) is not None:
                values[key] = codec.decode(fields[key], key, context)
        return self.record_class(**values)

    def encode_record(self, record: object) -> Fields:
        fields = {key: codec.encode(getattr(record, key)) for key, codec in self.required_fields.items()}
        for key, codec in self.optional_fields.items():
            value = getattr(record, key)
            if value is not None:
                fields[key] = codec.encode(value)
        return fields


def parse_choice(value: object, field_name: str, choices: tuple[str, ...]) -> str:
    """Return the choice that `value` spells, ignoring letter case and separators."""
    text = parse_string(value, field_name)
    name = text if text in choices else normalize_name(text)
    if name in choices:
        return name
    message = Message("importers.events:invalid_choice", field=field_name, value=format_value(value))
    raise _make_choice_error(message, name, choices)


def normalize_fields(value: object, object_name: str, valid_keys: tuple[str, ...]) -> Fields:
    """Return the object with normalized keys. An unknown key is an error, because its claim would not be checked."""
    items = parse_object(value, object_name)
    if not items.keys() - valid_keys:
        return dict(items)
    fields: Fields = {}
    for key, item in items.items():
        name = key if key in valid_keys else normalize_name(key)
        if name not in valid_keys and name != "note":
            message = Message("importers.events:unknown_field", object=object_name, field=format_value(key))
            raise _make_choice_error(message, name, (*valid_keys, "note"))
        if name in fields:
            raise UnreadableLogError(Message("importers.events:duplicate_field", field=name))
        fields[name] = item
    return fields


def _make_choice_error(message: Message, name: str, choices: tuple[str, ...]) -> UnreadableLogError:
    suggestions = suggest_names(name, choices)
    if suggestions:
        return UnreadableLogError(add_suggestions(message, suggestions))
    return UnreadableLogError(Message("importers.events:with_choices", message=message, choices=choices))


def parse_tiles_field(value: object, field_name: str) -> tuple[Tile, ...]:
    """Parse a list of tiles, or one string such as ``123m 406p, east``."""
    if isinstance(value, (list, str)) and len(value) > MAX_TILE_FIELD_LENGTH:
        raise LimitExceededError(
            Message("importers.events:tile_field_too_long", field=field_name, limit=MAX_TILE_FIELD_LENGTH)
        )
    if isinstance(value, list):
        try:
            return tuple(map(_TILE_BY_NAME.__getitem__, value))
        except KeyError, TypeError:  # an item is not the canonical name of one tile
            names = [parse_string(item, field_name) for item in value]
        return tuple([tile for name in names for tile in parse_tiles_field(name, field_name)])
    if not isinstance(value, str):
        raise make_type_error(value, field_name, Message("importers.events:type.tiles"))
    if value in _TILE_BY_NAME:
        return (_TILE_BY_NAME[value],)
    tiles: list[Tile] = []
    for token in _TILE_SEPARATOR.split(value.lower()):
        tile = _TILE_BY_NAME.get(token, _HONOUR_BY_NAME.get(token))
        try:
            tiles += parse_tiles(token) if tile is None else [tile]
        except InvalidValueError as error:
            raise UnreadableLogError(Message("common:located", location=field_name, message=error.message)) from None
    return tuple(tiles)


def parse_tile_field(value: object, field_name: str) -> Tile:
    tiles = parse_tiles_field(value, field_name)
    if len(tiles) != 1:
        raise make_type_error(value, field_name, Message("importers.events:type.one_tile"))
    return tiles[0]


def parse_wind_field(value: object, field_name: str) -> Wind:
    wind = _WIND_BY_NAME.get(normalize_name(parse_string(value, field_name)))
    if wind is None:
        raise make_type_error(value, field_name, Message("importers.events:type.wind"))
    return wind


def parse_seat_field(value: object, field_name: str, context: SeatContext) -> SeatIndex:
    """Parse a seat's index, its wind in the current round, or its player's name. An exact name matches first."""
    if not isinstance(value, str):
        return parse_int(value, field_name)
    name = normalize_name(value)
    seats = {seat for seat, player_name in enumerate(context.exact_names) if player_name and player_name == value}
    seats = seats or {seat for seat, player_name in enumerate(context.names) if player_name and player_name == name}
    wind = _WIND_BY_NAME.get(name)
    if wind is not None and wind < len(context.names) and context.dealer != NO_SEAT:
        seats.add((context.dealer + wind) % len(context.names))
    if len(seats) > 1:
        raise UnreadableLogError(
            Message("importers.events:ambiguous_seat", field=field_name, value=format_value(value))
        )
    if not seats:
        raise make_type_error(value, field_name, Message("importers.events:type.seat"))
    return seats.pop()


def _decode_liable_seat(value: object, field_name: str, context: SeatContext) -> SeatIndex:
    if isinstance(value, str) and normalize_name(value) == _NO_LIABLE_SEAT:
        return NO_SEAT
    return parse_seat_field(value, field_name, context)


def _decode_yaku_list(value: object, field_name: str, context: SeatContext) -> tuple[tuple[Yaku, int], ...]:
    """Decode a list of ``[name, han]`` pairs, or an object that maps names to han."""
    pairs = [list(item) for item in value.items()] if isinstance(value, dict) else parse_list(value, field_name)
    yaku_list = []
    for index, pair in enumerate(pairs):
        if not isinstance(pair, list) or len(pair) != 2:
            raise make_type_error(pair, f"{field_name}[{index}]", Message("importers.events:type.yaku_pair"))
        yaku_list.append((_YAKU.decode(pair[0], "yaku", context), parse_int(pair[1], field_name)))
    return tuple(yaku_list)


def _decode_meld(value: object, field_name: str, context: SeatContext) -> Meld:
    fields = normalize_fields(value, field_name, ("type", "tiles", "called", "source"))
    called, source = fields.get("called"), fields.get("source")
    return Meld(
        _MELD_TYPE.decode(fields.get("type"), f"{field_name}.type", context),
        parse_tiles_field(fields.get("tiles"), "tiles"),
        NO_TILE if called is None else parse_tile_field(called, "called"),
        NO_SEAT if source is None else parse_seat_field(source, "source", context),
    )


def encode_meld_fields(meld: Meld) -> Fields:
    fields: Fields = {"type": str(meld.type), "tiles": TILES.encode(meld.tiles)}
    if meld.called != NO_TILE:
        fields["called"] = format_tile_copy(meld.called)
    if meld.source != NO_SEAT:
        fields["source"] = meld.source
    return fields


def build_object_schema(field_schemas: dict[str, Schema], required_keys: list[str]) -> Schema:
    required = {"required": required_keys} if required_keys else {}
    return {"type": "object", "properties": field_schemas, **required, "additionalProperties": False}


def build_seat_list_schema(item_schema: Schema) -> Schema:
    return {"type": "array", "items": item_schema, "minItems": 3, "maxItems": 4}


def make_enum_codec[T: str](members: Iterable[T], definition_name: str = "") -> FieldCodec[T]:
    member_by_name = {str(member): member for member in members}
    names = tuple(member_by_name)
    anchor = {"$anchor": definition_name} if definition_name else {}
    return FieldCodec(
        lambda value, field_name, _: member_by_name[parse_choice(value, field_name, names)],
        str,
        {**anchor, "enum": list(names)},
    )


def make_list_codec[T](item_codec: FieldCodec[T]) -> FieldCodec[tuple[T, ...]]:
    return FieldCodec(
        lambda value, field_name, context: tuple(
            [item_codec.decode(item, field_name, context) for item in parse_list(value, field_name)]
        ),
        lambda items: [item_codec.encode(item) for item in items],
        {"type": "array", "items": item_codec.schema},
    )


def make_nullable_codec[T](codec: FieldCodec[T]) -> FieldCodec[T | None]:
    is_primitive = codec.schema.keys() == {"type"}
    return FieldCodec(
        lambda value, field_name, context: None if value is None else codec.decode(value, field_name, context),
        lambda value: None if value is None else codec.encode(value),
        {"type": [codec.schema["type"], "null"]} if is_primitive else {"anyOf": [codec.schema, {"type": "null"}]},
    )


def make_object_codec(definition_name: str, codec: RecordCodec) -> FieldCodec[Any]:
    """Return the codec of a field whose value is a nested record."""
    keys = tuple(codec.field_schemas)
    return FieldCodec(
        lambda value, field_name, context: codec.decode_record(normalize_fields(value, field_name, keys), context),
        codec.encode_record,
        {"$anchor": definition_name, **build_object_schema(codec.field_schemas, list(codec.required_fields))},
    )


INTEGER: Final[FieldCodec[int]] = FieldCodec(lambda value, name, _: parse_int(value, name), int, {"type": "integer"})
BOOLEAN: Final[FieldCodec[bool]] = FieldCodec(lambda value, name, _: parse_bool(value, name), bool, {"type": "boolean"})
STRING: Final[FieldCodec[str]] = FieldCodec(lambda value, name, _: parse_string(value, name), str, {"type": "string"})
# A stream stores a message as its English text, which is then shown verbatim.
MESSAGE: Final[FieldCodec[Message]] = FieldCodec(
    lambda value, name, _: Message("common:verbatim", text=parse_string(value, name)),
    Message.render_english,
    STRING.schema,
)
SEAT: Final[FieldCodec[SeatIndex]] = FieldCodec(
    parse_seat_field, int, {"$anchor": "seat", "type": "integer", "minimum": 0, "maximum": 3}
)
LIABLE_SEAT: Final[FieldCodec[SeatIndex]] = FieldCodec(
    _decode_liable_seat,
    lambda seat: _NO_LIABLE_SEAT if seat == NO_SEAT else seat,
    {"anyOf": [SEAT.schema, {"const": _NO_LIABLE_SEAT}]},
)
SEAT_INTEGERS: Final[FieldCodec[tuple[int, ...]]] = FieldCodec(
    lambda value, name, _: tuple([parse_int(item, name) for item in parse_list(value, name)]),
    list,
    {"$anchor": "by_seat", **build_seat_list_schema(INTEGER.schema)},
)
WIND: Final[FieldCodec[Wind]] = FieldCodec(
    lambda value, name, _: parse_wind_field(value, name), lambda wind: _WIND_NAMES[wind], {"enum": _WIND_NAMES}
)
TILE: Final[FieldCodec[Tile]] = FieldCodec(
    lambda value, name, _: parse_tile_field(value, name),
    format_tile_copy,
    {"$anchor": "tile", "type": "string", "pattern": "^([1-9]r?[mps]|0[mps]|[1-7]r?z)(#[1-4])?$"},
)
FIRST_INDICATOR: Final[FieldCodec[Tile]] = FieldCodec(
    lambda value, name, _: NO_TILE if value == _UNKNOWN_TILE else parse_tile_field(value, name),
    lambda tile: _UNKNOWN_TILE if tile == NO_TILE else format_tile_copy(tile),
    {"anyOf": [TILE.schema, {"const": _UNKNOWN_TILE}]},
)
TILES: Final[FieldCodec[tuple[Tile, ...]]] = FieldCodec(
    lambda value, name, _: parse_tiles_field(value, name),
    lambda tiles: list(map(_format_tile, tiles)),
    {"$anchor": "tiles", "type": "array", "items": TILE.schema},
)

_MELD_TYPE: Final[FieldCodec[MeldType]] = make_enum_codec(MeldType)
_MELD_SCHEMA: Final = build_object_schema(
    {"type": _MELD_TYPE.schema, "tiles": TILES.schema, "called": TILE.schema, "source": SEAT.schema}, ["type", "tiles"]
)
MELD: Final[FieldCodec[Meld]] = FieldCodec(_decode_meld, encode_meld_fields, {"$anchor": "meld", **_MELD_SCHEMA})

_YAKU: Final[FieldCodec[Yaku]] = make_enum_codec(Yaku, "yaku")
_YAKU_PAIR_SCHEMA: Final = {
    "type": "array",
    "prefixItems": [_YAKU.schema, INTEGER.schema],
    "minItems": 2,
    "maxItems": 2,
}
YAKU_LIST: Final[FieldCodec[tuple[tuple[Yaku, int], ...]]] = FieldCodec(
    _decode_yaku_list,
    lambda yaku_list: [[str(yaku), han] for yaku, han in yaku_list],
    {"$anchor": "yaku_list", "type": "array", "items": _YAKU_PAIR_SCHEMA},
)
