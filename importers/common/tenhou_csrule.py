"""Decoding `csrule`, the settings of a Tenhou tournament.

It has two hexadecimal bit fields and then decimal fields. An empty field keeps Tenhou's default.
"""

from typing import Final

from importers.common.candidate_rules import load_candidates
from replay.model.errors import UnreadableLogError, UnsupportedLogError
from replay.model.game import Evidence
from replay.model.messages import Message
from replay.model.rules import RIICHI_STICK_POINTS

# Each bit that determines one option: the option, its value if the bit is clear, and its value if the bit is set.
type _FlagOptions = dict[int, tuple[str, object, object]]

_FLAG_OPTIONS: Final[_FlagOptions] = {
    0x1: ("nagashi", "draw", "off"),
    0x2: ("kiriage", False, True),
    0x4: ("busting", "below_zero", "never"),
    0x8: ("open_kan_dora", "before_discard", "at_once"),
    0x10: ("dora", True, False),
    0x20: ("kan_dora", True, False),
    0x40: ("ura_dora", True, False),
    0x80: ("kan_ura", True, False),
    0x200: ("four_kans", True, False),
    0x800: ("nine_terminals", True, False),
    0x2000: ("double_ron", True, False),
    0x80000: ("ippatsu", True, False),
    0x200000: ("extension", "none", "sudden_death"),
    0x4000000: ("riichi_kan", "same_waits", "same_shape"),
    0x8000000: ("fifth_tile_wait", "noten_if_concealed", "noten"),
}
_FOUR_PLAYER_FLAG_OPTIONS: Final[_FlagOptions] = {
    0x100: ("four_winds", True, False),
    0x400: ("four_riichi", True, False),
    0x2000000: ("riichi_tiles_left", 4, 1),
}
_THREE_PLAYER_FLAG_OPTIONS: Final[_FlagOptions] = {
    0x800000: ("tsumo_loss", True, False),
    0x2000000: ("riichi_tiles_left", 3, 1),
}
_EXTRA_FLAG_OPTIONS: Final[_FlagOptions] = {
    0x1: ("double_wind_fu", 4, 2),
    0x2: ("ties", "seat_order", "shared"),
    0x8: ("pao", ("daisangen", "daisuushii"), ("daisangen", "daisuushii", "suukantsu")),
    0x10: ("counted_yakuman", True, False),
}

_NO_TRIPLE_RON_ABORT_FLAG: Final = 0x1000
_HEAD_BUMP_FLAG: Final = 0x2000
_NO_AGARI_YAME_FLAG: Final = 0x4000
_NO_TENPAI_YAME_FLAG: Final = 0x8000
_NO_WIN_REPEAT_FLAG: Final = 0x10000
_NO_TENPAI_REPEAT_FLAG: Final = 0x20000
_ROUNDING_FLAG: Final = 0x40000
_TWO_ROUND_WINDS_FLAG: Final = 0x100000
_RENHOU_FLAG: Final = 0x1000000
_KNOWN_FLAGS: Final = 0x4FFFFFFF
_LEFTOVER_STICKS_EXTRA_FLAG: Final = 0x4
_KNOWN_EXTRA_FLAGS: Final = 0x1F

# The indexes of the decimal fields.
_POINT_OPTIONS: Final = {4: "start_points", 5: "target_points", 6: "return_points"}
_SCORE_LIMIT_INDEX: Final = 7
_MIN_ROUND_COUNT_INDEX: Final = 8
_MAX_ROUND_COUNT_INDEX: Final = 9
_RIICHI_STICK_INDEX: Final = 10
_HONBA_INDEX: Final = 11
_FIRST_NOTEN_INDEX: Final = 16
_CHIP_VALUE_INDEX: Final = 19
_RESULT_FACTOR_INDEX: Final = 20
_FIRST_UMA_INDEX: Final = 21
_UMA_SET_SIZE: Final = 3
_UMA_SET_COUNT: Final = 5

_ROUNDS_PER_WIND: Final = 4
_LENGTHS_BY_ROUND_COUNT: Final = {4: "east", 8: "east_south", 16: "four_winds"}
# These two are indexed by player count.
_DEFAULT_NOTEN_PAYMENTS: Final = {3: (1000, 2000), 4: (1000, 1500, 3000)}
_DEFAULT_UMA_SETS: Final = {3: (0, -20), 4: (10, -10, -20)}
_DEFAULT_POINTS: Final = {3: (35000, 40000), 4: (25000, 30000)}  # the start and return points


