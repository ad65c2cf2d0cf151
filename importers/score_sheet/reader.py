"""Reads the games of a CSV file or workbook. Each header row starts a game."""

import re
from collections.abc import Iterator
from typing import Final

from importers.common.grids import Grid, GridError, GridRow
from importers.common.parse_errors import add_line_number
from importers.common.sheet_rules import infer_sheet_evidence
from importers.score_sheet.detection import find_sheet_grids, is_header
from importers.score_sheet.errors import make_cell_error
from importers.score_sheet.event_builder import EventBuilder
from importers.score_sheet.hand_rows import has_hand_content
from importers.score_sheet.layout import Layout, parse_settings
from importers.score_sheet.sheet_body import SheetBody
from importers.score_sheet.vocabulary import Setting
from replay.model.document import Document
from replay.model.errors import LimitExceededError, LogError, UnreadableLogError
from replay.model.game import Evidence, Game, Header
from replay.model.messages import Message
from replay.utilities.normalization import normalize_name, normalize_text

MAX_GAME_ROWS: Final = 1000

_DATE: Final = re.compile(r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})")

type _Settings = dict[Setting, list[str]]


def read_games(document: Document) -> Iterator[Game | LogError]:
    try:
        grids = find_sheet_grids(document.data)
    except GridError as error:
        log_error = UnreadableLogError(error.message)
        raise log_error if error.line_number is None else add_line_number(log_error, error.line_number) from None
    has_game = False
    for grid in grids:
        for settings, header, rows in _split_games(grid):
            try:
                game = _read_game(settings, header, rows)
            except LogError as error:
                has_game = True
                yield error
            else:
                if game is not None:
                    has_game = True
                    yield game
    if not has_game:
        raise UnreadableLogError(Message("importers.score_sheet:no_hands"))


def _split_games(grid: Grid) -> list[tuple[_Settings, GridRow, list[GridRow]]]:
    """A setting applies to the next header. The rules also apply to the later ones."""
    games: list[tuple[_Settings, GridRow, list[GridRow]]] = []
    settings: _Settings = {}
    for row in grid.rows:
        if is_header(row.cells):
            games.append((settings, row, []))
            settings = {setting: values for setting, values in settings.items() if setting is Setting.RULES}
        elif row_settings := parse_settings(row, is_above_header=not games):
            settings = settings | row_settings
        elif games:
            games[-1][2].append(row)
    if games:  # settings below the last table
        games[-1] = (settings | games[-1][0], *games[-1][1:])
    return games


def _read_game(settings: _Settings, header: GridRow, rows: list[GridRow]) -> Game | None:
    """Return None for a table without hands, such as an unused worksheet."""
    if len(rows) > MAX_GAME_ROWS:
        raise LimitExceededError(Message("importers.grids:limit.filled_rows", limit=MAX_GAME_ROWS))
    layout = Layout(header, rows, settings)
    for row in rows:
        if any(map(str.strip, row.cells[len(header.cells) :])) and has_hand_content(layout, row):
            raise make_cell_error(Message("importers.score_sheet:extra_cell"), row.line)
    body = SheetBody(layout, rows)
    if not body.list_hands():
        return None
    builder = EventBuilder(body)
    names = layout.players.names
    preset, title, date = [(settings.get(key) or [""])[0] for key in (Setting.RULES, Setting.TITLE, Setting.DATE)]
    evidence = Evidence(normalize_name(preset, "-"), is_explicit=True)
    if not preset:
        evidence = infer_sheet_evidence(len(names), builder.start_points, builder.events)
    defects = [Message("importers.score_sheet:unread_column", heading=repr(text)) for text in layout.unread_headings]
    defects += [Message("importers.score_sheet:unread_row", row=line) for line in sorted(builder.unread_lines)]
    game_header = Header("score-sheet", names, evidence, date=_format_date(date), title=title, records_end=False)
    return Game(game_header, builder.events, defects)


def _format_date(text: str) -> str:
    """Return an ISO date if `text` starts with the year. In any other order, the day and month are ambiguous."""
    match = _DATE.match(normalize_text(text))
    return f"{match[1]}-{match[2]:0>2}-{match[3]:0>2}" if match else ""
