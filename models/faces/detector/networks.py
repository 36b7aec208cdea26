"""Both take bytes, as batch x height x width x RGB."""

import timm
import torch
from torch import Tensor, nn

from primeter.analysis.face.proposer import DIRECTIONS

BACKBONE = "resnet18.a1_in1k"


def _layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Proposer(nn.Module):
    """About 1,700 multiplications a pixel: no pretrained network is cheap enough to scan a whole photo."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(_layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 48, 2))
        self.blocks = nn.ModuleList(_layer(48, 48, dilation=dilation) for dilation in (1, 2, 1))
        last = nn.Conv2d(64, 4 + DIRECTIONS, 1)
        self.head = nn.Sequential(nn.Conv2d(48, 64, 1), nn.ReLU(), last)
        with torch.no_grad():
            last.get_parameter("bias")[0] = -4

    def forward(self, pixels: Tensor) -> Tensor:
        hidden = self.stem(pixels.float().permute(0, 3, 1, 2) / 128)
        for block in self.blocks:
            hidden = hidden + block(hidden)
        cells: Tensor = self.head(hidden)
        return cells.float()


class Verifier(nn.Module):
    """Gives a logit, how far each eye is from its place, a logit for each part, and the log of the detail."""

    def __init__(self, *, pretrained: bool) -> None:
        super().__init__()
        resnet = dict(timm.create_model(BACKBONE, pretrained=pretrained).named_children())
        self.stem = nn.Sequential(*(resnet[name] for name in ("conv1", "bn1", "act1", "maxpool"))).requires_grad_(False)
        self.body = nn.Sequential(resnet["layer1"], resnet["layer2"], resnet["layer3"])
        self.neck = nn.Sequential(nn.Conv2d(256, 64, 1, bias=False), nn.BatchNorm2d(64), nn.ReLU(), nn.Flatten())
        self.head = nn.Sequential(nn.Linear(64 * 16, 192), nn.ReLU(), nn.Linear(192, 10))

    def forward(self, pixels: Tensor) -> Tensor:
        for part in (self.stem, self.body[0]):
            part.train(self.training and next(part.parameters()).requires_grad)
        hidden = self.neck(self.body(self.stem((pixels.float().permute(0, 3, 1, 2) - 115) / 58)))
        with torch.autocast("cpu", enabled=False):  # bfloat16 is too coarse for positions
            answers: Tensor = self.head(hidden.float())
        return answers
