"""Draws what people hide behind on an aligned face. Lengths are in eye distances, from between the eyes."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.faces.detector.material import APART, MIDDLE, SIDE
from primeter.analysis.face.alignment import Pixels

Outline = NDArray[np.complex128]

_CLOTH = ((20, 20, 22), (20, 20, 22), (235, 235, 238), (235, 235, 238), (150, 195, 225), (130, 195, 185))
_CIRCLE = np.exp(2j * np.pi * np.arange(16) / 16)


def fabric(rng: Generator, scene: Pixels) -> Pixels:
    """Plain, pleated or printed, and unevenly lit."""
    colour = _CLOTH[rng.integers(len(_CLOTH))] if rng.random() < 0.7 else rng.integers(0, 256, 3)
    cloth = np.full((SIDE, SIDE, 3), colour, np.float32)
    kind = rng.random()
    if kind < 0.2:
        cloth = scene.astype(np.float32)
    elif kind < 0.35:
        motif = cv2.resize(rng.random((3, 3), np.float32), (int(rng.integers(4, 16)),) * 2) > 0.55
        cloth[np.tile(motif, (32, 32))[:SIDE, :SIDE]] = rng.integers(0, 256, 3)
    for across, down in ((4, 4), (4, 32)):
        light = rng.normal(1, rng.uniform(0, 0.14), (down, across)).astype(np.float32)
        cloth = (cloth + 8) * cv2.resize(light, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)[..., None] - 8
    return np.asarray(cloth.clip(0, 255), np.uint8)


def stencil(*outlines: Outline) -> Pixels:
    """255 inside the outlines."""
    cover = np.zeros((SIDE, SIDE), np.uint8)
    for outline in outlines:
        at = (MIDDLE + outline * APART) * 16
        cv2.fillPoly(cover, [np.stack([at.real, at.imag], 1).astype(np.int32)], (255,), cv2.LINE_AA, 4)
    return cover


def blend(under: Pixels, over: Pixels, cover: Pixels) -> Pixels:
    share = cover.astype(np.float32) / 255
    return np.asarray(cv2.blendLinear(over, under, share, 1 - share))


def plain(colour: Sequence[float] | NDArray[np.int64]) -> Pixels:
    return np.asarray(cv2.merge([np.full((SIDE, SIDE), value, np.uint8) for value in colour]))


def rectangle(left: float, top: float, right: float, bottom: float, tilt: float = 0) -> Outline:
    corners = [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]
    return np.asarray(np.array(corners) * np.exp(1j * tilt))


def mask(rng: Generator, nose: complex, chin: complex) -> Pixels:
    """Mostly up to the bridge of the nose, at times below it."""
    top = rng.uniform(0.08, 0.48) if rng.random() < 0.88 else nose.imag + 0.15
    cheek, bottom = max(top + rng.uniform(0, 0.25), 0.27), chin.imag + rng.uniform(-0.1, 0.35)
    left, right = -nose.real * 0.7 + rng.uniform(0.85, 1.2, 2) * [-1, 1]
    ridge = nose.real * 0.6
    outline = [(left, cheek + rng.uniform(-0.05, 0.25)), (-0.45, cheek), (ridge - 0.12, top), (ridge + 0.12, top)]
    outline += [(0.45, cheek), (right, cheek + rng.uniform(-0.05, 0.25)), (right * 0.92, 1.3)]
    outline += [(chin.real + 0.45, bottom), (chin.real - 0.45, bottom), (left * 0.92, 1.3)]
    straps = [np.array([x + 0.5j, x * 1.25 + 0.1j, x * 1.25 + 0.13j, x + 0.55j]) for x in (left, right)]
    return stencil(np.array(outline) @ np.array([1, 1j]), *straps)


def veil(rng: Generator) -> Pixels:
    wide, above, below, square = rng.uniform((0.8, 0.17, 0.17, 0.3), (1.15, 0.55, 0.42, 1))
    slit = _squircle(square)
    opening = slit.real * wide + 1j * slit.imag * np.where(slit.imag < 0, above, below)
    head = _CIRCLE.real * rng.uniform(1.3, 2.6) + 1j * (_CIRCLE.imag * rng.uniform(2.2, 3) + 0.7)
    return np.asarray(cv2.subtract(stencil(head), stencil(opening)))


def hat(rng: Generator) -> Pixels:
    brim, wide = rng.uniform((-0.75, 1.1), (-0.2, 1.6))
    return stencil(_CIRCLE.real * wide + 1j * (brim + np.minimum(_CIRCLE.imag * 1.4, 0) + 0.12 * _CIRCLE.real**2))


def bar(rng: Generator) -> Pixels:
    left, top, right, bottom = rng.uniform((-1.5, -0.6, 0.78, 0.15), (-0.78, -0.15, 1.5, 0.5))
    return stencil(rectangle(left, top, right, bottom, rng.normal(0, 0.05)))


def sunglasses(rng: Generator) -> Pixels:
    wide, tall, square = rng.uniform((0.36, 0.22, 0.5), (0.5, 0.4, 1))
    lens = _squircle(square).real * wide + 1j * (_squircle(square).imag * tall + 0.05)
    return stencil(lens - 0.54, lens + 0.54, rectangle(-1.1, -0.13, 1.1, rng.uniform(-0.1, -0.03)))


def blob(rng: Generator) -> Pixels:
    """A hand, a phone or a lock of hair over one eye or the mouth."""
    at = (-0.7, 0.7, 1.2j, 1.2j + 0.6, 1.2j - 0.6)[rng.integers(5)] + complex(*rng.normal(0, 0.1, 2))
    shape = _squircle(rng.uniform(0.3, 1))
    return stencil(at + shape.real * rng.uniform(0.35, 0.7) + 1j * shape.imag * rng.uniform(0.3, 0.9))


def _squircle(power: float) -> Outline:
    x, y = (np.sign(axis) * np.abs(axis.round(6)) ** power for axis in (_CIRCLE.real, _CIRCLE.imag))
    return np.asarray(x + 1j * y)
