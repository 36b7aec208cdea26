"""Whether two faces are one person's. Each model's embeddings meet only its own."""

import numpy as np

from primeter.domain.face import Face, View

# The cosine that under one pair of strangers in a thousand reach, where none, one or both of the faces are partly
# hidden (models/faces/README.md). The best model comes first. InsightFace's are cautious guesses.
_STRICT = {"insightface": (0.4, 0.35, 0.55), "sface": (0.37, 0.33, 0.47)}
_STRICT_BANDS = 0.5  # at 0.44, which does for most, 1.9% of strangers pass in the group that it tells apart worst
_BANDS_SHARE = 0.2  # where part of a face is hidden, our eye encoder is a second opinion worth this much


def similarity(a: Face, b: Face) -> float | None:
    """From -1 to 1, or None where no model has seen both."""
    compared = _compared(a, b)
    return compared[0] if compared else None


def same_person(a: Face, b: Face) -> bool:
    """Strict, since a match is what allows a face to be rebuilt. False does not mean that they differ."""
    compared = _compared(a, b)
    return compared is not None and compared[0] >= compared[1]


def _compared(a: Face, b: Face) -> tuple[float, float] | None:
    """The similarity, and the threshold that goes with the models and views behind it."""
    bands, faces = None, {}
    for one, first in _views(a, b).items():
        model, _, view = one.partition("/")
        for other, second in _views(b, a).items():
            if other.startswith(f"{model}/"):
                cosine = float(np.frombuffer(first, np.float16).astype(float) @ np.frombuffer(second, np.float16))
                if view == View.BAND:
                    bands = cosine
                else:
                    faces[model.partition("-")[0]] = cosine, sum(name.endswith(View.PARTIAL) for name in (one, other))
    best = next((family for family in _STRICT if family in faces), None)
    if best is None:
        return None if bands is None else (bands, _STRICT_BANDS)
    cosine, hidden = faces[best]
    if hidden and bands is not None:
        cosine += _BANDS_SHARE * (bands - cosine)
    return cosine, _STRICT[best][hidden]


def _views(face: Face, other: Face) -> dict[str, bytes]:
    """One embedding for each model: the one that suits what shows of the other face."""
    partial = any(name.endswith(View.PARTIAL) for name in other.embeddings)
    passed_over = View.WHOLE if partial and any(name.endswith(View.UPPER) for name in face.embeddings) else View.UPPER
    return {name: vector for name, vector in face.embeddings.items() if not name.endswith(passed_over)}
