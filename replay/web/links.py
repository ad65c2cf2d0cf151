"""The two secret links: their keys, which are kept in the directory, and the address that they name."""

import ipaddress
import re
import secrets
import socket
from typing import Final

import psutil

from replay.web.access import KEY_PARAMETER
from replay.web.directory import EventDirectory
from replay.web.roles import Role

_KEY: Final = re.compile(r"[\w-]{22,}", re.ASCII)


def load_keys(directory: EventDirectory) -> dict[Role, str]:
    """Read each role's key. One whose file is missing or damaged is replaced, which revokes the old link."""
    keys = {}
    with directory.lock:
        for role in Role:
            path = directory.private_path / f"{role.value}.key"
            path.touch(mode=0o600)
            keys[role] = path.read_text("ascii", "replace").strip()
            if not _KEY.fullmatch(keys[role]):
                keys[role] = secrets.token_hex(16)
                path.write_text(keys[role], "ascii")
    return keys


def format_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def format_link(url: str, key: str) -> str:
    return f"{url}?{KEY_PARAMETER}={key}"


def list_network_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, with the one that phones most likely reach first."""
    statistics = psutil.net_if_stats()
    addresses = [
        ipaddress.IPv4Address(address.address)
        for name, interface_addresses in psutil.net_if_addrs().items()
        if name in statistics and statistics[name].isup
        for address in interface_addresses
        if address.family == socket.AF_INET
    ]
    return [str(address) for address in sorted(addresses, key=_rank_address)] or ["127.0.0.1"]


def _rank_address(address: ipaddress.IPv4Address) -> tuple[bool, ...]:
    """Home routers use 192.168/16, and Docker and WSL use 172.16/12."""
    first_octet = address.packed[0]
    return address.is_loopback, address.is_link_local, first_octet != 192, first_octet == 172
