"""The decision, round and illegal cases of tables/moves.

The input of a row is a scenario, in which ``;`` ends a line. Its preset is `tenhou` unless it names another. After it,
``@type field=JSON`` adds an event that the notation lacks, and ``@last field=JSON`` sets fields of the last event. A
JSON object is written in ``<>``. The expectations determine the kind of case:

- A seat's letter starts a decision at the end of the scenario. It is followed by legal moves (``chi=34m``, ``ron``),
  illegal moves (``!discard=2m``), ``waits=14s`` and ``furiten=discard``. Each named move is also an illegal case.
- A finding code gives an illegal case, and ``legal`` gives one whose move, the last event, is legal.
- Without expectations the row gives a round case. The scenario's claims, such as its payments, must be correct.
"""

import re
from functools import partial
from typing import Final

import orjson

from replay.corpus.excerpt_replay import audit_excerpt, list_errors, replay_excerpt
from replay.corpus.generation.case_factory import CaseFactory
from replay.corpus.generation.decision_points import build_move_events, build_point
from replay.corpus.generation.round_extraction import extract_moves
from replay.corpus.generation.table_rows import TableRow, process_table_rows
from replay.corpus.input_codec import decode_events, encode_events
from replay.corpus.protocol import DecisionAnswer, EncodedAction, EncodedEvent
from replay.corpus.reference_engine import encode_action
from replay.engine.game_replayer import replay_game
from replay.engine.legal_moves import list_candidate_moves
from replay.model.actions import Action
from replay.model.finding_codes import Severity
from replay.model.game import Game
from replay.model.rules import Rules
from replay.model.tiles import format_tile, parse_tiles
from replay.scenarios import scenario
from replay.scenarios.token_parser import SEAT_LETTERS

# A decision without any of these is also built for three players.
_FOUR_PLAYER_PATTERN: Final = re.compile(r"[02-8]\d*m|\b(N|chi|rules|round|skip)\b")
_OBJECT_BRACKETS: Final = str.maketrans("<>", "{}")


def add_move_table_cases(factory: CaseFactory) -> None:
    process_table_rows("moves", partial(_add_row_cases, factory))


def _add_row_cases(factory: CaseFactory, row: TableRow) -> None:
    game, rules = _build_game(row, "tenhou")
    match row.expectations:
        case []:
            moves = _encode_first_round(game, rules)
            assert factory.add_round_case(moves, audit_excerpt(decode_events(moves), rules), row.origin)
        case ["legal"]:
            assert not (errors := list_errors(audit_excerpt(game.events, rules))), errors
            factory.add_control_case(game.events, type(game.events[-1]), rules, row.origin)
        case [code]:
            codes = [error.code for error in list_errors(audit_excerpt(game.events, rules))]
            assert codes[:1] == [code] and factory.add_illegal_case(game.events, rules, row.origin), codes
        case _:
            _add_decision_cases(factory, row, game, rules)
            if row.is_first_rotation and not _FOUR_PLAYER_PATTERN.search(" ".join([row.input, *row.expectations])):
                _add_decision_cases(factory, row._replace(is_first_rotation=False), *_build_game(row, "tenhou-3p"))


def _build_game(row: TableRow, default_preset: str) -> tuple[Game, Rules]:
    statements, *event_texts = row.input.split("@")
    setup = scenario("\n".join([f"rules {default_preset}", *statements.split(";")]))
    game = setup.game(is_portable=True)
    for event_type, *tokens in (text.translate(_OBJECT_BRACKETS).split() for text in event_texts):
        fields = encode_events([game.events.pop()])[0] if event_type == "last" else {"type": event_type}
        fields |= {name: orjson.loads(value) for name, value in (token.split("=") for token in tokens)}
        game.events += decode_events([fields])
    return game, setup.rules


def _encode_first_round(game: Game, rules: Rules) -> list[EncodedEvent]:
    result = replay_game(game, rules)
    assert not (errors := [finding.code for finding in result.findings if finding.severity is Severity.ERROR]), errors
    return encode_events(extract_moves(game, result, result.rounds[0]))


def _add_decision_cases(factory: CaseFactory, row: TableRow, game: Game, rules: Rules) -> None:
    seat_letter, *tokens = row.expectations
    encoded_moves = _encode_first_round(game, rules)
    moves = decode_events(encoded_moves)
    table = replay_excerpt(moves, rules).table
    assert table is not None
    seat = next(seat for seat in table.seats if seat.wind == SEAT_LETTERS.index(seat_letter))
    point = build_point(table, seat, len(moves), moves_next=True)
    assert all(_matches_expectation(point.answers[0], token) for token in tokens), point.answers[0]
    factory.add_decision_case(encoded_moves, point, rules, row.origin)
    if row.is_first_rotation:
        named_actions = [_parse_action(token) for token in tokens]
        for move in list_candidate_moves(table, seat):
            if encode_action(move) in named_actions:
                events = moves + build_move_events(table, seat, move)
                if move.violation is None:
                    factory.add_control_case(events, type(events[len(moves)]), rules, row.origin)
                else:
                    factory.add_illegal_case(events, rules, row.origin)


def _parse_action(token: str) -> EncodedAction:
    name, _, tiles = token.removeprefix("!").partition("=")
    if not tiles or name not in Action:
        return EncodedAction(type=name)
    return EncodedAction(type=name, tiles=[format_tile(tile) for tile in sorted(parse_tiles(tiles))])


def _matches_expectation(answer: DecisionAnswer, token: str) -> bool:
    name, _, value = token.removeprefix("!").partition("=")
    if name == "waits":
        return answer["waits"] == [format_tile(tile) for tile in sorted(parse_tiles(value))]
    if name == "furiten":
        return answer["furiten_kind"] == (value or None)
    if value:
        is_legal = _parse_action(token) in answer["actions"]
    else:
        is_legal = any(action["type"] == Action(name) for action in answer["actions"])
    return is_legal != token.startswith("!")
