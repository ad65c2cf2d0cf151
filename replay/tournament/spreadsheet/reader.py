"""Reading a results sheet's file as grids of text."""

from importers.common.grids import MAX_FILE_BYTES, Grid, GridError, parse_grids
from replay.tournament.errors import StandingsError, describe_file_error, describe_line
from replay.utilities.text_files import FileReadError, read_limited_bytes


def read_grids(path: str, encoding: str | None, worksheet_name: str | None) -> list[Grid]:
    """As `parse_grids`, for a file. Raises StandingsError."""
    try:
        return parse_grids(path, read_limited_bytes(path, MAX_FILE_BYTES), encoding, worksheet_name)
    except FileReadError as error:
        raise StandingsError(describe_file_error(error), path) from None
    except GridError as error:
        location = path if error.line_number is None else describe_line(path, error.line_number)
        raise StandingsError(error.message, location) from None
