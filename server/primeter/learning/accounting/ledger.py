import math
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from primeter.learning.accounting.budget import Budget


class OverBudget(Exception):
    pass


class Ledger:
    """The shares of the budget spent by each sample, over all learners, and by each learner.

    A learner is charged for every release that it makes: what a sample would pay for being in all of them. It retires
    at `allowance`. The guarantee rests on the samples' entries alone, which are as private as the samples themselves.
    """

    def __init__(
        self,
        budget: Budget,
        samples: Mapping[int, float] | None = None,
        learners: Mapping[int, float] | None = None,
        allowance: float | None = None,
        serving: int = 0,
    ) -> None:
        self.budget, self.allowance, self.serving = budget, allowance, serving
        self.learners = dict(learners or {})
        entries = sorted((samples or {}).items())
        self._keys = np.array([key for key, _ in entries], np.int64)
        self._shares = np.array([share for _, share in entries], np.float64)
        if not all(0 <= share < math.inf for share in (*self._shares, *self.learners.values())):
            raise ValueError("This ledger is damaged: a share is negative or not finite. Treat its samples as spent.")

    @classmethod
    def load(cls, dumped: Mapping[str, Any]) -> Self:
        samples, learners = dict(dumped["samples"]), dict(dumped["learners"])
        return cls(Budget(**dumped["budget"]), samples, learners, dumped["allowance"], dumped["serving"])

    def dump(self) -> dict[str, Any]:
        """Plain values that survive JSON."""
        return {
            "budget": asdict(self.budget),
            "samples": [list(entry) for entry in self.samples.items()],
            "learners": [list(entry) for entry in self.learners.items()],
            "allowance": self.allowance,
            "serving": self.serving,
        }

    @property
    def samples(self) -> dict[int, float]:
        return dict(zip(self._keys.tolist(), self._shares.tolist(), strict=True))

    def spent(self, keys: ArrayLike) -> NDArray[np.float64]:
        rows, known = self._find(np.asarray(keys, np.int64))
        shares = np.zeros(len(rows))
        shares[known] = self._shares[rows[known]]
        return shares

    def charge(self, learner: int, keys: ArrayLike, cost: float) -> NDArray[np.bool_]:
        """Charges the samples that can afford it, and says which they are. The others must stay out of the release."""
        wanted = np.asarray(keys, np.int64)
        if not 0 < cost <= 1:
            raise OverBudget(f"One release would cost {cost:.3g} budgets. Add noise, or use Budget.release(share).")
        if (np.diff(np.sort(wanted)) == 0).any():
            raise ValueError("A sample is twice in one release, which would double its effect. Pass each key once.")
        if not self._lasts(learner, cost):
            raise OverBudget(f"Learner {learner} is spent. Ask Ledger.on_duty which learner takes over.")
        self.learners[learner] = self.learners.get(learner, 0.0) + cost
        rows, known = self._find(wanted)
        if not known.all():
            new = np.sort(wanted[~known])
            places = np.searchsorted(self._keys, new)
            self._keys, self._shares = np.insert(self._keys, places, new), np.insert(self._shares, places, 0.0)
            rows, _ = self._find(wanted)
        paying = self._shares[rows] + cost <= 1
        self._shares[rows[paying]] += cost
        return paying

    def on_duty(self, task_cost: float, early_start: bool = True) -> tuple[int, ...]:
        """Who learns the next task: the serving learner, then its successor if this task is its last (thesis 6.4.1).

        A learner that could not finish the task hands over before it, so none stops half-way.
        """
        if self.allowance is not None and task_cost > self.allowance:
            raise OverBudget("One task costs more than a learner's allowance. Raise the allowance, or add noise.")
        while not self._lasts(self.serving, task_cost):
            self.serving += 1
        last_task = not self._lasts(self.serving, 2 * task_cost)
        successor_would_serve = self._lasts(self.serving + 1, 2 * task_cost)
        if early_start and last_task and successor_would_serve:
            return self.serving, self.serving + 1
        return (self.serving,)

    def _lasts(self, learner: int, cost: float) -> bool:
        return self.allowance is None or self.learners.get(learner, 0.0) + cost <= self.allowance

    def _find(self, keys: NDArray[np.int64]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        rows = np.searchsorted(self._keys, keys)
        known = rows < len(self._keys)
        known[known] = self._keys[rows[known]] == keys[known]
        return rows, known
