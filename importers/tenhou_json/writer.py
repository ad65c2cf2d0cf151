"""Writing a game as tenhou.net/6 JSON.

The output follows Tenhou's server, because its viewer hangs on a score or yaku text in any other pattern.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final

import orjson

from importers.common.export_losses import (
    list_platform_losses,
    list_team_losses,
    omit_draws_and_discards,
    reject_rulings,
    reject_unknown_indicators,
)
from importers.common.json_fields import Fields
from importers.common.result_spellings import DRAW_SPELLINGS, YAKU_SPELLINGS
from importers.common.tenhou_ranks import ROOM_BITS, ROOM_NAMES
from importers.common.tenhou_rule_inference import RED_FIVES, TENHOU, find_log_id, parse_log_id
from importers.common.yaku_claims import expand_coarse_yaku, merge_yaku
from importers.events.header import encode_evidence
from importers.tenhou_json.codes import FORMAT_NAME, NO_DISCARD, SEAT_COUNT, TSUMOGIRI, encode_tile, format_meld
from importers.tenhou_json.profiles import write_account_ids, write_profiles
from importers.tenhou_json.reader import add_round_events
from importers.tenhou_json.round_results import (
    ALL_NOTEN_RESULT,
    ALL_TENPAI_RESULT,
    LIMIT_SPELLINGS,
    UNFINISHED_RESULT,
    WIN_RESULT,
)
from importers.tenhou_json.rule_inference import EXTENSION_KEY, RED_FIVE_KEYS, FileDialect
from replay.model.document import ExportOutput
from replay.model.errors import UnreadableLogError, UnsupportedLogError
from replay.model.events import (
    ABORTS,
    Call,
    Deal,
    Discard,
    Draw,
    Event,
    GameEnd,
    GameEndReason,
    Indicator,
    Outcome,
    Payment,
    Riichi,
    Ryuukyoku,
    Win,
)
from replay.model.game import Game, Header, IndicatorTiming
from replay.model.hand_value import Limit
from replay.model.melds import MeldType, is_kan, takes_discard
from replay.model.messages import Message
from replay.model.results import GameResult, RoundResult, Verdict
from replay.model.rule_choices import LengthRule
from replay.model.rules import Rules
from replay.model.tiles import NO_TILE, get_face, get_face_index
from replay.model.winds import NO_SEAT, SeatIndex
from replay.model.yaku import DORA_TYPES, Yaku

_LENGTH_NAMES: Final = {LengthRule.EAST: "東", LengthRule.ONE_ROUND: "一局戦"}  # any other length is 南


def write(game: Game, result: GameResult, completed_game: Game) -> ExportOutput:
    outline = omit_draws_and_discards(game)
    reject_rulings(outline, FORMAT_NAME)
    reject_unknown_indicators(outline, FORMAT_NAME)
    has_kan = any(isinstance(event, Call) and is_kan(event.meld) for event in outline.events)
    if has_kan and game.header.indicator_timing == IndicatorTiming.DROPPED:
        raise UnsupportedLogError(Message("importers.tenhou_json:export.dropped_indicators"))
    events = completed_game.events
    deal_indexes = [index for index, event in enumerate(events) if isinstance(event, Deal)]
    if not deal_indexes or len(deal_indexes) != len(result.rounds):
        raise UnsupportedLogError(Message("importers.tenhou_json:export.unreplayed_round"))
    game_end = next((event for event in events if isinstance(event, GameEnd)), None)
    standings = [] if game_end is None else _encode_standings(game_end)

    fields = _encode_header(game.header, result.rules)
    first_round = result.rounds[0]
    is_faulty = result.verdict is Verdict.MISMATCH
    dialect = None  # that a reader will detect; needed only to decode a round, or to write norths
    if is_faulty or result.rules.players == 3:
        header_fields = orjson.loads(orjson.dumps(fields))  # with lists in place of tuples
        dialect = FileDialect(
            header_fields, "", tuple(first_round.scores), first_round.position.sticks, bool(standings)
        )
    fields["name"] = [*game.header.names, ""][:SEAT_COUNT]
    if standings:
        fields["sc"] = standings
    fields["log"] = [
        _RoundEncoder(events[start:end], round_result, result.rules, dialect).encode_round(is_faulty)
        for (start, end), round_result in zip(pairwise([*deal_indexes, len(events)]), result.rounds, strict=True)
    ]

    losses = list_platform_losses(outline) + list_team_losses(game) + _list_losses(outline, has_kan)
    if game_end is not None and not standings:
        losses.append(Message("importers.tenhou_json:loss.standings"))
    return ExportOutput(orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE), losses)


def verify_move_order(completed_game: Game, result: GameResult, copy: Game) -> None:
    """Raise UnsupportedLogError if `copy`, which was read from the output of `write`, has other moves."""
    expected_moves, moves = _list_comparable_moves(completed_game.events), _list_comparable_moves(copy.events)
    for index, round_result in enumerate(result.rounds):
        if index >= len(moves) or moves[index] != expected_moves[index]:
            raise _make_round_error(round_result, "importers.tenhou_json:export.out_of_turn")


def _make_round_error(round_result: RoundResult, message_id: str, **parameters: Message) -> UnsupportedLogError:
    round_name = round_result.position.describe_round()
    return UnsupportedLogError(Message(message_id, format_name=FORMAT_NAME, round=round_name, **parameters))


def _encode_header(header: Header, rules: Rules) -> Fields:
    log_id = find_log_id(header.log_id)
    room = header.room or (ROOM_NAMES[parse_log_id(log_id)[0] & ROOM_BITS] if log_id else "")
    if not rules.name.startswith(TENHOU):
        room = ""  # a room would tell other readers that Tenhou's rules apply
    table_name = "三" * (rules.players == 3) + room + _LENGTH_NAMES.get(rules.length, "南")
    table_name += "喰" * rules.kuitan + "赤" * bool(rules.red_tiles)
    red_counts = {key: rules.red_tiles.count(five) for key, five in zip(RED_FIVE_KEYS, RED_FIVES, strict=True)}
    fields: Fields = {"title": [header.title, ""], "rule": {"disp": table_name, **red_counts}}
    if header.log_id:
        fields["ref"] = header.log_id
    excerpt: Fields = {"excerpt": True} if header.excerpt else {}
    fields[EXTENSION_KEY] = encode_evidence(header.evidence) | excerpt | write_account_ids(header.profiles)
    return fields | write_profiles(header.profiles)


def _list_losses(game: Game, has_kan: bool) -> list[Message]:
    deals = [event for event in game.events if isinstance(event, Deal)]
    losses = []
    if game.header.seed or any(deal.seed for deal in deals):
        losses.append(Message("export_losses:wall_seed"))
    if any(deal.dice for deal in deals):
        losses.append(Message("export_losses:dice"))
    if has_kan and game.header.indicator_timing == IndicatorTiming.EXACT:
        losses.append(Message("importers.tenhou_json:loss.indicator_timing"))
    if any(isinstance(event, Payment) and event.chip_deltas is not None for event in game.events):
        losses.append(Message("export_losses:chips"))
    if any(isinstance(event, Win) and event.hand is not None for event in game.events):
        losses.append(Message("importers.tenhou_json:loss.winning_hands"))
    return losses


def _pad_seats(points: Sequence[int]) -> list[int]:
    return [*points, *[0] * (SEAT_COUNT - len(points))]


def _encode_standings(game_end: GameEnd) -> list[object]:
    """Return the value of ``sc``, which also states that the game was played out, or else an empty list."""
    if game_end.reason != GameEndReason.PLAYED_OUT or game_end.scores is None or game_end.results is None:
        return []
    values: list[object] = []
    for score, result in zip(_pad_seats(game_end.scores), _pad_seats(game_end.results), strict=True):
        values += [score, result / 1000] if result % 1000 else [score, result // 1000]
    return values


class _RoundEncoder:
    """`events` starts with the round's `Deal`, and has a `Payment` directly after each win or draw."""

    def __init__(
        self, events: list[Event], round_result: RoundResult, rules: Rules, dialect: FileDialect | None
    ) -> None:
        self.events = events
        self.round_result = round_result
        self.rules = rules
        self.dialect = dialect

    def encode_round(self, is_faulty: bool) -> list[object]:
        """The rounds of a faulty game are decoded one by one, so that an error can name its round."""
        deal = self.events[0]
        assert isinstance(deal, Deal)
        if deal.number != deal.dealer + 1:
            raise self._make_error("importers.tenhou_json:export.wrong_dealer")
        indicators = [deal.indicator, *[event.tile for event in self.events if isinstance(event, Indicator)]]
        ura = max([event.ura or () for event in self.events if isinstance(event, Win)], key=len, default=())
        items: list[object] = [
            [deal.wind * SEAT_COUNT + deal.dealer, deal.honba, deal.sticks],
            _pad_seats(deal.scores or ()),
            [encode_tile(tile) for tile in indicators],
            [encode_tile(tile) for tile in ura],
        ]
        for seat in range(SEAT_COUNT):
            hand = sorted([get_face(tile) for tile in deal.hands[seat]]) if seat < len(deal.hands) else []
            items.append([encode_tile(tile) for tile in hand])
            items += self._encode_moves(seat, is_dealt_fourteen=self.rules.dealer_fourteen and seat == deal.dealer)
        items.append(self._encode_result())
        if is_faulty and self.dialect is not None:
            self._verify_move_order(items, self.dialect)
        return items

    def _make_error(self, message_id: str, **parameters: Message) -> UnsupportedLogError:
        return _make_round_error(self.round_result, message_id, **parameters)

    def _verify_move_order(self, items: list[object], dialect: FileDialect) -> None:
        """The format only implies the order of play, so a move out of turn would be read as a different game."""
        decoded_events: list[Event] = []
        try:
            add_round_events(items, dialect, decoded_events)
        except UnreadableLogError as error:
            raise self._make_error("importers.tenhou_json:export.unreadable_round", reason=error.message) from None
        if _list_comparable_moves(decoded_events) != _list_comparable_moves(self.events):
            raise self._make_error("importers.tenhou_json:export.out_of_turn")

    def _encode_moves(self, seat: SeatIndex, is_dealt_fourteen: bool) -> tuple[list[int | str], list[int | str]]:
        """Return the seat's draw list and discard list."""
        draws: list[int | str] = []
        discards: list[int | str] = []
        drawn_face, is_declaring_riichi = NO_TILE, False
        for event in self.events:
            if isinstance(event, Draw) and event.seat == seat:
                draws.append(encode_tile(event.tile))
                drawn_face = get_face(event.tile)
            elif isinstance(event, Riichi) and event.seat == seat:
                is_declaring_riichi = True
            elif isinstance(event, Discard) and event.seat == seat:
                may_be_tsumogiri = event.tsumogiri or (is_dealt_fourteen and not discards)
                code = TSUMOGIRI if may_be_tsumogiri and get_face(event.tile) == drawn_face else encode_tile(event.tile)
                discards.append(f"r{code}" if is_declaring_riichi else code)
                drawn_face, is_declaring_riichi = NO_TILE, False
            elif isinstance(event, Call) and event.seat == seat:
                (draws if takes_discard(event.meld.type) else discards).append(format_meld(event.meld, seat))
                if event.meld.type is MeldType.OPEN_KAN:
                    discards.append(NO_DISCARD)
                drawn_face = NO_TILE
        return draws, discards

    def _encode_result(self) -> list[object]:
        items: list[object] = []
        for index in range(1, len(self.events)):
            event, payment = self.events[index - 1], self.events[index]
            if not isinstance(payment, Payment) or not isinstance(event, (Win, Ryuukyoku)):
                continue
            if items and (isinstance(event, Ryuukyoku) or items[0] != WIN_RESULT):
                raise self._make_error("importers.tenhou_json:export.ends_twice")
            if isinstance(event, Ryuukyoku):
                items = self._encode_ryuukyoku(event, payment)
            else:
                items = [*(items or [WIN_RESULT]), self._encode_payment(payment), self._encode_win(event)]
        return items or [UNFINISHED_RESULT]

    def _encode_payment(self, payment: Payment) -> list[int]:
        if payment.deltas is None:
            raise self._make_error("importers.tenhou:missing.payment")
        return _pad_seats(payment.deltas)

    def _encode_ryuukyoku(self, ryuukyoku: Ryuukyoku, payment: Payment) -> list[object]:
        reason, tenpai = ryuukyoku.reason, ryuukyoku.tenpai
        if reason is None:
            raise self._make_error("importers.tenhou:missing.draw_reason")
        name = DRAW_SPELLINGS[reason][0]
        if not any(payment.deltas or ()):
            if reason in ABORTS:
                return [name]
            if reason == Outcome.EXHAUSTIVE and tenpai is not None and len(set(tenpai)) == 1:
                return [ALL_TENPAI_RESULT if tenpai[0] else ALL_NOTEN_RESULT]
        return [name, self._encode_payment(payment)]

    def _encode_win(self, win: Win) -> list[object]:
        if win.points is None:
            raise self._make_error("importers.tenhou:missing.hand_value")
        if win.limit in LIMIT_SPELLINGS:
            value_text = LIMIT_SPELLINGS[win.limit][0]
        elif win.yakuman:
            value_text = LIMIT_SPELLINGS[Limit.YAKUMAN][0]
        else:
            value_text = ("" if win.fu is None else f"{win.fu}符") + ("" if win.han is None else f"{win.han}飜")
        points_text = f"{win.points}点" if win.source != win.seat else self._format_tsumo_shares(win.seat, win.points)
        liable_seat = win.seat if win.liable is None or win.liable == NO_SEAT else win.liable
        return [win.seat, win.source, liable_seat, value_text + points_text, *self._format_yaku(win)]

    def _format_tsumo_shares(self, seat: SeatIndex, points: int) -> str:
        """The shares always add up to `points`, so that a wrong total stays wrong."""
        payer_count = self.rules.players - 1
        if seat == self.round_result.position.dealer:
            return f"{points}点" if points % payer_count else f"{points // payer_count}点∀"
        # A non-dealer's fraction of the total. Without tsumo loss, it includes half of the absent player's share.
        numerator, denominator = (1, payer_count + 1) if payer_count == 3 or self.rules.tsumo_loss else (3, 8)
        non_dealer_share = -(-points * numerator // (denominator * 100)) * 100
        return f"{non_dealer_share}-{points - non_dealer_share * (payer_count - 1)}点"

    def _format_yaku(self, win: Win) -> list[str]:
        claims = expand_coarse_yaku(win.yaku or (), win.seat, self.round_result, YAKU_SPELLINGS)
        claims = [(yaku, han) for yaku, han in claims if han or yaku not in DORA_TYPES]
        includes_norths = self.dialect is not None and self.dialect.dora_yaku is Yaku.DORA_AND_NORTH
        claims = merge_yaku(claims, (Yaku.DORA, Yaku.NORTH_DORA) if includes_norths else (Yaku.DORA,), Yaku.DORA)
        return [f"{YAKU_SPELLINGS[yaku][0]}({f'{han}飜' if han else '役満'})" for yaku, han in claims]


def _list_comparable_moves(events: list[Event]) -> list[list[object]]:
    """Return each round's moves, as far as the format distinguishes them.

    A draw or a discard is a seat and a number. The format cannot hold a riichi without its discard.
    """
    rounds: list[list[object]] = []
    moves: list[object] = []
    for event in events:
        if isinstance(event, (Draw, Discard)):
            moves.append(event.seat)
            moves.append(get_face_index(event.tile) * 2 + int(isinstance(event, Discard)))
        elif isinstance(event, Call):
            moves.append((event.seat, format_meld(event.meld, event.seat)))
        elif isinstance(event, Riichi):
            moves.append([event.seat])
        elif isinstance(event, Deal):
            moves = []
            rounds.append(moves)
    return [moves[:-1] if moves and isinstance(moves[-1], list) else moves for moves in rounds]
