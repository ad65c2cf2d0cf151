"""The queries behind a list of games: a light record of every game, and the details of the few that are shown."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from replay.model.check_coverage import InferredOption
from replay.model.results import Verdict
from replay.report import checks
from replay.report.database import ReportPath, open_report
from replay.report.finding_queries import ReportedFinding, read_game_findings
from replay.report.noted_hashes import Hashes, load_noted_hashes

if TYPE_CHECKING:
    from sqlite_utils import Database


class GameRecord(NamedTuple):
    id: int
    file: str
    member: str
    part: int
    sha256: str  # empty if the log's bytes could not be read
    date: str
    title: str
    log_id: str
    round_count: int
    verdict: Verdict
    player_names: list[str]
    finding_codes: list[str]
    wall_hashes: Hashes  # noted during play


class SeatResult(NamedTuple):
    name: str
    score: int | None


class GameDetails(NamedTuple):
    verdict: Verdict
    ruleset: str | None
    seats: list[SeatResult]  # by place, or by seat if the game did not reach its end
    findings: tuple[ReportedFinding, ...]
    unchecked: tuple[tuple[str, str], ...]
    inferred: tuple[InferredOption, ...]


def read_game_records(path: ReportPath) -> list[GameRecord]:
    """Return every game whose file exists."""
    query = """
        SELECT id, file, member, part, coalesce(sha256, ''), coalesce(date, ''), coalesce(title, ''),
            coalesce(log_id, ''), rounds, verdict
        FROM games WHERE NOT missing
    """
    with open_report(path) as db, db.atomic():
        names = _group_by_game(db, "SELECT game_id, name FROM players")
        codes = _group_by_game(db, "SELECT DISTINCT game_id, code FROM findings")
        get_hashes = load_noted_hashes(db, None).get_hashes
        return [
            GameRecord._make((*row[:-1], Verdict(row[-1]), names[row[0]], codes[row[0]], get_hashes(row[4], row[3])))
            for row in db.execute(query)
        ]


def read_game_details(path: ReportPath, records: Iterable[GameRecord]) -> list[GameDetails | None]:
    """Return None for a game that has gone. Games are found by location, since a later audit may reuse an id."""
    with open_report(path) as db, db.atomic():
        return [_read_details(db, record) for record in records]


def _read_details(db: Database, record: GameRecord) -> GameDetails | None:
    query = """
        SELECT id, verdict, ruleset, EXISTS (SELECT 1 FROM findings WHERE game_id = g.id),
            EXISTS (SELECT 1 FROM unchecked WHERE game_id = g.id), EXISTS (SELECT 1 FROM inferred WHERE game_id = g.id)
        FROM games g WHERE file = ? AND member = ? AND part = ? AND NOT missing
    """
    if (row := db.execute(query, [record.file, record.member, record.part]).fetchone()) is None:
        return None
    game_id, verdict, ruleset, has_findings, has_unchecked, has_inferred = row
    seat_rows = db.execute("SELECT name, score FROM players WHERE game_id = ? ORDER BY place, seat", [game_id])
    return GameDetails(
        verdict=Verdict(verdict),
        ruleset=ruleset,
        seats=list(map(SeatResult._make, seat_rows)),
        findings=read_game_findings(db, game_id) if has_findings else (),
        unchecked=checks.render_unchecked(checks.read_skipped_check_rows(db, game_id)) if has_unchecked else (),
        inferred=checks.read_inferred_options(db, game_id) if has_inferred else (),
    )


def _group_by_game(db: Database, query: str) -> dict[int, list[str]]:
    values = defaultdict(list)
    for game_id, value in db.execute(query):
        values[game_id].append(value)
    return values
