"""The fields of the event's forms, and their conversion between typed text and TOML values.

A value that cannot be converted stays a string, so that the event's loader reports it.
"""

import re
import unicodedata
from typing import Any, Final, NamedTuple

from replay.model.messages import Message, MessageError
from replay.tournament.rulings import RulingKind
from replay.utilities.enums import ValueEnum

type FormValues = dict[str, list[str]]  # by key; `FieldType.SCORES` has a name and a score for each seat

SETTINGS_KIND: Final = "settings"
SEAT_COUNT: Final = 4

_DECIMAL: Final = re.compile(r"[+-]?[0-9]{1,15}(\.[0-9]{1,15})?")


class FieldType(ValueEnum):
    TEXT = "text"
    LINES = "lines"  # a list, with one item on each line
    IDS = "ids"  # a list, separated by commas or spaces
    AMOUNT = "amount"
    NUMBER = "number"
    NUMBERS = "numbers"
    CHOICE = "choice"
    CHECKBOX = "checkbox"
    SCORES = "scores"


class Field(NamedTuple):
    key: str
    type: FieldType = FieldType.TEXT
    options: str = ""  # the name of the list that the field suggests or, for `FieldType.CHOICE`, selects from
    hint: str = ""  # the end of a message id
    is_required: bool = False
    is_advanced: bool = False  # hidden until it has a value, or the form has an error


class FormDefinition(NamedTuple):
    kind: str
    section: str  # the path of the page that lists this kind
    fields: tuple[Field, ...]
    has_unique_name: bool = False

    @property
    def default_key(self) -> str:
        return "name" if self.has_unique_name else "game"


_NAME: Final = Field("name", is_required=True)
_GAME: Final = Field("game", options="games", is_required=True)
_PLAYER: Final = Field("player", options="players")
_TEAM: Final = Field("team", options="teams")
_STAGE: Final = Field("stage", options="stages", hint="stage", is_advanced=True)
_POINTS: Final = Field("points", FieldType.AMOUNT, hint="points", is_required=True)
_REASON: Final = Field("reason")
_UNIT: Final = Field("unit", FieldType.CHOICE, "units", is_advanced=True)
_NEW_PLAYER: Final = Field("new_player", FieldType.CHECKBOX, is_advanced=True)
_ADJUSTMENT_FIELDS: Final = (
    _PLAYER,
    _POINTS,
    Field("game", options="games", hint="optional"),
    _REASON,
    _TEAM._replace(hint="instead_of_player", is_advanced=True),
    _STAGE,
    _UNIT,
)
_RULING_FIELDS: Final = {
    RulingKind.PENALTY: _ADJUSTMENT_FIELDS,
    RulingKind.BONUS: _ADJUSTMENT_FIELDS,
    RulingKind.VOID: (_GAME, _REASON),
    RulingKind.COUNT: (_GAME, Field("scores", FieldType.SCORES, "players", "own_scores"), _REASON, _UNIT, _NEW_PLAYER),
    RulingKind.SUBSTITUTE: (
        _PLAYER._replace(hint="substitute"),
        Field("for", options="players", is_required=True),
        Field("game", options="games", hint="all_games"),
        _REASON,
        Field("seat", FieldType.CHOICE, "seats", "instead_of_player", is_advanced=True),
        _NEW_PLAYER,
    ),
    RulingKind.RESULT: (
        _PLAYER._replace(is_required=True),
        _POINTS._replace(hint="signed_points"),
        Field("game", options="games", hint="result_game"),
        _REASON,
        _STAGE,
        _UNIT,
        _NEW_PLAYER,
    ),
    RulingKind.GAME: (
        _NAME._replace(hint="game_name"),
        Field("scores", FieldType.SCORES, "players", "scores", is_required=True),
        _REASON,
        _UNIT,
        _NEW_PLAYER,
    ),
}
_SETTING_FIELDS: Final = (
    Field("title"),
    Field("rules", FieldType.CHOICE, "rulesets", "rules"),
    Field("uma", FieldType.NUMBERS, hint="uma"),
    Field("lobby", FieldType.IDS, hint="lobby"),
    Field("logs", FieldType.LINES, hint="logs", is_advanced=True),
)
_PLAYER_FIELDS: Final = (
    _NAME._replace(options="players"),
    _TEAM._replace(hint="optional"),
    Field("aliases", FieldType.LINES, hint="aliases"),
    Field("accounts", FieldType.IDS, hint="accounts"),
)
_STAGE_FIELDS: Final = (
    _NAME,
    Field("games", FieldType.LINES, hint="games", is_required=True),
    Field("carry_over", FieldType.NUMBER, hint="carry_over"),
    Field("entrants", FieldType.LINES, hint="entrants", is_advanced=True),
)
FORMS: Final = {
    form.kind: form
    for form in (
        FormDefinition(SETTINGS_KIND, "/event", _SETTING_FIELDS),
        FormDefinition("player", "/event/players", _PLAYER_FIELDS, has_unique_name=True),
        FormDefinition("stage", "/event/stages", _STAGE_FIELDS, has_unique_name=True),
        *(FormDefinition(kind.value, "/event/rulings", fields) for kind, fields in _RULING_FIELDS.items()),
    )
}


