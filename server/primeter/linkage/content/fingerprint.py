"""The layout of a picture's fingerprint: landmarks that find its copies, and a sketch that confirms them."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

LANDMARK = np.dtype([("look", "<u8"), ("x", "u1"), ("y", "u1")])
"""`look` has a bit for each spatial frequency around the spot, the lowest first. `x` and `y` are in 256ths."""


class Fingerprint(NamedTuple):
    landmarks: NDArray[np.void]
    sketch: NDArray[np.uint8]
    """The whole picture in grey, about 50 pixels a side."""

    def __bytes__(self) -> bytes:
        return bytes([len(self.landmarks), *self.sketch.shape]) + self.landmarks.tobytes() + self.sketch.tobytes()

    @classmethod
    def read(cls, data: bytes) -> Self:
        count, height, width = data[:3]
        landmarks = np.frombuffer(data, LANDMARK, count, 3)
        return cls(landmarks, np.frombuffer(data, np.uint8, offset=3 + landmarks.nbytes).reshape(height, width))
