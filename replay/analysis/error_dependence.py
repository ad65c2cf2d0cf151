"""Which options the play of a round, or one error, depends on.

Each set may be too large but never too small: all rules that agree on it give the same play, or still give an error.
The sets start from the situations that schema/options.toml lists, and add the cases that leave no situation tag.
"""

from typing import Final

from replay.analysis.option_relevance import find_situation_options, get_family_options
from replay.analysis.rule_variants import OPTION_BITS, OptionMask, build_option_mask
from replay.engine.round_records import RoundRecord
from replay.model.events import Deal
from replay.model.finding_codes import Family, FindingCode
from replay.model.findings import Finding
from replay.model.results import RoundResult
from replay.model.tiles import is_red
from replay.model.winds import NO_SEAT


def _parse_options(names: str) -> OptionMask:
    return build_option_mask(names.split())


_POSITION: Final = _parse_options("length dealer_repeats after_chombo")
TRANSITION_OPTIONS: Final = _POSITION | _parse_options(
    "extension extension_limit target_points last_hand last_hand_after stop_short_of_target busting"
)
_PLACES: Final = _parse_options("ties leftover_sticks")
RESULT_OPTIONS: Final = _parse_options("return_points oka uma floating_uma final_rounding")
_STANDINGS: Final = _PLACES | RESULT_OPTIONS | _parse_options("start_points")
_PLAY: Final = build_option_mask(OPTION_BITS) & ~(
    TRANSITION_OPTIONS | _PLACES | RESULT_OPTIONS | _parse_options("start_points name unconfirmed by_table")
)

_INDICATORS: Final = get_family_options(Family.DORA) | _parse_options("ura_dora kokushi_robs_closed_kan")
_HAND_VALUE: Final = get_family_options(Family.SCORE, Family.TILE) | _INDICATORS | _parse_options("kuitan tsumo_loss")
_HAN_MINIMUM: Final = _parse_options("minimum_han two_han_from_honba")
_YAKUMAN_VALUE: Final = _parse_options("counted_yakuman double_yakuman stacked_yakuman")
_LIMITS: Final = _parse_options("kiriage counted_yakuman")
_NOTEN: Final = _parse_options("declare_noten noten_total noten_split")
_DRAWS: Final = get_family_options(Family.DRAW) | _parse_options("four_kans_deposit")
_CHIPS: Final = OPTION_BITS["chips"]
_PAYMENTS: Final = get_family_options(Family.SETTLEMENT) & ~_CHIPS
_ABORTS: Final = _parse_options("four_winds four_riichi four_kans")
_FURITEN: Final = _parse_options("temporary_furiten_ends kokushi_robs_closed_kan fifth_tile_wait")
_WIN_OFFER: Final = (
    _FURITEN
    | _HAN_MINIMUM
    | _parse_options("kuitan atozuke renhou ippatsu ippatsu_with_chankan haitei_with_rinshan north_rinshan")
)
_CALL_OFFER: Final = _parse_options("kuikae riichi_kan okuri_kan fifth_tile_wait")
_RIICHI_OFFER: Final = _parse_options("riichi_needs_points riichi_tiles_left furiten_riichi fifth_tile_wait")
_PREVIEW: Final = (
    _HAN_MINIMUM
    | _YAKUMAN_VALUE
    | _parse_options("kuitan atozuke double_wind_fu ryuuiisou_needs_hatsu dora kan_dora red_tiles kiriage")
)
# A win on a score sheet is checked against what any hand can be worth, and which yaku the rules have.
_STATED_VALUE: Final = _parse_options("kiriage kuitan double_wind_fu rinshan_tsumo_fu north_rinshan")
_STATED_YAKU: Final = _parse_options("red_tiles ura_dora ippatsu renhou haitei_with_rinshan")
_NEED_TILES: Final = _parse_options(
    "red_tiles dora ura_dora atozuke temporary_furiten_ends pass_in_riichi nagashi_after_calling declare_noten"
)
# These can change what a round passes on even though its payments are logged and correct.
_CARRIED: Final = _DRAWS | _NOTEN | _parse_options("sticks_to multiple_ron_sticks chombo")

