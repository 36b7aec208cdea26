"""StyleGAN2's layers (Karras et al. 2020), with an equalised learning rate."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

LATENT = 256


def activated(features: Tensor) -> Tensor:
    return functional.leaky_relu(features, 0.2) * math.sqrt(2)


def doubled(features: Tensor) -> Tensor:
    return functional.avg_pool2d(functional.interpolate(features, scale_factor=2.0), 3, 1, 1)


class Dense(nn.Module):
    def __init__(self, inputs: int, outputs: int, bias: float = 0.0, rate: float = 1.0) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, inputs) / rate)
        self.bias = nn.Parameter(torch.full((outputs,), bias))
        self._gain, self._rate = rate / math.sqrt(inputs), rate

    def forward(self, features: Tensor) -> Tensor:
        return functional.linear(features * self._gain, self.weight, self.bias * self._rate)


class StyledConv(nn.Module):
    """The style scales the features, not the weights, so one plain convolution serves a whole batch."""

    def __init__(self, inputs: int, outputs: int, kernel: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, inputs, kernel, kernel))
        self.bias = nn.Parameter(torch.zeros(outputs))
        self._gain, self._padding = 1 / math.sqrt(inputs * kernel**2), kernel // 2
        self.style = Dense(LATENT, inputs, bias=1.0)

    def forward(self, features: Tensor, w: Tensor, *, demodulate: bool = True) -> Tensor:
        style = self.style(w) * self._gain
        features = features * style[:, :, None, None].to(features.dtype)
        features = functional.conv2d(features, self.weight, padding=self._padding)
        if demodulate:
            energy = functional.linear(style * style, (self.weight * self.weight).sum((2, 3)))
            features = features * (energy + 1e-8).rsqrt()[:, :, None, None].to(features.dtype)
        return features + self.bias[:, None, None].to(features.dtype)
