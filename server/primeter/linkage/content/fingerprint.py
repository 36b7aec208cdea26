"""The layout of a picture's fingerprint: landmarks that find its copies, and pixels that confirm them."""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

LANDMARK = np.dtype([("look", "<u8"), ("x", "u1"), ("y", "u1")])
"""`look` has a bit for each of the frequencies around the spot, the lowest first. `x` and `y` are in 256ths."""
FREQUENCIES = tuple(sorted(np.ndindex(10, 10), key=lambda uv: (math.hypot(*uv), uv))[1:65])
"""In half waves, down and across."""
MIRRORING = np.uint64(sum(across % 2 << bit for bit, (_, across) in enumerate(reversed(FREQUENCIES))))
"""The bits of a look that a mirror turns over."""


class Fingerprint(NamedTuple):
    landmarks: NDArray[np.void]
    sketch: NDArray[np.uint8]
    """The whole picture in grey, about 50 pixels a side."""
    closeup: bytes
    """A packed `Closeup`. Empty unless the picture has a plain ground, as a page or a screen has."""

    def __bytes__(self) -> bytes:
        head = bytes([len(self.landmarks), *self.sketch.shape])
        return head + self.landmarks.tobytes() + self.sketch.tobytes() + self.closeup

    @classmethod
    def read(cls, data: bytes) -> Self:
        count, height, width = data[:3]
        landmarks = np.frombuffer(data, LANDMARK, count, 3)
        sketch = np.frombuffer(data, np.uint8, height * width, 3 + landmarks.nbytes).reshape(height, width)
        return cls(landmarks, sketch, data[3 + landmarks.nbytes + sketch.nbytes :])
