"""A browser's HAR export as a container. Its only members are the game records, so its tokens go no further."""

import re
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import IO, Final, Protocol, cast

from replay.model.errors import LimitExceededError
from replay.model.messages import Message
from replay.sources.archives import ContainerMember
from replay.sources.format_registry import load_importer
from replay.sources.limits import MAX_GAME_COUNT

_HAR_FIELD: Final = re.compile(rb'"(?:startedDateTime|_webSocketMessages|httpVersion|cookies|queryString)"\s{0,9}:')


class _HarImporter(Protocol):
    def read_har_records(self, stream: IO[bytes], consume_bytes: Callable[[int], None]) -> Iterator[bytes]: ...


def has_har_fields(data: bytes) -> bool:
    """Whether `data` has a field of a recorded request anywhere, in UTF-8 or UTF-16. No log format has one."""
    return _HAR_FIELD.search(data.replace(b"\0", b"")) is not None


def iterate_har_members(stream: IO[bytes], consume_bytes: Callable[[int], None]) -> Iterator[ContainerMember]:
    """Yield the Mahjong Soul records in `stream`. They are named by number, since a URL may hold a token."""
    importer = cast(_HarImporter, load_importer("majsoul"))
    for number, record in enumerate(importer.read_har_records(stream, consume_bytes), 1):
        if number > MAX_GAME_COUNT:
            raise LimitExceededError(Message("sources:too_many_games", limit=MAX_GAME_COUNT))
        yield ContainerMember(f"{number}.pb", len(record), BytesIO(record))
