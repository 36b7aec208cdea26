"""The faces and the face-free pictures that the detector learns from, a tenth of each held out."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from models.faces.datasets import picture, rows, without_people
from models.faces.detector.drawings import drawing
from primeter.analysis.face.alignment import Pixels, transform, warped
from primeter.domain.face import Point

SIDE = 128
APART = 30.0
MIDDLE = complex(63.5, 56)
EYES: tuple[Point, Point] = ((MIDDLE.real - APART / 2, MIDDLE.imag), (MIDDLE.real + APART / 2, MIDDLE.imag))
_SHOW_PEOPLE = Path(__file__).with_name("people.txt")
_STRAY = 14  # pixels from the set's usual eye positions; further off, the landmarks are wrong or someone else's


@dataclass(frozen=True, slots=True)
class Portrait:
    """Aligned to `EYES`."""

    rgb: Pixels
    inside: Pixels
    """Not zero where the source picture reaches."""
    points: NDArray[np.complex128]
    """Left eye, right eye, nose, mouth and chin."""

    @property
    def turn(self) -> float:
        """How far the nose is to the right of the eyes' middle."""
        return float((self.points[2] - MIDDLE).real)

    def turned(self, amount: float) -> "Portrait":
        """As on a cylinder: the far cheek narrows, the near one widens, and the face is taller for its eyes."""
        bend, stretch = np.copysign(amount, self.turn), 1 + 0.7 * amount
        columns, lines = np.arange(SIDE), np.arange(SIDE) - MIDDLE.imag
        across = columns + bend * APART * (np.minimum(((columns - MIDDLE.real) / APART) ** 2, 1.5) - 0.25)
        x, y = np.meshgrid(across.astype(np.float32), (MIDDLE.imag + lines / stretch).astype(np.float32))
        rgb = np.asarray(cv2.remap(self.rgb, x, y, cv2.INTER_LINEAR), np.uint8)
        inside = np.asarray(cv2.remap(self.inside, x, y, cv2.INTER_NEAREST), np.uint8)
        moved = self.points + np.array([0, 0, 1, 1, 1]) * bend * APART / 4
        return Portrait(rgb, inside, moved.real + 1j * (MIDDLE.imag + (moved.imag - MIDDLE.imag) * stretch))


@dataclass(frozen=True, slots=True)
class Material:
    portraits: list[Portrait]
    scenes: list[Pixels]


def held_out(name: str) -> bool:
    return zlib.crc32(name.encode()) % 10 == 0


def portrait(rgb: Pixels, points: NDArray[np.float64]) -> Portrait:
    matrix = transform((tuple(points[0]), tuple(points[1])), EYES)
    inside = warped(np.full_like(rgb, 255), matrix, SIDE, SIDE)[..., 0] > 250
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return Portrait(warped(rgb, matrix, SIDE, SIDE), inside.astype(np.uint8), moved @ np.array([1, 1j]))


def scene_files(data: Path, extra: Path) -> list[Path]:
    files = [data / row["file"] for row in without_people(data, test=False)] + sorted(extra.glob("*/*.jpg"))
    people = set(_SHOW_PEOPLE.read_text().split())
    return [file for file in files if f"{file.parent.name}/{file.name}" not in people]


def load(data: Path, extra: Path, landmarks: Path) -> Material:
    labels = json.loads(landmarks.read_text())
    portraits = []
    for name in ("lfw", "utkface_adults"):
        files = [r["file"] for r in rows(data, name, split="train") if not held_out(r.get("identity", r["file"]))]
        marked = {file: np.array(labels[file]) for file in files if file in labels}
        usual = np.median(list(marked.values()), axis=0) if marked else 0
        portraits += [portrait(picture(data / f), p) for f, p in marked.items() if np.abs(p - usual)[:2].max() < _STRAY]
    scenes = [picture(file) for file in scene_files(data, extra) if not held_out(file.name)]
    for sheet in sorted(extra.glob("data_batch_*.png")):  # CIFAR-10, one image a row, laid out ten by ten
        scenes += list(picture(sheet).reshape(-1, 10, 10, 32, 32, 3).swapaxes(2, 3).reshape(-1, 320, 320, 3))
    rng = np.random.default_rng(0)
    return Material(portraits, scenes + [drawing(rng) for _ in range(len(scenes) // 10)])
