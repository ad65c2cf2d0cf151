"""The comparison of a results sheet with the logs, as plain data. Values are in points: +48.2 is 48200."""

from typing import NamedTuple

from replay.tournament.number_parser import NumberUnit
from replay.utilities.enums import ValueEnum


class ValueUnit(ValueEnum):
    """The unit of the values in a `SheetDifference`."""

    RESULT = "result"  # points, displayed in thousands
    SCORE = "score"  # points, displayed in full
    NUMBER = "number"  # a rank, a count, an average place or a percentage
    SEAT = "seat"  # 1 for East at the first deal


class SheetContent(ValueEnum):
    """What the main column of a results sheet holds."""

    TOTALS = "totals"
    TEAM_TOTALS = "team_totals"
    RESULTS = "results"  # of each game, with uma
    SCORES = "scores"  # of each game, before uma


class DifferenceCause(ValueEnum):
    SWAPPED = "swapped"
    MISSED_PENALTY = "missed_penalty"
    WRONG_SIGN = "wrong_sign"
    WRONG_UMA = "wrong_uma"


class SheetDifference(NamedTuple):
    """`published` is None if the sheet has no value, and `expected` is None if the counted games give none."""

    player: str  # or the team, in a table of teams
    game: str | None  # the sheet's label for it
    source: str | None
    line: int | None
    published: float | None  # an int unless it is an average or a rate
    expected: float | None
    column: str | None  # the heading; None in the main column, and for a game that has no cell
    unit: ValueUnit
    quantity: str = ""  # as in `ComparedColumn`
    cell: str | None = None  # such as C7, or Final!C7 in a workbook with several worksheets
    cause: DifferenceCause | None = None  # set if exactly one cause gives the published value
    cause_cell: str | None = None  # the other cell of a swap
    cause_source: str | None = None  # the game in which a total went wrong
    cause_uma: tuple[int, ...] | None = None  # the uma and oka of each place that give the published value


class ComparedColumn(NamedTuple):
    heading: str
    quantity: str  # the `Quantity.name` that fits the column best, such as "rank" or "average_place"
    agreed: int  # the number of cells that match
    unread_lines: tuple[int, ...]  # the lines whose cells could not be compared


class UnmatchedName(NamedTuple):
    """A name in the sheet that is in no log."""

    name: str
    line: int
    similar: str | None


class TeamDifference(NamedTuple):
    """A player whom the sheet lists in another team than the event's."""

    player: str
    cell: str
    published: str
    expected: str


class SheetCheck(NamedTuple):
    """With several tables, the differences and `unmatched` cover all, and the other fields describe the first."""

    sheet: str
    figures: SheetContent
    unit: NumberUnit
    agreed: int  # the number of values in the main column that match
    differences: tuple[SheetDifference, ...]
    unmatched: tuple[UnmatchedName, ...]
    skipped_lines: tuple[int, ...]  # lines below the header that hold no player's result
    main_column: str  # the heading of the column that `figures` describes; empty if there are only game columns
    compared_columns: tuple[ComparedColumn, ...]  # other than the main column
    uncompared_columns: tuple[str, ...]  # the remaining headings, except those of the player and the game
    tables: tuple[SheetCheck, ...] = ()  # the check of each table, if the file has several
    uncompared_worksheets: tuple[str, ...] = ()
    stage: str | None = None  # the name of the stage that the table shows
    stage_number: int | None = None  # of that stage, from 1; None for the whole event
    team_differences: tuple[TeamDifference, ...] = ()

    @property
    def agrees(self) -> bool:
        return not (self.differences or self.unmatched or self.team_differences)

    @property
    def agreed_count(self) -> int:
        """The number of values in all columns of the first table that match."""
        return self.agreed + sum(column.agreed for column in self.compared_columns)
