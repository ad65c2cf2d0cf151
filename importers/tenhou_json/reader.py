"""Reading the games in a tenhou.net/6 file.

A round is a list: its position (round index, honba and sticks), the scores, the indicators, the ura indicators, then
each seat's dealt hand, draw list and discard list, and last the result.
"""

import re
from collections.abc import Iterator
from typing import Final
from urllib.parse import unquote

from importers.common.converter_defects import correct_converter_payments
from importers.common.json_decoding import DecodedJson, decode_document, decode_text, read_document_text
from importers.common.json_fields import (
    Fields,
    parse_float,
    parse_int,
    parse_ints,
    parse_list,
    parse_object,
    parse_string,
)
from importers.common.parse_errors import add_round_number, build_games
from importers.common.tenhou_rule_inference import prioritize_rounding
from importers.common.title_inference import prioritize_length
from importers.tenhou_json.codes import (
    FORMAT,
    FORMAT_NAME,
    SEAT_COUNT,
    make_length_error,
    parse_seat_points,
    parse_tile_codes,
    replace_red_codes,
)
from importers.tenhou_json.profiles import read_profiles
from importers.tenhou_json.round_results import PAYMENT_FIELD, RESULT_FIELD, add_round_result
from importers.tenhou_json.rule_inference import FileDialect
from importers.tenhou_json.turn_order import SeatTurns, order_moves
from replay.model.document import Document
from replay.model.errors import LimitExceededError, LogError, UnreadableLogError
from replay.model.events import Deal, Event, GameEnd, Indicator
from replay.model.game import Game, Header, IndicatorTiming
from replay.model.messages import Message
from replay.model.rules import RIICHI_STICK_POINTS

MAX_LINK_LENGTH: Final = 1_000_000  # a link to a whole game has about 30,000 characters

_FIRST_HAND_INDEX: Final = 4
_ITEMS_PER_SEAT: Final = 3
_ROUND_LENGTH: Final = _FIRST_HAND_INDEX + _ITEMS_PER_SEAT * SEAT_COUNT + 1

_LINE_END: Final = re.compile(r"\r\n?|\n")
_LINK: Final = re.compile(r"[#?&]json=(.*)")
_JSON_LINE: Final = re.compile(r'[\s\ufeff]*[][{}",]|\s+[-\dtfn]')
_LINK_OPTIONS: Final = re.compile(r"(?:&\w{1,9}=\w{0,9}){1,9}$")

_GAME_FIELD: Final = Message("importers.common:field.game")
_ROUND_FIELD: Final = Message("importers.common:field.round")
_POSITION_FIELD: Final = Message("importers.tenhou_json:field.position")
_SCORES_FIELD: Final = Message("importers.tenhou_json:field.scores")
_INDICATOR_FIELD: Final = Message("importers.tenhou_json:field.indicator")
_URA_INDICATOR_FIELD: Final = Message("importers.tenhou_json:field.ura_indicator")
_DEALT_TILE_FIELD: Final = Message("importers.tenhou_json:field.dealt_tile")


class _GameParts:
    """The JSON objects of one game: a single object, or one for each round."""

    def __init__(self, first_part: object) -> None:
        self.parts: Final = [first_part]
        self.is_truncated = False
        self.repeated_round_numbers: Final[set[int]] = set()


def read_games(document: Document) -> Iterator[Game | LogError]:
    decoded = _decode_values(document)
    games = _group_parts(decoded.values)
    if not games:
        raise UnreadableLogError(Message("importers.common:no_game"))
    last_part = games[-1].parts[-1]
    has_standings = isinstance(last_part, dict) and "sc" in last_part
    games[-1].is_truncated = decoded.is_truncated and not has_standings
    yield from build_games(games, lambda game_parts: _build_game(game_parts, document.name), FORMAT_NAME)
    if decoded.is_truncated and has_standings:
        yield UnreadableLogError(Message("importers.common:truncated_json"))


def _decode_values(document: Document) -> DecodedJson:
    if document.data.startswith(b"{") and b'"log"' in document.head:
        return decode_document(document)
    text = read_document_text(document)
    if not text.lstrip("\ufeff \t\r\n").startswith(("{", "[")) or ("json=" in text and '"log"' not in text):
        text = _extract_json(text)
    return decode_text(text, document.first_line)


def _extract_json(text: str) -> str:
    """Replace each viewer link with its JSON, and each title or note with an empty line."""
    lines: list[str] = []
    for line in _LINE_END.split(text):
        link = _LINK.search(line)
        if link is not None:
            if len(line) > MAX_LINK_LENGTH:
                raise LimitExceededError(Message("importers.tenhou_json:link_too_long", limit=MAX_LINK_LENGTH))
            line = link[1].strip()
            options = _LINK_OPTIONS.search(line, max(0, len(line) - 200))
            line = unquote(line if options is None else line[: options.start()])
        elif _JSON_LINE.match(line) is None:
            line = ""
        lines.append(line)
    return "\n".join(lines)


