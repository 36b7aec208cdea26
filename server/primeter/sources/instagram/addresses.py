"""Where to change things on Instagram, whose archives link only what was liked."""

from primeter.domain.item import Item, Kind
from primeter.sources.addresses import Addresses

_SITE = "https://www.instagram.com"
_LISTS = {Kind.REPLY: "interactions/comments", Kind.LIKE: "interactions/likes"}


def _log(item: Item) -> str:
    """Its date filter is not part of the address."""
    return f"{_SITE}/your_activity/{_LISTS.get(item.kind, 'photos_and_videos/posts')}/"


ADDRESSES = Addresses(("www.instagram.com",), _log, f"{_SITE}/accounts/settings/v2/account_privacy/")
