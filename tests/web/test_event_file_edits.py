"""What the event's forms do to event.toml, and who may use them."""

import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from replay.tournament.event_file import PLAYER_KEYS, SETTING_KEYS, STAGE_KEYS
from replay.tournament.rulings import OPTIONAL_KEYS, REQUIRED_KEYS, RulingKind
from tests.support.web_events import LEAGUE_TEXT, get_text, parse_page, read_form, serve_league

COMMENTED_TEXT = '''# Our league
title   = "Club"  # shown on the page
logs = [
    "logs/",  # the server's logs
]

# Robin changed accounts
[[player]]
name = "Robin"  # captain
aliases = ["Robin_v2"]

# About the lost game
[[void]]
game = "R2-T2"
reason = """East only.
[[player]]
# not a comment"""

# Sam joined late
[[player]]
name = "Sam"

# Penalties
[[penalty]]
player = "Sam"
points = 10
# The end
'''
PENALTY = '\n[[penalty]]\nplayer = "Sam"\npoints = 10\n'


@pytest.fixture(scope="module")
def league_server(tmp_path_factory):
    with serve_league(tmp_path_factory.mktemp("edits")) as server:
        yield server


@pytest.fixture
def league(league_server):
    league_server.write_event(LEAGUE_TEXT)
    return league_server


def add_entry(league, kind, **values):
    return league.post_form(league.open_form(f"/event/edit/{kind}"), **values)


def test_forms_have_field_for_every_key(league):
    keys_by_kind = {kind: REQUIRED_KEYS[kind] + OPTIONAL_KEYS[kind] for kind in RulingKind}
    for kind, keys in {"settings": SETTING_KEYS, "player": PLAYER_KEYS, "stage": STAGE_KEYS, **keys_by_kind}.items():
        form = parse_page(league.client.get(f"/event/edit/{kind}")).get_element_by_id("entry-form")
        assert set(form.xpath(".//*[not(@type='hidden')]/@name")) == set(keys)


@pytest.mark.parametrize(("prefix", "newline"), [("", "\n"), ("\ufeff", "\r\n")], ids=["plain", "notepad"])
def test_edits_keep_comments_and_layout(league, prefix, newline):
    league.write_event(prefix + COMMENTED_TEXT.replace("\n", newline))
    league.post_form(league.open_form("/event"), title="Cup", logs="logs/\r\n.", uma="15, 7.5, −7.5, -15")
    league.post_form(league.open_entry("/event/players", "Robin"), team="Dragons")
    add_entry(league, "player", name="Noor", accounts="100001, tenhou:7")
    league.remove_entry(league.open_entry("/event/rulings", "Penalty"))
    expected = (
        COMMENTED_TEXT.replace('"Club"', '"Cup"')
        .replace("logs\n]\n", 'logs\n    ".",\n]\numa = [15, 7.5, -7.5, -15]\n')
        .replace('["Robin_v2"]\n', '["Robin_v2"]\nteam = "Dragons"\n')
        .replace('name = "Sam"\n', 'name = "Sam"\n\n[[player]]\nname = "Noor"\naccounts = [100001, "tenhou:7"]\n')
        .replace('[[penalty]]\nplayer = "Sam"\npoints = 10\n', "")
    )
    assert league.read_event() == prefix + expected.replace("\n", newline)


@pytest.mark.parametrize(
    "text",
    [
        'void = "R1-T1"',
        'void = ["R1-T1"]',
        'void = [{game = "R1-T1"}]',
        '[void]\ngame = "R1-T1"',
        '[[Void]]\nGame ＝ "R1-T1"',
    ],
)
def test_every_spelling_of_ruling_can_be_edited(league, text):
    league.write_event(text)
    add_entry(league, "void", game="R1-T2")
    league.post_form(league.open_entry("/event/rulings", "R1-T1"), reason="outage")
    assert get_text(league.client.get("/event/rulings"), "entries") == "Void game R1-T1 Reason: outage Void game R1-T2"
    league.remove_entry(league.open_entry("/event/rulings", "R1-T1"))
    assert get_text(league.client.get("/event/rulings"), "entries") == "Void game R1-T2"