def _group_parts(values: list[object]) -> list[_GameParts]:
    games: list[_GameParts] = []
    for value in values:
        for part in value if isinstance(value, list) else [value]:
            if games and part == games[-1].parts[-1] and is_single_round(part):
                games[-1].repeated_round_numbers.add(len(games[-1].parts))
            elif games and is_continuation(games[-1].parts[-1], part):
                games[-1].parts.append(part)
            else:
                games.append(_GameParts(part))
    return games


def is_single_round(part: object) -> bool:
    rounds = part.get("log") if isinstance(part, dict) and "sc" not in part else None
    return isinstance(rounds, list) and len(rounds) == 1


def is_continuation(earlier_part: object, later_part: object) -> bool:
    """Return whether two objects hold consecutive rounds of one game.

    A wrong round number or a wrong score must be reported as a finding, so only both together start another game.
    """
    if not isinstance(earlier_part, dict) or not isinstance(later_part, dict):
        return False
    if any(earlier_part.get(key) != later_part.get(key) for key in ("name", "ref", "rule")):
        return False
    # Standings end a game, unless they are repeated with each of its rounds.
    if earlier_part.get("sc") and (earlier_part["sc"] != later_part.get("sc") or earlier_part == later_part):
        return False
    try:
        earlier_round = parse_list(parse_list(earlier_part.get("log"), "log")[-1], _ROUND_FIELD)
        later_round = parse_list(parse_list(later_part.get("log"), "log")[0], _ROUND_FIELD)
        uncarried_count = _count_uncarried_scores(earlier_round, later_round)
        if uncarried_count == 0:
            return True
        # One wrong score is a finding even if the rules move the deal in an unusual way.
        return _is_next_position(earlier_round, later_round) and (
            uncarried_count == 1 or _is_after_result(earlier_round, later_round)
        )
    except IndexError, UnreadableLogError:
        return True  # the error is reported when the game is built


def _is_next_position(earlier_round: list[object], later_round: list[object]) -> bool:
    earlier, later = parse_ints(earlier_round[0], _POSITION_FIELD), parse_ints(later_round[0], _POSITION_FIELD)
    round_step = later[0] - earlier[0]
    if round_step == 0:
        return later[1] == earlier[1] + 1
    skips_empty_seat = round_step == 2 and earlier[0] % SEAT_COUNT == 2 and _count_players(earlier_round) == 3
    return (round_step == 1 or skips_empty_seat) and later[1] in (0, earlier[1] + 1)


def _is_after_result(earlier_round: list[object], later_round: list[object]) -> bool:
    """Return whether the dealer keeps the deal, and the honba are reset, as the earlier round's winners require."""
    earlier, later = parse_ints(earlier_round[0], _POSITION_FIELD), parse_ints(later_round[0], _POSITION_FIELD)
    winners = [parse_list(win, RESULT_FIELD)[0] for win in parse_list(earlier_round[-1], RESULT_FIELD)[2::2]]
    if not winners:
        return later[1] != 0
    return later[0] == earlier[0] if earlier[0] % SEAT_COUNT in winners else later[1] == 0


def _count_uncarried_scores(earlier_round: list[object], later_round: list[object]) -> int:
    """The payments omit riichi deposits, so each score may be one stick lower than they give."""
    player_count = _count_players(earlier_round)
    expected_scores = list(parse_seat_points(earlier_round[1], player_count, _SCORES_FIELD))
    for payment in parse_list(earlier_round[-1], RESULT_FIELD)[1::2]:
        for seat, delta in enumerate(parse_seat_points(payment, player_count, PAYMENT_FIELD)):
            expected_scores[seat] += delta
    later_scores = parse_seat_points(later_round[1], player_count, _SCORES_FIELD)
    differences = [expected_scores[seat] - later_scores[seat] for seat in range(player_count)]
    return player_count - differences.count(0) - differences.count(RIICHI_STICK_POINTS)


def _count_players(round_items: list[object]) -> int:
    start = _FIRST_HAND_INDEX + 3 * _ITEMS_PER_SEAT  # of the fourth seat
    return 4 if len(round_items) > start + 1 and any(round_items[start : start + _ITEMS_PER_SEAT]) else 3


