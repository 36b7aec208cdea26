"""Bounded sums and their noise. Both mechanisms release points of a grid, whose low bits say nothing (Mironov 2012)."""

import math

import torch
from torch import Tensor

from primeter.learning.accounting import Release
from primeter.learning.agem import randomness

GRID = 2**20
"""Steps in one clipping norm."""


def grid_sum(rows: Tensor, clip: float) -> Tensor:
    """Clips each row in L1 norm and rounds it towards zero, so that it moves the exact sum by at most GRID steps."""
    rows = rows.double().nan_to_num(0.0, 0.0, 0.0)
    norms = rows.abs().sum(1, keepdim=True)
    return (rows * (GRID / norms.clamp(min=clip))).to(torch.int64).sum(0)


def noisy_mean(total: Tensor, release: Release, noiseless: bool) -> Tensor:
    """`total` is a grid_sum, or for Gaussian noise a sum in the gradient's own units."""
    steps = total.double() * (GRID / release.clip) if total.is_floating_point() else total
    if not noiseless:
        steps = steps + _noise(release, len(total))
    return steps.double().round_().mul_(release.clip / GRID / release.denominator)


def _noise(release: Release, count: int) -> Tensor:
    if release.mechanism == "laplace":
        # Ghosh, Roughgarden and Sundararajan 2009: epsilon is the sensitivity over the scale.
        return randomness.discrete_laplace(math.ceil(release.noise * GRID), count)
    return randomness.normal(count).mul_(release.noise * GRID)
