"""The story's pictures as files. A name is a kind and what tells it apart, such as `hills 3` or `note Some words`."""

from collections.abc import Callable
from io import BytesIO

from PIL import ExifTags, Image

from primeter.services.demo import scenery
from primeter.services.demo.dog import dog
from primeter.services.demo.faces import face

_EYES = (0, 18, 128, 50)


def picture(name: str, position: tuple[float, float] | None = None) -> bytes:
    kind, _, rest = name.partition(" ")
    drawings: dict[str, Callable[[int], Image.Image]] = {
        "dog": dog,
        "eyes": lambda seed: face(seed).crop(_EYES).resize((640, 160), Image.Resampling.LANCZOS),
        "face": lambda seed: face(seed).resize((384, 384), Image.Resampling.LANCZOS),
        "garden": scenery.garden,
        "harbour": scenery.harbour,
        "hills": scenery.hills,
    }
    exif = Image.Exif()
    if position:
        north, east = position
        exif[ExifTags.IFD.GPSInfo] = {1: "NS"[north < 0], 2: _sixtieths(north), 3: "EW"[east < 0], 4: _sixtieths(east)}
    image = scenery.note(rest) if kind == "note" else drawings[kind](int(rest))
    image.save(file := BytesIO(), "JPEG", quality=90, exif=exif)
    return file.getvalue()


def _sixtieths(degrees: float) -> tuple[float, float, float]:
    minutes, seconds = divmod(abs(degrees) * 3600, 60)
    return (*divmod(minutes, 60), round(seconds, 3))
