"""The frozen generator, drawing in the product's alignment."""

import torch
from torch import Tensor, nn

from models.faces.prior.generator import Generator
from primeter.analysis.face.alignment import BAND, SIZE

# The generator's eyes are 49 px apart and centred on (62.6, 37.9); the product's are 52 apart, about (61, 36.5).
_SCALE = 49 / 52
_LEFT, _TOP = 62.9 - 61 * _SCALE, 37.9 - 36.5 * _SCALE
_BAND_SOURCE = slice(19, 52)


def _resampling(start: float) -> Tensor:
    """Cubic interpolation (Keys 1981) as a matrix, whose gradient is a matrix product too."""
    distance = ((start + _SCALE * torch.arange(SIZE))[:, None] - torch.arange(SIZE)).abs()
    near = 1.5 * distance**3 - 2.5 * distance**2 + 1
    far = -0.5 * distance**3 + 2.5 * distance**2 - 4 * distance + 2
    return torch.where(distance < 1, near, far) * (distance < 2)


class Painter(nn.Module):
    def __init__(self, generator: Generator) -> None:
        super().__init__()
        self.generator = generator
        self._down, self._across = _resampling(_TOP), _resampling(_LEFT).T.contiguous()
        self._band_down = self._down[BAND, _BAND_SOURCE].contiguous()

    def forward(self, w: Tensor) -> Tensor:
        return self._framed(self.generator(w), self._down)

    def band(self, w: Tensor) -> Tensor:
        return self._framed(self.generator(w, _BAND_SOURCE), self._band_down)

    def _framed(self, image: Tensor, down: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            return down @ image @ self._across
