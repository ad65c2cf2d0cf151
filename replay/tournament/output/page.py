"""Standings as one offline page, and the Jinja macros that it is made of."""

from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from replay.text.html_templates import create_environment
from replay.text.languages import get_active_language
from replay.text.skipped_checks import format_inferred_options, format_unchecked
from replay.tournament.output import tables
from replay.tournament.output.chart import build_chart
from replay.tournament.output.checksums import PLACEHOLDER
from replay.tournament.records import Standings
from replay.utilities.escaping import escape_controls
from replay.version import get_version


def _format_points(points: int, decimal_count: int = 1) -> str:
    """A minus sign is as wide as a plus sign, which keeps a column aligned."""
    return tables.format_decimal(points, decimal_count, "+" if points else "-").replace("-", "−")


def _escape_text(value: object) -> object:
    return escape_controls(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _create_environment() -> Environment:
    environment = create_environment("replay.tournament.output", _escape_text)
    environment.filters["thousands"] = _format_points
    environment.globals.update(
        format_unchecked=format_unchecked,
        format_inferred_options=format_inferred_options,
        build_chart=build_chart,
        tables=tables,
    )
    return environment


def load_macros() -> Any:
    """Return an object with the macros of templates/macros.html as attributes, for use in any Jinja template."""
    return _create_environment().get_template("macros.html").module


def read_stylesheet(name: str = "components") -> str:
    """``components`` styles only the macros' output, and ``page`` the rest of the offline page."""
    return (files("replay.tournament.output") / f"static/{name}.css").read_text("utf-8")


def render_page(standings: Standings) -> bytes:
    html = (
        _create_environment()
        .get_template("page.html")
        .render(
            standings=standings,
            language=get_active_language().html_tag,
            mark=PLACEHOLDER,
            version=get_version(),
            style=Markup(read_stylesheet("page") + read_stylesheet()),
        )
    )
    return html.encode()
