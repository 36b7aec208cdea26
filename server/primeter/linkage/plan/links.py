"""What a plan does to the links that unmask a pseudonymous account."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

from primeter.domain.account import Account
from primeter.domain.audience import Audience
from primeter.domain.context import Link
from primeter.domain.finding import Analysis
from primeter.domain.item import Item, Kind, ProfileField
from primeter.domain.link import AccountLink, Clue, Evidence, Pair, key_of
from primeter.linkage.odds import BROKEN, combined, probability
from primeter.linkage.plan.edits import BIO, PICTURES, Action, Edit, edited, removal
from primeter.linkage.remedy import remedy
from primeter.linkage.unmasking import ties_to_real_name

TOPIC = "link"
_ON_PROFILE = {
    Clue.BIO: BIO,
    Clue.AVATAR: PICTURES,
    Clue.WEBSITE: ProfileField.WEBSITE.value,
    Clue.LOCATION: ProfileField.LOCATION.value,
}


@dataclass(frozen=True)
class Neighbours:
    """A clue goes whole or not at all, and the others are taken to keep their strength."""

    links: tuple[AccountLink, ...] = ()
    connected: frozenset[Pair] = frozenset()

    def ways(self, account: Account) -> tuple[Link, ...]:
        return ties_to_real_name(account, self.links, self.connected)

    def keys(self, account: Account) -> set[str]:
        """Of the account's items that some clue rests on."""
        return {key for link in self._breakable(account) for each in link.evidence for key in _own(account, link, each)}

    def after(self, account: Account, action: Action, changed: Mapping[str, Item | None]) -> Self:
        def stays(link: AccountLink, evidence: Evidence) -> bool:
            keys = _own(account, link, evidence)
            gone = [key for key in keys if key in changed and _is_gone(changed[key], account)]
            return (link.pair, evidence.clue) not in action.cuts and len(gone) < max(1, len(keys), evidence.edits)

        weakened = {}
        for link in self._breakable(account):
            left = tuple(each for each in link.evidence if stays(link, each))
            if len(left) < len(link.evidence):
                weakened[link.pair] = replace(link, evidence=left, probability=probability(combined(left)))
        return replace(self, links=tuple(weakened.get(link.pair, link) for link in self.links)) if weakened else self

    def actions(
        self, account: Account, items: Mapping[str, tuple[Item, Analysis]], *, hiding: bool
    ) -> Iterator[Action]:
        """For each link, the fewest changes that break it."""
        for link in self._breakable(account):
            if link.probability < BROKEN:
                continue
            worded = {change.clue: change.advice for change in link.remedy.changes}
            changes, edits, chores = remedy(link.evidence).changes, list[Edit](), list[str]()
            for change in changes:
                evidence = next(each for each in link.evidence if each.clue is change.clue)
                keys = _own(account, link, evidence)
                shown = [items[key][0] for key in keys if key in items and not _is_gone(items[key][0], account)]
                posts = [item for item in shown if item.kind is not Kind.PROFILE]
                edits += (removal(item, account.network, hiding=hiding) for item in posts)
                if len(posts) < len(shown) or len(keys) < evidence.edits:
                    on_profile = list(_on_profile(account, items, change.clue))
                    edits += on_profile
                    chores += [] if on_profile else [worded.get(change.clue, change.advice)]
            other = link.second if key_of(link.first) == key_of(account) else link.first
            cuts = frozenset((link.pair, change.clue) for change in changes)
            yield Action((TOPIC,), tuple(dict.fromkeys(edits)), cuts, other, tuple(chores))

    def _breakable(self, account: Account) -> Iterator[AccountLink]:
        return (link for link in self.links if key_of(account) in link.pair and link.pair not in self.connected)


def _own(account: Account, link: AccountLink, evidence: Evidence) -> list[str]:
    side = key_of(link.first) != key_of(account)
    return list(dict.fromkeys(pair[side] for pair in evidence.items if pair[side]))


def _is_gone(item: Item | None, account: Account) -> bool:
    return item is None or item.audience_on(account) is Audience.ONLY_ME


def _on_profile(account: Account, items: Mapping[str, tuple[Item, Analysis]], clue: Clue) -> Iterator[Edit]:
    for item, _ in items.values() if clue in _ON_PROFILE else ():
        if item.kind is Kind.PROFILE and edited(item, _ON_PROFILE[clue], account.network) != item:
            yield Edit(item.key, _ON_PROFILE[clue])
