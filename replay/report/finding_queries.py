"""Reading findings from a report."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

import orjson

from replay.model.messages import Message, deserialize_message
from replay.report.choices import build_code_pattern, parse_severity, parse_verdict
from replay.report.database import DEFAULT_REPORT, ReportPath, open_report
from replay.report.errors import ReportError
from replay.text import render_message
from replay.text.languages import iterate_in_language
from replay.text.translation import is_english_active

if TYPE_CHECKING:
    from sqlite_utils import Database

# CROSS JOIN makes `findings` the outer loop, so the first row arrives without a sort.
_SELECT_FINDINGS: Final = """
    SELECT f.game_id, g.source, f.round_index, f.event_index, f.seat, p.name AS player, f.code, f.severity, f.message,
        f.logged, f.expected, f.evidence, f.legal_under, f.parameters
    FROM findings f CROSS JOIN games g ON g.id = f.game_id
    LEFT JOIN players p ON p.game_id = f.game_id AND p.seat = f.seat
"""


@dataclass(frozen=True)
class ReportedFinding:
    """A row of `findings`. `code` and `severity` are plain strings, since another version may have written them."""

    game_id: int
    source: str
    round_index: int | None
    event_index: int | None
    seat: int | None
    player: str | None
    code: str
    severity: str
    message: str
    logged: str | None
    expected: str | None
    evidence: tuple[int, ...]
    legal_under: tuple[str, ...]

    @property
    def family(self) -> str:
        return self.code.partition(".")[0]


def findings(
    db: ReportPath = DEFAULT_REPORT,
    *,
    code: str | None = None,
    severity: str | None = None,
    verdict: str | None = None,
    source: str | None = None,
    player: str | None = None,
    limit: int | None = None,
    language: str | None = None,
) -> Iterator[ReportedFinding]:
    """Yield the findings in the report `db` that pass every given filter, game by game.

    `code` is a whole code or a family, `source` is any part of a game's source, and `player` is the exact name of
    the player whom a finding is about. Raises ReportError.
    """
    return iterate_in_language(_filter_findings(db, code, severity, verdict, source, player, limit), language)


def _filter_findings(
    db: ReportPath,
    code: str | None,
    severity: str | None,
    verdict: str | None,
    source: str | None,
    player: str | None,
    limit: int | None,
) -> Iterator[ReportedFinding]:
    filters: dict[str, str] = {}
    if code is not None:
        filters["f.code GLOB ?"] = build_code_pattern(code)
    if severity is not None:
        filters["f.severity = ?"] = parse_severity(severity)
    if verdict is not None:
        filters["g.verdict = ?"] = parse_verdict(verdict)
    if source is not None:
        filters["instr(g.source, ?)"] = _escape_undecodable_bytes(source)
    if player is not None:
        filters["p.name = ?"] = _escape_undecodable_bytes(player)
    conditions = " AND ".join(["NOT g.missing", *filters])
    with open_report(db) as report:
        # A misspelt name would look like a player with no findings.
        if player is not None and not _has_player(report, _escape_undecodable_bytes(player)):
            raise ReportError(Message("report:unknown_player", name=repr(player)))
        clauses = f"WHERE {conditions} ORDER BY f.game_id, f.rowid LIMIT ?"
        yield from _query_findings(report, clauses, [*filters.values(), -1 if limit is None else limit])


def read_game_findings(db: Database, game_id: int) -> tuple[ReportedFinding, ...]:
    return tuple(_query_findings(db, "WHERE f.game_id = ? ORDER BY f.rowid", [game_id]))


def _query_findings(db: Database, clauses: str, parameters: list[str | int]) -> Iterator[ReportedFinding]:
    for row in db.query(f"{_SELECT_FINDINGS} {clauses}", parameters):
        row["message"] = _render_stored_message(row.pop("parameters"), row["message"])
        row["evidence"] = tuple(orjson.loads(row["evidence"]))
        row["legal_under"] = tuple(orjson.loads(row["legal_under"]))
        yield ReportedFinding(**row)


def _render_stored_message(parameters: str | None, stored_text: str) -> str:
    """Render `parameters` in the active language. Return `stored_text` if they are absent or fit no catalog entry."""
    if parameters is None or is_english_active():  # The stored text is English already.
        return stored_text
    try:
        # Unlike orjson, `json` preserves integers over 64 bits and unpaired surrogates, which a log may hold.
        text = render_message(deserialize_message(json.loads(parameters)))
    except LookupError, TypeError, ValueError:
        return stored_text
    return text.encode("utf-8", "backslashreplace").decode()


def _has_player(db: Database, name: str) -> bool:
    return any(db["players"].rows_where("name = ?", [name], limit=1))


def _escape_undecodable_bytes(argument: str) -> str:
    """Spell a command-line argument as the report spells a file name that is not valid UTF-8."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")
