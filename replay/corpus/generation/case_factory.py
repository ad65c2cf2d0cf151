"""Creating the cases of each kind from a round."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Final

from replay.corpus.case import Case
from replay.corpus.excerpt_replay import audit_excerpt, list_errors, replay_excerpt
from replay.corpus.generation.decision_points import DecisionPoint, MoveAttempt, find_decision_points
from replay.corpus.input_codec import decode_events, encode_events, encode_hand, get_ruleset_name
from replay.corpus.protocol import (
    Answer,
    CaseInput,
    CaseKind,
    DecisionInput,
    EncodedEvent,
    IllegalAnswer,
    IllegalInput,
    JsonObject,
    RoundAnswer,
    RoundInput,
)
from replay.corpus.reference_engine import compute_round_answer, list_hand_answers
from replay.corpus.serialization import compute_digest
from replay.engine.checks.call import fill_meld
from replay.engine.claim_completion import fill_claims
from replay.engine.game_replayer import GameReplayer
from replay.engine.situation_tags import list_score_tags
from replay.faults import KINDS
from replay.faults.injection_point import InjectionPoint
from replay.model.errors import LogError
from replay.model.events import Call, Deal, Discard, Event, Indicator, Riichi, Win
from replay.model.finding_codes import Family, FindingCode
from replay.model.game import Game
from replay.model.hand_value import WinningHand
from replay.model.melds import Meld, MeldType
from replay.model.rules import Rules
from replay.model.tiles import NO_TILE, get_kind, make_tile
from replay.model.winds import NO_SEAT
from replay.rulesets.serialization import list_option_values
from replay.scoring.evaluation import evaluate_hand, get_win_rejection

# These forbid a move at nearly every turn, so a decision case does not list them.
_UBIQUITOUS_CODES: Final = (
    FindingCode.WIN_INCOMPLETE,
    FindingCode.RIICHI_NOT_TENPAI,
    FindingCode.RIICHI_OPEN_HAND,
    FindingCode.RIICHI_ALREADY,
    FindingCode.RIICHI_HAND_CHANGED,
    FindingCode.DRAW_TOO_FEW_TERMINALS,
    FindingCode.DRAW_NINE_TERMINALS_TOO_LATE,
    FindingCode.CALL_CHI_NOT_FROM_LEFT,
)

_PREMATURE_INDICATOR_CODES: Final = frozenset({FindingCode.DORA_EARLY, FindingCode.DORA_EXTRA})

# What distinguishes a decision case: a move that can be attempted, or a situation tag.
type Feature = MoveAttempt | str

_get_option_values: Final = lru_cache(maxsize=64)(list_option_values)


class CaseFactory:
    """Collects cases by id.

    Every round gives its hand cases and its round case. Decision and illegal cases are limited to `sample_count` for
    each feature or fault, counted separately for three and four players.
    """

    def __init__(self, sample_count: int) -> None:
        self.cases: dict[str, Case] = {}
        self._sample_count = sample_count
        self._feature_counts: Counter[tuple[int, Feature]] = Counter()
        self._fault_counts: Counter[tuple[int, str]] = Counter()  # by finding code or fault kind

    def add_round_cases(
        self, encoded_moves: list[EncodedEvent], rules: Rules, origin: JsonObject, is_scenario: bool = False
    ) -> None:
        """With `is_scenario`, the round exists to test its last move, which may be illegal or leave it unfinished."""
        moves = decode_events(encoded_moves)
        replayer = audit_excerpt(moves, rules)
        codes = _list_error_codes(replayer)
        round_result = replayer.rounds[0]
        for win in round_result.wins:
            if win.score is not None or FindingCode.WIN_NO_YAKU in codes or FindingCode.WIN_INCOMPLETE in codes:
                self.add_hand_case(win.hand, rules, origin)
        self._add_decision_cases(encoded_moves, moves, rules, origin, is_scenario)
        if self.add_round_case(encoded_moves, replayer, origin) and not is_scenario:
            self._add_injected_faults(moves, replayer, origin, Random(compute_digest(encoded_moves)))

    def add_illegal_case(self, events: list[Event], rules: Rules, origin: JsonObject, seed: str = "") -> Event | None:
        """Add a case whose move is the first illegal one in `events`.

        Return the first event of that move, or None if there is no illegal move that follows only legal events.
        """
        events = _complete_added_kans(events)
        end = _find_first_illegal_move_end(events, rules, seed)
        if end is None:
            return None
        start, after = _find_move_start(events, end), audit_excerpt(events[:end], rules, seed)
        codes = _list_error_codes(after)
        # A premature indicator is reported at the following move, which fixes the moment when it was turned.
        if _PREMATURE_INDICATOR_CODES.intersection(codes) and isinstance(events[start - 1], Indicator):
            start -= 1
        before = audit_excerpt(events[:start], rules, seed)
        if list_errors(before) or not codes:
            return None
        encoded_events = encode_events(events[:end])
        if _list_error_codes(audit_excerpt(decode_events(encoded_events), rules, seed)) != codes:
            encoded_events = encode_events(events[:end], keep_copies=True)  # The error depends on the physical copies.
        unique_codes = list(dict.fromkeys(codes))
        answers = [IllegalAnswer(legal=False, code=code.value) for code in unique_codes]
        case_input = _build_illegal_input(encoded_events, start, seed)
        self._add_case(
            CaseKind.ILLEGAL, rules, origin, case_input, answers, _list_new_tags(before, after), unique_codes
        )
        return events[start]

    def add_control_case(
        self, events: list[Event], event_type: type[Event], rules: Rules, origin: JsonObject, seed: str = ""
    ) -> None:
        """Add the last move of `event_type`, if it is legal, so that an engine cannot pass by rejecting every move."""
        events = _complete_added_kans(events)
        indexes = [index for index, event in enumerate(events) if type(event) is event_type]
        if not indexes:
            return
        end = _find_move_end(events, indexes[-1])
        start = _find_move_start(events, end)
        replayer = audit_excerpt(events[:end], rules, seed)
        if not list_errors(replayer) and not list_errors(audit_excerpt(events[:start], rules, seed)):
            case_input = _build_illegal_input(encode_events(events[:end]), start, seed)
            situations = replayer.rounds[-1].situations
            self._add_case(CaseKind.ILLEGAL, rules, origin, case_input, [IllegalAnswer(legal=True)], situations)

    def add_hand_case(self, hand: WinningHand, rules: Rules, origin: JsonObject) -> None:
        scores = evaluate_hand(hand, rules)
        situations, codes = ["win.tsumo" if hand.tsumo else "win.ron"], []
        if not scores:
            codes.append(FindingCode.WIN_INCOMPLETE)
        elif rejection := get_win_rejection(hand, scores[0], rules):
            codes.append(FindingCode(f"win.{rejection}"))
        else:
            situations += list_score_tags(scores)
        self._add_case(
            CaseKind.HAND, rules, origin, encode_hand(hand), list_hand_answers(hand, rules), situations, codes
        )

    def add_decision_case(
        self, encoded_moves: list[EncodedEvent], point: DecisionPoint, rules: Rules, origin: JsonObject
    ) -> None:
        codes = [code for code in point.illegal_moves if code not in _UBIQUITOUS_CODES]
        case_input = DecisionInput(events=encoded_moves[: point.event_count], seat=point.seat)
        self._add_case(CaseKind.DECISION, rules, origin, case_input, point.answers, point.situations, codes)

    def add_round_case(
        self, encoded_moves: list[EncodedEvent], replayer: GameReplayer, origin: JsonObject
    ) -> RoundAnswer | None:
        """`replayer` has audited the moves. Return the answer, or None if they are illegal or settle nothing."""
        answer = None if list_errors(replayer) else compute_round_answer(replayer)
        if answer is not None:
            case_input, situations = RoundInput(events=encoded_moves), replayer.rounds[0].situations
            self._add_case(CaseKind.ROUND, replayer.rules, origin, case_input, [answer], situations)
        return answer

    def _add_decision_cases(
        self, encoded_moves: list[EncodedEvent], moves: list[Event], rules: Rules, origin: JsonObject, is_scenario: bool
    ) -> None:
        """Also add the illegal moves that can be attempted at each decision point."""
        points = find_decision_points(moves, rules)
        last_move_point = next((point for point in reversed(points) if point.moves_next), None)
        # A round contributes each feature and each code once. A code and a situation tag of the same name count as one.
        used_features: set[Feature] = set()
        for point in points:
            codes = [code for code in point.illegal_moves if code not in _UBIQUITOUS_CODES]
            features: set[Feature] = {*point.attempts, *point.situations}
            new_features = features - used_features
            has_new_violation = any(attempt.violation_code in codes for attempt in point.attempts - used_features)
            is_scenario_subject = is_scenario and (point is last_move_point or has_new_violation)
            if is_scenario_subject or self._needs_any_feature(rules, new_features):
                used_features |= new_features
                self._feature_counts.update((rules.players, feature) for feature in new_features)
                self.add_decision_case(encoded_moves, point, rules, origin)
            for code, illegal_move in point.illegal_moves.items():
                if not is_scenario and code not in used_features and self._needs_fault(rules, code):
                    used_features.add(code)
                    self._add_fault_cases(code, moves[: point.event_count] + illegal_move, moves, rules, origin)

    def _add_injected_faults(
        self, moves: list[Event], replayer: GameReplayer, origin: JsonObject, random: Random
    ) -> None:
        rules = replayer.rules
        game = fill_claims(Game(replayer.header, moves), replayer.finish_game())
        result = replay_excerpt(game.events, rules).finish_game()
        for name, kind in KINDS.items():
            # An extracted round has neither the rest of its game nor a wall.
            if kind.is_consistent or kind.family is Family.WALL or not self._needs_fault(rules, name):
                continue
            indexes = [index for index, event in enumerate(game.events) if index and isinstance(event, kind.event_type)]
            if not indexes:
                continue
            index = random.choice(indexes)
            point = InjectionPoint(
                game, result, result.rounds[0], index, replay_excerpt(game.events[:1], rules), random
            )
            if faulty_game := kind.mutate(point, game.events[index]):
                self._add_fault_cases(name, faulty_game.events, game.events, rules, origin)

    def _add_fault_cases(
        self, fault_name: str, faulty_events: list[Event], legal_events: list[Event], rules: Rules, origin: JsonObject
    ) -> None:
        """Add an illegal case and its control case."""
        try:
            illegal_event = self.add_illegal_case(faulty_events, rules, origin)
        except LogError:  # The fault makes the events unreadable, not merely illegal.
            return
        if illegal_event is not None:
            self._fault_counts[rules.players, fault_name] += 1
            self.add_control_case(legal_events, type(illegal_event), rules, origin)

    def _needs_any_feature(self, rules: Rules, features: Iterable[Feature]) -> bool:
        return any(self._feature_counts[rules.players, feature] < self._sample_count for feature in features)

    def _needs_fault(self, rules: Rules, fault_name: str) -> bool:
        return self._fault_counts[rules.players, fault_name] < self._sample_count

    def _add_case(
        self,
        kind: CaseKind,
        rules: Rules,
        origin: JsonObject,
        case_input: CaseInput,
        answers: Sequence[Answer],
        situations: Iterable[str],
        codes: Iterable[FindingCode] = (),
    ) -> None:
        """The first of `answers` is the expected one, and the others are equally correct."""
        option_values = _get_option_values(rules)
        case = Case(
            id=f"{kind}-{compute_digest(option_values, case_input)}",
            kind=kind,
            ruleset=get_ruleset_name(rules),
            rules=option_values,
            input=case_input,
            expected=answers[0],
            also=_list_overrides(answers[0], answers[1:]),
            situations=sorted(set(situations)),
            codes=sorted(code.value for code in codes),
            origin=origin,
        )
        self.cases.setdefault(case.id, case)


def _list_overrides(expected: Mapping[str, object], alternatives: Iterable[Mapping[str, object]]) -> list[JsonObject]:
    """Return the fields in which each alternative differs from `expected`, without duplicates."""
    overrides: list[JsonObject] = []
    for alternative in alternatives:
        difference = {name: value for name, value in alternative.items() if value != expected[name]}
        if difference and difference not in overrides:
            overrides.append(difference)
    return overrides


def _complete_added_kans(events: list[Event]) -> list[Event]:
    """A log may give only the added tile, while the protocol lists all four. Without a pon, the others are plain."""
    completed_events = list(events)
    melds_by_seat: dict[int, list[Meld]] = {}
    for index, event in enumerate(events):
        if isinstance(event, Deal):
            melds_by_seat.clear()
        elif isinstance(event, Call):
            melds, meld = melds_by_seat.setdefault(event.seat, []), event.meld
            if meld.type is MeldType.ADDED_KAN and len(meld.tiles) == 1:
                default_pon = Meld(MeldType.PON, (make_tile(get_kind(meld.tiles[0])),) * 3)
                completed_events[index] = Call(event.seat, fill_meld(meld, [], [*melds, default_pon], NO_TILE, NO_SEAT))
            melds.append(meld)
    return completed_events


def _list_error_codes(replayer: GameReplayer) -> list[FindingCode]:
    return [error.code for error in list_errors(replayer)]


def _list_new_tags(before: GameReplayer, after: GameReplayer) -> list[str]:
    """Return the situations of the last round in `after` that it does not have yet in `before`."""
    if not after.rounds:
        return []
    known_tags = before.rounds[-1].situations if len(before.rounds) == len(after.rounds) else []
    return [tag for tag in after.rounds[-1].situations if tag not in known_tags]


def _find_first_illegal_move_end(events: list[Event], rules: Rules, seed: str) -> int | None:
    errors = list_errors(audit_excerpt(events, rules, seed))
    if not errors:
        return None
    # An error can be attributed to an earlier event than the one that reveals it.
    index = min(error.event_index or 0 for error in errors)
    while index + 1 < len(events) and not list_errors(audit_excerpt(events[: index + 1], rules, seed)):
        index += 1
    return _find_move_end(events, index)


def _find_move_start(events: list[Event], end: int) -> int:
    """A riichi with its discard is one move, and so are all the rons on one tile."""
    start = end - 1
    while start and isinstance(events[start - 1], Win if isinstance(events[start], Win) else Riichi):
        start -= 1
    return start


def _find_move_end(events: list[Event], index: int) -> int:
    """Return the index after the event at `index`, or after its discard if it is a riichi."""
    has_discard = (
        isinstance(events[index], Riichi) and index + 1 < len(events) and isinstance(events[index + 1], Discard)
    )
    return index + (2 if has_discard else 1)


def _build_illegal_input(encoded_events: list[EncodedEvent], move_start: int, seed: str) -> IllegalInput:
    events, move = encoded_events[:move_start], encoded_events[move_start:]
    return IllegalInput(seed=seed, events=events, move=move) if seed else IllegalInput(events=events, move=move)
