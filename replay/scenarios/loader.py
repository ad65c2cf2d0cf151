"""Parsing scenarios and their variants from text, and loading the bundled library."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.resources import files
from string import Template
from typing import Any, Final

from replay.analysis.game_audit import judge
from replay.model.events import Deal
from replay.model.game import Evidence, Game, Header
from replay.model.results import GameResult
from replay.model.rules import Rules
from replay.rulesets import load_rules
from replay.rulesets.validation import resolve_option_name, validate_value
from replay.scenarios.statement_parser import parse_statements

_CHOICE: Final = re.compile(r"\{([^{}]*)\}")
_SETTING: Final = re.compile(r"^(rules|expect|warn)\b(.*)$", re.MULTILINE)
_DEFINITION: Final = re.compile(r"^let (\w+) = (.*)$", re.MULTILINE)
_COMMENT: Final = re.compile(r"(^|\s)#.*")


@dataclass(frozen=True)
class Scenario:
    """A short log, the rules to audit it under, and the codes of its expected findings, in order."""

    title: str
    topic: str  # the name of its file, without the extension
    variant: int  # the index of the choice taken from each {a|b}
    preset: str
    options: tuple[tuple[str, Any], ...]  # the differences from the preset
    statements: tuple[str, ...]
    errors: tuple[str, ...]
    warnings: tuple[str, ...]

    @property
    def name(self) -> str:
        """A name that is unique in the library and valid as a file name."""
        tokens = re.findall(r"[a-z0-9]+", f"{self.topic} {self.title}".lower().replace("'", ""))
        return "-".join([*tokens, str(self.variant + 1)])

    @property
    def is_legal(self) -> bool:
        return not self.errors

    @cached_property
    def rules(self) -> Rules:
        return replace(load_rules(self.preset), by_table=(), **dict(self.options))

    def game(self, is_portable: bool = False) -> Game:
        """Build a new copy of the log. Its header states the scenario's rules.

        With `is_portable`, the placeholders are tiles that a set has both with and without red fives.
        """
        rules = self.rules
        events = parse_statements(list(self.statements), rules, is_portable)
        first_deal = events[0]
        assert isinstance(first_deal, Deal)
        # The engine infers an excerpt from any later position, so only East 1 with 0 honba needs the flag.
        is_first_position = (first_deal.wind, first_deal.number, first_deal.honba) == (0, 1, 0)
        has_start_points = (first_deal.sticks, first_deal.scores) == (0, (rules.start_points,) * rules.players)
        excerpt = is_first_position and not has_start_points
        evidence = Evidence(self.preset, dict(self.options))
        return Game(Header("scenario", ("",) * rules.players, evidence, title=self.title, excerpt=excerpt), events)

    def judge(self) -> GameResult:
        return judge(self.game(), self.rules)


def scenario(text: str, title: str = "", topic: str = "", variant: int = 0) -> Scenario:
    """Parse one scenario. Each ``{a|b|c}`` becomes its choice at index `variant`, or its last if it has fewer."""
    text = _normalize_lines(_select_choices(text, variant))
    settings: dict[str, list[str]] = {"rules": [], "expect": [], "warn": []}
    for keyword, arguments in _SETTING.findall(text):
        settings[keyword] += arguments.split()
    presets = [token for token in settings["rules"] if "=" not in token]
    statements = [statement.strip() for statement in re.split(r"[,\n]", _SETTING.sub("", text))]
    return Scenario(
        title=title,
        topic=topic,
        variant=variant,
        preset=presets[-1] if presets else "standard",
        options=tuple(_parse_option(token) for token in settings["rules"] if "=" in token),
        statements=tuple(filter(None, statements)),
        errors=tuple(settings["expect"]),
        warnings=tuple(settings["warn"]),
    )


def parse_scenarios(text: str, topic: str = "") -> list[Scenario]:
    """Return every variant of each section."""
    return [
        replace(scenario(variant_text, title, topic), variant=variant)
        for title, body in split_sections(text)
        for variant, variant_text in enumerate(expand_choices(body))
    ]


def split_sections(text: str) -> list[tuple[str, str]]:
    """Return the title and body of each ``== Title`` section. ``let NAME = ...`` before the first defines $NAME."""
    preamble, *sections = re.split(r"^== ", _normalize_lines(text), flags=re.MULTILINE)
    definitions: dict[str, str] = {}
    for name, value in _DEFINITION.findall(preamble):
        definitions[name] = Template(value).safe_substitute(definitions)
    parts = [Template(section).safe_substitute(definitions).partition("\n") for section in sections]
    return [(title.strip(), body) for title, _, body in parts]


def expand_choices(text: str) -> list[str]:
    """Return `text` for each variant of its ``{a|b|c}``."""
    variant_count = 1 + max((choices.count("|") for choices in _CHOICE.findall(text)), default=0)
    return [_select_choices(text, variant) for variant in range(variant_count)]


@cache
def library() -> tuple[Scenario, ...]:
    """Return the scenarios in replay/scenarios/cases."""
    topic_files = sorted((files("replay.scenarios") / "cases").iterdir(), key=lambda file: file.name)
    return tuple(
        case
        for file in topic_files
        for case in parse_scenarios(file.read_text("utf-8"), topic=file.name.removesuffix(".txt"))
    )


def _select_choices(text: str, variant: int) -> str:
    return _CHOICE.sub(lambda match: match[1].split("|")[: variant + 1][-1], text)


def _normalize_lines(text: str) -> str:
    """Remove the comments, and separate the tokens of each line with single spaces."""
    return "\n".join(" ".join(_COMMENT.sub("", line).split()) for line in text.splitlines())


def _parse_option(token: str) -> tuple[str, Any]:
    """Parse ``option=value``. The value is TOML, as in a ruleset file, except that a string needs no quotes."""
    name, _, value_text = token.partition("=")
    try:
        value = tomllib.loads(f"value={value_text}")["value"]
    except tomllib.TOMLDecodeError:
        value = value_text
    option = resolve_option_name(name)
    return option, validate_value(option, value)
