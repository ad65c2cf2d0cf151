"""Scoring a hand from tapped tiles, or from its han and fu."""

from functools import cache
from importlib.resources import files
from typing import Any, Final

from markupsafe import Markup
from starlette.datastructures import QueryParams
from starlette.responses import Response

import replay
from replay.calculator.breakdown import list_fu_rows, list_payment_steps, list_yaku_rows
from replay.model.messages import Message
from replay.model.rules import Rules
from replay.model.tiles import Tile, format_hand, format_tile, get_kind, is_red, make_tile, parse_tile
from replay.model.winds import WIND_NAMES
from replay.scoring.descriptions import describe_value
from replay.web.event.rendering import adapt_message, render_event_page
from replay.web.event.rule_choices import select_rules
from replay.web.event.tile_picker import MELD_SIZES, TilePicker
from replay.web.roles import Role
from replay.web.routing import PageRequest, make_route

DEFAULT_PRESET: Final = "tenhou"
FU_CHOICES: Final = (20, 25, 30, 40, 50, 60, 70, 80, 90, 100, 110)
FLAGS: Final = ("riichi", "ippatsu", "double_riichi", "rinshan", "chankan", "last_tile", "first_turn")


def show_tile_form(request: PageRequest) -> Response:
    selected = select_rules(request.services, request.query.get("rules", ""), DEFAULT_PRESET)
    rules = selected.rules
    red_tiles = [make_tile(get_kind(parse_tile(name)), red=True) for name in rules.red_tiles]
    picker = TilePicker(request.query)
    picker.apply_action(request.query.get("action", ""), red_tiles)
    try:
        result = _score_tiles(picker, request.query, rules)
    except replay.HandError as error:
        result = {"error": adapt_message(error.message)}
    return render_event_page(
        request,
        "score_tiles.html",
        selected=selected,
        picker=picker,
        result=result,
        keyboard_rows=_build_keyboard(red_tiles),
        red_kinds={get_kind(tile) for tile in red_tiles},
        meld_types=list(MELD_SIZES),
        flags=FLAGS,
        sprite=_read_viewer_file("tiles.svg"),
        wind_names=WIND_NAMES,
        format_tile=format_tile,
        parse_tile=parse_tile,
        get_kind=get_kind,
        is_red=is_red,
    )


def show_han_form(request: PageRequest) -> Response:
    query = request.query
    selected = select_rules(request.services, query.get("rules", ""), DEFAULT_PRESET)
    han = query.get("han", "")
    value_arguments: dict[str, Any] = {"han": _parse_count(han), "fu": _parse_count(query.get("fu", "")) or None}
    if han.startswith("yakuman"):
        value_arguments = {"yakuman": _parse_count(han.removeprefix("yakuman"))}
    result: dict[str, Any] = {}
    try:
        if han:
            value = replay.score(rules=selected.rules, **value_arguments, **_read_payment_arguments(query))
            result = {"value": value}
    except replay.HandError as error:
        result = {"error": error.message}
    return render_event_page(
        request, "score_han.html", selected=selected, result=result, fu_choices=FU_CHOICES, wind_names=WIND_NAMES
    )


def send_tile_stylesheet(_: PageRequest) -> Response:
    return Response(_read_viewer_file("tiles.css"), media_type="text/css")


@cache
def _read_viewer_file(name: str) -> Markup:
    return Markup((files("replay.viewer") / "static" / name).read_text("utf-8"))


def _build_keyboard(red_tiles: list[Tile]) -> list[list[Tile]]:
    rows = [[make_tile(kind) for kind in range(start, min(start + 9, 34))] for start in range(0, 34, 9)]
    for tile in dict.fromkeys(red_tiles):
        rows[get_kind(tile) // 9].append(tile)
    return rows


def _parse_count(text: str) -> Any:
    """Return other text as it is, for `replay.score` to reject."""
    return int(text or 0) if not text or (text.isdecimal() and len(text) < 10) else text


def _read_payment_arguments(query: QueryParams) -> dict[str, Any]:
    return {
        "tsumo": bool(query.get("tsumo")),
        "riichi": bool(query.get("riichi")),
        "seat": query.get("seat", "South"),
        "honba": _parse_count(query.get("honba", "")),
        "sticks": _parse_count(query.get("sticks", "")),
    }


def _score_tiles(picker: TilePicker, query: QueryParams, rules: Rules) -> dict[str, Any]:
    """Return the template's `result`, which is empty until the hand has all its tiles."""
    if picker.missing_tile_count > 0:
        return {}
    if picker.missing_tile_count < 0:
        return {"error": Message("web_score:too_many_tiles", count=-picker.missing_tile_count)}
    situation: dict[str, Any] = {
        **_read_payment_arguments(query),
        **{flag: bool(query.get(flag)) for flag in FLAGS},
        **{name: picker.format_group(name) for name in ("dora", "ura", "discards")},
        **{name: [format_hand(meld.tiles) for meld in picker.melds if meld.type == name] for name in MELD_SIZES},
        "round": query.get("round", "East"),
        "liable": query.get("liable") or None,
        "norths": _parse_count(query.get("norths", "")) if rules.players == 3 else 0,
    }
    hand = picker.format_group("hand")
    if not picker.groups["win"]:
        waits = replay.waits(hand, rules=rules, **situation)
        return {"waits": waits} if waits else {"error": Message("calculator:noten")}
    value = replay.score(hand, picker.format_group("win"), rules=rules, **situation)
    best = value.scores[0]
    return {
        "value": value,
        "description": describe_value(best),
        "yaku_rows": list_yaku_rows(best),
        "fu_rows": list_fu_rows(best),
        "steps": list_payment_steps(best, value.hand, rules),
    }


ROUTES: Final = [
    make_route("GET", "/score", show_tile_form, Role.PLAYER),
    make_route("GET", "/score/han", show_han_form, Role.PLAYER),
    make_route("GET", "/score/tiles.css", send_tile_stylesheet, Role.PLAYER),
]
