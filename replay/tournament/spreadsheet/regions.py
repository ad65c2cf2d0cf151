"""Separating the different tables in one sheet, such as the standings above or beside the games."""

import re
from collections import defaultdict
from itertools import groupby, pairwise
from typing import Final, NamedTuple

from replay.tournament.name_matching import normalize_key
from replay.tournament.spreadsheet.cells import Row
from replay.tournament.spreadsheet.column_names import get_column_role, remove_seat_label
from replay.tournament.spreadsheet.event_index import EventIndex
from replay.tournament.spreadsheet.tables import VALUE_ROLES

_NAME_WITH_VALUE: Final = re.compile(r"(.{1,100})[(（]([^(（]{1,20})[)）] ?")


class _Segment(NamedTuple):
    """Adjacent filled columns that hold names."""

    start: int
    name_column_count: int
    name_row_indexes: set[int]
    has_repeated_names: bool
    value_headings: set[str]


def split_regions(rows: list[Row], index: EventIndex) -> list[list[Row]]:
    rows = _split_joined_cells(rows, index)
    return [region for part in _split_at_empty_columns(rows, index) for region in _split_at_headers(part, index)]


def _split_joined_cells(rows: list[Row], index: EventIndex) -> list[Row]:
    """Tenhou writes a name and its result as one text, such as ``Robin(+45.0)``. Both parts keep its address."""
    joined_indexes = {
        position
        for row in rows
        for position, cell in enumerate(row.cells)
        if (match := _NAME_WITH_VALUE.fullmatch(cell.text))
        and index.find_game_ids(cell._replace(text=match[1]), [cell._replace(text=match[2])])
        and not index.list_players(cell.text)
    }
    split_rows = []
    for row in rows if joined_indexes else ():
        cells = []
        for position, cell in enumerate(row.cells):
            match = _NAME_WITH_VALUE.fullmatch(cell.text)
            texts = (match.groups() if match else (cell.text, "")) if position in joined_indexes else (cell.text,)
            cells += [cell._replace(text=text) for text in texts]
        split_rows.append(Row(row.origin, cells))
    return split_rows or rows


def _split_at_empty_columns(rows: list[Row], index: EventIndex) -> list[list[Row]]:
    name_cells = [(y, x) for y, row in enumerate(rows) for x in index.list_name_indexes(row)]
    name_row_indexes = {y for y, _ in name_cells}
    # A column with a heading separates no tables, even if it is empty.
    header_indexes = {y - 1 for y in name_row_indexes if y} - name_row_indexes
    header_indexes = {y for y in header_indexes if len(rows[y].list_texts()) > 2 and _find_value_headings(rows[y])}
    filled_indexes = {
        x for y in name_row_indexes | header_indexes for x, cell in enumerate(rows[y].cells) if cell.text.strip()
    }
    cells_by_column: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for y, x in name_cells:
        cells_by_column[x].append((y, x))
    segments = []
    for is_filled, group in groupby(range(max(filled_indexes, default=0) + 1), filled_indexes.__contains__):
        start, *others = group
        cells = sorted(cell for x in (start, *others) for cell in cells_by_column[x]) if is_filled else []
        if cells:
            is_repeated = len({rows[y].get_text(x) for y, x in cells}) < len(cells)
            top_rows = [row.select_cells([start, *others]) for row in rows[: cells[0][0]]]
            headings = {heading for row in top_rows for heading in _find_value_headings(row)}
            segments.append(_Segment(start, len({x for _, x in cells}), {y for y, _ in cells}, is_repeated, headings))
    starts = [right.start for left, right in pairwise(segments) if not _is_same_table(left, right)]
    if not starts:
        return [rows]
    bounds = pairwise([0, *starts, max(len(row.cells) for row in rows)])
    parts = [[row.select_cells(range(start, end)) for row in rows] for start, end in bounds]
    return [[row for row in part if row.list_texts()] for part in parts]


def _find_value_headings(row: Row) -> set[str]:
    texts = map(remove_seat_label, row.list_texts())
    return {normalize_key(text) for text in texts if get_column_role(text) in VALUE_ROLES}


def _is_same_table(left: _Segment, right: _Segment) -> bool:
    shared_count = len(left.name_row_indexes & right.name_row_indexes)
    is_aligned = 2 * shared_count > len(left.name_row_indexes | right.name_row_indexes)
    is_alike = is_aligned or left.has_repeated_names == right.has_repeated_names
    has_same_headings = left.value_headings <= right.value_headings or right.value_headings <= left.value_headings
    has_same_shape = (left.name_column_count > 2) == (right.name_column_count > 2) or (
        left.name_row_indexes == right.name_row_indexes and left.name_column_count + right.name_column_count == 4
    )
    return is_alike and has_same_headings and has_same_shape


def _split_at_headers(rows: list[Row], index: EventIndex) -> list[list[Row]]:
    """Start a region at each header that is not a repetition of the last one."""
    starts = [0]
    last_header = None
    last_data_index = -1
    for row_index, row in enumerate(rows):
        next_rows = rows[row_index + 1 : row_index + 4]  # The first name may be misspelt.
        if index.list_name_indexes(row) or row.has_number():
            last_data_index = row_index
        elif any(map(index.list_name_indexes, next_rows)) and _find_value_headings(row):
            if last_header is not None and not _is_same_header(last_header, row):
                starts.append(last_data_index + 1)
            last_header = row
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def _is_same_header(first: Row, second: Row) -> bool:
    """A repeated header may be worded a little differently."""
    first_texts, second_texts = first.list_texts(), second.list_texts()
    equal_count = sum(left == right for left, right in zip(first_texts, second_texts, strict=False))
    is_similar = len(first_texts) == len(second_texts) and 2 * equal_count > len(first_texts)
    return is_similar or _find_value_headings(first) == _find_value_headings(second)
