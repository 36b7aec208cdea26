"""Whether LFW's pairs can be told apart from the eyes, and after the face has been covered."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.faces import scenes
from models.faces.bench import Bench, seen_by, share
from models.faces.datasets import pairs, picture
from primeter.analysis.face.matchers import FaceMatcher
from primeter.analysis.face.matching import same_person, similarity
from primeter.analysis.face.sface import SFace
from primeter.analysis.face.verifier import Sighting
from primeter.domain.face import Face
from primeter.runtime.catalogue import SFACE

Viewer = Callable[[Path], Face | None]

_FOLDS = 10


def cross_validated(scores: NDArray[np.float64], same: NDArray[np.bool_]) -> float:
    """Each fold is judged at the threshold that is best on the others. A pair with no score (NaN) is an error."""
    folds, scored = np.arange(len(scores)) % _FOLDS, ~np.isnan(scores)
    thresholds = np.append(np.unique(scores[scored]), np.inf)
    right = ((scores >= thresholds[:, None]) == same) & scored
    total = sum(right[right[:, folds != fold].sum(1).argmax(), folds == fold].sum() for fold in range(_FOLDS))
    return round(float(total / len(scores)), 4)


def verification(data: Path, bench: Bench) -> dict[str, Any]:
    """A band is a picture of its own, in which the eyes have to be found again."""
    listed = pairs(data)
    if not listed:
        return {}
    same = np.array([pair.same for pair in listed])

    def cut(scene: Callable[..., NDArray[np.uint8]], path: Path) -> Face | None:
        rgb = picture(path)
        return bench.central(scene(rgb, bench.eyes(rgb)))

    def judged(first: Viewer, second: Viewer) -> dict[str, Any]:
        faces = [(first(pair.first), second(pair.second)) for pair in listed]
        gate = np.array([bool(a and b and same_person(a, b)) for a, b in faces])
        return {
            "default": cross_validated(_scores(faces), same),
            "sface_alone": cross_validated(_scores(faces, partial(seen_by, encoder=False)), same),
            "our_encoder": cross_validated(_scores(faces, partial(seen_by, encoder=True)), same),
            "pairs_without_a_score": int(np.isnan(_scores(faces)).sum()),
            "same_person_accepts": {"same": share(gate[same].tolist()), "different": share(gate[~same].tolist())},
        }

    whole: Viewer = cache(lambda path: bench.central(picture(path)))
    band: Viewer = cache(partial(cut, scenes.band))
    return {
        "pairs": len(listed),
        "band_against_face": judged(band, whole),
        "band_against_band": judged(band, band),
        "wide_band_against_face": judged(cache(partial(cut, scenes.wide_band)), whole),
        "face_against_face": judged(whole, whole),
        "after_covering": cross_validated(_after_covering(data, bench, whole), same),
    }


def _scores(
    faces: list[tuple[Face | None, Face | None]], view: Callable[[Face | None], Face | None] = lambda face: face
) -> NDArray[np.float64]:
    viewed = ((view(a), view(b)) for a, b in faces)
    return np.array([similarity(a, b) if a and b else None for a, b in viewed], float)


def _after_covering(data: Path, bench: Bench, whole: Viewer) -> NDArray[np.float64]:
    """SFace, aligned as on the uncovered photo. A face that was missed stays uncovered."""
    sface = SFace(bench.models.folder(SFACE))
    matcher = FaceMatcher("sface", sface, None)

    @cache
    def embedded(crop: bytes) -> NDArray[np.float32]:
        vector = sface(np.frombuffer(crop, np.uint8).reshape(112, 112, 3))
        return np.asarray(vector / np.linalg.norm(vector))

    def seen(path: Path, *, covered: bool) -> NDArray[np.float32]:
        rgb = picture(path).copy()
        original = Sighting(bench.eyes(rgb), 1, frozenset(), 0)
        if covered and (face := whole(path)):
            x, y, width, height = face.box
            rgb[y : y + height, x : x + width] = 0
        return embedded(matcher.crop(rgb, original, whole=False).tobytes())

    return np.array([seen(pair.first, covered=True) @ seen(pair.second, covered=False) for pair in pairs(data)], float)
