"""Membership inference: can a model's outputs tell the examples that it learned from those that it never saw?"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from primeter.learning.audit.intervals import auc_between

Scores = NDArray[np.float64]


class Auc(NamedTuple):
    """The chance that a member outscores a non-member, with its interval. ½ is guessing."""

    value: float
    low: float
    high: float


class Outputs(NamedTuple):
    """A row of class probabilities and the true class's index for each example."""

    probabilities: ArrayLike
    labels: ArrayLike


def checked(scores: ArrayLike) -> Scores:
    values = np.asarray(scores, np.float64)
    if values.ndim != 1 or not values.size or np.isnan(values).any():
        raise ValueError("An audit needs a flat list of scores on each side, not empty and without NaN")
    return values


def auc(members: ArrayLike, others: ArrayLike, confidence: float = 0.95) -> Auc:
    """A tie counts as half (Mann and Whitney)."""
    inside, outside = checked(members), np.sort(checked(others))
    doubled_wins = np.searchsorted(outside, inside, "left").sum() + np.searchsorted(outside, inside, "right").sum()
    value = float(doubled_wins / (2 * inside.size * outside.size))
    return Auc(value, *auc_between(value, inside.size, outside.size, confidence))


def confidence_scores(outputs: Outputs) -> Scores:
    """The probability of the true class, which ranks examples as their loss does (Yeom et al. 2018)."""
    probabilities, true = _marked(outputs)
    return probabilities[true]


def entropy_scores(outputs: Outputs) -> Scores:
    """Minus the modified entropy of Song and Mittal (2021). With two classes it ranks as confidence does."""
    probabilities, true = _marked(outputs)
    right = np.where(true, probabilities, 1 - probabilities)
    return np.asarray(((1 - right) * np.log(np.maximum(right, np.finfo(np.float64).tiny))).sum(axis=1))


def threshold_attacks(members: Outputs, others: Outputs) -> dict[str, Auc]:
    """Both sides must come from one distribution: otherwise this measures their difference, not the model's memory."""
    attacks = {"confidence": confidence_scores, "entropy": entropy_scores}
    return {name: auc(score(members), score(others)) for name, score in attacks.items()}


def _marked(outputs: Outputs) -> tuple[Scores, NDArray[np.bool_]]:
    probabilities, labels = np.asarray(outputs.probabilities, np.float64), np.asarray(outputs.labels)
    if probabilities.ndim != 2 or labels.shape != probabilities.shape[:1]:
        raise ValueError("An attack needs one row of class probabilities for each label")
    true = labels[:, None] == np.arange(probabilities.shape[1])
    if not true.any(axis=1).all() or not ((probabilities >= 0) & (probabilities <= 1)).all():
        raise ValueError("Labels must be class indices, and probabilities between 0 and 1")
    return probabilities, true
