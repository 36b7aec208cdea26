"""A quick guess at what an action gains. It only orders the candidates: no figure shown comes from here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from heapq import nlargest
from itertools import islice

from primeter.domain.audience import Audience
from primeter.domain.category import Category
from primeter.domain.context import Context
from primeter.domain.finding import Fact
from primeter.linkage.plan.candidates import Candidate
from primeter.linkage.plan.edits import Action
from primeter.linkage.plan.outlook import Outlook
from primeter.meter import linkage, visibility
from primeter.meter.combine import combine

_COUNTED = 60  # facts; the rest add nearly the same to every candidate
_FEW = 200  # items; among more, the other facts that they hold are mostly repeated elsewhere


class Estimate:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._context = outlook, outlook.exposure.context
        scored = outlook.exposure.facts()
        self.facts = {pooled.best.finding.fact: pooled for pooled, _ in scored}
        """The worst first."""
        self._identifying: defaultdict[Category, list[tuple[float, Fact]]] = defaultdict(list)
        for strength, fact in sorted(
            ((p.identifying, f) for f, p in self.facts.items() if p.identifying), reverse=True
        ):
            self._identifying[fact.category].append((strength, fact))
        identity = self._identity(self._context, {})
        self._harms = [(fact, leak / 100 / identity) for fact, (_, leak) in zip(self.facts, scored, strict=True)]
        self._now = self._score(self._context, {})

    def of_removal(self, candidate: Candidate) -> float:
        keys = {each.item.key for each in candidate.evidence} if candidate.size <= _FEW else ()
        return self._now - self._score(self._context, {**candidate.left, **self._ended(keys)})

    def of_setting(self, action: Action) -> float:
        private = replace(self._context, account=replace(self._context.account, audience=Audience.FRIENDS))
        limited, left = {key for key, _ in action.edits}, {}
        for fact, pooled in islice(self.facts.items(), _COUNTED):
            item = pooled.best.item
            item = replace(item, audience=Audience.FRIENDS) if item.key in limited else item
            left[fact] = visibility.scale(visibility.reach(item, private)) / visibility.scale(pooled.best.reach)
        return self._now - self._score(self._context, left, _COUNTED)

    def of_cut(self, action: Action) -> float:
        account = self._context.account
        apart = replace(self._context, links=self._outlook.neighbours.after(account, action, {}).ways(account))
        return self._now - self._score(apart, self._ended({key for key, _ in action.edits}))

    def _ended(self, keys: Iterable[str]) -> dict[Fact, float]:
        """The facts that these posts alone state."""
        posts = (key for key in keys if key not in self._outlook.pieces)
        hit = Counter(fact for key in posts for fact in self._outlook.exposure.facts_of(key))
        return {fact: 0.0 for fact, count in hit.items() if count >= self.facts[fact].items}

    def _identity(self, context: Context, left: Mapping[Fact, float]) -> float:
        shown = (
            (category, strength)
            for category, ranked in self._identifying.items()
            for strength in islice(filter(None, (each * left.get(fact, 1.0) for each, fact in ranked)), 1)
        )
        return linkage.identity(context, dict(shown)).value

    def _score(self, context: Context, left: Mapping[Fact, float], most: int | None = None) -> float:
        identity = self._identity(context, left)
        harms = (harm * left.get(fact, 1.0) for fact, harm in self._harms[: most or _COUNTED + len(left)])
        return 100 * combine(harm * identity for harm in nlargest(_COUNTED, harms))
