"""Writes a game as MJAI, with the fields that Mortal reads and those of the original server."""

from typing import Final

import orjson

from importers.common.export_losses import (
    list_platform_losses,
    omit_draws_and_discards,
    reject_rulings,
    reject_unknown_indicators,
)
from importers.common.json_fields import Fields
from importers.common.move_lines import MoveLineCache
from importers.common.profiles import serialize_profiles
from importers.events.header import encode_evidence
from importers.mjai.codes import (
    EXTENSION_KEY,
    HIDDEN_TILE,
    NAME_BY_MELD_TYPE,
    NAME_BY_YAKU,
    NAMES_BY_DRAW_REASON,
    YAKUMAN_FAN,
    format_tile_name,
)
from replay.model.document import ExportOutput
from replay.model.errors import UnsupportedLogError
from replay.model.events import (
    Call,
    Deal,
    Deposit,
    Discard,
    Draw,
    Event,
    GameEnd,
    GameEndReason,
    Indicator,
    Payment,
    Riichi,
    Ryuukyoku,
    Win,
)
from replay.model.game import Game, IndicatorTiming
from replay.model.melds import Meld, MeldType
from replay.model.messages import Message
from replay.model.results import GameResult
from replay.model.rule_choices import LengthRule
from replay.model.rules import RIICHI_STICK_POINTS
from replay.model.tiles import EAST, Tile, make_tile
from replay.model.yaku import DORA_TYPES, Yaku

_DORA_YAKU: Final = frozenset([*DORA_TYPES, Yaku.DORA_AND_NORTH, Yaku.ANY_DORA])
_RIICHI_YAKU: Final = frozenset([Yaku.RIICHI, Yaku.DOUBLE_RIICHI])
_END_KYOKU_LINE: Final = b'{"type":"end_kyoku"}\n'
_MOVE_LINES: Final = MoveLineCache(lambda event: _dump_line(_encode_event(event, 0)))


def write(game: Game, result: GameResult, completed_game: Game) -> ExportOutput:
    return write_dialect(game, result, completed_game, is_riichienv=False)


def write_dialect(game: Game, result: GameResult, completed_game: Game, is_riichienv: bool) -> ExportOutput:
    outline = omit_draws_and_discards(game)
    reject_rulings(outline, "MJAI")
    reject_unknown_indicators(outline, "MJAI")
    if any(isinstance(event, GameEnd) and event.reason is GameEndReason.CLOCK for event in outline.events):
        raise UnsupportedLogError(Message("importers.mjai:export.clock"))
    lines = [_dump_line(_encode_start_game(game, result))]
    result_line: Fields = {}  # of the latest hora or ryukyoku, which also holds its payment
    result_index = -1  # of that line in `lines`
    has_round_result = False  # the round has had its hora or ryukyoku, and still needs its end_kyoku
    for event in completed_game.events:
        if isinstance(event, (Draw, Discard)):
            lines.append(_MOVE_LINES.get_line(event))
            continue
        if has_round_result and isinstance(event, (Deal, GameEnd)):
            lines.append(_END_KYOKU_LINE)
            has_round_result = False
        if isinstance(event, Payment):
            if result_index == len(lines) - 1:
                result_line.update(_drop_nulls(deltas=event.deltas, scores=event.after))
                lines[-1] = _dump_line(result_line)
            continue
        line = _encode_event(event, len(game.header.names))
        if line is None:
            continue
        if is_riichienv:
            _adapt_to_riichienv(event, line)
        if isinstance(event, (Win, Ryuukyoku)):
            has_round_result, result_line, result_index = True, line, len(lines)
        lines.append(_dump_line(line))
    if has_round_result:
        lines.append(_END_KYOKU_LINE)
    return ExportOutput(b"".join(lines), _list_losses(outline))


def _dump_line(line: Fields | None) -> bytes:
    return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)


def _adapt_to_riichienv(event: Event, line: Fields) -> None:
    if isinstance(event, Call) and event.meld.type is MeldType.NORTH:
        line["type"] = "kita"
    elif isinstance(event, Win) and event.han is not None and not event.yakuman:
        line["han"] = event.han


def _list_losses(game: Game) -> list[Message]:
    deals = [event for event in game.events if isinstance(event, Deal)]
    game_ends = [event for event in game.events if isinstance(event, GameEnd)]
    losses = list_platform_losses(game)
    if game.header.seed or any(deal.seed for deal in deals):
        losses.append(Message("export_losses:wall_seed"))
    if any(deal.dice for deal in deals):
        losses.append(Message("export_losses:dice"))
    if any(deal.chips for deal in deals) or any(game_end.chips for game_end in game_ends):
        losses.append(Message("export_losses:chips"))
    if any(game_end.results for game_end in game_ends):
        losses.append(Message("importers.mjai:loss.final_results"))
    return losses


