"""Opening the listening socket, and running the application on it."""

import errno
import ipaddress
import socket
from pathlib import Path
from typing import Final

import uvicorn

from replay.model.messages import Message, MessageError
from replay.web.access import AccessPolicy
from replay.web.app import create_app
from replay.web.directory import EventDirectory
from replay.web.links import format_link, format_url, list_network_addresses, load_keys

SHUTDOWN_SECONDS: Final = 3


class ListenError(MessageError):
    """The address cannot be listened on."""


class Server:
    """Connections are queued from construction on, so `url` may be published before `serve_requests` is called.

    Without `host`, it listens on loopback and needs no link.
    """

    def __init__(self, path: Path, host: str | None, port: int) -> None:
        self._socket = _open_socket("127.0.0.1" if host is None else host, port)
        self._directory = EventDirectory(path)
        self._directory.create_missing_files()
        address, port = self._socket.getsockname()[:2]
        is_wildcard = ipaddress.ip_address(address).is_unspecified
        hosts = list_network_addresses() if is_wildcard else [host or address]
        self.url = format_url(hosts[0], port)
        self.other_urls = [format_url(other, port) for other in hosts[1:] if not other.startswith("127.")]
        if host is None:
            self._policy = AccessPolicy()
        else:
            own_name = socket.gethostname().lower()
            aliases = ("localhost", own_name, f"{own_name.removesuffix('.local')}.local") if is_wildcard else ()
            self._policy = AccessPolicy((host.lower(), address, *aliases), is_wildcard, load_keys(self._directory))
        self.links = {role: format_link(self.url, key) for role, key in (self._policy.keys or {}).items()}

    def serve_requests(self) -> None:
        config = uvicorn.Config(
            create_app(self._directory, self._policy, self.links),
            access_log=False,  # A request's address may hold a key.
            log_level="warning",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        uvicorn.Server(config).run([self._socket])


def _open_socket(host: str, port: int) -> socket.socket:
    """`create_server` sets SO_REUSEADDR except on Windows, where it would let two servers share the port."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # TypeError is for a name that IDNA cannot encode.
        code = getattr(error, "errno", None)
        if code in (errno.EADDRINUSE, errno.EACCES):
            message_id = "web:port_in_use" if code == errno.EADDRINUSE else "web:port_forbidden"
            raise ListenError(Message(message_id, port=port)) from None
        raise ListenError(Message("web:unknown_host", host=host)) from None
    # Accepted sockets inherit this. asyncio sets it only on a socket whose protocol number is explicit.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
