"""Both measures run from 0, even-handed, to ½, so that either fits the combined score."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from statistics import fmean
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

Group = TypeVar("Group", bound=Hashable)


def domain_bias(colour: ArrayLike, grey: ArrayLike) -> float:
    """From the classes predicted for the same pictures in colour and in grey (Wang et al. 2020).

    The mean over classes of |grey / (grey + colour) - ½|. A class that is never predicted has no share and is left out.
    """
    in_colour, in_grey = np.asarray(colour), np.asarray(grey)
    if in_colour.shape != in_grey.shape or not in_colour.size:
        raise ValueError("Bias needs predictions for the same pictures in colour and in grey")
    classes, both = np.unique([in_colour, in_grey], return_counts=True)
    return float(np.abs((in_grey[:, None] == classes).sum(axis=0) / both - 0.5).mean())


def category_accuracies(categories: Iterable[Group], correct: Iterable[bool]) -> dict[Group, float]:
    outcomes = defaultdict[Group, list[bool]](list)
    for category, right in zip(categories, correct, strict=True):
        outcomes[category].append(right)
    return {category: fmean(rights) for category, rights in outcomes.items()}


def category_bias(categories: Iterable[Group], correct: Iterable[bool]) -> float | None:
    """How far a category's accuracy lies from the mean of all, on average; None with fewer than two categories.

    It compares accuracies, not rates of hiding: people do hide some categories more than others, and mean to.
    """
    accuracies = np.array(list(category_accuracies(categories, correct).values()))
    return float(np.abs(accuracies - accuracies.mean()).mean()) if accuracies.size > 1 else None
