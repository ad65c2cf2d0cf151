"""Reading a game's skipped checks, inferred options, remarks and matched wall hashes from a report."""

import json
from typing import TYPE_CHECKING, Final, NamedTuple

from replay.model.check_coverage import InferredOption, Remark, SkippedCheck, SkipReason, WallHashMatch
from replay.model.finding_codes import Family
from replay.model.messages import describe_round
from replay.model.winds import WIND_NAMES
from replay.rulesets import freeze_value
from replay.text.skipped_checks import format_skip_reason

if TYPE_CHECKING:
    from sqlite_utils import Database

# Reports of schema 1 stored this remark in `unchecked`, and the migration keeps their rows.
SKIPPED_CHECK_ROWS: Final = f"(SELECT * FROM unchecked WHERE reason_code != '{Remark.HASH_FROM_LOG}')"
SKIPPED_CHECK_COLUMNS: Final = "family, reason, reason_code, options"


class StoredSkippedCheck(NamedTuple):
    """The `SKIPPED_CHECK_COLUMNS` of one row."""

    family: str
    reason: str  # in English
    reason_code: str
    options: str  # a JSON array

    def parse_check(self) -> SkippedCheck | None:
        """Return None if this version does not know the reason code, or the row lacks the options that it needs."""
        options = tuple(json.loads(self.options))
        if self.reason_code not in SkipReason or (self.reason_code == SkipReason.UNSTATED_RULE and not options):
            return None
        return SkippedCheck(Family(self.family), SkipReason(self.reason_code), options)

    def split_by_option(self) -> list[SkippedCheck]:
        """Return one check for each unstated option, or else the check itself. Empty if it cannot be parsed."""
        check = self.parse_check()
        if check is None:
            return []
        return [check._replace(options=(option,)) for option in check.options] or [check]

    def render_reason(self) -> str:
        """Return the reason in the active language, or the stored text if the row cannot be parsed."""
        check = self.parse_check()
        return self.reason if check is None else format_skip_reason(check)


def parse_inferred_option(option: str, value: str, is_default: int) -> InferredOption:
    """The arguments are the columns of `inferred` with these names."""
    return InferredOption(option, freeze_value(json.loads(value)), bool(is_default))


def parse_skipped_checks(rows: list[StoredSkippedCheck]) -> tuple[SkippedCheck, ...]:
    return tuple(check for row in rows if (check := row.parse_check()))


def render_unchecked(rows: list[StoredSkippedCheck]) -> tuple[tuple[str, str], ...]:
    """Return the family and the reason text of each row."""
    return tuple((row.family, row.render_reason()) for row in rows)


def read_inferred_options(db: Database, game_id: int) -> tuple[InferredOption, ...]:
    query = "SELECT option, value, is_default FROM inferred WHERE game_id = ?"
    return tuple(parse_inferred_option(*row) for row in db.execute(query, [game_id]))


def read_remarks(db: Database, game_id: int) -> tuple[Remark, ...]:
    return tuple(Remark(code) for (code,) in db.execute("SELECT code FROM remarks WHERE game_id = ?", [game_id]))


def read_wall_hash_matches(db: Database, game_id: int) -> tuple[WallHashMatch, ...]:
    """Each round is named in the active language."""
    query = """
        SELECT hash, round_index, name, dealer, honba FROM wall_hash_matches JOIN rounds USING (game_id, round_index)
        WHERE game_id = ? ORDER BY round_index
    """
    return tuple(
        WallHashMatch(digest, index, str(describe_round(WIND_NAMES.index(name.split()[0]), dealer + 1, honba)))
        for digest, index, name, dealer, honba in db.execute(query, [game_id])
    )


def read_skipped_check_rows(db: Database, game_id: int) -> list[StoredSkippedCheck]:
    query = f"SELECT {SKIPPED_CHECK_COLUMNS} FROM {SKIPPED_CHECK_ROWS} WHERE game_id = ?"
    return list(map(StoredSkippedCheck._make, db.execute(query, [game_id])))
