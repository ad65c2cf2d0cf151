"""The web app on a large event: how long its pages take when many clients ask for them at once.

After the audit, the server is left idle for `--idle-seconds`, in which it renders the standings and the newest and
disputed games. Each client then sends its next request as soon as it has an answer, with no pause for reading, on the
machine that also runs the server. A time is that of the HTML alone, without static files or a browser.

A game that nobody has opened must be replayed first. When every client opens a different one at once, they queue for
the cores, so that row's time grows with clients / cores. The limit applies to it as to the others.
The last row shows whether other pages stay quick meanwhile.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from event_generator import write_event
from measuring import COMMAND, print_table

MAX_MILLISECONDS = 300
MAX_AUDIT_SECONDS = 3600


def fetch_page(port, path):
    """Return the body and the milliseconds that it took."""
    start_time = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        body = response.read()
    if response.status != 200:
        sys.exit(f"{path} answered with status {response.status}")
    return body, (time.perf_counter() - start_time) * 1000


def wait_for_audit(port):
    for _ in range(MAX_AUDIT_SECONDS):
        if not json.loads(fetch_page(port, "/status")[0])["is_busy"]:
            return
        time.sleep(1)
    sys.exit(f"the audit did not end within {MAX_AUDIT_SECONDS} seconds")


def list_game_paths(port, page_count):
    pages = (fetch_page(port, f"/games?page={number + 1}")[0].decode() for number in range(page_count))
    return list(dict.fromkeys(path for page in pages for path in re.findall(r'href="(/games/\w+-\d+)"', page)))


def measure_pages(port, paths, client_count):
    """Return the milliseconds of the first request, which is sent alone, and those of the others.

    Each client sends its next request as soon as it has an answer.
    """
    first_time = fetch_page(port, paths[0])[1]
    with ThreadPoolExecutor(client_count) as executor:
        return first_time, list(executor.map(lambda path: fetch_page(port, path)[1], paths[1:]))


def measure_server(port, arguments):
    """Yield a table row for each kind of page."""
    wait_for_audit(port)
    time.sleep(arguments.idle_seconds)
    numbers = range(arguments.clients * arguments.requests + 1)
    game_paths = list_game_paths(port, 2 * len(numbers) // 25 + 2)
    paths_by_page = {
        "List, different pages": [f"/games?page={number % (arguments.games // 25 or 1) + 1}" for number in numbers],
        "Search, different players": [f"/games?q=player{number % arguments.players + 1}" for number in numbers],
        "Standings": ["/standings" for _ in numbers],
        "Standings, different players": [
            f"/standings/player?name=Player{number % arguments.players + 1}" for number in numbers
        ],
        "Viewer, one game": [game_paths[0] for _ in numbers],
        "Viewer, each client a game not yet rendered": game_paths[1 : len(numbers) + 1],
    }
    for page, paths in paths_by_page.items():
        yield format_row(page, *measure_pages(port, paths, arguments.clients))
    with ThreadPoolExecutor(1) as executor:
        viewers = executor.submit(measure_pages, port, game_paths[len(numbers) + 1 :], arguments.clients)
        times = []
        while not viewers.done() or len(times) < 3:
            times += [fetch_page(port, path)[1] for path in ("/games", "/standings")]
            time.sleep(0.1)
        viewers.result()
    yield format_row("List and standings, one more client meanwhile", times[0], times[1:])


def format_row(page, first_time, times):
    percentile = statistics.quantiles(times, n=20, method="inclusive")[-1]
    values = [f"{value:,.0f}" for value in (first_time, statistics.median(times), percentile, max(times))]
    return [page, *values, "yes" if percentile <= MAX_MILLISECONDS else "no"]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--requests", type=int, default=10, help="for each client and kind of page")
    parser.add_argument("--idle-seconds", type=float, default=30)
    parser.add_argument("--self-play", action="store_true", help="use generated games instead of the corpus")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        write_event(Path(directory), arguments.players, arguments.games, arguments.self_play)
        with subprocess.Popen([COMMAND, "serve", directory, "--port", "0"], stdout=subprocess.PIPE) as server:
            try:
                port = int(re.search(rb"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
                rows = list(measure_server(port, arguments))
            finally:
                server.terminate()
    print(f"{arguments.games:,} games, {arguments.clients} clients, in milliseconds\n")
    print_table(["Page", "First, alone", "Median", "95%", "Slowest", f"95% within {MAX_MILLISECONDS}"], rows)
    sys.exit(any(row[-1] == "no" for row in rows))


if __name__ == "__main__":
    main()
