"""A hash of the code that determines verdicts. The report stores it, and a game is audited again when it changes."""

import hashlib
import os
from functools import cache
from importlib import import_module
from typing import Final

from replay.sources.format_registry import get_importer_entry_points

_HASHED_PACKAGES: Final = ("replay", "replay.schema", "importers")
# No verdict depends on these. schema/ is inside replay/ only in a wheel, so it is hashed separately.
_EXCLUDED_DIRECTORIES: Final = frozenset(
    {"__pycache__", "schema", "text", "cli", "web", "corpus", "faults", "viewer", "tournament", "explanation"}
    | {"comparison", "selfplay", "scenarios", "conversion", "calculator"}
)


@cache
def compute_code_hash() -> str:
    """Hash the source, the presets and the list of installed importers. A version number would miss local edits."""
    digest = hashlib.sha256()
    for format_name, entry_point in get_importer_entry_points().items():
        is_builtin = entry_point.value.startswith("importers.")
        plugin_version = entry_point.dist.version if not is_builtin and entry_point.dist else ""
        digest.update(f"{format_name} {entry_point.value} {plugin_version}".encode())
    for package in _HASHED_PACKAGES:
        for directory, subdirectories, file_names in os.walk(os.path.dirname(import_module(package).__file__ or "")):
            subdirectories[:] = sorted(set(subdirectories) - _EXCLUDED_DIRECTORIES)
            for file_name in sorted(file_names):
                if file_name.endswith((".py", ".toml")):
                    with open(os.path.join(directory, file_name), "rb", buffering=0) as file:
                        digest.update(file.read())
    return digest.hexdigest()[:16]
