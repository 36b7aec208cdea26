"""Where to change things on Facebook, whose archives have no links."""

from urllib.parse import urlencode

from primeter.domain.item import Item, Kind
from primeter.sources.addresses import Addresses

_SITE = "https://www.facebook.com"
_LISTS = {Kind.REPLY: "COMMENTSCLUSTER", Kind.LIKE: "LIKEDPOSTS"}


def _log(item: Item) -> str:
    """The log's filter goes down to a month."""
    month = {"year": item.created_at.year, "month": item.created_at.month} if item.created_at else {}
    listed = {"category_key": _LISTS.get(item.kind, "MANAGEPOSTSPHOTOSANDVIDEOS")}
    return f"{_SITE}/me/allactivity?{urlencode({**listed, **month})}"


ADDRESSES = Addresses(("www.facebook.com",), _log, f"{_SITE}/settings/?tab=posts")
