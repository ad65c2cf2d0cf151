"""The value of a hand whose tiles are unknown: which han, fu and yaku can occur together, and what they pay.

The tests are necessary conditions. They never reject a real hand, but may accept a combination that no tiles give.
"""

from typing import Final

from replay.model.hand_value import Decomposition, HandForm, HandScore, WaitShape
from replay.model.messages import Message
from replay.model.rule_choices import RenhouRule
from replay.model.rules import Rules
from replay.model.tiles import NO_KIND
from replay.model.yaku import COARSE_YAKU, YAKUMAN, Yaku, is_dora
from replay.scoring.descriptions import describe_yaku_list
from replay.scoring.evaluation import MANGAN_RENHOU_HAN
from replay.scoring.hand_outlines import list_han_and_fu
from replay.scoring.points import YAKUMAN_BASE_POINTS, compute_base_points, compute_hand_points, get_limit
from replay.scoring.yaku import YAKUMAN_HAN, YAKUMAN_RULES
from replay.scoring.yaku_conflicts import find_yaku_conflict

# Each yaku with its han, which is 0 if it is not stated. A dora with 0 han means that the list may be incomplete.
type StatedYaku = tuple[tuple[Yaku, int], ...]

MAX_YAKUMAN_MULTIPLE: Final = 6
MIN_LIMIT_HAN: Final = 5  # from here on, the fu do not affect the points

_ALL_FU: Final = [25, *range(20, 180, 10)]
_OPEN_LIST: Final[StatedYaku] = ((Yaku.ANY_DORA, 0),)
_YAKUMAN_MULTIPLES: Final = {rule.yaku: rule.closed_han // YAKUMAN_HAN for rule in YAKUMAN_RULES}


def build_stated_score(han: int, fu: int, yakuman: int, is_dealer: bool, is_tsumo: bool, rules: Rules) -> HandScore:
    """`yakuman` is the multiple, or 0. The score has no yaku or fu items, and its decomposition is a placeholder."""
    score = HandScore(Decomposition(HandForm.FOUR_SETS, NO_KIND, [], 0, 0, WaitShape.TANKI), [])
    score.han, score.fu, score.yakuman = YAKUMAN_HAN * yakuman or han, fu, yakuman
    score.base_points = YAKUMAN_BASE_POINTS * yakuman if yakuman else compute_base_points(han, fu, rules)
    score.limit = get_limit(score.base_points)
    score.points = compute_hand_points(score.base_points, is_dealer, is_tsumo, rules)
    return score


def find_value_conflict(
    han: int | None, fu: int | None, is_tsumo: bool, rules: Rules, yaku: StatedYaku = _OPEN_LIST
) -> Message | None:
    """Return a sentence that says why no hand has this value, or None if one may. None stands for not stated."""
    conflict = find_yaku_conflict([name for name, _ in yaku], is_tsumo, rules)
    if conflict is not None:
        return conflict
    if list_yakuman_multiples(yaku, rules):
        if han is None or han >= YAKUMAN_HAN:
            return None
        return Message("stated_values:yakuman_with_han", yaku=describe_yaku_list(yaku), han=han)
    values = list_possible_values(yaku, is_tsumo, rules)
    if not values:
        return _describe_impossible_yaku(yaku, is_tsumo, rules)
    matching_values = [value for value in values if han is None or value[0] == min(han, YAKUMAN_HAN)]
    possible_fu = sorted({value[1] for value in matching_values})
    # Scorers often leave a default number of fu beside a limit hand, where it changes nothing.
    if possible_fu and (fu is None or fu in (_ALL_FU if matching_values[0][0] >= MIN_LIMIT_HAN else possible_fu)):
        return None
    subject = _describe_subject(yaku, is_tsumo)
    if possible_fu:
        message_id = "stated_values:fu" if han is None else "stated_values:fu_with_han"
        return Message(message_id, subject=subject, han=han, fu=fu, possible_fu=possible_fu)
    possible_han = sorted({value[0] for value in values})
    if is_open_list(yaku):
        return Message("stated_values:too_few_han", subject=subject, han=han, minimum_han=possible_han[0])
    return Message("stated_values:han", subject=subject, han=han, possible_han=possible_han)


def list_possible_values(yaku: StatedYaku, is_tsumo: bool, rules: Rules) -> list[tuple[int, int]]:
    """Return in order each han, up to 13, and fu of a hand with `yaku` that is not a yakuman."""
    if Yaku.RENHOU in dict(yaku):
        return [(MANGAN_RENHOU_HAN, 30)]
    dora_han = sum([han for name, han in yaku if is_dora(name)])
    regular_yaku = tuple(sorted([item for item in yaku if not is_dora(item[0])]))
    is_open = is_open_list(yaku)
    values: set[tuple[int, int]] = set()
    for yaku_han, unlisted_han, fu in list_han_and_fu(regular_yaku, is_tsumo, rules):
        lowest_han = min(max(yaku_han + unlisted_han, 1) + dora_han, YAKUMAN_HAN)
        if is_open:
            values.update([(han, fu) for han in range(lowest_han, YAKUMAN_HAN + 1)])
        elif yaku_han and not unlisted_han:
            values.add((lowest_han, fu))
    return sorted(values)


def list_yakuman_multiples(yaku: StatedYaku, rules: Rules) -> list[int]:
    """Return in order the multiples that the yakuman in `yaku` may add up to. The list is empty if there is none."""
    totals = {0}
    for name, _ in yaku:
        members = [member for member in COARSE_YAKU.get(name, (name,)) if member in YAKUMAN]
        if name == Yaku.RENHOU and rules.renhou is RenhouRule.YAKUMAN:
            members = [name]
        multiples = [_YAKUMAN_MULTIPLES[member] if rules.double_yakuman else 1 for member in members] or [0]
        totals = {
            total + multiple if rules.stacked_yakuman else max(total, multiple)
            for total in totals
            for multiple in multiples
        }
    return sorted(totals - {0})


def is_open_list(yaku: StatedYaku) -> bool:
    """Whether the hand may have han that `yaku` does not list."""
    return not yaku or any(is_dora(name) and not han for name, han in yaku)


def _describe_subject(yaku: StatedYaku, is_tsumo: bool) -> Message:
    if all(is_dora(name) and not han for name, han in yaku):
        return Message("stated_values:tsumo" if is_tsumo else "stated_values:ron")
    message_id = "stated_values:tsumo_with_yaku" if is_tsumo else "stated_values:ron_with_yaku"
    return Message(message_id, yaku=describe_yaku_list(yaku))


def _describe_impossible_yaku(yaku: StatedYaku, is_tsumo: bool, rules: Rules) -> Message:
    if all(is_dora(name) for name, _ in yaku):
        return Message("stated_values:only_dora")
    subject = _describe_subject(yaku, is_tsumo)
    for name in (Yaku.MENZEN_TSUMO, Yaku.TOITOI, Yaku.SANANKOU):
        extended_yaku = (*yaku, (name, 0))
        if find_yaku_conflict([item[0] for item in extended_yaku], is_tsumo, rules) is None and list_possible_values(
            extended_yaku, is_tsumo, rules
        ):
            return Message("stated_values:missing_yaku", subject=subject, yaku=name)
    return Message("stated_values:impossible_yaku", subject=subject)
