"""An event's standings, computed from a report, the referee's rulings and the event's own uma."""

from replay.tournament.aggregation import standings
from replay.tournament.errors import StandingsError
from replay.tournament.event_audit import audit_event, load_audit_rules
from replay.tournament.event_file import Event, load_event, parse_event
from replay.tournament.records import Standings

__all__ = [
    "Event",
    "Standings",
    "StandingsError",
    "audit_event",
    "load_audit_rules",
    "load_event",
    "parse_event",
    "standings",
]
