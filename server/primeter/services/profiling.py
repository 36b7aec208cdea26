"""What a profiler would conclude about an account, with the items behind each conclusion."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from primeter.domain.account import Network
from primeter.domain.emotion import Emotion
from primeter.domain.inference import Inference, Topic
from primeter.domain.item import Kind
from primeter.services.inferences import RECENT
from primeter.services.installation import Installation
from primeter.store import items

_LISTED = 200
_EXCERPT = 140


@dataclass(frozen=True, slots=True)
class Ground:
    id: str
    kind: Kind
    excerpt: str
    created_at: datetime | None
    url: str | None


@dataclass(frozen=True, slots=True)
class Conclusion:
    topic: Topic
    summary: str
    confidence: float
    caveat: str
    advice: str
    mark: str
    items: int
    grounds: tuple[Ground, ...]
    """The newest of those items."""


@dataclass(frozen=True, slots=True)
class Profiling:
    conclusions: tuple[Conclusion, ...]
    emotions: dict[Emotion, int]
    """How many of the recent posts show each most."""


def profiling(installation: Installation, network: Network, account_id: str) -> Profiling:
    with installation.exposures.current(network, account_id) as (exposure, session, row):
        analyses = (stored.analysis for stored in items.recent(session, row.pk, RECENT))
        emotions = Counter(analysis.emotions[0] for analysis in analyses if analysis and analysis.emotions)
        return Profiling(tuple(map(_conclusion, exposure.inferences.values())), dict(emotions.most_common()))


def _conclusion(inference: Inference) -> Conclusion:
    newest = sorted(inference.items, key=lambda item: (item.created_at.timestamp() if item.created_at else 0, item.id))[
        ::-1
    ]
    grounds = (Ground(i.id, i.kind, (i.text or "")[:_EXCERPT], i.created_at, i.url) for i in newest[:_LISTED])
    finding = inference.finding
    return Conclusion(
        inference.topic,
        finding.reason,
        round(finding.confidence, 2),
        inference.caveat,
        inference.advice,
        finding.mark,
        len(newest),
        tuple(grounds),
    )
