"""Whether other rules would change a game's flow or results, decided from its result without a replay."""

from replay.engine.round_transition import compute_transition
from replay.model.results import GameResult, Position, RoundResult, RoundTransition, Standing
from replay.model.rules import Rules
from replay.scoring.standings import compute_standings


def compute_alternative_transition(round_result: RoundResult, alternative: Rules) -> RoundTransition | None:
    """Return what would follow the round under `alternative`, or None if the round has no known ending."""
    actual = round_result.transition
    if actual is None:
        return None
    situation_count = len(round_result.situations)
    transition = compute_transition(round_result, round_result.scores_after, actual.position.sticks, alternative)
    del round_result.situations[situation_count:]  # drop the tags that were added under `alternative`
    return transition


def has_different_transitions(result: GameResult, alternative: Rules) -> bool:
    """Whether `alternative` gives another next round somewhere, or does not end the game where it ended."""
    for round_result in reversed(result.rounds):
        actual = round_result.transition
        other = compute_alternative_transition(round_result, alternative)
        if actual is None or other is None:
            continue
        if round_result is result.rounds[-1]:
            if result.standings and (actual.end_reason is None) != (other.end_reason is None):
                return True
        elif actual.may_continue != other.may_continue or not is_same_round(actual.position, other.position):
            return True
    return False


def has_different_results(result: GameResult, alternative: Rules) -> bool:
    """Whether the log's final results were compared, and `alternative` gives other ones."""
    standings = result.standings
    if not standings or standings[0].result is None or standings[0].logged_result is None:
        return False
    return compute_alternative_results(standings, alternative) != [standing.result for standing in standings]


def compute_alternative_results(standings: list[Standing], alternative: Rules) -> list[int | None]:
    """Return the results that the final scores of `standings` give under `alternative`."""
    scores, penalties = [item.score for item in standings], [item.penalty for item in standings]
    return [item.result for item in compute_standings(scores, 0, penalties, alternative)]


def is_same_round(left: Position, right: Position) -> bool:
    return left.wind == right.wind and left.dealer == right.dealer and left.honba == right.honba
