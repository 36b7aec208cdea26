"""The models that tell faces apart, behind one interface."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from primeter.analysis.face.alignment import BAND, Pixels, aligned, transform, warped
from primeter.analysis.face.eye_encoder import WEIGHTS, EyeEncoder
from primeter.analysis.face.sface import YuNet
from primeter.analysis.face.verifier import Sighting
from primeter.domain.face import BOTH_EYES, Part, View

_SIDE = 112
# Where SFace and InsightFace expect the eyes, the nose and the corners of the mouth.
_POINTS = ((38.2946, 51.6963), (73.5318, 51.5014), (56.0252, 71.7366), (41.5493, 92.3655), (70.7299, 92.2041))
_YUNET_FROM = 0.5
_SAME_EYES = 10  # pixels of the crop; further off, YuNet has found a neighbour


class Matcher(Protocol):
    @property
    def name(self) -> str:
        """Changes with the weights."""

    def embed(self, rgb: Pixels, sighting: Sighting) -> dict[View, NDArray[np.float32]]: ...


class BandMatcher:
    """Our own encoder, which sees the eyes and brows."""

    @cached_property
    def name(self) -> str:
        files = b"".join(path.read_bytes() for path in sorted(WEIGHTS.glob("eye_encoder.*")))
        return f"eyes-{hashlib.sha256(files).hexdigest()[:12]}"

    @cached_property
    def _encoder(self) -> EyeEncoder:
        return EyeEncoder()

    def embed(self, rgb: Pixels, sighting: Sighting) -> dict[View, NDArray[np.float32]]:
        if not sighting.visible >= BOTH_EYES:
            return {}
        return {View.BAND: self._encoder.embed(aligned(rgb, sighting.eyes)[BAND])}


@dataclass(frozen=True, slots=True)
class FaceMatcher:
    """SFace or InsightFace. What is cut off stays black, which they ignore better than any filling."""

    name: str
    network: Callable[[Pixels], NDArray[np.float32]]
    yunet: YuNet | None

    def embed(self, rgb: Pixels, sighting: Sighting) -> dict[View, NDArray[np.float32]]:
        whole = len(sighting.visible) == len(Part)
        crop = self.crop(rgb, sighting, whole=whole)
        if whole:
            return {View.WHOLE: self.network(crop)}
        return {View.PARTIAL: self.network(crop) + self.network(crop[:, ::-1])}  # worth a second run where little shows

    def crop(self, rgb: Pixels, sighting: Sighting, *, whole: bool) -> Pixels:
        """The eyes of a turned head are too close together to scale it by, so a whole face goes by five points."""
        matrix = transform(sighting.eyes, (_POINTS[0], _POINTS[1]))
        by_eyes = warped(rgb, matrix, _SIDE, _SIDE)
        for row in self.yunet.faces(by_eyes, _YUNET_FROM) if whole and self.yunet else ():
            points = row[4:14].reshape(5, 2)
            if np.abs(points[:2] - _POINTS[:2]).max() < _SAME_EYES:
                better, _ = cv2.estimateAffinePartial2D(points, np.array(_POINTS), ransacReprojThreshold=_SIDE)
                return warped(rgb, better @ np.vstack([matrix, (0, 0, 1)]), _SIDE, _SIDE)
        return by_eyes
