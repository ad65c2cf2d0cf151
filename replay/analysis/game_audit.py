"""Audits one game: resolves its rules, infers the options that are left open, and tries other rules on its errors."""

import json
import os
from collections.abc import Iterable
from dataclasses import replace

from replay.analysis.alternative_rules import add_alternative_rules
from replay.analysis.option_classification import classify_open_options
from replay.analysis.preset_inference import add_inferred_rules_warning
from replay.analysis.rule_inference import infer_rules
from replay.engine.partial_replay import RecordedGame
from replay.model.events import GameEnd
from replay.model.finding_codes import FindingCode
from replay.model.findings import Finding, build_message_id
from replay.model.game import Game, IndicatorTiming
from replay.model.messages import Message
from replay.model.results import GameResult, Verdict
from replay.model.rules import Rules
from replay.model.wall_hashes import parse_wall_hashes
from replay.rulesets import load_rules, resolve_rules
from replay.rulesets.setup_differences import OptionDifference, find_setup_differences
from replay.sources import GameInput, load_entry
from replay.text.languages import use_language
from replay.text.option_names import describe_option_value


def judge(
    game: GameInput,
    rules: Rules | str | os.PathLike[str] | None = None,
    wall_hashes: str | Iterable[str] = (),
    *,
    language: str | None = None,
) -> GameResult:
    """Audit a game under the rules that the user names or, with none, under those that the log shows.

    `game` is a `Game`, an `Entry`, or a source that holds one game. `rules` is a preset, a ruleset file or a `Rules`.
    `wall_hashes` are hashes noted during play. Raises `SourceError` unless the source holds exactly one game,
    `LogError` if the game cannot be read or replayed at all, and `WallHashError` for a malformed hash.
    `language` is that of the findings' messages.
    """
    if language is not None:
        with use_language(language):
            result = judge(game, rules, wall_hashes)
        result.set_language(language)
        return result
    if not isinstance(game, Game):
        game = load_entry(game).game
    wall_hashes = parse_wall_hashes(wall_hashes)
    rules = None if rules is None else load_rules(rules)
    if rules is not None and game.header.indicator_timing == IndicatorTiming.CONVERTED:
        game = replace(game, header=replace(game.header, indicator_timing=IndicatorTiming.EXACT))
    initial_rules = resolve_rules(game.header.evidence, rules, rules is None or _has_results(game))
    recorded = RecordedGame(game, initial_rules, wall_hashes)
    may_infer_preset = rules is None and game.header.evidence.is_inferred_from_play
    replays = infer_rules(recorded, may_infer_preset) if recorded.result.verdict is Verdict.MISMATCH else None
    result = (recorded if replays is None else replays.recorded).result
    if result.rules.unknown:
        classify_open_options(result, initial_rules, rules)
    if replays is not None and result.verdict is Verdict.MISMATCH:
        add_alternative_rules(replays)
    elif may_infer_preset and replays is not None and result.rules != initial_rules:
        add_inferred_rules_warning(result)
    if rules is not None:
        result.findings += map(_build_setup_warning, find_setup_differences(game.header.evidence, rules))
    return result


def _has_results(game: Game) -> bool:
    return any(isinstance(event, GameEnd) and event.results for event in reversed(game.events))


def _build_setup_warning(difference: OptionDifference) -> Finding:
    """The finding's logged and expected values are JSON, which standings read back from the report."""
    option, logged, expected = difference
    code = FindingCode.INPUT_SETUP
    description = Message(
        build_message_id(code),
        option=option,
        logged=describe_option_value(option, logged),
        expected=describe_option_value(option, expected),
    )
    return Finding(
        code, code.severity, description, logged_value=json.dumps(logged), expected_value=json.dumps(expected)
    )
