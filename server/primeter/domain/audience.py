"""Who can see an item."""

from enum import StrEnum


class Audience(StrEnum):
    """From the narrowest to the widest. An unknown audience counts as public."""

    ONLY_ME = "only_me"
    FRIENDS = "friends"
    FRIENDS_OF_FRIENDS = "friends_of_friends"
    PUBLIC = "public"
    UNKNOWN = "unknown"

    @property
    def assumed(self) -> "Audience":
        return Audience.PUBLIC if self is Audience.UNKNOWN else self

    def wider_than(self, other: "Audience") -> bool:
        order = list(Audience)
        return order.index(self.assumed) > order.index(other.assumed)

    @property
    def label(self) -> str:
        """Reads well after "with"."""
        return _LABELS[self.assumed]


_LABELS = {
    Audience.ONLY_ME: "nobody else",
    Audience.FRIENDS: "friends or followers",
    Audience.FRIENDS_OF_FRIENDS: "friends of friends",
    Audience.PUBLIC: "everyone",
}
