"""Showing a long list one page at a time."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Final, NamedTuple
from urllib.parse import urlencode

from replay.tournament.name_matching import normalize_key
from replay.web.routing import PageRequest

PAGE_SIZE: Final = 50

_MAX_CACHED_TEXTS: Final = 20_000
_KEPT_PARAMETERS: Final = ("name", "stage", "search")


class Page[T](NamedTuple):
    items: Sequence[T]
    number: int
    page_count: int
    item_count: int
    previous_url: str | None
    next_url: str | None


def select_page[T](request: PageRequest, items: Sequence[T], page_size: int = PAGE_SIZE) -> Page[T]:
    """The query parameter `page` counts from 1. A value out of range selects the nearest page."""
    page_count = max(1, -(-len(items) // page_size))
    text = request.query.get("page", "")[:9]
    number = min(max(int(text) if text.isdecimal() else 1, 1), page_count)
    query = {name: request.query[name] for name in _KEPT_PARAMETERS if name in request.query}
    previous_url, next_url = (
        f"?{urlencode({**query, 'page': other})}" if 1 <= other <= page_count else None
        for other in (number - 1, number + 1)
    )
    start = (number - 1) * page_size
    return Page(items[start : start + page_size], number, page_count, len(items), previous_url, next_url)


def filter_items[T](
    request: PageRequest, items: Sequence[T], list_texts: Callable[[T], Iterable[str | None]]
) -> Sequence[T]:
    """Keep the items that have the query parameter `search` in one of their texts."""
    if not (search := normalize_key(request.query.get("search", ""))):
        return items
    return [item for item in items if search in _join_normalized(tuple(list_texts(item)))]


@lru_cache(_MAX_CACHED_TEXTS)
def _join_normalized(texts: tuple[str | None, ...]) -> str:
    return normalize_key("\n".join(filter(None, texts)))
