"""``riichi-replay serve``."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from replay.text import render_text

if TYPE_CHECKING:
    from replay.web.server import Server

DEFAULT_PORT: Final = 8000

app = typer.Typer(add_completion=False)


@app.command(help=render_text("web:help.command"))
def run_serve(
    directory: Annotated[Path, typer.Argument(metavar="DIRECTORY", help=render_text("web:help.directory"))],
    host: Annotated[str | None, typer.Option(metavar="ADDRESS", help=render_text("web:help.host"))] = None,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help=render_text("web:help.port"))] = DEFAULT_PORT,
) -> None:
    from replay.web.server import Server  # `--help` imports every command.

    server = Server(directory, host, port)
    _print_addresses(server)
    with suppress(KeyboardInterrupt):
        server.serve_requests()


def _print_addresses(server: Server) -> None:
    import segno

    from replay.web.roles import Role

    print(render_text("web:serving", url=server.url))
    for role, message_id in ((Role.REFEREE, "web:referee_link"), (Role.PLAYER, "web:player_link")):
        if link := server.links.get(role):
            print(f"\n{render_text(message_id)}\n{link}")
            # The compact form needs block characters, which a redirected stream on Windows may not encode.
            segno.make_qr(link).terminal(sys.stdout, border=2, compact=sys.stdout.encoding.lower().startswith("utf"))
    if server.other_urls:
        print(render_text("web:other_addresses", urls=server.other_urls))
    print(render_text("web:stop_hint"), flush=True)
