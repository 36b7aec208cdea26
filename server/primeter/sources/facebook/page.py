"""The responses and pages that facebook.com loads, recognised by shape: names rotate and labels are translated."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from primeter.domain.errors import UnreadableError
from primeter.domain.item import Item, Withdrawal
from primeter.domain.reading import Capture, PageReading, Skipped
from primeter.sources.facebook.actions import CREATIONS, read_action
from primeter.sources.facebook.audience import audience_of
from primeter.sources.facebook.graph import COMMENT, STORY, Graph, joined, number_in
from primeter.sources.facebook.lists import is_log_entry, read_friend, read_like
from primeter.sources.facebook.profile import HEADER_FIELDS, SECTION, handle_in, read_account, read_profile
from primeter.sources.facebook.story import post_id_of, read_comment, read_story
from primeter.sources.meta.documents import documents
from primeter.sources.tree import Node, dig, id_at, nodes_at, salvage, text_at

_TIMELINES = ("timeline_list_feed_units", "timeline_manage_feed_units")
_KNOWN = HEADER_FIELDS | {*_TIMELINES, "activity_log_stories", "pageItems", "news_feed", "USER_ID"}
_WHERE = "the response"


def read_page(capture: Capture, owner: str) -> PageReading:
    skipped: list[Skipped] = []
    roots = documents(capture.body, skipped)
    graph = Graph(roots)
    log = [node for node in graph.nodes if is_log_entry(node)]
    stories = _stories(graph, besides={id_at(entry, "node.id") for entry in log})
    comments = [joined(parts) for node_id, parts in graph.parts.items() if number_in(node_id, COMMENT)]
    audiences = {post_id_of(joined(parts)): audience_of(parts) for parts in stories.values()}
    account = read_account(graph, owner)

    answers = [root.get("data") for root in roots if isinstance(root, dict) and not root.get("errors")]
    done = [result for data in answers for result in read_action(data, capture)]
    items = [result for result in done if isinstance(result, Item)]
    items += _posts(graph, stories, owner, skipped)
    written = [comment for comment in comments if "body" in comment]
    items += salvage(written, lambda comment: read_comment(comment, audiences, owner), _WHERE, skipped)
    items += salvage(log, partial(read_like, graph, owner), _WHERE, skipped)
    edges = [edge for node in graph.nodes if "pageItems" in node for edge in nodes_at(node, "pageItems.edges")]
    items += salvage(edges, read_friend, _WHERE, skipped)
    items += filter(None, [read_profile(graph, account)])

    recognised = bool(done or stories or comments) or _has_known_shape(graph)
    failed = any(dig(root, "error") for root in roots) or any(node.get("errors") for node in graph.nodes)
    if failed and not recognised:
        skipped.append(Skipped(_WHERE, "Facebook answered with an error: reload the page."))
    withdrawals = [result for result in done if isinstance(result, Withdrawal)]
    gone = {withdrawal.kind.key(withdrawal.id) for withdrawal in withdrawals}
    return PageReading(
        account=account,
        items=list({item.key: item for item in items if item.key not in gone}.values()),
        withdrawals=withdrawals,
        skipped=skipped,
        recognised=recognised,
        last_page=not failed and not skipped and _timeline_ends(graph, owner),
        action=bool(done) or any(dig(data, *CREATIONS) for data in answers),
    )


def find_owner(body: str, handle: str) -> str | None:
    users = (node for node in Graph(documents(body, [])).nodes if "url" in node)
    named = (user for user in users if (handle_in(text_at(user, "url")) or "").casefold() == handle.casefold())
    return next((user_id for user in named if (user_id := id_at(user, "id")) and user_id.isdecimal()), None)


def _stories(graph: Graph, besides: set[str | None]) -> dict[str, list[Node]]:
    return {
        node_id: parts
        for node_id, parts in graph.parts.items()
        if node_id not in besides
        and (number_in(node_id, STORY) or any(part.get("__typename") == "Story" for part in parts))
    }


def _posts(graph: Graph, stories: dict[str, list[Node]], owner: str, skipped: list[Skipped]) -> list[Item]:
    """A story that a list holds must be readable. Others are often mere references, from a photo or a share."""
    listed = {id_at(node, "node.id") for node in graph.nodes if "node" in node}
    read = partial(read_story, graph, owner=owner)
    posts = salvage((parts for node_id, parts in stories.items() if node_id in listed), read, _WHERE, skipped)
    if any(_TIMELINES[0] in (*node, _continued(node)) for node in graph.nodes):
        posts = [replace(post, on_profile=True) for post in posts]
    known = {post.id for post in posts}
    for node_id, parts in stories.items():
        with suppress(UnreadableError):
            if node_id not in listed and (post := read(parts)) and post.id not in known:
                posts.append(post)
    return posts


def _has_known_shape(graph: Graph) -> bool:
    return any(not _KNOWN.isdisjoint(node) or _continued(node) in _TIMELINES for node in graph.nodes) or any(
        number_in(node_id, SECTION) for node_id in graph.parts
    )


def _continued(node: Node) -> Any:
    """The field that a later line of a streamed response adds to."""
    path = node.get("path")
    return path[-1] if isinstance(path, list) and path else None


def _timeline_ends(graph: Graph, owner: str) -> bool:
    user = joined(graph.parts.get(owner, []))
    own = [name for name in _TIMELINES if isinstance(user.get(name), dict)]
    ends = [user[name] for name in own] + [node.get("data") for node in graph.nodes if _continued(node) in own]
    return any(dig(end, "page_info.has_next_page") is False for end in ends)
