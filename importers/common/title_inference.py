"""Inferring the platform and rules of a game that has only a title or an id to identify them.

Platforms, converters and people all write tenhou.net/6, Majiang and MJAI files, for games under any rules. The
candidates for unknown options are in schema/rulesets/candidates/titles.toml.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from importers.common.candidate_rules import Candidates, load_candidates
from importers.common.start_points import compute_average_points, get_usual_start_points
from importers.common.tenhou_ranks import ROOM_BITS, ROOM_NAMES
from importers.common.tenhou_rule_inference import (
    CHIPS,
    EAST_SOUTH,
    FIRST_TOURNAMENT_LOBBY,
    NO_KUITAN,
    NO_RED_FIVES,
    TENHOU,
    THREE_PLAYERS,
    find_log_id,
    get_log_date,
    infer_tenhou_rules,
    parse_log_id,
)
from replay.model.errors import UnreadableLogError
from replay.model.events import Deal, Event
from replay.model.game import Evidence
from replay.model.messages import Message
from replay.model.yaku import Yaku
from replay.utilities.normalization import normalize_text

MAJSOUL: Final = "majsoul"

_TENHOU_TABLE_NAME: Final = re.compile(r"[三四]?([般上特鳳])[東南][喰赤速祝0-9-]*")
_MAJSOUL_ID: Final = re.compile(r"(?:(\d\d)(\d\d)(\d\d)-)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_MAJSOUL_RANKED: Final = re.compile(r"(?:[銅銀金玉铜银]|王座)[の之][間间]|(?:bronze|silver|gold|jade|throne) room")
_MAJSOUL_UNRANKED: Final = re.compile(
    r"^[3三]?(?:友人戦|大会戦)|^(?:3-player )?(?:friendly|tour?nament) (?:east|south)"
)
_ONE_ROUND: Final = re.compile(r"一局[戦喰赤]")
_EAST_ONLY: Final = re.compile(r"東[喰赤速]|東風|[間戦][東东]$|(?:room|friendly|nament) east")
_EAST_SOUTH: Final = re.compile(r"南[喰赤速]|東南戦|半荘|[間戦间]南$|(?:room|friendly|nament) south")
_LEAGUE_TITLES: Final = {
    "m-league": re.compile(r"mリーグ|\bm[-. ]?league"),
    "jpml-a": re.compile(r"十段[位戦]|鳳凰[位戦]|連盟(?:公式|a)ルール|\bjpml[- ]a\b"),
}
_PRESET_NAME: Final = re.compile(r"\b(?:wrc-2025|ema-2016|ema-2025)\b")
_MAX_TITLE_LENGTH: Final = 200
_START_POINTS_STEP: Final = 5000  # nearly every table starts with a multiple of this


class TableMetadata:
    """What a file states about its table."""

    def __init__(
        self,
        titles: Sequence[str],
        scores: Sequence[int],
        has_standings: bool,
        *,
        sticks: int = 0,
        platform_id: str = "",
        red_tiles: tuple[str, ...] | None = None,
        has_red_tiles: bool = True,
        has_custom_settings: bool = False,
    ) -> None:
        if not scores:
            raise UnreadableLogError(Message("importers.common:no_players"))
        self.titles = [normalize_text(title[:_MAX_TITLE_LENGTH]) for title in titles]
        self.scores = scores  # at the first deal in the file
        self.player_count = len(scores)
        self.has_standings = has_standings
        self.sticks = sticks  # at the first deal
        self.platform_id = platform_id  # the platform's id for the game
        self.red_tiles = red_tiles  # None if the file does not state them
        self.has_red_tiles = has_red_tiles  # False if no red tile occurs in the game
        self.has_custom_settings = has_custom_settings  # the table had its own settings, which the file omits

    def has_title(self, pattern: re.Pattern[str]) -> bool:
        return any(pattern.search(title) for title in self.titles)

    def get_preset(self, platform: str) -> str:
        return f"{platform}-3p" if self.player_count == 3 else platform

    def estimate_start_points(self) -> int:
        """Return the average of the points, ignoring a single wrong score among otherwise equal ones."""
        if compute_average_points(self.scores, self.sticks, 1) % _START_POINTS_STEP:
            for score in self.scores:
                if self.scores.count(score) == self.player_count - 1 and score % _START_POINTS_STEP == 0:
                    return score
        return compute_average_points(self.scores, self.sticks, 1000)


@dataclass(frozen=True)
class GameOrigin:
    """Where a game was played, as far as its file shows."""

    evidence: Evidence
    platform: str = ""  # `TENHOU`, `MAJSOUL`, or empty for any other table
    log_id: str = ""
    date: str = ""
    room: str = ""

    @property
    def dora_yaku(self) -> Yaku:
        """What the log means by "dora". People who type in a game often count ura and red dora under that name."""
        return Yaku.DORA if self.platform else Yaku.ANY_DORA


def infer_origin(table: TableMetadata, file_name: str) -> GameOrigin:
    return (
        _infer_named_rules(table)
        or _infer_majsoul_origin(table)
        or _infer_tenhou_origin(table, file_name)
        or GameOrigin(_build_open_evidence(table))
    )


def prioritize_length(evidence: Evidence, events: list[Event]) -> None:
    """If the length is unknown and the game ends in the last East round, try East-only first.

    As an East-South game it would have no last hand, so the options for the last hand would never be tried.
    """
    if evidence.unknown.get("length") == ("east_south", "east"):
        last_deal = next((event for event in reversed(events) if isinstance(event, Deal)), None)
        if last_deal is not None and last_deal.wind == 0 and last_deal.number == len(last_deal.hands):
            evidence.unknown["length"] = ("east", "east_south")


def _get_candidates(table: TableMetadata, group: str) -> Candidates:
    return load_candidates("titles", group, table.player_count)


def _infer_named_rules(table: TableMetadata) -> GameOrigin | None:
    """Recognize a title that names a league or a preset. All of these are for four players."""
    if table.player_count != 4:
        return None
    for title in table.titles:
        match = _PRESET_NAME.search(title)
        preset = (
            match[0] if match else next((name for name, league in _LEAGUE_TITLES.items() if league.search(title)), "")
        )
        if preset:
            unknown = dict(_get_candidates(table, "jpml_a")) if preset == "jpml-a" else {}
            return GameOrigin(Evidence(preset, unknown=unknown))
    return None


def _infer_majsoul_origin(table: TableMetadata) -> GameOrigin | None:
    id_match = _MAJSOUL_ID.fullmatch(table.platform_id)
    is_ranked = table.has_title(_MAJSOUL_RANKED)
    if not (id_match or is_ranked or table.has_title(_MAJSOUL_UNRANKED)):
        return None
    date = "20{}-{}-{}".format(*id_match.groups()) if id_match and "01" <= (id_match[2] or "") <= "12" else ""
    if is_ranked and not table.has_custom_settings:
        evidence = Evidence(table.get_preset(MAJSOUL))
        _add_length(evidence, table)
    else:
        evidence = _build_open_evidence(table, MAJSOUL)
    return GameOrigin(evidence, MAJSOUL, table.platform_id, date)


def _infer_tenhou_origin(table: TableMetadata, file_name: str) -> GameOrigin | None:
    table_name = next(filter(None, map(_TENHOU_TABLE_NAME.fullmatch, table.titles)), None)
    # The viewer's editor keeps its default table name under any title that a person types.
    has_custom_title = any(title and not _TENHOU_TABLE_NAME.fullmatch(title) for title in table.titles)
    log_id = find_log_id(" ".join([*table.titles, table.platform_id]))
    if not log_id and not has_custom_title:
        log_id = find_log_id(file_name)
    table_type, lobby = parse_log_id(log_id)
    room = ROOM_NAMES[table_type & ROOM_BITS]
    if table_name is not None and not has_custom_title:
        room = room if log_id else table_name[1]
        table_type = table_type & ~(NO_RED_FIVES | NO_KUITAN | EAST_SOUTH) | _parse_table_name(table_name[0])
    elif not log_id:
        return None
    table_type = table_type & ~THREE_PLAYERS | THREE_PLAYERS * (table.player_count == 3)
    start_points = table.estimate_start_points()
    if table.has_custom_settings or start_points != get_usual_start_points(table.player_count):
        lobby = max(lobby, FIRST_TOURNAMENT_LOBBY)  # only a tournament can have its own settings
    evidence = infer_tenhou_rules(table_type, lobby, log_id, start_points=start_points)
    if table.red_tiles is not None and bool(table.red_tiles) != bool(evidence.options["red_tiles"]):
        # The editor sets the red tiles and the table name independently, so either may be right.
        evidence.unknown["red_tiles"] = (table.red_tiles, evidence.options.pop("red_tiles"))
    return GameOrigin(evidence, TENHOU, log_id, get_log_date(log_id), room)


def _parse_table_name(name: str) -> int:
    """Return the table type bits for a name such as 鳳南喰赤."""
    return (
        EAST_SOUTH * ("南" in name)
        | CHIPS * ("祝" in name)
        | NO_RED_FIVES * ("赤" not in name)
        | NO_KUITAN * ("喰" not in name)
    )


def _add_length(evidence: Evidence, table: TableMetadata) -> None:
    if table.has_title(_ONE_ROUND):
        evidence.options["length"] = "one_round"
        evidence.unknown["extension"] = _get_candidates(table, "any_table")["extension"]
    elif table.has_title(_EAST_SOUTH):
        evidence.options["length"] = "east_south"
    elif table.has_title(_EAST_ONLY):
        evidence.options["length"] = "east"
    elif table.has_standings:
        # Without final standings, a log that stops after East 4 may be truncated, so it must not pass as East-only.
        evidence.unknown["length"] = ("east_south", "east")


def _build_open_evidence(table: TableMetadata, platform: str = "") -> Evidence:
    """Return the evidence for a table whose settings are not known, so that most options are unknown."""
    preset = table.get_preset(platform or (TENHOU if table.player_count == 3 else "standard"))
    evidence = Evidence(preset, {"start_points": table.estimate_start_points()}, is_inferred_from_play=not platform)
    evidence.assumed = ("start_points",)
    evidence.unknown.update(_get_candidates(table, "any_table"))
    evidence.unknown.update(_get_candidates(table, "on_platform" if platform else "off_platform"))
    _add_length(evidence, table)
    if table.red_tiles is not None:
        evidence.options["red_tiles"] = table.red_tiles
    else:
        evidence.unknown.update(
            _get_candidates(table, "with_red_tiles" if table.has_red_tiles else "without_red_tiles")
        )
    return evidence
