"""The illegal cases, and their controls, that compare a round with a seeded or a committed wall."""

import hashlib
from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise
from random import Random
from typing import Final

from replay.corpus.excerpt_replay import audit_excerpt, list_errors
from replay.corpus.generation.case_factory import CaseFactory
from replay.corpus.generation.round_extraction import resolve_unknown_options
from replay.engine.checks.tile import get_kinds_in_play
from replay.engine.tenhou_shuffle import BASE64_SEED_FORMAT, HEX_SEED_FORMAT, PER_ROUND_SEED_FORMAT, TenhouShuffler
from replay.engine.wall import HAND_SIZE, Wall, count_set_tiles
from replay.faults import KINDS, FaultInjector
from replay.model.events import Call, Chombo, CommittedWall, Deal, Draw, Event, Indicator, Win
from replay.model.finding_codes import Family, FindingCode
from replay.model.game import Game
from replay.model.melds import is_chi_or_pon
from replay.model.messages import Message
from replay.model.rule_choices import ExtensionRule, LengthRule
from replay.model.rules import Rules
from replay.model.tiles import Tile, format_tile, get_copy, get_kind, list_kinds, make_tile
from replay.rulesets import load_rules
from replay.scenarios import scenario
from replay.selfplay import play_game
from replay.selfplay.wall_generator import WallMode
from replay.text import render_english

# Seed 9 gives a game with a kan, an ura indicator and a second deal.
_WALL_GAMES: Final = ((9, WallMode.SEED), (1, WallMode.COMMITTED))
_SEED: Final = f"{BASE64_SEED_FORMAT},{b64encode(Random(1).randbytes(2496)).decode()}"
_DEAD_WALL_SCENARIOS: Final = (
    """rules tenhou
    E closed-kan 1p, flip, E closed-kan 9p, flip, E closed-kan 1s, flip
    E draws 9s, E discards 9s, S holds 123m456789m2z555z, S riichi, E draws 1z, E discards 1z, S draws 5z
    S closed-kan 5z, flip, S tsumo 2z: ura=2p3p4p6p7p""",
    """rules tenhou-3p
    S holds 123678p234s9m555z, E north, E north, E closed-kan 1s, flip, S riichi, S ron 9m from W: ura=2z3z""",
)


def add_wall_cases(factory: CaseFactory) -> None:
    _add_selfplay_wall_cases(factory)
    _add_committed_wall_cases(factory)
    for preset in ("tenhou", "tenhou-3p"):
        rules = replace(resolve_unknown_options(load_rules(preset)), red_tiles=())
        _add_seeded_deal_cases(factory, rules, _SEED)
        for seed_format in (PER_ROUND_SEED_FORMAT, HEX_SEED_FORMAT):
            _add_round_seed_cases(factory, rules, f"{seed_format},1,2,3")
    for statements in _DEAD_WALL_SCENARIOS:
        _add_dead_wall_cases(factory, statements)


def _add_selfplay_wall_cases(factory: CaseFactory) -> None:
    rules = replace(load_rules("tenhou"), length=LengthRule.ONE_ROUND, extension=ExtensionRule.NONE)
    rules = resolve_unknown_options(rules)
    for seed, wall_mode in _WALL_GAMES:
        game, origin = play_game(seed, rules, walls=wall_mode), {"selfplay": seed}
        event_types = [type(event) for event in game.events]
        for faulty_game in _generate_wall_faults(game, rules, Random(seed)):
            if illegal_event := factory.add_illegal_case(faulty_game.events, rules, origin, faulty_game.header.seed):
                legal_events = game.events[: event_types.index(type(illegal_event)) + 1]
                factory.add_control_case(legal_events, type(illegal_event), rules, origin, game.header.seed)


def _add_committed_wall_cases(factory: CaseFactory) -> None:
    """Each form of a committed wall, correct and wrong. A wall may omit the hands and the dealer's first draw."""
    for preset in ("tenhou", "tenhou-3p"):
        rules = resolve_unknown_options(load_rules(preset))
        rules = replace(rules, length=LengthRule.ONE_ROUND, extension=ExtensionRule.NONE)
        deal, *later_events = play_game(1, rules, walls=WallMode.COMMITTED).events[:4]
        assert isinstance(deal, Deal) and deal.wall is not None
        text, salt, origin = deal.wall.text, "salt", {"selfplay": 1}
        md5, sha256 = hashlib.md5(text.encode()).hexdigest(), hashlib.sha256((text + salt).encode()).hexdigest()
        salt_sha256 = hashlib.sha256(salt.encode()).hexdigest()
        undealt_text = text[2 * (HAND_SIZE * rules.players + 1) :]
        for wall in (
            CommittedWall(text, md5.upper(), sha256, salt, salt_sha256),
            CommittedWall(text, md5[::-1]),
            CommittedWall(text, md5, sha256, salt, salt_sha256[::-1]),
            CommittedWall(text, md5, sha256[::-1], salt),
            CommittedWall(undealt_text),
            *(CommittedWall(f"{tiles[:-2]}{tile}") for tiles in (text, undealt_text) for tile in ("2m", "1z", "?")),
        ):
            events = [replace(deal, wall=wall), *later_events]
            if not factory.add_illegal_case(events, rules, origin):
                factory.add_control_case(events, type(events[-1]), rules, origin)


