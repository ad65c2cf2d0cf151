"""Reads an event stream, including the short forms and defaults for streams that a person types."""

import re
from collections.abc import Iterator
from typing import Final

from importers.common.json_decoding import read_document_text
from importers.common.json_fields import (
    Fields,
    get_optional_field,
    make_type_error,
    parse_bool,
    parse_string,
    parse_strings,
)
from importers.common.json_lines import GameBuilder, LineFormat, read_line_games
from importers.events.codec import END_OF_LOG, EVENT_CODECS, EVENT_KEYS
from importers.events.field_codecs import (
    SeatContext,
    normalize_fields,
    parse_choice,
    parse_seat_field,
    parse_tile_field,
    parse_wind_field,
)
from importers.events.header import decode_header, validate_header
from replay.model.document import Document
from replay.model.errors import LogError, UnreadableLogError
from replay.model.events import Call, Claim, Deal, Deposit, Discard, Draw, Event, Indicator, Riichi
from replay.model.game import Game
from replay.model.melds import MeldType, takes_discard
from replay.model.messages import Message
from replay.model.platform_claims import PaymentDetails, Restated, WinDetails
from replay.model.tiles import format_tile_copy
from replay.model.winds import SeatIndex
from replay.utilities.normalization import normalize_name

_MELD_TYPES: Final = {meld_type.value: meld_type for meld_type in MeldType}
_LINE_TYPES: Final = ("game", END_OF_LOG, *EVENT_CODECS, "turn", "ron", "tsumo", *_MELD_TYPES)
_COMMENT: Final = re.compile(r"^[ \t]*(?:#|//).*", re.MULTILINE)
_ROUND_NAME: Final = re.compile(r"\s*([a-zA-Z]+)[\s-]*([1-4])\s*")
_MAX_LOOKBACK_EVENTS: Final = 100  # more claims than any platform makes between two moves


def _get_line_type(fields: Fields) -> object:
    if "type" in fields:
        return fields["type"]
    return next((value for key, value in fields.items() if normalize_name(key) == "type"), None)


