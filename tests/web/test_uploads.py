"""What an upload stores, and how the app follows its directory."""

import csv
import gzip
import http.client
import io
import os
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest

import replay
from replay.model.errors import LimitExceededError
from replay.text.languages import use_language
from replay.web import unpacking
from replay.web.directory import EventDirectory, sanitize_file_name
from tests.support.archives import make_tar, make_zip, write_files
from tests.support.games import DEMO_DIRECTORY, make_typed_game, read_demo_xml
from tests.support.tenhou_links import LINK, LOG_ID
from tests.support.web_server import wait_until
from tests.support.web_uploads import (
    FURITEN_RON,
    TOKEN,
    get_audited_page,
    list_rejected_names,
    list_verdicts,
    make_har,
    read_all_files,
    read_verdicts,
    upload_files,
)


def unpack_file(directory, name, data):
    upload = unpacking.unpack_files([unpacking.UploadedFile(name, data)], directory, None)
    return {"/".join(draft.name_parts): draft.path.read_bytes() for draft in upload.drafts}


def test_upload_never_replaces_file_or_leaves_log_directory(server, tmp_path):
    client = server.open_client()
    (tmp_path / "outside").mkdir()
    (server.directory / "logs").mkdir()
    (server.directory / "logs" / "link").symlink_to(tmp_path / "outside")
    names = ["../../a.jsonl", "C:\\b.jsonl", "event.toml", "audit.db", ".hidden.jsonl"]
    files = {name: make_typed_game(f"P{index}") for index, name in enumerate(names)}
    files["link.zip"] = make_zip({"/c.jsonl": make_typed_game("C"), "..\\..\\d.jsonl": make_typed_game("D")})
    files |= {"rules.toml": b'extends = "tenhou"', "empty.xml": b"", "cut.zip": files["link.zip"][:50]}
    page = upload_files(client, files)
    expected = ["a.jsonl", "audit.db.log", "b.jsonl", "c.jsonl", "event.toml.log", "hidden.jsonl"]
    assert set(read_verdicts(page)) >= {f"logs/{name}" for name in expected}
    assert list_rejected_names(page) == ["rules.toml", "empty.xml", "cut.zip"]
    assert list((tmp_path / "outside").iterdir()) == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["event", "outside"]
    assert (server.directory / "event.toml").read_text() == 'logs = ["."]\n'

    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: upload_files(client, {"a.jsonl": make_typed_game(name)}), "XYZ"))
    stored = {path.read_bytes() for path in (server.directory / "logs").glob("a*.jsonl")}
    assert stored == {make_typed_game(name) for name in ("P0", "X", "Y", "Z")}

    page = upload_files(client, {"copy.jsonl": make_typed_game("P0")})
    assert read_verdicts(page) == {"logs/a.jsonl": "clean"}
    assert "1 log was already here" in page.text_content()
    assert not (server.directory / "logs" / "copy.jsonl").exists()

    connection = http.client.HTTPConnection(server.url.removeprefix("http://"))
    connection.request("POST", "/uploads", headers={"Content-Length": str(513 << 20)})
    response = connection.getresponse()
    assert (response.status, b"up to 512 MiB" in response.read()) == (413, True)
    connection.close()
    chunks = (b"a=" + b"x" * 100_000 + b"&" for _ in range(25))  # no Content-Length
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    assert client.post("/restore", content=chunks, headers=headers).status_code == 413


HAR_FORMS = {
    "plain": make_har,
    "gzip": lambda: gzip.compress(make_har()),
    "utf-16": lambda: make_har().decode().encode("utf-16"),
    "in zip": lambda: make_zip({"games.har": make_har()}),
    "in nested archives": lambda: make_tar({"inner.zip": make_zip({"games.json": make_har()})}, "gz"),
    "late start": lambda: make_har(comment="https://tenhou.net/6/#json=" + "x" * 600),
    "late start in zip": lambda: make_zip({"a.json": gzip.compress(make_har(comment="x" * 600))}),
    "truncated": lambda: make_har()[:-3],
}


@pytest.mark.parametrize("form", HAR_FORMS)
def test_only_records_of_har_file_are_written(tmp_path, form):
    (record,) = unpack_file(tmp_path, "games.har", HAR_FORMS[form]()).values()
    assert list(read_all_files(tmp_path).values()) == [record]
    assert TOKEN.encode() not in record
    assert replay.read_one(tmp_path).game.header.names[0] == "Aoi"


def test_large_line_based_member_is_stored_whole(tmp_path):
    data = make_typed_game() * 4000
    assert len(data) > 2 << 20
    assert unpack_file(tmp_path, "x.zip", make_zip({"a.jsonl": data, "b/b.jsonl": data})) == {
        "x/a.jsonl": data,
        "x/b/b.jsonl": data,
    }


def test_score_sheet_is_stored_but_results_sheet_is_not(tmp_path):
    fixtures = DEMO_DIRECTORY.parent
    sheet = (fixtures / "score-sheets" / "table-3.csv").read_bytes()
    workbook, stream = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(sheet.decode().splitlines()):
        workbook.active.append(row)
    workbook.save(stream)
    sheets = {"a.csv": sheet, "b.xlsx": stream.getvalue()}
    archive = make_zip(sheets | {"results.csv": (fixtures / "event" / "results.csv").read_bytes()})
    assert unpack_file(tmp_path, "x.zip", archive) == {f"x/{name}": data for name, data in sheets.items()}
    assert unpack_file(tmp_path, "b.xlsx", sheets["b.xlsx"]) == {"b.xlsx": sheets["b.xlsx"]}


