"""Finding the first difference between two records of one game."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

from replay.comparison.canonical_form import CanonicalGame, CanonicalRound, CanonicalStep, canonicalize_game
from replay.comparison.claim_extraction import SharedPrecision, find_shared_precision
from replay.comparison.claim_fields import ClaimField, ClaimKey, make_claim_key
from replay.model.errors import LogError, UnsupportedLogError
from replay.model.events import has_tiles
from replay.model.game import IndicatorTiming
from replay.model.messages import Message, Parameter
from replay.model.step_types import StepType
from replay.model.winds import SeatIndex
from replay.sources import Entry, GameInput, SourceError, load_entry
from replay.text import render_message, render_text
from replay.text.languages import use_language

type _RoundPair = tuple[CanonicalRound | None, CanonicalRound | None]


class FirstDifference(NamedTuple):
    """Where two records first differ. The location is that in the first record, if it has one."""

    round_index: int | None  # deals counted from 0
    round: str | None
    turn: int | None
    seat: SeatIndex | None
    player: str | None
    move: str | None  # the move that both records have, if they differ in a claim about it
    subject: str
    a: str
    b: str
    event_a: int | None  # for `explain --event`
    event_b: int | None
    field: ClaimField  # `subject` as a code, which is the same in every language


@dataclass(frozen=True)
class Comparison:
    a: str  # the sources
    b: str
    rounds: int  # the number that both records have
    same_moves: bool  # every move is the same, so only claims can differ
    parting: FirstDifference | None
    notes: tuple[str, ...]

    @property
    def same(self) -> bool:
        return self.parting is None

    def as_dict(self) -> dict[str, Any]:
        """Return what ``--json`` prints."""
        return {"same": self.same, **vars(self), "parting": self.parting and self.parting._asdict()}


class _Location(NamedTuple):
    round_index: int | None = None
    round: Message | None = None
    turn: int | None = None
    seat: SeatIndex | None = None
    move: Message | None = None


class _Difference(NamedTuple):
    location: _Location
    key: ClaimKey
    values: tuple[Parameter, Parameter]
    event_indexes: tuple[int | None, int | None] = (None, None)


def diff(a: GameInput, b: GameInput, *, encoding: str | None = None, language: str | None = None) -> Comparison:
    """Compare two records in any formats. Neither is audited, so a fault that both have is not a difference.

    Raises `SourceError` for a source that is not one game, and `LogError` for one that cannot be read.
    """
    with use_language(language):
        return _compare_sources(a, b, encoding)


def _compare_sources(a: GameInput, b: GameInput, encoding: str | None) -> Comparison:
    if a == "-" and b == "-":
        raise SourceError(Message("diff:both_standard_input"))
    left_entry, right_entry = load_entry(a, encoding), load_entry(b, encoding)
    for entry in (left_entry, right_entry):
        if not has_tiles(entry.game.events):
            message = Message("importers.score_sheet:no_moves_to_compare")
            raise UnsupportedLogError(
                Message("common:located", location=entry.source, message=message) if entry.source else message
            )
    precision = find_shared_precision(left_entry.game, right_entry.game)
    left, right = _canonicalize_entry(left_entry, precision), _canonicalize_entry(right_entry, precision)
    comparator = _GameComparator(left, right)
    difference = next(comparator.iterate_differences(), None)
    return Comparison(
        a=left_entry.source,
        b=right_entry.source,
        rounds=len(comparator.shared_rounds),
        same_moves=comparator.has_same_moves(),
        parting=None if difference is None else _render_difference(difference, left.header.names),
        notes=tuple(map(render_message, comparator.iterate_notes())),
    )


def _canonicalize_entry(entry: Entry, precision: SharedPrecision) -> CanonicalGame:
    try:
        return canonicalize_game(entry.game, precision)
    except LogError as error:
        if not entry.source:
            raise
        raise type(error)(Message("common:located", location=entry.source, message=error.message)) from None


class _GameComparator:
    def __init__(self, left: CanonicalGame, right: CanonicalGame) -> None:
        self._left = left
        self._right = right
        self._round_pairs = _align_rounds(left.rounds, right.rounds)
        self.shared_rounds = [
            (index, left_round, right_round)
            for index, (left_round, right_round) in enumerate(self._round_pairs)
            if left_round and right_round
        ]

    def has_same_moves(self) -> bool:
        return len(self.shared_rounds) == len(self._round_pairs) and all(
            left.list_starting_hands() == right.list_starting_hands() and left.list_moves() == right.list_moves()
            for _, left, right in self.shared_rounds
        )

    def iterate_notes(self) -> Iterator[Message]:
        # Converters and anonymizers replace names, so different names are only noted.
        left_names, right_names = self._left.header.names, self._right.header.names
        if any(left and right and left != right for left, right in zip(left_names, right_names, strict=False)):
            yield Message("diff:names_differ", left=left_names, right=right_names)
        shared = self.shared_rounds
        if 0 < len(shared) < len(self._round_pairs) and not any(self._compare_rounds(*pair) for pair in shared):
            yield Message("diff:shared_rounds_agree", first=shared[0][1].title, last=shared[-1][1].title)

    def iterate_differences(self) -> Iterator[_Difference]:
        """Yield the differences in the order of play, with at most one for each round."""
        left, right = self._left, self._right
        player_counts = len(left.header.names), len(right.header.names)
        if player_counts[0] != player_counts[1]:
            yield _Difference(_Location(), ClaimKey(ClaimField.PLAYER_COUNT), player_counts)
        for index, (left_round, right_round) in enumerate(self._round_pairs):
            if left_round is None or right_round is None:
                yield _build_missing_round_difference(index, left_round, right_round)
            elif difference := self._compare_rounds(index, left_round, right_round):
                yield difference
        # A missing end is a difference only in a format that records the end of a game.
        if all(game.end is not None or game.header.records_end for game in (left, right)):
            location = _Location(len(left.rounds) - 1, left.rounds[-1].title)
            if difference := _compare_steps(location, left.end, right.end):
                yield difference
        if left.header.seed and right.header.seed and left.header.seed != right.header.seed:
            yield _build_seed_difference(left.header.seed, right.header.seed)

    def _compare_rounds(self, round_index: int, left: CanonicalRound, right: CanonicalRound) -> _Difference | None:
        location = _Location(round_index, left.title)
        step_pairs = list(zip_longest(left.steps, right.steps))
        step_count, indicator_difference = self._compare_indicators(location, left, right) or (len(step_pairs), None)
        differences = (_compare_steps(location, *pair) for pair in step_pairs[:step_count])
        return next(filter(None, differences), indicator_difference)

    def _compare_indicators(
        self, location: _Location, left: CanonicalRound, right: CanonicalRound
    ) -> tuple[int, _Difference] | None:
        """Return the first kan indicator that differs, with the number of steps up to and including its kan."""
        for index, pair in enumerate(zip_longest(left.indicators, right.indicators)):
            left_indicator, right_indicator = pair
            kan_index = left.kan_indexes[index] if index < len(left.kan_indexes) else None
            if left_indicator is None or right_indicator is None:
                timing = (self._left if left_indicator is None else self._right).header.indicator_timing
                if timing == IndicatorTiming.DROPPED or (
                    kan_index is not None and _is_within_last_turn(left, kan_index)
                ):
                    return None
            elif left_indicator.tile == right_indicator.tile:
                continue
            turn = (left_indicator or right_indicator).turn if kan_index is None else left.steps[kan_index].turn
            left_tile, right_tile = (indicator.tile if indicator else Message("diff:value.none") for indicator in pair)
            left_event, right_event = (indicator.event_index if indicator else None for indicator in pair)
            key = make_claim_key(ClaimField.KAN_INDICATOR, number=index + 1)
            difference = _Difference(
                location._replace(turn=turn), key, (left_tile, right_tile), (left_event, right_event)
            )
            return (len(left.steps) - 1 if kan_index is None else kan_index + 1), difference
        return None


def _is_within_last_turn(canonical_round: CanonicalRound, step_index: int) -> bool:
    """A round that ends within a turn of a kan may end before the kan's indicator is revealed."""
    return sum(step.move.type is StepType.DRAW for step in canonical_round.steps[step_index:]) < 2


