"""Our own identity encoder for the eye band (models/faces/encoder)."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from primeter.analysis.face.alignment import BAND, SIZE, Pixels
from primeter.runtime.session import open_session

WEIGHTS = Path(__file__).with_name("weights")
_SHAPE = (BAND.stop - BAND.start, SIZE, 3)


def network_input(band: Pixels) -> NDArray[np.float32]:
    """A batch of one, channels first, from -1 to 1."""
    if band.shape != _SHAPE or band.dtype != np.uint8:
        raise ValueError(f"An eye band is a uint8 array of shape {_SHAPE}, not {band.dtype} of shape {band.shape}.")
    return np.ascontiguousarray(band.transpose(2, 0, 1)[None], np.float32) / np.float32(127.5) - np.float32(1)


class EyeEncoder:
    THRESHOLD = 0.323
    """The cosine that 1% of pairs of different validation people reach."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._session = open_session(weights / "eye_encoder.onnx")

    def embed(self, band: Pixels) -> NDArray[np.float32]:
        return np.asarray(self._session.run(None, {"band": network_input(band)})[0][0])
