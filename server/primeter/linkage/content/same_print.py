"""Tells a copy from another picture on the same form, by looking for places where the two have different print."""

import numpy as np
from numpy.typing import NDArray

from primeter.linkage.content.closeup import Closeup

Pair = NDArray[np.float64]
Pixels = NDArray[np.float32]

_SMALLEST = 12  # pixels a side
_BLUR = 0.7
_ROUGH, _FINE = 2.5, 1.25  # in pixels; strokes can be lined up only from close by, so rough rounds go first
_ROUNDS, _SETTLED = 4, 0.2
_CELL = 4
_COVERED, _FRINGE, _MOST_COVERED = 22, 10, 0.4  # grey levels, twice; a share of the rows
_NOISE, _FAINT = 20.0, 0.3
_PLACES = 4
_BASE_WEAR, _MOST_WEAR = 0.04, 0.05
_OTHER_FROM = 2.75  # copies reached 2.2


def same_print(a: Closeup, b: Closeup, zoom: Pair, shift: Pair, *, overlay: bool) -> bool | None:
    """None where the two hardly overlap. With `overlay`, one of them may have a sticker or a caption.

    `zoom` and `shift` carry shares of the sides of the first picture roughly onto those of the second.
    """
    b = b._replace(box=(b.box - shift) / zoom)
    settled = False
    for left in reversed(range(_ROUNDS)):
        last, pixel = settled or not left, np.maximum(_pixel(a), _pixel(b))
        start, end = np.maximum(a.box[0], b.box[0]) + 3 * pixel, np.minimum(a.box[1], b.box[1]) - 3 * pixel
        pitch = (_FINE if last else _ROUGH) * pixel
        counts = ((end - start) / pitch).astype(int) // _CELL * _CELL
        if counts.min() < _SMALLEST:
            return None
        half, middle = pitch * (counts - 1) / 2, (start + end) / 2
        first, second = (_view(each, middle - half, pitch, counts) for each in (a, b))
        clear = _uncovered(first, second) if overlay else True
        first, second = _strokes(first) * clear, _strokes(second) * clear
        move, stretch, explained = _fit(first, second)
        if last:
            break
        settled = (np.abs(move) + np.abs(stretch)).max() < _SETTLED
        b = b._replace(box=b.box - pitch * (move + stretch * (b.box - middle) / half))
    return _difference(first - explained, second + explained) < _OTHER_FROM


def _pixel(closeup: Closeup) -> Pair:
    return np.asarray((closeup.box[1] - closeup.box[0]) / closeup.grey.shape)


def _view(closeup: Closeup, start: Pair, pitch: Pair, counts: NDArray[np.int64]) -> Pixels:
    firsts, steps = (start - closeup.box[0]) / _pixel(closeup), pitch / _pixel(closeup)
    down, across = (
        _weights(first + step * np.arange(count), side, _BLUR * step)
        for first, step, count, side in zip(firsts, steps, counts, closeup.grey.shape, strict=True)
    )
    return down @ closeup.grey @ across.T


def _weights(spots: Pair, side: int, blur: float) -> Pixels:
    """A matrix that reads a line of pixels at these spots, through a Gaussian."""
    reach = int(2.5 * blur) + 1
    near = spots.astype(int)[:, None] + np.arange(-reach, reach + 1)
    bell = np.exp(-0.5 * ((near + 0.5 - spots[:, None]) / blur) ** 2)
    weights = np.zeros((len(spots), side), np.float32)
    weights[np.arange(len(spots))[:, None], near.clip(0, side - 1)] = bell / bell.sum(axis=1, keepdims=True)
    return weights


def _strokes(grey: Pixels) -> Pixels:
    """What is as fine as the strokes of a letter. Lines and words, which the form fixes, are left out."""
    strokes = np.zeros_like(grey)
    around = grey[:-4, 2:-2] + grey[4:, 2:-2] + grey[2:-2, :-4] + grey[2:-2, 4:]
    strokes[2:-2, 2:-2] = grey[2:-2, 2:-2] - around / 4
    return strokes


def _windows(values: Pixels) -> Pixels:
    """The means of overlapping squares of two cells a side."""
    rows = sum((values[at::_CELL] for at in range(1, _CELL)), values[::_CELL])
    cells = sum((rows[:, at::_CELL] for at in range(1, _CELL)), rows[:, ::_CELL])
    return np.asarray((cells[1:, 1:] + cells[1:, :-1] + cells[:-1, 1:] + cells[:-1, :-1]) / (2 * _CELL) ** 2)


def _uncovered(a: Pixels, b: Pixels) -> NDArray[np.bool_]:
    """False in the one band of rows, if any, where a sticker or a caption has changed the tone."""
    x, y = (each - each.mean() for each in map(_windows, (a, b)))
    change = y - x * np.clip((x * y).sum() / ((x * x).sum() + 1), 0.7, 1.4)
    rows = np.abs(change - np.median(change)).max(axis=1)
    clear = np.ones((len(a), 1), bool)
    if rows.max() > _COVERED:
        bands = np.cumsum(rows < _FRINGE)
        top, bottom = np.flatnonzero(bands == bands[rows.argmax()])[[0, -1]]
        if bottom - top < _MOST_COVERED * len(rows):
            clear[max(top - 1, 0) * _CELL : (bottom + 4) * _CELL] = False
    return clear


def _fit(a: Pixels, b: Pixels) -> tuple[Pixels, Pixels, Pixels]:
    """The shift and stretch of each axis, and half of the part of `a - b` that they, contrast and blur explain."""
    mean = (a + b) / 2
    wide = np.pad(mean, 1)
    above, below, left, right = wide[:-2, 1:-1], wide[2:, 1:-1], wide[1:-1, :-2], wide[1:-1, 2:]
    down, across = (below - above) / 2, (right - left) / 2
    y, x = (np.linspace(-1, 1, side, dtype=np.float32) for side in a.shape)
    causes = np.stack([down, down * y[:, None], across, across * x, mean, above + below, left + right]).reshape(7, -1)
    amounts = np.linalg.solve(causes @ causes.T + np.eye(7), causes @ (a - b).ravel()).astype(np.float32)
    return amounts[0:4:2], amounts[1:4:2], (amounts / 2 @ causes).reshape(a.shape)


def _difference(a: Pixels, b: Pixels) -> float:
    """That of the few worst places, as a multiple of the wear that packing and re-posting leave on all of the print."""
    ink = _windows(a * a + b * b) / 2
    typical = (ink * ink).sum() / (ink.sum() + 1)
    # About one less the correlation. Faint marks count for little, since packing loses them.
    differences = (ink - _windows(a * b)) / (ink + _NOISE + _FAINT * typical)
    wear = min(float(np.quantile(differences[ink >= ink.mean()], 0.25)), _MOST_WEAR)
    return float(np.sort(differences, axis=None)[-_PLACES:].mean()) / (_BASE_WEAR + wear)
