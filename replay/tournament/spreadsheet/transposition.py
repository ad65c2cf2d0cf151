"""Rearranging a sheet that has a column for each player."""

from collections import Counter
from itertools import pairwise
from typing import Final, NamedTuple

from replay.tournament.spreadsheet.cells import Cell, Row
from replay.tournament.spreadsheet.column_names import ColumnKind, ColumnRole, get_column_kind, get_column_role
from replay.tournament.spreadsheet.event_index import EventIndex
from replay.tournament.spreadsheet.tables import Block, SheetColumn, Table, build_column

_MAX_LOOKAHEAD_ROWS: Final = 4


class _Band(NamedTuple):
    """A row of names with the rows below it, as one dictionary of cells for each player."""

    title: str
    names: list[Cell]
    cells: list[dict[tuple[str, str, int], Cell]]  # by the row's label, the subheading and their occurrence count


def _is_name_row(row: Row, index: EventIndex) -> bool:
    return len({index.list_players(row.cells[position].text)[0] for position in index.list_name_indexes(row)}) > 1


def has_names_as_columns(rows: list[Row], index: EventIndex) -> bool:
    """Whether most names stand beside other names, and have a number below them before any other name."""
    name_count = column_count = 0
    for row_index, row in enumerate(rows):
        name_indexes = index.list_name_indexes(row)
        name_count += len(name_indexes)
        for name_index in name_indexes if _is_name_row(row, index) else ():
            for row_below in rows[row_index + 1 : row_index + 1 + _MAX_LOOKAHEAD_ROWS]:
                cell = row_below.get_cell(name_index)
                if index.list_players(cell.text):
                    break
                if cell.number:
                    column_count += 1
                    break
    # A player may have sat out the first games, so a minority is enough.
    return 4 * column_count > name_count


def transpose_rows(rows: list[Row], index: EventIndex) -> Table:
    starts = [row_index for row_index, row in enumerate(rows) if _is_name_row(row, index)]
    bands = []
    for start, end in pairwise([*starts, len(rows)]):
        # A single band may have rows such as the rank above its names.
        rows_above = rows[:start] if len(starts) == 1 else []
        title = rows[start - 1].list_texts() if start and not rows[start - 1].has_number() else []
        bands.append(_read_band(rows[start], rows_above, rows[start + 1 : end], title, index))
    keys = list(dict.fromkeys(key for band in bands for key in band.cells[0]))
    columns = [SheetColumn(0, "", index.name_role, ColumnKind.UNKNOWN)]
    for label, subheading, occurrence in keys:
        column = build_column(len(columns), f"{label} {subheading}")
        is_date = column.kind is ColumnKind.UNKNOWN and any(map(str.isdigit, label))
        if len(bands) == 1 and (column.game or is_date):
            column = column._replace(kind=ColumnKind.ONE_GAME, game=f"{label}#{occurrence}", subheading=subheading)
        columns.append(column)
    blocks = [
        Block(
            band.title,
            [
                Row(name.origin, [name, *(cells.get(key) or name._replace(text="") for key in keys)])
                for name, cells in zip(band.names, band.cells, strict=True)
            ],
        )
        for band in bands
    ]
    return Table(columns, 0, blocks)


def _read_band(name_row: Row, rows_above: list[Row], rows: list[Row], title: list[str], index: EventIndex) -> _Band:
    known_indexes = index.list_name_indexes(name_row)
    stride = min(right - left for left, right in pairwise(known_indexes))
    # A misspelt name is text above numbers, in step with the known names.
    name_indexes = [
        position
        for position in range(known_indexes[0] % stride, len(name_row.cells), stride)
        if position in known_indexes or _is_unknown_name(name_row, position, rows, known_indexes[0])
    ]
    subheadings = [""] * stride
    if stride > 1 and rows and not rows[0].has_number():
        subheadings = [rows[0].get_text(name_indexes[0] + offset) for offset in range(stride)]
    cells: list[dict[tuple[str, str, int], Cell]] = [{} for _ in name_indexes]
    occurrences: Counter[str] = Counter()
    for row in [*rows_above, *rows]:
        if not row.select_cells(range(name_indexes[0], len(row.cells))).has_number():
            continue
        label_cells = row.cells[: name_indexes[0]] or [cell for cell in row.cells if not cell.number]
        label = " ".join(cell.text.strip() for cell in label_cells if not cell.is_empty)
        occurrences[label] += 1
        for player_cells, name_index in zip(cells, name_indexes, strict=True):
            for offset, subheading in enumerate(subheadings):
                occurrence = occurrences[label] * stride + (0 if subheading else offset)
                player_cells[label, subheading, occurrence] = row.get_cell(name_index + offset)
    labels = name_row.select_cells(range(name_indexes[0])).list_texts()
    labels = [label for label in labels if get_column_role(label) is not index.name_role]
    return _Band(" ".join(labels or title[:3]), name_row.select_cells(name_indexes).cells, cells)


def _is_unknown_name(name_row: Row, position: int, rows: list[Row], first_known: int) -> bool:
    cell = name_row.get_cell(position)
    is_heading = (
        get_column_role(cell.text) is not ColumnRole.UNKNOWN or get_column_kind(cell.text) != ColumnKind.UNKNOWN
    )
    numbers = [number.value for row in rows if (number := row.get_cell(position).number)]
    is_numbering = position < first_known and all(0 < number < 1000 and number == int(number) for number in numbers)
    return not (cell.is_empty or cell.number or is_heading or is_numbering) and bool(numbers)
