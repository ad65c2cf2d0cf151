"""Standings as a CSV file and as a workbook, in layouts that ``--results`` reads."""

import codecs
import csv
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any, Final

from rich.cells import cell_len

from replay.text import format_term, render_text
from replay.tournament.name_matching import normalize_key
from replay.tournament.output.checksums import PLACEHOLDER
from replay.tournament.output.tables import (
    Column,
    ColumnType,
    build_ranking_columns,
    count_decimals,
    format_decimal,
    format_game_count,
    format_game_remark,
    format_game_verdict,
    format_provisional_notice,
    format_stage_name,
    format_title,
)
from replay.tournament.records import EntryKind, Standings
from replay.utilities.escaping import escape_cell, escape_controls

_MAX_COLUMN_WIDTH: Final = 60
_MAX_WORKSHEET_NAME_LENGTH: Final = 28  # Excel allows 31, and openpyxl adds a number to a repeated name.
_HEADER_ROW_NUMBER: Final = 4
# Text that Excel converts to a number, a date, a time or a Boolean when it opens a CSV file.
_CONVERTED_TEXT: Final = re.compile(
    r"[-+($¥€£.]*+[0-9][-+0-9.,:/%)e年月日]*+(?:am|pm)?|true|false"
    r"|(?:[0-9]+-?)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:(?<=[0-9-]...)|[a-z]{0,6}-?[0-9]+)"
)

type _Row = tuple[str | int | None, ...]


def render_csv(standings: Standings) -> bytes:
    """Excel reads a CSV file as UTF-8 only if it has a byte order mark."""
    columns = build_ranking_columns(standings.players)
    if standings.teams:
        totals = {team.team: team.total for team in standings.teams}
        team_totals = [totals.get(row.team or "") for row in standings.players]
        columns.append(Column(render_text("standings_output:column.team_total"), ColumnType.PART, team_totals))
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow([*(column.heading for column in columns), PLACEHOLDER])
    for values in zip(*(column.values for column in columns), strict=True):
        writer.writerow([*map(_format_csv_cell, columns, values, strict=True), ""])
    return codecs.BOM_UTF8 + stream.getvalue().encode()


def _format_csv_cell(column: Column, value: str | int | None) -> object:
    if isinstance(value, int) and column.is_in_thousands:
        return format_decimal(value, 1)
    if isinstance(value, str) and _CONVERTED_TEXT.fullmatch(normalize_key(value)):
        return f"'{escape_controls(value)}"
    return escape_cell(value)


def render_workbook(standings: Standings) -> bytes:
    from openpyxl import Workbook  # openpyxl is slow to import.

    workbook = Workbook(write_only=True)
    workbook.properties.creator = "riichi-replay"
    notes = [format_title(standings), format_provisional_notice(standings) or format_game_count(standings)]
    for name, columns in _list_worksheets(standings):
        name = re.sub(r"[][:*?/\\']", " ", escape_controls(name))[:_MAX_WORKSHEET_NAME_LENGTH].strip()
        _fill_worksheet(workbook.create_sheet(name or None), notes, columns)
    stream = io.BytesIO()
    workbook.save(stream)
    with zipfile.ZipFile(stream, "a") as archive:
        archive.comment = PLACEHOLDER.encode()
    return stream.getvalue()


def _list_worksheets(standings: Standings) -> Iterator[tuple[str, list[Column]]]:
    yield render_text("standings_output:section.players"), build_ranking_columns(standings.players)
    if standings.teams:
        yield render_text("standings_output:section.teams"), build_ranking_columns(standings.teams)
    for stage in standings.stages:
        if stage.players:
            yield format_stage_name(stage), build_ranking_columns(stage.players)
        if stage.teams:
            name = render_text("standings_output:stage_teams", stage=format_stage_name(stage))
            yield name, build_ranking_columns(stage.teams)
    yield render_text("standings_output:section.games"), _build_game_columns(standings)
    if adjustments := _build_adjustment_columns(standings):
        yield render_text("standings_output:section.adjustments"), adjustments


