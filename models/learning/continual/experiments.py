"""Each experiment is a set of named variations on a stream's plan."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from models.learning.continual import spending
from models.learning.continual.plan import Plan
from models.learning.continual.streams import Stream, permuted_mnist
from models.learning.continual.training import Result, run

NOISES = (2.0, 4.0, 8.0)
EVERY_TEST_IMAGE = 10_000

Results = dict[str, Result]


def _noise(stream: Stream, _: bool) -> dict[str, Plan]:
    noisy = {f"noise {noise:g}": replace(stream.plan, noise=noise) for noise in NOISES}
    return {"no noise": replace(stream.plan, private=False), **noisy}


def _replay(stream: Stream, _: bool) -> dict[str, Plan]:
    return {
        "no memory": replace(stream.plan, replay=False),
        "projection only": replace(stream.plan, rehearsal=0.0),
        "projection and rehearsal": stream.plan,
    }


def _learners(stream: Stream, full: bool) -> dict[str, Plan]:
    plans = {}
    for noise in NOISES if full else (stream.plan.noise,):
        plans[f"1 learner, noise {noise:g}"] = alone = replace(stream.plan, noise=noise)
        for count in (2, 3):
            for start in ("cold", "early", "inherited"):
                plans[f"{count} learners, {start} start, noise {noise:g}"] = replace(alone, learners=count, start=start)
    return plans


def _robustness(stream: Stream, _: bool) -> dict[str, Plan]:
    return {
        "no noise": replace(stream.plan, private=False),
        "noise 4": stream.plan,
        "+ PixelDP": (noisy := replace(stream.plan, pixel_noise=True)),
        "+ per-class reference": (per_class := replace(noisy, per_class=True)),
        "+ margin memory": replace(per_class, by_margin=True),
    }


def _replacement(stream: Stream, full: bool) -> dict[str, Plan]:
    # A quarter of the memory at a time, sampled twice as often, so that samples do run out.
    plan = stream.plan
    plan = replace(
        plan, epsilon=stream.epsilon, keep=plan.keep / 4, reserves=3, replay_sampling=2 * plan.replay_sampling
    )
    plans = {f"noise {noise:g}": replace(plan, noise=noise) for noise in NOISES}
    for noise in NOISES if full else (plan.noise,):
        plans[f"2 learners, noise {noise:g}"] = replace(plan, noise=noise, learners=2)
    return {**plans, "adaptive noise": replace(plan, target=0.8)}


VARIATIONS: dict[str, Callable[[Stream, bool], dict[str, Plan]]] = {
    "noise": _noise,
    "replay": _replay,
    "learners": _learners,
    "robustness": _robustness,
    "replacement": _replacement,
}


class Laboratory:
    """Runs each plan once, however many experiments it is part of."""

    def __init__(self, stream: Stream, full: bool = False) -> None:
        self._stream, self._full, self._repeats = stream, full, 5 if full else 1
        self._done: dict[Plan, Result] = {}

    def experiment(self, name: str) -> Results:
        if name == "epsilon":
            return self._epsilon()
        if name == "tuning":
            return self._tuning()
        return {label: self._mean(label, plan) for label, plan in VARIATIONS[name](self._stream, self._full).items()}

    def _mean(self, label: str, plan: Plan) -> Result:
        if plan not in self._done:
            attacked = plan in _robustness(self._stream, self._full).values()
            tested = EVERY_TEST_IMAGE if self._full else plan.tested
            runs = [run(self._stream, replace(plan, attacked=attacked, tested=tested)) for _ in range(self._repeats)]
            self._done[plan] = {key: np.mean([each[key] for each in runs], 0).round(4).tolist() for key in runs[0]}
            figures = {key: value for key, value in self._done[plan].items() if isinstance(value, float)}
            print(f"{self._stream.name}, {label}: {figures}", file=sys.stderr)
        return self._done[plan]

    def _tuning(self) -> Results:
        plan = self._stream.plan
        grid = (
            replace(plan, rate=plan.rate * factor, rehearsal=weight) for factor in (0.5, 1, 2) for weight in (0, 1, 2)
        )
        labelled = {f"rate {each.rate:g}, rehearsal {each.rehearsal:g}": each for each in grid}
        return {label: self._mean(label, each) for label, each in labelled.items()}

    def _epsilon(self) -> Results:
        stream, results = self._stream, {}
        for noise in NOISES:
            for label, replay in (("kept in memory", True), ("never replayed", False)):
                plan = replace(stream.plan, noise=noise, replay=replay)
                budgets = (spending.budget_after(stream, plan, task + 1) for task in range(stream.tasks))
                result: Result = {"epsilon_by_task": [round(budget.epsilon, 4) for budget in budgets]}
                results[f"noise {noise:g}, {label}"] = result
        return results


def headline(data: Path) -> dict[str, float]:
    """Permuted MNIST at noise 4, on all 17 tasks and every test image. FileNotFoundError if DATA has no MNIST."""
    stream = permuted_mnist(data)
    result = run(stream, replace(stream.plan, tested=EVERY_TEST_IMAGE))
    return {key: round(value, 4) for key, value in result.items() if isinstance(value, float)}
