"""A win without tiles: whether its stated yaku, han, fu and points agree, and the value that follows from them."""

from typing import Final

from replay.engine.checks.settlement import itemize_win_payments
from replay.engine.round_replayer import RoundReplayer
from replay.engine.situation_tags import tag_stated_win
from replay.model.check_coverage import SkipReason
from replay.model.errors import UnreadableLogError
from replay.model.events import Payment
from replay.model.finding_codes import FindingCode
from replay.model.findings import RIICHI, SCORE, WIN, Violation
from replay.model.hand_value import HandScore, Limit
from replay.model.messages import Message
from replay.model.platform_claims import WinDetails
from replay.model.results import WinResult
from replay.model.rule_choices import MultipleRonSticksRule
from replay.model.rules import RIICHI_STICK_POINTS
from replay.model.yaku import ROUND_WIND_YAKU, SEAT_WIND_YAKU, Yaku, is_dora
from replay.scoring.descriptions import describe_score
from replay.scoring.evaluation import get_minimum_han
from replay.scoring.points import compute_tsumo_share
from replay.scoring.stated_values import (
    MAX_YAKUMAN_MULTIPLE,
    MIN_LIMIT_HAN,
    StatedYaku,
    build_stated_score,
    find_value_conflict,
    list_possible_values,
    list_yakuman_multiples,
)
from replay.scoring.yaku import YAKUMAN_HAN

_MAX_STATED_NUMBER: Final = 999  # of han, fu or yakuman


