"""The answer of riichi-replay's own engine to each kind of case. Every expected answer comes from here."""

from importers.events.codec import encode_wind
from replay.calculator.validation import list_visible_tiles
from replay.corpus.excerpt_replay import audit_excerpt, list_errors, replay_excerpt
from replay.corpus.input_codec import decode_events, decode_hand, decode_rules
from replay.corpus.protocol import (
    Answer,
    DecisionAnswer,
    EncodedAction,
    ErrorResponse,
    HandAnswer,
    IllegalAnswer,
    NextRound,
    Request,
    RoundAnswer,
)
from replay.engine.checks.furiten import find_furiten_code
from replay.engine.checks.tile import TileSupply
from replay.engine.game_replayer import GameReplayer
from replay.engine.legal_moves import Move, list_legal_moves
from replay.engine.table import Seat, Table
from replay.model.events import GameEnd
from replay.model.hand_value import HandScore, WinningHand
from replay.model.melds import list_hand_tiles
from replay.model.messages import Message
from replay.model.rule_choices import FifthTileWaitRule
from replay.model.rules import Rules
from replay.model.tiles import NO_TILE, format_kind, format_tile, list_kinds
from replay.scoring.evaluation import evaluate_hand, get_win_rejection
from replay.scoring.hand_payments import compute_hand_payments
from replay.scoring.waits import find_tenpai_waits, find_waits
from replay.text import render_english


def answer(request: Request) -> Answer | ErrorResponse:
    """Answer a request as riichi-replay's own engine does."""
    return DecodedInput(request).compute_answer(decode_rules(request["rules"]))


class DecodedInput:
    """The input of a request, which can be answered under several rulesets."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._hand = decode_hand(request["input"]) if request["kind"] == "hand" else None
        self._events = [] if request["kind"] == "hand" else decode_events(request["input"]["events"])
        self._move = decode_events(request["input"]["move"]) if request["kind"] == "illegal" else []
        self._seed = "" if request["kind"] == "hand" else request["input"].get("seed", "")

    def has_valid_tiles(self, rules: Rules) -> bool:
        """Whether a hand's tiles are in the set. Replaying checks the tiles of the other kinds."""
        if self._hand is None:
            return True
        supply = TileSupply(rules)
        return not any(map(supply.take_tile, list_visible_tiles(self._hand)))

    def compute_answer(self, rules: Rules) -> Answer | ErrorResponse:
        if self._hand is not None:
            return list_hand_answers(self._hand, rules)[0]
        request = self._request
        replayer = (audit_excerpt if request["kind"] == "round" else replay_excerpt)(self._events, rules, self._seed)
        if errors := list_errors(replayer):
            return ErrorResponse(error=render_english(errors[0].description))
        if request["kind"] == "round":
            round_answer = compute_round_answer(replayer)
            return round_answer or ErrorResponse(error=render_english(Message("corpus:unsettled_round")))
        if request["kind"] == "decision":
            assert replayer.table is not None
            return list_decision_answers(replayer.table, replayer.table.seats[request["input"]["seat"]])[0]
        if errors := list_errors(audit_excerpt(self._events + self._move, rules, self._seed)):
            return IllegalAnswer(legal=False, code=errors[0].code.value, why=render_english(errors[0].description))
        return IllegalAnswer(legal=True)


def list_hand_answers(hand: WinningHand, rules: Rules) -> list[HandAnswer]:
    """Return the answer for the best decomposition, and then those for the others that pay the same."""
    scores = evaluate_hand(hand, rules)
    if not scores or get_win_rejection(hand, scores[0], rules):
        return [HandAnswer(yaku={}, points=0)]
    best_value = scores[0].base_points, scores[0].yakuman
    return [
        _build_hand_answer(hand, score, rules) for score in scores if (score.base_points, score.yakuman) == best_value
    ]


def _build_hand_answer(hand: WinningHand, score: HandScore, rules: Rules) -> HandAnswer:
    payments = compute_hand_payments(hand, score, rules).by_payer
    hand_answer = HandAnswer(
        yaku={yaku.value: han for yaku, han in score.yaku},
        han=score.han,
        fu=score.fu,
        yakuman=score.yakuman,
        limit=score.limit.value,
        points=score.points,
        payments={payer.lower(): points for payer, points in payments.items()},
    )
    if score.yakuman:
        del hand_answer["fu"]
    return hand_answer


def list_decision_answers(table: Table, seat: Seat) -> list[DecisionAnswer]:
    """Return the answer under the rules, and then one that lists every fifth-tile wait, as some engines do."""
    actions = [encode_action(move) for move in list_legal_moves(table, seat)]
    if seat is table.current_seat:
        return [DecisionAnswer(actions=actions)]
    furiten_code = find_furiten_code(seat, find_waits(seat.hand))
    return [
        DecisionAnswer(
            actions=actions,
            waits=[format_kind(kind) for kind in list_kinds(find_tenpai_waits(seat.hand, seat.melds, rule))],
            furiten=furiten_code is not None,
            furiten_kind=None if furiten_code is None else furiten_code.removeprefix("furiten."),
        )
        for rule in (table.rules.fifth_tile_wait, FifthTileWaitRule.TENPAI)
    ]


def encode_action(move: Move) -> EncodedAction:
    if move.meld is None and move.tile == NO_TILE:
        return EncodedAction(type=move.action.value)
    tiles = [move.tile] if move.meld is None else list_hand_tiles(move.meld)
    return EncodedAction(type=move.action.value, tiles=[format_tile(tile) for tile in sorted(tiles)])


def compute_round_answer(replayer: GameReplayer) -> RoundAnswer | None:
    """Return the settlement of the last round, which must be closed, or None if its events do not determine one.

    If the game can end after that round, this ends it in `replayer`.
    """
    round_result = replayer.rounds[-1]
    transition = round_result.transition
    if transition is None or round_result.deltas is None:
        return None
    position = transition.position
    next_round = NextRound(
        wind=encode_wind(position.wind), number=position.dealer + 1, honba=position.honba, sticks=position.sticks
    )
    round_answer = RoundAnswer(
        outcome=round_result.outcome.value,
        tenpai=round_result.tenpai or [],
        deltas=round_result.deltas,
        scores=list(replayer.score_tracker.values),
        next=next_round if transition.may_continue and not replayer.has_ended else None,
    )
    if round_result.tenpai is None:  # Deleting the key, instead of adding it last, keeps the key order of stored cases.
        del round_answer["tenpai"]
    if transition.end_reason and not replayer.has_ended:
        replayer.apply_event(GameEnd())
    if standings := replayer.standings:
        round_answer["final_scores"] = [standing.score for standing in standings]
        round_answer["places"] = [standing.place for standing in standings]
        round_answer["results"] = [standing.result for standing in standings]
    return round_answer
