"""A file of accepted failures: one case id on each line, with comments after ``#``."""

import os
from typing import Final

from replay.corpus.errors import CorpusError
from replay.corpus.execution.failure_groups import group_failures
from replay.corpus.execution.run_result import RunResult
from replay.model.messages import Message
from replay.sources import Source
from replay.text import render_english
from replay.utilities.escaping import escape_controls
from replay.utilities.text_files import FileReadError, decode_text, detect_encoding, read_limited_bytes

MAX_FILE_BYTES: Final = 1 << 22


def read_known_failures(path: Source) -> frozenset[str]:
    """Raises `CorpusError` if the file cannot be read, or has anything but ids and comments."""
    try:
        lines = decode_text(read_limited_bytes(os.fspath(path), MAX_FILE_BYTES), errors="replace").split("\n")
    except FileReadError as error:
        cause = Message(error.message_id, **error.parameters)
        raise CorpusError(Message("common:located", location=os.fspath(path), message=cause)) from None
    case_ids = [line.partition("#")[0].strip().lower() for line in lines]
    for line_number, case_id in enumerate(case_ids, 1):
        if case_id and not case_id.replace("-", "_").isidentifier():
            cause = Message("corpus:file.not_case_id")
            raise CorpusError(Message("corpus:file.line_error", path=os.fspath(path), line=line_number, error=cause))
    return frozenset(filter(None, case_ids))


def append_known_failures(path: Source, run_result: RunResult) -> None:
    """Add the run's new failures under their likely causes. What the file holds already is kept."""
    lines = []
    for group in group_failures(run_result):
        lines += ["", f"# {escape_controls(render_english(group.cause))}"]
        lines += [escape_controls(failure.case.id) for failure in group.failures]
    with open(path, "a+b") as file:
        file.seek(0)
        encoding = detect_encoding(file.read(4))
    with open(path, "a", encoding=encoding) as file:
        file.writelines(f"{line}\n" for line in lines)
