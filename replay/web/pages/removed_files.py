"""The referee's pages for removing a file from the event and restoring it."""

from pathlib import Path
from typing import Final

from starlette.responses import Response

from replay.model.messages import Message
from replay.web.game_index import IndexedGame
from replay.web.pages.listing import PAGE_SIZE, render_rows
from replay.web.removal import list_removed_files, remove_file, restore_file
from replay.web.rendering import render_page
from replay.web.roles import Role
from replay.web.routing import PageError, PageRequest, make_route, redirect_to


def confirm_removal(request: PageRequest) -> Response:
    index = request.services.get_event_index()
    game = _find_removable_game(request, request.query.get("game", ""))
    games = [other for other in index.games if other.record.file == game.record.file]
    return render_page(
        request,
        "remove.html",
        game=game,
        file_name=Path(game.record.file).name,
        game_count=len(games),
        rows=render_rows(request, index, games[:PAGE_SIZE], can_remove=False),
    )


def remove_game_file(request: PageRequest) -> Response:
    game = _find_removable_game(request, request.get_field("game"))
    with request.directory.lock:
        path = Path(game.record.file)
        if game.record.sha256 != request.get_field("sha256") or not path.is_file():
            raise PageError(409, Message("web:game_not_found"))
        remove_file(request.directory, path)
    request.services.auditor.refresh_report()
    return redirect_to("/removed")


def show_removed_files(request: PageRequest) -> Response:
    return render_page(request, "removed.html", names=list(list_removed_files(request.directory)))


def restore_removed_file(request: PageRequest) -> Response:
    with request.directory.lock:
        if (path := list_removed_files(request.directory).get(request.get_field("name"))) is None:
            raise PageError(404, Message("web:game_not_found"))
        restore_file(request.directory, path)
    request.services.auditor.refresh_report()
    return redirect_to("/games")


def _find_removable_game(request: PageRequest, name: str) -> IndexedGame:
    if (game := next((game for game in request.services.get_event_index().games if game.name == name), None)) is None:
        raise PageError(404, Message("web:game_not_found"))
    if not Path(game.record.file).is_relative_to(request.directory.path):
        raise PageError(400, Message("web:outside_directory"))
    return game


ROUTES: Final = [
    make_route("GET", "/remove", confirm_removal, Role.REFEREE),
    make_route("POST", "/remove", remove_game_file, Role.REFEREE),
    make_route("GET", "/removed", show_removed_files, Role.REFEREE),
    make_route("POST", "/restore", restore_removed_file, Role.REFEREE),
]
