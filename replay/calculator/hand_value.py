"""The public functions `score` and `waits`, and their results."""

from copy import copy
from os import PathLike
from typing import Any, NamedTuple, Unpack, cast, overload

from mypy_extensions import mypyc_attr

from replay.calculator.breakdown import describe_decomposition, describe_lower_priority
from replay.calculator.errors import HandError
from replay.calculator.input_parser import ParsedHand, Situation, parse_winning_tile
from replay.calculator.notes import list_notes
from replay.calculator.point_value import PointValue
from replay.calculator.text_output import format_calculation, format_other_score, format_summary
from replay.calculator.validation import count_kans, list_visible_tiles, validate_hand, validate_tile_supply
from replay.engine.checks.furiten import find_furiten_code
from replay.engine.table import Seat
from replay.model.hand_value import HandScore, WinningHand, WinRejection
from replay.model.messages import Message
from replay.model.rules import Rules
from replay.model.tiles import (
    Kind,
    Tile,
    build_kind_mask,
    format_hand,
    format_kind,
    format_kind_mask,
    format_tile,
    get_kind,
    list_kinds,
    make_tile,
)
from replay.model.winds import Wind
from replay.model.yaku import Yaku
from replay.rulesets import load_rules
from replay.scoring.descriptions import describe_fu_source
from replay.scoring.evaluation import count_yaku_han, evaluate_hand, get_minimum_han, get_win_rejection
from replay.scoring.hand_payments import HandPayments, compute_hand_payments
from replay.scoring.waits import find_tenpai_waits, find_waits
from replay.text import render_message, render_text
from replay.text.languages import use_language


class OtherReading(NamedTuple):
    """A decomposition that does not count. `why_not` says why."""

    reading: str
    yaku: dict[Yaku, int]
    han: int
    fu: int
    points: int
    why_not: str


@mypyc_attr(serializable=True)
class HandValue:
    """The value of a winning hand. The payments and the text are computed only when they are read."""

    def __init__(
        self, hand: WinningHand, scores: list[HandScore], rules: Rules, sticks: int, feeder_wind: Wind
    ) -> None:
        best = scores[0]
        self.han = best.han  # 13 for each yakuman
        self.fu = best.fu
        self.points = best.points  # without honba and sticks
        self.limit = best.limit
        self.yakuman = best.yakuman
        self.hand = hand
        self.scores = scores  # of every decomposition, the best first
        self.rules = rules
        self.language: str | None = None  # of the text; None for the active language
        self._sticks = sticks
        self._feeder_wind = feeder_wind

    @property
    def yaku(self) -> dict[Yaku, int]:
        """The han of each yaku and type of dora."""
        return dict(self.scores[0].yaku)

    @property
    def fu_lines(self) -> list[tuple[str, int]]:
        with use_language(self.language):
            return [(render_message(describe_fu_source(item)), item[2]) for item in self.scores[0].fu_items]

    @property
    def reading(self) -> str:
        with use_language(self.language):
            return render_message(describe_decomposition(self.scores[0], self.hand))

    @property
    def other_readings(self) -> list[OtherReading]:
        with use_language(self.language):
            return [
                OtherReading(
                    render_message(describe_decomposition(other, self.hand)),
                    dict(other.yaku),
                    other.han,
                    other.fu,
                    other.points,
                    render_message(describe_lower_priority(other, self.scores[0], self.hand, self.rules)),
                )
                for other in self._list_other_scores()
            ]

    @property
    def payments(self) -> dict[str, int]:
        """What each player pays, with honba: by seat wind, and under ``discarder`` for a ron."""
        return self._compute_payments().by_payer

    @property
    def total(self) -> int:
        """What the winner receives, with honba and sticks."""
        return self._compute_payments().total

    @property
    def notes(self) -> list[str]:
        """The inputs that do not count under these rules, and the unconfirmed options that change the result."""
        with use_language(self.language):
            notes = list_notes(self.hand, self.scores[0], self.rules, self._sticks, self._feeder_wind)
            return [render_message(note) for note in notes]

    def as_dict(self) -> dict[str, object]:
        """Return the object that ``riichi-replay score --json`` prints."""
        return {
            "han": self.han,
            "fu": self.fu,
            "yaku": _serialize_yaku(self.yaku),
            "points": self.points,
            "limit": self.limit.value,
            "yakuman": self.yakuman,
            "fu_lines": [{"source": source, "fu": fu} for source, fu in self.fu_lines],
            "payments": self.payments,
            "total": self.total,
            "reading": self.reading,
            "other_readings": [
                other._asdict() | {"yaku": _serialize_yaku(other.yaku)} for other in self.other_readings
            ],
            "rules": self.rules.name,
            "notes": self.notes,
        }

    def explain(self) -> str:
        """Return the text that ``riichi-replay score`` prints."""
        with use_language(self.language):
            best = self.scores[0]
            lines = format_calculation(best, self.hand, self.rules, self._compute_payments())
            other_scores = self._list_other_scores()
            if other_scores:
                lines.append(render_text("calculator:other_readings_heading"))
            for other in other_scores:
                lines += format_other_score(other, best, self.hand, self.rules)
            return "\n".join(lines + [render_text("calculator:note", note=note) for note in self.notes])

    def __repr__(self) -> str:
        with use_language(self.language):
            return f"<HandValue {format_summary(self.scores[0])}>"

    def _compute_payments(self) -> HandPayments:
        return compute_hand_payments(self.hand, self.scores[0], self.rules, self._sticks, self._feeder_wind)

    def _list_other_scores(self) -> list[HandScore]:
        """Return the scores after the best one, without any that repeats an earlier decomposition and its yaku."""
        keys = [(describe_decomposition(hand_score, self.hand), hand_score.yaku) for hand_score in self.scores]
        return [self.scores[index] for index in range(1, len(keys)) if keys[index] not in keys[:index]]


