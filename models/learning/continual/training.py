"""One run through a stream."""

import math
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import cast

import torch

from models.learning.continual import scoring, spending
from models.learning.continual.networks import Network
from models.learning.continual.plan import Plan
from models.learning.continual.streams import TASKS, Stream
from primeter.learning.agem import (
    Examples,
    Learner,
    Ledger,
    Memory,
    Replay,
    Techniques,
    adapt_noise,
    margins,
)

MARGIN_DRAWS = 50
NOISE_BOUNDS = (2.0, 8.0)

Result = dict[str, float | list[float]]


@dataclass
class Student:
    """A learner with its own memory."""

    stream: Stream
    plan: Plan
    learner: Learner
    memory: Memory
    tasks: list[int] = field(default_factory=list)

    @property
    def network(self) -> Network:
        return cast(Network, self.learner.model)

    def learn(self, task: int, train: Examples, noise: float) -> None:
        fresh, again = spending.releases(self.stream, replace(self.plan, noise=noise))
        classes = range(self.stream.classes) if self.plan.per_class else None
        cost = self.learner.ledger.budget.cost(again)
        for _ in range(self.plan.steps):
            replaying = self.plan.replay and self.tasks
            replay = Replay(self.memory.recall(cost), again, classes, self.plan.rehearsal) if replaying else None
            self.learner.step(train, fresh, replay)
            if self.plan.pixel_noise:
                self.network.guard(scoring.ATTACK_SIZE)
        self.tasks.append(task)

    def remember(self, task: int, train: Examples) -> None:
        # Where tasks share their images, each image may be replayed for one task only, so that no image pays twice.
        candidates = train[train.keys % TASKS == task] if self.stream.shared else train
        admitted = None
        if self.plan.by_margin:
            scores = scoring.scores(self.stream, self.network, candidates, MARGIN_DRAWS)
            admitted = margins(scores, candidates.targets % self.stream.classes, MARGIN_DRAWS) > 0
        self.memory.add(candidates, admitted)


def enrol(stream: Stream, plan: Plan, ledger: Ledger, earlier: list[Student]) -> Student:
    network = stream.network()
    if earlier and plan.start == "inherited":
        network.load_state_dict(earlier[-1].network.state_dict())
    ghost = isinstance(network.first, torch.nn.Linear)
    learner = Learner(
        network,
        stream.loss,
        torch.optim.SGD(network.parameters(), plan.rate),
        ledger,
        number=len(earlier),
        techniques=Techniques(chunk=2048 if ghost else 64, ghost=ghost),
        unsafe_without_noise=not plan.private,
    )
    # A sample in the memory keeps back what the stream will ask of it.
    fresh_cost = ledger.budget.cost(spending.releases(stream, plan)[0])
    left = 1 - fresh_cost * spending.fresh_steps(stream, plan, stream.tasks)
    return Student(stream, plan, learner, Memory(plan.keep, left if plan.epsilon else math.inf, plan.reserves))


def run(stream: Stream, plan: Plan) -> Result:
    """Lists have one entry for each task. A task is answered by the learner that was serving when it came."""
    ledger = spending.open_ledger(stream, plan)
    students: list[Student] = []
    answering: list[Student] = []
    history: list[list[float]] = []
    noises, replaced = [plan.noise], []
    for task in range(stream.tasks):
        train = stream.train(task)
        on_duty = ledger.on_duty(spending.task_cost(stream, plan, ledger.budget), plan.start == "early")
        for number in on_duty[: plan.learners - ledger.serving]:
            if number == len(students):
                students.append(enrol(stream, plan, ledger, students))
            students[number].learn(task, train, noises[-1])
            students[number].remember(task, train if number == ledger.serving else train[:0])
        answering.append(students[ledger.serving])
        noises.append(_next_noise(answering[-1], train, noises[-1]))
        replaced.append(float(sum(student.memory.replaced for student in students)))
        tests = (stream.test(seen, plan.tested) for seen in range(task + 1))
        history.append(
            [scoring.accuracy(stream, each.network, test) for each, test in zip(answering, tests, strict=True)]
        )
    result: Result = {
        "accuracy": fmean(history[-1]),
        "forgetting": scoring.forgetting(history),
        "accuracy_when_learned": fmean(row[-1] for row in history),
        "accuracy_by_task": [fmean(row) for row in history],
        "replaced_by_task": replaced,
        "noise_by_task": noises[:-1],
    }
    if plan.private:
        result["epsilon"] = ledger.budget.epsilon
        result["most_spent"] = max(ledger.samples.values())
    if plan.attacked:
        tests = (stream.test(task, plan.tested // 10) for task in range(stream.tasks))
        found = [scoring.robustness(stream, each.network, test) for each, test in zip(answering, tests, strict=True)]
        result |= {name: fmean(each[name] for each in found) for name in found[0]}
    return result


def _next_noise(student: Student, train: Examples, noise: float) -> float:
    if student.plan.target is None:
        return noise
    release, _ = spending.releases(student.stream, replace(student.plan, noise=noise))
    quality = student.learner.measure(train, student.stream.right, release)
    return adapt_noise(release, quality, student.plan.target, NOISE_BOUNDS).noise
