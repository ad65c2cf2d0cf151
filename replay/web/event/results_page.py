"""Comparing an uploaded results sheet with the standings. The sheet is not kept."""

import os
from typing import Final

from starlette.datastructures import UploadFile
from starlette.responses import Response

import replay
from importers.common.grids import MAX_FILE_BYTES
from replay.model.messages import Message, MessageError
from replay.tournament.spreadsheet.descriptions import CheckDescription, describe_check
from replay.web.directory import sanitize_file_name
from replay.web.encoding_choice import parse_encoding
from replay.web.event.rendering import adapt_message
from replay.web.event.standings_pages import render_standings_page
from replay.web.roles import Role
from replay.web.routing import PageRequest, make_route

MAX_SHOWN_DIFFERENCES: Final = 500  # of each table


def show_results_form(request: PageRequest) -> Response:
    return _render_results(request, [], None)


def compare_results(request: PageRequest) -> Response:
    upload, encoding = request.form.get("sheet"), request.get_field("encoding")
    if not isinstance(upload, UploadFile) or not upload.filename:
        return _render_results(request, [], Message("web_standings:no_file"))
    name = sanitize_file_name(upload.filename)
    with request.directory.create_draft_directory() as draft_directory:
        path = draft_directory / name
        path.write_bytes(upload.file.read())
        try:
            checks = request.services.workers.run_function(
                _compare_sheet,
                str(request.directory.event_path),
                str(path),
                parse_encoding(encoding),
                request.get_field("worksheet").strip() or None,
            )
        except MessageError as error:
            text = str(adapt_message(error.message)).replace(os.path.join(draft_directory, ""), "")
            return _render_results(request, [], Message("common:verbatim", text=text))
    return _render_results(request, checks, None)


def _compare_sheet(
    event_path: str, path: str, encoding: str | None, worksheet: str | None
) -> list[tuple[bool, CheckDescription]]:
    """Return whether each table of the sheet agrees, with its description."""
    check = replay.standings(
        event=event_path, audit=False, results=path, encoding=encoding, worksheet=worksheet
    ).results
    assert check is not None
    name = os.path.basename(path)
    return [(table.agrees, describe_check(table._replace(sheet=name))) for table in check.tables or [check]]


def _render_results(
    request: PageRequest, checks: list[tuple[bool, CheckDescription]], error: Message | None
) -> Response:
    variables = {"checks": checks, "error": error, "row_limit": MAX_SHOWN_DIFFERENCES}
    return render_standings_page(request, lambda _, __: ("results.html", variables), 422 if error else 200)


ROUTES: Final = [
    make_route("GET", "/standings/compare", show_results_form, Role.REFEREE),
    # A sheet slightly over its own limit reaches the reader, whose message states that limit.
    make_route("POST", "/standings/compare", compare_results, Role.REFEREE, 2 * MAX_FILE_BYTES),
]