def _build_game_columns(standings: Standings) -> list[Column]:
    """A counted game has a row for each player, whose result includes the game's penalties. Any other has one row."""
    rows: list[_Row] = []
    for game in standings.all_games or ():
        shared = (
            game.source,
            game.stage,
            format_game_verdict(game),
            format_term("standings_output.status", game.status),
        )
        remarks = [format_game_remark(game)]
        for result in sorted(game.results, key=lambda result: result.place):
            seat, points = format_term("wind", result.seat), result.result + result.ruling_penalty
            rows.append((*shared, result.place, result.player, seat, result.score, points, *remarks))
            remarks = [""]
        if not game.results:
            rows.append((*shared, None, None, None, None, None, *remarks))
    headings = {
        "standings_output:column.game": ColumnType.TEXT,
        "standings_output:column.stage": ColumnType.TEXT,
        "standings_output:column.verdict": ColumnType.TEXT,
        "standings_output:column.status": ColumnType.TEXT,
        "standings_output:column.place": ColumnType.COUNT,
        "standings:column.player": ColumnType.NAME,
        "standings_output:column.seat": ColumnType.TEXT,
        "standings_output:column.score": ColumnType.COUNT,
        "standings_output:column.result": ColumnType.PART,
        "standings_output:column.remark": ColumnType.TEXT,
    }
    return _build_columns(headings, rows)


def _build_adjustment_columns(standings: Standings) -> list[Column]:
    rows: list[_Row] = [
        (name, format_term("standings_output.entry", entry.kind), entry.points, entry.source, entry.reason)
        for entries_by_name, is_teams in ((standings.player_entries, False), (standings.team_entries, True))
        for name, entries in (entries_by_name or {}).items()
        for entry in entries
        if entry.kind is not EntryKind.GAME and (entry.player is None or not is_teams)
    ]
    headings = {
        "standings_output:column.recipient": ColumnType.NAME,
        "standings_output:column.entry": ColumnType.TEXT,
        "standings_output:column.change": ColumnType.PART,
        "standings_output:column.game": ColumnType.TEXT,
        "standings_output:column.remark": ColumnType.TEXT,
    }
    return _build_columns(headings, rows)


def _build_columns(types_by_heading_id: dict[str, ColumnType], rows: Sequence[_Row]) -> list[Column]:
    """Empty columns are omitted."""
    return [
        Column(render_text(heading_id), column_type, values)
        for (heading_id, column_type), values in zip(types_by_heading_id.items(), zip(*rows, strict=True), strict=False)
        if any(value not in (None, "") for value in values)
    ]


def _fill_worksheet(worksheet: Any, notes: list[str], columns: list[Column]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    def create_text_cell(text: str, **styles: object) -> Any:
        cell = WriteOnlyCell(worksheet, escape_controls(text))
        if cell.data_type != "s":  # openpyxl takes =1+1 for a formula, and #N/A for an error.
            cell.data_type, cell.quotePrefix = "s", True
        for name, style in styles.items():
            setattr(cell, name, style)
        return cell

    def create_cell(number_format: str, value: str | int | None) -> Any:
        if isinstance(value, str):
            return create_text_cell(value) if value else None
        if value is None or not number_format:
            return value
        cell = WriteOnlyCell(worksheet, value / 1000)
        cell.number_format = number_format
        return cell

    number_formats = [
        "+{0};-{0};{0}".format("0." + "0" * count_decimals(column.values)) if column.is_in_thousands else ""
        for column in columns
    ]
    header = []
    for number, column in enumerate(columns, 1):
        width = max(cell_len(column.heading) + 2, *(cell_len(str(value or "")) for value in {"", *column.values}))
        worksheet.column_dimensions[get_column_letter(number)].width = min(width + 2, _MAX_COLUMN_WIDTH)
        alignment = Alignment(horizontal="left" if column.type in (ColumnType.NAME, ColumnType.TEXT) else "center")
        font, fill = Font(name="Calibri", bold=True, color="FFFFFF"), PatternFill("solid", fgColor="1C5C4B")
        header.append(create_text_cell(column.heading, font=font, fill=fill, alignment=alignment))
    worksheet.freeze_panes = f"A{_HEADER_ROW_NUMBER + 1}"
    worksheet.print_title_rows = f"{_HEADER_ROW_NUMBER}:{_HEADER_ROW_NUMBER}"
    if columns:
        last_cell = f"{get_column_letter(len(columns))}{_HEADER_ROW_NUMBER + len(columns[0].values)}"
        worksheet.auto_filter.ref = f"A{_HEADER_ROW_NUMBER}:{last_cell}"
    title, subtitle = notes
    for row in (
        [create_text_cell(title, font=Font(name="Calibri", bold=True, size=14))],
        [create_text_cell(subtitle)],
        [],
        header,
    ):
        worksheet.append(row)
    for values in zip(*(column.values for column in columns), strict=True):
        worksheet.append(list(map(create_cell, number_formats, values, strict=True)))
