"""Writes a game in the MJAI dialect that riichienv reads."""

from importers.mjai.writer import write_dialect
from replay.model.document import ExportOutput
from replay.model.game import Game
from replay.model.results import GameResult


def write(game: Game, result: GameResult, completed_game: Game) -> ExportOutput:
    return write_dialect(game, result, completed_game, is_riichienv=True)
