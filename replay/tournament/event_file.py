"""Reading an event file: a rulings file that also has the event's logs, rules, roster and stages."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from replay.model.messages import Message
from replay.model.rules import Rules
from replay.report import DEFAULT_REPORT
from replay.rulesets import RulesError, list_preset_names, load_rules
from replay.rulesets.validation import validate_value
from replay.tournament.errors import StandingsError, quote_input
from replay.tournament.name_matching import normalize_key
from replay.tournament.result_rules import apply_uma
from replay.tournament.rulings import Ruling, RulingKind, parse_rulings
from replay.tournament.toml_tables import TomlDocument, read_text, validate_keys
from replay.utilities.normalization import normalize_name

SETTING_KEYS: Final = ("title", "logs", "rules", "uma", "lobby")
PLAYER_KEYS: Final = ("name", "aliases", "accounts", "team")
STAGE_KEYS: Final = ("name", "games", "carry_over", "entrants")
_TOP_LEVEL_KEYS: Final = (*SETTING_KEYS, "player", "stage", *map(str, RulingKind))
_TENHOU_LOBBY: Final = re.compile(r"(?:([lc])(?=\d{4}$))?(\d{1,20})", re.ASCII)


class RosterPlayer(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    accounts: tuple[str, ...]  # each an account id, or ``platform:id``
    team: str | None
    location: Message


class Stage(NamedTuple):
    name: str
    games: tuple[str, ...]  # names of games as in rulings, which may have the wildcards * and ?
    carry_over: float
    entrants: tuple[str, ...]  # players or teams who are in the stage even before they have a game in it
    location: Message


@dataclass(frozen=True)
class Event:
    """The content of an event file. Every path but `path` is absolute."""

    path: str
    title: str = ""
    logs: tuple[str, ...] = ()
    ruleset: str | None = None  # a preset's name, or the path of a ruleset file
    uma: tuple[float, ...] | None = None
    lobbies: tuple[str, ...] = ()
    players: tuple[RosterPlayer, ...] = ()
    stages: tuple[Stage, ...] = ()
    rulings: tuple[Ruling, ...] = ()

    @property
    def directory(self) -> str:
        return os.path.dirname(os.path.abspath(self.path))

    @property
    def report_path(self) -> str:
        return os.path.join(self.directory, DEFAULT_REPORT)

    def load_table_rules(self) -> Rules | None:
        """Return the rules that the tables must be set up with. Raises StandingsError if `uma` does not fit them."""
        try:
            rules = None if self.ruleset is None else load_rules(self.ruleset)
            if rules is not None and self.uma is not None:
                apply_uma(rules, self.uma)
        except RulesError as error:
            raise StandingsError(error.message, self.path) from None
        return rules


def load_event(event: str | os.PathLike[str] | Event) -> Event:
    """Read an event file. Raises StandingsError."""
    return event if isinstance(event, Event) else parse_event(read_text(os.fspath(event)), os.fspath(event))


def parse_event(text: str, path: str | os.PathLike[str]) -> Event:
    """Parse `text` as if it were the file at `path`. No file is opened, not even the ruleset. Raises StandingsError."""
    path = os.fspath(path)
    directory = os.path.dirname(os.path.abspath(path))
    document = TomlDocument(text, path)
    settings: dict[str, Any] = {"logs": (directory,)}
    players: list[RosterPlayer] = []
    stages: list[Stage] = []
    rulings: list[Ruling] = []
    seen_keys: set[str] = set()
    for raw_key, value in document.values.items():
        key, location = normalize_key(raw_key), document.locate_key(raw_key)
        if key not in _TOP_LEVEL_KEYS:
            message = Message("rulings_file:unknown_event_key", key=quote_input(raw_key), valid_keys=_TOP_LEVEL_KEYS)
            raise StandingsError(message, location)
        if key in SETTING_KEYS:
            if key in seen_keys:
                raise StandingsError(Message("rulings_file:duplicate_event_key", key=key), location)
            seen_keys.add(key)
            settings |= _parse_setting(key, value, directory, location)
            continue
        tables = list(document.iterate_tables(raw_key, "name"))
        _reject_misplaced_settings(tables)
        if key == "player":
            players += [_parse_player(*table) for table in tables]
        elif key == "stage":
            stages += [_parse_stage(*table) for table in tables]
        else:
            rulings += parse_rulings(document, raw_key)
    _require_unique("player", (((player.name, *player.aliases), player.location) for player in players))
    _require_unique("player", ((player.accounts, player.location) for player in players))
    _require_unique("stage", (((normalize_key(stage.name),), stage.location) for stage in stages))
    return Event(
        path, players=tuple(_normalize_teams(players)), stages=tuple(stages), rulings=tuple(rulings), **settings
    )


def _parse_setting(key: str, value: object, directory: str, location: Message) -> dict[str, Any]:
    """Return the field of `Event` that `key` sets."""
    if key == "title":
        return {"title": "" if value == "" else _parse_name(key, value, location)}
    if key == "logs":
        return {
            "logs": tuple(_resolve_log_path(name, directory, location) for name in _parse_names(key, value, location))
        }
    if key == "rules":
        name = _parse_name(key, value, location)
        is_preset = normalize_name(name, "-") in list_preset_names() or not re.search(r"[./\\]", name)
        return {"ruleset": name if is_preset else _join_path(directory, name)}
    if key == "lobby":
        return {"lobbies": tuple(_parse_lobby(text, location) for text in _parse_names(key, value, location))}
    try:
        return {"uma": validate_value("uma", value)}
    except RulesError as error:
        raise StandingsError(error.message, location) from None


def _resolve_log_path(name: str, directory: str, location: Message) -> str:
    if "://" in name:
        raise StandingsError(Message("rulings_file:link_in_logs", link=quote_input(name)), location)
    return _join_path(directory, name)


def _join_path(directory: str, name: str) -> str:
    return os.path.normpath(os.path.join(directory, name.replace("\\", "/")))


def _parse_lobby(text: str, location: Message) -> str:
    """Tenhou shows lobby 1234 as L1234, and the tournament lobby 11234 as C1234."""
    match = _TENHOU_LOBBY.fullmatch(normalize_key(text))
    if match is None:
        raise StandingsError(Message("rulings_file:invalid_id", key="lobby", value=quote_input(text)), location)
    return str(int(match[2]) + (10000 if match[1] == "c" else 0))


def _reject_misplaced_settings(tables: list[tuple[dict[str, Any], Message]]) -> None:
    """In TOML, a line that is added at the end of the file belongs to the last table."""
    for table, location in tables:
        for key in SETTING_KEYS:
            if key in table:
                raise StandingsError(Message("rulings_file:misplaced_event_key", key=key), location)


def _parse_player(table: dict[str, Any], location: Message) -> RosterPlayer:
    validate_keys("player", table, PLAYER_KEYS[:1], PLAYER_KEYS[1:], location)
    return RosterPlayer(
        name=_parse_name("name", table["name"], location),
        aliases=_parse_names("aliases", table.get("aliases", []), location),
        accounts=tuple(map(normalize_key, _parse_names("accounts", table.get("accounts", []), location))),
        team=None if table.get("team", "") == "" else _parse_name("team", table["team"], location),
        location=location,
    )


def _parse_stage(table: dict[str, Any], location: Message) -> Stage:
    validate_keys("stage", table, STAGE_KEYS[:2], STAGE_KEYS[2:], location)
    share = table.get("carry_over", 1)
    if not isinstance(share, int | float) or not 0 <= share <= 1:
        raise StandingsError(Message("rulings_file:invalid_carry_over", value=quote_input(share)), location)
    name = _parse_name("name", table["name"], location)
    entrants = _parse_names("entrants", table.get("entrants", []), location)
    return Stage(name, _parse_names("games", table["games"], location), float(share), entrants, location)


def _parse_name(key: str, value: object, location: Message) -> str:
    if not _is_name(value):
        raise StandingsError(Message("rulings_file:not_a_name", key=key, value=quote_input(value)), location)
    return str(value).strip()


def _parse_names(key: str, value: object, location: Message) -> tuple[str, ...]:
    """A single value stands for a list of one."""
    items = value if isinstance(value, list) else [value]
    if not all(map(_is_name, items)):
        raise StandingsError(Message("rulings_file:not_a_list", key=key, value=quote_input(value)), location)
    return tuple(dict.fromkeys(str(item).strip() for item in items))


def _is_name(value: object) -> bool:
    return type(value) is int or (isinstance(value, str) and bool(value.strip()) and "\0" not in value)


def _require_unique(kind: str, entries: Iterable[tuple[Iterable[str], Message]]) -> None:
    """Each of `entries` has the names that one table uses, and its location."""
    locations: dict[str, Message] = {}
    for names, location in entries:
        for name in dict.fromkeys(names):
            if name in locations:
                message = Message("rulings_file:duplicate_name", name=repr(name), kind=kind, location=locations[name])
                raise StandingsError(message, location)
            locations[name] = location


def _normalize_teams(players: list[RosterPlayer]) -> Iterator[RosterPlayer]:
    """Give each team its first spelling, so that Dragons and dragons are one team."""
    spellings: dict[str, str] = {}
    for player in players:
        yield player._replace(team=player.team and spellings.setdefault(normalize_key(player.team), player.team))
