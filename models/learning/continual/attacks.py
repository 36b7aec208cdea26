"""White-box attacks within a box of `size` around each input."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor


@dataclass(frozen=True)
class Attack:
    steps: int
    stride: float
    """Each step's length, as a share of the size."""
    momentum: float = 0.0
    random_start: bool = False

    def __call__(self, loss: Callable[[Tensor], Tensor], inputs: Tensor, size: float, pixels: bool) -> Tensor:
        low, high = inputs - size, inputs + size
        if pixels:
            low, high = low.clamp(min=0), high.clamp(max=1)
        changed = torch.lerp(low, high, torch.rand_like(inputs)) if self.random_start else inputs
        heading = torch.zeros_like(inputs)
        for _ in range(self.steps):
            changed = changed.detach().requires_grad_()
            (slope,) = torch.autograd.grad(loss(changed).sum(), changed)
            unit = torch.nn.functional.normalize(slope.flatten(1), p=1).view_as(inputs)
            heading = self.momentum * heading + unit
            changed = (changed.detach() + self.stride * size * heading.sign()).clamp(low, high)
        return changed


ATTACKS = {
    "FGSM": Attack(steps=1, stride=1.0),  # Goodfellow et al. 2015
    "I-FGSM": Attack(steps=10, stride=0.1),  # Kurakin et al. 2017
    "MIM": Attack(steps=10, stride=0.1, momentum=1.0),  # Dong et al. 2018
    "PGD": Attack(steps=10, stride=0.25, random_start=True),  # Madry et al. 2018
}
