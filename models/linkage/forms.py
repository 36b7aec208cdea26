"""Draws receipts, chats, tickets and pages that share a layout and differ only in what is filled in."""

from random import Random
from string import ascii_lowercase, digits

from PIL import Image, ImageDraw, ImageFont

FORMS = {  # size, ground, ink, height of the type, and the share of the lines that are filled in
    "receipt": ((480, 1000), "#f6f4ee", "#303030", 22, 0.3),
    "chat": ((590, 1280), "#10161c", "#e8e8e8", 28, 0.2),
    "ticket": ((1000, 440), "#f4dc9c", "#502010", 26, 0.3),
    "page": ((900, 1270), "white", "black", 20, 0.3),
}


def form(kind: str, layout: int, filling: int) -> Image.Image:
    """Two fillings have their words in the same places and of the same lengths, which is the hardest case."""
    (width, height), ground, ink, size, share = FORMS[kind]
    fixed, filled = Random(f"{kind} {layout}"), Random(f"{kind} {layout} {filling}")
    sheet = Image.new("RGB", (width, height), ground)
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(size)
    draw.rectangle((0, 0, width, 3 * size), "#3070a0")
    draw.text((size, size // 2), _word(fixed, ascii_lowercase, 9), "white", ImageFont.load_default(2 * size))
    lines = range(4 * size, height - 2 * size, size * 8 // 5)
    blanks = fixed.sample(lines, round(share * len(lines)))
    for y in lines:
        x, end = size * fixed.randint(1, 3), width * fixed.uniform(0.3, 0.8)
        while x < end:
            letters = digits if kind in ("receipt", "ticket") and y in blanks else ascii_lowercase
            length = fixed.randint(2, 7)
            draw.text((x, y), _word(filled if y in blanks else fixed, letters, length), ink, font)
            x += (length + 1) * size * 11 // 20
    return sheet


def _word(random: Random, letters: str, length: int) -> str:
    return "".join(random.choices(letters, k=length))
