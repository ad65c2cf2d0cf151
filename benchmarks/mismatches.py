"""The rate of an audit that has to try other rules, as a fraction of the rate for clean games in the same format."""

import json
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from formats import GAME_COUNT, copy_clean_logs
from measuring import COMMAND, get_corpus_directory, measure_audit, print_table, write_real_hanchan

WRONG_RULES = ("majsoul", "m-league", "ema-2025")
WRONG_PAYMENT_COUNT = 3
RUN_COUNT = 3


def copy_league(directory):
    files = sorted((get_corpus_directory() / "tenhou-json" / "league").iterdir())
    directory.mkdir()
    for index in range(GAME_COUNT):
        shutil.copy(files[index % len(files)], directory / f"{index}.json")


def write_unnamed_logs(source, directory, wrong_payment_count):
    """Copy the tenhou.net/6 logs in `source` without their rules, and overpay that many wins of each by 1,000."""
    directory.mkdir()
    random = Random(0)
    for index, path in enumerate(sorted(source.glob("*.json"))):
        log = json.loads(path.read_bytes())
        payments = [round_log[-1][1] for round_log in log["log"] if round_log[-1][0] == "和了"]
        for deltas in random.sample(payments, min(wrong_payment_count, len(payments))):
            deltas[deltas.index(max(deltas))] += 1000
            deltas[deltas.index(min(deltas))] -= 1000
        (directory / f"{index}.json").write_text(json.dumps({key: log[key] for key in ("name", "log", "sc")}))


def measure_rate(directory, report, *options):
    """Return the games per CPU-second without start-up, in the best run, and the number of mismatches."""
    first_file = min(directory.iterdir())
    start_up_seconds = min(measure_audit(first_file, report, *options).cpu for _ in range(RUN_COUNT))
    seconds = min(measure_audit(directory, report, "--jobs", 1, *options).cpu for _ in range(RUN_COUNT))
    with closing(sqlite3.connect(report)) as db:
        counts = db.execute("SELECT count(*), sum(verdict = 'mismatch') FROM games").fetchone()
    return (counts[0] - 1) / (seconds - start_up_seconds), counts[1]


def iterate_rows(root):
    report = root / "audit.db"

    def build_row(name, clean_rate, directory, *options):
        rate, mismatch_count = measure_rate(directory, report, *options)
        return name, mismatch_count, f"{rate:.0f}", f"{clean_rate:.0f}", f"{rate / clean_rate:.2f}"

    write_real_hanchan(root / "xml", GAME_COUNT)
    clean_rate, _ = measure_rate(root / "xml", report)
    for rules in WRONG_RULES:
        yield build_row(f"Tenhou XML with `--rules {rules}`", clean_rate, root / "xml", "--rules", rules)

    copy_clean_logs(get_corpus_directory() / "tenhou-json" / "tenhou", root / "clean", report)
    copy_league(root / "league")
    yield build_row("A league in tenhou.net/6", measure_rate(root / "clean", report)[0], root / "league")

    export = [COMMAND, "export", root / "xml", "--to", "tenhou-json", "-o", f"{root / 'exported'}/"]
    subprocess.run(export, capture_output=True, check=True)
    write_unnamed_logs(root / "exported", root / "unnamed", 0)
    write_unnamed_logs(root / "exported", root / "overpaid", WRONG_PAYMENT_COUNT)
    name = f"Unknown rules and {WRONG_PAYMENT_COUNT} wrong payments a game"
    yield build_row(name, measure_rate(root / "unnamed", report)[0], root / "overpaid")


def main():
    with tempfile.TemporaryDirectory() as directory:
        heading = ("Input", f"Mismatches in {GAME_COUNT}", "Games per CPU-second", "Clean", "Ratio")
        print_table(heading, iterate_rows(Path(directory)))


if __name__ == "__main__":
    main()
