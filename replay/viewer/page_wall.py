"""A round's wall, as the rows of tiles that the page shows."""

from collections.abc import Sequence
from typing import NamedTuple

from replay.explanation.records import WallDraw, WallSummary, WallValue
from replay.model.messages import Message


class PageWallRow(NamedTuple):
    label: Message
    tiles: str  # separated by commas; a tile that the log omits is empty
    draw_events: tuple[int, ...]  # of the first tiles
    differences: tuple[WallDraw, ...]  # the draws whose logged tile is not the wall's


class PageWall(NamedTuple):
    proof: Message
    rows: tuple[PageWallRow, ...]
    values: tuple[WallValue, ...]


def build_page_wall(wall: WallSummary, game_seed: str) -> PageWall:
    rows = (
        _build_row(Message("walls:row.dealt"), wall.dealt),
        _build_row(Message("walls:row.drawn"), wall.live[: len(wall.draws)], wall.draws),
        _build_row(Message("walls:row.undrawn"), wall.live[len(wall.draws) :]),
        _build_row(Message("walls:row.replacements"), wall.replacements, wall.replacement_draws),
        _build_row(Message("walls:row.indicators"), wall.indicators),
        _build_row(Message("walls:row.ura"), wall.ura),
    )
    values = (
        WallValue("dice", Message("walls:row.dice"), " ".join(map(str, wall.dice))),
        *wall.values,
        WallValue("seed", Message("walls:value.seed"), game_seed),
    )
    return PageWall(
        proof=wall.proof,
        rows=tuple(row for row in rows if row.tiles.strip(",")),
        values=tuple(value for value in values if value.value),
    )


def _build_row(label: Message, tiles: Sequence[str], draws: Sequence[WallDraw] = ()) -> PageWallRow:
    differences = tuple(draw for draw, tile in zip(draws, tiles, strict=False) if tile and draw.tile != tile)
    return PageWallRow(label, ",".join(tiles), tuple(draw.event for draw in draws), differences)
