"""The sheets of self-played games: a right one is clean, and a wrong cell is located at its hand."""

import random
from functools import cache

import pytest

import replay
from importers.score_sheet import SheetCellError
from replay.engine.game_replayer import replay_game
from replay.selfplay import play_game
from tests.support.score_sheets import NAMES, audit_sheet, build_sheet_rows, format_sheet, read_sheet

GAMES = [
    (1, "ema-2025", "steady"),
    (2, "tenhou", "caller"),
    (3, "tenhou-3p", "steady"),
    (4, "wrc-2025", "reckless"),
    (5, "majsoul", "honours"),
    (6, "m-league", "triplets"),
]
OMITTED_COLUMNS = [
    (),
    ("hand", "round", "honba", "sticks", *NAMES),
    ("han", "fu", "yaku"),
    ("han", "fu", "yaku", "points"),
    ("yaku", "points", "tenpai"),
]


@cache
def play_and_audit(seed, rules, style):
    return replay.judge(play_game(seed, rules, styles=style, walls="hidden"), rules)


def summarize_result(result):
    rounds = [(item.position.describe_round(), item.position.sticks, item.scores_after) for item in result.rounds]
    return rounds, [(standing.score, standing.result) for standing in result.standings]


def list_wrong_values(row, column, names):
    value = row[column]
    if column in names:
        return [value + step for step in (-1000, -100, 300, 1000, 10000)] if value != "" else []
    if row["result"] == "end":
        return []
    if column in ("honba", "sticks", "han", "fu", "points") and isinstance(value, int):
        steps = {"fu": (-10, 10, 20), "points": (-100, 300, 1000, value)}.get(column, (-1, 1, 2))
        return [value + step for step in steps if value + step >= 0]
    if column in ("riichi", "tenpai"):
        return [" ".join(sorted(set(value.split()) ^ {name})) for name in names]
    if column == "yaku" and value:
        return [f"{value}, dora 1", f"{value}, iipeikou", value.partition(", ")[2] or "dora 1"]
    choices = {
        "round": ("E1", "E2", "E3", "S1", "S3"),
        "result": ("ron", "tsumo", "draw"),
        "winner": names,
        "discarder": (*names, ""),
        "liable": names,
    }
    return [choice for choice in choices.get(column, ()) if choice != value]


@pytest.mark.parametrize("omitted_columns", OMITTED_COLUMNS, ids=lambda columns: "-".join(columns) or "full")
@pytest.mark.parametrize(("seed", "rules", "style"), GAMES)
def test_sheet_gives_scores_of_played_game(seed, rules, style, omitted_columns):
    played = play_and_audit(seed, rules, style)
    result = audit_sheet(format_sheet(build_sheet_rows(played), omitted_columns), rules)
    assert ([finding.message for finding in result.findings], result.verdict) == ([], "clean")
    assert summarize_result(result) == summarize_result(played)


@pytest.mark.parametrize(("seed", "rules", "style"), GAMES)
def test_wrong_cell_is_located_at_its_hand(seed, rules, style):
    played = play_and_audit(seed, rules, style)
    rows, generator = build_sheet_rows(played), random.Random(seed)
    names = NAMES[: played.rules.players]
    cells = [
        (index, column) for index, row in enumerate(rows) for column in row if list_wrong_values(row, column, names)
    ]
    located_count, failures = 0, []
    for index, column in cells:
        value = generator.choice(list_wrong_values(rows[index], column, names))
        row_number = index + 3
        hand_row_number = max(n for n in range(3, row_number + 1) if rows[n - 3]["result"] != "also")
        try:
            sheet = format_sheet([*rows[:index], rows[index] | {column: value}, *rows[index + 1 :]])
            result = replay_game(read_sheet(sheet), played.rules)  # `judge` would also try other rules
        except SheetCellError as error:
            is_located = hand_row_number <= error.row <= row_number + (rows[index + 1]["result"] == "also")
        else:
            if result.verdict == "clean" and summarize_result(result) == summarize_result(played):
                continue
            is_located = [error.row for error in result.list_errors()[:1]] == [hand_row_number]
        located_count += is_located
        if not is_located:
            failures.append((row_number, column, rows[index][column], value))
    assert failures == []
    assert located_count > 50
