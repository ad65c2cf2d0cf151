"""Scoring one hand from user input, outside a game: `replay.score` and `replay.waits`."""

from replay.calculator.errors import HandError
from replay.calculator.hand_value import HandValue, Wait, score, waits
from replay.calculator.input_parser import Situation
from replay.calculator.point_value import PointValue

__all__ = ["HandError", "HandValue", "PointValue", "Situation", "Wait", "score", "waits"]
