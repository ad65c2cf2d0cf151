"""Computing one game's results under the event's rules, from its logged scores or a ruling's."""

from functools import cached_property

from replay.model.messages import Message, MessageError
from replay.model.results import Verdict
from replay.model.rules import RIICHI_STICK_POINTS, Rules
from replay.report import standings_queries
from replay.scoring.standings import compute_standings
from replay.tournament.errors import StandingsError
from replay.tournament.game_records import GameIndex, GameRecord
from replay.tournament.records import PlayerResult
from replay.tournament.result_rules import get_result_options, has_unknown_uma
from replay.tournament.rulings import Ruling
from replay.tournament.seating import find_player_seat
from replay.tournament.settlement import TableState, compute_penalties, read_settlement


class UncountableGameError(MessageError):
    """The game's results cannot be determined, so it is left out. The message is the reason."""


class ResultCalculator:
    def __init__(self, index: GameIndex, event_rules: Rules | None) -> None:
        self._index = index
        self._event_rules = event_rules
        self._roster = index.roster
        # The rules whose stored results are not, or may not be, the event's.
        self.recomputed_rules_ids = {
            rules_id
            for rules_id, rules in index.rules_by_id.items()
            if has_unknown_uma(rules)
            or (event_rules is not None and get_result_options(rules) != get_result_options(event_rules))
        }
        # The games under those rules whose leftover sticks or chombo must be settled again.
        self.resettled_game_ids = standings_queries.find_games_with_settlement(
            index.db, () if event_rules is None else self.recomputed_rules_ids
        )

    def compute_results(
        self, record: GameRecord, names: list[str], ruling: Ruling | None, remarks: list[Message]
    ) -> list[PlayerResult]:
        """Return each seat's result, and append to `remarks`. Raises UncountableGameError.

        `ruling` is the game's count ruling. If the log has no players, those in its `scores` are appended to `names`.
        """
        has_ruling_scores = ruling is not None and ruling.scores is not None
        if not has_ruling_scores:
            _require_final_scores(record, ruling)
            if record.rules_id not in self.recomputed_rules_ids:
                return _list_stored_results(record, names)
            if self._event_rules is None and record.has_logged_results and record.verdict is Verdict.CLEAN:
                if record.seats[0].result is None:
                    remarks.append(Message("standings:remark.logged_results"))
                return _list_stored_results(record, names)

        game_rules = self._index.get_rules(record)
        rules = self._event_rules or game_rules
        if rules is None or has_unknown_uma(rules):
            raise UncountableGameError(Message("standings:left_out.unknown_uma"))
        if ruling is not None and has_ruling_scores:
            scores = self._order_ruling_scores(ruling, record, names)
            remarks += _check_score_sum(scores, ruling, game_rules or rules, is_start_known=game_rules is not None)
        else:
            scores = [seat.score or 0 for seat in record.seats]
        if len(scores) != rules.players:
            raise UncountableGameError(
                Message("standings:left_out.player_count", count=len(scores), rules=rules.name, expected=rules.players)
            )

        penalties = [seat.penalty or 0 for seat in record.seats] or [0] * len(scores)
        table_states = [TableState(scores, 0)]
        if game_rules is not None and (has_ruling_scores or record.id in self.resettled_game_ids):
            settlement = read_settlement(self._index.db, record, game_rules)
            event_penalties = compute_penalties(record, settlement, game_rules, rules, remarks)
            if event_penalties is None:
                raise UncountableGameError(Message("standings:left_out.unknown_chombo", rules=rules.name))
            penalties = event_penalties
            has_other_stick_rule = game_rules.leftover_sticks != rules.leftover_sticks
            if not has_ruling_scores and (settlement.table_states or has_other_stick_rule):
                table_states = settlement.table_states
        return _compute_common_results(table_states, penalties, rules, names)

    def compute_entered_results(
        self, record: GameRecord, entry: Ruling, names: list[str], remarks: list[Message]
    ) -> list[PlayerResult]:
        """As `compute_results`, for a game that `entry` enters by its scores."""
        rules = self._event_rules or self._usual_rules
        if rules is None or has_unknown_uma(rules):
            raise UncountableGameError(Message("standings:left_out.unknown_uma"))
        if len(names) != rules.players:
            message = Message("rulings_file:score_count", source=record.source, count=rules.players)
            raise StandingsError(message, entry.location)
        scores = [seat.score or 0 for seat in record.seats]
        remarks += _check_score_sum(scores, entry, rules, is_start_known=True)
        return _compute_common_results([TableState(scores, 0)], [0] * len(scores), rules, names)

    @cached_property
    def _usual_rules(self) -> Rules | None:
        return self._index.find_usual_rules()

    def _order_ruling_scores(self, ruling: Ruling, record: GameRecord, names: list[str]) -> list[int]:
        """Return the scores of `ruling` by seat."""
        scores = ruling.scores or []
        if isinstance(scores, dict):
            if not names:  # an unreadable log
                names += [
                    self._roster.find_or_add_player(name, ruling.location, ruling.allows_new_player) for name in scores
                ]
            scores_by_seat = {find_player_seat(name, record, names, ruling): score for name, score in scores.items()}
            scores = [scores_by_seat[seat] for seat in sorted(scores_by_seat)]
        if not names:
            raise StandingsError(Message("rulings_file:scores_need_names", source=record.source), ruling.location)
        if len(scores) != len(names):
            message = Message("rulings_file:score_count", source=record.source, count=len(names))
            raise StandingsError(message, ruling.location)
        return scores


