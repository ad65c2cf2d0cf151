"""Infers the rules of a Mahjong Soul game from its room and ``detail_rule``.

A ranked game leaves ``detail_rule`` empty, and a friendly room fills in only a few basic fields. An absent switch
therefore means "off" only in a tournament, which states every rule.
"""

from typing import Final

from importers.common.candidate_rules import load_candidates
from importers.common.event_factories import list_red_fives
from importers.majsoul.message_adapter import MessageAdapter
from replay.model.errors import UnreadableLogError, UnsupportedLogError
from replay.model.game import Evidence
from replay.model.messages import Message
from replay.model.rules import RIICHI_STICK_POINTS

_FRIENDLY_CATEGORY: Final = 1
_RANKED_CATEGORY: Final = 2
# `Header.title`, by GameConfig.category.
ROOM_TITLES: Final = {_FRIENDLY_CATEGORY: "Friendly room", _RANKED_CATEGORY: "Ranked", 4: "Tournament"}

# The fields of ``detail_rule`` that turn on a mode other than ordinary riichi.
EVENT_MODE_SWITCHES: Final = (
    *("guyi_mode", "dora3_mode", "begin_open_mode", "jiuchao_mode", "muyu_mode", "xuezhandaodi", "huansanzhang"),
    *("chuanma", "reveal_discard", "field_spell_mode", "zhanxing", "tianming_mode", "yongchang_mode"),
    *("hunzhiyiji_mode", "wanxiangxiuluo_mode", "beishuizhizhan_mode"),
)
_MELEE_ROOM_IDS: Final = (13, 14)
_FIRST_EVENT_ROOM_ID: Final = 33

# By GameMode.mode, which is 10 higher for three players.
_LENGTHS: Final = {1: "east", 2: "east_south", 3: "one_round", 4: "one_round"}
# By the number of players and dora_count.
_RED_FIVES: Final[dict[tuple[int, int], list[str]]] = {
    (4, 0): [],
    (4, 3): ["5m", "5p", "5s"],
    (4, 4): ["5m", "5p", "5p", "5s"],
    (3, 0): [],
    (3, 2): ["5p", "5s"],
}
# The three-player uma is 20 in the friendly games of these months, and 15 in all games from `_UMA_15_START_DATE`.
_UMA_20_MONTHS: Final = ("2022-04", "2022-05")
_UMA_15_START_DATE: Final = "2023-01-01"
_SMALLEST_WALL_SIZE: Final = 108  # the tiles of a three-player set

# A tournament's boolean fields that each decide one option: the field, the option, and its values for false and true.
_BOOLEAN_SETTINGS: Final[tuple[tuple[str, str, object, object], ...]] = (
    ("can_jifei", "busting", "never", "below_zero"),
    ("can_jifei", "riichi_needs_points", False, True),
    ("have_liujumanguan", "nagashi", "off", "draw"),
    ("have_qieshangmanguan", "kiriage", False, True),
    ("have_biao_dora", "dora", False, True),
    ("have_gang_biao_dora", "kan_dora", False, True),
    ("ming_dora_immediately_open", "open_kan_dora", "before_discard", "at_once"),
    ("have_li_dora", "ura_dora", False, True),
    ("have_gang_li_dora", "kan_ura", False, True),
    ("have_sifenglianda", "four_winds", False, True),
    ("have_sigangsanle", "four_kans", False, True),
    ("have_sijializhi", "four_riichi", False, True),
    ("have_jiuzhongjiupai", "nine_terminals", False, True),
    ("have_toutiao", "double_ron", True, False),
    ("have_yifa", "ippatsu", False, True),
    ("have_nanruxiru", "extension", "none", "sudden_death"),
    ("disable_leijiyiman", "counted_yakuman", True, False),
)
# Its integer fields: the field, the option, and the option's values, indexed by the field's value.
_INTEGER_SETTINGS: Final[tuple[tuple[str, str, tuple[object, ...]], ...]] = (
    ("disable_double_yakuman", "double_yakuman", (True, False)),
    ("disable_composite_yakuman", "stacked_yakuman", (True, False)),
    ("enable_shiti", "kuikae", ("both_ends", "allowed")),
    ("disable_double_wind_four_fu", "double_wind_fu", (4, 2)),
    ("disable_angang_guoshi", "kokushi_robs_closed_kan", (True, False)),
    ("enable_renhe", "renhou", ("off", "mangan", "yakuman")),
    (
        "enable_baopai_extend_settings",
        "pao",
        (["daisangen", "daisuushii"], ["daisangen", "daisuushii", "suukantsu"], []),
    ),
)
# By whether the setting holds after a win, and whether it holds after a draw in tenpai.
_DEALER_REPEATS: Final = {
    (True, True): "win_or_tenpai",
    (True, False): "win",
    (False, True): "tenpai",
    (False, False): "never",
}
_LAST_HAND_AFTER: Final = {
    (True, True): "win_or_tenpai",
    (True, False): "win",
    (False, True): "tenpai",
}