def format_table(form: FormDefinition, table: dict[str, Any]) -> FormValues:
    return {field.key: _format_value(field, table.get(field.key)) for field in form.fields}


def parse_values(form: FormDefinition, values: FormValues) -> dict[str, Any]:
    """Return the TOML value of each field, which is None if it is empty."""
    return {field.key: _parse_value(field, values[field.key]) for field in form.fields}


def pad_value(field: Field, texts: list[str]) -> list[str]:
    """Return exactly one string for each input of `field`."""
    input_count = 2 * SEAT_COUNT if field.type is FieldType.SCORES else 1
    return (texts + [""] * input_count)[:input_count]


def _format_value(field: Field, value: Any) -> list[str]:
    items = value if isinstance(value, list) else [] if value is None else [value]
    match field.type:
        case FieldType.SCORES:
            pairs = value.items() if isinstance(value, dict) else [("", item) for item in items]
            return pad_value(field, [str(part) for pair in pairs for part in pair])
        case FieldType.CHECKBOX:
            return ["on" if value else ""]
        case FieldType.LINES:
            return ["\n".join(map(str, items))]
        case _:
            return [", ".join(map(str, items)).replace("\n", " ")]  # a browser drops line breaks from an input


def _parse_value(field: Field, texts: list[str]) -> Any:
    text = texts[0].strip()
    match field.type:
        case FieldType.SCORES:
            return _parse_scores(texts)
        case _ if not text:
            return None
        case FieldType.CHECKBOX:
            return True
        case FieldType.LINES:
            return [line.strip() for line in re.split(r"[\r\n]", text) if line.strip()]
        case FieldType.IDS:
            return [_parse_amount(item) for item in _split_items(text)]
        case FieldType.NUMBERS:
            return [_parse_number(item) for item in _split_items(text)]
        case FieldType.NUMBER:
            return _parse_number(text)
        case FieldType.AMOUNT:
            return _parse_amount(text)
        case _:
            return text


def _parse_scores(texts: list[str]) -> dict[str, Any] | list[Any] | None:
    pairs = [(name.strip(), score.strip()) for name, score in zip(texts[::2], texts[1::2], strict=True)]
    if not any(score for _, score in pairs):
        return None
    pairs = [pair for pair in pairs if any(pair)]
    if not any(name for name, _ in pairs):
        return [_parse_amount(score) for _, score in pairs]
    scores = {name: _parse_amount(score) for name, score in pairs if name and score}
    if len(scores) < len(pairs):
        raise MessageError(Message("web_event:error.incomplete_scores"))
    return scores


def _split_items(text: str) -> list[str]:
    return re.findall(r"[^\s,;/、]+", unicodedata.normalize("NFKC", text))


def _normalize_number(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-").removeprefix("+")


def _parse_number(text: str) -> int | float | str:
    match = _DECIMAL.fullmatch(_normalize_number(text))
    return text if match is None else float(match[0]) if match[1] else int(match[0])


def _parse_amount(text: str) -> int | float | str:
    """Keep text such as ``10.000``, whose meaning a conversion would decide, for the loader to judge."""
    number = _parse_number(text)
    return number if str(number) == _normalize_number(text) else text
