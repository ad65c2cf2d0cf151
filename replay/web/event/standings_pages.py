"""The standings: tables, charts, games, each total's breakdown, and the downloads."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Final
from urllib.parse import urlencode

from starlette.responses import Response

from replay.model.messages import Message, MessageError
from replay.text.skipped_checks import format_inferred_options, format_unchecked
from replay.tournament.output import StandingsFormat, render_standings, tables
from replay.tournament.output.page import load_macros, read_stylesheet
from replay.tournament.records import EventGame, StageStandings, Standings
from replay.web.event.paging import filter_items, select_page
from replay.web.event.rendering import render_event_page
from replay.web.event.snapshots import Snapshot, get_recent_snapshot, get_snapshot
from replay.web.roles import Role
from replay.web.routing import PageError, PageRequest, make_route

WAITING_PAGE_SIZE: Final = 20
BREAKDOWN_PAGE_SIZE: Final = 200

_MEDIA_TYPES: Final = {
    StandingsFormat.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    StandingsFormat.CSV: "text/csv",
    StandingsFormat.HTML: "text/html",
}

# Returns a template's name and its own variables.
type ViewBuilder = Callable[[PageRequest, Snapshot], tuple[str, dict[str, Any]]]


def render_standings_page(request: PageRequest, build_view: ViewBuilder, status_code: int = 200) -> Response:
    try:
        snapshot, is_updating = get_recent_snapshot(request.services)
    except MessageError as error:
        return render_event_page(request, "invalid_file.html", file_error=error.message)

    def cache_fragment(*key: Hashable, caller: Callable[[], str]) -> str:
        """For Jinja's `call` block. The content must not depend on the visitor's role."""
        return snapshot.cache.get_value((request.http.url.path, request.query.get("search"), *key), caller)

    template_name, variables = build_view(request, snapshot)
    return render_event_page(
        request,
        template_name,
        status_code,
        snapshot=snapshot,
        standings=snapshot.standings,
        is_updating=is_updating,
        parts=load_macros(),
        tables=tables,
        cache_fragment=cache_fragment,
        link_names=_link_names,
        link_games=_link_games,
        **variables,
    )


def send_download(request: PageRequest) -> Response:
    if (suffix := request.http.path_params["suffix"]) not in StandingsFormat:
        raise PageError(404, Message("web:not_found"))
    file_format, snapshot = StandingsFormat(suffix), get_snapshot(request.services)
    content = snapshot.cache.get_value(
        file_format, lambda: request.services.workers.run_function(render_standings, snapshot.standings, file_format)
    )
    headers = {"Content-Disposition": f'attachment; filename="standings.{file_format}"'}
    return Response(content, media_type=_MEDIA_TYPES[file_format], headers=headers)


def send_stylesheet(_: PageRequest) -> Response:
    return Response(read_stylesheet(), media_type="text/css")


def wait_for_update(request: PageRequest) -> Response:
    """A page that shows the previous standings reloads when this answers."""
    get_snapshot(request.services)
    return Response(status_code=204)


def _build_ranking_view(request: PageRequest, snapshot: Snapshot) -> tuple[str, dict[str, Any]]:
    kind = "team" if request.http.url.path.endswith("/teams") else "player"
    stages = {str(number): stage for number, stage in enumerate(snapshot.standings.stages, 1)}
    stage_key = request.query["stage"] if request.query.get("stage") in stages else ""
    rows = _list_rows(stages.get(stage_key, snapshot.standings), kind)
    page = select_page(request, filter_items(request, rows, lambda row: (tables.get_name(row), row.team)))
    return "ranking.html", {"kind": kind, "stage_key": stage_key, "page": page, "row_count": len(rows)}


def _build_chart_view(_: PageRequest, __: Snapshot) -> tuple[str, dict[str, Any]]:
    return "chart.html", {}


def _build_games_view(request: PageRequest, snapshot: Snapshot) -> tuple[str, dict[str, Any]]:
    standings = snapshot.standings
    remarks = [Message("common:verbatim", text=note) for note in standings.notes]
    if standings.inferred:
        remarks.append(Message("standings:inferred", options=format_inferred_options(standings.inferred)))
    if standings.unchecked:
        remarks.append(Message("standings:unchecked", checks=format_unchecked(standings.unchecked)))
    page = select_page(request, filter_items(request, snapshot.games, _list_game_texts))
    return "games.html", {"page": page, "remarks": remarks}


def _build_waiting_view(request: PageRequest, snapshot: Snapshot) -> tuple[str, dict[str, Any]]:
    return "waiting.html", {"page": select_page(request, snapshot.waiting_games, WAITING_PAGE_SIZE)}


def _build_breakdown_view(request: PageRequest, snapshot: Snapshot) -> tuple[str, dict[str, Any]]:
    kind, name, standings = request.http.url.path.rpartition("/")[2], request.query.get("name"), snapshot.standings
    row = next((row for row in _list_rows(standings, kind) if tables.get_name(row) == name), None)
    if row is None or name is None:
        raise PageError(404, Message("web_standings:unknown_name"))
    entries = ((standings.team_entries if kind == "team" else standings.player_entries) or {}).get(name, ())
    return "breakdown.html", {
        "kind": kind,
        "name": name,
        "row": row,
        "place_count": 4 if any(player.places[3] for player in standings.players) else 3,
        "entries": entries,
        "members": [
            player._replace(team=None) for player in standings.players if kind == "team" and player.team == name
        ],
        "page": select_page(request, entries, BREAKDOWN_PAGE_SIZE),
    }


def _list_rows(standings: Standings | StageStandings, kind: str) -> Sequence[tables.RankedRow]:
    return standings.teams if kind == "team" else standings.players


def _list_game_texts(game: EventGame) -> tuple[str | None, ...]:
    return game.source, game.stage, *game.players


def _link_names(kind: str, names: Iterable[str]) -> dict[str, str]:
    """A name is a query parameter, since a browser would resolve the path segment ``..``."""
    return {name: f"/standings/{kind}?{urlencode({'name': name}, errors='replace')}" for name in names}


def _link_games(game_ids: Iterable[int | None]) -> dict[int, str]:
    """A game that was entered by its scores has a negative id, and no log to view."""
    return {game_id: f"/games/id/{game_id}" for game_id in game_ids if game_id is not None and game_id >= 0}


def _make_handler(build_view: ViewBuilder) -> Callable[[PageRequest], Response]:
    def show_standings(request: PageRequest) -> Response:
        return render_standings_page(request, build_view)

    return show_standings


_VIEWS: Final[dict[str, ViewBuilder]] = {
    "/standings": _build_ranking_view,
    "/standings/teams": _build_ranking_view,
    "/standings/chart": _build_chart_view,
    "/standings/games": _build_games_view,
    "/standings/waiting": _build_waiting_view,
    "/standings/player": _build_breakdown_view,
    "/standings/team": _build_breakdown_view,
}
ROUTES: Final = [
    *(make_route("GET", path, _make_handler(build_view), Role.PLAYER) for path, build_view in _VIEWS.items()),
    make_route("GET", "/standings/download.{suffix}", send_download, Role.PLAYER),
    make_route("GET", "/standings/components.css", send_stylesheet, Role.PLAYER),
    make_route("GET", "/standings/update", wait_for_update, Role.PLAYER),
]
