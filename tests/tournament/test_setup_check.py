"""The comparison of each table's stated settings with the event's, in standings and in an audit."""

import json
import shutil

import pytest

import replay
from replay.model.game import Evidence
from tests.support.cli import run_cli
from tests.support.events import LEAGUE_DIRECTORY, total_event
from tests.support.games import DEMO_DIRECTORY
from tests.support.tournaments import (
    FIXTURES_DIRECTORY,
    HANCHAN_LOGS,
    get_statuses,
    read_first_game,
    save_game,
    write_text_file,
)

EAST_ONLY_LOG = LEAGUE_DIRECTORY / "logs" / "R2-T2.xml"


def write_tenhou_log(directory, attributes, name="game.xml"):
    """Write the first demo game with other attributes in its GO tag."""
    text = HANCHAN_LOGS[0].read_text(encoding="utf-8")
    assert '<GO type="9"/>' in text
    return write_text_file(directory / name, text.replace('<GO type="9"/>', f"<GO {attributes}/>"))


def write_majsoul_log(directory, category, meta, **settings):
    record = json.loads((FIXTURES_DIRECTORY / "majsoul" / "four-players.json").read_text(encoding="utf-8"))
    config = record["head"]["config"]
    config |= {"category": category, "meta": meta}
    config["mode"]["detail_rule"] = settings
    write_text_file(directory / "game.json", json.dumps(record))
    length = "east" if config["mode"]["mode"] == 1 else "east_south"
    write_text_file(directory / "rules.toml", f'extends = "majsoul"\nlength = "{length}"')
    return directory / "game.json"


def list_differences(standings):
    return [difference[:3] for game in standings.all_games for difference in game.setup_differences]


def list_warned_options(path, rules):
    findings = replay.judge(replay.read_one(path).game, rules).findings
    return [finding.description.parameters["option"] for finding in findings if finding.code == "input.setup"]


def test_east_only_game_waits_for_ruling(tmp_path):
    shutil.copy(EAST_ONLY_LOG, tmp_path)
    standings = total_event(tmp_path, 'rules = "tenhou"')
    assert list_differences(standings) == [("length", "east", "east_south")]
    assert (standings.counted, standings.left_out[0].verdict, standings.provisional) == (0, "clean", True)
    for kind, status in (("count", "counted"), ("void", "void")):
        standings = total_event(tmp_path, f'rules = "tenhou"\n[[{kind}]]\ngame = "R2-T2"')
        assert (get_statuses(standings), standings.provisional) == ({"R2-T2.xml": status}, False)
        assert len(standings.listed[0].setup_differences) == 1
    write_text_file(tmp_path / "east.toml", 'extends = "tenhou"\nlength = "east"')
    for text in ("", 'rules = "east.toml"'):
        assert total_event(tmp_path, text).counted == 1


def test_audit_warns_only_with_rules(tmp_path):
    process_result = run_cli("audit", EAST_ONLY_LOG, "--rules", "tenhou", "--db", tmp_path / "audit.db")
    assert process_result.exit_code == 0
    assert "game length is East only, but should be East-South. [input.setup]" in process_result.stdout
    assert replay.standings(tmp_path / "audit.db").counted == 1
    assert list_warned_options(EAST_ONLY_LOG, None) == []


def test_setting_that_did_not_affect_play_is_named_in_both_commands(tmp_path):
    path = write_tenhou_log(tmp_path, 'type="9" lobby="10001" csrule="00200204,00000010"')
    options = ["busting", "counted_yakuman", "four_kans"]
    assert list_warned_options(path, "tenhou") == options
    standings = total_event(tmp_path, 'rules = "tenhou"')
    assert [option for option, _, _ in list_differences(standings)] == options
    assert (standings.counted, standings.left_out[0].verdict) == (0, "clean")


def test_friendly_room_settings_are_compared(tmp_path):
    settings = {"init_point": 25000, "fandian": 40000, "can_jifei": True, "dora_count": 3, "shiduan": 1}
    write_majsoul_log(tmp_path, 1, {}, **settings)
    assert list_differences(total_event(tmp_path, 'rules = "rules.toml"')) == [("target_points", 40000, 30000)]


