"""Builds player profiles from logged values. No rule depends on a profile, so a malformed value counts as unstated."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Final

from importers.common.json_fields import parse_string
from replay.model.game import PlayerProfile
from replay.utilities.normalization import normalize_name

Profiles = tuple[PlayerProfile, ...]

EMPTY_PROFILE: Final = PlayerProfile()

_FIELD_NAMES: Final = ("account_id", "rank", "rating", "sex", "team")
_MAX_RATING: Final = 1e9
_PLACEHOLDER_RANKS: Final = ("-", "undefined")


def build_profile(
    account_id: object = None, rank: object = None, rating: object = None, sex: object = None, team: object = None
) -> PlayerProfile:
    """Converters write 0 for an unknown ``account_id``, and a ``rating`` of 0 beside an unknown ``rank``."""
    id_text = str(account_id) if type(account_id) is int else _parse_text(account_id)
    rank_text = _parse_text(rank)
    if rank_text in _PLACEHOLDER_RANKS:
        rank_text = ""
    rating_value = _parse_rating(rating)
    sex_code = _parse_text(sex).upper()
    return PlayerProfile(
        "" if id_text == "0" else id_text,
        rank_text,
        rating_value if rating_value or rank_text else None,
        sex_code if sex_code in ("M", "F") else "",
        _parse_text(team),
    )


def collect_profiles(profiles: Iterable[PlayerProfile]) -> Profiles:
    """The value for `Header.profiles`, which is empty if every profile is."""
    collected = tuple(profiles)
    return collected if any(profile != EMPTY_PROFILE for profile in collected) else ()


def build_profiles(
    player_count: int, account_ids: object = None, ranks: object = None, ratings: object = None, sexes: object = None
) -> Profiles:
    """Profiles from one list per field, each indexed by seat."""
    columns = [pad_column(column, player_count) for column in (account_ids, ranks, ratings, sexes)]
    return collect_profiles([build_profile(*values) for values in zip(*columns, strict=True)])


def pad_column(column: object, length: int) -> list[object]:
    """The list ``column``, truncated or padded with None to ``length``. Any other value counts as an empty list."""
    values: list[object] = column[:length] if isinstance(column, list) else []
    return values + [None] * (length - len(values))


def parse_profiles(value: object, player_count: int) -> Profiles:
    """The inverse of `serialize_profiles`."""
    profiles = []
    for entry in pad_column(value, player_count):
        items = entry.items() if isinstance(entry, dict) else ()
        fields = {key if key in _FIELD_NAMES else normalize_name(key): item for key, item in items}
        profiles.append(build_profile(*[fields.get(key) for key in _FIELD_NAMES]))
    return collect_profiles(profiles)


def serialize_profiles(profiles: Profiles) -> list[dict[str, object]]:
    """One JSON object per seat, with only the stated fields."""
    return [{key: value for key, value in asdict(profile).items() if value not in ("", None)} for profile in profiles]


def _parse_text(value: object) -> str:
    return parse_string(value, "profile").strip() if isinstance(value, str) else ""


def _parse_rating(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, (str, int, float)):
        return None
    try:
        rating = float(value)
    except ValueError, OverflowError:
        return None
    return rating if abs(rating) < _MAX_RATING else None  # the comparison is false for NaN
