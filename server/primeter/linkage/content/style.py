"""Whether two accounts share their habits of writing."""

import json
import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

RATES = Path(__file__).with_name("habits.json")
"""The share of posts that show each habit: in all sets of posts, then in the set where it is highest."""

_FEWEST_POSTS = 20
_MOST_POSTS = 200  # more would only measure how the two networks differ
_ALIKE = 20.0  # writers' rates scatter around the common one as if each were drawn from this many posts
_MARKED, _LEAST_MARKED = 2.0, 0.1  # times the highest rate of any network, and a share of one's posts
_TEMPER = 0.25  # habits go together, so each is far from independent evidence


def style_nats(first: Sequence[int], second: Sequence[int]) -> float:
    """The log likelihood ratio of one writer against two, from each post's habits. 0 with too few posts."""
    if min(len(first), len(second)) < _FEWEST_POSTS:
        return 0.0
    (shown_a, posts_a), (shown_b, posts_b) = _tally(first), _tally(second)
    return _TEMPER * sum(
        _marginal(rate, a + b, posts_a + posts_b) - _marginal(rate, a, posts_a) - _marginal(rate, b, posts_b)
        for rate, a, b in zip(_rates()[0], shown_a, shown_b, strict=True)
    )


def marked_habits(first: Sequence[int], second: Sequence[int]) -> int:
    """How many habits both accounts show far more often than people do on any network."""
    rates = zip(_rates()[1], shares(first), shares(second), strict=True)
    return sum(min(a, b) >= max(_MARKED * highest, _LEAST_MARKED) for highest, a, b in rates)


def shares(habits: Sequence[int]) -> list[float]:
    bits = np.unpackbits(np.array(habits, "<u8").view(np.uint8), bitorder="little").reshape(-1, 64)
    return [int(count) / len(habits) for count in bits.sum(axis=0)]


def _tally(habits: Sequence[int]) -> tuple[list[float], int]:
    posts = min(len(habits), _MOST_POSTS)
    return [share * posts for share in shares(habits)], posts


def _marginal(rate: float, shown: float, posts: int) -> float:
    """Beta-binomial."""
    yes, no = _ALIKE * rate, _ALIKE * (1 - rate)
    return _log_beta(yes + shown, no + posts - shown) - _log_beta(yes, no)


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


@cache
def _rates() -> list[list[float]]:
    return list(json.loads(RATES.read_text()))
