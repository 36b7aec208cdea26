"""Gaussian differential privacy, which is exact for Gaussian releases without sampling."""

import math
from collections.abc import Callable
from functools import lru_cache


def delta_at(epsilon: float, mu: float) -> float:
    """Dong, Roth and Su 2022, corollary 2.13."""
    return _normal_cdf(mu / 2 - epsilon / mu) - math.exp(epsilon) * _normal_cdf(-mu / 2 - epsilon / mu)


@lru_cache
def largest_mu(epsilon: float, delta: float) -> float:
    return _bisect(lambda mu: delta_at(epsilon, mu) <= delta, safe=0.0, unsafe=100.0)


def smallest_epsilon(mu: float, delta: float) -> float:
    return _bisect(lambda epsilon: delta_at(epsilon, mu) <= delta, safe=700.0, unsafe=0.0)


def _normal_cdf(x: float) -> float:
    return math.erfc(-x / math.sqrt(2)) / 2


def _bisect(holds: Callable[[float], bool], safe: float, unsafe: float) -> float:
    # Unlike a root finder, this always ends on the side where the guarantee holds.
    for _ in range(64):
        middle = (safe + unsafe) / 2
        safe, unsafe = (middle, unsafe) if holds(middle) else (safe, middle)
    return safe
