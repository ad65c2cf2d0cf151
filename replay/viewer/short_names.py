"""Abbreviating players' names for narrow spaces, so that similar names still differ."""

from collections.abc import Sequence
from typing import Final

from rich.cells import cell_len, chop_cells

# In columns, where a Han character takes two.
MAX_NAME_WIDTH: Final = 16
_PART_WIDTH: Final = 7


def abbreviate_names(names: Sequence[str]) -> list[str]:
    """Omit the middle of each long name. If two names differ only there, keep the part in which they differ."""
    abbreviations = list(map(_truncate_middle, names))
    return [
        _keep_difference(name, similar_names)
        if (similar_names := [other for other in names if other != name and _truncate_middle(other) == abbreviation])
        else abbreviation
        for name, abbreviation in zip(names, abbreviations, strict=True)
    ]


def _truncate_middle(name: str) -> str:
    if cell_len(name) <= MAX_NAME_WIDTH:
        return name
    suffixes = (name[-length:] for length in range(_PART_WIDTH + 1, 0, -1))
    return f"{_get_prefix(name)}…{next(suffix for suffix in suffixes if cell_len(suffix) <= _PART_WIDTH + 1)}"


def _keep_difference(name: str, similar_names: list[str]) -> str:
    start = max(_count_common_prefix(name, other) for other in similar_names)
    return f"{_get_prefix(name)}…{_get_prefix(name[start:])}…"


def _count_common_prefix(left: str, right: str) -> int:
    differences = (index for index, pair in enumerate(zip(left, right, strict=False)) if pair[0] != pair[1])
    return next(differences, min(len(left), len(right)))


def _get_prefix(text: str) -> str:
    return "".join(chop_cells(text, _PART_WIDTH)[:1])
