"""E2F-GAN beside E2F-Net: python -m models.faces.e2f_gan.evaluate DATA LANDMARKS"""

import json
from pathlib import Path

import cv2
import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor

from models.faces import rebuilding
from models.faces.e2f_gan.network import E2FGan
from models.faces.e2f_gan.train import WEIGHTS
from models.faces.e2f_net.ablations import bands_of
from models.faces.e2f_net.quality import Judge, dinov2, stacked
from models.faces.encoder import recipe
from models.faces.encoder.faces import load, signed
from primeter.analysis.face.alignment import Pixels
from primeter.analysis.face.rebuild import Rebuilder
from primeter.analysis.face.rebuild_blend import known_pixels


class GanRebuilder:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._network = E2FGan().eval()
        self._network.load_state_dict(load_file(weights))

    @torch.no_grad()
    def __call__(self, band: Pixels) -> Pixels:
        face: Tensor = self._network(signed(stacked([filled(band)]))).refined
        return (face[0].clamp(-1, 1) * 127.5 + 128).byte().permute(1, 2, 0).contiguous().numpy()


def filled(band: Pixels) -> Pixels:
    """The network was trained on whole bands, so a black border is painted over first."""
    return np.asarray(cv2.inpaint(band, (~known_pixels(band)).astype(np.uint8), 3, cv2.INPAINT_TELEA))


def main() -> None:
    arguments = recipe.parser(__doc__).parse_args()
    validation = load(arguments.data, arguments.landmarks)[1].pixels[::4]
    gan, net, judge = GanRebuilder(), Rebuilder(), Judge(validation, dinov2())
    ways: dict[str, rebuilding.Way] = {"e2f_gan": gan, "e2f_net_quick": lambda band: net.rebuild(band, refined=False)}
    chosen_by = {name: judge(stacked([way(band) for band in bands_of(validation)])) for name, way in ways.items()}
    print(json.dumps({"validation": chosen_by, "test": rebuilding.compare(arguments.data, {"e2f_gan": gan})}))


if __name__ == "__main__":
    main()
