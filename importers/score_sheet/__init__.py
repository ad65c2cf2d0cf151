"""A score sheet in CSV or xlsx, with a row for each hand and no tiles. See docs/formats/score-sheet.md."""

from collections.abc import Iterator
from importlib.resources import files

from importers.score_sheet.errors import SheetCellError as SheetCellError
from importers.score_sheet.vocabulary import COLUMNS as COLUMNS
from replay.model.document import Document
from replay.model.errors import LogError
from replay.model.game import Game


def recognises(document: Document) -> bool:
    from importers.score_sheet.detection import is_score_sheet

    return is_score_sheet(document)


def read(document: Document) -> Iterator[Game | LogError]:
    from importers.score_sheet.reader import read_games

    return read_games(document)


def read_template() -> bytes:
    """Return an empty sheet as CSV, with the byte order mark that Excel needs."""
    return (files(__name__) / "template.csv").read_bytes()
