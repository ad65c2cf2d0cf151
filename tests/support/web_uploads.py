"""Sending logs to the web app, and reading its lists of games."""

import base64
import json

import lxml.html

from tests.support.games import DEMO_DIRECTORY
from tests.support.majsoul_writer import encode_response, wrap_message
from tests.support.platform_records import read_fixture
from tests.support.web_server import wait_until

TOKEN = "c0ffee00-secret-token"
FURITEN_RON = DEMO_DIRECTORY / "faulty" / "furiten-ron.xml"


def make_har(**leading_fields):
    """A HAR export with one Mahjong Soul record, and `TOKEN` in a URL, a cookie and a message."""
    payload = encode_response(json.loads(read_fixture("majsoul/four-players.json")))
    frame = b"\3\1\0" + wrap_message("ResGameRecord", payload)
    messages = [
        {"type": "send", "opcode": 1, "data": TOKEN},
        {"type": "receive", "opcode": 2, "data": base64.b64encode(frame).decode()},
    ]
    request = {"url": f"wss://example.invalid/?token={TOKEN}", "cookies": [{"name": "session", "value": TOKEN}]}
    log = {
        "version": "1.2",
        "creator": {"name": "B"},
        "entries": [{"request": request, "_webSocketMessages": messages}],
    }
    return json.dumps({**leading_fields, "log": log}).encode()


def get_audited_page(client, url):
    """Return the parsed page, once it has no notice of a running audit."""

    def get_complete_page():
        page = lxml.html.fromstring(client.get(url).raise_for_status().text)
        return [] if page.xpath("//*[@id='audit-status']") else [page]

    return wait_until(get_complete_page)[0]


def upload_files(client, files=(), links=""):
    """Return the parsed page of verdicts."""
    parts = [("files", item) for item in dict(files).items()]
    return get_audited_page(client, client.post("/uploads", files=parts, data={"links": links}).raise_for_status().url)


def read_verdicts(page):
    return {row.xpath("string(.//h2)"): row.find_class("badge")[0].text for row in page.find_class("game")}


def list_verdicts(client, url="/games"):
    return read_verdicts(get_audited_page(client, url))


def list_rejected_names(page):
    return page.xpath("//*[@id='rejections']//dt/text()")


def read_all_files(directory):
    return {
        path.relative_to(directory).as_posix(): path.read_bytes() for path in directory.rglob("*") if path.is_file()
    }
