"""Every tile that leaves the wall, compared with the wall that a seed gives or that a platform committed to."""

import hashlib
from collections import Counter
from typing import Final

from mypy_extensions import i64

from replay.engine.checks.tile import get_kinds_in_play
from replay.engine.checks.win import describe_hand_pair
from replay.engine.finding_collector import FindingCollector
from replay.engine.table import Table
from replay.engine.tenhou_shuffle import TenhouShuffler
from replay.engine.wall import HAND_SIZE, MAX_INDICATOR_COUNT, Wall, count_set_tiles, get_deal_index
from replay.model.check_coverage import Remark, SkipReason, WallHashMatch
from replay.model.events import CommittedWall, Deal
from replay.model.finding_codes import FindingCode
from replay.model.findings import WALL, Violation
from replay.model.messages import Message
from replay.model.results import RoundResult
from replay.model.tiles import (
    COPY_MASK,
    KIND_COUNT,
    NO_TILE,
    RED_FLAG,
    Tile,
    format_kind,
    format_tile_among,
    get_copy,
    get_kind,
    get_kind_bit,
    parse_tiles,
)
from replay.model.winds import NO_SEAT, SeatIndex

_WALL_SEARCH_RADIUS: Final = 40  # how many of a seed's walls to search, in each direction, for a deal out of order
_MAX_DIFFERING_TILES: Final = 5  # in a deal that still counts as coming from a wall


