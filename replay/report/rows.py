"""Converting one game's result to rows of the report. This runs in the worker that audited the game."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

import orjson

from replay.model.check_coverage import InferredOption, SkippedCheck, WallHashMatch
from replay.model.events import has_tiles
from replay.model.finding_codes import Family
from replay.model.findings import Finding
from replay.model.game import Game, Header, PlayerProfile
from replay.model.messages import Message, serialize_parameter
from replay.model.results import GameResult, RoundResult, Standing, Verdict, WinResult
from replay.model.tiles import TILE_LIMIT, format_tile, get_face
from replay.model.winds import WIND_NAMES
from replay.report.fingerprint import compute_fingerprint
from replay.report.row_types import (
    DETAIL_PACKERS,
    GAME_RESULT_PACKER,
    FindingRow,
    GameResultColumns,
    InferredRow,
    PackedRow,
    PlayerRow,
    RemarkRow,
    RoundRow,
    UncheckedRow,
    WallHashMatchRow,
    WinRow,
)
from replay.report.settlement_columns import compute_table_scores, count_chombos, count_leftover_sticks
from replay.report.sheet_fingerprint import compute_sheet_fingerprint
from replay.rulesets.serialization import serialize_rules
from replay.text import render_english

_FAMILY_NAMES: Final = [family.value for family in Family]
_FACE_NAMES: Final = {tile: format_tile(tile) for tile in range(TILE_LIMIT) if tile == get_face(tile)}
_EMPTY_PROFILE: Final = PlayerProfile()


class GameRows(NamedTuple):
    """All that a worker returns for one game."""

    rules_name: str | None  # None if the game could not be audited
    rules_json: str | None
    result_columns: PackedRow  # a `GameResultColumns`
    details: dict[str, list[PackedRow]]  # by table of `DETAIL_COLUMNS`, without the empty ones


def build_game_rows(game: Game, result: GameResult) -> GameRows:
    columns = _build_header_columns(game.header.format, game.header, result.verdict, result.checks)
    columns["rounds"] = len(result.rounds)
    columns["fingerprint"] = (
        compute_fingerprint(game.events) if has_tiles(game.events) else compute_sheet_fingerprint(game)
    )
    stick_count = count_leftover_sticks(result)
    if stick_count:
        columns["leftover_sticks"] = stick_count
        columns["table_scores"] = _serialize_numbers(compute_table_scores(game, result, stick_count))
    chombo_counts = count_chombos(game, result)
    if chombo_counts is not None:
        columns["chombo_counts"] = _serialize_numbers(chombo_counts)
    details = _pack_details(
        {
            "findings": [_build_finding_row(finding) for finding in result.findings],
            "unchecked": [_build_unchecked_row(check) for check in result.skipped_checks],
            "players": _build_player_rows(game.header, result.standings),
            "rounds": [_build_round_row(round_result) for round_result in result.rounds],
            "wins": [
                _build_win_row(round_result.index, win) for round_result in result.rounds for win in round_result.wins
            ],
            "inferred": [_build_inferred_row(option) for option in result.inferred],
            "remarks": [RemarkRow(code=remark.value) for remark in result.remarks],
            "wall_hash_matches": [_build_wall_hash_match_row(match) for match in result.wall_hash_matches],
        }
    )
    return GameRows(result.rules.name, serialize_rules(result.rules), GAME_RESULT_PACKER(columns), details)


def build_unjudged_rows(format_name: str, header: Header | None, verdict: Verdict, finding: Finding) -> GameRows:
    """Return the rows of a log that could not be audited. `header` is None if not even that could be read."""
    columns = _build_header_columns(format_name, header, verdict, [0] * len(_FAMILY_NAMES))
    details = _pack_details(
        {"findings": [_build_finding_row(finding)], "players": _build_player_rows(header, []) if header else []}
    )
    return GameRows(None, None, GAME_RESULT_PACKER(columns), details)


def _pack_details(records_by_table: dict[str, Sequence[Mapping[str, object]]]) -> dict[str, list[PackedRow]]:
    return {table: list(map(DETAIL_PACKERS[table], records)) for table, records in records_by_table.items() if records}


def _build_header_columns(
    format_name: str, header: Header | None, verdict: Verdict, check_counts: list[int]
) -> GameResultColumns:
    """Return the columns of a game without rounds."""
    return {
        "format": format_name or None,
        "verdict": str(verdict),
        "log_id": (header.log_id or None) if header else None,
        "date": (header.date or None) if header else None,
        "title": (header.title or None) if header else None,
        "platform": (header.platform or None) if header else None,
        "lobby": (header.evidence.lobby or None) if header else None,
        "rounds": 0,
        "fingerprint": None,
        "checks": orjson.dumps(dict(zip(_FAMILY_NAMES, check_counts, strict=True))).decode(),
        "leftover_sticks": 0,
        "table_scores": None,
        "chombo_counts": None,
    }


def _build_finding_row(finding: Finding) -> FindingRow:
    return {
        "round_index": finding.round_index,
        "event_index": finding.event_index,
        "seat": finding.seat,
        "code": finding.code,
        "severity": finding.severity,
        "message": render_english(finding.description),
        "logged": _render_optional_message(finding.describe_logged()),
        "expected": _render_optional_message(finding.describe_expected()),
        "evidence": json.dumps(finding.evidence),
        "legal_under": json.dumps(finding.legal_under),
        "parameters": json.dumps(serialize_parameter(finding.description), separators=(",", ":")),
    }


def _render_optional_message(message: Message | None) -> str | None:
    return None if message is None else render_english(message)


@lru_cache(maxsize=1024)  # Most games skip the same few checks.
def _build_unchecked_row(check: SkippedCheck) -> UncheckedRow:
    return {
        "family": str(check.family),
        "reason": render_english(check.describe_reason()),
        "reason_code": check.reason_code.value,
        "options": json.dumps(check.options),
    }


def _build_player_rows(header: Header, standings: list[Standing]) -> list[PlayerRow]:
    rows: list[PlayerRow] = []
    for seat, name in enumerate(header.names):
        standing = standings[seat] if seat < len(standings) else None
        profile = header.profiles[seat] if seat < len(header.profiles) else _EMPTY_PROFILE
        rows.append(
            {
                "seat": seat,
                "name": name,
                "score": None if standing is None else standing.score,
                "place": None if standing is None else standing.place,
                "result": None if standing is None else standing.result,
                "logged_result": None if standing is None else standing.logged_result,
                "penalty": None if standing is None else standing.penalty,
                "account_id": profile.account_id or None,
                "rank": profile.rank or None,
                "rating": profile.rating,
                "team": profile.team or None,
            }
        )
    return rows


def _build_round_row(round_result: RoundResult) -> RoundRow:
    position = round_result.position
    return {
        "round_index": round_result.index,
        "name": f"{WIND_NAMES[position.wind]} {position.dealer + 1}",
        "dealer": position.dealer,
        "honba": position.honba,
        "sticks": position.sticks,
        "outcome": str(round_result.outcome),
        "scores": _serialize_numbers(round_result.scores),
        "deltas": None if round_result.deltas is None else _serialize_numbers(round_result.deltas),
        "situations": orjson.dumps(round_result.situations).decode(),
    }


def _build_win_row(round_index: int, win: WinResult) -> WinRow:
    score = win.score
    return {
        "round_index": round_index,
        "seat": win.seat,
        "from_seat": win.source,
        "tile": _FACE_NAMES.get(get_face(win.hand.tile), ""),
        "han": None if score is None else score.han or None,
        "fu": None if score is None else score.fu or None,
        "limit_name": None if score is None else str(score.limit),
        "points": None if score is None else score.points,
        # orjson needs the option for keys that are enum members.
        "yaku": orjson.dumps({} if score is None else dict(score.yaku), option=orjson.OPT_NON_STR_KEYS).decode(),
    }


def _build_inferred_row(inferred: InferredOption) -> InferredRow:
    return {"option": inferred.option, "value": json.dumps(inferred.value), "is_default": inferred.is_default}


def _build_wall_hash_match_row(match: WallHashMatch) -> WallHashMatchRow:
    return {"hash": match.hash, "round_index": match.round_index, "round": match.round}


def _serialize_numbers(numbers: list[int]) -> str:
    """Return the same text as `json.dumps`, which is slower, so that equal arrays in any two rows compare equal."""
    try:
        return orjson.dumps(numbers).decode().replace(",", ", ")
    except orjson.JSONEncodeError:  # an integer over 64 bits
        return json.dumps(numbers)
