"""Recognising the files in a directory or archive that are not logs, such as notes, sheets and pictures.

A log with a damaged header is in no known format either, and skipping it would hide a game. So a file is skipped only
on positive evidence from both its name and its content.
"""

import os
import re
from typing import Final

from replay.model.document import HEAD_BYTES, Document
from replay.model.errors import LogError
from replay.sources.compression import decompress_log
from replay.sources.errors import UnknownFormatError
from replay.sources.file_types import MANIFEST_PREFIX
from replay.sources.format_registry import detect_format
from replay.sources.raw_log import RawLog

# Documents that are stored as zip archives, whose members are not logs.
_ZIPPED_DOCUMENT_SUFFIXES: Final = "xlsx|xlsm|xlsb|docx|pptx|ods|odt|odp|odg|numbers|pages|key|epub|jar|whl"
_ZIPPED_DOCUMENT: Final = re.compile(rf"\.(?:{_ZIPPED_DOCUMENT_SUFFIXES})(?=!)", re.IGNORECASE)
_NON_LOG_SUFFIX: Final = re.compile(
    rf"{_ZIPPED_DOCUMENT_SUFFIXES}|xls|doc|ppt|pdf|rtf|csv|tsv|md|rst|html?|mht(?:ml)?|css|toml|ya?ml|ini|cfg|sql|ipynb"
    r"|png|jpe?g|gif|bmp|webp|svg|ico|tiff?|heic|avif|psd|mp[34]|m4[av]|mov|mkv|avi|webm|flv|wav|ogg|flac"
    r"|ttf|otf|woff2?|exe|dll|lnk|url|webloc|py|pyc|sh|bat|ps1|torrent|\w+-(?:wal|shm|journal)"
)
_LOG_SUFFIXES: Final = frozenset(
    ("xml", "mjlog", "json", "jsonl", "ndjson", "mjson", "mjai", "log", "pb", "bin", "dat", "b64", "hex", "har")
) | {"zip", "tar", "tgz", "7z", "rar", "db", "sqlite", "sqlite3"}
_COMPRESSION_SUFFIXES: Final = frozenset(("gz", "bz2", "xz", "zst"))
_DOCUMENT_STEM: Final = re.compile(r"readme|licen[cs]e|copying|notice|changelog|authors|notes|makefile|\w+sums")
_TENHOU_LOG_ID: Final = re.compile(r"\d{10}gm-")

# The start of our page, of a JUnit file and of the output of `audit --json`. None of these markers is translated.
# They are tested first, because a page may embed text that an importer recognises.
_OWN_OUTPUT: Final = re.compile(
    rb'<!doctype html>.{0,1000}?<meta name="generator" content="riichi-replay'
    rb'|(?:<\?xml[^>]*>\s*)?<testsuites\b|\{"report": "',
    re.DOTALL,
)
_LOG_START: Final = re.compile(r'\s*(?:\[?\s*\{\s*"(?!cells")|<mjlog)')
_MARKUP_START: Final = re.compile(r'\s*(?:[<{]|\[[\s\[]*(?:[{"]|\d+\s*,|$))')
# Control characters, an mjlog tag, a JSON member, a number array, a viewer link, or a long run of base64 or hex.
_LOG_FRAGMENT: Final = re.compile(
    r'[\x00-\x08\x0e-\x19]|<(?:[D-GT-W]\d+/>|INIT |AGARI )|"\w+"\s*:\s*["\[{\d]|(?:\d+,\s*){12}\d+\]|json='
    r"|(?:[A-Za-z0-9+/]\r?\n?){200}|(?:[0-9A-Fa-f]{2}\s{1,2}){100}"
)


def find_skipped_file(log: RawLog) -> RawLog | None:
    """Return the file to list as skipped in place of `log`, or None if `log` is a log or may be a damaged one.

    The result has no data. For a member of a zipped document, such as a workbook, it is that document.
    """
    qualified_name = f"{os.path.basename(log.file)}!{log.member}" if log.member else ""
    if match := _ZIPPED_DOCUMENT.search(qualified_name):
        end_index = match.end() - len(qualified_name)
        return RawLog(log.source[:end_index], log.file, log.member[:end_index])
    return RawLog(log.source, log.file, log.member) if _is_non_log(log) else None


def _is_non_log(log: RawLog) -> bool:
    if isinstance(log.error, UnknownFormatError) or _OWN_OUTPUT.match(log.data) or log.data == MANIFEST_PREFIX:
        return True
    name = log.name.lower()
    stem, *suffixes = name.split(".")
    suffixes = [suffix for suffix in suffixes if suffix not in _COMPRESSION_SUFFIXES]
    if suffixes and suffixes[-1] in _LOG_SUFFIXES:
        return False
    # A browser that saves a page appends a translated suffix to its scripts, as in `player.js.download`.
    has_non_log_suffix = bool(suffixes and _NON_LOG_SUFFIX.fullmatch(suffixes[-1])) or "js" in suffixes[-2:]
    has_document_stem = bool(_DOCUMENT_STEM.fullmatch(stem))
    if log.error:
        return has_non_log_suffix or has_document_stem
    if not has_non_log_suffix and not has_document_stem:
        is_log_name = _LOG_SUFFIXES.intersection(suffixes) or _TENHOU_LOG_ID.search(name)
        if is_log_name or not suffixes or not suffixes[-1].isalpha():
            return False
    try:
        document = Document(decompress_log(log.data), log.name)
    except LogError:
        return False
    text = Document(document.data[:HEAD_BYTES]).text("replace")
    if _LOG_START.match(text):
        return False
    if stem == "readme":
        return True  # It may quote a log, which an importer would recognise.
    if not has_non_log_suffix:
        is_empty_log = not text.strip() and not has_document_stem
        if is_empty_log or _MARKUP_START.match(text) or _LOG_FRAGMENT.search(text):
            return False
    return not document.data.strip() or not _is_recognised(document)


def _is_recognised(document: Document) -> bool:
    try:
        detect_format(document)
    except Exception as error:
        # Any other error is raised again when the log is read, and is reported for that log alone.
        return not isinstance(error, UnknownFormatError)
    return True
