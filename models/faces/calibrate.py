"""Prints what the constants in `matching.py` and `risk.py` rest on: `python -m models.faces.calibrate DATA`.

It uses the LFW training people whom our encoder has not learnt from.
"""

import sys
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import cv2
import numpy as np

from models.faces import scenes
from models.faces.bench import Bench, seen_by
from models.faces.datasets import picture, rows
from primeter.analysis.face.alignment import Pixels
from primeter.analysis.face.matchers import FaceMatcher
from primeter.analysis.face.matching import same_person, similarity
from primeter.analysis.face.sface import SFace
from primeter.analysis.face.verifier import Sighting
from primeter.domain.face import Face
from primeter.runtime.catalogue import SFACE

_HELD_OUT = 6  # as in encoder/faces.py
_MOST_PHOTOS = 4
_DETAILS = (4, 6, 8, 12, 16)


def report(name: str, people: list[str], first: Sequence[Face | None], second: Sequence[Face | None]) -> None:
    scores: dict[bool, list[float]] = {True: [], False: []}
    passed: dict[bool, list[bool]] = {True: [], False: []}
    for one, other in permutations(range(len(people)), 2):
        a, b, same = first[one], second[other], people[one] == people[other]
        if a and b and (score := similarity(a, b)) is not None:
            scores[same].append(score)
            passed[same].append(same_person(a, b))
    genuine, strangers = np.sort(scores[True]), np.sort(scores[False])
    best = np.max(np.searchsorted(strangers, genuine) / len(strangers) + np.linspace(1, 0, len(genuine), False)) / 2
    strict = np.quantile(strangers, 0.999)
    print(
        f"{name}: accuracy {best:.3f}; 0.1% of strangers reach {strict:.3f}, as do {np.mean(genuine >= strict):.0%} of "
        f"true pairs; same_person accepts {np.mean(passed[False]):.3%} and {np.mean(passed[True]):.0%}"
    )


def main(data: Path) -> None:
    cv2.setNumThreads(0)
    bench, photos = Bench(), defaultdict(list)
    for row in rows(data, "lfw", split="train"):
        if zlib.crc32(row["identity"].encode()) % _HELD_OUT == 0:
            photos[row["identity"]].append(data / row["file"])
    chosen = [(who, picture(path)) for who, paths in photos.items() if len(paths) > 1 for path in paths[:_MOST_PHOTOS]]
    people = [who for who, _ in chosen]
    whole = [bench.central(rgb) for _, rgb in chosen]
    bands = [bench.central(scenes.band(rgb, bench.eyes(rgb))) for _, rgb in chosen]
    for name, sides in {
        "face, face": (whole, whole),
        "band, face": (bands, whole),
        "band, band": (bands, bands),
    }.items():
        report(name, people, *sides)
        for encoder, model in ((False, "SFace"), (True, "our encoder")):
            report(f"  {model}", people, *([seen_by(face, encoder=encoder) for face in side] for side in sides))
    matcher = FaceMatcher(f"sface-{SFACE.key}", SFace(bench.models.folder(SFACE)), None)

    def coarse(rgb: Pixels, face: Face, detail: int) -> Face:
        soft = cv2.GaussianBlur(scenes.pixelated(rgb, face.eyes, detail), (0, 0), face.detail / detail / 3)
        vector, *_ = matcher.embed(np.asarray(soft), Sighting(face.eyes, 1, face.visible, detail)).values()
        return replace(
            face, embeddings={f"{matcher.name}/whole": (vector / np.linalg.norm(vector)).astype("e").tobytes()}
        )

    for detail in _DETAILS:
        blurred = [face and coarse(rgb, face, detail) for (_, rgb), face in zip(chosen, whole, strict=True)]
        report(f"{detail} pixels between the eyes", people, blurred, whole)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
