"""The command and the server on one store."""

import json

from tests.browser.stored import stored_rows
from tests.services.test_links import ILLNESS, STORY, on_flickr, on_x
from tests.sites.files import write_zip

_PICTURE_LIBRARIES = {"cv2", "av", "rapidocr", "PIL", "torch"}


def test_the_command_and_the_server_agree_on_links_and_scores(server, tmp_path):
    server.rows(
        "import",
        write_zip(tmp_path / "x.zip", on_x(ILLNESS, STORY)),
        write_zip(tmp_path / "flickr.zip", on_flickr(STORY)),
        "--json",
    )
    declared = server.rows("accounts", "--pseudonym", "quietfinch", "--json")
    assert {row["id"]: row["identity"] for row in declared} == {"1001": "pseudonymous", "1001@N01": None}
    draft = {"text": f"{STORY}. {ILLNESS}", "network": "x", "account": "1001", "audience": "public"}
    served = server.api.post("/check", json=draft).json()
    assert served["status"] == "warn" and served["linkage"] > 0.5 and "Flickr" in served["links"][0]
    result = server.cli("check", draft["text"], "--account", "quietfinch", "--json", PYTHONPROFILEIMPORTTIME="1")
    assert json.loads(result.stdout) == served
    assert not _PICTURE_LIBRARIES & {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    exported = next(row for row in stored_rows(server) if row["id"] == "1")
    shown = server.api.post("/accounts/x/1001/verdicts", json={"ids": ["1"]}).json()["verdicts"]["1"]
    assert exported["score"] == shown["score"] > 30 and "Flickr" not in str(shown)
    assert "Delete the posts that are on both accounts" in server.cli("links").stdout

    [marked] = server.rows("links", "--connect", "quietfinch", "mira", "--json")
    assert marked == server.api.get("/linkage").json() and marked["pairs"][0]["connected"]
    assert server.api.post("/check", json=draft).json()["links"] == []
    same = {"network": "x", "id": "1001"}
    assert server.api.put(
        "/linkage/connection", json={"first": same, "second": same, "connected": True}
    ).is_client_error
