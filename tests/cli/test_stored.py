import json
import subprocess
from datetime import timedelta

import pytest

from tests.product import PRIMETER
from tests.sites import x
from tests.sites.files import write_zip

POSTS = [x.record("1", "I was diagnosed with epilepsy"), x.record("2", "hi")]


@pytest.fixture
def archive(tmp_path):
    return write_zip(tmp_path / "archive.zip", x.archive(POSTS))


def test_import_then_export(product, archive):
    assert product.rows("export") == []
    [report] = product.rows("import", archive, "--json")
    assert (report["imported"], report["skipped"]) == (2, [])
    assert "merged 2" in product.cli("import", archive).stdout
    first, second = product.rows("export")
    assert list(first)[:7] == ["network", "id", "kind", "text", "created_at", "audience", "score"]
    assert (first["id"], first["created_at"], first["score"] > 70, second["score"]) == (
        "1",
        "2026-03-01T12:00:00Z",
        True,
        0,
    )


def test_items_stored_without_the_model_are_read_again_with_it(product, archive, tmp_path):
    missing = {"PRIMETER_MODELS": str(tmp_path / "none")}
    product.rows("import", archive, "--json", **missing)
    assert [row["status"] for row in product.rows("export", **missing)] == ["incomplete"] * 2
    assert [row["status"] for row in product.rows("export")] == ["warn", "clear"]
    assert [row["status"] for row in product.rows("export", **missing)] == ["warn", "clear"]


@pytest.mark.parametrize(("passphrase", "remedy"), [("a wrong one", "try again"), ("", "PRIMETER_PASSPHRASE")])
def test_a_wrong_or_missing_passphrase_gets_one_sentence(product, archive, passphrase, remedy):
    product.rows("import", archive, "--json")
    result = product.cli("export", PRIMETER_PASSPHRASE=passphrase)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert remedy in result.stderr


def test_forget_asks_first_and_erases_only_what_was_named(product, archive, tmp_path):
    other = write_zip(tmp_path / "other.zip", x.archive([x.record("1", "hey")], owner="1002", handle="owl"))
    product.rows("import", archive, other, "--json")
    assert product.cli("forget", "--all").returncode == product.cli("forget", "--item", "404", "--yes").returncode == 1
    assert "--account" in product.cli("forget", "--item", "1", "--yes").stderr
    product.cli("forget", "--item", "1", "--account", "mira", input="y\n")
    assert [row["account"] for row in product.rows("export")] == ["1001", "1002"]
    product.cli("forget", "--account", "owl", "--yes")
    assert [row["id"] for row in product.rows("export")] == ["2"]
    product.cli("forget", "--all", "--yes", PRIMETER_PASSPHRASE="")
    assert not list(product.home.glob("store.db*"))


def test_read_prints_the_owners_items_unscored(product, tmp_path):
    me = x.user("1001", "mira")
    body = x.timeline([x.tweet("1", me, "mine"), x.tweet("2", x.user("2001", "neighbour"), "theirs")])
    (tmp_path / "saved.json").write_text(json.dumps(body), encoding="utf-8-sig")
    [row] = product.rows("read", "x", tmp_path / "saved.json", "--owner", "1001")
    assert (row["text"], row["audience"], row["score"]) == ("mine", "public", None)


def test_a_killed_import_loses_nothing_and_finishes_without_duplicates(product, tmp_path):
    texts = ["", "RT @neighbour: ok"]
    posts = [
        x.record(str(number), texts[number % 50 == 0], at=x.POSTED - timedelta(hours=number)) for number in range(8000)
    ]
    archive = write_zip(tmp_path / "archive.zip", x.archive(posts))
    with subprocess.Popen(
        [PRIMETER, "import", archive], env=product.environment, stderr=subprocess.PIPE, text=True
    ) as run:
        next(line for line in run.stderr if line.startswith("Storing: 50"))
        run.kill()
    kept = product.rows("export")
    assert [row["id"] for row in kept[:4000]] == [str(number) for number in range(4000)]
    assert (kept[0]["kind"], kept[0]["status"], kept[0]["score"]) == ("repost", "incomplete", None)
    [report] = product.rows("import", archive, "--json")
    assert (report["merged"], report["imported"]) == (len(kept), 8000 - len(kept))
    assert [(row["id"], row["status"]) for row in product.rows("export")] == [
        (str(number), "clear") for number in range(8000)
    ]