class _StreamGameBuilder(GameBuilder):
    def __init__(self, file_name: str) -> None:
        super().__init__(file_name)
        self.header_fields: Fields = {}
        self.context = SeatContext()
        self.has_deposits = False

    def is_game_start(self, fields: Fields) -> bool:
        line_type = _get_line_type(fields)
        return isinstance(line_type, str) and line_type not in EVENT_CODECS and normalize_name(line_type) == "game"

    def add_object(self, fields: Fields) -> Event | None:
        line_type = parse_choice(_get_line_type(fields), "type", _LINE_TYPES)
        if line_type == "game":
            self.open_game(fields)
        elif line_type == END_OF_LOG:
            self.is_closed = True
        elif line_type == "deal":
            self.add_deal(normalize_fields(fields, line_type, (*EVENT_KEYS["deal"], "round")))
        elif line_type == "sheet_deal":
            self.add_sheet_deal(normalize_fields(fields, line_type, (*EVENT_KEYS["sheet_deal"], "round")))
        elif line_type == "turn":
            keys = ("type", "seat", "draw", "discard", "riichi", "tsumogiri")
            self.add_turn(normalize_fields(fields, line_type, keys))
        elif line_type in ("ron", "tsumo"):
            self.add_win(line_type == "tsumo", normalize_fields(fields, line_type, EVENT_KEYS["win"]))
        elif line_type in _MELD_TYPES:
            call_fields = normalize_fields(fields, line_type, ("type", "seat", "tiles", "called", "source"))
            self.add_call(_MELD_TYPES[line_type], call_fields)
        else:
            event = self.add_event(line_type, normalize_fields(fields, line_type, EVENT_KEYS[line_type]))
            # A line can be cached if its event is frozen and its seat does not depend on earlier lines.
            if isinstance(event, (Draw, Discard, Riichi)):
                return event if isinstance(fields.get("seat"), int) else None
            if isinstance(event, (Indicator, Claim)) and not isinstance(event, (Restated, WinDetails, PaymentDetails)):
                return event if not hasattr(event, "seat") or isinstance(fields.get("seat"), int) else None
        return None

    def open_game(self, fields: Fields) -> None:
        self.header_fields = validate_header(fields)
        names = get_optional_field(self.header_fields, "names", parse_strings) or ()
        if len(names) not in (0, 3, 4):
            raise UnreadableLogError(Message("importers.events:invalid_name_count", count=len(names)))
        self.context = SeatContext(names)
        self.is_opened = True

    def add_event(self, event_type: str, fields: Fields) -> Event:
        if event_type in ("draw", "discard", "riichi", "deposit") and fields.get("seat") is None:
            fields["seat"] = self.get_next_drawer() if event_type == "draw" else self.get_current_seat()
        event: Event = EVENT_CODECS[event_type].decode_record(fields, self.context)
        self.has_deposits = self.has_deposits or isinstance(event, Deposit)
        self.events.append(event)
        return event

    def find_last_move(self) -> Event | None:
        recent_events = self.events[: -_MAX_LOOKBACK_EVENTS - 1 : -1]
        return next((event for event in recent_events if isinstance(event, (Deal, Draw, Discard, Call))), None)

    def get_current_seat(self) -> SeatIndex:
        move = self.find_last_move()
        if isinstance(move, (Draw, Discard, Call)):
            return move.seat
        if move is None:
            raise UnreadableLogError(Message("importers.events:move_before_deal"))
        return self.context.dealer

    def get_next_drawer(self) -> SeatIndex:
        player_count = len(self.context.names)
        if player_count and isinstance(self.find_last_move(), Discard):
            return (self.get_current_seat() + 1) % player_count
        return self.get_current_seat()

    def fill_round_fields(self, fields: Fields) -> None:
        """Derive a deal's ``wind``, ``number`` and ``dealer`` from ``round``. The first deal defaults to East 1."""
        if "round" in fields:
            match = _ROUND_NAME.fullmatch(parse_string(fields["round"], "round"))
            if match is None or "wind" in fields or "number" in fields:
                raise make_type_error(fields["round"], "round", Message("importers.events:type.round"))
            parse_wind_field(match[1], "round")  # so that an error names the field that was typed
            fields["wind"], fields["number"] = match[1], int(match[2])
        elif "wind" not in fields and "number" not in fields and self.find_last_move() is None:
            fields["wind"], fields["number"] = "east", 1
        number = fields.get("number")
        fields.setdefault("dealer", number - 1 if isinstance(number, int) else 0)

    def add_deal(self, fields: Fields) -> None:
        self.fill_round_fields(fields)
        deal: Deal = EVENT_CODECS["deal"].decode_record(fields, self.context)
        hands = list(deal.hands)
        player_count = len(self.context.names)
        if player_count and len(hands) != player_count:
            raise UnreadableLogError(
                Message("importers.events:hand_count_mismatch", count=len(hands), player_count=player_count)
            )
        if len(hands) not in (3, 4):
            raise UnreadableLogError(Message("importers.events:invalid_hand_count", count=len(hands)))
        self.context.names = self.context.names or [""] * len(hands)
        self.context.dealer = deal.dealer
        self.events.append(deal)
        if 0 <= deal.dealer < len(hands) and len(hands[deal.dealer]) == 14:
            self.events.append(Draw(deal.dealer, hands[deal.dealer][13]))
            hands[deal.dealer] = hands[deal.dealer][:13]
            deal.hands = tuple(hands)

    def add_sheet_deal(self, fields: Fields) -> None:
        if "round" in fields:
            self.fill_round_fields(fields)
        deal: Deal = EVENT_CODECS["sheet_deal"].decode_record(fields, self.context)
        self.context.names = self.context.names or [""] * 4
        self.context.dealer = deal.dealer
        self.events.append(deal)

    def add_turn(self, fields: Fields) -> None:
        seat = fields.get("seat")
        if "draw" in fields:
            self.add_event("draw", {"seat": seat, "tile": format_tile_copy(parse_tile_field(fields["draw"], "draw"))})
        if get_optional_field(fields, "riichi", parse_bool):
            self.add_event("riichi", {"seat": seat})
        tsumogiri = get_optional_field(fields, "tsumogiri", parse_bool)
        tile = parse_tile_field(fields.get("discard", fields.get("draw") if tsumogiri else None), "discard")
        self.add_event("discard", {"seat": seat, "tile": format_tile_copy(tile), "tsumogiri": tsumogiri})

    def add_win(self, is_tsumo: bool, fields: Fields) -> None:
        if is_tsumo:
            fields.setdefault("seat", self.get_current_seat())
            fields.setdefault("source", fields["seat"])
        else:
            fields.setdefault("source", self.get_current_seat())
        self.add_event("win", fields)

    def add_call(self, meld_type: MeldType, fields: Fields) -> None:
        move = self.find_last_move()
        if not takes_discard(meld_type):
            fields.setdefault("seat", self.get_current_seat())
        elif isinstance(move, Discard):
            fields.setdefault("called", format_tile_copy(move.tile))
        if meld_type is MeldType.CHI:
            fields.setdefault("seat", self.get_next_drawer())
        if meld_type is MeldType.NORTH:
            fields.setdefault("tiles", "4z")
        seat = parse_seat_field(fields.pop("seat", None), "seat", self.context)
        self.add_event("call", {"seat": seat, "meld": fields})

    def build_game(self, is_truncated: bool) -> Game:
        game = decode_header(self.header_fields, len(self.context.names) or 4, self.has_deposits)
        game.events = self.events
        if is_truncated or (self.header_fields.get("terminated") and not self.is_closed):
            game.header.excerpt = True
        return game


_LINE_FORMAT: Final = LineFormat(_StreamGameBuilder, '"game"')


def read_games(document: Document) -> Iterator[Game | LogError]:
    text = read_document_text(document).replace("\r\n", "\n").replace("\r", "\n")
    may_have_comments = text.startswith(("#", "/")) or any(mark in text for mark in ("\n#", "\n/", "\n ", "\n\t"))
    if may_have_comments:
        text = _COMMENT.sub("", text)
    return read_line_games(text, document.name, _LINE_FORMAT, document.first_line, document.is_last)
