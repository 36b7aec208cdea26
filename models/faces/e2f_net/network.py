"""E2F-Net's trained parts. Its identity encoder is the eye encoder, and its generator the prior; both stay frozen."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.faces.encoder.network import DIMENSIONS
from models.faces.prior.layers import LATENT

_HIDDEN = 512
_CODE = 64 * 2 * 8 + 3 * 4 * 16 + DIMENSIONS


def dense(inputs: int, outputs: int, depth: int, hidden: int = _HIDDEN) -> nn.Sequential:
    layers: list[nn.Module] = []
    for _ in range(depth - 1):
        layers += [nn.Linear(inputs, hidden), nn.LayerNorm(hidden), nn.LeakyReLU(0.2)]
        inputs = hidden
    return nn.Sequential(*layers, nn.Linear(inputs, outputs))


def mapper(depth: int = 4) -> nn.Sequential:
    return dense(_CODE, LATENT, depth)


def w_discriminator() -> nn.Sequential:
    return dense(LATENT, 1, depth=4, hidden=256)


class E2FNet(nn.Module):
    """Works in whitened W, where the generator's own draws have no mean and unit variance in every direction."""

    centre: Tensor
    axes: Tensor

    def __init__(self, backbone: nn.Sequential) -> None:
        super().__init__()
        self.attributes = nn.Sequential(backbone, nn.Conv2d(256, 64, 1, bias=False), nn.BatchNorm2d(64), nn.Flatten())
        self.mapper = mapper()
        self.register_buffer("centre", torch.zeros(LATENT))
        self.register_buffer("axes", torch.eye(LATENT))

    def measure(self, w: Tensor) -> None:
        variances, directions = torch.linalg.eigh(w.T.cov())
        self.centre, self.axes = w.mean(0), (directions * variances.clamp(min=1e-4).sqrt()).T.contiguous()

    def whitened(self, w: Tensor) -> Tensor:
        return (w - self.centre) @ self.axes.inverse()

    def to_w(self, latent: Tensor) -> Tensor:
        return self.centre + latent @ self.axes

    def code(self, band: Tensor, identity: Tensor) -> Tensor:
        """The band's colours go in as they are, since ImageNet taught the backbone to overlook them."""
        colours = functional.avg_pool2d(band, 8).flatten(1) * 2
        return torch.cat([self.attributes(band), colours, identity * DIMENSIONS**0.5], 1)

    def forward(self, band: Tensor, identity: Tensor) -> Tensor:
        latent: Tensor = self.mapper(self.code(band, identity))
        return latent.float()
