"""Tells whether part of a picture has been painted over, by Primeter or by hand."""

import cv2
import numpy as np

from primeter.analysis.photo.encoder import Pixels

_BLACK = 8  # levels of 255, which leaves room for JPEG's ripples
_LEAST_SIDE = 12
_LEAST_FILL = 0.5  # of its bounds; covers may overlap
_STRAIGHT = 0.9  # of its outline runs level or upright


def has_cover(rgb: Pixels) -> bool:
    """A cover is black, square-cornered, and not a bar along the picture's edge."""
    black = (cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY) <= _BLACK).astype(np.uint8)
    for outline in cv2.findContours(black, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        _, _, w, h = cv2.boundingRect(outline)
        if min(w, h) < _LEAST_SIDE or w == rgb.shape[1] or h == rgb.shape[0]:
            continue
        steps = np.abs(np.diff(outline[:, 0], axis=0, append=outline[:1, 0]))
        straight = steps[steps.min(axis=1) == 0].sum() / steps.sum()
        if straight >= _STRAIGHT and cv2.contourArea(outline) >= _LEAST_FILL * w * h:
            return True
    return False
