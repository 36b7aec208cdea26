"""Where a photo is on Flickr's map."""

from typing import Any

from primeter.domain.item import Place
from primeter.sources.flickr.values import words_at
from primeter.sources.tree import count_at, dig

_TOWN = 11  # accuracy runs from 1, the world, to 16, a street


def place_at(node: Any, *, per_degree: int = 1) -> Place | None:
    """None where the coordinates are absent or malformed. Flickr writes "no position" as zeros."""
    try:
        latitude, longitude = (float(str(dig(node, axis))) / per_degree for axis in ("latitude", "longitude"))
    except ValueError:
        return None
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        return None
    accuracy = count_at(node, "accuracy")
    if accuracy == 0 or latitude == longitude == 0:
        return Place()
    name = ", ".join(filter(None, (words_at(node, level) for level in ("locality", "region", "country"))))
    return Place(name, latitude, longitude, exact=accuracy is None or accuracy > _TOWN)
