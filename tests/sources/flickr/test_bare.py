"""Responses and records with no more than the fields that are known to be there."""

import json

import pytest

from primeter.domain.reading import Capture
from primeter.sources.flickr.page import read_page
from tests.sites import flickr
from tests.sites.flickr import ME, OTHER, record


def read(body):
    return read_page(Capture(body if isinstance(body, str) else json.dumps(body)), ME)


@pytest.mark.parametrize("profile", [None, {"nsid": ME}, {"nsid": ME, "profile_url": "flickr.com/people/mira/"}])
def test_another_members_photo_is_skipped(library, profile):
    members = ["neighbour", "mira", "mira", ME, ME.replace("@", "%40"), OTHER]
    files = {f"photo_{n}.json": json.dumps(record(str(n), "Pier", alias=each)) for n, each in enumerate(members)}
    report = library.load(files | ({"account_profile.json": json.dumps(profile)} if profile else {}))
    assert {(row["account"], row["id"]) for row in library.rows("post")} == {(ME, id) for id in "1234"}
    assert [each.what for each in report.skipped if "another member" in each.reason] == ["photo_0.json", "photo_5.json"]


@pytest.mark.parametrize(("title", "text"), [(2020, "2020"), ("R&D &copy x<y &notes;",) * 2, ("A &amp; B", "A & B")])
def test_a_title_stays_as_written(library, title, text):
    library.load(flickr.account_data([record("1", title)]))
    assert library.rows("post")[0]["text"] == text
    assert read({"photos": {"photo": [{"id": 1, "owner": ME, "title": title}]}}).items[0].text == text


def test_every_unreadable_member_of_a_list_is_counted():
    reading = read({"photos": {"photo": [None, {"id": "1", "owner": ME}, {}, "2"]}})
    assert [item.id for item in reading.items] == ["1"] and len(reading.skipped) == 3


@pytest.mark.parametrize("holder", ["photostream-models", "set-models"])
def test_an_embedded_photo_is_its_lists_owners(holder):
    photo = {"_flickrModelRegistry": "photo-models", "id": "1", "title": "Pier"}
    listed = {"_flickrModelRegistry": holder, "owner": {"data": {"id": ME}}, "photoPageList": {"_data": [photo]}}
    assert read(flickr.page({"main": {holder: [{"data": listed}]}})).items[0].text == "Pier"
