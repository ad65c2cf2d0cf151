"""One page of a list of games, after the search and the verdict filter in the request's query."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from math import ceil
from threading import Lock
from typing import Final
from urllib.parse import quote_plus, urlencode

from markupsafe import Markup

from replay.explanation.ruleset_titles import format_ruleset_title
from replay.model.results import Verdict
from replay.report.game_listing import GameDetails, read_game_details
from replay.text import render_text
from replay.text.languages import get_active_language
from replay.text.skipped_checks import format_verdict_qualifiers
from replay.web.event.saved_sheets import read_saved_sheet
from replay.web.game_index import GameIndex, IndexedGame, search_games
from replay.web.rendering import get_environment
from replay.web.routing import PageRequest

PAGE_SIZE: Final = 25
MAX_QUERY_CHARACTERS: Final = 200

# SQLite releases the GIL for each row, so concurrent threads would spend more time switching than reading.
_QUERY_LOCK: Final = Lock()


@dataclass(frozen=True)
class Listing:
    path: str
    query: str
    verdict: Verdict | None
    verdict_counts: dict[Verdict, int]  # among the games that match `query`, worst first
    page_number: int
    page_count: int
    rows: Markup

    def build_url(self, verdict: Verdict | None, page_number: int = 1) -> str:
        parameters = {"q": self.query, "verdict": verdict, "page": page_number if page_number > 1 else None}
        return f"{self.path}?{urlencode({name: value for name, value in parameters.items() if value})}".rstrip("?")


def build_listing(request: PageRequest, index: GameIndex, games: list[IndexedGame]) -> Listing:
    query = request.query.get("q", "").strip()[:MAX_QUERY_CHARACTERS]
    games = search_games(games, query)
    counts = Counter([game.record.verdict for game in games])
    verdict = next((verdict for verdict in Verdict if verdict == request.query.get("verdict")), None)
    if verdict:
        games = [game for game in games if game.record.verdict is verdict]
    page_count = max(ceil(len(games) / PAGE_SIZE), 1)
    page_text = request.query.get("page", "")[:9]
    page_number = min(max(int(page_text), 1), page_count) if page_text.isdecimal() else 1
    page_games = games[(page_number - 1) * PAGE_SIZE : page_number * PAGE_SIZE]
    return Listing(
        path=request.http.url.path,
        query=query,
        verdict=verdict,
        verdict_counts={choice: counts[choice] for choice in Verdict if counts[choice] or choice is verdict},
        page_number=page_number,
        page_count=page_count,
        rows=render_rows(request, index, page_games, request.is_referee and index.url_prefix == "/games"),
    )


def render_rows(request: PageRequest, index: GameIndex, games: list[IndexedGame], can_remove: bool) -> Markup:
    if not games:
        return Markup()
    compute_rows = partial(_render_rows, request, index, games, can_remove)
    if request.services.auditor.is_busy:
        return compute_rows()
    key = (request.services.auditor.version, get_active_language(), can_remove, *(game.source for game in games))
    return request.services.get_cached_page(key, compute_rows)


def _render_rows(request: PageRequest, index: GameIndex, games: list[IndexedGame], can_remove: bool) -> Markup:
    with _QUERY_LOCK:
        all_details = read_game_details(index.report_path, [game.record for game in games])
    facts: dict[tuple[object, ...], str] = {}  # Most rows of a page have the same.
    rows = []
    for game, details in zip(games, all_details, strict=True):
        if details:
            key = (game.record.round_count, details.ruleset, details.unchecked, repr(details.inferred))
            if key not in facts:
                facts[key] = _format_facts(request, game.record.round_count, details)
            rows.append((game, details, facts[key], quote_plus(game.name)))
    editable_ids = {game.record.id for game in games if can_remove and read_saved_sheet(request.services, game)}
    template = get_environment().get_template("game_rows.html")
    return Markup(template.render(request=request, rows=rows, can_remove=can_remove, editable_ids=editable_ids))


def _format_facts(request: PageRequest, round_count: int, details: GameDetails) -> str:
    ruleset = request.directory.hide_paths(format_ruleset_title(details.ruleset or ""))
    rounds = render_text("audit:round_count", count=round_count) if round_count else ""
    return " · ".join(filter(None, [ruleset, rounds, *format_verdict_qualifiers(details.unchecked, details.inferred)]))
