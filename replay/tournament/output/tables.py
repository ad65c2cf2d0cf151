"""The columns and labels that every output format shares."""

from collections.abc import Iterable, Sequence
from enum import auto
from typing import Final, NamedTuple

from replay.explanation.ruleset_titles import format_ruleset_title
from replay.model.messages import Message
from replay.text import format_term, render_text
from replay.tournament.records import EventGame, RankedPlayer, RankedTeam, StageStandings, Standings
from replay.utilities.enums import ValueEnum

type RankedRow = RankedPlayer | RankedTeam

_PLACE_HEADING_IDS: Final = (
    "standings:column.first",
    "standings:column.second",
    "standings:column.third",
    "standings:column.fourth",
)
_PART_HEADING_IDS: Final = {
    "game_total": "standings_output:column.game_total",
    "bonus": "standings_output:column.bonus",
    "penalty": "standings:column.penalty",
    "carry_over": "standings_output:column.carry_over",
}


class ColumnType(ValueEnum):
    RANK = auto()
    NAME = auto()
    TEXT = auto()
    COUNT = auto()
    PLACE_COUNT = auto()
    PART = auto()  # of a total; in points, and shown in thousands
    TOTAL = auto()


class Column(NamedTuple):
    heading: str
    type: ColumnType
    values: Sequence[str | int | None]

    @property
    def is_in_thousands(self) -> bool:
        return self.type in (ColumnType.PART, ColumnType.TOTAL)


def count_decimals(values: Iterable[object]) -> int:
    """Return the number of decimals that shows each of `values` exactly in thousands, which is at least 1."""
    return max((1 + bool(value % 100) + bool(value % 10) for value in values if isinstance(value, int)), default=1)


def format_decimal(points: int, min_decimal_count: int, sign: str = "-") -> str:
    """`sign` is that of a format specification."""
    return f"{points / 1000:{sign}.{max(min_decimal_count, count_decimals([points]) * bool(points % 1000))}f}"


def get_name(row: RankedRow) -> str:
    return row.player if isinstance(row, RankedPlayer) else row.team


def build_ranking_columns(rows: Sequence[RankedRow], min_place_count: int = 3) -> list[Column]:
    """Return the table of players or of teams, without the columns that no row needs."""
    is_teams = any(isinstance(row, RankedTeam) for row in rows)
    name_heading = render_text("standings_output:column.team" if is_teams else "standings:column.player")
    columns = [
        Column(render_text("standings:column.rank"), ColumnType.RANK, [row.rank for row in rows]),
        Column(name_heading, ColumnType.NAME, list(map(get_name, rows))),
    ]
    if is_teams:
        members = [render_text("standings_output:names", names=getattr(row, "players", ())) for row in rows]
        columns.append(Column(render_text("standings_output:column.members"), ColumnType.TEXT, members))
    elif any(row.team for row in rows):
        columns.append(Column(render_text("standings_output:column.team"), ColumnType.TEXT, [row.team for row in rows]))
    if len({row.stage for row in rows}) > 1:
        stages = [row.stage for row in rows]
        columns.append(Column(render_text("standings_output:column.stage"), ColumnType.TEXT, stages))
    columns.append(Column(render_text("standings:column.games"), ColumnType.COUNT, [row.games for row in rows]))
    for index, heading_id in enumerate(_PLACE_HEADING_IDS):
        if any(counts := [row.places[index] for row in rows]) or index < min_place_count:
            columns.append(Column(render_text(heading_id), ColumnType.PLACE_COUNT, counts))
    parts = [
        Column(render_text(heading_id), ColumnType.PART, values)
        for field_name, heading_id in _PART_HEADING_IDS.items()
        if any(values := [getattr(row, field_name) for row in rows])
    ]
    has_adjustments = any(row.bonus or row.penalty or row.carry_over for row in rows)
    total = Column(render_text("standings:column.total"), ColumnType.TOTAL, [row.total for row in rows])
    return [*columns, *(parts if has_adjustments else ()), total]


def format_title(standings: Standings) -> str:
    return standings.title or render_text("standings_output:title")


def format_stage_name(stage: StageStandings) -> str:
    return stage.name or render_text("standings_output:first_stage")


def format_game_verdict(game: EventGame) -> str:
    return render_text("standings_output:no_log") if game.verdict is None else format_term("verdict", game.verdict)


def format_game_remark(game: EventGame) -> str:
    sentences = [game.why, *(difference.message for difference in game.setup_differences)]
    return render_text("common:sentences", sentences=list(filter(None, sentences)))


def format_game_count(standings: Standings) -> str:
    message_id = "standings:headline.event_rules" if standings.rules else "standings:headline.own_rules"
    return render_text(message_id, count=standings.counted, rules=format_ruleset_title(standings.rules or ""))


def format_provisional_notice(standings: Standings) -> str:
    """Return an empty string if the standings are final."""
    sentences = [Message("standings:headline.left_out", count=len(standings.left_out))] if standings.left_out else []
    sentences += [Message("standings:headline.incomplete")] if standings.incomplete_audits else []
    return render_text("common:sentences", sentences=sentences)
