"""Rebuilt faces of LFW's test people, with three quarters hidden: python -m models.faces.rebuilding DATA"""

import json
import random
import sys
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import dist
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from models.faces.datasets import picture
from models.faces.e2f_net.quality import Judge, dinov2, stacked, total_variation
from models.faces.opencv_files import with_opencv
from primeter.analysis.face.alignment import BAND, EYES, SIZE, Pixels, aligned, transform
from primeter.analysis.face.detector import EyeDetector
from primeter.analysis.face.matchers import FaceMatcher
from primeter.analysis.face.rebuild import Rebuilder
from primeter.analysis.face.sface import SFace, YuNet
from primeter.analysis.face.verifier import Sighting
from primeter.domain.face import Part, View
from primeter.runtime.catalogue import SFACE, YUNET

Way = Callable[[Pixels], Pixels]

_PAIRS = 120  # of one person, and as many of two
_THRESHOLDS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)
_FOLDS = 10
_TIMED = 5


@dataclass(frozen=True)
class _Case:
    band: Pixels
    """Black where the eyes were not found in the strip."""
    truth: Pixels
    other: Pixels
    """The pair's second photo, aligned."""
    same: bool


def evaluate(data: Path) -> dict[str, Any]:
    rebuilder = Rebuilder()
    figures = compare(
        data,
        {
            "refined": lambda band: rebuilder.rebuild(band, refined=True),
            "quick": lambda band: rebuilder.rebuild(band, refined=False),
        },
    )
    return figures and {name: figures["refined"][name] for name in ("psnr", "ssim")} | figures | {"seconds": _seconds()}


def compare(data: Path, ways: Mapping[str, Way]) -> dict[str, Any]:
    """Each way's figures, beside the mean face's. A strip whose eyes were not found is rebuilt from nothing."""
    pairs, detector = _sample(data / "lfw"), EyeDetector()
    with ThreadPoolExecutor(2) as pool:
        cases = [case for case in pool.map(lambda pair: _case(detector, *pair), pairs) if case]
        if len(cases) < 2:
            return {}
        mean = np.mean([case.truth for case in cases], axis=0).astype(np.uint8)
        ways = {**ways, "mean_face": lambda band: np.vstack([mean[: BAND.start], band, mean[BAND.stop :]])}
        made = {name: list(pool.map(way, [case.band for case in cases])) for name, way in ways.items()}
        truth, others = [case.truth for case in cases], [case.other for case in cases]
        embed = _sface()
        real, second, *rebuilt = (np.stack(list(pool.map(embed, faces))) for faces in (truth, others, *made.values()))
    judge, same = Judge(stacked(truth), dinov2()), np.array([case.same for case in cases])
    return {
        "pairs": len(pairs),
        "pairs_with_both_faces_found": len(cases),
        "strips_missed": sum(not case.band.any() for case in cases),
        "real": {
            "tv": total_variation(stacked(truth)),
            "frechet_dinov2": judge(stacked(others))["frechet_dinov2"],
            "verification": _accuracy((real * second).sum(1), same, len(pairs)),
        },
    } | {
        name: judge(stacked(faces))
        | {
            "verification": _accuracy((embeddings * second).sum(1), same, len(pairs)),
            "fnmr": {level: round(float(np.mean((embeddings * real).sum(1) < level)), 3) for level in _THRESHOLDS},
        }
        for (name, faces), embeddings in zip(made.items(), rebuilt, strict=True)
    }


def _sample(lfw: Path) -> list[tuple[Path, Path, bool]]:
    if not (lfw / "pairs.txt").exists():
        return []
    lines = [line.split() for line in (lfw / "pairs.txt").read_text().splitlines()]
    genuine = [[*line[:2], line[0], line[2]] for line in lines if len(line) == 3]
    chance, pairs = random.Random(0), []
    for group in (genuine, [line for line in lines if len(line) == 4]):
        for one, first, other, second in chance.sample(group, min(_PAIRS, len(group))):
            paths = [
                lfw / f"images/{name}/{name}_{int(number):04}.jpg" for name, number in ((one, first), (other, second))
            ]
            pairs.append((paths[0], paths[1], one == other))
    return pairs


def _case(detector: EyeDetector, first: Path, second: Path, same: bool) -> _Case | None:
    """The whole photo only says where to cut. The band is aligned by what the detector finds in the cut strip."""
    photo, other = picture(first), picture(second)
    whole, partner = _central(detector, photo), _central(detector, other)
    if not whole or not partner:
        return None
    inside = np.zeros((SIZE, SIZE), np.uint8)
    inside[BAND] = 1
    shown = cv2.warpAffine(inside, transform(EYES, whole.eyes), photo.shape[1::-1], flags=cv2.INTER_NEAREST)
    left, top, width, height = cv2.boundingRect(shown)
    strip = np.asarray(photo * shown[..., None], np.uint8)[top : top + height, left : left + width].copy()
    if seen := _central(detector, strip):
        (x1, y1), (x2, y2) = seen.eyes
        band, eyes = aligned(strip, seen.eyes)[BAND], ((x1 + left, y1 + top), (x2 + left, y2 + top))
    else:
        band, eyes = np.zeros_like(aligned(photo, whole.eyes)[BAND]), whole.eyes
    return _Case(band, aligned(photo, eyes), aligned(other, partner.eyes), same)


def _central(detector: EyeDetector, rgb: Pixels) -> Sighting | None:
    centre = np.array(rgb.shape[1::-1]) / 2
    return min(detector.detect(rgb), key=lambda each: dist(np.mean(each.eyes, axis=0), centre), default=None)


def _sface() -> Callable[[Pixels], NDArray[np.float32]]:
    cache = with_opencv()
    matcher = FaceMatcher("sface", SFace(cache.folder(SFACE)), YuNet(cache.folder(YUNET)))
    whole = Sighting(EYES, 1, frozenset(Part), dist(*EYES))

    def embed(face: Pixels) -> NDArray[np.float32]:
        embedding = matcher.embed(face, whole)[View.WHOLE]
        return np.asarray(embedding / np.linalg.norm(embedding))

    return embed


def _accuracy(cosines: NDArray[np.float32], same: NDArray[np.bool_], pairs: int) -> float:
    """Each fold is judged at the other folds' best threshold. Pairs without a cosine count as errors."""
    right, folds = (cosines >= np.sort(cosines)[:, None]) == same, np.arange(len(same)) % _FOLDS
    hits = sum(right[right[:, folds != fold].sum(1).argmax(), folds == fold].sum() for fold in range(_FOLDS))
    return round(float(hits / pairs), 4)


def _seconds() -> dict[str, float]:
    """The time does not depend on what the band shows."""
    band = np.full((BAND.stop - BAND.start, SIZE, 3), 128, np.uint8)
    times: dict[str, list[float]] = {}
    for rebuilder in (Rebuilder() for _ in range(_TIMED)):
        for name in ("quick_with_loading", "quick", "refined_with_loading", "refined"):
            started = time.perf_counter()
            rebuilder.rebuild(band, refined=name.startswith("refined"))
            times.setdefault(name, []).append(time.perf_counter() - started)
    return {name: round(float(np.median(each)), 3) for name, each in times.items()}


if __name__ == "__main__":
    print(json.dumps(evaluate(Path(sys.argv[1]))))
