"""Inferring a Tenhou game's rules from its table type, lobby, date, seed form and tournament `csrule`.

The candidates for unknown options are in schema/rulesets/candidates/tenhou.toml.
"""

import re
from typing import Any, Final, NamedTuple

from importers.common.candidate_rules import load_candidates
from importers.common.tenhou_csrule import apply_csrule
from replay.model.errors import UnsupportedLogError
from replay.model.events import Event, GameEnd
from replay.model.game import Evidence
from replay.model.messages import Message

TENHOU: Final = "tenhou"  # the preset, and the prefix of its variants
RED_FIVES: Final = ("5m", "5p", "5s")

# The bits of the table type.
AGAINST_PEOPLE: Final = 0x01
NO_RED_FIVES: Final = 0x02
NO_KUITAN: Final = 0x04
EAST_SOUTH: Final = 0x08
THREE_PLAYERS: Final = 0x10
CHIPS: Final = 0x200
HOUSE_RULES: Final = 0x600  # either bit: the parlour-style tables, with or without chips
PARLOUR: Final = 0x800

LOG_ID: Final = re.compile(r"(20\d\d[01]\d[0-3]\d[0-2]\d)gm-[0-9a-f]{4}-\d{4,5}-x?[0-9a-f]{8,12}", re.IGNORECASE)

FIRST_TOURNAMENT_LOBBY: Final = 10000

# Dates are strings of the form YYYYMMDD, which compare in date order.
_MIN_DATE: Final = "00000000"
_MAX_DATE: Final = "99999999"
_UNDATED_LOG_START: Final = "20080226"  # a log without a date is assumed to be no older than this
# When each seed form can have been in use. The ranges overlap where the day of the change is not known.
_SEED_DATE_RANGES: Final = {
    "mt19937ar": (_MIN_DATE, "20090729"),
    "mt19937ar-sha512-n288": ("20090603", "20100304"),
    "mt19937ar-sha512-n288-base64": ("20100228", _MAX_DATE),
}
# The earlier presets, oldest first, each with the date on which it was replaced.
_PRESET_END_DATES: Final = (("tenhou-2008", "20090801"), ("tenhou-2009", "20100601"), ("tenhou-2010", "20220114"))


class _RuleChange(NamedTuple):
    option: str
    old_value: Any  # mypyc cannot compile a NamedTuple field of type `object`
    new_value: Any
    date: str


_RULE_CHANGES: Final = (
    _RuleChange("two_han_from_honba", 5, 0, "20070301"),
    _RuleChange("pao", ("daisangen", "daisuushii", "suukantsu"), ("daisangen", "daisuushii"), "20070301"),
    _RuleChange("kuikae", "allowed", "both_ends", "20071129"),
    _RuleChange("okuri_kan", True, False, "20071129"),
    _RuleChange("extension_limit", "none", "one_wind", "20090704"),
    _RuleChange("last_hand_after", "win", "win_or_tenpai", "20100601"),
)
_EAST_ONLY_UMA_CHANGE: Final = _RuleChange("uma", (10, 5, -5, -10), (20, 10, -10, -20), "20090801")
_DATED_OPTIONS: Final = (*[change.option for change in _RULE_CHANGES], "uma", "final_rounding")


def find_log_id(text: str) -> str:
    """Return the last log id in a file name or a link, or an empty string."""
    log_ids = [match[0] for match in LOG_ID.finditer(text)]
    return log_ids[-1].lower() if log_ids else ""


def parse_log_id(log_id: str) -> tuple[int, int]:
    """Return the table type and the lobby. Both are 0 if `log_id` is empty."""
    parts = log_id.split("-")
    return (int(parts[1], 16), int(parts[2])) if log_id else (0, 0)


def get_log_date(log_id: str) -> str:
    return f"{log_id[:4]}-{log_id[4:6]}-{log_id[6:8]}T{log_id[8:10]}:00+09:00" if log_id else ""


def get_red_fives(player_count: int) -> tuple[str, ...]:
    """Return the usual value of the option `red_tiles`. A three-player tile set has no 5m."""
    return RED_FIVES[1:] if player_count == 3 else RED_FIVES


