"""Extracting the game logs from what a visitor sends. Nothing else in it is ever written to disk."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Final, NamedTuple

from replay.model.document import Document
from replay.model.errors import LimitExceededError, LogError
from replay.model.messages import Message
from replay.sources.compression import decompress_log
from replay.sources.container_traversal import read_container_logs
from replay.sources.file_types import ContainerType, detect_container_type, read_head
from replay.sources.format_registry import detect_format
from replay.sources.har_files import has_har_fields, iterate_har_members
from replay.sources.limits import MIB
from replay.sources.link_lists import decode_link_list
from replay.sources.member_names import MemberNameDecoder
from replay.sources.raw_log import RawLog
from replay.sources.skipping import find_skipped_file
from replay.sources.splitting import read_logs
from replay.utilities.text_files import FileReadError, decode_text

MAX_UNPACKED_BYTES: Final = 1024 * MIB
MAX_UNPACKED_FILES: Final = 20_000
MAX_DIRECTORY_DEPTH: Final = 3


class UploadedFile(NamedTuple):
    name: str  # sanitized
    data: bytes


class DraftLog(NamedTuple):
    path: Path
    name_parts: tuple[str, ...]  # the directories and the name to store it under, not yet sanitized


class Rejection(NamedTuple):
    name: str
    reason: Message


@dataclass
class UnpackedUpload:
    drafts: list[DraftLog] = field(default_factory=list)
    rejections: list[Rejection] = field(default_factory=list)
    link_lists: list[str] = field(default_factory=list)


def unpack_files(
    files: list[UploadedFile], draft_directory: Path, name_encoding: str | None, sheet_encoding: str | None = None
) -> UnpackedUpload:
    """Write each log in `files` to `draft_directory`. The encodings apply to text that is not in UTF-8."""
    upload = UnpackedUpload()
    byte_count = 0
    for file in files:
        segment_path = None
        for raw_log in _extract_har_records(_read_file(file, name_encoding)):
            log = _convert_sheet(raw_log, sheet_encoding)
            byte_count += len(log.data)
            if byte_count > MAX_UNPACKED_BYTES or len(upload.drafts) + len(upload.rejections) >= MAX_UNPACKED_FILES:
                raise LimitExceededError(
                    Message("web:unpacked_too_large", limit=MAX_UNPACKED_BYTES // MIB, count=MAX_UNPACKED_FILES)
                )
            if log.segment and log.segment.byte_offset == 0:
                segment_path = None
            if not log.member and not log.segment and (text := decode_link_list(log.data)):
                upload.link_lists.append(text)
            elif rejection := _find_rejection(log):
                if rejection not in upload.rejections[-1:]:  # A workbook's members are listed as one file.
                    upload.rejections.append(rejection)
            else:
                path = (log.segment and segment_path) or draft_directory / os.urandom(16).hex()
                if path != segment_path:
                    upload.drafts.append(DraftLog(path, _split_source(log.source)))
                segment_path = path if log.segment else None
                with path.open("ab") as stream:
                    stream.write(log.data)
    return upload


def _read_file(file: UploadedFile, encoding: str | None) -> Iterator[RawLog]:
    location, stream, size = RawLog(file.name, file.name), BytesIO(file.data), len(file.data)
    head = read_head(stream)
    container_type = detect_container_type(head)
    if container_type is None:
        return read_logs(location, head, stream, size, is_regular_file=True)
    # A path tells the reader that the stream is seekable. Only a database would be opened by it.
    path = file.name if container_type is ContainerType.ZIP else ""
    return read_container_logs(location, head, stream, size, path, None, MemberNameDecoder(encoding))


def _extract_har_records(logs: Iterable[RawLog]) -> Iterator[RawLog]:
    """Replace a HAR file with an unusual start by its records, since an importer might accept it whole."""
    for log in logs:
        try:
            data = decompress_log(log.data)
            if log.error or not (log.name.lower().endswith(".har") or has_har_fields(data)):
                yield log
                continue
            for name, _, content in iterate_har_members(BytesIO(data), lambda _: None):
                assert not isinstance(content, LogError)
                yield log.make_member(name).copy_with_data(content.read())
        except LogError as error:
            yield log.copy_with_error(error)


def _convert_sheet(log: RawLog, encoding: str | None) -> RawLog:
    """A score sheet is stored in UTF-8, so that no later audit needs its encoding."""
    if _find_encoding_error(log):
        with suppress(FileReadError):
            return log.copy_with_data(decode_text(log.data, encoding).encode("utf-8-sig"))
    return log


def _find_encoding_error(log: RawLog) -> Message | None:
    try:
        if not log.segment and log.name.lower().endswith((".csv", ".tsv")):
            decode_text(log.data, None)
    except FileReadError as error:
        return Message("web:with_encoding_hint", message=Message(error.message_id, **error.parameters))
    return None


def _find_rejection(log: RawLog) -> Rejection | None:
    """A damaged log in a known format is accepted, since its verdict belongs in the report."""
    if not log.segment and (skipped_file := find_skipped_file(log)):
        return Rejection(skipped_file.source, Message("web:not_a_log"))
    if log.error:
        return Rejection(log.source, log.error.message)
    if message := _find_encoding_error(log):
        return Rejection(log.source, message)
    try:
        if not log.segment:
            detect_format(Document(decompress_log(log.data), log.name))
    except LogError as error:
        return Rejection(log.source, error.message)
    return None


def _split_source(source: str) -> tuple[str, ...]:
    """``league.zip!day-1/a.xml`` gives ``league``, ``day-1`` and ``a.xml``."""
    path = re.sub(r"(\.\w{1,7}){1,2}!", "/", source)
    *directories, name = re.split(r"[/\\]", path)
    return *[part for part in dict.fromkeys(directories) if part.strip(". ")][-MAX_DIRECTORY_DEPTH:], name
