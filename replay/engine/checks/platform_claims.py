"""A platform's claims about the table between moves: furiten flags, waits and tiles left."""

from replay.engine.checks.claim_reporter import ClaimReporter
from replay.engine.checks.detail_claims import DetailChecker
from replay.engine.checks.furiten import describe_kinds, find_furiten_cause, find_furiten_code
from replay.engine.checks.offer_claims import OfferChecker
from replay.engine.checks.tile import build_logged_mask, validate_tile
from replay.engine.checks.wait_values import check_unseen_count, check_wait_value
from replay.engine.finding_collector import FindingCollector
from replay.engine.offered_moves import HandMaskCache
from replay.engine.round_replayer import RoundReplayer
from replay.engine.suppression import DependentCheck
from replay.engine.table import Phase, Seat
from replay.model.errors import UnreadableLogError
from replay.model.events import Button, Claim
from replay.model.finding_codes import CONTRADICTION_CODES, Family, FindingCode
from replay.model.findings import (
    FAMILIES,
    FURITEN,
    SCORE,
    WALL,
    Violation,
)
from replay.model.melds import MeldType
from replay.model.messages import Message
from replay.model.platform_claims import (
    BannedDiscards,
    Choices,
    Furiten,
    Offers,
    PaymentDetails,
    Restated,
    TilesLeft,
    Waits,
    WaitsAfter,
    WaitValue,
    WinDetails,
)
from replay.model.tiles import (
    NO_TILE,
    KindMask,
    Tile,
    copy_without_tile,
    format_hand,
    format_kind_mask,
    format_tile,
    get_kind,
    has_kind_of,
)
from replay.model.winds import NO_SEAT
from replay.scoring.waits import find_tenpai_waits, find_waits


