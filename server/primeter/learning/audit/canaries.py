"""An empirical lower bound on ε (Jagielski et al. 2020; Nasr et al. 2021). One above the claimed ε refutes it."""

import numpy as np
from numpy.typing import ArrayLike

from primeter.learning.audit.intervals import rate_at_most
from primeter.learning.audit.membership import Scores, checked


def epsilon_at_least(present: ArrayLike, absent: ArrayLike, delta: float, confidence: float = 0.95) -> float:
    """From a score for each independent run with the canary and without it; a higher score means "it was there".

    Give the runs in the order made, never sorted: the first half of each side chooses the threshold, and only the
    second half is counted. With n runs a side the bound cannot pass about ln(n / 7.4): ε = 3 takes over 150 to refute.
    """
    inside, outside = checked(present), checked(absent)
    if min(inside.size, outside.size) < 2:
        raise ValueError("An audit needs at least two runs with the canary and two without")
    (tuning_in, counted_in), (tuning_out, counted_out) = np.array_split(inside, 2), np.array_split(outside, 2)
    threshold = _threshold(tuning_in, tuning_out)
    each = (1 + confidence) / 2  # Both rates must hold at once.
    missed = rate_at_most(int((counted_in <= threshold).sum()), counted_in.size, each)
    imagined = rate_at_most(int((counted_out > threshold).sum()), counted_out.size, each)
    return float(_epsilon(np.array(missed), np.array(imagined), delta))


def _threshold(present: Scores, absent: Scores) -> float:
    """Any choice is valid. Padding the counts keeps it from a tail where a few runs were lucky."""
    seen = np.unique(np.concatenate([present, absent]))
    candidates = np.append((seen[:-1] + seen[1:]) / 2, seen[-1])
    missed = np.searchsorted(np.sort(present), candidates, "right")
    imagined = absent.size - np.searchsorted(np.sort(absent), candidates, "right")
    bounds = _epsilon((np.sqrt(missed) + 2) ** 2 / present.size, (np.sqrt(imagined) + 2) ** 2 / absent.size, 0)
    return float(candidates[np.lexsort((missed + imagined, -bounds))[0]])


def _epsilon(missed: Scores, imagined: Scores, delta: float) -> Scores:
    """(ε, δ)-privacy keeps either error rate plus e^ε times the other at 1 - δ or more (Kairouz et al. 2015)."""
    ratio = np.maximum((1 - delta - missed) / imagined, (1 - delta - imagined) / missed)
    return np.log(np.maximum(ratio, 1))