def _align_rounds(left: list[CanonicalRound], right: list[CanonicalRound]) -> list[_RoundPair]:
    """A record that starts late is aligned with the round of the other record that has the same starting hands."""

    def pad_start(rounds: list[CanonicalRound], other_rounds: list[CanonicalRound]) -> list[CanonicalRound | None]:
        hands = rounds[0].list_starting_hands()
        offset = next((i for i, other in enumerate(other_rounds) if other.list_starting_hands() == hands), 0)
        return [*[None] * offset, *rounds]

    return list(zip_longest(pad_start(left, right), pad_start(right, left)))


def _compare_steps(location: _Location, left: CanonicalStep | None, right: CanonicalStep | None) -> _Difference | None:
    steps = [step for step in (left, right) if step is not None]
    if not steps:
        return None
    location = location._replace(turn=min((step.turn for step in steps if step.turn), default=None), seat=steps[0].seat)
    if left is None or right is None or left.move != right.move:
        return _build_move_difference(location, ClaimField.NEXT_MOVE, left, right, Message("diff:value.no_move"))
    for key, left_claim in left.claims.items():
        right_claim = right.claims.get(key, left_claim)
        if left_claim.value != right_claim.value:
            values = left_claim.value, right_claim.value
            event_indexes = left_claim.event_index, right_claim.event_index
            return _Difference(location._replace(move=left.move.describe_move()), key, values, event_indexes)
    return None


