"""Fuzzes one reader with atheris, outside CI, in an editable install: ``python tests/fuzz/fuzz.py TARGET DIRECTORY``.

TARGET is a format, ``hand``, ``ruleset``, ``event`` or ``results``. DIRECTORY gets the inputs worth keeping, and in
``crashes/`` one input for each place that raises anything but the reader's own error.
Further arguments go to libFuzzer.
"""

import json
import random
import re
import sys
import traceback
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import atheris

with atheris.instrument_imports(include=["importers", "replay"], exclude=["replay.engine", "replay.scoring"]):
    import importers
    import replay
    from replay.conversion.exporter import convert_game
    from replay.model.events import Deal
    from replay.report.rows import build_game_rows
    from replay.selfplay import play_game
    from replay.sources.format_registry import import_games
    from replay.sources.raw_log import RawLog
    from replay.tournament.event_file import load_event, parse_event

    # Readers are loaded on first use, which would be too late to instrument them.
    for module in [*walk_packages(importers.__path__, "importers."), *walk_packages(replay.__path__, "replay.")]:
        if module.name.startswith(("importers", "replay.calculator", "replay.rulesets", "replay.tournament")):
            import_module(module.name)

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT))

TOKEN = re.compile(
    rb'"[^"\n]{0,80}"|-?\d+(?:\.\d+)?|true|false|null|\[[^\[\]]{0,200}\]|\{[^{}]{0,300}\}|<[^<>]{0,400}>'
)
NUMBER = re.compile(rb"-?\d+")
BOUNDARY_VALUES = [
    *b"0 1 -1 3 4 5 60 136 1e999 0.5 NaN null true [] {} [[]] [null] [0]".split(),
    b'""',
    b'"\\ud800"',
    b"9" * 30,
]
SEED_PATTERNS = {
    "m-league": "m-league/*",
    "score-sheet": "score-sheets/*.csv",
    "pantheon": "score-sheets/*.txt",
    "event": "league/event.toml",
    "results": "event/*.csv",
}
HANDS = [
    b"2234455m234p234s|3m|{}",
    b'406p1z|1z|{"chi":"123m","pon":"555z","kan":"2222m","dora":"1z","honba":2}',
    b'19m19p19s1234567z||{"tsumo":true,"seat":"E","round":"S","riichi":true,"ura":"1m","norths":0,"liable":"W"}',
]


def mutate_input(data, max_size, seed):
    """Mostly whole values, so that the input still parses and the change reaches the importer and the engine."""
    rng = random.Random(seed)
    tokens = list(rng.choice([TOKEN, TOKEN, NUMBER]).finditer(data))
    if not tokens or rng.random() < 0.2:
        return atheris.Mutate(data, max_size)
    token = rng.choice(tokens)
    other_token = rng.choice(tokens)[0]
    replacement = rng.choice(
        [rng.choice(BOUNDARY_VALUES), other_token, other_token, b"", token[0] + b"," + token[0], token[0] * 2]
    )
    end = token.end() + (not replacement and data[token.end() : token.end() + 1] == b",")
    return (data[: token.start()] + replacement + data[end:])[:max_size]


def play_short_games(platform, length="one_round", **play_options):
    for seed, (players, style) in enumerate([("", "kans"), ("-3p", "kans"), ("", "caller"), ("", "steady")] * 2):
        rules = replace(replay.load_rules(platform + players), length=length, extension="none")
        yield play_game(seed, rules, styles=[style] * rules.players, **play_options), rules


def keep_first_round(game):
    deals = [index for index, event in enumerate(game.events) if isinstance(event, Deal)]
    return replace(game, events=[*game.events[: deals[1]], game.events[-1]])