class Wait(NamedTuple):
    """A tile that completes the hand. `ron` or `tsumo` is None if it is not a win, or the situation excludes it."""

    tile: str
    left: int  # the copies that are not in the hand, its melds, the indicators or the discards
    tenpai: bool  # whether this wait counts at an exhaustive draw
    ron: HandValue | None
    tsumo: HandValue | None
    why_not: str  # why the ron or the tsumo is not a win; otherwise empty

    def as_dict(self) -> dict[str, object]:
        ron, tsumo = [None if value is None else value.as_dict() for value in (self.ron, self.tsumo)]
        return self._asdict() | {"ron": ron, "tsumo": tsumo}


@overload
def score(
    hand: str,
    win: str,
    *,
    rules: str | PathLike[str] | Rules = "tenhou",
    language: str | None = None,
    **situation: Unpack[Situation],
) -> HandValue: ...


@overload
def score(
    *,
    han: int | None = None,
    fu: int | None = None,
    yakuman: int | None = None,
    rules: str | PathLike[str] | Rules = "tenhou",
    language: str | None = None,
    **situation: Unpack[Situation],
) -> PointValue: ...


def score(
    hand: str | None = None,
    win: str | None = None,
    *,
    han: int | None = None,
    fu: int | None = None,
    yakuman: int | None = None,
    rules: str | PathLike[str] | Rules = "tenhou",
    language: str | None = None,
    **situation: Unpack[Situation],
) -> HandValue | PointValue:
    """Return the value of `hand`, which is the concealed tiles without the winning tile `win`.

    Without tiles, return the payments for `han` and `fu`, or for a number of `yakuman`.
    Raises `HandError` if the hand is impossible or not a win.

    >>> score("2234455m234p234s", "3m")
    <HandValue 4 han 40 fu, mangan: 8000 points>
    >>> score(han=3, fu=40)
    <PointValue 3 han 40 fu: 5200 points>
    """
    arguments = cast(dict[str, Any], situation)
    if language is None:
        return _compute_value(hand, win, han, fu, yakuman, arguments, load_rules(rules))
    with use_language(language):
        value = _compute_value(hand, win, han, fu, yakuman, arguments, load_rules(rules))
    value.language = language
    return value


def _compute_value(
    hand: str | None, win: str | None, han: object, fu: object, yakuman: object, situation: dict[str, Any], rules: Rules
) -> HandValue | PointValue:
    if han is not None or fu is not None or yakuman is not None:
        if hand is not None or win is not None:
            raise HandError(Message("calculator:han_with_tiles"))
        return PointValue(han, fu, yakuman, situation, rules)
    if hand is None:
        raise HandError(Message("calculator:no_hand"))
    parsed = ParsedHand(hand, situation)
    parsed.hand.tile = parse_winning_tile(win)
    validate_hand(parsed.hand, parsed.feeder_wind, rules)
    return _evaluate_win(parsed.hand, parsed, rules)


