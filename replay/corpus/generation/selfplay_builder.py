"""Building a corpus file from seeded self-play."""

from collections.abc import Iterator
from itertools import count
from random import Random

from replay.corpus.case import Case
from replay.corpus.generation.case_factory import CaseFactory
from replay.corpus.generation.round_extraction import extract_moves, resolve_unknown_options
from replay.corpus.input_codec import encode_events
from replay.engine.game_replayer import replay_game
from replay.model.rules import Rules
from replay.selfplay import STYLES, play_game
from replay.selfplay.wall_generator import WallMode


def generate_selfplay_cases(rules: Rules, seed: int) -> Iterator[Case]:
    """Yield distinct cases of every kind without end. The players' styles are mixed, so that rare hands occur."""
    rules, random = resolve_unknown_options(rules), Random(f"corpus {seed}")
    yielded_ids: set[str] = set()
    for game_index in count():
        styles = random.choices(["steady"] * len(STYLES) + list(STYLES), k=rules.players)
        game = play_game(random.getrandbits(64), rules, styles=styles, walls=WallMode.HIDDEN)
        result, factory = replay_game(game, rules), CaseFactory(sample_count=1)
        for round_result in result.rounds:
            origin = {"selfplay": seed, "game": game_index, "round_index": round_result.index}
            factory.add_round_cases(encode_events(extract_moves(game, result, round_result)), rules, origin)
        cases = [case for case in factory.cases.values() if case.id not in yielded_ids]
        yielded_ids.update(factory.cases)
        random.shuffle(cases)  # A file that ends within a game still has each kind.
        yield from cases
