"""Reads a picture's print with no more work than it calls for: a glance at all of it, then a close look at the rest."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple, Protocol, TypeVar

from primeter.analysis.photo.encoder import Pixels
from primeter.analysis.photo.lines import Line, grown, joined
from primeter.analysis.photo.ocr import Ocr, strip_width
from primeter.domain.box import Box

A, B = TypeVar("A"), TypeVar("B")

_GLANCE = 640  # pixels on the longer side
_GLANCE_ZOOM = 1.25  # at most; a small picture's print is small too
_CLEAR_HEIGHT = 20  # in the detector's pixels; it breaks up and merges lower lines
_LARGE_HEIGHT = 60  # print that is taller than this is found surely, and as a line
_FAINT, _SURE = 0.3, 0.6
_LINE = 3  # length over height; what is stouter may be several lines in one
_CLOSE_ZOOM = 2.5  # times the glance
_MOST_ZOOM = 2.5  # times the picture, past which there is nothing more to see
_CLOSE_PIXELS = 1_600_000  # about 0.4 s
_LEAST_HEIGHT = 6  # pixels; nobody reads less
_MOST_STRIP = 100_000  # about 3 s, or a full page. Work, not time, so that a busy computer gives the same result


class Spread(Protocol):
    """A `map` that may use several cores, or give way between steps."""

    def __call__(self, step: Callable[[A], B], over: Iterable[A], /) -> Iterable[B]: ...


class Reading(NamedTuple):
    lines: Sequence[Line] = ()
    """With those that were found and could not be read."""
    cut_short: bool = False


def glance(ocr: Ocr, frame: Pixels) -> list[Line]:
    zoom = _glance_zoom(frame)
    return _credible(ocr.detect(frame, zoom), zoom)


def read(ocr: Ocr, sharp: Pixels, hints: Sequence[Line], spread: Spread, *, everywhere: bool) -> Reading:
    """`hints` are the glance's, in the pixels of `sharp`. With `everywhere`, print is expected that it may have missed."""
    zoom, whole = _glance_zoom(sharp), Box(0, 0, sharp.shape[1], sharp.shape[0])
    doubtful = [hint for hint in hints if _is_doubtful(hint, zoom)]
    parts = [whole] if everywhere else _parts(doubtful, hints, 1.5 * _CLEAR_HEIGHT / zoom, whole)
    lines = list(hints)
    if parts:
        affordable = (_CLOSE_PIXELS / sum(part.area for part in parts)) ** 0.5
        closer = min(zoom * _CLOSE_ZOOM, _MOST_ZOOM, affordable)
        found = [line for some in spread(lambda part: _look(ocr, sharp, part, closer), parts) for line in some]
        # Large print falls apart under a close look, so what was clear at a glance stays unless it was found again.
        lines = [*(hint for hint in hints if hint not in doubtful and not _is_found(hint, found)), *found]
    lines.sort(key=lambda line: -line.strength * line.height)
    worth = [line for line in lines if line.height >= _LEAST_HEIGHT]
    count = sum(work <= _MOST_STRIP for work in accumulate(map(strip_width, worth)))
    done = list(spread(lambda line: ocr.recognise(sharp, line), worth[:count]))
    return Reading(
        [*done, *worth[count:], *(line for line in lines if line.height < _LEAST_HEIGHT)], count < len(worth)
    )


def scaled(lines: Iterable[Line], factor: float) -> list[Line]:
    return [replace(line, corners=line.corners * factor) for line in lines]


def _glance_zoom(frame: Pixels) -> float:
    height, width = frame.shape[:2]
    # A long screenshot gets as many pixels as a photo does.
    return min(_GLANCE_ZOOM, max(_GLANCE / max(width, height), _GLANCE * (0.5 / (width * height)) ** 0.5))


def _credible(lines: Iterable[Line], zoom: float) -> list[Line]:
    """The detector often takes a whole animal or dish for one huge letter."""
    return [
        line
        for line in lines
        if line.strength >= _FAINT
        and (line.height * zoom < _LARGE_HEIGHT or (line.strength >= _SURE and line.length >= 1.8 * line.height))
    ]


def _is_doubtful(hint: Line, zoom: float) -> bool:
    is_stout = hint.length < _LINE * hint.height and hint.height * zoom < _LARGE_HEIGHT
    return is_stout or hint.height * zoom < _CLEAR_HEIGHT or hint.strength < _SURE


def _parts(doubtful: Sequence[Line], hints: Sequence[Line], margin: float, whole: Box) -> list[Box]:
    """Around the doubtful hints, and wide enough to cut no other line in two."""
    near = joined([grown(hint.box(), margin) for hint in doubtful])
    met = [box for box in (hint.box() for hint in hints) if any(box.within(part).area for part in near)]
    return [box.within(whole) for box in joined([*near, *met]) if box.within(whole).area]


def _look(ocr: Ocr, sharp: Pixels, part: Box, zoom: float) -> list[Line]:
    lines = _credible(ocr.detect(sharp[part.y : part.y + part.h, part.x : part.x + part.w], zoom), zoom)
    return [replace(line, corners=(line.corners + part[:2]).astype("f")) for line in lines]


def _is_found(hint: Line, found: Sequence[Line]) -> bool:
    box = hint.box(0)
    return sum(line.box(0).within(box).area for line in found) > box.area / 2
