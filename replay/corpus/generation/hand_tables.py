"""The hand cases of tables/hands.

The input of a row is the concealed tiles, the winning tile, and then arguments of `replay.score`, such as ``tsumo`` or
``pon=555z``. It may also have ``added_kan=``, a preset, options, and ``han=N``, which chooses indicators that give N
han in total. Indicators that the row omits make no tile dora.

An expectation is a yaku (``pinfu``, ``sanshoku=2``), an absent yaku (``!pinfu``), ``40fu``, ``3han``, ``2yakuman``, a
limit, the points (``5200``), or ``no_win``.
"""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations_with_replacement
from typing import Any, Final

from replay.calculator.input_parser import ParsedHand, Situation
from replay.calculator.validation import list_visible_tiles, validate_hand, validate_tile_supply
from replay.corpus.generation.case_factory import CaseFactory
from replay.corpus.generation.table_rows import TableRow, process_table_rows
from replay.corpus.protocol import HandAnswer
from replay.corpus.reference_engine import list_hand_answers
from replay.model.hand_value import Limit, WinningHand
from replay.model.melds import Meld, MeldType, is_kan
from replay.model.rules import Rules
from replay.model.tiles import Tile, get_kind, parse_tile, parse_tiles
from replay.model.winds import NO_SEAT
from replay.model.yaku import Yaku
from replay.scenarios import scenario
from replay.scoring.dora import get_dora_kind

_NUMBER: Final = re.compile(r"(\d+)(han|fu|yakuman|)")
_MELD_ARGUMENTS: Final = ("chi", "pon", "kan", "closed_kan")
# Every set has four plain copies of each, and each indicates the same tile with three and four players.
_PORTABLE_INDICATORS: Final = parse_tiles("1234567z12346789p12346789s")


def add_hand_table_cases(factory: CaseFactory) -> None:
    process_table_rows("hands", partial(_add_row_case, factory))


def _add_row_case(factory: CaseFactory, row: TableRow) -> None:
    hand, rules = _parse_hand(row.input)
    answer = list_hand_answers(hand, rules)[0]
    assert row.expectations and all(_matches_expectation(answer, token) for token in row.expectations), answer
    factory.add_hand_case(hand, rules, row.origin)


def _parse_hand(text: str) -> tuple[WinningHand, Rules]:
    concealed, winning_tile, *tokens = text.split()
    situation: dict[str, Any] = {}
    added_kans, rule_tokens, target_han = [], [], 0
    for token in tokens:
        name, _, value = token.partition("=")
        if name in _MELD_ARGUMENTS:
            situation.setdefault(name, []).append(value)
        elif name in Situation.__annotations__ and value not in ("true", "false"):
            situation[name] = int(value) if value.isdigit() else value or True
        elif name == "added_kan":
            added_kans.append(Meld(MeldType.ADDED_KAN, tuple(parse_tiles(value))))
        elif name == "han":
            target_han = int(value)
        else:
            rule_tokens.append(token)
    hand, rules = ParsedHand(concealed, situation).hand, _load_rules(" ".join(rule_tokens))
    hand.tile = parse_tile(winning_tile)
    hand.melds += added_kans
    if target_han:
        hand.indicators = _choose_indicators(hand, target_han - list_hand_answers(hand, rules)[0]["han"], rules)
    _add_neutral_indicators(hand, rules)
    validate_hand(hand, NO_SEAT, rules)
    validate_tile_supply(hand, [], rules)
    return hand, rules


@cache
def _load_rules(rule_tokens: str) -> Rules:
    return scenario(f"rules tenhou {rule_tokens}").rules


def _count_dora(hand: WinningHand, indicator: Tile, rules: Rules) -> int:
    tiles = [*hand.concealed, hand.tile, *hand.norths, *(tile for meld in hand.melds for tile in meld.tiles)]
    return list(map(get_kind, tiles)).count(get_dora_kind(indicator, rules.players))


def _count_unseen_copies(hand: WinningHand, tile: Tile) -> int:
    if hand.chankan and get_kind(tile) == get_kind(hand.tile):
        return 0
    return 4 - list(map(get_kind, list_visible_tiles(hand))).count(get_kind(tile))


def _choose_indicators(hand: WinningHand, dora_count: int, rules: Rules) -> list[Tile]:
    """Return the fewest indicators that give exactly `dora_count` dora."""
    values = {tile: count for tile in _PORTABLE_INDICATORS if (count := _count_dora(hand, tile, rules))}
    candidates: Iterator[tuple[Tile, ...]] = (
        tiles for size in range(6) for tiles in combinations_with_replacement(values, size)
    )
    for tiles in candidates:
        is_exact = sum(values[tile] for tile in tiles) == dora_count
        if is_exact and all(tiles.count(tile) <= _count_unseen_copies(hand, tile) for tile in tiles):
            return list(tiles)
    raise AssertionError(dora_count)


def _add_neutral_indicators(hand: WinningHand, rules: Rules) -> None:
    """Add indicators up to the number that the hand's kans have turned, and as many ura if the hand is in riichi."""
    kans = [meld for meld in hand.melds if is_kan(meld)]
    is_last_kan_pending = hand.rinshan and any(meld.type is not MeldType.CLOSED_KAN for meld in kans)
    count = max(1 + len(kans) - is_last_kan_pending, len(hand.indicators), len(hand.ura))
    neutral_tiles = (tile for tile in _PORTABLE_INDICATORS if not _count_dora(hand, tile, rules))
    for indicators in (hand.indicators, hand.ura) if hand.riichi else (hand.indicators,):
        while len(indicators) < count:
            indicators.append(next(tile for tile in neutral_tiles if _count_unseen_copies(hand, tile)))


def _matches_expectation(answer: HandAnswer, token: str) -> bool:
    if token == "no_win":
        return not answer["yaku"]
    if match := _NUMBER.fullmatch(token):
        return answer.get(match[2] or "points") == int(match[1])
    if token in Limit:
        return answer.get("limit") == token
    name, _, han = token.removeprefix("!").partition("=")
    actual_han = answer["yaku"].get(Yaku(name), 0)
    return actual_han == int(han) if han else bool(actual_han) != token.startswith("!")
