"""The referee's rulings, which a rulings file or an event file holds."""

from typing import Any, Final, NamedTuple

from replay.model.messages import Message
from replay.model.winds import WIND_SPELLINGS, SeatIndex
from replay.tournament.amounts import parse_amount, parse_scores, parse_unit
from replay.tournament.errors import StandingsError, quote_input
from replay.tournament.name_matching import normalize_key
from replay.tournament.number_parser import NumberUnit
from replay.tournament.toml_tables import TomlDocument, read_text, validate_keys
from replay.utilities.enums import ValueEnum


class RulingKind(ValueEnum):
    COUNT = "count"
    VOID = "void"
    PENALTY = "penalty"
    SUBSTITUTE = "substitute"
    BONUS = "bonus"
    RESULT = "result"  # a fixed result
    GAME = "game"  # a game without a log


REQUIRED_KEYS: Final = {
    RulingKind.COUNT: ("game",),
    RulingKind.VOID: ("game",),
    RulingKind.PENALTY: ("points",),
    RulingKind.SUBSTITUTE: ("for",),
    RulingKind.BONUS: ("points",),
    RulingKind.RESULT: ("player", "points"),
    RulingKind.GAME: ("name", "scores"),
}
OPTIONAL_KEYS: Final = {
    RulingKind.COUNT: ("scores", "unit", "new_player", "reason"),
    RulingKind.VOID: ("reason",),
    RulingKind.PENALTY: ("player", "team", "game", "stage", "unit", "reason"),
    RulingKind.SUBSTITUTE: ("player", "seat", "game", "new_player", "reason"),
    RulingKind.BONUS: ("player", "team", "game", "stage", "unit", "reason"),
    RulingKind.RESULT: ("game", "stage", "unit", "new_player", "reason"),
    RulingKind.GAME: ("unit", "new_player", "reason"),
}
_MAX_PLAYER_COUNT: Final = 4
_STRING_KEYS: Final = ("game", "name", "player", "team", "stage", "for", "seat", "unit")


class Ruling(NamedTuple):
    """A string field is empty if the ruling omits its key."""

    kind: RulingKind
    location: Message  # the file and line
    game: str  # or the `name` of an entered game
    player: str
    seat: SeatIndex | None
    credited_player: str  # the key `for`
    points: int  # what it adds to the total, so never positive for a penalty
    scores: dict[str, int] | list[int] | None  # by name or by seat
    reason: str
    allows_new_player: bool  # whether a name in `for`, `scores` or a result's `player` may be one that is in no log
    team: str
    stage: str

    def add_reason(self, message: Message) -> list[Message]:
        """Return the remark `message`, followed by the ruling's reason if it has one."""
        return [message, Message("standings:ruling.reason", reason=self.reason)] if self.reason else [message]


def read_rulings(path: str) -> list[Ruling]:
    document = TomlDocument(read_text(path), path)
    return [ruling for key in document.values for ruling in parse_rulings(document, key)]


def parse_rulings(document: TomlDocument, key: str) -> list[Ruling]:
    """Parse the value of the top-level `key`."""
    if normalize_key(key) not in RulingKind:
        message = Message("rulings_file:unknown_kind", key=repr(key), kinds=[f"[[{kind}]]" for kind in RulingKind])
        raise StandingsError(message, document.locate_key(key))
    kind = RulingKind(normalize_key(key))
    return [_parse_ruling(kind, entry, location) for entry, location in document.iterate_tables(key, "game")]


def _parse_ruling(kind: RulingKind, entry: dict[str, Any], location: Message) -> Ruling:
    validate_keys(kind, entry, REQUIRED_KEYS[kind], OPTIONAL_KEYS[kind], location)
    if error := _validate_values(kind, entry):
        raise StandingsError(error, location)
    unit = parse_unit(entry["unit"], location) if "unit" in entry else None
    points = parse_amount(entry["points"], unit, location) if "points" in entry else 0
    if kind is RulingKind.BONUS and points < 0:
        raise StandingsError(Message("rulings_file:negative_bonus"), location)
    return Ruling(
        kind=kind,
        location=location,
        game=entry.get("game") or entry.get("name", ""),
        player=entry.get("player", ""),
        seat=WIND_SPELLINGS.get(normalize_key(entry.get("seat", ""))),
        credited_player=entry.get("for", "").strip(),
        points=-abs(points) if kind is RulingKind.PENALTY else points,
        scores=_parse_ruling_scores(entry["scores"], unit, location) if "scores" in entry else None,
        reason=str(entry.get("reason", "")),
        allows_new_player=entry.get("new_player", False),
        team=entry.get("team", ""),
        stage=entry.get("stage", ""),
    )


def _validate_values(kind: RulingKind, entry: dict[str, Any]) -> Message | None:
    """Return the first error in the types or the combination of the values of `entry`."""
    for key, value in entry.items():
        if key == "new_player" and not isinstance(value, bool):
            return Message("rulings_file:not_a_boolean", key=key, value=quote_input(value))
        if key in _STRING_KEYS and not (isinstance(value, str) and value.strip()):
            return Message("rulings_file:not_a_name", key=key, value=quote_input(value))
    if kind in (RulingKind.PENALTY, RulingKind.BONUS) and ("player" in entry) == ("team" in entry):
        return Message("rulings_file:player_or_team", kind=kind)
    if "game" in entry and "stage" in entry:
        return Message("rulings_file:game_or_stage")
    if kind is RulingKind.GAME and not isinstance(entry["scores"], dict):
        return Message("rulings_file:scores_need_names", source=entry["name"])
    if kind is RulingKind.GAME and len(entry["scores"]) > _MAX_PLAYER_COUNT:
        return Message("rulings_file:score_count", source=entry["name"], count=_MAX_PLAYER_COUNT)
    if kind is RulingKind.SUBSTITUTE and ("player" in entry) == ("seat" in entry):
        return Message("rulings_file:player_or_seat")
    if "seat" in entry and ("game" not in entry or normalize_key(entry["seat"]) not in WIND_SPELLINGS):
        return Message("rulings_file:invalid_seat")
    return None


def _parse_ruling_scores(scores: object, unit: NumberUnit | None, location: Message) -> dict[str, int] | list[int]:
    if isinstance(scores, dict):
        return dict(zip(scores, parse_scores(list(scores.values()), unit, location), strict=True))
    if isinstance(scores, list):
        return parse_scores(scores, unit, location)
    raise StandingsError(Message("rulings_file:invalid_scores"), location)
