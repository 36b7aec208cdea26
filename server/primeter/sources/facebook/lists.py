"""The lists of what a person has liked and whom they are friends with."""

from primeter.domain.audience import Audience
from primeter.domain.item import Item, Kind, Person
from primeter.sources.facebook.audience import audience_of
from primeter.sources.facebook.graph import Graph, joined
from primeter.sources.facebook.story import author_of, post_id_of, post_url, words_of
from primeter.sources.meta.times import time_at
from primeter.sources.tree import Node, dig, id_at, need, nodes_at, text_at, walk


def is_log_entry(node: Node) -> bool:
    """In the activity log, a like or a comment is itself a story by the person, though they posted nothing."""
    return isinstance(node.get("options"), list) and isinstance(node.get("node"), dict)


def read_like(graph: Graph, owner: str, entry: Node) -> Item | None:
    act = entry["node"]
    if author_of(act) != owner or all(option.get("key") != "UNLIKE" for option in nodes_at(entry, "options")):
        return None
    parts = graph.parts_of(act.get("attached_story"))
    post_id = need(post_id_of(joined(parts)) or post_id_of(act), "id")
    return Item(
        post_id,
        Kind.LIKE,
        created_at=time_at(act, "creation_time"),
        audience=audience_of(parts) or Audience.UNKNOWN,
        url=post_url(post_id),
        echo=words_of(joined(parts)),
    )


def read_friend(edge: Node) -> Item | None:
    """The status is between that person and whoever is signed in, so suggestions and strangers drop out."""
    if all(node.get("friendship_status") != "ARE_FRIENDS" for node in walk(edge)):
        return None
    entry = dig(edge, "node")
    return friend(need(id_at(entry, "node.id"), "id"), text_at(entry, "title.text", "node.name"))


def friend(person_id: str, name: str | None) -> Item:
    return Item(person_id, Kind.FRIEND, people=(Person(person_id, name or ""),))
