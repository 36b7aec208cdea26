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
_UPPER = slice(30, 74)  # from the forehead to the tip of the nose
# Each a zoom, and -1 if mirrored. Eyes alone give the scale only roughly, so several looks are worth their time.
_LOOKS = ((1, 1), (1, -1), (1.1, 1), (0.92, -1))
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
        if len(sighting.visible) < len(Part):
            crops = (self.crop(rgb, sighting, whole=False, zoom=zoom)[:, ::side] for zoom, side in _LOOKS)
            return {View.PARTIAL: np.sum([self._unit(crop) for crop in crops], axis=0)}
        upper = np.zeros((_SIDE, _SIDE, 3), np.uint8)
        upper[_UPPER] = self.crop(rgb, sighting, whole=False)[_UPPER, ::-1]
        whole = self._unit(self.crop(rgb, sighting, whole=True))
        return {View.WHOLE: whole, View.UPPER: whole + self._unit(upper)}

    def _unit(self, crop: Pixels) -> NDArray[np.float32]:
        vector = self.network(crop)
        return np.asarray(vector / np.linalg.norm(vector))

    def crop(self, rgb: Pixels, sighting: Sighting, *, whole: bool, zoom: float = 1) -> Pixels:
        """The eyes of a turned head are too close together to scale it by, so a whole face goes by five points."""
        eyes = np.array(_POINTS[:2])
        left, right = map(tuple, eyes.mean(0) + zoom * (eyes - eyes.mean(0)))
        matrix = transform(sighting.eyes, (left, right))
        by_eyes = warped(rgb, matrix, _SIDE, _SIDE)
        for row in self.yunet.faces(by_eyes, _YUNET_FROM) if whole and self.yunet else ():
            points = row[4:14].reshape(5, 2)
            if np.abs(points[:2] - _POINTS[:2]).max() < _SAME_EYES:
                better, _ = cv2.estimateAffinePartial2D(points, np.array(_POINTS), ransacReprojThreshold=_SIDE)
                return warped(rgb, better @ np.vstack([matrix, (0, 0, 1)]), _SIDE, _SIDE)
        return by_eyes