def _encode_start_game(game: Game, result: GameResult) -> Fields:
    header = game.header
    metadata = {
        "log_id": header.log_id,
        "date": header.date,
        "title": header.title,
        "excerpt": header.excerpt,
        "indicators_dropped": header.indicator_timing is IndicatorTiming.DROPPED,
        "room": header.room,
        "profiles": serialize_profiles(header.profiles),
    }
    return {
        "type": "start_game",
        "names": header.names,
        "kyoku_first": 4 if result.rules.length == LengthRule.EAST else 0,
        "aka_flag": bool(result.rules.red_tiles),
        EXTENSION_KEY: encode_evidence(header.evidence) | {key: value for key, value in metadata.items() if value},
    }


def _drop_nulls(**fields: object) -> Fields:
    return {key: value for key, value in fields.items() if value is not None}


def _encode_tiles(tiles: tuple[Tile, ...] | None) -> list[str] | None:
    return None if tiles is None else [format_tile_name(tile) for tile in tiles]


def _encode_event(event: Event, player_count: int) -> Fields | None:
    """Return None for an event that MJAI has no line for."""
    if isinstance(event, Draw):
        return {"type": "tsumo", "actor": event.seat, "pai": format_tile_name(event.tile)}
    if isinstance(event, Discard):
        tile_name = format_tile_name(event.tile)
        return {"type": "dahai", "actor": event.seat, "pai": tile_name, "tsumogiri": bool(event.tsumogiri)}
    if isinstance(event, Call):
        return {"type": NAME_BY_MELD_TYPE[event.meld.type], "actor": event.seat, **_encode_meld(event.meld)}
    if isinstance(event, Riichi):
        return {"type": "reach", "actor": event.seat}
    if isinstance(event, Deposit):
        deltas = [-RIICHI_STICK_POINTS if seat == event.seat else 0 for seat in range(player_count)]
        return _drop_nulls(type="reach_accepted", actor=event.seat, deltas=deltas, scores=event.scores)
    if isinstance(event, Indicator):
        return {"type": "dora", "dora_marker": format_tile_name(event.tile)}
    if isinstance(event, Deal):
        return _encode_deal(event)
    if isinstance(event, Win):
        return _encode_win(event)
    if isinstance(event, Ryuukyoku):
        return _encode_ryuukyoku(event)
    if isinstance(event, GameEnd) and event.reason is not GameEndReason.ABANDONED:
        return _drop_nulls(type="end_game", scores=event.scores)
    return None


def _encode_deal(deal: Deal) -> Fields:
    return _drop_nulls(
        type="start_kyoku",
        bakaze=format_tile_name(make_tile(EAST + deal.wind)),
        dora_marker=format_tile_name(deal.indicator),
        kyoku=deal.number,
        honba=deal.honba,
        kyotaku=deal.sticks,
        oya=deal.dealer,
        scores=deal.scores,
        tehais=[_encode_tiles(hand) for hand in deal.hands],
    )


def _encode_meld(meld: Meld) -> Fields:
    if meld.type is MeldType.CLOSED_KAN:
        return {"consumed": _encode_tiles(meld.tiles)}
    if meld.type is MeldType.NORTH:
        return {"pai": format_tile_name(meld.tiles[0])}
    if meld.type is MeldType.ADDED_KAN:
        return {"pai": format_tile_name(meld.tiles[-1]), "consumed": _encode_tiles(meld.tiles[:-1])}
    if meld.called not in meld.tiles:
        raise UnsupportedLogError(Message("importers.mjai:export.missing_called_tile"))
    consumed = list(meld.tiles)
    consumed.remove(meld.called)
    return {"target": meld.source, "pai": format_tile_name(meld.called), "consumed": _encode_tiles(tuple(consumed))}


def _encode_win(win: Win) -> Fields:
    yaku_pairs = None
    is_without_riichi = False
    if win.yaku is not None:
        is_without_riichi = not win.yakuman and all(yaku not in _RIICHI_YAKU for yaku, _ in win.yaku)
        # A yaku with 0 han is a yakuman, but some logs also list ura dora with 0 han.
        yaku_pairs = [
            [NAME_BY_YAKU.get(yaku, yaku), han or YAKUMAN_FAN]
            for yaku, han in win.yaku
            if han or yaku not in _DORA_YAKU
        ]
    return _drop_nulls(
        type="hora",
        actor=win.seat,
        target=win.source,
        pai=None if win.tile is None else format_tile_name(win.tile),
        ura_markers=[] if win.ura is None and is_without_riichi else _encode_tiles(win.ura),
        hora_tehais=_encode_tiles(win.hand),
        yakus=yaku_pairs,
        fu=win.fu,
        fan=YAKUMAN_FAN * win.yakuman if win.yakuman else win.han,
        hora_points=win.points,
    )


def _encode_ryuukyoku(draw: Ryuukyoku) -> Fields:
    return _drop_nulls(
        type="ryukyoku",
        actor=draw.seat,
        reason=None if draw.reason is None else NAMES_BY_DRAW_REASON[draw.reason][0],
        tehais=None if draw.hands is None else [_encode_tiles(hand) or [HIDDEN_TILE] * 13 for hand in draw.hands],
        tenpais=draw.tenpai,
    )
