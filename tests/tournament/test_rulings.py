"""The rulings file: counting, voiding, penalties and substitutes."""

import pytest

import replay
from replay.tournament import StandingsError
from tests.support.tournaments import (
    EVENT_DIRECTORY,
    EXPECTED_TOTALS,
    FIRST_GAME_RESULTS,
    create_report,
    get_statuses,
    get_totals,
    read_first_game,
    run_command,
    save_game,
    write_text_file,
)


def apply_rulings(db, directory, text, **options):
    return replay.standings(db, rulings=write_text_file(directory / "rulings.toml", text), **options)


def test_sample_rulings_give_expected_totals(faulty_report):
    standings = replay.standings(faulty_report, rulings=EVENT_DIRECTORY / "rulings.toml")
    assert get_totals(standings) == {"Robin": 3200, "Sam": 3100, "あおい": -2100, "小林": -4100, "陈晓雨": -20100}
    assert (standings.counted, standings.left_out, get_statuses(standings)["changed-wall.xml"]) == (4, (), "void")


def test_count_ruling_recomputes_results_from_scores(faulty_report, tmp_path):
    assert get_totals(apply_rulings(faulty_report, tmp_path, 'count = ["wrong-standings"]'))["小林"] == 51400


def test_ruling_scores_replace_logged_scores(faulty_report, tmp_path):
    text = '[[count]]\ngame = "wrong-payment.xml"\nscores = [47800, 28700, 10400, 13100]'
    assert get_totals(apply_rulings(faulty_report, tmp_path, text)) == FIRST_GAME_RESULTS


def test_unreadable_log_is_counted_from_ruling_scores(tmp_path):
    db = create_report(tmp_path, write_text_file(tmp_path / "lost.xml", "nothing"))
    with pytest.raises(StandingsError, match="no final scores"):
        apply_rulings(db, tmp_path, 'count = "lost.xml"')
    text = '[[count]]\ngame = "lost.xml"\nscores = {Robin = 47800, "あおい" = 28700, "小林" = 10400, "陈晓雨" = 13100}'
    assert get_totals(apply_rulings(db, tmp_path, text, rules="tenhou")) == FIRST_GAME_RESULTS
    text = '[[count]]\ngame = "lost.xml"\nscores = {Robin = 57.8, "あおい" = 8.7, "小林" = -39.6, "陈晓雨" = -26.9}'
    with pytest.raises(StandingsError, match="before uma"):
        apply_rulings(db, tmp_path, text, rules="tenhou")


def test_score_shortfall_adds_remark(clean_report, tmp_path):
    (game,) = apply_rulings(
        clean_report, tmp_path, '[[count]]\ngame = "game-1"\nscores = [47800, 28700, 1400, 13100]'
    ).listed
    assert game.why.endswith("The scores add up to 91,000, but the game began with 100,000.")


def test_substitute_is_listed_in_output(clean_report, tmp_path):
    rulings = write_text_file(
        tmp_path / "rulings.toml", '[[substitute]]\ngame = "game-1"\nplayer = "Robin"\nfor = "Sam"'
    )
    output = run_command("standings", clean_report, "--rulings", rulings).stdout
    assert "Counted\n" in output
    assert "    Robin played for Sam." in output


@pytest.mark.parametrize("points", ["20", "-20", "20.0", "20000", '"▲２０"'])
def test_penalty_is_deducted_in_every_notation(points, clean_report, tmp_path):
    standings = apply_rulings(
        clean_report, tmp_path, f'[[Penalty]]\r\nPlayer\u00a0=\u3000"ｒｏｂｉｎ"\r\npoints = {points}'
    )
    assert get_totals(standings) == {**EXPECTED_TOTALS, "Robin": -35600}
    assert standings.penalties == (("Robin", -20000, None, ""),)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("points = 10", -10000),
        ("points = 0.5", -500),
        ("points = 1000", -1000),
        ('points = "8,000"', -8000),
        ('points = 500\nunit = "points"', -500),
        ('points = 150\nunit = "Thousands"', -150000),
    ],
)
def test_penalty_unit(lines, expected, clean_report, tmp_path):
    assert (
        apply_rulings(clean_report, tmp_path, f'[[penalty]]\nplayer = "Robin"\n{lines}').penalties[0].points == expected
    )


@pytest.mark.parametrize("unit_line", ["", 'unit = "thousands"'])
def test_scores_in_thousands(unit_line, faulty_report, tmp_path):
    text = f'[[count]]\ngame = "wrong-payment.xml"\nscores = [47.8, 28.7, 10.4, 13.1]\n{unit_line}'
    assert get_totals(apply_rulings(faulty_report, tmp_path, text)) == FIRST_GAME_RESULTS


