"""What happens to a picture between one network and the next."""

from collections.abc import Callable
from io import BytesIO
from random import Random

import numpy as np
from PIL import Image, ImageEnhance, ImageOps


def _saved(picture: Image.Image, quality: int) -> Image.Image:
    file = BytesIO()
    picture.save(file, "JPEG", quality=quality)
    return Image.open(file).convert("RGB")


def _resized(picture: Image.Image, random: Random) -> Image.Image:
    factor = random.uniform(0.5, 0.75)
    return picture.resize((round(picture.width * factor), round(picture.height * factor)), Image.Resampling.BICUBIC)


def _cropped(picture: Image.Image, across: float, down: float, left: float, top: float) -> Image.Image:
    """Keeps the shares `across` and `down`; `left` and `top` are the shares of the cut that fall on those edges."""
    width, height = round(picture.width * across), round(picture.height * down)
    x, y = round((picture.width - width) * left), round((picture.height - height) * top)
    return picture.crop((x, y, x + width, y + height))


def _filtered(picture: Image.Image, random: Random) -> Image.Image:
    match random.randrange(4):
        case 0:
            return ImageOps.colorize(picture.convert("L"), "#20100a", "#fff0c8", "#a07850")
        case 1:
            return ImageEnhance.Contrast(ImageEnhance.Color(picture).enhance(1.6)).enhance(1.25)
        case 2:
            return Image.fromarray((np.asarray(picture) * [1.15, 1.0, 0.8]).clip(0, 255).astype(np.uint8))
        case _:
            return Image.fromarray((30 + 215 * (np.asarray(picture) / 255) ** [0.8, 0.7, 0.6]).astype(np.uint8))


EDITS: dict[str, Callable[[Image.Image, Random], Image.Image]] = {
    "resized": _resized,
    "jpeg_50": lambda picture, _: _saved(picture, 50),
    "crop_side_centred": lambda picture, _: _cropped(picture, 0.8, 0.8, 0.5, 0.5),
    "crop_side_anywhere": lambda picture, random: _cropped(picture, 0.8, 0.8, random.random(), random.random()),
    "crop_area": lambda picture, random: _cropped(
        picture, *random.choice([(0.8, 1), (1, 0.8), (0.8**0.5, 0.8**0.5)]), random.randrange(2), random.randrange(2)
    ),
    "filtered": _filtered,
}


def reposted(picture: Image.Image, edit: str, seed: int) -> Image.Image:
    """Every network saves an upload anew, so each edit is followed by that."""
    return _saved(EDITS[edit](picture, Random(seed)), 85)
