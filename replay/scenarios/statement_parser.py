"""Converting statements, such as ``S pon 5z from W``, to a game's events."""

import re
from typing import Any, Final

from replay.model.events import Chombo, DeadHand, Deal, Deposit, Event
from replay.model.melds import Meld, MeldType, takes_discard
from replay.model.messages import InvalidValueError, Message
from replay.model.rules import Rules
from replay.model.tiles import NO_TILE, Tile
from replay.model.winds import NO_SEAT, SeatIndex
from replay.scenarios.result_parser import (
    COUNTER_PARSERS,
    add_adjustment,
    add_game_end,
    add_payment,
    add_ryuukyoku,
    add_win,
)
from replay.scenarios.round_builder import RoundBuilder
from replay.scenarios.token_parser import (
    SEAT_LETTERS,
    ScenarioError,
    parse_claims,
    parse_integer,
    parse_integers,
    parse_optional_tile,
    parse_tile,
    parse_tiles,
)

# For each call's verb, its meld type and the number of copies that a single tile stands for.
_CALL_VERBS: Final = {
    "chi": (MeldType.CHI, 3),
    "pon": (MeldType.PON, 3),
    "kan": (MeldType.OPEN_KAN, 4),
    "added-kan": (MeldType.ADDED_KAN, 1),
    "closed-kan": (MeldType.CLOSED_KAN, 4),
    "north": (MeldType.NORTH, 1),
}
_RESULT_HANDLERS: Final = {
    "ryuukyoku": add_ryuukyoku,
    "pay": add_payment,
    "adjust": add_adjustment,
    "end": add_game_end,
}
# The values of `Discard.tsumogiri` and `Riichi.double`.
_DISCARD_FLAGS: Final = {"tsumogiri": True, "tedashi": False, "double": True, "single": False}
_SEAT_TOKEN: Final = re.compile(r"[ESWN]!?")
_ROUND_TOKEN: Final = re.compile(r"[ESWN][1-4]")
_TILE_TOKEN: Final = re.compile(r"\dr?[mpsz]")


def parse_statements(statements: list[str], rules: Rules, is_portable: bool = False) -> list[Event]:
    """Raises `ScenarioError`."""
    builders: list[RoundBuilder] = []
    if not statements or not statements[0].startswith("round "):
        statements = ["round E1", *statements]
    for statement in statements:
        keyword, *tokens = statement.replace(": ", " ").split()
        try:
            if keyword == "round":
                deal = _parse_deal(tokens, rules, is_first_round=not builders)
                builders.append(RoundBuilder(rules, deal, is_portable))
            elif _SEAT_TOKEN.fullmatch(keyword) and tokens:
                seat = builders[-1].parse_seat(keyword[0])
                _apply_seat_statement(builders[-1], seat, tokens[0], tokens[1:], is_immediate=keyword.endswith("!"))
            else:
                _apply_table_statement(builders[-1], keyword, tokens)
        except InvalidValueError as error:
            raise ScenarioError(Message("common:located", location=repr(statement), message=error.message)) from None
    try:
        return [event for builder in builders for event in builder.build_events()]
    except InvalidValueError as error:
        raise ScenarioError(error.message) from None


def _parse_deal(tokens: list[str], rules: Rules, is_first_round: bool) -> Deal:
    """The first round defaults to the starting scores and counters. A later one claims only the values in `tokens`."""
    if not tokens or not _ROUND_TOKEN.fullmatch(tokens[0]):
        raise InvalidValueError(Message("scenarios:invalid_round"))
    wind, number = SEAT_LETTERS.index(tokens[0][0]), int(tokens[0][1])
    claims: dict[str, Any] = {"dealer": number - 1}
    if is_first_round:
        claims |= {"honba": 0, "sticks": 0, "scores": (rules.start_points,) * rules.players}
    parsers = {**COUNTER_PARSERS, "dealer": parse_integer, "scores": parse_integers, "chips": parse_integers}
    claims |= parse_claims(tokens[1:], parsers)
    if claims["dealer"] not in range(rules.players):
        raise InvalidValueError(Message("scenarios:invalid_dealer", seat=claims["dealer"]))
    return Deal(wind, number, hands=(), indicator=NO_TILE, **claims)


