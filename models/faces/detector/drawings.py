"""Smileys and cartoon faces, which show no one."""

import cv2
import numpy as np
from numpy.random import Generator

from primeter.analysis.face.alignment import Pixels

_SKINS = ((255, 220, 50), (255, 255, 255), (250, 210, 175), (200, 150, 110), (130, 85, 55))


def drawing(rng: Generator) -> Pixels:
    page = np.full((384, 384, 3), 255 if rng.random() < 0.5 else rng.integers(0, 256, 3), np.uint8)
    for x, y in ((96, 96), (288, 96), (96, 288), (288, 288)):
        _cartoon(page, x, y, rng.uniform(45, 90), rng)
    return page


def _cartoon(page: Pixels, x: float, y: float, radius: float, rng: Generator) -> None:
    ink, line = rng.integers(0, 70, 3).tolist(), int(rng.integers(1, 7))

    def oval(at: tuple[float, float], size: tuple[float, float], colour: object, width: int, arc: int = 360) -> None:
        centre = round(x + at[0] * radius), round(y + at[1] * radius)
        axes = round(size[0] * radius), round(size[1] * radius)
        cv2.ellipse(page, centre, axes, 0, 0, arc, np.array(colour).tolist(), width, cv2.LINE_AA)

    head = rng.uniform(0.72, 1), 1.0
    if rng.random() < 0.5:
        oval((0, -0.2), (head[0] * 1.1, 0.95), rng.integers(0, 140, 3), -1)
    oval((0, 0), head, _SKINS[rng.integers(len(_SKINS))], -1)
    if rng.random() < 0.6:
        oval((0, 0), head, ink, line)
    apart, high, wide, tall = rng.uniform((0.25, -0.35, 0.05, 0.05), (0.42, -0.1, 0.2, 0.18))
    white, brows, rim = rng.random(3) < 0.5
    for side in (-apart, apart):
        oval((side, high), (wide, tall), (255, 255, 255) if white else ink, -1)
        oval((side, high), (min(wide, tall) * 0.6,) * 2, ink, -1)
        if rim:
            oval((side, high), (wide, tall), ink, 2)
        if brows:
            oval((side, high - tall - 0.08), (0.17, 0.05), ink, line, -180)
    if rng.random() < 0.5:
        oval((0, 0.15), (0.08, rng.uniform(0.04, 0.12)), ink, 2, 180)
    lips = ink if rng.random() < 0.6 else (190, 50, 60)
    oval(
        (0, rng.uniform(0.25, 0.5)),
        (rng.uniform(0.2, 0.5), rng.uniform(0, 0.3)),
        lips,
        int(rng.choice([line, -1])),
        180,
    )
