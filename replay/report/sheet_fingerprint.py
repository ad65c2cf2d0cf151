"""A hash that identifies a game without tiles."""

import hashlib

from replay.model.events import Chombo, Deposit, Payment, Ryuukyoku, Win
from replay.model.game import Game


def compute_sheet_fingerprint(game: Game) -> str:
    """Hash the players and what is stated about each round."""
    results = [event for event in game.events if isinstance(event, Deposit | Win | Ryuukyoku | Chombo | Payment)]
    return hashlib.sha256(ascii((game.header.names, results)).encode()).hexdigest()[:32]
