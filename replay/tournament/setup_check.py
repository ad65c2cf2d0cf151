"""The differences between each table's set-up and the event's."""

from typing import TYPE_CHECKING

from replay.model.messages import Message
from replay.model.rules import Rules
from replay.report import standings_queries
from replay.rulesets import freeze_value
from replay.text import render_message
from replay.tournament.records import SetupDifference

if TYPE_CHECKING:
    from sqlite_utils import Database


def read_setup_differences(
    db: Database, event_rules: Rules | None, lobbies: tuple[str, ...]
) -> dict[int, list[SetupDifference]]:
    """Return the differences by game id. The audit has found all but those of the lobby."""
    differences: dict[int, list[SetupDifference]] = {}
    for game_id, logged, expected, message in standings_queries.iterate_setup_findings(db):
        option = str(message.parameters["option"])
        # A table may have the event's own uma in place of the one in the tables' rules.
        if event_rules is not None and freeze_value(logged) != getattr(event_rules, option):
            differences.setdefault(game_id, []).append(
                SetupDifference(option, logged, expected, render_message(message))
            )
    for game_id, lobby in standings_queries.list_other_lobbies(db, lobbies) if lobbies else ():
        message = Message("standings:setup.lobby", logged=lobby, expected=lobbies)
        differences.setdefault(game_id, []).append(
            SetupDifference("lobby", lobby, list(lobbies), render_message(message))
        )
    return differences
