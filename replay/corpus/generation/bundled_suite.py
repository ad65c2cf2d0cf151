"""Generating the bundled suite from tables, scenarios and self-play."""

from itertools import groupby
from typing import Final

from replay.corpus.case import Case
from replay.corpus.generation.case_factory import CaseFactory
from replay.corpus.generation.common_rulesets import add_common_ruleset_cases
from replay.corpus.generation.hand_tables import add_hand_table_cases
from replay.corpus.generation.move_tables import add_move_table_cases
from replay.corpus.generation.round_extraction import extract_moves
from replay.corpus.generation.sampling import RoundSampler
from replay.corpus.generation.wall_cases import add_wall_cases
from replay.corpus.input_codec import encode_events
from replay.corpus.option_dependence import add_dependencies
from replay.corpus.serialization import SUITE, serialize_cases
from replay.engine.game_replayer import replay_game
from replay.model.events import Event
from replay.model.finding_codes import FindingCode, Severity
from replay.rulesets import load_rules
from replay.scenarios import Scenario, library
from replay.selfplay import play_game
from replay.selfplay.wall_generator import WallMode

# A warning is not a rule violation, and a noted hash comes from a player, not from an event.
CODES_WITHOUT_CASE: Final = (
    *(code for code in FindingCode if code.severity is not Severity.ERROR),
    FindingCode.WALL_NOTED_HASH,
    FindingCode.SCORE_IMPOSSIBLE,  # It concerns a score sheet, and every case has tiles.
    # These concern a platform's user interface, which an engine does not have.
    *(FindingCode.SCORE_PREVIEW, FindingCode.TURN_BUTTON),
)

_SELFPLAY_PRESETS: Final = ("tenhou", "tenhou-3p", "majsoul", "majsoul-3p", "m-league", "wrc-2025")


def write_suite() -> None:
    SUITE.write_bytes(serialize_cases(map(add_dependencies, generate_suite()), SUITE))


def generate_suite() -> list[Case]:
    """The cases do not have `depends_on` yet, which takes most of the time."""
    factory = CaseFactory(sample_count=2)
    _add_selfplay_cases(factory)
    for _, variants in groupby(library(), lambda variant: (variant.topic, variant.title)):
        _add_scenario_cases(factory, list(variants))
    add_hand_table_cases(factory)
    add_move_table_cases(factory)
    add_wall_cases(factory)
    add_common_ruleset_cases(factory)
    return list(factory.cases.values())


def _add_selfplay_cases(factory: CaseFactory) -> None:
    sampler = RoundSampler(sample_count=1)
    for seed, preset in enumerate(_SELFPLAY_PRESETS):
        game = play_game(seed, preset, walls=WallMode.HIDDEN)
        sampler.add_game(game, replay_game(game, load_rules(preset)), {"selfplay": seed})
    for sample in sampler.list_samples():
        origin, events = sample.decode_payload()
        factory.add_round_cases(events, sample.rules, origin)


def _add_scenario_cases(factory: CaseFactory, variants: list[Scenario]) -> None:
    """The legal variants of a scenario provide the control cases for its illegal variants."""
    games = [
        (variant, variant.game(is_portable=True), {"scenario": variant.name, "title": variant.title})
        for variant in variants
    ]
    illegal_event_types: list[type[Event]] = []
    for variant, game, origin in games:
        result = replay_game(game, variant.rules)
        for round_result in result.rounds if variant.is_legal else result.rounds[:1]:
            moves = encode_events(extract_moves(game, result, round_result))
            factory.add_round_cases(moves, variant.rules, origin, is_scenario=True)
        if not variant.is_legal and (illegal_event := factory.add_illegal_case(game.events, variant.rules, origin)):
            illegal_event_types.append(type(illegal_event))
    for variant, game, origin in games:
        if variant.is_legal:
            for event_type in illegal_event_types:
                factory.add_control_case(game.events, event_type, variant.rules, origin)
