"""CPU time per game for each format, from file to finished report, beside the time of merely decoding its files."""

import gc
import gzip
import shutil
import sqlite3
import subprocess
import tempfile
import time
from base64 import b64decode
from contextlib import closing
from pathlib import Path

import orjson
from lxml import etree
from measuring import COMMAND, get_corpus_directory, measure_audit, print_table, write_real_hanchan

import replay
from importers.majsoul.protobuf_decoder import decode_body

GAME_COUNT = 300


def decode_file(path):
    """The minimum that any reader must do, with our decoders: lxml, orjson, and protobuf down to each record."""
    data = path.read_bytes()
    data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    if data.startswith(b"<"):
        return etree.fromstring(data, etree.XMLParser(recover=True))
    if data.startswith(b"\n\x15"):
        return decode_body(data)
    try:
        value = orjson.loads(data)
    except ValueError:
        return [orjson.loads(line) for line in data.splitlines() if line.startswith(b"{")]
    body = value.get("data") if isinstance(value, dict) else None
    if b'"handRecord"' in data:  # Riichi City keeps each event as JSON within the JSON
        hands = (body or value)["handRecord"]
        return [orjson.loads(event["data"]) for hand in hands for event in hand["handEventRecord"]]
    if isinstance(body, str):
        return decode_body(b64decode(body))
    return decode_body(bytes(body["data"])) if isinstance(body, dict) and body.get("type") == "Buffer" else value


def copy_clean_logs(source, directory, report):
    """The corpus has few games in most formats, so its whole clean ones are copied until there are enough."""
    measure_audit(source, report)
    with closing(sqlite3.connect(report)) as db:
        files = [Path(file) for (file,) in db.execute("SELECT file FROM games WHERE verdict = 'clean' AND parts = 1")]
    directory.mkdir()
    for index in range(GAME_COUNT):
        file = files[index % len(files)]
        shutil.copy(file, directory / f"{index}-{file.name}")
    return len(files)


def measure_per_file(process_file, directory):
    """Return the mean CPU milliseconds for a file, in the best of three runs."""
    durations = []
    for _ in range(3):
        start_time = time.process_time()
        for path in directory.iterdir():
            process_file(path)
        durations.append(time.process_time() - start_time)
    return min(durations) / GAME_COUNT * 1000


def measure_format(name, directory, distinct_count, report):
    decoding_ms = measure_per_file(decode_file, directory)
    importing_ms = measure_per_file(replay.read_one, directory)
    single_game_seconds = min(measure_audit(next(directory.iterdir()), report).cpu for _ in range(3))
    per_game_ms = (
        (min(measure_audit(directory, report, "--jobs", 1).cpu for _ in range(3)) - single_game_seconds)
        / (GAME_COUNT - 1)
        * 1000
    )
    numbers = (single_game_seconds, decoding_ms, importing_ms, per_game_ms, per_game_ms / decoding_ms)
    return name, distinct_count, *(f"{number:.2f}" for number in numbers)


def main():
    gc.set_threshold(200_000)  # as the command does
    with tempfile.TemporaryDirectory() as directory:
        work_directory = Path(directory)
        report = work_directory / "audit.db"
        write_real_hanchan(work_directory / "xml", GAME_COUNT)
        export = [COMMAND, "export", work_directory / "xml", "--to", "events", "-o", f"{work_directory / 'events'}/"]
        subprocess.run(export, capture_output=True, check=True)
        rows = [
            measure_format("tenhou-xml", work_directory / "xml", GAME_COUNT, report),
            measure_format("events", work_directory / "events", GAME_COUNT, report),
        ]
        for source in ("tenhou-json/tenhou", "mjai/tenhou", "majsoul", "riichi-city", "majiang"):
            name = source.partition("/")[0]
            rows.append(
                measure_format(
                    name,
                    work_directory / name,
                    copy_clean_logs(get_corpus_directory() / source, work_directory / name, report),
                    report,
                )
            )
    heading = (
        "Format",
        "Distinct games",
        "One game, s",
        "Decoding, ms",
        "Importing, ms",
        "Each further game, ms",
        "Times decoding",
    )
    print_table(heading, rows)


if __name__ == "__main__":
    main()
