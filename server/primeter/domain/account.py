"""One of the person's own accounts."""

from dataclasses import dataclass
from enum import StrEnum

from primeter.domain.audience import Audience


class Network(StrEnum):
    X = "x"
    FACEBOOK = "facebook"
    FLICKR = "flickr"
    INSTAGRAM = "instagram"

    @property
    def label(self) -> str:
        return self.value.capitalize()


class Identity(StrEnum):
    REAL_NAME = "real_name"
    PSEUDONYMOUS = "pseudonymous"


@dataclass(frozen=True, slots=True)
class Account:
    """None means "not seen", so that each page or archive can tell only the part that it knows."""

    network: Network
    id: str
    """The network's stable id; handles change."""
    handle: str | None = None
    name: str | None = None
    identity: Identity | None = None
    """Declared by the person. Undeclared counts as real-name."""
    audience: Audience | None = None
    """Of the items that have no audience of their own."""
    followers: int | None = None
    friends: int | None = None
    posts: int | None = None
    """The site's own count, which tells how much is still unread."""

    @property
    def label(self) -> str:
        return f"{self.network.label} account {self.handle or self.name or self.id}"
