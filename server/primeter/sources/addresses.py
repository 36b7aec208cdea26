"""Where on a network the person can change an item."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from primeter.domain.account import Network
from primeter.domain.item import Item


@dataclass(frozen=True, slots=True)
class Addresses:
    hosts: tuple[str, ...]
    log: Callable[[Item], str]
    """The site's own list of such items, as near to the item's day as an address can say."""
    privacy: str

    def of(self, item: Item) -> str | None:
        """An item's link comes from an archive or a page, so only one that stays on the network is passed on."""
        own = tuple(f"https://{host}/" for host in self.hosts)
        return item.url if item.url and item.url.startswith(own) and item.url.isprintable() else None


def addresses_of(network: Network) -> Addresses:
    addresses: Addresses = import_module(f"primeter.sources.{network}.addresses").ADDRESSES
    return addresses
