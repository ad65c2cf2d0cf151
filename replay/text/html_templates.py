"""The Jinja settings that every page shares."""

from collections.abc import Callable
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from replay.text.translation import format_term, render_text


def create_environment(package: str, finalize: Callable[..., Any] | None = None) -> Environment:
    """Load the templates of `package`. `finalize` converts each value before it is escaped."""
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,  # Constant folding would keep the first language's text.
        finalize=finalize,
    )
    environment.globals.update(render_text=render_text, format_term=format_term)
    return environment