def test_table_may_have_events_own_uma(tmp_path):
    csrule = "," * 21 + ",".join(["10,-10,-20"] * 5)
    write_tenhou_log(tmp_path, f'type="9" lobby="10001" csrule="{csrule}"')
    write_text_file(tmp_path / "rules.toml", 'extends = "tenhou"\numa = [30, 10, -10, -30]')
    expected = [("uma", [20, 10, -10, -20], [30, 10, -10, -30])]
    assert list_differences(total_event(tmp_path, 'rules = "rules.toml"')) == expected
    assert total_event(tmp_path, 'rules = "rules.toml"\numa = [20, 10, -10, -20]').counted == 1


@pytest.mark.parametrize(
    ("attributes", "lobby", "expected"),
    [
        ('lobby="1234"', "1234", []),
        ('lobby="1234"', '["L1234", 7]', []),
        ('lobby="11234" csrule=""', '"C1234"', []),
        ('lobby="0"', "1234", [("lobby", "0", ["1234"])]),
        ("", "1234", []),
    ],
)
def test_tenhou_lobby_is_compared(attributes, lobby, expected, tmp_path):
    write_tenhou_log(tmp_path, f'type="9" {attributes}')
    standings = total_event(tmp_path, f"lobby = {lobby}")
    assert (list_differences(standings), standings.counted) == (expected, 0 if expected else 1)


@pytest.mark.parametrize(
    ("category", "meta", "lobby"), [(4, {"contest_uid": 77}, "77"), (1, {"room_id": 88}, "88"), (2, {}, "0")]
)
def test_majsoul_room_is_compared(category, meta, lobby, tmp_path):
    write_majsoul_log(tmp_path, category, meta)
    assert list_differences(total_event(tmp_path, "lobby = 5")) == [("lobby", lobby, ["5"])]


def test_unstated_setting_is_no_difference(tmp_path):
    # The date implies rounding, and the platform has no kiriage, but the log states neither.
    path = write_tenhou_log(tmp_path, 'type="9"', "2015010100gm-0009-0000-00000000.xml")
    rules = write_text_file(tmp_path / "rules.toml", 'extends = "tenhou"\nkiriage = true\nfinal_rounding = "none"')
    assert list_warned_options(path, rules) == []
    # The start points of a table on no known platform are only estimated from its scores.
    (log,) = (FIXTURES_DIRECTORY / "majiang").iterdir()
    write_text_file(tmp_path / "club.json", log.read_text(encoding="utf-8").replace("四般南喰赤", "Club night"))
    assert list_warned_options(tmp_path / "club.json", "ema-2016") == []


def test_game_is_held_to_events_rules_where_log_states_none(tmp_path):
    game = replay.read_one(EAST_ONLY_LOG).game
    evidence = Evidence("tenhou", unknown={"length": ("east_south", "east")})
    save_game(tmp_path / "game.jsonl", game, evidence=evidence)
    assert total_event(tmp_path, "").counted == 1
    standings = total_event(tmp_path, 'rules = "tenhou"')
    assert (standings.left_out[0].verdict, list_differences(standings)) == ("mismatch", [])


def test_copy_that_states_no_settings_does_not_hide_difference(tmp_path):
    write_tenhou_log(tmp_path, 'type="9" lobby="0"', "b.xml")
    save_game(tmp_path / "a.jsonl", read_first_game())
    standings = total_event(tmp_path, "lobby = 1234")
    assert (standings.counted, len(standings.left_out)) == (0, 1)


def test_other_number_of_players_is_difference(tmp_path):
    shutil.copy(DEMO_DIRECTORY / "clean" / "three-players.xml", tmp_path)
    standings = total_event(tmp_path, 'rules = "tenhou"')
    assert (list_differences(standings), standings.counted) == ([("players", 3, 4)], 0)


def test_one_room_switch_gives_one_warning(tmp_path):
    settings = {"init_point": 25000, "liqibang_value": 1000, "can_jifei": True, "have_toutiao": False}
    options = list_warned_options(write_majsoul_log(tmp_path, 4, {"contest_uid": 1}, **settings), "m-league")
    assert {"busting", "riichi_needs_points", "double_ron", "triple_ron"}.intersection(options) == {
        "busting",
        "double_ron",
    }
