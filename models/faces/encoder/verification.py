"""How well embeddings tell people apart."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

_MOST_PHOTOS = 6  # of one person, or a few politicians would supply most of the pairs


class Verification(NamedTuple):
    accuracy: float
    """At the best threshold, with genuine and impostor pairs weighted alike."""
    threshold: float
    """The cosine that 1% of impostor pairs reach."""
    accepted: float
    """The share of genuine pairs that reach it."""


def verify(first: Tensor, second: Tensor, people: Tensor) -> Verification:
    """Compares each photo's `first` embedding with the `second` of every later photo."""
    same = people[:, None] == people
    kept = same.tril().sum(1) <= _MOST_PHOTOS
    pairs = (kept[:, None] & kept).triu(1)
    cosines = functional.normalize(first) @ functional.normalize(second).T
    genuine, impostor = cosines[pairs & same].sort().values, cosines[pairs & ~same].sort().values
    rejected = torch.searchsorted(impostor, genuine) / len(impostor)
    accuracy = (rejected + 1 - torch.arange(len(genuine)) / len(genuine)).max() / 2
    threshold = impostor.quantile(0.99)
    return Verification(float(accuracy), float(threshold), float((genuine >= threshold).float().mean()))
