"""One of the person's own accounts."""

from dataclasses import dataclass
from enum import StrEnum

from primeter.domain.audience import Audience
from primeter.domain.provisional import is_provisional


class Network(StrEnum):
    X = "x"
    FACEBOOK = "facebook"
    FLICKR = "flickr"
    INSTAGRAM = "instagram"

    @property
    def label(self) -> str:
        return self.value.capitalize()

    @property
    def audiences(self) -> tuple[Audience, ...]:
        """Those that it has, the widest first."""
        between = (Audience.FRIENDS_OF_FRIENDS,) if self is Network.FACEBOOK else ()
        return Audience.PUBLIC, *between, Audience.FRIENDS, Audience.ONLY_ME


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
        called = self.handle or self.name or ("(no name)" if is_provisional(self.id) else self.id)
        return f"{self.network.label} account {called}"
