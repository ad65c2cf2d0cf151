"""Several wins on one tile."""

from replay.engine.checks.draw import check_triple_ron_abort
from replay.engine.checks.win import check_head_bump
from replay.engine.finding_collector import FindingCollector
from replay.engine.situation_tags import tag_multiple_ron
from replay.engine.table import Table
from replay.model.findings import DRAW, WIN
from replay.model.results import WinResult


def check_multiple_ron(collector: FindingCollector, table: Table, wins: list[WinResult]) -> None:
    """Sort `wins` in turn order after the discarder, and check that the rules allow that many."""
    if len(wins) < 2:
        return
    wins.sort(key=lambda win: (win.seat - win.source) % table.player_count)
    tag_multiple_ron(table, wins)
    missed_abort, head_bump = check_triple_ron_abort(table, len(wins)), check_head_bump(table, wins)
    if missed_abort is not None:
        collector.record_check(DRAW, missed_abort)
    elif head_bump is not None:
        collector.event_index = wins[1].event_index
        collector.record_check(WIN, head_bump, wins[1].seat)
