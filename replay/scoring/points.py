"""Converting han and fu to points."""

from typing import Final

from replay.model.hand_value import Limit
from replay.model.rules import Rules

MANGAN_BASE_POINTS: Final = 2000
YAKUMAN_BASE_POINTS: Final = 8000
_HANEMAN_BASE_POINTS: Final = 3000
_BAIMAN_BASE_POINTS: Final = 4000
_SANBAIMAN_BASE_POINTS: Final = 6000
_KIRIAGE_BASE_POINTS: Final = 1920  # 4 han 30 fu, or 3 han 60 fu


def compute_base_points(han: int, fu: int, rules: Rules) -> int:
    if han >= 13 and rules.counted_yakuman:
        return YAKUMAN_BASE_POINTS
    if han >= 11:
        return _SANBAIMAN_BASE_POINTS
    if han >= 8:
        return _BAIMAN_BASE_POINTS
    if han >= 6:
        return _HANEMAN_BASE_POINTS
    if han == 5:
        return MANGAN_BASE_POINTS
    base_points = compute_uncapped_base_points(han, fu)
    mangan_threshold = _KIRIAGE_BASE_POINTS if rules.kiriage else MANGAN_BASE_POINTS
    return MANGAN_BASE_POINTS if base_points >= mangan_threshold else base_points


def compute_uncapped_base_points(han: int, fu: int) -> int:
    return fu << han + 2


def get_limit(base_points: int) -> Limit:
    if base_points < MANGAN_BASE_POINTS:
        return Limit.NONE
    if base_points < _HANEMAN_BASE_POINTS:
        return Limit.MANGAN
    if base_points < _BAIMAN_BASE_POINTS:
        return Limit.HANEMAN
    if base_points < _SANBAIMAN_BASE_POINTS:
        return Limit.BAIMAN
    return Limit.SANBAIMAN if base_points < YAKUMAN_BASE_POINTS else Limit.YAKUMAN


def round_up_to_hundred(points: int) -> int:
    return (points + 99) // 100 * 100


def compute_ron_payment(base_points: int, dealer_wins: bool) -> int:
    return round_up_to_hundred(base_points * (6 if dealer_wins else 4))


def compute_tsumo_share(base_points: int, dealer_wins: bool, dealer_pays: bool, rules: Rules) -> int:
    """Return what one player pays for a tsumo."""
    share = round_up_to_hundred(base_points * (2 if dealer_wins or dealer_pays else 1))
    if rules.players == 3 and not rules.tsumo_loss:
        absent_player_share = round_up_to_hundred(base_points * (2 if dealer_wins else 1))
        share += round_up_to_hundred(absent_player_share // 2)
    return share


def compute_hand_points(base_points: int, dealer_wins: bool, tsumo: bool, rules: Rules) -> int:
    """Return the winner's total, without honba and sticks."""
    if not tsumo:
        return compute_ron_payment(base_points, dealer_wins)
    non_dealer_shares = (rules.players - 2) * compute_tsumo_share(base_points, dealer_wins, False, rules)
    return non_dealer_shares + compute_tsumo_share(base_points, dealer_wins, not dealer_wins, rules)
