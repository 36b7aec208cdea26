"""From pieces of evidence to one probability."""

import math
from collections.abc import Iterable

from primeter.domain.link import Clue, Evidence

CROWD = 1_000_000
"""The strangers among whom an account is looked for. Dozens of them share a common name."""
CONFIDENT = 0.8
BROKEN = 0.1
"""Below this a link is one guess among many."""

_FOLLOWS = {
    Clue.NAME: Clue.HANDLE,
    Clue.AVATAR: Clue.PHOTO,
    Clue.SCENE: Clue.PHOTO,
    Clue.PARAPHRASE: Clue.TEXT,
    Clue.TIME: Clue.PLACE,
    Clue.LOCATION: Clue.FACTS,
    Clue.BIO: Clue.FACTS,
}
_SUREST = 0.999  # the ratios are estimates
_MOST_NATS = 30.0


def families(evidence: Iterable[Evidence]) -> list[list[Evidence]]:
    """Clues that follow from one another, the strongest first. Only that one counts."""
    grouped: dict[Clue, list[Evidence]] = {}
    for each in strongest_first(evidence):
        grouped.setdefault(_FOLLOWS.get(each.clue, each.clue), []).append(each)
    return list(grouped.values())


def strongest_first(evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
    return tuple(sorted(evidence, key=lambda each: (-each.ratio, each.clue)))


def combined(evidence: Iterable[Evidence]) -> float:
    return math.prod(family[0].ratio for family in families(evidence))


def probability(ratio: float) -> float:
    return min(_SUREST, ratio / (ratio + CROWD))


def ratio_of(nats: float) -> float:
    return math.exp(min(nats, _MOST_NATS))
