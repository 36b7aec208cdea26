"""CIFAR as the experiments see it: shuffled once, resized, and skewed towards grey by class (Wang et al. 2020)."""

from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor
from torch.nn import functional

from models.learning.datasets import Split

_LUMA = (0.299, 0.587, 0.114)


@dataclass(frozen=True)
class Pictures:
    colour: Tensor
    labels: Tensor
    coins: Tensor
    """One for each picture, so that it is grey or not alike in every run."""

    @classmethod
    def prepared(cls, split: Split, side: int) -> Self:
        random = torch.Generator().manual_seed(0)
        order = torch.randperm(len(split.labels), generator=random)
        resized = functional.adaptive_avg_pool2d(split.images.float(), side)
        # Constants, since the data's own mean and spread would be an unaccounted release.
        return cls((resized[order] - 128) / 64, split.labels[order], torch.rand(len(order), generator=random))

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: Tensor | slice) -> Self:
        return type(self)(self.colour[rows], self.labels[rows], self.coins[rows])

    @property
    def grey(self) -> Tensor:
        return (self.colour * torch.tensor(_LUMA)[:, None, None]).sum(1, keepdim=True).expand_as(self.colour)

    def skewed(self, skew: float | None) -> Tensor:
        """This share of each odd class is grey, and of each even class in colour. Without a skew all are in colour."""
        if skew is None:
            return self.colour
        greyed = (self.coins < skew) == (self.labels % 2 == 1)
        return torch.where(greyed[:, None, None, None], self.grey, self.colour)


def shifted_and_flipped(inputs: Tensor) -> Tensor:
    count, side = len(inputs), inputs.shape[-1]
    reach = side // 8
    windows = functional.pad(inputs, (reach,) * 4, "reflect").unfold(2, side, 1).unfold(3, side, 1)
    down, across = torch.randint(2 * reach + 1, (2, count))
    shifted, flipped = windows[torch.arange(count), :, down, across], torch.rand(count) < 0.5
    shifted[flipped] = shifted[flipped].flip(-1)
    return shifted
