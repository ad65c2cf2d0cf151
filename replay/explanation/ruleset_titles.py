"""The name under which a page shows a ruleset."""

from functools import cache

from replay.rulesets import list_preset_names, load_ruleset
from replay.text.translation import translate_source_text


def format_ruleset_title(name: str) -> str:
    """Return a preset's title in the active language, or any other `name` unchanged."""
    return translate_source_text(_load_preset_title(name)) or name


@cache
def _load_preset_title(name: str) -> str:
    return load_ruleset(name).title if name in list_preset_names() else ""
