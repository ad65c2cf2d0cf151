"""The rulesets that a page offers. A request selects one by its key, and never names a file to open."""

from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

import replay
from replay.model.messages import Message, MessageError
from replay.model.rules import Rules
from replay.rulesets import list_preset_names
from replay.text import render_text
from replay.text.translation import translate_source_text
from replay.tournament import load_event
from replay.web.directory import EventDirectory
from replay.web.event.paths import list_ruleset_files
from replay.web.event.snapshots import get_version
from replay.web.services import Services

EVENT_RULES_KEY: Final = "event"


class SelectedRules(NamedTuple):
    key: str
    rules: Rules
    labels: dict[str, str]  # of every choice, by key


def list_ruleset_choices(directory: EventDirectory) -> dict[str, str]:
    """Return the label of each value that the event file's `rules` may be given."""
    return {name: name for name in list_ruleset_files(directory)} | _list_preset_labels()


def get_event_rules(services: Services) -> Rules | None:
    return services.get_cached(("event_rules", get_version(services)), lambda: _load_event_rules(services.directory))


def select_rules(services: Services, key: str, default_preset: str) -> SelectedRules:
    """An empty `key` selects the event's rules, or `default_preset` if the event has none."""
    event_rules = get_event_rules(services)
    labels = _list_preset_labels()
    if event_rules is not None and event_rules.name not in labels:
        labels = {EVENT_RULES_KEY: render_text("web_event:event_rules", name=Path(event_rules.name).name), **labels}
        if key in ("", EVENT_RULES_KEY):
            return SelectedRules(EVENT_RULES_KEY, event_rules, labels)
    key = key or (event_rules.name if event_rules else default_preset)
    if key not in list_preset_names():
        raise MessageError(Message("web_event:error.ruleset"))
    return SelectedRules(key, replay.load_rules(key), labels)


def _list_preset_labels() -> dict[str, str]:
    return {ruleset.name: translate_source_text(ruleset.title) for ruleset in replay.list_rulesets()}


def _load_event_rules(directory: EventDirectory) -> Rules | None:
    """A hand can be scored while the event file is invalid. The page names the rules that it uses."""
    with suppress(MessageError):
        return load_event(directory.event_path).load_table_rules()
    return None
