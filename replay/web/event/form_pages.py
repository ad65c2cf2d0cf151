"""The referee's pages for the event's set-up, roster, stages and rulings."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Final, NamedTuple
from urllib.parse import urlencode

from starlette.datastructures import FormData, QueryParams
from starlette.responses import Response

from replay.model.messages import Message, MessageError
from replay.model.winds import WIND_NAMES
from replay.text import format_term, render_text
from replay.tournament.amounts import parse_amount, parse_unit
from replay.tournament.number_parser import RULING_UNITS
from replay.tournament.rulings import RulingKind
from replay.web.event.editor import (
    ConflictError,
    compute_entry_id,
    find_entries,
    read_document,
    remove_entry,
    save_entry,
)
from replay.web.event.fields import (
    FORMS,
    SETTINGS_KIND,
    FormDefinition,
    FormValues,
    format_table,
    pad_value,
)
from replay.web.event.paging import filter_items, select_page
from replay.web.event.rendering import render_event_page
from replay.web.event.rule_choices import list_ruleset_choices
from replay.web.event.snapshots import Snapshot, get_recent_snapshot, get_version
from replay.web.roles import Role
from replay.web.routing import PageError, PageRequest, make_route, redirect_to

WAITING_PATH: Final = "/standings/waiting"
MAX_SUGGESTED_GAMES: Final = 1000  # the latest ones; any other can be typed


class Entry(NamedTuple):
    kind: str
    id: str
    values: FormValues
    points: int | None  # of a ruling that has valid points


def show_settings(request: PageRequest) -> Response:
    form = FORMS[SETTINGS_KIND]
    try:
        values = _get_cached(request, form, lambda: format_table(form, read_document(request.directory).settings))
    except MessageError as error:
        return render_event_page(request, "invalid_file.html", file_error=error.message)
    return _render_form(request, form, values, values)


def show_entries(request: PageRequest) -> Response:
    section = request.http.url.path
    forms = [form for form in FORMS.values() if form.section == section]
    try:
        entries = _list_entries(request, forms)
    except MessageError as error:
        return render_event_page(request, "invalid_file.html", file_error=error.message)
    snapshot, file_error = _find_snapshot(request)
    matches = filter_items(request, entries, lambda entry: (text for texts in entry.values.values() for text in texts))
    return render_event_page(
        request,
        "entries.html",
        section=section,
        kinds=[form.kind for form in forms],
        page=select_page(request, matches),
        entry_count=len(entries),
        stage_sizes=Counter(game.stage for game in snapshot.games) if snapshot and "stages" in section else None,
        file_error=file_error,
    )


def show_entry_form(request: PageRequest) -> Response:
    """Without the parameter `entry`, the form adds an entry, and the query gives its initial values."""
    form = _get_form(request)
    if form.kind == SETTINGS_KIND:
        return redirect_to(form.section)
    if "entry" not in request.query:
        return _render_form(request, form, _read_values(form, request.query), None)
    for entry in _list_entries(request, [form]):
        if entry.id == request.query["entry"]:
            return _render_form(request, form, entry.values, entry.values)
    raise PageError(404, Message("web_event:error.stale_entry"))


def save_form(request: PageRequest) -> Response:
    form = _get_form(request)
    values = _read_values(form, request.form)
    is_edit = form.kind == SETTINGS_KIND or bool(request.get_field("entry"))
    original = _read_values(form, request.form, "original.") if is_edit else None
    try:
        save_entry(request.services, form, values, original)
    except ConflictError as error:
        if error.current and original:
            # The fields that were not typed in follow the file, so that saving again changes only the others.
            values = {
                key: error.current[key] if _is_same_text(texts, original[key]) else texts
                for key, texts in values.items()
            }
        return _render_form(request, form, values, error.current, error.message, error.keys, status_code=409)
    except MessageError as error:
        return _render_form(request, form, values, original, error.message, status_code=422)
    added = {} if is_edit else {"kind": form.kind, "added": compute_entry_id(form, values)}
    return _redirect_after_change(request, form, {"done": "saved", **added})


def remove_form_entry(request: PageRequest) -> Response:
    form = _get_form(request)
    remove_entry(request.services, form, request.get_field("entry"))
    return _redirect_after_change(request, form, {"done": "removed"})


def _get_form(request: PageRequest) -> FormDefinition:
    if (form := FORMS.get(request.http.path_params["kind"])) is None:
        raise PageError(404, Message("web:not_found"))
    return form


def _read_values(form: FormDefinition, data: FormData | QueryParams, prefix: str = "") -> FormValues:
    return {
        field.key: pad_value(field, [text for text in data.getlist(prefix + field.key) if isinstance(text, str)])
        for field in form.fields
    }


def _is_same_text(left: list[str], right: list[str]) -> bool:
    return [text.splitlines() for text in left] == [text.splitlines() for text in right]


def _list_entries(request: PageRequest, forms: list[FormDefinition]) -> list[Entry]:
    def read_entries() -> list[Entry]:
        document = read_document(request.directory)
        located = [
            (location, form, values) for form in forms for location, values in find_entries(document, form).items()
        ]
        return [
            Entry(form.kind, compute_entry_id(form, values), values, _compute_points(form, values))
            for _, form, values in sorted(located, key=lambda item: item[0])
        ]

    return _get_cached(request, tuple(forms), read_entries)


def _get_cached[T](request: PageRequest, key: Hashable, read_value: Callable[[], T]) -> T:
    return request.services.get_cached((key, get_version(request.services)), read_value)


def _compute_points(form: FormDefinition, values: FormValues) -> int | None:
    location = Message("common:verbatim", text="")
    with suppress(KeyError, MessageError):
        unit = parse_unit(values["unit"][0], location) if values["unit"][0] else None
        points = parse_amount(values["points"][0], unit, location)
        return -abs(points) if form.kind == RulingKind.PENALTY else points
    return None


def _find_snapshot(request: PageRequest) -> tuple[Snapshot | None, Message | None]:
    try:
        return get_recent_snapshot(request.services)[0], None
    except MessageError as error:
        return None, error.message


def _list_options(request: PageRequest, name: str, snapshot: Snapshot | None) -> dict[str, str] | list[str]:
    """Return a choice's label by value, or a text field's suggestions."""
    match name:
        case "rulesets":
            return list_ruleset_choices(request.directory)
        case "units":
            return {unit.value: format_term("web_event.unit", unit.value) for unit in RULING_UNITS}
        case "seats":
            return {wind_name: render_text("common:seat", wind=wind) for wind, wind_name in enumerate(WIND_NAMES)}
        case _ if snapshot is None:
            return []
        case "games":
            return list(snapshot.ruling_sources.values())[-MAX_SUGGESTED_GAMES:]
        case "players":
            return snapshot.player_names
        case "teams":
            return sorted(team.team for team in snapshot.standings.teams)
        case _:
            return [stage.name for stage in snapshot.standings.stages if stage.name]


def _render_form(
    request: PageRequest,
    form: FormDefinition,
    values: FormValues,
    original: FormValues | None,
    error: Message | None = None,
    conflicting_keys: list[str] | None = None,
    status_code: int = 200,
) -> Response:
    snapshot, file_error = _find_snapshot(request)
    return render_event_page(
        request,
        "form.html",
        status_code,
        section=form.section,
        form=form,
        values=values,
        original=original,
        entry_id=original and compute_entry_id(form, original),
        options={
            field.options: _list_options(request, field.options, snapshot) for field in form.fields if field.options
        },
        error=error,
        conflicting_keys=conflicting_keys or [],
        file_error=file_error,
        return_path=_get_return_path(request, form),
    )


def _get_return_path(request: PageRequest, form: FormDefinition) -> str:
    is_from_waiting_list = WAITING_PATH in (request.get_field("return_path"), request.query.get("return_path"))
    return WAITING_PATH if is_from_waiting_list else form.section


def _redirect_after_change(request: PageRequest, form: FormDefinition, query: dict[str, str]) -> Response:
    with suppress(MessageError):
        get_recent_snapshot(request.services)  # In a large event, the next page reloads when the standings are ready.
    return redirect_to(f"{_get_return_path(request, form)}?{urlencode(query)}")


ROUTES: Final = [
    make_route("GET", "/event", show_settings, Role.REFEREE),
    *(make_route("GET", f"/event/{name}", show_entries, Role.REFEREE) for name in ("players", "stages", "rulings")),
    make_route("GET", "/event/edit/{kind}", show_entry_form, Role.REFEREE),
    make_route("POST", "/event/edit/{kind}", save_form, Role.REFEREE),
    make_route("POST", "/event/remove/{kind}", remove_form_entry, Role.REFEREE),
]