def test_unpacked_size_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(LimitExceededError, match="Send it in parts"):
        unpack_file(tmp_path, "x.zip", make_zip({"a.xml": read_demo_xml()}))


def test_only_tenhou_log_ids_are_fetched(tenhou, start_server, tmp_path, monkeypatch):
    temporary_directory = tmp_path / "temporary"
    temporary_directory.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary_directory))
    client = start_server().open_client()
    (tmp_path / "private.xml").write_bytes(FURITEN_RON.read_bytes())
    absent_id = LOG_ID.replace("abcd", "ffff")
    refused = [f"{os.environ['RIICHI_REPLAY_TENHOU_SERVER']}/?log={LOG_ID}", str(tmp_path / "private.xml"), "-"]
    page = upload_files(client, links="\r\n".join([f"1卓：{LINK}です", "", "# day 2", absent_id, *refused]))
    assert read_verdicts(page) == {f"logs/{LOG_ID}.xml": "clean"}
    assert len(list_rejected_names(page)) == 4
    assert tenhou == [f"/0/log/?{LOG_ID}", f"/0/log/?{absent_id}"]

    har = make_har() + b" " * (2 << 20)  # large enough to be spooled to disk
    page = upload_files(client, {"links.txt": LINK.encode("utf-16"), "soul.har": har})
    assert read_verdicts(page) == {f"logs/{LOG_ID}.xml": "clean", "logs/soul/1.pb": "clean"}
    assert [name for name, data in read_all_files(tmp_path).items() if TOKEN.encode() in data] == []


def test_app_follows_directory_and_agrees_with_command_line(start_server, tmp_path):
    directory = write_files(tmp_path / "event", {"day/old.xml": FURITEN_RON.read_bytes(), "other/a.xml": b"<"})
    event_file = directory / "event.toml"
    event_file.write_text("# Spring\nlogs = ['day', 'final']  # by day\n")
    server = start_server(directory)
    client = server.open_client()
    assert list_verdicts(client) == {"day/old.xml": "mismatch"}

    receipt_url = client.post("/uploads", files={"files": ("new.jsonl", make_typed_game())}).url.path
    assert event_file.read_text() == '# Spring\nlogs = ["day", "final", "uploads/"]  # by day\n'
    write_files(directory, {"final/copied.xml": read_demo_xml()})
    expected = {"day/old.xml": "mismatch", "final/copied.xml": "clean", "uploads/new.jsonl": "clean"}
    wait_until(lambda: list_verdicts(client) == expected)
    standings = replay.standings(event=event_file, list_games=True)
    assert {game.source: game.verdict for game in standings.all_games} == expected

    with use_language("ja"):
        (finding,) = replay.findings(directory / "audit.db", code="furiten")
    client.headers["Accept-Language"] = "fr, en;q=0.5, ja;q=0.8"
    page = get_audited_page(client, "/games")
    assert (page.get("lang"), page.xpath("//*[@class='findings']//a/text()")) == ("ja", [finding.message])
    del client.headers["Accept-Language"]

    valid_text = event_file.read_text()
    for text in ("rules = 'absent.toml'\n" + valid_text, "logs = ["):
        event_file.write_text(text)
        wait_until(lambda: "audit-error" in client.get("/games").text)
        assert str(tmp_path) not in client.get("/games").text
        assert list_verdicts(client) == expected
        event_file.write_text(valid_text)
        wait_until(lambda: "audit-error" not in client.get("/games").text)

    client.get(get_audited_page(client, "/games?q=copied").xpath("string(//h2/a/@href)"))  # now cached
    write_files(directory, {"strict.toml": b'extends = "tenhou"\nnoten_total = 6000\n'})
    event_file.write_text("rules = 'strict.toml'\n" + valid_text)
    wait_until(lambda: list_verdicts(client)["final/copied.xml"] == "mismatch")
    page = get_audited_page(client, "/games?q=copied")
    viewer = client.get(page.xpath("string(//h2/a/@href)")).text
    assert page.xpath("string(//*[@class='findings']//a)") in viewer
    assert str(tmp_path) not in viewer + client.get("/games").text

    server.stop_process()
    (directory / "audit.db").unlink()
    assert list(list_verdicts(start_server(directory).open_client(), receipt_url)) == ["uploads/new.jsonl"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("..", "log"),
        ("a!b#2:c.xml ", "a_b_2_c.xml"),
        ("NUL.xml", "_NUL.xml"),
        ("Thumbs.db", "_Thumbs.db"),
        ("a\0\n\u202e\ud800.xml", "a.xml"),
        ("東" * 300 + ".xml", "東" * 58 + ".xml"),
    ],
    ids=range(6),
)
def test_file_name_is_valid_on_every_system(name, expected):
    assert sanitize_file_name(name) == expected


def test_paths_are_hidden_but_urls_and_words_are_kept(tmp_path):
    directory = EventDirectory(tmp_path / "my event")
    text = f"{directory.event_path}:3, {tmp_path / 'r.toml'}, /srv/club/r.toml, https://tenhou.net/0/log/, 1000/2000/3"
    assert directory.hide_paths(text) == "event.toml:3, r.toml, r.toml, https://tenhou.net/0/log/, 1000/2000/3"
