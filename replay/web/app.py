"""Assembling the application from the routes of its modules."""

import mimetypes
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Final

import anyio.to_thread
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

import replay.web
from replay.model.messages import Message, MessageError
from replay.web.access import AccessMiddleware, AccessPolicy
from replay.web.directory import EventDirectory
from replay.web.language_choice import LanguageMiddleware
from replay.web.prerendering import Prerenderer
from replay.web.rendering import render_error_page
from replay.web.roles import Role
from replay.web.routing import PageError, PageRequest
from replay.web.services import Services
from replay.web.workers import describe_system_error

# A handler keeps its thread while it waits for a worker process, and many that wait must not block the quick pages.
MAX_HANDLER_THREADS: Final = 256


def create_app(directory: EventDirectory, policy: AccessPolicy, links: dict[Role, str]) -> Starlette:
    # On Windows the registry may give these suffixes another type, which a browser then refuses.
    for suffix, media_type in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(media_type, suffix)
    services = Services(directory)

    @asynccontextmanager
    async def run_services(_: Starlette) -> AsyncIterator[None]:
        anyio.to_thread.current_default_thread_limiter().total_tokens = MAX_HANDLER_THREADS
        await run_in_threadpool(services.start_services)
        prerenderer = Prerenderer(services)
        prerenderer.start_thread()
        try:
            yield
        finally:
            prerenderer.stop_thread()
            await run_in_threadpool(services.stop_services)

    error_types = (HTTPException, MessageError, OSError, ClientDisconnect, Exception)
    app = Starlette(
        routes=[*collect_routes(), Mount("/static", StaticFiles(packages=[("replay.web", "static")]))],
        middleware=[Middleware(LanguageMiddleware), Middleware(AccessMiddleware, policy)],
        exception_handlers=dict.fromkeys(error_types, _handle_error),
        lifespan=run_services,
    )
    app.state.services = services
    app.state.links = links
    return app


def collect_routes() -> list[BaseRoute]:
    """Return the `ROUTES` of every module in this package."""
    modules = pkgutil.walk_packages(replay.web.__path__, "replay.web.")
    return [route for module in modules for route in getattr(import_module(module.name), "ROUTES", ())]


def _handle_error(request: Request, error: Exception) -> Response:
    match error:
        case PageError():
            status_code, message = error.status_code, error.message
        case MessageError():
            status_code, message = 400, error.message
        case HTTPException(status_code=404):
            status_code, message = 404, Message("web:not_found")
        case HTTPException():
            status_code, message = error.status_code, Message("web:bad_request")
        case OSError():
            status_code, message = 500, describe_system_error(error)
        case _:
            status_code, message = 500, Message("web:internal_error")
    return render_error_page(PageRequest(request, FormData()), status_code, message)
