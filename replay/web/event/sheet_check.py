"""Auditing the rows of a score sheet that is being typed, through the CSV log that saving would store."""

from dataclasses import dataclass, field
from itertools import pairwise

import replay
from importers import score_sheet
from replay.model.document import Document
from replay.model.messages import Message, describe_round
from replay.model.results import GameResult, Standing
from replay.model.rules import Rules
from replay.web.event.sheet_draft import HEADER_LINE_COUNT, SEAT_KEYS, Row, write_sheet


@dataclass(eq=False)
class CheckedRow:
    cells: Row
    round: Message | None = None  # None unless the row starts a hand
    changes: list[int] | None = None  # with the riichi sticks that were paid
    scores: list[int] | None = None  # after the hand
    errors: list[Message] = field(default_factory=list)
    is_unreadable: bool = False


@dataclass
class CheckedSheet:
    rows: list[CheckedRow]
    next_round: Message | None = field(default_factory=lambda: describe_round(0, 1))  # None if the game cannot go on
    errors: list[Message] = field(default_factory=list)  # those that belong to no row
    is_unreadable: bool = False
    standings: list[Standing] = field(default_factory=list)  # empty until the game has ended
    data: bytes = b""

    @property
    def has_errors(self) -> bool:
        return bool(self.errors) or any(row.errors for row in self.rows)


@dataclass(frozen=True)
class SheetChecker:
    title: str
    names: list[str]
    preset: str  # empty for a ruleset file, which only the event file can name
    rules: Rules | None  # as the event's audit passes them; None leaves the choice to `preset`

    def check_rows(self, rows: list[Row], is_time_called: bool = False) -> CheckedSheet:
        sheet = CheckedSheet([CheckedRow(row) for row in rows])
        if all(row["result"] == "adjustment" for row in rows):
            return sheet
        sheet.data = write_sheet(self.title, self.preset, self.names, rows + [{"result": "time"}] * is_time_called)
        try:
            game = next(score_sheet.read(Document(sheet.data)))
            if isinstance(game, replay.LogError):
                raise game
            _add_result(sheet, replay.judge(game, self.rules))
        except replay.LogError as error:
            index = error.row - HEADER_LINE_COUNT - 1 if isinstance(error, score_sheet.SheetCellError) else -1
            message = error.message.parameters.get("message")
            if 0 <= index < len(rows) and isinstance(message, Message):
                # The rows above it keep their running scores.
                sheet = self.check_rows(rows[:index])
                sheet.rows += [CheckedRow(rows[index], errors=[message], is_unreadable=True)]
                sheet.rows += map(CheckedRow, rows[index + 1 :])
            else:
                sheet.errors.append(error.message)
            sheet.is_unreadable, sheet.standings = True, []
        return sheet


def _add_result(sheet: CheckedSheet, result: GameResult) -> None:
    rows_by_line = dict(enumerate(sheet.rows, HEADER_LINE_COUNT + 1))
    unknown_rows = []  # the wins whose payment the sheet does not determine
    for round_result in result.rounds:
        row = rows_by_line[round_result.row or 0]
        row.round, row.scores = round_result.position.describe_round(), round_result.scores_after
        row.changes = [after - before for before, after in zip(round_result.scores, row.scores, strict=True)]
        if round_result.wins and round_result.deltas is None and not any(key in row.cells for key in SEAT_KEYS):
            unknown_rows.append(row)
        transition = round_result.transition
        sheet.next_round = transition.position.describe_round() if transition and transition.may_continue else None
    # A hand's scores include its further winners and the adjustments after it, so they go with the last such row.
    for previous, row in pairwise(sheet.rows):
        if row.cells["result"] in ("also", "adjustment"):
            if previous in unknown_rows and row.cells["result"] == "also":
                unknown_rows[unknown_rows.index(previous)] = row
            row.scores, row.changes, previous.scores = previous.scores, previous.changes, None
    for finding in result.list_errors():
        rows_by_line.get(finding.row or 0, sheet).errors.append(finding.description)
    for row in unknown_rows:
        row.errors = row.errors or [Message("web_sheet:value_required")]
        row.is_unreadable = sheet.is_unreadable = True
    sheet.standings = result.standings
