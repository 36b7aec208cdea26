import json
import socket

from tests.product import PASSPHRASE, until
from tests.sites import x
from tests.sites.files import write_zip

ME = x.user("1001", "mira", bio="Quillwort collector", location="Gjøvik")
ACCOUNT = "/accounts/x/1001"


def capture(server, body):
    return server.api.post(f"{ACCOUNT}/captures", json={"body": body if isinstance(body, str) else json.dumps(body)})


def upload(server, path):
    job = server.api.post("/imports").json()["id"]
    server.api.post(f"/imports/{job}/zips", params={"name": path.name}, content=path.read_bytes()).raise_for_status()
    server.api.post(f"/imports/{job}/start", json={}).raise_for_status()
    until(lambda: server.api.get("/imports").json()["state"] != "running")
    return server.api.get("/imports").json()


def test_no_post_text_is_in_any_file_or_log(start_server, tmp_path):
    (tmp_path / "temporary").mkdir()
    server = start_server(TMPDIR=str(tmp_path / "temporary"))
    server.api.put(ACCOUNT, json={})
    capture(server, x.profile(ME))
    capture(
        server,
        x.timeline([x.tweet("1", ME, "Quillwort is my therapist"), x.tweet("2", ME, "Quillwort", created_at="?")]),
    )
    capture(server, '{"Quillwort')
    server.api.post("/check", json={"text": "Quillwort draft"})
    server.api.post("/check", json={"text": ["Quillwort"]})
    upload(server, write_zip(tmp_path / "archive.zip", x.archive([x.record("3", "Quillwort again")])))
    assert sum("Quillwort" in row["text"] for row in server.rows("export")) == 3

    def readable():
        files = [server.log, *server.home.rglob("*"), *(tmp_path / "temporary").rglob("*")]
        assert server.home / "store.db" in files
        needles = [
            word.encode(encoding) for word in ("Quillwort", "Gjøvik", "SQLite") for encoding in ("utf-8", "utf-16-le")
        ]
        return [file for file in files if file.is_file() and any(needle in file.read_bytes() for needle in needles)]

    assert readable() == []
    server.stop()
    assert readable() == []
    assert server.home.stat().st_mode & 0o077 == 0


def test_with_no_keyring_it_checks_drafts_and_stores_nothing_until_it_has_a_passphrase(start_server):
    server = start_server(passphrase=None)
    until(lambda: server.log.read_text().count("leak score") == 5)
    assert server.api.post("/check", json={"text": "What a sunset"}).json()["status"] == "clear"
    assert server.api.put(ACCOUNT, json={}).status_code == 423
    assert server.api.post("/store", json={"passphrase": "short"}).status_code == 400
    assert not (server.home / "store.db").exists()
    assert server.api.post("/store", json={"passphrase": PASSPHRASE}).is_success
    assert server.api.put(ACCOUNT, json={}).is_success

    server.stop()
    server.start()
    assert server.api.post("/check", json={"text": "What a sunset"}).json()["status"] == "incomplete"
    assert "passphrase" in server.api.post("/store", json={"passphrase": "a wrong one"}).json()["error"]
    assert server.api.post("/store", json={"passphrase": PASSPHRASE}).is_success
    assert server.api.get(ACCOUNT).is_success


def test_commands_and_a_running_server_share_one_store(server, tmp_path):
    posts = [x.record("1", "Call me on +47 412 34 567"), x.record("2", "hi")]
    server.rows("import", write_zip(tmp_path / "archive.zip", x.archive(posts)), "--json")
    assert server.api.get(ACCOUNT).json()["score"] > 50
    server.cli("forget", "--item", "1", "--yes")
    assert server.api.get(ACCOUNT).json()["score"] == 0
    server.cli("forget", "--all", "--yes")
    assert server.api.get("/accounts").json() == []
    assert upload(server, tmp_path / "archive.zip")["report"]["imported"] == len(server.rows("export")) == 2
    assert "already running" in server.cli("--no-browser").stdout


def test_a_wrong_upload_fails_with_its_cause(server, tmp_path):
    (tmp_path / "holiday.zip").write_bytes(b"not a zip")
    job = upload(server, tmp_path / "holiday.zip")
    assert job["state"] == "failed"
    assert "holiday.zip is not a zip" in job["error"]


def test_a_moved_tier_changes_scores_at_once(shared):
    def status():
        return shared.api.post("/check", json={"text": "Call me on +47 412 34 567"}).json()["status"]

    assert status() == "warn"
    assert shared.api.put("/tiers/phone", json={"tier": "non_sensitive"}).is_success
    assert status() == "clear"
    assert shared.api.put("/tiers/health", json={"tier": "non_sensitive"}).status_code == 400


def test_half_an_emoji_keeps_the_offsets(shared):
    text = "\ud83d 🎂 mail me at mira@example.com"
    response = shared.api.post(
        "/check", content=json.dumps({"text": text}), headers={"content-type": "application/json"}
    )
    assert "mira@example.com" in [text[found["start"] : found["end"]] for found in response.json()["findings"]]


def test_a_port_in_use_gets_one_sentence(product):
    with socket.create_server(("127.0.0.1", product.port)):
        result = product.cli("--no-browser")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "PRIMETER_PORT" in result.stderr
