"""Games per CPU-second of `export` to each format, with its read-back, as a ratio to the clean audit's in the same run.

Start-up, measured on one game, is subtracted.

python benchmarks/export.py [GAMES [RUNS]]
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from measuring import COMMAND, measure_audit, measure_process, print_table, write_real_hanchan

EXPORTS = ("events", "mjai", "tenhou-json", "tenhou-xml", "mjai --anonymize", "mjai --verdict clean --unique --gzip")


def measure_task(task, source, work_directory):
    """Return the CPU seconds of one process, which writes a new report or a new directory."""
    if task == "audit":
        return measure_audit(source, work_directory / "audit.db", "--jobs", 1).cpu
    shutil.rmtree(work_directory / "out", ignore_errors=True)
    output = f"{work_directory / 'out'}/"
    return measure_process(COMMAND, "export", source, "-o", output, "--jobs", 1, "--to", *task.split()).cpu


def main(game_count=2000, run_count=3):
    with tempfile.TemporaryDirectory() as directory:
        work_directory = Path(directory)
        os.environ["XDG_STATE_HOME"] = str(work_directory / "state")
        logs = work_directory / "logs"
        game_count = write_real_hanchan(logs, game_count)
        tasks = ("audit", *EXPORTS)
        # The tasks alternate, so that a change in the machine's load affects them all.
        runs = [{task: measure_task(task, logs, work_directory) for task in tasks} for _ in range(run_count)]
        startup_seconds = {task: measure_task(task, next(logs.iterdir()), work_directory) for task in tasks}
    seconds = {task: min(run[task] for run in runs) - startup_seconds[task] for task in tasks}
    rows = [
        (task, f"{(game_count - 1) / seconds[task]:.0f}", f"{seconds['audit'] / seconds[task]:.0%}") for task in tasks
    ]
    print_table(("Command", "Games per CPU-second", "Of the audit's rate"), rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