def apply_csrule(evidence: Evidence, csrule: str, player_count: int) -> None:
    """Add the settings in the comma-separated `csrule` to `evidence`, which holds those of the table type."""
    fields = [field.strip() for field in f"{csrule},".split(",")]
    try:
        flags, extra_flags = int(fields[0] or "0", 16), int(fields[1] or "0", 16)
        numbers = {index: int(field) for index, field in enumerate(fields) if field and index > 1}
    except ValueError:
        raise UnreadableLogError(Message("importers.tenhou:invalid_csrule")) from None
    if flags & ~_KNOWN_FLAGS or extra_flags & ~_KNOWN_EXTRA_FLAGS:
        evidence.unknown.update(load_candidates("tenhou", "custom_table", player_count))
    if fields[0]:
        _apply_flags(evidence, flags, player_count)
    if fields[1]:
        _apply_flag_options(evidence, extra_flags, _EXTRA_FLAG_OPTIONS)
        # No real log confirms the direction of this bit, so it only orders the candidates.
        candidates = ("first_place", "nobody")
        _set_candidates(
            evidence, "leftover_sticks", candidates if extra_flags & _LEFTOVER_STICKS_EXTRA_FLAG else candidates[::-1]
        )
    _apply_numbers(evidence, numbers, player_count)
    if numbers:
        field_numbers = [index + 1 for index in numbers]
        raise UnsupportedLogError(Message("importers.tenhou:unknown_csrule_fields", field_numbers=field_numbers))


def _set_option(evidence: Evidence, option: str, value: object) -> None:
    evidence.unknown.pop(option, None)
    evidence.options[option] = value
    if option in evidence.assumed:
        evidence.assumed = tuple([other for other in evidence.assumed if other != option])


def _set_candidates(evidence: Evidence, option: str, values: tuple[object, ...]) -> None:
    evidence.options.pop(option, None)
    evidence.unknown[option] = values


def _apply_flag_options(evidence: Evidence, flags: int, flag_options: _FlagOptions) -> None:
    for flag, (option, clear_value, set_value) in flag_options.items():
        _set_option(evidence, option, set_value if flags & flag else clear_value)


def _apply_flags(evidence: Evidence, flags: int, player_count: int) -> None:
    if flags & _TWO_ROUND_WINDS_FLAG:
        raise UnsupportedLogError(Message("importers.tenhou:two_round_winds"))
    _apply_flag_options(evidence, flags, _FLAG_OPTIONS)
    _apply_flag_options(evidence, flags, _THREE_PLAYER_FLAG_OPTIONS if player_count == 3 else _FOUR_PLAYER_FLAG_OPTIONS)
    triple_ron = "head_bump" if flags & _HEAD_BUMP_FLAG else "all_win"
    _set_option(evidence, "triple_ron", triple_ron if flags & _NO_TRIPLE_RON_ABORT_FLAG else "abort")
    stops_after = _select_outcomes(flags, _NO_AGARI_YAME_FLAG, _NO_TENPAI_YAME_FLAG)
    _set_option(evidence, "last_hand", "stops_when_first" if stops_after else "must_go_on")
    _set_option(evidence, "last_hand_after", stops_after or "win_or_tenpai")
    repeats_after = _select_outcomes(flags, _NO_WIN_REPEAT_FLAG, _NO_TENPAI_REPEAT_FLAG)
    _set_option(evidence, "dealer_repeats", repeats_after or "never")
    if flags & _ROUNDING_FLAG:
        # One real tournament with this bit has both rounded and unrounded results.
        _set_candidates(evidence, "final_rounding", ("none", "nearest"))
    if flags & _RENHOU_FLAG:
        evidence.unknown.update(load_candidates("tenhou", "csrule_renhou", player_count))


def _select_outcomes(flags: int, no_win_flag: int, no_tenpai_flag: int) -> str | None:
    """Return the option value for the outcomes that the two flags do not disable, or None if they disable both."""
    if flags & no_win_flag:
        return None if flags & no_tenpai_flag else "tenpai"
    return "win" if flags & no_tenpai_flag else "win_or_tenpai"


