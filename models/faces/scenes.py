"""The pictures that an evaluation makes from a whole face. Lengths are in eye distances, from between the eyes."""

import cv2
import numpy as np
from numpy.random import Generator

from primeter.analysis.face.alignment import BAND, Pixels, aligned, transform, warped
from primeter.analysis.face.proposer import pair
from primeter.domain.face import Point

Eyes = tuple[Point, Point]

WIDTHS = (96, 160, 320, 640, 1280, 2000)
_LONGEST = 1280  # as the photo analyser hands pictures over


def band(rgb: Pixels, eyes: Eyes) -> Pixels:
    """The quarter of an aligned face that the eyes-to-face models get: 2.46 by 0.62."""
    return aligned(rgb, eyes)[BAND]


def wide_band(rgb: Pixels, eyes: Eyes) -> Pixels:
    """The quarter of SFace's own, looser crop: 3.18 by 0.79."""
    return warped(rgb, transform(eyes, ((55, 22), (105, 22))), 160, 40)


def strip(rgb: Pixels, eyes: Eyes, width: int, rng: Generator) -> Pixels:
    """Cut along the picture's own rows with random margins, resized and saved as a JPEG."""
    (left, left_y), (right, right_y) = eyes
    before, after, above, below = rng.uniform((0.25, 0.25, 0.17, 0.15), (1, 1, 0.6, 0.45)) * (right - left)
    top, bottom = round(min(left_y, right_y) - above), round(max(left_y, right_y) + below)
    cut = rgb[max(0, top) : bottom, max(0, round(left - before)) : round(right + after)]
    coded = cv2.imencode(".jpg", _resized(cut, width / cut.shape[1])[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
    decoded = np.asarray(cv2.imdecode(coded, cv2.IMREAD_COLOR_RGB))
    return _resized(decoded, _LONGEST / width) if width > _LONGEST else decoded


def barred(rgb: Pixels, eyes: Eyes) -> Pixels:
    left, right = (complex(*eye) for eye in eyes)
    corners = (left + right) / 2 + (right - left) * np.array([-1.1 - 0.3j, 1.1 - 0.3j, 1.1 + 0.3j, -1.1 + 0.3j])
    return np.asarray(cv2.fillPoly(rgb.copy(), [np.stack([corners.real, corners.imag], 1).astype(np.int32)], (0,) * 3))


def pixelated(rgb: Pixels, eyes: Eyes, blocks: float) -> Pixels:
    """With that many blocks between the eyes."""
    small = _resized(rgb, blocks / (eyes[1][0] - eyes[0][0]))
    return np.asarray(cv2.resize(small, rgb.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT))


def turned(rgb: Pixels, angle: float) -> Pixels:
    middle, half = complex(*rgb.shape[1::-1]) / 2, np.exp(1j * angle)
    matrix = transform(pair(middle - 1, middle + 1), pair(middle - half, middle + half))
    return warped(rgb, matrix, rgb.shape[1], rgb.shape[0])


def _resized(rgb: Pixels, zoom: float) -> Pixels:
    return np.asarray(
        cv2.resize(rgb, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC)
    )