def _build_game(game_parts: _GameParts, file_name: str) -> Game:
    parts = [parse_object(part, _GAME_FIELD) for part in game_parts.parts]
    rounds = [parse_list(item, _ROUND_FIELD) for part in parts for item in parse_list(part.get("log"), "log")]
    if not rounds:
        raise UnreadableLogError(Message("importers.common:no_rounds"))
    if len(rounds[0]) < _FIRST_HAND_INDEX:
        raise UnreadableLogError(Message("importers.tenhou_json:no_first_deal"))
    fields, player_count = parts[0], _count_players(rounds[0])
    position = parse_ints(rounds[0][0], _POSITION_FIELD)
    scores = parse_seat_points(rounds[0][1], player_count, _SCORES_FIELD)
    game_end = _parse_game_end(parts[-1], player_count)
    # With standings, a first round other than East 1 is an error, unless its scores also show that play had begun.
    starts_late = position[:2] != (0, 0) and (game_end is None or len(set(scores)) > 1)
    dialect = FileDialect(fields, file_name, scores, sum(position[2:]), game_end is not None)
    events: list[Event] = []
    for round_number, round_items in enumerate(rounds, 1):
        try:
            add_round_events(round_items, dialect, events)
        except UnreadableLogError as error:
            raise add_round_number(error, round_number) from None
    if game_end is not None:
        events.append(game_end)
    names = _parse_names(fields, player_count)
    header = Header(
        FORMAT,
        names,
        dialect.evidence,
        log_id=dialect.log_id,
        date=dialect.date,
        title=dialect.title,
        room=dialect.room,
        profiles=read_profiles(fields, names, dialect.log_id),
        indicator_timing=IndicatorTiming.UNTIMED,
        records_deposits=False,
        records_end=game_end is not None,
        excerpt=game_parts.is_truncated or dialect.is_excerpt or starts_late,
    )
    prioritize_rounding(header.evidence, events)
    prioritize_length(header.evidence, events)
    repeated_numbers = sorted(game_parts.repeated_round_numbers)
    defects = [Message("importers.tenhou_json:repeated_round", round_number=number) for number in repeated_numbers]
    if dialect.is_converted:
        defects += correct_converter_payments(events)
    return Game(header, events, defects)


def _parse_names(fields: Fields, player_count: int) -> tuple[str, ...]:
    names = [parse_string(name or "", "name") for name in parse_list(fields.get("name") or [], "name")[:player_count]]
    return (*names, *[""] * (player_count - len(names)))


def add_round_events(round_items: list[object], dialect: FileDialect, events: list[Event]) -> None:
    player_count = dialect.player_count
    if len(round_items) not in (_ROUND_LENGTH, _FIRST_HAND_INDEX + _ITEMS_PER_SEAT * player_count + 1):
        raise UnreadableLogError(
            Message("importers.tenhou_json:wrong_round_length", count=len(round_items), expected=_ROUND_LENGTH)
        )
    if _count_players(round_items) != player_count:
        raise UnreadableLogError(Message("importers.tenhou_json:player_count_changes"))
    position = parse_ints(round_items[0], _POSITION_FIELD)
    if len(position) != 3 or not 0 <= position[0] < 1000 or position[0] % SEAT_COUNT >= player_count:
        raise UnreadableLogError(Message("importers.tenhou_json:invalid_position"))
    if dialect.has_plain_red_codes:
        round_items = [*round_items[:2], *[replace_red_codes(item) for item in round_items[2:-1]], round_items[-1]]
    indicators = parse_tile_codes(round_items[2], _INDICATOR_FIELD)
    if not indicators:
        raise UnreadableLogError(Message("importers.tenhou_json:no_indicator"))
    round_index, honba, sticks = position
    wind, dealer = round_index // SEAT_COUNT % 4, round_index % SEAT_COUNT
    hand_indexes = [_FIRST_HAND_INDEX + _ITEMS_PER_SEAT * seat for seat in range(player_count)]
    hands = tuple([parse_tile_codes(round_items[index], _DEALT_TILE_FIELD) for index in hand_indexes])
    scores = parse_seat_points(round_items[1], player_count, _SCORES_FIELD)
    events.append(Deal(wind, dealer + 1, dealer, hands, indicators[0], honba, sticks, scores))
    for tile in indicators[1:]:
        events.append(Indicator(tile))
    seats = [SeatTurns(seat, player_count) for seat in range(player_count)]
    for seat, index in enumerate(hand_indexes):
        seats[seat].read_lists(round_items[index + 1], round_items[index + 2], dialect.marks_tsumogiri)
    events.extend(order_moves(seats, dealer))
    ura = parse_tile_codes(round_items[3], _URA_INDICATOR_FIELD)
    add_round_result(round_items[-1], dialect, ura, [turns.has_riichi for turns in seats], events)


def _parse_game_end(fields: Fields, player_count: int) -> GameEnd | None:
    """``sc`` has a score and a result for each seat."""
    values = parse_list(fields.get("sc") or [], "sc")
    if not any(values):
        return None
    if len(values) < 2 * player_count:
        raise make_length_error("sc", len(values), player_count)
    if any(values[2 * player_count : 2 * SEAT_COUNT]):
        raise UnreadableLogError(Message("importers.tenhou_json:empty_seat_points", field="sc"))
    scores = tuple([parse_int(values[2 * seat], "sc") for seat in range(player_count)])
    results = tuple([round(parse_float(values[2 * seat + 1], "sc") * 1000) for seat in range(player_count)])
    return GameEnd(scores=scores, results=results)
