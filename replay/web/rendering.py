"""Rendering templates in the active language, inside the app's common layout."""

from functools import cache
from typing import Any, Final, NamedTuple

from jinja2 import Environment, pass_context
from jinja2.runtime import Context
from starlette.responses import HTMLResponse

from replay.explanation.ruleset_titles import format_ruleset_title
from replay.model.messages import Message
from replay.text import render_message
from replay.text.html_templates import create_environment
from replay.text.languages import Language, get_active_language
from replay.utilities.escaping import escape_controls
from replay.web.encoding_choice import ENCODINGS
from replay.web.roles import Role
from replay.web.routing import PageRequest


class NavigationItem(NamedTuple):
    path: str
    label_id: str
    icon: str  # the id of a symbol in static/icons.svg
    role: Role


NAVIGATION: Final = (
    NavigationItem("/", "web:navigation.add", "upload", Role.PLAYER),
    NavigationItem("/games", "web:navigation.games", "list", Role.PLAYER),
    NavigationItem("/standings", "web:navigation.standings", "trophy", Role.PLAYER),
    NavigationItem("/score", "web:navigation.score", "tile", Role.PLAYER),
    NavigationItem("/sheet", "web:navigation.sheet", "sheet", Role.REFEREE),
    NavigationItem("/event", "web:navigation.event", "settings", Role.REFEREE),
)
_PARENT_SECTIONS: Final = {
    "/uploads": "/",
    "/demo": "/",
    "/remove": "/games",
    "/removed": "/games",
    "/restore": "/games",
}


@pass_context
def _hide_paths(context: Context, text: str) -> str:
    request: PageRequest = context["request"]
    return request.directory.hide_paths(text)


@pass_context
def _render_message(context: Context, message: Message) -> str:
    return _hide_paths(context, render_message(message))


@cache
def get_environment() -> Environment:
    environment = create_environment("replay.web")
    environment.globals.update(render_message=_render_message, encodings=ENCODINGS)
    environment.filters.update(
        escape_controls=escape_controls,
        hide_paths=_hide_paths,
        ruleset_title=format_ruleset_title,
        group_digits="{:,}".format,
    )
    return environment


def render_page(request: PageRequest, template_name: str, status_code: int = 200, /, **context: Any) -> HTMLResponse:
    """Render a page or a fragment."""
    role, section = request.role, "/" + request.http.url.path.lstrip("/").partition("/")[0]
    navigation = [item for item in NAVIGATION if role and role.includes_role(item.role)]
    html = (
        get_environment()
        .get_template(template_name)
        .render(
            request=request,
            language=get_active_language(),
            languages=list(Language),
            navigation=navigation,
            current_section=_PARENT_SECTIONS.get(section, section),
            auditor=request.services.auditor,
            **context,
        )
    )
    return HTMLResponse(html.encode(errors="replace"), status_code)


def render_error_page(request: PageRequest, status_code: int, message: Message) -> HTMLResponse:
    return render_page(request, "error.html", status_code, message=message)


def render_refusal_page(status_code: int, message_id: str) -> HTMLResponse:
    """Render the page for a request that has no role."""
    html = get_environment().get_template("refusal.html").render(language=get_active_language(), message_id=message_id)
    policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
    return HTMLResponse(html, status_code, {"Content-Security-Policy": policy})