class WallChecker:
    """One game's walls. In each round, call `start_round`, then `check_deal`, then the other checks."""

    def __init__(self, collector: FindingCollector, seed: str, player_count: int) -> None:
        self.collector = collector
        self.player_count = player_count
        self.dealt_count = HAND_SIZE * player_count
        self.has_seed = bool(seed)
        self.shuffler = self._parse_seed(seed) if seed else None
        self.has_seed_error = False
        self.is_after_gap = False  # the log is an excerpt that has omitted rounds, and so their walls
        self.wall_index = -1  # which of the seed's walls was dealt last
        self.wall: Wall | None = None  # None if unknown, and after a mismatch, which would only repeat
        self.ignored_bits: i64 = 0  # the bits of a tile that either the wall or the log does not state
        self.draw_index = 0  # of the next live tile
        self.comparison_count = 0
        self.hashes: dict[int, tuple[str, str]] = {}  # the MD5 and SHA-256 of each committed wall, by round index
        self.has_logged_hash = False
        self.hash_matches: list[WallHashMatch] = []

    def is_first_wall(self) -> bool:
        return self.wall is not None and self.wall_index == 0

    def start_round(self, deal: Deal, follows_chombo: bool = False) -> None:
        """Find the wall of this round."""
        was_unplayed = self.wall is not None and self.draw_index == self.dealt_count and not follows_chombo
        self.wall = None
        self.draw_index = self.dealt_count
        if deal.wall is not None:
            self.ignored_bits = COPY_MASK  # a committed wall does not distinguish copies
            self.wall = self._read_committed_wall(deal.wall)
            return
        # A seed does not state which tiles are red.
        self.ignored_bits = RED_FLAG if get_copy(deal.indicator) else RED_FLAG | COPY_MASK
        if deal.seed:
            round_shuffler = self._parse_seed(deal.seed)
            self.wall = None if round_shuffler is None else round_shuffler.get_wall(0)
        elif self.shuffler is not None:
            self.wall = self._find_seeded_wall(self.shuffler, deal, was_unplayed)
        elif not self.has_seed:
            self.collector.skip_check(WALL, SkipReason.NO_SEED)

    def check_deal(self, deal: Deal) -> None:
        wall = self.wall
        if wall is None:
            return
        if wall.tiles[0] == NO_TILE:
            wall.tiles[: self.dealt_count] = [tile for hand in deal.hands for tile in hand]
            self.collector.skip_check(WALL, SkipReason.WALL_WITHOUT_HANDS)
        else:
            self._check_hands(wall, deal)
        if deal.dice is None:
            return
        if wall.dice:
            self.comparison_count += 2
            if deal.dice != wall.dice:
                logged = Message("findings.wall:value.dice", dice=deal.dice)
                expected = Message("findings.wall:value.dice", dice=wall.dice)
                self.collector.report_violation(Violation(FindingCode.WALL_DICE, logged, expected))
        elif deal.wall is None:
            self.collector.skip_check(WALL, SkipReason.DICE_NOT_DERIVABLE)

    def check_draw(self, table: Table, seat: SeatIndex, tile: Tile) -> None:
        wall = self.wall
        if wall is None:
            return
        if table.replaced_meld_type is not None:
            expected = wall.get_replacement(table.replacement_count - 1)
            if not self._compare_tile(tile, expected):
                self._report_wrong_tile(FindingCode.WALL_REPLACEMENT, tile, expected, seat)
            return
        expected = wall.tiles[self.draw_index]
        if expected == NO_TILE:  # the dealer's 14th tile, which a wall without the starting hands also omits
            wall.tiles[self.draw_index] = tile
            self._check_set(wall.tiles)
        elif not self._compare_tile(tile, expected):
            self._report_wrong_tile(FindingCode.WALL_DRAW, tile, expected, seat)
        self.draw_index += 1

    def check_indicator(self, index: int, tile: Tile) -> None:
        if self.wall is not None and index < MAX_INDICATOR_COUNT:
            expected = self.wall.get_indicator(index)
            if not self._compare_tile(tile, expected):
                self._report_wrong_tile(FindingCode.WALL_INDICATOR, tile, expected, NO_SEAT)

    def check_ura(self, index: int, tile: Tile) -> None:
        if self.wall is not None and index < MAX_INDICATOR_COUNT:
            expected = self.wall.get_ura(index)
            if not self._compare_tile(tile, expected):
                self._report_wrong_tile(FindingCode.WALL_URA, tile, expected, NO_SEAT)

    def check_noted_hashes(self, noted_hashes: tuple[str, ...], rounds: list[RoundResult]) -> None:
        """Hashes that a player noted during play are the only proof that a wall was fixed beforehand."""
        for digest in noted_hashes:
            round_indexes = [index for index, digests in self.hashes.items() if digest in digests]
            self.collector.record_check(WALL, None if round_indexes else Violation(FindingCode.WALL_NOTED_HASH, digest))
            for index in round_indexes:
                round_name = rounds[index].position.describe_round().render_english()
                self.hash_matches.append(WallHashMatch(digest, index, round_name))
        self.hash_matches.sort(key=lambda match: match.round_index)

    def list_remarks(self) -> list[Remark]:
        matched_count = len({match.round_index for match in self.hash_matches})
        return [Remark.HASH_FROM_LOG] if self.has_logged_hash and matched_count < len(self.hashes) else []

    def _compare_tile(self, tile: i64, expected: i64) -> bool:
        """Count a comparison, and return whether the tiles match."""
        self.comparison_count += 1
        return (tile ^ expected) & ~self.ignored_bits == 0

    def _report_wrong_tile(self, code: FindingCode, tile: Tile, expected: Tile, seat: SeatIndex) -> None:
        expected &= ~self.ignored_bits
        self._reject_wall(
            Violation(code, format_tile_among(tile, [expected]), format_tile_among(expected, [tile])), seat
        )

    def _reject_wall(self, violation: Violation, seat: SeatIndex = NO_SEAT) -> None:
        self.collector.report_violation(violation, seat)
        self.wall = None

    def _check_hands(self, wall: Wall, deal: Deal) -> None:
        self.comparison_count += self.dealt_count
        for seat in range(self.player_count):
            if self._is_in_deal_order(wall, deal, seat):
                continue
            dealt_hand = wall.deal_hands(deal.dealer, self.player_count)[seat]
            logged_tiles = sorted([tile & ~self.ignored_bits for tile in deal.hands[seat]])
            dealt_tiles = sorted([tile & ~self.ignored_bits for tile in dealt_hand])
            if logged_tiles != dealt_tiles:
                logged, expected = describe_hand_pair(logged_tiles, dealt_tiles)
                self._reject_wall(Violation(FindingCode.WALL_DEAL, logged, expected), seat)
                return

    def _is_in_deal_order(self, wall: Wall, deal: Deal, seat: SeatIndex) -> bool:
        """Whether the seat's hand matches the wall tile by tile. This is the common case, and needs no sorting."""
        hand = deal.hands[seat]
        if len(hand) != HAND_SIZE:
            return False
        seat_wind = (seat - deal.dealer) % self.player_count
        for number in range(i64(HAND_SIZE)):
            dealt_tile: i64 = wall.tiles[get_deal_index(seat_wind, number, self.player_count)]
            if (dealt_tile ^ i64(hand[number])) & ~self.ignored_bits:
                return False
        return True

    def _is_similar_deal(self, wall: Wall, deal: Deal) -> bool:
        logged_counts = Counter([tile & ~self.ignored_bits for hand in deal.hands for tile in hand])
        dealt_counts = Counter([tile & ~self.ignored_bits for tile in wall.tiles[: self.dealt_count]])
        return (logged_counts - dealt_counts).total() <= _MAX_DIFFERING_TILES

    def _parse_seed(self, seed: str) -> TenhouShuffler | None:
        try:
            return TenhouShuffler(seed, self.player_count)
        except ValueError:
            self.collector.report_violation(Violation(FindingCode.INPUT_DEFECT, variant="invalid_seed"))
            self.collector.skip_check(WALL, SkipReason.UNUSABLE_SEED)
            return None

    def _find_seeded_wall(self, shuffler: TenhouShuffler, deal: Deal, was_unplayed: bool) -> Wall | None:
        """Return the next wall, or else the one that was dealt, so that a missing round is only one finding.

        `was_unplayed` means that the previous round had no draw or chombo, so a repeat of its deal is already reported.
        """
        self.wall_index = expected_index = self.wall_index + 1
        wall = shuffler.get_wall(expected_index)
        if self._is_in_deal_order(wall, deal, 0) or self._is_similar_deal(wall, deal):
            return wall
        if was_unplayed and expected_index and self._is_similar_deal(shuffler.get_wall(expected_index - 1), deal):
            self.wall_index -= 1
            return shuffler.get_wall(self.wall_index)
        if not self.has_seed_error:
            for index in range(max(0, expected_index - _WALL_SEARCH_RADIUS), expected_index + _WALL_SEARCH_RADIUS):
                if self._is_similar_deal(shuffler.get_wall(index), deal):
                    self.wall_index = index
                    is_excerpt = expected_index == 0 and (deal.wind, deal.number, deal.honba or 0) != (0, 1, 0)
                    if not (is_excerpt or (self.is_after_gap and index > expected_index)):
                        violation = Violation(FindingCode.WALL_OUT_OF_ORDER, index + 1, expected_index + 1)
                        self.collector.report_violation(violation)
                    return shuffler.get_wall(index)
            self.has_seed_error = True
            self.collector.report_violation(Violation(FindingCode.WALL_NOT_FROM_SEED))
        self.collector.skip_check(WALL, SkipReason.WRONG_SEED)
        return None

    def _read_committed_wall(self, committed: CommittedWall) -> Wall | None:
        self._check_hashes(committed)
        set_size = count_set_tiles(self.player_count)
        try:
            tiles = parse_tiles(committed.text)
        except ValueError:
            tiles = []
        omitted_count = self.dealt_count + 1  # a wall may omit the starting hands, with the dealer's 14th tile
        if len(tiles) == set_size - omitted_count:
            return Wall([NO_TILE] * omitted_count + tiles, (), True)
        if len(tiles) != set_size:
            logged = Message("findings.wall:value.tile_count", count=len(tiles))
            expected = Message("findings.wall:value.tile_count", count=set_size)
            self._reject_wall(Violation(FindingCode.WALL_NOT_A_SET, logged, expected))
            return None
        return Wall(tiles, (), True) if self._check_set(tiles) else None

    def _check_hashes(self, committed: CommittedWall) -> None:
        text, salt = committed.text.encode(errors="replace"), committed.salt.encode(errors="replace")
        md5 = hashlib.md5(text, usedforsecurity=False).hexdigest()
        sha256 = hashlib.sha256(text + salt).hexdigest()
        self.hashes[self.collector.round_index] = (md5, sha256)
        for variant, logged, expected in (
            ("md5", committed.md5, md5),
            ("sha256", committed.sha256, sha256),
            ("salt", committed.salt_sha256, hashlib.sha256(salt).hexdigest()),
        ):
            if logged:
                is_valid = logged.lower() == expected
                violation = None if is_valid else Violation(FindingCode.WALL_HASH, logged, expected, variant=variant)
                self.collector.record_check(WALL, violation)
        if committed.md5 or committed.sha256:
            self.has_logged_hash = True
        else:
            self.collector.skip_check(WALL, SkipReason.WALL_WITHOUT_HASH)

    def _check_set(self, tiles: list[Tile]) -> bool:
        """Return whether `tiles` has four of each kind in play, and reject the wall if not."""
        counts = [0] * KIND_COUNT
        for tile in tiles:
            counts[get_kind(tile)] += 1
        self.comparison_count += 1
        kinds_in_play = get_kinds_in_play(self.player_count)
        for kind in range(KIND_COUNT):
            expected_count = 4 if kinds_in_play & get_kind_bit(kind) else 0
            if counts[kind] != expected_count:
                logged = Message("findings.wall:value.kind_count", count=counts[kind], kind=format_kind(kind))
                self._reject_wall(Violation(FindingCode.WALL_NOT_A_SET, logged, expected_count))
                return False
        return True
