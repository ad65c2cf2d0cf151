"""The umas that a sheet may have been computed with by mistake."""

from collections.abc import Iterable
from typing import Final

from replay.model.rules import Rules

type PlaceBonuses = tuple[int, ...]  # the uma and oka of each place, in points

# Two results of one game that differ only in their uma and oka usually differ by a multiple of this.
UMA_STEP: Final = 5000

# By the number of players: what the upper places gain and the lower places lose.
_COMMON_UMAS: Final[dict[int, list[tuple[int, ...]]]] = {
    4: [
        (0, 0),
        (10, 5),
        (15, 5),
        (20, 10),
        (30, 10),
        (30, 15),
        (30, 20),
        (40, 20),
        (45, 15),
        (50, 20),
        (8, 4),
        (12, 4),
    ],
    3: [(0,), (10,), (15,), (20,), (30,)],
}


def get_place_bonuses(rules: Rules | None) -> PlaceBonuses | None:
    """Return None if the uma is unknown, or depends on the scores."""
    if rules is None or rules.floating_uma:
        return None
    return _add_oka([round(1000 * uma) for uma in rules.uma], rules, rules.oka)


def list_other_bonuses(rules: Rules) -> list[PlaceBonuses]:
    """Return each common uma and that of `rules`, with and without the oka, apart from the correct one."""
    umas = [
        [1000 * uma for uma in (*gains, *[0] * (rules.players % 2), *(-gain for gain in reversed(gains)))]
        for gains in _COMMON_UMAS.get(rules.players, ())
    ]
    umas.append([round(1000 * uma) for uma in rules.uma])
    candidates = {_add_oka(uma, rules, has_oka) for uma in umas for has_oka in (True, False)}
    return sorted(candidates - {get_place_bonuses(rules)})


def compute_uma_offset(bonuses: PlaceBonuses, rules: Rules | None, place: int, tie_count: int) -> float:
    """Return by how much `bonuses` change a result at `place`, which `tie_count` players share."""
    correct_bonuses = get_place_bonuses(rules)
    if correct_bonuses is None or len(correct_bonuses) != len(bonuses):
        return 0
    shared_places = slice(place - 1, place - 1 + tie_count)
    return (sum(bonuses[shared_places]) - sum(correct_bonuses[shared_places])) / tie_count


def _add_oka(uma: Iterable[int], rules: Rules, has_oka: bool) -> PlaceBonuses:
    first, *others = uma
    return (first + has_oka * rules.players * (rules.return_points - rules.start_points), *others)
