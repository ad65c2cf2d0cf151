"""Deciding whether a game counts, and which of its copies represents it."""

from typing import Final, NamedTuple

from replay.model.messages import Message
from replay.model.results import Verdict
from replay.model.rules import Rules
from replay.tournament.errors import StandingsError
from replay.tournament.game_records import GameIndex, GameRecord
from replay.tournament.game_results import ResultCalculator, UncountableGameError
from replay.tournament.locations import is_deleted
from replay.tournament.name_matching import normalize_key
from replay.tournament.records import GameStatus, PlayerResult
from replay.tournament.result_rules import has_unknown_uma
from replay.tournament.rulings import Ruling, RulingKind
from replay.tournament.seating import assign_players, list_seating_remarks

_VERDICT_PRIORITIES: Final[dict[Verdict | None, int]] = {verdict: priority for priority, verdict in enumerate(Verdict)}


class EligibilityDecision(NamedTuple):
    record: GameRecord  # the copy that represents the game
    status: GameStatus
    remarks: list[Message]
    results: list[PlayerResult]  # of the seats that count for a player
    names: list[str]  # the player that each seat counts for


class EligibilityResolver:
    def __init__(
        self, index: GameIndex, event_rules: Rules | None, aliases: dict[str, str], calculator: ResultCalculator
    ) -> None:
        self._event_rules = event_rules
        self._aliases = aliases
        self._calculator = calculator
        self._unknown_uma_ids = {rules_id for rules_id, rules in index.rules_by_id.items() if has_unknown_uma(rules)}
        # The source of each game so far, by its players and their final scores. It is needed only for entered games.
        self._sources_by_scores: dict[frozenset[tuple[str, int]], str] = {}
        self._has_entered_games = min(index.locations, default=0) < 0

    def resolve_game(self, copies: list[GameRecord]) -> EligibilityDecision:
        """Entered games must come last, so that one whose log has been found is not counted twice."""
        decision = self._determine_status(copies)
        record = decision.record
        if self._has_entered_games and decision.status is GameStatus.COUNTED:
            scores = frozenset(zip(decision.names, [seat.score or 0 for seat in record.seats], strict=False))
            source = self._sources_by_scores.setdefault(scores, record.source)
            if record.entry and source != record.source:
                if record.rulings:  # They would not apply to the log that counts.
                    raise StandingsError(Message("rulings_file:game_exists", game=repr(source)), record.entry.location)
                remarks = [Message("standings:copy.entered", source=source)]
                return decision._replace(status=GameStatus.COPY, remarks=remarks, results=[])
        return decision

    def _determine_status(self, copies: list[GameRecord]) -> EligibilityDecision:
        # A deleted copy represents the game only if every copy is deleted, or a ruling names it.
        candidates = [copy for copy in copies if len(copies) == 1 or not is_deleted(copy.location.file)] or copies
        best_copy = max(candidates, key=self._get_priority) if len(candidates) > 1 else candidates[0]
        record, ruling = _find_eligibility_ruling(copies) or (best_copy, None)
        if len(copies) > 1:  # A converted copy may state fewer settings than the original.
            record.setup_differences = max((copy.setup_differences for copy in copies), key=len)
        names = assign_players(record, copies, self._aliases)
        remarks = [] if ruling is None else _describe_ruling(ruling)
        if ruling is not None and ruling.kind is RulingKind.VOID:
            return EligibilityDecision(record, GameStatus.VOID, remarks, [], names)
        try:
            if record.entry is not None and (ruling is None or ruling.scores is None):
                remarks = record.entry.add_reason(Message("standings:ruling.entered"))
                results = self._calculator.compute_entered_results(record, record.entry, names, remarks)
            elif ruling is None and record.verdict is not Verdict.CLEAN:
                raise UncountableGameError(Message("standings:left_out.not_clean"))
            elif ruling is None and record.setup_differences:
                raise UncountableGameError(Message("standings:left_out.setup"))
            else:
                results = self._calculator.compute_results(record, names, ruling, remarks)
            if ruling is None and (conflicting_copy := self._find_conflicting_copy(record, candidates)):
                raise UncountableGameError(Message("standings:left_out.conflict", source=conflicting_copy.source))
        except UncountableGameError as error:
            return EligibilityDecision(record, GameStatus.LEFT_OUT, [error.message], [], names)
        remarks += list_seating_remarks(record, names)
        credited_results = [result for result in results if result.player]
        return EligibilityDecision(record, GameStatus.COUNTED, remarks, credited_results, names)

    def _get_priority(self, record: GameRecord) -> tuple[int, ...]:
        """The copy with the highest priority represents its game."""
        return (
            _VERDICT_PRIORITIES[record.verdict],
            record.has_ended,
            record.has_logged_results,
            record.rules_id not in self._unknown_uma_ids,
            record.distinct_name_count,
        )

    def _find_conflicting_copy(self, record: GameRecord, copies: list[GameRecord]) -> GameRecord | None:
        """Return another clean copy whose final scores differ, or whose logged results differ and would count."""
        for copy in copies:
            if copy is record or copy.verdict is not Verdict.CLEAN or not copy.has_ended:
                continue
            compares_results = self._event_rules is None and copy.has_logged_results and record.has_logged_results
            for left, right in zip(record.seats, copy.seats, strict=False):
                if left.score != right.score or (compares_results and left.logged_result != right.logged_result):
                    return copy
        return None


def describe_copy(copy: GameRecord, representative: GameRecord) -> list[Message]:
    """Return the remarks on a copy that does not represent its game, with how it differs from the one that does."""
    remarks = [Message("standings:copy.of", source=representative.source)]
    seat_pairs = list(zip(representative.seats, copy.seats, strict=False))
    if copy.has_ended and representative.has_ended and any(left.score != right.score for left, right in seat_pairs):
        remarks.append(Message("standings:copy.other_scores"))
    if any(
        left.name and right.name and normalize_key(left.name) != normalize_key(right.name) for left, right in seat_pairs
    ):
        remarks.append(Message("standings:copy.other_names"))
    if is_deleted(copy.location.file) and not is_deleted(representative.location.file):
        remarks.append(Message("standings:copy.deleted"))
    return remarks


def _find_eligibility_ruling(copies: list[GameRecord]) -> tuple[GameRecord, Ruling] | None:
    """Return the ruling that counts or voids the game, with the copy that it names."""
    matches = [
        (copy, ruling)
        for copy in copies
        for ruling in copy.rulings
        if ruling.kind in (RulingKind.COUNT, RulingKind.VOID)
    ]
    if len(matches) > 1:
        (_, first), (_, second) = matches[:2]
        message = Message("rulings_file:conflicting_rulings", kind=first.kind, location=first.location)
        raise StandingsError(message, second.location)
    return matches[0] if matches else None


def _describe_ruling(ruling: Ruling) -> list[Message]:
    if ruling.kind is RulingKind.VOID:
        message = Message("standings:ruling.void")
    else:
        message = Message("standings:ruling.played_scores" if ruling.scores is None else "standings:ruling.own_scores")
    return ruling.add_reason(message)
