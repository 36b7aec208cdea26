"""One DP-A-GEM step on a linear layer over one-hot cells."""

from collections.abc import Callable, Sequence
from typing import cast

import torch
from torch import Tensor, nn

from primeter.learning.accounting import Ledger, Release
from primeter.learning.agem import Examples, Learner, Replay, adapt_noise
from primeter.learning.agem.clipping import clipped_sum
from primeter.learning.agem.mechanisms import GRID
from primeter.learning.agem.randomness import discrete_laplace
from primeter.learning.personal.schedule import BUDGET, Job, Sample, Step

_FORESEEN = 0.8  # of a batch; from there on the model counts as settled


class CountingLearner(Learner):
    """Each example's gradient is one whole unit in one cell, so the noise can be whole too.

    That is the geometric mechanism (Ghosh, Roughgarden and Sundararajan 2009), with half the variance at ε = 3.
    """

    def _noisy_gradient(self, batch: Examples, release: Release) -> Tensor:
        total = clipped_sum(self.model, self.loss, batch, release, self.techniques)
        if release.mechanism != "laplace" or (total % GRID).any():
            raise ValueError("Whole noise hides whole gradients only: use Learner.")
        # Folded at 0, a discrete Laplace draw is geometric, and so is the number of whole units in it.
        draws = discrete_laplace(int(release.noise * GRID) + 1, 2 * len(total))
        up, down = (torch.where(draws < 0, -draws - 1, draws) // GRID).chunk(2)
        return (total // GRID + (0 if self._noiseless else up - down)).double() * (release.clip / release.denominator)


class _Descent:
    """SGD with a rate of 1. Torch's own would first import its compiler, which takes half a second."""

    def __init__(self, weights: Tensor) -> None:
        self._weights = weights

    def step(self) -> None:
        self._weights.data -= cast(Tensor, self._weights.grad)


def train(job: Job, kind: Callable[..., Learner] = CountingLearner) -> Step:
    """The loss is linear (van Rooyen, Menon and Williamson 2015), so a step from 0 is a noisy count of each cell."""
    cells = len(job.expected)
    layer = nn.Linear(cells, 1, bias=False)
    nn.init.zeros_(layer.weight)
    ledger = Ledger(BUDGET, {sample.key: sample.spent for sample in (*job.fresh, *job.memory)})
    learner = kind(layer, _loss, _Descent(layer.weight), ledger)
    replay = Replay(_examples(job.memory, cells), job.replay) if job.replay else None
    learner.step(_examples(job.fresh, cells), job.release, replay)
    counts = layer.weight.detach()[0].double().numpy()
    bounds = BUDGET.release(job.schedule.learning).noise, BUDGET.release(job.schedule.settled).noise
    foreseen = float(counts @ job.expected) / job.schedule.batch
    return Step(counts, adapt_noise(job.release, foreseen, _FORESEEN, bounds).noise)


def _loss(outputs: Tensor, signs: Tensor) -> Tensor:
    return -signs * outputs[:, 0]


def _examples(samples: Sequence[Sample], cells: int) -> Examples:
    rows = torch.tensor([(sample.key, sample.cell, sample.sign) for sample in samples], dtype=torch.int64)
    keys, places, signs = rows.reshape(-1, 3).T
    inputs = (places[:, None] == torch.arange(cells)).float()
    return Examples(keys, inputs, signs.float(), (signs > 0).long())
