"""The quantities that a column of a results sheet may hold, computed from the counted games."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import Final, NamedTuple

from replay.model.rules import Rules
from replay.tournament.records import EntryKind, PlayerResult, RankedPlayer
from replay.tournament.spreadsheet.cells import Cell
from replay.tournament.spreadsheet.column_names import (
    PLACE_COUNT_KINDS,
    PLACE_RATE_KINDS,
    ColumnKind,
)
from replay.tournament.spreadsheet.event_results import EventResults
from replay.tournament.spreadsheet.records import ValueUnit
from replay.tournament.spreadsheet.table_detection import SheetRow


class PlayerGame(NamedTuple):
    """One player's part in one counted game."""

    result: PlayerResult
    source: str
    tie_count: int  # the number of players with this place
    rules: Rules | None  # those that gave `result`; None if its uma is unknown


class PlayerRecord(NamedTuple):
    """One player's counted games and totals."""

    games: list[PlayerGame]
    penalty: int
    total: int
    penalties: Sequence[int] = ()  # the amounts that `penalty` is the sum of
    ranking: RankedPlayer | None = None  # None for a player without a result
    team_total: int | None = None


EMPTY_RECORD: Final = PlayerRecord([], 0, 0)


class RowContext(NamedTuple):
    """A row of the sheet, with what the logs say about its player and game."""

    sheet_row: SheetRow
    player: str
    record: PlayerRecord
    game: PlayerGame | None  # None unless the row is paired with a game


# Every correct value of a cell, with the usual one first. It is empty if the logs give none.
type ExpectedValues = Sequence[float]
type Measure = Callable[[PlayerGame], float | None]


class Quantity(NamedTuple):
    """One possible meaning of a column."""

    name: str
    unit: ValueUnit
    compute_values: Callable[[RowContext], ExpectedValues]
    is_rounded: bool = False  # an average or a rate, compared to as many decimals as the sheet has
    scales: tuple[float, ...] = ()  # what 1 in a cell may stand for; empty for the usual scales of `unit`


def build_records(event: EventResults) -> dict[str, PlayerRecord]:
    team_totals = {player: team.total for team in event.teams for player in team.players}
    records = {}
    for row in event.players:
        entries = event.player_entries.get(row.player, ())
        penalties = [entry.points for entry in entries if entry.kind is EntryKind.PENALTY]
        records[row.player] = PlayerRecord([], row.penalty, row.total, penalties, row, team_totals.get(row.player))
    for game in event.games:
        for result in game.results:
            tie_count = sum(other.place == result.place for other in game.results)
            if result.player in records:
                player_game = PlayerGame(result, game.source, tie_count, event.game_rules.get(game.game_id))
                records[result.player].games.append(player_game)
    return records


def _compute_net_score(option: str, game: PlayerGame) -> int | None:
    return None if game.rules is None else game.result.score - int(getattr(game.rules, option))


def _compute_uma(includes_oka: bool, game: PlayerGame) -> float | None:
    rules, result = game.rules, game.result
    if rules is None or rules.final_rounding != "none":
        return None
    bonus = result.result - result.penalty - (result.score - rules.return_points)
    if includes_oka or not rules.oka or result.place > 1:
        return bonus
    return bonus - rules.players * (rules.return_points - rules.start_points) / game.tie_count


_RESULTS: Final[list[tuple[str, ValueUnit, Measure]]] = [
    ("result", ValueUnit.RESULT, lambda game: game.result.result + game.result.ruling_penalty),
    ("result", ValueUnit.RESULT, lambda game: game.result.result),
    ("result_before_penalties", ValueUnit.RESULT, lambda game: game.result.result - game.result.penalty),
]
_SCORES: Final[list[tuple[str, ValueUnit, Measure]]] = [
    ("score", ValueUnit.SCORE, lambda game: game.result.score),
    ("net_score", ValueUnit.RESULT, partial(_compute_net_score, "return_points")),
    ("net_score", ValueUnit.RESULT, partial(_compute_net_score, "start_points")),
]
_UMAS: Final[list[tuple[str, ValueUnit, Measure]]] = [
    ("uma", ValueUnit.RESULT, partial(_compute_uma, True)),
    ("uma", ValueUnit.RESULT, partial(_compute_uma, False)),
]
_PLACES: Final[list[tuple[str, ValueUnit, Measure]]] = [
    ("place", ValueUnit.NUMBER, lambda game: game.result.place),
    ("place", ValueUnit.NUMBER, lambda game: game.result.place + (game.tie_count - 1) / 2),
]
_MEASURES: Final = {
    ColumnKind.POINTS: [*_RESULTS, *_SCORES, *_UMAS],
    ColumnKind.RAW_SCORE: _SCORES,
    ColumnKind.UMA: _UMAS,
}
_PLACE_SETS: Final = {
    **{kind: (place,) for place, kind in enumerate(PLACE_COUNT_KINDS, 1)},
    **{kind: (place,) for place, kind in enumerate(PLACE_RATE_KINDS, 1)},
    ColumnKind.TOP_TWO_RATE: (1, 2),
    ColumnKind.TOP_THREE_RATE: (1, 2, 3),
}


