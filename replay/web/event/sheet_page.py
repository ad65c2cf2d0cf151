"""Entering a paper score sheet hand by hand."""

from contextlib import suppress
from typing import Final

from starlette.responses import Response

from importers.score_sheet import read_template
from replay.model.messages import Message, MessageError
from replay.model.rules import Rules
from replay.rulesets import list_preset_names
from replay.text import render_text
from replay.tournament import load_audit_rules
from replay.tournament.name_matching import normalize_key
from replay.web.event.rendering import render_event_page
from replay.web.event.rule_choices import get_event_rules, select_rules
from replay.web.event.saved_sheets import load_saved_sheet, replace_saved_sheet
from replay.web.event.sheet_check import CheckedSheet, SheetChecker
from replay.web.event.sheet_draft import COLUMNS_BY_RESULT, SEAT_KEYS, SheetDraft, encode_row, read_draft
from replay.web.event.snapshots import get_recent_snapshot, get_version
from replay.web.roles import Role
from replay.web.routing import PageRequest, make_route, redirect_to
from replay.web.services import Services
from replay.web.uploads import store_log

DEFAULT_PRESET: Final = "ema-2025"
MAIN_RESULTS: Final = ("ron", "tsumo", "draw")
HAN_CHOICES: Final = (*map(str, range(1, 14)), "mangan", "haneman", "baiman", "sanbaiman", "yakuman", "double yakuman")


def show_sheet(request: PageRequest) -> Response:
    """Apply the posted `action` to the posted sheet, and render the result. `saved` is a stored sheet's SHA-256."""
    draft, action = read_draft(request.form), request.get_field("action")
    preset, saved_sha256 = request.get_field("rules"), request.query.get("saved", "")
    if saved_sha256 and request.http.method != "POST":
        _, draft, preset = load_saved_sheet(request.services, saved_sha256)
    has_event_rules = get_event_rules(request.services) is not None
    selected = select_rules(request.services, "" if has_event_rules else preset, DEFAULT_PRESET)
    names = draft.names[: selected.rules.players]
    labels = [name or render_text("common:seat", wind=seat) for seat, name in enumerate(names)]
    checker = SheetChecker(
        draft.title,
        labels,
        selected.key if selected.key in list_preset_names() else "",
        _get_audit_rules(request.services) if has_event_rules else None,
    )
    is_refused = not _apply_action(draft, action, checker)
    sheet = checker.check_rows(draft.rows, draft.is_time_called)
    save_error = _find_save_error(draft, names, sheet) if action == "save" else None
    if action == "save" and save_error is None:
        if saved_sha256:
            return redirect_to(replace_saved_sheet(request.services, saved_sha256, sheet.data))
        # A slash would be taken for a directory, and the part before it would be dropped.
        file_name = draft.title.replace("/", "-").replace("\\", "-") or "score-sheet"
        return redirect_to(store_log(request.services, f"{file_name}.csv", sheet.data))
    preview = checker.check_rows(draft.merge_typed_row()).rows[draft.typed_index]
    known_names, known_keys = _get_known_players(request.services)
    return render_event_page(
        request,
        "sheet.html",
        draft=draft,
        sheet=sheet,
        preview=preview,
        is_refused=is_refused,
        save_error=save_error,
        selected=selected,
        has_event_rules=has_event_rules,
        labels=dict(zip(SEAT_KEYS, labels, strict=False)),
        known_names=known_names,
        new_names=[name for name in names if name and known_keys and normalize_key(name) not in known_keys],
        columns=COLUMNS_BY_RESULT[draft.typed_row["result"]],
        main_results=MAIN_RESULTS,
        other_results=[result for result in COLUMNS_BY_RESULT if result not in MAIN_RESULTS],
        han_choices=HAN_CHOICES,
        encode_row=encode_row,
    )


def send_template(_: PageRequest) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="score-sheet.csv"'}
    return Response(read_template(), media_type="text/csv", headers=headers)


def _apply_action(draft: SheetDraft, action: str, checker: SheetChecker) -> bool:
    """Return False if the typed hand cannot be read. One that breaks a rule is kept, since the paper may have it."""
    verb, _, argument = action.partition(":")
    index = draft.typed_index
    if verb == "commit":
        rows = draft.merge_typed_row()
        if checker.check_rows(rows).rows[index].is_unreadable:
            return False
        draft.replace_rows(rows)
    elif verb == "edit" and argument.isdecimal():
        draft.open_row(int(argument[:9]), is_correction=True)
    elif verb == "insert":
        draft.open_row(index, is_correction=False)
    elif verb == "remove" and draft.is_correction:
        draft.replace_rows(draft.rows[:index] + draft.rows[index + 1 :])
    elif verb == "cancel":
        draft.replace_rows(draft.rows)
    return True


def _find_save_error(draft: SheetDraft, names: list[str], sheet: CheckedSheet) -> Message | None:
    if len(set(map(normalize_key, filter(None, names)))) < len(names):
        return Message("web_sheet:names_required")
    if draft.is_typed_row_started:
        return Message("web_sheet:hand_not_added")
    if sheet.is_unreadable:
        return Message("web_sheet:unreadable")
    return None if sheet.standings else Message("web_sheet:not_over")


def _get_audit_rules(services: Services) -> Rules | None:
    key = ("audit_rules", get_version(services))
    return services.get_cached(key, lambda: load_audit_rules(services.directory.event_path))


def _get_known_players(services: Services) -> tuple[list[str], set[str]]:
    """Return the event's players, by name and by normalized name."""
    with suppress(MessageError):
        snapshot, _ = get_recent_snapshot(services)
        return snapshot.player_names, snapshot.player_keys
    return [], set()


ROUTES: Final = [
    make_route("GET", "/sheet", show_sheet, Role.REFEREE),
    make_route("POST", "/sheet", show_sheet, Role.REFEREE),
    make_route("GET", "/sheet/template.csv", send_template, Role.PLAYER),
]
