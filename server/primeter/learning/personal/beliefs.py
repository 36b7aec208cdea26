"""The optimiser: a hidden Markov filter over each cell's released counts. It sees no example, so it costs no privacy.

Adding up noisy steps would let a resting topic's weight wander off, and make a change of mind take as long as the
habit did. Here a cell has a side (yes or no) and a pace (never met, resting, occasional or in a burst), and only a
cell that is in use can change sides.
"""

from math import comb

import numpy as np
from numpy.typing import ArrayLike, NDArray

Beliefs = NDArray[np.float64]
"""Chances by cell, side and pace."""
Values = NDArray[np.float64]

SHAPE = (2, 4)
_NEXT_PACE = np.array(
    [
        [0.990, 0.000, 0.005, 0.005],
        [0.000, 0.996, 0.002, 0.002],
        [0.000, 0.016, 0.980, 0.004],
        [0.000, 0.200, 0.200, 0.600],
    ]
)
_CHANGE_OF_MIND = np.array([0, 0, 0.005, 0.01])
_OCCASIONAL = 0.045  # the chance that one decision is in such a cell
_SLIP = 0.003


def starting(leans: ArrayLike, met: float) -> Beliefs:
    """`met` is the share of cells expected to be in use."""
    lean = np.asarray(leans, np.float64)
    joint: Beliefs = np.stack([1 + lean, 1 - lean], 1)[..., None] / 2 * np.array([1 - met, 0, met, 0])
    return joint


def observed(beliefs: Beliefs, counts: Values, batch: int, noise: float) -> Beliefs:
    """After one release: each cell's yeses less its noes among `batch` examples, with Laplace noise of this scale."""
    sizes = np.arange(batch + 1)
    occasional = [comb(batch, size) * _OCCASIONAL**size * (1 - _OCCASIONAL) ** (batch - size) for size in sizes]
    size_by_pace = np.array([sizes == 0, sizes == 0, occasional, np.full(batch + 1, 1 / (batch + 1))])
    distance = np.abs(counts[:, None, None] - np.array([sizes, -sizes]))
    fit = np.einsum("csn,pn->csp", np.exp(-distance / noise), size_by_pace)
    moved = _mixed(np.einsum("csp,pq->csq", beliefs, _NEXT_PACE), _CHANGE_OF_MIND)
    weighed = moved * _mixed(fit, _SLIP)
    scaled: Beliefs = weighed / weighed.sum((1, 2), keepdims=True)
    return scaled


def leans(beliefs: Beliefs) -> Values:
    """From -1, surely no, to 1, surely yes."""
    difference: Values = (beliefs[:, 0] - beliefs[:, 1]).sum(1)
    return difference


def taught(beliefs: Beliefs) -> Values:
    """By cell and side, the chance that the examples really said so."""
    met: Values = beliefs[..., 1:].sum(2)
    return met


def _mixed(by_side: Beliefs, chance: Values | float) -> Beliefs:
    return (1 - chance) * by_side + chance * by_side[:, ::-1]
