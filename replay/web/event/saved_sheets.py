"""Reopening a score sheet that the form saved, and replacing it with its correction."""

import csv
import hashlib
import io
from pathlib import Path
from typing import Final, NamedTuple

from replay.model.messages import Message
from replay.web.event.sheet_draft import HEADER_LINE_COUNT, SEAT_KEYS, SheetDraft, select_cells, write_sheet
from replay.web.game_index import IndexedGame
from replay.web.receipts import Receipt, save_receipt
from replay.web.removal import remove_file
from replay.web.routing import PageError
from replay.web.services import Services

_MAX_FILE_BYTES: Final = 1 << 20
_TIME_ROW: Final = {"result": "time"}


class SavedSheet(NamedTuple):
    game: IndexedGame
    draft: SheetDraft
    preset: str


def read_saved_sheet(services: Services, game: IndexedGame) -> SavedSheet | None:
    """Return None unless the form would write the file's exact bytes, so that a correction loses nothing in it."""
    if game.record.member or not game.record.file.endswith(".csv"):
        return None
    if not (path := Path(game.record.file)).is_relative_to(services.directory.path):
        return None
    try:
        with path.open("rb") as stream:
            data = stream.read(_MAX_FILE_BYTES)
        lines = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
        cells = [[cell.removeprefix("'") for cell in line] for line in lines]
        (_, preset), (_, *names), (_, title), columns = cells[:HEADER_LINE_COUNT]
        rows = [dict(zip(columns, line, strict=True)) for line in cells[HEADER_LINE_COUNT:]]
    except OSError, ValueError, csv.Error:
        return None
    is_time_called = bool(rows) and rows[-1].get("result") == _TIME_ROW["result"]
    rows = list(map(select_cells, rows[: len(rows) - is_time_called]))
    is_unchanged = hashlib.sha256(data).hexdigest() == game.record.sha256
    if not is_unchanged or write_sheet(title, preset, names, rows + [_TIME_ROW] * is_time_called) != data:
        return None
    names += [""] * (len(SEAT_KEYS) - len(names))
    return SavedSheet(game, SheetDraft(title, names, rows, is_time_called, typed_index=len(rows)), preset)


def load_saved_sheet(services: Services, sha256: str) -> SavedSheet:
    for game in services.get_event_index().games_by_hash.get(sha256, ()):
        if sheet := read_saved_sheet(services, game):
            return sheet
    raise PageError(409, Message("web:game_not_found"))


def replace_saved_sheet(services: Services, sha256: str, data: bytes) -> str:
    """Return the address of the new verdict.

    The file keeps its name, by which rulings refer to it. Its previous version goes to the removed files.
    """
    directory, new_sha256 = services.directory, hashlib.sha256(data).hexdigest()
    with directory.lock, directory.create_draft_directory() as draft_directory:
        game = load_saved_sheet(services, sha256).game
        if new_sha256 != sha256:
            path, draft_path = Path(game.record.file), draft_directory / "draft"
            draft_path.write_bytes(data)
            remove_file(directory, path)
            directory.move_file(draft_path, path.parent, path.name)
    services.auditor.refresh_report()
    return f"/uploads/{save_receipt(directory, Receipt([new_sha256]))}"
