"""The limits on a game's length, and the values of a `Deal` that make a log unreadable."""

from typing import Final

from replay.engine.checks.tile import validate_tile
from replay.model.errors import LimitExceededError, UnreadableLogError
from replay.model.events import Deal
from replay.model.messages import Message
from replay.model.tiles import NO_TILE
from replay.model.winds import NO_SEAT

# The longest real games have about 30 rounds, and a round with every claim that a platform makes about 1,000 events.
MAX_ROUNDS: Final = 200
MAX_ROUND_EVENTS: Final = 5000


def validate_deal(deal: Deal, player_count: int, round_count: int) -> None:
    if round_count >= MAX_ROUNDS:
        raise LimitExceededError(Message("replayer:too_many_rounds", count=MAX_ROUNDS))
    if len(deal.hands) != (player_count if deal.has_tiles else 0):
        raise UnreadableLogError(Message("replayer:wrong_hand_count", count=len(deal.hands), player_count=player_count))
    has_valid_dealer = 0 <= deal.dealer < player_count or (deal.dealer == NO_SEAT and not deal.has_tiles)
    if not (0 <= deal.wind < 4 and has_valid_dealer and 0 <= deal.number <= 5):
        raise UnreadableLogError(
            Message("replayer:invalid_round", number=deal.number, wind_number=deal.wind + 1, dealer=deal.dealer)
        )
    honba, sticks = deal.honba or 0, deal.sticks or 0
    if not (0 <= honba <= MAX_ROUNDS and 0 <= sticks <= 4 * MAX_ROUNDS):
        raise UnreadableLogError(Message("replayer:invalid_counters", honba=honba, sticks=sticks))
    if deal.dice is not None and not (len(deal.dice) == 2 and min(deal.dice) >= 1 and max(deal.dice) <= 6):
        raise UnreadableLogError(Message("replayer:invalid_dice"))
    if deal.indicator != NO_TILE:
        validate_tile(deal.indicator)