def test_new_player_is_reported_until_confirmed(clean_report, tmp_path):
    text = '[[substitute]]\ngame = "game-1"\nplayer = "小林"\nfor = "{}"\n'
    (note,) = apply_rulings(clean_report, tmp_path, text.format("Sam")).notes
    assert "line 1: Sam is in no log" in note
    standings = apply_rulings(clean_report, tmp_path, text.format("Robyn") + "new_player = true")
    assert (get_totals(standings)["Robyn"], standings.notes) == (-39600, ())


def test_global_substitute_accepts_penalty_for_either_name(clean_report, tmp_path):
    text = '[[substitute]]\nplayer = "Robin"\nfor = "Sam"\n' + "".join(
        f'[[penalty]]\nplayer = "{name}"\npoints = 1\n{game}\n'
        for name in ("Robin", "Sam")
        for game in ("", 'game = "game-1"')
    )
    actual = get_totals(apply_rulings(clean_report, tmp_path, text))
    assert (actual["Sam"], "Robin" in actual) == (-19600, False)


def test_substitute_names_unnamed_seat(tmp_path):
    db = create_report(
        tmp_path, save_game(tmp_path / "game.jsonl", read_first_game(), names=("", "あおい", "小林", "陈晓雨"))
    )
    assert (
        get_totals(apply_rulings(db, tmp_path, '[[substitute]]\ngame = "game"\nseat = "East"\nfor = "Robin"'))
        == FIRST_GAME_RESULTS
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\n[[viod]]\ngame = "game-1"', "line 2: 'viod' is not a ruling"),
        ('[[void]]\ngame = "game-1"\n[[void]]\ngame = "game-9"', "line 3: No game in the report is called 'game-9'"),
        (
            '[[void]]\ngame = "game-1"\n[[count]]\ngame = "game-1.xml"',
            "line 3: This game already has a ..void.. ruling .*line 1",
        ),
        ('[[void]]\ngame = "game-1"\nplayer = "Robin"', "void.. entry has no key 'player'"),
        ("[[void]]\ngame = 1", "takes a name in quotes"),
        ("[[void]]\ngame = game-1", "not TOML.*line 2"),
        ('[[penalty]]\nplayer = "Robn"\npoints = 20', "Did you mean 'Robin'"),
        ('[[penalty]]\nplayer = "Robin"', "needs a line `points"),
        ('[[penalty]]\nplayer = "Robin"\npoints = nan', "not a number"),
        ('[[penalty]]\nplayer = "Robin"\npoints = true', "not a number"),
        ('[[substitute]]\nplayer = "Robin"\nfor = "小林"', "two seats"),
        (
            '[[penalty]]\nplayer = "Robin"\npoints = 500',
            "line 1: The line `points = 500` is ambiguous.*500 or 500,000.*unit",
        ),
        ('[[penalty]]\nplayer = "Robin"\npoints = -100', "ambiguous"),
        ('[[penalty]]\nplayer = "Robin"\npoints = 1234', "ambiguous"),
        ('[[penalty]]\nplayer = "Robin"\npoints = 10\nunit = "points"', "not a multiple of 100"),
        ('[[penalty]]\nplayer = "Robin"\npoints = 10\nunit = "yen"', "`unit` must be"),
        ('[[penalty]]\nplayer = "Robin"\npoints = "1,500"\nunit = "thousands"', "could be 1.500 or 1500"),
        ('[[penalty]]\nplayer = "Robin"\npoints = 1e20', "over the limit"),
        ('[[count]]\ngame = "game-1"\nscores = [47800, 28700, 23490, 10]', "one unit"),
        ('[[count]]\ngame = "game-1"\nscores = [478, 287, 104, 131]', "add up to 1,000,000"),
        ('[[substitute]]\nplayer = "小林"\nfor = "Robn"', "Did you mean 'Robin'.*new_player = true"),
        ('[[substitute]]\nplayer = "Robin"\nfor = "小森"', "Did you mean '小林'"),
        ('[[substitute]]\nplayer = "Robin"\nfor = "Sam"\nnew_player = "no"', "true or false"),
        ('[[substitute]]\nseat = "east"\nfor = "Sam"', "needs a `game`"),
        ('[[count]]\ngame = "game-1"\nscores = [50000, 50000]', "needs 4 scores"),
        ('[[count]]\ngame = "game-1"\nscores = [47800, 28700, 10400, 13000]', "add up to 99,900"),
        ('[[count]]\ngame = "game-1"\nscores = [57.8, 8.7, -39.6, -26.9]', "add up to 0.*before uma"),
        ("void = " + "[\n" * 5000, "nested too deeply"),
        ("#\n" * 200_000, "over the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_invalid_ruling_raises(text, message, clean_report, tmp_path):
    with pytest.raises(StandingsError, match=message):
        apply_rulings(clean_report, tmp_path, text)
