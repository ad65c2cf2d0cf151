"""The error for a row or cell that cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager

from replay.model.errors import UnreadableLogError
from replay.model.messages import InvalidValueError, Message


class SheetCellError(UnreadableLogError):
    """`row` counts from 1. `column` is a name in `COLUMNS`, or empty for a score or a whole row."""

    row = 0
    column = ""


def make_cell_error(message: Message, row: int, column: str = "", heading: str = "") -> SheetCellError:
    """`heading` is the column's heading as the sheet has it."""
    message_id = "importers.score_sheet:in_cell" if heading else "importers.score_sheet:in_row"
    error = SheetCellError(Message(message_id, row=row, heading=heading[:60], message=message))
    error.row, error.column = row, column
    return error


@contextmanager
def locate_errors(row: int, column: str = "", heading: str = "") -> Iterator[None]:
    """Raise SheetCellError in place of an InvalidValueError inside the block."""
    try:
        yield
    except InvalidValueError as error:
        raise make_cell_error(error.message, row, column, heading) from None
