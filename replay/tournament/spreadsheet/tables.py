"""A table with one name in each row, which is what every layout is rearranged into, and finding its header."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from replay.model.messages import Message
from replay.text import render_text
from replay.tournament.errors import StandingsError
from replay.tournament.spreadsheet.cells import Row
from replay.tournament.spreadsheet.column_names import (
    ColumnKind,
    ColumnRole,
    get_column_kind,
    get_column_role,
    split_game_heading,
)
from replay.tournament.spreadsheet.event_index import EventIndex

VALUE_ROLES: Final = (ColumnRole.RESULT, ColumnRole.SCORE, ColumnRole.TOTAL, ColumnRole.RAW_SCORE)

_MAX_HEADER_SEARCH_ROWS: Final = 50
_MAX_HEADING_LENGTH: Final = 100


class LayoutError(StandingsError):
    """The rows are not a table of results."""

    def __init__(self, message: Message, location: Message | str, has_hint: bool = True) -> None:
        super().__init__(Message("sheets:with_layout_hint", message=message) if has_hint else message, location)


class SheetColumn(NamedTuple):
    column_index: int  # in the table's rows; a cell has its own index in the file
    heading: str  # empty if the sheet gives none
    role: ColumnRole
    kind: ColumnKind
    game: str = ""  # for kind ONE_GAME, a key that the columns of one game share
    subheading: str = ""  # for kind ONE_GAME, the rest of the heading, such as "place"

    @property
    def label(self) -> str:
        return self.heading or render_text("sheets:unnamed_column", number=self.column_index + 1)


class Block(NamedTuple):
    """Consecutive rows, such as the players at one table."""

    title: str
    rows: list[Row]


class Table(NamedTuple):
    columns: list[SheetColumn]
    name_index: int
    blocks: list[Block]
    header: Row | None = None  # None also if the columns were rearranged
    has_game_rows: bool = False  # whether the layout alone shows that each row is one player's game

    @property
    def rows(self) -> list[Row]:
        return [row for block in self.blocks for row in block.rows]


class Region(NamedTuple):
    """The rows of a sheet, split at the header."""

    title: Row | None
    header: Row | None
    headings: list[str]  # one for each column; those of a header with two rows are joined
    body: list[Row]


def build_column(index: int, heading: str) -> SheetColumn:
    heading = " ".join(heading[:_MAX_HEADING_LENGTH].split())
    return SheetColumn(index, heading, get_column_role(heading), get_column_kind(heading), *split_game_heading(heading))


def count_names_by_column(rows: Sequence[Row], index: EventIndex) -> Counter[int]:
    return Counter(column_index for row in rows for column_index in index.list_name_indexes(row))


def find_region(rows: list[Row], name_index: int | None, index: EventIndex) -> Region | None:
    """`name_index` is the column with the most names, or None if no cell is a known name."""
    start = _find_labelled_header(rows, name_index, index)
    if start is None and name_index is not None:
        start = _find_first_data_row(rows, name_index, index) - 1
        if start < 0 or (len(rows[start].list_texts()) < 2 and rows[start].get_text(0)):
            body = rows[max(start, 0) :]
            return Region(None, None, [""] * max(len(row.cells) for row in body), body)
    if start is None:
        return None
    end = start + 1
    width = max(len(row.cells) for row in rows[start:])
    if name_index is not None and end < len(rows) and _is_lower_header(rows[end], name_index, index):
        end += 1
    elif name_index is not None and start > 0 and _is_upper_header(rows[start - 1], rows[start], name_index):
        start -= 1
    header_rows = [row.select_cells(range(width)) for row in rows[start:end]]
    headings = _join_headings(*header_rows) if end - start > 1 else [cell.text for cell in header_rows[0].cells]
    return Region(rows[start - 1] if start else None, rows[end - 1], headings, rows[end:])


def _find_labelled_header(rows: list[Row], name_index: int | None, index: EventIndex) -> int | None:
    """A title such as ``Name, Spring League`` looks like a header, so a row that also heads a value is preferred."""
    candidates: list[tuple[bool, bool, int]] = []
    for row_index, row in enumerate(rows[:_MAX_HEADER_SEARCH_ROWS]):
        if name_index is not None and index.list_players(row.get_text(name_index)) and candidates:
            break
        roles = [get_column_role(cell.text) for cell in row.cells]
        has_value = not set(roles).isdisjoint(VALUE_ROLES)
        is_above_names = name_index is None or get_column_role(row.get_text(name_index)) is index.name_role
        if index.name_role in roles and len(row.list_texts()) > 1 and (has_value or is_above_names):
            candidates.append((not has_value, not is_above_names, row_index))
    return min(candidates)[-1] if candidates else None


def _find_first_data_row(rows: list[Row], name_index: int, index: EventIndex) -> int:
    """The rows above the first known name may have misspelt names."""
    start = next(row_index for row_index, row in enumerate(rows) if index.list_players(row.get_text(name_index)))
    while start and (row := rows[start - 1]).get_text(name_index) and row.has_number() and not _is_numbering(row):
        start -= 1
    # A block's title may stand between the header and the first row.
    has_title = start > 1 and len(rows[start - 1].list_texts()) == 1 and len(rows[start - 2].list_texts()) > 1
    return start - 1 if has_title else start


def _is_numbering(row: Row) -> bool:
    """Whether the numbers in `row` are 1, 2, 3 and so on, which head a column for each game."""
    numbers = [cell.text.strip() for cell in row.cells if cell.number]
    return len(numbers) > 1 and numbers == [str(number) for number in range(1, len(numbers) + 1)]


def _is_lower_header(row: Row, name_index: int, index: EventIndex) -> bool:
    kinds = [get_column_kind(text) for text in row.list_texts()]
    is_name_heading = not row.get_text(name_index) or get_column_role(row.get_text(name_index)) is index.name_role
    is_data = index.list_name_indexes(row) or (row.has_number() and not _is_numbering(row))
    return is_name_heading and not is_data and sum(kind is not ColumnKind.UNKNOWN for kind in kinds) > 1


def _is_upper_header(row: Row, header: Row, name_index: int) -> bool:
    """Whether `row` tells apart columns that have equal headings in `header`."""
    headings = header.list_texts()
    return len(set(headings)) < len(headings) and sum(bool(cell.text.strip()) for cell in row.cells[name_index:]) > 1


def _join_headings(upper: Row, lower: Row) -> list[str]:
    """A merged cell has its text only in its first column. It is taken to end where its subheadings stop repeating."""
    starts = [index for index in range(len(upper.cells)) if upper.get_text(index)]
    headings = [cell.text for cell in lower.cells]
    game_width = len(upper.cells)
    for start, next_start in pairwise([*starts, len(upper.cells)]):
        text = upper.get_text(start)
        is_game = get_column_kind(text) is ColumnKind.ONE_GAME
        width = min(next_start - start, game_width) if is_game else next_start - start
        game_width = width if is_game else game_width
        for index in range(start, start + width):
            subheading = lower.get_text(index)
            joined = f"{text} {subheading}".strip()
            if (subheading or index == start) and (
                get_column_kind(joined) is not ColumnKind.UNKNOWN
                or get_column_kind(subheading) in (ColumnKind.UNKNOWN, ColumnKind.POINTS)
            ):
                headings[index] = joined
    return headings


def split_blocks(region: Region, name_index: int, index: EventIndex) -> list[Block]:
    """Start a block at each title, repeated header and unusual number of empty rows."""
    body = region.body
    gaps = [below.origin.row_number - above.origin.row_number for above, below in pairwise(body)]
    usual_gap = min(gaps, default=1)
    header_texts = set(region.header.list_texts()) if region.header else set()
    first_title = region.title.list_texts() if region.title else []
    if get_column_kind(region.headings[name_index]) is ColumnKind.ONE_GAME:  # such as "Table 1" above the names
        first_title = [region.headings[name_index]]
    blocks = [Block(" ".join(first_title), [])]
    for row, gap in zip(body, [usual_gap, *gaps], strict=False):
        texts = row.list_texts()
        is_known = bool(index.list_players(row.get_text(name_index)))
        is_header = not is_known and 2 * sum(text in header_texts for text in texts) >= max(len(header_texts), 1)
        if is_header or (not is_known and _is_title(row, name_index)):
            title = " ".join(text for text in texts if not is_header or text not in header_texts)
            if blocks[-1].rows:
                blocks.append(Block(title, []))
            elif title:
                blocks[-1] = Block(title, [])
        elif gap > usual_gap and blocks[-1].rows:
            blocks.append(Block("", [row]))
        else:
            blocks[-1].rows.append(row)
    # Text below the last block is no title, so it is kept to be listed as skipped.
    if len(blocks) > 1 and not blocks[-1].rows:
        blocks.pop()
        last_line = blocks[-1].rows[-1].origin.line
        blocks[-1].rows.extend(row for row in body if row.origin.line > last_line)
    return _join_short_blocks(blocks, name_index, index)


def _join_short_blocks(blocks: list[Block], name_index: int, index: EventIndex) -> list[Block]:
    """An empty row among one table's players does not start another block."""
    joined = blocks[:1]
    for block in blocks[1:]:
        names = (row for row in (*joined[-1].rows, *block.rows) if index.list_players(row.get_text(name_index)))
        if not block.title and len(joined[-1].rows) < index.seat_count and len(list(names)) <= index.seat_count:
            joined[-1].rows.extend(block.rows)
        else:
            joined.append(block)
    return joined


def _is_title(row: Row, name_index: int) -> bool:
    texts = row.list_texts()
    if not row.has_number():
        return len(texts) <= 3 and (
            len(texts) <= 1 or not row.get_text(name_index) or bool(split_game_heading(texts[0])[0])
        )
    return get_column_role(texts[0]) is ColumnRole.GAME  # such as "Table", "2"
