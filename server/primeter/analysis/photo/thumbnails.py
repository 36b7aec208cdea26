"""Whether a thumbnail is of the same picture. Editors often leave the one from before the edit."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

from primeter.analysis.photo.pixels import upright

_GRID = (48, 48)
_BAR_SPREAD = 12  # in levels of 255, like the next
_DIFFERENT = 24


def shows_more(thumbnail: Image.Image, picture: Image.Image) -> bool:
    """A picture that was only turned, stretched or toned hides nothing."""
    return all(
        _difference(small, large) > _DIFFERENT
        for orientation in range(1, 9)
        for small, large in _framings(upright(thumbnail, orientation), picture)
    )


def _framings(thumbnail: Image.Image, picture: Image.Image) -> Iterator[tuple[Image.Image, Image.Image]]:
    """Cameras fit a picture into a thumbnail of fixed shape with bars, by stretching it, or by cutting it."""
    width, height = ImageOps.contain(Image.new("1", picture.size), thumbnail.size).size
    left, top = (thumbnail.width - width) // 2, (thumbnail.height - height) // 2
    bars = np.ones((thumbnail.height, thumbnail.width), bool)
    bars[max(0, top - 2) : top + height + 2, max(0, left - 2) : left + width + 2] = False
    if bars.any() and np.asarray(thumbnail)[bars].std(axis=0).max() < _BAR_SPREAD:
        yield thumbnail.crop((left, top, left + width, top + height)), picture
    yield thumbnail, picture
    yield thumbnail, ImageOps.fit(picture, thumbnail.size)


def _difference(thumbnail: Image.Image, picture: Image.Image) -> float:
    """At the worst spot, once the tones are matched and a shift of one cell is allowed for."""
    small, large = (image.convert("L").resize(_GRID, Image.Resampling.BOX) for image in (thumbnail, picture))
    seen, shown = _levels(small), _levels(large)
    seen = (seen - seen.mean()) * np.clip(shown.std() / (seen.std() + 1e-3), 0.5, 2) + shown.mean()
    low, high = _levels(large.filter(ImageFilter.MinFilter(3))), _levels(large.filter(ImageFilter.MaxFilter(3)))
    return float(np.maximum(low - seen, seen - high)[1:-1, 1:-1].max())


def _levels(image: Image.Image) -> NDArray[np.float32]:
    return np.asarray(image, np.float32)
