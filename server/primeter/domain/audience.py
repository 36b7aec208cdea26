"""Who can see an item."""

from enum import StrEnum


class Audience(StrEnum):
    """From the narrowest to the widest. An unknown audience counts as public."""

    ONLY_ME = "only_me"
    FRIENDS = "friends"
    FRIENDS_OF_FRIENDS = "friends_of_friends"
    PUBLIC = "public"
    UNKNOWN = "unknown"
