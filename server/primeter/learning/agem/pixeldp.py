"""PixelDP (Lecuyer et al. 2019; thesis 6.4.3.1). Its noise steadies predictions; it does not protect training data."""

import math
from collections.abc import Callable
from typing import Self

import torch
from torch import Tensor, nn

CONFIDENCE = 0.95


class NoiseLayer(nn.Module):
    """Goes straight after the first layer, and stays on for prediction."""

    def __init__(self, deviation: float) -> None:
        super().__init__()
        self.deviation = deviation

    @classmethod
    def against(cls, attack: float, epsilon: float = 1.0, delta: float = 0.05, sensitivity: float = 1.0) -> Self:
        """For an attack of this L2 size. Dwork and Roth 2014, theorem A.1."""
        if not 0 < epsilon <= 1:
            raise ValueError("This formula holds for an epsilon above 0 and at most 1.")
        return cls(math.sqrt(2 * math.log(1.25 / delta)) * sensitivity * attack / epsilon)

    def forward(self, hidden: Tensor) -> Tensor:
        return hidden + self.deviation * torch.randn_like(hidden)


@torch.no_grad()
def expected_scores(model: Callable[[Tensor], Tensor], inputs: Tensor, draws: int) -> Tensor:
    return torch.stack([model(inputs).softmax(1) for _ in range(draws)]).mean(0)


def margins(scores: Tensor, labels: Tensor, draws: int | None = None) -> Tensor:
    """How far the right class leads; given the `draws` behind the scores, how far it surely does (thesis 6.4.3.3).

    Compare it with a fixed threshold. The thesis uses the batch's mean margin, through which samples affect each other.
    """
    right, rival = _bounds(scores, labels, draws)
    return right - rival


def stretch(layer: nn.Linear | nn.Conv2d) -> float:
    """The most that the layer lengthens a change of its input: its L2 sensitivity.

    That is the largest singular value; for a zero-padded convolution, times the root of its window's area at most
    (Tsuzuku et al. 2018, corollary 1).
    """
    weight = layer.weight.detach()
    return float(torch.linalg.matrix_norm(weight.flatten(1), 2)) * math.sqrt(math.prod(weight.shape[2:]))


def certified_radii(scores: Tensor, labels: Tensor, draws: int, noise: NoiseLayer, sensitivity: float) -> Tensor:
    """The L2 distance within which no change of the input makes the expected answer wrong; 0 if there is none.

    PixelDP's argument with the Gaussian's exact trade-off curve (Cohen et al. 2019, theorem 1; for soft scores, Salman
    et al. 2019, lemma 2). The sensitivity is the `stretch` of the layer before the noise.
    """
    right, rival = (torch.special.ndtri(bound) for bound in _bounds(scores, labels, draws))
    lead: Tensor = (right - rival).clamp(min=0)
    return noise.deviation / (2 * sensitivity) * lead


def _bounds(scores: Tensor, labels: Tensor, draws: int | None) -> tuple[Tensor, Tensor]:
    # Hoeffding's inequality, for all classes at once.
    error = math.sqrt(math.log(2 * scores.shape[1] / (1 - CONFIDENCE)) / (2 * draws)) if draws else 0.0
    right = scores.gather(1, labels[:, None])[:, 0]
    rival = scores.scatter(1, labels[:, None], 0.0).amax(1)
    return (right - error).clamp(min=0), (rival + error).clamp(max=1)
