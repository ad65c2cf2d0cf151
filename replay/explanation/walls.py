"""Each round's wall, as the log's seed gives it or the platform published it, and what that proves."""

from collections.abc import Iterable
from typing import Final

from replay.engine.checks.wall import WallChecker
from replay.engine.finding_collector import FindingCollector
from replay.engine.wall import HAND_SIZE, MAX_INDICATOR_COUNT, count_live_tiles
from replay.explanation.records import ExplainedFinding, WallDraw, WallOrigin, WallSummary, WallValue
from replay.model.events import Deal
from replay.model.finding_codes import PLATFORM_CLAIM_CODES, Family, select_codes
from replay.model.game import Header
from replay.model.messages import Message
from replay.model.rules import Rules
from replay.model.tiles import NO_TILE, Tile, format_kind, format_tile, get_copy, get_kind, make_tile

NO_WALL: Final = WallSummary(WallOrigin.NONE, None, (), (), (), (), (), (), (), (), (), (), Message("walls:proof.none"))

_MISMATCH_CODES: Final = select_codes(Family.WALL) - PLATFORM_CLAIM_CODES


class WallSummarizer:
    """Call `summarize_wall` for each round in order, because a seed gives a sequence of walls."""

    def __init__(self, header: Header, rules: Rules) -> None:
        self._header = header
        self._rules = rules
        # The replay's own checker discards a wall at its first mismatch, which is when a player wants to see it.
        self._checker = WallChecker(FindingCollector(), header.seed, rules.players)

    def summarize_wall(
        self, deal: Deal, draws: list[WallDraw], replacement_draws: list[WallDraw], findings: Iterable[ExplainedFinding]
    ) -> WallSummary:
        """`draws` are from the live wall, and `findings` are those of the round."""
        has_seed = bool(deal.seed or self._header.seed)
        origin = WallOrigin.PUBLISHED if deal.wall else WallOrigin.SEED if has_seed else WallOrigin.NONE
        if origin is WallOrigin.NONE:
            return NO_WALL
        self._checker.start_round(deal)
        wall, player_count, values = self._checker.wall, self._rules.players, _list_values(deal)
        if wall is None:
            return NO_WALL._replace(origin=origin, matches=False, values=values, proof=Message("walls:proof.unusable"))
        matches = not any(finding.code in _MISMATCH_CODES for finding in findings)
        tiles = self._format_tiles(wall.tiles, origin)
        live_start = HAND_SIZE * player_count
        dead_start = live_start + count_live_tiles(player_count)
        indicator_indexes = range(MAX_INDICATOR_COUNT)
        return WallSummary(
            origin=origin,
            matches=matches,
            dealt=tiles[:live_start],
            live=tiles[live_start:dead_start],
            dead=tiles[dead_start:],
            draws=tuple(draws),
            replacement_draws=tuple(replacement_draws),
            replacements=self._format_tiles(map(wall.get_replacement, range(4 if player_count == 4 else 8)), origin),
            indicators=self._format_tiles(map(wall.get_indicator, indicator_indexes), origin),
            ura=self._format_tiles(map(wall.get_ura, indicator_indexes), origin),
            dice=wall.dice,
            values=values,
            proof=_describe_proof(deal, matches, omits_hands=not tiles[0]),
        )

    def _format_tiles(self, tiles: Iterable[Tile], origin: WallOrigin) -> tuple[str, ...]:
        if origin is WallOrigin.SEED:
            tiles = map(self._mark_red_tile, tiles)
        return tuple("" if tile == NO_TILE else format_tile(tile) for tile in tiles)

    def _mark_red_tile(self, tile: Tile) -> Tile:
        """A seed does not state which tiles are red. On Tenhou, they are the first copies of their kind."""
        kind = get_kind(tile)
        return make_tile(kind, red=get_copy(tile) <= self._rules.red_tiles.count(format_kind(kind)))


def _list_values(deal: Deal) -> tuple[WallValue, ...]:
    values = {"seed": deal.seed}
    if wall := deal.wall:
        values = {"md5": wall.md5, "sha256": wall.sha256, "salt": wall.salt, "salt_sha256": wall.salt_sha256}
    return tuple(WallValue(name, Message(f"walls:value.{name}"), value) for name, value in values.items() if value)


def _describe_proof(deal: Deal, matches: bool, omits_hands: bool) -> Message:
    if not matches:
        return Message("walls:proof.mismatch")
    if deal.wall is None:
        sentences = [Message("walls:proof.seed")]
    elif deal.wall.md5 or deal.wall.sha256:
        sentences = [Message("walls:proof.hash")]
    else:
        sentences = [Message("walls:proof.no_hash")]
    if omits_hands:
        sentences.append(Message("walls:proof.omits_hands"))
    return Message("common:sentences", sentences=[*sentences, Message("walls:proof.not_fairness")])
