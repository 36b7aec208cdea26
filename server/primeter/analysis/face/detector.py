"""Finds pairs of eyes: in whole, masked and blurred faces, and in strips that hold nothing else."""

import hashlib
from collections.abc import Iterable
from functools import cached_property
from math import dist
from pathlib import Path

import numpy as np

from primeter.analysis.face.alignment import Pixels
from primeter.analysis.face.proposer import Network, proposals
from primeter.analysis.face.verifier import Sighting, look
from primeter.domain.face import Point
from primeter.runtime.session import open_session

NETWORKS = ("proposer.onnx", "verifier.onnx")
SURE_FROM = 0.9
_PROPOSED_FROM = 0.15
_SECOND_LOOK_FROM = 0.1
_PATIENCE = 12  # proposals come likeliest first, so after this many false ones in a row the rest are false too
_MOST_FACES = 300


class EyeDetector:
    def __init__(self, folder: Path = Path(__file__).parent, sure_from: float = SURE_FROM) -> None:
        self._paths, self._sure_from = [folder / name for name in NETWORKS], sure_from

    @cached_property
    def version(self) -> str:
        return hashlib.sha256(b"".join(path.read_bytes() for path in self._paths)).hexdigest()[:12]

    @cached_property
    def _networks(self) -> list[Network]:
        return [_network(path) for path in self._paths]

    def detect(self, rgb: Pixels) -> list[Sighting]:
        """The largest first."""
        found: list[Sighting] = []
        misses = 0
        for _, eyes in proposals(rgb, self._networks[0], _PROPOSED_FROM):
            if misses == _PATIENCE or len(found) == _MOST_FACES:
                break
            if any(_same_place(eyes, other.eyes) and _same_size(eyes, other.eyes) for other in found):
                continue
            sighting = self._verified(rgb, eyes)
            misses = 0 if sighting else misses + 1
            if sighting:
                found.append(sighting)
        return distinct(sorted(found, key=lambda each: -each.confidence))

    def _verified(self, rgb: Pixels, eyes: tuple[Point, Point]) -> Sighting | None:
        first = look(rgb, eyes, self._networks[1])
        if first.confidence < _SECOND_LOOK_FROM:
            return None
        second = look(rgb, first.eyes, self._networks[1], mirrored=True)
        return second if second.confidence >= self._sure_from else None


def distinct(sightings: Iterable[Sighting]) -> list[Sighting]:
    """Keeps the first of those in one place, and puts the largest first."""
    kept: list[Sighting] = []
    for sighting in sightings:
        if not any(_same_place(sighting.eyes, other.eyes) for other in kept):
            kept.append(sighting)
    return sorted(kept, key=lambda each: -dist(*each.eyes))


def _network(path: Path) -> Network:
    session = open_session(path)
    return lambda pixels: np.asarray(session.run(None, {"pixels": pixels})[0])


def _same_place(one: tuple[Point, Point], other: tuple[Point, Point]) -> bool:
    between = dist(*(((left[0] + right[0]) / 2, (left[1] + right[1]) / 2) for left, right in (one, other)))
    return between < 0.85 * max(dist(*one), dist(*other))


def _same_size(one: tuple[Point, Point], other: tuple[Point, Point]) -> bool:
    return 2 / 3 < dist(*one) / dist(*other) < 3 / 2
