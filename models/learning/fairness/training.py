import warnings
from functools import cache

import torch
from opacus.accountants.utils import get_noise_multiplier
from torch import Tensor, nn

from models.learning.fairness.networks import small_network, wide_resnet
from models.learning.fairness.pictures import shifted_and_flipped
from models.learning.fairness.recipes import DELTA, EPSILON, Recipe, Scale
from primeter.learning.agem import Budget, Examples, Learner, Ledger, Release, Techniques

_IN_MEMORY = 256  # Pictures, counting each view.


class PlainLearner(Learner):
    """The same steps with neither clipping nor noise. It is four times as fast, having no gradient for each example."""

    def _noisy_gradient(self, batch: Examples, release: Release) -> Tensor:
        views, augment = self.techniques.views, self.techniques.augment
        for start in range(0, len(batch), self.techniques.chunk):
            chunk = batch[start : start + self.techniques.chunk]
            inputs, targets = chunk.inputs.repeat_interleave(views, 0), chunk.targets.repeat_interleave(views)
            torch.autograd.backward(self.loss(self.model(augment(inputs) if augment else inputs), targets).sum())
        sums = [torch.zeros_like(each) if each.grad is None else each.grad for each in self.model.parameters()]
        return torch.cat([each.flatten() for each in sums]) / (views * release.denominator)


def network(scale: Scale, recipe: Recipe, classes: int) -> nn.Module:
    return (wide_resnet if scale.wide else small_network)(recipe.layers, classes)


def train(scale: Scale, recipe: Recipe, examples: Examples, classes: int, seed: int) -> Learner:
    """The seed fixes the first weights and the augmentation. Batches and noise cannot be seeded."""
    torch.manual_seed(seed)
    model = network(scale, recipe, classes).to(examples.inputs.device)
    steps = max(1, round(recipe.epochs * len(examples) / recipe.batch))
    release, budget = _plan(recipe.epsilon or EPSILON, recipe.batch, len(examples), steps)
    rate = recipe.rate * _plan(EPSILON, recipe.batch, len(examples), steps)[0].noise / release.noise
    techniques = Techniques(
        chunk=max(1, _IN_MEMORY // recipe.views),
        augment=shifted_and_flipped if recipe.views > 1 else None,
        views=recipe.views,
        averaging=scale.averaging,
        sharpness=recipe.sharpness,
    )
    kind, momentum = (PlainLearner, 0.9) if recipe.epsilon is None else (Learner, 0.0)
    optimizer = torch.optim.SGD(model.parameters(), rate, momentum)
    learner = kind(model, nn.CrossEntropyLoss(reduction="none"), optimizer, Ledger(budget), techniques=techniques)
    for _ in range(steps):
        learner.step(examples, release)
    return learner


@cache
def _plan(epsilon: float, batch: int, size: int, steps: int) -> tuple[Release, Budget]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Optimal order")  # Said of values that the search only passes through.
        noise = get_noise_multiplier(target_epsilon=epsilon, target_delta=DELTA, sample_rate=batch / size, steps=steps)
    release = Release(noise, denominator=batch, sampling=batch / size)
    return release, Budget.covering([(release, steps)], DELTA)
