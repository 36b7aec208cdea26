"""What a plan releases, and what that costs the sample that is used most."""

import math

from models.learning.continual.plan import Plan
from models.learning.continual.streams import Stream
from primeter.learning.accounting import Budget, Ledger, Release
from primeter.learning.accounting.budget import HEADROOM


def releases(stream: Stream, plan: Plan) -> tuple[Release, Release]:
    """The fresh one and the replay. With one denominator, a replayed example weighs as much as a fresh one."""
    batch = stream.size * plan.sampling
    return Release(plan.noise, 1.0, batch, plan.sampling), Release(plan.noise, 1.0, batch, plan.replay_sampling)


def fresh_steps(stream: Stream, plan: Plan, tasks: int) -> int:
    overlaps = plan.learners - 1 if plan.start == "early" else 0
    return plan.steps * (tasks + overlaps if stream.shared else 1 + min(overlaps, 1))


def budget_after(stream: Stream, plan: Plan, tasks: int) -> Budget:
    """Enough for a sample of the first task that stays in the memory."""
    fresh, replay = releases(stream, plan)
    replays = plan.steps * (min(tasks, _tasks_each(stream, plan)) - 1) if plan.replay else 0
    return Budget.covering([(fresh, fresh_steps(stream, plan, tasks)), (replay, replays)])


def task_cost(stream: Stream, plan: Plan, budget: Budget) -> float:
    return plan.steps * sum(map(budget.cost, releases(stream, plan)))


def open_ledger(stream: Stream, plan: Plan) -> Ledger:
    budget = Budget.sampled(plan.epsilon) if plan.epsilon else budget_after(stream, plan, stream.tasks)
    allowance = _tasks_each(stream, plan) * task_cost(stream, plan, budget) * HEADROOM
    return Ledger(budget, allowance=allowance if plan.learners > 1 else None)


def _tasks_each(stream: Stream, plan: Plan) -> int:
    return math.ceil((stream.tasks + (plan.learners - 1) * (plan.start == "early")) / plan.learners)
