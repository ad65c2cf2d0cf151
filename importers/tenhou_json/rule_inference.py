"""Identifying the program that wrote a file, which determines its rules and how its claims are read."""

import re
from typing import Final
from urllib.parse import unquote

from importers.common.json_fields import Fields, get_optional_field, parse_int, parse_object, parse_string
from importers.common.tenhou_ranks import ROOM_BITS, ROOM_NAMES
from importers.common.tenhou_rule_inference import (
    RED_FIVES,
    TENHOU,
    THREE_PLAYERS,
    find_log_id,
    get_log_date,
    infer_tenhou_rules,
    parse_log_id,
)
from importers.common.title_inference import MAJSOUL, GameOrigin, TableMetadata, infer_origin
from importers.events.header import decode_evidence
from replay.model.errors import UnreadableLogError
from replay.model.messages import Message
from replay.model.yaku import Yaku

EXTENSION_KEY: Final = "riichi_replay"  # our exports state their rules under this key, which viewers ignore
RED_FIVE_KEYS: Final = ("aka51", "aka52", "aka53")  # in `rule`, the count of each of `RED_FIVES`

_TABLE_TYPE: Final = re.compile("[0-9a-fA-F]{1,4}")
_THREE_PLAYERS_WITHOUT_ROOM: Final = re.compile("三[東南]喰?赤?")  # as we export a game whose room is unstated


class FileDialect:
    """What the top-level `fields` of a game show. `scores` and `sticks` are those of its first deal."""

    def __init__(
        self, fields: Fields, file_name: str, scores: tuple[int, ...], sticks: int, has_standings: bool
    ) -> None:
        title_lines = _parse_title_lines(fields.get("title"))
        rule = fields.get("rule")
        if isinstance(rule, list):
            title_lines = [unquote(line) for line in title_lines]  # a tournament's title is percent-encoded
        settings: Fields = rule if isinstance(rule, dict) else {}
        table_name = parse_string(settings.get("disp") or "", "disp")
        table = TableMetadata(
            [table_name, *title_lines],
            scores,
            has_standings,
            sticks=sticks,
            platform_id=parse_string(fields.get("ref") or "", "ref"),
            red_tiles=_parse_red_tiles(settings, len(scores)),
            has_custom_settings=isinstance(rule, list),  # a tournament's dates and entry conditions
        )
        origin = _infer_tournament_origin(fields, table, file_name) or infer_origin(table, file_name)
        extension = get_optional_field(fields, EXTENSION_KEY, parse_object)
        is_export = extension is not None
        is_from_tenhou = origin.platform == TENHOU and (not any(title_lines) or "ver" in fields)

        self.player_count: Final = len(scores)
        self.evidence: Final = (
            origin.evidence if extension is None else decode_evidence(extension, origin.evidence.preset)
        )
        if origin.platform == TENHOU and type(fields.get("lobby")) is int:
            self.evidence.lobby = self.evidence.lobby or str(fields["lobby"])
        self.is_excerpt: Final = extension is not None and extension.get("excerpt") is True
        self.log_id: Final = origin.log_id or table.platform_id
        self.date: Final = origin.date
        self.room: Final = (
            next((name for name in ROOM_NAMES.values() if name in table_name), "") if is_export else origin.room
        )
        self.title: Final = " ".join([line for line in title_lines if line])
        # Tenhou and our exports always name a limit and a liable player, so an omission claims that there is none.
        self.is_exact: Final = is_from_tenhou or is_export
        # Tenhou's server also never omits the yaku or the ura indicators.
        self.is_from_server: Final = is_from_tenhou and "ver" in fields
        # Mahjong Soul does not write this format. Its converters write `ver`, which Tenhou's editor does not.
        self.is_converted: Final = not is_export and (
            origin.platform == MAJSOUL or (not origin.platform and "ver" in fields and not find_log_id(self.log_id))
        )
        # At a tournament table without red fives, Tenhou still writes a red five's code for one five of each suit.
        self.has_plain_red_codes: Final = (
            origin.platform == TENHOU and isinstance(rule, list) and self.evidence.options.get("red_tiles") == ()
        )
        self.marks_tsumogiri: Final = self.is_exact or origin.platform == MAJSOUL
        # Converters write the shares of a three-player tsumo before the absent player's share is split.
        self.has_final_tsumo_shares: Final = self.is_exact or "tsumo_loss" not in self.evidence.unknown
        # What the file means by "dora". Tenhou includes extracted norths.
        self.dora_yaku = Yaku.DORA if self.is_exact else origin.dora_yaku
        is_tenhou_export = (
            is_export
            and self.evidence.preset.startswith(TENHOU)
            and _THREE_PLAYERS_WITHOUT_ROOM.fullmatch(table_name) is not None
        )
        if self.player_count == 3 and (origin.platform == TENHOU or is_tenhou_export):
            self.dora_yaku = Yaku.DORA_AND_NORTH


def _infer_tournament_origin(fields: Fields, table: TableMetadata, file_name: str) -> GameOrigin | None:
    """Return None without ``csrule``. With it, ``rule`` is a list whose third item is the table type."""
    value, rule = fields.get("csrule"), fields.get("rule")
    if value is None:
        return None
    items = value if isinstance(value, list) else [value]
    csrule = ",".join([str(item) if type(item) is int else parse_string(item or "", "csrule") for item in items])
    log_id = find_log_id(table.platform_id) or find_log_id(file_name)
    table_type, lobby = parse_log_id(log_id)
    if isinstance(rule, list) and len(rule) > 2 and _TABLE_TYPE.fullmatch(str(rule[2])):
        table_type = int(str(rule[2]), 16)
    elif not log_id:
        raise UnreadableLogError(Message("importers.tenhou_json:csrule_without_table_type"))
    table_type = table_type & ~THREE_PLAYERS | THREE_PLAYERS * (table.player_count == 3)
    evidence = infer_tenhou_rules(table_type, lobby, log_id, csrule=csrule)
    return GameOrigin(evidence, TENHOU, log_id, get_log_date(log_id), ROOM_NAMES[table_type & ROOM_BITS])


def _parse_title_lines(title: object) -> list[str]:
    """A title is a string or a list, in which converters also put a timestamp."""
    items = title if isinstance(title, list) else [title]
    return [parse_string(item, "title") for item in items if isinstance(item, str)]


def _parse_red_tiles(settings: Fields, player_count: int) -> tuple[str, ...] | None:
    """Return None if the file does not state them. The key ``aka`` applies to all three suits."""
    values = [settings.get(key, settings.get("aka")) for key in RED_FIVE_KEYS]
    if values == [None] * 3:
        return None
    counts = [min(parse_int(int(value) if type(value) is bool else value or 0, "aka"), 4) for value in values]
    if player_count == 3:
        counts[0] = 0
    return tuple([five for five, count in zip(RED_FIVES, counts, strict=True) for _ in range(count)])
