"""Responses and records with no more than the fields that are known to be there."""

import json

import pytest

from primeter.domain.reading import Capture
from primeter.sources.instagram.page import read_page
from tests.sites import instagram as ig
from tests.sites.instagram import DAY, NOON, PROFILE

REELS = "xdt_api__v1__clips__user__connection_v2"
POST = {"pk": "5", "code": "F", "taken_at": NOON, "caption": {"text": "Hola"}, "media_type": 1, "user": {"pk": "4001"}}


def read(data):
    return read_page(Capture(json.dumps({"data": data})), "4001")


def edges(*nodes):
    return {"edges": [{"node": node} for node in nodes]}


@pytest.mark.parametrize(("owner", "posts"), [("4001", [("5", "Hola")]), ("5001", [])])
def test_the_older_shapes_posts_are_those_of_the_user_above_them(owner, posts):
    post = {"shortcode": "F", "taken_at_timestamp": NOON, "edge_media_to_caption": edges({"text": "Hola"})}
    reading = read({"user": {"id": owner, "edge_owner_to_timeline_media": edges(post)}})
    assert [(item.id, item.text) for item in reading.items] == posts and not reading.skipped


@pytest.mark.parametrize(("private", "audience"), [(True, "friends"), (False, "public")])
def test_the_privacy_setting_needs_no_user_name(private, audience):
    post = POST | {"user": {"pk": "4001", "is_private": private}}
    assert read({ig.GRID: edges(post)}).account.audience == audience


@pytest.mark.parametrize(("name", "node"), [(ig.GRID, POST), (REELS, {"media": POST})])
def test_every_unreadable_member_of_a_list_is_counted(name, node):
    reading = read({name: edges(None, node, {"words": "Hola"})})
    assert [item.id for item in reading.items] == ["5"] and len(reading.skipped) == 2


def test_reels_and_others_collaborations_are_not_vouched_for():
    shared = POST | {"pk": "7", "user": {"pk": "5001"}, "coauthor_producers": [{"pk": "4001"}]}
    reading = read({ig.GRID: edges(POST, POST | {"pk": "6", "media_type": 2}, shared), "beside": POST | {"pk": "8"}})
    assert {item.id: item.on_profile for item in reading.items} == {"5": True, "6": None, "7": None, "8": None}


def test_reels_left_out_of_a_newer_export_stay(library):
    library.load(ig.export([ig.record("a")], reels={"ig_reels_media": [ig.record("Reel", NOON + 5)]}))
    assert library.load(ig.export([ig.record("a"), ig.record("b", NOON + DAY)])).withdrawn == 0


@pytest.mark.parametrize(
    ("values", "unread"),
    [
        ({"ユーザーネーム": "lucia.mar", "自己紹介": "Ceramista"}, True),
        ({"Username": "lucia.mar", "Æviágrip": "Ceramista"}, True),
        ({"Username": "lucia.mar", "Gender": "female", "Email": "l@example.org", "Private Account": "True"}, False),
    ],
)
def test_a_bio_that_may_be_under_an_unknown_label_is_unchecked(library, values, unread):
    report = library.load(ig.export([]) | {f"{PROFILE}.json": ig.escaped({"profile_user": [ig.table(values)]})})
    [profile] = library.rows("profile")
    assert bool(report.skipped) == bool(profile["unchecked"]) == unread


def test_a_post_with_no_real_date_is_kept_undated(library):
    stamps = {"": 0, "a": -62169958800, "b": NOON * 1000, "c": str(NOON)}
    library.load(ig.export([ig.record(text, stamp) for text, stamp in stamps.items()]))
    times = {row["text"]: row["created_at"] and row["created_at"].timestamp() for row in library.rows("post")}
    assert times == {"": None, "a": None, "b": NOON, "c": NOON}


@pytest.mark.parametrize("name", ["posts.json", "posts_video.json"])
def test_a_file_of_posts_is_read_by_itself(library, tmp_path, name):
    (tmp_path / name).write_text(ig.escaped([ig.record("Hola")]))
    assert library.load(tmp_path / name).imported == 1
