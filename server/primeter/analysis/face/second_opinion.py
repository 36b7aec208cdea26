"""What YuNet adds to our own detector: more places to look, and heads seen from the side."""

from math import dist
from typing import NamedTuple

import cv2
import numpy as np

from primeter.analysis.face.alignment import Pixels
from primeter.analysis.face.sface import YuNet
from primeter.analysis.face.verifier import Sighting
from primeter.domain.face import Part, Point

_LONGEST = 384
_HINT_FROM = 0.6
_PROFILE_FROM = 0.82
# Eye distances, as shares of the height of YuNet's box. It takes dogs for people too, but only from the front.
_FROM_THE_FRONT = 0.36
_TURNED_BELOW = 0.24


class Opinion(NamedTuple):
    hints: list[tuple[Point, Point]]
    """Eyes for our verifier to judge."""
    profiles: list[Sighting]
    """Each has its eyes where they would be if the head faced the camera."""


def second_opinion(rgb: Pixels, yunet: YuNet | None) -> Opinion:
    opinion, zoom = Opinion([], []), min(1.0, _LONGEST / max(rgb.shape))
    if yunet is None or min(rgb.shape[:2]) * zoom < 1:
        return opinion
    small = np.asarray(cv2.resize(rgb, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_LINEAR), np.uint8)
    for row in yunet.faces(small, _HINT_FROM):
        left, _, width, height, x1, y1, x2, y2, nose = (row[:9] / zoom).tolist()
        if dist((x1, y1), (x2, y2)) >= _TURNED_BELOW * height:
            opinion.hints.append(((x1, y1), (x2, y2)))
        elif row[-1] >= _PROFILE_FROM:
            centre, apart = left + width / 2, _FROM_THE_FRONT * height
            x, y = centre + (centre - nose) / 2, (y1 + y2) / 2
            visible = frozenset({Part.RIGHT_EYE if nose < centre else Part.LEFT_EYE, Part.NOSE, Part.MOUTH})
            opinion.profiles.append(Sighting(((x - apart / 2, y), (x + apart / 2, y)), float(row[-1]), visible, apart))
    return opinion
