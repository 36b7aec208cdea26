"""Who can see a post or a profile field. Descriptions are translated, so only states and icon names are read."""

from collections.abc import Iterable
from typing import Any

from primeter.domain.audience import Audience
from primeter.sources.tree import Node, dig, text_at, walk

_STATES = {
    "everyone": Audience.PUBLIC,
    "friends_of_friends": Audience.FRIENDS_OF_FRIENDS,
    "friends": Audience.FRIENDS,
    "self": Audience.ONLY_ME,
    "only_me": Audience.ONLY_ME,
}


def audience_of(parts: Iterable[Node]) -> Audience | None:
    """A custom audience is unknown: public posts can carry its icon, and a list of people starts from "only me"."""
    nodes = list(walk([part.get("privacy_scope") for part in parts]))
    if setting := next((node for node in nodes if "base_state" in node), None):
        return Audience.UNKNOWN if dig(setting, "allow") else _named(setting, "base_state")
    if shown := next((node for node in nodes if dig(node, "icon_image.name")), None):
        return _named(shown, "icon_image.name")
    return Audience.UNKNOWN if nodes else None


def _named(node: Any, path: str) -> Audience:
    return _STATES.get((text_at(node, path) or "").lower(), Audience.UNKNOWN)
