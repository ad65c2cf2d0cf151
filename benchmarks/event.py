"""A large event: `standings --event`, which audits and totals it, against the audit alone."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from event_generator import write_event
from measuring import COMMAND, measure_audit, measure_process, print_table

MAX_RATIO = 2


def measure_event(event_path, *options):
    """A full audit into a new report, and the standings."""
    for file in event_path.parent.glob("audit.db*"):
        file.unlink()
    return measure_process(COMMAND, "standings", "--event", event_path, "--json", *options)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--self-play", action="store_true", help="play the games instead of renaming the corpus's")
    arguments = parser.parse_args()
    options = ("--jobs", arguments.jobs)
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        event_path = write_event(directory, arguments.players, arguments.games, arguments.self_play)
        pairs = [
            (measure_audit(directory / "logs", directory / "plain.db", *options), measure_event(event_path, *options))
            for _ in range(3)
        ]
        second_run = measure_process(COMMAND, "standings", "--event", event_path, "--json", *options)
    audit_run, event_run = (min(runs, key=lambda run: run.wall) for runs in zip(*pairs, strict=True))
    standings = json.loads(event_run.output)
    ratio = event_run.wall / audit_run.wall
    print_table(
        ("Players", "Games counted", "`audit`, s", "`standings --event`, s", "Ratio", "Second run, s"),
        [
            (
                len(standings["players"]),
                f"{standings['counted']:,}",
                *(f"{value:.2f}" for value in (audit_run.wall, event_run.wall, ratio, second_run.wall)),
            )
        ],
    )
    if ratio >= MAX_RATIO:
        sys.exit(f"the ratio is not below {MAX_RATIO}")


if __name__ == "__main__":
    main()
