"""Pictures that the tests draw for themselves."""

from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

Pair = tuple[int, int]


def landscape(size: Pair = (800, 600), seed: int = 0) -> Image.Image:
    """Hills under a sky. Each seed gives other hills."""
    (width, height), random = size, np.random.default_rng(seed)
    sky = np.linspace((70, 130, 215), (235, 225, 205), 256).astype(np.uint8)
    image = Image.fromarray(sky[:, None]).resize(size)
    draw, across = ImageDraw.Draw(image), np.linspace(0, 1, 200)
    sun = random.uniform(0.15, 0.85) * width, random.uniform(0.1, 0.25) * height
    draw.circle(sun, min(size) / 16, (255, 245, 200))
    for level, colour in ((0.45, (120, 135, 165)), (0.6, (80, 115, 110)), (0.75, (60, 115, 55)), (0.9, (45, 90, 35))):
        ridge = level + np.sum(
            [0.07 / n * np.sin(7 * n * across + random.uniform(0, 7)) for n in (1, 2, 5, 11)], axis=0
        )
        draw.polygon([(0, height), *zip(across * width, ridge * height, strict=True), (width, height)], colour)
    return grainy(image, seed)


def grainy(image: Image.Image, seed: int = 0) -> Image.Image:
    """As from a camera, which makes a 12 MP JPEG as large and as slow to decode as a phone's."""
    grain = np.random.default_rng(seed).integers(-5, 6, (image.height, image.width, 1), np.int16)
    return Image.fromarray((np.asarray(image) + grain).clip(0, 255).astype(np.uint8))


def note(text: str, size: Pair = (900, 600)) -> Image.Image:
    """The text on paper, as large as fits."""
    image = Image.new("RGB", size, (250, 246, 225))
    draw = ImageDraw.Draw(image)
    _, _, width, height = draw.multiline_textbbox((0, 0), text, ImageFont.load_default(100), spacing=40)
    points = min(size[1] / 10, 85 * size[0] / width, 85 * size[1] / height)
    font, centre = ImageFont.load_default(points), (size[0] / 2, size[1] / 2)
    draw.multiline_text(centre, text, (25, 25, 60), font, anchor="mm", spacing=0.4 * points)
    return image


def code(text: str, kind: str = "QRCode", scale: int = 6) -> Image.Image:
    import zxingcpp

    symbol = zxingcpp.create_barcode(text, getattr(zxingcpp.BarcodeFormat, kind))
    return Image.fromarray(np.array(symbol.to_image(scale=scale))).convert("RGB")


def holding(scene: Image.Image, thing: Image.Image, at: Pair) -> Image.Image:
    scene = scene.copy()
    scene.paste(thing, at)
    return scene


def saved(image: Image.Image, kind: str = "JPEG", **options: Any) -> BytesIO:
    file = BytesIO()
    image.save(file, kind, **{"quality": 90, **options})
    file.seek(0)
    return file
