"""Drawings that stand in for a person's photos. Each seed gives another."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

_WIDTH, _HEIGHT = 800, 600
_SKIES = (
    ((70, 130, 215), (225, 232, 235)),
    ((52, 60, 128), (250, 160, 96)),
    ((128, 148, 172), (226, 222, 212)),
    ((150, 112, 170), (252, 206, 160)),
)
_PETALS = ((226, 70, 84), (248, 204, 62), (244, 240, 236), (152, 104, 206), (244, 138, 60))


def hills(seed: int) -> Image.Image:
    image, draw, random = _sky(seed)
    for level, colour in ((0.42, (120, 135, 165)), (0.56, (80, 115, 110)), (0.72, (66, 118, 58)), (0.9, (45, 90, 35))):
        ridge = _ridge(draw, random, level, colour)
    for x, y in ridge[random.integers(len(ridge), size=14)]:
        tall = random.uniform(50, 130)
        draw.polygon([(x - tall / 4, y + 8), (x + tall / 4, y + 8), (x, y - tall)], (24, 60, 34))
    return image


def harbour(seed: int) -> Image.Image:
    image, draw, random = _sky(seed)
    shore = int(random.uniform(330, 400))
    _ridge(draw, random, 0.45, (84, 112, 92))
    for left in range(0, _WIDTH, 62):
        top, paint = shore - random.uniform(60, 130), tuple(random.integers(110, 250, 3).tolist())
        draw.rectangle((left, top, left + 60, shore), paint)
        draw.polygon([(left - 2, top), (left + 62, top), (left + 30, top - 24)], (92, 66, 60))
        for x in (left + 10, left + 36):
            for y in np.arange(top + 12, shore - 22, 32):
                draw.rectangle((x, y, x + 13, y + 17), (52, 62, 80))
    mirror = image.crop((0, 2 * shore - _HEIGHT, _WIDTH, shore)).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    water = Image.new("RGB", mirror.size, (36, 74, 104))
    image.paste(Image.blend(mirror.filter(ImageFilter.GaussianBlur(4)), water, 0.6), (0, shore))
    for x, y in random.uniform((60, shore + 90), (_WIDTH - 60, _HEIGHT - 30), (2, 2)):
        draw.polygon([(x - 60, y), (x + 60, y), (x + 40, y + 22), (x - 44, y + 22)], (120, 40, 36))
        draw.polygon([(x, y - 140), (x, y - 6), (x + 54, y - 6)], (246, 242, 232))
    return image


def garden(seed: int) -> Image.Image:
    image, draw, random = _sky(seed)
    _ridge(draw, random, 0.35, (58, 108, 50))
    colours = random.permutation(_PETALS)[:2]
    for y in np.sort(random.uniform(240, _HEIGHT - 20, 70)):
        x, size = random.uniform(0, _WIDTH), (y - 170) / 26
        draw.line((x, y, x + random.uniform(-12, 12), y + 9 * size), (34, 76, 32), 3)
        petal = tuple(random.choice(colours).tolist())
        for angle in np.linspace(0, 2 * np.pi, 7)[1:] + random.uniform(0, 1):
            draw.circle((x + 1.3 * size * np.cos(angle), y + 1.3 * size * np.sin(angle)), 0.8 * size, petal)
        draw.circle((x, y), 0.7 * size, (110, 74, 26))
    return image


def note(text: str) -> Image.Image:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), (140, 104, 72))
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(44)
    draw.rectangle((60, 90, _WIDTH - 60, _HEIGHT - 90), (250, 246, 225))
    draw.multiline_text((_WIDTH / 2, _HEIGHT / 2), text, (25, 25, 60), font, anchor="mm", spacing=22)
    return image


def _sky(seed: int) -> tuple[Image.Image, ImageDraw.ImageDraw, np.random.Generator]:
    random = np.random.default_rng(seed)
    shades = np.linspace(*_SKIES[random.integers(len(_SKIES))], 128).astype(np.uint8)
    image = Image.new("RGB", (_WIDTH, _HEIGHT), tuple(shades[-1].tolist()))
    image.paste(Image.fromarray(shades[:, None]).resize((_WIDTH, _HEIGHT // 2)))
    draw = ImageDraw.Draw(image)
    draw.circle(random.uniform((80, 50), (_WIDTH - 80, 150)).tolist(), 34, (255, 245, 200))
    return image, draw, random


def _ridge(draw: ImageDraw.ImageDraw, random: np.random.Generator, level: float, colour: tuple[int, ...]) -> np.ndarray:
    across, waves = np.linspace(0, 1, 200), np.array([[1], [2], [5], [11]])
    heights = level + (0.07 / waves * np.sin(7 * waves * across + random.uniform(0, 7, waves.shape))).sum(0)
    ridge = np.column_stack([across * _WIDTH, heights * _HEIGHT])
    draw.polygon([0, _HEIGHT, *ridge.ravel().tolist(), _WIDTH, _HEIGHT], colour)
    return ridge
