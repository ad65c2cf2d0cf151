"""The tiles that have been tapped on the scoring page. The page's query holds them, and each tap is an action."""

from typing import Final, NamedTuple

from starlette.datastructures import QueryParams

from replay.model.tiles import (
    EAST,
    Tile,
    format_hand,
    format_tile,
    get_kind,
    is_red,
    make_tile,
    parse_tile,
    parse_tiles,
)

GROUP_SIZES: Final = {"hand": 13, "win": 1, "dora": 5, "ura": 5, "discards": 30}
# By the name of the parameter of `replay.score`.
MELD_SIZES: Final = {"chi": 3, "pon": 3, "kan": 4, "closed_kan": 4}
MAX_MELD_COUNT: Final = 4

_SUIT_SIZE: Final = 9


class PickedMeld(NamedTuple):
    type: str
    tiles: list[Tile]

    @property
    def key(self) -> str:
        return f"{self.type}:{format_hand(self.tiles)}"


class TilePicker:
    """Raises InvalidValueError if the query or an action has invalid tile notation."""

    def __init__(self, query: QueryParams) -> None:
        self.groups = {name: parse_tiles(query.get(name, ""))[:size] for name, size in GROUP_SIZES.items()}
        keys = [key.partition(":") for key in query.getlist("meld")[:MAX_MELD_COUNT]]
        self.melds = [PickedMeld(name, parse_tiles(text)[:4]) for name, _, text in keys if name in MELD_SIZES]
        self.selected_target = "hand"  # a group or a meld type
        self._select_target(query.get("target", ""))

    @property
    def missing_tile_count(self) -> int:
        return GROUP_SIZES["hand"] - 3 * len(self.melds) - len(self.groups["hand"])

    @property
    def target(self) -> str:
        """Where the next tile goes. After a full hand comes its winning tile."""
        return "win" if self.selected_target == "hand" and self.missing_tile_count <= 0 else self.selected_target

    def format_group(self, name: str) -> str:
        """Unlike `format_hand`, this keeps the order of the taps."""
        return "".join(map(format_tile, self.groups[name]))

    def apply_action(self, action: str, red_tiles: list[Tile]) -> None:
        """`red_tiles` are those of the set, with repeats."""
        verb, _, argument = action.partition(":")
        meld = next((meld for meld in self.melds if meld.key == argument), None)
        if verb == "target":
            self._select_target("hand" if argument == self.selected_target and argument in MELD_SIZES else argument)
        elif verb == "add":
            self._add_tile(parse_tile(argument))
        elif verb == "undo":
            self._remove_last_tile()
        elif verb == "red" and meld:
            _cycle_red_tiles(meld.tiles, red_tiles)
        elif verb == "remove" and meld:
            self.melds.remove(meld)
        elif verb == "remove":
            name, _, text = argument.partition(":")
            if name in self.groups and (tile := parse_tile(text)) in self.groups[name]:
                self.groups[name].remove(tile)
                self.selected_target = name

    def _select_target(self, name: str) -> None:
        if name in GROUP_SIZES or name in MELD_SIZES:
            self.selected_target = name

    def _add_tile(self, tile: Tile) -> None:
        target = self.target
        if target in MELD_SIZES:
            if len(self.melds) < MAX_MELD_COUNT:
                self.melds.append(PickedMeld(target, _build_meld_tiles(target, tile)))
            self.selected_target = "hand"
        elif target == "win":
            self.groups["win"], self.selected_target = [tile], "hand"
        elif len(self.groups[target]) < GROUP_SIZES[target]:
            self.groups[target].append(tile)

    def _remove_last_tile(self) -> None:
        names = ("win", "hand") if self.target == "win" else (self.target,)
        for name in names:
            if self.groups.get(name):
                self.groups[name].pop()
                self.selected_target = "hand" if name == "win" else name
                return


def _build_meld_tiles(meld_type: str, tile: Tile) -> list[Tile]:
    """A chi starts at `tile`, or is 789 for an 8 or a 9. `replay.score` rejects one of honours."""
    kind = get_kind(tile)
    if meld_type == "chi" and kind < EAST:
        first_kind = min(kind, kind - kind % _SUIT_SIZE + _SUIT_SIZE - 3)
        return [tile if other == kind else make_tile(other) for other in range(first_kind, first_kind + 3)]
    return [make_tile(kind), tile] + [make_tile(kind)] * (MELD_SIZES[meld_type] - 2)


def _cycle_red_tiles(tiles: list[Tile], red_tiles: list[Tile]) -> None:
    """Make one more of `tiles` red or, if the set has no more, all of them plain."""
    # From the second tile on, since the outer tiles of a closed kan are face down.
    for index in [*range(1, len(tiles)), 0]:
        red_tile = make_tile(get_kind(tiles[index]), red=True)
        if not is_red(tiles[index]) and tiles.count(red_tile) < red_tiles.count(red_tile):
            tiles[index] = red_tile
            return
    tiles[:] = [make_tile(get_kind(tile)) for tile in tiles]
