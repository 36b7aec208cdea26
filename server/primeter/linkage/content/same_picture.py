"""Decides whether two fingerprints are of one picture: lines up their landmarks, then compares their pixels."""

import numpy as np
from numpy.typing import NDArray

from primeter.linkage.content.closeup import Closeup
from primeter.linkage.content.fingerprint import MIRRORING, Fingerprint
from primeter.linkage.content.same_print import same_print

ALIKE_BITS = 14  # of 64; unrelated landmarks differ in about 30
_FEWEST = 4
_TRIED = 14
_TOLERANCE = 0.025  # of the picture's side
_MOST_ZOOM = 2.0
_LEAST_SHARED = 0.35  # of either picture's area
_GRID = 40
_CELLS = 4
_SAME_FROM = 0.88  # copies nearly always reach 0.9
_SAME_WITH_PRINT_FROM = 0.7  # lines of print flicker in a sketch, and the close-ups have the last word

Floats = NDArray[np.float64]


def same_picture(first: bytes, second: bytes) -> bool:
    """The answer is the same whichever comes first."""
    a, b = map(Fingerprint.read, sorted((first, second)))
    if min(len(a.landmarks), len(b.landmarks)) < _FEWEST:
        return False
    return _same(a, b, mirrored=False) or _same(a, b, mirrored=True)


def _same(a: Fingerprint, b: Fingerprint, *, mirrored: bool) -> bool:
    a = _mirrored(a) if mirrored else a
    if not (fit := _line_up(a, b)):
        return False
    zoom, shift = fit
    agreement = _agreement(a, b, zoom, shift)
    if a.closeup and b.closeup and agreement >= _SAME_WITH_PRINT_FROM:
        near_a, near_b = Closeup.read(a.closeup), Closeup.read(b.closeup)
        shares = zoom * a.sketch.shape / b.sketch.shape, shift / b.sketch.shape
        near_a = near_a.mirrored() if mirrored else near_a
        if (same := same_print(near_a, near_b, *shares, overlay=agreement >= _SAME_FROM)) is not None:
            return same
    return agreement >= _SAME_FROM


def _mirrored(picture: Fingerprint) -> Fingerprint:
    """But for its close-up, which is seldom unpacked."""
    landmarks = picture.landmarks.copy()
    landmarks["look"] ^= MIRRORING
    landmarks["x"] = 255 - landmarks["x"]
    return picture._replace(landmarks=landmarks, sketch=picture.sketch[:, ::-1])


def _agreement(a: Fingerprint, b: Fingerprint, zoom: Floats, shift: Floats) -> float:
    size_a, size_b = np.array(a.sketch.shape), np.array(b.sketch.shape)
    start, end = np.maximum(0, -shift / zoom), np.minimum(size_a, (size_b - shift) / zoom)
    shared = np.maximum(end - start, 0).prod()
    if min(shared / size_a.prod(), shared * zoom.prod() / size_b.prod()) < _LEAST_SHARED:
        return 0.0
    spots = np.linspace(start + 1, end - 1, _GRID)
    return _correlation(_detail(a.sketch, spots), _detail(b.sketch, spots * zoom + shift))


def _line_up(a: Fingerprint, b: Fingerprint) -> tuple[Floats, Floats] | None:
    """The zoom and shift, down and across, that carry the most landmarks of one sketch onto their like in the other."""
    distances = np.bitwise_count(a.landmarks["look"][:, None] ^ b.landmarks["look"])
    nearest, closeness = distances.argmin(axis=1), distances.min(axis=1)
    matched = np.argsort(closeness, kind="stable")[: np.count_nonzero(closeness <= ALIKE_BITS)]
    if len(matched) < _FEWEST:
        return None
    here, there = _spots(a)[matched], _spots(b)[nearest[matched]]
    one, other = np.triu_indices(min(len(matched), _TRIED), 1)
    zooms = np.abs(there[one] - there[other]) / (np.abs(here[one] - here[other]) + 1e-9)
    misses = np.abs(zooms[:, None] * (here - here[one, None]) - (there - there[one, None]))
    fitting = (misses < _TOLERANCE * np.sqrt(b.sketch.size)) & (np.abs(np.log(zooms + 1e-9)) < np.log(_MOST_ZOOM))[
        :, None
    ]
    best = fitting[fitting.sum(axis=1).argmax()]
    if best.sum() < _FEWEST:
        return None
    source, target = (np.stack([spots[best].imag, spots[best].real], axis=1) for spots in (here, there))
    centred = source - source.mean(axis=0)
    # A sketch's sides are rounded to whole pixels, so each axis may stray a little from the common zoom.
    moments, spreads = (centred * target).sum(axis=0), (centred**2).sum(axis=0)
    zoom = (moments + 200 * moments.sum() / (spreads.sum() + 1e-9)) / (spreads + 200)
    return (zoom, target.mean(axis=0) - zoom * source.mean(axis=0)) if zoom.min() > 1 / _MOST_ZOOM else None


def _spots(picture: Fingerprint) -> NDArray[np.complex128]:
    height, width = picture.sketch.shape
    return np.asarray(((picture.landmarks["x"] + 0.5) * width + 1j * (picture.landmarks["y"] + 0.5) * height) / 256)


def _detail(sketch: NDArray[np.uint8], spots: Floats) -> Floats:
    """The sketch at these rows and columns, less its broad shading, which filters change and layouts share."""
    down, across = (
        np.maximum(0, 1 - np.abs(spots[:, axis, None] - 0.5 - np.arange(side)))
        for axis, side in enumerate(sketch.shape)
    )
    seen = down @ sketch @ across.T
    return np.asarray(seen[2:-2, 2:-2] - (seen[:-4, 2:-2] + seen[4:, 2:-2] + seen[2:-2, :-4] + seen[2:-2, 4:]) / 4)


def _correlation(a: Floats, b: Floats) -> float:
    """That of the cell a fifth of the way up from the worst: a shared form or frame agrees only in places."""
    side = len(a) // _CELLS
    ab, aa, bb = (each.reshape(_CELLS, side, _CELLS, side).mean(axis=(1, 3)).ravel() for each in (a * b, a * a, b * b))
    noise = 4.0
    return float(np.sort((ab + noise) / np.sqrt((aa + noise) * (bb + noise)))[_CELLS**2 // 5])