# Of the options that a round's situations select, those that an error of each family can depend on.
_OPTIONS_BY_FAMILY: Final[dict[Family, OptionMask]] = {
    Family.TILE: OPTION_BITS["red_tiles"],
    Family.CALL: _CALL_OFFER | _ABORTS,
    Family.RIICHI: get_family_options(Family.RIICHI) | _DRAWS,
    Family.FURITEN: _FURITEN,
    Family.DORA: _INDICATORS,
    Family.WALL: _INDICATORS,
    Family.WIN: get_family_options(Family.WIN, Family.SCORE) | _ABORTS | OPTION_BITS["triple_ron"],
    Family.SCORE: _HAND_VALUE,
    Family.SETTLEMENT: _HAND_VALUE | _DRAWS | _PAYMENTS,
    Family.DRAW: _DRAWS | _NOTEN | _WIN_OFFER | _parse_options("double_ron dealer_repeats"),
}
# What an error can depend on whatever the situations, mostly because it concerns a move that nobody made.
_UNTAGGED_OPTIONS: Final[dict[FindingCode, OptionMask]] = {
    FindingCode.WIN_WITHHELD: _WIN_OFFER,
    FindingCode.WIN_WRONGLY_OFFERED: _WIN_OFFER,
    FindingCode.RIICHI_PASSED_WIN: _WIN_OFFER,
    FindingCode.CALL_WITHHELD: _CALL_OFFER,
    FindingCode.CALL_WRONGLY_OFFERED: _CALL_OFFER,
    FindingCode.CALL_CHOICES: _CALL_OFFER,
    FindingCode.CALL_BANNED_DISCARDS: _CALL_OFFER,
    FindingCode.CALL_NO_LEGAL_DISCARD: OPTION_BITS["kuikae"],
    FindingCode.RIICHI_WITHHELD: _RIICHI_OFFER,
    FindingCode.RIICHI_WRONGLY_OFFERED: _RIICHI_OFFER,
    FindingCode.RIICHI_CHOICES: _RIICHI_OFFER,
    FindingCode.DRAW_WITHHELD: OPTION_BITS["nine_terminals"],
    FindingCode.DRAW_WRONGLY_OFFERED: OPTION_BITS["nine_terminals"],
    FindingCode.DRAW_TOO_EARLY: OPTION_BITS["triple_ron"],
    FindingCode.FURITEN_FLAG_MISSING: _FURITEN,
    FindingCode.FURITEN_FLAG_WRONG: _FURITEN,
    FindingCode.FURITEN_WAITS: _FURITEN,
    FindingCode.DORA_NO_KAN: OPTION_BITS["kan_dora"],
    FindingCode.DORA_EXTRA: OPTION_BITS["kan_dora"],
    FindingCode.SCORE_PREVIEW: _PREVIEW,
    FindingCode.SETTLEMENT_CHIPS: _CHIPS,
    FindingCode.SETTLEMENT_DETAILS: OPTION_BITS["pao"],
    FindingCode.TURN_BUTTON: (
        _WIN_OFFER | _CALL_OFFER | _RIICHI_OFFER | _parse_options("nine_terminals double_ron triple_ron")
    ),
}
_FLOW_OPTIONS: Final[dict[FindingCode, OptionMask]] = {
    FindingCode.FLOW_ROUND: _POSITION,
    FindingCode.FLOW_HONBA: _POSITION,
    FindingCode.FLOW_FINAL_SCORES: _PLACES,
    FindingCode.FLOW_PLACES: _PLACES,
}
_GAME_END_CODES: Final = (FindingCode.FLOW_ENDED_EARLY, FindingCode.FLOW_ENDED_LATE)
_CHIP_CODES: Final = (FindingCode.FLOW_CHIPS, FindingCode.SETTLEMENT_CHIPS)


def find_play_options(record: RoundRecord) -> OptionMask:
    """Return the options that can change anything in `record`."""
    situations = record.result.situations
    if record.has_claims or "ruling.dead_hand" in situations:
        return _PLAY | _find_move_options(record)
    options = _find_move_options(record)
    for finding in record.findings:
        options |= _UNTAGGED_OPTIONS.get(finding.code, 0)
    return options


def find_play_error_options(record: RoundRecord, error: Finding) -> OptionMask:
    """Return the options that can leave the play from `record.start` without an error, although it has `error`."""
    options, situations = _find_move_options(record), record.result.situations
    # A score sheet's checks share their inputs, and a ruling links a foul to the payments.
    if record.result.has_tiles and "ruling.chombo" not in situations and "ruling.dead_hand" not in situations:
        reading_options = _HAN_MINIMUM if "win.several_readings" in situations else 0
        options &= _OPTIONS_BY_FAMILY.get(error.family, 0) | reading_options
        if error.family is Family.SCORE or error.family is Family.SETTLEMENT:
            options &= ~_find_absent_dora_options(record)
    return options | _UNTAGGED_OPTIONS.get(error.code, 0)


