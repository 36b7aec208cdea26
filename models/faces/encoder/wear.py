"""What happens to an eye band between the camera and a post."""

import torch
from torch import Tensor
from torch.nn import functional

from primeter.analysis.face.alignment import BAND, EYES, SIZE

HEIGHT = BAND.stop - BAND.start


def _spread(count: int, width: float) -> Tensor:
    return (torch.rand(count) * 2 - 1) * width


def _some(count: int, share: float) -> Tensor:
    return (torch.rand(count) < share)[:, None, None, None]


def either_way(faces: Tensor, error: float = 0, rows: slice = slice(None)) -> Tensor:
    """Half of the faces mirrored, and aligned anew by a detector that errs by up to `error` pixels."""
    return _realigned(faces, _spread(len(faces) * 4, error), torch.rand(len(faces)) < 0.5, rows)


def mirrored(faces: Tensor) -> Tensor:
    """The bands of the mirror images."""
    return _realigned(faces, torch.zeros(len(faces) * 4), torch.ones(len(faces), dtype=torch.bool), BAND)


def _realigned(faces: Tensor, errors: Tensor, mirror: Tensor, rows: slice) -> Tensor:
    left, right = (complex(*eye) for eye in EYES)
    found = torch.tensor([left, right]) + torch.view_as_complex(errors.view(-1, 2, 2))
    steps = torch.arange(SIZE).float()
    along = (torch.complex(*torch.meshgrid(steps, steps[rows], indexing="xy")) - left) / (right - left)
    along = torch.where(mirror[:, None, None], 1 - along.conj(), along)
    source = found[:, :1, None] + along * (found[:, 1:, None] - found[:, :1, None])
    grid = (torch.view_as_real(source) + 0.5) / SIZE * 2 - 1
    return functional.grid_sample(faces, grid, padding_mode="border", align_corners=False)


def softened(bands: Tensor, share: float, smallest: float = 0.3) -> Tensor:
    """A share of the bands at a lower resolution, with a little noise."""
    zoom = smallest + (0.9 - smallest) * float(torch.rand(()))
    small = functional.interpolate(bands, scale_factor=zoom, mode="bilinear", antialias=True)
    small = small + torch.randn_like(small) * 0.03 * torch.rand(len(bands), 1, 1, 1)
    return torch.where(_some(len(bands), share), functional.interpolate(small, bands.shape[2:], mode="bilinear"), bands)


def relit(bands: Tensor) -> Tensor:
    """Another exposure, white balance and saturation, and light from one side."""
    count = len(bands)
    light = ((bands + 1) / 2).clamp(min=1e-3) ** _spread(count, 0.4).exp().view(-1, 1, 1, 1)
    light = light.lerp(light.mean(1, keepdim=True), _spread(count, 0.5).view(-1, 1, 1, 1))
    gain = _spread(count, 0.25).view(-1, 1, 1, 1) + _spread(count * 3, 0.08).view(-1, 3, 1, 1)
    side = _spread(count, 0.4).view(-1, 1, 1, 1) * torch.linspace(-1, 1, SIZE)
    return (light * (gain + side).exp()).clamp(0, 1) * 2 - 1


def trimmed(bands: Tensor, share: float) -> Tensor:
    """A share of the bands with black borders, as when a strip was cut closer to the eyes."""
    top, bottom, left, right = torch.rand(4, len(bands), 1, 1, 1) * torch.tensor([10, 7, 20, 26]).view(4, 1, 1, 1, 1)
    rows, columns = torch.arange(HEIGHT)[:, None], torch.arange(SIZE)
    outside = (rows < top - 1) | (rows > HEIGHT - bottom) | (columns < left - 1) | (columns > SIZE - right)
    return bands.masked_fill(outside & _some(len(bands), share), -1)
