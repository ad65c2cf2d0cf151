"""A large event for the benchmarks: logs with the roster's names, teams, a final stage and rulings."""

import re
from concurrent.futures import ProcessPoolExecutor
from random import Random

from measuring import write_real_hanchan

import replay
from replay.conversion.exporter import serialize_game
from replay.selfplay import play_game

TEAM_SIZE = 4
FINAL_ROUND_SHARE = 0.1
_NAME_ATTRIBUTE = re.compile(rb' n([0-3])="[^"]*"')


def play_log(seed):
    game = play_game(seed)
    return serialize_game(game, "tenhou-xml", replay.judge(game)).data


def iterate_logs(directory, game_count, is_self_played):
    """Yield Tenhou logs of different games, because copies of one game would count once."""
    if is_self_played:
        with ProcessPoolExecutor() as executor:
            yield from executor.map(play_log, range(game_count), chunksize=10)
        return
    source_directory = directory / "real"
    if write_real_hanchan(source_directory, game_count) < game_count:
        raise SystemExit(f"the corpus has fewer than {game_count} hanchan; use --self-play")
    for path in sorted(source_directory.iterdir()):
        yield path.read_bytes()
        path.unlink()
    source_directory.rmdir()


def rename_players(log, names):
    return _NAME_ATTRIBUTE.sub(lambda match: b' n%s="%s"' % (match[1], names[int(match[1])].encode()), log)


def write_event(directory, player_count=500, game_count=5000, is_self_played=False):
    """Write logs/ and event.toml into the existing `directory`, and return the event file's path.

    Without `is_self_played`, the games are real ones from RIICHI_REPLAY_CORPUS, with their players renamed.
    """
    random = Random(0)
    names = [f"Player{number}" for number in range(1, player_count + 1)]
    table_count = player_count // 4
    for index, log in enumerate(iterate_logs(directory, game_count, is_self_played)):
        round_index, table_index = divmod(index, table_count)
        stage = "final" if round_index * table_count >= game_count * (1 - FINAL_ROUND_SHARE) else "league"
        if table_index == 0:
            seating = random.sample(names, player_count)
        seated_names = seating[4 * table_index : 4 * table_index + 4]
        if round_index % 2:
            seated_names = [f"{name}_old" for name in seated_names]
        path = directory / "logs" / stage / f"R{round_index + 1}-T{table_index + 1}.xml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(rename_players(log, seated_names))

    tables = ['title = "Benchmark league"\nlogs = ["logs/"]\nrules = "tenhou"\numa = [30, 10, -10, -30]']
    tables += [
        f'[[player]]\nname = "{name}"\naliases = ["{name}_old"]\nteam = "Team {index // TEAM_SIZE + 1}"'
        for index, name in enumerate(names)
    ]
    tables.append('[[stage]]\nname = "Final"\ngames = ["final/*"]\ncarry_over = 0.5')
    tables += [f'[[penalty]]\nplayer = "{name}"\npoints = 10' for name in names[::10]]
    tables.append('[[void]]\ngame = "R1-T1"')
    event_path = directory / "event.toml"
    event_path.write_text("\n\n".join(tables) + "\n", encoding="utf-8")
    return event_path