def find_flow_error_options(rounds: list[RoundResult], last_index: int, error: Finding) -> OptionMask:
    """Return the options that the check itself reads, for an `error` that follows the round at `last_index`."""
    if error.code is FindingCode.FLOW_RESULTS:
        has_chombo = any("ruling.chombo" in item.situations for item in rounds)
        return _STANDINGS | (_parse_options("chombo chombo_deduction") if has_chombo else 0)
    if error.code not in _GAME_END_CODES:
        return _FLOW_OPTIONS.get(error.code, 0)
    if last_index < 0:
        return TRANSITION_OPTIONS
    previous = rounds[last_index]
    options = find_situation_options([tag for tag in previous.situations if not tag.startswith("end.")])
    return options & TRANSITION_OPTIONS | (OPTION_BITS["extension_limit"] if options & OPTION_BITS["extension"] else 0)


def find_carried_options(records: list[RoundRecord], last_index: int, error: Finding) -> OptionMask:
    """Return the options that can change the state that `error` reads from the rounds up to `last_index`."""
    options, is_about_chips = 0, error.code in _CHIP_CODES
    for index in range(last_index, -1, -1):
        record = records[index]
        is_confirmed = record.result.logged_deltas is not None and not record.round_errors and not is_about_chips
        options |= _find_move_options(record) & (_CARRIED if is_confirmed else ~(0 if is_about_chips else _CHIPS))
        if is_self_contained(record.start.deal, error):
            return options
        if record.start.deal.dealer == NO_SEAT or record.start.deal.honba is None:
            options |= _POSITION
    return options | OPTION_BITS["start_points"]


def find_start_options(records: list[RoundRecord], index: int, error: Finding) -> OptionMask:
    """Return the options that can change the state in which the play of the round at `index` starts."""
    deal = records[index].start.deal
    if is_self_contained(deal, error):
        return 0
    position_options = _POSITION if deal.dealer == NO_SEAT or deal.honba is None else 0
    return position_options | find_carried_options(records, index - 1, error)


def is_self_contained(deal: Deal, error: Finding) -> bool:
    """Whether `deal` states all that `error` could take from earlier rounds."""
    return (
        deal.scores is not None
        and deal.honba is not None
        and deal.sticks is not None
        and deal.dealer != NO_SEAT
        and (deal.chips is not None or error.code not in _CHIP_CODES)
    )


def _find_absent_dora_options(record: RoundRecord) -> OptionMask:
    """Return the options for the types of dora that no winning hand of the round has."""
    result, rules = record.result, record.rules
    options = OPTION_BITS["red_tiles"]
    if rules.dora and "yaku.dora" not in result.situations:
        options |= OPTION_BITS["dora"]
    if rules.ura_dora and "yaku.ura_dora" not in result.situations:
        options |= OPTION_BITS["ura_dora"]
    for win in result.wins:
        hand = win.hand
        if win.score is None or "win.before_first_draw" in result.situations:  # the tags may omit some dora
            return 0
        for tile in [*hand.concealed, hand.tile, *hand.norths, *[tile for meld in hand.melds for tile in meld.tiles]]:
            if is_red(tile):
                options &= ~OPTION_BITS["red_tiles"]
    return options


def _find_move_options(record: RoundRecord) -> OptionMask:
    """Return the options that the moves and the ending of the round depend on."""
    result, situations = record.result, record.list_situations()
    options = find_situation_options(situations) & _PLAY
    if result.tenpai is not None:
        options |= _NOTEN | (0 if record.rules.noten_total else OPTION_BITS["dealer_repeats"])
    if "indicator.owed_at_kan" in situations:
        options |= OPTION_BITS["kokushi_robs_closed_kan"]
    if not result.has_tiles:
        options &= ~_NEED_TILES
    for win in result.wins:
        if not result.has_tiles:
            is_below_yakuman = 0 < (win.claim.han or 0) < 13 and not win.claim.yakuman
            options |= _STATED_VALUE | (0 if is_below_yakuman else _YAKUMAN_VALUE)
            options |= _STATED_YAKU if win.claim.yaku else 0
        elif win.score is None or "win.several_readings" in situations:  # the tags describe only one value
            options |= _LIMITS
    return options
