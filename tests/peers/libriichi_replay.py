"""Replays exported four-player MJAI games in libriichi, the library under Mortal (PyPI ``mjai``).

    riichi-replay export LOGS --to mjai -o DIRECTORY/ --verdict clean --unique --players 4 --gzip
    python tests/peers/libriichi_replay.py DIRECTORY     # in a venv of its own, as mjai pins an old `mahjong`

Each seat's `PlayerState` takes every event, and must have allowed each of that seat's actions.
"""

import gzip
import json
import sys
from pathlib import Path

from mjai.mlibriichi.state import PlayerState

ACTIONS = {"dahai", "chi", "pon", "daiminkan", "kakan", "ankan", "reach", "hora"}
# A state forgets what it allowed when it takes one of these, so the action that follows is checked first.
ANNOUNCEMENTS = {"dora", "reach_accepted", "hora"}


def find_violation(lines):
    states = [PlayerState(seat) for seat in range(4)]
    buffered_lines = []
    for line_number, line in enumerate(lines, 1):
        event = json.loads(line)
        try:
            if event["type"] in ACTIONS:
                states[event["actor"]].validate_reaction(line)
            buffered_lines.append(line)
            if event["type"] not in ANNOUNCEMENTS:
                for state in states:
                    for buffered_line in buffered_lines:
                        state.update(buffered_line)
                buffered_lines = []
        except (RuntimeError, ValueError) as error:
            return f"line {line_number}: {str(error).splitlines()[0]}"
    return None


def main(directory):
    game_count = violation_count = 0
    for path in sorted([*Path(directory).glob("*.mjson"), *Path(directory).glob("*.json.gz")]):
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        lines = [line.decode() for line in data.splitlines()]
        if len(json.loads(lines[0])["names"]) == 4:
            game_count += 1
            if violation := find_violation(lines):
                violation_count += 1
                print(f"{path}: {violation}")
    print(f"{game_count} four-player games, {violation_count} with a violation")
    return 1 if violation_count or not game_count else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
