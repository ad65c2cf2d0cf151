"""The rules of a score sheet that names none. Only the starting points can be read from it."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low
from typing import Final

from importers.common.candidate_rules import load_candidates
from importers.common.start_points import compute_average_points
from replay.model.events import Event, Win
from replay.model.game import Evidence
from replay.model.yaku import Yaku

_TOURNAMENT_START_POINTS: Final = 30000
_MAX_START_POINTS: Final = 1_000_000


def estimate_start_points(score_rows: Sequence[Sequence[int]]) -> int | None:
    """Each row has every player's score at some time. One wrong row does not change the estimate."""
    if not score_rows:
        return None
    averages = Counter(sum(scores) / len(scores) for scores in score_rows)
    average, row_count = averages.most_common(1)[0]
    if average % 1000 or row_count < 2 or 2 * row_count <= len(score_rows):
        average = median_low([compute_average_points(scores, 0, 5000) for scores in score_rows])
    return int(average) if 0 < average <= _MAX_START_POINTS else None


def infer_sheet_evidence(player_count: int, start_points: int | None, events: list[Event]) -> Evidence:
    is_tournament = player_count == 4 and start_points == _TOURNAMENT_START_POINTS
    unknown = {
        **load_candidates("score-sheet", "any_table", player_count),
        **load_candidates("score-sheet", "tournament" if is_tournament else "club", player_count),
    }
    if any(isinstance(event, Win) and Yaku.RED_DORA in dict(event.yaku or ()) for event in events):
        unknown |= load_candidates("score-sheet", "red_dora", player_count)
    evidence = Evidence("ema-2016" if is_tournament else "standard" if player_count == 4 else "tenhou-3p", {}, unknown)
    if start_points is None:
        unknown["start_points"] = ()
    else:
        evidence.options["start_points"] = start_points
        evidence.assumed = ("start_points",)
    return evidence
