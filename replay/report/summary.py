"""The summary of one audit, over all the sources that it was given."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from replay.model.check_coverage import InferredOption, Remark, SkippedCheck, SkipReason, WallHashMatch
from replay.model.results import Verdict
from replay.report import checks
from replay.report.choices import parse_verdict
from replay.report.coverage import Spans, join_spans
from replay.report.database import open_report
from replay.report.finding_queries import ReportedFinding, read_game_findings
from replay.text.languages import iterate_in_language
from replay.text.skipped_checks import format_skip_reason

if TYPE_CHECKING:
    from sqlite_utils import Database

EXIT_STATUS: Final = {
    Verdict.MISMATCH: 1,
    Verdict.FAILED: 4,
    Verdict.UNREADABLE: 3,
    Verdict.UNSUPPORTED: 3,
    Verdict.PARTIAL: 3,
    Verdict.CLEAN: 0,
}
EXIT_REQUIREMENT_UNMET: Final = 3


@dataclass(frozen=True)
class AuditedGame:
    id: int
    source: str
    format: str | None
    ruleset: str | None
    verdict: Verdict
    unchecked: tuple[tuple[str, str], ...]  # a family, and why some or all of it could not be checked
    findings: tuple[ReportedFinding, ...]
    skipped_checks: tuple[SkippedCheck, ...] = ()  # the same as `unchecked`, as data
    inferred: tuple[InferredOption, ...] = ()
    remarks: tuple[Remark, ...] = ()
    wall_hash_matches: tuple[WallHashMatch, ...] = ()


@dataclass(frozen=True)
class Unchecked:
    """A reason why a family was not fully checked, with the number of games that have it."""

    family: str
    reason: str
    games: int
    reason_code: SkipReason
    options: tuple[str, ...]  # one option for `UNSTATED_RULE`, else none


@dataclass(frozen=True)
class InferredOptionCount:
    option: str
    value: Any
    is_default: bool
    games: int


@dataclass(frozen=True)
class Audit:
    """The result of `replay.audit`. It covers every source given, including the unchanged logs."""

    report: Path
    verdicts: dict[Verdict, int]  # the number of games with each, worst first
    rounds: int
    unchanged: int  # the games that the report already held
    codes: dict[str, int]  # the number of findings with each, commonest first
    unchecked: tuple[Unchecked, ...]  # commonest first
    unmet: tuple[str, ...]  # the required families that could not be checked in some game
    spans: Spans = field(repr=False)
    inferred: tuple[InferredOptionCount, ...] = ()  # commonest first
    skipped: tuple[str, ...] = ()  # the files in directories and archives that are not logs
    missing: tuple[str, ...] = ()  # the sources of stored games whose files no longer exist
    moved: int = 0  # the number of games whose files were moved or renamed
    pruned: int = 0  # the number of games that `prune` deleted
    reused_wall_hashes: tuple[str, ...] = ()  # the sources of games checked against hashes from an earlier audit
    dropped_wall_hashes: tuple[str, ...] = ()  # the earlier hashes that this audit replaced or cleared
    garbled_archives: tuple[str, ...] = ()  # those with a member name that is in neither UTF-8 nor `encoding`
    language: str | None = None  # of the games' text; None for the active one

    @property
    def total(self) -> int:
        return sum(self.verdicts.values())

    @property
    def exit_status(self) -> int:
        worst_verdict = next((verdict for verdict, count in self.verdicts.items() if count), Verdict.CLEAN)
        return EXIT_STATUS[worst_verdict] or (EXIT_REQUIREMENT_UNMET if self.unmet else 0)

    def games(self, verdict: str | None = None) -> Iterator[AuditedGame]:
        """Return an iterator that reads the games, or those with `verdict`, from the report.

        Raises ReportError at once if `verdict` is not a verdict.
        """
        return iterate_in_language(self._read_games(None if verdict is None else parse_verdict(verdict)), self.language)

    def findings(self) -> Iterator[ReportedFinding]:
        return (finding for game in self.games() for finding in game.findings)

    def _read_games(self, verdict: Verdict | None) -> Iterator[AuditedGame]:
        query = f"""
            SELECT t.id, source, format, ruleset, verdict,
                EXISTS (SELECT 1 FROM findings WHERE game_id = t.id) AS has_findings
            FROM {join_spans("games", "id", ":spans")} {"WHERE verdict = :verdict" if verdict else ""}
        """
        with open_report(self.report) as db:
            for row in db.query(query, {"spans": json.dumps(self.spans), "verdict": verdict}):
                game_id = row["id"]
                skipped_rows = checks.read_skipped_check_rows(db, game_id)
                yield AuditedGame(
                    id=game_id,
                    source=row["source"],
                    format=row["format"],
                    ruleset=row["ruleset"],
                    verdict=Verdict(row["verdict"]),
                    unchecked=checks.render_unchecked(skipped_rows),
                    findings=read_game_findings(db, game_id) if row["has_findings"] else (),
                    skipped_checks=checks.parse_skipped_checks(skipped_rows),
                    inferred=checks.read_inferred_options(db, game_id),
                    remarks=checks.read_remarks(db, game_id),
                    wall_hash_matches=checks.read_wall_hash_matches(db, game_id),
                )


def summarize_audit(
    db: Database, report_path: Path, spans: Spans, audited_count: int, required_families: Sequence[str]
) -> Audit:
    """Summarize the games in `spans`, of which this run audited `audited_count` and found the rest unchanged."""
    query = f"SELECT verdict, count(*), sum(rounds) FROM {join_spans('games', 'id')} GROUP BY verdict"
    verdict_counts = dict.fromkeys(Verdict, 0)
    total_round_count = 0
    for verdict, game_count, round_count in db.execute(query, [json.dumps(spans)]):
        verdict_counts[Verdict(verdict)] = game_count
        total_round_count += round_count
    unchecked = _count_skipped_checks(db, spans)
    incomplete_families = {item.family for item in unchecked}
    inferred = tuple(
        InferredOptionCount(*checks.parse_inferred_option(*columns), game_count)
        for *columns, game_count in _count_rows(db, spans, "inferred", "t.option, t.value, t.is_default")
    )
    return Audit(
        report=report_path,
        verdicts=verdict_counts,
        rounds=total_round_count,
        unchanged=max(sum(verdict_counts.values()) - audited_count, 0),
        codes=dict(_count_rows(db, spans, "findings", "code")),
        unchecked=unchecked,
        unmet=tuple(family for family in required_families if family in incomplete_families),
        spans=spans,
        inferred=inferred,
    )


def _count_rows(db: Database, spans: Spans, table: str, columns: str) -> list[Any]:
    """Return each distinct value of `columns` among the games in `spans`, followed by its count, commonest first."""
    query = f"""
        SELECT {columns}, count(*) AS row_count FROM {join_spans(table, "game_id")}
        GROUP BY {columns} ORDER BY row_count DESC, {columns}
    """
    return db.execute(query, [json.dumps(spans)]).fetchall()


def _count_skipped_checks(db: Database, spans: Spans) -> tuple[Unchecked, ...]:
    """Count the games for each family and reason. Each unstated option is counted separately."""
    game_counts: Counter[SkippedCheck] = Counter()
    rows = _count_rows(db, spans, checks.SKIPPED_CHECK_ROWS, "family, reason_code, options")
    for family, reason_code, options, game_count in rows:
        # This version wrote every game in `spans`, so each row can be parsed and its stored text is not needed.
        for check in checks.StoredSkippedCheck(family, "", reason_code, options).split_by_option():
            game_counts[check] += game_count
    return tuple(
        Unchecked(check.family, format_skip_reason(check), game_count, check.reason_code, check.options)
        for check, game_count in game_counts.most_common()
    )
