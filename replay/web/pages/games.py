"""The lists of the event's games and of the demo games, and each game's viewer and offline page."""

from typing import Final
from urllib.parse import quote

from starlette.responses import HTMLResponse, Response

import replay
from replay.model.messages import Message, MessageError
from replay.model.rules import Rules
from replay.sources.output_files import get_output_stem
from replay.text.languages import get_active_language
from replay.viewer import get_content_security_policy
from replay.web.game_index import GameIndex, IndexedGame
from replay.web.pages.listing import build_listing
from replay.web.removal import list_removed_files
from replay.web.rendering import render_page
from replay.web.roles import Role
from replay.web.routing import PageError, PageRequest, make_route, redirect_to
from replay.web.services import Services


def show_games(request: PageRequest) -> Response:
    index = _get_index(request)
    is_demo = _is_demo(request)
    return render_page(
        request,
        "games.html",
        is_demo=is_demo,
        game_count=len(index.games),
        removed_count=len(list_removed_files(request.directory)) if request.is_referee and not is_demo else 0,
        listing=build_listing(request, index, index.games),
    )


def show_viewer(request: PageRequest) -> Response:
    index, game = _find_game(request)
    policy = f"{get_content_security_policy()}; frame-ancestors 'none'"
    page = _get_page(request, game, get_active_language().value, index.url_prefix)
    return HTMLResponse(page, headers={"Content-Security-Policy": policy})


def download_page(request: PageRequest) -> Response:
    """The page opens in the language of whoever receives it."""
    _, game = _find_game(request)
    disposition = f"attachment; filename*=UTF-8''{quote(get_output_stem(game.name))}.html"
    return HTMLResponse(_get_page(request, game, None, None), headers={"Content-Disposition": disposition})


def redirect_to_viewer(request: PageRequest) -> Response:
    if (game := request.services.get_event_index().games_by_id.get(request.http.path_params["game_id"])) is None:
        raise PageError(404, Message("web:game_not_found"))
    return redirect_to(game.url or f"/games?q={quote(game.name)}")


def _is_demo(request: PageRequest) -> bool:
    return request.http.url.path.startswith("/demo")


def _get_index(request: PageRequest) -> GameIndex:
    return request.services.get_demo_index() if _is_demo(request) else request.services.get_event_index()


def _find_game(request: PageRequest) -> tuple[GameIndex, IndexedGame]:
    index = _get_index(request)
    if (game := index.games_by_url.get(f"{index.url_prefix}/{request.http.path_params['key']}")) is None:
        raise PageError(404, Message("web:game_not_found"))
    return index, game


def _get_page(request: PageRequest, game: IndexedGame, language: str | None, back_url: str | None) -> bytes:
    rules = None if _is_demo(request) else request.services.auditor.rules
    return get_viewer_page(request.services, game, rules, language, back_url)


def get_viewer_page(
    services: Services, game: IndexedGame, rules: Rules | None, language: str | None, back_url: str | None
) -> bytes:
    arguments = (game.source, game.record.sha256, game.record.wall_hashes, rules, language, back_url)
    return services.viewer_pages.get_value(arguments, lambda: services.workers.run_function(_render_viewer, *arguments))


def _render_viewer(
    source: str,
    sha256: str,
    wall_hashes: tuple[str, ...],
    rules: Rules | None,
    language: str | None,
    back_url: str | None,
) -> bytes:
    entry = replay.read_one(source)
    if entry.sha256 != sha256:  # The file has changed since its audit.
        raise MessageError(Message("web:game_not_found"))
    return replay.view(entry, rules=rules, language=language, back_url=back_url, wall_hashes=wall_hashes).encode()


ROUTES: Final = [
    make_route("GET", "/games/id/{game_id:int}", redirect_to_viewer, Role.PLAYER),
    *(
        make_route("GET", prefix + path, handler, Role.PLAYER)
        for prefix in ("/games", "/demo")
        for path, handler in (("", show_games), ("/{key}", show_viewer), ("/{key}/download", download_page))
    ),
]