def count_players(first_deal: MessageAdapter) -> int:
    player_count = len(first_deal.get_values("scores"))
    if player_count == 2:
        raise UnsupportedLogError(Message("importers.majsoul:two_players"))
    if player_count not in (3, 4):
        raise UnreadableLogError(Message("importers.majsoul:invalid_score_count", count=player_count))
    return player_count


def infer_rules(config: MessageAdapter | None, first_deal: MessageAdapter, player_count: int, date: str) -> Evidence:
    """`config` is the head's GameConfig, if the file has one. `date` is in ISO 8601, or empty."""
    evidence = Evidence("majsoul" if player_count == 4 else "majsoul-3p")
    if config is None:
        _add_deal_evidence(evidence, first_deal, player_count)
    else:
        _add_room_evidence(evidence, config, player_count)
        evidence.lobby = _read_lobby(config)
        if player_count == 3 and "uma" not in evidence.options:
            _add_uma_era(evidence, config.get_int("category"), date)
    return evidence


def _read_lobby(config: MessageAdapter) -> str:
    if config.get_int("category") == _RANKED_CATEGORY:
        return "0"
    metadata = config.get_child("meta")
    return str(metadata.get_int("contest_uid") or metadata.get_int("room_id") or "")


def _add_uma_era(evidence: Evidence, category: int, date: str) -> None:
    if category == _FRIENDLY_CATEGORY and date.startswith(_UMA_20_MONTHS):
        evidence.preset = "majsoul-2022-3p"
    elif date < _UMA_15_START_DATE:
        _add_candidates(evidence, "uncertain_uma_era", 3)


def _add_deal_evidence(evidence: Evidence, first_deal: MessageAdapter, player_count: int) -> None:
    _add_candidates(evidence, "unknown_room", player_count)
    if not (first_deal.get_int("chang") or first_deal.get_int("ju") or first_deal.get_int("ben")):
        start_points = first_deal.get_ints("scores")[0]
        evidence.options["start_points"] = start_points
        evidence.unknown["target_points"] = (start_points + 5000, start_points)
    wall_text = first_deal.get_string("paishan")
    if wall_text:
        if len(wall_text) < 2 * _SMALLEST_WALL_SIZE:  # this wall omits the starting hands
            wall_text += "".join(
                [name for seat in range(player_count) for name in first_deal.get_strings(f"tiles{seat}")]
            )
        evidence.options["red_tiles"] = list_red_fives(wall_text)


def _add_room_evidence(evidence: Evidence, config: MessageAdapter, player_count: int) -> None:
    mode = config.get_child("mode")
    settings = mode.get_child("detail_rule")
    _reject_event_modes(config, settings)
    length = _LENGTHS.get(mode.get_int("mode") - (10 if player_count == 3 else 0))
    if length is None:
        raise UnsupportedLogError(
            Message("importers.majsoul:game_mode", mode=mode.get_int("mode"), player_count=player_count)
        )
    evidence.options["length"] = length
    if config.get_int("category") == _RANKED_CATEGORY or not settings.get_int("init_point"):
        return
    _add_basic_settings(evidence, settings, player_count)
    if settings.get_int("liqibang_value"):
        _add_tournament_settings(evidence, settings, player_count)
        _add_tournament_payments(evidence, settings, player_count)
    elif not settings.get_bool("can_jifei"):
        _add_candidates(evidence, "friendly_room", player_count)


def _reject_event_modes(config: MessageAdapter, settings: MessageAdapter) -> None:
    for switch in EVENT_MODE_SWITCHES:
        if settings.get_int(switch):
            raise UnsupportedLogError(Message("importers.majsoul:event_mode", switch=switch))
    if settings.get_values("amusement_switches"):
        raise UnsupportedLogError(Message("importers.majsoul:amusement_switches"))
    room_id = config.get_child("meta").get_int("mode_id")
    if room_id in _MELEE_ROOM_IDS:
        raise UnsupportedLogError(Message("importers.majsoul:melee_room"))
    if room_id >= _FIRST_EVENT_ROOM_ID:
        raise UnsupportedLogError(Message("importers.majsoul:event_room", room_id=room_id))


