"""Synthetic faces as people post them. In `whole`, the eyes are at `alignment.EYES`."""

import numpy as np
from PIL import Image, ImageDraw

from primeter.analysis.face.alignment import BAND
from primeter.services.demo.faces import face


def whole(seed):
    return np.asarray(face(seed))


def strip(seed, width=512):
    return np.asarray(Image.fromarray(whole(seed)[BAND]).resize((width, width // 4), Image.Resampling.BICUBIC))


def drawn_on(seed, draw):
    image = face(seed)
    draw(ImageDraw.Draw(image))
    return np.asarray(image)


def masked(seed):
    return drawn_on(seed, lambda pen: pen.polygon([(8, 58), (61, 48), (116, 58), (104, 127), (20, 127)], "#9cc8e6"))


def barred(seed):
    return drawn_on(seed, lambda pen: pen.rectangle((10, 23, 112, 50), "black"))


def in_sunglasses(seed):
    def draw(pen):
        pen.line((4, 31, 120, 32), "#111", 3)
        for x in (34, 88):
            pen.ellipse((x - 23, 22, x + 23, 54), "#15151a")

    return drawn_on(seed, draw)


def with_closed_eyes(seed):
    skin = tuple(int(value * 0.9) for value in whole(seed)[52, 35].tolist())

    def draw(pen):
        for x in (36, 87):
            pen.ellipse((x - 12, 30, x + 12, 43), skin)
            pen.arc((x - 11, 31, x + 11, 41), 10, 170, "#30201a", 2)

    return drawn_on(seed, draw)


def scene(size, *placed):
    """`placed` has a seed, a left, a top and a side for each face."""
    image = Image.new("RGB", size, "#7d8a80")
    for seed, left, top, side in placed:
        image.paste(face(seed).resize((side, side), Image.Resampling.LANCZOS), (left, top))
    return np.asarray(image)


def smiley():
    image = Image.new("RGB", (300, 300), "white")
    pen = ImageDraw.Draw(image)
    pen.ellipse((30, 30, 270, 270), "gold", "black", 4)
    for x in (95, 180):
        pen.ellipse((x, 100, x + 25, 135), "black")
    pen.arc((85, 130, 215, 225), 20, 160, "black", 6)
    return np.asarray(image)
