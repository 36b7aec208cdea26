"""Things that give something away by their look alone: keys, homes, gatherings."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from primeter.analysis.photo.concepts import Shares
from primeter.analysis.photo.lines import around, grown
from primeter.analysis.photo.reading import Spread
from primeter.domain.box import Box
from primeter.domain.category import Category
from primeter.domain.finding import Finding, Subject

SHOWN = 0.5
"""The share from which a concept is taken to be in the picture."""

# None of these warns alone: most photos of a church are a tourist's, and most of a house are not of one's own.
_HINTS = (
    ("house_exterior", Category.ADDRESS, 0.45, "Shows the front of a house, which can be found on a street map."),
    ("home_interior", Category.ADDRESS, 0.15, "Shows the inside of a home and what is kept there."),
    ("protest", Category.POLITICS, 0.2, "Shows a protest, from which people may draw their own conclusions."),
    ("place_of_worship", Category.RELIGION, 0.1, "Shows a place of worship, from which people may draw conclusions."),
    ("screenshot", Category.DEVICE, 0.3, "Is a screenshot, which can show more than was meant."),
)
_KEYS = "Shows keys, which can be copied from a photo."
_IN_PART = 0.3
_CELLS = 4


def hints(shares: Shares) -> Iterator[Finding]:
    for concept, category, explicitness, reason in _HINTS:
        if (share := shares[concept]) >= SHOWN:
            yield Finding(category, Subject.SELF, round(share, 3), reason, explicitness=explicitness)


def keys(shares: Shares, locate: Callable[[str], Box]) -> Iterator[Finding]:
    if (share := shares["keys"]) >= SHOWN:
        yield Finding(Category.CREDENTIAL, Subject.SELF, round(share, 3), _KEYS, rarity=1.0, box=locate("keys"))


def located(concept: str, whole: Box, shares_in: Callable[[Box], Shares], spread: Spread) -> Box:
    """The encoder does not say where, so nine overlapping quarters are asked, and those without it are spared."""

    def cells(column: int, row: int, span: int) -> Box:
        edges = np.array([column, row, column + span, row + span]) * (whole.w, whole.h, whole.w, whole.h) / _CELLS
        return Box.between(*edges.tolist())

    corners = list(product(range(_CELLS - 1), repeat=2))
    found = spread(lambda corner: shares_in(cells(*corner, 2))[concept] >= _IN_PART, corners)
    left = set(product(range(_CELLS), repeat=2))
    for (column, row), is_there in zip(corners, found, strict=True):
        if not is_there:
            left -= set(product((column, column + 1), (row, row + 1)))
    return grown(around([cells(*cell, 1) for cell in left]), min(whole.w, whole.h) / _CELLS / 2) if left else whole
