"""The removals worth weighing: a topic's worst fact, its plainest items, all of it, or the worst of every topic."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from primeter.domain.account import Network
from primeter.domain.audience import Audience
from primeter.domain.finding import Facet, Fact
from primeter.domain.item import Kind
from primeter.linkage.plan.edits import LIMIT, NARROW, PRIVATE, Action, Edit, removal
from primeter.linkage.plan.outlook import Outlook
from primeter.meter.score import Evidence

SETTING, POSITIONS = "private", "location.self.position"
_OWN_TOPIC = (Facet.HOME, Facet.POSITION)
_UNDONE_BY_REMOVAL = ("home", "leaning")  # habits are read from the newest posts, so older ones would take their place
_PLAIN = 0.5  # of the topic's worst statement
_SWEEPS = (0.85, 0.7, 0.5, 0.3, 0.15)  # of the account's worst statement
_BULK = 10  # items
_HOME_METRES, _HOME_WEEKS = 300, 3  # a holiday fills a week or two
_METRES_A_DEGREE = 111_000
_WIDE = (Audience.PUBLIC, Audience.FRIENDS_OF_FRIENDS)
_ALONE = attrgetter("alone")


class Candidate(NamedTuple):
    evidence: Sequence[Evidence]
    left: Mapping[Fact, float]
    """Roughly what share stays of each fact that it aims at, the worst fact first."""
    size: int
    """Roughly how many items it takes."""


def topic_of(fact: Fact) -> str:
    return f"{fact.category}.{fact.subject}.{fact.facet if fact.facet in _OWN_TOPIC else ''}"


class Candidates:
    def __init__(self, outlook: Outlook, facts: Iterable[Fact], skipped: Collection[str]) -> None:
        """`facts` has the worst first."""
        self._outlook, self._skipped = outlook, skipped
        self._seen: dict[Fact, list[Evidence]] = {}
        """Each fact's evidence that others can see, the plainest last."""
        self._topics: defaultdict[str, list[Fact]] = defaultdict(list)
        inferences = outlook.exposure.inferences.values()
        lasting = {each.finding.fact for each in inferences if each.topic not in _UNDONE_BY_REMOVAL}
        self._behind = {each.finding.fact: len(each.items) for each in inferences}
        for fact in facts:
            topic, seen = topic_of(fact), [each for each in outlook.exposure.evidence(fact) if each.reach]
            if seen and fact not in lasting and topic not in skipped:
                self._seen[fact] = sorted(seen, key=_ALONE)
                self._topics[topic].append(fact)

    def of_topics(self) -> Iterator[Candidate]:
        for facts in self._topics.values():
            whole = self._removing(facts)
            yield whole
            if len(facts) > 1:
                yield self._removing(facts[:1])
            if (plain := self._removing(facts, _PLAIN * self._seen[facts[0]][-1].alone)).size < whole.size:
                yield plain

    def sweeps(self) -> Iterator[Candidate]:
        """While several topics are each bad enough to fill the score, ending one alone barely moves it."""
        worst = max((seen[-1].alone for seen in self._seen.values()), default=0.0)
        return (self._removing(self._seen, share * worst) for share in (_SWEEPS if worst else ()))

    def without_bulk(self, sweep: Candidate) -> Candidate | None:
        """Without the topic that makes up most of it, which is plainer as a step of its own, afterwards."""
        sizes = Counter(each.finding.category for each in sweep.evidence)
        bulk, size = sizes.most_common(1)[0]
        if len(sizes) == 1 or size <= max(_BULK, sweep.size / 2):
            return None
        left = {fact: share for fact, share in sweep.left.items() if fact.category is not bulk}
        return Candidate(
            [each for each in sweep.evidence if each.finding.category is not bulk], left, sweep.size - size
        )

    def action(self, candidate: Candidate, *, hiding: bool) -> Action:
        outlook, network = self._outlook, self._outlook.account.network
        edits: list[Edit] = []
        for each in candidate.evidence:
            key = each.item.key
            if inference := outlook.exposure.inferences.get(key):
                posts = (item for item in inference.items if item.kind is not Kind.PROFILE)
                edits += (removal(item, network, hiding=hiding) for item in posts)
            elif key in outlook.pieces:
                pieces, fact = outlook.pieces[key].items(), each.finding.fact
                edits += (Edit(key, name) for name, found in pieces if any(one.fact == fact for one in found))
            else:
                edits.append(removal(each.item, network, hiding=hiding))
        home, keys = self.near_home(candidate), {key for key, _ in edits}
        near = frozenset(keys.intersection(each.item.key for each in home.evidence) if home else ())
        return Action(tuple(dict.fromkeys(map(topic_of, candidate.left))), tuple(dict.fromkeys(edits)), near_home=near)

    def near_home(self, candidate: Candidate) -> Candidate | None:
        """Its positions around the spot that recurs in the most weeks."""
        spots = {fact: self._seen[fact] for fact in candidate.left if topic_of(fact) == POSITIONS}
        spots = {fact: seen for fact, seen in spots.items() if seen[0].finding.latitude is not None}
        if not spots:
            return None
        centre = spots[max(spots, key=lambda fact: (_weeks(spots[fact]), fact))][0]
        near = self._removing(fact for fact, seen in spots.items() if _metres(centre, seen[0]) <= _HOME_METRES)
        return near if _weeks(near.evidence) >= _HOME_WEEKS else None

    def setting(self) -> Action | None:
        account = self._outlook.account
        edits = [] if account.audience in NARROW or account.network is Network.FLICKR else [PRIVATE]
        if account.network is Network.FACEBOOK:  # "Limit past posts" also overrides a post's own audience
            own = (item for item, _ in self._outlook.items.values() if item.kind is Kind.POST and item.on_profile)
            edits += (Edit(item.key, LIMIT) for item in own if item.audience in _WIDE)
        return Action((SETTING,), tuple(edits)) if edits and SETTING not in self._skipped else None

    def _removing(self, facts: Iterable[Fact], least: float = 0.0) -> Candidate:
        evidence: list[Evidence] = []
        left = {}
        for fact in facts:
            seen = self._seen[fact]
            if seen[-1].alone >= least:
                vague = bisect_left(seen, least, key=_ALONE) if seen[0].alone < least else 0
                left[fact] = seen[vague - 1].alone / seen[-1].alone if vague else 0.0
                evidence += seen[vague:]
        behind = sum(count - 1 for fact, count in self._behind.items() if left.get(fact) == 0)
        return Candidate(evidence, left, len(evidence) + behind)


def _weeks(seen: Sequence[Evidence]) -> int:
    return len({each.item.created_at.toordinal() // 7 for each in seen if each.item.created_at})


def _metres(one: Evidence, other: Evidence) -> float:
    (north, east), (up, along) = ((e.finding.latitude or 0.0, e.finding.longitude or 0.0) for e in (one, other))
    return _METRES_A_DEGREE * math.hypot(north - up, (east - along) * math.cos(math.radians(north)))