def _require_final_scores(record: GameRecord, ruling: Ruling | None) -> None:
    if record.has_ended:
        return
    if ruling is None:
        raise UncountableGameError(Message("standings:left_out.no_final_scores"))
    raise StandingsError(Message("rulings_file:scores_required", source=record.source), ruling.location)


def _list_stored_results(record: GameRecord, names: list[str]) -> list[PlayerResult]:
    return [
        PlayerResult(
            player=name,
            score=seat.score or 0,
            place=seat.place or 0,
            result=(seat.logged_result if seat.result is None else seat.result) or 0,
            penalty=seat.penalty or 0,
            seat=seat_index,
        )
        for seat_index, (name, seat) in enumerate(zip(names, record.seats, strict=True))
    ]


def _compute_common_results(
    table_states: list[TableState], penalties: list[int], rules: Rules, names: list[str]
) -> list[PlayerResult]:
    """Return the results that all of `table_states` give. Raises UncountableGameError if they differ."""
    candidates = [compute_standings(state.scores, state.stick_count, penalties, rules) for state in table_states]
    if not candidates or any(standings != candidates[0] for standings in candidates):
        raise UncountableGameError(Message("standings:left_out.unknown_sticks", rules=rules.name))
    return [
        PlayerResult(name, standing.score, standing.place, standing.result or 0, standing.penalty, standing.seat)
        for name, standing in zip(names, candidates[0], strict=True)
    ]


def _check_score_sum(scores: list[int], ruling: Ruling, rules: Rules, is_start_known: bool) -> list[Message]:
    """Return a remark if `scores` do not add up to the starting points. Raises StandingsError if they cannot be right.

    Unless `is_start_known`, the game may have had other starting points than those of `rules`.
    """
    total, start_total = sum(scores), len(scores) * rules.start_points
    shortfall = start_total - total
    looks_like_results = 0 < start_total < 2 * abs(shortfall)  # Results with uma add up to about zero.
    is_leftover_sticks = shortfall >= 0 and shortfall % RIICHI_STICK_POINTS == 0
    if looks_like_results or (is_start_known and not is_leftover_sticks):
        raise StandingsError(Message("rulings_file:score_sum", total=total, start_total=start_total), ruling.location)
    return [Message("standings:remark.score_sum", total=total, start_total=start_total)] if shortfall else []