def _apply_table_statement(builder: RoundBuilder, keyword: str, tokens: list[str]) -> None:
    match [keyword, *tokens]:
        case ["..."]:
            builder.skip_turns(builder.tiles_left - builder.player_count)
        case ["skip", "to", tiles_left]:
            builder.skip_turns(parse_integer(tiles_left))
        case ["indicator", tile]:
            builder.set_first_indicator(parse_tile(tile))
        case ["flip"] | ["flip", _]:
            builder.add_indicator(parse_optional_tile(tokens))
        case ["no", "stick"]:
            builder.cancel_pending_deposit()
        case _ if keyword in _RESULT_HANDLERS:
            _RESULT_HANDLERS[keyword](builder, tokens)
        case _:
            raise InvalidValueError(Message("scenarios:unknown_statement"))


def _apply_seat_statement(
    builder: RoundBuilder, seat: SeatIndex, verb: str, tokens: list[str], is_immediate: bool
) -> None:
    """With `is_immediate`, the turns and the draw that would precede the move are not inserted."""
    match [verb, *tokens]:
        case _ if verb in _CALL_VERBS:
            _add_call(builder, seat, verb, tokens, is_immediate)
        case ["holds", tiles]:
            builder.set_dealt_tiles(seat, parse_tiles(tiles))
        case ["discards", "only", "orphans"]:
            builder.orphan_discard_seats.add(seat)
        case ["draws", *_]:
            if not is_immediate:
                builder.advance_to_draw(seat)
            builder.add_draw(seat, parse_optional_tile(tokens))
        case ["discards" | "riichi", *_]:
            flag = _DISCARD_FLAGS[tokens.pop()] if tokens and tokens[-1] in _DISCARD_FLAGS else None
            discard = parse_optional_tile(tokens)
            if not is_immediate:
                builder.advance_to_discard(seat, discard)
            add_move = builder.add_discard if verb == "discards" else builder.add_riichi
            add_move(seat, discard, flag)
        case ["ron", tile, "from", source_letter, *claim_tokens]:
            _add_source_discard(builder, source_letter, parse_tile(tile))
            add_win(builder, seat, builder.current_seat, claim_tokens)
        case ["ron", *_]:
            add_win(builder, seat, builder.current_seat, tokens)
        case ["tsumo", *_]:
            if tokens and _TILE_TOKEN.fullmatch(tokens[0]):
                builder.advance_to_draw(seat)
                builder.add_draw(seat, parse_tile(tokens.pop(0)))
            add_win(builder, seat, seat, tokens)
        case ["stick", *_]:
            builder.cancel_pending_deposit()
            claims = parse_claims(tokens, {"score": parse_integer, "scores": parse_integers, "sticks": parse_integer})
            builder.add_event(Deposit(seat, **claims))
        case ["chombo"]:
            builder.add_event(Chombo(seat))
        case ["dead-hand"]:
            builder.add_event(DeadHand(seat))
        case _:
            raise InvalidValueError(Message("scenarios:unknown_move"))


def _add_call(builder: RoundBuilder, seat: SeatIndex, verb: str, tokens: list[str], is_immediate: bool) -> None:
    meld_type, copy_count = _CALL_VERBS[verb]
    tile_token, *tokens = tokens or ["4z" if meld_type is MeldType.NORTH else "none"]
    tiles = parse_tiles(tile_token)
    if not tiles:
        raise InvalidValueError(Message("scenarios:missing_meld_tiles"))
    if len(tiles) == 1:
        tiles *= copy_count
    is_on_discard = takes_discard(meld_type)
    if not is_on_discard and not is_immediate:
        builder.advance_to_discard(seat, tiles[-1])
    if len(tokens) > 1 and tokens[0] == "from":
        _add_source_discard(builder, tokens[1], tiles[0])
        tokens = tokens[2:]
    claims = parse_claims(tokens, {"source": builder.parse_seat})
    source = claims.get("source", builder.current_seat if is_on_discard else NO_SEAT)
    builder.add_call(seat, Meld(meld_type, tiles, tiles[0] if is_on_discard else NO_TILE, source))


def _add_source_discard(builder: RoundBuilder, source_letter: str, tile: Tile) -> None:
    """Add the discard that a ``from`` clause implies."""
    source = builder.parse_seat(source_letter)
    builder.advance_to_discard(source, tile)
    builder.add_discard(source, tile)
