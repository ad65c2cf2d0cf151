"""Reading several named members of one container in a single pass."""

import os
import pickle
import re
import tempfile
import weakref
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator

from replay.sources.limits import MIB
from replay.sources.raw_log import RawLog


class MemberSelection:
    """The selectors of one container, such as ``inner.zip!a.json#2``. Each is read once, in any order.

    A log that the pass reaches before its selector is read waits in a temporary file.
    """

    def __init__(self, selectors: Iterable[str]) -> None:
        self._pending_offsets: dict[str, list[int]] = {selector: [] for selector in selectors}  # in `_spool`
        self._selectors_by_prefix: defaultdict[str, list[str]] = defaultdict(list)
        for selector in self._pending_offsets:
            for prefix in _list_prefixes(selector):
                self._selectors_by_prefix[prefix].append(selector)
        self._selectors = frozenset(self._pending_offsets)
        self._logs: Generator[RawLog] | None = None
        self._spool = tempfile.SpooledTemporaryFile(8 * MIB)  # noqa: SIM115
        weakref.finalize(self, self._spool.close)

    def is_selected(self, member: str) -> bool:
        """Whether `member` is selected, contains a selected member, or is inside a selected container."""
        return bool(self._find_selectors(member))

    def read_logs(self, selector: str, start_pass: Callable[[], Generator[RawLog]]) -> Iterator[RawLog]:
        """Yield the logs that may match `selector`. Only the first call's `start_pass` is used."""
        self._logs = self._logs or start_pass()
        try:
            for offset in self._pending_offsets.pop(selector):
                self._spool.seek(offset)
                yield pickle.load(self._spool)
            for log in self._logs:
                selectors = self._find_selectors(log.member)
                if pending_selectors := selectors & self._pending_offsets.keys():
                    offset = self._spool.seek(0, os.SEEK_END)
                    pickle.dump(log, self._spool)
                    for pending_selector in pending_selectors:
                        self._pending_offsets[pending_selector].append(offset)
                if selector in selectors:
                    yield log
        finally:
            if not self._pending_offsets:
                self._logs.close()
                self._spool.close()

    def _find_selectors(self, member: str) -> set[str]:
        """The empty `member` is the container itself, whose error concerns every selector."""
        enclosing = self._selectors.intersection(_list_prefixes(member))
        return {*self._selectors_by_prefix.get(member, ()), *enclosing} if member else set(self._selectors)


def _list_prefixes(name: str) -> list[str]:
    return [*(name[: match.start()] for match in re.finditer("[!#]", name)), name]
