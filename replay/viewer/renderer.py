"""``replay.view``: choosing where the page opens, and writing its file."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

from replay.explanation.audited_source import AuditedSource
from replay.explanation.available_moves import list_plausible_moves
from replay.explanation.records import TimelineStep
from replay.explanation.step_selection import choose_focus_step, select_steps
from replay.explanation.timeline import find_event_step
from replay.model.finding_codes import Severity
from replay.model.messages import InvalidValueError, Message
from replay.model.rules import Rules
from replay.sources import Entry, GameInput, Source
from replay.sources.discovery import split_source
from replay.sources.drafts import open_output_file
from replay.sources.output_files import (
    check_output_path,
    check_overwrite,
    find_available_path,
    generate_numbered_paths,
    get_output_stem,
)
from replay.text.languages import get_active_language, use_language
from replay.viewer.page_data import build_page_game, merge_steps_into_result
from replay.viewer.page_html import InitialView, render_page

_DIRECTORIES: Final = re.compile(r"^.*[/\\]", re.DOTALL)
_PAGE_HEADER: Final = re.compile(rb'<!doctype html>.*<meta name="generator" content="riichi-replay ', re.DOTALL)


def view(
    log: GameInput,
    output: Source | None = None,
    *,
    round: str | None = None,
    turn: int | None = None,
    seat: str | int | None = None,
    player: str | None = None,
    event: int | None = None,
    rules: Source | Rules | None = None,
    encoding: str | None = None,
    force: bool = False,
    language: str | None = None,
    back_url: str | None = None,
    wall_hashes: str | Iterable[str] = (),
) -> str:
    """Return the page's HTML, and write it to `output` if that is given.

    The page opens at the location given, as for `explain`, or else on the first finding. An existing `output` is
    replaced only if it is an earlier page, or with `force`. The log and the ruleset file are never replaced.

    The page holds every language. It opens in `language`, or else in that of the reader's browser. With `back_url`,
    it has a link to a list of games at that address. `wall_hashes` are hashes noted during play, as for `judge`.
    """
    if back_url is not None and urlsplit(back_url.strip()).scheme not in ("", "http", "https"):
        raise InvalidValueError(Message("viewer:invalid_back_url", url=repr(back_url)))
    with use_language(language):
        if output is not None:
            sources = [log] if isinstance(log, str | os.PathLike) else []
            entry_path = split_source(log.source)[0] if isinstance(log, Entry) else None
            check_output_path(output, sources, [rules, entry_path])
            check_overwrite(output, "view", _is_page, force)
        source = AuditedSource(log, rules, encoding, wall_hashes)
        round_index = source.select_round(round, turn, event)
        seat_index = source.select_seat(round_index, seat, player)
        game, steps_by_round = source.build_timeline(range(len(source.result.rounds)), list_plausible_moves)
        if not game.has_tiles:
            steps_by_round = list(map(merge_steps_into_result, steps_by_round))
        if round_index is None:
            round_index, step_index = _find_first_finding(steps_by_round)
        elif turn is None and event is None:
            step_index = find_event_step(steps_by_round[round_index], None)
        else:
            steps = steps_by_round[round_index]
            indexes = select_steps(steps, game.rounds[round_index], turn, event)
            step_index = choose_focus_step(steps, indexes, seat_index)
        # The page is sent to other people, so it must not reveal local directories.
        game = game._replace(source=_remove_directories(game.source))
        page_game = build_page_game(game, source.result.rounds, steps_by_round, len(source.game.events))
        initial_view = InitialView(round_index, step_index, seat_index, get_active_language() if language else None)
        html = render_page(game, page_game, steps_by_round, initial_view, back_url)
        if output is not None:
            with open_output_file(output) as stream:
                stream.write(html.encode())
    return html


def choose_page_path(entry: Entry, directory: Path, force: bool = False) -> Path:
    """Name the page after the log. Without `force`, skip existing files other than a page of the same log."""
    candidates = generate_numbered_paths(directory / f"{get_output_stem(entry.source)}.html")
    return find_available_path(
        candidates, lambda path: force or (_is_page(path) and entry.sha256.encode() in path.read_bytes())
    )


def _is_page(path: Path) -> bool:
    with path.open("rb") as stream:
        return _PAGE_HEADER.match(stream.read(1024)) is not None


def _remove_directories(source: str) -> str:
    """Keep the names of the file and of an archive's member. A directory's name may itself contain ``!``."""
    path, selector = split_source(source)
    return _DIRECTORIES.sub("", path) + _DIRECTORIES.sub("!" if path else "", selector)


def _find_first_finding(steps_by_round: list[list[TimelineStep]]) -> tuple[int, int]:
    """Return the round index and step index of the first error, else the first warning, else the first deal."""
    candidates = [
        (finding.severity != Severity.ERROR, round_index, step_index)
        for round_index, steps in enumerate(steps_by_round)
        for step_index, step in enumerate(steps)
        for finding in step.findings
    ]
    return min(candidates)[1:] if candidates else (0, 0)