def waits(
    hand: str,
    *,
    rules: str | PathLike[str] | Rules = "tenhou",
    language: str | None = None,
    **situation: Unpack[Situation],
) -> list[Wait]:
    """Return the tiles that complete `hand`, with the value of each. The list is empty if the hand is not tenpai.

    >>> [(wait.tile, wait.ron.points) for wait in waits("23456m234p23488s")]
    [('1m', 1000), ('4m', 7700), ('7m', 7700)]
    """
    if language is not None:
        with use_language(language):
            hand_waits = waits(hand, rules=rules, **situation)
        for wait in hand_waits:
            for value in (wait.ron, wait.tsumo):
                if value is not None:
                    value.language = language
        return hand_waits
    loaded_rules = load_rules(rules)
    parsed = ParsedHand(hand, cast(dict[str, Any], situation))
    waiting_hand = parsed.hand
    if waiting_hand.rinshan or (waiting_hand.first_turn and waiting_hand.seat_wind == 0):
        waiting_hand.tsumo = True
    validate_hand(waiting_hand, parsed.feeder_wind, loaded_rules)
    validate_tile_supply(waiting_hand, parsed.discards, loaded_rules)
    return [_evaluate_wait(parsed, kind, loaded_rules) for kind in list_kinds(find_waits(waiting_hand.concealed))]


def _evaluate_wait(parsed: ParsedHand, kind: Kind, rules: Rules) -> Wait:
    waiting_hand, kind_name = parsed.hand, format_kind(kind)
    visible_copies = [tile for tile in list_visible_tiles(waiting_hand) + parsed.discards if get_kind(tile) == kind]
    red_count = rules.red_tiles.count(kind_name)
    is_only_red_left = red_count > 0 and visible_copies.count(make_tile(kind)) == 4 - red_count
    values_by_tsumo: dict[bool, HandValue] = {}
    rejection = ""
    for tsumo in [True] if waiting_hand.tsumo else [False] if waiting_hand.chankan else [False, True]:
        hand = copy(waiting_hand)
        hand.tile, hand.tsumo = make_tile(kind, is_only_red_left), tsumo
        try:
            values_by_tsumo[tsumo] = _evaluate_win(hand, parsed, rules)
        except HandError as error:
            has_copy_left = len(visible_copies) < 4
            rejection = render_message(
                error.message if has_copy_left else Message("calculator:no_copy_left", tile=kind_name)
            )
    is_tenpai = find_tenpai_waits(waiting_hand.concealed, waiting_hand.melds, rules.fifth_tile_wait) >> kind & 1 == 1
    ron_value, tsumo_value = values_by_tsumo.get(False), values_by_tsumo.get(True)
    return Wait(kind_name, 4 - len(visible_copies), is_tenpai, ron_value, tsumo_value, rejection)


def _evaluate_win(hand: WinningHand, parsed: ParsedHand, rules: Rules) -> HandValue:
    validate_tile_supply(hand, parsed.discards, rules)
    if hand.rinshan and not rules.north_rinshan and not count_kans(hand):
        hand.rinshan = False  # the replacement tile was for a north
    scores = evaluate_hand(hand, rules)
    if not scores:
        raise HandError(_describe_incomplete_hand(hand))
    if parsed.discards and not hand.tsumo:
        _validate_furiten(hand, parsed.discards)
    rejection = get_win_rejection(hand, scores[0], rules)
    if rejection is not None:
        raise HandError(_describe_rejection(rejection, hand, scores[0], rules))
    return HandValue(hand, scores, rules, parsed.sticks, parsed.feeder_wind)


def _validate_furiten(hand: WinningHand, discards: list[Tile]) -> None:
    seat, wait_mask = Seat(0, hand.seat_wind, hand.concealed), find_waits(hand.concealed)
    seat.discarded_mask = build_kind_mask(discards)
    if find_furiten_code(seat, wait_mask) is not None:
        discarded_waits = format_kind_mask(wait_mask & seat.discarded_mask)
        raise HandError(Message("calculator:furiten", waits=format_kind_mask(wait_mask), tiles=discarded_waits))


def _describe_incomplete_hand(hand: WinningHand) -> Message:
    tiles, tile, wait_mask = format_hand(hand.concealed), format_tile(hand.tile), find_waits(hand.concealed)
    if wait_mask:
        return Message("calculator:incomplete", tiles=tiles, tile=tile, waits=format_kind_mask(wait_mask))
    return Message("calculator:incomplete_noten", tiles=tiles, tile=tile)


def _describe_rejection(rejection: WinRejection, hand: WinningHand, best: HandScore, rules: Rules) -> Message:
    if rejection is WinRejection.TOO_FEW_HAN:
        minimum_han = get_minimum_han(hand, rules)
        return Message("calculator:too_few_han", han=count_yaku_han(best), minimum_han=minimum_han, rules=rules.name)
    return Message(
        "calculator:no_yaku" if rejection is WinRejection.NO_YAKU else "calculator:atozuke", rules=rules.name
    )


def _serialize_yaku(han_by_yaku: dict[Yaku, int]) -> list[dict[str, object]]:
    return [{"name": yaku.value, "han": han} for yaku, han in han_by_yaku.items()]