def test_each_kind_of_ruling_changes_totals(league):
    before = league.compute_totals()
    scores = ["Robin", "40000", "Sam", "30,000", "Noor", "20000", "Kenji", "10000"]
    for kind, values in [
        ("penalty", {"player": "あおい", "points": "10"}),
        ("bonus", {"player": "あおい", "points": "2500"}),
        ("result", {"player": "小林", "points": "−30"}),
        ("substitute", {"player": "陈晓雨", "for": "Mika", "new_player": "on"}),
        ("game", {"name": "R3-T1", "scores": scores}),
    ]:
        assert add_entry(league, kind, **values).status_code == 200, kind
    changes = {name: total - before.get(name, 0) for name, total in league.compute_totals().items()}
    assert changes.items() >= {"あおい": -7500, "小林": -30000, "Mika": before["陈晓雨"], "Robin": 60000}.items()


@pytest.mark.parametrize(
    ("kind", "values", "expected"),
    [
        ("penalty", {"player": "Kenjj", "points": "10"}, "No player in the logs is called 'Kenjj'"),
        ("penalty", {"player": "Kenji", "points": "500"}, "Choose the unit."),
        ("penalty", {"points": "10"}, "Give either a player or a team."),
        ("void", {"game": "R9-T9", "reason": '"><script>'}, "No game in the report is called 'R9-T9'."),
        ("player", {"name": "Sam", "team": "Cranes"}, "'Sam'"),
        ("stage", {"name": "Final", "games": "R2-*", "carry_over": "half"}, "'half'"),
        ("game", {"name": "R3", "scores": ["Sam", "1", "Sam", "2", "", "", "", ""]}, "a different name"),
        ("settings", {"uma": "30, 10"}, "uma"),
    ],
)
def test_invalid_entry_is_refused_with_its_values(league, kind, values, expected):
    response = add_entry(league, kind, **values)
    assert response.status_code == 422
    assert expected in get_text(response, "form-error")
    fields = read_form(response)["fields"]
    assert {key: fields[key] for key in values} == {
        key: value if isinstance(value, list) else [value] for key, value in values.items()
    }
    assert league.read_event() == LEAGUE_TEXT


def test_waiting_game_is_counted_with_other_scores(league):
    before = league.compute_totals()
    link = parse_page(league.client.get("/standings/waiting")).find_class("ruling-form")[0].find("a")
    form = league.open_form(link.get("href"))
    scores = form["fields"]["scores"]
    assert scores == ["陈晓雨", "13300", "Kenji", "23300", "あおい", "33600", "Sam", "29800"]
    scores[1], scores[5] = scores[5], scores[1]
    assert league.post_form(form).url.path == "/standings/waiting"
    assert league.compute_totals()["陈晓雨"] - before["陈晓雨"] == 53600


def test_simultaneous_saves_and_text_editor_lose_nothing(league):
    forms = [league.open_form("/event"), league.open_form("/event")]
    forms += [league.open_entry("/event/players", "Noor") for _ in range(2)]
    forms += [league.open_form("/event/edit/penalty")] * 3
    changes = [{"title": "Cup"}, {"uma": "20 10 -10 -20"}, {"team": "Foxes"}, {"aliases": "N"}]
    changes += [{"player": "Sam", "points": points} for points in ("1", "2", "2")]
    league.write_event(f"# By hand\n{LEAGUE_TEXT}{PENALTY}")
    with ThreadPoolExecutor(len(forms)) as executor:
        responses = list(executor.map(lambda form, values: league.post_form(form, **values), forms, changes))
    assert sorted(response.status_code for response in responses) == [200] * 6 + [422]  # the repeated penalty
    event = tomllib.loads(league.read_event())
    assert (event["title"], event["uma"]) == ("Cup", [20, 10, -10, -20])
    assert {"name": "Noor", "team": "Foxes", "aliases": ["N"]} in event["player"]
    assert sorted(penalty["points"] for penalty in event["penalty"]) == [1, 2, 10]
    assert league.read_event().startswith("# By hand\n")


