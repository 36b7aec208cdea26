"""Real captures and exports. The expected counts come from the files themselves, read with plain `json`."""

import json

from primeter.domain.reading import Capture
from primeter.sources.instagram.links import id_of
from primeter.sources.instagram.page import read_page


def count(file, key=None):
    document = json.loads(file.read_text())
    return len(document[key] if key else document)


def test_the_export_of_2021(library, samples):
    folder = samples / "instagram/archive_2021"
    library.load(folder)
    posts = library.rows("post")
    assert len(posts) == count(folder / "content/posts_1.json")
    assert {post["audience"] for post in posts} == {"public"}
    located = sum("latitude" in json.dumps(post) for post in json.loads((folder / "content/posts_1.json").read_text()))
    assert sum("held" in post for post in posts) == located
    assert sum("😂" in post["text"] for post in posts) == 1


def test_the_french_export_of_2022(library, samples):
    folder = samples / "instagram/archive_2022_fake"
    [account] = library.load(folder).accounts
    assert (account.handle, account.name, account.audience) == ("johndoe", "John Lennon", "friends")
    assert [len(library.rows(kind)) for kind in ("post", "like", "friend")] == [
        count(folder / "content/posts_1.json") + count(folder / "content/stories.json", "ig_stories"),
        count(folder / "likes/liked_posts.json", "likes_media_likes"),
        count(folder / "followers_and_following/followers.json", "relationships_followers"),
    ]


def test_the_excerpts_of_2025(library, samples):
    folder = samples / "instagram/archive_2025"
    library.load(folder)
    # The one reel is also in posts_video.json.
    assert len(library.rows("post")) == sum(map(count, folder.glob("posts_*.json")))


def test_a_real_post_edge(samples):
    body = (samples / "instagram/graphql/2025-03_profile_post_edges_bbcnews.json").read_text()
    [node] = [edge["node"] for edge in json.loads(body)]
    [post] = read_page(Capture(body), "16278726").items
    assert post.id == node["pk"] == id_of(node["code"])
    assert (post.text, len(post.pictures)) == (node["caption"]["text"], node["carousel_media_count"])
    assert not read_page(Capture(body), "1").items


def test_a_signed_out_page_yields_nothing(samples):
    reading = read_page(Capture((samples / "instagram/page/2025-01_signed_out_profile.html").read_text()), "1")
    assert not reading.items and not reading.skipped
