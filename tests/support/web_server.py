"""A real `riichi-replay serve` process on loopback."""

import re
import subprocess
import sys
import tempfile
import time

import httpx

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 720}, "is_mobile": True, "has_touch": True}
TIMEOUT_SECONDS = 120


def wait_until(predicate):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := predicate()):
        assert time.monotonic() < deadline, f"{predicate} is still false after {TIMEOUT_SECONDS} seconds"
        time.sleep(0.05)
    return result


class WebServer:
    """`url` has no final slash. With `host`, which must be a loopback address, it also has the two links."""

    def __init__(self, directory, host=None, port=0):
        assert host is None or host.startswith("127.")
        self.directory = directory
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self._clients = []
        command = [sys.executable, "-m", "replay", "serve", str(directory), "--port", str(port)]
        command += ["--host", host] if host else []
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self._errors, encoding="utf-8")
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if "Ctrl+C" in line:
                break
        urls = re.findall(r"http://\S+", self.output)
        assert urls, self.read_errors()
        self.url = urls[0].rstrip("/")
        self.referee_link, self.player_link = urls[1:] if host else (None, None)

    def open_client(self, link=None):
        """Return an HTTP client that follows redirects, after it has opened `link`."""
        client = httpx.Client(base_url=self.url, follow_redirects=True, trust_env=False, timeout=TIMEOUT_SECONDS)
        self._clients.append(client)
        if link:
            client.get(link).raise_for_status()
        return client

    def read_errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def stop_process(self):
        """Return everything that the process printed."""
        if not self._errors.closed:
            for client in self._clients:
                client.close()
            self.process.terminate()
            self.output += self.process.communicate(timeout=TIMEOUT_SECONDS)[0] + self.read_errors()
            self._errors.close()
        return self.output