def _apply_numbers(evidence: Evidence, numbers: dict[int, int], player_count: int) -> None:
    """Apply the decimal fields whose meaning is known, and remove them from `numbers`."""
    for index, option in _POINT_OPTIONS.items():
        if index in numbers:
            _set_option(evidence, option, numbers.pop(index))
    if score_limit := numbers.pop(_SCORE_LIMIT_INDEX, 0):
        raise UnsupportedLogError(Message("importers.tenhou:score_limit", points=score_limit))
    if (stick_points := numbers.pop(_RIICHI_STICK_INDEX, RIICHI_STICK_POINTS)) != RIICHI_STICK_POINTS:
        raise UnsupportedLogError(Message("importers.tenhou:riichi_stick_points", points=stick_points))
    if _HONBA_INDEX in numbers:
        _set_option(evidence, "honba_value", numbers.pop(_HONBA_INDEX) * (player_count - 1))
    _apply_round_counts(evidence, numbers.pop(_MIN_ROUND_COUNT_INDEX, 0), numbers.pop(_MAX_ROUND_COUNT_INDEX, 0))
    _apply_noten_payments(evidence, numbers, player_count)
    _apply_uma(evidence, numbers, player_count)
    has_chip_value = numbers.pop(_CHIP_VALUE_INDEX, 0) != 0 and "chips" in evidence.unknown
    if numbers.pop(_RESULT_FACTOR_INDEX, None) is not None or has_chip_value:
        # The effect of these two on the final results is not known, so the results are not checked.
        evidence.options.pop("floating_uma", None)
        _set_candidates(evidence, "uma", ())


def _apply_round_counts(evidence: Evidence, min_count: int, max_count: int) -> None:
    """A count of 0 keeps the default. `max_count` includes the extension."""
    min_count = min_count or _ROUNDS_PER_WIND * (1 if evidence.options["length"] == "east" else 2)
    max_count = max_count or min_count + _ROUNDS_PER_WIND
    valid_max_counts = (min_count, min_count + _ROUNDS_PER_WIND, 4 * _ROUNDS_PER_WIND)
    if min_count not in _LENGTHS_BY_ROUND_COUNT or max_count not in valid_max_counts:
        raise UnsupportedLogError(Message("importers.tenhou:round_counts", minimum=min_count, maximum=max_count))
    _set_option(evidence, "length", _LENGTHS_BY_ROUND_COUNT[min_count])
    if max_count == min_count:
        _set_option(evidence, "extension", "none")
    elif max_count > min_count + _ROUNDS_PER_WIND:
        _set_option(evidence, "extension_limit", "north")


def _apply_noten_payments(evidence: Evidence, numbers: dict[int, int], player_count: int) -> None:
    """The three fields give what each noten player pays when one, two and three players are tenpai."""
    values = [numbers.pop(_FIRST_NOTEN_INDEX + offset, None) for offset in range(3)]
    if values == [None] * 3:
        return
    payments = _fill_defaults(values, _DEFAULT_NOTEN_PAYMENTS[player_count])
    totals = [payment * (player_count - tenpai_count) for tenpai_count, payment in enumerate(payments, 1)]
    is_shared = len(set(totals)) == 1
    if not is_shared and any(total != totals[0] * tenpai_count for tenpai_count, total in enumerate(totals, 1)):
        raise UnsupportedLogError(Message("importers.tenhou:noten_payments", payments=payments))
    _set_option(evidence, "noten_total", totals[0])
    _set_option(evidence, "noten_split", "shared" if is_shared else "each")


def _apply_uma(evidence: Evidence, numbers: dict[int, int], player_count: int) -> None:
    """Each set is the uma for second to fourth place, for one number of players below the start points."""
    starts = range(_FIRST_UMA_INDEX, _FIRST_UMA_INDEX + _UMA_SET_COUNT * _UMA_SET_SIZE, _UMA_SET_SIZE)
    uma_sets = [[numbers.pop(start + offset, None) for offset in range(_UMA_SET_SIZE)] for start in starts]
    if all(bonus is None for uma_set in uma_sets for bonus in uma_set):
        return
    lower_bonuses = [_fill_defaults(uma_set, _DEFAULT_UMA_SETS[player_count]) for uma_set in uma_sets]
    rows = [(-sum(bonuses), *bonuses) for bonuses in lower_bonuses[: player_count + 1]]
    default_start, default_return = _DEFAULT_POINTS[player_count]
    if len(set(rows)) == 1:
        _set_option(evidence, "uma", rows[0])
    elif evidence.options.get("start_points", default_start) == evidence.options.get("return_points", default_return):
        evidence.unknown.pop("uma", None)
        evidence.options.pop("uma", None)
        _set_option(evidence, "floating_uma", tuple(reversed(rows)))
    else:
        # `floating_uma` counts players against the return points, so it cannot select the set here.
        _set_candidates(evidence, "uma", tuple(dict.fromkeys(rows)))


def _fill_defaults(values: list[int | None], defaults: tuple[int, ...]) -> list[int]:
    """Return one value for each of `defaults`, which replace the empty fields."""
    return [default if value is None else value for value, default in zip(values, defaults, strict=False)]
