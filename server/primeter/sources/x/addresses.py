"""Where to change things on X. Every item has its own link there."""

from primeter.sources.addresses import Addresses

ADDRESSES = Addresses(("x.com",), lambda _: "https://x.com/home", "https://x.com/settings/audience_and_tagging")
