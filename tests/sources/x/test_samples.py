"""Real captures and archives, counted from their raw text and not by the parser."""

import json
import re

from primeter.domain.item import Kind
from primeter.domain.reading import Capture
from primeter.sources.x.page import read_page

OWNERS = ("1769424777998180352", "1769426369526771712", "2244994945")


def authors(body):
    """Each post's author by its id."""
    found = {}
    json.loads(
        body,
        object_hook=lambda node: found.update({node["id_str"]: node["user_id_str"]} if "full_text" in node else {}),
    )
    return found


def test_each_response_yields_exactly_the_owners_posts(samples):
    yielded = 0
    for file in sorted((samples / "x/graphql").iterdir()):
        body = file.read_text()
        written = authors(body)
        for owner in {*OWNERS, *list(written.values())[:3]}:
            reading = read_page(Capture(body), owner)
            ids = [item.id for item in reading.items if item.kind is not Kind.PROFILE]
            assert sorted(ids) == sorted(post for post, author in written.items() if author == owner), file.name
            assert reading.recognised != ("error" in file.name)
            assert bool(reading.skipped) == ("error" in file.name)
            assert reading.last_page == ("last_page" in file.name)
            yielded += len(ids)
    assert yielded > 150


def test_each_archive_yields_every_record(samples, library):
    folders = sorted((samples / "x").glob("archive_*"))
    assert len(folders) == 4
    for folder in folders:
        library.empty()
        library.load(folder)
        raw = {file.name: file.read_text() for file in folder.rglob("*.js")}
        posts = "".join(text for name, text in raw.items() if re.fullmatch(r"(tweets?|\d+_\d+)\.js", name))
        assert len(library.rows("post", "reply", "repost")) == posts.count('"created_at"')
        assert len(library.rows("repost")) == len(re.findall(r'text" ?: "RT @', posts))
        assert len(library.rows("like")) == raw.get("like.js", "").count('"tweetId"')
        assert len(library.rows("friend")) == raw.get("follower.js", "").count('"accountId"')
        notes = json.loads(raw.get("note-tweet.js", "=[]").partition("=")[2])
        endings = {row["text"][-12:] for row in library.rows("post", "reply")}
        assert all(
            note["noteTweet"]["core"]["text"][-12:] in endings
            for note in notes
            if not note["noteTweet"]["core"]["urls"]
        )
