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
    noise, sampling, steps = 1.5, 0.04, 2250
    theirs = RDPAccountant()
    theirs.history = [(noise, sampling, steps)]
    ours = Budget.covering([(Release(noise, sampling=sampling), steps)])
    return {"ours": round(ours.epsilon, 4), "opacus": round(theirs.get_epsilon(ours.delta), 4), "known": 7.329}


def canary_bound(runs: int, *, noiseless: bool = False, confidence: float = 0.95) -> float:
    """Each run releases a whole batch of canaries, one to a cell, or the same batch empty.

    The attacker sees the step itself, at the least noise that the schedule allows: more than the weights show.
    """
    schedule, kind = Schedule(), partial(CountingLearner, unsafe_without_noise=noiseless)
    canaries = [Sample(key=cell, batch=1, cell=cell, sign=1, spent=0) for cell in range(schedule.batch)]

    def scores(samples: list[Sample]) -> list[float]:
        job = charge(schedule, Course(released=1), samples, np.zeros(_CELLS)).job
        return [count for _ in range(runs) for count in train(job, kind).counts[: schedule.batch]]

    return round(epsilon_at_least(scores(canaries), scores([]), BUDGET.delta, confidence), 3)