def list_seed_inputs(target):
    if target == "hand":
        return HANDS
    if target == "ruleset":
        return [path.read_bytes() for path in (ROOT / "schema" / "rulesets").iterdir()]
    if target == "majiang":
        record = json.loads((ROOT / "fixtures" / "majiang" / "four-players.json").read_bytes())
        return [json.dumps({**record, "log": [round_]}, ensure_ascii=False).encode() for round_ in record["log"]]
    if target in SEED_PATTERNS:
        return [path.read_bytes() for path in (ROOT / "fixtures").glob(SEED_PATTERNS[target])]
    if target in ("majsoul", "riichi-city"):
        from tests.support import majsoul_writer, riichi_city_writer

        games = [
            (keep_first_round(game), rules)
            for game, rules in play_short_games(target, "east", walls="committed", copies=False)
        ]
        if target == "riichi-city":
            return [
                json.dumps(riichi_city_writer.build_response(riichi_city_writer.build_record(*item))).encode()
                for item in games
            ]
        records = [majsoul_writer.build_record(*item) for item in games]
        return [json.dumps(item).encode() for item in records] + [
            majsoul_writer.encode_response(item) for item in records
        ]
    typed_logs = [(ROOT / "fixtures" / "events" / "typed-hand.jsonl").read_bytes()] if target == "events" else []
    return typed_logs + [convert_game(game, target)[0].data for game, _ in play_short_games("tenhou")]


def read_log(data, directory):
    for _, content in import_games(RawLog("fuzz", "fuzz", data=data)):
        with suppress(replay.LogError):
            if isinstance(content, Exception):
                raise content
            build_game_rows(content, replay.judge(content))


def read_hand(data, directory):
    try:
        hand, win, options = data.decode().split("|")
        situation = dict(json.loads(options))
    except ValueError, TypeError, RecursionError:
        return
    # The command line gives each option a value of its own type.
    types = {"honba": int, "sticks": int, "norths": int, "tsumo": bool, "riichi": bool}
    types |= dict.fromkeys(("seat", "round", "liable", "chi", "pon", "kan", "closed_kan", "dora", "ura"), str)
    situation = {key: value[0] if isinstance(value, list) and value else value for key, value in situation.items()}
    situation = {key: value for key, value in situation.items() if type(value) is types.get(key)}
    with suppress(replay.HandError):
        replay.score(hand, win, **situation) if win else replay.waits(hand, **situation)


def read_ruleset(data, directory):
    (directory / "rules.toml").write_bytes(data)
    with suppress(replay.RulesError):
        rules = replay.load_rules(directory / "rules.toml")
        replay.judge(GAMES[rules.players], rules)


def read_event(data, directory):
    """The logs are those that `main` audited, because an input's own paths could name any file."""
    with suppress(replay.StandingsError, replay.RulesError):
        event = parse_event(data.decode(errors="replace"), LEAGUE_EVENT)
        event = replace(event, logs=load_event(LEAGUE_EVENT).logs)
        replay.standings(directory / "audit.db", event=event, audit=False, list_games=True)


def read_results(data, directory):
    (directory / "results.csv").write_bytes(data)
    with suppress(replay.StandingsError):
        replay.standings(directory / "audit.db", results=directory / "results.csv").as_dict()


GAMES = {}
LEAGUE_EVENT = ROOT / "fixtures" / "league" / "event.toml"


def main(target, directory, *fuzzer_arguments):
    directory = Path(directory)
    for name in ("inputs", "crashes"):
        (directory / name).mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(list_seed_inputs(target)):
        (directory / "inputs" / f"seed-{index}").write_bytes(seed)
    if target == "ruleset":
        GAMES.update({rules.players: game for game, rules in play_short_games("tenhou")})
    if target == "event":
        replay.standings(directory / "audit.db", event=LEAGUE_EVENT, jobs=1)
    if target == "results":
        replay.audit(sorted((ROOT / "fixtures" / "demo" / "clean").glob("game-*")), directory / "audit.db")
    read = {"hand": read_hand, "ruleset": read_ruleset, "event": read_event, "results": read_results}.get(
        target, read_log
    )

    def run_target(data):
        try:
            read(data, directory)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            name = re.sub(r"\W+", "-", f"{Path(frame.filename).stem}-{frame.lineno}-{str(error)[:120]}")
            (directory / "crashes" / name).write_bytes(data)

    arguments = [
        sys.argv[0],
        str(directory / "inputs"),
        "-max_total_time=600",
        "-timeout=60",
        f"-artifact_prefix={directory}/",
    ]
    atheris.Setup([*arguments, *fuzzer_arguments], run_target, custom_mutator=mutate_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
