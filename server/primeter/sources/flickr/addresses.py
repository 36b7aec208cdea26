"""Where to change things on Flickr. Only a comment can lack a link."""

from primeter.sources.addresses import Addresses

_SITE = "https://www.flickr.com"

ADDRESSES = Addresses(("www.flickr.com",), lambda _: f"{_SITE}/activity", f"{_SITE}/account/privacy")
