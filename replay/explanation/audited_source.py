"""One audited log, from which `explain` and `view` both start."""

import json
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from pathlib import PurePath

from replay.analysis.game_audit import judge
from replay.explanation.corrected_scores import compute_correction, compute_logged_standings
from replay.explanation.records import GameSummary, TimelineStep
from replay.explanation.round_recorder import MoveLister
from replay.explanation.selectors import PlaceError, find_player, find_round, find_seat
from replay.explanation.timeline import explain_findings, record_rounds
from replay.model.errors import LogError
from replay.model.finding_codes import Family
from replay.model.messages import Message
from replay.model.rules import Rules
from replay.model.winds import SeatIndex
from replay.rulesets import RulesError, get_option_definitions, list_preset_names, load_rules, load_ruleset
from replay.rulesets.penalties import Foul, PenaltyRule
from replay.sources import GameInput, Source, load_entry


class AuditedSource:
    def __init__(
        self,
        log: GameInput,
        rules: Source | Rules | None,
        encoding: str | None = None,
        wall_hashes: str | Iterable[str] = (),
    ) -> None:
        explicit_rules = None if rules is None else load_rules(rules)
        ruleset_name = None if explicit_rules is None else explicit_rules.name
        if explicit_rules is not None:
            # Findings name the ruleset, and an explanation is passed on to others, so omit the file's directories.
            explicit_rules = replace(explicit_rules, name=PurePath(explicit_rules.name).name)
        self.entry = load_entry(log, encoding)
        self.game = self.entry.game
        try:
            self.result = judge(self.game, explicit_rules, wall_hashes)
        except LogError as error:
            if not self.entry.source:
                raise
            raise type(error)(Message("common:located", location=self.entry.source, message=error.message)) from None
        self._penalties = _load_penalties(ruleset_name or self.result.rules.name)

    def select_round(self, round: str | None, turn: int | None, event: int | None) -> int | None:
        """Return the index of the round that the arguments select, or None for the whole game."""
        rounds = self.result.rounds
        if event is not None:
            if round is not None or turn is not None:
                raise PlaceError(Message("selectors:event_and_round"))
            if not 0 <= event < len(self.game.events):
                raise PlaceError(Message("selectors:missing_event", event=event, last=len(self.game.events) - 1))
            return max((round_result.index for round_result in rounds if round_result.first_event <= event), default=0)
        if round is not None:
            return find_round(self.result, round)
        if turn is not None and len(rounds) > 1:
            raise PlaceError(Message("selectors:turn_without_round"))
        return None if turn is None else 0

    def select_seat(self, round_index: int | None, seat: str | int | None, player: str | None) -> SeatIndex | None:
        """Without a round, a wind selects the player who had it at the start of the game."""
        names = self.game.header.names
        if seat is not None and player is not None:
            raise PlaceError(Message("selectors:seat_and_player"))
        if seat is not None:
            return find_seat(names, 0 if round_index is None else self.result.rounds[round_index].position.dealer, seat)
        return None if player is None else find_player(names, player)

    def build_timeline(
        self, recorded_round_indexes: Container[int], list_moves: MoveLister
    ) -> tuple[GameSummary, list[list[TimelineStep]]]:
        """Return the summary and each round's steps. A round that is not in `recorded_round_indexes` has none."""
        game, result, header = self.game, self.result, self.game.header
        findings = explain_findings(result)
        rounds, steps_by_round = record_rounds(
            game, result, findings, recorded_round_indexes, list_moves, self._penalties
        )
        standings = compute_logged_standings(game, result, rounds)
        summary = GameSummary(
            source=self.entry.source,
            sha256=self.entry.sha256,
            format=header.format,
            title=header.title,
            date=header.date,
            log_id=header.log_id,
            players=header.names,
            rules=result.rules.name,
            rule_changes=_list_rule_changes(result.rules),
            verdict=result.verdict,
            unchecked=tuple(result.unchecked),
            rounds=tuple(rounds),
            finished=bool(result.standings),
            standings=standings,
            correction=compute_correction(game, result, rounds, standings),
            findings=findings,
            checked=tuple(family for family, count in zip(Family, result.checks, strict=True) if count),
            inferred=tuple(result.inferred),
            skipped_checks=tuple(result.skipped_checks),
            remarks=tuple(result.remarks),
            seed=header.seed,
            has_tiles=result.rounds[0].has_tiles,
        )
        return summary, steps_by_round


def _load_penalties(ruleset_name: str) -> Mapping[Foul, PenaltyRule]:
    """`Rules` has only the options. A caller's own `Rules` may have a name that is neither a preset nor a file."""
    try:
        return load_ruleset(ruleset_name).penalties
    except RulesError:
        return {}


def _list_rule_changes(rules: Rules) -> tuple[str, ...]:
    preset = load_rules(rules.name if rules.name in list_preset_names() else "standard")
    options = [option for option in get_option_definitions() if getattr(rules, option) != getattr(preset, option)]
    return tuple(f"{option} = {json.dumps(getattr(rules, option))}" for option in options)
