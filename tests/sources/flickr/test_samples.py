"""The expected values were read from the samples by eye or by a plain search."""

import re

import pytest

from primeter.domain.item import Kind, Place
from primeter.domain.reading import Capture
from primeter.sources.flickr.page import read_page

GYFORD = "35034346050@N01"


def read(path, owner):
    return read_page(Capture(path.read_text(encoding="utf-8")), owner)


@pytest.mark.parametrize(
    ("name", "owner", "expected"),
    [
        ("people_getinfo.json", GYFORD, ["profile public"]),
        ("people_getphotos.json", GYFORD, ["post public", "post public", "post friends"]),
        ("photos_getinfo.json", GYFORD, ["post public"]),
        ("photosets_getphotos.json", GYFORD, ["post public", "post only_me", *["post public"] * 3]),
        ("profile.getProfile.xml", "66956608@N06", ["profile public"]),
        # These do not say whose photo they describe.
        ("photos_getexif.json", GYFORD, []),
        ("photos_getsizes.json", GYFORD, []),
        ("photos.getExif.xml", GYFORD, []),
        ("photos.getExif_denied.xml", GYFORD, []),
    ],
)
def test_responses(samples, name, owner, expected):
    reading = read(samples / "flickr/api" / name, owner)
    assert reading.recognised and [f"{item.kind} {item.audience}" for item in reading.items] == expected
    assert bool(reading.skipped) is ("exif" in name.lower())
    assert read(samples / "flickr/api" / name, "1@N00").items == []


def test_a_whole_photo(samples):
    [photo] = read(samples / "flickr/api/photos_getinfo.json", GYFORD).items
    assert (photo.place.latitude, photo.place.longitude, photo.place.exact) == (51.96793, -2.894419, True)
    assert "church" in photo.text and "Abbey Dore" not in photo.text and "<b>" not in photo.text


def test_the_photostream(samples):
    path = samples / "flickr/page/2023-10_signed_out_photostream.html"
    tiles = set(re.findall(r'"photo-list-photo-view__[^"]*?__id_(\d+)__', path.read_text(encoding="utf-8")))
    reading = read(path, "65541944@N07")
    photos = [item for item in reading.items if item.kind is Kind.POST]
    assert len(photos) == 25 and tiles and tiles <= {photo.id for photo in photos}
    assert all(p.audience == "public" and p.place is None and not re.search("%20|&quot;", p.text) for p in photos)
    assert (reading.account.followers, reading.account.friends, reading.account.posts) == (10528, 26, 3343)
    assert not reading.last_page and read(path, GYFORD).items == []


@pytest.mark.parametrize(
    ("folder", "places", "skipped"),
    [
        ("archive_2023", {"9719390716": Place("", 43.642567, -79.387054, exact=True)}, 1),
        ("archive_2025_synthetic", {"1": Place(), "2": Place()}, 0),
    ],
)
def test_archives(samples, library, folder, places, skipped):
    report = library.load(samples / "flickr" / folder)
    assert ({row["id"]: row["place"] for row in library.rows()}, len(report.skipped)) == (places, skipped)
