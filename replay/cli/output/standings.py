"""An event's standings, as lines of text and as CSV rows."""

from collections.abc import Iterator, Sequence
from typing import Final

from replay.cli.output.sheet_check import format_sheet_check
from replay.cli.output.tables import format_table
from replay.cli.output.verdicts import format_verdict
from replay.model.messages import Message
from replay.text import render_message, render_text
from replay.text.skipped_checks import format_inferred_options, format_unchecked
from replay.text.standings import format_thousands
from replay.tournament.records import (
    Adjustment,
    CountedGame,
    EntryKind,
    GameStatus,
    ListedGame,
    RankedPlayer,
    RankedTeam,
    Standings,
)

CSV_COLUMNS: Final = ("rank", "player", "games", "1st", "2nd", "3rd", "4th", "penalty", "total")
MAX_LISTED_PATHS: Final = 10  # in each list of directories or files, without --games

_SECTION_TITLE_IDS: Final = {
    GameStatus.LEFT_OUT: "standings:section.left_out",
    GameStatus.VOID: "standings:section.void",
    GameStatus.COUNTED: "standings:section.counted",
    GameStatus.COPY: "standings:section.copies",
}
_ADJUSTMENT_TITLE_IDS: Final = {
    EntryKind.FIXED_RESULT: "standings:section.fixed_results",
    EntryKind.BONUS: "standings:section.bonuses",
    EntryKind.PENALTY: "standings:section.penalties",
}
_PLACE_HEADING_IDS: Final = (
    "standings:column.first",
    "standings:column.second",
    "standings:column.third",
    "standings:column.fourth",
)


def format_headline(standings: Standings) -> str:
    sentences = [
        Message(
            "standings:headline.event_rules" if standings.rules else "standings:headline.own_rules",
            count=standings.counted,
            rules=standings.rules,
        )
    ]
    if standings.left_out:
        sentences.append(Message("standings:headline.left_out", count=len(standings.left_out)))
    if standings.incomplete_audits:
        sentences.append(Message("standings:headline.incomplete"))
    return render_text("common:sentences", sentences=sentences)


def format_csv_row(player: RankedPlayer) -> list[object]:
    """Return the values of `CSV_COLUMNS`."""
    penalty, total = (format_thousands(points).removeprefix("+") for points in (player.penalty, player.total))
    return [player.rank, player.player, player.games, *player.places, penalty, total]


def format_tables(standings: Standings) -> Iterator[str]:
    """Yield the players' table, and then the teams'."""
    yield from _format_ranking(standings.players) if standings.players else [render_text("standings:no_results")]
    if standings.teams:
        yield from ("", *_format_ranking(standings.teams))


def _format_ranking(rows: Sequence[RankedPlayer] | Sequence[RankedTeam]) -> list[str]:
    """A column that is empty or zero in every row is omitted, except for the counts and the total."""
    has_stages = len({row.stage for row in rows}) > 1
    text_columns = {
        "standings:column.player": [row.player if isinstance(row, RankedPlayer) else "" for row in rows],
        "standings:column.team": [row.team or "" for row in rows],
        "standings:column.stage": [(row.stage or "") if has_stages else "" for row in rows],
    }
    point_columns = {
        "standings:column.bonus": [row.bonus for row in rows],
        "standings:column.penalty": [row.penalty for row in rows],
        "standings:column.carry_over": [row.carry_over for row in rows],
    }
    columns = {
        "standings:column.rank": [str(row.rank) for row in rows],
        **{heading_id: cells for heading_id, cells in text_columns.items() if any(cells)},
        "standings:column.games": [str(row.games) for row in rows],
        **{heading_id: [str(row.places[index]) for row in rows] for index, heading_id in enumerate(_PLACE_HEADING_IDS)},
        **{heading_id: list(map(format_thousands, cells)) for heading_id, cells in point_columns.items() if any(cells)},
        "standings:column.total": [format_thousands(row.total) for row in rows],
    }
    alignments = "".join("<" if heading_id in text_columns else ">" for heading_id in columns)
    return format_table([list(map(render_text, columns)), *map(list, zip(*columns.values(), strict=True))], alignments)


def format_remarks(standings: Standings) -> Iterator[str]:
    """Yield all the lines that follow the table."""
    yield from _format_sources(standings)
    yield from _format_section("standings:section.games", [_format_results(game) for game in standings.games or ()])
    for status, title_id in _SECTION_TITLE_IDS.items():
        games = [game for game in standings.listed if game.status is status]
        yield from _format_section(title_id, [line for game in games for line in _format_listed_game(game)])
    adjustments = [
        *(
            Adjustment(EntryKind.PENALTY, item.player, None, item.points, item.source, item.reason)
            for item in standings.penalties
        ),
        *standings.adjustments,
    ]
    for kind, title_id in _ADJUSTMENT_TITLE_IDS.items():
        yield from _format_section(title_id, [_format_adjustment(item) for item in adjustments if item.kind is kind])
    if standings.notes or standings.inferred or standings.unchecked:
        yield from ("", *standings.notes)
    if standings.inferred:
        yield render_text("standings:inferred", options=format_inferred_options(standings.inferred))
    if standings.unchecked:
        yield render_text("standings:unchecked", checks=format_unchecked(standings.unchecked))
    if standings.results is not None:
        yield from format_sheet_check(standings.results)


def _format_section(title_id: str, lines: Sequence[str]) -> list[str]:
    return ["", render_text(title_id), *(f"  {line}" for line in lines)] if lines else []


def _format_sources(standings: Standings) -> Iterator[str]:
    """Yield the sections that say where the games came from, and which are absent."""
    directories = [
        render_text("standings:directory" if path else "standings:links", path=path, count=game_count)
        for path, game_count in standings.directories
    ]
    audits = [path or render_text("standings:unrecorded_sources") for path in standings.incomplete_audits]
    for title_id, paths in (
        ("standings:section.directories", directories),
        ("standings:section.incomplete", audits),
        ("standings:section.missing", standings.missing),
        ("standings:section.deleted", standings.deleted_files),
    ):
        lines = list(paths)
        if standings.games is None and len(lines) > MAX_LISTED_PATHS:
            lines[MAX_LISTED_PATHS:] = [render_text("standings:more_paths", count=len(lines) - MAX_LISTED_PATHS)]
        yield from _format_section(title_id, lines)


def _format_results(game: CountedGame) -> str:
    results = [
        Message("standings:player_points", player=result.player, points=format_thousands(result.result))
        for result in sorted(game.results, key=lambda result: result.place)
    ]
    return render_text("standings:game_results", source=game.source, results=results)


def _format_listed_game(game: ListedGame) -> list[str]:
    heading = render_text(
        "standings:listed_game_with_players" if any(game.players) else "standings:listed_game",
        source=game.source,
        players=[name or "?" for name in game.players],
        verdict=Message("standings:no_log")
        if game.verdict is None
        else format_verdict(game.verdict, game.unchecked, game.inferred),
    )
    return [heading, f"  {game.why}", *(f"  {difference.message}" for difference in game.setup_differences)]


def _format_adjustment(adjustment: Adjustment) -> str:
    message = Message(
        "standings:penalty_in_game" if adjustment.source else "standings:player_points",
        player=adjustment.player or adjustment.team,
        points=format_thousands(adjustment.points),
        source=adjustment.source,
    )
    if adjustment.reason:
        message = Message("standings:penalty_with_reason", penalty=message, reason=adjustment.reason)
    return render_message(message)
