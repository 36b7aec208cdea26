"""Heads seen from the side, which show no pair of eyes for our own detector to find."""

from collections.abc import Iterator
from math import dist

import cv2
import numpy as np

from primeter.analysis.face.alignment import Pixels
from primeter.analysis.face.sface import YuNet
from primeter.analysis.face.verifier import Sighting
from primeter.domain.face import Part

_LONGEST = 384
_SURE_FROM = 0.82
# Eye distances, as shares of the height of YuNet's box. It takes dogs for people too, but only from the front.
_FROM_THE_FRONT = 0.36
_TURNED_BELOW = 0.24


def profiles(rgb: Pixels, yunet: YuNet) -> Iterator[Sighting]:
    """Each has its eyes where they would be if the head faced the camera."""
    zoom = min(1.0, _LONGEST / max(rgb.shape))
    if min(rgb.shape[:2]) * zoom < 1:
        return
    small = np.asarray(cv2.resize(rgb, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_LINEAR), np.uint8)
    for row in yunet.faces(small, _SURE_FROM):
        left, _, width, height, *points = (row[:14] / zoom).tolist()
        if dist(points[0:2], points[2:4]) < _TURNED_BELOW * height:
            centre, nose, apart = left + width / 2, points[4], _FROM_THE_FRONT * height
            x, y = centre + (centre - nose) / 2, (points[1] + points[3]) / 2
            visible = frozenset({Part.RIGHT_EYE if nose < centre else Part.LEFT_EYE, Part.NOSE, Part.MOUTH})
            yield Sighting(((x - apart / 2, y), (x + apart / 2, y)), float(row[14]), visible, apart)
