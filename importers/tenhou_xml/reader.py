"""Reading the games in a Tenhou XML document."""

import re
from collections.abc import Iterator, Mapping
from typing import Final
from urllib.parse import unquote_to_bytes

from importers.common.parse_errors import describe_value_error
from importers.common.tenhou_ranks import ROOM_BITS, ROOM_NAMES
from importers.common.tenhou_rule_inference import NO_RED_FIVES, find_log_id, get_log_date, prioritize_rounding
from importers.tenhou_xml.codes import FORMAT, CodeTable, get_code_table
from importers.tenhou_xml.move_tags import NO_MOVE, RUN_TAG, parse_move_name
from importers.tenhou_xml.profiles import read_profiles
from importers.tenhou_xml.rule_inference import get_player_count, infer_rules
from importers.tenhou_xml.tag_decoder import add_tag_events
from importers.tenhou_xml.xml_parser import TagList, get_text_attribute, parse_tags
from replay.model.document import Document
from replay.model.errors import LogError, UnreadableLogError, UnsupportedLogError
from replay.model.events import Deal, Event, GameEnd
from replay.model.game import Game, Header
from replay.model.messages import Message

# Each of several concatenated files keeps its byte order mark and XML declaration.
_ROOT_TAG: Final = re.compile(r"\ufeff?(?:<\?xml[^<>]*>\s*)?<mjloggm(?=[\s>])")
_ESCAPED_BYTES: Final = re.compile(r"(?:%[0-9A-F][0-9A-F])*+")
_HEADER_TAGS: Final = ("SHUFFLE", "GO", "TAIKYOKU")


def read_games(document: Document) -> Iterator[Game | LogError]:
    parts, file_name = [document.data.lstrip()], document.name
    markup = document.data.replace(b"\0", b"")
    if markup.find(b"<mjloggm", markup.find(b"<mjloggm") + 1) > 0:
        parts = [f"<mjloggm{part}".encode() for part in _ROOT_TAG.split(document.text("replace"))[1:]]
        file_name = ""  # a log id in it cannot apply to several games
    for part in parts:
        try:
            yield _read_game(part, file_name)
        except LogError as error:
            yield error


def _read_game(data: bytes, file_name: str) -> Game:
    tags = parse_tags(data)
    leading_tags = _collect_leading_tags(tags)
    if "GO" not in leading_tags:
        raise UnreadableLogError(Message("importers.tenhou_xml:missing_go_tag"))
    try:
        table_type = int(leading_tags["GO"]["type"])
        header = _build_header(leading_tags, table_type, find_log_id(file_name))
    except KeyError, ValueError:
        raise UnreadableLogError(Message("importers.tenhou_xml:invalid_go_tag")) from None
    has_seed = bool(header.seed) or "shuffle" in leading_tags.get("INIT", {})
    events = _decode_events(tags, get_code_table(not table_type & NO_RED_FIVES, len(header.names)), has_seed)
    if tags.is_truncated and events and isinstance(events[-1], GameEnd):
        events.pop()  # a truncated file never counts as a complete game
    if not header.seed:
        _drop_placeholder_dice(events)
    prioritize_rounding(header.evidence, events)
    return Game(header, events, tags.defects)


def _collect_leading_tags(tags: TagList) -> dict[str, Mapping[str, str]]:
    """Return the attributes of the first tag of each name, up to and including the first ``INIT``."""
    leading_tags: dict[str, Mapping[str, str]] = {}
    for index, tag in enumerate(tags.names):
        leading_tags.setdefault(tag, tags.attributes[index])
        if tag == "INIT":
            break
    return leading_tags


def _build_header(leading_tags: dict[str, Mapping[str, str]], table_type: int, log_id: str) -> Header:
    if leading_tags.get("TAIKYOKU", {}).get("oya", "0") != "0":
        raise UnsupportedLogError(Message("importers.tenhou_xml:first_dealer"))
    go_tag, player_tag, first_deal = leading_tags["GO"], leading_tags.get("UN", {}), leading_tags.get("INIT", {})
    player_count = get_player_count(table_type)
    names = tuple([_unquote_attribute(player_tag, f"n{seat}") for seat in range(player_count)])
    game_seed = leading_tags.get("SHUFFLE", {}).get("seed", "").strip()
    first_seed = game_seed or first_deal.get("shuffle", "")
    evidence = infer_rules(go_tag, first_deal, log_id, first_seed)
    title = _unquote_attribute(go_tag, "title")
    profiles = read_profiles(player_tag, player_count, first_seed)
    # The table type cannot omit the room, so in a log that lacks Tenhou's profiles, zero bits do not state 般.
    room = ROOM_NAMES[table_type & ROOM_BITS] if profiles or table_type & ROOM_BITS else ""
    return Header(FORMAT, names, evidence, log_id, get_log_date(log_id), title, game_seed, profiles=profiles, room=room)


def _unquote_attribute(attributes: Mapping[str, str], name: str) -> str:
    text = get_text_attribute(attributes, name)
    # Tenhou escapes every byte, and `fromhex` takes a tenth of the time.
    data = bytes.fromhex(text.replace("%", "")) if _ESCAPED_BYTES.fullmatch(text) else unquote_to_bytes(text)
    return data.decode(errors="replace")


def _decode_events(tags: TagList, codes: CodeTable, has_seed: bool) -> list[Event]:
    events: list[Event] = []
    has_player_names = False
    run_index = 0
    for index in range(1, len(tags.names)):
        tag = tags.names[index]
        if tags.move_runs and tag == RUN_TAG:
            for move_code in tags.move_runs[run_index]:
                events.append(codes.get_move(move_code))
            run_index += 1
        elif (move_code := parse_move_name(tag)) != NO_MOVE:
            events.append(codes.get_move(move_code))
        elif tag == "UN" and not has_player_names and not any(isinstance(event, Deal) for event in events):
            has_player_names = True  # the first UN tag names the players, and each later one is a reconnection
        elif tag not in _HEADER_TAGS:
            try:
                add_tag_events(tag, tags.attributes[index] or {}, codes, has_seed, events)
            except KeyError as error:
                message = Message("importers.tenhou_xml:missing_attribute", tag=tag, attribute=error.args[0])
                raise UnreadableLogError(message) from None
            except (ValueError, OverflowError) as error:
                message = Message("importers.tenhou_xml:invalid_tag", tag=tag, reason=describe_value_error(error))
                raise UnreadableLogError(message) from None
    return events


def _drop_placeholder_dice(events: list[Event]) -> None:
    """``INIT`` requires dice, so a tool that has none writes two ones for every deal. Only a seed can confirm them."""
    deals = [event for event in events if isinstance(event, Deal)]
    if all(deal.dice == (1, 1) and not deal.seed for deal in deals):
        for deal in deals:
            deal.dice = None
