"""Whose profile a header or an About section is a part of."""

import re
from collections.abc import Iterator
from typing import Any

from primeter.sources.facebook.graph import Graph, joined, number_in
from primeter.sources.tree import Node, id_at, nodes_at

SECTION = re.compile(r"profile_(?:field|tile)_section:(\d+):")
HEADER = "profile_header_renderer"


def holders(graph: Graph, name: str) -> Iterator[tuple[str | None, Node]]:
    """Each object with that field, and whose it is by the nearest id around it."""
    stack: list[tuple[str | None, Any]] = [(None, graph.documents)] if any(name in n for n in graph.nodes) else []
    while stack:
        owner, node = stack.pop()
        if isinstance(node, dict):
            if node_id := id_at(node, "id"):
                owner = node_id if node_id.isdecimal() else number_in(node_id, SECTION) or owner
            if node.get(name):
                yield owner, node
            node = list(node.values())
        if isinstance(node, list):
            stack += [(owner, each) for each in reversed(node)]


def headers(graph: Graph) -> list[tuple[str | None, Node]]:
    held = ((owner, user) for owner, node in holders(graph, HEADER) for user in nodes_at(node, f"{HEADER}.user"))
    return [(id_at(user, "id") or owner, user) for owner, user in held]


def user_of(graph: Graph, owner: str) -> Node:
    return joined([*graph.parts.get(owner, []), *(user for whose, user in headers(graph) if whose == owner)])
