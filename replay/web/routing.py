"""Declaring a route. Its handler is a plain function that runs in a thread, after the role and size checks."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Final, Literal

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, QueryParams
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import Message as AsgiMessage

from replay.model.messages import Message, MessageError
from replay.sources.limits import MIB
from replay.web.directory import EventDirectory
from replay.web.roles import Role
from replay.web.services import Services

MAX_FORM_FIELDS: Final = 20_000
MAX_FORM_FILES: Final = 10_000


class PageError(MessageError):
    """Ends a request with an error page. Any other MessageError does so with status 400."""

    def __init__(self, status_code: int, message: Message) -> None:
        super().__init__(message)
        self.status_code = status_code


@dataclass(frozen=True)
class PageRequest:
    http: Request
    form: FormData  # empty unless the body is a form

    @property
    def services(self) -> Services:
        services: Services = self.http.app.state.services
        return services

    @property
    def directory(self) -> EventDirectory:
        return self.services.directory

    @property
    def role(self) -> Role | None:
        """None only in the error page for a visitor without a link."""
        return self.http.scope.get("role")

    @property
    def is_referee(self) -> bool:
        return self.role is Role.REFEREE

    @property
    def query(self) -> QueryParams:
        return self.http.query_params

    def get_field(self, name: str) -> str:
        """Return a text field of the form, or an empty string."""
        value = self.form.get(name)
        return value if isinstance(value, str) else ""


def make_route(
    method: Literal["GET", "POST"],
    path: str,
    handler: Callable[[PageRequest], Response],
    role: Role,
    max_body_bytes: int = 2 * MIB,
) -> Route:
    """`role` is the least role that may use the route."""

    async def handle_request(request: Request) -> Response:
        if not request.scope["role"].includes_role(role):
            raise PageError(403, Message("web:referee_only"))
        request.app.state.services.record_request()
        async with _limit_body(request, max_body_bytes).form(
            max_files=MAX_FORM_FILES, max_fields=MAX_FORM_FIELDS
        ) as form:
            return await run_in_threadpool(handler, PageRequest(request, form))

    return Route(path, handle_request, methods=[method], name=handler.__name__)


def _limit_body(request: Request, max_body_bytes: int) -> Request:
    """Starlette's own limit answers in English and does not name the limit."""
    error = PageError(413, Message("web:upload_too_large", limit=ceil(max_body_bytes / MIB)))
    if int(request.headers.get("content-length", 0)) > max_body_bytes:
        raise error
    byte_count = 0

    async def receive_within_limit() -> AsgiMessage:
        nonlocal byte_count
        message = await request.receive()
        byte_count += len(message.get("body", b""))
        if byte_count > max_body_bytes:
            raise error
        return message

    return Request(request.scope, receive_within_limit)


def redirect_to(path: str) -> Response:
    return RedirectResponse(path, status_code=303)
