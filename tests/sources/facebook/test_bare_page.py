"""Responses with no more than the fields that are known to be there: no ids, types or repeats."""

import json

import pytest

from primeter.domain.item import Picture
from primeter.domain.reading import Capture
from primeter.sources.facebook.page import read_page
from tests.sites import facebook as fb
from tests.sites.facebook import KARI, NOON, OLA

ME, TIMELINE = [{"id": "1001"}], "timeline_list_feed_units"
BY_ME = {"post_id": "10", "creation_time": NOON, "actors": ME}


def read(*lines):
    return read_page(Capture("\n".join(map(json.dumps, lines))), "1001")


def listing(name, *edges, **holder):
    return {"data": {"node": {name: {"edges": list(edges)}} | holder}}


def sections(**stories):
    return {"comet_sections": {name: {"story": story} for name, story in stories.items()}}


def saying(text, **more):
    return sections(content={"message": {"text": text}} | more)


def layout(*stories):
    return {"comet_sections": {"metadata": [{"story": story} for story in stories]}}


THEIRS = {"post_id": "20", "actors": [{"id": "2001"}]} | saying("Olas")
FRIENDS = {"privacy_scope": fb.setting("FRIENDS")}


@pytest.mark.parametrize(
    "story",
    [
        BY_ME | FRIENDS | saying("Hei"),
        BY_ME | FRIENDS | sections(content=sections(message_container={"message": {"text": "Hei"}}), feedback=THEIRS),
        BY_ME | FRIENDS | saying("Hei", attached_story=THEIRS),
        {"post_id": "10"}
        | sections(
            content={"actors": ME} | sections(message={"message": {"text": "Hei"}}),
            context_layout=layout({"creation_time": NOON}, {"privacy_scope": fb.icon("friends")}),
        ),
    ],
)
def test_a_story_needs_no_id_or_type(story):
    reading = read(listing(TIMELINE, {"node": story}))
    [post] = reading.items
    assert (post.id, post.text, post.created_at.timestamp(), post.audience) == ("10", "Hei", NOON, "friends")
    assert post.on_profile and not post.gaps and not reading.skipped


def test_a_bare_share_is_a_repost():
    [share] = read(listing(TIMELINE, {"node": BY_ME | sections(content={"attached_story": THEIRS})})).items
    assert (share.kind, share.text, share.echo, share.original) == ("repost", None, "Olas", "20")


def test_bare_photos_are_read_and_other_attachments_are_unchecked():
    def attaching(attachment):
        return read(listing(TIMELINE, {"node": BY_ME | saying("Hei") | {"attachments": [attachment]}})).items[0]

    photo = attaching({"styles": {"attachment": {"media": {"photo_image": {"uri": "a.jpg"}}}}})
    assert photo.pictures == (Picture("a.jpg"),) and not photo.gaps
    assert attaching({"styles": {"attachment": {"fundraiser": "Kreftsaken"}}}).gaps


def test_a_managed_post_without_any_id_is_kept():
    album = {"all_subattachments": {"nodes": [{"media": {"image": {"uri": name}}} for name in "ab"]}}
    node = {"actors": ME, "creation_time": NOON, "message": {"text": "Hei"}}
    node["attachments"] = [{"style_type_renderer": {"attachment": album}}]
    [post] = read(listing("timeline_manage_feed_units", {"node": node})).items
    assert (post.text, len(post.pictures), post.on_profile) == ("Hei", 2, None)


def test_later_lines_are_merged_by_their_path():
    path = ["node", TIMELINE, "edges"]
    added = {"path": [*path, 1], "data": {"node": BY_ME | {"post_id": "11"}}}
    deferred = [{"path": [*path, n, "node"], "data": saying(text)} for n, text in enumerate(["En", "To"])]
    reading = read(listing(TIMELINE, {"node": BY_ME}), added, *deferred)
    assert [(post.id, post.text) for post in reading.items] == [("10", "En"), ("11", "To")]
    assert [(post.id, post.on_profile) for post in read(added).items] == [("11", True)]


def test_only_ones_own_timeline_vouches_for_a_post():
    edge = {"node": fb.story("10", "Hei")}
    assert not read(listing(TIMELINE, edge, id=OLA["id"])).items[0].on_profile
    assert not read(listing(TIMELINE, {"node": fb.story("10", "Hei", to=OLA)})).items[0].on_profile


@pytest.mark.parametrize(
    ("name", "edge", "key"),
    [
        (TIMELINE, {"node": BY_ME}, "10"),
        ("activity_log_stories", {"options": [{"key": "UNLIKE"}], "node": {"attached_story": THEIRS}}, "like:20"),
        ("pageItems", {"node": {"id": "5", "friendship_status": "ARE_FRIENDS"}}, "friend:5"),
    ],
)
def test_every_unreadable_member_of_a_list_is_counted(name, edge, key):
    reading = read(listing(name, None, edge, {"node": None}, {"node": {"words": "Hei"}}))
    assert [item.key for item in reading.items] == [key] and len(reading.skipped) == 3


def test_a_bare_header_is_read():
    user = {"name": "Kari", "profile_social_context": {"content": [{"text": {"text": "121M followers"}}]}}
    reading = read({"data": {"user": {"id": "1001", "profile_header_renderer": {"user": user}}}})
    assert (reading.items[0].fields, reading.account.followers) == ({"name": "Kari"}, 121_999_999)
    assert read({"data": {"profile_header_renderer": {"user": {"id": "1001", "name": "Kari"}}}}).items


def test_about_fields_are_the_nearest_owners_and_unknown_ones_are_unchecked():
    def about(kind, **owner):
        field = {"field_type": kind, "title": {"text": "Bergen"}}
        return read({"data": {"user": owner | {"sections": [{"profile_fields": {"nodes": [field]}}]}}})

    [known], [unknown] = (about(kind, id=KARI["id"]).items for kind in ("hometown", "new_kind"))
    assert known.fields == {"hometown": "Bergen"} and not known.gaps and unknown.gaps
    assert about("hometown", id=OLA["id"]).items == []
    assert about("hometown").items == [] and about("hometown").skipped
