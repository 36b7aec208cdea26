import math
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from primeter.learning.agem import randomness
from primeter.learning.agem.examples import Examples


@dataclass
class _Shelf:
    """One task's cohorts: the first is being replayed, and the others wait to replace it."""

    cohorts: list[Examples]
    spent: float = 0.0


class Memory:
    """The episodic memory, in which no sample's place depends on any other sample.

    A memory of fixed size would let one sample push another out, and so change two terms of a sum. Here each sample
    joins a cohort on its own coin, with chance `keep` for each of 1 + `reserves` cohorts. A cohort is replaced once the
    replays since it came in have cost `allowance`, a share of the budget, which is a matter of public record.
    """

    def __init__(self, keep: float, allowance: float = math.inf, reserves: int = 0) -> None:
        if not (reserves >= 0 and 0 < keep * (1 + reserves) <= 1 and allowance > 0):
            raise ValueError("Give an allowance above 0, and a keep above 0 with keep * (1 + reserves) at most 1.")
        self._keep, self._allowance, self._reserves = keep, allowance, reserves
        self._shelves: list[_Shelf] = []
        self._current: Examples | None = None
        self.replaced = 0
        """An exact count, for experiments. It is not private."""

    def add(self, task: Examples, admitted: Tensor | None = None) -> None:
        """Whether an example is `admitted` may depend on itself and on released weights, as `margins` does."""
        cohort = (randomness.uniform(len(task)) / self._keep).floor()
        if admitted is not None:
            cohort[~admitted] = -1
        self._shelves.append(_Shelf([task[cohort == number] for number in range(1 + self._reserves)]))
        self._current = None

    def recall(self, cost: float) -> Examples:
        """What to replay next, at this cost to each sample."""
        if not self._shelves:
            raise ValueError("The memory has no task yet: take the first task's steps without a replay.")
        for shelf in self._shelves:
            if shelf.spent + cost > self._allowance:
                gone = shelf.cohorts.pop(0)
                shelf.cohorts = shelf.cohorts or [gone[:0]]
                self.replaced += len(shelf.cohorts[0])
                shelf.spent, self._current = 0.0, None
            shelf.spent += cost
        if self._current is None:
            joined = Examples.joined([shelf.cohorts[0] for shelf in self._shelves])
            # A sample that came with several tasks is replayed for the earliest only.
            self._current = joined[torch.from_numpy(np.unique(joined.keys.numpy(), return_index=True)[1])]
        return self._current
