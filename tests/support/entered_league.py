"""A team league whose games are entered by their scores, so that it needs no audit."""

import json
from random import Random

import replay

NAMES = ["あおい", "Robin", "小林", "陈晓雨", "Sam", "Noor", "Kenji", "Élodie", "たろう", "王伟", "Ivan", "Zoe"]
TEAMS = ["Dragons", "Cranes", "Tigers"]
PENALTY = '[[penalty]]\nplayer = "Kenji"\npoints = 10\nreason = "late"\n'


def write_league(directory, rulings="", names=NAMES, round_count=4, uma=(30, 10, -10, -30), teams=TEAMS):
    random = Random(3)
    tables = [f'title = "Club league"\nrules = "tenhou"\numa = {list(uma)}']
    for index, name in enumerate(names):
        team = f'team = "{teams[index % len(teams)]}"' if teams else ""
        tables.append(f'[[player]]\nname = {json.dumps(name)}\naliases = ["alias{index}"]\n{team}')
    for round_number in range(1, round_count + 1):
        seating = random.sample(names, len(names))
        for table_index in range(len(names) // 4):
            scores = [100 * score for score in random.sample(range(101, 400), 3)]
            seats = zip(seating[4 * table_index :], [*scores, 100_000 - sum(scores)], strict=False)
            items = ", ".join(f"{json.dumps(name)} = {score}" for name, score in seats)
            tables.append(f'[[game]]\nname = "R{round_number}-T{table_index + 1}"\nscores = {{ {items} }}')
    directory.mkdir(exist_ok=True)
    (directory / "event.toml").write_text("\n".join([*tables, rulings]), encoding="utf-8")
    return directory / "event.toml"


def compute_league_standings(event_path, **options):
    return replay.standings(event=event_path, audit=False, list_games=True, **options)