class StatedWinChecker:
    """Call `check_riichi`, then give the win its honba and sticks, and then call `check_value`."""

    def __init__(
        self, replayer: RoundReplayer, win: WinResult, details: list[WinDetails], payments: list[tuple[int, Payment]]
    ) -> None:
        claim = win.claim
        for number in (claim.han, claim.fu, claim.yakuman, *[han for _, han in claim.yaku or ()]):
            if number is not None and not 0 <= number <= _MAX_STATED_NUMBER:
                raise UnreadableLogError(Message("findings.score:invalid_number", number=number))
        self.replayer = replayer
        self.table = replayer.table
        self.win = win
        self.claim = claim
        self.details = next((item for item in details if item.seat == win.seat), WinDetails(win.seat))
        self.payment = next((payment for index, payment in payments if index > win.event_index), Payment())
        self.yaku: StatedYaku = claim.yaku or ()
        self.has_riichi_yaku = any(name in (Yaku.RIICHI, Yaku.DOUBLE_RIICHI) for name, _ in self.yaku)

    def check_riichi(self) -> None:
        """Scorers often omit a stick that returns to the winner at once, which changes no score."""
        win, replayer = self.win, self.replayer
        if not self.has_riichi_yaku or win.hand.riichi:
            return
        replayer.collector.event_index = win.event_index
        win.hand.riichi = self.table.seats[win.seat].riichi = True
        if win is replayer.result.wins[0] or self.table.rules.multiple_ron_sticks is MultipleRonSticksRule.OWN_BACK:
            defect = Message("findings.riichi:own_stick_omitted", player=self.table.describe_seat(win.seat))
            replayer.collector.report_violation(Violation(FindingCode.INPUT_DEFECT, defect=defect), win.seat)
        else:
            replayer.collector.record_check(RIICHI, Violation(FindingCode.RIICHI_DEPOSIT_MISSING), win.seat)

    def check_value(self) -> list[HandScore]:
        """Return the possible scores. There is one, which is stored in `win.score`, unless the sheet leaves it open."""
        win, claim, collector = self.win, self.claim, self.replayer.collector
        collector.event_index = win.event_index
        if claim.yaku is None:
            collector.skip_check(SCORE, SkipReason.NO_YAKU_LOGGED)
        conflict = self._find_conflict()
        violation = None if conflict is None else Violation(FindingCode.SCORE_IMPOSSIBLE, reason=conflict)
        scores = self._list_stated_scores() if conflict is None else self._list_corrected_scores()
        if conflict is not None:
            self._keep_stated_alternative(scores[0])
        limit_scores = [score for score in scores if self._matches_limit(score)]
        point_scores = self._filter_by_points(limit_scores or scores)
        scores = self._filter_by_payment(point_scores or limit_scores or scores)
        if violation is None and not limit_scores:
            violation = self._make_limit_violation(scores[0])
        elif violation is None and not point_scores:
            violation = self._make_points_violation(scores)
        collector.record_check(SCORE, violation, win.seat)
        if violation is None:
            self._warn_of_ambiguous_honba(scores[0], point_scores)
        if conflict is not None or (claim.han or 0) >= YAKUMAN_HAN or claim.limit == Limit.YAKUMAN:
            scores = scores[:1]  # the likeliest reading
        tag_stated_win(self.table, win, scores)
        if len(scores) == 1:
            win.score = scores[0]
            self._check_minimum_han(scores[0])
        return scores

    def _get_implied_yaku(self) -> StatedYaku:
        """A winner who paid a stick has riichi, also where the sheet lists no yaku."""
        if self.win.hand.riichi and not self.yaku:
            return ((Yaku.RIICHI, 0), (Yaku.ANY_DORA, 0))
        return self.yaku

    def _find_conflict(self) -> Message | None:
        hand, claim, rules, yaku = self.win.hand, self.claim, self.table.rules, self._get_implied_yaku()
        is_yakuman = len(list_yakuman_multiples(yaku, rules)) > 0
        for name, _ in yaku:
            if (name in SEAT_WIND_YAKU and name != SEAT_WIND_YAKU[hand.seat_wind]) or (
                name in ROUND_WIND_YAKU and name != ROUND_WIND_YAKU[hand.round_wind]
            ):
                return Message("stated_values:wrong_wind", yaku=name)
            if name == (Yaku.CHIIHOU if hand.seat_wind == 0 else Yaku.TENHOU):
                return Message("stated_values:wrong_wind", yaku=name)
        if hand.riichi and self.yaku and not self.has_riichi_yaku and not is_yakuman:
            return Message("stated_values:riichi_not_counted")
        return find_value_conflict(claim.han, claim.fu, hand.tsumo, rules, yaku)

    def _build_score(self, han: int, fu: int, yakuman: int) -> HandScore:
        hand = self.win.hand
        score = build_stated_score(han, fu, yakuman, hand.seat_wind == 0, hand.tsumo, self.table.rules)
        for name, count in self.yaku:
            multiples = list_yakuman_multiples(((name, 0),), self.table.rules)
            if count or not is_dora(name):
                score.yaku.append((name, YAKUMAN_HAN * multiples[0] if multiples else count))
        return score

    def _list_scores(self, yaku: StatedYaku) -> list[HandScore]:
        """Return every score that a hand with `yaku` may have, in ascending order of han."""
        rules = self.table.rules
        multiples = list_yakuman_multiples(yaku, rules)
        if multiples:
            return [self._build_score(0, 0, multiple) for multiple in multiples]
        scores = [self._build_score(han, fu, 0) for han, fu in list_possible_values(yaku, self.win.hand.tsumo, rules)]
        if not self.yaku:
            max_multiple = MAX_YAKUMAN_MULTIPLE if rules.stacked_yakuman else 2 if rules.double_yakuman else 1
            scores += [self._build_score(0, 0, multiple) for multiple in range(1, max_multiple + 1)]
        return scores

    def _list_stated_scores(self) -> list[HandScore]:
        """Return one score for each amount that fits the han, fu and yaku. Its han and fu are 0 if they are open."""
        claim = self.claim
        scores: dict[int, HandScore] = {}
        for score in self._list_scores(self._get_implied_yaku()):
            if claim.han is not None and min(score.han, YAKUMAN_HAN) != min(claim.han, YAKUMAN_HAN):
                continue
            if claim.fu is not None and score.han < MIN_LIMIT_HAN and score.fu != claim.fu:
                continue
            if score.yakuman > 1 and not self.yaku and claim.han is not None and score.han > claim.han:
                continue
            known_score = scores.setdefault(score.base_points, score)
            if not known_score.yakuman:
                known_score.han = claim.han or (score.han if score.han == known_score.han else 0)
            known_score.fu = claim.fu or 0
        return list(scores.values())

    def _list_corrected_scores(self) -> list[HandScore]:
        """After a conflict, return the scores that the yaku allow, with the nearest to the stated han and fu first."""
        han, fu = self.claim.han, self.claim.fu
        scores = self._list_scores(self._get_implied_yaku()) or self._list_scores(())
        scores.sort(key=lambda score: (abs(score.han - (han or score.han)), abs(score.fu - (fu or score.fu))))
        stated_score = self._build_literal_score()
        if stated_score is not None and self.yaku:
            # The yaku may be the wrong part, if the points or the payment confirm the han and fu.
            is_possible = find_value_conflict(han, fu, self.win.hand.tsumo, self.table.rules) is None
            scores += [stated_score] if is_possible else []
        return scores

    def _build_literal_score(self) -> HandScore | None:
        han, fu = self.claim.han, self.claim.fu
        return self._build_score(han, fu or 0, 0) if han and (fu or han >= MIN_LIMIT_HAN) else None

    def _keep_stated_alternative(self, score: HandScore) -> None:
        """Later scores may follow from the impossible han and fu, which must not cause a second finding."""
        stated_score, tracker = self._build_literal_score(), self.replayer.score_tracker
        if stated_score is not None and self.payment.deltas is None and self.payment.after is None:
            stated, expected = self._compute_deltas(stated_score), self._compute_deltas(score)
            for version in [tracker.values, *tracker.alternatives]:
                tracker.add_alternative([value + stated[seat] - expected[seat] for seat, value in enumerate(version)])

    def _compute_deltas(self, score: HandScore) -> list[int]:
        return itemize_win_payments(self.table, self.win, score).total

    def _matches_limit(self, score: HandScore) -> bool:
        claim = self.claim
        if claim.yakuman is not None and claim.yakuman != score.yakuman:
            return False
        return claim.limit is None or claim.limit == score.limit

    def _filter_by_points(self, scores: list[HandScore]) -> list[HandScore]:
        """Scorers write the points with or without the honba and sticks. Only a payment overrules the plain reading."""
        honba_points = self.win.honba * self.table.rules.honba_value
        has_payment = self.payment.deltas is not None or self.payment.after is not None
        matches: list[HandScore] = []
        for honba, sticks in ((0, 0), (honba_points, 0), (honba_points, self.win.sticks * RIICHI_STICK_POINTS)):
            if has_payment or not matches:
                matches += [score for score in scores if self._matches_points(score, honba, sticks)]
        if self.win.hand.seat_wind == 0 and self.win.hand.tsumo and self.details.from_others is None:
            for honba in (0, honba_points // (self.table.player_count - 1)):  # 2000 may stand for 2000 all.
                if has_payment or not matches:
                    matches += [
                        score
                        for score in scores
                        if self.claim.points == self._compute_share(score, True, False) + honba
                    ]
        return list(dict.fromkeys(matches))

    def _warn_of_ambiguous_honba(self, score: HandScore, point_scores: list[HandScore]) -> None:
        """The payment fits `score` with its honba, but may be that of a higher score whose honba were forgotten."""
        if self.claim.points is None or not self.win.honba or self._matches_points(score, 0, 0):
            return
        for other in point_scores:
            if self._matches_points(other, 0, 0):
                defect = Message("findings.score:ambiguous_honba", points=other.points, value=score.points)
                self.replayer.collector.report_violation(Violation(FindingCode.INPUT_DEFECT, defect=defect))
                return

    def _matches_points(self, score: HandScore, honba_points: int, stick_points: int) -> bool:
        rules, details, is_dealer = self.table.rules, self.details, self.win.hand.seat_wind == 0
        honba_share = honba_points // (rules.players - 1)
        return (
            self.claim.points in (None, score.points + honba_points + stick_points)
            and details.from_dealer in (None, self._compute_share(score, is_dealer, True) + honba_share)
            and details.from_others in (None, self._compute_share(score, is_dealer, False) + honba_share)
        )

    def _compute_share(self, score: HandScore, dealer_wins: bool, dealer_pays: bool) -> int:
        return compute_tsumo_share(score.base_points, dealer_wins, dealer_pays, self.table.rules)

    def _filter_by_payment(self, scores: list[HandScore]) -> list[HandScore]:
        """Return the score that is nearest to the logged payment or, without one, a score for each distinct payment."""
        versions = self.replayer.score_tracker.list_payment_versions(self.payment)
        if not versions:
            return list({tuple(self._compute_deltas(score)): score for score in reversed(scores)}.values())[::-1]
        seats = range(self.table.player_count) if len(self.replayer.result.wins) == 1 else [self.win.seat]
        distances = []
        for score in scores:
            deltas = self._compute_deltas(score)
            distances.append(min([sum([abs(deltas[seat] - logged[seat]) for seat in seats]) for logged in versions]))
        return [scores[distances.index(min(distances))]]

    def _make_limit_violation(self, score: HandScore) -> Violation:
        claim = self.claim
        if claim.yakuman is not None and claim.yakuman != score.yakuman:
            return Violation(FindingCode.SCORE_YAKUMAN, claim.yakuman, score.yakuman)
        logged, expected = Message("hands:limit", limit=claim.limit), Message("hands:limit", limit=score.limit)
        return Violation(FindingCode.SCORE_LIMIT, logged, expected, value=describe_score(score))

    def _make_points_violation(self, scores: list[HandScore]) -> Violation:
        claim, details, score = self.claim, self.details, scores[0]
        if (claim.han is None and claim.limit is None) or len(scores) > 1:
            return Violation(FindingCode.SCORE_POINTS, claim.points or details.from_others, variant="impossible")
        if claim.points not in (None, score.points):
            return Violation(FindingCode.SCORE_POINTS, claim.points, score.points, value=describe_score(score))
        is_dealer = self.win.hand.seat_wind == 0
        share = self._compute_share(score, is_dealer, False)
        if details.from_others not in (None, share):
            return Violation(FindingCode.SCORE_SHARES, details.from_others, share, variant="non_dealer")
        share = self._compute_share(score, is_dealer, True)
        return Violation(FindingCode.SCORE_SHARES, details.from_dealer, share, variant="dealer")

    def _check_minimum_han(self, score: HandScore) -> None:
        minimum_han = get_minimum_han(self.win.hand, self.table.rules)
        han = score.han - sum([count for name, count in self.yaku if is_dora(name)])
        if minimum_han > 1 and score.han and not score.yakuman and score.han < YAKUMAN_HAN:
            violation = None if han >= minimum_han else Violation(FindingCode.WIN_TOO_FEW_HAN, han, minimum_han)
            self.replayer.collector.record_check(WIN, violation, self.win.seat)
