"""Turns aligned faces into the ways that people post them, and does the same to pictures of no one."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.faces.detector import disguises
from models.faces.detector.disguises import blend, plain, rectangle, stencil
from models.faces.detector.material import APART, MIDDLE, SIDE, Material, Portrait
from primeter.analysis.face.alignment import Pixels, transform, warped
from primeter.analysis.face.proposer import pair

_USUAL_POINTS = MIDDLE + APART * np.array([-0.5, 0.5, 0.65j, 1.08j, 1.8j])
_LOOKS = {"bare": 0.42, "mask": 0.27, "veil": 0.08, "bar": 0.07, "sunglasses": 0.05, "blob": 0.05, "blur": 0.06}


@dataclass(frozen=True, slots=True)
class Shot:
    rgb: Pixels
    visible: NDArray[np.bool_]
    detail: float
    cut: bool
    """Whether the picture ends near the face."""


class Studio:
    def __init__(self, material: Material, rng: Generator) -> None:
        self.material, self.rng = material, rng
        self._fabrics = [disguises.fabric(rng, self.scenery(SIDE)) for _ in range(min(600, len(material.portraits)))]

    def scenery(self, side: int) -> Pixels:
        """A part of a face-free picture, at any size and mostly upright."""
        rng = self.rng
        scene = self.material.scenes[rng.integers(len(self.material.scenes))]
        span = side * np.exp(rng.uniform(-0.4, np.log(max(1.2 * max(scene.shape) / side, 1))))
        middle = complex(*(rng.uniform(0.15, 0.85, 2) * scene.shape[1::-1]))
        half = span / 2 * np.exp(1j * (self.tilt() if rng.random() < 0.4 else 0))
        matrix = transform(pair(middle - half, middle + half), ((0, side / 2), (side, side / 2)))
        return self.recoloured(warped(scene, matrix, side, side))

    def tilt(self) -> float:
        return float(self.rng.normal(0, 0.25) if self.rng.random() < 0.7 else self.rng.uniform(-np.pi, np.pi))

    def portrait(self) -> Portrait:
        chosen = self.material.portraits[self.rng.integers(len(self.material.portraits))]
        if self.rng.random() < 0.5:
            return chosen
        points = (SIDE - 1 - chosen.points.conj())[[1, 0, 2, 3, 4]]
        return Portrait(np.asarray(cv2.flip(chosen.rgb, 1)), np.asarray(cv2.flip(chosen.inside, 1)), points)

    def face(self) -> Shot:
        chosen, rng = self.portrait(), self.rng
        if rng.random() < 0.25:  # few photos show a head turned far, so the most turned of some is turned further
            chosen = max([chosen, self.portrait(), self.portrait()], key=lambda each: abs(each.turn))
            chosen = chosen.turned(rng.uniform(0.05, 0.35))
        around = self._fabric() if rng.random() < 0.5 else np.zeros_like(chosen.rgb)
        rgb = np.asarray(cv2.copyTo(self.recoloured(chosen.rgb), chosen.inside, around.copy()), np.uint8)
        return self.staged(rgb, chosen.points)

    def staged(self, rgb: Pixels, points: NDArray[np.complex128] = _USUAL_POINTS) -> Shot:
        rng = self.rng
        look = list(_LOOKS)[int(np.searchsorted(np.cumsum(list(_LOOKS.values())), rng.random() * 0.9999))]
        x, y = (axis[:4].round().clip(0, SIDE - 1).astype(int) for axis in (points.real, points.imag))
        visible, detail = np.ones(4, bool), APART
        for cover, paint in self._layers(look, (points - MIDDLE) / APART):
            rgb = blend(rgb, paint, cover)
            visible &= cover[y, x] < 128
        if look == "blur" or rng.random() < 0.25:
            detail = np.exp(rng.uniform(np.log(3 if look == "blur" else 7), np.log(12 if look == "blur" else APART)))
            rgb = self._blurred(rgb, detail, on_purpose=look == "blur")
        frame = self._frame(eyes_show=bool(visible[:2].all()) and detail > 9)
        if frame is not None:
            chance = rng.random()
            page = plain((0, 0, 0)) if chance < 0.82 else plain((255,) * 3) if chance < 0.91 else self._fabric()
            rgb = blend(page, rgb, frame)
            visible &= frame[y, x] > 128
        return Shot(rgb, visible, detail, frame is not None)

    def covered(self) -> Pixels:
        """A face that has been properly hidden."""
        edges = self.rng.uniform((-1.8, -1.9, 1.1, 1.7), (-1.1, -0.9, 1.8, 2.4))
        return blend(self.portrait().rgb, self._paint(), stencil(rectangle(*edges)))

    def recoloured(self, rgb: Pixels) -> Pixels:
        rng = self.rng
        if rng.random() < 0.1:
            rgb = np.asarray(cv2.cvtColor(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB))
        gain = np.exp(rng.normal(-0.05, 0.22) + rng.normal(0, 0.06, 3))
        curve = np.linspace(0, 1, 256)[:, None] ** np.exp(rng.normal(0, 0.28)) * gain * 255
        return np.asarray(cv2.LUT(rgb, curve.clip(0, 255).astype(np.uint8)[None]))

    def worn(self, rgb: Pixels) -> Pixels:
        """With the marks of a camera and of compression."""
        chance = self.rng.random()
        if chance < 0.2:
            return self._compressed(rgb)
        if chance < 0.45:
            amount = self.rng.uniform(0.2, 1.2)
            return np.asarray(cv2.addWeighted(rgb, 1 + amount, cv2.GaussianBlur(rgb, (3, 3), 0), -amount, 0))
        return rgb

    def _compressed(self, rgb: Pixels) -> Pixels:
        _, coded = cv2.imencode(".jpg", rgb[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, int(self.rng.integers(45, 96))])
        return np.asarray(cv2.imdecode(coded, cv2.IMREAD_COLOR_RGB))

    def _fabric(self) -> Pixels:
        return self._fabrics[self.rng.integers(len(self._fabrics))]

    def _paint(self) -> Pixels:
        chance = self.rng.random()
        return plain((0, 0, 0) if chance < 0.6 else (255,) * 3 if chance < 0.7 else self.rng.integers(0, 256, 3))

    def _layers(self, look: str, points: NDArray[np.complex128]) -> list[tuple[Pixels, Pixels]]:
        rng = self.rng
        layers = [(disguises.hat(rng), self._fabric())] if rng.random() < 0.12 else []
        if look == "mask":
            layers.append((disguises.mask(rng, points[2], points[4]), self._fabric()))
        if look == "sunglasses" or (look == "mask" and rng.random() < 0.04):
            tint = (disguises.sunglasses(rng) * rng.uniform(0.82, 1)).astype(np.uint8)
            layers.append((tint, self._fabric() // int(rng.integers(3, 12))))
        if look == "veil":
            layers.append((disguises.veil(rng), self._fabric()))
        if look == "bar":
            layers.append((disguises.bar(rng), self._paint()))
        if look == "blob":
            layers.append((disguises.blob(rng), self._fabric()))
        return layers

    def _blurred(self, rgb: Pixels, detail: float, *, on_purpose: bool) -> Pixels:
        """A Gaussian of width s loses about as much as pixels 2s wide."""
        chance = self.rng.random()
        small = cv2.resize(rgb, (round(SIDE * detail / APART),) * 2, interpolation=cv2.INTER_AREA)
        small = np.asarray(small) if on_purpose else self._compressed(np.asarray(small))
        if chance < 0.35:
            soft = cv2.GaussianBlur(rgb, (0, 0), APART / detail / 2)
        else:
            blocks = on_purpose and chance < 0.85
            soft = cv2.resize(
                small, (SIDE, SIDE), interpolation=cv2.INTER_NEAREST_EXACT if blocks else cv2.INTER_LINEAR
            )
        if on_purpose and self.rng.random() < 0.6:
            edges = self.rng.uniform((-1.5, -1.5, 0.9, 1.3), (-0.9, -0.5, 1.5, 2.1))
            return blend(rgb, np.asarray(soft), stencil(rectangle(*edges)))
        return np.asarray(soft)

    def _frame(self, *, eyes_show: bool) -> Pixels | None:
        """What is left of the picture after cropping."""
        rng, chance = self.rng, self.rng.random()
        left, right = 0.68 + rng.exponential(0.45, 2) if rng.random() < 0.5 else (0.68 + rng.exponential(0.5),) * 2
        if eyes_show and chance < 0.36:
            top, bottom = 0.12 + rng.beta(1.5, 2.5, 2) * [0.75, 0.55]
        elif eyes_show and chance < 0.41:  # one eye
            (top, bottom), near = 0.25 + rng.exponential(0.7, 2), rng.uniform(-0.1, 0.25)
            left, right = (left, near) if rng.random() < 0.5 else (near, right)
        elif chance > 0.85:
            (top, bottom), left, right = rng.uniform((0.4, 0.5 if eyes_show else 1.3), 2), left + 0.15, right + 0.15
        else:
            return None
        return stencil(rectangle(-left, -top, right, bottom, rng.normal(0, 0.07)))
