"""Choosing each request's language: the visitor's saved choice, or else the browser's preference."""

import re
from typing import Final

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from replay.text.languages import Language, match_language, parse_language, use_language
from replay.web.roles import Role
from replay.web.routing import PageRequest, make_route, redirect_to

COOKIE_SECONDS: Final = 365 * 24 * 3600

_COOKIE_NAME: Final = "riichi_replay_language"
_LANGUAGE_RANGE: Final = re.compile(r"([A-Za-z][\w-]*)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?")
_LOCAL_PATH: Final = re.compile(r"/(?![/\\])[!-~]*")


class LanguageMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with use_language(_choose_language(Request(scope)) if scope["type"] == "http" else None):
            await self._app(scope, receive, send)


def _choose_language(request: Request) -> Language:
    ranges = _LANGUAGE_RANGE.findall(request.headers.get("accept-language", ""))
    qualities = {tag: float(quality or 1) for tag, quality in ranges}
    tags = sorted((tag for tag in qualities if qualities[tag]), key=lambda tag: -qualities[tag])
    return match_language([request.cookies.get(_COOKIE_NAME, ""), *tags]) or Language.ENGLISH


def save_language(request: PageRequest) -> Response:
    return_path = request.get_field("return_path")
    response = redirect_to(return_path if _LOCAL_PATH.fullmatch(return_path) else "/")
    response.set_cookie(_COOKIE_NAME, parse_language(request.get_field("language")).value, COOKIE_SECONDS)
    return response


ROUTES: Final = [make_route("POST", "/language", save_language, Role.PLAYER)]
