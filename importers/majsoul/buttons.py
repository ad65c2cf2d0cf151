"""Reads a player's input in a Mahjong Soul record as the button that was pressed."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final

from importers.majsoul import codes
from importers.majsoul.message_adapter import MessageAdapter
from replay.model.actions import Action
from replay.model.events import PASS_BUTTON, Button
from replay.model.tiles import Tile
from replay.model.winds import SeatIndex

_AUTOMATIC_TIME_USE: Final = 1_000_000  # the `timeuse` of a press that the client makes for the player
_DISCARD_BUTTON: Final[str] = Action.DISCARD.value

_make_button: Final[Callable[[SeatIndex, str, tuple[Tile, ...] | None, bool | None], Button]] = lru_cache(maxsize=1024)(
    Button
)


def read_button(entry: MessageAdapter, is_own_turn: bool, menus: list[MessageAdapter]) -> Button | None:
    """`entry` is a GameUserInput, and `menus` are the OptionalOperationLists of the latest record."""
    seat, request = entry.get_int("seat"), entry.get_child("operation" if is_own_turn else "cpg")
    if request.get_bool("cancel_operation"):
        pressed, code = PASS_BUTTON, 0
    else:
        code = request.get_int("type")
        if code != codes.DISCARD_OPERATION and code not in codes.ACTION_BY_OPERATION:
            return None
        pressed = _DISCARD_BUTTON if code == codes.DISCARD_OPERATION else str(codes.ACTION_BY_OPERATION[code])
    tiles: tuple[Tile, ...] | None = None
    if code and is_own_turn and request.get_string("tile"):
        tiles = (request.get_tile("tile"),)
    is_late = False
    for menu in menus:
        if menu.get_int("seat") == seat:
            is_late = _is_late(request, menu)
            if code in codes.MELD_OPERATIONS:
                chosen_tiles = _read_chosen_tiles(request, menu, code)
                tiles = tiles if chosen_tiles is None else chosen_tiles
    return _make_button(seat, pressed, tiles, True if is_late else None)


def _is_late(request: MessageAdapter, menu: MessageAdapter) -> bool:
    """`timeuse` is in whole seconds, and the menu's time limit in milliseconds."""
    seconds = request.get_int("timeuse")
    if seconds == 0 or seconds == _AUTOMATIC_TIME_USE:
        return False
    return 0 < menu.get_int("time_fixed") + menu.get_int("time_add") <= (seconds + 1) * 1000


def _read_chosen_tiles(request: MessageAdapter, menu: MessageAdapter, code: int) -> tuple[Tile, ...] | None:
    """`index` selects one of the offered combinations. Return None if `menu` has none for the operation `code`."""
    for operation in menu.get_children("operation_list"):
        combinations = operation.get_strings("combination")
        if combinations and operation.get_int("type") == code:
            index = request.get_int("index")
            if not 0 <= index < len(combinations):
                return ()
            return codes.parse_joined_tiles(combinations[index], "|", "combination")
    return None