def _generate_wall_faults(game: Game, rules: Rules, random: Random) -> Iterator[Game]:
    """Yield `game` with each kind of wall fault, and then with those that `replay.faults` has no kind for."""
    injector = FaultInjector(game, rules)
    for name, kind in KINDS.items():
        if kind.family is Family.WALL and (fault := injector.inject_fault(name, random)):
            yield fault.game
    events = game.events
    first_deal, *later_deals = [event for event in events if isinstance(event, Deal)]
    draws = [event for event in events if isinstance(event, Draw)]
    if first_deal.wall is not None:  # a wall that lacks its last tile
        yield replace(game, events=[replace(first_deal, wall=CommittedWall(first_deal.wall.text[:-2]))])
    if later_deals and game.header.seed:  # the seed's second wall, dealt first
        yield replace(game, events=[replace(later_deals[0], honba=0, sticks=0, scores=first_deal.scores)])
    yield replace(game, events=[replace(first_deal, indicator=draws[0].tile)])  # an indicator from the live wall
    moves = [(index, event) for index, event in enumerate(events) if not isinstance(event, Indicator)]
    for (_, call), (index, draw) in pairwise(moves):
        if isinstance(call, Call) and not is_chi_or_pon(call.meld.type) and isinstance(draw, Draw):
            next_live_draw = draws[sum(isinstance(event, Draw) for event in events[:index]) + 1]
            # a replacement tile from the live wall
            yield replace(game, events=[*events[:index], Draw(draw.seat, next_live_draw.tile)])
            break


def _add_seeded_deal_cases(factory: CaseFactory, rules: Rules, seed: str) -> None:
    """Which of a seed's walls each deal must have, and how each seat's hand may differ from it."""
    shuffler = TenhouShuffler(seed, rules.players)
    add_case = partial(_add_asserted_case, factory, rules, seed=seed)
    first_deal = _build_deal(shuffler, 0, rules)
    for wall_index in (0, 1, 39):
        deal = _build_deal(shuffler, wall_index, rules)
        add_case([deal], FindingCode.WALL_OUT_OF_ORDER if wall_index else None)
        if wall_index == 1:  # An excerpt may start at any wall.
            add_case([replace(deal, wind=1)], None)
            add_case([replace(deal, honba=1)], None)
    add_case([first_deal, first_deal], FindingCode.TURN_NO_ENDING)
    for dealer in range(1, rules.players):
        deal = _build_deal(shuffler, 2, rules, dealer)
        add_case([deal], None)
        add_case([replace(deal, hands=_build_deal(shuffler, 2, rules).hands)], FindingCode.WALL_DEAL)
    for start_index, later_indexes in ((0, (0, 1, 2)), (2, (0, 2, 3, 4))):
        deal = replace(_build_deal(shuffler, start_index, rules), wind=1)
        draw = Draw(0, shuffler.get_wall(start_index).tiles[HAND_SIZE * rules.players])
        for wall_index in later_indexes:
            next_deal = replace(_build_deal(shuffler, wall_index, rules), wind=1, scores=None)
            code = None if wall_index == start_index + 1 else FindingCode.WALL_OUT_OF_ORDER
            add_case([deal, draw, Chombo(1), next_deal], code)
            if wall_index != start_index:
                add_case([deal, Chombo(1), next_deal], code)
    hands = first_deal.hands
    add_case([replace(first_deal, hands=tuple(hand[::-1] for hand in hands))], None)
    add_case([replace(first_deal, hands=(hands[0][:-1], *hands[1:]))], FindingCode.TILE_HAND_SIZE)
    dealt_kinds = {get_kind(tile) for hand in hands for tile in hand}
    spare_tiles = [tile for tile in shuffler.get_wall(0).tiles[:-14] if get_kind(tile) not in dealt_kinds]
    changes = [(seat, index, 1) for seat in range(rules.players) for index in (0, HAND_SIZE - 1)]
    for seat, index, count in [*changes, (0, 0, 5), (0, 0, 6), (1, 0, 6)]:
        hand = (*hands[seat][:index], *spare_tiles[:count], *hands[seat][index + count :])
        code = FindingCode.WALL_NOT_FROM_SEED if (seat, count) == (0, 6) else FindingCode.WALL_DEAL
        add_case([replace(first_deal, hands=(*hands[:seat], hand, *hands[seat + 1 :]))], code)


