"""Real captures and archives, counted from their raw text and not by the parser."""

import json
import re
from base64 import b64decode
from collections import Counter

import pytest

from primeter.domain.item import Kind
from primeter.domain.reading import Capture
from primeter.sources.facebook.page import read_page


def listed_stories(body):
    """Each listed story's author and post id, which its own id spells out."""
    ids = re.findall(r'"node":\s*\{\s*"__typename":\s*"Story",[^{}]*?"id":\s*"([^"]+)"', body)
    return [tuple(b64decode(each).decode().removeprefix("S:_I").split(":")[:2]) for each in ids]


def test_each_response_yields_exactly_the_owners_posts(samples):
    yielded = 0
    for file in [*(samples / "facebook/graphql").iterdir(), *(samples / "facebook/page").iterdir()]:
        body = file.read_text()
        stories = listed_stories(body)
        for owner in {"12345", *(author for author, _ in stories)}:
            reading = read_page(Capture(body), owner)
            posts = [item for item in reading.items if item.kind is Kind.POST]
            assert [post.id for post in posts] == [post for author, post in stories if author == owner], file.name
            assert all(post.text is not None and post.audience for post in posts)
            assert reading.recognised and not reading.skipped
            assert reading.last_page == ("Refetch" in file.name and bool(posts))
            assert bool(reading.items) == (owner != "12345")
            assert "health care for all" not in repr(reading.items)
            yielded += len(posts)
    assert yielded == 9 + 4 + 6 + 1


@pytest.mark.parametrize(
    ("name", "owner", "fields"),
    [
        ("*Hovercard*", "61572798227018", "name birthday"),
        ("*profile_about.json", "61582991935083", "name phone email address website"),
        ("*profile_info.json", "4", "name handle location workplace education"),
        ("*page_about.html", "100044561550831", "name handle email website"),
        ("*page_nasa.html", "100044561550831", "name handle email website"),
    ],
)
def test_each_profile_yields_its_fields(samples, name, owner, fields):
    [file] = (samples / "facebook").glob(f"*/{name}")
    [profile] = [item for item in read_page(Capture(file.read_text()), owner).items if item.kind is Kind.PROFILE]
    assert set(profile.fields) == set(fields.split())


def test_each_archive_yields_every_record(samples, library):
    for folder in sorted((samples / "facebook").glob("archive_*")):
        text = {file.name: file.read_text() for file in folder.rglob("*.*")}
        everything = "".join(text.values())
        expected = Counter(
            post=len(json.loads(text.get("your_posts_1.json", "[]")))
            + len(json.loads(text.get("your_posts_in_groups.json", "{}")).get("group_posts_v2", []))
            + everything.count('class="_a72d"'),
            reply=everything.count('"author"'),
            like=everything.count('"actor"'),
            profile=everything.count('"profile_v2"'),
        )
        library.empty()
        assert library.load(folder).skipped == []
        assert Counter(row["kind"] for row in library.rows()) == expected
        assert "Ã" not in repr(library.rows())
        assert library.load(folder).imported == 0
