"""The product's analyser, set up both ways, and what an evaluation needs around it."""

from dataclasses import replace
from math import dist
from pathlib import Path

import numpy as np

from models.faces.opencv_files import FOLDER, with_opencv
from models.faces.scenes import Eyes
from primeter.analysis.face import risk
from primeter.analysis.face.alignment import Pixels
from primeter.analysis.face.analyser import FaceAnalyser
from primeter.analysis.face.sface import YuNet
from primeter.domain.face import Face, View
from primeter.meter import constants, visibility
from primeter.meter.sensitivity import sensitivity
from primeter.runtime.cache import ModelCache
from primeter.runtime.catalogue import YUNET
from primeter.runtime.settings import Settings

YUNET_FROM = 0.6
_LFW_EYES = ((0.381, 0.433), (0.614, 0.428))  # the median, as shares of the side
_PUBLIC = constants.REAL_NAME * visibility.scale(min(constants.STRANGERS.values()))


class Bench:
    def __init__(self, folder: Path = FOLDER) -> None:
        self.models = with_opencv(folder)
        self.default = FaceAnalyser(self.models)
        self.alone = FaceAnalyser(ModelCache(Settings(home=folder, models=folder / "none")))
        self.yunet = YuNet(self.models.folder(YUNET))

    def eyes(self, rgb: Pixels) -> Eyes:
        """Where to cut an LFW photo. YuNet says, so that our detector has no hand in its own test."""
        usual = np.array(_LFW_EYES) * len(rgb)
        near = [row[4:8].reshape(2, 2) for row in self.yunet.faces(rgb, YUNET_FROM)]
        left, right = next((eyes for eyes in near if np.abs(eyes - usual).max() < len(rgb) / 6), usual).tolist()
        return (left[0], left[1]), (right[0], right[1])

    def central(self, rgb: Pixels) -> Face | None:
        """The face that a photo is of."""
        middle = rgb.shape[1] / 2, rgb.shape[0] * 0.43
        return min(self.default.analyse(rgb)[0], key=lambda face: dist(np.mean(face.eyes, 0), middle), default=None)


def warns(faces: tuple[Face, ...]) -> bool:
    """In public, under a real name, with no face confirmed."""
    return 100 * sensitivity(risk.findings(faces, []), {}).value * _PUBLIC >= constants.WARN_FROM


def seen_by(face: Face | None, *, encoder: bool) -> Face | None:
    """With only our encoder's embedding, or only the other's."""
    if face is None:
        return None
    return replace(face, embeddings={k: v for k, v in face.embeddings.items() if k.endswith(View.BAND) == encoder})


def share(outcomes: list[bool]) -> float | None:
    return round(sum(outcomes) / len(outcomes), 4) if outcomes else None
