"""The gradient of the latent optimisation's loss, as a graph that ONNX Runtime can run without torch."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.fx.experimental.proxy_tensor import make_fx
from torch.nn import functional

from models.faces.e2f_net.painter import Painter
from models.faces.encoder.network import Encoder

_PERCEPTUAL, _IDENTITY = 0.1, 0.02


class Mismatch(nn.Module):
    """How far the drawn band is from the real one, in the pixels that are `known`."""

    def __init__(self, painter: Painter, encoder: Encoder) -> None:
        super().__init__()
        self._painter, self._encoder = painter, encoder

    def forward(self, w: Tensor, band: Tensor, known: Tensor, features: Tensor, identity: Tensor) -> Tensor:
        error = (self._painter.band(w) - band) * known
        found = self._encoder.features(band + error)
        pixels = (error * error + 0.01).sqrt().mean((1, 2, 3))
        perceptual = ((found - features) * (found - features)).sum(1) / 48  # a map has 48 places
        unlike = 1 - (self._encoder.embedded(found) * identity).sum(1)
        return (pixels + _PERCEPTUAL * perceptual + _IDENTITY * unlike).sum()


def traced_gradient(loss: nn.Module, inputs: list[Tensor]) -> nn.Module:
    """With respect to the first input. ONNX has no backward operators, so each is rewritten with forward ones."""

    def gradient(*values: Tensor) -> Tensor:
        return torch.autograd.grad(loss(*values), values[0])[0]

    aten = torch.ops.aten
    rewritten: dict[Any, Callable[..., Any]] = {
        aten.convolution_backward.default: _convolution,
        aten.native_batch_norm.default: _batch_norm,
        aten.native_batch_norm_backward.default: _batch_norm_back,
        aten.avg_pool2d_backward.default: _average,
        aten.max_pool2d_with_indices_backward.default: _maximum,
        aten.upsample_nearest2d_backward.default: lambda slope, *_: functional.avg_pool2d(slope, 2) * 4,
        aten.leaky_relu_backward.default: lambda slope, seen, leak, _: (
            slope * (seen.sign() * (1 - leak) / 2 + (1 + leak) / 2)
        ),
        aten.threshold_backward.default: lambda slope, output, _: slope * output.sign(),
        aten._unsafe_view.default: lambda values, shape: values.reshape(shape),
        aten.slice_backward.default: _slice,
    }
    traced = make_fx(gradient, decomposition_table=rewritten)(inputs[0].clone().requires_grad_(), *inputs[1:])
    for node in traced.graph.find_nodes(op="call_function", target=aten.upsample_nearest2d.default):
        node.args = node.args[:2]  # the exporter misreads the scales, and the size says it all
    traced.recompile()
    return traced


def _convolution(
    slope: Tensor, seen: Tensor, weight: Tensor, _bias: Any, stride: list[int], padding: list[int], *_: Any
) -> tuple[Tensor, None, None]:
    if stride[0] == 1:  # ONNX Runtime's plain convolution is much quicker than its transposed one
        return functional.conv2d(slope, weight.flip(2, 3).transpose(0, 1), padding=padding), None, None
    return functional.conv_transpose2d(slope, weight, None, stride, padding, output_padding=1), None, None


def _batch_norm(
    seen: Tensor, weight: Tensor, bias: Tensor, mean: Tensor, variance: Tensor, *_: Any
) -> tuple[Tensor, Tensor, Tensor]:
    scale = weight * (variance + 1e-5).rsqrt()
    return seen * scale[:, None, None] + (bias - mean * scale)[:, None, None], mean, variance


def _batch_norm_back(
    slope: Tensor, _seen: Tensor, weight: Tensor, _mean: Tensor, variance: Tensor, *_: Any
) -> tuple[Tensor, None, None]:
    return slope * (weight * (variance + 1e-5).rsqrt())[:, None, None], None, None


def _average(slope: Tensor, _seen: Tensor, kernel: list[int], *_: Any) -> Tensor:
    """The generator's 3 px blur is its own transpose; the other average halves the size."""
    if kernel[0] == 3:
        return functional.avg_pool2d(slope, 3, 1, 1)
    batch, channels, height, width = slope.shape
    return (slope[:, :, :, None, :, None] * torch.full((2, 1, 2), 0.25)).reshape(batch, channels, 2 * height, 2 * width)


def _maximum(slope: Tensor, seen: Tensor, *rest: Any) -> Tensor:
    return (seen * 0).flatten(2).scatter_add(2, rest[-1].flatten(2), slope.flatten(2)).view(seen.shape)


def _slice(slope: Tensor, shape: list[int], axis: int, start: int, *_: Any) -> Tensor:
    after = shape[axis] - start - slope.shape[axis]
    return functional.pad(slope, (0, 0) * (len(shape) - 1 - axis) + (start, after))
