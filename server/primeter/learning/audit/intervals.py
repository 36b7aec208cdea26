"""Confidence bounds that hold for a handful of observations, where a normal approximation shrinks to a point."""

from collections.abc import Callable
from statistics import NormalDist

import numpy as np


def rate_at_most(events: int, trials: int, confidence: float) -> float:
    """The one-sided bound of Clopper and Pearson (1934)."""
    counts = np.arange(events + 1)
    log_ways = np.concatenate([[0.0], np.cumsum(np.log(trials - counts[:-1]) - np.log(counts[1:]))])

    def plausible(rate: float) -> bool:
        chance = np.exp(log_ways + counts * np.log(rate) + (trials - counts) * np.log1p(-rate)).sum()
        return bool(chance >= 1 - confidence)

    return _edge(plausible, events / trials, 1.0) if events < trials else 1.0


def auc_between(auc: float, positives: int, negatives: int, confidence: float) -> tuple[float, float]:
    """Newcombe's score interval (2006, method 5). Ties make it wider than needed."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    others = (positives + negatives) / 2 - 1

    def plausible(true: float) -> bool:
        spread = true * (1 - true) * (1 + others * ((1 - true) / (2 - true) + true / (1 + true)))
        return (true - auc) ** 2 <= z**2 * spread / (positives * negatives)

    return _edge(plausible, auc, 0.0), _edge(plausible, auc, 1.0)


def _edge(plausible: Callable[[float], bool], inside: float, outside: float) -> float:
    while abs(outside - inside) > 1e-12:
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if plausible(middle) else (inside, middle)
    return outside
