"""Figure 6.2's networks. Each is a shift, the first layer, PixelDP's noise (perhaps none), and the rest."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from primeter.learning.agem import NoiseLayer, stretch


class Network(nn.Module):
    def __init__(self, centre: float, first: nn.Linear | nn.Conv2d, *rest: nn.Module) -> None:
        super().__init__()
        self.centre, self.first, self.noise, self.rest = centre, first, NoiseLayer(0.0), nn.Sequential(*rest)

    def forward(self, inputs: Tensor) -> Tensor:
        hidden = self.first(inputs - self.centre)
        outputs: Tensor = self.rest(self.noise(hidden) if self.noise.deviation else hidden)
        return outputs

    def guard(self, attack: float) -> None:
        """Sets the noise for the first layer as it is now. Its weights are released, so this is free."""
        self.noise = NoiseLayer.against(attack, sensitivity=stretch(self.first))


def perceptron() -> Network:
    first, second, last = nn.Linear(784, 256), nn.Linear(256, 256), nn.Linear(256, 10)
    # Large upper layers send most of each clipped gradient to the first layer, where the tasks differ.
    for layer, gain in ((first, 0.3), (second, 6), (last, 6)):
        layer.weight.data *= gain
    # The centre is the usual constant for MNIST. Without it all permutations would share one direction.
    return Network(0.13, first, nn.ReLU(), second, nn.ReLU(), last)


def small_head() -> Network:
    return Network(0.0, nn.Linear(512, 128), nn.ReLU(), nn.Linear(128, 100))


def reduced_resnet() -> Network:
    """ResNet-18 at 20 channels (Lopez-Paz and Ranzato 2017), with group norm, since batch norm mixes examples."""
    widths = (20, 20, 20, 40, 40, 80, 80, 160, 160)
    blocks = (_Block(given, made) for given, made in pairwise(widths))
    end = (nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(160, 100))
    return Network(0.45, nn.Conv2d(3, 20, 3, padding=1), nn.GroupNorm(4, 20), nn.ReLU(), *blocks, *end)


class _Block(nn.Module):
    def __init__(self, given: int, made: int) -> None:
        super().__init__()
        stride = made // given
        self.branch = nn.Sequential(_normed(given, made, 3, stride), nn.ReLU(), _normed(made, made, 3, 1))
        self.shortcut = nn.Identity() if stride == 1 else _normed(given, made, 1, stride)

    def forward(self, maps: Tensor) -> Tensor:
        return torch.relu(self.branch(maps) + self.shortcut(maps))


def _normed(given: int, made: int, window: int, stride: int) -> nn.Module:
    return nn.Sequential(nn.Conv2d(given, made, window, stride, window // 2, bias=False), nn.GroupNorm(4, made))
