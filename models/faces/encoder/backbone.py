"""The ImageNet network that the encoders start from, and that stands in for VGG-19 in the losses."""

import timm
from torch import Tensor, nn

NAME = "resnet18.a1_in1k"


def stages(*, pretrained: bool) -> nn.Sequential:
    """The stem and the first three stages: 64, 64, 128 and 256 channels at 1/2, 1/4, 1/8 and 1/16 of the size."""
    parts = dict(timm.create_model(NAME, pretrained=pretrained).named_children())
    stem = nn.Sequential(parts["conv1"], parts["bn1"], parts["act1"])
    stem.register_forward_pre_hook(lambda _, inputs: inputs[0] * 2)  # about ImageNet's own scale
    return nn.Sequential(stem, nn.Sequential(parts["maxpool"], parts["layer1"]), parts["layer2"], parts["layer3"])


def maps(network: nn.Sequential, image: Tensor) -> list[Tensor]:
    """What each stage makes of the picture."""
    found = []
    for stage in network:
        image = stage(image)
        found.append(image)
    return found