def list_quantities(kind: ColumnKind, rows: Sequence[RowContext], has_game_rows: bool) -> list[Quantity]:
    """Return what a column whose heading is of `kind` may hold, apart from ranks and penalties."""
    return [*(list_game_quantities(kind, rows) if has_game_rows else ()), *_list_player_quantities(kind)]


def list_game_quantities(kind: ColumnKind, rows: Sequence[RowContext]) -> list[Quantity]:
    seat = Quantity("seat", ValueUnit.SEAT, lambda row: [row.game.result.seat + 1] if row.game else [])
    if kind is ColumnKind.SEAT:
        return [seat]
    if kind is ColumnKind.RANK:
        return [Quantity("place", ValueUnit.NUMBER, _list_places), seat]
    if kind is ColumnKind.SUBTOTAL:
        return [_build_subtotal(name, unit, measure, rows) for name, unit, measure in (*_RESULTS, *_SCORES)]
    quantities = [
        Quantity(name, unit, partial(_measure_game, measure)) for name, unit, measure in _MEASURES.get(kind, ())
    ]
    if kind is ColumnKind.POINTS:
        running_totals = _compute_running_totals(rows)
        quantities.append(Quantity("running_total", ValueUnit.RESULT, lambda row: running_totals[row.sheet_row.row_id]))
    return quantities


def _build_subtotal(name: str, unit: ValueUnit, measure: Measure, rows: Sequence[RowContext]) -> Quantity:
    """Return the sum over the games that share a name cell, with and without the player's other penalties."""
    sums: defaultdict[Cell, float] = defaultdict(float)
    for row in rows:
        sums[row.sheet_row.name] += (row.game and measure(row.game)) or 0

    def compute_values(row: RowContext) -> ExpectedValues:
        return [sums[row.sheet_row.name] + penalty for penalty in (0, *row.record.penalties)]

    return Quantity("subtotal" if name == "result" else f"subtotal_{name}", unit, compute_values)


def _compute_running_totals(rows: Sequence[RowContext]) -> dict[int, ExpectedValues]:
    """Return each row's running total, with and without the penalties, since the logs do not say when they apply."""
    sums_by_player: dict[str, tuple[int, int]] = {}
    running_totals: dict[int, ExpectedValues] = {}
    separate_penalties = {
        player: record.total - sum(game.result.result + game.result.ruling_penalty for game in record.games)
        for player, record in {row.player: row.record for row in rows}.items()
    }
    for row in rows:
        total, ruling_penalty = sums_by_player.get(row.player, (0, 0))
        if row.game is not None:
            total, ruling_penalty = total + row.game.result.result, ruling_penalty + row.game.result.ruling_penalty
        sums_by_player[row.player] = total, ruling_penalty
        running_totals[row.sheet_row.row_id] = [
            total + ruling_penalty,
            total + ruling_penalty + separate_penalties[row.player],
            total,
        ]
    return running_totals


def _list_player_quantities(kind: ColumnKind) -> list[Quantity]:
    if kind is ColumnKind.GAME_COUNT:
        return [Quantity("game_count", ValueUnit.NUMBER, lambda row: [len(row.record.games)])]
    if kind is ColumnKind.TEAM_TOTAL:
        return [Quantity("team_total", ValueUnit.RESULT, _list_team_totals)]
    if kind in (ColumnKind.BONUS, ColumnKind.CARRY_OVER):
        return [_build_total_part(kind)]
    if kind in _PLACE_SETS:
        places = _PLACE_SETS[kind]
        if kind in PLACE_COUNT_KINDS:
            return [_build_aggregate(kind, ValueUnit.NUMBER, sum, lambda game: game.result.place in places)]
        rate = _build_aggregate(kind, ValueUnit.NUMBER, fmean, lambda game: 100 * (game.result.place in places))
        return [rate._replace(scales=(1, 100))]
    if kind in (ColumnKind.AVERAGE, ColumnKind.AVERAGE_PLACE):
        averages = [_build_aggregate(f"average_{name}", unit, fmean, measure) for name, unit, measure in _PLACES]
        if kind is ColumnKind.AVERAGE:
            averages.append(Quantity("average_result", ValueUnit.RESULT, _compute_average_total, is_rounded=True))
            averages += [
                _build_aggregate(f"average_{name}", unit, fmean, measure)
                for name, unit, measure in (*_RESULTS, *_SCORES)
            ]
        return averages
    if kind in (ColumnKind.BEST, ColumnKind.WORST):
        select = max if kind is ColumnKind.BEST else min
        return [
            _build_aggregate(f"{kind}_{name}", unit, select, measure) for name, unit, measure in (*_SCORES, *_RESULTS)
        ]
    totals = [_build_total_part("total"), _build_total_part("game_total")] if kind is ColumnKind.POINTS else []
    return totals + [
        _build_aggregate(f"total_{name}", unit, sum, measure) for name, unit, measure in _MEASURES.get(kind, ())
    ]