def _build_move_difference(
    location: _Location, field: ClaimField, left: CanonicalStep | None, right: CanonicalStep | None, missing: Message
) -> _Difference:
    """`missing` is the value of a step that is None."""
    values = (left.move.describe_move() if left else missing, right.move.describe_move() if right else missing)
    event_indexes = (left.event_index if left else None, right.event_index if right else None)
    return _Difference(location, ClaimKey(field), values, event_indexes)


def _build_missing_round_difference(
    round_index: int, left: CanonicalRound | None, right: CanonicalRound | None
) -> _Difference:
    present = left or right
    assert present is not None
    left_deal, right_deal = (left.steps[0] if left else None, right.steps[0] if right else None)
    location = _Location(round_index, present.title)
    return _build_move_difference(
        location, ClaimField.NEXT_ROUND, left_deal, right_deal, Message("diff:value.no_round")
    )


def _build_seed_difference(left: str, right: str) -> _Difference:
    """A seed has thousands of characters, so the values are excerpts around the first that differs."""
    mismatches = (index for index, pair in enumerate(zip(left, right, strict=False)) if pair[0] != pair[1])
    index = next(mismatches, min(len(left), len(right)))
    excerpt = slice(max(index - 10, 0), index + 30)
    return _Difference(_Location(), ClaimKey(ClaimField.SEED), (f"…{left[excerpt]}…", f"…{right[excerpt]}…"))


def _render_difference(difference: _Difference, names: tuple[str, ...]) -> FirstDifference:
    location, seat = difference.location, difference.location.seat
    return FirstDifference(
        round_index=location.round_index,
        round=render_message(location.round) if location.round else None,
        turn=location.turn,
        seat=seat,
        player=(names[seat] or None) if seat is not None and 0 <= seat < len(names) else None,
        move=render_message(location.move) if location.move else None,
        subject=render_message(difference.key.describe_field()),
        a=_render_value(difference.values[0]),
        b=_render_value(difference.values[1]),
        event_a=difference.event_indexes[0],
        event_b=difference.event_indexes[1],
        field=difference.key.field,
    )


def _render_value(value: Parameter) -> str:
    if isinstance(value, bool):
        return render_text("diff:value.yes" if value else "diff:value.no")
    return render_text("diff:value.none") if value == () else render_text("common:verbatim", text=value)