class ClaimChecker:
    """Checks the claims of one round, and passes offers and the details of wins to their own checkers."""

    def __init__(self, round_replayer: RoundReplayer) -> None:
        self.round_replayer = round_replayer
        self.collector = round_replayer.collector
        self.table = round_replayer.table
        self.mask_cache = HandMaskCache(self.table)
        self.reporter = ClaimReporter(self.collector)
        self.offer_checker = OfferChecker(round_replayer, self.reporter, self.mask_cache)
        self.detail_checker = DetailChecker(round_replayer, self.reporter)
        self._checked_previews: set[object] = set()

    def check_claim(self, claim: Claim | Button) -> None:
        if isinstance(claim, Offers):
            self.offer_checker.check_offers(claim)
        elif isinstance(claim, Furiten):
            self._check_furiten_flags(claim)
        elif isinstance(claim, TilesLeft):
            self._check_tiles_left(claim)
        elif isinstance(claim, Waits):
            self._check_waits(claim)
        elif isinstance(claim, WaitsAfter):
            self._check_waits_after(claim)
        elif isinstance(claim, Choices):
            self.offer_checker.check_choices(claim)
        elif isinstance(claim, BannedDiscards):
            self.offer_checker.check_banned_discards(claim)
        elif isinstance(claim, Button):
            self.round_replayer.button_checker.add_press(claim)
        elif isinstance(claim, (WinDetails, PaymentDetails)):
            self.detail_checker.add_details(claim)

    def check_win_details(self) -> None:
        """Call this after the round's wins have been scored."""
        round_replayer = self.round_replayer
        if round_replayer.button_checker.presses:
            round_replayer.button_checker.check_round_end(round_replayer.result)
        self.detail_checker.check_details()

    def _check_tiles_left(self, claim: TilesLeft) -> None:
        self.collector.check_counts[WALL] += 1
        if claim.count != self.table.tiles_left:
            self.reporter.report_once(
                Violation(FindingCode.WALL_TILES_LEFT, claim.count, self.table.tiles_left), NO_SEAT
            )

    # Furiten and waits

    def _is_waiting(self, seat: Seat) -> bool:
        """Whether the seat is between its turns, with a hand that is one tile short."""
        table = self.table
        return seat is not table.current_seat or table.phase is Phase.DISCARDED or table.phase is Phase.DEALT

    def _is_offered_winning_tile(self, seat: Seat, wait_mask: KindMask) -> bool:
        table = self.table
        if seat is table.current_seat or not table.has_offered_tile() or not has_kind_of(wait_mask, table.offered.tile):
            return False
        return table.offered.meld_type is not MeldType.CLOSED_KAN or table.can_rob_closed_kan(seat)

    def _check_furiten_flags(self, claim: Furiten) -> None:
        table = self.table
        if len(claim.flags) != table.player_count:
            message = Message("replayer:wrong_flag_count", count=len(claim.flags), player_count=table.player_count)
            raise UnreadableLogError(message)
        for seat in table.seats:
            flag = claim.flags[seat.index]
            if flag is None:
                continue
            is_waiting = self._is_waiting(seat)
            if not is_waiting and (table.phase is not Phase.DREW or table.replaced_meld_type is not None):
                continue  # a meld has changed the waits
            wait_mask = self.mask_cache.get_masks(seat).waits
            code = find_furiten_code(seat, wait_mask)
            if code is not None and not is_waiting and code is FindingCode.FURITEN_TEMPORARY:
                continue  # a platform may clear the flag at the draw already
            self.collector.check_counts[FURITEN] += 1
            if flag != (code is not None or (wait_mask != 0 and self._is_offered_winning_tile(seat, wait_mask))):
                self.reporter.report_once(self._make_flag_violation(seat, wait_mask, flag), seat.index)

    def _make_flag_violation(self, seat: Seat, wait_mask: KindMask, logged_flag: bool) -> Violation:
        furiten, not_furiten = Message("findings.furiten:value.furiten"), Message("findings.furiten:value.not_furiten")
        waits = format_kind_mask(wait_mask)
        if logged_flag:
            return Violation(
                FindingCode.FURITEN_FLAG_WRONG,
                furiten,
                not_furiten,
                variant="tenpai" if wait_mask else "noten",
                waits=waits,
            )
        cause = find_furiten_cause(self.table, seat, wait_mask) or self.table.offered
        return Violation(
            FindingCode.FURITEN_FLAG_MISSING,
            not_furiten,
            furiten,
            (cause.event_index,),
            waits=waits,
            other=self.table.describe_seat(cause.seat),
            tile=format_tile(cause.tile),
            turn=cause.turn_number,
        )

    def _check_waits(self, claim: Waits) -> None:
        seat = self.round_replayer.get_seat(claim.seat)
        if self._is_waiting(seat):
            self._compare_waits(seat, seat.hand, self.mask_cache.get_masks(seat).waits, claim.tiles, NO_TILE)
            self._check_previews(seat, seat.hand, claim.values)
            self._check_unseen_counts(seat, claim.tiles, claim.unseen)
        else:
            logged = Message("findings.turn:value.waits")
            self.reporter.report_once(Violation(FindingCode.TURN_MISPLACED_CLAIM, logged, variant="waits"), seat.index)

    def _check_waits_after(self, claim: WaitsAfter) -> None:
        seat = self.round_replayer.get_seat(claim.seat)
        validate_tile(claim.discard)
        if self._is_waiting(seat):
            logged = Message("findings.turn:value.waits_after")
            self.reporter.report_once(
                Violation(FindingCode.TURN_MISPLACED_CLAIM, logged, variant="waits_after"), seat.index
            )
            return
        discard = _find_tile_of_same_kind(seat.hand, claim.discard)
        if discard == NO_TILE:
            tile, tiles = format_tile(claim.discard), format_hand(seat.hand)
            self.reporter.report_once(Violation(FindingCode.TILE_NOT_HELD, tile, tiles, variant="claim"), seat.index)
            return
        hand = copy_without_tile(seat.hand, discard)
        wait_mask = find_waits(hand)
        self._compare_waits(seat, hand, wait_mask, claim.tiles, discard)
        self._check_previews(seat, hand, claim.values)
        self._check_unseen_counts(seat, claim.tiles, claim.unseen)
        flag = claim.furiten
        if flag is None or flag == (wait_mask & seat.discarded_mask != 0):
            return
        # Furiten in riichi lasts beyond the discard, so a platform may show it too.
        if not (flag and find_furiten_code(seat, wait_mask) is FindingCode.FURITEN_RIICHI):
            self.reporter.report_once(self._make_flag_violation(seat, wait_mask, flag), seat.index)

    def _compare_waits(
        self, seat: Seat, hand: list[Tile], wait_mask: KindMask, logged_tiles: tuple[Tile, ...], discard: Tile
    ) -> None:
        """A platform may include or omit a wait on a fifth tile. `discard` is NO_TILE between the seat's turns."""
        self.collector.check_counts[FURITEN] += 1
        logged_mask = build_logged_mask(logged_tiles)
        if logged_mask == wait_mask:
            return
        tenpai_mask = find_tenpai_waits(hand, seat.melds, self.table.rules.fifth_tile_wait)
        if logged_mask != tenpai_mask:
            violation = Violation(
                FindingCode.FURITEN_WAITS,
                describe_kinds(logged_mask),
                describe_kinds(tenpai_mask),
                variant="" if discard == NO_TILE else "after_discard",
                hand=format_hand(hand),
                tile=None if discard == NO_TILE else format_tile(discard),
            )
            self.reporter.report_once(violation, seat.index)

    def _check_previews(self, seat: Seat, hand: list[Tile], values: tuple[WaitValue, ...] | None) -> None:
        """A platform repeats a preview at every turn, so it is scored only when the hand or the dora have changed."""
        if not values or self.reporter.has_reported(FindingCode.FURITEN_WAITS, seat.index):
            return
        table = self.table
        self.collector.check_counts[SCORE] += len(values)
        counts = (len(seat.melds), len(table.declared_tiles), len(table.indicators), table.active_indicator_count)
        key = (seat.index, tuple(sorted(hand)), seat.riichi, counts, values)
        if key not in self._checked_previews:
            self._checked_previews.add(key)
            for value in values:
                violation = check_wait_value(table, seat, hand, value)
                if violation is not None:
                    self.reporter.report_once(violation, seat.index)

    def _check_unseen_counts(self, seat: Seat, tiles: tuple[Tile, ...], counts: tuple[int, ...] | None) -> None:
        if counts is None or self.reporter.has_reported(FindingCode.FURITEN_WAITS, seat.index):
            return
        if len(counts) != len(tiles):
            raise UnreadableLogError(Message("replayer:wrong_unseen_count", count=len(counts), wait_count=len(tiles)))
        self.collector.check_counts[SCORE] += len(counts)
        for index, tile in enumerate(tiles):
            violation = check_unseen_count(self.table, seat, tile, counts[index])
            if violation is not None:
                self.reporter.report_once(violation, seat.index)


def check_restated(collector: FindingCollector, claim: Restated) -> None:
    """Each family's contradiction is reported once a round."""
    if claim.family not in FAMILIES:
        raise UnreadableLogError(Message("replayer:invalid_family", text=repr(claim.family[:40])))
    family = Family(claim.family)
    code = CONTRADICTION_CODES[family]
    is_new = (
        claim.first != claim.second
        and not collector.has_round_error(code)
        and not (family is Family.WALL and collector.is_suppressed(DependentCheck.WALL_CONTRADICTION))
    )
    violation = Violation(code, claim.second, claim.first, subject=claim.subject) if is_new else None
    collector.record_check(FAMILIES.index(family), violation)


def _find_tile_of_same_kind(hand: list[Tile], tile: Tile) -> Tile:
    for hand_tile in hand:
        if get_kind(hand_tile) == get_kind(tile):
            return hand_tile
    return NO_TILE
