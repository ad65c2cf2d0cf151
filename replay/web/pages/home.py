"""The first screen, which takes uploads, and the page with an upload's verdicts."""

from typing import Final

import segno
from starlette.datastructures import UploadFile
from starlette.responses import JSONResponse, Response

from replay.model.messages import Message
from replay.model.results import Verdict
from replay.sources.limits import MIB
from replay.web.directory import sanitize_file_name
from replay.web.encoding_choice import parse_encoding
from replay.web.pages.listing import build_listing
from replay.web.receipts import load_receipt
from replay.web.rendering import render_page
from replay.web.roles import Role
from replay.web.routing import MAX_FORM_FILES, PageError, PageRequest, make_route, redirect_to
from replay.web.unpacking import UploadedFile
from replay.web.uploads import store_upload

MAX_UPLOAD_BYTES: Final = 512 * MIB


def show_home(request: PageRequest) -> Response:
    player_link = request.http.app.state.links.get(Role.PLAYER) if request.is_referee else None
    return render_page(
        request,
        "home.html",
        max_upload_bytes=MAX_UPLOAD_BYTES,
        max_file_count=MAX_FORM_FILES,
        player_link=player_link,
        qr_code=player_link and segno.make_qr(player_link, error="m").svg_data_uri(light="#fff"),
    )


def receive_upload(request: PageRequest) -> Response:
    parts = [part for part in request.form.getlist("files") if isinstance(part, UploadFile) and part.filename]
    pasted_text = request.get_field("links")
    if not parts and not pasted_text.strip():
        raise PageError(400, Message("web:nothing_sent"))
    files = (UploadedFile(sanitize_file_name(part.filename or ""), part.file.read()) for part in parts)
    encoding = parse_encoding(request.get_field("encoding"))
    return redirect_to(store_upload(request.services, files, pasted_text, encoding))


def show_upload(request: PageRequest) -> Response:
    if (receipt := load_receipt(request.directory, request.http.path_params["receipt_id"])) is None:
        raise PageError(404, Message("web:not_found"))
    is_busy = request.services.auditor.is_busy  # Read before the index, so that False means a complete index.
    index = request.services.get_event_index()
    groups = [group for sha256 in receipt.hashes if (group := index.games_by_hash.get(sha256))]
    games = sorted((game for group in groups for game in group), key=lambda game: game.record.verdict is Verdict.CLEAN)
    return render_page(
        request,
        "upload.html",
        receipt=receipt,
        audited_count=len(groups),
        is_pending=is_busy and len(groups) < len(receipt.hashes),
        listing=build_listing(request, index, games),
    )


def get_status(request: PageRequest) -> Response:
    auditor = request.services.auditor
    return JSONResponse({"is_busy": auditor.is_busy, "version": auditor.version})


ROUTES: Final = [
    make_route("GET", "/", show_home, Role.PLAYER),
    make_route("POST", "/uploads", receive_upload, Role.PLAYER, MAX_UPLOAD_BYTES),
    make_route("GET", "/uploads/{receipt_id}", show_upload, Role.PLAYER),
    make_route("GET", "/status", get_status, Role.PLAYER),
]