def _build_total_part(field_name: str) -> Quantity:
    """`field_name` is a field of `RankedPlayer`."""
    return Quantity(str(field_name), ValueUnit.RESULT, lambda row: [getattr(row.record.ranking, field_name, 0)])


def _list_team_totals(row: RowContext) -> ExpectedValues:
    return [] if row.record.team_total is None else [row.record.team_total]


def list_rank_quantities(
    records: dict[str, PlayerRecord], rows: Sequence[RowContext], groups: Sequence[str]
) -> list[Quantity]:
    """Return ranks among all players, the sheet's players and each division, with and without gaps after a tie."""
    sheet_players = {row.player: "" for row in rows}
    populations = [dict.fromkeys(records, ""), sheet_players, {row.player: "" for row in rows if row.record.games}]
    if any(groups):
        populations.append({row.player: group for row, group in zip(rows, groups, strict=True)})
    all_records = {row.player: row.record for row in rows} | records
    # The event's own ranks put the players of a later stage first.
    event_ranks = {player: record.ranking.rank for player, record in records.items() if record.ranking}
    tie_counts = Counter(event_ranks.values())
    rankings = [{player: range(rank, rank + tie_counts[rank]) for player, rank in event_ranks.items()}]
    rankings += [
        _compute_ranks(all_records, population, is_dense) for is_dense in (False, True) for population in populations
    ]
    return [Quantity("rank", ValueUnit.NUMBER, partial(_get_ranks, ranks)) for ranks in rankings]


def list_game_place_quantities() -> list[Quantity]:
    """Return each player's place in their last game and in their first."""

    def list_places(game_index: int, row: RowContext) -> ExpectedValues:
        return _list_places(row._replace(game=row.record.games[game_index])) if row.record.games else []

    return [Quantity("place", ValueUnit.NUMBER, partial(list_places, game_index)) for game_index in (-1, 0)]


def _compute_ranks(records: dict[str, PlayerRecord], groups: dict[str, str], is_dense: bool) -> dict[str, range]:
    """Tied players may share a rank or be numbered in any order, since the event may have its own tiebreak."""
    negated_totals: dict[str, list[int]] = {}
    for player, group in groups.items():
        negated_totals.setdefault(group, []).append(-records[player].total)
    negated_totals = {group: sorted(set(values) if is_dense else values) for group, values in negated_totals.items()}
    return {
        player: range(
            bisect_left(negated_totals[group], -records[player].total) + 1,
            bisect_right(negated_totals[group], -records[player].total) + 1,
        )
        for player, group in groups.items()
    }


def _get_ranks(ranks: dict[str, range], row: RowContext) -> ExpectedValues:
    return ranks.get(row.player, ())


def _list_places(row: RowContext) -> ExpectedValues:
    if row.game is None:
        return []
    place, tie_count = row.game.result.place, row.game.tie_count
    return [*range(place, place + tie_count), place + (tie_count - 1) / 2]


def _measure_game(measure: Measure, row: RowContext) -> ExpectedValues:
    value = None if row.game is None else measure(row.game)
    return [] if value is None else [value]


def _compute_average_total(row: RowContext) -> ExpectedValues:
    return [row.record.total / len(row.record.games)] if row.record.games else []


def _build_aggregate(name: str, unit: ValueUnit, combine: Callable[[list[float]], float], measure: Measure) -> Quantity:
    """Return the quantity that applies `combine` to `measure` of each of the player's games."""
    cache: dict[str, ExpectedValues] = {}

    def compute_values(row: RowContext) -> ExpectedValues:
        if row.player not in cache:
            values = [value for game in row.record.games if (value := measure(game)) is not None]
            is_known = len(values) == len(row.record.games) and (values or combine is sum)
            cache[row.player] = [combine(values)] if is_known else []
        return cache[row.player]

    return Quantity(name, unit, compute_values, is_rounded=combine is fmean)
