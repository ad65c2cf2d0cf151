"""An event's standings as a workbook, a CSV file or a page."""

from replay.tournament.output.files import StandingsFormat, check_standings_output, render_standings, write_standings

__all__ = ["StandingsFormat", "check_standings_output", "render_standings", "write_standings"]
