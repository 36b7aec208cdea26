"""The printed part of a picture, sharp enough to tell one word from another, packed much as a JPEG is."""

import struct
import zlib
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

BLOCK = 8
_MOST_BYTES = 4400
_STEPS = (9, 12, 15, 18, 21, 25, 29, 34, 40, 48, 60, 80, 120, 255)
_HEAD = struct.Struct("<4f3B")
_WAVES = np.cos(np.pi * np.arange(BLOCK)[:, None] * (np.arange(BLOCK) + 0.5) / BLOCK)
_WAVES /= np.linalg.norm(_WAVES, axis=1, keepdims=True)
_FINENESS = np.hypot(*np.indices((BLOCK, BLOCK))).ravel()
_KEPT = _FINENESS < 6.5  # finer waves do not survive a re-post
_BASIS = np.kron(_WAVES, _WAVES)[_KEPT].astype(np.float32)
_COARSENESS = (1 + (_FINENESS[_KEPT, None] / 6) ** 2).astype(np.float32)


class Closeup(NamedTuple):
    box: NDArray[np.float64]
    """Its top and left, then its bottom and right, as shares of the picture's sides."""
    grey: NDArray[np.float32]
    """In whole blocks."""

    def __bytes__(self) -> bytes:
        rows, columns = (side // BLOCK for side in self.grey.shape)
        blocks = (self.grey - 128).reshape(rows, BLOCK, columns, BLOCK).transpose(1, 3, 0, 2)
        waves = _BASIS @ blocks.reshape(BLOCK**2, -1) / _COARSENESS
        for step in _STEPS:
            levels = np.trunc(waves / step + 0.4 * np.sign(waves)).astype(np.int8)
            if len(packed := _deflated(np.packbits(levels != 0), levels[levels != 0])) <= _MOST_BYTES:
                break
        return _HEAD.pack(*self.box.ravel(), rows, columns, step) + packed

    @classmethod
    def read(cls, data: bytes) -> Self:
        *box, rows, columns, step = _HEAD.unpack_from(data)
        unpacked = np.frombuffer(zlib.decompress(data[_HEAD.size :]), np.uint8)
        levels = np.zeros((len(_BASIS), rows * columns), np.float32)
        present, values = np.split(unpacked, [(levels.size + 7) // 8])
        levels.ravel()[np.unpackbits(present).view(bool).nonzero()] = values.view(np.int8)
        blocks = (_BASIS.T @ (step * _COARSENESS * levels)).reshape(BLOCK, BLOCK, rows, columns)
        return cls(np.reshape(box, (2, 2)), blocks.transpose(2, 0, 3, 1).reshape(rows * BLOCK, -1) + 128)

    def mirrored(self) -> Self:
        (top, left), (bottom, right) = self.box
        return type(self)(np.array([[top, 1 - right], [bottom, 1 - left]]), self.grey[:, ::-1].copy())


def _deflated(present: NDArray[np.uint8], values: NDArray[np.int8]) -> bytes:
    """Each part gets a Huffman code of its own."""
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    first = packer.compress(present.tobytes()) + packer.flush(zlib.Z_BLOCK)
    return first + packer.compress(values.tobytes()) + packer.flush()
