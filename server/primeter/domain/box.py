"""A part of a picture."""

import re
from typing import NamedTuple, Self

from primeter.domain.errors import PrimeterError

_WRITTEN = re.compile(r"(\d{1,6}), *(\d{1,6}), *([1-9]\d{0,5}), *([1-9]\d{0,5})", re.ASCII)


class Box(NamedTuple):
    """In the pixels of the picture at full size, turned upright."""

    x: int
    y: int
    w: int
    h: int

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> Self:
        """The smallest that holds these edges."""
        x, y = int(left // 1), int(top // 1)
        return cls(x, y, -int(-right // 1) - x, -int(-bottom // 1) - y)

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (found := _WRITTEN.fullmatch(text.strip())):
            raise PrimeterError("Write a region as x,y,width,height in whole pixels, such as 40,120,300,80.")
        return cls(*map(int, found.groups()))

    @property
    def area(self) -> int:
        return self.w * self.h

    def within(self, other: "Box") -> "Box":
        """Its area is 0 where the two do not meet."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.x + self.w, other.x + other.w), min(self.y + self.h, other.y + other.h)
        return Box(x, y, max(0, right - x), max(0, bottom - y))
