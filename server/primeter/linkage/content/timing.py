"""Whether two accounts post at the same moments more often than their routines explain."""

import math
from collections.abc import Sequence

import numpy as np

_TOGETHER = 120  # seconds
_SITTING = 1800  # a run of posts is one coincidence
_WEEK = 7 * 86_400  # shifting by whole weeks keeps both routines, and posts scheduled on the hour
_FEWEST = 5
_TEMPER = 0.5


def timing_nats(first: Sequence[int], second: Sequence[int]) -> tuple[float, int]:
    """The log likelihood ratio, and the number of coincidences."""
    if min(len(first), len(second)) < _FEWEST:
        return 0.0, 0
    a, b = np.unique(first), np.unique(second)

    def coincidences(weeks: int) -> int:
        moved = a + weeks * _WEEK
        near = b.searchsorted(moved + _TOGETHER, "right") > b.searchsorted(moved - _TOGETHER)
        return len(np.unique(a[near] // _SITTING))

    seen, expected = coincidences(0), 1.0 + max(map(coincidences, (-2, -1, 1, 2)))
    if seen < max(_FEWEST, 2 * expected):
        return 0.0, seen
    return _TEMPER * (seen * math.log(seen / expected) - seen + expected), seen  # Poisson
