"""E2F-GAN: predicted edges guide a coarse face, which a U-Net refines."""

from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.parametrizations import spectral_norm

from models.faces.e2f_gan.blocks import (
    ChannelSpatialAttention,
    DilationPyramid,
    Gated,
    GatedResidual,
    SelfAttention,
    enlarging,
    plain,
    to_pixels,
)
from primeter.analysis.face.alignment import BAND, SIZE

_WIDTH = 64


class Stages(NamedTuple):
    edge_logits: Tensor
    coarse: Tensor
    refined: Tensor


def edges(images: Tensor) -> Tensor:
    """Canny's edges, as 0 and 1."""
    greys = (images.mean(1) * 127.5 + 127.5).byte().contiguous().numpy()
    found = np.stack([cv2.Canny(cv2.GaussianBlur(grey, (0, 0), 1.5), 30, 70) for grey in greys])
    return torch.from_numpy(found)[:, None] / 255


def _on_canvas(band: Tensor) -> Tensor:
    return functional.pad(band, (0, 0, BAND.start, SIZE - BAND.stop))


def _joined(*parts: Tensor) -> Tensor:
    return torch.cat(parts, 1).contiguous(memory_format=torch.channels_last)


class Refiner(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList([plain(4, 16, 2), plain(16, 32, 2), plain(32, _WIDTH, 2)])
        self.middle = nn.Sequential(DilationPyramid(_WIDTH), SelfAttention(_WIDTH), DilationPyramid(_WIDTH))
        self.up = nn.ModuleList([enlarging(_WIDTH, 32), enlarging(32, 16), to_pixels(16, 3)])

    def forward(self, coarse: Tensor, outline: Tensor) -> Tensor:
        features, skips = _joined(coarse, outline), []
        for layer in self.down:
            features = layer(features)
            skips.append(features)
        features = self.middle(features)
        for layer in self.up:
            features = layer(features + skips.pop())
        return coarse.add(features, alpha=0.2)


class E2FGan(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.edge_predictor = nn.Sequential(
            *(plain(5, 16, 2), plain(16, 32, 2), plain(32, 32, 2), plain(32, _WIDTH, 2)),
            *(DilationPyramid(_WIDTH), DilationPyramid(_WIDTH)),
            *(enlarging(_WIDTH, 32), enlarging(32, 16), enlarging(16, 16), to_pixels(16, 1)),
        )
        self.fine_encoder = nn.Sequential(
            *(Gated(4, 8, 2), Gated(8, 16, 2), Gated(16, 32, 2), Gated(32, 32)),
            *(Gated(32, _WIDTH, 2), Gated(_WIDTH, _WIDTH), Gated(_WIDTH, _WIDTH)),
            *(GatedResidual(_WIDTH, dilation) for dilation in (1, 2, 3)),
        )
        self.pose_encoder = nn.Sequential(
            *(plain(5, 16, 2), plain(16, 32, 2), plain(32, 32, 2)),
            *(plain(32, 32), plain(32, _WIDTH, 2), plain(_WIDTH, _WIDTH)),
            *(DilationPyramid(_WIDTH) for _ in range(3)),
        )
        self.decoder = nn.Sequential(
            ChannelSpatialAttention(_WIDTH * 2),
            *(plain(_WIDTH * 2, _WIDTH * 2), enlarging(_WIDTH * 2, _WIDTH), enlarging(_WIDTH, 32)),
            *(plain(32, 32), enlarging(32, 16), to_pixels(16, 3)),
        )
        # Faces are aligned, so where a feature lies says much about what belongs there.
        self.place = nn.Parameter(torch.randn(1, _WIDTH * 2, SIZE // 16, SIZE // 16) * 0.5)
        self.refiner = Refiner()

    def forward(self, band: Tensor) -> Stages:
        known = _on_canvas(torch.ones_like(band[:, :1]))
        shown, seen_edges = _joined(_on_canvas(band), known), _on_canvas(edges(band))
        edge_logits = self.edge_predictor(_joined(shown, seen_edges)).float()
        outline = torch.sigmoid(edge_logits).detach().lerp(seen_edges, known)
        features = _joined(self.fine_encoder(shown), self.pose_encoder(_joined(shown, outline)))
        coarse = self.decoder(features + self.place.to(features.dtype)).float().tanh().lerp(shown[:, :3], known)
        return Stages(edge_logits, coarse, self.refiner(coarse, outline).lerp(shown[:, :3], known))


def patch_discriminator() -> nn.Sequential:
    def halving(inputs: int, outputs: int) -> nn.Sequential:
        return nn.Sequential(spectral_norm(nn.Conv2d(inputs, outputs, 4, 2, 1)), nn.LeakyReLU(0.2))

    return nn.Sequential(
        halving(3, 16), halving(16, 32), halving(32, 64), halving(64, 64), spectral_norm(nn.Conv2d(64, 1, 3, padding=1))
    )
