"""The geometry of a chart of running totals. Coordinates are percentages of the plot, from its top left corner."""

import math
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from rich.cells import cell_len, set_cell_size

from replay.tournament.output.tables import RankedRow, get_name
from replay.tournament.records import EntryKind, TotalEntry

MAX_LABELLED_LINES: Final = 8  # The stylesheet has a colour and a dash pattern for each.
LEADER_COUNT: Final = 5  # the number of labelled lines if there are too many to label them all
MAX_BACKGROUND_LINES: Final = 24  # More are drawn as bands.

_LABEL_SPACING: Final = 10.5
_MAX_LABEL_CELLS: Final = 13

type _Points = list[tuple[int, int]]  # the number of games played, and the total in points


class Tick(NamedTuple):
    position: float
    value: int


class LabelledLine(NamedTuple):
    rank: int
    name: str
    short_name: str
    total: int
    points: str  # the `points` attribute of a polyline
    end_x: float
    end_y: float
    label_y: float


class Chart(NamedTuple):
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    zero_y: float
    labelled_lines: list[LabelledLine]
    background_lines: list[str]
    bands: list[str]  # polygons around all totals and around their middle half
    lines_by_name: dict[str, str]


def build_chart(rows: Sequence[RankedRow], entries_by_name: Mapping[str, Sequence[TotalEntry]]) -> Chart:
    """`rows` are in order of rank. A penalty, a bonus or a carry-over is a vertical step."""
    series = {get_name(row): _list_points(entries_by_name.get(get_name(row), ())) for row in rows}
    game_count = max([1, *(points[-1][0] for points in series.values())])
    totals = [0, 1000, *(total for points in series.values() for _, total in points)]
    y_step = _choose_step((max(totals) - min(totals)) / 8000) * 1000
    bottom, top = min(totals) // y_step * y_step, -(-max(totals) // y_step) * y_step

    def get_x(count: int) -> float:
        return round(100 * count / game_count, 1)

    def get_y(total: int) -> float:
        return round(100 * (top - total) / (top - bottom), 1)

    def format_points(points: _Points) -> str:
        return " ".join(f"{get_x(count):g},{get_y(total):g}" for count, total in points)

    lines = {name: format_points(points) for name, points in series.items()}
    x_step = _choose_step(game_count / (8 if game_count < 100 else 4))  # Longer labels would overlap on a phone.
    leaders = rows if len(rows) <= MAX_LABELLED_LINES else rows[:LEADER_COUNT]
    label_positions = _distribute_labels([get_y(row.total) for row in leaders])
    others = [get_name(row) for row in rows[len(leaders) :]]
    has_bands = len(others) > MAX_BACKGROUND_LINES
    return Chart(
        x_ticks=[Tick(get_x(count), count) for count in range(0, game_count + 1, x_step)],
        y_ticks=[Tick(get_y(total), total) for total in range(bottom, top + 1, y_step)],
        zero_y=get_y(0),
        labelled_lines=[
            LabelledLine(
                row.rank,
                name := get_name(row),
                name if cell_len(name) <= _MAX_LABEL_CELLS else set_cell_size(name, _MAX_LABEL_CELLS - 1).strip() + "…",
                row.total,
                lines[name],
                get_x(series[name][-1][0]),
                get_y(row.total),
                label_y,
            )
            for row, label_y in zip(leaders, label_positions, strict=True)
        ],
        background_lines=[] if has_bands else [lines[name] for name in others],
        bands=list(map(format_points, _compute_bands(list(series.values()), game_count))) if has_bands else [],
        lines_by_name=lines,
    )


def _list_points(entries: Sequence[TotalEntry]) -> _Points:
    points = [(0, 0)]
    for entry in entries:
        points.append((points[-1][0] + (entry.kind is EntryKind.GAME), entry.total))
    return points


def _choose_step(min_step: float) -> int:
    """Return the least of 1, 2, 5, 10, 20 and so on that reaches `min_step`."""
    power: int = 10 ** max(0, math.floor(math.log10(min_step)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= min_step)


def _distribute_labels(targets: list[float]) -> list[float]:
    """Return positions near `targets` and in their order, at least `_LABEL_SPACING` apart and inside the plot."""
    positions = list(targets)
    order = sorted(range(len(targets)), key=targets.__getitem__)
    limit = 0.0
    for index in order:
        positions[index] = max(positions[index], limit)
        limit = positions[index] + _LABEL_SPACING
    limit = 100 - _LABEL_SPACING / 2
    for index in reversed(order):
        positions[index] = min(positions[index], limit)
        limit = positions[index] - _LABEL_SPACING
    return [round(position, 1) for position in positions]


def _compute_bands(series: list[_Points], game_count: int) -> list[_Points]:
    """Return the outlines of the range and of the interquartile range of the totals after each number of games."""
    totals: list[list[int]] = [[] for _ in range(game_count + 1)]
    for points in series:
        for count, total in dict(points).items():
            totals[count].append(total)
    for values in totals:
        values.sort()
    bands = []
    for share in (0, 0.25):
        edges = [(count, values, int(share * len(values))) for count, values in enumerate(totals) if values]
        lower = [(count, values[index]) for count, values, index in edges]
        bands.append(lower + [(count, values[-1 - index]) for count, values, index in reversed(edges)])
    return bands
