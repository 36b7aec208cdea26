"""A face, or what shows of one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from primeter.domain.box import Box

Point = tuple[float, float]


class Part(StrEnum):
    """Left and right are the viewer's."""

    LEFT_EYE = "left_eye"
    RIGHT_EYE = "right_eye"
    NOSE = "nose"
    MOUTH = "mouth"


BOTH_EYES = frozenset({Part.LEFT_EYE, Part.RIGHT_EYE})


class View(StrEnum):
    """What an embedding was made from."""

    WHOLE = "whole"
    PARTIAL = "partial"  # a face with something covered or cut off
    UPPER = "upper"  # a whole face with its eyes counted twice, to meet a partial one
    BAND = "band"  # the eyes and brows alone


@dataclass(frozen=True, slots=True)
class Face:
    box: Box
    """All that has to be covered to hide who it is."""
    eyes: tuple[Point, Point]
    """Where the viewer's left and right eye are, or would be if uncovered."""
    confidence: float
    visible: frozenset[Part]
    detail: float
    """The pixels between the eyes that the picture really resolves: fewer than their distance in a blurred face."""
    embeddings: Mapping[str, bytes] = field(default_factory=dict)
    """Unit vectors in float16, named `model/view`. Only those of one model can be compared."""
