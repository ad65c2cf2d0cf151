"""What the ruleset prescribes for each foul in a round, and the scores after that penalty."""

from collections.abc import Mapping, Sequence
from typing import Final

from replay.explanation.records import ExplainedFinding, FoulRuling, RoundSummary
from replay.model.events import ABORTS, Call, Chombo, DeadHand, Event, Outcome
from replay.model.finding_codes import FindingCode
from replay.model.game import Game
from replay.model.melds import takes_discard
from replay.model.messages import Message, describe_seat
from replay.model.results import RoundResult
from replay.model.rule_choices import ChomboRule
from replay.model.rules import Rules
from replay.model.winds import SeatIndex
from replay.rulesets.penalties import Foul, FoulPenalty, PenaltyRule
from replay.scoring.deltas import add_deltas
from replay.scoring.payments import PaymentContext, compute_chombo_deltas

_CODES_BY_FOUL: Final = {
    Foul.FALSE_WIN: (
        FindingCode.WIN_INCOMPLETE,
        FindingCode.WIN_NO_YAKU,
        FindingCode.WIN_TOO_FEW_HAN,
        FindingCode.WIN_ATOZUKE,
        FindingCode.WIN_ROBS_CLOSED_KAN,
        FindingCode.WIN_DEAD_HAND,
        FindingCode.FURITEN_DISCARD,
        FindingCode.FURITEN_TEMPORARY,
        FindingCode.FURITEN_RIICHI,
    ),
    Foul.NOTEN_RIICHI: (FindingCode.RIICHI_NOT_TENPAI,),
    Foul.INVALID_RIICHI_KAN: (
        FindingCode.RIICHI_NOT_JUST_DRAWN,
        FindingCode.RIICHI_KAN_CHANGES_WAITS,
        FindingCode.RIICHI_KAN_CHANGES_SHAPE,
    ),
    Foul.RIICHI_WITH_OPEN_HAND: (FindingCode.RIICHI_OPEN_HAND,),
    Foul.CALL_WITH_DEAD_HAND: (FindingCode.CALL_DEAD_HAND,),
    Foul.WRONG_TILE_COUNT: (FindingCode.TILE_HAND_SIZE,),
    Foul.KUIKAE: (FindingCode.CALL_KUIKAE,),
    Foul.INVALID_MELD: (FindingCode.CALL_NOT_A_SET,),
    # A player's illegal moves for which a ruleset cannot state a penalty.
    None: (
        FindingCode.TURN_OUT_OF_TURN,
        FindingCode.CALL_CHI_NOT_FROM_LEFT,
        FindingCode.CALL_CHI_WITH_THREE_PLAYERS,
        FindingCode.CALL_NORTH_WITH_FOUR_PLAYERS,
        FindingCode.CALL_LAST_DISCARD,
        FindingCode.CALL_KAN_ON_LAST_TILE,
        FindingCode.CALL_KAN_AFTER_CALL,
        FindingCode.CALL_FIFTH_KAN,
        FindingCode.CALL_NO_PON_TO_ADD_TO,
        FindingCode.CALL_NO_LEGAL_DISCARD,
        FindingCode.RIICHI_DEAD_HAND,
        FindingCode.RIICHI_TOO_FEW_POINTS,
        FindingCode.RIICHI_TOO_FEW_TILES,
        FindingCode.RIICHI_FURITEN,
        FindingCode.RIICHI_HAND_CHANGED,
        FindingCode.RIICHI_CALL,
        FindingCode.RIICHI_PASSED_WIN,
        FindingCode.DRAW_NINE_TERMINALS_TOO_LATE,
        FindingCode.DRAW_TOO_FEW_TERMINALS,
        FindingCode.DRAW_FALSE_TENPAI,
    ),
}
FOULS_BY_CODE: Final = {code: foul for foul, codes in _CODES_BY_FOUL.items() for code in codes}

_REFEREE_DECIDES: Final = PenaltyRule(FoulPenalty.REFEREE)
_HIDDEN_FOULS: Final = (Foul.NOTEN_RIICHI, Foul.INVALID_RIICHI_KAN)  # seen only when the hand is shown


