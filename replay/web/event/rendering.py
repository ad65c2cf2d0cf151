"""Rendering the templates in templates/event."""

from typing import Any, Final

from starlette.responses import HTMLResponse

from replay.model.messages import Message
from replay.text.standings import format_thousands
from replay.web.rendering import render_page
from replay.web.routing import PageRequest

# The library's messages that speak of an option or a TOML line, each with the entry that speaks of the page instead.
_PAGE_MESSAGE_IDS: Final = {
    "calculator:too_many_plain": "web_score:too_many_plain",
    "importers.grids:with_encoding_hint": "web_standings:with_encoding_hint",
    "sheets:several_worksheets": "web_standings:several_worksheets",
    "standings:misspelt_player": "web_event:error.misspelt_player",
    "rulings_file:ambiguous_amount": "web_event:error.ambiguous_points",
    "rulings_file:invalid_carry_over": "web_event:error.carry_over",
    "rulings_file:two_stages": "web_event:error.two_stages",
    "rulings_file:player_or_team": "web_event:error.player_or_team",
    "rulings_file:player_or_seat": "web_event:error.player_or_seat",
    "rulings_file:invalid_seat": "web_event:error.seat_without_game",
    "rulings_file:game_or_stage": "web_event:error.game_or_stage",
    "rulings_file:scores_required": "web_event:error.scores_required",
    "rulings_file:conflicting_rulings": "web_event:error.conflicting_rulings",
}


def adapt_message(message: Message) -> Message:
    """Return `message` as it reads to someone who uses a form."""
    parameters = {
        name: adapt_message(value) if isinstance(value, Message) else value
        for name, value in message.parameters.items()
    }
    return Message(_PAGE_MESSAGE_IDS.get(message.id, message.id), **parameters)


def render_event_page(request: PageRequest, name: str, status_code: int = 200, /, **context: Any) -> HTMLResponse:
    return render_page(request, f"event/{name}", status_code, format_thousands=format_thousands, **context)
