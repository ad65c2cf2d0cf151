"""Assembling the page from its templates, its static files and a game, in every language."""

import base64
import hashlib
import json
import re
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple

from jinja2 import Environment

from replay.explanation.records import GameSummary, TimelineStep
from replay.explanation.ruleset_titles import format_ruleset_title
from replay.model.messages import Message
from replay.model.winds import SeatIndex
from replay.text import render_message, render_text, viewer_script
from replay.text.html_templates import create_environment
from replay.text.languages import Language, get_active_language, use_language
from replay.text.templates import Plural
from replay.text.translation import parse_pattern
from replay.version import get_version
from replay.viewer.delta_encoding import encode_game
from replay.viewer.page_data import PageGame, build_page_step

# The scripts are concatenated in this order and share one scope.
_SCRIPTS: Final = [
    *("dom", "text", "steps", "address", "tiles", "table", "nameplate", "legend"),
    *("finding_panel", "result_panel", "waits_panel", "wall_panel", "missed_wins", "step_panel", "timeline", "chart"),
    *("ruling_sheet", "navigation", "main"),
]
_STYLESHEETS: Final = ("theme", "page", "controls", "panels", "summary", "hands", "tiles", "table", "ruling_sheet")
# Control characters, overrides of the writing direction, and surrogates, which UTF-8 cannot encode.
_UNSAFE_CHARACTER: Final = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class InitialView(NamedTuple):
    round_index: int
    step_index: int
    seat: SeatIndex | None  # the seat at the bottom of the table
    language: Language | None  # None for the browser's language


def render_page(
    game: GameSummary,
    page_game: PageGame,
    steps_by_round: list[list[TimelineStep]],
    initial_view: InitialView,
    back_url: str | None,
) -> str:
    """The active language is the one that a preview without scripts shows."""
    page_steps = [
        [build_page_step(step, page_round) for step in steps]
        for page_round, steps in zip(page_game.rounds, steps_by_round, strict=True)
    ]
    encoded = encode_game(page_game, page_steps)
    environment = _create_environment()
    bodies, string_tables = {}, {}
    for language in Language:
        with use_language(language):
            string_tables[language] = _build_string_table(encoded.messages)
            bodies[language] = environment.get_template("body.html").render(
                game=game,
                page=page_game,
                language=language,
                back_url=back_url,
                ruleset_title=format_ruleset_title(game.rules),
            )
    html = environment.get_template("page.html").render(
        names=page_game.names,
        language=get_active_language(),
        bodies=bodies,
        strings=_serialize_for_script(string_tables),
        data=_serialize_for_script({**encoded.data, "initial": initial_view._asdict()}),
        style="".join(_read_static_file(f"{name}.css") for name in _STYLESHEETS),
        tiles=_read_static_file("tiles.svg"),
        script=_build_script(),
        policy=get_content_security_policy(),
    )
    return _UNSAFE_CHARACTER.sub("\ufffd", html)


@cache
def get_content_security_policy() -> str:
    """Return the policy that every page declares. A server that sends its own with a page must allow as much."""
    script_hash = base64.b64encode(hashlib.sha256(_build_script().encode()).digest()).decode()
    return (
        f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{script_hash}'; "
        "base-uri 'none'; form-action 'none'"
    )


@cache
def _create_environment() -> Environment:
    environment = create_environment("replay.viewer")
    environment.globals.update(languages=list(Language), version=get_version())
    return environment


@cache
def _read_static_file(name: str) -> str:
    return (files("replay.viewer") / "static" / name).read_text("utf-8")


@cache
def _build_script() -> str:
    return '"use strict";\n' + "\n".join(_read_static_file(f"{name}.js") for name in _SCRIPTS)


def _serialize_for_script(value: object) -> str:
    """Return JSON that cannot close the script element that holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _build_string_table(messages: list[Message]) -> dict[str, object]:
    """Return everything that the scripts show in the active language. Labels keep their placeholders."""
    labels = {}
    for key, template in viewer_script.CATALOG.items():
        assert not isinstance(template, Plural)
        placeholders = {name: f"{{{name}}}" for _, name, _ in parse_pattern(template.source) if name}
        labels[key] = render_text(f"viewer_script:{key}", **placeholders)
    return {"tag": get_active_language().html_tag, "labels": labels, "messages": list(map(render_message, messages))}