class FoulAssessor:
    """Rules on the fouls of one round. `scores_by_event` has the scores just before each finding's event."""

    def __init__(
        self,
        game: Game,
        result: RoundResult,
        summary: RoundSummary,
        rules: Rules,
        penalties: Mapping[Foul, PenaltyRule],
        scores_by_event: Mapping[int, tuple[int, ...]],
    ) -> None:
        self._game = game
        self._events: Sequence[Event] = game.events[result.first_event : result.last_event + 1]
        self._summary = summary
        self._rules = rules
        self._penalties = penalties
        self._scores_by_event = scores_by_event

    def list_rulings(self) -> tuple[FoulRuling, ...]:
        """Return one ruling for each player and type of foul."""
        rulings: dict[tuple[SeatIndex, object], FoulRuling] = {}
        for finding in self._summary.findings:
            if finding.code in FOULS_BY_CODE and finding.seat is not None:
                ruling = self._build_ruling(finding, finding.seat)
                rulings.setdefault((finding.seat, ruling.foul or finding.code), ruling)
        return tuple(rulings.values())

    def _build_ruling(self, finding: ExplainedFinding, seat: SeatIndex) -> FoulRuling:
        foul, logged_penalty = self._classify_foul(finding), self._get_logged_penalty(seat)
        rule = _REFEREE_DECIDES if foul is None else self._penalties.get(foul, _REFEREE_DECIDES)
        penalty = rule.penalty
        player = describe_seat(self._summary.get_wind(seat), self._game.header.names[seat])
        sentences = [Message("fouls:foul", player=player, foul=foul or "other"), self._describe_rule(rule)]
        if penalty is not FoulPenalty.REFEREE and foul in _HIDDEN_FOULS:
            sentences.append(Message(f"fouls:condition.{foul}"))
            if not self._is_hand_revealed(foul, seat):
                penalty = FoulPenalty.NONE
                sentences.append(Message("fouls:not_revealed"))
        scores, deduction = None, 0
        if penalty is FoulPenalty.CHOMBO:
            scores, deduction = self._compute_chombo(seat)
            sentences.append(Message(f"fouls:after_chombo.{self._rules.after_chombo}"))
        elif penalty is FoulPenalty.DEAD_HAND:
            scores = self._scores_by_event.get(finding.event or -1, self._summary.scores)
            sentences.append(Message("fouls:after_dead_hand"))
        if scores is not None:
            sentences.append(self._describe_scores(scores))
        if deduction:
            sentences.append(Message("fouls:deduction", player=player, count=deduction))
        call_rule = self._penalties.get(Foul.FALSE_WIN_CALL, _REFEREE_DECIDES)
        if foul is Foul.FALSE_WIN and call_rule.penalty not in (rule.penalty, FoulPenalty.REFEREE):
            source = self._describe_source(call_rule)
            sentences.append(Message("fouls:if_not_shown", source=source, penalty=call_rule.penalty))
        if logged_penalty is not None:
            sentences.append(Message("fouls:logged", penalty=logged_penalty))
        return FoulRuling(
            round=self._summary.name,
            event=finding.event,
            seat=seat,
            code=finding.code,
            foul=foul,
            penalty=FoulPenalty.REFEREE if rule.earlier_edition else penalty,
            rulebook=rule.rulebook,
            section=rule.section,
            scores_after=scores,
            deduction=deduction,
            logged_penalty=logged_penalty,
            text=Message("common:sentences", sentences=sentences),
        )

    def _classify_foul(self, finding: ExplainedFinding) -> Foul | None:
        foul = FOULS_BY_CODE[finding.code]
        event = None if finding.event is None else self._game.events[finding.event]
        if foul is Foul.CALL_WITH_DEAD_HAND and isinstance(event, Call) and not takes_discard(event.meld.type):
            return None
        if foul is not Foul.FALSE_WIN:
            return foul
        if isinstance(event, DeadHand):  # the win was withdrawn and play went on
            return Foul.FALSE_WIN_CALL
        offenders = {other.seat for other in self._summary.findings if FOULS_BY_CODE.get(other.code) is foul}
        has_valid_win = any(win.seat not in offenders for win in self._summary.wins)
        return Foul.FALSE_WIN_WITH_VALID_WIN if has_valid_win else foul

    def _get_logged_penalty(self, seat: SeatIndex) -> FoulPenalty | None:
        if Chombo(seat) in self._events:
            return FoulPenalty.CHOMBO
        return FoulPenalty.DEAD_HAND if DeadHand(seat) in self._events else None

    def _is_hand_revealed(self, foul: Foul | None, seat: SeatIndex) -> bool:
        """Whether the round ends, or may end, in a way that makes the player show the hand."""
        summary = self._summary
        if foul is Foul.NOTEN_RIICHI and DeadHand(seat) in self._events:
            return False
        if summary.outcome == Outcome.CHOMBO:
            return Chombo(seat) in self._events
        if summary.outcome in (Outcome.RON, Outcome.TSUMO):
            return foul is Foul.INVALID_RIICHI_KAN and any(win.seat == seat for win in summary.wins)
        return summary.outcome not in ABORTS or summary.outcome == Outcome.FOUR_RIICHI

    def _compute_chombo(self, seat: SeatIndex) -> tuple[tuple[int, ...], int]:
        """Return the scores at the table, and the points that are deducted after uma."""
        rules, summary = self._rules, self._summary
        deltas = compute_chombo_deltas(PaymentContext(rules, summary.dealer), [seat])
        return add_deltas(summary.scores, deltas), rules.chombo_deduction if rules.chombo is ChomboRule.DEDUCTION else 0

    def _describe_source(self, rule: PenaltyRule) -> Message | str:
        rulebook = rule.rulebook or self._rules.name
        return Message("fouls:source", rulebook=rulebook, section=rule.section) if rule.section else rulebook

    def _describe_rule(self, rule: PenaltyRule) -> Message:
        if rule.penalty is FoulPenalty.REFEREE:
            return Message("fouls:referee_decides", rules=self._rules.name)
        message_id = "fouls:earlier_edition" if rule.earlier_edition else "fouls:prescribed"
        return Message(message_id, source=self._describe_source(rule), penalty=rule.penalty)

    def _describe_scores(self, scores: tuple[int, ...]) -> Message:
        items = [
            Message("fouls:score", player=name or describe_seat(self._summary.get_wind(seat), ""), score=scores[seat])
            for seat, name in enumerate(self._game.header.names)
        ]
        return Message("fouls:scores", scores=items)
