"""What several writers cannot express: events that make them reject a game, and events that they leave out."""

from typing import Final

from replay.model.errors import UnsupportedLogError
from replay.model.events import Adjustment, Button, Chombo, Claim, Connection, DeadHand, Deal, Discard, Draw, Event
from replay.model.game import Game
from replay.model.messages import Message
from replay.model.platform_claims import WinDetails
from replay.model.tiles import NO_TILE

_LOSS_BY_EVENT_TYPE: Final[dict[type[Event], Message]] = {
    Claim: Message("export_losses:platform_claims"),
    Button: Message("export_losses:buttons"),
    Connection: Message("export_losses:disconnections"),
}


def omit_draws_and_discards(game: Game) -> Game:
    """Return the tenth of `game` that the other functions here, and a writer's own list of losses, need to scan."""
    return Game(game.header, [event for event in game.events if not isinstance(event, (Draw, Discard))])


def reject_rulings(game: Game, target: str) -> None:
    """Raise UnsupportedLogError if `game` has a referee's ruling. `target` is the name of the format."""
    if any(isinstance(event, (Chombo, DeadHand, Adjustment)) for event in game.events):
        raise UnsupportedLogError(Message("export:ruling", format=target))


def reject_unknown_indicators(game: Game, target: str) -> None:
    """Raise UnsupportedLogError if a deal of `game` lacks its indicator, which the format `target` requires."""
    if any(isinstance(event, Deal) and event.indicator == NO_TILE for event in game.events):
        raise UnsupportedLogError(Message("export:unknown_indicator", format=target))


def list_team_losses(game: Game) -> list[Message]:
    return [Message("export_losses:teams")] if any(profile.team for profile in game.header.profiles) else []


def list_platform_losses(game: Game, kept: tuple[type[Event], ...] = ()) -> list[Message]:
    """List what a platform recorded in `game` besides the moves, except for the event types in `kept`."""
    event_types = {type(event) for event in game.events} - {WinDetails}  # these can be derived from the win
    losses = [
        loss
        for base_type, loss in _LOSS_BY_EVENT_TYPE.items()
        if base_type not in kept and any(issubclass(event_type, base_type) for event_type in event_types)
    ]
    if any(isinstance(event, Deal) and event.wall is not None for event in game.events):
        losses.append(Message("export_losses:committed_walls"))
    return losses
