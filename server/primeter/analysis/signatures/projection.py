"""Shrinks a vector to bits, of which two vectors differ in a share that is their angle over π (Charikar 2002)."""

import hashlib
from functools import cache

import numpy as np
from numpy.typing import NDArray


def signs(vector: NDArray[np.float32], size: int) -> bytes:
    """`size` is in bytes."""
    # Not a matrix product, which would wake a pool of BLAS threads.
    return np.packbits(np.vecdot(_planes(8 * size, len(vector)), vector) > 0).tobytes()


@cache
def _planes(count: int, length: int) -> NDArray[np.float32]:
    """From a hash, since stored signatures must outlive any version of a random generator."""
    bits = np.unpackbits(np.frombuffer(hashlib.shake_128(b"primeter").digest(count * length // 8), np.uint8))
    return bits.reshape(count, length).astype(np.float32) - np.float32(0.5)
