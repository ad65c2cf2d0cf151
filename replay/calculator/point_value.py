"""The payments for a number of han and fu, without tiles."""

from typing import Any, Final

from replay.calculator.breakdown import list_payment_steps
from replay.calculator.errors import HandError
from replay.calculator.input_parser import ParsedHand, parse_count
from replay.calculator.text_output import format_payments
from replay.calculator.validation import validate_players
from replay.model.hand_value import Limit
from replay.model.messages import Message
from replay.model.rules import Rules
from replay.scoring.descriptions import describe_limit
from replay.scoring.hand_payments import compute_hand_payments
from replay.scoring.stated_values import MAX_YAKUMAN_MULTIPLE, MIN_LIMIT_HAN, build_stated_score, find_value_conflict
from replay.scoring.yaku import YAKUMAN_HAN
from replay.text import render_message, render_text
from replay.text.languages import use_language

_MAX_HAN: Final = 99
_MAX_FU: Final = 999
_PAYMENT_ARGUMENTS: Final = ("tsumo", "riichi", "seat", "round", "honba", "sticks")


class PointValue:
    """What `replay.score` returns for han and fu. The attributes mean the same as those of `HandValue`."""

    def __init__(self, han: object, fu: object, yakuman: object, situation: dict[str, Any], rules: Rules) -> None:
        parsed = ParsedHand("", situation)
        if any(value for name, value in situation.items() if name not in _PAYMENT_ARGUMENTS):
            raise HandError(Message("calculator:han_with_tiles"))
        hand = self._hand = parsed.hand
        validate_players(hand, parsed.feeder_wind, rules)
        if yakuman is None:
            value = (*_parse_han_and_fu(han, fu, hand.tsumo, rules), 0)
        elif han is None and fu is None:
            value = (0, 0, _parse_yakuman(yakuman, rules))
        else:
            raise HandError(Message("calculator:yakuman_with_han"))
        score = self._score = build_stated_score(*value, hand.seat_wind == 0, hand.tsumo, rules)
        self._payments = compute_hand_payments(hand, score, rules, parsed.sticks)
        self._has_uncollected_sticks = parsed.sticks > 0 and not self._payments.stick_points
        self.han = score.han
        self.fu = None if fu is None else score.fu
        self.points = score.points
        self.limit = score.limit
        self.yakuman = score.yakuman
        self.payments = self._payments.by_payer
        self.total = self._payments.total
        self.rules = rules
        self.language: str | None = None  # of the text; None for the active language

    @property
    def notes(self) -> list[str]:
        with use_language(self.language):
            notes = []
            if self._has_uncollected_sticks:
                notes.append(render_text("calculator:note.sticks_need_riichi", rules=self.rules.name))
            if self.han >= YAKUMAN_HAN and self.limit is not Limit.YAKUMAN:
                notes.append(render_text("calculator:note.no_counted_yakuman", rules=self.rules.name))
            return notes

    def as_dict(self) -> dict[str, object]:
        """Return the object that ``riichi-replay score --han N --fu N --json`` prints."""
        return {
            "han": self.han,
            "fu": self.fu,
            "points": self.points,
            "limit": self.limit.value,
            "yakuman": self.yakuman,
            "payments": self.payments,
            "total": self.total,
            "rules": self.rules.name,
            "notes": self.notes,
        }

    def explain(self) -> str:
        """Return the text that ``riichi-replay score --han N --fu N`` prints."""
        with use_language(self.language):
            return "\n".join(
                [
                    self._format_summary(),
                    *[f"  {render_message(step)}" for step in list_payment_steps(self._score, self._hand, self.rules)],
                    *format_payments(self._payments, self._hand.honba),
                    *[render_text("calculator:note", note=note) for note in self.notes],
                ]
            )

    def __repr__(self) -> str:
        with use_language(self.language):
            return f"<PointValue {self._format_summary()}>"

    def _format_summary(self) -> str:
        if self.fu is None:
            value = describe_limit(self._score)
        elif self.limit is Limit.NONE:
            value = Message("hands:han_and_fu", han=self.han, fu=self.fu)
        else:
            value = Message("hands:han_fu_and_limit", han=self.han, fu=self.fu, limit=describe_limit(self._score))
        return render_text("calculator:summary", value=value, points=self.points)


def _parse_han_and_fu(han: object, fu: object, is_tsumo: bool, rules: Rules) -> tuple[int, int]:
    if han is None:
        raise HandError(Message("calculator:fu_without_han"))
    han_count = parse_count(han, "han", _MAX_HAN, minimum=1)
    if han_count < rules.minimum_han:
        raise HandError(Message("calculator:below_minimum_han", minimum_han=rules.minimum_han, rules=rules.name))
    if fu is None:
        if han_count < MIN_LIMIT_HAN:
            raise HandError(Message("calculator:han_without_fu"))
        return han_count, 0
    fu_count = parse_count(fu, "fu", _MAX_FU, minimum=1)
    conflict = find_value_conflict(han_count, fu_count, is_tsumo, rules)
    if conflict is not None:
        raise HandError(conflict)
    return han_count, fu_count


def _parse_yakuman(yakuman: object, rules: Rules) -> int:
    maximum = MAX_YAKUMAN_MULTIPLE if rules.stacked_yakuman else 2 if rules.double_yakuman else 1
    return parse_count(yakuman, "yakuman", maximum, minimum=1)