def _add_round_seed_cases(factory: CaseFactory, rules: Rules, seed: str) -> None:
    """A deal with its own seed and dice. The tiles of a deal may also name their copies."""
    shuffler = TenhouShuffler(seed, rules.players)
    add_case = partial(_add_asserted_case, factory, rules)
    wall = shuffler.get_wall(0)
    deal, tile = replace(_build_deal(shuffler, 0, rules), seed=seed), wall.tiles[HAND_SIZE * rules.players]
    add_case([replace(deal, dice=wall.dice or (1, 1))], None)
    if wall.dice:
        add_case([replace(deal, dice=(wall.dice[0], wall.dice[1] % 6 + 1))], FindingCode.WALL_DICE)
    add_case([replace(_build_deal(shuffler, 1, rules), seed=seed)], FindingCode.WALL_DEAL)
    add_case([deal, Draw(0, tile)], None)
    add_case([deal, Draw(0, make_tile(get_kind(tile), copy=get_copy(tile) % 4 + 1))], FindingCode.WALL_DRAW)


def _add_dead_wall_cases(factory: CaseFactory, statements: str) -> None:
    """The wall that a scenario needs, and that wall with a wrong tile at each index that the scenario reveals."""
    setup = scenario(statements)
    rules, (deal, *moves) = setup.rules, setup.game(is_portable=True).events
    assert isinstance(deal, Deal)
    tiles, codes = _locate_tiles(deal, moves, rules.players)
    kinds = list_kinds(get_kinds_in_play(rules.players))
    unused_kinds = (Counter(kinds * 4) - Counter(map(get_kind, tiles.values()))).elements()
    size = count_set_tiles(rules.players)
    wall_tiles = [tiles[index] if index in tiles else make_tile(next(unused_kinds)) for index in range(size)]

    def add_case(tiles: list[Tile], code: FindingCode | None) -> None:
        wall = CommittedWall("".join(map(format_tile, tiles)))
        _add_asserted_case(factory, rules, [replace(deal, wall=wall, dice=(1, 1)), *moves], code)

    add_case(wall_tiles, None)
    add_case(wall_tiles[HAND_SIZE * rules.players + 1 :], None)
    for index, code in codes.items():
        other_index = next(other for other in range(size) if other not in tiles and wall_tiles[other] != tiles[index])
        wrong_tiles = list(wall_tiles)
        wrong_tiles[index], wrong_tiles[other_index] = wall_tiles[other_index], wall_tiles[index]
        add_case(wrong_tiles, code)


def _locate_tiles(deal: Deal, moves: list[Event], player_count: int) -> tuple[dict[int, Tile], dict[int, FindingCode]]:
    """Return the revealed tiles by wall index, and the code that a wrong tile gives at each index after the deal."""
    indexes = Wall(list(range(count_set_tiles(player_count))), (), True)
    dealt_indexes = indexes.deal_hands(deal.dealer, player_count)
    tiles = dict(zip(chain(*dealt_indexes), chain(*deal.hands), strict=True))
    codes: dict[int, FindingCode] = {}

    def add_tile(tile: Tile, code: FindingCode, get_index: Callable[[int], int]) -> None:
        index = get_index(list(codes.values()).count(code))
        tiles[index], codes[index] = tile, code

    is_replacement = False
    for event in [Indicator(deal.indicator), *moves]:
        match event:
            case Call():
                is_replacement = not is_chi_or_pon(event.meld.type)
            case Draw() if is_replacement:
                add_tile(event.tile, FindingCode.WALL_REPLACEMENT, indexes.get_replacement)
                is_replacement = False
            case Draw():
                add_tile(event.tile, FindingCode.WALL_DRAW, lambda count: HAND_SIZE * player_count + count)
            case Indicator():
                add_tile(event.tile, FindingCode.WALL_INDICATOR, indexes.get_indicator)
            case Win():
                for tile in event.ura or ():
                    add_tile(tile, FindingCode.WALL_URA, indexes.get_ura)
    return tiles, codes


def _build_deal(shuffler: TenhouShuffler, wall_index: int, rules: Rules, dealer: int = 0) -> Deal:
    wall = shuffler.get_wall(wall_index)
    hands, scores = tuple(map(tuple, wall.deal_hands(dealer, rules.players))), (rules.start_points,) * rules.players
    return Deal(0, dealer + 1, dealer, hands, wall.get_indicator(0), honba=0, sticks=0, scores=scores)


def _add_asserted_case(
    factory: CaseFactory, rules: Rules, events: list[Event], code: FindingCode | None, seed: str = ""
) -> None:
    """`code` is that of the first error in `events`, or None if they are legal."""
    codes = [error.code for error in list_errors(audit_excerpt(events, rules, seed))]
    assert next(iter(codes), None) is code, (code, codes)
    origin = {"title": render_english(Message("corpus:wall_cases_title"))}
    if code is None:
        factory.add_control_case(events, type(events[-1]), rules, origin, seed)
    else:
        assert factory.add_illegal_case(events, rules, origin, seed), code
