"""When the model is released and what each release costs. Nothing here depends on what a decision was."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from primeter.learning.accounting import Budget, Ledger, Release
from primeter.learning.accounting.budget import HEADROOM
from primeter.learning.personal.beliefs import Values

BUDGET = Budget(accounting="pure")


@dataclass(frozen=True, slots=True)
class Schedule:
    """Costs are shares of one example's budget."""

    batch: int = 10
    learning: float = 0.98
    """Of an example's first release, while the model still falls short."""
    settled: float = 0.92
    """The same, once the model foresees the releases. The rest goes to replays."""
    replay: float = 0.02
    term: float = 20.0
    """What one learner may spend over all its releases before it hands over."""


class Sample(NamedTuple):
    key: int
    batch: int
    cell: int
    sign: int
    spent: float


@dataclass(frozen=True, slots=True)
class Course:
    """Where one series of releases stands."""

    released: int = 0
    noise: float | None = None
    serving: int = 0
    learners: Mapping[int, float] = field(default_factory=dict)
    memory_from: int = 0
    """The batch with which the newest learner started."""


class Job(NamedTuple):
    schedule: Schedule
    fresh: Sequence[Sample]
    release: Release
    memory: Sequence[Sample]
    replay: Release | None
    expected: Values
    """For each cell, the sign that the released model is sure of, or 0."""


class Step(NamedTuple):
    counts: Values
    next_noise: float


class Charged(NamedTuple):
    job: Job
    course: Course
    spent: dict[int, float]


def charge(schedule: Schedule, course: Course, samples: Sequence[Sample], expected: Values) -> Charged:
    """For the next batch. Store `course` and `spent` before anyone sees the job."""
    release = BUDGET.release(schedule.learning)
    release = replace(release, noise=course.noise or release.noise)
    replay = BUDGET.release(schedule.replay) if schedule.replay and course.released else None
    spent = {sample.key: sample.spent for sample in samples}
    ledger = Ledger(BUDGET, spent, course.learners, schedule.term, course.serving)
    serving, *starting = ledger.on_duty(sum(BUDGET.cost(each) for each in (release, replay) if each) * HEADROOM)

    def paying(first: int, last: int, at: Release | None) -> list[Sample]:
        if at is None:
            return []
        asked = [sample for sample in samples if first <= sample.batch <= last]
        paid = ledger.charge(serving, [sample.key for sample in asked], BUDGET.cost(at))
        for successor in starting:  # it learns from the very same release, for which the samples have paid
            ledger.charge(successor, [], BUDGET.cost(at))
        return [sample for sample, pays in zip(asked, paid, strict=True) if pays]

    batch = course.released
    fresh, memory = paying(batch, batch, release), paying(course.memory_from, batch - 1, replay)
    on_duty = {learner: share for learner, share in ledger.learners.items() if learner >= serving}
    after = Course(batch + 1, course.noise, serving, on_duty, batch if starting else course.memory_from)
    job = Job(schedule, fresh, release, memory, replay, expected)
    paid = ledger.samples
    return Charged(job, after, {sample.key: paid[sample.key] for sample in (*fresh, *memory)})
