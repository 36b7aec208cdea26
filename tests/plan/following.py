"""One stored account's plan, as its owner follows it."""

from primeter.domain.account import Network
from primeter.services.plan import history, listing, steps, ticking


class Following:
    def __init__(self, library, network, id):
        self.library, self.installation, self.key = library, library.installation, (Network(network), id)

    @property
    def plan(self):
        return steps.clean_up_plan(self.installation, self.key)

    @property
    def score(self):
        return self.library.standing(*self.key).score

    @property
    def past(self):
        return history.over_time(self.installation, self.library.standing(*self.key).account).points

    def step(self, words):
        return next(step for step in self.plan.steps if words in step.title)

    def tasks(self, step, *page):
        return listing.list_tasks(self.installation, self.key, step.id, *page)

    def tick(self, step, *only):
        return ticking.tick(self.installation, self.key, step.id, *only)

    def undo(self, ticked):
        ticking.undo(self.installation, self.key, ticked.tick)

    def skip(self, words):
        step = self.step(words)
        ticking.skip(self.installation, self.key, step.id, step.topics[0].name)

    def follow(self):
        """Ticks every step of the plan as first shown, and checks each promise."""
        promised = self.plan.steps
        for step in promised:
            assert self.tick(step).after == self.score == step.after, step.title
        return promised
