"""The eye encoder: early ResNet features of the band and its mirror image, projected onto what tells people apart."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from models.faces.encoder.backbone import maps, stages
from primeter.analysis.face.eye_encoder import WEIGHTS

DIMENSIONS = 192
FEATURES = (64 + 128) * 4 * 12
_COLUMNS = slice(14, 110)  # even about the eyes; what lies beyond is mostly hair and background


def _rooted(features: Tensor) -> Tensor:
    """Each place's features as the square roots of their shares, which evens out contrast."""
    features = features.float() + 0.002
    return (features / features.sum(1, keepdim=True)).sqrt()


class Encoder(nn.Module):
    def __init__(self, backbone: nn.Sequential) -> None:
        super().__init__()
        self.backbone = backbone[:3]
        self.projection = nn.Linear(FEATURES, DIMENSIONS)

    def features(self, band: Tensor) -> Tensor:
        middle = band[..., _COLUMNS]
        _, fine, coarse = maps(self.backbone, torch.cat([middle, middle.flip(3)]))
        both = torch.cat([functional.avg_pool2d(_rooted(fine), 2), _rooted(coarse)], 1)
        return both.reshape(2, -1, FEATURES).mean(0)

    def embedded(self, features: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            projected: Tensor = self.projection(features)
        return projected * (projected * projected).sum(1, keepdim=True).rsqrt()

    def forward(self, band: Tensor) -> Tensor:
        return self.embedded(self.features(band))


def frozen_encoder(weights: Path = WEIGHTS) -> Encoder:
    encoder = Encoder(stages(pretrained=False))
    encoder.load_state_dict(load_file(weights / "eye_encoder.safetensors"))
    return encoder.requires_grad_(False).eval()
