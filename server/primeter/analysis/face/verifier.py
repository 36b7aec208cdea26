"""Looks closely at one proposed pair of eyes."""

from dataclasses import dataclass
from math import dist

import numpy as np

from primeter.analysis.face.alignment import Pixels, transform, warped
from primeter.analysis.face.proposer import Network, pair
from primeter.domain.face import Part, Point

SIDE = 64
APART = 24.0
EYES: tuple[Point, Point] = ((19.5, 25.0), (43.5, 25.0))
SHIFT = 6.0
"""The pixels of the crop in one unit of the network's correction."""
_SHARP_FROM = 0.6  # of the crop's own resolution; the network cannot tell finer grades from a soft lens
_MIRRORED = [0, 3, 4, 1, 2, 6, 5, 7, 8, 9]
_MIRRORED_SIGNS = np.array([1, -1, 1, -1, 1, 1, 1, 1, 1, 1])


@dataclass(frozen=True, slots=True)
class Sighting:
    eyes: tuple[Point, Point]
    confidence: float
    visible: frozenset[Part]
    detail: float
    """As in `Face`."""


def crop(rgb: Pixels, eyes: tuple[Point, Point]) -> Pixels:
    return warped(rgb, transform(eyes, EYES), SIDE, SIDE)


def look(rgb: Pixels, eyes: tuple[Point, Point], network: Network, *, mirrored: bool = False) -> Sighting:
    """With `mirrored` it also looks at the mirror image, and averages."""
    seen = crop(rgb, eyes)
    answer = network(seen[None])[0].astype(float)
    if mirrored:
        answer = (answer + network(seen[None, :, ::-1].copy())[0][_MIRRORED] * _MIRRORED_SIGNS) / 2
    back = transform(EYES, eyes)
    moved = ((EYES + answer[1:5].reshape(2, 2) * SHIFT) @ back[:, :2].T + back[:, 2]) @ np.array([1, 1j])
    eyes, sharpness = pair(*moved), float(np.exp(answer[9]))
    return Sighting(
        eyes,
        confidence=float(1 / (1 + np.exp(-answer[0]))),
        visible=frozenset(part for part, logit in zip(Part, answer[5:9], strict=True) if logit > 0),
        detail=dist(*eyes) if sharpness >= _SHARP_FROM else min(dist(*eyes), sharpness * APART),
    )
