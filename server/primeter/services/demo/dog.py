"""A drawing of a dog, so that no outside picture is needed."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

_SIDE = 640
_COATS = ((205, 150, 85), (165, 110, 62), (222, 180, 120), (184, 122, 70))
_CREAM, _DARK, _TONGUE = (242, 230, 208), (26, 20, 18), (222, 105, 120)
_HAIRS = 30_000

Colour = tuple[int, ...]


def dog(seed: int) -> Image.Image:
    """Its head and chest, on a lawn. Each seed gives another coat and pose."""
    random = np.random.default_rng(seed)
    coat = _COATS[seed % len(_COATS)]
    animal = Image.new("RGBA", (_SIDE, _SIDE))
    _body(ImageDraw.Draw(animal), coat)
    animal = _furred(animal.filter(ImageFilter.GaussianBlur(7)), random)
    _features(ImageDraw.Draw(animal))
    tilt, shift = random.uniform(-10, 10), round(random.uniform(-40, 40))
    animal = animal.rotate(tilt, Image.Resampling.BICUBIC, translate=(shift, 40))
    lawn = random.normal((88, 135, 62), 12, (10, 10, 3)).astype(np.uint8)
    picture = Image.fromarray(lawn).resize(animal.size, Image.Resampling.BICUBIC)
    picture.paste(animal, mask=animal)
    return picture.filter(ImageFilter.GaussianBlur(0.7))


def _oval(draw: ImageDraw.ImageDraw, out: float, y: float, wide: float, high: float, colour: Colour) -> None:
    """On both sides of the middle, `out` away from it."""
    for x in (_SIDE / 2 - out, _SIDE / 2 + out):
        draw.ellipse((x - wide, y - high, x + wide, y + high), colour)


def _shade(colour: Colour, light: float) -> Colour:
    return tuple(min(255, round(channel * light)) for channel in colour[:3])


def _body(draw: ImageDraw.ImageDraw, coat: Colour) -> None:
    _oval(draw, 0, 600, 175, 260, _shade(coat, 0.9))
    _oval(draw, 0, 600, 85, 170, _CREAM)
    _oval(draw, 0, 345, 118, 115, _shade(coat, 0.7))
    _oval(draw, 0, 225, 138, 155, coat)
    _oval(draw, 112, 135, 50, 42, _shade(coat, 0.66))
    _oval(draw, 158, 235, 48, 122, _shade(coat, 0.6))
    _oval(draw, 60, 198, 30, 24, _shade(coat, 0.6))
    _oval(draw, 0, 210, 16, 115, _CREAM)
    _oval(draw, 0, 335, 80, 88, _CREAM)


def _furred(animal: Image.Image, random: np.random.Generator) -> Image.Image:
    """Hairs in the colour of the place where each grows, which point away from the nose."""
    colours, draw = np.asarray(animal), ImageDraw.Draw(animal)
    roots = random.integers(0, _SIDE, (_HAIRS, 2))
    tips = roots + (roots - (_SIDE / 2, 250)) * 0.06 + random.normal((0, 4), 2, roots.shape)
    for (x, y), tip, light in zip(roots.tolist(), tips.tolist(), random.normal(1, 0.08, _HAIRS), strict=True):
        if colours[y, x, 3] > 230:
            draw.line((x, y, *tip), _shade(colours[y, x].tolist(), light))
    return animal


def _features(draw: ImageDraw.ImageDraw) -> None:
    _oval(draw, 0, 372, 56, 40, _DARK)
    _oval(draw, 0, 402, 30, 46, _TONGUE)
    _oval(draw, 0, 395, 1, 30, _shade(_TONGUE, 0.75))
    _oval(draw, 35, 337, 40, 30, _CREAM)
    _oval(draw, 0, 335, 2, 24, _DARK)
    _oval(draw, 0, 296, 40, 24, _DARK)
    _oval(draw, 0, 310, 24, 20, _DARK)
    _oval(draw, 0, 283, 18, 5, (92, 86, 86))
    _oval(draw, 17, 301, 8, 7, (0, 0, 0))
    for radius, colour in ((19, _DARK), (14, (80, 44, 18)), (9, (0, 0, 0))):
        _oval(draw, 60, 198, radius, radius, colour)
    _oval(draw, 56, 191, 3, 3, (255, 255, 255))