def _add_basic_settings(evidence: Evidence, settings: MessageAdapter, player_count: int) -> None:
    red_count, minimum_han = settings.get_int("dora_count"), settings.get_int("fanfu") or 1
    if (player_count, red_count) not in _RED_FIVES:
        raise UnsupportedLogError(Message("importers.majsoul:red_fives", count=red_count, player_count=player_count))
    if minimum_han not in (1, 2, 4):
        raise UnsupportedLogError(Message("importers.majsoul:minimum_han", han=minimum_han))
    evidence.options.update(
        red_tiles=list(_RED_FIVES[player_count, red_count]),
        kuitan=settings.get_int("shiduan") != 0,
        start_points=settings.get_int("init_point"),
        return_points=settings.get_int("init_point"),
        target_points=settings.get_int("fandian"),
        minimum_han=minimum_han,
    )
    if not settings.get_int("liqibang_value"):  # Only a tournament has a setting for the return points.
        evidence.assumed = ("return_points",)
    if player_count == 3:
        evidence.options["tsumo_loss"] = settings.get_bool("have_zimosun")


def _add_tournament_settings(evidence: Evidence, settings: MessageAdapter, player_count: int) -> None:
    options = evidence.options
    for field, option, false_value, true_value in _BOOLEAN_SETTINGS:
        options[option] = true_value if settings.get_bool(field) else false_value
    for field, option, values in _INTEGER_SETTINGS:
        index = settings.get_int(field)
        if not 0 <= index < len(values):
            raise UnsupportedLogError(Message("importers.majsoul:tournament_setting", field=field, value=index))
        options[option] = values[index]
    if player_count == 3:
        options.update(four_winds=False, four_riichi=False)
    if settings.get_int("tianbian_value"):
        raise UnsupportedLogError(Message("importers.majsoul:top_score"))

    has_head_bump, has_triple_ron_abort = settings.get_bool("have_toutiao"), settings.get_bool("have_sanjiahele")
    if has_head_bump and has_triple_ron_abort:
        _add_candidates(evidence, "head_bump_with_abort", player_count)
    elif has_head_bump:
        options["triple_ron"] = "head_bump"
    else:
        options["triple_ron"] = "abort" if has_triple_ron_abort else "all_win"
    if settings.get_bool("disable_multi_yukaman"):
        _add_candidates(evidence, "disable_multi_yukaman", player_count)
    if settings.get_int("enable_nontsumo_liqi"):
        _add_candidates(evidence, "enable_nontsumo_liqi", player_count)

    repeats_after = settings.get_bool("have_helelianzhuang"), settings.get_bool("have_tingpailianzhuang")
    options["dealer_repeats"] = _DEALER_REPEATS[repeats_after]
    stops_after = settings.get_bool("have_helezhongju"), settings.get_bool("have_tingpaizhongju")
    if stops_after in _LAST_HAND_AFTER:
        options["last_hand_after"] = _LAST_HAND_AFTER[stops_after]
    else:
        options["last_hand"] = "must_go_on"


def _add_candidates(evidence: Evidence, group: str, player_count: int) -> None:
    """Make the options of a group of candidates unknown, even if another setting has given them a value."""
    for option, candidates in load_candidates("majsoul", group, player_count).items():
        evidence.options.pop(option, None)
        evidence.unknown[option] = candidates


def _add_tournament_payments(evidence: Evidence, settings: MessageAdapter, player_count: int) -> None:
    stick_points = settings.get_int("liqibang_value")
    if stick_points != RIICHI_STICK_POINTS:
        raise UnsupportedLogError(Message("importers.majsoul:stick_value", count=stick_points))
    # What each noten player pays when one, two or three players are tenpai.
    noten_payments = [settings.get_int(f"noting_fafu_{tenpai_count}") for tenpai_count in range(1, player_count)]
    noten_total = noten_payments[0] * (player_count - 1)
    if player_count == 4 and (noten_payments[1] * 2 != noten_total or noten_payments[2] != noten_total):
        raise UnsupportedLogError(Message("importers.majsoul:noten_payments", payments=noten_payments))
    lower_place_uma = [settings.get_int(f"shunweima_{place}") for place in range(2, player_count + 1)]
    evidence.options.update(
        noten_total=noten_total,
        honba_value=settings.get_int("changbang_value"),
        return_points=settings.get_int("jingsuanyuandian"),
        oka=True,
        uma=[-sum(lower_place_uma), *lower_place_uma],
    )