def infer_tenhou_rules(
    table_type: int, lobby: int = 0, log_id: str = "", seed: str = "", csrule: str | None = None, start_points: int = 0
) -> Evidence:
    """`seed` is the game's or the first round's.

    `start_points` are those of the first deal. They are used only for a tournament whose log has no `csrule`.
    """
    if table_type & PARLOUR:
        raise UnsupportedLogError(Message("importers.tenhou:parlour_mode"))
    player_count = 3 if table_type & THREE_PLAYERS else 4
    first_date, last_date = _find_date_range(log_id, seed)
    evidence = Evidence(_select_preset(last_date, player_count))
    evidence.options = {
        "length": "east_south" if table_type & EAST_SOUTH else "east",
        "kuitan": not table_type & NO_KUITAN,
        "chips": "off",
    }
    for change in _RULE_CHANGES:
        _apply_rule_change(evidence, change, first_date, last_date)
    if not table_type & NO_RED_FIVES and last_date < "20070717":
        raise UnsupportedLogError(Message("importers.tenhou:early_red_fives"))
    evidence.options["red_tiles"] = () if table_type & NO_RED_FIVES else get_red_fives(player_count)
    if player_count == 4 and not table_type & EAST_SOUTH:
        _apply_rule_change(evidence, _EAST_ONLY_UMA_CHANGE, first_date, last_date)
    elif player_count == 3 and first_date <= "20080225":
        evidence.unknown["uma"] = ()  # there was an additional uma for finishing below the return score
    # Rounding stopped between January and June 2022. Some tournaments stopped it years earlier.
    unrounded_start = "20170101" if lobby >= FIRST_TOURNAMENT_LOBBY or csrule else "20220114"
    _set_dated_option(
        evidence, "final_rounding", "nearest", "none", first_date < "20220601", last_date >= unrounded_start
    )
    evidence.assumed = _DATED_OPTIONS
    if log_id:
        evidence.lobby = str(parse_log_id(log_id)[1])
    if table_type & HOUSE_RULES:
        _add_candidates(evidence, "custom_table", player_count)
        _add_candidates(evidence, "house_rules", player_count)
        if table_type & CHIPS:
            _add_candidates(evidence, "chips", player_count)
    if csrule is not None:
        apply_csrule(evidence, csrule, player_count)
    elif lobby >= FIRST_TOURNAMENT_LOBBY:
        _add_tournament_candidates(evidence, start_points, player_count)
    return evidence


def prioritize_rounding(evidence: Evidence, events: list[Event]) -> None:
    """If the rounding is unknown and the final results look rounded, try rounding first. This only saves a replay."""
    last_event = events[-1] if events else None
    if evidence.unknown.get("final_rounding") == ("none", "nearest") and isinstance(last_event, GameEnd):
        rounded_results = [result for result in last_event.results or () if result % 1000 == 0]
        if len(rounded_results) > 2:
            evidence.unknown["final_rounding"] = ("nearest", "none")


def _find_date_range(log_id: str, seed: str) -> tuple[str, str]:
    """Return the first and last dates on which the game can have been played."""
    first_date, last_date = _SEED_DATE_RANGES.get(seed.partition(",")[0], (_MIN_DATE, _MAX_DATE))
    log_date = log_id[:8]
    # If the two disagree the seed is trusted, because a file is easily renamed.
    if log_date and first_date <= log_date <= last_date:
        return log_date, log_date
    return max(first_date, _UNDATED_LOG_START), last_date


def _select_preset(date: str, player_count: int) -> str:
    preset = next((name for name, end_date in _PRESET_END_DATES if date < end_date), TENHOU)
    return preset if player_count == 4 else f"{preset}-3p"


def _apply_rule_change(evidence: Evidence, change: _RuleChange, first_date: str, last_date: str) -> None:
    option, old_value, new_value, date = change
    _set_dated_option(evidence, option, old_value, new_value, first_date <= date, last_date >= date)


def _set_dated_option(
    evidence: Evidence, option: str, old_value: object, new_value: object, may_be_old: bool, may_be_new: bool
) -> None:
    if may_be_old and may_be_new:
        evidence.unknown[option] = (new_value, old_value)
    else:
        evidence.options[option] = old_value if may_be_old else new_value


def _add_candidates(evidence: Evidence, group: str, player_count: int) -> None:
    evidence.unknown.update(load_candidates(TENHOU, group, player_count))


def _add_tournament_candidates(evidence: Evidence, start_points: int, player_count: int) -> None:
    """For an older log, which does not record the tournament's settings. Existing candidates take precedence."""
    evidence.unknown = {
        **load_candidates(TENHOU, "custom_table", player_count),
        **load_candidates(TENHOU, "tournament_without_csrule", player_count),
        **evidence.unknown,
        "uma": (),
    }
    if start_points > 0:
        evidence.options["start_points"] = start_points
