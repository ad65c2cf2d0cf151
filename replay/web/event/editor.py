"""Saving a form to the event file: merging it with other people's changes, and validating the result."""

import codecs
import hashlib
from collections.abc import Callable

import replay
from replay.model.messages import Message, MessageError
from replay.rulesets import list_preset_names
from replay.tournament import parse_event
from replay.tournament.toml_tables import MAX_FILE_BYTES, read_text
from replay.web.auditor import DEFAULT_WAIT_SECONDS
from replay.web.directory import EVENT_FILE_NAME, EventDirectory
from replay.web.event.document import EventDocument, Table, TableLocation
from replay.web.event.fields import SETTINGS_KIND, FormDefinition, FormValues, format_table, parse_values
from replay.web.event.paths import list_ruleset_files, require_log_paths
from replay.web.event.rendering import adapt_message
from replay.web.event.snapshots import MAX_AWAITED_GAME_COUNT
from replay.web.services import Services


class ConflictError(MessageError):
    """The entry changed after its form was opened. `current` is None if it is no longer in the file."""

    def __init__(self, current: FormValues | None, keys: list[str]) -> None:
        super().__init__(Message("web_event:error.entry_gone" if current is None else "web_event:error.conflict"))
        self.current = current
        self.keys = keys  # of the fields that both sides changed


def read_document(directory: EventDirectory) -> EventDocument:
    path = str(directory.event_path)
    return EventDocument(read_text(path), path)


def find_entries(document: EventDocument, form: FormDefinition) -> dict[TableLocation, FormValues]:
    tables = document.find_tables(form.kind, form.default_key)
    return {location: format_table(form, table) for location, table in tables.items()}


def compute_entry_id(form: FormDefinition, values: FormValues) -> str:
    """Identify an entry by its content, which unlike its index does not change when another entry is removed."""
    return hashlib.sha256(ascii(parse_values(form, values)).encode()).hexdigest()[:16]


def save_entry(services: Services, form: FormDefinition, values: FormValues, original: FormValues | None) -> None:
    """Write the fields in which `values` differs from `original`, or add an entry if `original` is None."""

    def apply_change(document: EventDocument) -> None:
        if original is None:
            _append_entry(document, form, values)
        elif form.kind == SETTINGS_KIND:
            current = format_table(form, document.settings)
            changes = _merge_changes(form, values, original, current)
            _require_allowed_paths(services.directory, changes, parse_values(form, current))
            document.update_settings(changes)
        else:
            location, current = _find_original(document, form, original)
            document.update_table(location, form.default_key, _merge_changes(form, values, original, current))

    _update_file(services, apply_change, is_removal=False)


def remove_entry(services: Services, form: FormDefinition, entry_id: str) -> None:
    def apply_change(document: EventDocument) -> None:
        for location, values in find_entries(document, form).items():
            if compute_entry_id(form, values) == entry_id:
                return document.remove_table(location)
        raise MessageError(Message("web_event:error.stale_entry"))

    _update_file(services, apply_change, is_removal=True)


def _append_entry(document: EventDocument, form: FormDefinition, values: FormValues) -> None:
    table = parse_values(form, values)
    # Otherwise a double tap, or two referees who report one incident, would deduct a penalty twice.
    if any(parse_values(form, entry) == table for entry in find_entries(document, form).values()):
        raise MessageError(Message("web_event:error.duplicate"))
    document.append_table(form.kind, form.default_key, table)


def _find_original(
    document: EventDocument, form: FormDefinition, original: FormValues
) -> tuple[TableLocation, FormValues]:
    """A ruling has no name, so one that has changed cannot be told from another ruling."""
    expected = parse_values(form, original)
    for location, values in find_entries(document, form).items():
        table = parse_values(form, values)
        if table == expected or (form.has_unique_name and table["name"] == expected["name"]):
            return location, values
    raise ConflictError(None, [])


def _merge_changes(form: FormDefinition, values: FormValues, original: FormValues, current: FormValues) -> Table:
    typed_table, original_table, current_table = (parse_values(form, side) for side in (values, original, current))
    # `repr` also compares the order of scores by name, which is the seat order.
    changes = {key: value for key, value in typed_table.items() if repr(value) != repr(original_table[key])}
    if keys := [key for key, value in changes.items() if current_table[key] not in (original_table[key], value)]:
        raise ConflictError(current, keys)
    return changes


def _require_allowed_paths(directory: EventDirectory, changes: Table, current: Table) -> None:
    """A path that the file already has may stay, since only someone at the server could have written it."""
    require_log_paths(directory, [name for name in changes.get("logs") or () if name not in (current["logs"] or ())])
    if changes.get("rules") not in (None, current["rules"], *list_preset_names(), *list_ruleset_files(directory)):
        raise MessageError(Message("web_event:error.ruleset"))


def _update_file(services: Services, apply_change: Callable[[EventDocument], None], is_removal: bool) -> None:
    directory = services.directory
    path = str(directory.event_path)
    with directory.lock:
        while True:
            text = read_text(path)
            document = EventDocument(text, path)
            apply_change(document)
            output = _restore_file_style(document.text, directory.event_path.read_bytes())
            if len(output.encode()) > MAX_FILE_BYTES:
                message = Message("files:too_large", limit_kib=MAX_FILE_BYTES // 1024)
                raise MessageError(Message("common:located", location=EVENT_FILE_NAME, message=message))
            error = services.workers.run_function(_find_event_error, document.text, path)
            # A file with several bad entries can be repaired only if they may be removed one at a time.
            if error and not (is_removal and services.workers.run_function(_find_event_error, text, path)):
                raise MessageError(_describe_error(error, document))
            # A text editor takes no lock, so start again if it saved during the validation.
            if read_text(path) == text:
                directory.replace_event_file(output)
                break
    is_large = len(services.get_event_index().games) > MAX_AWAITED_GAME_COUNT
    services.auditor.refresh_report(0 if is_large else DEFAULT_WAIT_SECONDS)


def _restore_file_style(text: str, original: bytes) -> str:
    byte_order_mark = "\ufeff" if original.startswith(codecs.BOM_UTF8) else ""
    return byte_order_mark + (text.replace("\n", "\r\n") if b"\r\n" in original else text)


def _find_event_error(text: str, path: str) -> Message | None:
    try:
        replay.standings(event=parse_event(text, path), audit=False)
    except MessageError as error:
        return error.message
    return None


def _describe_error(error: Message, document: EventDocument) -> Message:
    """An error in the edited entry is shown without its line. One that the edit causes elsewhere keeps it."""
    location, message = error.parameters.get("location"), error.parameters.get("message")
    if error.id != "common:located" or not isinstance(message, Message):
        return error
    line_number = location.parameters.get("line_number") if isinstance(location, Message) else None
    if isinstance(line_number, int) and not document.is_edited_line(line_number):
        return Message("web_event:error.other_entry", message=error)
    return adapt_message(message)
