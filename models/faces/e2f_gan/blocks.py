"""The layers that E2F-GAN's networks are made of."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_DILATIONS = (1, 2, 3, 5)


def plain(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU())


def enlarging(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Upsample(scale_factor=2), plain(inputs, outputs))


def to_pixels(inputs: int, channels: int) -> nn.Sequential:
    """Doubles the size last, since convolutions at the full size would cost more than all the others."""
    convolution = nn.Conv2d(inputs, channels * 4, 3, padding=1)
    for parameter in convolution.parameters():
        nn.init.zeros_(parameter)  # random weights would start as a chequerboard
    return nn.Sequential(convolution, nn.PixelShuffle(2))


class Gated(nn.Module):
    """A convolution that learns where its input is worth reading (Yu et al. 2019)."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> None:
        super().__init__()
        self.both = nn.Sequential(
            nn.Conv2d(inputs, outputs * 2, 3, stride, dilation, dilation, bias=False), nn.BatchNorm2d(outputs * 2)
        )

    def forward(self, features: Tensor) -> Tensor:
        content, gate = self.both(features).chunk(2, 1)
        return functional.elu(content) * torch.sigmoid(gate)


class GatedResidual(nn.Module):
    """A plain convolution interleaved with a gated one."""

    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.change = nn.Sequential(plain(width, width), Gated(width, width, dilation=dilation))

    def forward(self, features: Tensor) -> Tensor:
        return features.add(self.change(features))


class DilationPyramid(nn.Module):
    """Four dilations side by side, which carry the eyes' features down to the chin."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.branches = nn.ModuleList(nn.Conv2d(width, width // 4, 3, 1, rate, rate, bias=False) for rate in _DILATIONS)
        self.norm = nn.BatchNorm2d(width)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.norm(torch.cat([branch(features) for branch in self.branches], 1)))


class ChannelSpatialAttention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.channels = nn.Sequential(
            nn.AdaptiveAvgPool2d(1), nn.Conv2d(width, width // 4, 1), nn.ReLU(), nn.Conv2d(width // 4, width, 1)
        )
        self.places = nn.Conv2d(2, 1, 5, padding=2)

    def forward(self, features: Tensor) -> Tensor:
        features = features * torch.sigmoid(self.channels(features))
        summary = torch.stack([features.mean(1), features.amax(1)], 1)
        return features * torch.sigmoid(self.places(summary))


class SelfAttention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, width * 3)
        self.strength = nn.Parameter(torch.full((1,), 0.1))

    def forward(self, features: Tensor) -> Tensor:
        query, key, value = self.project(features.flatten(2).mT).chunk(3, 2)
        attended = functional.scaled_dot_product_attention(query, key, value).mT.reshape(features.shape)
        return features + self.strength.to(features.dtype) * attended
