"""Writing a game as Tenhou's XML."""

import json
import re
from collections.abc import Iterable
from itertools import chain
from typing import Final
from xml.sax.saxutils import quoteattr

from importers.common.export_losses import (
    list_platform_losses,
    list_team_losses,
    omit_draws_and_discards,
    reject_rulings,
    reject_unknown_indicators,
)
from importers.common.tenhou_ranks import ROOM_NAMES
from importers.common.tenhou_rule_inference import (
    AGAINST_PEOPLE,
    CHIPS,
    EAST_SOUTH,
    NO_KUITAN,
    NO_RED_FIVES,
    RED_FIVES,
    TENHOU,
    THREE_PLAYERS,
    find_log_id,
    get_red_fives,
    infer_tenhou_rules,
    parse_log_id,
)
from importers.common.tenhou_yaku_ids import TENHOU_YAKU
from importers.common.yaku_claims import YakuClaim, expand_coarse_yaku, merge_yaku
from importers.events.header import encode_evidence
from importers.tenhou_xml.codes import (
    DISCARD_TAGS,
    DRAW_TAGS,
    FORMAT_NAME,
    HAND_ATTRIBUTES,
    LIMITS_BY_ID,
    RULES_ATTRIBUTE,
    RYUUKYOKU_TYPES,
    SCORE_UNIT,
)
from importers.tenhou_xml.profiles import list_profile_losses, write_profiles
from importers.tenhou_xml.tile_id_allocator import TILE_ID_COUNT, TileIdAllocator, has_tenhou_copies
from replay.model.document import ExportOutput
from replay.model.errors import UnsupportedLogError
from replay.model.events import (
    Call,
    Connection,
    Deal,
    Deposit,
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
from replay.model.game import Evidence, Game, Header
from replay.model.hand_value import Limit
from replay.model.messages import Message
from replay.model.results import GameResult
from replay.model.rule_choices import ChipsRule, LengthRule
from replay.model.rules import Rules
from replay.model.winds import NO_SEAT, SeatIndex
from replay.model.yaku import Yaku

type Attributes = dict[str, object]  # an attribute whose value is None is omitted

_ROOM_AND_SPEED_BITS: Final = 0xE0  # of the table type
_RYUUKYOKU_TYPE_NAMES: Final = {reason: name for name, reason in RYUUKYOKU_TYPES.items()}
_PLAIN_VALUE: Final = re.compile(r"[-0-9,.]*")  # needs no escaping
_DRAW_TAG_TEXTS: Final = [[f"<{letter}{tile_id}/>" for tile_id in range(TILE_ID_COUNT)] for letter in DRAW_TAGS]
_DISCARD_TAG_TEXTS: Final = [[f"<{letter}{tile_id}/>" for tile_id in range(TILE_ID_COUNT)] for letter in DISCARD_TAGS]
_YAKU_IDS: Final = {yaku: yaku_id for yaku_id, yaku in enumerate(TENHOU_YAKU)}
_FIRST_DORA_ID: Final = _YAKU_IDS[Yaku.DORA_AND_NORTH]


def write(game: Game, result: GameResult, completed_game: Game) -> ExportOutput:
    outline = omit_draws_and_discards(game)
    reject_rulings(outline, FORMAT_NAME)
    reject_unknown_indicators(outline, FORMAT_NAME)
    header, rules = game.header, result.rules
    if tuple(sorted(rules.red_tiles)) not in ((), RED_FIVES, get_red_fives(rules.players)):
        raise UnsupportedLogError(Message("importers.tenhou_xml:export.red_tiles"))
    events = completed_game.events
    keeps_copies = has_tenhou_copies(events, bool(rules.red_tiles))
    seed = header.seed if keeps_copies else ""  # a seed determines where each copy is in the wall
    builder = _TagBuilder(header.names, result, keeps_copies)
    for event in events:
        builder.add_event(event)
    header_tags = [_format_tag(name, attributes) for name, attributes in _build_header_tags(header, rules, seed)]
    body = "".join(header_tags + builder.finish_tags())

    losses = list_platform_losses(outline, kept=(Connection,)) + list_team_losses(game)
    if not keeps_copies and (header.seed or any(isinstance(event, Deal) and event.seed for event in events)):
        losses.append(Message("export_losses:wall_seed"))
    if header.log_id or header.date:
        losses.append(Message("importers.tenhou_xml:loss.id_and_date"))
    losses += list_profile_losses(header.profiles, seed)
    return ExportOutput(f'<mjloggm ver="2.3">{body}</mjloggm>'.encode(), losses)


def _format_tag(name: str, attributes: Attributes) -> str:
    serialized = [f" {key}={_quote_value(value)}" for key, value in attributes.items() if value is not None]
    return f"<{name}{''.join(serialized)}/>"


def _quote_value(value: object) -> str:
    text = str(value)
    return f'"{text}"' if isinstance(value, int) or _PLAIN_VALUE.fullmatch(text) else quoteattr(text)


def _format_list(values: Iterable[object]) -> str:
    return ",".join([str(value) for value in values])


def _format_pairs(pairs: Iterable[tuple[object, object]]) -> str:
    return _format_list(chain.from_iterable(pairs))


def _quote_text(text: str) -> str:
    """Percent-encode every byte, as Tenhou does."""
    return "%" + text.encode(errors="replace").hex("%").upper() if text else ""


def _pad_seats(values: Iterable[int]) -> list[int]:
    return [*values, 0, 0, 0, 0][:4]


def _build_header_tags(header: Header, rules: Rules, seed: str) -> list[tuple[str, Attributes]]:
    log_id = find_log_id(header.log_id)
    logged_type, lobby = parse_log_id(log_id)
    logged_type = logged_type or next((bits for bits, name in ROOM_NAMES.items() if name == header.room), 0)
    table_type = _encode_table_type(rules) | logged_type & _ROOM_AND_SPEED_BITS
    go_tag: Attributes = {
        "type": table_type,
        "lobby": lobby if log_id else None,
        "title": _quote_text(header.title) or None,
    }
    if not _can_infer_rules(infer_tenhou_rules(table_type, lobby, seed=seed), header.evidence, rules):
        go_tag[RULES_ATTRIBUTE] = json.dumps(encode_evidence(header.evidence))
    names = {f"n{seat}": _quote_text(name) for seat, name in enumerate([*header.names, ""][:4])}
    tags: list[tuple[str, Attributes]] = [("SHUFFLE", {"seed": seed, "ref": ""})] if seed else []
    return [*tags, ("GO", go_tag), ("UN", {**names, **write_profiles(header.profiles)}), ("TAIKYOKU", {"oya": 0})]


def _encode_table_type(rules: Rules) -> int:
    return (
        AGAINST_PEOPLE
        | NO_RED_FIVES * (not rules.red_tiles)
        | NO_KUITAN * (not rules.kuitan)
        | EAST_SOUTH * (rules.length not in (LengthRule.EAST, LengthRule.ONE_ROUND))
        | THREE_PLAYERS * (rules.players == 3)
        | CHIPS * (rules.chips != ChipsRule.OFF)
    )


def _can_infer_rules(inferred: Evidence, original: Evidence, rules: Rules) -> bool:
    """Return whether the evidence that a reader infers from Tenhou's own attributes allows the game's `rules`."""
    candidates = {option: (value,) for option, value in inferred.options.items()} | inferred.unknown
    return (
        original.preset.startswith(TENHOU)
        and candidates.keys() >= {*original.options, *original.unknown}
        and all(not values or getattr(rules, option) in values for option, values in candidates.items())
    )


class _TagBuilder:
    """Converts a game's events to tags."""

    def __init__(self, names: tuple[str, ...], result: GameResult, keeps_copies: bool) -> None:
        self.names = names
        self.result = result
        self.keeps_copies = keeps_copies
        self.has_red_fives = bool(result.rules.red_tiles)
        self.has_chips = result.rules.chips != ChipsRule.OFF
        self.allocator = TileIdAllocator(len(names), self.has_red_fives, keeps_copies)
        self.tags: list[str] = []
        self.result_tags: list[tuple[int, str, Attributes]] = []  # each with its index in `tags`, formatted last
        self.round_index = -1
        self.last_discarder = NO_SEAT
        self.result_tag: Attributes = {}  # of the latest win or draw, which also holds its payment and the game's end
        self.chips = [0] * 4

    def add_event(self, event: Event) -> None:
        tags, allocator = self.tags, self.allocator
        if isinstance(event, Draw):
            tile_id = allocator.draw_tile(event.seat, event.tile)
            tags.append(_DRAW_TAG_TEXTS[event.seat][tile_id])
        elif isinstance(event, Discard):
            self.last_discarder = event.seat
            tile_id = allocator.discard_tile(event.seat, event.tile, bool(event.tsumogiri))
            tags.append(_DISCARD_TAG_TEXTS[event.seat][tile_id])
        elif isinstance(event, Call):
            tags.append(_format_tag("N", {"who": event.seat, "m": allocator.declare_meld(event.seat, event.meld)}))
        elif isinstance(event, Riichi):
            tags.append(_format_tag("REACH", {"who": event.seat, "step": 1}))
        elif isinstance(event, Deposit):
            scores = None if event.scores is None else _format_list(self._encode_scores(event.scores))
            tags.append(_format_tag("REACH", {"who": event.seat, "ten": scores, "step": 2}))
        elif isinstance(event, Indicator):
            tags.append(_format_tag("DORA", {"hai": allocator.reveal_indicator(event.tile)}))
        elif isinstance(event, Deal):
            tags.append(_format_tag("INIT", self._start_round(event)))
        elif isinstance(event, Win):
            self._add_result_tag("AGARI", self._encode_win(event))
        elif isinstance(event, Ryuukyoku):
            self._add_result_tag("RYUUKYOKU", self._encode_ryuukyoku(event))
        elif isinstance(event, Payment):
            self._add_payment(event)
        elif isinstance(event, GameEnd):
            self._add_game_end(event)
        elif isinstance(event, Connection):
            reconnection: Attributes = {f"n{event.seat}": _quote_text(self.names[event.seat])}
            tags.append(_format_tag("UN", reconnection) if event.online else _format_tag("BYE", {"who": event.seat}))

    def finish_tags(self) -> list[str]:
        for index, name, attributes in self.result_tags:
            self.tags[index] = _format_tag(name, attributes)
        return self.tags

    def _add_result_tag(self, name: str, attributes: Attributes) -> None:
        self.result_tag = attributes
        self.result_tags.append((len(self.tags), name, attributes))
        self.tags.append("")

    def _make_missing_error(self, message_id: str) -> UnsupportedLogError:
        round_name = self.result.rounds[self.round_index].position.describe_round()
        return UnsupportedLogError(Message(message_id, format_name=FORMAT_NAME, round=round_name))

    def _encode_scores(self, scores: tuple[int, ...] | None) -> list[int]:
        if scores is None:
            raise self._make_missing_error("importers.tenhou:missing.scores")
        if any(score % SCORE_UNIT != 0 for score in scores):
            raise UnsupportedLogError(Message("importers.tenhou_xml:export.score_unit"))
        return [score // SCORE_UNIT for score in _pad_seats(scores)]

    def _start_round(self, deal: Deal) -> Attributes:
        self.round_index += 1
        self.result_tag = {}
        allocator = self.allocator = TileIdAllocator(len(deal.hands), self.has_red_fives, self.keeps_copies)
        hands = [[allocator.draw_tile(seat, tile) for tile in hand] for seat, hand in enumerate(deal.hands)]
        indicator_id = allocator.reveal_indicator(deal.indicator)
        dice = [die - 1 for die in deal.dice or (1, 1)]
        self.chips = _pad_seats(deal.chips or self.chips)
        return {
            "seed": _format_list([deal.wind * 4 + deal.number - 1, deal.honba, deal.sticks, *dice, indicator_id]),
            "ten": _format_list(self._encode_scores(deal.scores)),
            "chip": _format_list(self.chips) if self.has_chips else None,
            "oya": deal.dealer,
            **dict(zip(HAND_ATTRIBUTES, [*map(_format_list, hands), ""], strict=False)),
            "shuffle": deal.seed if self.keeps_copies else None,
        }

    def _encode_win(self, win: Win) -> Attributes:
        allocator = self.allocator
        if win.tile is None or win.hand is None or win.indicators is None or win.honba is None:
            raise self._make_missing_error("importers.tenhou:missing.winning_hand")
        if win.yaku is None or win.points is None:
            raise self._make_missing_error("importers.tenhou:missing.yaku")
        hand_ids = allocator.hands[win.seat] + ([allocator.latest_id] if win.source != win.seat else [])
        hand = win.hand if len(win.hand) % 3 == 2 else (*win.hand, win.tile)
        yaku_pairs = self._encode_yaku(win.seat, win.yaku)
        yaku_ids = [yaku_id for yaku_id, _ in yaku_pairs if yaku_id < _FIRST_DORA_ID]
        is_yakuman = any(not han and yaku_id < _FIRST_DORA_ID for yaku_id, han in yaku_pairs)
        return {
            "ba": _format_list([win.honba, win.sticks or 0]),
            "hai": _format_list(sorted(allocator.match_tiles(hand, hand_ids))),
            "m": _format_list(allocator.match_melds(win.seat, win.melds or ())) or None,
            "machi": allocator.match_tiles([win.tile], hand_ids[::-1])[0],
            "ten": _format_list([win.fu or 0, win.points, LIMITS_BY_ID.index(win.limit or Limit.NONE)]),
            "yaku": None if is_yakuman else _format_pairs(yaku_pairs),
            "yakuman": _format_list(yaku_ids) if is_yakuman else None,
            "chip": _format_pairs(self._encode_yaku(win.seat, win.chips or ())) or None,
            "doraHai": _format_list(allocator.match_indicators(win.indicators, allocator.indicator_ids)),
            "doraHaiUra": _format_list(allocator.match_indicators(win.ura or (), allocator.ura_ids)) or None,
            "who": win.seat,
            "fromWho": win.source,
            "paoWho": None if win.liable == NO_SEAT else win.liable,
        }

    def _encode_yaku(self, seat: SeatIndex, claims: Iterable[YakuClaim]) -> list[tuple[int, int]]:
        """Return each yaku's id and han."""
        claims = expand_coarse_yaku(claims, seat, self.result.rounds[self.round_index], _YAKU_IDS)
        claims = merge_yaku(claims, (Yaku.DORA, Yaku.NORTH_DORA, Yaku.DORA_AND_NORTH), Yaku.DORA_AND_NORTH)
        for yaku, _ in claims:
            if yaku not in _YAKU_IDS:
                raise UnsupportedLogError(Message("importers.tenhou_xml:export.yaku", yaku=yaku))
        return [(_YAKU_IDS[yaku], han) for yaku, han in claims]

    def _encode_ryuukyoku(self, ryuukyoku: Ryuukyoku) -> Attributes:
        if ryuukyoku.reason is None or ryuukyoku.honba is None:
            raise self._make_missing_error("importers.tenhou:missing.draw_reason")
        attributes: Attributes = {
            "type": None if ryuukyoku.reason == Outcome.EXHAUSTIVE else _RYUUKYOKU_TYPE_NAMES[ryuukyoku.reason],
            "ba": _format_list([ryuukyoku.honba, ryuukyoku.sticks or 0]),
            "sc": None,  # set by the payment, and listed here to keep Tenhou's attribute order
        }
        for seat, hand_ids in enumerate(self.allocator.hands):
            if self._is_hand_shown(ryuukyoku, seat):
                logged_hand = ryuukyoku.hands[seat] if ryuukyoku.hands else None
                if logged_hand is not None:
                    hand_ids = self.allocator.match_tiles(logged_hand, [*hand_ids, self.allocator.latest_id])
                attributes[HAND_ATTRIBUTES[seat]] = _format_list(sorted(hand_ids))
        return attributes

    def _is_hand_shown(self, ryuukyoku: Ryuukyoku, seat: SeatIndex) -> bool:
        """Tenhou states who is tenpai, and who caused an abort, only by showing those hands."""
        if ryuukyoku.tenpai is not None:
            return ryuukyoku.tenpai[seat]
        if ryuukyoku.hands is not None and ryuukyoku.seat is None:
            return bool(ryuukyoku.hands) and ryuukyoku.hands[seat] is not None
        is_winner = ryuukyoku.reason == Outcome.TRIPLE_RON and seat != self.last_discarder
        return seat == ryuukyoku.seat or ryuukyoku.reason == Outcome.FOUR_RIICHI or is_winner

    def _add_payment(self, payment: Payment) -> None:
        if not self.result_tag or self.result_tag.get("sc"):
            raise UnsupportedLogError(Message("importers.tenhou_xml:export.payment_without_result"))
        pairs = list(zip(self._encode_scores(payment.before), self._encode_scores(payment.deltas), strict=True))
        if self.has_chips or payment.chip_deltas:
            chips, deltas = _pad_seats(payment.chips_before or self.chips), _pad_seats(payment.chip_deltas or ())
            chip_pairs = list(zip(chips, deltas, strict=True))
            self.chips = [count + delta for count, delta in chip_pairs]
            pairs += chip_pairs
        self.result_tag["sc"] = _format_pairs(pairs)

    def _add_game_end(self, game_end: GameEnd) -> None:
        if game_end.reason == GameEndReason.CLOCK:
            raise UnsupportedLogError(Message("importers.tenhou_xml:export.clock"))
        if game_end.reason != GameEndReason.PLAYED_OUT:
            return
        if not self.result_tag or game_end.results is None:
            raise self._make_missing_error("importers.tenhou:missing.final_results")
        results = [result / 1000 for result in _pad_seats(game_end.results)]
        pairs: list[tuple[object, object]] = list(zip(self._encode_scores(game_end.scores), results, strict=True))
        if self.has_chips or game_end.chips:
            pairs += [(count, 0) for count in _pad_seats(game_end.chips or self.chips)]
        self.result_tag["owari"] = _format_pairs(pairs)
