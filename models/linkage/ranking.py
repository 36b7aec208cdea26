"""Figures from a square of scores, in which the true pairs lie on the diagonal."""

import numpy as np
from scipy.special import expit
from scipy.stats import hypergeom
from sklearn.metrics import precision_recall_curve

from models.linkage.baselines import Scores

_THESIS_POOL = 45
_BINS = 10
_WORTH_SHOWING = 0.05


def ranks(scores: Scores) -> dict[str, float]:
    """A tie with the true match counts as a miss."""
    size = len(scores)
    ahead = (scores >= scores.diagonal()[:, None]).sum(axis=1) - 1
    precision, recall, _ = precision_recall_curve(np.eye(size, dtype=bool).ravel(), scores.ravel())
    figures = {
        "top1": np.mean(ahead == 0),
        "top3": np.mean(ahead < 3),
        "top1_among_45": hypergeom.pmf(0, size - 1, ahead, min(size, _THESIS_POOL) - 1).mean(),  # over all such pools
        "recall_at_90_precision": recall[precision >= 0.9].max(),
    }
    return {name: round(float(value), 4) for name, value in figures.items()}


def calibration_error(nats: Scores) -> float:
    """Of the probabilities for a crowd of the pool's size. The mass of pairs near 0 would hide any error, and is left
    out."""
    chances = expit(nats - np.log(len(nats) - 1))
    shown = chances >= _WORTH_SHOWING
    bins = np.minimum(chances[shown] * _BINS, _BINS - 1).astype(int)
    gaps = np.bincount(bins, chances[shown] - np.eye(len(nats))[shown])
    return round(float(np.abs(gaps).sum() / max(shown.sum(), 1)), 4)
