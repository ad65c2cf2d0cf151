"""Storing uploaded logs where the event's audit finds them."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

from replay.sources.output_files import hash_file
from replay.text.languages import Language, get_active_language
from replay.tournament import load_event
from replay.web.directory import EventDirectory, generate_file_names, sanitize_file_name
from replay.web.event.editor import read_document
from replay.web.game_index import GameIndex
from replay.web.pasted_links import fetch_pasted_logs
from replay.web.receipts import Receipt, save_receipt
from replay.web.services import Services
from replay.web.unpacking import DraftLog, Rejection, UnpackedUpload, UploadedFile, unpack_files
from replay.web.workers import describe_system_error

# Any other suffix gets `.log` appended, so that no upload is named like a ruleset, a report or a program.
_LOG_SUFFIXES: Final = frozenset(
    ("xml", "mjlog", "json", "jsonl", "ndjson", "mjson", "mjai", "log", "pb", "bin", "txt", "html", "webarchive")
) | {"csv", "tsv", "xlsx", "gz", "bz2", "xz", "zst"}
# A zip file made on Windows does not state the encoding of its members' names.
_MEMBER_NAME_ENCODINGS: Final = {Language.JAPANESE: "cp932", Language.CHINESE: "gbk"}


def store_log(services: Services, name: str, data: bytes) -> str:
    """Store and audit one log, and return the address of its verdict."""
    return store_upload(services, [UploadedFile(sanitize_file_name(name), data)])


def store_upload(
    services: Services, files: Iterable[UploadedFile], pasted_text: str = "", encoding: str | None = None
) -> str:
    """Store the logs in `files` and those that `pasted_text` links to, and return the address of their verdicts.

    `encoding` is that of CSV files and members' names that are not in UTF-8. If a limit is exceeded, nothing is stored.
    """
    directory = services.directory
    with directory.create_draft_directory() as draft_directory:
        upload = _unpack_in_worker(services, files, draft_directory, encoding)
        linked_files, link_rejections = fetch_pasted_logs("\n".join([pasted_text, *upload.link_lists]))
        linked = _unpack_in_worker(services, linked_files, draft_directory) if linked_files else UnpackedUpload()
        receipt = Receipt(rejections=upload.rejections + link_rejections + linked.rejections)
        if drafts := upload.drafts + linked.drafts:
            _store_drafts(services, drafts, receipt)
    receipt_id = save_receipt(directory, receipt)
    services.auditor.refresh_report()
    return f"/uploads/{receipt_id}"


def _unpack_in_worker(
    services: Services, files: Iterable[UploadedFile], draft_directory: Path, encoding: str | None = None
) -> UnpackedUpload:
    """The bytes go through a pipe, because a named file could outlive the server with a HAR file's tokens in it."""
    name_encoding = encoding or _MEMBER_NAME_ENCODINGS.get(get_active_language())
    with services.upload_lock:
        return services.upload_worker.run_function(unpack_files, list(files), draft_directory, name_encoding, encoding)


def _store_drafts(services: Services, drafts: list[DraftLog], receipt: Receipt) -> None:
    log_directory = _prepare_log_directory(services.directory)
    index = services.get_event_index()
    hashes: dict[str, None] = {}
    # These include the files that are not audited yet, as when a visitor sends the same upload again.
    existing_hashes: set[str] = set()
    names_by_path: dict[Path, Iterator[str]] = {}  # resumed, so that many logs of one name take linear time
    for draft in drafts:
        sha256 = hash_file(draft.path)
        path = _choose_path(log_directory, draft)
        names = names_by_path.setdefault(path, generate_file_names(path.name))
        try:
            with services.directory.lock:
                while os.path.lexists(candidate := path.with_name(next(names))):
                    existing_hashes.add(hash_file(candidate))
                if sha256 in hashes or sha256 in existing_hashes or _is_audited(index, sha256):
                    receipt.duplicate_count += 1
                else:
                    services.directory.move_file(draft.path, candidate.parent, candidate.name)
            hashes[sha256] = None
        except OSError as error:
            receipt.rejections.append(Rejection(path.name, describe_system_error(error)))
    receipt.hashes = list(hashes)


def _is_audited(index: GameIndex, sha256: str) -> bool:
    """The index may be behind the files, so the file is examined too."""
    records = (game.record for game in index.games_by_hash.get(sha256, ()))
    return any(os.path.isfile(record.file) if record.member else hash_file(record.file) == sha256 for record in records)


def _choose_path(log_directory: Path, draft: DraftLog) -> Path:
    """Keep the draft's directories, but do not descend into a file or a link, which could lead out of the event."""
    *parents, name = map(sanitize_file_name, draft.name_parts)
    path = log_directory
    for parent in parents:
        child = path / parent
        if os.path.islink(child) or os.path.isjunction(child) or os.path.isfile(child):
            break
        path = child
    return path / (name if name.rpartition(".")[2].lower() in _LOG_SUFFIXES else f"{name}.log")


def _prepare_log_directory(directory: EventDirectory) -> Path:
    """Return a subdirectory that the event's `logs` covers. If none is suitable, add `uploads` to `logs`."""
    with directory.lock:
        roots = [Path(path).resolve() for path in load_event(directory.event_path).logs]
        for name in ("logs", "uploads"):
            path = (directory.path / name).resolve()
            if path.parent == directory.path and not path.is_file() and any(map(path.is_relative_to, roots)):
                return path
        if len(roots) == 1 and directory.path in roots[0].parents and roots[0].is_dir():
            return roots[0]
        path = directory.path / "uploads"
        path.mkdir(exist_ok=True)
        document = read_document(directory)
        logs = document.settings.get("logs", ".")
        document.update_settings({"logs": [*(logs if isinstance(logs, list) else [logs]), "uploads/"]})
        directory.replace_event_file(document.text)
        return path
