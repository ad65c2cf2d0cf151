"""Reading the logs in an archive or database, and in the containers nested within it."""

from collections import Counter
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import IO, Final, cast

from replay.model.errors import LimitExceededError, LogError, UnreadableLogError
from replay.model.messages import Message
from replay.sources.archives import ARCHIVE_ERRORS, ContainerMember, iterate_tar_members, iterate_zip_members
from replay.sources.budget import DecompressionBudget, DecompressionLimitError, make_ratio_error
from replay.sources.compression import COMPRESSION_MAGICS, GZIP_MAGIC, ZSTD_MAGICS, decompress_prefix, open_decompressed
from replay.sources.errors import EmptyContainerError, describe_error
from replay.sources.file_types import FILE_HEAD_BYTES, ContainerType, PrefixedStream, detect_container_type, read_head
from replay.sources.har_files import iterate_har_members
from replay.sources.limits import (
    MAX_BUFFERED_CONTAINER_BYTES,
    MAX_LOG_BYTES,
    MAX_NESTING_DEPTH,
    MIB,
    make_nesting_error,
    make_size_error,
)
from replay.sources.log_databases import iterate_database_members
from replay.sources.member_names import MemberNameDecoder
from replay.sources.raw_log import RawLog
from replay.sources.splitting import read_logs

# A top-level member up to this size consumes no budget, because similar games may compress a thousandfold.
_FREE_MEMBER_BYTES: Final = 8 * MIB
_MIN_MEMBER_COST_BYTES: Final = 16 << 10
# No real log decompresses to this much from its first `_PROBE_BYTES`.
_SUSPICIOUS_EXPANSION_BYTES: Final = 100 << 10
_PROBE_BYTES: Final = 1 << 10


def read_container_logs(
    location: RawLog,
    head: bytes,
    stream: IO[bytes],
    size: int,
    path: str,
    is_selected: Callable[[str], bool] | None,
    name_decoder: MemberNameDecoder,
) -> Iterator[RawLog]:
    """Yield every log in a container. After corruption, one last log with an error stands for the remaining members.

    `path` is empty unless `stream` is a regular file. Members whose path `is_selected` rejects are skipped.
    """
    reader = _ContainerReader(DecompressionBudget(size), is_selected, name_decoder)
    try:
        yield from reader.read_container(location, head, stream, path, 1)
    except DecompressionLimitError:
        yield location.copy_with_error(make_ratio_error())


class _ContainerReader:
    def __init__(
        self, budget: DecompressionBudget, is_selected: Callable[[str], bool] | None, name_decoder: MemberNameDecoder
    ) -> None:
        self._budget = budget
        self._is_selected = is_selected
        self._name_decoder = name_decoder

    def read_container(
        self, location: RawLog, head: bytes, stream: IO[bytes], path: str, depth: int
    ) -> Iterator[RawLog]:
        container_type = detect_container_type(head)
        name_counts: Counter[str] = Counter()
        try:
            if depth > MAX_NESTING_DEPTH:
                raise make_nesting_error()
            is_pipe = depth == 1 and not path
            for name, size, content in self._open_members(container_type, head, stream, path, is_pipe=is_pipe):
                name_counts[name] += 1
                member = location.make_member(name if name_counts[name] == 1 else f"{name}~{name_counts[name]}")
                if not self._is_selected or self._is_selected(member.member):
                    yield from self._read_member(member, size, content, depth)
            if not name_counts:
                raise EmptyContainerError(Message("sources:empty_container"))
        except LogError as error:
            yield location.copy_with_error(error)
        except ARCHIVE_ERRORS as error:
            message = Message(
                "sources:corrupt_container_after_members" if name_counts else "sources:corrupt_container",
                container_type=container_type,
                count=len(name_counts),
                reason=describe_error(error),
            )
            yield location.copy_with_error(UnreadableLogError(message))

    def _open_members(
        self, container_type: ContainerType | None, head: bytes, stream: IO[bytes], path: str, *, is_pipe: bool
    ) -> Iterator[ContainerMember]:
        # The size of a pipe is unknown, so its budget grows as it is read.
        prefixed = PrefixedStream(head, stream, self._budget.add_stored_bytes if is_pipe else None)
        content = open_decompressed(head, cast(IO[bytes], prefixed))
        if container_type is ContainerType.TAR:
            return iterate_tar_members(content, self._budget.consume_bytes, self._name_decoder)
        if container_type is ContainerType.HAR:
            return iterate_har_members(content, self._budget.consume_bytes)
        is_zip = container_type is ContainerType.ZIP
        if path and not head.startswith(COMPRESSION_MAGICS):
            return iterate_zip_members(stream, self._name_decoder) if is_zip else iterate_database_members(path)
        data = content.read(MAX_BUFFERED_CONTAINER_BYTES + 1)
        if len(data) > MAX_BUFFERED_CONTAINER_BYTES:
            limit = MAX_BUFFERED_CONTAINER_BYTES // MIB
            raise LimitExceededError(
                Message("sources:buffered_container_too_large", container_type=container_type, limit=limit)
            )
        self._budget.consume_bytes(len(data))
        return iterate_zip_members(BytesIO(data), self._name_decoder) if is_zip else iterate_database_members(data)

    def _read_member(self, location: RawLog, size: int, content: IO[bytes] | LogError, depth: int) -> Iterator[RawLog]:
        if isinstance(content, LogError):
            self._budget.consume_bytes(FILE_HEAD_BYTES if depth > 1 else 0)
            yield location.copy_with_error(content)
            return
        try:
            head = read_head(content)
            if detect_container_type(head):
                self._budget.consume_bytes(FILE_HEAD_BYTES)
                yield from self.read_container(location, head, content, "", depth + 1)
                return
            for log in read_logs(location, head, content, size, consume_bytes=self._make_member_meter(depth)):
                yield log if log.segment else self._charge_log(log, depth)
        except ARCHIVE_ERRORS as error:
            message = Message("sources:corrupt_member", reason=describe_error(error))
            yield self._charge_log(location.copy_with_error(UnreadableLogError(message)), depth)

    def _make_member_meter(self, depth: int) -> Callable[[int], None]:
        """Return a function that charges the budget for the bytes of a streamed member."""
        free_bytes = _FREE_MEMBER_BYTES if depth == 1 else 0

        def consume_bytes(size: int) -> None:
            nonlocal free_bytes
            self._budget.consume_bytes(max(size - free_bytes, 0))
            free_bytes = max(free_bytes - size, 0)

        return consume_bytes

    def _charge_log(self, log: RawLog, depth: int) -> RawLog:
        """Charge the budget for a member that is read at once, and reject it if it exceeds `MAX_LOG_BYTES`."""
        size = _estimate_decompressed_size(log.data)
        if depth > 1 or size > _FREE_MEMBER_BYTES:
            self._budget.consume_bytes(max(size, _MIN_MEMBER_COST_BYTES))
        return log.copy_with_error(make_size_error()) if size > MAX_LOG_BYTES else log


def _estimate_decompressed_size(data: bytes) -> int:
    """Measure gzip or zstd data whose start has a suspicious compression ratio. Otherwise return the stored size."""
    if data.startswith((GZIP_MAGIC, *ZSTD_MAGICS)):
        expansion = decompress_prefix(data[:_PROBE_BYTES], _SUSPICIOUS_EXPANSION_BYTES)
        if len(expansion) == _SUSPICIOUS_EXPANSION_BYTES:
            return max(len(data), len(decompress_prefix(data, MAX_LOG_BYTES + 1)))
    return len(data)
