"""The paths that a form may write to the event file, all of which are inside the served directory."""

import os
from pathlib import Path

from replay.model.messages import Message, MessageError
from replay.rulesets import list_preset_names
from replay.rulesets.loader import MAX_EXTENDS_DEPTH, MAX_FILE_BYTES
from replay.tournament.name_matching import normalize_key
from replay.utilities.text_files import FileReadError, decode_text, read_limited_bytes
from replay.utilities.toml_files import parse_toml
from replay.web.directory import EventDirectory


def require_log_paths(directory: EventDirectory, names: list[str]) -> None:
    """The error is the same for an outside path and a missing one, so it does not tell whether the former exists."""
    for name in names:
        if not _is_inside(directory, directory.path, name):
            raise MessageError(Message("web_event:error.log_path", path=name[:200]))


def list_ruleset_files(directory: EventDirectory) -> list[str]:
    paths = sorted(path for path in directory.path.glob("*.toml") if path != directory.event_path)
    return [path.name for path in paths if _is_self_contained(directory, directory.path, path.name, depth=0)]


def _is_inside(directory: EventDirectory, base_path: Path, name: str) -> bool:
    """Whether `name` resolves to an existing path in `directory`. Hidden paths, which hold the keys, do not count."""
    if "\0" in name:
        return False
    path = Path(os.path.normpath(base_path / name.replace("\\", "/")))
    # The first test comes before any system call, because Windows would connect to the host of a network path.
    if not path.is_relative_to(directory.path) or not os.path.exists(path):
        return False
    path = path.resolve()
    return path.is_relative_to(directory.path) and not any(
        part.startswith(".") for part in path.relative_to(directory.path).parts
    )


def _is_self_contained(directory: EventDirectory, base_path: Path, name: str, depth: int) -> bool:
    """Whether the ruleset file `name` and each file that it extends are inside `directory`."""
    if depth > MAX_EXTENDS_DEPTH or not _is_inside(directory, base_path, name):
        return False
    path = base_path / name
    try:
        table = parse_toml(decode_text(read_limited_bytes(str(path), MAX_FILE_BYTES), errors="replace"))
    except FileReadError:
        return False
    return all(
        base in list_preset_names() or _is_self_contained(directory, path.parent, str(base), depth + 1)
        for key, base in table.items()
        if normalize_key(key) == "extends"
    )
