"""The face generator that E2F-Net steers: a small StyleGAN2 at 128 px."""

import math
from itertools import pairwise

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from models.faces.prior.layers import LATENT, Dense, StyledConv, activated, doubled
from primeter.analysis.face.alignment import SIZE
from primeter.analysis.face.eye_encoder import WEIGHTS

WIDTHS = (256, 256, 256, 128, 64, 32)
"""Channels at 4, 8, ... 128 px."""
_WHOLE = slice(0, SIZE)
_REACH = 3  # rows that one level's blur and two convolutions look ahead


class Generator(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mapping = nn.ModuleList(Dense(LATENT, LATENT, rate=0.01) for _ in range(4))
        self.seed = nn.Parameter(torch.randn(1, WIDTHS[0], 4, 4))
        self.first = nn.ModuleList(StyledConv(before, after, 3) for before, after in pairwise(WIDTHS))
        self.second = nn.ModuleList(StyledConv(width, width, 3) for width in WIDTHS)
        self.to_rgb = nn.ModuleList(StyledConv(width, 3, 1) for width in WIDTHS)

    def to_w(self, z: Tensor) -> Tensor:
        w = functional.normalize(z, dim=1) * math.sqrt(LATENT)
        for layer in self.mapping:
            w = activated(layer(w))
        return w

    def forward(self, w: Tensor, rows: slice = _WHOLE) -> Tensor:
        """RGB in about [-1, 1]. Only what `rows` of the picture depend on is computed."""
        features = activated(self.second[0](self.seed.expand(len(w), -1, -1, -1), w))
        image: Tensor = self.to_rgb[0](features, w, demodulate=False).float()
        top = 0
        for first, second, to_rgb, wanted in zip(
            self.first, self.second[1:], self.to_rgb[1:], _needed(rows), strict=True
        ):
            kept = slice(wanted.start - 2 * top, wanted.stop - 2 * top)
            features = activated(second(activated(first(doubled(features), w)), w))[:, :, kept]
            image = doubled(image)[:, :, kept] + to_rgb(features, w, demodulate=False)
            top = wanted.start
        return image


def _needed(rows: slice) -> list[slice]:
    """The rows that must be right at 8, 16, ... 128 px."""
    levels = [rows]
    for size in (64, 32, 16, 8):
        above = levels[0]
        levels.insert(0, slice(max(0, (above.start - _REACH) // 2), min(size, (above.stop + _REACH + 1) // 2)))
    return levels


def frozen_generator() -> Generator:
    generator = Generator()
    generator.load_state_dict(load_file(WEIGHTS / "generator.safetensors"))
    return generator.requires_grad_(False).eval()
