"""Sets a real eye band into a drawn face without a seam."""

import cv2
import numpy as np
from numpy.typing import NDArray

from primeter.analysis.face.alignment import BAND, SIZE, Pixels

_REACH = 30.0
"""Pixels over which a difference at the band's edge fades."""
_SWEEPS = 24
_BLACK = 3


def known_pixels(band: Pixels) -> NDArray[np.bool_]:
    """Leaves out the black that fills the band where the photo ended, and the pixels that were mixed with it."""
    _, regions = cv2.connectedComponents((band.max(axis=2) <= _BLACK).astype(np.uint8))
    rim = np.concatenate([regions[0], regions[-1], regions[:, 0], regions[:, -1]])
    outside = np.isin(regions, rim[rim > 0])
    return np.asarray(cv2.dilate(outside.astype(np.uint8), np.ones((5, 5), np.uint8)) == 0)


def blended(drawn: NDArray[np.float32], band: Pixels, known: NDArray[np.bool_]) -> Pixels:
    """Spreads the band's difference from the drawing outwards like heat (Pérez et al. 2003), coarse to fine."""
    weight, difference = np.zeros((2, SIZE, SIZE, 3), np.float32)
    weight[BAND] = known[..., None]
    difference[BAND] = (band - drawn[BAND]) * weight[BAND]
    spread = np.zeros((1, 1, 3), np.float32)
    for size in (SIZE // 8, SIZE // 4, SIZE // 2, SIZE):
        given, share = (cv2.resize(each, (size, size), interpolation=cv2.INTER_AREA) for each in (difference, weight))
        kept = (1 - share) / (1 + (SIZE / size / _REACH) ** 2 / 3)
        spread = np.asarray(cv2.resize(spread, (size, size)))
        for _ in range(_SWEEPS):
            spread = np.asarray(given + kept * cv2.blur(spread, (3, 3)), np.float32)
    return np.asarray((drawn + spread).round().clip(0, 255), np.uint8)
