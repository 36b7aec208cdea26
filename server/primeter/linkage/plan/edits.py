"""What a person can change on a site, and what each change leaves of an item."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from primeter.domain.account import Account, Network
from primeter.domain.audience import Audience
from primeter.domain.item import Item, Kind, ProfileField
from primeter.domain.link import Clue, Pair

DELETE, HIDE, LIMIT = "delete", "hide", "limit"
BIO, PICTURES = "bio", "pictures"
SEVERAL = "several"
CAN_HIDE = frozenset({Network.FACEBOOK, Network.FLICKR, Network.INSTAGRAM})
"""X has no audience for a single post."""
NARROW = (Audience.FRIENDS, Audience.ONLY_ME)


class Edit(NamedTuple):
    key: str
    """The item's, or empty for a setting of the account."""
    change: str
    """One of the names above, or the profile field to empty."""


PRIVATE = Edit("", LIMIT)


@dataclass(frozen=True, slots=True)
class Action:
    topics: tuple[str, ...]
    """What it is about, the worst first. They hold no values, so they can be kept once the items are gone."""
    edits: tuple[Edit, ...]
    cuts: frozenset[tuple[Pair, Clue]] = frozenset()
    """The clues to another account that it takes away."""
    other: Account | None = None
    chores: tuple[str, ...] = ()
    """Changes that cannot be ticked, such as a new handle: what they do depends on what is chosen."""
    near_home: frozenset[str] = frozenset()
    """The keys among its items that give a position near the person's home."""

    @property
    def topic(self) -> str:
        return self.topics[0] if len(self.topics) == 1 else SEVERAL


def removal(item: Item, network: Network, *, hiding: bool) -> Edit:
    return Edit(item.key, HIDE if hiding and network in CAN_HIDE and item.kind is Kind.POST else DELETE)


def edited(item: Item, change: str, network: Network) -> Item | None:
    if change == DELETE:
        return None
    if change == HIDE:
        archives = network is Network.INSTAGRAM
        return replace(item, archived=True) if archives else replace(item, audience=Audience.ONLY_ME)
    if change == LIMIT:
        return item if item.audience in NARROW else replace(item, audience=Audience.FRIENDS)
    if change == BIO:
        return replace(item, text="")
    if change == PICTURES:
        return replace(item, pictures=())
    return replace(item, fields={**item.fields, ProfileField(change): ""})
