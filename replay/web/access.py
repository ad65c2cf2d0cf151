"""Who may send a request: the Host and cross-site checks, the secret links, and the security headers."""

import hashlib
import ipaddress
import secrets
from dataclasses import dataclass
from typing import Final
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message as AsgiMessage, Receive, Scope, Send

from replay.web.language_choice import COOKIE_SECONDS
from replay.web.rendering import render_refusal_page
from replay.web.roles import Role
from replay.web.routing import redirect_to

KEY_PARAMETER: Final = "key"

_LOOPBACK_NAMES: Final = ("localhost", "127.0.0.1", "::1")
_DEFAULT_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; style-src-attr 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    # With `no-referrer`, a browser would send `Origin: null` with our own forms.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


@dataclass(frozen=True)
class AccessPolicy:
    host_names: tuple[str, ...] = _LOOPBACK_NAMES
    # A server on every interface may get a new address. Unlike a name, an address cannot be rebound through DNS.
    allows_any_address: bool = False
    keys: dict[Role, str] | None = None  # None makes every visitor a referee

    @property
    def cookie_name(self) -> str:
        """A browser shares cookies between ports, so each event has its own name."""
        player_key = self.keys[Role.PLAYER] if self.keys else ""
        return f"riichi_replay_{hashlib.sha256(player_key.encode()).hexdigest()[:8]}"

    def allows_host(self, header: str) -> bool:
        try:
            name = urlsplit(f"//{header}").hostname or ""
            if any(character in header for character in "@/?#\\"):
                return False
            return name in self.host_names or (self.allows_any_address and bool(ipaddress.ip_address(name)))
        except ValueError:
            return False

    def find_role(self, key: str) -> Role | None:
        if self.keys is None:
            return Role.REFEREE
        encoded_key = key.encode(errors="replace")
        return next((role for role in Role if secrets.compare_digest(self.keys[role].encode(), encoded_key)), None)


class AccessMiddleware:
    def __init__(self, app: ASGIApp, policy: AccessPolicy) -> None:
        self._app = app
        self._policy = policy

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: AsgiMessage) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _DEFAULT_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        responder = self._check_request(Request(scope)) or self._app
        return await responder(scope, receive, send_with_headers)

    def _check_request(self, request: Request) -> Response | None:
        """Return the response that ends the request, or else put the visitor's role in its scope."""
        if not self._policy.allows_host(request.headers.get("host", "")):
            return render_refusal_page(400, "web:foreign_host")
        is_read_only = request.method in ("GET", "HEAD")
        if not is_read_only and _is_cross_site(request.headers):
            return render_refusal_page(403, "web:cross_site")
        link_key = request.query_params.get(KEY_PARAMETER) if self._policy.keys and is_read_only else None
        key = request.cookies.get(self._policy.cookie_name, "") if link_key is None else link_key
        if (role := self._policy.find_role(key)) is None:
            return render_refusal_page(403, "web:link_required")
        if link_key is not None:
            # The key moves to a cookie, so that no page's address holds it and a copied address grants nothing.
            url = request.url.remove_query_params(KEY_PARAMETER)
            response = redirect_to("/" + url.path.lstrip("/\\") + (f"?{url.query}" if url.query else ""))
            response.set_cookie(self._policy.cookie_name, key, COOKIE_SECONDS, httponly=True, samesite="lax")
            return response
        request.scope["role"] = role
        return None


def _is_cross_site(headers: Headers) -> bool:
    """A browser sends at least one of these headers with a post. A client that sends none is no site's script."""
    if headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        return True
    source = headers.get("origin") or headers.get("referer")
    return source is not None and source.lower().split("/")[2:3] != [headers["host"].lower()]
