"""Finds, in closed form, the directions in which people differ more than one person's photos do."""

import torch
from torch import Tensor

_COMPONENTS = 400
_SHRINKAGE = 0.4


def discriminant(features: Tensor, people: Tensor, dimensions: int) -> tuple[Tensor, Tensor]:
    """A linear layer's weight and bias. `features` is photos by copies by features; the first copy is not worn."""
    if len(features) < dimensions:
        raise ValueError(f"The encoder needs at least {dimensions} photos to learn from, and got {len(features)}.")
    centre = features.mean((0, 1))
    centred = features - centre
    components = torch.svd_lowrank(centred[:, 0], _COMPONENTS, niter=2)[2]
    points = centred @ components
    noise = _within_people(points.mean(1), people) + _scatter((points[:, 1:] - points[:, :1]).flatten(0, 1)) / 4
    variances, axes = torch.linalg.eigh(noise + _SHRINKAGE * noise.diagonal().mean() * torch.eye(len(noise)))
    whitening = axes / variances.sqrt()
    ratios, axes = torch.linalg.eigh(_scatter(points[:, 0] @ whitening))
    weighted = whitening @ axes * (ratios.clamp(min=0) / (ratios + 1)).sqrt()
    weight = (components @ weighted[:, -dimensions:]).T
    return weight, -weight @ centre


def _scatter(rows: Tensor) -> Tensor:
    return rows.T @ rows / len(rows)


def _within_people(points: Tensor, people: Tensor) -> Tensor:
    """A much photographed person counts by the square root of their photos."""
    _, person, counts = torch.unique(people, return_inverse=True, return_counts=True)
    means = torch.zeros(len(counts), points.shape[1]).index_add(0, person, points) / counts[:, None]
    residuals, weights = points - means[person], counts[person].rsqrt()
    return torch.mm((residuals * weights[:, None]).T, residuals) / torch.sum(weights * (1 - 1 / counts[person]))
