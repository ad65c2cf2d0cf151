"""Sorting the rows below a header into hands, scores and labelled rows, and converting their numbers to points."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Final

from importers.common.grids import GridRow
from importers.score_sheet.changes import convert_running_changes
from importers.score_sheet.errors import make_cell_error
from importers.score_sheet.hand_rows import HandRow, HandRowReader, has_hand_content
from importers.score_sheet.layout import MAX_CELL_LENGTH, Layout
from importers.score_sheet.score_columns import (
    Notation,
    RawNumbers,
    SeatPoints,
    detect_notation,
    is_balanced,
    read_numbers,
)
from importers.score_sheet.vocabulary import LABEL_WORDS, Column, RowLabel, normalize_word
from replay.model.messages import Message

_POSITION_COLUMNS: Final = (Column.HAND, Column.ROUND)
_CLOCK_TIME: Final = re.compile(r"(?: at)? ?\d{1,2}[:：]\d\d$")
_LABEL_COLUMNS: Final = (Column.RESULT, *_POSITION_COLUMNS, Column.WINNER)


@dataclass
class LabelledRow:
    line: int
    label: RowLabel
    values: SeatPoints | None = None  # in points, or the places
    sums: SeatPoints | None = None  # in place of final scores: what each player has gained or lost


class SheetBody:
    """Raises SheetCellError."""

    def __init__(self, layout: Layout, rows: list[GridRow]) -> None:
        self.layout = layout
        self.items: list[HandRow | LabelledRow] = []
        self.unread_lines: list[int] = []
        # By column group and by whether the row has the hand's result: each hand with its line and numbers.
        self._series: dict[tuple[int, bool], list[tuple[HandRow, int, RawNumbers]]] = defaultdict(list)
        self._labelled_numbers: list[tuple[LabelledRow, RawNumbers]] = []
        self._empty_round_line = 0  # of a row that names a round and has no result, since the latest hand
        hand_rows = [row for row in rows if has_hand_content(layout, row)]
        position_count = sum(any(layout.get_text(row, column) for column in _POSITION_COLUMNS) for row in hand_rows)
        self._has_positions = 3 * position_count > 2 * len(hand_rows)
        for row in rows:
            self._add_row(row)
        self._convert_numbers()

    def list_hands(self) -> list[HandRow]:
        return [item for item in self.items if isinstance(item, HandRow)]

    def _add_row(self, row: GridRow) -> None:
        layout = self.layout
        previous = self.items[-1] if self.items and isinstance(self.items[-1], HandRow) else None
        label = self._find_label(row)
        if label is not None:
            self._add_labelled_row(row, label)
        elif self._is_other_text(row):
            if any(
                character.isdecimal() for group in layout.score_groups for i in group for character in row.get_cell(i)
            ):
                self.unread_lines.append(row.line)
        elif has_hand_content(layout, row):
            if self._empty_round_line:
                raise make_cell_error(Message("importers.score_sheet:no_result"), self._empty_round_line)
            hand = HandRowReader(layout, row, previous, self._has_positions).read_hand()
            self.items.append(hand)
            self._add_numbers(row, hand, True)
        elif previous is not None:
            if layout.get_text(row, Column.ROUND) or layout.get_text(row, Column.HAND):
                self._empty_round_line = self._empty_round_line or row.line
            self._add_numbers(row, previous, False)
        elif numbers := self._read_first_numbers(row):
            if self.items:
                self.unread_lines += [row.line] if any(numbers) else []
            else:
                self._add_labelled_row(row, RowLabel.START)

    def _find_label(self, row: GridRow) -> RowLabel | None:
        for index in (0, *(self.layout.columns[column] for column in _LABEL_COLUMNS if column in self.layout.columns)):
            text = row.get_cell(index).strip()
            word = normalize_word(_CLOCK_TIME.sub("", text[:MAX_CELL_LENGTH]))
            # A player may have a label's name, which then names the player only in a column of players.
            is_name = index == self.layout.columns.get(Column.WINNER) and self.layout.players.is_name(text)
            if word in LABEL_WORDS and not is_name:
                is_beside_hand = index != self.layout.columns.get(Column.WINNER) and self.layout.get_text(
                    row, Column.WINNER
                )
                if not is_beside_hand:
                    return LABEL_WORDS[word]
        return None

    def _is_other_text(self, row: GridRow) -> bool:
        """Whether the row has only a text in its first cell, such as ``Uma`` or ``Signature``, and perhaps scores."""
        layout = self.layout
        score_indexes = {index for group in layout.score_groups for index in group}
        indexes = [index for index, cell in enumerate(row.cells) if cell.strip() and index not in score_indexes]
        position_indexes = [layout.columns[column] for column in _POSITION_COLUMNS if column in layout.columns]
        has_label = bool(indexes) and indexes[0] in position_indexes and not has_hand_content(layout, row)
        return has_label and not any(character.isnumeric() for character in row.cells[indexes[0]][:8])

    def _read_first_numbers(self, row: GridRow) -> RawNumbers | None:
        groups = [read_numbers(self.layout, row, group) for group in self.layout.score_groups]
        filled_groups = [numbers for numbers in groups if numbers]
        return max(filled_groups, key=lambda numbers: sum(filter(None, numbers)), default=None)

    def _add_labelled_row(self, row: GridRow, label: RowLabel) -> None:
        item = LabelledRow(row.line, label)
        self.items.append(item)
        if numbers := self._read_first_numbers(row):
            self._labelled_numbers.append((item, numbers))

    def _add_numbers(self, row: GridRow, hand: HandRow, has_result: bool) -> None:
        for group_index, group in enumerate(self.layout.score_groups):
            if numbers := read_numbers(self.layout, row, group):
                self._series[group_index, has_result].append((hand, row.line, numbers))

    def _convert_numbers(self) -> None:
        rows_by_key = {key: [numbers for _, _, numbers in series] for key, series in self._series.items()}
        notations = [detect_notation(rows) for rows in rows_by_key.values()]
        score_unit = next((notation.unit for notation in notations if not notation.is_change), None)
        change_unit = None
        for key in sorted(self._series, key=lambda key: not key[1]):
            notation = detect_notation(rows_by_key[key], score_unit)
            for hand, line, numbers in self._series[key]:
                _store_points(hand, line, notation, numbers)
            change_unit = notation.unit if notation.is_change else change_unit
        convert_running_changes(self.list_hands())
        for item, numbers in self._labelled_numbers:
            filled = [number for number in numbers if number is not None]
            if item.label is RowLabel.END and is_balanced(filled) and any(filled):
                item.label = RowLabel.RESULTS if self._has_final_scores() or score_unit else RowLabel.END
            if item.label is RowLabel.PLACES:
                unit = 1
            elif item.label is RowLabel.RESULTS:
                unit = 1000 if max(map(abs, filled)) < 1000 else 1
            elif item.label is RowLabel.ADJUSTMENT:
                unit = 1 if max(map(abs, filled)) >= 100 and score_unit != 100 else score_unit or 1000
            elif is_balanced(filled):  # zeros, or the sums of a column of changes
                if change_unit and any(filled) and item.label is not RowLabel.START:
                    item.sums = Notation(True, change_unit).convert_numbers(numbers)
                elif any(filled):
                    self.unread_lines.append(item.line)
                continue
            else:
                unit = detect_notation([numbers]).unit
            item.values = Notation(False, unit).convert_numbers(numbers)

    def _has_final_scores(self) -> bool:
        return any(
            isinstance(item, LabelledRow) and item.label in (RowLabel.END, RowLabel.TIME) and item.values
            for item in self.items
        )


def _store_points(hand: HandRow, line: int, notation: Notation, numbers: RawNumbers) -> None:
    """Formulas may repeat the last scores, or show changes of 0, in the unused rows."""
    points = notation.convert_numbers(numbers)
    if notation.is_change and hand.changes is None and (line == hand.line or any(points)):
        hand.changes = points
    elif not notation.is_change and hand.scores is None:
        hand.scores = points
    elif any(points) and points != hand.scores:
        raise make_cell_error(Message("importers.score_sheet:no_result"), line)
