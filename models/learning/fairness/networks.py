from collections.abc import Callable
from typing import NamedTuple

from opacus.grad_sample import register_grad_sampler
from opacus.utils.tensor_utils import unfold2d
from torch import Tensor, nn
from torch.nn import functional


class StandardisedConv(nn.Conv2d):
    """Each filter has mean 0 and length 1 (Qiao et al. 2019, scaled by fan-in as in De et al. 2022)."""

    def forward(self, input: Tensor) -> Tensor:
        filters = functional.normalize(_centred(self.weight)).view_as(self.weight)
        return functional.conv2d(input, filters, self.bias, self.stride, self.padding)


def _centred(weight: Tensor) -> Tensor:
    filters = weight.flatten(1)
    return filters - filters.mean(1, keepdim=True)


def _each_gradient(layer: StandardisedConv, given: list[Tensor], slopes: Tensor) -> dict[Tensor | None, Tensor]:
    """Opacus's fallback for layers that it does not know takes half as long again."""
    patches = unfold2d(
        given[0], kernel_size=layer.kernel_size, padding=layer.padding, stride=layer.stride, dilation=(1, 1)
    )
    centred = _centred(layer.weight.detach())
    unit, slopes = functional.normalize(centred), slopes.flatten(2)
    gradients = (slopes / centred.norm(dim=1, keepdim=True)) @ patches.mT
    gradients.sub_(gradients.mean(2, keepdim=True)).addcmul_((gradients * unit).sum(2, keepdim=True), unit, value=-1)
    return {layer.weight: gradients.view(-1, *layer.weight.shape), layer.bias: slopes.sum(2)}


register_grad_sampler(StandardisedConv)(_each_gradient)


class Layers(NamedTuple):
    group_norm: bool
    standardised: bool

    def conv(self, inputs: int, outputs: int, size: int, stride: int = 1) -> nn.Conv2d:
        layer = (StandardisedConv if self.standardised else nn.Conv2d)(inputs, outputs, size, stride, (size - 1) // 2)
        # Filters start at length 1 either way, so that standardising does not also change the learning rate.
        nn.init.kaiming_normal_(layer.weight, nonlinearity="linear")
        return layer

    def activation(self, channels: int, groups: int) -> nn.Module:
        return nn.Sequential(nn.GroupNorm(groups, channels), nn.ReLU()) if self.group_norm else nn.ReLU()


Network = Callable[[Layers, int], nn.Module]


def small_network(layers: Layers, classes: int) -> nn.Module:
    """For pictures of 16 px."""
    return nn.Sequential(
        layers.conv(3, 16, 4, stride=2),
        layers.activation(16, groups=4),
        nn.MaxPool2d(2),
        layers.conv(16, 32, 3),
        layers.activation(32, groups=4),
        nn.AvgPool2d(2),
        nn.Flatten(),
        nn.Linear(128, classes),
    )


class _Residual(nn.Module):
    def __init__(self, layers: Layers, inputs: int, outputs: int, stride: int) -> None:
        super().__init__()
        self.entry = layers.activation(inputs, groups=16)
        self.body = nn.Sequential(
            layers.conv(inputs, outputs, 3, stride),
            layers.activation(outputs, groups=16),
            layers.conv(outputs, outputs, 3),
        )
        self.shortcut = layers.conv(inputs, outputs, 1, stride) if inputs != outputs else None

    def forward(self, hidden: Tensor) -> Tensor:
        entered = self.entry(hidden)
        result: Tensor = self.body(entered) + (hidden if self.shortcut is None else self.shortcut(entered))
        return result


def wide_resnet(layers: Layers, classes: int) -> nn.Module:
    """WRN-16-4 (Zagoruyko and Komodakis 2016), without batch norm, which would mix examples."""
    shapes = [(16, 64, 1), (64, 64, 1), (64, 128, 2), (128, 128, 1), (128, 256, 2), (256, 256, 1)]
    return nn.Sequential(
        layers.conv(3, 16, 3),
        *(_Residual(layers, *shape) for shape in shapes),
        layers.activation(256, groups=16),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(256, classes),
    )
