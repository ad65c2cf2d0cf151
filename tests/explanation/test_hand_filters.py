"""The cheap tests never exclude a hand that the engine accepts."""

import random

from replay.explanation.hand_filters import can_be_complete, can_be_tenpai, can_call_tile
from replay.model.tiles import ORPHANS, list_kinds, make_tile, parse_tiles
from replay.scoring.waits import find_waits


def generate_complete_hands():
    generator = random.Random(1)
    groups = [[kind] * 3 for kind in range(34)] + [[k, k + 1, k + 2] for k in range(27) if k % 9 < 7]
    for _ in range(200):
        sets = generator.choices(groups, k=generator.randrange(5))
        kinds = [generator.randrange(34)] * 2 + [kind for group in sets for kind in group]
        if max(map(kinds.count, kinds)) <= 4:
            yield kinds
    for kind in list_kinds(ORPHANS):
        yield [*list_kinds(ORPHANS), kind]
        yield generator.sample(range(34), 7) * 2


def test_no_complete_or_tenpai_hand_is_excluded():
    for kinds in generate_complete_hands():
        hand = list(map(make_tile, kinds))
        assert can_be_complete(hand)
        for index, tile in enumerate(hand):
            remaining = hand[:index] + hand[index + 1 :]
            assert find_waits(remaining) >> kinds[index] & 1
            assert can_be_complete(remaining, tile) and can_be_tenpai(remaining)
            assert all(can_be_tenpai([*remaining, make_tile(kind)]) for kind in (0, 13, 33))


def test_callable_tiles_are_those_of_a_pair_or_an_incomplete_run():
    hand = parse_tiles("89m13p557s12z")
    callable_tiles = [tile for tile in map(make_tile, range(34)) if can_call_tile(hand, tile)]
    assert callable_tiles == parse_tiles("7m2p56s")
    assert not can_be_tenpai(parse_tiles("147m258p369s1234z"))
