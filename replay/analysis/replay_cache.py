"""Replays one game under many rules. A round is played again only if an option that it depends on has changed."""

from typing import Final

from replay.analysis.error_dependence import (
    find_carried_options,
    find_flow_error_options,
    find_play_error_options,
    find_play_options,
    find_start_options,
    is_self_contained,
)
from replay.analysis.rule_variants import OptionMask, RuleVariant, build_option_mask
from replay.engine.partial_replay import PartialReplayer, RecordedGame, can_reuse_record
from replay.engine.round_records import RoundRecord, RoundStart
from replay.model.finding_codes import Family, Severity
from replay.model.findings import Finding
from replay.model.results import GameResult

# Work is measured in replayed events. These are the equivalents of a skipped play and of a finding.
_SKIPPED_PLAY_WORK: Final = 30
_FINDING_WORK: Final = 30
_MAX_NEARBY_ERRORS: Final = 32  # callers compare them in pairs
_MAX_CACHED_PLAYS: Final = 256  # for each round
# These affect what no deal states: the count of wind cycles, and the penalties.
_CUMULATIVE_OPTIONS: Final = build_option_mask(["length", "chombo", "chombo_deduction"])


class Trial:
    """A replay under `variant`, with an item in `starts` and in `records` for each round.

    Unless it is the cache's `original`, only the errors, the rounds and the standings of `result` are exact.
    """

    def __init__(
        self, variant: RuleVariant, result: GameResult, starts: list[RoundStart], records: list[RoundRecord]
    ) -> None:
        self.variant = variant
        self.result = result
        self.starts = starts
        self.records = records
        self.errors = result.list_errors()
        self._sites: list[ErrorSite] | None = None

    def get_sites(self) -> list[ErrorSite]:
        """Return an item for each of `errors`."""
        if self._sites is None:
            play_finding_ids = {id(finding) for record in self.records for finding in record.findings}
            self._sites = [ErrorSite(self, error, id(error) in play_finding_ids) for error in self.errors]
        return self._sites


class ErrorSite:
    """Where an error of a trial arises, and which options it depends on."""

    def __init__(self, trial: Trial, error: Finding, is_in_play: bool) -> None:
        self.error = error
        records = trial.records
        index = len(records) - 1 if error.round_index is None else error.round_index
        record = records[index]
        self.is_in_play = is_in_play
        self.options: OptionMask = 0
        if self.is_in_play:
            self.options = find_play_error_options(record, error) | find_start_options(records, index, error)
        elif error.family is Family.FLOW:
            index -= 1 if error.event_index == record.start.event_index else 0
            self.options = find_flow_error_options(trial.result.rounds, index, error)
            self.options |= find_carried_options(records, index, error)
        # The start from which a replay reproduces the error, or None if the earlier rounds can affect it.
        self.start: RoundStart | None = None
        if index >= 0 and is_self_contained(records[index].start.deal, error):
            self.start = trial.starts[index]


class Play:
    """The play of one round under `variant`, with the options that it depends on."""

    def __init__(self, variant: RuleVariant, record: RoundRecord) -> None:
        self.variant = variant
        self.record = record
        self.errors = select_errors(record.findings)
        self.options_by_error = [find_play_error_options(record, error) for error in self.errors]
        self.error_options: OptionMask = 0
        for options in self.options_by_error:
            self.error_options |= options
        self._options: OptionMask = -1

    def get_options(self) -> OptionMask:
        if self._options < 0:
            self._options = find_play_options(self.record)
        return self._options


class ReplayCache:
    def __init__(self, recorded: RecordedGame, variant: RuleVariant) -> None:
        """`variant` has the rules of `recorded`."""
        self.recorded = recorded
        records = recorded.replayer.records
        self.original = Trial(variant, recorded.result, [record.start for record in records], records)
        self.work = 0
        self._plays = [[Play(variant, record)] for record in records]

    def replay_game(self, variant: RuleVariant) -> Trial:
        if variant is self.original.variant:
            return self.original
        replayer = PartialReplayer(self.recorded, variant.rules)
        starts = []
        self.work += len(replayer.events)
        while (start := replayer.advance_to_play()) is not None:
            starts.append(start)
            record = self.play_round(start, variant).record
            replayer.skip_play(start, record)
            self.work -= record.stop_index - start.event_index
        self.work += _FINDING_WORK * len(replayer.collector.findings)
        return Trial(variant, replayer.finish_game(self.recorded.wall_hashes), starts, replayer.records)

    def play_round(self, start: RoundStart, variant: RuleVariant) -> Play:
        plays = self._plays[start.index]
        self.work += _SKIPPED_PLAY_WORK + len(plays)
        for play in plays:
            if not variant.find_differences(play.variant) & play.get_options() and can_reuse_record(start, play.record):
                return play
        play = Play(variant, PartialReplayer(self.recorded, variant.rules).play_round(start))
        self.work += play.record.stop_index - start.event_index + _FINDING_WORK * len(play.errors)
        if len(plays) < _MAX_CACHED_PLAYS:
            plays.append(play)
        return play

    def find_play_with_same_errors(self, start: RoundStart, variant: RuleVariant) -> Play:
        """As `play_round`, but the play under `variant` may have further errors, which can suppress those returned."""
        plays = self._plays[start.index]
        self.work += 1 + len(plays)
        for play in plays:
            if (
                play.errors
                and not variant.find_differences(play.variant) & play.error_options
                and can_reuse_record(start, play.record)
            ):
                return play
        return self.play_round(start, variant)

    def list_nearby_errors(self, trial: Trial, site: ErrorSite, variant: RuleVariant) -> list[Finding] | None:
        """Return the errors under `variant` of the shortest part of the game that decides the error at `site`.

        Return None if a replay of the whole game is needed, or would be faster.
        """
        start = site.start
        if start is None or len(trial.records[start.index].findings) > _MAX_NEARBY_ERRORS:
            return None
        if site.is_in_play:
            return self.play_round(start, variant).errors
        if variant.find_differences(trial.variant) & _CUMULATIVE_OPTIONS:
            return None
        replayer = PartialReplayer(self.recorded, variant.rules)
        replayer.restore_start(start)
        replayer.skip_play(start, self.play_round(start, variant).record)
        if replayer.advance_to_play() is None:
            replayer.finish_game()
        return select_errors(replayer.collector.findings)


def select_errors(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity is Severity.ERROR]
