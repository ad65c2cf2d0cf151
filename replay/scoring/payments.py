"""Who pays whom for a win, a draw or a chombo. A list of deltas holds the change in each seat's score."""

from collections.abc import Sequence
from typing import Final

from replay.model.hand_value import HandScore, YakuList
from replay.model.melds import Meld, MeldType, get_lowest_kind
from replay.model.rule_choices import (
    ChipsRule,
    ChomboRule,
    MultipleRonHonbaRule,
    MultipleRonSticksRule,
    NotenSplitRule,
    PaoHonbaRule,
    PaoStackedRule,
    PaoTsumoRule,
    SticksToRule,
)
from replay.model.rules import RIICHI_STICK_POINTS, Rules
from replay.model.tiles import DRAGONS, WINDS, get_kind_bit
from replay.model.winds import NO_SEAT, SeatIndex
from replay.model.yaku import Yaku
from replay.scoring.deltas import apply_deltas, sum_deltas, transfer_points
from replay.scoring.points import (
    MANGAN_BASE_POINTS,
    YAKUMAN_BASE_POINTS,
    compute_hand_points,
    compute_ron_payment,
    compute_tsumo_share,
    round_up_to_hundred,
)
from replay.scoring.yaku import YAKUMAN_HAN

CHIP_YAKU: Final = (Yaku.IPPATSU, Yaku.RED_DORA, Yaku.URA_DORA)


class PaymentContext:
    """The state of the table that a payment depends on. `honba` and `sticks` are the counts to be collected."""

    def __init__(self, rules: Rules, dealer: SeatIndex, honba: int = 0, sticks: int = 0) -> None:
        self.rules = rules
        self.dealer = dealer
        self.honba = honba
        self.sticks = sticks


class Liability:
    """Pao: `seat` is liable for this part of the hand's base points."""

    def __init__(self, seat: SeatIndex, base_points: int) -> None:
        self.seat = seat
        self.base_points = base_points


class WinPayments:
    """The deltas of one win, itemized. `total` is the sum of the three items."""

    def __init__(self, hand: list[int], honba: list[int], sticks: list[int]) -> None:
        self.hand = hand
        self.honba = honba
        self.sticks = sticks
        self.total = sum_deltas([hand, honba, sticks], len(hand))


def distribute_counters(
    context: PaymentContext, winners: list[SeatIndex], riichi_seats: list[SeatIndex], depositors: list[SeatIndex]
) -> list[PaymentContext]:
    """Return a context for each winner, with the honba and sticks of `context` that this winner collects.

    `winners` are in turn order after the discarder. `depositors` are the seats that paid a stick in this round.
    """
    rules = context.rules
    remaining_sticks = context.sticks
    shares = [PaymentContext(rules, context.dealer) for _ in winners]
    for index, share in enumerate(shares):
        if index == 0 or rules.multiple_ron_honba is MultipleRonHonbaRule.EACH:
            share.honba = context.honba
        if rules.multiple_ron_sticks is MultipleRonSticksRule.OWN_BACK and winners[index] in depositors:
            share.sticks = 1
            remaining_sticks -= 1
    for index, share in enumerate(shares):
        if rules.sticks_to is SticksToRule.NEXT_WINNER or winners[index] in riichi_seats:
            share.sticks += remaining_sticks
            break
    return shares


def is_pao_blocked(yakuman: str, melds: list[Meld], rules: Rules) -> bool:
    """Whether one of the sets of `yakuman` is a closed kan in `melds`, and `rules` have no pao for such a hand."""
    if rules.pao_closed_kan:
        return False
    closed_kinds = 0
    for meld in melds:
        if meld.type is MeldType.CLOSED_KAN:
            closed_kinds |= get_kind_bit(get_lowest_kind(meld))
    if yakuman != Yaku.SUUKANTSU:
        closed_kinds &= DRAGONS if yakuman == Yaku.DAISANGEN else WINDS
    return closed_kinds != 0


