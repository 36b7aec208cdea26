"""What the released weights say."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from primeter.domain.audience import Audience
from primeter.domain.decision import Leaning, Stance
from primeter.domain.link import AccountKey
from primeter.domain.topic import Topics
from primeter.learning.personal.prior import assumed, prior

Cell = tuple[str, str]
"""A topic and an aspect: the audience of a decision, or what an example of the topic shows or says."""

AUDIENCES = tuple(audience for audience in Audience if audience is not Audience.UNKNOWN)
SURE = 0.95
_FAINT, _BORROWED = 0.5, 0.6


@dataclass(frozen=True, slots=True)
class Model:
    leans: Mapping[AccountKey, Mapping[Cell, float]] = field(default_factory=dict)
    taught: Mapping[Cell, tuple[float, float]] = field(default_factory=dict)
    """The chances that content of this aspect was said to be of the topic, and said not to be."""

    def lean(self, topics: Topics, account: AccountKey, audience: Audience) -> float:
        """From -1, surely hide, to 1, surely share. A mean of cubes, so that known topics outweigh guesses."""
        cells, seen_by = self.leans.get(account, {}), audience.assumed
        weighed = sum(share * _lean(cells, topic, seen_by) ** 3 for topic, share in topics.items())
        return math.cbrt(weighed / (sum(topics.values()) or 1))

    def leaning(self, topics: Topics, account: AccountKey, audience: Audience) -> Leaning | None:
        """None where it has nothing to add to the prior."""
        lean = self.lean(topics, account, audience)
        if abs(lean) < _FAINT and (lean > 0) == (assumed(topics) > 0):
            return None
        return Leaning(Stance.SHARE if lean > 0 else Stance.HIDE, sure=abs(lean) >= SURE)

    def belonging(self, cell: Cell, unaided: float) -> float:
        """The chance that content is of a topic, given what it would be without the person's examples."""
        yes, no = self.taught.get(cell, (0.0, 0.0))
        return yes + (1 - yes - no) * unaided


def _lean(cells: Mapping[Cell, float], topic: str, audience: Audience) -> float:
    own = cells.get((topic, audience), prior(topic))
    if abs(own) >= _FAINT:
        return own
    # What is shared widely may be shared narrowly, and the reverse for hiding. That is a guess, and never sure.
    for other in AUDIENCES:
        lean = cells.get((topic, other), 0.0)
        if abs(lean) >= SURE and (lean > 0) == other.wider_than(audience):
            return math.copysign(_BORROWED, lean)
    return own
