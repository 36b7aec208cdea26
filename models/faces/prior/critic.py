"""The discriminator that the generator is trained against."""

import math
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.faces.prior.generator import WIDTHS
from models.faces.prior.layers import Dense, activated
from primeter.analysis.face.alignment import SIZE

GROUP = 8
"""Pictures whose variety the critic sees together. A batch is a multiple of it."""
_SHIFT = 12


class _Conv(nn.Module):
    def __init__(self, inputs: int, outputs: int, kernel: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, inputs, kernel, kernel))
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, features: Tensor) -> Tensor:
        return functional.conv2d(features, self.weight / math.sqrt(self.weight[0].numel()), self.bias, padding="same")


class _Halving(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.first, self.second, self.skip = (
            _Conv(inputs, inputs, 3),
            _Conv(inputs, outputs, 3),
            _Conv(inputs, outputs, 1),
        )

    def forward(self, features: Tensor) -> Tensor:
        changed = functional.avg_pool2d(activated(self.second(activated(self.first(features)))), 2)
        return changed.add(self.skip(functional.avg_pool2d(features, 2))) / math.sqrt(2)


class Critic(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.from_rgb = _Conv(3, WIDTHS[-1], 1)
        self.blocks = nn.Sequential(*(_Halving(before, after) for before, after in pairwise(reversed(WIDTHS))))
        self.last = _Conv(WIDTHS[0] + GROUP, WIDTHS[0], 3)
        self.hidden, self.verdict = Dense(WIDTHS[0] * 16, 256), Dense(256, 1)

    def forward(self, image: Tensor) -> Tensor:
        features = self.blocks(activated(self.from_rgb(_disturbed(image))))
        groups = features.float().reshape(len(features) // GROUP, GROUP, GROUP, -1)
        variety = (groups.var(1, correction=0) + 1e-8).sqrt().mean(2).repeat_interleave(GROUP, 0)
        features = torch.cat([features, variety[:, :, None, None].expand(-1, -1, 4, 4).to(features.dtype)], 1)
        verdict: Tensor = self.verdict(activated(self.hidden(activated(self.last(features)).flatten(1))))
        return verdict.float()


def _disturbed(images: Tensor) -> Tensor:
    """Differentiable changes of colour and place (Zhao et al. 2020), or the critic would learn the photos by heart."""
    count, device = len(images), images.device
    amounts, applied = torch.rand(2, 3, count, 1, 1, 1, device=device)
    brightness, saturation, contrast = (amounts - 0.5) * (applied < 0.7)
    images = images + brightness * 0.6
    images = images + (images - images.mean(1, keepdim=True)) * saturation
    images = images + (images - images.mean((1, 2, 3), keepdim=True)) * contrast * 0.7
    rows, columns = torch.arange(SIZE, device=device) + torch.randint(2 * _SHIFT + 1, (2, count, 1), device=device)
    padded = functional.pad(images, (_SHIFT,) * 4).permute(0, 2, 3, 1)
    return padded[torch.arange(count, device=device)[:, None, None], rows[:, :, None], columns[:, None]].permute(
        0, 3, 1, 2
    )
