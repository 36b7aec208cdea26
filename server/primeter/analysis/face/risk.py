"""What each face in a photo gives away, going by what shows of it and how clearly."""

from collections.abc import Sequence
from math import dist

import numpy as np

from primeter.analysis.face.matching import same_person
from primeter.domain.category import Category
from primeter.domain.face import BOTH_EYES, Face, Part
from primeter.domain.finding import Finding, Subject

# How surely someone can be recognised, by the pixels between their eyes (models/faces/README.md). Eyes alone need more.
_FACE_LEVEL = ((0, 4, 6, 8, 12, 16, 24), (0, 0.1, 0.28, 0.48, 0.8, 0.9, 0.95))
_EYES_LEVEL = ((0, 6, 10, 16, 24, 32), (0, 0.05, 0.25, 0.65, 0.85, 0.9))
_ONE_EYE = 0.6
_ONLY_A_HEAD = 0.3  # under both sunglasses and a mask: hair and outline still tell acquaintances
_RECOGNISABLE = 0.45
_MATCH_GAIN = 0.7  # of the doubt that is left
_DOMINANT = 1.5  # times the size of the next face, as the one who holds the camera is
_BLURRED_BELOW = 0.6  # of the distance between the eyes
_CLEAN_BLUR = 1.4  # a large face, blurred, keeps more than a distant one with as much detail, whose pixels are noisy


def findings(faces: Sequence[Face], own: Sequence[Face]) -> list[Finding]:
    """One for each face, in order. Matchers miss more in some groups of people, so a miss lowers nothing."""
    sizes = sorted((dist(*face.eyes) for face in faces), reverse=True)
    runner_up = sizes[1] if len(sizes) > 1 else 0
    return [
        _finding(face, any(same_person(face, known) for known in own), dist(*face.eyes) >= _DOMINANT * runner_up)
        for face in faces
    ]


def _finding(face: Face, matched: bool, dominant: bool) -> Finding:
    eyes, lower = len(face.visible & BOTH_EYES), Part.MOUTH in face.visible
    periocular = eyes > 0 and not lower
    detail = min(face.detail * _CLEAN_BLUR, dist(*face.eyes))
    level = float(np.interp(detail, *(_EYES_LEVEL if periocular else _FACE_LEVEL)))
    if not lower:
        level *= (_ONLY_A_HEAD, _ONE_EYE, 1)[eyes]
    confidence = face.confidence * level
    if matched:
        confidence += _MATCH_GAIN * (1 - confidence)
    whose = "your" if matched else "someone's" if dominant else "someone else's"
    return Finding(
        category=Category.PERIOCULAR if periocular else Category.FACE,
        subject=Subject.SELF if matched or dominant else Subject.OTHER,
        confidence=confidence,
        reason=_reason(face, whose, eyes, lower, recognisable=matched or level >= _RECOGNISABLE),
        box=face.box,
    )


def _reason(face: Face, whose: str, eyes: int, lower: bool, *, recognisable: bool) -> str:
    blurred = face.detail < _BLURRED_BELOW * dist(*face.eyes)
    if not recognisable:
        if blurred:
            return f"Shows {whose} face, blurred. Software may still recognise it: covering it is safer."
        return f"Shows {whose} face, but too {'small' if lower or eyes == 2 else 'little of it'} to recognise easily."
    if not lower and eyes == 2:
        return f"Shows {whose} eyes. A mask or a crop hides no one: the eyes alone can be matched to other photos."
    if not lower:
        return f"Shows part of {whose} face, which can be enough to match it to other photos."
    if not eyes:
        return f"Shows {whose} face with the eyes covered. A bar or sunglasses hide no one: the rest can be recognised."
    if blurred:
        return f"Shows {whose} face. The blur is too weak: it can still be recognised."
    return f"Shows {whose} face, clearly enough to match it to other photos."
