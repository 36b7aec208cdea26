"""What happens to a picture between one network and the next."""

import math
from collections.abc import Callable
from io import BytesIO
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont, ImageOps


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


def _side(picture: Image.Image) -> float:
    return math.sqrt(picture.width * picture.height)


def _with_sticker(picture: Image.Image, random: Random) -> Image.Image:
    copy, size = picture.copy(), 0.16 * _side(picture)
    x, y = random.uniform(0, picture.width - size), random.uniform(0, picture.height - size)
    ImageDraw.Draw(copy).ellipse((x, y, x + size, y + size), "#f0a020", "black", 2)
    return copy


def _with_caption(picture: Image.Image, random: Random) -> Image.Image:
    copy, font = picture.copy(), ImageFont.load_default(_side(picture) / 14)
    corner, outline = (0.1 * picture.width, random.uniform(0.05, 0.85) * picture.height), max(1, picture.width // 200)
    ImageDraw.Draw(copy).text(corner, "look at this", "white", font, stroke_width=outline, stroke_fill="black")
    return copy


Edit = Callable[[Image.Image, Random], Image.Image]

EDITS: dict[str, Edit] = {
    "resized": _resized,
    "jpeg_50": lambda picture, _: _saved(picture, 50),
    "crop_side_centred": lambda picture, _: _cropped(picture, 0.8, 0.8, 0.5, 0.5),
    "crop_side_anywhere": lambda picture, random: _cropped(picture, 0.8, 0.8, random.random(), random.random()),
    "crop_area": lambda picture, random: _cropped(
        picture, *random.choice([(0.8, 1), (1, 0.8), (0.8**0.5, 0.8**0.5)]), random.randrange(2), random.randrange(2)
    ),
    "filtered": _filtered,
}
FURTHER_EDITS: dict[str, Edit] = {
    "mirrored": lambda picture, _: ImageOps.mirror(picture),
    "blurred": lambda picture, _: picture.filter(ImageFilter.GaussianBlur(_side(picture) / 300)),
    "sticker": _with_sticker,
    "caption": _with_caption,
}


def reposted(picture: Image.Image, edit: str, seed: int) -> Image.Image:
    """Every network saves an upload anew, so each edit is followed by that."""
    return _saved((EDITS | FURTHER_EDITS)[edit](picture, Random(seed)), 85)