def find_liabilities(
    score: HandScore, fed_yakuman: Sequence[tuple[str, SeatIndex]], kan_feeder: SeatIndex, rules: Rules
) -> list[Liability]:
    """Return the liabilities for a win under `rules`.

    `fed_yakuman` has each yakuman whose last set was called, with the seat that discarded the tile. `kan_feeder` is
    the seat that fed the open kan whose replacement tile won, or NO_SEAT.
    """
    liabilities: list[Liability] = []
    remaining_points = score.base_points
    for fed_yaku, feeder in fed_yakuman:
        for yaku, han in score.yaku:
            if yaku == fed_yaku and yaku in rules.pao and remaining_points:
                base_points = remaining_points
                if rules.pao_stacked is not PaoStackedRule.WHOLE_HAND:
                    base_points = min(remaining_points, YAKUMAN_BASE_POINTS * (han // YAKUMAN_HAN))
                liabilities.append(Liability(feeder, base_points))
                remaining_points -= base_points
    if not liabilities and kan_feeder != NO_SEAT and rules.rinshan_pao:
        liabilities.append(Liability(kan_feeder, remaining_points))
    return liabilities


def find_stated_liabilities(score: HandScore, liable: SeatIndex, is_tsumo: bool, rules: Rules) -> list[Liability]:
    """Return the liability of the seat that a score sheet names, unless `rules` have no pao for such a hand."""
    if not score.yaku:
        has_yakuman_pao = score.base_points >= YAKUMAN_BASE_POINTS and len(rules.pao) > 0
        may_have_pao = has_yakuman_pao or (is_tsumo and rules.rinshan_pao)
        return [Liability(liable, score.base_points)] if may_have_pao else []
    names = [yaku for yaku, _ in score.yaku]
    fed_yakuman = [(yaku, liable) for yaku in names if yaku in rules.pao]
    return find_liabilities(score, fed_yakuman[:1], liable if Yaku.RINSHAN in names else NO_SEAT, rules)


def compute_win_payments(
    context: PaymentContext, winner: SeatIndex, source: SeatIndex, base_points: int, liabilities: list[Liability]
) -> WinPayments:
    """`source` is the discarder for a ron, and `winner` for a tsumo."""
    if source == winner:
        hand_deltas = _compute_tsumo_deltas(context, winner, base_points, liabilities)
    else:
        hand_deltas = _compute_ron_deltas(context, winner, source, base_points, liabilities)
    honba_deltas = _compute_honba_deltas(context, winner, source, base_points, liabilities)
    stick_deltas = [0] * context.rules.players
    stick_deltas[winner] = context.sticks * RIICHI_STICK_POINTS
    return WinPayments(hand_deltas, honba_deltas, stick_deltas)


def compute_noten_deltas(tenpai: list[bool], rules: Rules) -> list[int]:
    tenpai_count = tenpai.count(True)
    noten_count = len(tenpai) - tenpai_count
    if not tenpai_count or not noten_count:
        return [0] * len(tenpai)
    total = rules.noten_total * (tenpai_count if rules.noten_split is NotenSplitRule.EACH else 1)
    return [total // tenpai_count if is_tenpai else -(total // noten_count) for is_tenpai in tenpai]


def compute_nagashi_deltas(context: PaymentContext, seats: list[SeatIndex]) -> list[int]:
    """Each of `seats` is paid a mangan tsumo. The first also collects the honba and sticks of `context`."""
    deltas = compute_win_payments(context, seats[0], seats[0], MANGAN_BASE_POINTS, []).total
    for seat in seats[1:]:
        apply_deltas(deltas, _compute_tsumo_deltas(context, seat, MANGAN_BASE_POINTS, []))
    return deltas


def compute_chombo_deltas(context: PaymentContext, offenders: list[SeatIndex]) -> list[int]:
    """Where the penalty is a mangan, each offender pays what they would receive for a mangan tsumo."""
    deltas = [0] * context.rules.players
    if context.rules.chombo is ChomboRule.MANGAN:
        for seat in offenders:
            apply_deltas(deltas, [-delta for delta in _compute_tsumo_deltas(context, seat, MANGAN_BASE_POINTS, [])])
    return deltas


def list_chips(score: HandScore, is_open: bool, rules: Rules) -> YakuList:
    """Return each yaku that earns chips, with the number of chips that each payer owes for it."""
    if is_open and rules.chips is ChipsRule.CLOSED_HAND:
        return []
    return [(yaku, han) for yaku, han in score.yaku if yaku in CHIP_YAKU]


def compute_chip_deltas(chips: YakuList, winner: SeatIndex, source: SeatIndex, player_count: int) -> list[int]:
    return collect_from_payers(winner, source, sum([count for _, count in chips]), player_count)


def _compute_tsumo_deltas(
    context: PaymentContext, winner: SeatIndex, base_points: int, liabilities: list[Liability]
) -> list[int]:
    """A liable seat pays its part alone. The other players share the remainder as usual."""
    rules, dealer_wins = context.rules, winner == context.dealer
    deltas = [0] * rules.players
    shared_points = base_points
    for liability in liabilities:
        points = compute_hand_points(
            liability.base_points, dealer_wins, rules.pao_tsumo is PaoTsumoRule.AS_TSUMO, rules
        )
        transfer_points(deltas, liability.seat, winner, points)
        shared_points -= liability.base_points
    for payer in range(rules.players):
        if payer != winner:
            share = compute_tsumo_share(shared_points, dealer_wins, payer == context.dealer, rules)
            transfer_points(deltas, payer, winner, share)
    return deltas


def _compute_ron_deltas(
    context: PaymentContext, winner: SeatIndex, discarder: SeatIndex, base_points: int, liabilities: list[Liability]
) -> list[int]:
    """A liable seat takes over half of its part from the discarder."""
    dealer_wins = winner == context.dealer
    deltas = [0] * context.rules.players
    transfer_points(deltas, discarder, winner, compute_ron_payment(base_points, dealer_wins))
    for liability in liabilities:
        transfer_points(deltas, liability.seat, discarder, compute_ron_payment(liability.base_points, dealer_wins) // 2)
    return deltas


def _compute_honba_deltas(
    context: PaymentContext, winner: SeatIndex, source: SeatIndex, base_points: int, liabilities: list[Liability]
) -> list[int]:
    rules = context.rules
    points = context.honba * rules.honba_value
    if liabilities and _is_liable_for_honba(source == winner, base_points, liabilities, rules):
        deltas = [0] * rules.players
        transfer_points(deltas, liabilities[0].seat, winner, points)
        return deltas
    if source == winner:
        points = round_up_to_hundred(points // (rules.players - 1))
    return collect_from_payers(winner, source, points, rules.players)


def _is_liable_for_honba(is_tsumo: bool, base_points: int, liabilities: list[Liability], rules: Rules) -> bool:
    if not is_tsumo:
        return rules.pao_honba is PaoHonbaRule.LIABLE
    return rules.pao_honba is not PaoHonbaRule.USUAL_PAYERS or liabilities[0].base_points == base_points


def collect_from_payers(winner: SeatIndex, source: SeatIndex, amount: int, player_count: int) -> list[int]:
    """Return the deltas when the discarder, or for a tsumo each other player, pays `amount`."""
    deltas = [0] * player_count
    for payer in range(player_count):
        if payer != winner and source in (winner, payer):
            transfer_points(deltas, payer, winner, amount)
    return deltas
