"""Checks of ε itself: against Opacus, and with canaries."""

from functools import partial

import numpy as np
from opacus.accountants import RDPAccountant

from primeter.learning.accounting import Budget, Release
from primeter.learning.audit.canaries import epsilon_at_least
from primeter.learning.personal.schedule import BUDGET, Course, Sample, Schedule, charge
from primeter.learning.personal.training import CountingLearner, train

_CELLS = 64


def against_opacus() -> dict[str, float]:
    """Our accountant takes each step's divergence from Opacus, so only `integrated` is independent of it."""
    noise, sampling, steps = 1.5, 0.04, 2250
    theirs = RDPAccountant()
    theirs.history = [(noise, sampling, steps)]
    ours = Budget.covering([(Release(noise, sampling=sampling), steps)])
    found = {
        "ours": ours.epsilon,
        "opacus": theirs.get_epsilon(ours.delta),
        "integrated": _integrated(noise, sampling, steps, ours.delta),
    }
    return {name: round(epsilon, 4) for name, epsilon in found.items()}


def _integrated(noise: float, sampling: float, steps: int, delta: float) -> float:
    """The Rényi divergence from its definition, summed on a grid, at the best of the orders from 1.1 to 10.9."""
    outputs, orders = np.linspace(-40, 40, 8001) * noise, np.arange(11, 110) / 10
    absent = np.exp(-((outputs / noise) ** 2) / 2)
    ratio = 1 - sampling + sampling * np.exp((2 * outputs - 1) / (2 * noise**2))
    divergences = np.log(ratio ** orders[:, None] @ absent / absent.sum()) / (orders - 1)
    return float(np.min(steps * divergences + np.log(1 - 1 / orders) - np.log(delta * orders) / (orders - 1)))


def canary_bound(runs: int, *, noiseless: bool = False, confidence: float = 0.95) -> float:
    """Each run releases a whole batch of canaries, one to a cell, or the same batch empty.

    The attacker sees the step itself, at the least noise that the schedule allows: more than the weights show.
    That is an example's first release only: its replays are left to the ledgers.
    """
    schedule, kind = Schedule(), partial(CountingLearner, unsafe_without_noise=noiseless)
    canaries = [Sample(key=cell, batch=1, cell=cell, sign=1, spent=0) for cell in range(schedule.batch)]

    def scores(samples: list[Sample]) -> list[float]:
        job = charge(schedule, Course(released=1), samples, np.zeros(_CELLS)).job
        return [count for _ in range(runs) for count in train(job, kind).counts[: schedule.batch]]

    return round(epsilon_at_least(scores(canaries), scores([]), BUDGET.delta, confidence), 3)
