"""Taking a file out of the event without deleting it, and putting it back."""

from pathlib import Path

from replay.web.directory import EventDirectory


def remove_file(directory: EventDirectory, path: Path) -> None:
    """`path` is under the directory. It keeps its relative path, which is all that restoring it needs."""
    directory.move_file(path, directory.removed_path / path.parent.relative_to(directory.path), path.name)


def list_removed_files(directory: EventDirectory) -> dict[str, Path]:
    """Return each removed file by the name that it had in the event."""
    paths = (parent / name for parent, _, names in directory.removed_path.walk() for name in names)
    return {path.relative_to(directory.removed_path).as_posix(): path for path in sorted(paths)}


def restore_file(directory: EventDirectory, path: Path) -> None:
    directory.move_file(path, directory.path / path.parent.relative_to(directory.removed_path), path.name)
