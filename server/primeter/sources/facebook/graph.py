"""A response as Facebook's own client sees it: objects with one id are parts of one thing, wherever they lie."""

import re
from base64 import b64decode
from collections import defaultdict
from typing import Any

from primeter.sources.tree import Node, id_at, walk

STORY = re.compile(r"S:_I\d+:(?:VK:)?(\d+)")
COMMENT = re.compile(r"comment:(?:\d+_)?(\d+)")
COMMENTED_POST = re.compile(r"comment:(\d+)_")


class Graph:
    def __init__(self, documents: list[Any]) -> None:
        self.nodes = list(walk(documents))
        self.parts: defaultdict[str, list[Node]] = defaultdict(list)
        for node in self.nodes:
            if "id" in node and (node_id := id_at(node, "id")):
                self.parts[node_id].append(node)

    def parts_of(self, node: Any) -> list[Node]:
        return self.parts.get(id_at(node, "id") or "") or ([node] if isinstance(node, dict) else [])


def joined(parts: list[Node]) -> Node:
    """Each field from the part that says most about it. It never holds a shared post's words or a comment's."""
    whole: Node = {}
    for part in parts:
        for name, value in part.items():
            known = whole.get(name)
            if isinstance(known, dict) and isinstance(value, dict):
                whole[name] = value | {key: inner for key, inner in known.items() if inner is not None}
            elif not known:
                whole[name] = value
    return whole


def number_in(node_id: str | None, form: re.Pattern[str]) -> str | None:
    """Ids are Base64 of texts such as `comment:POST_COMMENT`."""
    try:
        found = form.match(b64decode(f"{node_id}==").decode("ascii"))
    except ValueError:
        return None
    return found[1] if found else None
