"""Brings a face to a fixed place, size and tilt, going by its eyes."""

import cv2
import numpy as np
from numpy.typing import NDArray

from primeter.domain.face import Point

Pixels = NDArray[np.uint8]
Matrix = NDArray[np.float64]

SIZE = 128
EYES: tuple[Point, Point] = ((35.0, 36.0), (87.0, 37.0))
BAND = slice(18, 50)
"""The rows of an aligned face that hold the eyes and brows."""


def transform(source: tuple[Point, Point], target: tuple[Point, Point]) -> Matrix:
    """The 2x3 matrix that turns, scales and shifts one pair of points onto another."""
    (a, b), (c, d) = ((complex(*first), complex(*second)) for first, second in (source, target))
    turn = (d - c) / (b - a)
    shift = c - turn * a
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])


def warped(rgb: Pixels, matrix: Matrix, width: int, height: int) -> Pixels:
    """Black outside the picture. A warp alone would alias when shrinking, so the part in view is averaged first."""
    zoom = float(np.hypot(matrix[0, 0], matrix[1, 0]))
    if zoom < 0.75:
        corners = np.array([[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]])
        seen = cv2.invertAffineTransform(matrix) @ corners
        left, top = np.maximum(seen.min(axis=1) - 2 / zoom, 0).astype(int)
        right, bottom = np.maximum(seen.max(axis=1) + 2 / zoom, 0).astype(int)
        part = rgb[top:bottom, left:right]
        if not part.size:
            return np.zeros((height, width, 3), np.uint8)
        size = max(1, round(part.shape[1] * zoom)), max(1, round(part.shape[0] * zoom))
        across, down = part.shape[1] / size[0], part.shape[0] / size[1]
        matrix = matrix @ [[across, 0, left + (across - 1) / 2], [0, down, top + (down - 1) / 2], [0, 0, 1]]
        rgb = np.asarray(cv2.resize(part, size, interpolation=cv2.INTER_AREA))
    return np.asarray(cv2.warpAffine(rgb, matrix, (width, height)))


def aligned(rgb: Pixels, eyes: tuple[Point, Point]) -> Pixels:
    return warped(rgb, transform(eyes, EYES), SIZE, SIZE)
