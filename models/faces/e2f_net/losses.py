"""Distances between two batches of pictures in [-1, 1]."""

import torch
from torch import Tensor
from torch.nn import functional

WINDOW = 11
_SCALE_WEIGHTS = (0.05, 0.33, 0.35, 0.27)  # the four finest of Wang et al. 2003, rescaled: 128 px has no fifth
_STRUCTURE_SHARE = 0.84


def perceptual(made: list[Tensor], real: list[Tensor]) -> Tensor:
    return torch.stack([(one - other).abs().mean().float() for one, other in zip(made, real, strict=True)]).sum()


def style(made: list[Tensor], real: list[Tensor]) -> Tensor:
    return perceptual([_gram(features) for features in made], [_gram(features) for features in real])


def _gram(features: Tensor) -> Tensor:
    flat = features.flatten(2)
    return (flat @ flat.mT).float() / flat.shape[2]


def reconstruction(made: Tensor, real: Tensor) -> Tensor:
    """Multi-scale SSIM mixed with L1 (Zhao et al. 2017)."""
    pixels = (made - real).abs().mean()
    similarity = torch.ones(len(made))
    for weight in _SCALE_WEIGHTS:
        brightness, structure = ssim_terms(made, real)
        term = brightness * structure if weight == _SCALE_WEIGHTS[-1] else structure
        similarity = similarity * term.mean((1, 2, 3)).clamp(min=0.02) ** weight
        made, real = functional.avg_pool2d(made, 2), functional.avg_pool2d(real, 2)
    return _STRUCTURE_SHARE * (1 - similarity.mean()) + (1 - _STRUCTURE_SHARE) * pixels


def ssim_terms(made: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
    """The two maps whose product is SSIM (Wang et al. 2004: Gaussian windows, wholly inside the picture)."""
    size, reach = made.shape[-1], WINDOW // 2
    offsets = torch.arange(size) - torch.arange(reach, size - reach)[:, None]
    window = functional.normalize((-(offsets**2) / (2 * 1.5**2)).exp() * (offsets.abs() <= reach), p=1)
    one, other = (made + 1) / 2, (real + 1) / 2
    first, second, squares, product = window @ torch.stack([one, other, one**2 + other**2, one * other]) @ window.T
    means = first**2 + second**2
    brightness = (2 * first * second + 0.01**2) / (means + 0.01**2)
    return brightness, (2 * (product - first * second) + 0.03**2) / (squares - means + 0.03**2)
