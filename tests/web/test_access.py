"""The access rules, against servers that listen on loopback."""

import socket

import pytest

from replay.web.access import AccessPolicy
from tests.support.cli import run_cli
from tests.support.games import make_typed_game
from tests.support.web_uploads import get_audited_page, list_verdicts, upload_files

LOG = {"files": ("a.jsonl", make_typed_game())}


def test_foreign_host_and_cross_site_posts_are_refused(server):
    client = server.open_client()
    port = server.url.rpartition(":")[2]
    assert server.url == f"http://127.0.0.1:{port}"
    for host in ("example.invalid", f"127.0.0.1.example.invalid:{port}", "example.invalid@127.0.0.1", "", "[x"):
        assert client.get("/", headers={"Host": host}).status_code == 400
    assert client.get("/", headers={"Host": f"LOCALHOST:{port}"}).status_code == 200
    for headers in (
        {"Origin": "http://example.invalid"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Referer": f"http://example.invalid/127.0.0.1:{port}"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert client.post("/uploads", files=LOG, headers=headers).status_code == 403
    assert list_verdicts(client) == {}
    assert client.post("/uploads", files=LOG, headers={"Origin": server.url}).status_code == 200

    for path in ("/", "/absent", "/static/app.css"):
        headers = client.get(path).headers
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "same-origin"
    for path in ("/event.toml", "/audit.db", "/static/%2e%2e/app.py", "/uploads/%2e%2e", "/games/x", "/games/id/99"):
        assert client.get(path).status_code == 404
    response = client.post("/language", data={"language": "ja", "return_path": "//x.invalid"}, follow_redirects=False)
    assert response.headers["Location"] == "/"


def test_each_link_grants_only_its_role_and_survives_restart(start_server):
    server = start_server(host="127.0.0.2")
    keys = [link.rpartition("=")[2] for link in (server.referee_link, server.player_link)]
    assert len(set(keys)) == 2
    assert server.output.count("█") > 100 or "\x1b[7m" in server.output  # the QR codes
    stranger = server.open_client()
    for path in ("/static/app.css", "/absent", "/?key=", "/?key=é", f"/?key={keys[0][:-1]}"):
        assert stranger.get(path).status_code == 403
    assert stranger.get(server.referee_link, headers={"Host": "example.invalid"}).status_code == 400

    player, referee = server.open_client(server.player_link), server.open_client(server.referee_link)
    game_url = upload_files(player, {"a.jsonl": make_typed_game()}).xpath("string(//h2/a/@href)")
    for method, path in (("GET", "/remove"), ("POST", "/remove"), ("GET", "/removed"), ("POST", "/restore")):
        assert player.request(method, path, params={"game": "logs/a.jsonl"}).status_code == 403
    assert referee.get("/remove", params={"game": "logs/a.jsonl"}).status_code == 200
    assert referee.post("/uploads", files=LOG, headers={"Origin": "http://example.invalid"}).status_code == 403
    for path in ("/", "/games", game_url, f"{game_url}/download"):
        assert not any(key in player.get(path).raise_for_status().text for key in keys)
        assert keys[0] not in referee.get(path).text
    assert keys[1] not in referee.get(f"{game_url}/download").text
    cookie = stranger.get(server.player_link, follow_redirects=False).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie
    assert [server.stop_process().count(key) for key in keys] == [1, 1]

    restarted = start_server(host="127.0.0.2")
    client = restarted.open_client(f"/?key={keys[1]}")
    assert get_audited_page(client, "/games").xpath("string(//h2/a/@href)") == game_url


@pytest.mark.parametrize(
    ("header", "expected"), [("127.0.0.9:8000", True), ("[::1]:80", True), ("club", True), ("club.invalid", False)]
)
def test_server_on_every_interface_accepts_addresses_but_no_foreign_name(header, expected):
    assert AccessPolicy(("club",), allows_any_address=True).allows_host(header) is expected


def test_busy_port_is_a_usage_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        result = run_cli("serve", "event", "--port", port)
    assert result.exit_code == 2
    assert f"Port {port} is in use" in result.stderr
    assert not (tmp_path / "event").exists()


def test_file_as_directory_is_a_usage_error(tmp_path):
    (tmp_path / "a.xml").touch()
    result = run_cli("serve", "a.xml", "--port", 0)
    assert result.exit_code == 2
    assert "a.xml is not a directory" in result.stderr
