"""Converting one game in memory: completing its claims, serializing it and checking the copy."""

from dataclasses import replace
from typing import Protocol, cast

from replay.analysis.game_audit import judge
from replay.conversion.anonymization import anonymize_game
from replay.conversion.options import ExportOptions
from replay.conversion.round_trip import check_copy, read_copy
from replay.engine.claim_completion import fill_claims
from replay.model.document import ExportOutput
from replay.model.errors import UnsupportedLogError
from replay.model.events import has_tiles
from replay.model.finding_codes import Family
from replay.model.game import Evidence, Game, IndicatorTiming
from replay.model.messages import Message
from replay.model.results import GameResult, Verdict
from replay.model.rules import Rules
from replay.rulesets import build_evidence
from replay.sources.format_registry import ExportFormat


class _OrderVerifier(Protocol):
    def verify_move_order(self, completed_game: Game, result: GameResult, copy: Game) -> None: ...


def convert_audited_game(game: Game, original: GameResult, rules: Rules | None, options: ExportOptions) -> ExportOutput:
    """Return the checked copy of `game`, whose audit under `rules` is `original`."""
    export_format, source_game, result = options.export_format, game, original
    if options.is_anonymized:
        game = anonymize_game(game, options.pseudonym_key)
    if rules is not None:
        game = _replace_evidence(game, build_evidence(original.rules))
    # A result refers to events by index, and a fault may depend on the data that was removed.
    if options.is_anonymized and (original.verdict is not Verdict.CLEAN or len(game.events) != len(source_game.events)):
        result = judge(game, rules)
    assumptions = []
    if export_format.requires_results and _has_unknown_results(result):
        # An option without candidate values is unconstrained. Dropping it selects the preset's value.
        evidence = game.header.evidence
        constrained = {option: candidates for option, candidates in evidence.unknown.items() if candidates}
        game = _replace_evidence(game, replace(evidence, unknown=constrained))
        result = judge(game, rules)
        assumptions.append(Message("export_losses:unknown_uma", preset=evidence.preset))
    exporter = export_format.load_exporter()
    completed_game = complete_game(game, result, export_format)
    output = exporter.write(game, result, completed_game)
    copy = read_copy(output.data, export_format.name)
    if export_format.implies_move_order:
        cast(_OrderVerifier, exporter).verify_move_order(completed_game, result, copy)
    output.losses += assumptions + check_copy(copy, export_format.name, source_game, original, rules)
    return output


def complete_game(game: Game, result: GameResult, export_format: ExportFormat) -> Game:
    """Return `game` with the claims that `export_format` requires."""
    is_complete = export_format.has_complete_logs and game.header.format == export_format.name
    if is_complete or not export_format.requires_claims:
        return game
    if not has_tiles(game.events):
        raise UnsupportedLogError(Message("importers.score_sheet:format_needs_tiles", format=export_format.name))
    if (
        export_format.has_exact_indicator_timing
        and game.header.indicator_timing is IndicatorTiming.CONVERTED
        and not any(finding.family is Family.DORA for finding in result.findings)
    ):
        # A converter's choice of index must not become a claim, so let the rules determine the index.
        game = replace(game, header=replace(game.header, indicator_timing=IndicatorTiming.UNTIMED))
    return fill_claims(game, result)


def _replace_evidence(game: Game, evidence: Evidence) -> Game:
    return replace(game, header=replace(game.header, evidence=evidence))


def _has_unknown_results(result: GameResult) -> bool:
    return any(standing.result is None and standing.logged_result is None for standing in result.standings)
