"""What instagram.com loads or embeds. Any page preloads other people's posts, so ids alone decide whose a thing is."""

from dataclasses import replace
from functools import partial
from typing import Any

from primeter.domain.audience import Audience
from primeter.domain.item import Item, Kind
from primeter.domain.reading import Capture, PageReading, Skipped
from primeter.sources.instagram.actions import read_action
from primeter.sources.instagram.post import authors_of, edges_at, is_post, read_like, read_post, read_repost, slides_of
from primeter.sources.instagram.user import person_of, read_account, read_profile, user_id
from primeter.sources.meta.documents import documents
from primeter.sources.meta.times import time_at
from primeter.sources.tree import Node, count_at, dig, id_at, need, nodes_at, salvage, text_at, walk

_GRIDS = ("xdt_api__v1__feed__user_timeline_graphql_connection", "edge_owner_to_timeline_media")
_LISTS = (*_GRIDS, "xdt_api__v1__clips__user__connection_v2", "repost_grid_items", "reels_media", "comments", "users")
_WHERE = "the response"


def read_page(capture: Capture, owner: str) -> PageReading:
    skipped: list[Skipped] = []
    roots = documents(capture.body, skipped)
    if roots and (action := read_action(roots[0], capture, owner)):
        return action
    nodes = list(walk(roots))
    posts, comments = _posts(nodes), _comments(nodes)
    users = [node for node in nodes if "username" in node and user_id(node)]
    own = [user for user in users if user_id(user) == owner]

    items = salvage(posts, partial(_own_post, owner, _highlighted(nodes)), _WHERE, skipped)
    if any(grid in node for node in nodes for grid in _GRIDS):
        items = [replace(item, on_profile=True) for item in items]
    items += salvage((post for post in posts if post.get("has_liked") is True), read_like, _WHERE, skipped)
    items += salvage(comments, partial(_own_comment, owner), _WHERE, skipped)
    items += [read_profile(owner, user) for user in own if isinstance(user.get("biography"), str)]
    # Lists of reposts and of followers do not say whose they are.
    if capture.target == owner:
        items += salvage(_reposted(nodes), partial(_repost, owner), _WHERE, skipped)
        items += salvage((user for root in roots for user in nodes_at(root, "users")), _follower, _WHERE, skipped)

    recognised = bool(posts or comments or users) or any(
        node.get(name) is not None for node in nodes for name in _LISTS
    )
    failed = any(dig(root, "errors", "error") or dig(root, "status") == "fail" for root in roots)
    if failed and not recognised:
        skipped.append(Skipped(_WHERE, "Instagram answered with an error: reload the page."))
    return PageReading(
        account=read_account(owner, own),
        # Where a page lists a post twice, the sighting with its text comes last and stays.
        items=list({item.key: item for item in sorted(items, key=lambda item: item.text is not None)}.values()),
        skipped=skipped,
        recognised=recognised,
        last_page=not failed and not skipped and any(_ends_grid(node, owner) for node in nodes),
    )


def find_owner(body: str, handle: str) -> str | None:
    wanted = handle.casefold()
    users = (node for node in walk(documents(body, [])) if (text_at(node, "username") or "").casefold() == wanted)
    return next(filter(None, map(user_id, users)), None)


def _posts(nodes: list[Node]) -> list[Node]:
    """Whatever a profile's grid lists counts, so that a post of a new shape is reported and not passed over."""
    tiles = {id(post) for node in nodes for grid in _GRIDS if grid in node for post in edges_at(node, grid)}
    found = [node for node in nodes if id(node) in tiles or is_post(node)]
    slides = {id(slide) for post in found for slide in slides_of(post)}
    return [post for post in found if id(post) not in slides]


def _highlighted(nodes: list[Node]) -> set[int]:
    reels = (node for node in nodes if "items" in node and (id_at(node, "id") or "").startswith("highlight:"))
    return {id(story) for reel in reels for story in nodes_at(reel, "items")}


def _own_post(owner: str, highlighted: set[int], post: Node) -> Item | None:
    return read_post(post, owner, highlighted=id(post) in highlighted) if owner in authors_of(post) else None


def _comments(nodes: list[Node]) -> list[Node]:
    """A caption has the shape of a comment."""
    captions = {id(node["caption"]) for node in nodes if "caption" in node}
    return [
        node
        for node in nodes
        if "text" in node and id(node) not in captions and _commenter(node) and dig(node, "created_at", "created_time")
    ]


def _commenter(comment: Node) -> str | None:
    return user_id(dig(comment, "user", "from", "owner"))


def _own_comment(owner: str, comment: Node) -> Item | None:
    if _commenter(comment) != owner:
        return None
    return Item(
        need(id_at(comment, "pk", "id"), "id"),
        Kind.REPLY,
        text=need(text_at(comment, "text"), "text"),
        created_at=time_at(comment, "created_at", "created_time"),
        audience=Audience.UNKNOWN,  # that of the post it is under
        likes=count_at(comment, "comment_like_count"),
    )


def _reposted(nodes: list[Node]) -> list[Node]:
    return [post for node in nodes for tile in nodes_at(node, "repost_grid_items") for post in nodes_at(tile, "media")]


def _repost(owner: str, post: Node) -> Item | None:
    return None if user_id(post.get("user")) == owner else read_repost(post)


def _follower(user: Any) -> Item:
    person = need(person_of(user), "id")
    return Item(person.id, Kind.FRIEND, people=(person,))


def _ends_grid(node: Node, owner: str) -> bool:
    """Another profile's grid can hold a collaboration with the owner, and an empty one does not say whose it is."""
    for grid in _GRIDS:
        if grid in node and dig(node, f"{grid}.page_info.has_next_page") is False:
            authors = [authors_of(post) for post in edges_at(node, grid)]
            return all(owner in each for each in authors) and any(each == [owner] for each in authors)
    return False
