"""Loading presets and users' ruleset files. Each extends another ruleset and states its differences."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Final

from replay.model.messages import Message, add_suggestions
from replay.model.rules import Rules
from replay.rulesets.options import BASE_PRESET, get_option_definitions, read_schema_toml
from replay.rulesets.penalties import Foul, PenaltyRule, parse_penalties
from replay.rulesets.validation import (
    RulesError,
    quote_value,
    resolve_option_name,
    validate_candidates,
    validate_combination,
    validate_value,
)
from replay.utilities.normalization import normalize_name
from replay.utilities.suggestions import suggest_names
from replay.utilities.text_files import FileReadError, decode_text, read_limited_bytes
from replay.utilities.toml_files import TomlSyntaxError, parse_toml

MAX_FILE_BYTES: Final = 65536
MAX_EXTENDS_DEPTH: Final = 8

_TEXT_KEYS: Final = ("title", "about", "extends")
_NON_OPTION_KEYS: Final = (*_TEXT_KEYS, "by_table", "unconfirmed", "penalties")


@dataclass(frozen=True)
class Ruleset:
    """A preset or a file, including everything that it inherits."""

    name: str
    title: str
    about: str
    extends: str  # empty for `standard`
    values: Mapping[str, Any]  # the value of every option
    unconfirmed: Mapping[str, tuple[Any, ...]]  # the values that an option may have, likeliest first
    by_table: tuple[str, ...]  # the options that a platform sets for each table
    penalties: Mapping[Foul, PenaltyRule] = field(default_factory=dict)  # the referee decides on any other foul

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.name, (), tuple(self.unconfirmed), self.by_table, **self.values)

    def apply_overrides(self, settings: Mapping[Any, object], open_options: Mapping[Any, object]) -> Ruleset:
        """Return a copy with `settings` applied, and with a list of candidate values for each of `open_options`.

        Both are validated here, so they may be spelt as a user typed them.
        """
        overrides = {option: validate_value(option, value) for option, value in normalize_option_keys(settings).items()}
        candidates = {
            option: validate_candidates(option, values)
            for option, values in normalize_option_keys(open_options).items()
        }
        overrides |= {option: values[0] for option, values in candidates.items() if values}
        if "uma" in overrides:
            overrides.setdefault("floating_uma", ())  # an inherited floating_uma would take precedence over it
        values = {**self.values, **overrides}
        validate_combination(values)
        for option, option_candidates in candidates.items():
            for value in option_candidates[1:]:
                validate_combination(values | {option: value})
        inherited = {option: values for option, values in self.unconfirmed.items() if option not in overrides}
        return replace(self, values=values, unconfirmed=inherited | candidates)


def normalize_option_keys(table: Mapping[Any, Any], other_keys: tuple[str, ...] = ()) -> dict[str, Any]:
    """Return `table` with each key replaced by the option, or the one of `other_keys`, that it spells."""
    normalized: dict[str, Any] = {}
    for key, value in table.items():
        option = resolve_option_name(key, other_keys)
        if option in normalized:
            raise RulesError(Message("rulesets:duplicate_option", option=option))
        normalized[option] = value
    return normalized


@cache
def list_preset_names() -> tuple[str, ...]:
    file_names = [file.name for file in (files("replay.schema") / "rulesets").iterdir()]
    return tuple(sorted(name.removesuffix(".toml") for name in file_names if name.endswith(".toml")))


@cache
def load_preset(name: str) -> Ruleset:
    preset_name = normalize_name(name, "-")
    if preset_name not in list_preset_names():
        if suggestions := suggest_names(preset_name, list_preset_names()):
            raise RulesError(add_suggestions(Message("rulesets:unknown_preset", name=quote_value(name)), suggestions))
        raise RulesError(
            Message("rulesets:unknown_preset_without_match", name=quote_value(name), presets=list_preset_names())
        )
    table = read_schema_toml(f"rulesets/{preset_name}.toml")
    base = load_preset(table["extends"]) if "extends" in table else Ruleset("", "", "", "", {}, {}, ())
    return _extend_ruleset(base, preset_name, table, base.by_table)


def load_ruleset(ruleset: str | os.PathLike[str]) -> Ruleset:
    """Load a preset by its name, or else a ruleset file. Raises `RulesError`."""
    return _load_preset_or_file(os.fspath(ruleset), directory="", depth=0)


def load_rules(ruleset: str | os.PathLike[str] | Rules) -> Rules:
    """Load the rules of a preset or a ruleset file. Raises `RulesError`.

    >>> load_rules("wrc-2025").kiriage
    True
    """
    if isinstance(ruleset, Rules):
        return ruleset
    name = os.fspath(ruleset)
    # `replay.score` calls this for every hand, so an exact preset name skips the look at the file system.
    return (load_preset(name) if name in list_preset_names() else load_ruleset(name)).rules


def list_rulesets() -> list[Ruleset]:
    """Return every preset."""
    return [load_preset(name) for name in list_preset_names()]


def compare_rules(*rulesets: str | os.PathLike[str] | Rules) -> dict[str, tuple[Any, ...]]:
    """Return the options on which the rulesets differ, each with its value in every ruleset.

    >>> compare_rules("ema-2016", "ema-2025")["kiriage"]
    (False, True)
    """
    all_rules = [load_rules(ruleset) for ruleset in rulesets]
    by_option = {option: tuple(getattr(rules, option) for rules in all_rules) for option in get_option_definitions()}
    return {option: values for option, values in by_option.items() if len(set(values)) > 1}


def _load_preset_or_file(name: str, directory: str, depth: int) -> Ruleset:
    path = os.path.join(directory, name)
    is_path = name.lower().endswith(".toml") or os.path.dirname(name) or os.path.isfile(path)
    if normalize_name(name, "-") in list_preset_names() or not is_path:
        return load_preset(name)
    if depth == MAX_EXTENDS_DEPTH:
        raise RulesError(Message("rulesets:extends_too_deep", limit=MAX_EXTENDS_DEPTH))
    with _locate_errors(path):
        table = normalize_option_keys(_read_ruleset_file(path), _NON_OPTION_KEYS)
        if not table:
            raise RulesError(Message("rulesets:empty_file"))
        for key in _TEXT_KEYS:
            if not isinstance(table.get(key, ""), str):
                raise RulesError(Message("rulesets:not_text", key=key, value=quote_value(table[key])))
        base = _load_preset_or_file(table.get("extends", BASE_PRESET), os.path.dirname(path), depth + 1)
        # The log no longer decides an option that the file itself sets.
        return _extend_ruleset(base, path, table, tuple(option for option in base.by_table if option not in table))


@contextmanager
def _locate_errors(path: str) -> Iterator[None]:
    """Put `path` in front of each error, but only once for a file that extends itself."""
    try:
        yield
    except RulesError as error:
        if error.message.parameters.get("location") == path:
            raise
        raise RulesError(Message("common:located", location=path, message=error.message)) from None


def _extend_ruleset(base: Ruleset, name: str, table: dict[str, Any], inherited_by_table: tuple[str, ...]) -> Ruleset:
    settings = {key: value for key, value in table.items() if key not in _NON_OPTION_KEYS}
    unconfirmed, by_table_names = table.get("unconfirmed", {}), table.get("by_table", inherited_by_table)
    if not isinstance(unconfirmed, dict):
        raise RulesError(Message("rulesets:invalid_unconfirmed"))
    if not isinstance(by_table_names, list | tuple) or not all(isinstance(option, str) for option in by_table_names):
        raise RulesError(Message("rulesets:invalid_by_table"))
    by_table = tuple(dict.fromkeys(map(resolve_option_name, by_table_names)))
    ruleset = base.apply_overrides(settings, unconfirmed)
    for option in normalize_option_keys(unconfirmed).keys() & settings.keys():
        if validate_value(option, settings[option]) != ruleset.values[option]:
            raise RulesError(Message("rulesets:conflicting_unconfirmed", option=option))
    title, about = table.get("title", ""), table.get("about", "")
    penalties = {**base.penalties, **parse_penalties(table.get("penalties", {}))}
    return replace(
        ruleset, name=name, title=title, about=about, extends=base.name, by_table=by_table, penalties=penalties
    )


def _read_ruleset_file(path: str) -> dict[str, Any]:
    if not os.path.exists(path):
        preset_name = normalize_name(os.path.splitext(os.path.basename(path))[0], "-")
        if preset_name in list_preset_names():
            raise RulesError(Message("rulesets:missing_file_named_like_preset", preset=preset_name))
        raise RulesError(Message("rulesets:missing_file"))
    try:
        # Options and their values are ASCII, so a comment or a title in another encoding does no harm.
        return parse_toml(decode_text(read_limited_bytes(path, MAX_FILE_BYTES), errors="replace"))
    except FileReadError as error:
        message = Message(error.message_id, **error.parameters)
        if isinstance(error, TomlSyntaxError):
            message = Message("rulesets:with_syntax_hint", message=message)
        raise RulesError(message) from None
