"""The position that a camera wrote into a picture file. Only the header is read."""

import struct
from typing import IO, Any

from PIL import ExifTags, Image

from primeter.domain.errors import UnreadableError
from primeter.domain.item import Place

_FORMATS = ("JPEG", "PNG", "GIF", "TIFF", "WEBP")
_FAULTS = (OSError, ValueError, TypeError, SyntaxError, ArithmeticError, struct.error, Image.DecompressionBombError)


def position_in(file: IO[bytes]) -> Place | None:
    try:
        with Image.open(file, formats=_FORMATS) as image:
            # The PNG plug-in's own method would decode the picture.
            gps = Image.Image.getexif(image).get_ifd(ExifTags.IFD.GPSInfo)
        latitude = _degrees(gps.get(ExifTags.GPS.GPSLatitude), gps.get(ExifTags.GPS.GPSLatitudeRef))
        longitude = _degrees(gps.get(ExifTags.GPS.GPSLongitude), gps.get(ExifTags.GPS.GPSLongitudeRef))
    except _FAULTS as error:
        raise UnreadableError("It is damaged, or too large a picture.") from error
    # A camera with no fix writes zeros, or 0/0.
    if (latitude or longitude) and abs(latitude) <= 90 and abs(longitude) <= 180:
        return Place(latitude=latitude, longitude=longitude, exact=True)
    return None


def _degrees(parts: Any, side: Any) -> float:
    sixtieths = parts if isinstance(parts, tuple) else ("nan" if parts is None else parts,)
    degrees = round(sum(float(part) / 60.0**power for power, part in enumerate(sixtieths)), 6)
    return -abs(degrees) if str(side).upper().startswith(("S", "W")) else degrees