def test_conflicting_edit_is_refused_until_saved_again(league):
    first, second = (league.open_entry("/event/players", "Noor") for _ in range(2))
    league.post_form(first, team="Foxes", aliases="N")
    response = league.post_form(second, team="Tigers")
    assert response.status_code == 409
    assert "It is now: Foxes" in response.text
    assert {"name": "Noor", "team": "Foxes", "aliases": ["N"]} in tomllib.loads(league.read_event())["player"]
    league.post_form(read_form(response))
    assert {"name": "Noor", "team": "Tigers", "aliases": ["N"]} in tomllib.loads(league.read_event())["player"]


def test_stale_ruling_form_changes_no_other_ruling(league):
    league.write_event(LEAGUE_TEXT + PENALTY + PENALTY.replace("10", "20"))
    form = league.open_entry("/event/rulings", "-10.0")
    league.remove_entry(form)
    response = league.post_form(form, points="30")
    assert (response.status_code, read_form(response)["fields"]["points"]) == (409, ["30"])
    assert league.remove_entry(form).status_code == 400
    assert league.read_event() == LEAGUE_TEXT + PENALTY.replace("10", "20")


def test_broken_file_is_reported_and_left_alone(league):
    form = league.open_form("/event")
    league.write_event('title = "Club"\nrules = tenhou\n')
    for path in ("/standings", "/event", "/event/players"):
        assert "event.toml" in (text := get_text(league.client.get(path), "file-error")) and "line 2" in text.lower()
        assert str(league.directory) not in text
    response = league.post_form(form, title="Cup")
    assert (response.status_code, read_form(response)["fields"]["title"]) == (422, ["Cup"])
    assert league.read_event() == 'title = "Club"\nrules = tenhou\n'
    assert league.client.get("/score").status_code == 200


def test_invalid_rulings_can_be_removed_one_at_a_time(league):
    league.write_event(LEAGUE_TEXT + '\n[[void]]\ngame = "R8"\n\n[[void]]\ngame = "R9"\n')
    assert "R8" in get_text(league.client.get("/event/rulings"), "file-error")
    for name in ("R8", "R9"):
        league.remove_entry(league.open_entry("/event/rulings", name))
    assert league.read_event() == LEAGUE_TEXT


def test_form_cannot_name_path_outside_directory(league):
    outside = league.directory.parent / "outside"
    outside.mkdir()
    (outside / "rules.toml").write_text("private_value = 1")
    (league.directory / "link").symlink_to(outside)
    (league.directory / "indirect.toml").write_text('extends = "../outside/rules.toml"')
    (league.directory / "club.toml").write_text('extends = "tenhou"')
    form = league.open_form("/event")
    for name in (str(outside), "../outside", "../missing", "logs/../..", "..\\outside", "link", ".riichi-replay"):
        assert "inside the event's folder" in get_text(league.post_form(form, logs=name), "form-error")
    for name in (str(outside / "rules.toml"), "../outside/rules.toml", "link/rules.toml", "indirect.toml"):
        assert "Choose the rules from the list." in get_text(league.post_form(form, rules=name), "form-error")
        response = league.client.get("/score", params={"rules": name})
        assert response.status_code == 400 and "private_value" not in response.text
    assert league.read_event() == LEAGUE_TEXT
    assert league.post_form(form, rules="club.toml").status_code == 200
    assert "(club.toml)" in league.client.get("/score").text


def test_player_can_look_and_score_but_not_edit(league):
    client = league.open_client(league.player_link)
    for path in ("/standings", "/standings/waiting", "/standings/player?name=Sam", "/standings/download.csv", "/score"):
        response = client.get(path)
        assert response.status_code == 200
        assert "/event/edit" not in response.text and str(league.directory) not in response.text
    for path in ("/event", "/event/rulings", "/event/edit/void", "/standings/compare", "/sheet"):
        assert client.get(path).status_code == 403
    for path in ("/event/edit/void", "/event/remove/player", "/standings/compare", "/sheet"):
        assert client.post(path, data={"game": "R1-T1"}).status_code == 403
    assert league.read_event() == LEAGUE_TEXT
