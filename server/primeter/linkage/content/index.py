"""The signatures of all accounts' items, and the evidence that they give for each pair of accounts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from primeter.domain.link import AccountKey, Evidence
from primeter.linkage.content import evidence
from primeter.linkage.content.evidence import Activity, Matched
from primeter.linkage.content.matcher import Matcher
from primeter.linkage.content.methods import PICTURES, SCENES, TEXTS
from primeter.linkage.content.signature import Signature, Visit

_METHODS = (TEXTS, PICTURES, SCENES)


class _Entry(NamedTuple):
    time: int
    habits: int
    visits: tuple[Visit, ...]
    slots: tuple[int, ...]
    """Each is a slot times the number of matchers, plus the number of its own."""


@dataclass
class _Shelf:
    number: int
    entries: dict[str, _Entry] = field(default_factory=dict)
    visitors: dict[Visit, set[str]] = field(default_factory=dict)

    def activity(self) -> Activity:
        entries = self.entries.values()
        times, habits = [each.time for each in entries if each.time], [each.habits for each in entries if each.habits]
        return Activity(len(entries), times, habits, self.visitors)


class ContentIndex:
    def __init__(self) -> None:
        self._matchers = [Matcher(method) for method in _METHODS]
        self._shelves: dict[AccountKey, _Shelf] = {}

    def put(self, account: AccountKey, key: str, signature: Signature) -> None:
        self.withdraw(account, key)
        shelf = self._shelves.get(account) or self._shelves.setdefault(account, _Shelf(len(self._shelves)))
        slots = tuple(
            self._matchers[matcher].add(shelf.number, key, value) * len(_METHODS) + matcher
            for matcher, _, value in _values(signature)
        )
        shelf.entries[key] = _Entry(signature.time, signature.habits, signature.visits, slots)
        for visit in signature.visits:
            shelf.visitors.setdefault(visit, set()).add(key)

    def withdraw(self, account: AccountKey, key: str) -> None:
        shelf = self._shelves.get(account)
        if shelf and (entry := shelf.entries.pop(key, None)):
            for slot in entry.slots:
                self._matchers[slot % len(_METHODS)].remove(slot // len(_METHODS))
            for visit in set(entry.visits):
                shelf.visitors[visit].remove(key)
                if not shelf.visitors[visit]:
                    del shelf.visitors[visit]

    def forget(self, account: AccountKey) -> None:
        for key in list(self._shelves[account].entries if account in self._shelves else ()):
            self.withdraw(account, key)

    def file(self) -> None:
        for matcher in self._matchers:
            matcher.file()

    def evidence(self) -> dict[tuple[AccountKey, AccountKey], list[Evidence]]:
        """For each pair of accounts, both ways round."""
        matched: defaultdict[tuple[int, int], list[Matched]] = defaultdict(list)
        for matcher in self._matchers:
            for account, key, other, match in matcher.matches():
                matched[account, other].append((key, match))
        activity = {account: shelf.activity() for account, shelf in self._shelves.items()}
        return {
            (a, b): evidence.between(
                activity[a], activity[b], matched[self._shelves[a].number, self._shelves[b].number]
            )
            for a, b in permutations(activity, 2)
        }

    def draft_evidence(self, account: AccountKey, draft: Signature) -> dict[AccountKey, list[Evidence]]:
        own = self._shelves[account].number if account in self._shelves else -1
        matched: defaultdict[int, list[Matched]] = defaultdict(list)
        for matcher, part, value in _values(draft):
            for other, match in self._matchers[matcher].find(own, value).items():
                matched[other].append((part, match))
        return {
            other: evidence.of_draft(matched[shelf.number], draft.visits, shelf.visitors, other[0])
            for other, shelf in self._shelves.items()
            if other != account
        }


def _values(signature: Signature) -> Iterator[tuple[int, str, bytes]]:
    """Each with the number of its matcher and, for a photo, its place in the item."""
    if signature.wording:
        yield 0, "", signature.wording
    for at, shot in enumerate(signature.shots):
        yield from ((matcher, str(at), value) for matcher, value in enumerate(shot, 1) if value)
