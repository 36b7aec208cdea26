"""The real faces that the eye encoder and the eyes-to-face models learn from."""

import csv
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from PIL import Image
from torch import Tensor

from primeter.analysis.face.alignment import EYES, SIZE, transform

_HELD_OUT = 6  # one LFW training person in so many serves for validation


@dataclass(frozen=True)
class Faces:
    pixels: Tensor
    """Aligned, uint8, channels first."""
    people: Tensor
    """A number for each person. A UTKFace photo counts as a person of its own."""
    landmarks: Tensor
    """Both eyes, nose tip, mouth and chin, as x and y in the aligned picture."""
    news: Tensor
    """Whether the photo is from LFW."""

    def __len__(self) -> int:
        return len(self.pixels)

    def __getitem__(self, chosen: Tensor | slice) -> "Faces":
        return Faces(self.pixels[chosen], self.people[chosen], self.landmarks[chosen], self.news[chosen])


def load(data: Path, landmarks: Path) -> tuple[Faces, Faces]:
    """Training and validation faces, from the `train` splits alone and with no person in both."""
    points = json.loads(landmarks.read_text())
    numbers: dict[str, int] = {}
    rows = []
    for name in ("lfw", "utkface_adults"):
        with (data / name / "index.csv").open() as index:
            for row in csv.DictReader(index):
                file = f"{name}/{row['file']}"
                if row["split"] == "train" and file in points:
                    person = row.get("identity", file)
                    held_out = name == "lfw" and zlib.crc32(person.encode()) % _HELD_OUT == 0
                    pixels, marks = _aligned(data / file, points[file])
                    rows.append((pixels, numbers.setdefault(person, len(numbers)), marks, name == "lfw", held_out))
    *columns, validation = (torch.from_numpy(np.array(column)) for column in zip(*rows, strict=True))
    faces = Faces(*columns)
    return faces[~validation], faces[validation]


def _aligned(path: Path, points: list[tuple[float, float]]) -> tuple[np.ndarray, np.ndarray]:
    matrix = transform((points[0], points[1]), EYES)
    # UTKFace is cropped so closely that black would show at the rim, and a model would learn to draw it.
    pixels = cv2.warpAffine(
        np.asarray(Image.open(path).convert("RGB")), matrix, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE
    )
    return pixels.transpose(2, 0, 1), (np.array(points) @ matrix[:, :2].T + matrix[:, 2]).astype(np.float32)


def signed(pixels: Tensor) -> Tensor:
    """From uint8 to the networks' range of -1 to 1."""
    return (pixels.float() / 127.5 - 1).contiguous(memory_format=torch.channels_last)


def batches(faces: Faces, size: int, count: int) -> Iterator[Faces]:
    for _ in range(count):
        yield faces[torch.randint(len(faces), (size,))]
